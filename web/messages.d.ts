// Generated from the types in `src/` by `make test`. Do not edit.
type Action = { "kind": "look" } | { "kind": "move", text: string, } | { "kind": "takeBack" } | { "kind": "takeHint" } | { "kind": "resign" } | { "kind": "acceptResignation" } | { "kind": "agreeDraw" };
type Analysis = { lines: number, seconds: number, 
/**
 * Whether to search as if the side to move passed.
 */
threat: boolean, pgn: string, node: number, };
type Arrow = { from: string, to: string, color: string, };
type Attempt = { text: string, pgn: string, node: number, };
type Bench = { variant: string, fen: string, depth: number, };
type Blueprint = { name: string, board: string, 
/**
 * In Betza's letters.
 */
unicorn: string, fil: string, 
/**
 * Capital letters.
 */
promotions: string, castles: boolean, 
/**
 * White's and Black's files on which a king lands, from 0.
 */
targets: [[number, number], [number, number]], 
/**
 * What the screen does not show of a designer's game, until its men or castling are changed.
 */
unseen: Unseen | null, };
type BookMove = { san: string, 
/**
 * How often the book plays it.
 */
percent: number, 
/**
 * From White's side.
 */
score: string | null, standing: "main" | "sound" | "trap" | "other", tally: Tally, };
type BySide<T> = { white: T, black: T, };
type Career = { 
/**
 * The oldest first.
 */
games: Array<RatedGame>, };
type Catalogue = { variants: Array<VariantEntry>, 
/**
 * Betza's letter for each square of a block around a leaper, with a space at its middle.
 */
leapGrid: string, tscArrays: Array<string>, usualLevel: number, topLevel: number, 
/**
 * The rating of each level below that.
 */
levelRatings: Array<number>, 
/**
 * One picture for all the pieces loads several times faster than a picture for each.
 */
pieceStrip: string, stripLetters: string, };
type Change = { pgn: string, 
/**
 * The moves to the one that is meant. Each has the number of its siblings that are the same
 * move and come before it. Unlike a node's number, that outlives other edits.
 */
path: Array<[string, number]>, edit: Edit, };
type Changed = { tree: Tree, 
/**
 * The move to go to, if the edit leads to one.
 */
node: number | null, };
type CommentPart = "introduction" | "comment" | "afterword";
type Deal = { puzzle: Puzzle, count: string, };
type Dealing = "easy" | "medium" | "hard" | "random";
type Designed = { 
/**
 * Its descriptor, unless the name is refused.
 */
variant: string | null, nameProblem: string | null, file: string, 
/**
 * Each with what breaks it.
 */
conditions: Array<[string, string | null]>, 
/**
 * The sides that the rule allows to castle, but the start does not.
 */
uncastled: Array<string>, maps: Maps, };
type Diagram = { 
/**
 * A letter for each square, from a1 along the ranks.
 */
board: string, turn: Side, 
/**
 * The square of a king in check.
 */
check: string | null, 
/**
 * Where the last move came from and went to.
 */
last: [string, string] | null, };
type Edit = { "kind": "look" } | { "kind": "play", moves: Array<string>, } | { "kind": "delete" } | { "kind": "promote" } | { "kind": "comment", part: CommentPart, text: string, } | { "kind": "marks", marks: Array<Arrow>, } | { "kind": "sign", text: string, } | { "kind": "tags", tags: { [key in string]: string }, } | { "kind": "result", text: string, } | { "kind": "revert", before: string, after: string, };
type Effort = { nodes: number, seconds: number, };
type EngineMove = { san: string, 
/**
 * The milliseconds that it should seem to take.
 */
pause: number, offersResignation: boolean, };
type Evaluation = { text: string, 
/**
 * White's share of the point, from 0 to 1.
 */
expectation: number, };
type Examined = { sections: { title: string, summary: string, rows: [string, string][] }[], html: string, };
type Examining = { stage: string, done: number, total: number };
type Exercise = { pgn: string, 
/**
 * The half-moves before the solver's first: the opponent's last move, if there is one.
 */
start: number, 
/**
 * Those up to the solver's last.
 */
end: number, 
/**
 * The first hint.
 */
idea: string, };
type Explored = { moves: Array<BookMove>, 
/**
 * Set if the book is for other games.
 */
refusal: string | null, };
type Facts = { fen: string, legal: Array<LegalMove>, ending: string | null, book: Array<BookMove>, table: TableFacts | null, maps: Maps, };
type Findings = { key: string, findings: object[] };
type Found = { game: FoundGame, } | { error: string, 
/**
 * The options with which the moves can be read, if the reader knows any.
 */
remedy: { [key in string]: string } | null, };
type FoundGame = { plies: number, 
/**
 * Whether it is an unfinished game that was played here or in the terminal.
 */
isResumable: boolean, notices: Array<string>, pgn: string, 
/**
 * Its descriptor.
 */
variant: string, unicorn: string, fil: string, 
/**
 * Of the start.
 */
fen: string, 
/**
 * The number of a start of Total Symmetry Chess.
 */
number: number | null, tags: { [key in string]: string }, result: string, 
/**
 * The same for any text with these rules, this start and this main line.
 */
key: string, 
/**
 * The side that the person had against Twofold, or in a game by link.
 */
seat: Side | null, 
/**
 * A letter for each square, from a1 along the ranks.
 */
board: string, turn: Side, 
/**
 * The square of a king in check.
 */
check: string | null, 
/**
 * Where the last move came from and went to.
 */
last: [string, string] | null, };
type FoundVariants = { 
/**
 * Descriptors, without the built-in games.
 */
variants: Array<string>, refusals: Array<string>, };
type GameReview = { start: Evaluation, 
/**
 * One for each half-move that has been reviewed.
 */
verdicts: Array<Verdict>, sides: BySide<SideSummary>, 
/**
 * Places in `verdicts`.
 */
turningPoints: Array<number>, 
/**
 * Only once the review is whole.
 */
whole: WholeReview | null, };
type Gathering = { files: Array<Upload>, 
/**
 * Only the games in which the person had this side.
 */
side: Side | null, };
type Gift = "pawn" | "knight" | "rook" | "queen";
type Heading = { pgn: string, 
/**
 * Its descriptor.
 */
variant: string, unicorn: string, fil: string, 
/**
 * Of the start.
 */
fen: string, 
/**
 * The number of a start of Total Symmetry Chess.
 */
number: number | null, tags: { [key in string]: string }, result: string, 
/**
 * The same for any text with these rules, this start and this main line.
 */
key: string, 
/**
 * The side that the person had against Twofold, or in a game by link.
 */
seat: Side | null, };
type Hint = { 
/**
 * What to look for.
 */
idea: string, step: Step, };
type Id = string;
type Inquiry = { variant: string, games: number, };
type Job = { "type": "reply" } & Moment | { "type": "hint" } & Moment | { "type": "offerDraw" } & Moment | { "type": "analyse" } & Analysis | { "type": "review" } & Subject | { "type": "survey" } & Survey | { "type": "judge" } & Attempt | { "type": "open" } & Upload | { "type": "gather" } & Gathering | { "type": "syllabus" } & Syllabus | { "type": "examine" } & Inquiry | { "type": "deal" } & Deal | { "type": "advise" } & Saved | { "type": "buildTable" } & Place | { "type": "bench" } & Bench;
type Judged = { step: Step, verdict: Verdict, refutation: Refutation, };
type Judgement = "inaccuracy" | "mistake" | "blunder";
type Keep = "mine" | "theirs" | "both";
type Lapse = { 
/**
 * The same wherever this move is made in this position.
 */
key: string, side: Side, played: string, exercise: Exercise, };
type LegalMove = { from: string, to: string, san: string, 
/**
 * The letter of the new piece.
 */
promotion: string | null, };
type Lesson = { board: string, };
type Letter = { pgn: string, game: string, 
/**
 * The receiver's side.
 */
seat: Side, 
/**
 * The receiver's games with that identity, the latest first.
 */
stored: Array<string>, };
type LetterNews = { "kind": "same" } | { "kind": "continues" } | { "kind": "old" } | { "kind": "disputed", reason: string, } | { "kind": "new" };
type Like = { 
/**
 * Of its start.
 */
fen: string, variant: string, unicorn: string, };
type Lookup = { key: string, 
/**
 * The book in Base64, once the handler has said that it lacks it.
 */
data?: string, pgn: string, node: number, };
type Maps = { influence: Array<number>, attacks: Array<number>, protection: Array<number | null>, };
type Model = { fen?: string, variant: string, unicorn: string, };
type Moment = { pgn: string, 
/**
 * The milliseconds that the turn has taken, if not those that the PGN has.
 */
elapsed?: number, };
type MotifDrawing = { line: "better" | "punishment", plies: number, arrows: Array<Arrow>, };
type NewGame = { 
/**
 * A game that has the wanted start.
 */
pgn: string, date: string, 
/**
 * A piece to take off that start.
 */
odds?: Odds, 
/**
 * None when two people play.
 */
engineSide: Side | null, level: number, 
/**
 * Minutes and seconds, as in `15+10`.
 */
clock: string | null, };
type Odds = { giver: Side, gift: Gift, };
type Origin = { pgn: string, };
type Outcome = { "kind": "done", revision: string, } | { "kind": "conflict", current: Stored | null, } | { "kind": "blocked" };
type Outlook = { 
/**
 * With best play.
 */
score: string | null, tally: Tally, 
/**
 * White's share of the points, and how far that may be off.
 */
share: [number, number] | null, 
/**
 * The squares of those that nothing protects.
 */
loosePawns: Array<string>, };
type PersonsResult = "win" | "draw" | "loss";
type Place = { pgn: string, node: number, };
type PlayedGame = { tree: Tree, 
/**
 * The person's moves.
 */
legal: Array<LegalMove>, 
/**
 * What a pawn may become, for a move that is chosen ahead of its turn.
 */
promotions: string, 
/**
 * The milliseconds that each side had when the turn began.
 */
clocks: BySide<number> | null, 
/**
 * The milliseconds that the turn has taken.
 */
elapsed: number, ending: string | null, canTakeBack: boolean, 
/**
 * The side of the person at this board, unless they play both.
 */
ownSide: Side | null, odds: Odds | null, 
/**
 * The rating for which it counts.
 */
pool: Pool | null, 
/**
 * Set once such a game is over.
 */
rated: RatedGame | null, 
/**
 * Whether the PGN that was sent holds more than a game in play keeps.
 */
isLossy: boolean, 
/**
 * None when two people play.
 */
engineSide: Side | null, level: number, 
/**
 * Minutes and seconds, as in `15+10`.
 */
clock: string | null, };
type Pool = "tsc" | "symchess";
type Praise = "onlyMove" | "sacrifice";
type Puzzle = { "kind": "doubling", difficulty: Dealing, 
/**
 * The same one always gives the same deal.
 */
seed?: number, } | { "kind": "dealt", deal: string, } | { "kind": "maximum" } | { "kind": "ladder", offset: number, };
type PuzzleChoice = { id: string, pool: Pool, };
type PuzzleEntry = { id: string, rating: number, themes: Array<string>, };
type PuzzleShelf = { pool: Pool, };
type Question = { "type": "catalogue" } | { "type": "start" } & Setup | { "type": "newGame" } & NewGame | { "type": "play" } & Turn | { "type": "reconcile" } & Versions | { "type": "receive" } & Letter | { "type": "rate" } & Career | { "type": "recall" } & Recollection | { "type": "merge" } & Versions | { "type": "renumber" } & Whole | { "type": "edit" } & Change | { "type": "facts" } & Place | { "type": "explore" } & Lookup | { "type": "outlook" } & Origin | { "type": "theory" } & Origin | { "type": "spar" } & Place | { "type": "puzzles" } & PuzzleShelf | { "type": "pose" } & PuzzleChoice | { "type": "blueprint" } & Model | { "type": "design" } & Blueprint | { "type": "variants" } & VariantUpload | { "type": "lesson" } & Lesson | { "type": "solitaire" } & SolitaireTurn;
type RatedGame = { 
/**
 * The opponent's.
 */
elo: number, result: PersonsResult, };
type Rating = { elo: number, deviation: number, };
type ReadingOptions = { variant?: string, position?: string, ranks?: string, "piece-letters"?: string, encoding?: string, };
type Receipt = { 
/**
 * The friend's version, as the receiver would store it.
 */
pgn: string, news: LetterNews, 
/**
 * Which of the stored games the news is about.
 */
index: number, };
type Recollection = { pgn: string, stored: object, };
type Refutation = { words: string, reply: Step | null, 
/**
 * Whether the move wins all the same.
 */
wins: boolean, };
type Released = { settings: Record<string, any>, };
type Remark = { words: string, marks: Array<Arrow>, score: string | null, };
type ReviewProgress = { 
/**
 * How much is done, from 0 to 1.
 */
share: number, 
/**
 * The review so far, if it has grown, with only the new verdicts.
 */
review: GameReview | null, };
type Rules = { variant: string, unicorn: string, };
type Saved = { saved: string, };
type Setup = { start: StartChoice, variant: string, unicorn: string, };
type Side = "white" | "black";
type SideSummary = { accuracy: number | null, inaccuracies: number, mistakes: number, blunders: number, };
type Solitaire = { saved: string, version: "doubling" | "maximum" | "ladder", 
/**
 * In the first version, the board as it was dealt.
 */
deal: string | null, 
/**
 * The rung of the ladder.
 */
offset: number, count: string, goal: number, hand: string, 
/**
 * The squares of the pieces that have made their one move.
 */
moved: Array<string>, legal: Array<LegalMove>, moveCount: number, awaitsLift: boolean, isWon: boolean, 
/**
 * Which pieces can no longer make their move.
 */
trapped: string | null, ending: string | null, board: string, 
/**
 * The attackers of each square on which an attack scores.
 */
heat: Array<number | null>, score: number, };
type SolitaireAction = { "kind": "look" } | { "kind": "play", moves: Array<string>, } | { "kind": "undo" } | { "kind": "restart" };
type SolitaireAdvice = { words: string, moves: Array<string>, 
/**
 * The first of them, unless it lifts a colour.
 */
first: LegalMove | null, finish: SolitaireBoard | null, };
type SolitaireBoard = { board: string, 
/**
 * The attackers of each square on which an attack scores.
 */
heat: Array<number | null>, score: number, };
type SolitaireTurn = { saved: string, action: SolitaireAction, };
type Standing = { 
/**
 * After each game.
 */
ratings: Array<Rating>, 
/**
 * The level that would give an even game.
 */
evenLevel: number, };
type Start = { fen: string, 
/**
 * A game with no moves yet.
 */
pgn: string, number: number | null, notices: Array<string>, 
/**
 * The rating for which a game from here could count.
 */
pool: Pool | null, 
/**
 * A letter for each square, from a1 along the ranks.
 */
board: string, turn: Side, 
/**
 * The square of a king in check.
 */
check: string | null, 
/**
 * Where the last move came from and went to.
 */
last: [string, string] | null, };
type StartChoice = { "kind": "usual" } | { "kind": "lot" } | { "kind": "number", number: number, } | { "kind": "dice", throws: Array<number>, } | { "kind": "fen", fen: string, } | { "kind": "board", board: string, turn: Side, castling: string, enPassant: string, halfmoves: number, moveNumber: number, };
type Step = { 
/**
 * `12.` or `12...`.
 */
number: string, san: string, 
/**
 * A letter for each square, from a1 along the ranks.
 */
board: string, turn: Side, 
/**
 * The square of a king in check.
 */
check: string | null, 
/**
 * Where the last move came from and went to.
 */
last: [string, string] | null, };
type StorageRequest = { "type": "place" } | { "type": "list" } | { "type": "read", id: Id, } | { "type": "write", id: Id, revision: string | null, data: string, } | { "type": "move", id: Id, revision: string, to: Id, } | { "type": "delete", id: Id, revision: string, } | { "type": "released" } | { "type": "migrated" };
type Stored = { 
/**
 * Changes with the contents, whoever writes them.
 */
revision: string, 
/**
 * The bytes in Base64.
 */
data: string, };
type Subject = { pgn: string, };
type Survey = { pgn: string, batch: number, };
type Syllabus = { countsFromZero: boolean, pgn: string, };
type TableFacts = { "kind": "known", verdict: TableVerdict, moves: Array<TableMove>, } | { "kind": "missing", name: string, } | { "kind": "unavailable" };
type TableMove = { san: string, 
/**
 * For the side to move.
 */
outcome: "win" | "draw" | "loss", words: string, };
type TableVerdict = { 
/**
 * For the side to move.
 */
outcome: "win" | "draw" | "loss", words: string, };
type Tally = { 
/**
 * With those that are unfinished.
 */
games: number, white: number, draws: number, black: number, };
type Terms = { 
/**
 * None when two people play.
 */
engineSide: Side | null, level: number, 
/**
 * Minutes and seconds, as in `15+10`.
 */
clock: string | null, };
type Theory = { positions: number, lines: Array<TheoryLine>, 
/**
 * Each ends with its error. The commonest comes first.
 */
traps: Array<TheoryLine>, };
type TheoryLine = { steps: Array<Step>, pgn: string, score: string | null, };
type Thought = { depth: number, nodesPerSecond: number, 
/**
 * Of a win for White, a draw and a win for Black, in thousandths.
 */
chances: [number, number, number], lines: Array<Variation>, };
type Tree = { nodes: Array<TreeNode>, pgn: string, 
/**
 * Its descriptor.
 */
variant: string, unicorn: string, fil: string, 
/**
 * Of the start.
 */
fen: string, 
/**
 * The number of a start of Total Symmetry Chess.
 */
number: number | null, tags: { [key in string]: string }, result: string, 
/**
 * The same for any text with these rules, this start and this main line.
 */
key: string, 
/**
 * The side that the person had against Twofold, or in a game by link.
 */
seat: Side | null, };
type TreeNode = { parent: number | null, children: Array<number>, introduction: Remark, comment: Remark, afterword: Remark, sign: string, 
/**
 * Those other than the sign's.
 */
glyphs: Array<string>, 
/**
 * `12.` or `12...`.
 */
number: string, san: string, 
/**
 * A letter for each square, from a1 along the ranks.
 */
board: string, turn: Side, 
/**
 * The square of a king in check.
 */
check: string | null, 
/**
 * Where the last move came from and went to.
 */
last: [string, string] | null, };
type Turn = { action: Action, pgn: string, 
/**
 * The milliseconds that the turn has taken, if not those that the PGN has.
 */
elapsed?: number, };
type Unseen = { 
/**
 * A FEN without its first field.
 */
state: string, castlingRank: number, };
type Upload = { 
/**
 * The bytes in Base64, since only the reader can tell their encoding.
 */
data: string, 
/**
 * The game on the board, which a bare FEN or list of moves is likely to mean.
 */
like?: Like, options?: ReadingOptions, };
type VariantEntry = { 
/**
 * Its descriptor.
 */
name: string, 
/**
 * The pieces that its board can hold.
 */
letters: string, hasManyStarts: boolean, hasCastling: boolean, };
type VariantUpload = { name: string, 
/**
 * In Base64.
 */
data: string, };
type Variation = { evaluation: Evaluation, steps: Array<Step>, };
type Verdict = { evaluation: Evaluation, judgement: Judgement | null, praise: Praise | null, 
/**
 * The sentence of either, or of a mate that no move escapes.
 */
words: string, better: Array<Step>, punishment: Array<Step>, 
/**
 * Whether the punishment wins by a motif, and not just by a better position.
 */
isTactic: boolean, motif: MotifDrawing | null, 
/**
 * For an error in a game.
 */
lapse: Lapse | null, };
type Versions = { 
/**
 * Empty if this tab knew of none.
 */
base: string, mine: string, theirs: string, };
type Whole = { pgn: string, };
type WholeReview = { story: Array<string>, html: string, pgn: string, 
/**
 * What to keep, to open it again with no search.
 */
stored: object, };
interface Answers {
  catalogue: Catalogue;
  start: Start;
  newGame: PlayedGame;
  play: PlayedGame;
  reconcile: Keep;
  receive: Receipt;
  rate: Standing;
  recall: GameReview | null;
  merge: string;
  renumber: string;
  edit: Changed;
  facts: Facts;
  explore: Explored | null;
  outlook: Outlook;
  theory: Theory;
  spar: string | null;
  puzzles: Array<PuzzleEntry>;
  pose: Exercise;
  blueprint: Blueprint;
  design: Designed;
  variants: FoundVariants;
  lesson: Array<LegalMove>;
  solitaire: Solitaire;
}
interface JobProgress {
  reply: null;
  hint: null;
  offerDraw: null;
  analyse: Thought;
  review: ReviewProgress;
  survey: number;
  judge: null;
  open: Array<Found>;
  gather: null;
  syllabus: null;
  examine: Examining;
  deal: null;
  advise: null;
  bench: null;
  buildTable: string;
}
interface JobResults {
  reply: EngineMove;
  hint: Hint;
  offerDraw: boolean;
  analyse: Thought;
  review: GameReview;
  survey: Findings | null;
  judge: Judged;
  open: Array<Found>;
  gather: string;
  syllabus: string;
  examine: Examined;
  deal: Solitaire;
  advise: SolitaireAdvice;
  bench: Effort;
  buildTable: null;
}
interface StorageAnswers {
  place: string | null;
  list: Array<string>;
  read: Stored | null;
  write: Outcome;
  move: Outcome;
  delete: Outcome;
  released: Released | null;
  migrated: null;
}

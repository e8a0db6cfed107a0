// The messages as the page sees them. The serde types in `src/` define and document them.

type Side = "white" | "black";
type BySide<T> = Record<Side, T>;

interface Diagram {
  board: string;
  turn?: Side;
  check?: string | null;
  last?: [string, string] | null;
}
interface Step extends Diagram {
  turn: Side;
  number: string;
  san: string;
}
interface TreeNode extends Step {
  parent: number | null;
  children: number[];
  introduction: string;
  comment: string;
  afterword: string;
  sign: string;
  glyphs: number[];
}
interface Tree {
  pgn: string;
  variant: string;
  unicorn: string;
  tags: Record<string, string>;
  result: string;
  nodes: TreeNode[];
}
interface LegalMove {
  from: string;
  to: string;
  san: string;
  promotion: string | null;
}
interface Place {
  pgn: string;
  node: number;
}

interface VariantEntry {
  name: string;
  letters: string;
  hasManyStarts: boolean;
}
interface Catalogue {
  variants: VariantEntry[];
  tscArrays: string[];
  usualLevel: number;
  topLevel: number;
  pieceStrip: string;
  stripLetters: string;
}
type StartChoice =
  | { kind: "usual" | "lot" }
  | { kind: "dice"; throws: number[] }
  | { kind: "number"; number: number }
  | { kind: "fen"; fen: string }
  | { kind: "board"; board: string; turn: Side; castling: string };
interface Rules {
  variant: string;
  unicorn: string;
}
interface Setup extends Rules {
  start: StartChoice;
}
interface Start extends Diagram {
  turn: Side;
  variant: string;
  fen: string;
  castling: string;
  pgn: string;
  number: number | null;
  notices: string[];
}

interface Terms {
  engineSide: Side | null;
  level: number;
  clock: string | null;
}
type Action =
  { kind: "look" | "takeBack" | "resign" | "agreeDraw" } | { kind: "move"; text: string };
interface PlayedGame extends Terms {
  tree: Tree;
  legal: LegalMove[];
  clocks: BySide<number> | null;
  ending: string | null;
  canTakeBack: boolean;
}

type Edit =
  | { kind: "look" | "delete" | "promote" }
  | { kind: "play"; moves: string[] }
  | { kind: "comment" | "sign"; text: string }
  | { kind: "tags"; tags: Record<string, string> };
interface TableVerdict {
  outcome: "win" | "draw" | "loss";
  words: string;
}
type TableFacts =
  | { kind: "known"; verdict: TableVerdict; moves: (TableVerdict & { san: string })[] }
  | { kind: "missing"; name: string }
  | { kind: "unavailable" };
type MapName = "influence" | "attacks" | "protection";
interface Facts {
  fen: string;
  legal: LegalMove[];
  ending: string | null;
  book: { san: string; percent: number }[];
  table: TableFacts | null;
  maps: Record<MapName, (number | null)[]>;
}

interface Evaluation {
  text: string;
  expectation: number;
}
interface Thought {
  depth: number;
  nodesPerSecond: number;
  chances: [number, number, number];
  lines: { evaluation: Evaluation; steps: Step[] }[];
}

type Judgement = "inaccuracy" | "mistake" | "blunder";
interface Verdict {
  evaluation: Evaluation;
  judgement: Judgement | null;
  words: string;
  better: Step[];
  punishment: Step[];
}
interface SideSummary {
  accuracy: number | null;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
}
interface GameReview {
  start: Evaluation;
  verdicts: Verdict[];
  sides: BySide<SideSummary>;
  turningPoints: number[];
  files: { html: string; pgn: string } | null;
}

interface FoundGame extends Diagram {
  pgn: string;
  variant: string;
  tags: Record<string, string>;
  result: string;
  plies: number;
  isResumable: boolean;
  notices: string[];
}
type Found = { game: FoundGame } | { error: string };

type Puzzle =
  | { kind: "doubling"; difficulty: string }
  | { kind: "maximum" }
  | { kind: "ladder"; offset: number };
type SolitaireAction = { kind: "look" | "undo" | "restart" } | { kind: "play"; moves: string[] };
interface SolitaireBoard extends Diagram {
  heat: (number | null)[];
  score: number;
}
interface Solitaire extends SolitaireBoard {
  saved: string;
  version: Puzzle["kind"];
  offset: number;
  count: string;
  goal: number;
  hand: string;
  moved: string[];
  legal: LegalMove[];
  moveCount: number;
  awaitsLift: boolean;
  isWon: boolean;
  ending: string | null;
}
interface SolitaireAdvice {
  words: string;
  moves: string[];
  first: LegalMove | null;
  finish: SolitaireBoard | null;
}

/** Each question, with what is sent and what comes back. */
interface Questions {
  catalogue: [{}, Catalogue];
  start: [Setup, Start];
  newGame: [Terms & { pgn: string; date: string }, PlayedGame];
  play: [{ pgn: string; elapsed: number; action: Action }, PlayedGame];
  edit: [Place & { edit: Edit }, { tree: Tree; node: number }];
  facts: [Place, Facts];
  lesson: [{ board: string }, LegalMove[]];
  solitaire: [{ saved: string; action: SolitaireAction }, Solitaire];
}

/** Each job, with what is sent, what it ends with, and what it reports meanwhile. */
interface Jobs {
  reply: [{ pgn: string; elapsed: number }, Step, never];
  hint: [{ pgn: string }, Step, never];
  offerDraw: [{ pgn: string }, boolean, never];
  analyse: [Place & { lines: number; seconds: number; threat: boolean }, Thought, Thought];
  review: [{ pgn: string }, GameReview, { share: number; review: GameReview | null }];
  judge: [Place & { text: string }, { step: Step; verdict: Verdict }, never];
  open: [{ data: string; like?: Rules; options?: Record<string, string> }, Found[], Found[]];
  deal: [{ puzzle: Puzzle; count: string }, Solitaire, never];
  advise: [{ saved: string }, SolitaireAdvice, never];
  bench: [
    { variant: string; fen: string; depth: number },
    { nodes: number; seconds: number },
    never,
  ];
  buildTable: [Place, null, string];
}

interface Reply {
  id: number;
  progress?: unknown;
  done?: unknown;
  error?: string;
}

interface StoredFile {
  name: string;
  revision: string;
}
/** Each request to the storage, with what is sent and what comes back. */
interface StorageRequests {
  settings: [{}, Record<string, unknown>];
  set: [{ key: string; value: unknown }, null];
  list: [{}, { folder: string | null; names: string[] }];
  read: [{ name: string }, { data: string; revision: string }];
  write: [{ over: StoredFile | null; text: string }, StoredFile];
  delete: [{ name: string }, null];
}

/** What differs between `twofold web` and the static site. */
interface Host {
  isStatic: boolean;
  /** Sends a message, and gives the function that stops its job. */
  send(kind: "ask" | "start", body: object, onReply: (reply: Reply) => void): () => void;
  store(request: { type: keyof StorageRequests } & Record<string, any>): Promise<unknown>;
}

interface AppScreen {
  element: HTMLElement;
  enter(): Promise<void>;
  leave?(): void;
  /** What each key does while the screen is shown. */
  keys?: Record<string, () => void>;
}

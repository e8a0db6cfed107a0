//! Reviews through the library, as the command line and the browser make them.

use twofold_analysis::{Judgement, Pool, Review, Settings, StoredReview, idea, json};
use twofold_book::Book;
use twofold_engine::{Control, Engine, Limits, Request, Score};
use twofold_rules::pgn::Record;
use twofold_rules::{AnyPosition, Game, Move, Ranks, Role, Variant};

fn pool(engines: usize) -> Pool {
    let mut settings = Settings::new(Limits::default());
    (settings.limits.nodes, settings.hash_megabytes) = (Some(2000), 1);
    Pool::new(engines, &settings).unwrap()
}

/// Random moves make many errors of every kind.
fn random_game(variant: Variant, seed: u64, plies: usize) -> Record {
    let (mut game, mut random) = (Game::new(variant.start()), fastrand::Rng::with_seed(seed));
    while game.moves().len() < plies && game.outcome().is_none() {
        game.play(random.choice(game.position().legal_moves()).unwrap());
    }
    Record::from_game(&game)
}

fn review(record: &Record, threads: usize) -> Review {
    pool(threads).search_game(record.game()).review(record, |_, _| {}).unwrap()
}

#[test]
fn a_stopped_review_is_the_start_of_the_whole_one() {
    let record = random_game(Variant::SYMCHESS, 1, 60);
    let moves = |review: &Review| -> Vec<_> {
        let object =
            |reviewed| serde_json::to_value(json::PlayedMove::new(reviewed, Ranks::FromOne));
        review.moves.iter().map(|reviewed| object(reviewed).unwrap()).collect()
    };
    let whole = moves(&review(&record, 1));
    assert_eq!(whole.len(), record.main_line.plies.len());
    for threads in [1, 2] {
        assert_eq!(moves(&review(&record, threads)), whole);
        let (control, mut part) = (Control::new(), Vec::new());
        let watch = |so_far: &Review, _| {
            part = moves(so_far);
            if !part.is_empty() {
                control.stop();
            }
        };
        let _ =
            pool(threads).stopped_by(&control).search_game(record.game()).review(&record, watch);
        assert!(!part.is_empty() && whole.starts_with(&part));
    }
}

#[test]
fn another_try_is_judged() {
    let position = AnyPosition::from_fen(Variant::CHESS, "r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b").unwrap();
    let judgement = |text| {
        let tried = position.parse_move(text, Ranks::FromOne).unwrap();
        pool(1).judge(&Game::new(position.clone()), tried).unwrap().judgement
    };
    assert_eq!(["Ra2", "Kf8"].map(judgement), [Some(Judgement::Blunder), None]);
}

#[test]
fn a_second_solution_is_no_error_even_if_the_search_overlooks_it() {
    let start = AnyPosition::from_fen(Variant::CHESS, "7k/8/8/8/8/8/R7/1R2K3 w").unwrap();
    for key in ["Ra7", "Rb7"] {
        let mut game = Game::new(start.clone());
        game.play(start.parse_move(key, Ranks::FromOne).unwrap());
        let mut findings = pool(1).search_game(game.clone()).wait(|_| {}).unwrap();
        findings[1].report.lines[0].score = Score::Centipawns(-1500);
        let reviewed = &Review::new(&Record::from_game(&game), findings).moves[0];
        assert_eq!((reviewed.judgement, &*reviewed.score.to_string()), (None, "#1"));
    }
}

#[test]
fn a_book_move_is_no_error_whatever_the_search_says() {
    let start = Variant::SYMCHESS.start();
    let known: Vec<Move> =
        Book::built_in_from(&start).moves(&start).iter().map(|found| found.chosen).collect();
    let is_marked = |played| {
        let mut game = Game::new(start.clone());
        game.play(played);
        let mut findings = pool(1).search_game(game.clone()).wait(|_| {}).unwrap();
        findings[0].report.lines[0].moves = vec![start.parse_move("j4", Ranks::FromOne).unwrap()];
        findings[1].report.lines[0].score = Score::Centipawns(500);
        Review::new(&Record::from_game(&game), findings).moves[0].judgement.is_some()
    };
    assert_eq!(
        [known[0], start.parse_move("a4", Ranks::FromOne).unwrap()].map(is_marked),
        [false, true]
    );
}

#[test]
fn a_stored_review_is_the_same_review_and_fits_no_other_game() {
    let [record, other] = [1, 2].map(|seed| random_game(Variant::SYMCHESS, seed, 60));
    let annotated = |review: Review| {
        let mut record = record.clone();
        review.annotate(&mut record);
        record.to_pgn(Ranks::FromOne)
    };
    let first = review(&record, 2);
    let text = serde_json::to_string(&StoredReview::new(&record, &first)).unwrap();
    let stored = |text: &str| serde_json::from_str::<StoredReview>(text).unwrap();
    assert_eq!(annotated(stored(&text).review(&record).unwrap()), annotated(first));
    assert!(stored(&text).review(&other).is_none());
    assert!(stored(&text.replacen("\"line\":\"", "\"line\":\"a1a2 ", 1)).review(&record).is_none());
}

#[test]
fn batches_that_are_searched_apart_join_to_the_whole_review() {
    let record = random_game(Variant::SYMCHESS, 1, 30);
    let findings = |stored| serde_json::json!(stored)["findings"].as_array().unwrap().clone();
    let batch = |number| StoredReview::of_batch(&record, number, &pool(1), |_| {}).unwrap();
    let joined: Vec<_> = (0..).map_while(batch).flat_map(findings).collect();
    assert_eq!(joined, findings(StoredReview::new(&record, &review(&record, 2))));
    assert_eq!(batch(0).unwrap().review(&record).unwrap().moves.len(), 9);
}

#[test]
fn a_hint_names_the_idea_and_not_the_move() {
    let cases = [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "", "You have a mate in 1."),
        ("r3k3/pp6/8/3N4/8/8/PP6/4K3 w", "", "Look for a fork."),
        ("4k3/pp6/8/3r4/8/8/PP6/3RK3 b", "Rxd1+", "Answer the capture."),
        ("4k3/pp3pp1/2n5/8/3p4/2N5/PP3PPP/6K1 w", "", "Your knight on c3 is in danger."),
    ];
    for (fen, last, words) in cases {
        let mut game = Game::new(AnyPosition::from_fen(Variant::CHESS, fen).unwrap());
        for text in last.split_whitespace() {
            game.play(game.position().parse_move(text, Ranks::FromOne).unwrap());
        }
        let mut request = Request::new(game.clone(), Limits::default());
        request.limits.depth = Some(8);
        let report = Engine::new().search(&request, &Control::new(), |_| {}).report;
        assert_eq!(idea(&game, &report.lines[0]).as_deref(), Some(words));
    }
}

/// Every position of a line, whose moves must be legal.
fn replay(start: &AnyPosition, line: &[Move]) -> Vec<AnyPosition> {
    let mut positions = vec![start.clone()];
    for (ply, played) in line.iter().enumerate() {
        assert!(positions[ply].legal_moves().contains(played));
        positions.push(positions[ply].after(*played));
    }
    positions
}

/// Whether the side that begins has, at some point, fewer or more of a kind than the other side.
fn changes(positions: &[AnyPosition], role: Role, sign: i32) -> bool {
    let lead = |position: &AnyPosition| -> i32 {
        let pieces = position.pieces().filter(|(_, piece)| piece.role() == role);
        pieces.map(|(_, piece)| if piece.color() == positions[0].turn() { 1 } else { -1 }).sum()
    };
    positions.iter().any(|position| (lead(position) - lead(&positions[0])).signum() == sign)
}

#[test]
fn no_sentence_claims_more_than_its_line_shows() {
    let man = fancy_regex::Regex::new(
        r"(?i)(pawn|knight|bishop|rook|queen|archbishop|chancellor|unicorn) on ([a-j]\d+)",
    )
    .unwrap();
    let mut checked = [0; 5];
    for (seed, variant) in (0..6).zip([Variant::TSC, Variant::SYMCHESS].into_iter().cycle()) {
        for reviewed in review(&random_game(variant, seed, 120), 2).moves {
            let Some(why) = &reviewed.explanation else { continue };
            let words = why.words(Ranks::FromOne);
            let played =
                replay(&reviewed.position, &[&[reviewed.played], &why.punishment[..]].concat());
            let better = replay(&reviewed.position, &why.better);
            let mates = |line: &[AnyPosition], claim: &str| {
                line.last().unwrap().legal_moves().is_empty()
                    && words.contains(&format!("{claim} {}", line.len() / 2))
            };
            let claim =
                words.split(':').next().unwrap().split(" for ").next().unwrap().to_lowercase();
            let named = || {
                Role::ALL.into_iter().filter(|role| {
                    claim.contains(&format!(" {}", role.name())) && !claim.contains("worth")
                })
            };
            let stand_there = man.captures_iter(&words).flatten().all(|found| {
                let square = variant.size().parse_square(&found[2], Ranks::FromOne).unwrap();
                let mut pieces =
                    played.iter().chain(&better).filter_map(|position| position.piece_at(square));
                pieces.any(|piece| piece.role().name() == found[1].to_lowercase())
            });
            let claims = [
                ("llows mate in", mates(&played[1..], "llows mate in")),
                ("Misses mate in", mates(&better, "Misses mate in")),
                ("Loses", named().all(|role| changes(&played, role, -1))),
                ("the win of", named().all(|role| changes(&better, role, 1))),
                (" on ", stand_there),
            ];
            for ((claim, is_true), count) in claims.into_iter().zip(&mut checked) {
                assert!(is_true || !words.contains(claim), "{words} {}", reviewed.position.fen());
                *count += usize::from(words.contains(claim));
            }
        }
    }
    assert!(checked.iter().all(|&count| count > 0), "{checked:?}");
}

//! Reviews through the library, as the command line and the browser make them.

use twofold_analysis::{Judgement, Pool, Review, Settings, json};
use twofold_engine::{Control, Limits, Score};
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

/// Whether a line ends in mate, and the kinds of piece that its first side loses and wins in it.
fn replay(start: &AnyPosition, line: &[Move]) -> (bool, [Vec<Role>; 2]) {
    let end = line.iter().fold(start.clone(), |position, played| {
        assert!(position.legal_moves().contains(played));
        position.after(*played)
    });
    let lead = |position: &AnyPosition, role| -> i32 {
        let pieces = position.pieces().filter(|(_, piece)| piece.role() == role);
        pieces.map(|(_, piece)| if piece.color() == start.turn() { 1 } else { -1 }).sum()
    };
    let changed = |sign| {
        let roles = Role::ALL.into_iter();
        roles.filter(|&role| (lead(&end, role) - lead(start, role)).signum() == sign).collect()
    };
    (end.in_check() && end.legal_moves().is_empty(), [changed(-1), changed(1)])
}

#[test]
fn no_sentence_claims_more_than_its_line_shows() {
    let named = |text: &str| -> Vec<Role> {
        Role::ALL.into_iter().filter(|role| text.contains(&format!(" {}", role.name()))).collect()
    };
    let sides = |text: &str| {
        let (greater, lesser) = text.split_once(" for").unwrap_or((text, ""));
        [named(greater), named(lesser)]
    };
    let mut checked = [0; 4];
    for (seed, variant) in (0..6).zip([Variant::TSC, Variant::SYMCHESS].into_iter().cycle()) {
        for reviewed in review(&random_game(variant, seed, 120), 2).moves {
            let Some(why) = &reviewed.explanation else { continue };
            let (words, line) = (&why.words, [&[reviewed.played], &why.punishment[..]].concat());
            let (is_mated, trade) = replay(&reviewed.position, &line);
            let (mates, [given, taken]) = replay(&reviewed.position, &why.better);
            let claims = [
                ("llows mate", is_mated && words.ends_with(&format!(" {}.", line.len() / 2))),
                (
                    "Misses mate",
                    mates && words.contains(&format!(" {}", why.better.len().div_ceil(2))),
                ),
                ("Loses", sides(words) == trade),
                ("line that wins", sides(words) == [taken, given]),
            ];
            for ((claim, is_true), count) in claims.into_iter().zip(&mut checked) {
                assert!(is_true || !words.contains(claim), "{words} {}", reviewed.position.fen());
                *count += usize::from(words.contains(claim));
            }
        }
    }
    assert!(checked.iter().all(|&count| count > 0), "{checked:?}");
}

//! `data/ten.txt` has the results of an independent solver.

use twofold_rules::{Game, Outcome, Variant};

use crate::sampling::assert_consistent;
use crate::{build, position};

const VARIANT: Variant = Variant::SYMCHESS;

fn records(kind: &str) -> Vec<Vec<&'static str>> {
    let lines = include_str!("../data/ten.txt").lines();
    lines
        .map(|line| line.split("; ").collect::<Vec<_>>())
        .filter(|fields| fields[0] == kind)
        .collect()
}

#[test]
fn every_figure_and_sample_agrees() {
    let (endings, samples) = (records("ending"), records("sample"));
    assert_eq!((endings.len(), samples.len()), (14, 62));
    let names: Vec<&str> = endings.iter().map(|fields| fields[1]).collect();
    let (_folder, tables) = build(VARIANT, &names.join(" "));
    for fields in endings {
        let ending = fields[1].parse().unwrap();
        let (counts, fen) = tables.statistics(&ending, VARIANT).unwrap();
        let found = [
            counts.wins,
            counts.draws,
            counts.losses,
            counts.cursed_wins,
            counts.longest_mate,
            counts.longest_zeroing,
        ];
        assert_eq!(found.map(|figure| figure.to_string()), fields[2..8], "{ending}");
        for fen in [fields[8], &fen.unwrap()] {
            let mut game = Game::new(position(VARIANT, fen));
            let line: Vec<_> = tables.line_to_mate(game.position()).collect();
            assert_eq!(line.len() as u64, 2 * counts.longest_mate - 1, "{fen}");
            line.into_iter().for_each(|chosen| game.play(chosen));
            assert!(matches!(game.outcome(), Some(Outcome::Checkmate { .. })), "{fen}");
        }
        assert_consistent(&tables, VARIANT, &ending, 100);
    }
    for fields in samples {
        let verdict = tables.probe(&position(VARIANT, fields[2])).unwrap();
        let result = ["loss", "draw", "win"][(verdict.wdl.signum() + 1) as usize];
        assert_eq!([result, &verdict.dtm.unwrap_or(0).to_string()], fields[3..], "{}", fields[2]);
    }
    let cursed = position(VARIANT, "5k4/10/10/10/2R7/10/10/10/1u8/3K6 w - - 0 1");
    assert_eq!(tables.probe(&cursed).unwrap().wdl, 1);
}

use std::fs;

use twofold_rules::pgn::{Defaults, Reader, Record};
use twofold_rules::{AnyPosition, Design, Game, Leap, MoveKind, Ranks, Role, Variant, VariantFile};

use crate::{data, game, sample};

#[test]
fn perft_agrees_with_fairy_stockfish() {
    let rows = fs::read_to_string(data("perft.txt")).unwrap();
    for row in rows.lines().skip(1) {
        let [name, fen, count] = row.split("; ").collect::<Vec<_>>()[..] else { panic!("{row}") };
        let variant = game(sample(name));
        let position = if fen == "start" {
            variant.start()
        } else {
            AnyPosition::from_fen(variant, fen).unwrap()
        };
        assert_eq!(position.perft(4).to_string(), count, "{row}");
    }
}

#[test]
fn a_file_as_people_save_it_is_the_same_game() {
    let text = sample("back-rank");
    let wide = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let forms: [Vec<u8>; 9] = [
        text.replace("f:FA", "\"f:FA\"").into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
        [b"; Dvo\xf8\xe1k\n", text.trim_end().as_bytes()].concat(),
        text.replace('\n', "  # why\n\n\t").into(),
        text.replace(" = ", "\u{a0}=").replace("castlingRank", "CASTLINGRANK").into(),
        text.replace("[back-rank:symchess]", "[ Back-Rank : Symchess ]").into(),
    ];
    forms.iter().for_each(|form| assert_eq!(game(form), game(&text)));
}

#[test]
fn a_refusal_names_its_key_and_line_and_spoils_only_its_own_game() {
    let cases = [
        ("[bad:chess]\nmustCapture = true", 2, "mustCapture: "),
        ("[bad:chess]\ncastlign = false", 2, "castlign: "),
        ("[bad:chess]\n\ncastling", 3, "castling: a line needs"),
        ("[bad:chess]\ncastling = no", 2, "not true or false"),
        ("[bad:chess]\ncastling = true\ncastling = false", 3, "line 2 differs"),
        ("[bad:chess]\nmaxFile = 10", 2, "maxFile: the board is 10x8"),
        (
            "[bad:chess]\nmaxFile = 10\nmaxRank = 10",
            1,
            "promotionRegionWhite: on this board it must be *10",
        ),
        ("[bad:chess]\ndoubleStepRegionBlack = *7 *6", 2, "must be *7"),
        ("[bad:chess]\npromotionRegionWhite = a8", 2, "a whole rank"),
        ("[bad:chess]\npromotionPieceTypes = qa", 2, "promote to the archbishop"),
        ("[bad:chess]\npromotionPieceTypes = k", 2, "promote to the king"),
        ("[bad:chess]\npromotionPieceTypes = -", 2, "needs a piece"),
        ("[bad:chess]\npromotionPieceTypesBlack = q", 2, "the same promotions"),
        ("[bad:chess]\nstartFen = 8/8/8/8/8/8/8/K7 w", 2, "startFen: Black has 0 kings"),
        ("[bad:chess]\ncastlingKingsideFile = j", 2, "on the board"),
        ("[bad:chess]\ncastlingRank = 5", 2, "own half"),
        ("[bad:chess]\ncastlingRookKingsideFile = g", 2, "outermost rook"),
        ("[bad:chess]\nking = k:KN", 2, "king: it can only be k"),
        ("[bad:symchess]\ncustomPiece1 = u:NN", 2, "repeats a leap"),
        ("[bad:symchess]\ncustomPiece2 = z:Z", 2, "the letters u and f"),
        ("[bad:shogi]", 1, "inherits from shogi"),
        ("[bad:chess\ncastling = false", 1, "does not end with"),
        ("[my game:chess]", 1, "a name has"),
        ("[tsc:chess]", 1, "name of a built-in game"),
        ("[bad:chess]\n[bad:tsc]", 2, "line 1 has defined it otherwise"),
    ];
    for (text, line, cause) in cases {
        let file = VariantFile::read("f", format!("{text}\n[good:tsc]").as_bytes()).unwrap();
        let [refusal] = file.refusals().collect::<Vec<_>>()[..] else { panic!("{text}") };
        assert!(
            refusal.starts_with(&format!("f, line {line}: ")) && refusal.contains(cause),
            "{refusal}"
        );
        assert_eq!(Vec::from_iter(file.variants().map(Variant::name)), ["good"]);
    }
    let file = VariantFile::read("f", b"[bad:chess]\npass = true\n[child:bad]").unwrap();
    assert!(file.refusals().nth(1).unwrap().starts_with("f, line 2: child cannot be played: pass"));
}

#[test]
fn a_file_past_a_limit_or_of_another_kind_is_refused() {
    let refusal = |text: String| VariantFile::read("f", text.as_bytes()).unwrap_err().to_string();
    assert!(refusal("#".repeat(VariantFile::LARGEST + 1)).contains("limit of 1 MB"));
    assert!(refusal("[a]\n".repeat(2001)).contains("limit of 2000"));
    assert!(refusal("\ncastling = false".into()).starts_with("line 2: "));
}

#[test]
fn sections_that_restate_built_in_games_are_those_games() {
    let file = VariantFile::read("f", include_bytes!("../../peers/fairy-variants.ini")).unwrap();
    assert!(file.refusals().count() == 0 && file.variants().all(Variant::is_built_in));
    Variant::all().for_each(|variant| assert_eq!(game(variant.to_ini()), variant));
    let harmless = "[a:tsc]\nchecking = true\nnMoveRule = 50\npieceValueMg = p:100";
    assert_eq!(game(harmless), game("[a:tsc]"));
}

#[test]
fn black_castles_by_its_own_keys_and_every_castling_reads_back() {
    let start = "startFen = 10/r3k4r/10/10/10/10/10/10/R3K4R/10";
    for (keys, turn, expected) in [
        ("", 'w', ["e2c2", "e2i2"]),
        ("castlingKingsideFileBlack = h\ncastlingQueensideFileBlack = b", 'w', ["e2c2", "e2i2"]),
        ("castlingKingsideFileBlack = h\ncastlingQueensideFileBlack = b", 'b', ["e9b9", "e9h9"]),
        ("castlingKingsideFile = f\ncastlingQueensideFile = e", 'w', ["e2e2", "e2j2"]),
    ] {
        let variant = game(format!("[a:symchess]\n{keys}\n{start} {turn} KQkq - 0 1"));
        let (start, mut castles) = (variant.start(), variant.start().legal_moves());
        castles.retain(|found| found.kind() == MoveKind::Castle);
        let names: Vec<_> =
            castles.iter().map(|&castle| variant.coordinates(castle, Ranks::FromOne)).collect();
        assert_eq!(names, expected);
        for (castle, ranks) in castles
            .into_iter()
            .flat_map(|castle| [(castle, Ranks::FromZero), (castle, Ranks::FromOne)])
        {
            assert_eq!(start.parse_move(&start.san(castle, ranks), ranks), Ok(castle));
            assert_eq!(start.parse_move(&variant.coordinates(castle, ranks), ranks), Ok(castle));
        }
    }
}

#[test]
fn a_game_opens_with_no_file_and_unknown_rules_are_refused() {
    for name in ["both", "back-rank", "no-queens", "left-king"] {
        let (mut played, mut random) =
            (Game::new(game(sample(name)).start()), fastrand::Rng::with_seed(1));
        while played.outcome().is_none() {
            played.play(random.choice(played.position().legal_moves()).unwrap());
        }
        let pgn = Record::from_game(&played).to_pgn(Ranks::FromZero);
        let read = |pgn: &str| Reader::new(pgn.as_bytes(), Defaults::default()).next().unwrap();
        assert!(read(&pgn).unwrap().record.game() == played, "{pgn}");
        assert!(
            read(&pgn.replace(";1;", ";2;")).unwrap_err().to_string().contains("later Twofold")
        );
    }
}

#[test]
fn the_longest_descriptor_fits_a_tag_and_a_book() {
    let (half, leap) = ("/n1n1n1n1n1".repeat(4), "WFDNAHCZG".parse().unwrap());
    let board = format!("r1n1nk1n1r{half}{}/R1N1NK1N1R", half.to_uppercase());
    let longest = Design {
        name: "x".repeat(40),
        start: format!("{board} w KQkq - 65535 4000000000"),
        promotions: Role::PROMOTIONS.into(),
        castling: Variant::SYMCHESS
            .castling()
            .map(|rule| twofold_rules::Castling { rank: 0, ..rule }),
        unicorn: leap,
        fil: leap,
        ..Variant::SYMCHESS.design()
    };
    assert!((200..245).contains(&longest.build().unwrap().descriptor().len()));
}

#[test]
fn a_lone_fil_is_insufficient_only_if_it_cannot_mate() {
    for (fil, is_insufficient) in [(Leap::FIL, false), (Leap::KNIGHT, true)] {
        let design = Design { name: "a".into(), fil, ..Variant::SYMCHESS.design() };
        let position =
            AnyPosition::from_fen(design.build().unwrap(), "k9/10/10/10/10/10/10/10/10/KF8 w");
        assert_eq!(position.unwrap().is_insufficient_material(), is_insufficient);
    }
}

//! FEN, PGN, EPD and variant files. Whatever is read must be playable, and read the same once we have written it.

use twofold_rules::pgn::{Defaults, Input, Reader};
use twofold_rules::{AnyPosition, Ranks, Variant, VariantFile, epd};

fn check_position(position: &AnyPosition) {
    let (variant, fen) = (position.variant(), position.fen());
    assert_eq!(AnyPosition::from_fen(variant, &fen).unwrap().fen(), fen);
    for chosen in position.legal_moves() {
        let san = position.san(chosen, Ranks::FromOne);
        assert_eq!(position.parse_move(&san, Ranks::FromOne).unwrap(), chosen);
        position.after(chosen).legal_moves();
    }
}

/// The input is the text of a FEN.
pub fn fen(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let read = Variant::all().filter_map(|variant| AnyPosition::from_fen(variant, &text).ok());
    let guessed = Defaults::default().read_fen(&text).ok().map(|(position, _)| position);
    read.chain(guessed).inspect(check_position).count() > 0
}

/// The input is a file of games, read both strictly and as the command line does.
pub fn pgn(input: &[u8]) -> bool {
    let mut entries: Vec<_> = Reader::new(input, Defaults::default()).flatten().collect();
    if let Input::Games(games) = Input::detect(input, defaults_for(input)) {
        entries.extend(games.flatten());
    }
    for (entry, ranks) in entries.iter().zip([Ranks::FromZero, Ranks::FromOne].into_iter().cycle())
    {
        let text = entry.record.to_pgn(ranks);
        let again: Vec<_> = Reader::new(text.as_bytes(), Defaults::default()).collect();
        let [Ok(again)] = &again[..] else { panic!("we cannot read what we wrote:\n{text}") };
        assert!(again.record.game() == entry.record.game(), "another game was written:\n{text}");
    }
    !entries.is_empty()
}

/// The input is a file of positions, read both strictly and as the command line does.
pub fn epd(input: &[u8]) -> bool {
    let mut entries: Vec<_> = epd::Reader::new(input, Defaults::default()).flatten().collect();
    if let Input::Positions(positions) = Input::detect(input, defaults_for(input)) {
        entries.extend(positions.flatten());
    }
    for entry in &entries {
        check_position(&entry.position);
        let legal = entry.position.legal_moves();
        let named = ["bm", "am"].into_iter().flat_map(|opcode| entry.moves(opcode)).flatten();
        named.for_each(|chosen| assert!(legal.contains(&chosen)));
        let _ = (entry.number::<i32>("dm"), entry.text("id"));
    }
    !entries.is_empty()
}

/// The input is a variant file, or a descriptor.
pub fn variants(input: &[u8]) -> bool {
    let file = VariantFile::read("fuzz", input).ok();
    let described = String::from_utf8_lossy(input).parse().ok();
    let check = |&variant: &Variant| {
        let start = variant.start();
        check_position(&start);
        start.legal_moves().into_iter().for_each(|first| _ = start.after(first).perft(1));
        assert_eq!(variant.descriptor().parse(), Ok(variant));
        let written = VariantFile::read("written", variant.to_ini().as_bytes()).unwrap();
        assert_eq!(Vec::from_iter(written.variants()), [variant], "{written:?}");
    };
    file.iter().flat_map(VariantFile::variants).chain(described).inspect(check).count() > 0
}

/// The input's length chooses among the reading flags.
fn defaults_for(input: &[u8]) -> Defaults {
    let mut defaults = Defaults::default();
    match input.len() % 8 {
        0 => defaults.variant = Some(Variant::SYMCHESS),
        1 => defaults.piece_letters = "de".parse().unwrap(),
        2 => defaults.piece_letters = "ru".parse().unwrap(),
        3 => defaults.encoding = "windows-1251".parse().ok(),
        _ => {}
    }
    defaults
}

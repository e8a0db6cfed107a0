//! The values of a variant file's keys, and which keys leave the rules as they are.

use crate::{Leap, Role, excerpt};

/// They are for a GUI or an evaluation, or matter only with several kings.
const WITHOUT_EFFECT: [&str; 7] = [
    "varianttemplate",
    "piecetochartable",
    "pocketsize",
    "piecevaluemg",
    "piecevalueeg",
    "castlingkingfile",
    "chess960",
];

/// Keys that are accepted with the value that they have in chess.
const AS_IN_CHESS: [(&str, &str); 7] = [
    ("true", "checking doublestep mandatorypawnpromotion dropchecks"),
    (
        "false",
        "mustcapture mustdrop piecedrops capturestohand blastoncapture checkcounting gating pass \
         passonstalemate perpetualcheckillegal moverepetitionillegal oppositecastling \
         castlingdroppedpiece immobilityillegal flyinggeneral twoboards",
    ),
    ("draw", "stalematevalue nfoldvalue"),
    ("loss", "checkmatevalue"),
    ("p", "pawntypes promotionpawntypes enpassanttypes nmoveruletypes"),
    ("k", "castlingkingpiece"),
    ("r", "castlingrookpieces castlingrookpiece"),
];

/// The pieces with a key of their own that only leap.
const NAMED_LEAPERS: [(&str, &str); 6] = [
    ("wazir", "W"),
    ("fers", "F"),
    ("alfil", "A"),
    ("fersalfil", "FA"),
    ("commoner", "K"),
    ("centaur", "KN"),
];

/// The key is in lower case.
pub(super) fn changes_nothing(key: &str, value: &str) -> bool {
    let is_usual = |&(usual, keys): &(&str, &str)| {
        value.eq_ignore_ascii_case(usual) && keys.split(' ').any(|known| known == key)
    };
    WITHOUT_EFFECT.contains(&key)
        || AS_IN_CHESS.iter().any(is_usual)
        || matches!((key, value), ("nmoverule", "50") | ("nfoldrule", "3"))
}

fn role_named(key: &str) -> Option<Role> {
    Role::ALL[..Role::Unicorn.index()].iter().copied().find(|role| role.name() == key)
}

pub(super) fn is_piece_key(key: &str) -> bool {
    let slot = key.strip_prefix("custompiece").and_then(|number| number.parse::<u8>().ok());
    slot.is_some() || role_named(key).is_some() || NAMED_LEAPERS.iter().any(|named| named.0 == key)
}

/// What a piece's key defines; none if it takes the piece away.
pub(super) fn piece(key: &str, value: &str) -> Result<Option<(Role, Option<Leap>)>, String> {
    if value == "-" && !["king", "pawn"].contains(&key) {
        return Ok(None);
    }
    let (letter, betza) = value.split_once(':').unwrap_or((value, ""));
    let (lettered, betza) = (roles(letter).unwrap_or_default(), betza.trim());
    if let Some(role) = role_named(key) {
        let is_usual =
            lettered == [role] && (betza.is_empty() || (role, betza) == (Role::King, "K"));
        let letter = role.letter().to_ascii_lowercase();
        return is_usual.then_some(Some((role, None))).ok_or(format!("it can only be {letter}"));
    }
    let [role @ (Role::Unicorn | Role::Fil)] = lettered[..] else {
        return Err("Twofold's two leapers have the letters u and f, as in u:Z".to_owned());
    };
    let betza = NAMED_LEAPERS.iter().find(|named| named.0 == key).map_or(betza, |named| named.1);
    Ok(Some((role, Some(betza.parse::<Leap>().map_err(|cause| cause.to_string())?))))
}

pub(super) fn roles(value: &str) -> Result<Vec<Role>, String> {
    let role =
        |letter| Role::from_letter(letter).ok_or(format!("{letter:?} is no piece of Twofold's"));
    value.chars().filter(|&letter| !letter.is_whitespace() && letter != '-').map(role).collect()
}

pub(super) fn switch(value: &str) -> Result<bool, String> {
    value
        .to_ascii_lowercase()
        .parse()
        .map_err(|_| format!("\"{}\" is not true or false", excerpt(value)))
}

/// From 0.
pub(super) fn rank(value: &str) -> Result<u8, String> {
    let number = value.parse::<u8>().ok().filter(|number| (1..=12).contains(number));
    number.map(|number| number - 1).ok_or(format!("\"{}\" is not on a board", excerpt(value)))
}

/// From 0. It is a letter or a number.
pub(super) fn file(value: &str) -> Result<u8, String> {
    match value.to_ascii_lowercase().as_bytes() {
        &[letter @ b'a'..=b'l'] => Ok(letter - b'a'),
        _ => rank(value),
    }
}

/// The ranks of a region, as bits. It is `*3`, or each square of such a rank.
pub(super) fn ranks(value: &str, width: u8) -> Result<u16, String> {
    let mut files = [0_u16; 12];
    for word in value.split_whitespace() {
        let (letter, number) = word.split_at_checked(1).unwrap_or_default();
        files[usize::from(rank(number)?)] |= if letter == "*" { !0 } else { 1 << file(letter)? };
    }
    let is_whole = |files: u16| files.trailing_ones() >= width.into();
    if files.iter().any(|&files| files != 0 && !is_whole(files)) {
        return Err("it must be a whole rank".to_owned());
    }
    Ok(files.iter().rfold(0, |ranks, &files| ranks << 1 | u16::from(files != 0)))
}

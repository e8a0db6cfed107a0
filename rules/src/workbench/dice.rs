//! Davor Vujacic's way to choose a start of Total Symmetry Chess with one die.

use crate::TscStart;

/// Why some throws choose no start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum DiceError {
    #[error("a die shows 1 to 6, not {0}")]
    Face(u8),
    #[error("three throws are needed, for the rooks, knights and bishops, not {0}")]
    Count(usize),
    #[error("a 5 or 6 for the rooks is thrown again; three throws must follow it, not {0}")]
    CountAfterRethrow(usize),
}

/// The start that these throws choose. Counting free files from the edge, the first places the
/// rooks; the second, halved and rounded up, the knights; and the third, by being odd or even, the
/// bishops. Any fives and sixes before the first are the throws that had to be repeated.
pub fn start_from_dice(throws: &[u8]) -> Result<TscStart, DiceError> {
    if let Some(&face) = throws.iter().find(|face| !(1..=6).contains(*face)) {
        return Err(DiceError::Face(face));
    }
    let repeated = throws.iter().take_while(|&&face| face > 4).count();
    let [rooks, knights, bishops] = throws[repeated..] else {
        let wrong = if repeated == 0 { DiceError::Count } else { DiceError::CountAfterRethrow };
        return Err(wrong(throws.len() - repeated));
    };
    let mut free_files = vec![0, 1, 2, 3];
    let pairs = [(b'R', rooks), (b'N', knights.div_ceil(2)), (b'B', 2 - bishops % 2)]
        .map(|(letter, place)| (letter, free_files.remove(usize::from(place) - 1)));
    let has_pairs = |start: &TscStart| {
        pairs.iter().all(|&(letter, file)| start.array().as_bytes()[file] == letter)
    };
    Ok(TscStart::all().find(has_pairs).expect("every order of the pairs is a start"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_throw_places_its_pair_and_all_starts_are_equally_likely() {
        let mut times_chosen = [0; TscStart::COUNT as usize];
        for rooks in 1..=4 {
            for (knights, knight_place) in (1..=6).zip([0, 0, 1, 1, 2, 2]) {
                for (bishops, bishop_place) in (1..=6).zip([0, 1, 0, 1, 0, 1]) {
                    let start = start_from_dice(&[rooks, knights, bishops]).unwrap();
                    let half = &start.array()[..4];
                    assert_eq!(half.find('R'), Some(usize::from(rooks) - 1));
                    assert_eq!(half.replace('R', "").find('N'), Some(knight_place));
                    assert_eq!(half.replace(['R', 'N'], "").find('B'), Some(bishop_place));
                    assert_eq!(start_from_dice(&[5, 6, rooks, knights, bishops]), Ok(start));
                    times_chosen[usize::from(start.number()) - 1] += 1;
                }
            }
        }
        assert_eq!(times_chosen, [6; 24]);
        assert_eq!(start_from_dice(&[3, 5, 1]).unwrap().number(), 17);
    }

    #[test]
    fn wrong_throws_are_refused() {
        assert_eq!(start_from_dice(&[1, 7, 1]), Err(DiceError::Face(7)));
        assert_eq!(start_from_dice(&[0, 1, 1]), Err(DiceError::Face(0)));
        assert_eq!(start_from_dice(&[]), Err(DiceError::Count(0)));
        assert_eq!(start_from_dice(&[1, 2, 3, 4]), Err(DiceError::Count(4)));
        assert_eq!(start_from_dice(&[5, 1, 1]), Err(DiceError::CountAfterRethrow(2)));
        assert_eq!(start_from_dice(&[6, 6, 6]), Err(DiceError::CountAfterRethrow(0)));
    }
}

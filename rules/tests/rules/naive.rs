//! A slow 10x10 move generator that shares nothing with the real one: it walks a grid of letters,
//! plays each move out, and looks whether the king can be taken.

type Place = (i32, i32);

#[derive(Clone)]
pub struct Grid {
    /// By file and rank; `.` is empty.
    letters: [[char; 10]; 10],
    is_white: bool,
    castling: String,
    en_passant: Option<Place>,
    unicorn: Vec<Place>,
    promotions: &'static str,
}

/// A leap in all its directions.
fn spread(leaps: &[Place]) -> Vec<Place> {
    let turns =
        |&(x, y): &Place| [(x, y), (-x, y), (x, -y), (-x, -y), (y, x), (-y, x), (y, -x), (-y, -x)];
    let mut all: Vec<Place> = leaps.iter().flat_map(turns).collect();
    all.sort_unstable();
    all.dedup();
    all
}

fn name((file, rank): Place) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

impl Grid {
    pub fn new(fen: &str, unicorn: &[Place], promotions: &'static str) -> Self {
        let fields: Vec<_> = fen.split(' ').collect();
        let mut letters = [['.'; 10]; 10];
        for (row, text) in fields[0].replace("10", "55").split('/').enumerate() {
            let expand = |letter: char| {
                letter.to_digit(10).map_or(vec![letter], |gap| vec!['.'; gap as usize])
            };
            for (file, letter) in text.chars().flat_map(expand).enumerate() {
                letters[file][9 - row] = letter;
            }
        }
        let en_passant = fields[3][1..].parse::<i32>().ok();
        Self {
            letters,
            is_white: fields[1] == "w",
            castling: fields[2].to_owned(),
            en_passant: en_passant
                .map(|rank| (i32::from(fields[3].as_bytes()[0] - b'a'), rank - 1)),
            unicorn: unicorn.to_vec(),
            promotions,
        }
    }

    fn at(&self, (file, rank): Place) -> Option<char> {
        self.letters.get(file as usize)?.get(rank as usize).copied()
    }

    fn army(&self, is_white: bool) -> Vec<Place> {
        let is_own = |letter: char| letter != '.' && letter.is_uppercase() == is_white;
        (0..100)
            .map(|index| (index % 10, index / 10))
            .filter(|&place| self.at(place).is_some_and(is_own))
            .collect()
    }

    fn attacks(&self, from: Place) -> Vec<Place> {
        let (leaps, slides): (Vec<Place>, &[Place]) = match self.at(from).unwrap() {
            'P' => (vec![(-1, 1), (1, 1)], &[]),
            'p' => (vec![(-1, -1), (1, -1)], &[]),
            'N' | 'n' => (spread(&[(1, 2)]), &[]),
            'B' | 'b' => (vec![], &[(1, 1)]),
            'R' | 'r' => (vec![], &[(1, 0)]),
            'Q' | 'q' => (vec![], &[(1, 0), (1, 1)]),
            'K' | 'k' => (spread(&[(1, 0), (1, 1)]), &[]),
            'A' | 'a' => (spread(&[(1, 2)]), &[(1, 1)]),
            'C' | 'c' => (spread(&[(1, 2)]), &[(1, 0)]),
            'U' | 'u' => (spread(&self.unicorn), &[]),
            _ => (spread(&[(1, 0), (1, 1), (2, 0), (2, 2)]), &[]),
        };
        let mut reached: Vec<Place> = leaps.iter().map(|(x, y)| (from.0 + x, from.1 + y)).collect();
        for (x, y) in spread(slides) {
            for steps in 1.. {
                reached.push((from.0 + x * steps, from.1 + y * steps));
                if self.at(reached[reached.len() - 1]) != Some('.') {
                    break;
                }
            }
        }
        reached.retain(|&place| self.at(place).is_some());
        reached
    }

    fn is_safe_after(&self, from: Place, to: Place, also_cleared: Place) -> bool {
        let mut next = self.clone();
        for (place, letter) in [(also_cleared, '.'), (from, '.'), (to, self.at(from).unwrap())] {
            next.letters[place.0 as usize][place.1 as usize] = letter;
        }
        let king = Some(if self.is_white { 'K' } else { 'k' });
        !next
            .army(!self.is_white)
            .into_iter()
            .flat_map(|enemy| next.attacks(enemy))
            .any(|place| next.at(place) == king)
    }

    fn pawn_targets(&self, from: Place) -> Vec<Place> {
        let (forward, start) = if self.is_white { (1, 2) } else { (-1, 7) };
        let mut targets = self.attacks(from);
        targets.retain(|&to| self.at(to) != Some('.') || Some(to) == self.en_passant);
        let pushes = (1..=if from.1 == start { 2 } else { 1 })
            .map(|steps| (from.0, from.1 + forward * steps));
        targets.extend(pushes.take_while(|&to| self.at(to) == Some('.')));
        targets
    }

    fn castling_moves(&self, king: Place) -> Vec<String> {
        let rights = if self.is_white { [('K', 9), ('Q', 0)] } else { [('k', 9), ('q', 0)] };
        let castle = |(letter, rook): (char, i32)| {
            let along = |steps: i32| (king.0 + steps * (rook - king.0).signum(), king.1);
            let is_legal = self.castling.contains(letter)
                && (1..(rook - king.0).abs()).all(|steps| self.at(along(steps)) == Some('.'))
                && (0..=3).all(|steps| self.is_safe_after(king, along(steps), king));
            is_legal.then(|| name(king) + &name(along(3)))
        };
        rights.into_iter().filter_map(castle).collect()
    }

    /// The legal moves in coordinates, sorted.
    pub fn moves(&self) -> Vec<String> {
        let own = self.army(self.is_white);
        let mut moves = Vec::new();
        for &from in &own {
            let role = self.at(from).unwrap().to_ascii_uppercase();
            for to in if role == 'P' { self.pawn_targets(from) } else { self.attacks(from) } {
                let is_en_passant = role == 'P' && Some(to) == self.en_passant;
                let cleared = if is_en_passant { (to.0, from.1) } else { from };
                if own.contains(&to) || !self.is_safe_after(from, to, cleared) {
                    continue;
                }
                let text = name(from) + &name(to);
                if role == 'P' && to.1 % 9 == 0 {
                    moves.extend(self.promotions.chars().map(|letter| format!("{text}{letter}")));
                } else {
                    moves.push(text);
                }
            }
            if role == 'K' {
                moves.extend(self.castling_moves(from));
            }
        }
        moves.sort();
        moves
    }
}

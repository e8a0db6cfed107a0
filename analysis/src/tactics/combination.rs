//! Why a line wins material: for each exchange that pays, why its victim could not be saved.

use std::cmp::Reverse;

use twofold_rules::{Role, Square};

use super::board::Board;
use super::material::{Trade, joined, pawns};
use super::{Course, Motif, Reasons, Sight, Tactic, means};

/// The last ply of a blow that explains a line. A later one comes of a position that is won already.
const LAST_BLOW: usize = 4;

/// The greatest capture of an exchange that wins material.
struct Prize<'a> {
    course: &'a Course,
    ply: usize,
    profit: i32,
}

impl Reasons {
    /// `course` ends where the side that begins it has won material. Its first `traded` plies only
    /// take back.
    pub fn for_gain(course: &Course, traded: usize) -> Self {
        let mut prizes = Prize::all(course, traded);
        // Neither a pawn that falls beside a piece nor a piece that is only traded is the point.
        let trade = Trade::of(course, course.moves.len(), course.side());
        let wins_piece = trade.won.iter().any(|&role| role != Role::Pawn);
        if prizes.iter().any(|prize| (prize.worth() > 1) == wins_piece) {
            prizes.retain(|prize| (prize.worth() > 1) == wins_piece);
        }
        let mut tactics =
            prizes.iter().map(Prize::causes).find(|causes| !causes.is_empty()).unwrap_or_default();
        if let Some(promotion) = means::promotion(course) {
            let is_main = prizes.first().is_none_or(|prize| prize.worth() == 1);
            tactics.insert(if is_main { 0 } else { tactics.len() }, promotion);
        }
        let blows = course.own_plies().take_while(|&ply| ply <= LAST_BLOW);
        tactics.extend(blows.filter_map(|ply| means::discovered_check(course, ply)));
        let mut reasons = Self::new(tactics);
        let is_named = |prize: &&Prize| {
            course.positions[prize.ply]
                .role_at(prize.square())
                .is_some_and(|role| trade.won.contains(&role))
        };
        let main = prizes.iter().find(|prize| prize.ply <= LAST_BLOW || is_named(prize));
        reasons.sight = reasons.sight.or(main.map(|prize| prize.capture("")));
        reasons
    }
}

/// How a mating line wins the pieces that it takes on its way.
pub(super) fn captures_of_mate(course: &Course, traded: usize) -> Vec<Tactic> {
    let prizes = Prize::all(course, traded).into_iter().filter(|prize| prize.worth() > 1);
    let is_named = |tactic: &Tactic| [Motif::HangingPiece, Motif::Fork].contains(&tactic.motif);
    prizes.flat_map(|prize| prize.causes()).filter(is_named).collect()
}

impl<'a> Prize<'a> {
    /// The most profitable first.
    fn all(course: &'a Course, first: usize) -> Vec<Self> {
        let taken = |ply: usize| course.positions[ply].captured(course.moves[ply]).map_or(0, pawns);
        let is_own = |ply: &usize| ply.is_multiple_of(2);
        let captures: Vec<usize> =
            (first..course.moves.len()).filter(|&ply| course.captures(ply)).collect();
        let prize = |exchange: &[usize]| {
            let profit = exchange
                .iter()
                .map(|ply| if is_own(ply) { taken(*ply) } else { -taken(*ply) })
                .sum();
            let ply = exchange.iter().copied().filter(is_own).min_by_key(|&ply| -taken(ply))?;
            // En passant has no victim on its square.
            let has_victim = course.positions[ply].piece_at(course.moves[ply].to()).is_some();
            (profit > 0 && has_victim).then_some(Self { course, ply, profit })
        };
        let exchanges =
            captures.chunk_by(|&one, &next| next == one + 1 && course.takes_mover(next));
        let mut prizes: Vec<Self> = exchanges.filter_map(prize).collect();
        prizes.sort_by_key(|prize| Reverse(prize.profit));
        prizes
    }

    fn square(&self) -> Square {
        self.course.moves[self.ply].to()
    }

    fn worth(&self) -> i32 {
        self.course.positions[self.ply].worth(self.square())
    }

    /// Where the victim stood before an earlier ply.
    fn victim(&self, earlier: usize) -> Option<Square> {
        self.course.trace(self.square(), self.ply, earlier)
    }

    fn captor(&self, earlier: usize) -> Option<Square> {
        self.course.trace(self.course.moves[self.ply].from(), self.ply, earlier)
    }

    /// The most telling first.
    fn causes(&self) -> Vec<Tactic> {
        let (course, ply) = (self.course, self.ply);
        let mut causes = Vec::new();
        if ply <= LAST_BLOW {
            causes.extend(means::pinned_defender(course, ply));
        }
        let Some(last) = ply.checked_sub(2) else {
            return if causes.is_empty() { Vec::from_iter(self.unguarded()) } else { causes };
        };
        // Either side may throw in a check or a capture between the blow and its prize.
        let is_forcing = |ply: usize| course.captures(ply) || course.positions[ply + 1].in_check();
        let before =
            |ply: usize| ply.checked_sub(2).filter(|_| is_forcing(ply - 1) || is_forcing(ply));
        let earlier = before(last);
        // A forker can even wait for two of them.
        if earlier.and_then(before) == Some(0) && self.captor(1) == Some(course.moves[0].to()) {
            causes.extend(self.fork(0));
        }
        let latest = if self.worth() > 1 { LAST_BLOW } else { 0 };
        for blow in
            earlier.into_iter().chain([last]).filter(|&blow| blow <= latest && ply <= LAST_BLOW + 2)
        {
            causes.extend(
                [self.fork(blow), self.pin(blow), means::pinned_defender(course, blow)]
                    .into_iter()
                    .flatten(),
            );
            if blow == last {
                causes.extend([self.skewer(), self.discovery()].into_iter().flatten());
            }
            if causes.is_empty() {
                causes.extend(self.trap(blow));
            }
        }
        if last <= latest {
            causes.extend(self.removal().filter(|_| causes.is_empty()));
            causes.extend(means::deflection(course, ply));
        }
        if causes.is_empty() && last <= latest {
            causes.extend(self.double_attack(last));
        }
        causes.sort_by_key(|cause| cause.motif);
        causes
    }

    fn capture(&self, adjective: &str) -> Sight {
        let (position, to) = (&self.course.positions[self.ply], self.square());
        let captor = position.man(self.course.moves[self.ply].from());
        let clause = format!("the {captor} can take the {adjective}{}", position.man(to));
        Sight::new(self.ply, clause, [(to, to)])
    }

    fn unguarded(&self) -> Option<Tactic> {
        let (position, capture) = (&self.course.positions[0], self.course.moves[0]);
        let defenders =
            |ply: usize| self.course.positions[ply].attackers(self.square(), !position.turn());
        if !defenders(0).is_empty() || !defenders(1).is_empty() {
            let motif = Motif::Underdefended;
            return (position.exchange(capture) > 0)
                .then(|| Tactic { motif, sight: self.capture("") });
        }
        let motif = if self.worth() > 1 { Motif::HangingPiece } else { Motif::HangingPawn };
        Some(Tactic { motif, sight: self.capture("undefended ") })
    }

    /// One of the targets falls, or the forker can only be taken at a loss.
    fn fork(&self, blow: usize) -> Option<Tactic> {
        let (position, forker) = (&self.course.positions[blow + 1], self.course.moves[blow].to());
        let mut targets = position.targets(forker);
        targets.retain(|&target| {
            let is_threatened =
                position.worth(target) > position.worth(forker) || position.danger(target) > 0;
            is_threatened && position.worth(target) >= self.worth().min(2)
        });
        targets.sort_by_key(|&target| Reverse(position.worth(target)));
        let is_won = match self.course.takes_mover(blow + 1) {
            true => {
                self.ply == blow + 2
                    && self.square() == forker
                    && position.worth(forker) < self.worth()
            }
            false => targets.contains(&self.victim(blow + 1)?),
        };
        let names: Vec<String> =
            targets.iter().map(|&at| format!("the {}", position.man(at))).collect();
        let clause = format!("the {} forks {}", position.man(forker), joined(&names));
        let sight = Sight::new(blow + 1, clause, targets.iter().map(|&target| (forker, target)));
        (targets.len() > 1 && is_won).then_some(Tactic { motif: Motif::Fork, sight })
    }

    /// The man in front has moved, and the one behind it falls.
    fn skewer(&self) -> Option<Tactic> {
        let (plies, back) = (self.ply - 1, self.square());
        let (position, slider) = (&self.course.positions[plies], self.captor(plies)?);
        let front = self.course.moves[plies].from();
        let mut rays = position.rays(self.course.side()).into_iter();
        rays.find(|ray| (ray.slider, ray.front, ray.back) == (slider, front, back))?;
        let [slider_name, front_name, back_name] = [slider, front, back].map(|at| position.man(at));
        let (motif, clause) = if position.worth(front) > position.worth(back) {
            (
                Motif::Skewer,
                format!("the {slider_name} skewers the {front_name} and the {back_name}"),
            )
        } else if self.course.takes_mover(plies) {
            let clause = format!("the {} no longer shields the {back_name}", position.kind(front));
            let sight = Sight::new(self.ply, clause, [(slider, back)]);
            return Some(Tactic { motif: Motif::Deflection, sight });
        } else if position.pin_of(front).is_some_and(|ray| ray.back == back) {
            (Motif::Pin, format!("the {slider_name} pins the {front_name} to the {back_name}"))
        } else {
            return None;
        };
        Some(Tactic { motif, sight: Sight::new(plies, clause, [(slider, back), (front, front)]) })
    }

    fn discovery(&self) -> Option<Tactic> {
        let plies = self.ply - 1;
        let (position, captor, victim) =
            (&self.course.positions[plies], self.captor(plies)?, self.victim(plies)?);
        let mut opened = means::opened_rays(self.course, plies - 1).into_iter();
        let ray = opened.find(|ray| {
            ray.back == victim && (ray.slider == captor || position.danger(victim) > 0)
        })?;
        let clause = format!(
            "the {} has a discovered attack on the {}",
            position.man(ray.slider),
            position.man(victim)
        );
        Some(Tactic {
            motif: Motif::DiscoveredAttack,
            sight: Sight::new(plies, clause, [(ray.slider, victim)]),
        })
    }

    /// The victim cannot flee.
    fn pin(&self, blow: usize) -> Option<Tactic> {
        let (position, victim) = (&self.course.positions[blow + 1], self.victim(blow + 1)?);
        let ray = position.pin_of(victim).filter(|_| position.danger(victim) > 0)?;
        let [slider, front, back] = [ray.slider, ray.front, ray.back].map(|at| position.man(at));
        let clause = format!("the {slider} pins the {front} to the {back}");
        let sight = Sight::new(blow + 1, clause, [(ray.slider, ray.back), (victim, victim)]);
        let is_held = victim == self.square()
            || (position.role_at(ray.back) == Some(Role::King) && self.ply == blow + 2);
        (is_held && !position.in_check()).then_some(Tactic { motif: Motif::Pin, sight })
    }

    fn trap(&self, blow: usize) -> Option<Tactic> {
        let (position, victim) = (&self.course.positions[blow + 1], self.victim(blow + 1)?);
        let is_trapped = position.worth(victim) > 1
            && !position.in_check()
            && position.danger(victim) > 0
            && position.safe_moves(victim) == 0;
        let clause = format!("the {} is trapped", position.man(victim));
        is_trapped.then(|| Tactic {
            motif: Motif::TrappedPiece,
            sight: Sight::new(blow + 1, clause, [(victim, victim)]),
        })
    }

    fn double_attack(&self, blow: usize) -> Option<Tactic> {
        let (position, victim) = (&self.course.positions[blow + 1], self.victim(blow + 1)?);
        let is_in_danger = |square| position.worth(square) > 1 && position.danger(square) > 1;
        let mut others = position.pieces().filter(|&(square, piece)| {
            piece.color() == position.turn() && square != victim && piece.role() != Role::King
        });
        let (other, _) = others.find(|&(square, _)| is_in_danger(square))?;
        let clause = format!(
            "the {} and the {} are both attacked",
            position.man(victim),
            position.man(other)
        );
        let sight = Sight::new(blow + 1, clause, [(victim, victim), (other, other)]);
        is_in_danger(victim).then_some(Tactic { motif: Motif::DoubleAttack, sight })
    }

    /// The captor's side has just traded off the victim's defender.
    fn removal(&self) -> Option<Tactic> {
        let (course, blow, victim) = (self.course, self.ply - 2, self.square());
        let (position, defender) = (&course.positions[blow], course.moves[blow].to());
        let is_removal = self.victim(blow) == Some(victim)
            && course.takes_mover(blow + 1)
            && position.attackers(victim, !course.side()).contains(&defender)
            && position.win_on(victim) < self.profit;
        let clause = format!(
            "the {} has lost its defender, the {}",
            position.man(victim),
            position.man(defender)
        );
        let sight = Sight::new(blow + 1, clause, [(defender, victim)]);
        is_removal.then_some(Tactic { motif: Motif::CapturingDefender, sight })
    }
}

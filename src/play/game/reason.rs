//! Why one option is better than another.
//!
//! Take the standing halfway between the two. A square then counts for the better option by how
//! much more often that ends there, times how far the standing there lies above halfway. Over all
//! squares this adds up to the difference between the options, so the largest parts are its reason.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use super::coach::Coach;
use crate::base::bulk::Order;
use crate::base::named::Named;
use crate::base::text::{in_words, list, turns};
use crate::board::rules::{End, Meeting, Step, Then};
use crate::board::{Meet, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    /// Something good that the better option does more often.
    Gain,
    /// Something bad that the worse one does more often.
    Risk,
}

pub struct Reason {
    pub side: Side,
    /// From the one that counts most.
    pub landings: Vec<Landing>,
}

/// Ending on one square.
#[derive(Clone)]
pub struct Landing {
    pub square: Square,
    /// By the better option, and by the worse.
    chances: [RBig; 2],
    /// Its part of the difference between them.
    weight: f64,
    /// What happens on every way there, if it has a name; and what a player would take it for.
    event: Option<(String, Side)>,
}

impl Reason {
    /// The fewest squares on one side that make half of the difference.
    pub fn between(coach: &Coach, better: usize, worse: usize) -> Option<Self> {
        let mut landings = landings(coach, [better, worse]);
        landings.order_by(|one, other| other.weight.total_cmp(&one.weight));
        // Between two sure squares each makes just half, and rounding must not count both out.
        let half = 0.499 * (coach.advice.worth(better) - coach.advice.worth(worse));
        let sides = [Side::Gain, Side::Risk].map(|side| Self::on(side, &landings, half));
        sides.into_iter().flatten().min_by(|one, other| {
            let by_count = one.landings.len().cmp(&other.landings.len());
            by_count.then(other.force().total_cmp(&one.force()))
        })
    }

    fn on(side: Side, by_falling_weight: &[Landing], enough: f64) -> Option<Self> {
        let mut landings = Vec::new();
        let mut weight = 0.0;
        for landing in by_falling_weight.iter().filter(|landing| landing.side() == Some(side)) {
            // A snake that helps is no reason by that name, so it goes by its square.
            let event = landing.event.clone().filter(|(_, seems)| *seems == side);
            landings.push(Landing { event, ..landing.clone() });
            weight += landing.weight;
            if weight >= enough {
                return Some(Self { side, landings });
            }
        }
        None
    }

    /// Of two reasons that count about the same, one with a name says more, and then a gain.
    fn force(&self) -> f64 {
        let has_name = self.landings.iter().any(|landing| landing.event.is_some());
        let favour = 0.02 * f64::from(has_name) + 0.01 * f64::from(self.side == Side::Gain);
        (1.0 + favour) * self.landings.iter().map(|landing| landing.weight).sum::<f64>()
    }

    /// "the ladder on 28 or ending on square 30 or 32".
    pub fn outcomes_in_words(&self) -> String {
        let mut named = Vec::new();
        let mut plain = Vec::new();
        for landing in &self.landings {
            match &landing.event {
                Some((words, _)) => named.push(words.clone()),
                None => plain.push(landing.square),
            }
        }
        plain.sort_unstable();
        let mut runs = Vec::new();
        for run in plain.chunk_by(|one, next| one + 1 == *next) {
            match run {
                [first, _, .., last] => runs.push(format!("{first} to {last}")),
                few => runs.extend(few.iter().map(Square::to_string)),
            }
        }
        if !runs.is_empty() {
            named.push(format!("ending on square {}", list(runs, "or")));
        }
        list(named, "or")
    }

    /// The chance of these squares by the option that has more of it, unless that is certain; and
    /// by the other, unless that is none.
    pub fn chances_in_words(&self) -> (Option<String>, Option<String>) {
        let sum = |option: usize| {
            self.landings.iter().fold(RBig::ZERO, |sum, landing| sum + &landing.chances[option])
        };
        let [more, less] = if self.side == Side::Gain { [0, 1] } else { [1, 0] }.map(sum);
        ((!more.is_one()).then(|| in_words(&more)), (!less.is_zero()).then(|| in_words(&less)))
    }
}

impl Landing {
    /// `None` unless it speaks for the better option.
    fn side(&self) -> Option<Side> {
        let [better, worse] = &self.chances;
        let side = if better > worse { Side::Gain } else { Side::Risk };
        (self.weight > 0.0 && better != worse).then_some(side)
    }
}

/// Every square that either option can end on.
fn landings(coach: &Coach, options: [usize; 2]) -> Vec<Landing> {
    let Coach { model, lineup, offer, advice } = *coach;
    let from = model.mover(lineup);
    let halfway = advice.worth(options[0]).midpoint(advice.worth(options[1]));
    let mut by_square = BTreeMap::new();
    for (place, sign) in [(0, 1.0), (1, -1.0)] {
        let option = options[place];
        let (faces, law) = model.faces_of(from, offer, option);
        let shares: BTreeMap<_, _> = faces.into_iter().zip(law.shares()).collect();
        let outcomes = model.outcomes(from, offer, option);
        for (outcome, after) in outcomes.into_iter().zip(&advice.options[option].after) {
            let square = outcome.step.to.square;
            let event = event(coach, outcome.step);
            let landing = by_square.entry(square).or_insert_with(|| Landing {
                square,
                chances: Default::default(),
                weight: 0.0,
                event: event.clone(),
            });
            landing.chances[place] += model.board().chance_of_ways(outcome.step.ways)
                * shares[&outcome.face]
                / law.total();
            landing.weight += sign * outcome.chance * (after - halfway);
            landing.event.take_if(|known| Some(&*known) != event.as_ref());
        }
    }
    by_square.into_values().collect()
}

/// What is worth naming in a step, and whether it looks good.
fn event(Coach { model, lineup, .. }: &Coach, step: Step) -> Option<(String, Side)> {
    let board = model.board();
    let square = step.to.square;
    let mut rivals = lineup.playing().filter(|&seat| seat != lineup.mover);
    let finds_rival = rivals.any(|seat| lineup.markers[seat].state.square == square);
    let meeting = step.meeting(board).filter(|_| lineup.markers.len() > 1);
    let jump = step.first_jump(board);
    Some(match (step.then, jump) {
        (Then::End(End::Win), _) => ("getting home".into(), Side::Gain),
        (Then::End(_), _) => (format!("going out on {square}"), Side::Risk),
        _ if meeting == Some(Meeting::Holds) => (format!("being held on {square}"), Side::Risk),
        _ if finds_rival && meeting.is_some() => match board.rules.meet {
            Meet::Return => (format!("turning back from {square}"), Side::Risk),
            Meet::Swap => (format!("a swap on {square}"), Side::Gain),
            Meet::Bump | Meet::Share => (format!("a bump on {square}"), Side::Gain),
        },
        (_, Some(jump)) => {
            let side = if jump.to > jump.from { Side::Gain } else { Side::Risk };
            (format!("the {} on {}", jump.kind().name(), jump.from), side)
        }
        (Then::MissTurns(misses), _) => {
            (format!("missing {} on {square}", turns(misses)), Side::Risk)
        }
        (Then::RollAgain, _) => (format!("another go from {square}"), Side::Gain),
        _ if !step.moved => (format!("staying on {square}"), Side::Risk),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::arbitrary::odds;
    use crate::board::model::Offer;
    use crate::markov::Effort;
    use crate::{Odds, Unit};

    fn with_coach<T>(
        odds: &Odds,
        squares: &[Square],
        offer: &Offer,
        ask: impl Fn(&Coach) -> T,
    ) -> T {
        let lineup = &odds.model().lineup(squares).unwrap();
        let advice = &odds.advice(lineup, offer, &Effort::default()).unwrap();
        ask(&Coach { model: odds.model(), lineup, offer, advice })
    }

    /// Checks a reason against the rules, and against races from the squares that it names.
    fn assert_is_true(odds: &Odds, squares: &[Square], coach: &Coach, worse: usize) {
        let Coach { model, advice, .. } = *coach;
        let reason = Reason::between(coach, advice.best, worse).unwrap();
        let chance = |option, square| -> f64 {
            let outcomes = model.outcomes(model.mover(coach.lineup), coach.offer, option);
            outcomes.iter().filter(|one| one.step.to.square == square).map(|one| one.chance).sum()
        };
        let standing = |square| match squares {
            [_, rival] => odds.race(&[*rival, square]).unwrap().wins[1],
            _ => -1.0 - odds.mean(square, Unit::Turns).unwrap(),
        };
        let [best, other] = [advice.best, worse].map(|option| advice.worth(option));
        let mut explained = 0.0;
        for Landing { square, chances, event, .. } in &reason.landings {
            let [by_best, by_other] = [advice.best, worse].map(|option| chance(option, *square));
            assert!((chances[0].to_f64().value() - by_best).abs() < 1e-12);
            assert!((chances[1].to_f64().value() - by_other).abs() < 1e-12);
            let above = standing(*square) - best.midpoint(other);
            let is_gain = reason.side == Side::Gain;
            assert_eq!([by_best > by_other, above > 0.0], [is_gain; 2], "{squares:?}");
            explained += (by_best - by_other) * above;
            for (words, _) in event.iter().filter(|(words, _)| words.starts_with("the ")) {
                let start = words.rsplit(' ').next().unwrap().parse().unwrap();
                assert_eq!(model.board().landing(start), *square);
                assert_eq!(words.contains("ladder"), is_gain);
            }
        }
        assert!(explained >= 0.49 * (best - other), "{squares:?}: {}", coach.remark(worse));
        assert!(coach.remark(worse).contains(&reason.outcomes_in_words()));
    }

    #[test]
    fn every_reason_on_every_square_is_true() {
        let faces = Offer::Faces(vec![1, 4, 6]);
        for (board, offer) in [("duel", &Offer::Dice), ("classic pick=3", &faces)] {
            let odds = odds(board);
            let board = odds.board();
            for square in (0..board.goal).filter(|&square| board.holds_marker(square)) {
                for squares in [&[square][..], &[square, 2], &[square, square], &[square, 63]] {
                    with_coach(&odds, squares, offer, |coach| {
                        for worse in (0..3).filter(|&option| coach.advice.loss(option) > 0.0) {
                            assert_is_true(&odds, squares, coach, worse);
                        }
                    });
                }
            }
        }
    }

    #[test]
    fn a_good_choice_is_told_why_it_was_good() {
        let told = |squares: &[Square]| {
            with_coach(&odds("duel"), squares, &Offer::Dice, |coach| {
                coach.remark(coach.advice.best)
            })
        };
        let careful = "for its 1 in 3 chance of ending on square 66, against 1 in 6.";
        assert!(told(&[63, 63]).ends_with(careful));
        assert!(
            told(&[65, 2]).ends_with("as the steady die has a 1 in 6 risk of the snake on 67.")
        );
    }
}

//! What each jump does to a game, and what a new one would do.

use std::collections::BTreeMap;

use crate::base::bulk;
use crate::base::limits::DETAILED_STATES;
use crate::board::file::draft::Draft;
use crate::board::model::Transition;
use crate::board::odds::check::Checked;
use crate::board::rules::Leg;
use crate::board::{Board, Jump, JumpKind, Square};
use crate::markov::{Effort, Fundamental};
use crate::{Odds, Result, Unit};

#[derive(Clone, Copy, Debug)]
pub struct JumpEffect {
    pub jump: Jump,
    /// In one marker's game, on average.
    pub rides: f64,
    /// Of riding it at all.
    pub probability: f64,
    /// Mean rolls with it, less mean rolls without; `None` if the board needs it to be won.
    pub effect: Option<f64>,
}

/// The mean rolls after a change; `None` if the changed board is refused.
pub fn mean_after(board: &Board, change: impl FnOnce(&mut Draft)) -> Option<f64> {
    let mut draft = board.draft();
    change(&mut draft);
    Some(Checked::new(draft).ok()?.solve().ok()?.game_mean(Unit::Rolls))
}

/// `mean` less `other`, or 0 where that is only rounding.
pub fn difference(mean: f64, other: f64) -> f64 {
    if (mean - other).abs() < 1e-12 * mean { 0.0 } else { mean - other }
}

/// A ladder that makes the game longer, or a snake that makes it shorter. Where a marker can go
/// out, a shorter game need not be a better one, so there is no verdict.
pub fn surprise(odds: &Odds, jump: Jump, effect: f64) -> Option<&'static str> {
    match jump.kind() {
        _ if odds.game_win() < 1.0 => None,
        JumpKind::Ladder => (effect > 0.0).then_some("a ladder that hurts"),
        JumpKind::Snake => (effect < 0.0).then_some("a snake that helps"),
    }
}

pub fn effect_of(odds: &Odds, jump: Jump) -> Option<f64> {
    let without = mean_after(odds.board(), |draft| draft.remove_jump(jump.from))?;
    Some(difference(odds.game_mean(Unit::Rolls), without))
}

pub fn effects(odds: &Odds) -> Result<Vec<JumpEffect>> {
    let model = odds.model();
    let board = odds.board();
    model.require_detailed()?;
    DETAILED_STATES.check(board.jumps.len() as f64)?;
    let rolls = Fundamental::new(model.chain())?.occupancy(model.start())?.steps;
    // By the start of a ride's first jump, how often it is taken.
    let mut first_rides = BTreeMap::<Square, f64>::new();
    for state in model.chain().live_states() {
        for Transition { chance, step, .. } in model.transitions(state) {
            for hop in step.hops(board).filter(|hop| hop.rides) {
                *first_rides.entry(hop.leg.end()).or_default() += rolls[state] * chance;
            }
        }
    }
    let mut rides = BTreeMap::<Square, f64>::new();
    for (first, count) in first_rides {
        for jump in board.ride_from(first) {
            *rides.entry(jump.from).or_default() += count;
        }
    }
    let effect = |&jump: &Jump| {
        let rides = rides.get(&jump.from).copied().unwrap_or(0.0);
        let riding = model.passage(model.start(), |leg| (leg == Leg::Ride(jump)).then_some(true));
        let probability = riding.success(None, &Effort::default())?.chance;
        Ok(JumpEffect { jump, rides, probability, effect: effect_of(odds, jump) })
    };
    bulk::try_map(&board.jumps, effect)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::arbitrary::{boards, odds, seeded};
    use crate::markov::tests::assert_near;

    #[test]
    fn the_long_ladder_of_the_classic_board() {
        let all = effects(&odds("classic")).unwrap();
        let ladder = all.iter().find(|effect| effect.jump.from == 28).unwrap();
        assert_near(ladder.rides, 0.5757765407, 1e-10);
        assert_near(ladder.probability, 0.4487750337, 1e-10);
        assert_eq!(effects(&odds("du-sautoy")).unwrap()[0].effect, Some(0.0));
    }

    #[test]
    fn a_ladder_that_the_board_needs_has_no_effect_figure() {
        let needed = odds("blank goal=9 die=2,4 add=2:3");
        assert_eq!(effects(&needed).unwrap()[0].effect, None);
    }

    proptest! {
        #![proptest_config(seeded(80))]

        #[test]
        fn effects_agree_with_fractions_and_rides_with_play(board in boards()) {
            let odds = Odds::new(&board).unwrap();
            let exact = |odds: &Odds| odds.exact_mean(board.start, Unit::Rolls).unwrap().to_f64();
            let mut ridden = Vec::new();
            for seed in 0..1000 {
                let mut game = crate::Game::new(&odds, 1, seed).unwrap();
                ridden.push(std::iter::from_fn(|| game.advance()).flat_map(|event| event.step.rides(&board)).collect::<Vec<_>>());
            }
            for JumpEffect { jump, rides, probability, effect } in effects(&odds).unwrap() {
                let line = format!("{} = {}", jump.from, jump.to);
                let text = crate::base::text::joined(board.to_string().lines().filter(|other| *other != line), "\n");
                let without = Odds::new(&text.parse().unwrap()).ok();
                prop_assert_eq!(effect.is_some(), without.is_some());
                if let Some((effect, without)) = effect.zip(without) {
                    assert_near(effect, exact(&odds) - exact(&without), 1e-9);
                }
                assert_near(ridden.iter().filter(|game| game.contains(&jump)).count() as f64 / 1000.0, probability, 0.07);
                assert_near(ridden.iter().flatten().filter(|&&ride| ride == jump).count() as f64 / 1000.0, rides, 0.25);
            }
        }
    }
}

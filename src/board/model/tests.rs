//! The best plan, by other routes to it.

use proptest::prelude::*;

use super::plan::PENALTY;
use super::*;
use crate::board::arbitrary::{board, boards_with_choices, odds, seeded};
use crate::board::odds::race::Precision;
use crate::markov::tests::assert_near;
use crate::{Odds, Unit};

/// The least average of `value` over the dice, from the rules alone: every throw of every die is
/// tried, and the best of its faces taken.
fn least(model: &Model, from: StateId, value: &[f64]) -> f64 {
    let board = model.board();
    let after = |face: Face| {
        let mut average = 0.0;
        branches::ways_of(board, model.state(from), face.into(), |step| {
            let cost = f64::from(model.judged(step).then.turns()) + value[model.id(step.to)];
            average += board.chance_of_ways(step.ways).to_f64().value() * cost;
        });
        average
    };
    let average = |die: &crate::board::die::Die| {
        let faces: Vec<_> = die
            .law
            .chances()
            .iter()
            .zip(&die.faces)
            .map(|(&chance, &face)| (chance, after(face)))
            .collect();
        let mut throws = vec![(1.0, f64::INFINITY)];
        for _ in 0..board.rules.pick {
            let again = |&(chance, best): &(f64, f64)| {
                faces.iter().map(move |&(next, cost)| (chance * next, best.min(cost)))
            };
            throws = throws.iter().flat_map(again).collect();
        }
        throws.iter().map(|(chance, best)| chance * best).sum()
    };
    board.dice.iter().map(average).fold(f64::INFINITY, f64::min)
}

/// By state, the plan's turns with the penalty, from the chain's own figures.
fn penalised(odds: &Odds) -> Vec<f64> {
    let states = odds.model().chain().states();
    states.map(|state| odds.means(Unit::Turns)[state] + PENALTY * (1.0 - odds.win(state))).collect()
}

fn dice_by_square(model: &Model) -> Vec<Option<usize>> {
    model.board().squares().map(|square| model.planned_die(model.on(square))).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_single_change_improves_the_plan(board in boards_with_choices()) {
        let odds = Odds::new(&board).unwrap();
        let model = odds.model();
        let value = penalised(&odds);
        for state in model.chain().live_states() {
            assert_near(least(model, state, &value) / value[state], 1.0, 1e-8);
            assert_near(model.planned_turns(state) / value[state], 1.0, 1e-6);
        }
    }

    #[test]
    fn plain_value_iteration_agrees(board in boards_with_choices()) {
        let odds = Odds::new(&board).unwrap();
        let model = odds.model();
        let planned = penalised(&odds);
        // From above, since a roll that costs no turn could be repeated for ever for nothing.
        let mut value = planned.clone();
        for state in model.chain().live_states() {
            value[state] = 2.0 * PENALTY;
        }
        let mut change = f64::INFINITY;
        while change > 1e-10 {
            let sweep = model.chain().live_states().rev().map(|state| {
                let new = least(model, state, &value);
                (std::mem::replace(&mut value[state], new) - new).abs()
            });
            change = sweep.fold(0.0, f64::max);
        }
        for state in model.chain().live_states() {
            assert_near(value[state] / planned[state], 1.0, 1e-6);
        }
    }

    #[test]
    fn fractions_and_simulation_follow_the_plan(board in boards_with_choices()) {
        let odds = Odds::new(&board).unwrap();
        assert_near(odds.exact_mean(board.start, Unit::Rolls).unwrap().to_f64(), odds.game_mean(Unit::Rolls), 1e-9);
        if let Ok(race) = odds.game_of(2, Precision::Exact, &Default::default()).unwrap().race() {
            let played = odds.simulate(2, 4000, 1).unwrap();
            assert_near(played.win_shares()[0], race.wins[0], 0.035);
        }
    }

    #[test]
    fn a_board_with_choices_is_read_back_from_its_file_and_from_its_typed_rules(board in boards_with_choices()) {
        prop_assert_eq!(&board.to_string().parse::<Board>().unwrap(), &board);
        let rules = board.typed_rules();
        let retyped = board.edited(|draft| {
            draft.change(crate::board::file::key::Key::Die, "6");
            for (key, text) in &rules {
                draft.change(*key, text);
            }
        });
        prop_assert_eq!(retyped.unwrap(), board);
    }
}

#[test]
fn a_tie_that_would_never_end_keeps_its_choice() {
    let snakes =
        crate::base::text::joined((1..64).step_by(2).map(|square| format!("{square}:0")), ",");
    let odds = odds(&format!("blank goal=64 add={snakes} dice=0,|2"));
    assert_near(odds.game_mean(Unit::Rolls) / (2_f64.powi(33) - 2.0), 1.0, 1e-9);
    let model = odds.model();
    assert!(dice_by_square(model).into_iter().flatten().all(|die| die == 1));
    let advice = odds.advice(&model.opening(1), &Offer::Dice, &Default::default()).unwrap();
    assert_eq!(advice.best, 1);
}

#[test]
fn ties_go_to_fewer_rolls_and_then_to_the_first_die() {
    // Either die gets home in one turn, the first by rolling again and again.
    let fewer = Model::new(board("blank goal=4 dice=1,|4, again=1")).unwrap();
    assert_eq!(fewer.planned_die(fewer.start()), Some(1));
    let first = Model::new(board("blank goal=4 overshoot=win dice=5,|4,")).unwrap();
    assert_eq!(first.planned_die(first.start()), Some(0));
}

#[test]
fn what_is_stuck_is_decided_over_all_choices() {
    assert!(odds("classic die=2d6").game_win() < 1.0);
    assert_eq!(odds("classic dice=2d6|1,").game_win(), 1.0);
}

#[test]
fn a_board_can_be_won_even_if_its_best_plan_gives_up() {
    let odds = odds("blank goal=5000 dice=2,|1, add=3:0 lose=1 enter=1,2");
    assert_eq!((odds.game_win(), odds.game_mean(Unit::Rolls)), (0.0, 1.0));
}

#[test]
fn duel_takes_fifteen_rounds_and_needs_each_of_its_dice() {
    let odds = odds("duel");
    assert_near(odds.race(&[0, 0]).unwrap().mean_rounds / 15.0, 1.0, 0.02);
    let model = odds.model();
    let dice = dice_by_square(model).into_iter().zip(model.board().squares());
    let dice: Vec<_> = dice
        .filter(|&(_, square)| model.board().holds_marker(square))
        .filter_map(|(die, _)| die)
        .collect();
    assert!(
        (0..3)
            .all(|die| 5 * dice.iter().filter(|&&best| best == die).count() > model.board().size())
    );
}

/// A walk against the drift, with its dice in this order.
fn uphill(goal: u32, dice: [&str; 2]) -> Odds {
    let die = |name| {
        format!(
            "{name} = {{ faces = [-1, 1], weights = [{}, 1] }}",
            if name == "good" { 2 } else { 3 }
        )
    };
    let text = format!("goal = {goal}\n[dice]\n{}\n{}", die(dice[0]), die(dice[1]));
    Odds::new(&text.parse().unwrap()).unwrap()
}

#[test]
fn a_long_games_plan_is_the_best_in_either_order_and_says_where_that_is_not_certain() {
    for goal in [10, 20, 23, 30, 40, 90] {
        let only_good = odds(&format!("blank goal={goal} die=-1,1 weights=2,1"));
        for dice in [["bad", "good"], ["good", "bad"]] {
            let odds = uphill(goal, dice);
            assert_near(odds.game_mean(Unit::Rolls) / only_good.game_mean(Unit::Rolls), 1.0, 1e-9);
            assert_eq!(odds.model().doubt().is_some(), goal > 23, "{goal}");
        }
    }
    assert_eq!(format!("{:.4e}", uphill(40, ["bad", "good"]).game_mean(Unit::Rolls)), "6.5971e12");
}

#[test]
fn a_small_loss_that_is_paid_at_every_roll_is_no_tie() {
    let text =
        "goal = 20000\n[dice]\nslower = { faces = [0, 1], weights = [1.00001, 1] }\nfair = [0, 1]";
    let odds = Odds::new(&text.parse().unwrap()).unwrap();
    assert_near(odds.game_mean(Unit::Rolls), 40_000.0, 1e-9);
    assert_eq!(odds.model().doubt(), None);
}

//! That a board and its own chain give one answer to each question, and that an effort cancels it.

use std::sync::atomic::Ordering;

use dashu_ratio::RBig;
use proptest::prelude::*;

use super::Exactness::{Floats, Fractions};
use super::*;
use crate::board::arbitrary::{boards, odds, seeded};
use crate::board::model::Ending;
use crate::markov::tests::assert_near;
use crate::markov::{Effort, Part};
use crate::{MarkovChain, Odds, Question, Unit, Until};

pub fn spectrum_of(odds: Odds) -> Spectrum {
    spectrum(&Subject::board(odds), false, &Effort::default()).unwrap()
}

pub fn matrix_of(subject: &Subject, which: WhichMatrix) -> Matrix {
    matrix(subject, which, Fractions, &Effort::default()).unwrap()
}

/// A list of rows.
pub fn fractions_of(matrix: &Matrix) -> Vec<Vec<RBig>> {
    let row =
        |row| (0..matrix.columns.len()).map(move |column| matrix.get(row, column).exact.unwrap());
    (0..matrix.rows.len()).map(|index| row(index).collect()).collect()
}

#[track_caller]
fn assert_same(one: Figure, other: Figure) {
    assert_near(one.value, other.value, 1e-9);
    assert_eq!(one.exact.unwrap(), other.exact.unwrap());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_board_and_its_chain_answer_alike(board in boards(), steps in 0..7_u64) {
        let odds = Odds::new(&board).unwrap();
        // A chain goes on moving where a game is stuck.
        prop_assume!(odds.model().traps().is_empty());
        let chain = MarkovChain::of_board(odds.model(), Ending::Absorbs).unwrap();
        let [game, walk] = &[Subject::board(odds), Subject::Chain(chain.into())];
        let goal = walk.listed(&board.goal.to_string()).unwrap();
        let effort = &Effort::default();

        let at = |subject, site| position(subject, steps, Fractions, effort).unwrap().get(subject.offset(site));
        assert_same(at(game, board.goal), at(walk, goal[0]));
        for within in [None, Some(steps)] {
            let chance = |subject, reach| {
                hitting(subject, &Question { reach, avoid: Vec::new(), within }, Fractions, effort).unwrap().chance
            };
            assert_same(chance(game, Vec::new()), chance(walk, goal.clone()));
        }
        let ended = |subject, counting| {
            distribution(subject, &counting, Until::Count(steps), Fractions, effort).unwrap().remaining()
        };
        assert_same(ended(game, Counting::Marker(Unit::Rolls)), ended(walk, Counting::StepsTo(Vec::new())));
        let mean = |subject: &Subject| {
            let solved = equations(subject, Unknown::Mean, None, Fractions, effort).unwrap();
            solved.value(subject.state_on(subject.start()))
        };
        assert_same(mean(game), mean(walk));
        let [of_game, of_walk] = [game, walk].map(|subject| fractions_of(&matrix_of(subject, Part::NR.into())));
        prop_assert_eq!(of_game, of_walk);
    }
}

#[test]
fn every_equation_holds_for_its_solution() {
    let weather = Subject::Chain(MarkovChain::built_in("weather").unwrap().into());
    let question = Question { reach: vec![1, 2], avoid: vec![0], within: None };
    for subject in [Subject::board(odds("norris")), weather] {
        let asked = Some(&question).filter(|_| !subject.is_board());
        for unknown in
            [Unknown::Mean, Unknown::Chance, subject.either(Unknown::Mean, Unknown::Balance)]
        {
            let solved =
                equations(&subject, unknown, asked, Fractions, &Effort::default()).unwrap();
            for state in subject.sites().map(|site| subject.state_on(site)) {
                let equation = solved.of(state);
                let terms = equation
                    .terms
                    .iter()
                    .map(|(&to, weight)| weight * solved.value(to).exact.unwrap());
                let side = terms.fold(equation.constant.clone(), |sum, term| sum + term);
                assert_eq!(Some(side), solved.value(state).exact, "{unknown:?} of {state:?}");
            }
        }
    }
}

#[test]
fn a_square_that_is_never_come_back_to_is_visited_exactly_once() {
    let which = WhichMatrix { all_squares: true, ..Part::N.into() };
    assert_eq!(matrix_of(&Subject::board(odds("du-sautoy")), which).values[(0, 0)], 1.0);
}

#[test]
fn a_cancelled_effort_stops_every_question() {
    let subject = &Subject::board(odds("norris"));
    let effort = &Effort::default();
    effort.cancelled.store(true, Ordering::Relaxed);
    let errors = [
        position(subject, 1, Floats, effort).err(),
        hitting(subject, &Question::default(), Floats, effort).err(),
        distribution(subject, &Counting::Race(2), Until::Count(1), Floats, effort).err(),
        matrix(subject, Part::P.into(), Floats, effort).err(),
        spectrum(subject, false, effort).err(),
        equations(subject, Unknown::Mean, None, Floats, effort).err(),
    ];
    for error in errors {
        assert_eq!(error.unwrap().to_string(), "the question was withdrawn");
    }
}

//! The matrix Q, the mean, and two chances.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::pages::{matrix_table, table};
use super::working::Working;
use super::{Exercise, GOAL, KeyEntry, Problem, exact_finish, no_snake};
use crate::base::text::joined;
use crate::board::odds::fractions;
use crate::markov::{Part, StateId};
use crate::study::{Subject, states_of};
use crate::{Odds, Question, Result, Unit};

/// What makes the problems about equally hard.
const MEANS: RangeInclusive<f64> = 6.0..=22.0;
const DENOMINATORS: RangeInclusive<u64> = 3..=11;
const FEWEST_FLIPS: RangeInclusive<u64> = 3..=4;
/// The characters in the working of the two sets of equations.
const EFFORT: RangeInclusive<usize> = 770..=900;

pub fn problem(odds: &Arc<Odds>) -> Result<Option<Problem>> {
    let model = odds.model();
    let question = no_snake(odds.board());
    if !MEANS.contains(&odds.game_mean(Unit::Rolls)) || !FEWEST_FLIPS.contains(&odds.fewest_rolls())
    {
        return Ok(None);
    }
    let mean = odds.exact_mean(1, Unit::Rolls)?.0;
    if !u64::try_from(mean.denominator()).is_ok_and(|below| DENOMINATORS.contains(&below)) {
        return Ok(None);
    }
    let clear = odds.exact_chance(1, &question)?.0;
    let for_mean = Working::for_mean(model).html();
    let for_chance = Working::for_chance(model, &question.passage(odds, model.start())?).html();
    if clear.is_zero() || !EFFORT.contains(&(for_mean.chars().count() + for_chance.chars().count()))
    {
        return Ok(None);
    }
    let signature = mean.to_string();
    let subject = Subject::board(odds.clone());
    let [states, _] = states_of(&subject, Part::P)?;
    let tasks = vec![
        matrix(&subject, &states)?,
        Exercise {
            question: "Write the first-step equations, and find the expected number of flips from \
                       square 1, as a fraction."
                .into(),
            column: "mean",
            heading: format!("The mean is {mean} flips, about {:.3}", mean.to_f64().value()),
            working: format!("<p>m(s) is the expected number of flips from s.</p>\n{for_mean}"),
            answer: KeyEntry::Fraction(mean),
        },
        finishing_early(odds, &states)?,
        Exercise {
            question: "Find the chance of finishing without ever meeting a snake.".into(),
            column: "no_snake",
            heading: format!("With no snake: {clear}"),
            working: format!(
                "<p>h(s) is the chance from s. Reaching {GOAL} counts 1, and a snake's head \
                 0.</p>\n{for_chance}"
            ),
            answer: KeyEntry::Fraction(clear),
        },
    ];
    Ok(Some(Problem { ending: exact_finish(), tasks, signature }))
}

fn matrix(subject: &Subject, states: &[StateId]) -> Result<Exercise> {
    let states = joined(states.iter().map(|&state| subject.state_name(state)), ", ");
    Ok(Exercise {
        question: format!(
            "On which squares can the marker be between flips? Write down Q, the matrix of moves \
             among those other than {GOAL}."
        ),
        column: "states",
        heading: format!("The states are {states}"),
        working: matrix_table(subject, Part::Q)?,
        answer: KeyEntry::Words(states),
    })
}

fn finishing_early(odds: &Odds, states: &[StateId]) -> Result<Exercise> {
    let model = odds.model();
    let flips = odds.fewest_rolls() + 1;
    let squares: Vec<_> = states.iter().map(|&state| model.square(state)).collect();
    let mut rows = Vec::new();
    for after in 1..=flips {
        let chances = fractions::position(model, model.start(), after)?;
        let cells = squares.iter().map(|&square| chances[square as usize - 1].to_string());
        rows.push((format!("after {after}"), cells.collect()));
    }
    let positions = table(&squares, rows);
    let early = odds.exact_chance(1, &Question { within: Some(flips), ..Question::default() })?.0;
    Ok(Exercise {
        question: format!("Find the chance that the game is over within {flips} flips."),
        column: "over_early",
        heading: format!("Within {flips} flips: {early}"),
        working: format!("<p>Each row is the one above it times P.</p>\n{positions}"),
        answer: KeyEntry::Fraction(early),
    })
}

//! A different small problem for each student, and the answers to them all.

mod absorbing;
mod easy;
mod long_run;
mod pages;
pub mod roster;
mod working;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use dashu_ratio::RBig;
use strum::{IntoStaticStr, VariantArray};

use crate::base::named::Named;
use crate::board::design::generate::{fit_odds, with_jumps};
use crate::board::design::place::Picker;
use crate::board::file::key::Key;
use crate::board::{Board, Jump};
use crate::markov::Part;
use crate::study::{Subject, states_of};
use crate::{Error, Odds, Question, Result};

/// What makes the boards alike: their size, their die and their number of unknowns.
const GOAL: u32 = 12;
const DIE: &str = "2";
const UNKNOWNS: usize = 7;
const TRIES: usize = 2_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Difficulty {
    Easy,
    #[default]
    Absorbing,
    LongRun,
}

/// What is asked about one board.
struct Problem {
    /// The sentence that says what happens on the goal.
    ending: String,
    tasks: Vec<Exercise>,
    /// No two students' problems have the same.
    signature: String,
}

struct Exercise {
    question: String,
    /// In the table of answers.
    column: &'static str,
    answer: KeyEntry,
    /// Above its working in the key.
    heading: String,
    /// As HTML.
    working: String,
}

enum KeyEntry {
    Words(String),
    Count(u64),
    Fraction(RBig),
}

impl fmt::Display for KeyEntry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words(words) => words.fmt(formatter),
            Self::Count(count) => count.fmt(formatter),
            Self::Fraction(fraction) => fraction.fmt(formatter),
        }
    }
}

struct Sheet {
    /// With zeros before it, so that files sort.
    number: String,
    name: Option<String>,
    board: Board,
    problem: Problem,
}

impl Difficulty {
    /// `None` if the board would be much easier or harder than the others.
    fn problem(self, odds: &Arc<Odds>) -> Result<Option<Problem>> {
        match self {
            Self::Easy => easy::problem(odds),
            Self::Absorbing => absorbing::problem(odds),
            Self::LongRun => long_run::problem(odds),
        }
    }
}

/// Each file's name and text. A student may have no name.
pub fn files(
    students: Vec<Option<String>>,
    level: Difficulty,
    seed: u64,
) -> Result<Vec<(String, String)>> {
    let width = students.len().to_string().len().max(2);
    let problems = problems(students.len(), level, seed)?;
    let sheet = |(number, (name, (board, problem))): (usize, (_, (Board, _)))| {
        let number = format!("{number:0width$}");
        let board = board.edited(|draft| draft.change(Key::Name, &format!("Board {number}")))?;
        Ok(Sheet { number, name, board, problem })
    };
    let sheets: Vec<_> =
        (1..).zip(students.into_iter().zip(problems)).map(sheet).collect::<Result<_>>()?;
    pages::files(&sheets, &format!("{}, seed {seed}", level.name()))
}

fn problems(count: usize, level: Difficulty, seed: u64) -> Result<Vec<(Board, Problem)>> {
    let base: Board = format!("goal = {GOAL}\nfirst = 1\n[rules]\ndie = {DIE}").parse()?;
    let mut picker = Picker::new(seed);
    let mut signatures = BTreeSet::new();
    let mut problems = Vec::new();
    for odds in (0..TRIES).filter_map(|_| candidate(&base, &mut picker)) {
        let problem =
            level.problem(&odds)?.filter(|problem| signatures.insert(problem.signature.clone()));
        problems.extend(problem.map(|problem| (odds.board().clone(), problem)));
        if problems.len() >= count {
            return Ok(problems);
        }
    }
    Err(Error::refused(format!(
        "only {} different problems were found; ask for fewer",
        problems.len()
    )))
}

/// A board with two ladders and two snakes, if the draw gives a sound one.
fn candidate(base: &Board, picker: &mut Picker) -> Option<Arc<Odds>> {
    let mut jump = |ends: [usize; 2]| {
        let mut squares = [(); 2].map(|()| picker.pick(1..=GOAL - 1));
        squares.sort_unstable();
        Jump { from: squares[ends[0]], to: squares[ends[1]] }
    };
    let jumps = [[0, 1], [0, 1], [1, 0], [1, 0]].map(&mut jump);
    let is_plain = |jump: &Jump| {
        jump.from > 1
            && jump.from.abs_diff(jump.to) > 1
            && jumps.iter().all(|other| other.from != jump.to)
    };
    let odds = fit_odds(&jumps.iter().all(is_plain).then(|| with_jumps(base, &jumps))?.ok()?)?;
    let odds = Arc::new(odds);
    let [unknowns, _] = states_of(&Subject::board(odds.clone()), Part::Q.into()).ok()?;
    (unknowns.len() == UNKNOWNS).then_some(odds)
}

fn no_snake(board: &Board) -> Question {
    Question { avoid: board.snake_heads(), ..Question::default() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Unit;
    use crate::base::limits::STUDENTS;

    #[test]
    fn the_largest_class_gets_working_of_a_like_length_that_reaches_each_answer() {
        for level in Difficulty::all() {
            let problems = problems(STUDENTS.most as usize, level, 1).unwrap();
            let length = |problem: &Problem| {
                problem.tasks.iter().map(|task| task.working.chars().count()).sum::<usize>()
            };
            let lengths = BTreeSet::from_iter(problems.iter().map(|(_, problem)| length(problem)));
            assert!(
                4 * lengths.last().unwrap() < 5 * lengths.first().unwrap(),
                "{level:?}: {lengths:?}"
            );
            for (board, Problem { tasks, .. }) in problems {
                let odds = Odds::new(&board).unwrap();
                let mean = odds.exact_mean(1, Unit::Rolls).unwrap();
                let clear = odds.exact_chance(1, &no_snake(&board)).unwrap();
                match level {
                    Difficulty::Easy => assert_eq!(
                        tasks[3].working.matches('→').count() as u64,
                        odds.fewest_rolls()
                    ),
                    Difficulty::Absorbing => {
                        assert!(tasks[1].working.contains(&format!("back up: m(1) = {mean},")));
                        assert!(tasks[3].working.contains(&format!("back up: h(1) = {clear},")));
                    }
                    Difficulty::LongRun => {
                        assert!(tasks[1].working.contains(&format!("add up to {mean},")));
                        assert_eq!(tasks[3].answer.to_string(), mean.to_string());
                    }
                }
            }
        }
    }
}

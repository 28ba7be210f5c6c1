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
use roster::Student;

/// What makes the boards alike, with their mould.
const UNKNOWNS: usize = 7;
const TRIES: usize = 4_000_000;
/// After so many tries, a mould may have no new board left, and another is drawn.
const PATIENCE: usize = 20_000;

/// What a board is made to, before its jumps are drawn.
#[derive(Clone, Copy)]
struct Mould {
    goal: u32,
    /// How far heads moves; tails moves one square. Every jump's length is a multiple of the difference.
    heads: u32,
    /// The period that it must have when it is played for ever. Passing the goal then wins.
    period: Option<usize>,
}

const GOAL: u32 = 12;
const USUAL: Mould = Mould { goal: GOAL, heads: 2, period: None };

impl Mould {
    fn empty_board(self) -> Result<Board> {
        let Self { goal, heads, period } = self;
        let rules = match period {
            None => format!("die = {heads}"),
            Some(_) => format!("die = [1, {heads}]\novershoot = 'win'"),
        };
        format!("goal = {goal}\nfirst = 1\n[rules]\n{rules}").parse()
    }
}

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
    /// The sentences that say what happens at the goal.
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
    Fraction(RBig),
}

impl fmt::Display for KeyEntry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words(words) => words.fmt(formatter),
            Self::Fraction(fraction) => fraction.fmt(formatter),
        }
    }
}

struct Sheet {
    /// With zeros before it, so that files sort.
    number: String,
    student: Option<Student>,
    board: Board,
    problem: Problem,
}

impl Difficulty {
    fn mould(self, picker: &mut Picker) -> Mould {
        if self == Self::LongRun { long_run::mould(picker) } else { USUAL }
    }

    /// `None` if the board would be much easier or harder than the others.
    fn problem(self, odds: &Arc<Odds>, mould: Mould) -> Result<Option<Problem>> {
        match self {
            Self::Easy => easy::problem(odds),
            Self::Absorbing => absorbing::problem(odds),
            Self::LongRun => long_run::problem(odds, mould),
        }
    }
}

/// Each file's name and text. A student may have no name. `course` is for the top of every page.
pub fn files(
    students: Vec<Option<Student>>,
    course: &[String],
    level: Difficulty,
    seed: u64,
) -> Result<Vec<(String, String)>> {
    let width = students.len().to_string().len().max(2);
    let problems = problems(students.len(), level, seed)?;
    let mut sheets = Vec::new();
    for (student, (board, problem)) in students.into_iter().zip(problems) {
        let number = format!("{:0width$}", sheets.len() + 1);
        let board = board.edited(|draft| draft.change(Key::Name, &format!("Board {number}")))?;
        sheets.push(Sheet { number, student, board, problem });
    }
    pages::files(&sheets, course, &format!("{}, seed {seed}", level.name()))
}

fn problems(count: usize, level: Difficulty, seed: u64) -> Result<Vec<(Board, Problem)>> {
    let mut picker = Picker::new(seed);
    let mut signatures = BTreeSet::new();
    let mut problems = Vec::new();
    let mut tries = 0;
    while tries < TRIES {
        let mould = level.mould(&mut picker);
        let empty = mould.empty_board()?;
        for _ in 0..PATIENCE {
            tries += 1;
            let Some(odds) = candidate(&empty, mould, &mut picker) else { continue };
            let problem = level.problem(&odds, mould)?;
            if let Some(problem) = problem.filter(|it| signatures.insert(it.signature.clone())) {
                problems.push((odds.board().clone(), problem));
                break;
            }
        }
        if problems.len() >= count {
            return Ok(problems);
        }
    }
    let found = problems.len();
    Err(Error::refused(format!("only {found} different problems were found; ask for fewer")))
}

/// A board with two ladders and two snakes, if the draw gives a sound one.
fn candidate(base: &Board, mould: Mould, picker: &mut Picker) -> Option<Arc<Odds>> {
    let mut jump = |ends: [usize; 2]| {
        let mut squares = [(); 2].map(|()| picker.pick(1..=mould.goal - 1));
        squares.sort_unstable();
        squares[1] -= (squares[1] - squares[0]) % (mould.heads - 1);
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
    let [unknowns, _] = states_of(&Subject::board(odds.clone()), Part::Q).ok()?;
    (unknowns.len() == UNKNOWNS).then_some(odds)
}

/// The ending of a game that is played once.
fn exact_finish() -> String {
    format!("A flip that would pass {GOAL} leaves you where you are. The game ends on {GOAL}.")
}

fn no_snake(board: &Board) -> Question {
    Question { avoid: board.snake_heads(), ..Question::default() }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::base::limits::STUDENTS;
    use crate::board::model::Ending;
    use crate::markov::StateId;
    use crate::{MarkovChain, Unit};

    #[test]
    fn the_largest_class_gets_working_of_a_like_length_that_reaches_each_answer() {
        let mut periods = BTreeMap::new();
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
                        let period = tasks[0].answer.to_string();
                        let chain = MarkovChain::of_board(odds.model(), Ending::Loops).unwrap();
                        let is_odd = |state: StateId| {
                            chain.names[state].ends_with(['1', '3', '5', '7', '9'])
                        };
                        let alternates = chain.ids().all(|from| {
                            chain
                                .transitions
                                .row(from)
                                .states()
                                .iter()
                                .all(|&to| is_odd(to) != is_odd(from))
                        });
                        assert_eq!(alternates, period == "2");
                        *periods.entry(period).or_insert(0) += 1;
                        assert!(tasks[1].working.contains(&format!("add up to {mean},")));
                        assert_eq!(tasks[3].answer.to_string(), mean.to_string());
                    }
                }
            }
        }
        assert!(periods.keys().eq(["1", "2"]), "{periods:?}");
        assert!(periods.values().all(|&count| count >= 60), "{periods:?}");
    }
}

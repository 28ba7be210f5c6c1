//! A tree of three flips, with no matrix and no equation.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_ratio::RBig;

use super::pages::table;
use super::{Exercise, GOAL, KeyEntry, Problem, exact_finish};
use crate::base::text::joined;
use crate::board::Square;
use crate::board::model::{Model, Transition};
use crate::{Odds, Question, Result};

const FLIPS: usize = 3;
/// The shortest game is longer than the tree, so that no branch ends early.
const FEWEST_FLIPS: RangeInclusive<u64> = 4..=5;
/// How many squares the tree ends on.
const ENDS: RangeInclusive<usize> = 3..=5;

type FlipRun = Vec<Transition>;
/// By square, the flips of each way that ends there.
type Ends = BTreeMap<Square, Vec<String>>;

/// Every way that so many flips can go.
fn ways(model: &Model, flips: usize) -> Vec<FlipRun> {
    let longer = |way: FlipRun| {
        let from = way.last().map_or(model.start(), |last| last.to);
        model.transitions(from).map(move |next| [&way[..], &[next]].concat())
    };
    (0..flips).fold(vec![Vec::new()], |ways, _| ways.into_iter().flat_map(longer).collect())
}

fn flips_of(way: &[Transition]) -> String {
    joined(way.iter().map(|flip| if flip.face == 1 { "T" } else { "H" }), "")
}

/// "5", or "3↑8".
fn landing(model: &Model, flip: &Transition) -> String {
    let ride =
        flip.step.rides(model.board()).next().map(|jump| format!("{}{}", jump.from, jump.arrow()));
    format!("{}{}", ride.unwrap_or_default(), flip.step.to.square)
}

pub fn problem(odds: &Odds) -> Result<Option<Problem>> {
    let ways = ways(odds.model(), FLIPS);
    let mut ends = Ends::new();
    for way in &ways {
        ends.entry(way[FLIPS - 1].step.to.square).or_default().push(flips_of(way));
    }
    let tasks = [
        tree(odds.model(), &ways, &ends),
        likeliest(&ends, ways.len()),
        snake(odds, &ways)?,
        quickest(odds),
    ];
    let Some(tasks) = tasks.into_iter().collect::<Option<Vec<_>>>() else { return Ok(None) };
    Ok(Some(Problem { ending: exact_finish(), signature: tasks[0].working.clone(), tasks }))
}

/// Each of these four is `None` if it would be too easy, too hard, or unclear on this board.
fn tree(model: &Model, ways: &[FlipRun], ends: &Ends) -> Option<Exercise> {
    let row =
        |way: &FlipRun| (flips_of(way), way.iter().map(|flip| landing(model, flip)).collect());
    let tree = table(&["first flip", "second", "third"], ways.iter().map(row).collect());
    let key = format!(
        "H is heads and T tails; ↑ is a ladder and ↓ a snake. Each way has a chance of 1/{}.",
        ways.len()
    );
    let squares = joined(ends.keys(), ", ");
    ENDS.contains(&ends.len()).then(|| Exercise {
        question: "Draw a tree diagram of your first three flips. On which squares can you be \
                   after them?"
            .into(),
        column: "squares",
        heading: format!("After three flips: {squares}"),
        working: format!("<p>{key}</p>\n{tree}"),
        answer: KeyEntry::Words(squares),
    })
}

fn likeliest(ends: &Ends, all: usize) -> Option<Exercise> {
    let (square, leading) = ends.iter().max_by_key(|(_, ways)| ways.len())?;
    let is_alone = ends.values().filter(|ways| ways.len() == leading.len()).count() == 1;
    let chance = RBig::from(leading.len()) / RBig::from(all);
    is_alone.then(|| Exercise {
        question: "Which of those squares is the likeliest, and what is its chance?".into(),
        column: "likeliest",
        heading: format!("The likeliest is {square}, with a chance of {chance}"),
        working: format!("<p>The ways to it are {}.</p>\n", leading.join(", ")),
        answer: KeyEntry::Words(format!("{square}, with {chance}")),
    })
}

fn snake(odds: &Odds, ways: &[FlipRun]) -> Result<Option<Exercise>> {
    let reach = odds.board().snake_heads();
    let question = Question { reach, within: Some(FLIPS as u64), ..Question::default() };
    let chance = odds.exact_chance(1, &question)?.0;
    let falls = |flip: &Transition| flip.step.rides(odds.board()).any(|jump| jump.to < jump.from);
    let bitten = ways.iter().filter(|way| way.iter().any(falls)).map(|way| flips_of(way));
    Ok((!chance.is_int()).then(|| Exercise {
        question: "What is the chance of meeting a snake in your first three flips?".into(),
        column: "snake",
        heading: format!("A snake: {chance}"),
        working: format!("<p>The ways with one are {}.</p>\n", joined(bitten, ", ")),
        answer: KeyEntry::Fraction(chance),
    }))
}

fn quickest(odds: &Odds) -> Option<Exercise> {
    let model = odds.model();
    let fewest = Some(odds.fewest_rolls()).filter(|fewest| FEWEST_FLIPS.contains(fewest))?;
    let is_home = |way: &FlipRun| way.last().is_some_and(|last| last.to == model.goal());
    let way = ways(model, fewest as usize).into_iter().find(is_home)?;
    let squares = joined(way.iter().map(|flip| landing(model, flip)), " → ");
    Some(Exercise {
        question: format!("Find a quickest way to {GOAL}. How many flips does it take?"),
        column: "fewest_flips",
        heading: format!("The fewest flips: {fewest}"),
        working: format!("<p>One way is {}: 1 → {squares}.</p>\n", flips_of(&way)),
        answer: KeyEntry::Words(fewest.to_string()),
    })
}

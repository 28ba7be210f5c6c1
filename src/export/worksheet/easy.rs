//! A tree of three flips, with no matrix and no equation.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_ratio::RBig;

use super::pages::table;
use super::{Answer, GOAL, Problem, Task, snake_heads};
use crate::board::Square;
use crate::model::{Model, Transition};
use crate::text::joined;
use crate::{Odds, Question, Result};

const FLIPS: usize = 3;
/// The shortest game is longer than the tree, so that no branch ends early.
const FEWEST_FLIPS: RangeInclusive<u64> = 4..=5;

/// Every way that so many flips can go.
fn ways(model: &Model, flips: usize) -> Vec<Vec<Transition>> {
    let longer = |way: Vec<Transition>| {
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
    let model = odds.model();
    let is_home = |way: &Vec<Transition>| way.last().is_some_and(|last| last.to == model.goal());
    let fewest = odds.fewest_rolls();
    let shortest = FEWEST_FLIPS
        .contains(&fewest)
        .then(|| ways(model, fewest as usize).into_iter().find(is_home));
    let Some(Some(shortest)) = shortest else { return Ok(None) };
    let ways = ways(model, FLIPS);
    let mut ends = BTreeMap::<Square, Vec<String>>::new();
    ways.iter()
        .for_each(|way| ends.entry(way[FLIPS - 1].step.to.square).or_default().push(flips_of(way)));
    let most = ends.values().map(Vec::len).max();
    let likeliest: Vec<_> = ends.iter().filter(|(_, ways)| Some(ways.len()) == most).collect();
    let bitten = odds
        .exact_chance(
            1,
            &Question {
                reach: snake_heads(odds.board()),
                within: Some(FLIPS as u64),
                avoid: Vec::new(),
            },
        )?
        .0;
    let ([(square, leading)], false, 3..=5) = (&likeliest[..], bitten.is_int(), ends.len()) else {
        return Ok(None);
    };

    let row = |way: &Vec<Transition>| {
        (flips_of(way), way.iter().map(|flip| landing(model, flip)).collect())
    };
    let tree = table(&["first flip", "second", "third"], ways.iter().map(row).collect());
    let (squares, chance) =
        (joined(ends.keys(), ", "), RBig::from(leading.len()) / RBig::from(ways.len()));
    let meets_snake =
        |way: &&Vec<Transition>| way.iter().any(|flip| landing(model, flip).contains('↓'));
    let tasks = vec![
        Task {
            question: "Draw a tree diagram of your first three flips. On which squares can you be after them?".into(),
            column: "squares",
            heading: format!("After three flips: {squares}"),
            working: format!("<p>H is heads and T tails; ↑ is a ladder and ↓ a snake. Each way has a chance of 1/{}.</p>\n{tree}", ways.len()),
            answer: Answer::Words(squares),
        },
        Task {
            question: "Which of those squares is the likeliest, and what is its chance?".into(),
            column: "likeliest",
            heading: format!("The likeliest is {square}, with a chance of {chance}"),
            working: format!("<p>The ways to it are {}.</p>\n", leading.join(", ")),
            answer: Answer::Words(format!("{square}, with {chance}")),
        },
        Task {
            question: "What is the chance of meeting a snake in your first three flips?".into(),
            column: "snake",
            heading: format!("A snake: {bitten}"),
            working: format!("<p>The ways with one are {}.</p>\n", joined(ways.iter().filter(meets_snake).map(|way| flips_of(way)), ", ")),
            answer: Answer::Fraction(bitten),
        },
        Task {
            question: format!("Find a quickest way to {GOAL}. How many flips does it take?"),
            column: "fewest_flips",
            heading: format!("The fewest flips: {fewest}"),
            working: format!("<p>One way is {}: 1 → {}.</p>\n", flips_of(&shortest), joined(shortest.iter().map(|flip| landing(model, flip)), " → ")),
            answer: Answer::Count(fewest),
        },
    ];
    Ok(Some(Problem { ending: format!("The game ends on {GOAL}."), tasks, signature: tree }))
}

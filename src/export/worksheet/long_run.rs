//! The game played for ever: its period, its stationary law, and two return times.

use std::ops::RangeInclusive;

use dashu_base::Gcd;
use dashu_ratio::RBig;

use super::pages::{matrix_table, table};
use super::working::Working;
use super::{Exercise, KeyEntry, Mould, Problem};
use crate::base::text::{joined, list};
use crate::board::design::place::Picker;
use crate::board::model::Ending;
use crate::markov::{Part, StateId, whole_numbers};
use crate::study::Subject;
use crate::{MarkovChain, Odds, Result};

/// What makes the problems about equally hard: the law's common denominator, and the characters
/// in its working.
const DENOMINATORS: RangeInclusive<u64> = 30..=70;
const EFFORT: RangeInclusive<usize> = 345..=400;

const GOAL: u32 = 13;

/// Where heads moves two, the period is always 1. With odd moves, even jumps and an even way to the
/// goal it is 2, unless the goal can be passed. So both kinds of board look alike.
pub fn mould(picker: &mut Picker) -> Mould {
    Mould { goal: GOAL, heads: 3, period: Some(picker.pick(1..=2) as usize) }
}

pub fn problem(odds: &Odds, mould: Mould) -> Result<Option<Problem>> {
    // Then a return to the start is a whole game.
    if odds.board().jumps.iter().any(|jump| jump.to == 1) {
        return Ok(None);
    }
    let chain = MarkovChain::of_board(odds.model(), Ending::Loops)?;
    if chain.classes.all.len() > 1 || chain.classes.all[0].period != mould.period {
        return Ok(None);
    }
    let law = chain.exact_figures()?.stationary;
    let (shares, common) = whole_numbers(&law);
    let balance = Working::for_balance(&chain).html();
    let is_tidy = u64::try_from(&common).is_ok_and(|common| DENOMINATORS.contains(&common));
    if !is_tidy || !EFFORT.contains(&balance.chars().count()) {
        return Ok(None);
    }
    let start = StateId::new(0);
    let last = StateId::new(chain.len() - 1);
    let [game, back] = [start, last].map(|state| RBig::ONE / &law[state]);
    let top = &chain.names[last];
    let signature = format!("({})/{common}", joined(shares, ", "));
    let shares =
        table(&chain.names, vec![("π".into(), law.iter().map(ToString::to_string).collect())]);
    let tasks = vec![
        matrix(&chain)?,
        Exercise {
            question: "Write the balance equations, and find the stationary law, in fractions."
                .into(),
            column: "stationary_law",
            heading: format!("The stationary law is {signature}"),
            working: format!(
                "<p>w(s) is π(s) over π(1), so w(1) = 1.</p>\n{balance}<p>With w(1) these add up \
                 to {game}, so divide by that.</p>\n{shares}"
            ),
            answer: KeyEntry::Words(signature.clone()),
        },
        Exercise {
            question: format!(
                "The marker is on {top}. On average, how many flips pass until it is on {top} \
                 again?"
            ),
            column: "return_time",
            heading: format!("Back on {top} after {back} flips"),
            working: format!("<p>That is 1/π({top}).</p>\n"),
            answer: KeyEntry::Fraction(back),
        },
        Exercise {
            question: format!(
                "Use the stationary law to find the mean length of one game, from 1 to {GOAL}."
            ),
            column: "mean",
            heading: format!("A game takes {game} flips"),
            working: "<p>No snake leads to 1, so each return to it ends one game. That takes \
                      1/π(1).</p>\n"
                .into(),
            answer: KeyEntry::Fraction(game),
        },
    ];
    let ending = format!(
        "A move that reaches or passes {GOAL} puts you back on 1 at once, and you play on for ever."
    );
    Ok(Some(Problem { ending, tasks, signature }))
}

fn matrix(chain: &MarkovChain) -> Result<Exercise> {
    let period = chain.classes.all[0].period.unwrap_or(1) as u64;
    let returns =
        chain.passage(chain.start.states(), &[])?.exact_distribution(3 * u64::from(GOAL))?;
    // As few lengths as show the period.
    let mut lengths = Vec::new();
    for (length, _) in (1_u64..).zip(returns).filter(|(_, chance)| !chance.is_zero()) {
        if lengths.len() < 2 || lengths.iter().copied().reduce(Gcd::gcd) != Some(period) {
            lengths.push(length);
        }
    }
    let why = match period {
        1 => "and no number above 1 divides them all",
        _ => "and every move goes between an odd square and an even one",
    };
    Ok(Exercise {
        question: "Write down the transition matrix P among the squares where the marker can be. \
                   Show that the chain is irreducible, and find its period."
            .into(),
        column: "period",
        heading: format!("The period is {period}"),
        working: format!(
            "<p>Every state can be reached from 1, and leads back to it. A return can take {} \
             flips, {why}.</p>\n{}",
            list(lengths, "or"),
            matrix_table(&Subject::Chain(chain.clone().into()), Part::P)?
        ),
        answer: KeyEntry::Words(period.to_string()),
    })
}

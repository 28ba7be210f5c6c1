use serde::Serialize;

use super::{both, steps};
use crate::base::text::{counted, percent, quoted};
use crate::cli::chance::Chance;
use crate::cli::output::{Format, Reply, say};
use crate::markov::{StateId, Success};
use crate::{Error, MarkovChain, Result};

/// The flags as they were given.
pub struct Question {
    pub reach: Vec<String>,
    pub avoid: Vec<String>,
    pub within: Option<u64>,
}

#[derive(Serialize)]
struct Reached {
    #[serde(flatten)]
    chance: Chance,
    mean_steps: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_steps_exact: Option<Option<String>>,
}

/// The states that a repeated flag names.
pub fn named(chain: &MarkovChain, lists: &[String]) -> Result<Vec<StateId>> {
    let lists: Vec<_> = lists.iter().map(|list| chain.listed(list)).collect::<Result<_>>()?;
    Ok(lists.concat())
}

pub fn run(chain: &MarkovChain, question: &Question, exact: bool, format: Format) -> Result<()> {
    let reach = named(chain, &question.reach)?;
    let avoid = named(chain, &question.avoid)?;
    if reach.is_empty() {
        let example = quoted(&format!("--reach {}", chain.names[chain.len() - 1]));
        return Err(Error::refused(format!(
            "a chain has no goal, so name the states to reach, as in {example}"
        )));
    }
    let passage = chain.passage(&reach, &avoid)?;
    let fractions = exact.then(|| passage.exact_success(question.within)).transpose()?;
    let Success { chance, mean_steps } = passage.success(question.within)?;
    let exact_chance = fractions.as_ref().map(|success| &success.chance);
    let exact_mean = fractions.as_ref().map(|success| success.mean_steps.as_ref());
    let figures = Reached {
        chance: Chance {
            probability: chance,
            probability_exact: exact_chance.map(ToString::to_string),
        },
        mean_steps,
        mean_steps_exact: exact_mean.map(|mean| mean.map(ToString::to_string)),
    };
    Reply::about(chain).print(format, figures, None, |out| {
        say(out, &in_words(chain, &reach, &avoid, question.within))?;
        writeln!(out, "{} ({})", both(chance, exact_chance, 10), percent(chance, 2))?;
        let Some(mean) = mean_steps else { return Ok(()) };
        let who = if chance == 1.0 { "It takes" } else { "The walks that do so take" };
        writeln!(out, "{who} {} on average.", steps(both(mean, exact_mean.flatten(), 4)))
    })
}

fn in_words(
    chain: &MarkovChain,
    reach: &[StateId],
    avoid: &[StateId],
    within: Option<u64>,
) -> String {
    let verb = if reach.iter().all(|&state| chain.start.only() == Some(state)) {
        "returns to"
    } else {
        "steps to"
    };
    let mut words = format!(
        "The chance that a walk from {} {verb} {}",
        chain.start_in_words(),
        chain.named(reach, "or")
    );
    if !avoid.is_empty() {
        words += &format!(" before it steps to {}", chain.named(avoid, "or"));
    }
    if let Some(steps) = within {
        words += &format!(", within {}", counted(steps, "step"));
    }
    words + ":"
}

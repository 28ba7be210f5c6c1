//! How many steps a chain takes to come near its long run.
//!
//! The distance never grows from one step to the next, since the long run is a stationary law. So the
//! first step that is near enough can be found by halving, where there are too many to take one by one.

use super::Subject;
use crate::base::text::{grouped, trimmed};
use crate::chain::figures::distance;
use crate::markov::{Class, Effort};
use crate::{Error, MarkovChain, Result};

/// What rounding may add to a distance, and the least distance that is therefore asked for.
const ROUNDING: f64 = 1e-14;
const NEAREST: f64 = 1e-10;
const MOST_SINGLE_STEPS: u64 = 100_000;
/// Past those steps, a chain of up to so many states goes on by the powers of P.
const HALVED_STATES: usize = 200;
const MOST_STEPS: u64 = 1 << 40;

/// The first step at which the total variation from the long run is at most `within`.
pub fn mixing(subject: &Subject, within: f64, effort: &Effort) -> Result<u64> {
    let chain = subject.chain("a mixing time")?;
    if !(NEAREST..=1.0).contains(&within) {
        return Err(Error::refused(format!("the distance must be from {NEAREST:e} to 1")));
    }
    let long_run = chain.long_run()?;
    let cycles = cycles(chain);
    let cost = (chain.transitions.move_count() + 4 * chain.len()) as f64;
    let affordable = (effort.work / cost) as u64;
    let singly =
        if chain.len() > HALVED_STATES { affordable } else { affordable.min(MOST_SINGLE_STEPS) };
    let mut chances = chain.start.spread(chain.len());
    for step in 0..=singly {
        effort.heed()?;
        if distance(&chances, &long_run) <= within + ROUNDING {
            return Ok(step);
        }
        refuse_cycling(chain, &cycles, &chances, &long_run, within)?;
        chances = chain.transitions.step(&chances);
    }
    let too_slow = |steps| {
        Error::refused(format!(
            "it is still not that near after {} steps, and is followed no further",
            grouped(steps)
        ))
    };
    if chain.len() > HALVED_STATES {
        return Err(too_slow(singly));
    }
    let far = |steps| -> Result<f64> {
        let chances = chain.position(steps)?;
        refuse_cycling(chain, &cycles, &chances, &long_run, within)?;
        Ok(distance(&chances, &long_run))
    };
    let (mut before, mut after) = (singly, 2 * singly.max(1));
    while far(after)? > within {
        (before, after) = (after, 2 * after);
        if after > MOST_STEPS {
            return Err(too_slow(before));
        }
    }
    while after - before > 1 {
        let middle = before.midpoint(after);
        if far(middle)? > within { before = middle } else { after = middle }
    }
    if (far(before)? - within).min(within - far(after)?) < ROUNDING {
        let about = format!("{:.3e}", after as f64);
        return Err(Error::refused(format!(
            "it takes about {about} steps, and rounding hides the very one"
        )));
    }
    Ok(after)
}

/// Each periodic closed class, with the place in its cycle of each of its states.
fn cycles(chain: &MarkovChain) -> Vec<(&Class, Vec<usize>)> {
    let periodic = chain.classes.closed().filter(|class| class.is_periodic());
    periodic.map(|class| (class, class.phases(&chain.transitions))).collect()
}

/// What has entered a cycle only goes round it, so where that is uneven, the distance stays.
fn refuse_cycling(
    chain: &MarkovChain,
    cycles: &[(&Class, Vec<usize>)],
    chances: &[f64],
    long_run: &[f64],
    within: f64,
) -> Result<()> {
    let Some(period) = cycles.first().and_then(|(class, _)| class.period) else { return Ok(()) };
    let mut uneven = 0.0;
    for (class, phases) in cycles {
        let mut excesses = vec![0.0_f64; class.period.unwrap_or(1)];
        for (&state, &phase) in class.states.iter().zip(phases) {
            excesses[phase] += chances[state] - long_run[state];
        }
        uneven += excesses.iter().map(|excess| excess.abs()).sum::<f64>() / 2.0;
    }
    let to_come: f64 = chain.classes.transient().map(|state| chances[state]).sum();
    if uneven - to_come / 2.0 <= within + ROUNDING {
        return Ok(());
    }
    Err(Error::refused(format!(
        "it never comes within {} of the long run: it keeps cycling, with period {period}",
        trimmed(within, 12)
    )))
}

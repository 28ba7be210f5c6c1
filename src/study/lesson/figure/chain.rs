//! The figures that only a chain has.

use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use super::asked::{Asked, Number, modulus};
use crate::chain::figures::{LongRun, distance};
use crate::markov::{Effort, Exact, Part, StateId};
use crate::study::{self, Exactness, Subject};
use crate::{Error, MarkovChain, Result};

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ChainQuantity {
    Mean,
    Variance,
    Deviation,
    Stationary,
    LongRun,
    Return,
    Reward,
    Earned,
    Steps,
    Move,
    Visits,
    Distance,
    Mixing,
    Path,
    MeanReward,
    Reversed,
    States,
    Transient,
    Classes,
    Closed,
    Period,
    Second,
    Ones,
}

pub fn number(asked: &mut Asked, chain: &MarkovChain, quantity: ChainQuantity) -> Result<Number> {
    use ChainQuantity::*;
    let classes = &chain.classes;
    let exactness = Exactness::fractions_if(asked.exact);
    let count = |count: usize| Ok(Number::Count(count as u64));
    match quantity {
        Mean | Variance | Reward | Earned | LongRun => {
            let chain = started(asked)?;
            of_the_long_run(asked, &chain, quantity)
        }
        Deviation => Ok(started(asked)?.figures()?.variance.sqrt().into()),
        Stationary | Return => of_the_long_run(asked, chain, quantity),
        Steps => asked.hitting()?.mean_steps.map(Number::from).ok_or_else(|| asked.nothing()),
        Move => asked.position(1),
        Visits => visits(asked),
        Distance => {
            let chain = started(asked)?;
            Ok(distance(&chain.position(asked.words.need("after")?)?, &chain.long_run()?).into())
        }
        Mixing => {
            let (subject, near) = (asked.started()?, asked.words.need("until")?);
            Ok(Number::Count(study::mixing(&subject, near, &Effort::default())?))
        }
        Path => {
            let sites = Some(asked.sites("through")?).filter(|sites| !sites.is_empty());
            let sites = sites.ok_or_else(|| asked.words.lacks("through"))?;
            Ok(study::path(&asked.started()?, &sites, exactness)?.into())
        }
        MeanReward => {
            let (subject, steps) = (asked.started()?, asked.words.need("after")?);
            let chances = study::position(&subject, steps, exactness, &Effort::default())?;
            study::mean_reward(&subject, &chances).map(Number::from).ok_or_else(|| asked.nothing())
        }
        Reversed => {
            let (subject, to) = (asked.started()?, asked.to()?);
            let from =
                subject.chain("this")?.start.only().ok_or_else(|| asked.words.lacks("from"))?;
            let matrix =
                study::matrix(&subject, Part::Reversed.into(), exactness, &Effort::default())?;
            match [from, to].map(|state| matrix.rows.binary_search(&state)) {
                [Ok(row), Ok(column)] => Ok(matrix.get(row, column).into()),
                _ => Err(Error::refused("only the states of closed classes are reversed")),
            }
        }
        States => count(chain.len()),
        Transient => count(classes.transient().count()),
        Classes => count(classes.all.len()),
        Closed | Ones => count(classes.closed().count()),
        Period => {
            let period = classes.of_state(started(asked)?.start.states()[0]).period;
            count(period.ok_or_else(|| asked.nothing())?)
        }
        Second => modulus(asked.spectrum()?.rate),
    }
}

fn started(asked: &mut Asked) -> Result<Arc<MarkovChain>> {
    match asked.started()? {
        Subject::Chain(chain) => Ok(chain),
        Subject::Board(..) => Err(asked.nothing()),
    }
}

fn of_the_long_run(
    asked: &mut Asked,
    chain: &MarkovChain,
    quantity: ChainQuantity,
) -> Result<Number> {
    use ChainQuantity::{LongRun, Return, Stationary};
    let is_of_a_state = matches!(quantity, Stationary | LongRun | Return);
    let to = if is_of_a_state { asked.to()? } else { StateId::default() };
    if quantity == Return && chain.classes.is_transient(to) {
        return Err(Error::refused("a transient state has no mean time to return"));
    }
    let float = || pick(chain.figures()?, quantity, to.index());
    match asked.either(float, || pick(chain.exact_figures()?, quantity, to.index()))? {
        Number::Figure(share) if quantity == Return => Ok(share.recip().into()),
        number => Ok(number),
    }
}

fn pick<T>(mut figures: LongRun<T>, quantity: ChainQuantity, to: usize) -> Result<T> {
    let reward = figures.reward.ok_or_else(|| Error::refused("this chain has no `[rewards]`"));
    Ok(match quantity {
        ChainQuantity::Mean => figures.mean,
        ChainQuantity::Variance => figures.variance,
        ChainQuantity::LongRun => figures.long_run.swap_remove(to),
        ChainQuantity::Reward => reward?.per_step,
        ChainQuantity::Earned => reward?.until_closed,
        _ => figures.stationary.swap_remove(to),
    })
}

/// The start's row of N.
fn visits(asked: &mut Asked) -> Result<Number> {
    let chain = started(asked)?;
    let to = asked.to()?;
    if !chain.classes.is_transient(to) {
        return Err(Error::refused("visits are counted only in a transient state"));
    }
    let until_closed = chain.until_closed();
    let visits = Exact::new(&until_closed, 3)?.steps_from(|from| from == to)?;
    Ok(visits.get(chain.transitions.origin()).into())
}

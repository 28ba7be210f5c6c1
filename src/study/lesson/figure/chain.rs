//! A chain's figures.

use dashu_ratio::RBig;
use strum::{IntoStaticStr, VariantArray};

use super::{Number, nothing, quantity};
use crate::chain::figures::Figures;
use crate::chain::spectrum::distance;
use crate::markov::{Eigenvalue, Part, StateId, Success, reliable_modulus};
use crate::study::lesson::phrase::Phrase;
use crate::{Error, MarkovChain, Result};

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
enum Quantity {
    Mean,
    Variance,
    Deviation,
    Stationary,
    LongRun,
    Return,
    Reward,
    Earned,
    Chance,
    Steps,
    Move,
    Position,
    Visits,
    Distance,
    States,
    Transient,
    Classes,
    Closed,
    Period,
    Second,
    Ones,
    Modulus,
}

struct Asked<'a> {
    quantity: Quantity,
    words: Phrase,
    chain: &'a MarkovChain,
    exact: bool,
}

pub(super) fn number(words: Phrase, chain: &MarkovChain, exact: bool) -> Result<Number> {
    let mut asked = Asked { quantity: quantity(&words.name, "a chain")?, words, chain, exact };
    let number = asked.answer()?;
    asked.words.refuse_rest().map(|()| number)
}

/// How many of them equal 1; or else the modulus of the one with a `rank`.
pub(super) fn of_eigenvalues(
    words: &mut Phrase,
    eigenvalues: &[Eigenvalue],
    counts_ones: bool,
) -> Result<Number> {
    if counts_ones {
        return Ok(Number::Count(
            eigenvalues.iter().filter(|one| one.value == 1.0.into()).count() as u64
        ));
    }
    modulus(reliable_modulus(eigenvalues, words.need::<usize>("rank")?.wrapping_sub(1)))
}

fn modulus(reliable: Option<f64>) -> Result<Number> {
    let modulus = reliable.ok_or_else(|| Error::refused("no reliable eigenvalue has that rank"))?;
    // Only five decimals are right, so the dust that rounding leaves of a 0 is no figure.
    Ok(Number::Float(if modulus < 5e-6 { 0.0 } else { modulus }))
}

impl Asked<'_> {
    fn answer(&mut self) -> Result<Number> {
        use Quantity::*;
        let chain = self.chain;
        let classes = &self.chain.classes;
        let count = |count: usize| Ok(Number::Count(count as u64));
        match self.quantity {
            Mean | Variance | Deviation | Reward | Earned => self.of_the_figures(None),
            Stationary | LongRun | Return => {
                self.state("to").and_then(|to| self.of_the_figures(Some(to)))
            }
            Chance | Steps => self.of_a_passage(),
            Move | Position => self.position(),
            Visits => self.visits(),
            Distance => {
                let chain = self.started()?;
                Ok(Number::Float(distance(
                    &chain.position(self.words.need("after")?)?,
                    &chain.long_run()?,
                )))
            }
            States => count(chain.len()),
            Transient => count(classes.transient().count()),
            Classes => count(classes.all.len()),
            Closed | Ones => count(classes.closed().count()),
            Period => count(
                classes
                    .of_state(self.started()?.start.states()[0])
                    .period
                    .ok_or_else(|| nothing(&self.words))?,
            ),
            Second => modulus(chain.spectrum()?.second_modulus),
            Modulus => of_eigenvalues(&mut self.words, &chain.spectrum()?.eigenvalues, false),
        }
    }

    /// An option cannot hold a space, so `_` may stand for one.
    fn listed(&self, names: &str) -> Result<Vec<StateId>> {
        self.chain
            .listed(names)
            .or_else(|error| self.chain.listed(&names.replace('_', " ")).map_err(|_| error))
    }

    fn one(&self, name: &str) -> Result<StateId> {
        match self.listed(name)?[..] {
            [state] => Ok(state),
            _ => Err(Error::refused("one state is needed here, and not a list")),
        }
    }

    fn state(&mut self, key: &str) -> Result<StateId> {
        self.words.need::<String>(key).and_then(|name| self.one(&name))
    }

    /// The chain, from the state that is asked about.
    fn started(&mut self) -> Result<MarkovChain> {
        let from = self.words.take::<String>("from")?.map(|name| self.one(&name)).transpose()?;
        Ok(from.map_or_else(|| self.chain.clone(), |state| self.chain.started_in(state)))
    }

    fn of_the_figures(&mut self, to: Option<StateId>) -> Result<Number> {
        let is_from_anywhere = matches!(self.quantity, Quantity::Stationary | Quantity::Return);
        let chain = if is_from_anywhere { self.chain.clone() } else { self.started()? };
        let to = to.unwrap_or_default();
        if self.quantity == Quantity::Return && chain.classes.is_transient(to) {
            return Err(Error::refused("a transient state has no mean time to return"));
        }
        let number = Number::either(
            self.exact,
            || self.pick(chain.figures()?, to),
            || self.pick(chain.exact_figures()?, to),
        )?;
        Ok(match (self.quantity, number) {
            (Quantity::Return, Number::Fraction(share)) => Number::Fraction(RBig::ONE / share),
            (Quantity::Return, Number::Float(share)) => Number::Float(share.recip()),
            (Quantity::Deviation, _) => Number::Float(chain.figures()?.variance.sqrt()),
            (_, number) => number,
        })
    }

    fn pick<T>(&self, mut figures: Figures<T>, to: StateId) -> Result<T> {
        let reward = figures.reward.ok_or_else(|| Error::refused("this chain has no `[rewards]`"));
        Ok(match self.quantity {
            Quantity::Mean => figures.mean,
            Quantity::Variance | Quantity::Deviation => figures.variance,
            Quantity::LongRun => figures.long_run.swap_remove(to.index()),
            Quantity::Reward => reward?.per_step,
            Quantity::Earned => reward?.until_closed,
            _ => figures.stationary.swap_remove(to.index()),
        })
    }

    fn of_a_passage(&mut self) -> Result<Number> {
        let reach = self.words.need::<String>("reach").and_then(|names| self.listed(&names))?;
        let avoid = self
            .words
            .take::<String>("avoid")?
            .map_or(Ok(Vec::new()), |names| self.listed(&names))?;
        let passage = self.started()?.passage(&reach, &avoid)?;
        let within = self.words.take("within")?;
        Number::either(
            self.exact,
            || self.of_success(passage.success(within)?),
            || self.of_success(passage.exact_success(within)?),
        )
    }

    fn of_success<T>(&self, success: Success<T>) -> Result<T> {
        if self.quantity == Quantity::Chance {
            Ok(success.chance)
        } else {
            success.mean_steps.ok_or_else(|| nothing(&self.words))
        }
    }

    fn position(&mut self) -> Result<Number> {
        let chain = self.started()?;
        let to = self.state("to")?;
        let steps = if self.quantity == Quantity::Move { 1 } else { self.words.need("after")? };
        let exactly = || Ok(chain.exact_position(steps)?[to].clone());
        Number::either(self.exact, || Ok(chain.position(steps)?[to]), exactly)
    }

    /// The start's row of N.
    fn visits(&mut self) -> Result<Number> {
        let chain = self.started()?;
        let to = self.state("to")?;
        let mut matrix = chain.matrix(Part::N)?;
        matrix.columns.retain(|&state| state == to);
        if matrix.columns.is_empty() {
            return Err(Error::refused("visits are counted only in a transient state"));
        }
        let column = chain.entries(&matrix, 1, true)?.fractions.unwrap_or_default();
        let parts = matrix
            .rows
            .iter()
            .zip(column)
            .map(|(&from, entries)| chain.start.fraction(from) * &entries[0]);
        Ok(Number::Fraction(parts.fold(RBig::ZERO, |sum, part| sum + part)))
    }
}

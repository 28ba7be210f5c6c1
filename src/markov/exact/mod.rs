//! A chain's figures as fractions.

mod dixon;
mod fraction;
mod steps;

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::absorbing::{Clock, Link};
use super::state::StateId;
use crate::Result;
pub use dixon::{Exact, Fractions};
pub(super) use dixon::{afford, bits_of};
pub use fraction::Fraction;

impl Exact<'_> {
    /// The expected sum of `gain` over a walk's links, from each state.
    fn total(&self, gain: impl Fn(StateId, Link) -> UBig) -> Result<Fractions> {
        let chain = self.chain;
        let mut gains = vec![UBig::ZERO; chain.len()];
        for state in chain.live_states() {
            let links = chain.links(state).iter().zip(chain.law(state).shares());
            gains[state] = links.map(|(&link, share)| share * gain(state, link)).sum();
        }
        if gains.iter().all(UBig::is_zero) {
            return Ok(Fractions::zeros(chain.len()));
        }
        self.solve(gains)
    }

    pub fn means(&self, clock: Clock) -> Result<Fractions> {
        self.total(|_, link| link.cost(clock).into())
    }

    /// The chance that a walk ends in a state that `counts`.
    pub fn endings(&self, counts: impl Fn(StateId) -> bool) -> Result<Fractions> {
        let chain = self.chain;
        let is_certain = !chain.has_link(|link| link.ends() && !counts(link.to()));
        let mut chances =
            self.total(|_, link| (!is_certain && link.ends() && counts(link.to())).into())?;
        for state in chain.states() {
            let is_one = if chain.is_live(state) { is_certain } else { counts(state) };
            if is_one {
                chances.numerators[state] = chances.denominator.clone();
            }
        }
        Ok(chances)
    }

    /// The expected steps taken from the states that `count`: a sum of columns of N.
    pub fn steps_from(&self, count: impl Fn(StateId) -> bool) -> Result<Fractions> {
        self.earned(|from| count(from).into())
    }

    /// The expected sum of `gain` over the states that a walk steps from.
    pub fn earned(&self, gain: impl Fn(StateId) -> UBig) -> Result<Fractions> {
        self.total(|from, _| gain(from))
    }

    /// `means` are those of [`Self::means`].
    pub fn variance(&self, from: StateId, clock: Clock, means: &Fractions) -> Result<RBig> {
        let gain = |_, link: Link| {
            let cost = link.cost(clock);
            (&means.denominator * cost + &means.numerators[link.to()] * 2_u8) * cost
        };
        Ok(self.total(gain)?.get(from) / &means.denominator - means.get(from).sqr())
    }

    /// The mean of the walks that end as `endings` counts; `None` if there are none.
    pub fn mean_given(
        &self,
        from: StateId,
        clock: Clock,
        endings: &Fractions,
    ) -> Result<Option<RBig>> {
        Ok(self.means_given(clock, endings)?(from))
    }

    /// The same from any state.
    pub fn means_given<'e>(
        &self,
        clock: Clock,
        endings: &'e Fractions,
    ) -> Result<impl Fn(StateId) -> Option<RBig> + use<'e>> {
        let total = self.total(|_, link| &endings.numerators[link.to()] * link.cost(clock))?;
        Ok(move |from: StateId| {
            let chance = &endings.numerators[from];
            (!chance.is_zero()).then(|| total.get(from) / chance)
        })
    }
}

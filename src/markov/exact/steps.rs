//! Fractions that are found a step at a time.

use std::collections::VecDeque;

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::dixon::{Exact, Fractions, afford, bits_of};
use crate::Result;
use crate::markov::absorbing::{AbsorbingChain, Clock, Link};
use crate::markov::{StateId, common_denominator};

impl AbsorbingChain {
    /// The least denominator of one step. Refuses if `counts` of them would take too long.
    fn denominator_for(&self, counts: u64) -> Result<UBig> {
        let totals = self.laws().iter().map(|law| law.total());
        let common = totals.fold(UBig::ONE, common_denominator);
        let bits = counts as f64 * bits_of(&common);
        let words = bits / 64.0 + 20.0;
        let passes = counts as f64 + (self.len() / 8) as f64;
        afford(passes * words * (self.link_count() as f64 + words), bits).map(|()| common)
    }

    /// The chance of each state after `steps` steps.
    pub fn exact_spread(&self, from: StateId, steps: u64) -> Result<Fractions> {
        let common = self.denominator_for(steps)?;
        let mut spread = Fractions::zeros(self.len());
        spread.numerators[from] = UBig::ONE;
        for _ in 0..steps {
            let mut next = vec![UBig::ZERO; self.len()];
            for state in self.states().filter(|&state| !spread.numerators[state].is_zero()) {
                let law = self.law(state);
                let mass = &spread.numerators[state] * (&common / law.total());
                for (link, share) in self.links(state).iter().zip(law.shares()) {
                    next[if self.is_live(state) { link.to() } else { state }] += &mass * share;
                }
            }
            spread = Fractions { numerators: next, denominator: spread.denominator * &common };
        }
        Ok(spread)
    }

    /// The chance of ending at each of the first `counts` counts: in `target`, if there is one.
    pub fn exact_distribution(
        &self,
        from: StateId,
        clock: Clock,
        counts: u64,
        target: Option<StateId>,
    ) -> Result<Vec<RBig>> {
        let common = self.denominator_for(counts)?;
        // The links that take no time are a small chain of their own.
        let is_timed = |state, branch: usize| self.links(state)[branch].cost(clock) > 0;
        let outside = StateId::new(self.len());
        let instants = self.stopped(1, |state, branch| is_timed(state, branch).then_some(outside));
        let solves = (counts * (1 + counts / 16)) as usize;
        let has_instants = self.has_link(|link| link.cost(clock) == 0);
        let within_count = has_instants.then(|| Exact::new(&instants, solves)).transpose()?;
        let is_counted =
            |link: Link| link.ends() && target.is_none_or(|target| target == link.to());

        // By state, the chance of ending at each of the last few counts, over one denominator.
        let mut earlier =
            VecDeque::from(vec![Fractions::zeros(self.len()); self.highest_cost(clock)]);
        let next_count = |count| {
            let mut gains = vec![UBig::ZERO; self.len()];
            for state in self.live_states() {
                for (&link, share) in self.links(state).iter().zip(self.law(state).shares()) {
                    match link.cost(clock) as usize {
                        _ if count == 1 && is_counted(link) => gains[state] += share,
                        0 => {}
                        cost => gains[state] += share * &earlier[cost - 1].numerators[link.to()],
                    }
                }
            }
            let mut chances = match &within_count {
                Some(exact) => exact.solve(gains)?,
                None => self.over(&common, gains),
            };
            let denominator = &chances.denominator * &earlier[0].denominator;
            earlier.pop_back();
            for older in &mut earlier {
                older.expand(&chances.denominator);
            }
            chances.denominator = denominator;
            earlier.push_front(chances);
            Ok(earlier[0].get(from))
        };
        (1..=counts).map(next_count).collect()
    }

    /// Each state's gain over the total of its law, as a fraction over `common`.
    fn over(&self, common: &UBig, mut gains: Vec<UBig>) -> Fractions {
        for state in self.live_states().filter(|&state| self.law(state).total() != common) {
            gains[state] *= common / self.law(state).total();
        }
        Fractions { numerators: gains, denominator: common.clone() }
    }
}

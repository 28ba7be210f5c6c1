//! A sweep that spares most states a look at their links, which is what takes the time.
//!
//! Where a link passes over a state that nothing leads to, that state is lent the value of the
//! link's end. Then, for most states, every link just reads the value a fixed way above.

use std::ops::Range;

use super::front::sweep;
use crate::markov::absorbing::{AbsorbingChain, Link};
use crate::markov::state::StateId;

/// The stretches that a sweep takes at a time.
const BLOCK: usize = 256;
const SAMPLE: usize = 200;

#[derive(Debug)]
enum Stretch {
    Plain(Range<u32>),
    /// States that must go by their links.
    Linked(Range<u32>),
    Lent {
        state: StateId,
        from: StateId,
    },
}

#[derive(Debug)]
pub struct Stencil {
    laws: Vec<Vec<f64>>,
    /// The chance of each stride, from 1; empty if the chain does not suit.
    kernel: Vec<f64>,
    /// Descending.
    stretches: Vec<Stretch>,
    /// For each state, whether some link stays on it.
    stays: Vec<bool>,
}

/// The distances that many links go, ascending, as judged from some rows in the middle.
fn usual_strides(chain: &AbsorbingChain) -> Vec<isize> {
    let middle = chain.states().skip(chain.len().saturating_sub(SAMPLE) / 2);
    let sample: Vec<_> = middle.filter(|&state| chain.is_live(state)).take(SAMPLE).collect();
    let mut strides = Vec::new();
    for &from in &sample {
        let stride = |link: &Link| link.to().index() as isize - from.index() as isize;
        strides.extend(chain.links(from).iter().map(stride));
    }
    strides.sort_unstable();
    strides
        .chunk_by(isize::eq)
        .filter(|run| 2 * run.len() > sample.len())
        .map(|run| run[0])
        .collect()
}

/// It suits a chain of one law, whose links usually go a short way up.
fn kernel(laws: &[Vec<f64>], strides: &[isize]) -> Option<Vec<f64>> {
    let ([chances], &[lowest, .., highest]) = (laws, strides) else { return None };
    let is_short = lowest > 0 && highest <= 2 * strides.len() as isize;
    let chance = |stride| strides.binary_search(&stride).map_or(0.0, |branch| chances[branch]);
    (is_short && strides.len() == chances.len()).then(|| (1..=highest).map(chance).collect())
}

impl Stencil {
    pub fn new(chain: &AbsorbingChain, stays: Vec<bool>) -> Self {
        let laws: Vec<_> = chain.laws().iter().map(|law| law.chances().to_vec()).collect();
        let strides = usual_strides(chain);
        let kernel = kernel(&laws, &strides).unwrap_or_default();
        let mut is_unused: Vec<_> = chain.states().map(|state| !chain.is_live(state)).collect();
        for link in chain.states().flat_map(|state| chain.links(state)).filter(|link| link.ends()) {
            is_unused[link.to()] = false;
        }
        let mut lenders: Vec<_> = chain.states().collect();
        let mut is_plain = vec![false; chain.len()];
        let below_top = |state: &StateId| state.index() + kernel.len() < chain.len();
        for state in chain.live_states().take_while(|_| !kernel.is_empty()).filter(below_top) {
            let reads_right = |(link, &stride): (&Link, &isize)| {
                let usual = StateId::new(state.index() + stride as usize);
                // A value from between the two would be lent before the sweep renewed it.
                let may_borrow = is_unused[usual] && !(state..usual).contains(&link.to());
                if may_borrow && lenders[usual] == usual && !link.ends() {
                    lenders[usual] = link.to();
                }
                !link.ends() && lenders[usual] == link.to() && (may_borrow || link.to() == usual)
            };
            is_plain[state] = chain.links(state).iter().zip(&strides).all(reads_right);
        }
        let mut stretches = Vec::new();
        for state in chain.states().rev() {
            let index = state.index() as u32;
            match (stretches.last_mut(), is_plain[state], lenders[state]) {
                (_, _, from) if from != state => stretches.push(Stretch::Lent { state, from }),
                (Some(Stretch::Plain(run)), true, _) => run.start = index,
                (Some(Stretch::Linked(run)), false, _) => run.start = index,
                (_, true, _) => stretches.push(Stretch::Plain(index..index + 1)),
                (_, false, _) => stretches.push(Stretch::Linked(index..index + 1)),
            }
        }
        Self { laws, kernel, stretches, stays }
    }

    /// As [`sweep`] over every state, but it leaves the lent values in `totals`.
    pub fn sweep(&self, chain: &AbsorbingChain, gain: impl Fn(StateId) -> f64, totals: &mut [f64]) {
        let leaving = |state| -> f64 {
            let away = chain.moves(state).filter(|(_, link)| link.to() != state);
            away.map(|(chance, _)| chance).sum()
        };
        let scaled = |state, sum: f64| if self.stays[state] { sum / leaving(state) } else { sum };
        let wide = |run: &Range<u32>| run.start as usize..run.end as usize;
        for block in self.stretches.chunks(BLOCK) {
            // Reading the far ends together lets the memory fetch them together.
            let far = |stretch: &Stretch| match *stretch {
                Stretch::Lent { from, .. } => totals[from].to_bits(),
                _ => 0,
            };
            std::hint::black_box(block.iter().map(far).fold(0, |bits, value| bits ^ value));
            for stretch in block {
                match stretch {
                    &Stretch::Lent { state, from } => totals[state] = totals[from],
                    Stretch::Linked(run) => {
                        sweep(chain, &self.laws, wide(run), &gain, scaled, totals)
                    }
                    Stretch::Plain(run) => self.sweep_plain(wide(run), &gain, totals),
                }
            }
        }
    }

    #[inline(always)]
    fn sweep_plain(&self, run: Range<usize>, gain: impl Fn(StateId) -> f64, totals: &mut [f64]) {
        let mut nearest = totals[run.end];
        for index in run.rev() {
            let further =
                totals[index + 2..][..self.kernel.len() - 1].iter().zip(&self.kernel[1..]);
            let own = gain(StateId::new(index));
            let sum = further.rev().fold(own, |sum, (total, chance)| sum + chance * total);
            nearest = sum + self.kernel[0] * nearest;
            totals[index] = nearest;
        }
    }
}

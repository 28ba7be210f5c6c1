//! First-step equations, solved step by step as one would by hand.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use crate::chain::Chain;
use crate::chain::graph::{Graph, Link};
use crate::text::joined;

/// A constant, plus a multiple of each unknown.
#[derive(Clone, Default)]
struct Sum {
    constant: RBig,
    terms: BTreeMap<usize, RBig>,
}

impl Sum {
    fn add(&mut self, weight: &RBig, other: &Self) {
        self.constant += weight * &other.constant;
        other
            .terms
            .iter()
            .for_each(|(&state, share)| *self.terms.entry(state).or_default() += weight * share);
    }

    fn substitute(&mut self, state: usize, value: &Self) {
        if let Some(weight) = self.terms.remove(&state) {
            self.add(&weight, value);
        }
    }
}

pub struct Equations<'a> {
    chain: &'a Chain,
    symbol: char,
    /// The right-hand side for each state that can be reached.
    sides: BTreeMap<usize, Sum>,
}

impl<'a> Equations<'a> {
    pub fn for_mean(chain: &'a Chain) -> Self {
        Self::new(chain, &chain.graph, 'm', |_| true)
    }

    /// The chance to end with one of `graph`'s winning links.
    pub fn for_chance(chain: &'a Chain, graph: &Graph) -> Self {
        Self::new(chain, graph, 'h', Link::wins)
    }

    fn new(chain: &'a Chain, graph: &Graph, symbol: char, counts: fn(Link) -> bool) -> Self {
        let side = |state: usize| {
            let mut sum = Sum::default();
            for (face, &link) in graph.row(state).iter().enumerate() {
                let terms = (!link.ends()).then_some((link.to(), RBig::ONE)).into_iter().collect();
                sum.add(
                    &chain.board.die.exact_chance(face),
                    &Sum { constant: u8::from(counts(link)).into(), terms },
                );
            }
            (state, sum)
        };
        let reached = chain.reachable();
        Self {
            chain,
            symbol,
            sides: graph.live_states().filter(|&state| reached[state]).map(side).collect(),
        }
    }

    fn unknown(&self, state: usize) -> String {
        format!("{}({})", self.symbol, self.chain.state(state))
    }

    fn spell(&self, sum: &Sum) -> String {
        let term = |(&state, weight): (&usize, &RBig)| {
            if weight.is_one() {
                self.unknown(state)
            } else {
                format!("{weight}·{}", self.unknown(state))
            }
        };
        let constant =
            (!sum.constant.is_zero() || sum.terms.is_empty()).then(|| sum.constant.to_string());
        joined(constant.into_iter().chain(sum.terms.iter().map(term)), " + ")
    }

    /// As HTML: each equation from the top down, with what is known put in; then the values.
    pub fn worked(&self) -> String {
        let (mut solved, mut lines) = (Vec::<(usize, Sum)>::new(), Vec::new());
        for (&state, side) in self.sides.iter().rev() {
            let mut sum = side.clone();
            solved.iter().for_each(|(higher, value)| sum.substitute(*higher, value));
            let mut steps = vec![self.unknown(state), self.spell(side), self.spell(&sum)];
            steps.dedup();
            let mut line = steps.join(" = ");
            if let Some(own) = sum.terms.remove(&state) {
                let rest = std::mem::take(&mut sum);
                sum.add(&(RBig::ONE / (RBig::ONE - own)), &rest);
                line += &format!(", so {} = {}", self.unknown(state), self.spell(&sum));
            }
            lines.push(line);
            solved.push((state, sum));
        }
        let mut values = Vec::<(usize, Sum)>::new();
        for (state, mut sum) in solved.into_iter().rev() {
            values.iter().for_each(|(lower, value)| sum.substitute(*lower, value));
            values.push((state, sum));
        }
        let values = values
            .iter()
            .map(|(state, value)| format!("{} = {}", self.unknown(*state), value.constant));
        format!(
            "<p>{}</p>\n<p>Going back up: {}.</p>\n",
            lines.join("<br>\n"),
            joined(values, ", ")
        )
    }
}

//! First-step equations: a state's unknown, in terms of those of the states that it leads to.

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::absorbing::AbsorbingChain;
use super::state::StateId;
use super::stochastic::StochasticMatrix;

/// A right-hand side: a constant, plus a multiple of each state's unknown.
#[derive(Clone, Default)]
pub struct Equation {
    pub constant: RBig,
    pub terms: BTreeMap<StateId, RBig>,
}

impl AbsorbingChain {
    /// A row of P: the chance of each state that one step can lead to.
    pub fn exact_row(&self, from: StateId) -> BTreeMap<StateId, RBig> {
        if !self.is_live(from) {
            return [(from, RBig::ONE)].into();
        }
        let law = self.law(from);
        let mut shares = BTreeMap::<_, UBig>::new();
        for (link, share) in self.links(from).iter().zip(law.shares()) {
            *shares.entry(link.to()).or_default() += share;
        }
        let chance = |share: UBig| RBig::from_parts(share.into(), law.total().clone());
        shares.into_iter().map(|(to, share)| (to, chance(share))).collect()
    }
}

impl StochasticMatrix {
    /// What flows into `state`: a column of P.
    pub fn balance(&self, state: StateId) -> Equation {
        let inflows = self.states().map(|from| (from, self.row(from).fraction(state)));
        Equation {
            constant: RBig::ZERO,
            terms: inflows.filter(|(_, chance)| !chance.is_zero()).collect(),
        }
    }
}

impl Equation {
    /// That of the mean number of steps from `state`.
    pub fn for_mean(chain: &AbsorbingChain, state: StateId) -> Self {
        if chain.is_live(state) {
            Self { constant: RBig::ONE, terms: chain.exact_row(state) }
        } else {
            Self::default()
        }
    }

    /// Leaves out the states where a walk is over, whose unknowns are 0.
    pub fn without_ends(mut self, chain: &AbsorbingChain) -> Self {
        self.terms.retain(|&state, _| chain.is_live(state));
        self
    }

    /// Puts `value` in place of the unknown of `state`.
    pub fn substitute(&mut self, state: StateId, value: &Self) {
        if let Some(weight) = self.terms.remove(&state) {
            self.add(&weight, value);
        }
    }

    /// Takes the unknown of `state`, whose equation this is, over to the left. Gives whether it was there.
    pub fn isolate(&mut self, state: StateId) -> bool {
        let Some(own) = self.terms.remove(&state) else { return false };
        let rest = std::mem::take(self);
        self.add(&(RBig::ONE / (RBig::ONE - own)), &rest);
        true
    }

    fn add(&mut self, weight: &RBig, other: &Self) {
        self.constant += weight * &other.constant;
        for (&state, share) in &other.terms {
            *self.terms.entry(state).or_default() += weight * share;
        }
    }
}

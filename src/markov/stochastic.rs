//! A chain that need not end: for each state, where one step leads.

use std::collections::BTreeMap;

use dashu_base::Gcd;
use dashu_int::UBig;
use dashu_ratio::RBig;
use nalgebra::DMatrix;

use super::absorbing::{AbsorbingChain, Link};
use super::law::{Law, whole_numbers};
use super::state::StateId;

/// Chances over states: a row of P, or where a walk starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// Ascending; each has a chance above 0.
    to: Vec<StateId>,
    law: Law,
}

impl Row {
    pub fn certain(state: StateId) -> Self {
        Self { to: vec![state], law: Law::new(vec![UBig::ONE]) }
    }

    /// Scales the weights to add up to 1. None may be negative, and one must be positive.
    pub fn new(weights: impl IntoIterator<Item = (StateId, RBig)>) -> Self {
        let mut sums = BTreeMap::<_, RBig>::new();
        for (state, weight) in weights.into_iter().filter(|(_, weight)| !weight.is_zero()) {
            *sums.entry(state).or_default() += weight;
        }
        let (to, sums): (_, Vec<_>) = sums.into_iter().unzip();
        let shares = whole_numbers(&sums).0;
        let unit = shares.iter().fold(UBig::ZERO, |unit, share| unit.gcd(share));
        Self { to, law: Law::new(shares.into_iter().map(|share| share / &unit).collect()) }
    }

    pub fn states(&self) -> &[StateId] {
        &self.to
    }

    pub fn law(&self) -> &Law {
        &self.law
    }

    /// The one state that it leads to, if there is no other.
    pub fn only(&self) -> Option<StateId> {
        self.to.first().copied().filter(|_| self.to.len() == 1)
    }

    pub fn chances(&self) -> impl Iterator<Item = (StateId, f64)> {
        self.to.iter().copied().zip(self.law.chances().iter().copied())
    }

    pub fn shares(&self) -> impl Iterator<Item = (StateId, &UBig)> {
        self.to.iter().copied().zip(self.law.shares())
    }

    pub fn fractions(&self) -> impl Iterator<Item = (StateId, RBig)> {
        self.shares().map(|(to, share)| (to, self.part(share)))
    }

    pub fn share(&self, to: StateId) -> Option<&UBig> {
        self.to.binary_search(&to).ok().map(|place| &self.law.shares()[place])
    }

    pub fn fraction(&self, to: StateId) -> RBig {
        self.share(to).map_or(RBig::ZERO, |share| self.part(share))
    }

    fn part(&self, share: &UBig) -> RBig {
        RBig::from_parts(share.clone().into(), self.law.total().clone())
    }

    /// The chances of all of `count` states.
    pub fn spread(&self, count: usize) -> Vec<f64> {
        let mut spread = vec![0.0; count];
        for (state, chance) in self.chances() {
            spread[state] = chance;
        }
        spread
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StochasticMatrix {
    rows: Vec<Row>,
}

impl StochasticMatrix {
    pub fn new(rows: Vec<Row>) -> Self {
        Self { rows }
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn move_count(&self) -> usize {
        self.rows.iter().map(|row| row.to.len()).sum()
    }

    pub fn states(&self) -> impl DoubleEndedIterator<Item = StateId> + Clone + use<> {
        (0..self.len()).map(StateId::new)
    }

    pub fn row(&self, from: StateId) -> &Row {
        &self.rows[from]
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// P. Rows are "from".
    pub fn matrix(&self) -> DMatrix<f64> {
        let mut matrix = DMatrix::zeros(self.len(), self.len());
        for (from, row) in self.rows.iter().enumerate() {
            for (to, chance) in row.chances() {
                matrix[(from, to.index())] = chance;
            }
        }
        matrix
    }

    /// Where a walk is one step after `start`.
    pub fn after(&self, start: &Row) -> Row {
        let onward = |(from, chance): (StateId, RBig)| {
            self.rows[from].fractions().map(move |(to, next)| (to, next * &chance))
        };
        Row::new(start.fractions().flat_map(onward))
    }

    /// The state that [`Self::stopped`] adds.
    pub fn origin(&self) -> StateId {
        StateId::new(self.len())
    }

    /// A chain whose walks begin in [`Self::origin`], with the step `first`, and stop on coming
    /// to a state that has an `end`. They are then in that end, which is its own end too.
    pub fn stopped(&self, first: &Row, end: impl Fn(StateId) -> Option<StateId>) -> AbsorbingChain {
        let rows: Vec<_> = self.rows.iter().chain([first]).collect();
        let laws = rows.iter().map(|row| row.law.clone()).collect();
        let live = self.states().map(|state| end(state).is_none()).chain([true]).collect();
        let fill = |from: StateId, links: &mut [Link]| {
            for (link, &to) in links.iter_mut().zip(&rows[from].to) {
                *link = Link::new(end(to).unwrap_or(to), 1);
            }
        };
        AbsorbingChain::new(laws, live, StateId::index, fill)
    }
}

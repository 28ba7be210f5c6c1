//! The two matrices that come from the stationary laws: the limit of Pⁿ, and the reversed chain.

use std::ops::Div;

use dashu_ratio::RBig;

use crate::Result;
use crate::base::bulk;
use crate::chain::figures::{Scalar, stationary_shares};
use crate::markov::{
    AbsorbingChain, Class, Classes, Exact, Fundamental, Part, Row, StateId, StochasticMatrix,
};

pub struct LongRunMatrix<'a> {
    transitions: &'a StochasticMatrix,
    classes: Classes,
    part: Part,
}

impl<'a> LongRunMatrix<'a> {
    pub fn new(transitions: &'a StochasticMatrix, part: Part) -> Self {
        Self { transitions, classes: Classes::of(transitions), part }
    }

    /// A list of rows, as is the next.
    pub fn floats(&self) -> Result<Vec<Vec<f64>>> {
        self.rows(
            |class| self.transitions.stationary(class),
            |stopped, ends| {
                let fundamental = Fundamental::new(stopped)?;
                bulk::try_map(ends, |&end| fundamental.endings(end))
            },
        )
    }

    pub fn fractions(&self) -> Result<Vec<Vec<RBig>>> {
        self.rows(
            |class| self.transitions.exact_stationary(class),
            |stopped, ends| {
                let exact = Exact::new(stopped, ends.len())?;
                bulk::try_map(ends, |&own| {
                    let endings = exact.endings(|end| end == own)?;
                    Ok(self.transitions.states().map(|from| endings.get(from)).collect())
                })
            },
        )
    }

    /// `endings` gives, for each of a stopped chain's ends, the chance of it from each state.
    fn rows<T: Scalar + Div<Output = T>>(
        &self,
        law: impl Fn(&Class) -> Result<Vec<T>>,
        endings: impl Fn(&AbsorbingChain, &[StateId]) -> Result<Vec<Vec<T>>>,
    ) -> Result<Vec<Vec<T>>> {
        let Self { transitions, classes, .. } = self;
        let stationary = stationary_shares(classes, law)?;
        // A closed class is known by its first state.
        let end =
            |state| Some(classes.of_state(state)).filter(|it| it.is_closed).map(|it| it.states[0]);
        if self.part == Part::Reversed {
            let closed: Vec<_> =
                transitions.states().filter(|&state| end(state).is_some()).collect();
            let back = |from: StateId, to: StateId| match transitions.row(to).fraction(from) {
                chance if chance.is_zero() => T::default(),
                chance => T::of(&chance) * stationary[to].clone() / stationary[from].clone(),
            };
            return Ok(bulk::map(&closed, |&from| {
                closed.iter().map(|&to| back(from, to)).collect()
            }));
        }
        let ends: Vec<_> = classes.closed().map(|class| class.states[0]).collect();
        let has_transients = classes.has_transients();
        let stopped = has_transients.then(|| transitions.stopped(&Row::certain(ends[0]), end));
        let endings =
            stopped.map(|stopped| endings(&stopped, &ends)).transpose()?.unwrap_or_default();
        let entry = |from: StateId, to: StateId| match (end(from), end(to)) {
            (Some(own), Some(other)) if own == other => stationary[to].clone(),
            (None, Some(other)) => {
                endings[ends.partition_point(|&end| end < other)][from].clone()
                    * stationary[to].clone()
            }
            _ => T::default(),
        };
        let states: Vec<_> = transitions.states().collect();
        Ok(bulk::map(&states, |&from| states.iter().map(|&to| entry(from, to)).collect()))
    }
}

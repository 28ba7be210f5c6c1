//! The stationary law of a closed class, in floats and in fractions.

mod censor;

use dashu_ratio::RBig;

use super::classes::Class;
use super::exact::Exact;
use super::state::StateId;
use super::stochastic::StochasticMatrix;
use crate::Result;
use crate::base::bulk;

impl StochasticMatrix {
    /// For each of the states of a closed class. Each is right to 1e-12 of itself.
    pub fn stationary(&self, class: &Class) -> Result<Vec<f64>> {
        censor::stationary(self, &class.states)
    }

    pub fn exact_stationary(&self, class: &Class) -> Result<Vec<RBig>> {
        let weights = self.balancing(class).map_or_else(|| self.visits_between(class), Ok)?;
        let sum = weights.iter().fold(RBig::ZERO, |sum, weight| sum + weight);
        Ok(bulk::map(&weights, |weight| weight / &sum))
    }

    /// Whether, in the long run, each move of a closed class is as frequent as its reverse.
    pub fn is_reversible(&self, class: &Class) -> bool {
        self.balancing(class).is_some()
    }

    /// Weights under which each move is as frequent as its reverse, if there are any.
    fn balancing(&self, class: &Class) -> Option<Vec<RBig>> {
        let place = |state| class.states.binary_search(&state).ok();
        // Each is a state's weight over the total of its law.
        let mut weights = vec![None; class.states.len()];
        weights[0] = Some(RBig::ONE);
        let mut found = vec![class.states[0]];
        for next in 0..class.states.len() {
            let from = *found.get(next)?;
            let weight = weights[place(from)?].clone()?;
            for (to, share) in self.row(from).shares() {
                let balanced = &weight * share / self.row(to).share(from)?;
                match &mut weights[place(to)?] {
                    Some(known) if *known != balanced => return None,
                    Some(_) => {}
                    unknown => {
                        *unknown = Some(balanced);
                        found.push(to);
                    }
                }
            }
        }
        let whole = |(weight, &state): (Option<RBig>, &StateId)| {
            Some(weight? * self.row(state).law().total())
        };
        weights.into_iter().zip(&class.states).map(whole).collect()
    }

    /// The expected visits to each state, between two visits to the first.
    fn visits_between(&self, class: &Class) -> Result<Vec<RBig>> {
        let first = class.states[0];
        let is_other = |state| class.states[1..].binary_search(&state).is_ok();
        let chain = self.stopped(self.row(first), |state| (!is_other(state)).then_some(state));
        let exact = Exact::new(&chain, class.states.len())?;
        let visits = |&state: &StateId| {
            if state == first {
                Ok(RBig::ONE)
            } else {
                Ok(exact.steps_from(|from| from == state)?.get(self.origin()))
            }
        };
        bulk::try_map(&class.states, visits)
    }
}

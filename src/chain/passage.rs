//! Questions about when a chain first comes to some states.

use super::MarkovChain;
use crate::base::text::quoted;
use crate::markov::{Class, Passage, StateId};
use crate::{Error, Result};

impl MarkovChain {
    /// Counted from the first step, so from a state of `reach` it is a return.
    pub(crate) fn passage(&self, reach: &[StateId], avoid: &[StateId]) -> Result<Passage> {
        if let Some(&both) = reach.iter().find(|state| avoid.contains(state)) {
            let name = quoted(&self.names[both]);
            return Err(Error::refused(format!("{name} is both to be reached and to be avoided")));
        }
        Passage::by_states(&self.transitions, &self.transitions.after(&self.start), reach, avoid)
    }

    /// The way into a closed class. Its first step is the one to the start, so it counts one more.
    pub(crate) fn entry(&self) -> Result<Passage> {
        Passage::by_states(&self.transitions, &self.start, &self.recurrent(), &[])
    }

    /// The states of the closed classes.
    pub(crate) fn recurrent(&self) -> Vec<StateId> {
        self.ids().filter(|&state| !self.classes.is_transient(state)).collect()
    }

    /// Whether all the rows of Pⁿ tend to the same one.
    pub(crate) fn forgets(&self) -> bool {
        self.classes.closed().count() == 1 && !self.classes.closed().any(Class::is_periodic)
    }

    /// Whether the chain is sure to start in a closed class.
    pub(crate) fn starts_closed(&self) -> bool {
        !self.start.states().iter().any(|&state| self.classes.is_transient(state))
    }
}

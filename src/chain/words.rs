//! What a chain is, in a lecturer's words.

use std::collections::BTreeSet;

use super::MarkovChain;
use crate::base::text::{
    LONGEST_LIST, capitalised, counted, grouped, joined, list, nearest, quoted,
};
use crate::markov::{Class, StateId};

pub const NO_SECOND: &str =
    "The second largest modulus is not known, because its eigenvalue is unreliable.";

/// Advice for a name that no state has.
pub fn for_unknown(name: &str, names: &[String]) -> String {
    let is_alike = |known: &&str| known.to_lowercase() == name.trim().to_lowercase();
    let known = || names.iter().map(String::as_str);
    match known().find(is_alike).or_else(|| nearest(name, known()).filter(|_| name.len() > 2)) {
        Some(nearest) => format!("did you mean {}?", quoted(nearest)),
        None => format!("did you mean {}?", list(known().map(quoted), "or")),
    }
}

/// "absorbing", "recurrent" or "transient".
pub fn kind(class: &Class) -> &'static str {
    match class.is_closed {
        true if class.is_absorbing() => "absorbing",
        true => "recurrent",
        false => "transient",
    }
}

impl MarkovChain {
    /// "rain, fine or snow".
    pub(crate) fn named(&self, states: &[StateId], conjunction: &str) -> String {
        list(states.iter().map(|&state| &self.names[state]), conjunction)
    }

    /// "{rain, fine, snow}".
    pub(crate) fn in_braces(&self, states: &[StateId]) -> String {
        let more = (states.len() > LONGEST_LIST)
            .then(|| format!("and {} more", grouped((states.len() - LONGEST_LIST) as u64)));
        let names = states.iter().take(LONGEST_LIST).map(|&state| self.names[state].clone());
        format!("{{{}}}", joined(names.chain(more), ", "))
    }

    /// "rain", or "rain (1/2) or snow (1/2)".
    pub(crate) fn start_in_words(&self) -> String {
        let with_chance =
            |(state, chance): (StateId, _)| format!("{} ({chance})", self.names[state]);
        match self.start.only() {
            Some(state) => self.names[state].clone(),
            None => list(self.start.fractions().map(with_chance), "or"),
        }
    }

    /// "irreducible, period 2", or "3 classes, 2 absorbing states".
    pub(crate) fn shape(&self) -> String {
        let closed = self.classes.closed().count() as u64;
        match &self.classes.all[..] {
            [Class { period: Some(period @ 2..), .. }] => format!("irreducible, period {period}"),
            [_] => "irreducible, aperiodic".into(),
            all if self.classes.closed().all(Class::is_absorbing) => {
                format!("{} classes, {}", all.len(), counted(closed, "absorbing state"))
            }
            all => format!("{} classes, {closed} closed", all.len()),
        }
    }

    /// "3 states; irreducible, aperiodic".
    pub(crate) fn contents(&self) -> String {
        format!("{}; {}", counted(self.len() as u64, "state"), self.shape())
    }

    /// Whether it is irreducible, and which classes are of which kind.
    pub(crate) fn classes_in_words(&self) -> String {
        if let [class] = &self.classes.all[..] {
            let period = match class.period {
                Some(period @ 2..) => format!("It has period {period}."),
                _ => "It is aperiodic.".into(),
            };
            return format!(
                "The chain is irreducible: every state can reach every other, so all are \
                 recurrent. {period}"
            );
        }
        let mut words =
            format!("The chain is not irreducible: it has {} classes.", self.classes.all.len());
        for wanted in ["transient", "recurrent", "absorbing"] {
            let classes = self.classes.all.iter().filter(|class| kind(class) == wanted);
            let told = list(classes.map(|class| self.in_braces(&class.states)), "and");
            if !told.is_empty() {
                words += &format!("\n{}: {told}.", capitalised(wanted));
            }
        }
        words
    }

    /// Whether Pⁿ converges, and to what.
    pub(crate) fn powers_in_words(&self) -> String {
        let periodic = self.classes.closed().filter(|class| class.is_periodic());
        let periods = BTreeSet::from_iter(periodic.filter_map(|class| class.period));
        let limit = match self.classes.closed().count() {
            1 => "every row tends to the stationary law",
            _ => {
                "each row tends to a mixture of the closed classes' laws, by its chance of ending \
                 in each"
            }
        };
        if periods.is_empty() {
            return format!("Pⁿ converges: {limit}.");
        }
        let periods = list(periods, "and period");
        format!(
            "Pⁿ does not converge: it keeps cycling, with period {periods}. Averaged over time, \
             {limit}."
        )
    }

    /// What the second largest modulus of an eigenvalue means.
    pub(crate) fn forgetting_in_words(&self, second: Option<f64>) -> &'static str {
        match self.classes.closed().count() {
            _ if self.len() == 1 => "A chain of one state has nothing to forget.",
            _ if second.is_none() => NO_SECOND,
            _ if second == Some(0.0) => {
                "The chain forgets its start altogether, within a few steps."
            }
            _ if self.forgets() => {
                "Over many steps, the distance from the long run shrinks by that factor a step."
            }
            1 => "The chain is periodic, so it never forgets where in its cycle it began.",
            _ => {
                "The eigenvalue 1 comes once for each closed class, and the chain never forgets \
                 which one it entered."
            }
        }
    }

    /// Whether the stationary law is the only one.
    pub(crate) fn laws_in_words(&self) -> String {
        match self.classes.closed().count() {
            1 => "The stationary law is the only one.".into(),
            count => format!(
                "The stationary law is not unique: each of the {count} closed classes has its \
                 own, and every mixture of them is stationary too."
            ),
        }
    }
}

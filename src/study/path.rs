//! The chance that a chain's next steps are just these.

use dashu_ratio::RBig;

use super::{Exactness, Figure, Site, Subject};
use crate::Result;
use crate::base::limits::PATH_STEPS;

pub fn path(subject: &Subject, sites: &[Site], exactness: Exactness) -> Result<Figure> {
    let chain = subject.chain("a path")?;
    PATH_STEPS.check(sites.len() as f64)?;
    let first = chain.transitions.after(&chain.start);
    let mut row = &first;
    let mut chance = RBig::ONE;
    for state in subject.states_on(sites) {
        chance *= row.fraction(state);
        row = chain.transitions.row(state);
    }
    // What is possible is never given as 0.
    let least = if chance.is_zero() { 0.0 } else { f64::MIN_POSITIVE };
    let value = chance.to_f64().value().max(least);
    Ok(Figure { value, exact: (exactness != Exactness::Floats).then_some(chance) })
}

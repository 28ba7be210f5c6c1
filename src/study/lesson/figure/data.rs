//! The figures of the data that a chain was fitted to.

use strum::{IntoStaticStr, VariantArray};

use super::asked::{Asked, Number};
use crate::chain::fit::Estimate;
use crate::markov::Verdict;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum DataQuantity {
    Count,
    Error,
    Independence,
    Markov,
}

pub fn number(
    asked: &mut Asked,
    estimate: Option<&Estimate>,
    quantity: DataQuantity,
) -> Result<Number> {
    let advice = "this figure goes with data, as in `chain = \"days.txt fit\"`";
    let estimate = estimate.ok_or_else(|| Error::refused(advice))?;
    let p_value = |test: Option<Verdict>| test.map(|test| Number::from(test.p_value));
    let number = match quantity {
        DataQuantity::Count => {
            let (from, to) = (asked.site("from")?, asked.site("to")?);
            let rows = asked.subject.sites().filter(|&row| from.is_none_or(|from| from == row));
            let count = |row: u32| {
                let counts = estimate.counts(row as usize);
                to.map_or(counts.iter().sum(), |to| counts[to as usize])
            };
            Some(Number::Count(rows.map(count).sum()))
        }
        DataQuantity::Error => {
            let from = asked.site("from")?.ok_or_else(|| asked.words.lacks("from"))?;
            let to = asked.to()?;
            estimate.standard_errors(from as usize).map(|errors| errors[to].into())
        }
        DataQuantity::Independence => p_value(estimate.independence),
        DataQuantity::Markov => p_value(estimate.markov),
    };
    number.ok_or_else(|| asked.nothing())
}

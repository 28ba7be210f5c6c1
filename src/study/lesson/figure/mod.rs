//! The figures that a lesson can quote, such as `{mean players=2}`.

mod asked;
mod board;
mod chain;
mod guess;

use super::phrase::Phrase;
use crate::base::text::{grouped, percent, trimmed};
use crate::study::{Figure, Subject};
use crate::{Error, Result};
use asked::{Asked, Number};

/// A figure as a lesson quotes it.
#[derive(Clone)]
pub struct Quotation {
    pub text: String,
    pub value: f64,
}

impl Quotation {
    pub fn work_out(text: &str, subject: &Subject) -> Result<Self> {
        let mut words = Phrase::split(text)?;
        let exact = words.flag("exact")?;
        let mut writing = words.part(&["places", "percent"]);
        let number = match subject {
            Subject::Board(odds, _) => {
                let (words, odds) = board::changed(words, odds)?;
                let asked = Asked { words, subject: Subject::board(odds.clone()), exact };
                asked.answer(|asked, quantity| board::number(asked, &odds, quantity))?
            }
            Subject::Chain(chain) => {
                let asked = Asked { words, subject: subject.clone(), exact };
                asked.answer(|asked, quantity| chain::number(asked, chain, quantity))?
            }
        };
        let value = match number {
            Number::Count(count) => {
                writing.refuse_rest()?;
                return Ok(Self { text: grouped(count), value: count as f64 });
            }
            Number::Figure(Figure { value, .. }) if !exact => value,
            Number::Figure(Figure { exact: Some(fraction), .. }) => {
                writing.name += " exact";
                writing.refuse_rest()?;
                return Ok(Self { text: fraction.to_string(), value: fraction.to_f64().value() });
            }
            Number::Figure(_) => {
                let name = writing.name;
                return Err(Error::refused(format!("`{name}` cannot be given as a fraction here")));
            }
        };
        let places = writing.take::<u8>("places")?.map(|places| usize::from(places.min(12)));
        let text = if writing.flag("percent")? {
            percent(value, places.unwrap_or(1))
        } else {
            trimmed(value, places.unwrap_or(4))
        };
        Ok(Self { text, value })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::named::Named;

    #[test]
    fn a_figure_of_both_kinds_hides_none_of_either() {
        for name in asked::SharedQuantity::names() {
            assert!(board::Quantity::named(name).is_none(), "{name}");
            assert!(chain::ChainQuantity::named(name).is_none(), "{name}");
        }
    }
}

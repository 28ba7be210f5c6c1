//! The figures that a lesson can quote, such as `{mean players=2}`.

mod asked;
mod board;
mod chain;
mod data;
mod guess;

use super::phrase::Phrase;
use super::topic::Topic;
use crate::base::named::Named;
use crate::base::text::{grouped, percent, printable, trimmed};
use crate::study::{Figure, Subject};
use crate::{Error, Result};
use asked::{Asked, Number};
use data::DataQuantity;

/// A figure as a lesson quotes it.
#[derive(Clone)]
pub struct Quotation {
    pub text: String,
    pub value: f64,
}

impl Quotation {
    /// An answer: a figure, or a number that the lesson's writer has worked out.
    pub fn answer(text: &str, topic: &Topic) -> Result<Self> {
        let text = text.trim_matches(['{', '}', ' ']);
        let written = Self { text: printable(text), value: f64::NAN };
        match written.value_of(text) {
            Ok(value) => Ok(Self { value, ..written }),
            Err(_) => Self::work_out(text, topic),
        }
    }

    pub fn work_out(text: &str, Topic { subject, estimate }: &Topic) -> Result<Self> {
        let mut words = Phrase::split(text)?;
        let exact = words.flag("exact")?;
        let mut writing = words.part(&["places", "percent"]);
        let number = match subject {
            _ if DataQuantity::named(&words.name).is_some() => {
                let asked = Asked { words, subject: subject.clone(), exact };
                asked
                    .answer(|asked, quantity| data::number(asked, estimate.as_deref(), quantity))?
            }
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
        } else if (1e4..1e15).contains(&value) && (value - value.round()).abs() < 1e-5 {
            grouped(value.round() as u64)
        } else {
            trimmed(value, places.unwrap_or(4))
        };
        Ok(Self { text, value })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_of_both_kinds_hides_none_of_either() {
        for name in [asked::SharedQuantity::names(), DataQuantity::names()].concat() {
            assert!(board::Quantity::named(name).is_none(), "{name}");
            assert!(chain::ChainQuantity::named(name).is_none(), "{name}");
        }
    }
}

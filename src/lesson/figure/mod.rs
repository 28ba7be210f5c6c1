//! The figures that a lesson can quote, such as `{mean players=2}`.

mod board;
mod chain;

use dashu_ratio::RBig;

use super::Shown;
use super::phrase::Phrase;
use crate::named::Named;
use crate::text::{grouped, percent, quoted, suggestion, trimmed};
use crate::{Error, Result};
pub use board::squares;

pub struct Figure {
    pub text: String,
    pub value: f64,
}

enum Number {
    Count(u64),
    Float(f64),
    Fraction(RBig),
}

impl Number {
    /// The fraction if it is wanted, and otherwise the float.
    fn either(
        exact: bool,
        float: impl FnOnce() -> Result<f64>,
        fraction: impl FnOnce() -> Result<RBig>,
    ) -> Result<Self> {
        if exact { fraction().map(Self::Fraction) } else { float().map(Self::Float) }
    }
}

fn quantity<T: Named>(name: &str, of: &str) -> Result<T> {
    let advice = || suggestion(name, &T::names());
    T::named(name).ok_or_else(|| {
        Error::refused(format!("{} is not a figure of {of}; {}", quoted(name), advice()))
    })
}

fn nothing(words: &Phrase) -> Error {
    Error::refused(format!("there is no `{}` here", words.name))
}

impl Figure {
    pub fn work_out(text: &str, shown: &Shown) -> Result<Self> {
        let mut words = Phrase::split(text)?;
        let exact = words.flag("exact")?;
        let mut writing = words.part(&["places", "percent"]);
        let number = match shown {
            Shown::Board(exhibit) => board::number(words, &exhibit.odds, exact)?,
            Shown::Chain(exhibit) => chain::number(words, &exhibit.chain, exact)?,
        };
        let value = match number {
            Number::Count(count) => {
                return writing
                    .refuse_rest()
                    .map(|()| Self { text: grouped(count), value: count as f64 });
            }
            Number::Fraction(fraction) if exact => {
                writing.name += " exact";
                return writing.refuse_rest().map(|()| Self {
                    text: fraction.to_string(),
                    value: fraction.to_f64().value(),
                });
            }
            Number::Float(_) if exact => {
                return Err(Error::refused(format!(
                    "`{}` cannot be given as a fraction here",
                    writing.name
                )));
            }
            Number::Fraction(fraction) => fraction.to_f64().value(),
            Number::Float(value) => value,
        };
        let places = writing.take::<u8>("places")?.map(|places| usize::from(places.min(12)));
        let text = if writing.flag("percent")? {
            percent(value, places.unwrap_or(1))
        } else {
            trimmed(value, places.unwrap_or(4))
        };
        Ok(Self { text, value })
    }

    /// Whether a typed number, fraction or percentage is this figure, to the digits that were typed.
    pub fn is_matched_by(&self, guess: &str) -> bool {
        let is_above_one = guess.parse().is_ok_and(|number: f64| number > 1.0);
        let is_percent = guess.ends_with('%') || (self.text.ends_with('%') && is_above_one);
        let target = self.value * if is_percent { 100.0 } else { 1.0 };
        let number = guess.trim_end_matches('%').trim();
        let parse = |text: &str| text.trim().parse::<f64>().unwrap_or(f64::NAN);
        let places = number.split_once('.').map_or(0, |(_, places)| places.len() as i32);
        let (value, slack) = match number.split_once('/') {
            Some((above, below)) => (parse(above) / parse(below), 1e-9),
            None => (parse(number), 0.5 * 0.1_f64.powi(places)),
        };
        (value - target).abs() <= slack.min(0.02 * target.abs()) + 1e-12
    }
}

//! The figures that a lesson can quote, such as `{mean players=2}`.

mod board;
mod chain;

use dashu_ratio::RBig;

use super::Shown;
use super::phrase::Phrase;
use crate::base::named::Named;
use crate::base::text::{grouped, percent, quoted, suggestion, trimmed};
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
    /// A unit may follow it, and a comma may group thousands or begin the decimals.
    pub fn is_matched_by(&self, guess: &str) -> bool {
        let guess =
            guess.trim_end_matches(|last: char| last.is_alphabetic() || " .".contains(last));
        let guess = guess.replace('−', "-").replace(' ', "");
        let readings = [guess.replace(',', ""), guess.replace(',', ".")];
        guess == self.text || readings.iter().any(|reading| self.is_near(reading))
    }

    fn is_near(&self, guess: &str) -> bool {
        let parse = |text: &str| text.parse::<f64>().unwrap_or(f64::NAN);
        let is_percent = guess.ends_with('%') || (self.text.ends_with('%') && parse(guess) > 1.0);
        let target = self.value * if is_percent { 100.0 } else { 1.0 };
        let number = guess.trim_end_matches('%');
        let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
        let places = digits.split_once('.').map_or(0, |(_, places)| places.len());
        let (value, slack) = match number.split_once('/') {
            Some((above, below)) => (parse(above) / parse(below), 1e-9 * target.abs()),
            None => (parse(number), 0.5 * 10_f64.powf(parse(exponent) - places as f64)),
        };
        target.is_finite()
            && (value - target).abs() <= slack.min(0.02 * target.abs()) + 1e-12 * target.abs()
    }
}

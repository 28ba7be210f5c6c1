//! The words of a file or a flag, each with its place, so that a fault can point at it.

use std::num::IntErrorKind;

use dashu_int::IBig;
use dashu_ratio::RBig;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::limits::{DIGITS, Limit, NUMBER};
use super::report::{Fault, Place};
use super::text::{folded, joined, printable, quoted};
use crate::Result;

/// The format of every file that this release writes.
pub const FORMAT: i64 = 1;

/// A value and where it was written.
#[derive(Clone, Copy, Debug, Default)]
pub struct At<T> {
    pub value: T,
    pub place: Place,
}

impl<T> At<T> {
    pub fn nowhere(value: T) -> Self {
        Self { value, place: Place::Nowhere }
    }

    pub fn with<U>(&self, value: U) -> At<U> {
        At { value, place: self.place }
    }

    pub fn within(&self, limit: Limit, asked: i64) -> Result<(), Fault> {
        let excess = limit.excess(asked.unsigned_abs() as f64);
        excess.map_or(Ok(()), |excess| Err(Fault::new(self.place, excess, "make it smaller")))
    }
}

pub type Word = At<String>;

impl Word {
    pub fn is_not(&self, what: &str, help: impl Into<String>) -> Fault {
        Fault::new(self.place, format!("{} is not {what}", quoted(&self.value)), help)
    }

    /// Its text as one safe line. One that is too long is refused, since a cut would lose words.
    pub fn line(&self, limit: Limit) -> Result<String, Fault> {
        let line = printable(&joined(self.value.split_whitespace(), " "));
        self.within(limit, line.chars().count() as i64).map(|()| line)
    }

    pub fn number(&self) -> Result<At<i64>, Fault> {
        // Spreadsheets write 30 as 30.0.
        let text = self.value.trim();
        let digits = text.strip_suffix(".0").unwrap_or(text);
        digits.parse().map(|number| self.with(number)).map_err(|error: std::num::ParseIntError| {
            match error.kind() {
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                    let excess = NUMBER.excess(digits.parse().map_or(f64::INFINITY, f64::abs));
                    Fault::new(self.place, excess.unwrap_or_default(), "make it smaller")
                }
                _ => self.is_not("a whole number", "write it with digits alone, as in `12`"),
            }
        })
    }
}

pub type TomlKey<'a> = Spanned<DeString<'a>>;

pub type Item<'a> = Spanned<DeValue<'a>>;

pub fn word(item: &Item) -> Result<Word, Fault> {
    let place = item.span().into();
    let value = match item.get_ref() {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) if number.radix() == 10 => number.as_str().to_owned(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.to_string(), |n| n.to_string()),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Datetime(date) => date.to_string(),
        DeValue::Array(_) | DeValue::Table(_) => {
            let help = "write a number or a word, without brackets";
            return Err(Fault::new(place, "one value is needed here", help));
        }
    };
    Ok(At { value, place })
}

pub fn key_word(name: &TomlKey) -> Word {
    At { value: name.get_ref().to_string(), place: name.span().into() }
}

/// Comes first, because a later format may have keys that would be called unknown.
pub fn check_format(table: &DeTable) -> Result<(), Fault> {
    for (_, item) in table.iter().filter(|(name, _)| folded(name.get_ref()) == "format") {
        let At { value, place } = word(item)?.number()?;
        if value != FORMAT {
            let help = if value > FORMAT {
                "install a newer ladders to open it"
            } else {
                "write `format = 1`"
            };
            let message =
                format!("this file is in format {value}, and this program reads format {FORMAT}");
            return Err(Fault::new(place, message, help));
        }
    }
    Ok(())
}

/// The exact value of a decimal. The bounds keep `1e999999999` from being worked out.
pub fn decimal(text: &str) -> Option<RBig> {
    let text = text.trim().to_lowercase();
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (whole, places) = digits.split_once('.').unwrap_or((digits, ""));
    let is_plain = !whole.contains('_') && places.bytes().all(|byte| byte.is_ascii_digit());
    if digits.len() as u64 > DIGITS.most || !is_plain {
        return None;
    }
    let number = RBig::from(format!("{whole}{places}").parse::<IBig>().ok()?);
    let exponent =
        exponent.parse::<isize>().ok().filter(|exponent| (-400..400).contains(exponent))?;
    let power = exponent - places.len() as isize;
    let scale = RBig::from(IBig::from(10_u8).pow(power.unsigned_abs()));
    Some(if power < 0 { number / scale } else { number * scale })
}

//! Chances and rewards as people write them, read exactly.

use dashu_base::BitTest;
use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::base::limits::DIGITS;
use crate::base::report::{Fault, Place};
use crate::base::text::quoted;
use crate::base::word::decimal;
use crate::markov::common_denominator;

/// A float has lost digits below this.
const SMALLEST: f64 = 1e-300;
/// What a subtraction in floats can leave of a 0 is above this.
const DUST: f64 = -1e-12;

/// `0.25`, `0,25`, `1/4`, `25%` or `¼`.
pub fn parse(text: &str) -> Option<RBig> {
    let text = text.trim();
    if let Some(percent) = text.strip_suffix('%') {
        return Some(plain(percent)? / RBig::from(100_u8));
    }
    let spelt = GLYPHS.iter().find(|(glyph, _)| *glyph == text).map_or(text, |(_, spelt)| spelt);
    match spelt.split_once(['/', '⁄']) {
        Some((above, below)) => {
            Some(plain(above)? / plain(below).filter(|below| !below.is_zero())?)
        }
        None => plain(text),
    }
}

/// What a word processor makes of a fraction.
const GLYPHS: [(&str, &str); 5] =
    [("½", "1/2"), ("⅓", "1/3"), ("⅔", "2/3"), ("¼", "1/4"), ("¾", "3/4")];

fn plain(text: &str) -> Option<RBig> {
    if text.ends_with(',') { None } else { decimal(&text.replace(',', ".").replace('−', "-")) }
}

pub fn float(number: &RBig) -> f64 {
    number.to_f64().value()
}

/// Dust below 0 is let through, for the draft to sweep. `place` is only worked out for a fault.
pub fn chance(text: &str, place: impl Fn() -> Place) -> Result<RBig, Fault> {
    let fault =
        |what: &str, help: &str| Err(Fault::new(place(), format!("{} {what}", quoted(text)), help));
    match parse(text) {
        None if is_date(text) => fault(
            "is a date, and not a chance",
            "a spreadsheet turns 1/2 into a date; type `=1/2` there, or a decimal",
        ),
        None => fault("is not a chance", "write a number such as 0.25, \"1/4\" or \"25%\""),
        Some(chance) if chance.to_f64_fast() < DUST => {
            fault("is a negative chance", "a chance is from 0 to 1")
        }
        Some(chance) if chance > RBig::ZERO && chance.to_f64_fast() < SMALLEST => {
            fault("is too small a chance to work with", "write 0, or at least 1e-300")
        }
        Some(chance) => Ok(chance),
    }
}

/// As in "2-Jan", "01. Feb" or "1/2/2024".
pub fn is_date(text: &str) -> bool {
    let parts: Vec<_> = text.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).collect();
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &str| part.chars().count() == 3 && part.chars().all(char::is_alphabetic);
    match parts[..] {
        [one, other] => is_number(one) && is_month(other) || is_month(one) && is_number(other),
        [day, month, year] => {
            [day, month, year].into_iter().all(is_number)
                && ['-', '/', '.'].into_iter().any(|mark| text.matches(mark).count() == 2)
        }
        _ => false,
    }
}

pub fn reward(text: &str, place: Place) -> Result<RBig, Fault> {
    let message = || format!("{} is not a reward", quoted(text));
    let fault = || Fault::new(place, message(), "write a number such as 10 or -2.5, below 1e100");
    parse(text).filter(|reward| float(reward).abs() < 1e100).ok_or_else(fault)
}

/// Refuses numbers whose sum would be very long.
pub fn check_digits<'a>(
    numbers: impl Iterator<Item = &'a RBig>,
    place: Place,
) -> Result<(), Fault> {
    let mut common = UBig::ONE;
    for number in numbers {
        common = common_denominator(common, number.denominator());
        if let Some(excess) = DIGITS.excess(common.bit_len() as f64 * 2_f64.log10()) {
            let help = "write these fractions as decimals";
            return Err(Fault::new(place, excess + " or more", help));
        }
    }
    Ok(())
}

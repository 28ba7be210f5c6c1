//! Reading a guess at a figure: a number, a fraction or a percentage, perhaps with a unit after it.

use super::Quotation;
use crate::base::text::trimmed;
use crate::{Error, Result};

const LARGEST_GUESS: f64 = 1e100;

/// A guess on the figure's own scale.
struct Reading {
    value: f64,
    /// How far it may have been rounded.
    slack: f64,
}

/// Without its unit and its spaces.
fn bare(guess: &str) -> String {
    let guess = guess.trim_end_matches(|last: char| last.is_alphabetic() || " .".contains(last));
    guess.replace('−', "-").replace(" in ", "/").replace(' ', "")
}

impl Quotation {
    /// Whether a guess is this figure, to the digits that were typed.
    pub fn is_matched_by(&self, guess: &str) -> bool {
        let size = self.value.abs();
        let is_near = |reading: &Reading| {
            (reading.value - self.value).abs() <= reading.slack.min(0.02 * size) + 1e-12 * size
        };
        bare(guess) == self.text || (size.is_finite() && self.readings(guess).iter().any(is_near))
    }

    /// Whether a guess is within a twentieth of it.
    pub fn is_approached_by(&self, guess: &str) -> bool {
        let is_near = |it: &Reading| (it.value - self.value).abs() <= 0.05 * self.value.abs();
        self.value.is_finite() && self.readings(guess).iter().any(is_near)
    }

    /// The one value that a guess can mean.
    pub fn value_of(&self, guess: &str) -> Result<f64> {
        match &self.readings(guess)[..] {
            [only] => Ok(only.value),
            [] => {
                Err(Error::refused("That is not a number. Type one such as 12, 0.25, 1/4 or 25%."))
            }
            _ => Err(Error::refused(
                "That comma could mean thousands or decimals. Leave it out, or use a point.",
            )),
        }
    }

    /// A value, written as this figure is.
    pub fn spell(&self, value: f64) -> String {
        if self.text.ends_with('%') {
            format!("{}%", trimmed(100.0 * value, 2))
        } else {
            trimmed(value, 4)
        }
    }

    /// A comma may group thousands or begin the decimals.
    fn readings(&self, guess: &str) -> Vec<Reading> {
        let is_mixed_number =
            guess.split_once('/').is_some_and(|(above, _)| above.trim().contains(' '));
        if is_mixed_number {
            return Vec::new();
        }
        let guess = bare(guess);
        let digits = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count();
        let can_group = guess.contains(',')
            && !guess.trim_start_matches('-').starts_with(['0', ','])
            && guess.split(',').skip(1).all(|part| digits(part) == 3);
        let spellings = [can_group.then(|| guess.replace(',', "")), Some(guess.replace(',', "."))];
        spellings.iter().flatten().filter_map(|guess| self.read(guess)).collect()
    }

    fn read(&self, guess: &str) -> Option<Reading> {
        let parse = |text: &str| text.parse::<f64>().ok();
        let number = guess.trim_end_matches('%');
        let (value, slack) = match number.split_once('/') {
            Some((above, below)) => {
                let value = parse(above)? / parse(below)?;
                (value, 1e-9 * value.abs())
            }
            None => {
                let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
                let places = digits.split_once('.').map_or(0, |(_, places)| places.len());
                (parse(number)?, 0.5 * 10_f64.powf(parse(exponent)? - places as f64))
            }
        };
        let is_percent = guess.ends_with('%') || (self.text.ends_with('%') && value > 1.0);
        let scale = if is_percent { 100.0 } else { 1.0 };
        (value.abs() <= LARGEST_GUESS)
            .then_some(Reading { value: value / scale, slack: slack / scale })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guess_has_one_value_or_a_reason() {
        let mean = Quotation { text: "8.6".into(), value: 8.6 };
        let chance = Quotation { text: "41.2%".into(), value: 0.412 };
        let typed = ["12 rolls", "8,6", "0,125", "1,234.5", "1 000", "43 / 5", "−2", "25 %", "1e3"];
        let values = [12.0, 8.6, 0.125, 1234.5, 1000.0, 8.6, -2.0, 0.25, 1000.0];
        assert_eq!(typed.map(|guess| mean.value_of(guess).unwrap()), values);
        assert_eq!(
            ["40", "0.4", "2/5", "40%"].map(|guess| chance.value_of(guess).unwrap()),
            [0.4; 4]
        );
        for guess in ["lots", "1/0", "0/0", "1e999", "inf", "NaN", "8 3/5", "1,234", "=1+1"] {
            assert!(mean.value_of(guess).is_err(), "{guess}");
        }
    }
}

//! The figures that a lesson can quote, such as `{mean players=2}`.

use std::collections::BTreeMap;
use std::ops::{Add, Sub};
use std::str::FromStr;

use dashu_ratio::RBig;
use strum::{IntoStaticStr, VariantArray};

use crate::board::Square;
use crate::board::draft::Draft;
use crate::board::key::Key;
use crate::limits::require_players;
use crate::markov::{Effort, StateId, too_long};
use crate::named::Named;
use crate::odds::check::Checked;
use crate::odds::fractions::{self, ExactOdds};
use crate::odds::matrix::{Matrix, Part};
use crate::odds::race::Precision;
use crate::odds::spectrum::Spectrum;
use crate::rules::End;
use crate::text::{decimal, grouped, percent, quoted, suggestion};
use crate::{Error, Odds, Result, Unit, Until};

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
enum Quantity {
    Mean,
    Median,
    Mode,
    Min,
    Deviation,
    Win,
    Lose,
    Move,
    Visits,
    Playing,
    Ended,
    Sum,
    States,
    Decay,
    Ones,
}

impl Quantity {
    /// The options that it uses, besides changes to the board and how it is written.
    fn options(self) -> &'static [&'static str] {
        use Quantity::*;
        match self {
            Mean | Win => &["from", "players"],
            Median | Mode | Min | Deviation | Lose => &["from"],
            Move | Visits => &["from", "to"],
            Playing | Ended | Sum => &["from", "after"],
            States | Decay | Ones => &[],
        }
    }

    fn is_count(self) -> bool {
        matches!(self, Self::Median | Self::Mode | Self::Min | Self::States | Self::Ones)
    }
}

/// A name, then `key=value` words and bare flags.
pub struct Phrase {
    pub name: String,
    options: BTreeMap<String, String>,
}

impl Phrase {
    pub fn split(text: &str) -> Result<Self> {
        let mut words = text.split_whitespace();
        let name = words.next().unwrap_or_default().into();
        let mut options = BTreeMap::new();
        for (key, value) in words.map(|word| word.split_once('=').unwrap_or((word, ""))) {
            if options.insert(key.to_lowercase(), value.to_owned()).is_some() {
                return Err(Error::refused(format!("{} is given twice", quoted(key))));
            }
        }
        Ok(Self { name, options })
    }

    fn flag(&mut self, key: &str) -> Result<bool> {
        match self.options.remove(key).as_deref() {
            None => Ok(false),
            Some("") => Ok(true),
            Some(_) => Err(Error::refused(format!("`{key}` takes no value"))),
        }
    }

    /// An option that is silently ignored would put a wrong number in the lesson.
    fn refuse_unused(&self, quantity: Quantity) -> Result<()> {
        let has = |option: &&&str| self.options.contains_key(**option);
        let mut asking = ["from", "to", "after", "players"].iter().filter(has);
        let writing = ["places", "percent"].iter().find(has);
        let is_whole = quantity.is_count() || self.options.contains_key("exact");
        let unused = asking.find(|option| !quantity.options().contains(option));
        let exact = if unused.is_some() || quantity.is_count() { "" } else { " exact" };
        match unused.or(writing.filter(|_| is_whole)) {
            Some(option) => {
                Err(Error::refused(format!("`{}{exact}` does not use `{option}`", quantity.name())))
            }
            None => Ok(()),
        }
    }

    fn take<T: FromStr>(&mut self, key: &str) -> Result<Option<T>> {
        let parse = |value: String| {
            value.parse().map_err(|_| {
                Error::refused(format!("{} is not a value for `{key}`", quoted(&value)))
            })
        };
        self.options.remove(key).map(parse).transpose()
    }

    /// The options that have not been taken change the board, as their flags would.
    pub fn change(&self, draft: &mut Draft) -> Result<()> {
        if let Some(squares) = self.options.get("remove") {
            draft.remove_listed(squares);
        }
        for (name, value) in self.options.iter().filter(|(name, _)| *name != "remove") {
            match Key::named(name) {
                _ if name == "add" => draft.add_listed(value),
                Some(key) => draft.change(key, value),
                None => {
                    return Err(Error::refused(format!(
                        "{} is neither an option nor a key of a board",
                        quoted(name)
                    )));
                }
            }
        }
        Ok(())
    }
}

pub struct Figure {
    pub text: String,
    pub value: f64,
}

enum Number {
    Count(u64),
    Float(f64),
    Fraction(RBig),
}

struct Asked {
    quantity: Quantity,
    from: Option<Square>,
    to: Option<Square>,
    after: Option<u64>,
    players: Option<usize>,
    exact: bool,
}

impl Figure {
    pub fn work_out(text: &str, odds: &Odds) -> Result<Self> {
        let mut words = Phrase::split(text)?;
        let Some(quantity) = Quantity::named(&words.name) else {
            let advice = suggestion(&words.name, &Quantity::names());
            return Err(Error::refused(format!(
                "{} is not a figure; {advice}",
                quoted(&words.name)
            )));
        };
        words.refuse_unused(quantity)?;
        let (exact, as_percent) = (words.flag("exact")?, words.flag("percent")?);
        let asked = Asked {
            quantity,
            from: words.take("from")?,
            to: words.take("to")?,
            after: words.take("after")?,
            players: words.take("players")?,
            exact,
        };
        let places = words
            .take::<u8>("places")?
            .map_or(if as_percent { 1 } else { 4 }, |places| usize::from(places.min(12)));
        let value = if words.options.is_empty() {
            asked.answer(odds)?
        } else {
            let mut draft = odds.board().draft();
            words.change(&mut draft)?;
            asked.answer(&Checked::new(draft)?.solve()?)?
        };
        let value = match value {
            Number::Count(count) => return Ok(Self { text: grouped(count), value: count as f64 }),
            Number::Fraction(fraction) if exact => {
                return Ok(Self { text: fraction.to_string(), value: fraction.to_f64().value() });
            }
            Number::Float(_) if exact => {
                let name = quantity.name();
                return Err(Error::refused(format!("`{name}` cannot be given as a fraction here")));
            }
            Number::Fraction(fraction) => fraction.to_f64().value(),
            Number::Float(value) => value,
        };
        let text = match decimal(value, places) {
            _ if as_percent => percent(value, places),
            text if text.contains('.') && !text.contains('e') => {
                text.trim_end_matches('0').trim_end_matches('.').into()
            }
            text => text,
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

impl Asked {
    fn answer(&self, odds: &Odds) -> Result<Number> {
        use Quantity::*;
        let (model, square) = (odds.model(), self.from.unwrap_or(odds.board().start));
        let from = model.checked(square)?;
        let needs =
            |option: &str| Error::refused(format!("`{}` needs `{option}=`", self.quantity.name()));
        let to = || model.checked(self.to.ok_or_else(|| needs("to"))?);
        let after = || self.after.ok_or_else(|| needs("after"));
        let (length, exact) = (|| odds.length(square, Unit::Rolls), || ExactOdds::new(model, 1));
        if let Some(players) = self.players {
            require_players(players)?;
            let lineup = model.lineup(&vec![square; players])?;
            let race = odds.contest(&lineup, Precision::Exact, &Effort::default()).race()?;
            return match self.quantity {
                Mean => Ok(Number::Float(race.mean_rounds)),
                Win => Ok(Number::Float(race.wins[0])),
                _ => Err(Error::refused("`players=` goes only with `mean` and `win`")),
            };
        }
        let end = if self.quantity == Win { End::Win } else { End::Lose };
        Ok(match self.quantity {
            Mean if self.exact => Number::Fraction(exact()?.means(Unit::Rolls)?.get(from)),
            Mean => Number::Float(odds.means(Unit::Rolls)[from]),
            Median => Number::Count(length()?.median.ok_or_else(too_long)?),
            Mode => Number::Count(length()?.mode.ok_or_else(too_long)?),
            Min => Number::Count(length()?.min),
            Deviation => Number::Float(length()?.variance.sqrt()),
            Win | Lose if self.exact => Number::Fraction(exact()?.chances(end)?.get(from)),
            Win => Number::Float(odds.win(from)),
            Lose => Number::Float(odds.fate(square)?.lose),
            Move => {
                Number::Fraction(model.chain().exact_row(from).remove(&to()?).unwrap_or_default())
            }
            Visits => Number::Fraction(exact()?.rolls_from(to()?)?.get(from)),
            Playing | Ended | Sum => self.series(odds, from, after()?)?,
            States => Number::Count(Matrix::new(model, Part::Q, false)?.rows.len() as u64),
            Decay => Number::Float(Spectrum::of(odds, false)?.decay),
            Ones => {
                let eigenvalues = Spectrum::of(odds, false)?.eigenvalues;
                Number::Count(
                    eigenvalues.iter().filter(|one| one.value == 1.0.into()).count() as u64
                )
            }
        })
    }

    fn series(&self, odds: &Odds, from: StateId, rolls: u64) -> Result<Number> {
        let is_live = odds.model().end(from).is_none();
        if self.exact {
            let endings = fractions::distribution(odds.model(), from, Unit::Rolls, rolls)?;
            return Ok(Number::Fraction(self.of_series(is_live, endings)));
        }
        let lengths =
            odds.distribution_from(from, Unit::Rolls, Until::Count(rolls), &Effort::default())?;
        Ok(Number::Float(match self.quantity {
            // A tiny remainder would not survive the subtractions.
            Quantity::Playing => lengths.remaining,
            _ => self.of_series(is_live, lengths.probabilities),
        }))
    }

    /// Still playing after the `endings`, its complement, or the sum of the former up to there.
    fn of_series<T>(&self, is_live: bool, endings: Vec<T>) -> T
    where
        T: Clone + From<u8> + Add<Output = T> + Sub<Output = T>,
    {
        let mut playing = T::from(is_live.into());
        let mut sum = playing.clone();
        for ended in endings {
            playing = playing - ended;
            sum = sum + playing.clone();
        }
        match self.quantity {
            Quantity::Playing => playing,
            Quantity::Ended => T::from(1) - playing,
            _ => sum,
        }
    }
}

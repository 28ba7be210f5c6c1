//! A board's figures.

use std::ops::{Add, Sub};

use strum::{IntoStaticStr, VariantArray};

use super::{Number, nothing, quantity};
use crate::base::limits::require_players;
use crate::base::text::quoted;
use crate::board::design::effects::effects;
use crate::board::model::Offer;
use crate::board::odds::advice::Measure;
use crate::board::odds::check::Checked;
use crate::board::odds::fractions::{self, ExactOdds, Moments};
use crate::board::odds::matrix::Matrix;
use crate::board::odds::race::Precision;
use crate::board::odds::spectrum::Spectrum;
use crate::board::rules::End;
use crate::board::{Board, JumpKind, Square};
use crate::markov::{Effort, Part, StateId, too_long};
use crate::study::lesson::phrase::Phrase;
use crate::{Error, Odds, Question, Result, Unit, Until};

/// The options that say what is asked. Any other changes the board.
const ASKING: [&str; 12] = [
    "from", "to", "after", "players", "seat", "turns", "reach", "avoid", "within", "rivals",
    "option", "rank",
];

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
enum Quantity {
    Mean,
    MeanIfWon,
    Median,
    Mode,
    Min,
    Variance,
    Deviation,
    Win,
    Lose,
    Stuck,
    TotalTurns,
    Chance,
    Move,
    Position,
    Visits,
    Visited,
    Playing,
    Ended,
    Ending,
    Sum,
    States,
    Decay,
    Ones,
    Modulus,
    Rides,
    Effect,
    OptionWin,
    OptionTurns,
}

struct Asked<'a> {
    quantity: Quantity,
    words: Phrase,
    odds: &'a Odds,
    exact: bool,
}

pub(super) fn number(mut changes: Phrase, odds: &Odds, exact: bool) -> Result<Number> {
    let quantity = quantity(&changes.name, "a board")?;
    let words = changes.part(&ASKING);
    let changed = (!changes.is_bare()).then(|| {
        let mut draft = odds.board().draft();
        changes.change(&mut draft)?;
        Checked::new(draft)?.solve()
    });
    let changed = changed.transpose()?;
    let mut asked = Asked { quantity, words, odds: changed.as_ref().unwrap_or(odds), exact };
    if let Some(doubt) = asked.odds.model().doubt() {
        return Err(Error::refused(doubt));
    }
    let number = asked.answer()?;
    asked.words.refuse_rest().map(|()| number)
}

/// A list with commas; or `snakes`, for their heads.
pub fn squares(list: &str, board: &Board) -> Result<Vec<Square>> {
    if list == "snakes" {
        return Ok(board.jumps_of(JumpKind::Snake).map(|snake| snake.from).collect());
    }
    let square = |word: &str| {
        let square = word
            .trim()
            .parse()
            .map_err(|_| Error::refused(format!("{} is not a square", quoted(word))))?;
        board.require(square).map(|()| square)
    };
    list.split(',').map(square).collect()
}

impl Asked<'_> {
    fn answer(&mut self) -> Result<Number> {
        use Quantity::*;
        let odds = self.odds;
        let model = self.odds.model();
        let takes_players =
            matches!(self.quantity, Mean | Median | Win | TotalTurns | Playing | Ended | Ending);
        if takes_players && let Some(players) = self.words.take("players")? {
            return self.of_a_race(players);
        }
        match self.quantity {
            Mean | MeanIfWon | Median | Mode | Min | Variance | Deviation => self.of_the_length(),
            Win | Lose | Stuck => self.of_the_end(),
            TotalTurns => self.of_a_race(1),
            Chance => self.chance(),
            Move | Position | Visits | Visited => self.of_two_squares(),
            Playing | Ended | Ending | Sum => self.of_the_series(),
            States => Ok(Number::Count(Matrix::new(model, Part::Q, false)?.rows.len() as u64)),
            Decay => Ok(Number::Float(Spectrum::of(odds, false)?.decay)),
            Ones | Modulus => super::chain::of_eigenvalues(
                &mut self.words,
                &Spectrum::of(odds, false)?.eigenvalues,
                self.quantity == Ones,
            ),
            Rides | Effect => self.of_a_jump(),
            OptionWin | OptionTurns => self.of_an_option(),
        }
    }

    fn from(&mut self) -> Result<(Square, StateId)> {
        let square = self.words.take("from")?.unwrap_or(self.odds.board().start);
        Ok((square, self.odds.model().checked(square)?))
    }

    fn unit(&mut self) -> Result<Unit> {
        Ok(if self.words.flag("turns")? { Unit::Turns } else { Unit::Rolls })
    }

    fn listed(&mut self, key: &str) -> Result<Vec<Square>> {
        self.words
            .take::<String>(key)?
            .map_or(Ok(Vec::new()), |list| squares(&list, self.odds.board()))
    }

    fn exact_odds(&self) -> Result<ExactOdds<'_>> {
        ExactOdds::new(self.odds.model(), 1)
    }

    fn moments(&self, from: StateId, unit: Unit) -> Result<Moments> {
        let exact = self.exact_odds()?;
        exact.moments(from, unit, &exact.means(unit)?, &exact.chances(End::Win)?)
    }

    fn of_the_length(&mut self) -> Result<Number> {
        let ((square, from), unit) = (self.from()?, self.unit()?);
        let length = || self.odds.length(square, unit);
        let moments = || self.moments(from, unit);
        let never = || nothing(&self.words);
        match self.quantity {
            Quantity::Mean => Number::either(
                self.exact,
                || Ok(self.odds.means(unit)[from]),
                || Ok(self.exact_odds()?.means(unit)?.get(from)),
            ),
            Quantity::MeanIfWon => Number::either(
                self.exact,
                || length()?.mean_if_won.ok_or_else(never),
                || moments()?.mean_if_won.ok_or_else(never),
            ),
            Quantity::Variance => {
                Number::either(self.exact, || Ok(length()?.variance), || Ok(moments()?.variance))
            }
            Quantity::Deviation => Ok(Number::Float(length()?.variance.sqrt())),
            Quantity::Median => Ok(Number::Count(length()?.median.ok_or_else(too_long)?)),
            Quantity::Mode => Ok(Number::Count(length()?.mode.ok_or_else(too_long)?)),
            _ => Ok(Number::Count(length()?.min)),
        }
    }

    fn of_the_end(&mut self) -> Result<Number> {
        let (square, from) = self.from()?;
        let fate = self.odds.fate(square)?;
        let (end, chance) = match self.quantity {
            Quantity::Win => (End::Win, fate.win),
            Quantity::Lose => (End::Lose, fate.lose),
            _ => (End::Stuck, fate.stuck),
        };
        Number::either(self.exact, || Ok(chance), || Ok(self.exact_odds()?.chances(end)?.get(from)))
    }

    fn of_a_race(&mut self, players: usize) -> Result<Number> {
        require_players(players)?;
        let square = self.from()?.0;
        let effort = Effort::default();
        let lineup = self.odds.model().lineup(&vec![square; players])?;
        let contest = self.odds.contest(&lineup, Precision::Exact, &effort);
        Ok(Number::Float(match self.quantity {
            Quantity::Mean => contest.race()?.mean_rounds,
            Quantity::TotalTurns => contest.race()?.mean_total_turns,
            Quantity::Win => {
                let seat = self.words.take::<usize>("seat")?.unwrap_or(1);
                *contest
                    .race()?
                    .wins
                    .get(seat.wrapping_sub(1))
                    .ok_or_else(|| Error::refused(format!("there is no seat {seat}")))?
            }
            Quantity::Median => {
                return contest
                    .rounds(Until::Remaining(0.5))?
                    .quantile(0.5)
                    .map(Number::Count)
                    .ok_or_else(too_long);
            }
            _ => {
                let rounds = contest.rounds(Until::Count(self.words.need("after")?))?;
                self.of_endings(lineup.moving().end.is_none(), rounds.probabilities)
            }
        }))
    }

    fn chance(&mut self) -> Result<Number> {
        let square = self.from()?.0;
        let question = Question {
            reach: self.listed("reach")?,
            avoid: self.listed("avoid")?,
            within: self.words.take("within")?,
        };
        Number::either(
            self.exact,
            || self.odds.chance(square, &question),
            || Ok(self.odds.exact_chance(square, &question)?.0),
        )
    }

    fn of_two_squares(&mut self) -> Result<Number> {
        let odds = self.odds;
        let model = self.odds.model();
        let ((square, from), to) = (self.from()?, model.checked(self.words.need("to")?)?);
        let offset = odds.board().offset(model.square(to));
        match self.quantity {
            Quantity::Move => {
                Ok(Number::Fraction(model.chain().exact_row(from).remove(&to).unwrap_or_default()))
            }
            Quantity::Visits => Ok(Number::Fraction(self.exact_odds()?.rolls_from(to)?.get(from))),
            Quantity::Visited => Number::either(
                self.exact,
                || Ok(odds.visits(square)?[offset].hit_probability),
                || {
                    Ok(ExactOdds::new(model, 2 * odds.board().size())?
                        .visits(from)?
                        .swap_remove(offset)
                        .hit_probability)
                },
            ),
            _ => {
                let rolls = self.words.need("after")?;
                Number::either(
                    self.exact,
                    || Ok(odds.position(square, rolls)?[offset]),
                    || Ok(fractions::position(model, from, rolls)?.swap_remove(offset)),
                )
            }
        }
    }

    fn of_the_series(&mut self) -> Result<Number> {
        let from = self.from()?.1;
        let unit = self.unit()?;
        let count = self.words.need("after")?;
        let odds = self.odds;
        let is_live = self.odds.model().end(from).is_none();
        let float = || {
            let lengths =
                odds.distribution_from(from, unit, Until::Count(count), &Effort::default())?;
            // A tiny remainder would not survive the subtractions.
            Ok(if self.quantity == Quantity::Playing {
                lengths.remaining
            } else {
                self.of_endings(is_live, lengths.probabilities)
            })
        };
        Number::either(self.exact, float, || {
            Ok(self.of_endings(is_live, fractions::distribution(odds.model(), from, unit, count)?))
        })
    }

    /// The last of the `endings`; still playing after them; its complement; or its sum up to there.
    fn of_endings<T>(&self, is_live: bool, endings: Vec<T>) -> T
    where
        T: Clone + From<u8> + Add<Output = T> + Sub<Output = T>,
    {
        let mut playing = T::from(is_live.into());
        let mut sum = playing.clone();
        for ended in &endings {
            playing = playing - ended.clone();
            sum = sum + playing.clone();
        }
        match self.quantity {
            Quantity::Playing => playing,
            Quantity::Ended => T::from(1) - playing,
            Quantity::Ending => endings.last().cloned().unwrap_or(T::from(0)),
            _ => sum,
        }
    }

    fn of_a_jump(&mut self) -> Result<Number> {
        let from: Square = self.words.need("from")?;
        let found = effects(self.odds)?.into_iter().find(|effect| effect.jump.from == from);
        let found =
            found.ok_or_else(|| Error::refused(format!("no snake or ladder starts on {from}")))?;
        let figure =
            if self.quantity == Quantity::Rides { Some(found.rides) } else { found.effect };
        figure.map(Number::Float).ok_or_else(|| nothing(&self.words))
    }

    /// The option is a die's name, or a face to pick.
    fn of_an_option(&mut self) -> Result<Number> {
        let model = self.odds.model();
        let board = self.odds.board();
        let ((square, from), name) = (self.from()?, self.words.need::<String>("option")?);
        if !board.has_choices() || model.end(from).is_some() {
            return Err(Error::refused("there is nothing to choose here"));
        }
        let (offer, option) = match board.dice.iter().position(|die| die.label() == name) {
            Some(die) => (Offer::Dice, die),
            None => (Offer::Faces(board.faces_named(&[name])?), 0),
        };
        let squares = [vec![square], self.listed("rivals")?].concat();
        let advice = self.odds.advice(&model.lineup(&squares)?, &offer, &Effort::default())?;
        Ok(Number::Float(match advice.measure {
            _ if self.quantity == Quantity::OptionTurns => advice.options[option].mean_turns,
            Measure::Chance => advice.worth(option),
            Measure::Turns if squares.len() == 1 => advice.options[option].home,
            Measure::Turns => return Err(Error::refused("this race cannot be solved exactly")),
        }))
    }
}

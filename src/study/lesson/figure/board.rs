//! The figures that only a board has.

use std::ops::{Add, Sub};
use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use super::asked::{Asked, Number};
use crate::base::limits::require_players;
use crate::board::Square;
use crate::board::design::effects::effects;
use crate::board::model::Offer;
use crate::board::odds::advice::Measure;
use crate::board::odds::check::Checked;
use crate::board::odds::fractions::{ExactOdds, Moments};
use crate::board::odds::race::Precision;
use crate::board::rules::End;
use crate::markov::{Effort, Part, StateId, too_long};
use crate::study::lesson::phrase::Phrase;
use crate::study::{self, Counting, Exactness, states_of};
use crate::{Error, Odds, Result, Unit, Until};

/// The options that say what is asked. Any other changes the board.
const ASKING: [&str; 12] = [
    "from", "to", "after", "players", "seat", "turns", "reach", "avoid", "within", "rivals",
    "option", "rank",
];

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Quantity {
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
    Move,
    Visits,
    Visited,
    Playing,
    Ended,
    Ending,
    Sum,
    States,
    Decay,
    Ones,
    Rides,
    Effect,
    OptionWin,
    OptionTurns,
}

/// The options that ask, and the board as the others change it.
pub fn changed(mut changes: Phrase, odds: &Arc<Odds>) -> Result<(Phrase, Arc<Odds>)> {
    let words = changes.part(&ASKING);
    let mut odds = odds.clone();
    if !changes.is_bare() {
        let mut draft = odds.board().draft();
        changes.change(&mut draft)?;
        odds = Checked::new(draft)?.solve()?.into();
    }
    odds.model().doubt().map_or(Ok((words, odds.clone())), |doubt| Err(Error::refused(doubt)))
}

pub fn number(asked: &mut Asked, odds: &Odds, quantity: Quantity) -> Result<Number> {
    use Quantity::*;
    let takes_players =
        matches!(quantity, Mean | Median | Win | TotalTurns | Playing | Ended | Ending);
    let players = if takes_players { asked.words.take("players")? } else { None };
    let mut own = OfBoard { asked, odds, quantity };
    if let Some(players) = players {
        return own.of_a_race(players);
    }
    let count = |count: usize| Ok(Number::Count(count as u64));
    match quantity {
        Mean | MeanIfWon | Median | Mode | Min | Variance | Deviation => own.of_the_length(),
        Win | Lose | Stuck => own.of_the_end(),
        TotalTurns => own.of_a_race(1),
        Move | Visits | Visited => own.of_two_squares(),
        Playing | Ended | Ending | Sum => own.of_the_series(),
        States => count(states_of(&asked.subject, Part::Q)?[0].len()),
        Decay => asked.spectrum()?.rate.map(Number::from).ok_or_else(|| asked.nothing()),
        Ones => count(
            asked.spectrum()?.eigenvalues.iter().filter(|one| one.value == 1.0.into()).count(),
        ),
        Rides | Effect => own.of_a_jump(),
        OptionWin | OptionTurns => own.of_an_option(),
    }
}

struct OfBoard<'a> {
    asked: &'a mut Asked,
    odds: &'a Odds,
    quantity: Quantity,
}

impl OfBoard<'_> {
    fn from(&mut self) -> Result<(Square, StateId)> {
        let square = self.asked.started()?.start();
        Ok((square, self.odds.model().on(square)))
    }

    fn unit(&mut self) -> Result<Unit> {
        Ok(if self.asked.words.flag("turns")? { Unit::Turns } else { Unit::Rolls })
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
        let never = || self.asked.nothing();
        match self.quantity {
            Quantity::Mean => self.asked.either(
                || Ok(self.odds.means(unit)[from]),
                || Ok(self.exact_odds()?.means(unit)?.get(from)),
            ),
            Quantity::MeanIfWon => self.asked.either(
                || length()?.mean_if_won.ok_or_else(never),
                || moments()?.mean_if_won.ok_or_else(never),
            ),
            Quantity::Variance => {
                self.asked.either(|| Ok(length()?.variance), || Ok(moments()?.variance))
            }
            Quantity::Deviation => Ok(Number::from(length()?.variance.sqrt())),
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
        self.asked.either(|| Ok(chance), || Ok(self.exact_odds()?.chances(end)?.get(from)))
    }

    fn of_a_race(&mut self, players: usize) -> Result<Number> {
        require_players(players)?;
        let square = self.from()?.0;
        let effort = Effort::default();
        let lineup = self.odds.model().lineup(&vec![square; players])?;
        let contest = self.odds.contest(&lineup, Precision::Exact, &effort);
        Ok(Number::from(match self.quantity {
            Quantity::Mean => contest.race()?.mean_rounds,
            Quantity::TotalTurns => contest.race()?.mean_total_turns,
            Quantity::Win => {
                let seat = self.asked.words.take::<usize>("seat")?.unwrap_or(1);
                let chance = contest.race()?.wins.get(seat.wrapping_sub(1)).copied();
                chance.ok_or_else(|| Error::refused(format!("there is no seat {seat}")))?
            }
            Quantity::Median => {
                let median = contest.rounds(Until::Remaining(0.5))?.quantile(0.5);
                return median.map(Number::Count).ok_or_else(too_long);
            }
            _ => {
                let rounds = contest.rounds(Until::Count(self.asked.words.need("after")?))?;
                self.of_endings(lineup.moving().end.is_none(), rounds.probabilities)
            }
        }))
    }

    fn of_two_squares(&mut self) -> Result<Number> {
        let odds = self.odds;
        let model = self.odds.model();
        let (square, from) = self.from()?;
        let to = self.asked.to()?;
        let offset = odds.board().offset(model.square(to));
        let exact_visits = || ExactOdds::new(model, 2 * odds.board().size())?.visits(from);
        Ok(match self.quantity {
            Quantity::Move => model.chain().exact_row(from).remove(&to).unwrap_or_default().into(),
            Quantity::Visits => self.exact_odds()?.rolls_from(to)?.get(from).into(),
            _ => self.asked.either(
                || Ok(odds.visits(square)?[offset].hit_probability),
                || Ok(exact_visits()?.swap_remove(offset).hit_probability),
            )?,
        })
    }

    fn of_the_series(&mut self) -> Result<Number> {
        let subject = self.asked.started()?;
        let counting = Counting::Marker(self.unit()?);
        let until = Until::Count(self.asked.words.need("after")?);
        let exactness = Exactness::fractions_if(self.asked.exact);
        let lengths =
            study::distribution(&subject, &counting, until, exactness, &Effort::default())?;
        let is_live = !subject.absorbs(subject.state_on(subject.start()));
        Ok(match lengths.fractions {
            Some(fractions) => self.of_endings(is_live, fractions).into(),
            // A tiny remainder would not survive the subtractions.
            None if self.quantity == Quantity::Playing => lengths.distribution.remaining.into(),
            None => self.of_endings(is_live, lengths.distribution.probabilities).into(),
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
        let from: Square = self.asked.words.need("from")?;
        let found = effects(self.odds)?.into_iter().find(|effect| effect.jump.from == from);
        let found =
            found.ok_or_else(|| Error::refused(format!("no snake or ladder starts on {from}")))?;
        let figure =
            if self.quantity == Quantity::Rides { Some(found.rides) } else { found.effect };
        figure.map(Number::from).ok_or_else(|| self.asked.nothing())
    }

    /// The option is a die's name, or a face to pick.
    fn of_an_option(&mut self) -> Result<Number> {
        let model = self.odds.model();
        let board = self.odds.board();
        let ((square, _), name) = (self.from()?, self.asked.words.need::<String>("option")?);
        let squares = [vec![square], self.asked.sites("rivals")?].concat();
        let lineup = model.lineup(&squares)?;
        model.require_choice(&lineup)?;
        let (offer, option) = match board.dice.iter().position(|die| die.label() == name) {
            Some(die) => (Offer::Dice, die),
            None => (Offer::Faces(board.faces_named(&[name])?), 0),
        };
        let advice = self.odds.advice(&lineup, &offer, &Effort::default())?;
        Ok(Number::from(match advice.measure {
            _ if self.quantity == Quantity::OptionTurns => advice.options[option].mean_turns,
            Measure::Chance => advice.worth(option),
            Measure::Turns if squares.len() == 1 => advice.options[option].home,
            Measure::Turns => return Err(Error::refused("this race cannot be solved exactly")),
        }))
    }
}

//! The figures of `analyze --summary`, which `compare` lists too.

use std::io::{self, Write};

use serde::Serialize;

use super::output::Answer;
use super::race::RaceFigures;
use crate::base::text::{decimal, grouped, percent};
use crate::board::Square;
use crate::board::odds::fractions::{ExactOdds, Moments};
use crate::board::rules::End;
use crate::export::table::Columns;
use crate::markov::Fractions;
use crate::study::{Figure, Keyed};
use crate::{Fate, Length, Odds, Result, Unit};

#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub win: Keyed,
    #[serde(flatten)]
    lose: Keyed,
    #[serde(flatten)]
    stuck: Keyed,
    pub rolls: LengthFigures,
    pub turns: LengthFigures,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<RaceFigures>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct LengthFigures {
    #[serde(flatten)]
    pub mean: Keyed,
    #[serde(flatten)]
    mean_if_won: Keyed,
    #[serde(flatten)]
    variance: Keyed,
    pub min: u64,
    mode: Option<u64>,
    pub median: Option<u64>,
}

impl LengthFigures {
    fn new(length: Length, exact: Option<Moments>) -> Self {
        let Length { mean, mean_if_won, variance, min, mode, median } = length;
        let if_won = exact.as_ref().and_then(|exact| exact.mean_if_won.clone());
        let has_figure = mean_if_won.is_some() || if_won.is_some();
        let figure = Figure { value: mean_if_won.unwrap_or(f64::NAN), exact: if_won };
        Self {
            mean: Keyed::new("mean", mean, exact.as_ref().map(|all| all.mean.clone())),
            mean_if_won: Keyed {
                key: "mean_if_won",
                figure: has_figure.then_some(figure),
                has_exact: exact.is_some(),
            },
            variance: Keyed::new("variance", variance, exact.map(|all| all.variance)),
            min,
            mode,
            median,
        }
    }
}

/// The fractions of every state.
pub struct Solved<'a> {
    pub exact: ExactOdds<'a>,
    pub rolls: Fractions,
    turns: Fractions,
    pub wins: Fractions,
}

impl<'a> Solved<'a> {
    /// Refuses if `solves` solves would take too long.
    pub fn new(odds: &'a Odds, solves: usize) -> Result<Self> {
        let exact = ExactOdds::new(odds.model(), solves)?;
        let rolls = exact.means(Unit::Rolls)?;
        let turns = if odds.has_uneven_turns() { exact.means(Unit::Turns)? } else { rolls.clone() };
        Ok(Self { rolls, turns, wins: exact.chances(End::Win)?, exact })
    }

    pub fn means(&self, unit: Unit) -> &Fractions {
        if unit == Unit::Rolls { &self.rolls } else { &self.turns }
    }
}

impl Summary {
    /// Any caveat goes into `answer`.
    pub fn new(
        odds: &Odds,
        from: Square,
        racers: Option<Vec<Square>>,
        solved: Option<&Solved>,
        answer: &mut Answer,
    ) -> Result<Self> {
        let race = racers.map(|squares| RaceFigures::new(odds, squares, answer)).transpose()?;
        let state = odds.model().on(from);
        let length = |unit| -> Result<_> {
            let moments = |all: &Solved| all.exact.moments(state, unit, all.means(unit), &all.wins);
            Ok(LengthFigures::new(odds.length(from, unit)?, solved.map(moments).transpose()?))
        };
        let chance = |key, value, end| {
            let exact = solved.map(|solved| solved.exact.chances(end)).transpose()?;
            Result::Ok(Keyed::new(key, value, exact.map(|all| all.get(state))))
        };
        let rolls = length(Unit::Rolls)?;
        let Fate { win, lose, stuck } = odds.fate(from)?;
        let summary = Self {
            win: chance("win_probability", win, End::Win)?,
            lose: chance("lose_probability", lose, End::Lose)?,
            stuck: chance("stuck_probability", stuck, End::Stuck)?,
            turns: if odds.has_uneven_turns() { length(Unit::Turns)? } else { rolls.clone() },
            rolls,
            race,
        };
        summary.note_gaps(odds, answer);
        Ok(summary)
    }

    fn note_gaps(&self, odds: &Odds, answer: &mut Answer) {
        answer.note_lone_marker();
        let any = |lacks: fn(&LengthFigures) -> bool| lacks(&self.rolls) || lacks(&self.turns);
        answer.note_if(
            any(|length| length.mode.and(length.median).is_none()),
            "A mode or median is not given: the game is too long to find it for certain in a few \
             seconds.",
        );
        answer.note_if(
            any(|length| !length.variance.value().is_finite())
                || !odds.longest(Unit::Rolls).is_finite(),
            "A mean or variance above 1e308, or one that depends on such a figure, is too large \
             for a float.",
        );
        answer.note_if(
            any(|length| length.mean_if_won.value().is_nan()) && self.win.value() > 0.0,
            "So few games are won that their mean length cannot be given to nine digits.",
        );
        answer.note_if(
            odds.is_iterated(),
            "This board is solved by iteration: a mean is certain to nine digits, and a chance to \
             eight decimals.",
        );
    }

    pub fn write(&self, odds: &Odds, from: Square, out: &mut dyn Write) -> io::Result<()> {
        match odds.model().end(odds.model().on(from)) {
            Some(End::Win) => writeln!(out, "A marker on square {from} has won.")?,
            Some(End::Lose) => writeln!(out, "A marker on square {from} is out.")?,
            Some(End::Stuck) => writeln!(out, "A marker on square {from} is stuck.")?,
            None => self.write_lengths(from, out)?,
        }
        if self.win.has_exact {
            writeln!(out)?;
            self.write_fractions(odds, out)?;
        }
        self.race.as_ref().map_or(Ok(()), |race| race.write(out))
    }

    fn write_lengths(&self, from: Square, out: &mut dyn Write) -> io::Result<()> {
        let lengths = [&self.rolls, &self.turns];
        let has_outs = self.lose.value() + self.stuck.value() > 0.0;
        let figure = |value: Option<f64>| value.map_or("–".into(), |value| decimal(value, 4));
        let count = |count: Option<u64>| count.map_or("–".into(), grouped);
        writeln!(out, "One marker from square {from}")?;
        Columns::new(2)
            .left("", |row| ["rolls", "turns"][row])
            .right("mean", |row| decimal(lengths[row].mean.value(), 4))
            .right_if(has_outs, "if won", |row| {
                figure(Some(lengths[row].mean_if_won.value()).filter(|mean| !mean.is_nan()))
            })
            .right("st. dev.", |row| {
                figure(Some(lengths[row].variance.value().sqrt()).filter(|x| x.is_finite()))
            })
            .right("variance", |row| decimal(lengths[row].variance.value(), 4))
            .right("min", |row| grouped(lengths[row].min))
            .right("mode", |row| count(lengths[row].mode))
            .right("median", |row| count(lengths[row].median))
            .write(out)?;
        if has_outs {
            let chances = [self.win.value(), self.lose.value(), self.stuck.value()];
            let [wins, loses, sticks] = chances.map(|chance| percent(chance, 2));
            writeln!(out, "It wins {wins}, loses {loses} and gets stuck {sticks} of the time.")?;
        }
        Ok(())
    }

    /// Those that say nothing new are left out.
    fn write_fractions(&self, odds: &Odds, out: &mut dyn Write) -> io::Result<()> {
        let can_fail = self.win.value() < 1.0;
        let mut write = |what: &str, name: &str, figure: &Keyed| match figure.fraction() {
            Some(fraction) => writeln!(out, "{what}: {name} = {fraction}"),
            None => Ok(()),
        };
        for (name, chance) in [("win", &self.win), ("lose", &self.lose), ("stuck", &self.stuck)] {
            if can_fail && chance.fraction().is_some_and(|fraction| fraction != "0") {
                write("chance", name, chance)?;
            }
        }
        let lengths = [("rolls", &self.rolls), ("turns", &self.turns)];
        for (unit, length) in lengths.into_iter().take(1 + usize::from(odds.has_uneven_turns())) {
            write(unit, "mean", &length.mean)?;
            if can_fail {
                write(unit, "mean if won", &length.mean_if_won)?;
            }
            write(unit, "variance", &length.variance)?;
        }
        Ok(())
    }
}

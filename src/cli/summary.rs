//! The figures of `analyze --summary`, which `compare` lists too.

use std::io::{self, Write};

use dashu_ratio::RBig;
use serde_json::json;

use super::output::{Answer, because};
use crate::board::Square;
use crate::export::table::{Record, record, write_grid};
use crate::markov::{Fractions, StateId};
use crate::odds::fractions::ExactOdds;
use crate::rules::End;
use crate::text::{bar, counted, decimal, grouped, percent};
use crate::{Fate, Length, Odds, Race, Result, Unit};

const UNITS: [Unit; 2] = [Unit::Rolls, Unit::Turns];

pub struct Summary {
    from: Square,
    pub fate: Fate,
    /// In rolls, then in turns.
    pub lengths: [Length; 2],
    /// The racers' squares, and their race unless it would take too long.
    pub race: Option<(Vec<Square>, Option<Race>)>,
    /// Each fraction with its name, for reading.
    fractions: Vec<(String, RBig)>,
}

/// The fractions of every state.
pub struct Solved<'a> {
    pub exact: ExactOdds<'a>,
    pub means: [Fractions; 2],
    pub wins: Fractions,
}

impl<'a> Solved<'a> {
    /// Refuses if `solves` solves would take too long.
    pub fn new(odds: &'a Odds, solves: usize) -> Result<Self> {
        let exact = ExactOdds::new(odds.model(), solves)?;
        let rolls = exact.means(Unit::Rolls)?;
        let turns = if odds.has_uneven_turns() { exact.means(Unit::Turns)? } else { rolls.clone() };
        Ok(Self { means: [rolls, turns], wins: exact.chances(End::Win)?, exact })
    }

    /// The mean, the mean of the games that are won, and the variance.
    fn moments(&self, from: StateId, index: usize) -> Result<[Option<RBig>; 3]> {
        let moments = self.exact.moments(from, UNITS[index], &self.means[index], &self.wins)?;
        Ok([Some(moments.mean), moments.mean_if_won, Some(moments.variance)])
    }
}

/// Puts `figure` under `key`, and beside it its fraction if fractions were asked for.
pub fn insert(
    record: &mut Record,
    key: &str,
    figure: impl Into<Option<f64>>,
    fraction: Option<Option<&RBig>>,
) {
    record.insert(key.into(), json!(figure.into()));
    record.extend(
        fraction.map(|fraction| (format!("{key}_exact"), json!(fraction.map(RBig::to_string)))),
    );
}

impl Summary {
    /// Works the figures out, and adds them to `answer`.
    pub fn new(
        odds: &Odds,
        from: Square,
        racers: Option<Vec<Square>>,
        solved: Option<&Solved>,
        answer: &mut Answer,
    ) -> Result<Self> {
        let race = racers.map(|squares| Self::race(odds, squares, answer)).transpose()?;
        let rolls = odds.length(from, Unit::Rolls)?;
        let turns = if odds.has_uneven_turns() { odds.length(from, Unit::Turns)? } else { rolls };
        let mut summary = Self {
            from,
            fate: odds.fate(from)?,
            lengths: [rolls, turns],
            race,
            fractions: Vec::new(),
        };
        let (state, Fate { win, lose, stuck }) = (odds.model().on(from), summary.fate);
        for (name, end, chance) in
            [("win", End::Win, win), ("lose", End::Lose, lose), ("stuck", End::Stuck, stuck)]
        {
            let fraction = solved
                .map(|solved| solved.exact.chances(end).map(|chances| chances.get(state)))
                .transpose()?;
            insert(
                &mut answer.fields,
                &format!("{name}_probability"),
                chance,
                fraction.as_ref().map(Some),
            );
            summary.fractions.extend(
                fraction
                    .filter(|_| win < 1.0 && chance > 0.0)
                    .map(|fraction| (format!("chance: {name}"), fraction)),
            );
        }
        let mut moments = None;
        for (index, length) in summary.lengths.into_iter().enumerate() {
            let (units, differs) =
                (format!("{}s", UNITS[index].noun()), index == 0 || odds.has_uneven_turns());
            if differs {
                moments = solved.map(|solved| solved.moments(state, index)).transpose()?;
            }
            let mut record = Record::new();
            let figures = [
                ("mean", Some(length.mean)),
                ("mean_if_won", length.mean_if_won),
                ("variance", Some(length.variance)),
            ];
            for (place, (key, figure)) in figures.into_iter().enumerate() {
                let fraction = moments.as_ref().map(|moments| moments[place].as_ref());
                insert(&mut record, key, figure, fraction);
                let shown = fraction.flatten().filter(|_| differs && (place != 1 || win < 1.0));
                summary.fractions.extend(shown.map(|fraction| {
                    (format!("{units}: {}", key.replace('_', " ")), fraction.clone())
                }));
            }
            record.extend(
                record! { "min": length.min, "mode": length.mode, "median": length.median },
            );
            answer.fields.insert(units, record.into());
        }
        summary.note_gaps(odds, answer);
        answer.notes.extend(odds.is_iterated().then(|| {
            "This board is solved by iteration: a mean is certain to nine digits, and a chance to eight decimals.".into()
        }));
        answer.fields.extend(
            summary
                .race
                .as_ref()
                .map(|(_, race)| ("race".into(), race_record(race.as_ref()).into())),
        );
        Ok(summary)
    }

    fn race(
        odds: &Odds,
        squares: Vec<Square>,
        answer: &mut Answer,
    ) -> Result<(Vec<Square>, Option<Race>)> {
        let squares: Vec<_> = squares
            .iter()
            .map(|&square| answer.resolve(odds.board(), square))
            .collect::<Result<_>>()?;
        crate::limits::require_players(squares.len())?;
        let home = squares.iter().position(|&square| square == odds.board().goal);
        answer.notes.extend(home.map(|seat| {
            format!("The race is already over: seat {} is the first on the goal.", seat + 1)
        }));
        let race = odds
            .race(&squares)
            .inspect_err(|error| answer.notes.push(because("The race is not given", error)))
            .ok();
        if let Some(estimate) = race.as_ref().and_then(|race| race.estimate) {
            let (wins, rounds) =
                (decimal(estimate.win_error, 4), decimal(estimate.rounds_error, 3));
            let games = counted(estimate.games, "game");
            answer.notes.push(format!("The race is simulated, from {games}. Standard errors: at most {wins} on a chance, and {rounds} on the rounds."));
        }
        Ok((squares, race))
    }

    fn note_gaps(&self, odds: &Odds, answer: &mut Answer) {
        answer.note_lone_marker(odds.board());
        let any = |lacks: fn(&Length) -> bool| self.lengths.iter().any(lacks);
        if any(|length| length.mode.and(length.median).is_none()) {
            answer.notes.push("A mode or median is not given: the game is too long to find it for certain in a few seconds.".into());
        }
        if any(|length| !length.variance.is_finite()) || !odds.longest(Unit::Rolls).is_finite() {
            answer.notes.push("A mean or variance above 1e308, or one that depends on such a figure, is too large for a float.".into());
        }
        if any(|length| length.mean_if_won.is_none()) && self.fate.win > 0.0 {
            answer.notes.push(
                "So few games are won that their mean length cannot be given to nine digits."
                    .into(),
            );
        }
    }

    pub fn write(&self, odds: &Odds, out: &mut dyn Write) -> io::Result<()> {
        let Fate { win, lose, stuck } = self.fate;
        if let Some(end) = odds.model().end(odds.model().on(self.from)) {
            writeln!(
                out,
                "A marker on square {} {}.",
                self.from,
                ["has won", "is out", "is stuck"][end as usize]
            )?;
        } else {
            writeln!(out, "One marker from square {}", self.from)?;
            let all_won = lose + stuck == 0.0;
            let headings = [
                "<",
                "mean",
                if all_won { "" } else { "if won" },
                "st. dev.",
                "variance",
                "min",
                "mode",
                "median",
            ];
            write_grid(out, &headings, 2, |index| {
                let Length { mean, mean_if_won, variance, min, mode, median } = self.lengths[index];
                let if_won = if all_won {
                    String::new()
                } else {
                    mean_if_won.map_or("–".into(), |mean| decimal(mean, 4))
                };
                let spread =
                    if variance.is_finite() { decimal(variance.sqrt(), 4) } else { "–".into() };
                let figures = [
                    format!("{}s", UNITS[index].noun()),
                    decimal(mean, 4),
                    if_won,
                    spread,
                    decimal(variance, 4),
                ];
                figures
                    .into_iter()
                    .chain([Some(min), mode, median].map(|count| count.map_or("–".into(), grouped)))
                    .collect()
            })?;
            if !all_won {
                writeln!(
                    out,
                    "It wins {}, loses {} and gets stuck {} of the time.",
                    percent(win, 2),
                    percent(lose, 2),
                    percent(stuck, 2)
                )?;
            }
        }
        if !self.fractions.is_empty() {
            writeln!(out)?;
            self.fractions
                .iter()
                .try_for_each(|(name, fraction)| writeln!(out, "{name} = {fraction}"))?;
        }
        let Some((squares, Some(race))) = &self.race else { return Ok(()) };
        let method = if race.estimate.is_some() { "simulated" } else { "exact" };
        writeln!(out, "\nA race of {} ({method})", counted(squares.len() as u64, "player"))?;
        write_grid(out, &["seat", "square", "wins", "<"], squares.len(), |seat| {
            vec![
                (seat + 1).to_string(),
                squares[seat].to_string(),
                percent(race.wins[seat], 2),
                bar(race.wins[seat], 40),
            ]
        })?;
        let nobody = 1.0 - race.wins.iter().sum::<f64>();
        if nobody > 1e-9 {
            writeln!(out, "Nobody wins {} of the time.", percent(nobody, 2))?;
        }
        let places = if race.estimate.is_some() { 2 } else { 4 };
        writeln!(
            out,
            "On average it takes {} rounds, and {} turns in all.",
            decimal(race.mean_rounds, places),
            decimal(race.mean_total_turns, places)
        )
    }
}

fn race_record(race: Option<&Race>) -> Record {
    let estimate = race.and_then(|race| race.estimate);
    let mut record = record! {
        "win_probability": race.map(|race| &race.wins),
        "mean_rounds": race.map(|race| race.mean_rounds),
        "mean_total_turns": race.map(|race| race.mean_total_turns),
        "method": race.map(|_| if estimate.is_some() { "simulated" } else { "exact" }),
    };
    if let Some(estimate) = estimate {
        record.extend(record! { "games": estimate.games, "win_standard_error": estimate.win_error, "rounds_standard_error": estimate.rounds_error });
    }
    record
}

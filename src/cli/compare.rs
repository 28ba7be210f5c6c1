use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::board_args::Changes;
use super::output::{self, About, Answer, Format, Json, Output};
use super::progress::Progress;
use super::race::RaceFigures;
use super::summary::Summary;
use crate::Result;
use crate::base::bulk;
use crate::base::limits::{COMPARED, require_players};
use crate::base::named::Named;
use crate::base::text::{bar, decimal, grouped, joined, percent, printable, suggestion};
use crate::board::file::draft::Draft;
use crate::board::file::key::Key;
use crate::board::odds::check::Checked;
use crate::export::table::{Columns, Rows};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  ladders compare classic berry\n  ladders compare classic --vary die=2..20\n  ladders compare --vary overshoot=stay,win,bounce"
)]
pub struct Args {
    /// Board files or names, or - for standard input
    #[arg(value_name = "BOARD", default_value = "classic")]
    boards: Vec<PathBuf>,
    /// A rule and its values: a range with both ends, or a list (with ; between values that have commas)
    #[arg(long, value_name = "KEY=VALUES", value_parser = variation)]
    vary: Vec<Variation>,
    /// Add a race of this many players
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Clone, Debug)]
struct Variation {
    key: Key,
    values: Vec<String>,
}

fn variation(text: &str) -> Result<Variation, String> {
    let (name, values) =
        text.split_once('=').ok_or("write a key and its values, as in die=2..20")?;
    let varies = |key: &Key| {
        key.table() == Some(Key::Rules)
            || matches!(key, Key::Dice | Key::Goal | Key::First | Key::Start | Key::Last)
    };
    let known: Vec<_> = Key::all().filter(varies).map(Key::name).collect();
    let key = Key::named(name).filter(varies).ok_or_else(|| suggestion(name, &known))?;
    let mut listed = Vec::new();
    let separator = if values.contains(';') { ';' } else { ',' };
    for value in values.split(separator).map(str::trim).filter(|value| !value.is_empty()) {
        let Some((low, high)) = value.split_once("..") else {
            listed.push(printable(value));
            continue;
        };
        let ends = [low, high.trim_start_matches('=')].map(|end| end.trim().parse::<i64>());
        let (low, high) = match ends {
            [Ok(low), Ok(high)] if low <= high => (low, high),
            _ => return Err("a range is two whole numbers, the lower first, as in 2..20".into()),
        };
        let count = listed.len() as f64 + high as f64 - low as f64 + 1.0;
        COMPARED.check(count).map_err(|error| error.to_string())?;
        listed.extend((low..=high).map(|value| value.to_string()));
    }
    if listed.is_empty() {
        Err("give at least one value".into())
    } else {
        Ok(Variation { key, values: listed })
    }
}

/// A board with one choice of the varied values.
struct Case<'a> {
    draft: &'a Draft,
    varied: Vec<(Key, &'a str)>,
}

#[derive(Serialize)]
struct Comparison<'a> {
    rows: &'a [Compared],
}

type Compared = Json<CaseFigures>;

#[derive(Serialize)]
struct CaseFigures {
    /// `None` if the board was refused.
    #[serde(flatten)]
    summary: Option<Summary>,
    #[serde(skip_serializing_if = "String::is_empty")]
    varied: String,
}

fn label_and_rules(row: &Compared) -> (String, &str) {
    let (name, rules) = match &row.about {
        About::Board { board, rules_text, .. } => (board, rules_text.as_str()),
        About::RefusedBoard { board } => (board, "refused"),
        About::Chain { chain } => (chain, ""),
    };
    (format!("{name} {}", row.figures.varied).trim_end().into(), rules)
}

impl Case<'_> {
    fn figures(&self, summary: Option<Summary>) -> CaseFigures {
        let values = self.varied.iter().map(|(key, value)| format!("{}={value}", key.name()));
        CaseFigures { summary, varied: joined(values, " ") }
    }

    fn solve(&self, players: Option<usize>) -> Result<Compared> {
        let mut draft = self.draft.clone();
        for &(key, value) in &self.varied {
            draft.change(key, value);
        }
        let odds = Checked::new(draft)?.solve()?;
        let mut answer = Answer::about(&odds);
        let from = answer.from(odds.board().start)?;
        let racers = players.map(|players| vec![from; players]);
        let summary = Summary::new(&odds, from, racers, None, &mut answer)?;
        Ok(answer.json(self.figures(Some(summary))))
    }

    fn refused(&self, reason: String) -> Compared {
        let notes = vec![format!("Refused: {reason}.")];
        let about = About::RefusedBoard { board: self.draft.name().into() };
        Json { about, from: None, figures: self.figures(None), notes }
    }
}

pub fn run(args: Args) -> Result<()> {
    args.players.map_or(Ok(()), require_players)?;
    let counts = args.vary.iter().map(|variation| variation.values.len() as f64);
    COMPARED.check(counts.product::<f64>() * args.boards.len() as f64)?;
    let drafts: Vec<_> =
        args.boards.iter().map(|board| args.changes.draft(board)).collect::<Result<_>>()?;
    let mut cases: Vec<_> = drafts.iter().map(|draft| Case { draft, varied: Vec::new() }).collect();
    for Variation { key, values } in &args.vary {
        for Case { draft, varied } in std::mem::take(&mut cases) {
            let with = |value| Case { draft, varied: [&varied[..], &[(*key, value)]].concat() };
            cases.extend(values.iter().map(String::as_str).map(with));
        }
    }
    let progress = Progress::new(cases.len() as u64, "boards");
    let solved = bulk::map(&cases, |case| {
        let solved = case.solve(args.players);
        progress.add(1);
        solved
    });
    drop(progress);
    // A value that one board cannot take is a finding; anything else that fails is a mistake.
    let are_findings = !args.vary.is_empty() && solved.iter().any(Result::is_ok);
    let row = |(solved, case): (Result<_>, &Case)| match solved {
        Err(error) if are_findings => Ok(case.refused(error.brief())),
        other => other,
    };
    let rows: Vec<_> = solved.into_iter().zip(&cases).map(row).collect::<Result<_>>()?;
    output::print(|out| match args.output.format {
        Format::Text => write(&rows, args.players.is_some(), out),
        Format::Json => output::write_json(out, &Comparison { rows: &rows }),
        Format::Csv => Rows::of(&rows).write_csv(out),
    })
}

fn write(rows: &[Compared], has_race: bool, out: &mut dyn Write) -> io::Result<()> {
    let summary = |row: usize| rows[row].figures.summary.as_ref();
    let solved = || (0..rows.len()).filter_map(|row| Some((row, summary(row)?)));
    let label = |row: usize| label_and_rules(&rows[row]).0;
    let mean = |one: &Summary| one.rolls.mean.value();
    let longest = solved().map(|(_, one)| mean(one)).fold(0.0, f64::max);
    let is_uneven = solved().any(|(_, one)| one.rolls != one.turns);
    let has_outs = solved().any(|(_, one)| one.win.value() < 1.0);
    let cell = |figure: fn(&Summary) -> String| {
        move |row: usize| summary(row).map(figure).unwrap_or_default()
    };
    let of_race = |row: usize, figure: fn(&RaceFigures) -> Option<String>| {
        let Some(one) = summary(row) else { return String::new() };
        let about = |race: &RaceFigures| if race.sample.is_some() { "≈" } else { "" };
        let shown =
            one.race.as_ref().and_then(|race| Some(about(race).to_owned() + &figure(race)?));
        shown.unwrap_or("–".into())
    };
    Columns::new(rows.len())
        .left("board", label)
        .left("rules", |row| label_and_rules(&rows[row]).1)
        .right("mean rolls", cell(|one| decimal(one.rolls.mean.value(), 4)))
        .right_if(is_uneven, "mean turns", cell(|one| decimal(one.turns.mean.value(), 4)))
        .right("median rolls", cell(|one| one.rolls.median.map_or("–".into(), grouped)))
        .right("min", cell(|one| grouped(one.rolls.min)))
        .right_if(has_outs, "wins", cell(|one| percent(one.win.value(), 2)))
        .right_if(has_race, "rounds", |row| {
            of_race(row, |race| Some(decimal(race.mean_rounds?, 3)))
        })
        .right_if(has_race, "seat 1 wins", |row| {
            of_race(row, |race| Some(percent(race.win_probability.as_ref()?[0], 2)))
        })
        .left("", |row| bar(summary(row).map_or(0.0, |one| mean(one) / longest), 16))
        .write(out)?;
    let shortest = solved().min_by(|one, other| mean(one.1).total_cmp(&mean(other.1)));
    if let Some((row, one)) = shortest.filter(|_| rows.len() > 1) {
        let caveat =
            if one.win.value() < 1.0 { ", counting the games that are not won" } else { "" };
        writeln!(out, "\nShortest: {}, at {} rolls{caveat}.", label(row), decimal(mean(one), 4))?;
    }
    for (row, Json { notes, .. }) in rows.iter().enumerate() {
        // The column of rules has said that.
        let mut own = notes.iter().filter(|note| *note != output::BEST_PLAN);
        own.try_for_each(|note| writeln!(out, "{}: {note}", label(row)))?;
    }
    Ok(())
}

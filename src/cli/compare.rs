use std::path::PathBuf;

use rayon::prelude::*;

use super::board_args::Changes;
use super::output::{Answer, Output, Table, because};
use super::progress::Progress;
use super::summary::Summary;
use crate::board::draft::Draft;
use crate::board::key::Key;
use crate::export::table::{Record, Rows, record, write_grid};
use crate::limits::COMPARED;
use crate::limits::require_players;
use crate::named::Named;
use crate::odds::check::Checked;
use crate::text::{bar, decimal, grouped, joined, percent, printable, suggestion};
use crate::{Error, Result};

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
        key.table() == Some(Key::Rules) || matches!(key, Key::Goal | Key::First | Key::Start)
    };
    let known: Vec<_> = Key::all().filter(varies).map(Key::name).collect();
    let key = Key::named(name).filter(varies).ok_or_else(|| suggestion(name, &known))?;
    let mut listed = Vec::new();
    for value in values
        .split(if values.contains(';') { ';' } else { ',' })
        .map(str::trim)
        .filter(|value| !value.is_empty())
    {
        let Some((low, high)) = value.split_once("..") else {
            listed.push(printable(value));
            continue;
        };
        let ends = low
            .trim()
            .parse::<i64>()
            .ok()
            .zip(high.trim_start_matches('=').trim().parse::<i64>().ok());
        let (low, high) = ends
            .filter(|(low, high)| low <= high)
            .ok_or("a range is two whole numbers, the lower first, as in 2..20")?;
        COMPARED
            .check(listed.len() as f64 + high as f64 - low as f64 + 1.0)
            .map_err(|error| error.to_string())?;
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

struct Row {
    record: Record,
    label: String,
    rules: String,
    summary: Result<Summary>,
    notes: Vec<String>,
}

impl Case<'_> {
    fn row(&self, players: Option<usize>) -> Row {
        let mut draft = self.draft.clone();
        self.varied.iter().for_each(|&(key, value)| draft.change(key, value));
        let varied =
            joined(self.varied.iter().map(|(key, value)| format!("{}={value}", key.name())), " ");
        let label = format!("{} {varied}", draft.name()).trim_end().to_owned();
        let mut answer = Answer { fields: record! { "board": draft.name() }, ..Answer::default() };
        let mut rules = String::new();
        let summary = Checked::new(draft).and_then(|checked| {
            let (odds, board) = (checked.solve()?, checked.board());
            (answer, rules) = (Answer::about(board), board.rules_text());
            let from = answer.from(board, None)?;
            Summary::new(&odds, from, players.map(|players| vec![from; players]), None, &mut answer)
        });
        answer.notes.extend(
            summary.as_ref().err().map(|error| because("Refused", &Error::Refused(error.brief()))),
        );
        answer.fields.extend((!varied.is_empty()).then(|| ("varied".into(), varied.into())));
        Row { notes: answer.notes.clone(), record: answer.into_record(), label, rules, summary }
    }
}

pub fn run(args: Args) -> Result<()> {
    args.players.map_or(Ok(()), require_players)?;
    COMPARED.check(
        args.vary.iter().map(|variation| variation.values.len() as f64).product::<f64>()
            * args.boards.len() as f64,
    )?;
    let drafts: Vec<_> =
        args.boards.iter().map(|board| args.changes.draft(board)).collect::<Result<_>>()?;
    let mut cases: Vec<_> = drafts.iter().map(|draft| Case { draft, varied: Vec::new() }).collect();
    for Variation { key, values } in &args.vary {
        cases = cases
            .iter()
            .flat_map(|case| {
                values.iter().map(|value| Case {
                    draft: case.draft,
                    varied: [&case.varied[..], &[(*key, value.as_str())]].concat(),
                })
            })
            .collect();
    }
    let progress = Progress::new(cases.len() as u64, "boards");
    let rows = cases.par_iter().map(|case| case.row(args.players));
    let mut rows: Vec<_> = rows.inspect(|_| progress.add(1)).collect();
    drop(progress);
    // A value that one board cannot take is a finding; anything else that fails is a mistake.
    let all_fail = rows.iter().all(|row| row.summary.is_err());
    if let Some(failed) = rows
        .iter()
        .position(|row| row.summary.is_err())
        .filter(|_| all_fail || args.vary.is_empty())
    {
        return rows.swap_remove(failed).summary.map(drop);
    }
    let records = Rows::new(rows.len(), |index| rows[index].record.clone());
    let table = Some(Table("rows", &[], records));
    Answer::default().print(args.output.format, table, |out| write(&rows, args.players, out))
}

fn write(
    rows: &[Row],
    players: Option<usize>,
    out: &mut dyn std::io::Write,
) -> std::io::Result<()> {
    let solved = || rows.iter().filter_map(|row| Some((row, row.summary.as_ref().ok()?)));
    let mean = |summary: &Summary| summary.lengths[0].mean;
    let longest = solved().map(|(_, summary)| mean(summary)).fold(0.0, f64::max);
    let (uneven, outs) = (
        solved().any(|(_, one)| one.lengths[0] != one.lengths[1]),
        solved().any(|(_, one)| one.fate.win < 1.0),
    );
    let shown =
        [true, true, true, uneven, true, true, outs, players.is_some(), players.is_some(), true];
    let headings = [
        "<board",
        "<rules",
        "mean rolls",
        "mean turns",
        "median rolls",
        "min",
        "wins",
        "rounds",
        "seat 1 wins",
        "<",
    ];
    let keep = |cells: [String; 10]| {
        cells
            .into_iter()
            .zip(shown)
            .filter_map(|(cell, shown)| shown.then_some(cell))
            .collect::<Vec<_>>()
    };
    write_grid(out, &keep(headings.map(String::from)), rows.len(), |index| {
        let Row { label, rules, summary: Ok(summary), .. } = &rows[index] else {
            return vec![rows[index].label.clone(), "refused".into()];
        };
        let ([rolls, turns], race) =
            (summary.lengths, summary.race.as_ref().and_then(|(_, race)| race.as_ref()));
        let about = if race.is_some_and(|race| race.estimate.is_some()) { "≈" } else { "" };
        keep([
            label.clone(),
            rules.clone(),
            decimal(rolls.mean, 4),
            decimal(turns.mean, 4),
            rolls.median.map_or("–".into(), grouped),
            grouped(rolls.min),
            percent(summary.fate.win, 2),
            race.map_or("–".into(), |race| format!("{about}{}", decimal(race.mean_rounds, 3))),
            race.map_or("–".into(), |race| format!("{about}{}", percent(race.wins[0], 2))),
            bar(rolls.mean / longest, 16),
        ])
    })?;
    if let Some((row, summary)) = solved()
        .min_by(|one, other| mean(one.1).total_cmp(&mean(other.1)))
        .filter(|_| rows.len() > 1)
    {
        let caveat =
            if summary.fate.win < 1.0 { ", counting the games that are not won" } else { "" };
        writeln!(
            out,
            "\nShortest: {}, at {} rolls{caveat}.",
            row.label,
            decimal(mean(summary), 4)
        )?;
    }
    rows.iter().try_for_each(|row| {
        row.notes.iter().try_for_each(|note| writeln!(out, "{}: {note}", row.label))
    })
}

//! The shape of a file, by its beginning: where a sheet's header is, and which `fit` would read it.
//!
//! Only a header that was named is acted on. All else here is for the words of a refusal.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::Arc;

use super::counts::MoveRows;
use crate::base::source::Source;
use crate::base::text::{argument, file_argument, list, printable, quoted, suggestion};
use crate::chain::read::lines::{self, divided_by};
use crate::chain::{ChainDraft, number};
use crate::{Error, Result};

/// A header may have so many lines of titles above it.
const TITLES: usize = 20;
const DIVIDERS: [u8; 3] = *b",\t;";
/// Enough of a file to judge it by, in bytes and in lines.
pub const HEAD: usize = 1 << 16;
const HEAD_LINES: usize = 400;
/// Fewer states than this are not taken for a sequence.
const SHORTEST: usize = 8;

/// The first whole lines of a file.
pub struct Head {
    pub name: String,
    lines: Vec<String>,
    pub line_end: u8,
}

pub struct Header {
    pub divider: u8,
    pub names: Vec<String>,
    /// Those that come before the first row.
    pub lines: usize,
    /// R gives the column of its rows' names no heading, and no gap for one.
    pub unheaded: usize,
}

fn cells(line: &str, divider: u8) -> Vec<String> {
    let cells = divided_by(line, divider).next().map(|line| line.cells).unwrap_or_default();
    cells.iter().filter(|cell| divider != b' ' || !cell.is_empty()).map(Into::into).collect()
}

fn count_filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

impl Head {
    pub fn new(name: &str, text: &str) -> Self {
        let line_end = if text.contains('\r') && !text.contains('\n') { '\r' } else { '\n' };
        let mut lines: Vec<_> = text[..text.floor_char_boundary(HEAD)].split(line_end).collect();
        if text.len() >= HEAD && lines.len() > 1 {
            lines.pop();
        }
        lines.truncate(HEAD_LINES);
        let lines = lines.into_iter().map(|line| line.trim_end_matches('\r').into()).collect();
        Self { name: name.into(), lines, line_end: line_end as u8 }
    }

    fn filled(&self) -> impl Iterator<Item = &String> {
        self.lines.iter().filter(|line| !line.trim().is_empty())
    }

    /// What divides the cells.
    pub fn divider(&self) -> u8 {
        let width = |&divider: &u8| {
            self.filled().take(TITLES).map(|it| cells(it, divider).len()).sum::<usize>()
        };
        let best = DIVIDERS.into_iter().rev().max_by_key(width).unwrap_or(b',');
        if width(&best) > self.filled().take(TITLES).count() { best } else { b' ' }
    }

    /// The cells of each line that has any.
    pub fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        let divider = self.divider();
        self.filled().map(move |line| cells(line, divider)).filter(|row| !row.is_empty())
    }

    /// The first line that has a column of that name.
    pub fn header_with(&self, name: &str) -> Result<Header> {
        let usual = self.divider();
        // In a sheet of one column, a space divides nothing, unless the cells are in quotes.
        let is_quoted = |line: &String| line.starts_with('"');
        for (index, line) in self.lines.iter().enumerate().take(TITLES) {
            for divider in [usual, b','] {
                let header =
                    Header { divider, names: cells(line, divider), lines: index + 1, unheaded: 0 };
                let is_alone = header.names.len() == 1;
                // Under a line as full as itself, it is a row that happens to hold the name.
                let filled = |line| count_filled(&cells(line, divider));
                let is_a_row = index > 0 && filled(&self.lines[index - 1]) >= filled(line);
                if header.place(name).is_err() && !header.names.iter().any(|own| own == name)
                    || is_a_row
                    || (divider == b' ' && is_alone && !is_quoted(line))
                {
                    continue;
                }
                let below = self.lines[index + 1..].iter().filter(|line| !line.trim().is_empty());
                let has_one_more = |line: &String| {
                    let row = cells(line, divider);
                    row.len() == header.names.len() + 1
                        && row.last().is_some_and(|it| !it.is_empty())
                };
                let unheaded = below.clone().count() > 0 && below.take(TITLES).all(has_one_more);
                return Ok(Header { unheaded: unheaded.into(), ..header });
            }
        }
        let rows: Vec<_> = self.rows().take(TITLES).collect();
        let widest = rows.iter().rev().max_by_key(|row| count_filled(row).min(2));
        Err(no_column(name, widest.map_or(&[], Vec::as_slice)))
    }

    fn is_called_a_sheet(&self) -> bool {
        [".csv", ".tsv"].iter().any(|ending| self.name.to_lowercase().ends_with(ending))
    }
}

fn no_column(name: &str, names: &[String]) -> Error {
    let known: Vec<_> = names.iter().map(String::as_str).filter(|it| !it.is_empty()).collect();
    let advice =
        if known.is_empty() { "it is empty".into() } else { printable(&suggestion(name, &known)) };
    Error::refused(format!("there is no column {}; {advice}", quoted(name)))
}

impl Header {
    /// Letter case matters only where it tells two columns apart.
    pub fn place(&self, name: &str) -> Result<usize> {
        let places = |is_it: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..self.names.len()).filter(|&place| is_it(&self.names[place])))
        };
        let exact = places(&|own| own == name);
        let alike = || places(&|own| own.to_lowercase() == name.trim().to_lowercase());
        match (if exact.is_empty() { alike() } else { exact })[..] {
            [place] => Ok(place),
            [] => Err(no_column(name, &self.names)),
            _ => Err(Error::refused(format!("two columns are called {}", quoted(name)))),
        }
    }
}

fn distinct<T: Eq + Hash>(items: impl Iterator<Item = T>) -> usize {
    HashSet::<T>::from_iter(items).len()
}

/// The rows of a sheet from its header on, if the file looks like one, and not like a sequence.
fn sheet(head: &Head) -> Option<Vec<Vec<String>>> {
    let mut rows: Vec<_> = head.rows().collect();
    let width = rows.last()?.len();
    let titles = rows.iter().take(3).take_while(|row| width > 2 && count_filled(row) == 1);
    rows.drain(..titles.count());
    let (top, body) = rows.split_first()?;
    if body.is_empty()
        || body.iter().any(|row| row.len() != width)
        || !(top.len()..=top.len() + 1).contains(&width)
    {
        return None;
    }
    let column = |place: usize| body.iter().map(move |row| &row[place + width - top.len()]);
    let comes_again = |name: &String| body.iter().flatten().any(|cell| cell == name);
    let is_headed = distinct(top.iter()) == top.len()
        && (0..top.len()).all(|place| column(place).all(|cell| *cell != top[place]))
        && !top.iter().all(comes_again);
    let is_square =
        rows.len() == width && rows.iter().flatten().all(|it| number::parse(it).is_some());
    let has_labels = body.len() >= SHORTEST && distinct(column(0)) == body.len();
    let is_sheet = match width {
        1 => is_headed && head.is_called_a_sheet(),
        _ => is_headed || is_square || has_labels || head.is_called_a_sheet(),
    };
    is_sheet.then_some(rows)
}

/// The column that looks most like states: one of a few values that recur, in words rather than numbers.
fn likeliest(rows: &[Vec<String>]) -> Option<&String> {
    let (top, body) = rows.split_first()?;
    let ranked = top.iter().enumerate().filter_map(|(place, name)| {
        let cells = body.iter().map(|row| &row[place + row.len() - top.len()]);
        let changes =
            cells.clone().zip(cells.clone().skip(1)).filter(|(one, next)| one != next).count();
        let kinds = distinct(cells.clone());
        // A column that never comes back to a value tells sequences apart.
        let recurs = changes >= kinds && !name.is_empty() && 2 * kinds <= body.len() + 2;
        recurs.then(|| ((cells.clone().all(|cell| number::parse(cell).is_some()), kinds), name))
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, name)| name)
}

/// For `fit` with no flag.
pub fn refuse_sheet(head: &Head) -> Option<Error> {
    let rows = sheet(head)?;
    let columns =
        list(rows[0].iter().filter(|name| !name.is_empty()).map(|name| quoted(name)), "and");
    let column = likeliest(&rows).map_or("NAME".into(), |name| argument(name));
    Some(Error::refused(format!(
        "this looks like a sheet, headed {columns}; take the states from one with `--column {column}`, \
         or add `--counts` if it holds counts or moves, or `--by-line` if each line is a sequence"
    )))
}

/// Refuses data or counts that were given in place of a chain or a board. `has_jumps` says whether the
/// file also reads as a list of snakes and ladders.
pub fn refuse_data(source: &Source, has_jumps: impl FnOnce() -> bool) -> Result<()> {
    let first = &source.text[..source.text.floor_char_boundary(HEAD)];
    let is_code =
        |line: &str| line.contains('=') || line.trim_start().starts_with(['[', '{', '(', '#']);
    if source.name.to_lowercase().ends_with(".toml") || first.lines().take(TITLES).any(is_code) {
        return Ok(());
    }
    let head = Head::new(&source.name, &source.text);
    let Some((what, flags)) = kind(&head, source) else { return Ok(()) };
    let file = file_argument(&source.name);
    let or_a_board = if has_jumps() {
        let import = format!("`ladders import {file} > imported.toml`");
        format!(". If it is a list of jumps, {import} makes a board of it")
    } else {
        String::new()
    };
    Err(Error::refused(format!(
        "{} looks like {what}; `ladders fit {file}{flags}` estimates a chain from them{or_a_board}",
        quoted(&source.name)
    )))
}

/// What it holds, and the flags that read that.
fn kind(head: &Head, source: &Source) -> Option<(&'static str, String)> {
    let text = head.lines.join("\n");
    let sheet = sheet(head);
    let is_long = sheet.as_ref().is_some_and(|rows| rows.len() > rows[0].len() + 2);
    let is_of_moves = MoveRows::find(head).is_some_and(|moves| moves.leads_on(head));
    if lines::has_fractions(&text) && (!is_long || is_of_moves) {
        return None;
    }
    let draft =
        ChainDraft::of_matrix(&Arc::new(source.clone())).ok().filter(|it| it.faults.is_empty());
    if draft.as_ref().is_some_and(ChainDraft::is_sound) {
        return None;
    } else if is_of_moves || (!is_long && draft.as_ref().is_some_and(ChainDraft::has_counts)) {
        return Some(("counts, and not chances", " --counts".into()));
    } else if let Some(rows) = sheet {
        let column = argument(likeliest(&rows).filter(|_| is_long)?);
        return Some(("observations", format!(" --column {column}")));
    }
    let words: Vec<_> =
        text.split([',', ' ', '\t', '\n']).filter(|word| !word.is_empty()).collect();
    let lines: Vec<_> = head.filled().collect();
    let recur = |kinds: usize, all: usize| all >= SHORTEST && 2 * kinds <= all;
    let letters = text.chars().filter(|letter| !letter.is_whitespace());
    let flags = if draft.is_some() {
        return None;
    } else if words.len() > lines.len() && recur(distinct(lines.iter().copied()), lines.len()) {
        " --lines"
    } else if recur(distinct(words.iter()), words.len()) {
        ""
    } else if words.len() == lines.len() && recur(2 * distinct(letters.clone()), letters.count()) {
        " --letters"
    } else {
        return None;
    };
    Some(("observations", flags.into()))
}

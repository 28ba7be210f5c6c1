//! Moves that have been counted already: as a square sheet, or in a row for each.

use std::collections::HashSet;
use std::io::BufRead;

use dashu_ratio::RBig;

use super::Tally;
use super::look::{Head, Header};
use super::rows::Rows;
use super::tally::Code;
use crate::base::limits::FILE_BYTES;
use crate::base::reading;
use crate::base::report::Fault;
use crate::base::text::{printable, quoted, trimmed};
use crate::chain::build::is_total;
use crate::chain::read::lines;
use crate::chain::{ChainDraft, number};
use crate::{Error, Result};

const FROM: [&str; 2] = ["from", "source"];
const TO: [&str; 2] = ["to", "target"];
/// The corners of a square sheet whose columns are "from".
const TURNED: [&str; 3] = ["to", "to\\from", "to/from"];
const AS_ROWS: &str = "for a move to a row, put `from,to` or `from,to,count` on top";
const COUNT: [&str; 7] = ["count", "counts", "n", "freq", "frequency", "weight", "times"];

/// Where the parts of a move stand in its row.
pub struct MoveRows {
    header: Header,
    from: usize,
    to: usize,
    count: Option<usize>,
}

impl MoveRows {
    /// By a header with `from` and `to`; or else by rows of two or three cells that make no square of numbers.
    pub fn find(head: &Head) -> Option<Self> {
        for (from, to) in FROM.into_iter().zip(TO) {
            let Ok(header) = head.header_with(from) else { continue };
            let (Ok(from), Ok(to)) = (header.place(from), header.place(to)) else { continue };
            let named = COUNT.into_iter().find_map(|name| header.place(name).ok());
            let last = Some(from.max(to) + 1).filter(|after| after + 1 == header.names.len());
            return Some(Self { count: named.or(last), header, from, to });
        }
        let rows: Vec<_> = head.rows().collect();
        let (top, last) = (rows.first()?, rows.last()?);
        // R and pandas number their rows, in a column with no heading.
        let from = usize::from(top[0].is_empty());
        let is_word = |cell: &String| number::parse(cell).is_none();
        let is_list = last.get(from + 1).is_some_and(is_word) || rows.len() > top.len() + 1;
        let width = rows.iter().map(Vec::len).max()?;
        if !is_list || !(2..=3).contains(&(width - from)) {
            return None;
        }
        let has_header = from == 1
            || top.get(2).is_some_and(|cell| !cell.is_empty() && is_word(cell))
            || (rows.len() > 1
                && top.iter().all(is_word)
                && !rows[1..].iter().flatten().any(is_word));
        let name = |column: usize| match top.get(column) {
            Some(heading) if has_header => heading.clone(),
            _ => format!("column {}", column + 1),
        };
        let names = (0..width).map(name).collect();
        let header =
            Header { divider: head.divider(), names, lines: has_header.into(), unheaded: 0 };
        Some(Self { header, from, to: from + 1, count: (width > from + 2).then_some(from + 2) })
    }

    /// Whether some move begins where another ends, and a state has several, as jumps on a board do not.
    pub fn leads_on(&self, head: &Head) -> bool {
        let rows: Vec<_> = head.rows().collect();
        let column = |place: usize| {
            let place = place + self.header.unheaded;
            rows.iter().skip(self.header.lines).filter_map(move |row| row.get(place))
        };
        let starts = HashSet::<&String>::from_iter(column(self.from));
        starts.len() < column(self.from).count() && column(self.to).any(|end| starts.contains(end))
    }
}

impl Tally {
    pub(super) fn read_counts(
        &mut self,
        head: &Head,
        input: impl BufRead,
        both_ways: bool,
        line: &mut u64,
    ) -> Result<()> {
        let file = printable(&head.name);
        let Some(MoveRows { header, from, to, count }) = MoveRows::find(head) else {
            return self.read_square(head, input, both_ways);
        };
        let mut rows = Rows::below(&header, head, input, line)?;
        while rows.advance(line)? {
            let written = count.map_or(&[][..], |count| rows.cell(count));
            if [rows.cell(from), rows.cell(to), written].iter().all(|cell| cell.is_empty()) {
                continue;
            }
            let times = match written {
                [] if count.is_some() && header.lines > 0 => {
                    return Err(Error::refused(
                        "this row has no count; write 0 if it was never seen",
                    ));
                }
                [] => 1,
                _ => count_in(&String::from_utf8_lossy(written))?,
            };
            let ends = [self.state(rows.cell(from))?, self.state(rows.cell(to))?];
            self.add_moves(ends, times, both_ways)?;
        }
        let counts = match count {
            Some(count) => format!("with its count in {}", quoted(&header.names[count])),
            None => "each counted once".into(),
        };
        self.notes.push(format!("{file}: a move to a row, {counts}"));
        Ok(())
    }

    /// It may be laid out in any way that a chain's matrix can.
    fn read_square(&mut self, head: &Head, input: impl BufRead, both_ways: bool) -> Result<()> {
        let source = reading::read(head.name.as_ref(), input, FILE_BYTES)?.into();
        let refusal = |faults: Vec<Fault>| {
            Error::invalid(&source, faults.into_iter().map(of_counts).collect())
        };
        let cells: Vec<_> = head.rows().collect();
        let width = cells.first().map_or(0, Vec::len);
        let may_be_moves = (2..=3).contains(&width)
            && cells.iter().flatten().all(|cell| number::parse(cell).is_some());
        if may_be_moves && cells.len() != width {
            return Err(Error::refused(format!(
                "this can be read in two ways: {AS_ROWS}; for a square sheet, name its rows as well as its columns, or neither"
            )));
        }
        let draft = ChainDraft::of_matrix(&source).map_err(|fault| refusal(vec![fault]))?;
        if !draft.faults.is_empty() {
            return Err(refusal(draft.faults));
        }
        // A table of counts leaves out a state that was never left, so its order says nothing.
        if draft.is_matched_in_order {
            return Err(Error::refused(format!(
                "the rows and the columns have different names; give each state a row and a column, or {AS_ROWS}"
            )));
        }
        if let Some(total) = draft.names.last().filter(|name| is_total(name)) {
            let total = quoted(total);
            return Err(Error::refused(format!(
                "{total} seems to hold totals; remove its row and its column"
            )));
        }
        for line in lines::of_sheet(&source.text) {
            line.cells.iter().try_for_each(refuse_grouped)?;
        }
        let codes = draft.names.iter().map(|name| self.state(name.as_bytes()));
        let codes: Vec<_> = codes.collect::<Result<_>>()?;
        let corner = cells.iter().flatten().next().map(|it| it.to_lowercase().replace(' ', ""));
        let is_turned = corner.is_some_and(|corner| TURNED.contains(&corner.as_str()));
        for (&own, row) in codes.iter().zip(&draft.rows) {
            for (other, count) in row.value.iter().flatten() {
                let ends = if is_turned { [codes[*other], own] } else { [own, codes[*other]] };
                self.add_moves(ends, whole(count)?, both_ways)?;
            }
        }
        let (file, way) = (printable(&head.name), if is_turned { "columns" } else { "rows" });
        let or_else = if may_be_moves { format!("; {AS_ROWS}") } else { String::new() };
        self.notes
            .push(format!("{file}: a square sheet of counts, whose {way} are \"from\"{or_else}"));
        Ok(())
    }

    fn add_moves(&mut self, [from, to]: [Code; 2], count: u64, both_ways: bool) -> Result<()> {
        self.add(from, to, count)?;
        self.add(to, from, if both_ways { count } else { 0 })
    }
}

/// The reader of matrices speaks of chances.
fn of_counts(mut fault: Fault) -> Fault {
    if ["not a chance", "negative chance"].iter().any(|end| fault.message.ends_with(end)) {
        fault.message = fault.message.trim_end_matches("chance").to_owned() + "count";
        fault.help = "write a whole number from 0".into();
    }
    fault
}

fn count_in(cell: &str) -> Result<u64> {
    if let Ok(count) = cell.parse() {
        return Ok(count);
    }
    refuse_grouped(cell)?;
    let count = number::parse(cell);
    whole(&count.ok_or_else(|| Error::refused(format!("{} is not a count", quoted(cell))))?)
}

fn whole(count: &RBig) -> Result<u64> {
    let whole = u64::try_from(count.numerator()).ok().filter(|_| count.is_int());
    whole.ok_or_else(|| {
        let count = trimmed(number::float(count), 6);
        Error::refused(format!("{count} is not a count, which is a whole number from 0; `ladders analyze` takes chances"))
    })
}

/// "1,000" is a thousand in some countries, and one in others.
fn refuse_grouped(cell: &str) -> Result<()> {
    let are_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    let (left, right) = cell.split_once([',', '.']).unwrap_or_default();
    if are_digits(left) && are_digits(right) && right.len() == 3 && !left.starts_with('0') {
        let advice = "write counts with digits alone";
        return Err(Error::refused(format!("{} can be read in two ways; {advice}", quoted(cell))));
    }
    Ok(())
}

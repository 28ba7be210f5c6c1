//! A text line by line: headings, a table's header and rows, and lines that count the pairs after them.

use std::ops::Range;

use super::findings::{Imported, Owner, Reader};
use super::halves::Half;
use super::nodes::{has_logic, is_flat, name, numbers, span, stated_kind};
use super::tokens::{self, Nested, Token};
use crate::base::text::counted;
use crate::board::JumpKind;
use crate::board::file::vocabulary::Meaning;

/// A line of more words is a title or a piece of a program.
const LONGEST_HEADING: usize = 2;

/// A line with a number of pairs.
struct Count {
    pairs: i64,
    span: Range<usize>,
    /// How many had been read before it.
    earlier: usize,
}

struct Lines<'a> {
    reader: Reader<'a>,
    /// What the last heading named.
    owner: Owner,
    /// The names of a table's columns.
    header: Vec<String>,
    count: Option<Count>,
    /// The last line, if it had only words that were not understood.
    stray: Option<Range<usize>>,
    halves: Vec<Half>,
}

/// The text from byte `from` on. `kind` is that of its jumps, if its file's name says.
pub fn read(text: &str, from: usize, kind: Option<JumpKind>) -> Imported {
    let nodes = match tokens::parse(text, from) {
        Ok(nodes) => nodes,
        Err(fault) => return Imported { faults: vec![fault], ..Imported::default() },
    };
    let reader = Reader { text, ..Reader::default() };
    let owner = Owner::Nobody.of_kind(kind);
    let mut lines =
        Lines { reader, owner, header: Vec::new(), count: None, stray: None, halves: Vec::new() };
    if text[from..].contains(['(', '[', '{']) && has_logic(&nodes) {
        lines.reader.program(&nodes, &mut lines.halves);
        lines.close_section();
        // A program's `name` may be a player's.
        return Imported { name: None, ..lines.reader.settle(Some(&text[from..])) };
    }
    for line in nodes.split(Nested::is_newline) {
        lines.read(line);
    }
    lines.close_section();
    let first = nodes.split(Nested::is_newline).find(|line| line.iter().any(Nested::has_digits));
    lines.doubt_first_pair(first.unwrap_or_default());
    lines.reader.settle(None)
}

/// One line of numbers alone, which a flag takes two at a time.
pub fn run_of_pairs(text: &str) -> Option<Vec<i64>> {
    let nodes = tokens::parse(text.trim(), 0).ok().filter(|_| !text.trim().contains('\n'))?;
    let run = numbers(if let [only] = &nodes[..] { only.group()? } else { &nodes })?;
    (run.len().is_multiple_of(2) && !run.contains(&-1)).then_some(run)
}

/// Between commas where there are any, and otherwise each word.
fn cells<'n, 'a>(line: &'n [Nested<'a>]) -> Vec<&'n [Nested<'a>]> {
    if line.iter().any(Nested::is_break) {
        line.split(Nested::is_break).collect()
    } else {
        line.chunks(1).collect()
    }
}

/// For a line with one number: whether it is like `8` or `ladders: 8`.
fn may_be_count(line: &[Nested]) -> bool {
    let words = name(line);
    let meaning = Meaning::of(&words);
    let is_alone = words.is_empty() && !line.iter().any(Nested::is_link);
    let names_a_kind =
        !words.contains([' ', '_']) && meaning.kind.is_some() && meaning.end.is_none();
    is_flat(line) && (is_alone || names_a_kind)
}

impl Lines<'_> {
    fn read(&mut self, line: &[Nested]) {
        let mut numeric = line.iter().filter(|node| node.has_digits());
        let stray = self.stray.take_if(|_| line.iter().any(Nested::has_digits));
        let is_row = is_flat(line) && !self.header.is_empty() && !line.iter().any(Nested::is_link);
        match (numeric.next().map(Nested::number), numeric.next()) {
            (None, _) => self.read_words(line),
            _ if is_row => self.read_row(line),
            (Some(Some(pairs)), None) if may_be_count(line) => {
                self.close_section();
                self.owner = self.owner.of_kind(Meaning::of(&name(line)).kind);
                self.count = Some(Count { pairs, span: span(line), earlier: self.pairs_so_far() });
            }
            _ if self.reader.pair(line, &self.owner) => {
                // They may be a heading or a header that changes what the pairs mean.
                if let Some(words) = stray {
                    self.reader.leave_unread(&self.reader.text[words.clone()], words.into());
                }
            }
            _ if numbers(line).is_some() => {
                let help = "put each jump on a line of its own, as in `3 11`; \
                    or give the columns a header, with `from` and `to`";
                self.reader.refuse(&self.owner, span(line), "is not a pair", help)
            }
            _ => self.read_entries(line),
        }
    }

    fn read_entries(&mut self, line: &[Nested]) {
        let is_record = self.owner != Owner::Nobody;
        for entry in line.split(Nested::is_break) {
            if !self.reader.pair(entry, &self.owner) {
                self.reader.entry(entry, &self.owner, is_record, &mut self.halves);
            }
        }
    }

    /// A header, a heading such as `Snakes:` or `[ladders]`, or words that say nothing of jumps.
    fn read_words(&mut self, line: &[Nested]) {
        let columns: Vec<_> = cells(line).into_iter().map(name).collect();
        let mut inner = line;
        while let [Nested { token: Token::Group(inside), .. }] = inner {
            inner = inside;
        }
        let words = name(inner);
        let is_bracketed = !std::ptr::eq(inner, line);
        let meaning = Meaning::of(&words);
        let mut after_key = inner.iter().skip_while(|node| !node.is_link());
        let has_value = after_key.any(|node| !node.is_link() && !node.is_break());
        let is_heading = meaning.is_of_jumps && words.split(' ').count() <= LONGEST_HEADING;
        if has_value {
            self.read_entries(line);
        } else if columns.iter().filter(|column| Meaning::of(column).end.is_some()).count() >= 2 {
            self.header = columns;
        } else if !words.is_empty() && (is_bracketed || is_heading) {
            self.close_section();
            self.owner =
                if meaning.is_of_jumps { Owner::Jumps(meaning.kind) } else { Owner::Nobody };
            self.stray = (!meaning.is_of_jumps).then(|| span(line));
        } else if !words.is_empty() {
            self.stray = Some(span(line));
        }
    }

    fn read_row(&mut self, line: &[Nested]) {
        let owner = self.owner.of_kind(stated_kind(line));
        let faults = self.reader.faults.len();
        let filled = cells(line).into_iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        for (index, cell) in filled {
            let mut refuse = |problem, help| self.reader.refuse(&owner, span(cell), problem, help);
            match (self.header.get(index), cell) {
                (Some(column), [Nested { token: Token::Number(number), span }]) => {
                    self.reader.keyed(column, *number, span.clone(), &owner, &mut self.halves)
                }
                (Some(column), _) if Meaning::of(column).end.is_none() => {
                    if stated_kind(cell).is_none() {
                        self.reader.leave_unread(column, span(cell).into());
                    }
                }
                (Some(_), _) => refuse("is not a square", "write a whole number, as in `12`"),
                (None, _) => refuse("has no column in the header", "name its column, or remove it"),
            }
        }
        // An end that was refused is not missing as well.
        if self.reader.faults.len() > faults {
            self.halves.clear();
        }
        self.reader.drop_halves(&mut self.halves);
    }

    /// Those that were refused too.
    fn pairs_so_far(&self) -> usize {
        self.reader.jumps.len() + self.reader.faults.len()
    }

    fn close_section(&mut self) {
        self.reader.drop_halves(&mut self.halves);
        let Some(Count { pairs, span, earlier }) = self.count.take() else { return };
        let read = (self.pairs_so_far() - earlier) as u64;
        if u64::try_from(pairs) != Ok(read) {
            let problem =
                format!("stands alone, and does not count the {} after it", counted(read, "pair"));
            let help = format!(
                "if it is the goal, write `goal = {pairs}`; if it is half of a jump, add the other half; or else remove it"
            );
            self.reader.refuse(&Owner::Nobody, span, &problem, &help);
        }
    }

    /// Many files begin with how many ladders and snakes there are, or with the size and a count.
    fn doubt_first_pair(&mut self, line: &[Nested]) {
        let Some(&[one, other]) = numbers(line).as_deref() else { return };
        let after = self.reader.jumps.len() as i64 - 1;
        let may_count = [one.saturating_add(other), other, one].contains(&after);
        if after > 0 && self.header.is_empty() && may_count {
            let pairs = counted(after as u64, "pair");
            let message = format!(
                "`{one} {other}` was read as a jump, but it could count the {pairs} after it"
            );
            self.reader.doubt(span(line).into(), &message, "if it does, remove this line");
        }
    }
}

//! A sheet's text as lines of cells, whatever divides them.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::base::limits::CHAIN_STATES;
use crate::base::report::Place;
use crate::base::word::{At, Word};
use crate::chain::number;

/// Enough to tell what divides the cells, in bytes.
const SAMPLE: usize = 200_000;
/// A line for each state, and room for titles and names.
pub const MOST_LINES: usize = CHAIN_STATES.most as usize + 20;

/// A line with something in it.
pub struct Line<'a> {
    pub text: &'a str,
    offset: usize,
    pub cells: StringRecord,
    /// Whether an empty cell can be written, so that those at the end may have been left out.
    pub has_blanks: bool,
}

impl<'a> Line<'a> {
    pub fn new(whole: &'a str, span: Range<usize>, cells: StringRecord, has_blanks: bool) -> Self {
        let text = whole.get(span.clone()).unwrap_or_default();
        let offset = span.start + text.len() - text.trim_start().len();
        Self { text: text.trim(), offset, cells, has_blanks }
    }

    pub fn with_cells(&self, cells: StringRecord) -> Self {
        Self { cells, ..*self }
    }

    pub fn place(&self) -> Place {
        (self.offset..self.offset + self.text.len()).into()
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    /// The columns that have something in them.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !self.cell(column).is_empty())
    }

    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| number::parse(cell).is_some()).count()
    }

    /// That of the whole line, where the cell is empty or its quotes hide it.
    pub fn place_of(&self, column: usize) -> Place {
        let find = |last: Range<usize>, cell: &str| {
            let start = last.end + self.text[last.end..].find(cell)?;
            Some(start..start + cell.len())
        };
        match self.cells.iter().take(column + 1).try_fold(0..0, find) {
            Some(span) if !self.cell(column).is_empty() => {
                (self.offset + span.start..self.offset + span.end).into()
            }
            _ => self.place(),
        }
    }

    /// A cell as a name, without the mark that keeps a spreadsheet from running it.
    pub fn name(&self, column: usize) -> Word {
        let cell = self.cell(column);
        let is_guarded = cell.trim_start_matches('\'').starts_with(['=', '+', '-', '@']);
        let value = cell.strip_prefix('\'').filter(|_| is_guarded).unwrap_or(cell).to_owned();
        At { value, place: self.place_of(column) }
    }
}

/// A space as the `divider` stands for any run of white space.
fn split(text: &str, divider: u8) -> Box<dyn Iterator<Item = Line<'_>> + '_> {
    if divider != b' ' {
        return Box::new(divided_by(text, divider));
    }
    let line = |span: Range<usize>| Line::new(text, span.clone(), words(&text[span]), false);
    Box::new(spans(text).map(line).filter(|line| !line.cells.is_empty()))
}

/// The lines of CSV that have something in them.
pub fn divided_by(text: &str, byte: u8) -> impl Iterator<Item = Line<'_>> {
    let mut reader = ReaderBuilder::new()
        .delimiter(byte)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    let lines = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        let mut cells = StringRecord::new();
        reader.read_record(&mut cells).ok().filter(|&is_read| is_read)?;
        Some(Line::new(text, start..reader.position().byte() as usize, cells, true))
    });
    lines.filter(|line| line.filled().next().is_some())
}

/// Divided by spaces, except in a word that is wholly in quotes.
fn words(line: &str) -> StringRecord {
    let mut words = StringRecord::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let quoted = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
        let whole =
            quoted.filter(|(_, after)| after.chars().next().is_none_or(char::is_whitespace));
        let (word, after) = whole.or(rest.split_once(char::is_whitespace)).unwrap_or((rest, ""));
        words.push_field(word);
        rest = after.trim_start();
    }
    words
}

/// Where each line of `text` lies.
fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split(['\n', '\r']).scan(0, |start, part| {
        let span = *start..*start + part.len();
        *start = span.end + 1;
        Some(span)
    })
}

fn sample(text: &str) -> &str {
    &text[..text.floor_char_boundary(SAMPLE)]
}

/// The one that gives the most numbers. A comma loses a tie, since it may be a decimal comma.
fn divider(text: &str) -> u8 {
    let numbers = |&divider: &u8| {
        // Spaces divide `calm, storm, 0.2` too, but leave its commas on the names.
        let is_clean = |line: &Line| !line.cells.iter().any(|cell| cell.ends_with(','));
        split(sample(text), divider).filter(is_clean).map(|line| line.numbers()).sum::<usize>()
    };
    b", ;\t".iter().copied().max_by_key(numbers).unwrap_or(b' ')
}

pub fn of_sheet(text: &str) -> impl Iterator<Item = Line<'_>> {
    split(text, divider(text)).filter(|line| !line.text.starts_with("```"))
}

/// Whether most lines have a number that stands alone.
pub fn is_mostly_numbers(text: &str) -> bool {
    let lines = || split(sample(text), divider(text));
    2 * lines().filter(|line| line.numbers() > 0).count() >= lines().count().max(1)
}

/// Whether it has numbers between 0 and 1, as no list of jumps does.
pub fn has_fractions(text: &str) -> bool {
    let is_fraction = |cell: &str| {
        number::parse(cell).is_some_and(|number| !number.is_int() && number::float(&number) < 1.0)
    };
    split(sample(text), divider(text)).any(|line| line.cells.iter().any(is_fraction))
}

/// Whether most of its numbers lie between 0 and 1, whatever stands between them.
pub fn is_mostly_fractions(text: &str) -> bool {
    let parts = sample(text).split(|sign: char| !sign.is_ascii_digit() && !"./".contains(sign));
    let numbers: Vec<_> =
        parts.filter_map(number::parse).filter(|number| !number.is_zero()).collect();
    let fractions = numbers.iter().filter(|number| number::float(number) < 1.0).count();
    fractions > 0 && 2 * fractions >= numbers.len()
}

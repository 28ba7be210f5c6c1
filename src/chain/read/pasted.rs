//! A matrix as a program or a paper has it: its numbers in rows, whatever is wrapped round them.
//!
//! No language is parsed. A row ends at a closing bracket, `;` or `\\`, or else at the end of its
//! line. Words before an opening bracket are wrapping. A word among the numbers stays, so that it
//! is refused and no entry is passed over in silence.

use std::ops::Range;

use csv::StringRecord;

use super::lines::{Line, MOST_LINES};
use crate::base::report::Fault;
use crate::chain::{ChainDraft, number};

/// Beside white space, these say nothing. The tall ones are the sides of SymPy's matrices.
const IDLE: &str = ",&=:<$|⎡⎤⎢⎥⎣⎦";
const MARKS: &str = ";[](){}\\\"'";
/// The ends of the words that make a fraction of what follows them.
const FRACTIONS: [&str; 3] = ["frac", "Rational", "Fraction"];
/// With these, the rows that are written are the matrix's columns.
const TURNING: [&str; 8] =
    ["cbind(", "transpose", ").T", "]'", "Frame({", "data.frame(", "matrix(c(", "matrix(data=c("];

pub fn is_wrapped(text: &str) -> bool {
    text.contains(['[', '(', '{', '\\', '⎡']) || !text.trim().contains(['\n', '\r'])
}

pub fn lines(text: &str) -> Result<Vec<Line<'_>>, Fault> {
    let packed = text.replace(char::is_whitespace, "");
    let is_by_rows = packed.contains("byrow=T");
    let turning = TURNING.iter().find(|word| packed.contains(**word));
    if let Some(word) = turning.filter(|word| !(is_by_rows && word.starts_with("matrix"))) {
        let place = text.find(word).map(|start| (start..start + word.len()).into());
        let message = "this matrix is written by its columns, or turned round";
        let help = "paste it as it is printed, row by row; R's `matrix` takes `byrow = TRUE` too";
        return Err(Fault::new(place.unwrap_or_default(), message, help));
    }
    // A long row may run over several lines, so the marks are tried alone first.
    let (mut rows, mut words) = Scanner::rows(text, false)?;
    if is_by_rows && let Some(all) = rows.first() {
        rows = folded_square(all);
    } else if rows.iter().any(|row| row.numbers() != rows.len()) {
        (rows, words) = Scanner::rows(text, true)?;
    }
    let has_side = rows.iter().all(|row| number::parse(row.cell(0)).is_none());
    let names_states = |line: &Line| {
        line.cells.len() == rows.len() && (has_side || line.text.contains(['"', '\'', '&']))
    };
    let top = words.into_iter().rfind(names_states);
    Ok(top.into_iter().chain(rows).collect())
}

/// One run of numbers, as the rows of a square.
fn folded_square<'a>(all: &Line<'a>) -> Vec<Line<'a>> {
    let cells: Vec<_> = all.cells.iter().collect();
    let row = |cells: &[&str]| all.with_cells(cells.iter().collect());
    cells.chunks(cells.len().isqrt()).map(row).collect()
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// In LaTeX, braces only group.
    is_latex: bool,
    /// The row so far, and where it lies.
    cells: StringRecord,
    span: Range<usize>,
    lines: Vec<Line<'a>>,
}

impl<'a> Scanner<'a> {
    /// The lines from the first that has a number to the last, and those around them.
    fn rows(text: &'a str, end_with_lines: bool) -> Result<(Vec<Line<'a>>, Vec<Line<'a>>), Fault> {
        let is_latex = text.contains('&') && text.contains('\\');
        let cells = StringRecord::new();
        let mut scanner = Self { text, at: 0, is_latex, cells, span: 0..0, lines: Vec::new() };
        while let Some(sign) = text[scanner.at..].chars().next() {
            scanner.at += scanner.take(sign, end_with_lines);
            if scanner.lines.len() > MOST_LINES {
                ChainDraft::check_count(scanner.lines.len())?;
            }
        }
        scanner.end_row();
        let mut words = scanner.lines;
        let has_number = |line: &Line| has_number(&line.cells);
        let first = words.iter().position(has_number).unwrap_or(0);
        let end = words.iter().rposition(has_number).map_or(0, |last| last + 1);
        Ok((words.drain(first..end).collect(), words))
    }

    /// Reads what begins with `sign`, and gives its length.
    fn take(&mut self, sign: char, end_with_lines: bool) -> usize {
        let rest = &self.text[self.at..];
        let follows_name =
            self.text[..self.at].ends_with(|last: char| last.is_alphanumeric() || last == ']');
        if let Some(length) = idle_length(rest, follows_name) {
            return length;
        }
        if let Some((cell, length)) = fraction(rest).or_else(|| word(rest)) {
            if self.cells.is_empty() {
                self.span.start = self.at;
            }
            self.span.end = self.at + length;
            self.cells.push_field(&cell);
            return length;
        }
        match sign {
            '\\' if rest.starts_with("\\\\") || rest.starts_with("\\cr") => {
                self.end_row();
                return 2 + usize::from(rest.starts_with("\\cr"));
            }
            '\\' => return 1 + length_while(&rest[1..], char::is_alphabetic),
            '{' | '}' if self.is_latex => {}
            '[' if self.names_row(&rest[1..]) => {}
            '[' | '(' | '{' | '=' if !has_number(&self.cells) => self.cells.clear(),
            '[' | '(' | '{' | ']' | ')' | '}' | ';' => self.end_row(),
            '\n' | '\r' if end_with_lines => self.end_row(),
            _ => {}
        }
        sign.len_utf8()
    }

    /// Whether this is `"dry": [` and a number comes `next`.
    fn names_row(&self, next: &str) -> bool {
        let before = self.text[..self.at].trim_end().strip_suffix(':');
        self.cells.len() == 1
            && before.is_some_and(|key| key.ends_with(['"', '\'']))
            && next.trim_start().starts_with(|first: char| first.is_numeric() || first == '.')
    }

    /// Where something else divides the cells, a comma inside one is a decimal comma.
    fn end_row(&mut self) {
        let is_alone = self.cells.len() == 1;
        let mut cells = StringRecord::new();
        for cell in &std::mem::take(&mut self.cells) {
            let is_a_list = is_alone || number::parse(cell).is_none();
            if cell.starts_with(|first: char| first.is_numeric() || first == '.') && is_a_list {
                cells.extend(cell.split(','));
            } else {
                cells.push_field(cell);
            }
        }
        if !cells.is_empty() {
            self.lines.push(Line::new(self.text, self.span.clone(), cells, false));
        }
    }
}

fn has_number(cells: &StringRecord) -> bool {
    cells.iter().flat_map(|cell| cell.split(',')).any(|cell| number::parse(cell).is_some())
}

fn length_while(text: &str, goes_on: impl Fn(char) -> bool) -> usize {
    text.find(|sign| !goes_on(sign)).unwrap_or(text.len())
}

/// That of a comment, of `...`, of R's `##`, `[1,]` or `[,1]`, of an index that `follows_name`, or of
/// LaTeX's `\begin{array}{cc}`.
fn idle_length(rest: &str, follows_name: bool) -> Option<usize> {
    if rest.starts_with("## ") || rest.starts_with("...") {
        Some(3)
    } else if rest.starts_with(['#', '%', '`']) {
        Some(length_while(rest, |sign| !"\n\r".contains(sign)))
    } else if let Some(after) = rest.strip_prefix('[') {
        let label = &after[..length_while(after, |sign| sign.is_ascii_digit() || sign == ',')];
        let is_label = match label.split_once(',') {
            Some((row, column)) => row.is_empty() != column.is_empty(),
            None => follows_name,
        };
        (is_label && after[label.len()..].starts_with(']')).then_some(label.len() + 2)
    } else if rest.starts_with("\\begin{") || rest.starts_with("\\end{") {
        let through_brace = |text: &str| text.find('}').map_or(text.len(), |brace| brace + 1);
        let name = through_brace(rest);
        Some(name + if rest[name..].starts_with('{') { through_brace(&rest[name..]) } else { 0 })
    } else {
        None
    }
}

/// `\frac{1}{2}`, `\frac12`, `Rational(1, 2)` or `S(1)/2` as `1/2`, with its length.
fn fraction(rest: &str) -> Option<(String, usize)> {
    let slash = usize::from(rest.starts_with('\\'));
    let start = slash + length_while(&rest[slash..], |sign| sign.is_alphabetic() || sign == '.');
    let (name, after) = rest.split_at(start);
    if !FRACTIONS.iter().any(|end| name.ends_with(end)) && name != "S" {
        return None;
    }
    let near = &after[..after.floor_char_boundary(100)];
    let end = match near.as_bytes() {
        [b'(', ..] => near.find(')')? + 1,
        [b'{', ..] => near.match_indices('}').nth(1)?.0 + 1,
        &[above @ b'0'..=b'9', below @ b'0'..=b'9', ..] if slash == 1 => {
            return Some((format!("{}/{}", above as char, below as char), start + 2));
        }
        _ => return None,
    };
    let parts = near[..end].split(|sign: char| sign.is_whitespace() || ",(){}\"'".contains(sign));
    let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    let tail =
        &after[end..][..length_while(&after[end..], |sign| sign == '/' || sign.is_numeric())];
    Some((parts.join("/") + tail, start + end + tail.len()))
}

/// What is in quotes, or runs to the next mark, with its length. It keeps a comma between digits.
fn word(rest: &str) -> Option<(String, usize)> {
    if let Some(quote) = rest.chars().next().filter(|first| "\"'".contains(*first)) {
        let inside = &rest[1..][..length_while(&rest[1..], |sign| sign != quote && sign != '\n')];
        // NumPy takes a whole matrix in quotes.
        let is_a_cell = rest[1 + inside.len()..].starts_with(quote) && !inside.contains(';');
        return is_a_cell.then(|| (inside.into(), inside.len() + 2));
    }
    let is_part =
        |sign: char| !sign.is_whitespace() && !IDLE.contains(sign) && !MARKS.contains(sign);
    let mut length = length_while(rest, is_part);
    while rest[..length].ends_with(|last: char| last.is_ascii_digit())
        && let [b',', b'0'..=b'9', ..] = rest.as_bytes()[length..]
    {
        length += 1 + length_while(&rest[length + 1..], is_part);
    }
    // Julia writes a fraction as `1//2`.
    (length > 0).then(|| (rest[..length].replace("//", "/"), length))
}

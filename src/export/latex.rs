//! A matrix as a LaTeX document, on pages that are cut to size.

use std::io::{self, Write};
use std::ops::Range;

use super::matrix::Filled;
use crate::base::text::joined;
use crate::{Error, Result};

/// In points. TeX has no length above 16,383, and its memory holds only so many cells.
const WIDEST: usize = 15_000;
const DIGIT: usize = 5;
const COLUMN_GAP: usize = 14;
const MOST_ROWS: usize = 120;
const MOST_COLUMNS: usize = 120;
/// TeX's memory again, for a page of long fractions.
const MOST_CHARACTERS: usize = 600_000;

pub struct Document<'a> {
    filled: &'a Filled<'a>,
    labels: [Vec<String>; 2],
    /// The columns that go on one page.
    strips: Vec<Range<usize>>,
}

impl<'a> Document<'a> {
    pub fn of(filled: &'a Filled<'a>) -> Result<Self> {
        let [rows, columns] = filled.labels();
        let mut strips = Vec::<Range<usize>>::new();
        let mut width = 0;
        // The widest name down the side is left its room.
        let side =
            rows.iter().filter(|label| !is_plain(label)).map(|label| latex_text(label).len()).max();
        let widest = (WIDEST - DIGIT * side.unwrap_or(0))
            .min(MOST_CHARACTERS * DIGIT / (2 * rows.len().clamp(1, MOST_ROWS)));
        for (column, label) in columns.iter().enumerate() {
            // A fraction is as wide as the longer of its two parts.
            let digits = |row| filled.entry(row, column).split('/').map(str::len).max();
            // A letter may be twice as wide as a digit.
            let head = if is_plain(label) { label.len() } else { 2 * latex_text(label).len() };
            let digits = (0..rows.len()).filter_map(digits).fold(head, usize::max);
            let own = DIGIT * digits + COLUMN_GAP;
            if own > WIDEST {
                return Err(Error::refused(format!(
                    "a number of {digits} digits is wider than any page that TeX can make; leave out `--exact`"
                )));
            }
            match strips.last_mut() {
                Some(strip) if width + own <= widest && strip.len() < MOST_COLUMNS => {
                    strip.end += 1
                }
                _ => {
                    strips.push(column..column + 1);
                    width = 0;
                }
            }
            width += own;
        }
        let labels = [rows, columns].map(|side| side.into_iter().map(latex_label).collect());
        Ok(Self { filled, labels, strips })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let title = self.filled.title();
        writeln!(out, "% {title}\n\\documentclass{{article}}\n\\begin{{document}}")?;
        let rows = self.labels[0].len();
        for top in (0..rows).step_by(MOST_ROWS) {
            for strip in &self.strips {
                self.write_page(out, top..rows.min(top + MOST_ROWS), strip.clone())?;
            }
        }
        writeln!(out, "\\end{{document}}")
    }

    fn entry(&self, row: usize, column: usize) -> String {
        match self.filled.entry(row, column) {
            entry if entry.contains('/') => format!("\\frac{{{}}}", entry.replace('/', "}{")),
            entry if entry.contains('e') => format!("{}}}", entry.replace('e', "\\times10^{")),
            entry => entry,
        }
    }

    fn write_page(
        &self,
        out: &mut dyn Write,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> io::Result<()> {
        let title = latex_text(&self.filled.title());
        let letter = match self.filled.symbol().split_once('^') {
            Some((letter, power)) => format!("{letter}^{{{power}}}"),
            None if self.filled.printing.which.part.is_of_the_long_run() => {
                format!("\\mathrm{{{}}}", self.filled.symbol())
            }
            None => self.filled.symbol(),
        };
        let count = columns.len();
        let heads = self.labels[1][columns.clone()].join(" & ");
        writeln!(
            out,
            "\\setbox0\\hbox{{\\renewcommand{{\\arraystretch}}{{1.4}}\\begin{{tabular}}{{l}}{title}\\\\"
        )?;
        writeln!(out, "$\\begin{{array}}{{r|*{{{count}}}{{c}}}}\n{letter} & {heads} \\\\ \\hline")?;
        for row in rows {
            let entries = joined(columns.clone().map(|column| self.entry(row, column)), " & ");
            writeln!(out, "{} & {entries} \\\\", self.labels[0][row])?;
        }
        writeln!(out, "\\end{{array}}$\\end{{tabular}}}}")?;
        writeln!(
            out,
            "\\ifdefined\\pdfpagewidth\\else\\let\\pdfpagewidth\\pagewidth\\let\\pdfpageheight\\pageheight\\fi"
        )?;
        writeln!(
            out,
            "\\pdfpagewidth=\\dimexpr\\wd0+2in\\relax\\pdfpageheight=\\dimexpr\\ht0+\\dp0+2in\\relax"
        )?;
        writeln!(out, "\\shipout\\box0")
    }
}

/// Whether it is a square, or a square with its streak.
fn is_plain(label: &str) -> bool {
    label.bytes().all(|byte| byte.is_ascii_digit() || b"+-".contains(&byte))
}

fn latex_label(label: String) -> String {
    if is_plain(&label) { label } else { format!("\\mbox{{{}}}", latex_text(&label)) }
}

/// Text that any LaTeX can set. A letter that its default fonts may lack is given by its code.
fn latex_text(text: &str) -> String {
    let escape = |character: char| match character {
        _ if character.is_ascii_alphanumeric() || " ,.;:()'/+=*@".contains(character) => {
            character.into()
        }
        '-' | '!' | '?' | '[' | ']' => format!("{{{character}}}"),
        _ if character.is_ascii() => format!("\\texttt{{\\char{}}}", character as u32),
        _ if "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝ…’".contains(character) => {
            character.into()
        }
        _ => format!("{{[U+{:04X}]}}", character as u32),
    };
    text.chars().map(escape).collect()
}

//! A sheet's rows, one at a time, in a fixed amount of memory.

use std::io::BufRead;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};

use super::look::{Head, Header};
use crate::base::limits::ROW_BYTES;
use crate::base::text::{counted, grouped};
use crate::{Error, Result};

pub struct Rows<R> {
    input: R,
    parser: Reader,
    divider: u8,
    line_end: u8,
    /// The cells that a row should have, and how many of those come before the first with a heading.
    width: usize,
    unheaded: usize,
    /// The row's cells with `gap` bytes between them, and where each of the `count` ends.
    bytes: Vec<u8>,
    gap: usize,
    ends: Vec<usize>,
    count: usize,
}

impl<R: BufRead> Rows<R> {
    /// Those after the header. `line` counts the rows that have been begun.
    pub fn below(header: &Header, head: &Head, input: R, line: &mut u64) -> Result<Self> {
        let (divider, line_end) = (header.divider, head.line_end);
        let most = ROW_BYTES.most as usize;
        let mut rows = Self {
            input,
            parser: ReaderBuilder::new()
                .delimiter(divider)
                .terminator(Terminator::Any(line_end))
                .build(),
            divider,
            line_end,
            width: header.names.len() + header.unheaded,
            unheaded: header.unheaded,
            bytes: vec![0; most],
            gap: 0,
            ends: vec![0; most],
            count: 0,
        };
        for _ in 0..header.lines {
            rows.input.skip_until(line_end).map_err(Error::in_file("".as_ref()))?;
            *line += 1;
        }
        Ok(rows)
    }

    /// Gives whether there is another. A blank line is a row only in a sheet of one column, where it is
    /// how an empty cell is saved.
    pub fn advance(&mut self, line: &mut u64) -> Result<bool> {
        loop {
            *line += 1;
            if !self.split_plain()? && !self.parse()? {
                return Ok(false);
            }
            if self.divider == b' ' {
                self.close_gaps();
            }
            if self.count > self.width
                && (self.width..self.count).any(|at| !self.raw(at).is_empty())
            {
                return Err(Error::refused(format!(
                    "this row has {}, and the sheet {}; a cell with `{}` in it needs quotes",
                    counted(self.count as u64, "cell"),
                    counted(self.width as u64, "column"),
                    char::from(self.divider)
                )));
            }
            if self.width == 1 || self.count > 1 || !self.raw(0).is_empty() {
                return Ok(true);
            }
        }
    }

    /// Takes the next row if it is all at hand and has no quote, which is much quicker than parsing it.
    fn split_plain(&mut self) -> Result<bool> {
        let input = self.input.fill_buf().map_err(Error::in_file("".as_ref()))?;
        let mut count = 0;
        for (at, &byte) in input.iter().take(self.bytes.len()).enumerate() {
            if byte == self.line_end {
                self.ends[count] = at;
                self.bytes[..at].copy_from_slice(&input[..at]);
                (self.count, self.gap) = (count + 1, 1);
                self.input.consume(at + 1);
                return Ok(true);
            } else if byte == self.divider {
                self.ends[count] = at;
                count += 1;
            } else if byte == b'"' {
                break;
            }
        }
        Ok(false)
    }

    fn parse(&mut self) -> Result<bool> {
        let (mut written, mut quotes) = (0, 0);
        (self.count, self.gap) = (0, 0);
        loop {
            let input = self.input.fill_buf().map_err(Error::in_file("".as_ref()))?;
            let (outcome, read, bytes, cells) = self.parser.read_record(
                input,
                &mut self.bytes[written..],
                &mut self.ends[self.count..],
            );
            quotes += input[..read].iter().filter(|&&byte| byte == b'"').count();
            // The parser would close it at the end of the file, with all the later rows inside.
            if input.is_empty() && quotes % 2 == 1 && self.bytes[..written].contains(&self.line_end)
            {
                return Err(Error::refused("a quote is opened here, and never closed"));
            }
            self.input.consume(read);
            written += bytes;
            self.count += cells;
            match outcome {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::Record => return Ok(true),
                ReadRecordResult::End => return Ok(false),
                ReadRecordResult::OutputFull | ReadRecordResult::OutputEndsFull => {
                    let most = grouped(ROW_BYTES.most);
                    let reason =
                        format!("the limit is {most} bytes in a row; is a quote left open?");
                    return Err(Error::refused(reason));
                }
            }
        }
    }

    /// Several spaces divide two cells as one does.
    fn close_gaps(&mut self) {
        let (mut kept, mut start) = (0, 0);
        for index in 0..self.count {
            let end = self.ends[index];
            if end > start {
                self.ends[kept] = end;
                kept += 1;
            }
            start = end + self.gap;
        }
        self.count = kept;
    }

    /// Under the heading in that place. A short row has empty cells at its end.
    #[inline]
    pub fn cell(&self, column: usize) -> &[u8] {
        self.raw(column + self.unheaded)
    }

    #[inline]
    fn raw(&self, index: usize) -> &[u8] {
        if index >= self.count {
            return &[];
        }
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before] + self.gap);
        self.bytes[start..self.ends[index]].trim_ascii()
    }
}

//! From a file of any length to a tally, in one pass.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use foldhash::HashMap;

use super::look::{self, HEAD, Head};
use super::rows::Rows;
use super::{Tally, Trail};
use crate::base::limits::STATE_NAME;
use crate::base::text::{counted, grouped, printable, quoted};
use crate::{Error, Result};

/// In bytes, what is read at a time.
const STRETCH: usize = 1 << 16;
/// No name is longer in bytes, even with spaces round it.
const LONGEST_TOKEN: usize = 16 * STATE_NAME.most as usize;
const SPACE: &[u8] = b"space";

/// How the data is laid out.
#[derive(Clone, Debug)]
pub enum Layout {
    Sequence { token: Token, by_line: bool },
    Column { name: String, by: Option<String> },
    Counts { both_ways: bool },
}

/// What a state is, in a sequence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Word,
    Letter,
    Line,
}

impl Tally {
    /// `name` is that of the file, which is in UTF-8, or in UTF-16 with a byte order mark.
    pub fn read(&mut self, name: &str, file: impl Read, layout: &Layout) -> Result<()> {
        let in_file = Error::in_file(name.as_ref());
        let mut text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let mut first = Vec::new();
        text.by_ref().take(HEAD as u64).read_to_end(&mut first).map_err(&in_file)?;
        let head = Head::new(name, &String::from_utf8_lossy(&first));
        let mut input = BufReader::with_capacity(STRETCH, first.chain(text));
        let mut line = 0;
        let read = match layout {
            Layout::Sequence { token: Token::Word, by_line: false }
                if let Some(refusal) = look::refuse_sheet(&head) =>
            {
                Err(refusal)
            }
            &Layout::Sequence { token, by_line } => {
                let mut sequence = Sequence::new(self, token, by_line, head.line_end);
                let read = sequence.read(&mut input);
                line = sequence.line;
                read
            }
            Layout::Column { name, by } => {
                self.read_column(&head, input, name, by.as_deref(), &mut line)
            }
            &Layout::Counts { both_ways } => self.read_counts(&head, input, both_ways, &mut line),
        };
        read.map_err(|error| match (error, line) {
            (Error::File { source, .. }, _) => in_file(source),
            (Error::Refused(reason), 0) => Error::refused(format!("{}: {reason}", printable(name))),
            (Error::Refused(reason), _) => {
                Error::refused(format!("{}, line {}: {reason}", printable(name), grouped(line)))
            }
            (other, _) => other,
        })
    }

    /// `line` follows the reading, for a message about it.
    fn read_column(
        &mut self,
        head: &Head,
        input: impl BufRead,
        name: &str,
        by: Option<&str>,
        line: &mut u64,
    ) -> Result<()> {
        let header = head.header_with(name)?;
        let column = header.place(name)?;
        let by = by.map(|by| header.place(by)).transpose()?;
        let mut rows = Rows::below(&header, head, input, line)?;
        let mut trails = HashMap::<Box<[u8]>, Trail>::default();
        let mut only = Trail::default();
        let mut gaps = 0;
        while rows.advance(line)? {
            let state = rows.cell(column);
            let is_gap = state.is_empty() || state == b"NA";
            let trail = match by.map(|by| rows.cell(by)) {
                None => &mut only,
                Some(b"" | b"NA") if is_gap => continue,
                Some(b"" | b"NA") => {
                    return Err(Error::refused("this row does not say which sequence it is of"));
                }
                Some(key) => match trails.get_mut(key) {
                    Some(trail) => trail,
                    None => trails.entry(key.into()).or_default(),
                },
            };
            if is_gap {
                *trail = Trail::default();
                gaps += 1;
            } else {
                self.see(trail, state)?;
            }
        }
        if gaps > 0 {
            let cells = counted(gaps, "cell");
            let file = printable(&head.name);
            self.notes.push(format!(
                "{file}: no move is counted across {cells} of {}, empty or `NA`",
                quoted(name)
            ));
        }
        Ok(())
    }
}

/// Reads states that follow each other in plain text.
struct Sequence<'a> {
    tally: &'a mut Tally,
    token: Token,
    by_line: bool,
    line_end: u8,
    line: u64,
    trail: Trail,
    /// The bytes of the state that is being read.
    spelling: Vec<u8>,
    /// Among letters: whether the sequence has begun, and whether white space has come since the last.
    has_begun: bool,
    owes_space: bool,
}

impl<'a> Sequence<'a> {
    fn new(tally: &'a mut Tally, token: Token, by_line: bool, line_end: u8) -> Self {
        let (trail, spelling) = Default::default();
        Self {
            tally,
            token,
            by_line,
            line_end,
            line: 1,
            trail,
            spelling,
            has_begun: false,
            owes_space: false,
        }
    }

    fn read(&mut self, input: &mut impl BufRead) -> Result<()> {
        loop {
            let bytes = input.fill_buf().map_err(Error::in_file("".as_ref()))?;
            let count = bytes.len();
            if count == 0 {
                return self.end_state();
            }
            for &byte in bytes {
                self.take(byte)?;
            }
            input.consume(count);
        }
    }

    fn take(&mut self, byte: u8) -> Result<()> {
        let divides = match self.token {
            Token::Word => byte.is_ascii_whitespace() || byte == b',',
            Token::Line => byte == b'\n' || byte == b'\r',
            Token::Letter => false,
        };
        // In UTF-8, only a byte that goes on with a character begins with the bits 10.
        if divides || (self.token == Token::Letter && byte.leading_ones() != 1) {
            self.end_state()?;
        }
        if !divides {
            self.spelling.push(byte);
        }
        if self.spelling.len() > LONGEST_TOKEN {
            let start = quoted(&String::from_utf8_lossy(&self.spelling));
            let most = STATE_NAME.most;
            let advice = "if each character is a state, add `--letters`";
            return Err(Error::refused(format!(
                "{start}: the limit is {most} characters in a state's name; {advice}"
            )));
        }
        if byte == self.line_end {
            self.line += 1;
            if self.by_line {
                (self.trail, self.has_begun) = Default::default();
            }
        }
        Ok(())
    }

    fn end_state(&mut self) -> Result<()> {
        let spelling = self.spelling.trim_ascii();
        let is_blank = spelling.is_empty()
            || (!spelling.is_ascii()
                && str::from_utf8(spelling).is_ok_and(|it| it.trim().is_empty()));
        if !is_blank {
            if self.owes_space && self.has_begun {
                self.tally.see(&mut self.trail, SPACE)?;
            }
            self.tally.see(&mut self.trail, spelling)?;
            self.has_begun = true;
        }
        self.owes_space = is_blank && self.token == Token::Letter;
        self.spelling.clear();
        Ok(())
    }
}

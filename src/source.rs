//! A text file, read within the size limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use toml_parser::lexer::TokenKind;

use crate::limits::{FILE_BYTES, Limit, VALUES};
use crate::text::{grouped, printable};
use crate::{Error, Result};

/// Text, and the name that messages call it by.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self { name: printable(name), text: text.into() }
    }

    pub fn open(path: &Path) -> Result<Self> {
        Self::open_within(path, FILE_BYTES)
    }

    pub fn open_within(path: &Path, limit: Limit) -> Result<Self> {
        let file = File::open(path).map_err(Error::in_file(path))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        match limit.excess(size as f64) {
            Some(excess) => Err(refusal(path, &excess)),
            None => Self::read(path, file, limit),
        }
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark.
    pub fn read(path: &Path, reader: impl Read, limit: Limit) -> Result<Self> {
        let mut bytes = Vec::new();
        reader.take(limit.most + 1).read_to_end(&mut bytes).map_err(Error::in_file(path))?;
        if bytes.len() as u64 > limit.most {
            let most = grouped(limit.most);
            return Err(refusal(
                path,
                &format!("the limit is {most} bytes in a file, and this has more"),
            ));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed || text.contains('\0') {
            return Err(refusal(path, "this is not UTF-8 text; save it as plain text in UTF-8"));
        }
        Ok(Self::new(&path.to_string_lossy(), text))
    }

    /// Counting is far cheaper than parsing, in time and in memory.
    pub fn check_values(&self) -> Result<()> {
        if (self.text.len() as u64) < VALUES.most {
            return Ok(());
        }
        let (mut values, mut lists) = (0_i64, 0);
        for token in toml_parser::Source::new(&self.text).lex() {
            match token.kind() {
                TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString => values += 1,
                // What stood before this was a key, or the first half of a decimal.
                TokenKind::Equals | TokenKind::Dot => values -= 1,
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => lists += 1,
                _ => {}
            }
        }
        let excess = VALUES.excess(values.max(lists) as f64);
        excess.map_or(Ok(()), |excess| Err(refusal(Path::new(&self.name), &excess)))
    }

    /// The name without its folder and ending.
    pub fn stem(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The line that holds byte `offset`, and the offset at which that line starts.
    pub fn line_at(&self, offset: usize) -> (&str, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let start = self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        (self.text[start..].lines().next().unwrap_or_default(), start)
    }

    pub fn line_number(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}

fn refusal(path: &Path, reason: &str) -> Error {
    Error::refused(format!("{}: {reason}", printable(&path.to_string_lossy())))
}

//! Reads a text file within the size limits.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use toml_parser::lexer::TokenKind;

use crate::base::limits::{FILE_BYTES, Limit, VALUES};
use crate::base::source::Source;
use crate::base::text::{grouped, printable};
use crate::{Error, Result};

pub const NOT_TEXT: &str =
    "this is not UTF-8 text; save it as plain text in UTF-8, or from Excel as \"CSV UTF-8\"";

/// Whether the file's name has one of these endings, in any letter case.
pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    endings.iter().any(|ending| own.eq_ignore_ascii_case(ending))
}

pub fn open(path: &Path) -> Result<Source> {
    open_within(path, FILE_BYTES)
}

pub fn stdin() -> Result<Source> {
    let source = read(Path::new("stdin"), std::io::stdin().lock(), FILE_BYTES)?;
    if source.text.trim().is_empty() {
        return Err(Error::refused("nothing came on standard input"));
    }
    Ok(source)
}

pub fn open_within(path: &Path, limit: Limit) -> Result<Source> {
    let file = File::open(path).map_err(Error::in_file(path))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    let Some(mut excess) = limit.excess(size as f64) else { return read(path, file, limit) };
    if has_ending(path, &["csv", "tsv", "txt"]) {
        excess += "; if it is data, `ladders fit` takes any amount";
    }
    Err(refusal(path, &excess))
}

/// Reads UTF-8, or UTF-16 with a byte order mark.
pub fn read(path: &Path, reader: impl Read, limit: Limit) -> Result<Source> {
    let mut bytes = Vec::new();
    reader.take(limit.most + 1).read_to_end(&mut bytes).map_err(Error::in_file(path))?;
    if bytes.len() as u64 > limit.most {
        let most = grouped(limit.most);
        let reason = format!("the limit is {most} bytes in a file, and this has more");
        return Err(refusal(path, &reason));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed || text.contains('\0') {
        return Err(refusal(path, NOT_TEXT));
    }
    Ok(Source::new(&path.to_string_lossy(), text))
}

/// Counting is far cheaper than parsing, in time and in memory.
pub fn check_values(source: &Source) -> Result<()> {
    if (source.text.len() as u64) < VALUES.most {
        return Ok(());
    }
    let mut values = 0_i64;
    let mut lists = 0;
    for token in toml_parser::Source::new(&source.text).lex() {
        match token.kind() {
            TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString => values += 1,
            // What stood before this was a key, or the first half of a decimal.
            TokenKind::Equals | TokenKind::Dot => values -= 1,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => lists += 1,
            _ => {}
        }
    }
    let excess = VALUES.excess(values.max(lists) as f64);
    excess.map_or(Ok(()), |excess| Err(refusal(Path::new(&source.name), &excess)))
}

fn refusal(path: &Path, reason: &str) -> Error {
    Error::refused(format!("{}: {reason}", printable(&path.to_string_lossy())))
}

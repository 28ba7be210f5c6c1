//! A class's names, one to a line.

use crate::base::limits::STUDENTS;
use crate::base::source::Source;
use crate::base::text::{clip, folded, joined, printable};
use crate::{Error, Result};

const LONGEST_NAME: usize = 80;
/// What a sheet has above a column of names.
const HEADINGS: [&str; 6] = ["name", "names", "student", "students", "student_name", "full_name"];

pub fn read(source: &Source) -> Result<Vec<String>> {
    let mut names =
        source.text.split(['\n', '\r']).map(name).filter(|name| !name.is_empty()).peekable();
    names.next_if(|first| HEADINGS.contains(&folded(first).as_str()));
    let kept: Vec<_> = names.by_ref().take(STUDENTS.most as usize).collect();
    STUDENTS.check((kept.len() + names.count()) as f64)?;
    if kept.is_empty() {
        return Err(Error::refused(format!(
            "{}: there is no name in it; write one to a line",
            source.name
        )));
    }
    Ok(kept)
}

/// A spreadsheet puts a name with a comma in quotes, and may add empty cells.
fn name(line: &str) -> String {
    let line = line.trim_matches(|sign: char| sign.is_whitespace() || ",;".contains(sign));
    let unquoted = line
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|inner| !inner.replace("\"\"", "").contains('"'));
    let name = unquoted.map_or(line.into(), |inner| inner.replace("\"\"", "\""));
    clip(&printable(&joined(name.split_whitespace(), " ")), LONGEST_NAME)
}

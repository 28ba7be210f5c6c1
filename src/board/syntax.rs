//! TOML's syntax errors, retold for someone who has never heard of TOML.

use toml::de::DeTable;

use super::import;
use crate::report::Fault;
use crate::source::Source;
use crate::text::{joined, quoted};

/// After this many, further syntax errors are not worth looking up.
const MOST_ERRORS: usize = 200;

/// The file's tables and any keys that were given twice; or the faults, if it is not TOML.
pub fn parse(source: &Source) -> Result<(DeTable<'_>, Vec<Fault>), Vec<Fault>> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    let mut faults = Vec::new();
    let mut lines = Vec::new();
    for error in errors.iter().take(MOST_ERRORS) {
        let span = error.span().unwrap_or_default();
        let (line, line_start) = source.line_at(span.start);
        // One slip often trips the parser several times on its line.
        if !lines.contains(&line_start) {
            lines.push(line_start);
            let (message, help) =
                match source.text.get(span.clone()).filter(|_| is_duplicate(error)) {
                    Some(key) => duplicate(key, line),
                    None => (
                        error.message().to_owned(),
                        advice(line, is_braced(&source.text[..line_start])),
                    ),
                };
            faults.push(Fault::new(span.into(), message, help));
        }
    }
    if errors.iter().all(is_duplicate) { Ok((table.into_inner(), faults)) } else { Err(faults) }
}

fn is_braced(before: &str) -> bool {
    before.rfind(['{', '}']).is_some_and(|brace| before[brace..].starts_with('{'))
}

fn is_duplicate(error: &toml::de::Error) -> bool {
    error.message().starts_with("duplicate key")
}

fn duplicate(key: &str, line: &str) -> (String, String) {
    match key.trim_matches(['"', '\'']).parse::<i64>() {
        Ok(square) => (format!("two jumps start on {square}"), "keep one of them".into()),
        Err(_) if line.trim_start().starts_with('[') => (
            format!("the table {} is begun twice", quoted(key)),
            "put all its lines under one heading".into(),
        ),
        Err(_) => (format!("{} is given twice", quoted(key)), "keep one of them".into()),
    }
}

/// The likeliest fix for a line that is not TOML.
fn advice(line: &str, is_braced: bool) -> String {
    let line: String = line.chars().take(600).take_while(|&character| character != '#').collect();
    let line = line.trim();
    let numbers: Vec<_> =
        line.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let is_jump = line.starts_with(|c: char| c.is_ascii_digit());
    let written = |key: &str, value: &str| format!("write it as `{} = {value}`", key.trim());
    if line.contains(['“', '”', '‘', '’']) {
        return "use straight quotes (\"), not the curly ones of a word processor".into();
    }
    if line.contains(['\u{a0}', '−', '–']) {
        return "retype this line: it has a special space or dash from a word processor".into();
    }
    if line.contains('\r') {
        return "the lines end as on a very old Mac; save the file with LF or CRLF line ends"
            .into();
    }
    if line.starts_with("```") {
        return "remove this line: it only marks where code begins or ends in a message".into();
    }
    if line.starts_with("//") || line.starts_with(';') {
        return "a comment starts with `#`".into();
    }
    match (line.split_once(['=', ':']), &numbers[..]) {
        // Inside braces, the comma must stay.
(_, [from, to]) if is_jump => written(from, &(plain(to) + if is_braced && line.ends_with(',') { "," } else { "" })),
        (_, [_, _, _, ..]) if is_jump => {
            "put each jump on a line of its own, as `from = to`".into()
        }
        _ if line.starts_with('[') => {
            "a table's heading stands alone on its line, as in `[ladders]`".into()
        }
        (Some((key, value)), _) if value.trim().is_empty() => {
            format!(
                "give it a value, or if it is a heading write `[{}]`",
                key.trim().to_lowercase()
            )
        }
        (Some((key, value)), _) if value.contains(['{', '(']) || value.contains("[[") => match import::jumps_in(value) {
    Some(jumps) => {
        let entries = joined(jumps.iter().map(|(from, to)| format!("{from} = {to}")), ", ");
        written(key, &format!("{{ {entries} }}"))
    }
    None => "inside braces, write `key = value` with commas between; close each bracket that is opened".into(),
},
(Some((key, value)), _) => written(
            &key.trim().replace(' ', "_"),
            &as_toml(value.trim().trim_end_matches([',', ';'])),
        ),
        (None, _) => "a line is `key = value`, a `[table]` heading, or a `# comment`".into(),
    }
}

/// What a bare `value` would be in TOML.
fn as_toml(value: &str) -> String {
    let inner = value.trim_matches(['[', ']', '"', '\'']);
    let parts: Vec<_> = inner.split([',', ' ']).filter(|part| !part.is_empty()).collect();
    let numeric =
        parts.iter().all(|part| part.split('/').all(|number| number.parse::<f64>().is_ok()));
    let items: Vec<_> = parts
        .iter()
        .map(|part| if part.contains('/') { format!("\"{part}\"") } else { plain(part) })
        .collect();
    match inner.to_lowercase() {
        truth if truth == "true" || truth == "false" => truth,
        _ if numeric && (items.len() != 1 || value.starts_with('[')) => {
            format!("[{}]", items.join(", "))
        }
        _ if numeric => items.concat(),

        _ => format!("\"{inner}\""),
    }
}

/// A number as TOML wants it: without leading zeros, and with a digit before its point.
fn plain(number: &str) -> String {
    number.parse::<f64>().map_or_else(|_| number.to_owned(), |number| number.to_string())
}

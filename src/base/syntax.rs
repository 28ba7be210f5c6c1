//! TOML's syntax errors, retold for someone who has never heard of TOML.

use toml::de::DeTable;

use crate::base::report::Fault;
use crate::base::source::Source;
use crate::base::text::quoted;

/// After this many, further syntax errors are not worth looking up.
const MOST_ERRORS: usize = 200;

/// What can be said of one kind of file alone.
pub struct Dialect {
    /// What a key that is given twice means.
    pub repeated: fn(key: &str) -> Option<String>,
    /// The fix for a line, which may lie inside braces.
    pub advice: fn(line: &str, is_braced: bool) -> Option<String>,
}

/// A file's tables, and any keys that were given twice.
type Parsed<'a> = (DeTable<'a>, Vec<Fault>);

/// Fails with the faults, if the file is not TOML.
pub fn parse<'a>(source: &'a Source, dialect: &Dialect) -> Result<Parsed<'a>, Vec<Fault>> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    let mut faults = Vec::new();
    let mut lines = Vec::new();
    for error in errors.iter().take(MOST_ERRORS) {
        let span = error.span().unwrap_or_default();
        let (line, line_start) = source.line_at(span.start);
        // One slip often trips the parser several times on its line.
        if !lines.contains(&line_start) {
            lines.push(line_start);
            let is_braced = is_braced(&source.text[..line_start]);
            let (message, help) =
                match source.text.get(span.clone()).filter(|_| is_duplicate(error)) {
                    Some(key) => duplicate(key, line, dialect),
                    None => (error.message().to_owned(), advice(line, is_braced, dialect)),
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

fn duplicate(key: &str, line: &str, dialect: &Dialect) -> (String, String) {
    match (dialect.repeated)(key.trim_matches(['"', '\''])) {
        Some(meaning) => (meaning, "keep one of them".into()),
        None if line.trim_start().starts_with('[') => (
            format!("the table {} is begun twice", quoted(key)),
            "put all its lines under one heading".into(),
        ),
        None => (format!("{} is given twice", quoted(key)), "keep one of them".into()),
    }
}

/// The likeliest fix for a line that is not TOML.
fn advice(line: &str, is_braced: bool, dialect: &Dialect) -> String {
    let line: String = line.chars().take(600).take_while(|&character| character != '#').collect();
    let line = line.trim();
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
    if let Some(advice) = (dialect.advice)(line, is_braced) {
        return advice;
    }
    match line.split_once(['=', ':']) {
        _ if line.starts_with('[') => {
            "a table's heading stands alone on its line, in square brackets".into()
        }
        Some((key, value)) if value.trim().is_empty() => {
            let heading = key.trim().to_lowercase();
            format!("give it a value, or if it is a heading write `[{heading}]`")
        }
        Some((_, value)) if is_nested(value) => "inside braces, write `key = value` with commas \
                                                 between; close each bracket that is opened"
            .into(),
        Some((key, value)) => written(
            &key.trim().replace(' ', "_"),
            &as_toml(value.trim().trim_end_matches([',', ';'])),
        ),
        None => "a line is `key = value`, a `[table]` heading, or a `# comment`".into(),
    }
}

pub fn written(key: &str, value: &str) -> String {
    format!("write it as `{} = {value}`", key.trim())
}

pub fn is_nested(value: &str) -> bool {
    value.contains(['{', '(']) || value.contains("[[")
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
pub fn plain(number: &str) -> String {
    number.parse::<f64>().map_or_else(|_| number.to_owned(), |number| number.to_string())
}

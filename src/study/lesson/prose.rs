//! A lesson's words: their lines, and the figures in them.

use super::topic::Topic;
use super::{Quotation, Venue};
use crate::base::text::{printable, quoted};
use crate::{Error, Result};

/// A longer line that stops inside a sentence was broken only to fit its writer's editor.
const WRAPPED: usize = 72;

/// `text` with each `{figure}` worked out. `{{` and `}}` are braces.
pub fn fill(text: &str, topic: &Topic, venue: Venue) -> Result<String> {
    let text = unwrapped(text);
    let mut filled = String::new();
    let mut rest = text.as_str();
    while let Some((before, after)) = rest.split_once('{') {
        filled += &before.replace("}}", "}");
        if let Some(after) = after.strip_prefix('{') {
            filled.push('{');
            rest = after;
            continue;
        }
        let (inside, after) = after
            .split_once('}')
            .ok_or_else(|| Error::refused("a `{` is never closed; write `{{` for a brace"))?;
        match inside.strip_prefix("keys:") {
            Some(advice) if advice.contains('{') => {
                return Err(Error::refused("a figure cannot stand inside `{keys: …}`"));
            }
            Some(advice) if venue == Venue::Screen => filled += advice.trim(),
            Some(_) => filled.truncate(filled.trim_end().len()),
            // No figure's name is so short: this is a set or an index.
            None if inside.trim().chars().take_while(|it| it.is_alphabetic()).count() < 3 => {
                let written = quoted(&format!("{{{inside}}}"));
                return Err(Error::refused(format!(
                    "{written} is no figure; write `{{{{` for a brace"
                )));
            }
            None => filled += &Quotation::work_out(inside, topic)?.text,
        }
        rest = after;
    }
    Ok(filled + &rest.replace("}}", "}"))
}

/// With the line breaks and the indents that are meant.
fn unwrapped(text: &str) -> String {
    let mut kept = String::new();
    let mut runs_on = false;
    for line in textwrap::dedent(text).lines() {
        let line = printable(line.trim_end());
        let is_item = line.split_once(' ').is_some_and(|(first, _)| is_bullet(first));
        let is_indented = line.starts_with(' ');
        if runs_on && !line.is_empty() && !is_item && !is_indented {
            kept = kept + " " + &line;
        } else {
            kept = kept + "\n" + &line;
        }
        runs_on =
            line.chars().count() > WRAPPED && !is_indented && !line.ends_with(['.', '?', '!', ':']);
    }
    kept.trim_matches('\n').into()
}

/// `-`, `1.` or `a)`.
fn is_bullet(word: &str) -> bool {
    match word.as_bytes() {
        [digit, b'.'] => digit.is_ascii_digit(),
        [sign, b')'] => sign.is_ascii_alphanumeric(),
        _ => ["-", "*", "•"].contains(&word),
    }
}

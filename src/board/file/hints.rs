//! What to do about a key that a board file does not have. A hint must be right when it is followed.

use toml::de::DeValue;

use super::import;
use super::key::Key;
use super::vocabulary::Meaning;
use crate::base::named::Named;
use crate::base::syntax::{Dialect, is_nested, plain, written};
use crate::base::text::{folded, joined, list};

pub fn home(key: Key) -> String {
    key.table().map_or("to the top of the file, above every `[table]`".into(), |table| {
        format!("under `[{}]`", table.name())
    })
}

/// The key that was probably meant, and the hint.
pub fn for_unknown(name: &str, value: &DeValue, inside: Option<Key>) -> (Option<Key>, String) {
    if let Ok(square) = name.parse() {
        let words = value.as_str().filter(|words| words.contains(char::is_alphabetic));
        let hint = match words {
            Some(words) => for_words(square, words),
            None if value.is_table() => {
                "a square's name and text belong under `[labels]`, and what it does under `[effects]`".into()
            }
            None => "a jump belongs under `[ladders]` or `[snakes]`".into(),
        };
        return (None, hint);
    }
    let guess = guess(name, value);
    let hint = match guess {
        Some(key) if key.table() == inside => format!("did you mean `{}`?", key.name()),
        Some(key) => format!("did you mean `{}`? If so, move it {}", key.name(), home(key)),
        None if ["colour", "theme"].iter().any(|word| folded(name).starts_with(word)) => {
            "a board's colours belong under `[colours]`, as in `squares = [\"pink\", \"white\"]`"
                .into()
        }
        None => {
            let known = Key::within(inside)
                .filter(|&key| takes(key, value))
                .map(|key| format!("`{}`", key.name()));
            match list(known, "or") {
                known if known.is_empty() => "remove it".into(),
                known => format!("remove it, or use {known}"),
            }
        }
    };
    (guess, hint)
}

/// For a line such as `19 = "miss 2 turns"`.
pub fn for_words(square: i64, words: &str) -> String {
    let words = words.to_lowercase();
    let has = |wanted: &[&str]| {
        words.split(|sign: char| !sign.is_alphanumeric()).any(|word| wanted.contains(&word))
    };
    let mut counts = (2..).zip(["two", "three", "four", "five", "six", "seven", "eight", "nine"]);
    let named = counts.find(|&(count, word): &(u8, _)| has(&[&count.to_string(), word]));
    let turns = named.map_or(1, |(count, _)| count);
    let line = if has(&["turn", "turns", "go", "goes"]) && has(&["miss", "skip", "lose", "wait"]) {
        format!("miss_turn = {{ {square} = {turns} }}")
    } else if has(&["roll", "throw", "go"]) && has(&["again"]) {
        format!("roll_again = [{square}]")
    } else {
        return "words for a square belong under `[labels]`".into();
    };
    format!("in its place, write `{line}` under `[squares]`")
}

/// Whether `key` can have a value of this shape.
fn takes(key: Key, value: &DeValue) -> bool {
    let is_table = key.holds_keys() || key.holds_entries();
    match value {
        DeValue::Table(_) => {
            is_table || key.holds_jumps() || matches!(key, Key::MissTurn | Key::Opening)
        }
        DeValue::Array(_) => {
            key.holds_jumps()
                || key == Key::Questions
                || matches!(key.table(), Some(Key::Rules | Key::Squares))
        }
        _ => !is_table && !key.holds_jumps() && key != Key::Questions,
    }
}

fn guess(name: &str, value: &DeValue) -> Option<Key> {
    let word: String = folded(name).chars().take(60).collect();
    let meaning = Meaning::of(name);
    let synonym = match word.as_str() {
        "end" | "target" => Some(Key::Goal),
        "title" => Some(Key::Name),
        "sides" | "faces" => Some(Key::Die),
        "width" | "cols" => Some(Key::Columns),
        "cards" => Some(Key::Decks),
        "slides" => Some(Key::Snakes),
        "names" | "texts" | "notes" | "titles" => Some(Key::Labels),
        "skip" | "skip_turn" | "lose_turn" | "lose_a_turn" | "miss_a_turn" => Some(Key::MissTurn),
        _ if meaning.is_goal => Some(Key::Goal),
        _ => (meaning.is_of_jumps && meaning.kind.is_none() && !word.starts_with("jumping"))
            .then_some(Key::Jumps),
    };
    // A slip of the fingers, or the first letters alone.
    let slips = |key: Key| {
        let edits = strsim::damerau_levenshtein(&word, key.name());
        let is_cut = word.len() >= 4 && key.name().starts_with(&word);
        (is_cut || edits <= 1 + key.name().len() / 8).then_some((edits, key))
    };
    let nearest = || Some(Key::all().filter(|&key| takes(key, value)).filter_map(slips).min()?.1);
    synonym.filter(|&key| takes(key, value)).or_else(nearest)
}

pub const DIALECT: Dialect = Dialect { repeated: repeated_jump, advice: for_jumps };

fn repeated_jump(key: &str) -> Option<String> {
    key.parse::<i64>().ok().map(|square| format!("two jumps start on {square}"))
}

/// The fix for a line of jumps that is not TOML.
fn for_jumps(line: &str, is_braced: bool) -> Option<String> {
    let numbers: Vec<_> =
        line.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let is_jump = line.starts_with(|c: char| c.is_ascii_digit());
    // Inside braces, the comma must stay.
    let comma = if is_braced && line.ends_with(',') { "," } else { "" };
    match numbers[..] {
        [from, to] if is_jump => Some(written(from, &(plain(to) + comma))),
        [_, _, _, ..] if is_jump => {
            Some("put each jump on a line of its own, as `from = to`".into())
        }
        _ if line.starts_with('[') => {
            Some("a table's heading stands alone on its line, as in `[ladders]`".into())
        }
        _ => {
            let (key, value) = line.split_once(['=', ':']).filter(|(_, value)| is_nested(value))?;
            let jumps = import::jumps_in(value)?;
            let entries = joined(jumps.iter().map(|(from, to)| format!("{from} = {to}")), ", ");
            Some(written(key, &format!("{{ {entries} }}")))
        }
    }
}

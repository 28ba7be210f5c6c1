//! Words and numbers as people read them.

use std::fmt::Display;

use dashu_ratio::RBig;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A chance with a larger denominator is given in percent.
const PLAINEST: u8 = 36;
pub const LONGEST_LIST: usize = 16;

/// Whether a terminal would obey `character` instead of showing it.
pub fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let replace = |character: char| match character {
        '\n' | '\r' | '\t' => ' ',
        _ if is_control(character) => '\u{fffd}',
        _ => character,
    };
    text.chars().map(replace).collect()
}

/// `text` cut to `width` columns, ending in an ellipsis if it was longer.
pub fn clip(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 0;
    let kept = text.chars().take_while(|character| {
        used += character.width().unwrap_or(0);
        used < width
    });
    kept.chain((width > 0).then_some('…')).collect()
}

/// As [`clip`], but the last word is kept as its number or its initial, since it may be all
/// that tells two names apart.
pub fn clip_name(name: &str, width: usize) -> String {
    if name.width() <= width {
        return name.to_owned();
    }
    match name.rsplit_once(' ') {
        Some((start, end)) if end.parse::<u8>().is_ok() && end.len() < width => {
            let joined = format!("{start}{end}");
            let initial = start.chars().take(1).chain(end.chars());
            if joined.width() <= width { joined } else { clip(&String::from_iter(initial), width) }
        }
        Some((start, end)) => {
            let short: String = start.chars().chain([' ']).chain(end.chars().take(1)).collect();
            if short.width() <= width { short } else { clip(name, width) }
        }
        None => clip(name, width),
    }
}

/// `text` clipped or padded to exactly `width` columns.
pub fn fit(text: &str, width: usize) -> String {
    let clipped = clip(text, width);
    let padding = " ".repeat(width.saturating_sub(clipped.width()));
    clipped + &padding
}

/// Something a user typed, short and safe enough to quote back.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(80).collect();
    format!("`{}`", clip(&printable(&start), 40))
}

/// A word as it would be typed in a command. Double quotes are the ones that every shell knows.
pub fn argument(word: &str) -> String {
    let word = printable(word);
    let is_plain = word.chars().all(|sign| sign.is_alphanumeric() || "._-/:".contains(sign));
    if is_plain { word } else { format!("\"{word}\"") }
}

/// The same for the name of a text, which may have come through a pipe.
pub fn file_argument(name: &str) -> String {
    if name == "stdin" { "-".into() } else { argument(name) }
}

/// The spelling under which keys and names are compared: any case, `-` for `_`, `color` for `colour`.
pub fn folded(word: &str) -> String {
    word.trim().to_lowercase().replace(['-', ' '], "_").replace("color", "colour")
}

/// The known word that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = folded(word).chars().take(60).collect();
    let distance = |candidate: &str| {
        let candidate = folded(candidate);
        let edits = strsim::damerau_levenshtein(&word, &candidate);
        let contained = word.len() >= 3 && (candidate.contains(&word) || word.contains(&candidate));
        (contained || edits <= candidate.len().div_ceil(3)).then_some(edits)
    };
    let close = known.into_iter().filter_map(|candidate| Some((distance(candidate)?, candidate)));
    close.min_by_key(|&(edits, _)| edits).map(|(_, candidate)| candidate)
}

/// Advice for an unknown word: the nearest known one, or else all of them.
pub fn suggestion(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("use {}", list(known.iter().map(|word| format!("`{word}`")), "or")),
    }
}

/// "1, 2 and 3", with the end of a long list only counted.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items = items.into_iter();
    let mut words: Vec<_> =
        items.by_ref().take(LONGEST_LIST).map(|item| item.to_string()).collect();
    if let more @ 1.. = items.count() {
        words.push(format!("{} more", grouped(more as u64)));
    }
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// The items with `separator` between them.
pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// "1,000,000".
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    joined(groups.map(String::from_utf8_lossy), ",")
}

/// "1 roll", "2 rolls".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "1st", for a place among a few.
pub fn ordinal(place: usize) -> String {
    format!("{place}{}", ["th", "st", "nd", "rd"].get(place).unwrap_or(&"th"))
}

/// `value` to `places` decimals, or in scientific notation where that would mislead. Of what lies
/// beyond a float, only the bound is given.
pub fn decimal(value: f64, places: usize) -> String {
    let vanishes = value != 0.0 && value.abs() < 0.5 * 0.1_f64.powi(places as i32);
    if value.is_nan() {
        "unknown".into()
    } else if value.is_infinite() {
        if value > 0.0 { ">1e308" } else { "<-1e308" }.into()
    } else if value > 0.0 && value < 1e-300 {
        "<1e-300".into()
    } else if value.abs() >= 1e7 || vanishes {
        format!("{value:.digits$e}", digits = places.max(2))
    } else {
        // Adding 0 takes the sign off a zero.
        format!("{:.places$}", value + 0.0)
    }
}

/// `value` with as many of `places` decimals as fit in `width` columns.
pub fn within(value: f64, places: usize, width: usize) -> String {
    let plain = (0..=places).rev().map(|places| decimal(value, places));
    let powers = [1, 0].into_iter().filter(|_| value.is_finite() && value.abs() >= 1e-300);
    let mut spellings = plain.chain(powers.map(|places| format!("{value:.places$e}")));
    let no_room = match value.abs() {
        1.0.. if value < 0.0 => "-big",
        1.0.. => "big",
        ..1.0 => "tiny",
        _ => "?",
    };
    spellings.find(|text| text.len() <= width).unwrap_or_else(|| no_room.into())
}

/// A chance as a percentage that never rounds the possible to 0% or the uncertain to 100%.
pub fn percent(chance: f64, places: usize) -> String {
    let step = 0.1_f64.powi(places as i32);
    match 100.0 * chance {
        _ if chance.is_nan() => "unknown".into(),
        _ if chance <= 0.0 => "0%".into(),
        _ if chance >= 1.0 - 1e-13 => "100%".into(),
        small if small <= step / 2.0 => format!("<{step:.places$}%"),
        large if large >= 100.0 - step / 2.0 => format!(">{:.places$}%", 100.0 - step),
        value => format!("{value:.places$}%"),
    }
}

/// An exact chance as "1 in 3", or as "17%" where that would be no plainer.
pub fn in_words(chance: &RBig) -> String {
    if *chance.denominator() <= PLAINEST.into() {
        format!("{} in {}", chance.numerator(), chance.denominator())
    } else {
        percent(chance.to_f64().value(), 0)
    }
}

/// The least of 1, 2, 5, 10, 20, 50… that is at least `step`.
pub fn round_step(step: u64) -> u64 {
    let decade = 10_u64.pow(step.max(1).ilog10());
    let rounds = [1, 2, 5, 10].map(|times| decade.saturating_mul(times));
    rounds.into_iter().find(|&round| round >= step).unwrap_or(step)
}

/// A change, with its sign.
pub fn signed(value: f64, places: usize) -> String {
    format!("{}{}", if value > 0.0 && value.is_finite() { "+" } else { "" }, decimal(value, places))
}

/// A bar `share` of `width` columns long, to an eighth of a column.
pub fn bar(share: f64, width: usize) -> String {
    let eighths = (share.clamp(0.0, 1.0) * width as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// "a turn", or "2 turns".
pub fn turns(count: u8) -> String {
    if count == 1 { "a turn".into() } else { counted(count.into(), "turn") }
}

/// With its first letter a capital.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// As [`decimal`], without the zeros at its end.
pub fn trimmed(value: f64, places: usize) -> String {
    match decimal(value, places) {
        text if text.contains('e') => decimal(value, 2),
        text if text.contains('.') => text.trim_end_matches('0').trim_end_matches('.').into(),
        text => text,
    }
}

/// "P", "P²" or "P¹⁰".
pub fn raised(base: &str, power: u64) -> String {
    let digits = power.to_string().into_bytes().into_iter().filter(|_| power != 1);
    base.chars().chain(digits.map(|digit| SUPERSCRIPTS[usize::from(digit - b'0')])).collect()
}

pub const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_claims_certainty() {
        let shown = [0.0, 1e-9, 0.005, 0.5, 0.995, 1.0].map(|chance| percent(chance, 0));
        assert_eq!(shown, ["0%", "<1%", "<1%", "50%", ">99%", "100%"]);
        assert_eq!(decimal(1e-9, 2), "1.00e-9");
    }

    #[test]
    fn what_a_float_cannot_hold_is_given_as_a_bound_on_its_own_side() {
        let odd = [f64::INFINITY, f64::NEG_INFINITY, f64::NAN, f64::MIN_POSITIVE];
        for spell in [decimal, signed, trimmed] {
            assert_eq!(odd.map(|value| spell(value, 2))[..3], [">1e308", "<-1e308", "unknown"]);
        }
        assert_eq!(odd.map(|value| within(value, 1, 4)), ["big", "-big", "?", "tiny"]);
        assert_eq!([decimal(odd[3], 10), percent(odd[3], 2)], ["<1e-300", "<0.01%"]);
        assert_eq!([decimal(-0.0, 1), percent(f64::NAN, 0)], ["0.0", "unknown"]);
    }

    #[test]
    fn a_suggested_command_quotes_what_a_shell_would_read_otherwise() {
        assert_eq!(["stdin", "días/a_1.csv"].map(file_argument), ["-", "días/a_1.csv"]);
        for name in ["my board.py", "board(1).csv", "Ada's.json", "a|b", "n>3"] {
            assert_eq!(argument(name), format!("\"{name}\""));
        }
    }

    #[test]
    fn numbers_fit_their_column() {
        let shown = [39.2251, 930.0, 123_456.0, 1.65e36, f64::INFINITY].map(|n| within(n, 1, 4));
        assert_eq!(shown, ["39.2", "930", "1e5", "2e36", "big"]);
    }

    #[test]
    fn text_is_measured_by_display_width() {
        assert_eq!([6, 7].map(|width| clip_name("Player 2", width)), ["P2", "Player2"]);
        assert_eq!([6, 7].map(|width| clip_name("Uncle Albert", width)), ["Uncle…", "Uncle A"]);
        assert_eq!(fit("日本語です", 6), "日本… ");
        assert_eq!(printable("a\x1b[2J\u{9b}\n"), "a\u{fffd}[2J\u{fffd} ");
    }
}

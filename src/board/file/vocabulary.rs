//! What people's own names for things say about a board: `snakeHeads`, `ladder_top`, `BOARD_SIZE`.

use crate::board::JumpKind;

/// With one of these words a name is about something else, as `snake_size` is.
const LOOKS: [&str; 22] = [
    "size", "img", "image", "sprite", "color", "colour", "width", "height", "pixel", "coord",
    "offset", "speed", "num", "count", "sound", "font", "draw", "rect", "hit", "climbed", "range",
    "length",
];

/// Which end of a jump a name is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JumpEnd {
    From,
    To,
    Head,
    Tail,
    Bottom,
    Top,
}

impl JumpEnd {
    pub fn named(word: &str) -> Option<Self> {
        Some(match singular(&word.to_lowercase()) {
            "from" | "start" | "source" | "src" | "begin" | "origin" => Self::From,
            "to" | "end" | "dest" | "destination" | "dst" | "target" => Self::To,
            "head" | "mouth" => Self::Head,
            "tail" => Self::Tail,
            "bottom" | "foot" | "feet" | "base" => Self::Bottom,
            "top" => Self::Top,
            _ => return None,
        })
    }

    /// What a jump with such an end is, if nothing else says.
    pub fn kind(self) -> Option<JumpKind> {
        match self {
            Self::From | Self::To => None,
            Self::Head | Self::Tail => Some(JumpKind::Snake),
            Self::Bottom | Self::Top => Some(JumpKind::Ladder),
        }
    }

    /// Whether it is where a jump of this kind begins.
    pub fn is_start(self, kind: Option<JumpKind>) -> bool {
        match self {
            Self::From | Self::Head => true,
            Self::To | Self::Tail => false,
            Self::Bottom => kind != Some(JumpKind::Snake),
            Self::Top => kind == Some(JumpKind::Snake),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Meaning {
    /// `None` if it names neither kind, or both.
    pub kind: Option<JumpKind>,
    pub is_of_jumps: bool,
    pub end: Option<JumpEnd>,
    pub is_goal: bool,
}

impl Meaning {
    pub fn of(name: &str) -> Self {
        let words = words(name);
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&singular(word)));
        let is_of_looks = has(&LOOKS);
        let names = |wanted: &[&str]| has(wanted) && !is_of_looks;
        let up = names(&["ladder"]);
        let down = names(&["snake", "chute", "slide"]);
        Self {
            kind: (up != down).then_some(if up { JumpKind::Ladder } else { JumpKind::Snake }),
            is_of_jumps: up
                || down
                || names(&["jump", "portal", "shortcut", "transition", "teleport", "move"]),
            end: words.iter().find_map(|word| JumpEnd::named(word)).filter(|_| !is_of_looks),
            is_goal: is_goal(&words),
        }
    }
}

fn is_goal(words: &[String]) -> bool {
    const COUNTS: [&str; 5] = ["num", "number", "total", "count", "n"];
    const ENDS: [&str; 6] = ["max", "last", "final", "win", "winning", "goal"];
    const PLACES: [&str; 8] =
        ["square", "tile", "cell", "space", "field", "position", "pos", "point"];
    let words: Vec<_> =
        words.iter().map(String::as_str).filter(|word| !["board", "of"].contains(word)).collect();
    let is_place = |word| PLACES.contains(&singular(word));
    match words[..] {
        ["goal" | "size" | "boardsize" | "finish" | "squares" | "tiles" | "cells" | "spaces"] => {
            true
        }
        [first, second] if is_place(second) => COUNTS.contains(&first) || ENDS.contains(&first),
        [first, second] => is_place(first) && COUNTS.contains(&second),
        _ => false,
    }
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

/// In lower case, split where it has no letter and where a capital follows a small letter.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut before = ' ';
    for letter in name.chars().take(200) {
        if letter.is_uppercase() && before.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        before = letter;
    }
    spaced.to_lowercase().split_whitespace().map(Into::into).collect()
}

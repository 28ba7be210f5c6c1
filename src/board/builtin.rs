//! The boards that are compiled in.

use crate::base::source::Source;
use crate::base::text::folded;

macro_rules! boards {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../boards/", $name, ".toml")))),*] };
}

const BOARDS: &[(&str, &str)] = boards![
    "classic",
    "quick",
    "party",
    "duel",
    "virtues",
    "goose",
    "tables",
    "treasure",
    "berry",
    "burkardt",
    "du-sautoy",
    "norris",
    "long-game",
    "gamblers-ruin",
    "orchard",
    "blank"
];

pub fn names() -> Vec<&'static str> {
    BOARDS.iter().map(|&(name, _)| name).collect()
}

pub fn source(name: &str) -> Option<Source> {
    let found = BOARDS.iter().find(|(known, _)| folded(known) == folded(name));
    found.map(|(name, text)| Source::new(name, *text))
}

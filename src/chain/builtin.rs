//! The chains that are compiled in.

use crate::base::source::Source;
use crate::base::text::folded;

macro_rules! chains {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../boards/chains/", $name, ".toml")))),*] };
}

const CHAINS: &[(&str, &str)] =
    chains!["weather", "ehrenfest", "coupons", "tennis", "craps", "maze", "web"];

pub fn names() -> Vec<&'static str> {
    CHAINS.iter().map(|&(name, _)| name).collect()
}

pub fn source(name: &str) -> Option<Source> {
    let found = CHAINS.iter().find(|(known, _)| *known == folded(name));
    found.map(|(name, text)| Source::new(name, *text))
}

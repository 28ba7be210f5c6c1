//! Everyone's wins, by name, beside the wins that their seats' chances would expect.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Home;
use super::file::exclusively;
use crate::Result;
use crate::base::reading;
use crate::base::text::decimal;
use crate::base::word::FORMAT;
use crate::play::game::player::same_name;

/// One name's part in one game, or in many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub games: u32,
    pub wins: u32,
    /// The sum of their chances to win, each from before the first roll.
    pub expected: f64,
    /// The games whose chance was simulated, and those whose chance could not be found.
    pub simulated: u32,
    pub unsolved: u32,
}

impl Record {
    fn plus(self, other: Self) -> Self {
        self.combined(other, u32::saturating_add, self.expected + other.expected)
    }

    fn minus(self, other: Self) -> Self {
        self.combined(other, u32::saturating_sub, self.expected - other.expected)
    }

    fn combined(self, other: Self, combine: fn(u32, u32) -> u32, expected: f64) -> Self {
        Self {
            games: combine(self.games, other.games),
            wins: combine(self.wins, other.wins),
            expected: expected.max(0.0),
            simulated: combine(self.simulated, other.simulated),
            unsolved: combine(self.unsolved, other.unsolved),
        }
    }

    pub fn expected_text(&self) -> String {
        let about = if self.simulated > 0 { "≈" } else { "" };
        let more = if self.unsolved > 0 { " or more" } else { "" };
        format!("{about}{}{more}", decimal((self.expected * 10.0).round() / 10.0, 1))
    }
}

pub type Wins = BTreeMap<String, Record>;

/// What one game adds, seat by seat.
pub type Credits = Vec<(String, Record)>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WinsFile {
    format: Option<i64>,
    #[serde(default)]
    names: Wins,
}

impl Home {
    pub fn load_wins(&self) -> Result<Wins> {
        if !self.wins().exists() {
            return Ok(Wins::new());
        }
        let file: WinsFile = super::parse(&reading::open(&self.wins())?, "list of wins")?;
        Ok(file.names)
    }

    /// Reads the file afresh, so that another window's games are kept and a damaged file is not replaced.
    pub fn replace_outcome(&self, old: &Credits, new: &Credits) -> Result<()> {
        exclusively(&self.wins(), || {
            let mut wins = self.load_wins()?;
            for (name, part) in old {
                let record = record_of(&mut wins, name);
                *record = record.minus(*part);
            }
            for (name, part) in new {
                let record = record_of(&mut wins, name);
                *record = record.plus(*part);
            }
            wins.retain(|_, record| record.games > 0);
            self.store_wins(wins)
        })
    }

    pub fn clear_wins(&self) -> Result<()> {
        exclusively(&self.wins(), || self.store_wins(Wins::new()))
    }

    fn store_wins(&self, names: Wins) -> Result<()> {
        super::write(&self.wins(), super::serialize(&WinsFile { format: Some(FORMAT), names })?)
    }
}

/// A name keeps the spelling that it first had.
fn record_of<'a>(wins: &'a mut Wins, name: &str) -> &'a mut Record {
    let known = wins.keys().find(|known| same_name(known, name)).cloned();
    wins.entry(known.unwrap_or_else(|| name.into())).or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_that_finish_together_each_count_their_game() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let win = vec![("Ada".to_owned(), Record { games: 1, wins: 1, ..Record::default() })];
        let together = std::sync::Barrier::new(4);
        let window = || {
            together.wait();
            // A game whose turn at the file did not come is entered again at its next save.
            assert!((0..30).any(|_| home.replace_outcome(&Credits::new(), &win).is_ok()));
        };
        for _ in 0..5 {
            std::thread::scope(|windows| {
                for _ in 0..4 {
                    windows.spawn(window);
                }
            });
        }
        assert_eq!(home.load_wins().unwrap()["Ada"].wins, 20);
    }
}

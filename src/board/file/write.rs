//! From a board to its file, in the plain spelling.

use std::fmt;

use super::key::Key;
use crate::base::named::Named;
use crate::board::{Board, Jump, JumpKind};

impl Board {
    /// Each house rule, as its flag would take it.
    pub(crate) fn typed_rules(&self) -> Vec<(Key, String)> {
        Key::house_rules()
            .filter(|&key| self.heeds(key))
            .map(|key| (key, key.of(self).typed))
            .collect()
    }

    pub(super) fn lines(&self, table: Option<Key>) -> Vec<String> {
        let jump = |Jump { from, to }| format!("{from} = {to}");
        let entry = |key: Key| Some(format!("{} = {}", key.name(), key.of(self).written()?));
        let die = |(name, die): (&String, _)| format!("{} = {die}", toml_edit::Key::new(name));
        match table {
            Some(Key::Ladders) => self.jumps_of(JumpKind::Ladder).map(jump).collect(),
            Some(Key::Snakes) => self.jumps_of(JumpKind::Snake).map(jump).collect(),
            Some(Key::Labels) => self
                .labels
                .iter()
                .map(|(square, label)| format!("{square} = {}", label.written()))
                .collect(),
            Some(Key::Dice) => Key::Dice
                .of(self)
                .value
                .iter()
                .filter_map(toml::Value::as_table)
                .flatten()
                .map(die)
                .collect(),
            _ => Key::within(table).filter(|&key| key != Key::Dice).filter_map(entry).collect(),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, file: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(file, "{}", self.lines(None).join("\n"))?;
        for table in Key::within(None) {
            let lines = self.lines(Some(table));
            if !lines.is_empty() {
                writeln!(file, "\n[{}]\n{}", table.name(), lines.join("\n"))?;
            }
        }
        Ok(())
    }
}

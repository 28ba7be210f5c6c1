//! From the text of a board file to a draft.

mod effects;
pub mod items;
mod jumps;
mod tables;

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::draft::Draft;
use super::key::Key;
use super::{hints, import};
use crate::base::named::Named;
use crate::base::report::{Fault, MOST_SHOWN, Place};
use crate::base::source::Source;
use crate::base::text::quoted;
use crate::base::word::{Item, TomlKey, Word, check_format};
use crate::base::{reading, syntax};
use crate::{Error, Result};
use items::value;

impl Draft {
    /// Fails only where the rest cannot be understood; `build` reports every other fault.
    pub fn read(source: Source) -> Result<Self> {
        reading::check_values(&source)?;
        let source = Arc::new(source);
        let refuse = |faults| Error::invalid(&source, faults);
        let foreign = |faults| import::look(&source).map_or(faults, |look| vec![look]);
        let (table, faults) =
            syntax::parse(&source, &hints::DIALECT).map_err(foreign).map_err(refuse)?;
        check_format(&table).map_err(|fault| refuse(vec![fault]))?;
        let name =
            Some(source.stem()).filter(|stem| !stem.trim().is_empty()).unwrap_or("board".into());
        let name = name.trim().to_owned();
        let draft = Self { source: source.clone(), name, faults, ..Self::default() };
        let mut reader = FileReader { draft, seen: BTreeMap::new() };
        reader.table(&table, None);
        let is_suspect = !reader.draft.faults.is_empty() && import::is_of_a_program(&source);
        match is_suspect.then(|| import::look(&source)).flatten() {
            Some(look) => Err(refuse(vec![look])),
            None => Ok(reader.draft),
        }
    }

    /// Takes the dice of a table that was typed into a form, or kept in the settings.
    pub(super) fn read_typed_dice(&mut self, table: &Word) -> Result<(), Fault> {
        let source = Source::new("dice", format!("dice = {}", table.value));
        let refuse =
            |error: Error| Fault::new(table.place, error.brief(), "write the dice as in `3 or 6`");
        let read = Self::read(source).map_err(refuse)?;
        let mut faults = read.faults.clone();
        let dice = read.build_dice(&mut faults);
        if !faults.is_empty() {
            return Err(refuse(Error::invalid(&read.source, faults)));
        }
        self.dice = Some(table.with(dice.iter().map(Into::into).collect()));
        Ok(())
    }
}

struct FileReader {
    draft: Draft,
    seen: BTreeMap<Key, Place>,
}

impl FileReader {
    fn fault(&mut self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.draft.faults.push(Fault::new(place, message, help));
    }

    fn table(&mut self, table: &DeTable, inside: Option<Key>) {
        for (name, item) in table {
            if let Some(key) = self.recognise(name, item, inside) {
                self.entry(key, name.span().into(), item, inside);
            }
        }
    }

    /// A misspelt key is reported and then read as what it was meant to be, to find its faults too.
    fn recognise(&mut self, name: &TomlKey, item: &Item, inside: Option<Key>) -> Option<Key> {
        let place = name.span().into();
        let name = name.get_ref();
        let is_one_colour = |key: &Key| *key == Key::Colours && !item.get_ref().is_table();
        if let Some(key) = Key::named(name).filter(|key| !is_one_colour(key)) {
            return Some(key);
        }
        // Guessing is slow, and faults past these are only counted.
        if self.draft.faults.len() > MOST_SHOWN {
            self.fault(place, format!("unknown key {}", quoted(name)), "remove it");
            return None;
        }
        let (guess, help) = hints::for_unknown(name, item.get_ref(), inside);
        self.fault(place, format!("unknown key {}", quoted(name)), help);
        self.draft.unread.extend(guess);
        guess.filter(|key| {
            key.table() == inside
                && (key.holds_keys() || key.holds_jumps())
                && !self.seen.contains_key(key)
        })
    }

    fn entry(&mut self, key: Key, place: Place, item: &Item, inside: Option<Key>) {
        let name = key.name();
        if key == Key::Dice && !item.get_ref().is_table() {
            let help = "for one die write `die = 6` under `[rules]`; \
                for a choice, list them under `[dice]`, as in `careful = 3`";
            self.draft.unread.push(Key::Dice);
            return self.fault(place, "`dice` is a table, not a value", help);
        }
        if key.table() != inside {
            let found = inside.map_or("at the top of the file".into(), |table| {
                format!("under `[{}]`", table.name())
            });
            let help = if key.holds_jumps() {
                format!("move it {}, or list the jumps under `[{name}]`", hints::home(key))
            } else {
                format!("move it {}", hints::home(key))
            };
            self.fault(place, format!("`{name}` does not belong {found}"), help);
        }
        if let Some(other) = self.seen.insert(key, place) {
            let help = "keep one of them; letter case, and `-` for `_`, make no difference";
            self.draft
                .faults
                .push(Fault::new(place, format!("`{name}` is given twice"), help).beside(other));
        }
        match (key, item.get_ref()) {
            (Key::Format, _) => {}
            _ if key.holds_jumps() => self.jumps(key, item),
            (Key::Dice, DeValue::Table(table)) => self.dice(place, table),
            (Key::Labels, DeValue::Table(table)) => self.labels(table),
            (Key::Colours, DeValue::Table(table)) => self.colours(table),
            (Key::Words, DeValue::Table(table)) => self.words(table),
            (Key::Effects, DeValue::Table(table)) => self.effects(place, table),
            (Key::Decks, _) => self.decks(place, item),
            (Key::Questions, _) => self.questions(place, item),
            (_, DeValue::Table(table)) if key.holds_keys() => self.table(table, Some(key)),
            _ if key.holds_keys() || key.holds_entries() => {
                let mut help =
                    format!("write `[{name}]` on a line of its own, with its keys below");
                if key == Key::Squares {
                    help += "; the size of the board is `goal`";
                }
                self.fault(place, format!("`{name}` is a table, not a value"), help);
            }
            _ => match value(name, item) {
                Ok(value) => self.draft.set(key, &value),
                Err(fault) => {
                    self.draft.faults.push(fault);
                    self.draft.unread.push(key);
                }
            },
        }
    }
}

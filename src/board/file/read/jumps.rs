//! Jumps as a map, as pairs or as records.

use toml::de::{DeTable, DeValue};

use super::FileReader;
use super::items::number;
use crate::Result;
use crate::base::named::Named;
use crate::base::report::{Fault, Place};
use crate::base::text::{quoted, suggestion};
use crate::base::word::{At, Item, TomlKey, key_word, word};
use crate::board::file::draft::WrittenJump;
use crate::board::file::hints;
use crate::board::file::key::Key;
use crate::board::file::vocabulary::JumpEnd;

impl FileReader {
    pub(super) fn jumps(&mut self, key: Key, item: &Item) {
        match item.get_ref() {
            DeValue::Table(table) if is_record(table) => self.record(key, item, table),
            DeValue::Table(table) => {
                for (from, to) in table {
                    self.mapped(key, from, to);
                }
            }
            // One pair where a list of pairs is expected.
            DeValue::Array(pair) if pair.len() == 2 && word(&pair[0]).is_ok() => {
                self.listed(key, item)
            }
            DeValue::Array(list) => {
                for item in list {
                    self.listed(key, item);
                }
            }
            _ => {
                let name = key.name();
                let help = format!(
                    "write `[{name}]` on a line of its own, then a line `from = to` for each"
                );
                self.fault(item.span().into(), format!("`{name}` needs a list of jumps"), help);
            }
        }
    }

    /// `3 = 22`
    fn mapped(&mut self, table: Key, from: &TomlKey, to: &Item) {
        let start = key_word(from).number();
        match start.is_err().then(|| Key::named(from.get_ref())).flatten() {
            Some(stray) => self.entry(stray, from.span().into(), to, Some(table)),
            None => {
                let advise = |fault: Fault| match (&start, to.get_ref().as_str()) {
                    (Ok(square), Some(words)) if words.contains(char::is_alphabetic) => {
                        Fault { help: hints::for_words(square.value, words), ..fault }
                    }
                    _ => fault,
                };
                let end = number(to).map_err(advise);
                self.jump(table, (from.span().start..to.span().end).into(), start, end)
            }
        }
    }

    /// `[3, 22]` or `{ from = 3, to = 22 }`
    fn listed(&mut self, table: Key, item: &Item) {
        match item.get_ref() {
            DeValue::Array(pair) if pair.len() == 2 => {
                self.jump(table, item.span().into(), number(&pair[0]), number(&pair[1]))
            }
            DeValue::Table(record) => self.record(table, item, record),
            _ => self.fault(
                item.span().into(),
                "a jump is a pair of squares",
                "write it as `[from, to]`, as in `[[3, 22], [5, 8]]`",
            ),
        }
    }

    fn record(&mut self, table: Key, item: &Item, record: &DeTable) {
        let mut from = None;
        let mut to = None;
        let mut kind = table.jump_kind();
        for (name, value) in record {
            let place = name.span().into();
            let end = JumpEnd::named(name.get_ref());
            kind = kind.or(end.and_then(JumpEnd::kind));
            let slot = end.map(|end| if end.is_start(kind) { &mut from } else { &mut to });
            match (slot, Key::named(name.get_ref())) {
                (Some(free @ None), _) => *free = Some(value),
                (_, Some(stray)) => self.entry(stray, place, value, Some(table)),
                (Some(_), _) => self.fault(
                    place,
                    "this end of the jump is given twice",
                    "keep one `from` and one `to`",
                ),
                (None, None) => {
                    let message = format!("unknown key {} in a jump", quoted(name.get_ref()));
                    self.fault(place, message, suggestion(name.get_ref(), &["from", "to"]));
                }
            }
        }
        match from.zip(to) {
            Some((from, to)) => self.jump(table, from.span().into(), number(from), number(to)),
            None => self.fault(
                item.span().into(),
                "this jump lacks one of its ends",
                "give it both `from` and `to`",
            ),
        }
    }

    fn jump(
        &mut self,
        table: Key,
        place: Place,
        from: Result<At<i64>, Fault>,
        to: Result<At<i64>, Fault>,
    ) {
        let kind = table.jump_kind();
        match (from, to) {
            (Ok(from), Ok(to)) => {
                self.draft.jumps.push(WrittenJump { from: from.value, to: to.value, kind, place })
            }
            (from, to) => self.draft.faults.extend(from.err().into_iter().chain(to.err())),
        }
    }
}

/// Whether a table is one jump, `from` and `to`, and not a map of them.
fn is_record(table: &DeTable) -> bool {
    table.len() == 2 && table.keys().all(|name| JumpEnd::named(name.get_ref()).is_some())
}

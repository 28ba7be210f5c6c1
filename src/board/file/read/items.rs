//! TOML's items as words and values, each with its place.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue};

use crate::Result;
use crate::base::named::Named;
use crate::base::report::Fault;
use crate::base::text::{folded, quoted, suggestion};
use crate::base::word::{At, Item, TomlKey, Word, word};
use crate::board::file::key::Key;
use crate::board::file::value::Value;

pub fn number(item: &Item) -> Result<At<i64>, Fault> {
    word(item)?.number()
}

pub fn value(key: &'static str, item: &Item) -> Result<Value, Fault> {
    let items: Result<_, Fault> = match item.get_ref() {
        DeValue::Array(items) => items.iter().map(word).collect(),
        DeValue::Table(table) if [Key::MissTurn.name(), Key::Opening.name()].contains(&key) => {
            let entry = |(square, turns): (&TomlKey, &Item)| {
                let place = (square.span().start..turns.span().end).into();
                Ok(Word { value: format!("{}:{}", square.get_ref(), word(turns)?.value), place })
            };
            table.iter().map(entry).collect()
        }
        _ => return Ok(Value { key, word: word(item)?, items: None }),
    };
    let word = Word { value: String::new(), place: item.span().into() };
    Ok(Value { key, word, items: Some(items?) })
}

/// A table with a few known keys, each at most once.
pub struct Record<'a>(BTreeMap<&'static str, &'a Item<'a>>);

impl<'a> Record<'a> {
    /// `what` it is goes into the fault for any other key.
    pub fn new(table: &'a DeTable<'a>, what: &str, keys: &[&'static str]) -> Result<Self, Fault> {
        let mut parts = BTreeMap::new();
        for (name, item) in table {
            let spelt = folded(name.get_ref());
            let key = keys.iter().find(|&&key| key == spelt);
            if key.is_none_or(|&key| parts.insert(key, item).is_some()) {
                let message = format!("{} has no place in this {what}", quoted(name.get_ref()));
                return Err(Fault::new(name.span().into(), message, suggestion(&spelt, keys)));
            }
        }
        Ok(Self(parts))
    }

    pub fn item(&self, key: &str) -> Option<&'a Item<'a>> {
        self.0.get(key).copied()
    }

    pub fn value(&self, key: &'static str) -> Result<Option<Value>, Fault> {
        self.item(key).map(|item| value(key, item)).transpose()
    }

    /// Empty if it is left out.
    pub fn word(&self, key: &str) -> Result<Word, Fault> {
        self.item(key).map_or(Ok(Word::default()), word)
    }
}

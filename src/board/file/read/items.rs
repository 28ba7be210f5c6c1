//! TOML's items as words and values, each with its place.

use toml::de::DeValue;

use crate::Result;
use crate::base::named::Named;
use crate::base::report::Fault;
use crate::base::word::{At, Item, TomlKey, Word, word};
use crate::board::file::key::Key;
use crate::board::file::value::Value;

pub fn number(item: &Item) -> Result<At<i64>, Fault> {
    word(item)?.number()
}

pub fn value(key: &'static str, item: &Item) -> Result<Value, Fault> {
    Ok(match item.get_ref() {
        DeValue::Array(items) => Value {
            key,
            word: At { value: String::new(), place: item.span().into() },
            items: Some(items.iter().map(word).collect::<Result<_, _>>()?),
        },
        DeValue::Table(table) if key == Key::MissTurn.name() => {
            let entry = |(square, turns): (&TomlKey, &Item)| {
                let place = (square.span().start..turns.span().end).into();
                Ok(Word { value: format!("{}:{}", square.get_ref(), word(turns)?.value), place })
            };
            Value {
                key,
                word: Word { value: String::new(), place: item.span().into() },
                items: Some(table.iter().map(entry).collect::<Result<_, _>>()?),
            }
        }
        _ => Value { key, word: word(item)?, items: None },
    })
}

//! TOML's items as words and values, each with its place.

use toml::Spanned;
use toml::de::{DeString, DeValue};

use crate::Result;
use crate::board::key::Key;
use crate::board::value::{At, Value, Word};
use crate::named::Named;
use crate::report::Fault;

pub type Name<'a> = Spanned<DeString<'a>>;

pub type Item<'a> = Spanned<DeValue<'a>>;

pub fn number(item: &Item) -> Result<At<i64>, Fault> {
    word(item)?.number()
}

pub fn word(item: &Item) -> Result<Word, Fault> {
    let place = item.span().into();
    let value = match item.get_ref() {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) if number.radix() == 10 => number.as_str().to_owned(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.to_string(), |n| n.to_string()),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Datetime(date) => date.to_string(),
        DeValue::Array(_) | DeValue::Table(_) => {
            let help = "write a number or a word, without brackets";
            return Err(Fault::new(place, "one value is needed here", help));
        }
    };
    Ok(At { value, place })
}

pub fn value(key: &'static str, item: &Item) -> Result<Value, Fault> {
    Ok(match item.get_ref() {
        DeValue::Array(items) => Value {
            key,
            word: At { value: String::new(), place: item.span().into() },
            items: Some(items.iter().map(word).collect::<Result<_, _>>()?),
        },
        DeValue::Table(table) if key == Key::MissTurn.name() => {
            let entry = |(square, turns): (&Name, &Item)| {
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

pub fn key_word(name: &Name) -> Word {
    At { value: name.get_ref().to_string(), place: name.span().into() }
}

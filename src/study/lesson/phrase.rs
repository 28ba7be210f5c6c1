//! A name with options, such as `mean players=2` or `classic add=79:81`.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::base::named::Named;
use crate::base::text::quoted;
use crate::board::file::draft::Draft;
use crate::board::file::key::Key;
use crate::{Error, Result};

/// A name, then `key=value` words and bare flags. Reading an option takes it away.
pub struct Phrase {
    pub name: String,
    options: BTreeMap<String, String>,
}

impl Phrase {
    pub fn split(text: &str) -> Result<Self> {
        let mut words = text.split_whitespace();
        let name = words.next().unwrap_or_default().into();
        let mut options = BTreeMap::new();
        for (key, value) in words.map(|word| word.split_once('=').unwrap_or((word, ""))) {
            if options.insert(key.to_lowercase(), value.to_owned()).is_some() {
                return Err(Error::refused(format!("{} is given twice", quoted(key))));
            }
        }
        Ok(Self { name, options })
    }

    pub fn flag(&mut self, key: &str) -> Result<bool> {
        match self.options.remove(key).as_deref() {
            None => Ok(false),
            Some("") => Ok(true),
            Some(_) => Err(Error::refused(format!("`{key}` takes no value"))),
        }
    }

    pub fn take<T: FromStr>(&mut self, key: &str) -> Result<Option<T>> {
        let parse = |value: String| {
            value.parse().map_err(|_| {
                Error::refused(format!("{} is not a value for `{key}`", quoted(&value)))
            })
        };
        self.options.remove(key).map(parse).transpose()
    }

    pub fn take_if(&mut self, key: &str, is_wanted: fn(&str) -> bool) -> Option<String> {
        self.options.get(key).filter(|value| is_wanted(value))?;
        self.options.remove(key)
    }

    pub fn need<T: FromStr>(&mut self, key: &str) -> Result<T> {
        self.take(key)?.ok_or_else(|| self.lacks(key))
    }

    pub fn lacks(&self, key: &str) -> Error {
        Error::refused(format!("`{}` needs `{key}=`", self.name))
    }

    /// Takes these options into a phrase of their own.
    pub fn part(&mut self, keys: &[&str]) -> Self {
        let options = keys.iter().filter_map(|&key| self.options.remove_entry(key)).collect();
        Self { name: self.name.clone(), options }
    }

    pub fn is_bare(&self) -> bool {
        self.options.is_empty()
    }

    /// An option that is silently ignored would put a wrong number in the lesson.
    pub fn refuse_rest(&self) -> Result<()> {
        let refusal = |key: &String| {
            Error::refused(format!("{} does not use {}", quoted(&self.name), quoted(key)))
        };
        self.options.keys().next().map(refusal).map_or(Ok(()), Err)
    }

    /// The options that have not been taken change the board, as their flags would.
    pub fn change(&self, draft: &mut Draft) -> Result<()> {
        if let Some(squares) = self.options.get("remove") {
            draft.remove_listed(squares);
        }
        for (name, value) in self.options.iter().filter(|(name, _)| *name != "remove") {
            match Key::named(name) {
                _ if name == "add" => draft.add_listed(value),
                Some(key) => draft.change(key, value),
                None => {
                    return Err(Error::refused(format!(
                        "{} is neither an option nor a key of a board",
                        quoted(name)
                    )));
                }
            }
        }
        Ok(())
    }
}

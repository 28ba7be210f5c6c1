//! The words on a square. They change no figure.

use std::collections::BTreeMap;

use super::file::draft::Draft;
use super::{Board, Square};
use crate::base::limits::{LABEL_NAME, LABEL_TEXT};
use crate::base::report::Fault;
use crate::base::word::{At, Word};

/// Either part may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub name: String,
    /// It is shown to whoever lands on the square.
    pub text: String,
}

impl Label {
    pub fn new(name: &Word, text: &Word) -> Result<Self, Fault> {
        let as_text =
            |fault| Fault { help: "for more words, write `{ text = \"…\" }`".into(), ..fault };
        Ok(Self { name: name.line(LABEL_NAME).map_err(as_text)?, text: text.line(LABEL_TEXT)? })
    }

    pub fn is_empty(&self) -> bool {
        self.name.is_empty() && self.text.is_empty()
    }

    /// As a file has it.
    pub fn written(&self) -> toml::Value {
        let parts = [("name", &self.name), ("text", &self.text)].into_iter();
        let given = parts.filter(|(_, words)| !words.is_empty());
        if self.text.is_empty() {
            self.name.as_str().into()
        } else {
            BTreeMap::from_iter(given.map(|(part, words)| (part, words.as_str()))).into()
        }
    }
}

impl Draft {
    /// With neither a name nor a text, the square has no label.
    pub fn set_label(&mut self, square: Square, name: &str, text: &str) {
        self.labels.retain(|(labelled, _)| labelled.value != i64::from(square));
        match Label::new(&At::nowhere(name.into()), &At::nowhere(text.into())) {
            Ok(label) => self.labels.push((At::nowhere(square.into()), label)),
            Err(fault) => self.faults.push(fault),
        }
    }
}

impl Board {
    pub(crate) fn name_of(&self, square: Square) -> Option<&str> {
        self.labels.get(&square).map(|label| label.name.as_str()).filter(|name| !name.is_empty())
    }

    pub(crate) fn text_of(&self, square: Square) -> Option<&str> {
        self.labels.get(&square).map(|label| label.text.as_str()).filter(|text| !text.is_empty())
    }

    /// "12 (Quiz)", or "12".
    pub(crate) fn titled(&self, square: Square) -> String {
        self.name_of(square).map_or_else(|| square.to_string(), |name| format!("{square} ({name})"))
    }
}

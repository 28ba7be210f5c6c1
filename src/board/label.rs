//! The words on a square, its emoji and its colour. They change no odds.

use std::collections::{BTreeSet, HashSet};

use strum::{IntoStaticStr, VariantArray};
use unicode_width::UnicodeWidthStr;

use super::colours::Colour;
use super::file::draft::Draft;
use super::{Board, Jump, Square};
use crate::base::limits::{EMOJI, LABEL_NAME, LABEL_TEXT};
use crate::base::named::Named;
use crate::base::report::{Fault, Place};
use crate::base::word::{At, Word};

/// Any part may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub name: String,
    /// It is shown to whoever lands on the square.
    pub text: String,
    pub emoji: String,
    pub colour: Option<Colour>,
}

#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum LabelPart {
    Name,
    Text,
    Emoji,
    Colour,
}

impl Label {
    pub fn get(&self, part: LabelPart) -> &str {
        match part {
            LabelPart::Name => &self.name,
            LabelPart::Text => &self.text,
            LabelPart::Emoji => &self.emoji,
            LabelPart::Colour => self.colour.as_ref().map_or("", |colour| &colour.spelling),
        }
    }

    pub fn set(&mut self, part: LabelPart, word: &Word) -> Result<(), Fault> {
        let as_text =
            |fault| Fault { help: "for more words, write `{ text = \"…\" }`".into(), ..fault };
        match part {
            LabelPart::Name => self.name = word.line(LABEL_NAME).map_err(as_text)?,
            LabelPart::Text => self.text = word.line(LABEL_TEXT)?,
            LabelPart::Emoji if word.value.trim().width() > 2 => {
                return Err(word.is_not("one emoji", "keep one, and put any words in `name`"));
            }
            LabelPart::Emoji => self.emoji = word.line(EMOJI)?,
            LabelPart::Colour if word.value.trim().is_empty() => self.colour = None,
            LabelPart::Colour => self.colour = Some(Colour::read(word)?),
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_words(&self) -> bool {
        !self.name.is_empty() || !self.text.is_empty()
    }

    /// As a file has it.
    pub fn written(&self) -> toml::Value {
        let given = Vec::from_iter(LabelPart::all().filter(|&part| !self.get(part).is_empty()));
        if given == [LabelPart::Name] {
            return self.name.as_str().into();
        }
        let entry = |part: LabelPart| (part.name().to_owned(), self.get(part).into());
        toml::Table::from_iter(given.into_iter().map(entry)).into()
    }
}

/// Those of a jump's start and of its end.
pub type JumpLabels = [Label; 2];

impl Draft {
    /// Takes it off the board.
    pub fn lift_label(&mut self, square: Square) -> Label {
        let found = self.labels.iter().position(|(at, _)| at.value == i64::from(square));
        found.map(|index| self.labels.remove(index).1).unwrap_or_default()
    }

    pub fn set_label(&mut self, square: Square, part: LabelPart, text: &str) -> Result<(), Fault> {
        let mut label = self.lift_label(square);
        let outcome = label.set(part, &At::nowhere(text.into()));
        self.labels.push((At::nowhere(square.into()), label));
        outcome
    }

    /// Takes a jump off the board, with the labels that are about it. One at its far end is, unless
    /// something else is on that square too.
    pub fn lift_jump(&mut self, jump: Jump) -> JumpLabels {
        self.remove_jump(jump.from);
        let end = i64::from(jump.to);
        let is_shared = self.is_landmark(end)
            || self.jumps.iter().any(|other| other.from == end || other.to == end);
        let start = self.lift_label(jump.from);
        [start, if is_shared { Label::default() } else { self.lift_label(jump.to) }]
    }

    /// The same for every jump. Gives those that had any, from the lowest.
    pub fn lift_jumps(&mut self) -> Vec<(Jump, JumpLabels)> {
        let labelled = HashSet::<i64>::from_iter(self.labels.iter().map(|(at, _)| at.value));
        let mut jumps = BTreeSet::new();
        self.jumps.retain(|jump| labelled.contains(&jump.from) || labelled.contains(&jump.to));
        for jump in &self.jumps {
            if let (Ok(from), Ok(to)) = (jump.from.try_into(), jump.to.try_into()) {
                jumps.insert(Jump { from, to });
            }
        }
        let mut lifted: Vec<_> = jumps.into_iter().map(|it| (it, self.lift_jump(it))).collect();
        lifted.retain(|(_, labels)| !labels.iter().all(Label::is_empty));
        self.jumps.clear();
        lifted
    }

    /// A label never takes the place of another.
    pub fn lay_labels(&mut self, jump: Jump, labels: JumpLabels) {
        for (square, label) in [jump.from, jump.to].into_iter().zip(labels) {
            if label.is_empty() {
                continue;
            }
            if !self.lift_label(square).is_empty() {
                let message =
                    format!("square {square} has words of its own, and this jump brings others");
                self.faults.push(Fault::new(Place::Nowhere, message, "remove one of them first"));
            }
            self.labels.push((At::nowhere(square.into()), label));
        }
    }

    /// Its labels go with it.
    pub fn move_jump(&mut self, old: Jump, new: Jump) {
        let labels = self.lift_jump(old);
        self.add_jump(new);
        self.lay_labels(new, labels);
    }
}

impl Board {
    fn part_of(&self, square: Square, part: LabelPart) -> Option<&str> {
        Some(self.labels.get(&square)?.get(part)).filter(|words| !words.is_empty())
    }

    pub(crate) fn name_of(&self, square: Square) -> Option<&str> {
        self.part_of(square, LabelPart::Name)
    }

    pub(crate) fn text_of(&self, square: Square) -> Option<&str> {
        self.part_of(square, LabelPart::Text)
    }

    pub(crate) fn emoji_of(&self, square: Square) -> Option<&str> {
        self.part_of(square, LabelPart::Emoji)
    }

    /// "12 (Quiz)", or "12".
    pub(crate) fn titled(&self, square: Square) -> String {
        self.name_of(square).map_or_else(|| square.to_string(), |name| format!("{square} ({name})"))
    }
}

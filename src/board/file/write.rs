//! From a board to its file, in the plain spelling.

use std::fmt;

use toml::{Table, Value};

use super::key::Key;
use super::setting::exactly;
use crate::base::named::Named;
use crate::board::effects::{Act, Card, Effect, QuizQuestion, Shift};
use crate::board::label::Label;
use crate::board::{Board, Jump, JumpKind, Square};

impl Board {
    /// Each house rule, as its flag would take it.
    pub(crate) fn typed_rules(&self) -> Vec<(Key, String)> {
        let heeded = Key::house_rules().filter(|&key| self.heeds(key));
        heeded.map(|key| (key, key.of(self).typed)).collect()
    }

    /// Those of a table that [holds lines](Key::holds_lines).
    pub(super) fn entries(&self, key: Key) -> Table {
        let label = |(square, label): (&Square, &Label)| (square.to_string(), label.written());
        let effect =
            |(square, effect): (&Square, &Effect)| (square.to_string(), effect.written().into());
        match key {
            Key::Labels => self.labels.iter().map(label).collect(),
            Key::Colours => self.colours.written(),
            Key::Words => self.words.written(),
            _ => self.effects.iter().map(effect).collect(),
        }
    }

    pub(super) fn lines(&self, table: Option<Key>) -> Vec<String> {
        let jump = |Jump { from, to }| format!("{from} = {to}");
        let entry = |key: Key| Some(format!("{} = {}", key.name(), key.of(self).written()?));
        let die = |(name, die): (&String, _)| format!("{} = {die}", toml_edit::Key::new(name));
        match table {
            Some(Key::Ladders) => self.jumps_of(JumpKind::Ladder).map(jump).collect(),
            Some(Key::Snakes) => self.jumps_of(JumpKind::Snake).map(jump).collect(),
            Some(key) if key.holds_lines() => {
                self.entries(key).iter().map(|(name, value)| format!("{name} = {value}")).collect()
            }
            Some(Key::Dice) => match Key::Dice.of(self).value {
                Some(Value::Table(dice)) => dice.iter().map(die).collect(),
                _ => Vec::new(),
            },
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
        for (name, cards) in &self.decks {
            for card in cards {
                write!(file, "\n[[decks.{}]]\n{}", toml_edit::Key::new(name), card.written())?;
            }
        }
        for question in &self.questions {
            write!(file, "\n[[questions]]\n{}", question.written())?;
        }
        Ok(())
    }
}

fn table<const N: usize>(entries: [(&str, Option<Value>); N]) -> Table {
    entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

impl Act {
    fn written(self) -> Table {
        let shift = match self.shift {
            Some(Shift::To(square)) => ("to", Some(square.into())),
            Some(Shift::By(steps)) => ("by", Some(steps.into())),
            None => ("to", None),
        };
        let again = self.again.then_some(true.into());
        table([shift, ("again", again), ("miss", (self.miss > 0).then(|| self.miss.into()))])
    }
}

impl Effect {
    fn written(&self) -> Table {
        let one = |key, value: Value| table([(key, Some(value))]);
        match self {
            Self::Act { act, chance } => {
                let mut written = act.written();
                written.extend(table([("chance", (!chance.is_one()).then(|| exactly(chance)))]));
                written
            }
            Self::Draw(deck) => one("draw", deck.as_str().into()),
            Self::Ask { right, wrong } => {
                let wrong = (*wrong != Act::default()).then(|| wrong.written().into());
                let is_needed = *right != Act::default() || wrong.is_none();
                table([("right", is_needed.then(|| right.written().into())), ("wrong", wrong)])
            }
            Self::Repeat => one("repeat", true.into()),
            Self::Needs(faces) => one("hold", faces.clone().into()),
            Self::Holds => one("hold", true.into()),
        }
    }
}

impl Card {
    pub(super) fn written(&self) -> Table {
        let mut written = table([("text", Some(self.text.as_str().into()))]);
        written.extend(self.act.written());
        written.extend(table([("copies", (self.copies > 1).then(|| self.copies.into()))]));
        written
    }
}

impl QuizQuestion {
    pub(super) fn written(&self) -> Table {
        let Self { ask, answer, others } = self.clone();
        let others = (!others.is_empty()).then(|| others.into());
        table([("ask", Some(ask.into())), ("answer", Some(answer.into())), ("others", others)])
    }
}

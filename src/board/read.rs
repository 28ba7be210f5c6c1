//! From the text of a board file to a draft.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::dice::WrittenDie;
use super::draft::{Draft, FORMAT, WrittenJump};
use super::key::Key;
use super::label::Label;
use super::value::{At, Value, Word};
use super::vocabulary::JumpEnd;
use super::{hints, import, syntax};
use crate::limits::DICE_TO_CHOOSE;
use crate::named::Named;
use crate::reading;
use crate::report::{Fault, MOST_SHOWN, Place, Report};
use crate::source::Source;
use crate::text::{folded, quoted, suggestion};
use crate::{Error, Result};

type Name<'a> = Spanned<DeString<'a>>;
type Item<'a> = Spanned<DeValue<'a>>;

impl Draft {
    /// Fails only where the rest cannot be understood; `build` reports every other fault.
    pub fn read(source: Source) -> Result<Self> {
        reading::check_values(&source)?;
        let source = Arc::new(source);
        let refuse = |faults| Error::Invalid(Report::errors(&source, faults));
        let foreign = |faults| import::look(&source).map_or(faults, |look| vec![look]);
        let (table, faults) = syntax::parse(&source).map_err(foreign).map_err(refuse)?;
        check_format(&table).map_err(|fault| refuse(vec![fault]))?;
        let name =
            Some(source.stem()).filter(|stem| !stem.trim().is_empty()).unwrap_or("board".into());
        let name = name.trim().to_owned();
        let draft = Self { source: source.clone(), name, faults, ..Self::default() };
        let mut reader = Reader { draft, seen: BTreeMap::new() };
        reader.table(&table, None);
        Ok(reader.draft)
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
            return Err(refuse(Error::Invalid(Report::errors(&read.source, faults))));
        }
        self.dice = Some(table.with(dice.iter().map(Into::into).collect()));
        Ok(())
    }
}

/// Comes first, because a later format may have keys that would be called unknown.
fn check_format(table: &DeTable) -> Result<(), Fault> {
    for (_, item) in
        table.iter().filter(|(name, _)| Key::named(name.get_ref()) == Some(Key::Format))
    {
        let At { value, place } = word(item)?.number()?;
        if value != FORMAT {
            let help = if value > FORMAT {
                "install a newer ladders to open it"
            } else {
                "write `format = 1`"
            };
            let message =
                format!("this file is in format {value}, and this program reads format {FORMAT}");
            return Err(Fault::new(place, message, help));
        }
    }
    Ok(())
}

struct Reader {
    draft: Draft,
    seen: BTreeMap<Key, Place>,
}

impl Reader {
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
    fn recognise(&mut self, name: &Name, item: &Item, inside: Option<Key>) -> Option<Key> {
        let (place, name) = (name.span().into(), name.get_ref());
        if let Some(key) = Key::named(name) {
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
            let help = "for one die write `die = 6` under `[rules]`; for a choice, list them under `[dice]`, as in `careful = 3`";
            self.draft.unread.push(Key::Dice);
            return self.fault(place, "`dice` is a table, not a value", help);
        }
        if key.table() != inside {
            let found = inside.map_or("at the top of the file".into(), |table| {
                format!("under `[{}]`", table.name())
            });
            let help = match key.holds_jumps() {
                true => format!("move it {}, or list the jumps under `[{name}]`", hints::home(key)),
                false => format!("move it {}", hints::home(key)),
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
            (_, DeValue::Table(table)) if key.holds_keys() => self.table(table, Some(key)),
            _ if key.holds_keys() || key == Key::Labels => {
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

    fn dice(&mut self, place: Place, table: &DeTable) {
        let faults = self.draft.faults.len();
        let mut dice = Vec::new();
        for (name, item) in table.iter().take(DICE_TO_CHOOSE.most as usize + 1) {
            // A rule that was written below the dice is not one more of them.
            match Key::named(name.get_ref()).filter(|&key| is_rule_beside_dice(key)) {
                Some(Key::Weights) => {
                    let help =
                        "give them to one die, as in `wild = { faces = [0, 9], weights = [2, 1] }`";
                    self.fault(name.span().into(), "`weights` belongs to a die", help);
                }
                Some(stray) => self.entry(stray, name.span().into(), item, Some(Key::Dice)),
                None => dice
                    .extend(named_die(name, item).map_err(|fault| self.draft.faults.push(fault))),
            }
        }
        if let Some(excess) = DICE_TO_CHOOSE.excess(table.len() as f64) {
            self.fault(place, excess, "remove some");
        }
        self.draft.unread.extend((self.draft.faults.len() > faults).then_some(Key::Dice));
        self.draft.dice = Some(At { value: dice, place });
    }

    fn labels(&mut self, table: &DeTable) {
        for (name, item) in table {
            let square =
                Word { value: name.get_ref().to_string(), place: name.span().into() }.number();
            match (square, Key::named(name.get_ref())) {
                (Err(_), Some(stray)) => {
                    self.entry(stray, name.span().into(), item, Some(Key::Labels))
                }
                (Err(fault), None) => self.draft.faults.push(Fault {
                    help: "begin with the square, as in `3 = \"Kindness\"`".into(),
                    ..fault
                }),
                (Ok(square), _) => match label(item) {
                    Ok(label) => self.draft.labels.push((square, label)),
                    Err(fault) => self.draft.faults.push(fault),
                },
            }
        }
    }

    fn jumps(&mut self, key: Key, item: &Item) {
        match item.get_ref() {
            DeValue::Table(table) if is_record(table) => self.record(key, item, table),
            DeValue::Table(table) => table.iter().for_each(|(from, to)| self.mapped(key, from, to)),
            // One pair where a list of pairs is expected.
            DeValue::Array(pair) if pair.len() == 2 && word(&pair[0]).is_ok() => {
                self.listed(key, item)
            }
            DeValue::Array(list) => list.iter().for_each(|item| self.listed(key, item)),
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
    fn mapped(&mut self, table: Key, from: &Name, to: &Item) {
        let start = Word { value: from.get_ref().to_string(), place: from.span().into() }.number();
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
        let (mut from, mut to, mut kind) = (None, None, table.jump_kind());
        for (name, value) in record {
            let place = name.span().into();
            let end = JumpEnd::named(name.get_ref());
            kind = kind.or(end.and_then(JumpEnd::kind));
            match (
                end.map(|end| if end.is_start(kind) { &mut from } else { &mut to }),
                Key::named(name.get_ref()),
            ) {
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

fn is_rule_beside_dice(key: Key) -> bool {
    key.table() == Some(Key::Rules) && key != Key::Die
}

/// `careful = 3`, or `wild = { faces = [0, 9], weights = [2, 1] }`
fn named_die(name: &Name, item: &Item) -> Result<WrittenDie, Fault> {
    let name = Word { value: name.get_ref().to_string(), place: name.span().into() };
    let DeValue::Table(record) = item.get_ref() else {
        return Ok(WrittenDie::named(&name, value("die", item)?.die()?.value));
    };
    let (mut shape, mut weights) = (None, None);
    for (part, item) in record {
        match folded(part.get_ref()).as_str() {
            "faces" | "sides" | "die" if shape.is_none() => {
                shape = Some(value("die", item)?.die()?.value)
            }
            "weights" if weights.is_none() => weights = value("weights", item)?.weights()?,
            other => {
                let message = format!("{} has no place in this die", quoted(part.get_ref()));
                return Err(Fault::new(
                    part.span().into(),
                    message,
                    suggestion(other, &["faces", "weights"]),
                ));
            }
        }
    }
    let faceless =
        || Fault::new(name.place, "this die has no faces", "list them, as in `faces = [0, 9]`");
    Ok(WrittenDie { weights, ..WrittenDie::named(&name, shape.ok_or_else(faceless)?) })
}

/// `"Kindness"`, or `{ name = "Quiz", text = "Name three rivers." }`
fn label(item: &Item) -> Result<Label, Fault> {
    let DeValue::Table(record) = item.get_ref() else {
        return Label::new(&word(item)?, &Word::default());
    };
    let (mut name, mut text) = (None, None);
    for (part, item) in record {
        match folded(part.get_ref()).as_str() {
            "name" if name.is_none() => name = Some(word(item)?),
            "text" if text.is_none() => text = Some(word(item)?),
            other => {
                let message = format!("{} has no place in this label", quoted(part.get_ref()));
                return Err(Fault::new(
                    part.span().into(),
                    message,
                    suggestion(other, &["name", "text"]),
                ));
            }
        }
    }
    Label::new(&name.unwrap_or_default(), &text.unwrap_or_default())
}

/// Whether a table is one jump, `from` and `to`, and not a map of them.
fn is_record(table: &DeTable) -> bool {
    table.len() == 2 && table.keys().all(|name| JumpEnd::named(name.get_ref()).is_some())
}

fn number(item: &Item) -> Result<At<i64>, Fault> {
    word(item)?.number()
}

fn word(item: &Item) -> Result<Word, Fault> {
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

fn value(key: &'static str, item: &Item) -> Result<Value, Fault> {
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

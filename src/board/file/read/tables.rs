//! `[dice]`, `[labels]`, `[colours]` and `[words]`, whose keys are not those of the board.

use toml::de::{DeTable, DeValue};

use super::FileReader;
use super::items::{Record, value};
use crate::Result;
use crate::base::limits::DICE_TO_CHOOSE;
use crate::base::named::Named;
use crate::base::report::{Fault, MOST_SHOWN, Place};
use crate::base::text::{folded, quoted, suggestion};
use crate::base::word::{At, Item, TomlKey, key_word, word};
use crate::board::colours::Part;
use crate::board::file::dice::WrittenDie;
use crate::board::file::key::Key;
use crate::board::label::{Label, LabelPart};

impl FileReader {
    pub(super) fn dice(&mut self, place: Place, table: &DeTable) {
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

    pub(super) fn labels(&mut self, table: &DeTable) {
        self.draft.labels = self.by_square(Key::Labels, table, "3 = \"Kindness\"", label);
    }

    pub(super) fn colours(&mut self, table: &DeTable) {
        let colours = &mut self.draft.colours;
        let read = Record::new(table, "table", &Part::names()).and_then(|record| {
            for part in Part::all() {
                if let Some(value) = record.value(part.name())? {
                    colours.set(part, &value)?;
                }
            }
            Ok(())
        });
        self.draft.faults.extend(read.err());
    }

    pub(super) fn words(&mut self, table: &DeTable) {
        for (name, item) in table.iter() {
            let read = word(item).and_then(|text| self.draft.words.set(&key_word(name), &text));
            self.draft.faults.extend(read.err());
            // Guessing at a misspelt name is slow.
            if self.draft.faults.len() > MOST_SHOWN {
                break;
            }
        }
    }

    /// The entries of a table whose keys are squares, such as `example`.
    pub(super) fn by_square<T>(
        &mut self,
        key: Key,
        table: &DeTable,
        example: &str,
        read: fn(&Item) -> Result<T, Fault>,
    ) -> Vec<(At<i64>, T)> {
        let mut entries = Vec::new();
        for (name, item) in table {
            match (key_word(name).number(), Key::named(name.get_ref())) {
                (Err(_), Some(stray)) => self.entry(stray, name.span().into(), item, Some(key)),
                (Err(fault), None) => {
                    let help = format!("begin with the square, as in `{example}`");
                    self.draft.faults.push(Fault { help, ..fault });
                }
                (Ok(square), _) => match read(item) {
                    Ok(entry) => entries.push((square, entry)),
                    Err(fault) => self.draft.faults.push(fault),
                },
            }
        }
        entries
    }
}

fn is_rule_beside_dice(key: Key) -> bool {
    key.table() == Some(Key::Rules) && key != Key::Die && !key.is_later_rule()
}

/// `careful = 3`, or `wild = { faces = [0, 9], weights = [2, 1] }`
fn named_die(name: &TomlKey, item: &Item) -> Result<WrittenDie, Fault> {
    let name = key_word(name);
    let DeValue::Table(record) = item.get_ref() else {
        return Ok(WrittenDie::named(&name, value("die", item)?.die()?.value));
    };
    let mut shape = None;
    let mut weights = None;
    for (part, item) in record {
        match folded(part.get_ref()).as_str() {
            "faces" | "sides" | "die" if shape.is_none() => {
                shape = Some(value("die", item)?.die()?.value)
            }
            "weights" if weights.is_none() => weights = value("weights", item)?.weights()?,
            other => {
                let message = format!("{} has no place in this die", quoted(part.get_ref()));
                let help = suggestion(other, &["faces", "weights"]);
                return Err(Fault::new(part.span().into(), message, help));
            }
        }
    }
    let faceless =
        || Fault::new(name.place, "this die has no faces", "list them, as in `faces = [0, 9]`");
    Ok(WrittenDie { weights, ..WrittenDie::named(&name, shape.ok_or_else(faceless)?) })
}

/// `"Kindness"`, or `{ name = "Quiz", text = "Name three rivers." }`
fn label(item: &Item) -> Result<Label, Fault> {
    let mut label = Label::default();
    let DeValue::Table(record) = item.get_ref() else {
        return label.set(LabelPart::Name, &word(item)?).map(|()| label);
    };
    let record = Record::new(record, "label", &LabelPart::names())?;
    for part in LabelPart::all() {
        label.set(part, &record.word(part.name())?)?;
    }
    Ok(label)
}

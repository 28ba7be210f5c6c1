//! `[effects]`, `[[decks.NAME]]` and `[[questions]]`.

use dashu_ratio::RBig;
use toml::de::{DeTable, DeValue};

use super::FileReader;
use super::items::Record;
use crate::base::limits::{CARD_TEXT, CARDS, EFFECTS, LABEL_NAME, Limit, QUESTIONS};
use crate::base::report::{Fault, Place};
use crate::base::text::{list, quoted};
use crate::base::word::{At, Item, key_word, word};
use crate::board::effects::{Act, Card, Effect, QuizQuestion};
use crate::board::file::key::Key;
use crate::board::file::typed::{ActParts, idle};

const ACT: [&str; 4] = ["to", "by", "again", "miss"];
/// The keys of each kind of effect.
const KINDS: [&[&str]; 5] = [
    &["to", "by", "again", "miss", "chance"],
    &["draw"],
    &["right", "wrong"],
    &["repeat"],
    &["hold"],
];

impl FileReader {
    pub(super) fn effects(&mut self, place: Place, table: &DeTable) {
        match EFFECTS.excess(table.len() as f64) {
            Some(excess) => self.fault(place, excess, "remove some"),
            None => {
                self.draft.effects = self.by_square(Key::Effects, table, "5 = { by = 2 }", effect)
            }
        }
    }

    pub(super) fn decks(&mut self, place: Place, item: &Item) {
        let DeValue::Table(decks) = item.get_ref() else {
            self.draft.unread.push(Key::Decks);
            let help = "begin each card with `[[decks.NAME]]`, as in `[[decks.events]]`";
            return self.fault(place, "this deck has no name", help);
        };
        for (name, cards) in decks {
            let name = key_word(name);
            let heading = format!("decks.{}", toml_edit::Key::new(&name.value));
            let faults = self.draft.faults.len();
            let cards = self.records(name.place, cards, &heading, CARDS, card);
            match name.line(LABEL_NAME) {
                _ if self.draft.faults.len() > faults => self.draft.unread.push(Key::Decks),
                Ok(_) if cards.is_empty() => {
                    self.draft.unread.push(Key::Decks);
                    let help = format!("begin each of its cards with `[[{heading}]]`");
                    let message = format!("the deck {} is empty", quoted(&name.value));
                    self.fault(name.place, message, help)
                }
                Ok(name) => self.draft.decks.entry(name).or_default().extend(cards),
                Err(fault) => self.draft.faults.push(fault),
            }
        }
    }

    pub(super) fn questions(&mut self, place: Place, item: &Item) {
        let questions = self.records(place, item, "questions", QUESTIONS, question);
        self.draft.questions = questions.into_iter().map(|question| question.value).collect();
    }

    /// The tables that each begin with `[[heading]]`.
    fn records<T>(
        &mut self,
        place: Place,
        item: &Item,
        heading: &str,
        limit: Limit,
        read: fn(&DeTable, Place) -> Result<T, Fault>,
    ) -> Vec<At<T>> {
        let help = format!("begin each with `[[{heading}]]`, in two pairs of brackets");
        let mut records = Vec::new();
        let DeValue::Array(items) = item.get_ref() else {
            self.fault(place, format!("`{heading}` is a list of tables"), help);
            return records;
        };
        if let Some(excess) = limit.excess(items.len() as f64) {
            self.fault(place, excess, "remove some");
            return records;
        }
        for item in items {
            let place = item.span().into();
            let not_a_table = || Fault::new(place, "a table is needed here", &help);
            let table = item.get_ref().as_table().ok_or_else(not_a_table);
            match table.and_then(|table| read(table, place)) {
                Ok(value) => records.push(At { value, place }),
                Err(fault) => self.draft.faults.push(fault),
            }
        }
        records
    }
}

fn record<'a>(item: &'a Item<'a>, what: &str, keys: &[&'static str]) -> Result<Record<'a>, Fault> {
    let help = "write it in braces, as in `{ to = 9 }`, `{ by = -2 }` or `{ miss = 1 }`";
    let fault = || Fault::new(item.span().into(), format!("this is not an {what}"), help);
    Record::new(item.get_ref().as_table().ok_or_else(fault)?, what, keys)
}

fn act(record: &Record, place: Place) -> Result<Act, Fault> {
    let [to, by, miss] = ["to", "by", "miss"].map(|key| record.item(key).map(word).transpose());
    let again = record.value("again")?.map(|again| again.switch()).transpose()?;
    ActParts { to: to?, by: by?, miss: miss?, again: again.unwrap_or(false) }.act(place)
}

fn effect(item: &Item) -> Result<Effect, Fault> {
    let place = item.span().into();
    let parts = record(item, "effect", &KINDS.concat())?;
    let given = |keys: &&[&'static str]| keys.iter().copied().find(|key| parts.item(key).is_some());
    let kinds: Vec<_> = KINDS.iter().filter_map(given).collect();
    if kinds.len() > 1 {
        let keys = list(kinds.iter().map(|key| quoted(key)), "and");
        let message = format!("{keys} are different kinds of effect");
        return Err(Fault::new(place, message, "a square does one thing: keep one of them"));
    }
    if let Some(deck) = parts.item("draw") {
        return Ok(Effect::Draw(word(deck)?.line(LABEL_NAME)?));
    }
    if let Some(repeat) = parts.value("repeat")? {
        return repeat.switch()?.then_some(Effect::Repeat).ok_or_else(|| idle(place));
    }
    if let Some(hold) = parts.value("hold")? {
        return match hold.switch() {
            Ok(holds) => holds.then_some(Effect::Holds).ok_or_else(|| idle(place)),
            Err(_) => hold.needs(),
        };
    }
    if matches!(kinds[..], ["right" | "wrong"]) {
        let side = |key| match parts.item(key) {
            Some(side) => act(&record(side, "action", &ACT)?, side.span().into()),
            None => Ok(Act::default()),
        };
        return Ok(Effect::Ask { right: side("right")?, wrong: side("wrong")? });
    }
    let chance = parts.item("chance").map_or(Ok(RBig::ONE), |chance| word(chance)?.chance())?;
    Effect::acting(act(&parts, place)?, chance, place)
}

fn card(table: &DeTable, place: Place) -> Result<Card, Fault> {
    let parts = Record::new(table, "card", &[&ACT[..], &["text", "copies"]].concat())?;
    let copies = parts.item("copies").map_or(Ok(1), |copies| word(copies)?.copies())?;
    Ok(Card { text: parts.word("text")?.line(CARD_TEXT)?, act: act(&parts, place)?, copies })
}

fn question(table: &DeTable, place: Place) -> Result<QuizQuestion, Fault> {
    let parts = Record::new(table, "question", &["ask", "answer", "others"])?;
    let others = parts.value("others")?.map(|others| others.items.unwrap_or(vec![others.word]));
    let others = others.unwrap_or_default();
    QuizQuestion::new(place, &parts.word("ask")?, &parts.word("answer")?, &others)
}

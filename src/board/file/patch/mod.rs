//! Writes a board's changes into its file, keeping the file's comments, order and spellings.

mod jumps;

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::draft::Draft;
use super::key::Key;
use crate::base::commented::{
    Spaced, comment_lines, comments, lines_with_lost_comments, raw, replace, replace_in,
    with_line_ends_of,
};
use crate::base::named::Named;
use crate::base::source::Source;
use crate::base::text::folded;
use crate::board::effects::{Card, QuizQuestion};
use crate::board::{Board, Square};
use jumps::JumpChanges;

/// The lines that have gone, among which a new one is looked for.
const MOST_MOVED: usize = 100;

impl Board {
    /// `old`, changed as little as possible so that it describes this board.
    pub(crate) fn patched(&self, old: &Source) -> Source {
        let read = |text: &str| Draft::read(Source::new(&old.name, text)).ok()?.build().ok();
        let patch = || {
            let before = read(&old.text)?;
            let mut document = old.text.parse::<DocumentMut>().ok()?;
            self.patch_keys(&before, &mut document)?;
            for key in Key::all().filter(|key| key.holds_lines()) {
                self.patch_lines(key, &before, &mut document)?;
            }
            self.patch_cards_and_questions(&before, &mut document)?;
            let changes = JumpChanges::between(&before, self);
            let earlier = document.to_string();
            self.patch_jumps(&changes, &mut document)?;
            let mut text = document.to_string();
            // A jump that seems to have gone may be one of the new ones, with both ends moved.
            if !changes.added.is_empty() {
                text += &lines_with_lost_comments(&earlier, &text);
            }
            Some(text).filter(|text| read(text).as_ref() == Some(self))
        };
        // A spelling that cannot be patched is rewritten plainly, below its comments.
        let text = patch().unwrap_or_else(|| format!("{}{self}", comment_lines(&old.text)));
        Source::new(&old.name, with_line_ends_of(&old.text, text))
    }

    fn patch_keys(&self, before: &Self, document: &mut DocumentMut) -> Option<()> {
        let is_changed = |key: &Key| {
            key.of(self).written() != key.of(before).written()
                || (*key == Key::Meet && self.rules.meet != before.rules.meet)
                || (*key == Key::Start && self.first != before.first)
                || (*key == Key::Last && self.goal != before.goal)
        };
        let edited = |value: toml::Value| value.to_string().parse::<Value>().ok();
        for key in Key::all().filter(is_changed) {
            let name = key.name();
            if key == Key::Dice {
                self.patch_dice(document)?;
                continue;
            }
            let table = match key.table() {
                Some(holder) => table_for(document, holder).as_table_like_mut()?,
                None => document.as_table_mut(),
            };
            // A key that the file has stays there, even with its default value.
            let stays = !matches!(key, Key::Weights | Key::Enter);
            match (spelling(table, name), key.of(self).written().and_then(edited)) {
                (None, None) => {}
                (None, Some(value)) => drop(table.insert(name, value.into())),
                (Some(spelling), None) if stays => {
                    patch_value(table, &spelling, key, key.of(self).value.and_then(edited))?
                }
                (Some(spelling), value) => patch_value(table, &spelling, key, value)?,
            }
        }
        Some(())
    }

    /// The old dice go, and their comments are kept at the end of the file.
    fn patch_dice(&self, document: &mut DocumentMut) -> Option<()> {
        let earlier = document.to_string();
        if let Some(name) = spelling(document.as_table(), Key::Dice.name()) {
            document.remove(&name);
        }
        let lines = self.lines(Some(Key::Dice));
        if !lines.is_empty() {
            let dice = lines.join("\n").parse::<DocumentMut>().ok()?;
            *table_for(document, Key::Dice) =
                Item::Table(dice.iter().map(|(name, die)| (name, die.clone())).collect());
        }
        keep_lost_comments(&earlier, document);
        Some(())
    }

    fn patch_lines(&self, key: Key, before: &Self, document: &mut DocumentMut) -> Option<()> {
        let [old, new] = [before, self].map(|board| board.entries(key));
        if old == new {
            return Some(());
        }
        let earlier = document.to_string();
        let table = table_for(document, key).as_table_like_mut()?;
        let plain = |key: &str| key.trim().parse().map_or(folded(key), |at: Square| at.to_string());
        let spellings: BTreeMap<_, _> =
            table.iter().map(|(key, _)| (plain(key), key.to_owned())).collect();
        let spelt = |name: &String| spellings.get(name).unwrap_or(name).clone();
        let gone: Vec<_> = old.keys().filter(|&name| !new.contains_key(name)).collect();
        for name in new.keys().chain(gone.clone()).filter(|&name| new.get(name) != old.get(name)) {
            let key = spelt(name);
            let same = gone.iter().take(MOST_MOVED).find(|&&it| old.get(it) == new.get(name));
            if let Some(&moved) = same.filter(|_| !old.contains_key(name)) {
                copy_line(table, &spelt(moved), &key)?;
                continue;
            }
            match new.get(name).map(|entry| entry.to_string().parse::<Value>()) {
                Some(entry) if table.get(&key).is_some_and(Item::is_value) => {
                    replace_in(table, &key, entry.ok()?)?
                }
                Some(entry) => drop(table.insert(&key, entry.ok()?.into())),
                None => drop(table.remove(&key)),
            }
        }
        keep_lost_comments(&earlier, document);
        Some(())
    }

    fn patch_cards_and_questions(&self, before: &Self, document: &mut DocumentMut) -> Option<()> {
        if self.decks == before.decks && self.questions == before.questions {
            return Some(());
        }
        let earlier = document.to_string();
        let name = spelling(document.as_table(), Key::Questions.name());
        let [old, new] = [before, self]
            .map(|board| Vec::from_iter(board.questions.iter().map(QuizQuestion::written)));
        patch_records(document, name.as_deref().unwrap_or(Key::Questions.name()), &old, &new)?;
        for deck in BTreeSet::from_iter(self.decks.keys().chain(before.decks.keys())) {
            let cards = |board: &Self| {
                Vec::from_iter(board.decks.get(deck).into_iter().flatten().map(Card::written))
            };
            let decks = table_for(document, Key::Decks).as_table_mut()?;
            decks.set_implicit(true);
            patch_records(decks, deck, &cards(before), &cards(self))?;
        }
        keep_lost_comments(&earlier, document);
        Some(())
    }
}

/// With its comments, as for a label that has gone to another square.
fn copy_line(table: &mut dyn TableLike, from: &str, to: &str) -> Option<()> {
    let (decor, item) = (table.key(from)?.leaf_decor().clone(), table.get(from)?.clone());
    table.insert(to, item);
    *table.key_mut(to)?.leaf_decor_mut() = decor;
    Some(())
}

/// Those of the list at `name` that stay the same keep their comments and their spelling.
fn patch_records(
    holder: &mut Table,
    name: &str,
    old: &[toml::Table],
    new: &[toml::Table],
) -> Option<()> {
    if old == new {
        return Some(());
    }
    let filed =
        holder.remove(name).and_then(|list| list.into_array_of_tables().ok()).unwrap_or_default();
    let mut unused: Vec<_> = old.iter().zip(filed).collect();
    let mut list = ArrayOfTables::new();
    for record in new {
        match unused.iter().position(|(old, _)| *old == record) {
            Some(index) => list.push(unused.drain(..=index).next_back()?.1),
            None => list.push(
                record.to_string().parse::<DocumentMut>().ok()?.into_table().into_iter().collect(),
            ),
        }
    }
    if !list.is_empty() {
        holder.insert(name, list.into());
    }
    Some(())
}

/// They go to the end of the file.
fn keep_lost_comments(earlier: &str, document: &mut DocumentMut) {
    let lost = lines_with_lost_comments(earlier, &document.to_string());
    document.set_trailing(raw(Some(document.trailing())).to_owned() + &lost);
}

/// `None` takes the key away, or else says "none" so that the key's comments keep their place.
fn patch_value(table: &mut dyn TableLike, name: &str, key: Key, new: Option<Value>) -> Option<()> {
    let above = raw(table.key(name)?.leaf_decor().prefix()).to_owned();
    let old = table.get_mut(name)?.as_value_mut()?;
    let new = match (new, key) {
        (Some(new), _) => new,
        (None, _) if key.table() == Some(Key::Squares) => Array::new().into(),
        (None, _) if comments(&format!("{above}{old}")).is_empty() => {
            return table.remove(name).map(drop);
        }
        (None, Key::Enter) => "any".into(),
        (None, _) => "none".into(),
    };
    match (old, new) {
        (Value::Array(old), Value::Array(new)) if matches!(key, Key::Die | Key::Weights) => {
            patch_in_order(old, &new)
        }
        (Value::Array(old), Value::Array(new)) => patch_set(old, &new),
        (_, new) => replace_in(table, name, new)?,
    }
    Some(())
}

fn patch_in_order(old: &mut Array, new: &Array) {
    let mut items = Spaced::of_list(old);
    let mut new = new.iter().cloned();
    items.retain(|item| new.next().map(|new| replace(item, new)).is_some());
    for item in new {
        items.push(item);
    }
    items.write(old);
}

fn patch_set(old: &mut Array, new: &Array) {
    let wanted: BTreeSet<_> = new.iter().filter_map(number).collect();
    let present: BTreeSet<_> = old.iter().filter_map(number).collect();
    let mut items = Spaced::of_list(old);
    items.retain(|item| number(item).is_some_and(|number| wanted.contains(&number)));
    for &missing in wanted.difference(&present) {
        items.push(missing.into());
    }
    items.write(old);
}

/// How `table` spells the key `name`, if it has it.
fn spelling(table: &dyn TableLike, name: &str) -> Option<String> {
    let (spelling, _) = table.iter().find(|(spelling, _)| folded(spelling) == name)?;
    Some(spelling.into())
}

fn table_for(document: &mut DocumentMut, key: Key) -> &mut Item {
    let name = spelling(document.as_table(), key.name()).unwrap_or(key.name().into());
    document.entry(&name).or_insert_with(toml_edit::table)
}

fn number(value: &Value) -> Option<i64> {
    let whole = value.as_integer().or(value.as_float().map(|number| number as i64));
    whole.or_else(|| value.as_str()?.trim().parse().ok())
}

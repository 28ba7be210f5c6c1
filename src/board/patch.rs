//! Writes a board's changes into its file, keeping the file's comments, order and spellings.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::draft::Draft;
use super::key::Key;
use super::vocabulary::JumpEnd;
use super::{Board, Jump, JumpKind, Square};
use crate::commented::{
    Spaced, comment_lines, comments, lines_with_lost_comments, raw, replace, replace_in,
    with_line_ends_of,
};
use crate::named::Named;
use crate::source::Source;
use crate::text::folded;

/// What becomes of a jump in the file: it stays, has an end moved, or is gone.
type Revision<'a> = &'a mut dyn FnMut(Jump) -> Option<Jump>;

/// How the jumps of one board differ from those of an earlier one.
#[derive(Default)]
struct JumpChanges {
    /// From the old jump to the new, for those with one end moved.
    moved: BTreeMap<Jump, Jump>,
    added: Vec<Jump>,
}

impl JumpChanges {
    /// Whichever way of pairing jumps by their ends explains more.
    fn between(before: &Board, after: &Board) -> Self {
        let only_in = |board: &Board, other: &Board| -> Vec<Jump> {
            let jumps = board.jumps.iter().copied();
            jumps.filter(|jump| other.jumps.binary_search(jump).is_err()).collect()
        };
        let (added, removed) = (only_in(after, before), only_in(before, after));
        let pair = |ends: [fn(Jump) -> Square; 2]| {
            let mut changes = Self { added: added.clone(), ..Self::default() };
            let mut gone = removed.clone();
            for end in ends {
                let key = |jump: Jump| (jump.kind(), end(jump));
                let mut by_end: BTreeMap<_, _> = gone.iter().map(|&old| (key(old), old)).collect();
                for new in std::mem::take(&mut changes.added) {
                    match by_end.remove(&key(new)) {
                        Some(old) => drop(changes.moved.insert(old, new)),
                        None => changes.added.push(new),
                    }
                }
                gone.retain(|old| !changes.moved.contains_key(old));
            }
            changes
        };
        let (from, to) = (|jump: Jump| jump.from, |jump: Jump| jump.to);
        let (by_start, by_end) = (pair([from, to]), pair([to, from]));
        if by_end.moved.len() > by_start.moved.len() { by_end } else { by_start }
    }
}

impl Board {
    /// `old`, changed as little as possible so that it describes this board.
    pub(crate) fn patched(&self, old: &Source) -> Source {
        let read = |text: &str| Draft::read(Source::new(&old.name, text)).ok()?.build().ok();
        let patch = || {
            let (before, mut document) = (read(&old.text)?, old.text.parse::<DocumentMut>().ok()?);
            self.patch_keys(&before, &mut document)?;
            self.patch_labels(&before, &mut document)?;
            let (changes, earlier) = (JumpChanges::between(&before, self), document.to_string());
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

    fn patch_labels(&self, before: &Self, document: &mut DocumentMut) -> Option<()> {
        if self.labels == before.labels {
            return Some(());
        }
        let earlier = document.to_string();
        let table = table_for(document, Key::Labels).as_table_like_mut()?;
        let spellings: BTreeMap<Square, String> = table
            .iter()
            .filter_map(|(key, _)| Some((key.trim().parse().ok()?, key.into())))
            .collect();
        let squares = BTreeSet::from_iter(self.labels.keys().chain(before.labels.keys()));
        for square in squares
            .into_iter()
            .filter(|square| self.labels.get(square) != before.labels.get(square))
        {
            let key = spellings.get(square).cloned().unwrap_or(square.to_string());
            match self.labels.get(square).map(|label| label.written().to_string().parse::<Value>())
            {
                Some(label) if table.get(&key).is_some_and(Item::is_value) => {
                    replace_in(table, &key, label.ok()?)?
                }
                Some(label) => drop(table.insert(&key, label.ok()?.into())),
                None => drop(table.remove(&key)),
            }
        }
        keep_lost_comments(&earlier, document);
        Some(())
    }

    fn patch_jumps(&self, changes: &JumpChanges, document: &mut DocumentMut) -> Option<()> {
        // A jump with one end moved keeps its place, and so its comment.
        let mut fate = |old: Jump| match self.jumps.binary_search(&old) {
            Ok(_) => Some(old),
            Err(_) => changes.moved.get(&old).copied(),
        };
        let mut orphans = String::new();
        let holds_jumps = |name: &str| Key::named(name).is_some_and(Key::holds_jumps);
        for (_, item) in document.iter_mut().filter(|(name, _)| holds_jumps(name)) {
            match item {
                Item::ArrayOfTables(records) => orphans += &retain_records(records, &mut fate),
                Item::Table(map) => orphans += &retain_map(map, &mut fate)?,
                Item::Value(Value::Array(list)) => {
                    let mut jumps = Spaced::of_list(list);
                    jumps.retain(|jump| retain_listed(jump, &mut fate));
                    jumps.write(list);
                }
                Item::Value(Value::InlineTable(map)) => {
                    let mut jumps = Spaced::of_table(map);
                    jumps.retain(|(from, to)| retain_entry(from, to, &mut fate));
                    jumps.write(map);
                }
                _ => return None,
            }
        }
        let trailing = orphans + raw(Some(document.trailing()));
        document.set_trailing(trailing);
        changes.added.iter().try_for_each(|&jump| add_jump(document, jump))
    }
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
    let (mut items, mut new) = (Spaced::of_list(old), new.iter().cloned());
    items.retain(|item| new.next().map(|new| replace(item, new)).is_some());
    new.for_each(|item| items.push(item));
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

fn add_jump(document: &mut DocumentMut, jump: Jump) -> Option<()> {
    let homes = match jump.kind() {
        JumpKind::Ladder => &[Key::Ladders, Key::Jumps][..],
        JumpKind::Snake => &[Key::Snakes, Key::Chutes, Key::Jumps],
    };
    let home = homes.iter().find(|home| spelling(document.as_table(), home.name()).is_some());
    let [from, to] = [jump.from, jump.to].map(i64::from);
    match table_for(document, *home.unwrap_or(&homes[0])) {
        Item::ArrayOfTables(records) => {
            records.push(Table::from_iter([("from", from), ("to", to)]))
        }
        Item::Value(Value::Array(list)) => {
            let mut jumps = Spaced::of_list(list);
            jumps.push(Array::from_iter([from, to]).into());
            jumps.write(list);
        }
        Item::Value(Value::InlineTable(map)) => {
            let mut jumps = Spaced::of_table(map);
            jumps.push((toml_edit::Key::new(from.to_string()), to.into()));
            jumps.write(map);
        }
        map => drop(map.as_table_like_mut()?.insert(&from.to_string(), to.into())),
    }
    Some(())
}

/// How `table` spells the key `name`, if it has it.
fn spelling(table: &dyn TableLike, name: &str) -> Option<String> {
    table
        .iter()
        .map(|(spelling, _)| spelling)
        .find(|spelling| folded(spelling) == name)
        .map(Into::into)
}

fn table_for(document: &mut DocumentMut, key: Key) -> &mut Item {
    let name = spelling(document.as_table(), key.name()).unwrap_or(key.name().into());
    document.entry(&name).or_insert_with(toml_edit::table)
}

fn number(value: &Value) -> Option<i64> {
    let whole = value.as_integer().or(value.as_float().map(|number| number as i64));
    whole.or_else(|| value.as_str()?.trim().parse().ok())
}

/// Changes the two ends in place. Gives whether the jump is still there, as do the next three.
fn retain_ends<'a>(mut ends: impl Iterator<Item = &'a mut Value>, fate: Revision) -> bool {
    let square = |value: &Value| Square::try_from(number(value)?).ok();
    let (Some(from), Some(to)) = (ends.next(), ends.next()) else { return true };
    let Some(old) = square(from).zip(square(to)).map(|(from, to)| Jump { from, to }) else {
        return true;
    };
    let new = fate(old);
    if let Some(new) = new.filter(|&new| new != old) {
        replace(from, i64::from(new.from).into());
        replace(to, i64::from(new.to).into());
    }
    new.is_some()
}

fn retain_record(record: &mut dyn TableLike, fate: Revision) -> bool {
    let mut ends: Vec<_> = record
        .iter_mut()
        .filter_map(|(name, end)| {
            Some((!JumpEnd::named(&name)?.is_start(None), end.as_value_mut()?))
        })
        .collect();
    ends.sort_by_key(|&(is_end, _)| is_end);
    retain_ends(ends.into_iter().map(|(_, end)| end), fate)
}

fn retain_listed(item: &mut Value, fate: Revision) -> bool {
    match item {
        Value::Array(pair) => retain_ends(pair.iter_mut(), fate),
        Value::InlineTable(record) => retain_record(record, fate),
        _ => true,
    }
}

fn retain_entry(key: &mut toml_edit::Key, to: &mut Value, fate: Revision) -> bool {
    let mut from = Value::from(key.get());
    let stays = retain_ends([&mut from, to].into_iter(), fate);
    if let Some(moved) = from.as_integer() {
        *key = toml_edit::Key::new(moved.to_string()).with_leaf_decor(key.leaf_decor().clone());
    }
    stays
}

/// Comments above a removed record pass to the next. Gives those that have no place, as does the next.
fn retain_records(records: &mut ArrayOfTables, fate: Revision) -> String {
    let mut orphans = String::new();
    for mut record in std::mem::take(records) {
        let above = raw(record.decor().prefix()).to_owned();
        if retain_record(&mut record, fate) {
            record.decor_mut().set_prefix(std::mem::take(&mut orphans) + &above);
            records.push(record);
            continue;
        }
        if above.contains('#') {
            orphans += &above;
        }
        for key in record.iter().filter_map(|(name, _)| record.key(name)) {
            orphans += &comment_lines(raw(key.leaf_decor().prefix()));
        }
    }
    orphans
}

/// Comments above a removed line pass to the next, or else stay below the line before.
fn retain_map(map: &mut Table, fate: Revision) -> Option<String> {
    let entries =
        map.iter().map(|(name, item)| Some((map.key(name)?.clone(), item.as_value()?.clone())));
    let entries: Vec<_> = entries.collect::<Option<_>>()?;
    map.clear();
    let mut orphans = String::new();
    for (mut from, mut to) in entries {
        let above = raw(from.leaf_decor().prefix()).to_owned();
        if retain_entry(&mut from, &mut to, fate) {
            from.leaf_decor_mut().set_prefix(std::mem::take(&mut orphans) + &above);
            map.insert_formatted(&from, to.into());
        } else if above.contains('#') {
            orphans += &above;
        }
    }
    if orphans.is_empty() || map.is_dotted() {
        return Some(orphans);
    }
    let last = match map.iter_mut().last() {
        Some((_, to)) => to.as_value_mut()?.decor_mut(),
        None => map.decor_mut(),
    };
    last.set_suffix(format!("{}\n{}", raw(last.suffix()), orphans.trim_end()));
    Some(String::new())
}

//! Changes the jumps of a file, in whichever way it lists them.

use std::collections::BTreeMap;

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::{number, spelling, table_for};
use crate::base::bulk::Order;
use crate::base::commented::{Spaced, comment_lines, raw, replace};
use crate::base::named::Named;
use crate::board::file::key::Key;
use crate::board::file::vocabulary::JumpEnd;
use crate::board::{Board, Jump, JumpKind, Square};

impl Board {
    pub(super) fn patch_jumps(
        &self,
        changes: &JumpChanges,
        document: &mut DocumentMut,
    ) -> Option<()> {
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

/// What becomes of a jump in the file: it stays, has an end moved, or is gone.
type Revision<'a> = &'a mut dyn FnMut(Jump) -> Option<Jump>;

/// How the jumps of one board differ from those of an earlier one.
#[derive(Default)]
pub(super) struct JumpChanges {
    /// From the old jump to the new, for those with one end moved.
    moved: BTreeMap<Jump, Jump>,
    pub added: Vec<Jump>,
}

impl JumpChanges {
    /// Whichever way of pairing jumps by their ends explains more.
    pub fn between(before: &Board, after: &Board) -> Self {
        let only_in = |board: &Board, other: &Board| -> Vec<Jump> {
            let jumps = board.jumps.iter().copied();
            jumps.filter(|jump| other.jumps.binary_search(jump).is_err()).collect()
        };
        let added = only_in(after, before);
        let removed = only_in(before, after);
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
        let by_start = pair([from, to]);
        let by_end = pair([to, from]);
        if by_end.moved.len() > by_start.moved.len() { by_end } else { by_start }
    }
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
    ends.order_by_key(|&(is_end, _)| is_end);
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

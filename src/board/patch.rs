//! Writes a board's changes into its file, keeping the file's comments, order and spellings.

use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use super::draft::Draft;
use super::key::Key;
use super::{Board, Jump, JumpKind, Named, Square};
use crate::source::Source;
use crate::text::{folded, joined};

impl Board {
    /// `old`, changed as little as possible so that it describes this board.
    pub(crate) fn patched(&self, old: &Source) -> Source {
        let read = |text: &str| Draft::read(Source::new(&old.name, text)).ok()?.build().ok();
        let patch = || {
            let (before, mut document) = (read(&old.text)?, old.text.parse::<DocumentMut>().ok()?);
            self.patch_keys(&before, &mut document)?;
            self.patch_jumps(&before, &mut document)?;
            Some(document.to_string()).filter(|text| read(text).as_ref() == Some(self))
        };
        // A spelling that cannot be patched is rewritten plainly, below its comments.
        let comments = || {
            joined(
                old.text.lines().filter_map(|line| Some(format!("#{}\n", line.split_once('#')?.1))),
                "",
            )
        };
        let text = patch().unwrap_or_else(|| format!("{}{self}", comments()));
        Source::new(
            &old.name,
            if old.text.contains("\r\n") {
                text.replace("\r\n", "\n").replace('\n', "\r\n")
            } else {
                text
            },
        )
    }

    fn patch_keys(&self, before: &Self, document: &mut DocumentMut) -> Option<()> {
        let changed = Key::NAMES.iter().filter(|&&(_, key)| {
            self.written(key) != before.written(key)
                || (key == Key::Start && self.first != before.first)
        });
        for &(name, key) in changed {
            let table = match key.table() {
                Some(holder) => table_for(document, holder).as_table_like_mut()?,
                None => document.as_table_mut(),
            };
            let spelling = spelling(table, name);
            // A key that the file has stays there, unless only its absence can say "none".
            let stays = spelling.is_some() && !matches!(key, Key::Weights | Key::Enter);
            let value = if stays { self.value(key) } else { self.written(key) };
            match (spelling, value.and_then(|value| value.to_string().parse::<Value>().ok())) {
                (Some(spelling), Some(value)) => {
                    replace(table.get_mut(&spelling)?.as_value_mut()?, value)
                }
                (Some(spelling), None) if key.table() == Some(Key::Squares) => {
                    replace(table.get_mut(&spelling)?.as_value_mut()?, Array::new().into())
                }
                (Some(spelling), None) => drop(table.remove(&spelling)),
                (None, value) => {
                    value.into_iter().for_each(|value| drop(table.insert(name, value.into())))
                }
            }
        }
        Some(())
    }

    fn patch_jumps(&self, before: &Self, document: &mut DocumentMut) -> Option<()> {
        let mut new: Vec<_> = self
            .jumps
            .iter()
            .copied()
            .filter(|jump| before.jumps.binary_search(jump).is_err())
            .collect();
        // A jump with one end moved keeps its place, and so its comment.
        let mut fate = |old: Jump| {
            let moved = |jump: &Jump| {
                jump.kind() == old.kind()
                    && (jump.from == old.from
                        || (jump.to == old.to && before.jump_from(jump.from).is_none()))
            };
            if self.jumps.binary_search(&old).is_ok() {
                Some(old)
            } else {
                new.iter().position(moved).map(|index| new.remove(index))
            }
        };
        let mut orphans = String::new();
        for (_, item) in
            document.iter_mut().filter(|(name, _)| Key::named(name).is_some_and(Key::holds_jumps))
        {
            match item {
                Item::ArrayOfTables(records) => {
                    let mut kept = records
                        .iter_mut()
                        .map(|record| retain_record(record, &mut fate))
                        .collect::<Vec<_>>()
                        .into_iter();
                    records.retain(|_| kept.next().unwrap_or(true));
                }
                Item::Value(Value::Array(list)) => retain_list(list, &mut fate),
                _ => orphans += &retain_map(item.as_table_like_mut()?, &mut fate)?,
            }
        }
        let trailing = orphans + document.trailing().as_str().unwrap_or_default();
        document.set_trailing(trailing);
        for jump in new {
            let homes = if jump.kind() == JumpKind::Ladder {
                &[Key::Ladders, Key::Jumps][..]
            } else {
                &[Key::Snakes, Key::Chutes, Key::Jumps]
            };
            let home = homes
                .iter()
                .find(|home| spelling(document.as_table(), home.name()).is_some())
                .unwrap_or(&homes[0]);
            let [from, to] = [jump.from, jump.to].map(i64::from);
            match table_for(document, *home) {
                Item::ArrayOfTables(records) => {
                    records.push(Table::from_iter([("from", from), ("to", to)]))
                }
                Item::Value(Value::Array(list)) => list.push(Array::from_iter([from, to])),
                map => drop(map.as_table_like_mut()?.insert(&from.to_string(), to.into())),
            }
        }
        Some(())
    }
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

fn replace(old: &mut Value, mut new: Value) {
    std::mem::swap(new.decor_mut(), old.decor_mut());
    *old = new;
}

fn square(value: &Value) -> Option<Square> {
    let number = value
        .as_integer()
        .or(value.as_float().map(|number| number as i64))
        .or_else(|| value.as_str()?.trim().parse().ok());
    number?.try_into().ok()
}

/// Changes the two ends in place. Gives whether the jump is still there.
fn retain_ends<'a>(
    mut ends: impl Iterator<Item = &'a mut Value>,
    fate: &mut impl FnMut(Jump) -> Option<Jump>,
) -> bool {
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

fn retain_record(record: &mut dyn TableLike, fate: &mut impl FnMut(Jump) -> Option<Jump>) -> bool {
    let mut ends: Vec<_> = record
        .iter_mut()
        .filter_map(|(name, end)| {
            Some((matches!(folded(&name).as_str(), "to" | "end"), end.as_value_mut()?))
        })
        .collect();
    ends.sort_by_key(|&(is_end, _)| is_end);
    retain_ends(ends.into_iter().map(|(_, end)| end), fate)
}

fn retain_list(list: &mut Array, fate: &mut impl FnMut(Jump) -> Option<Jump>) {
    let keep = |item: &mut Value| match item {
        Value::Array(pair) => retain_ends(pair.iter_mut(), fate),
        Value::InlineTable(record) => retain_record(record, fate),
        _ => true,
    };
    let kept: Vec<_> = list.iter_mut().map(keep).collect();
    for index in (0..kept.len()).rev().filter(|&index| !kept[index]) {
        // What precedes an item holds the comment of the one before it.
        let prefix = list.remove(index).decor().prefix().cloned().unwrap_or_default();
        match list.get_mut(index) {
            Some(next) => next.decor_mut().set_prefix(prefix),
            None if prefix.as_str().is_some_and(|prefix| prefix.contains('#')) => {
                list.set_trailing(prefix)
            }
            None => {}
        }
    }
}

/// Comments above a removed line pass to the next; gives those that have no next.
fn retain_map(
    map: &mut dyn TableLike,
    fate: &mut impl FnMut(Jump) -> Option<Jump>,
) -> Option<String> {
    let entries: Vec<_> = map
        .iter()
        .map(|(name, item)| Some((map.key(name)?.clone(), item.as_value()?.clone())))
        .collect::<Option<_>>()?;
    map.clear();
    let mut orphans = String::new();
    for (key, mut to) in entries {
        let (mut from, mut decor) = (Value::from(key.get()), key.leaf_decor().clone());
        let above =
            decor.prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().to_owned();
        if retain_ends([&mut from, &mut to].into_iter(), fate) {
            decor.set_prefix(std::mem::take(&mut orphans) + &above);
            let key = from.as_integer().map_or(key, |moved| toml_edit::Key::new(moved.to_string()));
            map.entry_format(&key.with_leaf_decor(decor)).or_insert(to.into());
        } else if above.contains('#') {
            orphans += &above;
        }
    }
    Some(orphans)
}

//! Changing a TOML file without losing its comments, or moving them to what they are not about.

use std::collections::HashMap;
use std::ops::Range;

use toml_edit::{Array, Decor, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};
use toml_parser::lexer::TokenKind;

fn comment_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let tokens = toml_parser::Source::new(text).lex();
    let comments = tokens.filter(|token| token.kind() == TokenKind::Comment);
    comments.map(|token| token.span().start()..token.span().end())
}

/// Each comment in a piece of TOML, from its `#` on. One in a string is no comment.
pub fn comments(text: &str) -> Vec<&str> {
    comment_spans(text).map(|span| text[span].trim_end()).collect()
}

/// The comments of `text`, a line each.
pub fn comment_lines(text: &str) -> String {
    comments(text).iter().map(|comment| format!("{comment}\n")).collect()
}

/// Each line of `old` whose comment is not in `new`, turned into a comment as a whole.
pub fn lines_with_lost_comments(old: &str, new: &str) -> String {
    let mut kept = HashMap::new();
    for comment in comments(new) {
        *kept.entry(comment).or_insert(0) += 1;
    }
    let mut lines = String::new();
    for span in comment_spans(old) {
        match kept.get_mut(old[span.clone()].trim_end()) {
            Some(count @ 1..) => *count -= 1,
            _ => {
                let start = old[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
                let line = old[start..span.end].trim();
                lines += &format!("{}{line}\n", if line.starts_with('#') { "" } else { "# " });
            }
        }
    }
    lines
}

pub fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// With the line ends that `old` has.
pub fn with_line_ends_of(old: &str, text: String) -> String {
    if old.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
}

/// Keeps what stands before and after the old value.
pub fn replace(old: &mut Value, mut new: Value) {
    std::mem::swap(new.decor_mut(), old.decor_mut());
    *old = new;
}

/// Replaces the value of a key. Comments inside the old value go above the key.
pub fn replace_in(table: &mut dyn TableLike, name: &str, new: Value) -> Option<()> {
    let old = table.get_mut(name)?.as_value_mut()?;
    let inside = comment_lines(&old.clone().decorated("", "").to_string());
    replace(old, new);
    if !inside.is_empty() {
        let mut key = table.key_mut(name)?;
        let above = raw(key.leaf_decor().prefix()).to_owned();
        key.leaf_decor_mut().set_prefix(above + &inside);
    }
    Some(())
}

/// The items of a list or an inline table, with the spaces and comments around them.
pub struct Spaced<T> {
    pub items: Vec<T>,
    /// One before each item, and one after the last. An item's comment is in the gap after it.
    gaps: Vec<String>,
}

impl<T> Spaced<T> {
    fn new(items: impl Iterator<Item = (T, Decor)>, trailing: &RawString) -> Self {
        let mut spaced = Self { items: Vec::new(), gaps: Vec::new() };
        let mut gap = String::new();
        for (item, decor) in items {
            spaced.gaps.push(gap + raw(decor.prefix()));
            spaced.items.push(item);
            gap = raw(decor.suffix()).into();
        }
        spaced.gaps.push(gap + raw(Some(trailing)));
        spaced
    }

    /// An item that has a line to itself takes that line's comment with it. All others stay.
    pub fn retain(&mut self, mut keeps: impl FnMut(&mut T) -> bool) {
        let mut gaps = std::mem::take(&mut self.gaps).into_iter();
        let mut before = gaps.next().unwrap_or_default();
        for (mut item, after) in std::mem::take(&mut self.items).into_iter().zip(gaps) {
            if keeps(&mut item) {
                self.items.push(item);
                self.gaps.push(std::mem::replace(&mut before, after));
                continue;
            }
            before = match (before.rfind('\n'), after.find('\n')) {
                (Some(start), Some(end)) => format!("{}{}", &before[..start], &after[end..]),
                (Some(_), None) => before,
                (None, None) if self.items.is_empty() => before,
                (None, _) => after,
            };
        }
        self.gaps.push(before);
    }

    /// On a line of its own, if the list ends on one.
    pub fn push(&mut self, item: T) {
        let last = self.gaps.pop().unwrap_or_default();
        let (before, after) = match last.find('\n') {
            Some(end) => {
                let indent = self.gaps.iter().rev().find_map(|gap| gap.rsplit_once('\n'));
                let indent = indent.map_or("  ", |(_, indent)| indent);
                (format!("{}\n{indent}", &last[..end]), last[end..].into())
            }
            None if self.items.is_empty() => (last.clone(), last),
            None => (" ".into(), last),
        };
        self.items.push(item);
        self.gaps.extend([before, after]);
    }

    /// The last gap, and whether a comma comes before it.
    fn ending(&mut self) -> (String, bool) {
        let last = self.gaps.pop().unwrap_or_default();
        let has_comma = last.contains('\n') && !self.items.is_empty();
        (last, has_comma)
    }
}

impl Spaced<Value> {
    pub fn of_list(list: &Array) -> Self {
        Self::new(list.iter().map(|item| (item.clone(), item.decor().clone())), list.trailing())
    }

    pub fn write(mut self, list: &mut Array) {
        let (trailing, has_comma) = self.ending();
        list.clear();
        for (item, gap) in self.items.into_iter().zip(self.gaps) {
            list.push_formatted(item.decorated(gap, ""));
        }
        list.set_trailing(trailing);
        list.set_trailing_comma(has_comma);
    }
}

impl Spaced<(toml_edit::Key, Value)> {
    pub fn of_table(table: &InlineTable) -> Self {
        let entries = table.iter().filter_map(|(name, value)| {
            let key = table.key(name)?;
            let around = Decor::new(raw(key.leaf_decor().prefix()), raw(value.decor().suffix()));
            Some(((key.clone(), value.clone()), around))
        });
        Self::new(entries, table.trailing())
    }

    pub fn write(mut self, table: &mut InlineTable) {
        let (trailing, has_comma) = self.ending();
        table.clear();
        for ((mut key, mut value), gap) in self.items.into_iter().zip(self.gaps) {
            key.leaf_decor_mut().set_prefix(gap);
            value.decor_mut().set_suffix("");
            table.insert_formatted(&key, value);
        }
        table.set_trailing(trailing);
        table.set_trailing_comma(has_comma);
    }
}

/// `old`, changed to have the keys and values of `new`. A comment whose place has gone moves to
/// the end of the file.
pub fn merged(old: &str, new: &str) -> Option<String> {
    let mut document = old.parse::<DocumentMut>().ok()?;
    let new = new.parse::<DocumentMut>().ok()?;
    merge_table(document.as_table_mut(), new.as_table());
    let mut text = document.to_string();
    text += &lines_with_lost_comments(old, &text);
    Some(with_line_ends_of(old, text))
}

fn merge_table(old: &mut dyn TableLike, new: &dyn TableLike) {
    let names = old.iter().map(|(name, _)| name.to_owned());
    for gone in names.filter(|name| !new.contains_key(name)).collect::<Vec<_>>() {
        old.remove(&gone);
    }
    for (name, new) in new.iter() {
        match old.get_mut(name) {
            Some(old) => merge_item(old, new),
            None => drop(old.insert(name, unplaced(new))),
        }
    }
}

fn merge_item(old: &mut Item, new: &Item) {
    if let Some((old, new)) = old.as_table_like_mut().zip(new.as_table_like()) {
        return merge_table(old, new);
    }
    match (old, new) {
        (Item::Value(old), Item::Value(new)) => replace(old, new.clone()),
        (Item::ArrayOfTables(old), Item::ArrayOfTables(new)) => {
            // A table is known by its first value, such as a player's name.
            let name = |table: &Table| Some(table.iter().next()?.1.as_str()?.to_owned());
            while old.len() > new.len() {
                let names: Vec<_> = old.iter().map(name).collect();
                let gone = names.iter().rposition(|old| new.iter().all(|new| name(new) != *old));
                old.remove(gone.unwrap_or(new.len()));
            }
            while old.len() < new.len() {
                old.push(Table::new());
            }
            for (old, new) in old.iter_mut().zip(new) {
                merge_table(old, new);
            }
        }
        (old, new) => *old = unplaced(new),
    }
}

/// A copy that does not remember where its tables stood in their own file.
fn unplaced(item: &Item) -> Item {
    let mut copy = match item {
        Item::Table(_) => toml_edit::table(),
        Item::ArrayOfTables(_) => toml_edit::array(),
        _ => return item.clone(),
    };
    merge_item(&mut copy, item);
    copy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_in_a_string_is_no_comment() {
        assert_eq!(comments("a = \"#fff\" # white\r\n# end"), ["# white", "# end"]);
    }

    #[test]
    fn merging_changes_values_and_keeps_every_comment() {
        let old = "# mine\nspeed = \"slow\" # for Zoe\n\n[[seats]]\nname = \"A\" # first\n\n# second\n[[seats]]\nname = \"B\"\n";
        let new = "speed = \"fast\"\nascii = true\n[[seats]]\nname = \"C\"\n";
        let expected = "# mine\nspeed = \"fast\" # for Zoe\nascii = true\n\n[[seats]]\nname = \"C\" # first\n# second\n";
        assert_eq!(merged(old, new).unwrap(), expected);
        let without_first = merged(old, "[[seats]]\nname = \"B\"").unwrap();
        assert!(without_first.contains("# second\n[[seats]]\nname = \"B\"\n"), "{without_first}");
        assert!(without_first.ends_with("# name = \"A\" # first\n"), "{without_first}");
    }
}

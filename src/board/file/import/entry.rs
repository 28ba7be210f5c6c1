//! One key with its value, and what their shapes say.

use super::findings::Owner;
use super::nodes::{has_bare_number, name, numbers, span, stated_kind};
use super::tokens::Nested;
use crate::board::file::vocabulary::Meaning;

/// The calls that only hold their numbers, or add them to a list; and the ends of such types' names.
const MAKERS: &str = " c new of put set add append push insert emplace push_back update extend";
const HOLDERS: &str = "list array vec vector map dict pair entry tuple point";

/// Either side may be empty.
pub struct Entry<'a> {
    pub key: &'a [Nested<'a>],
    pub value: &'a [Nested<'a>],
    /// The key's words, without any type that follows them.
    pub name: String,
}

impl<'a> Entry<'a> {
    pub fn of(nodes: &'a [Nested<'a>]) -> Self {
        let (key, value) = match (nodes.iter().rposition(Nested::is_link), nodes) {
            (Some(link), _) => (&nodes[..link], &nodes[link + 1..]),
            // In `size 20`, the last word is the value.
            (None, [key @ .., last])
                if last.number().is_some() && Meaning::of(&name(key)).is_goal =>
            {
                nodes.split_at(key.len())
            }
            (None, _) => nodes.split_at(0),
        };
        Self { key, value, name: name(key.split(Nested::is_link).next().unwrap_or_default()) }
    }

    pub fn is_named(&self) -> bool {
        !self.name.is_empty()
    }

    /// The 3 of `ladders[3] = 11`, or of `[3] = 11`.
    pub fn index(&self) -> Option<i64> {
        sole_number(self.key.last()?)
    }

    pub fn owner(&self) -> Owner {
        Owner::named(&self.name, span(self.key).into())
    }

    /// Whether the value has numbers, and all of them are in brackets.
    pub fn has_lists(&self) -> bool {
        self.value.iter().any(Nested::has_digits) && !has_bare_number(self.value)
    }

    /// Whether leaving it unread could lose something.
    pub fn says_something(&self) -> bool {
        let has_empty_list = self.value.iter().filter_map(Nested::group).any(<[_]>::is_empty);
        self.is_named()
            && !self.value.is_empty()
            && !has_empty_list
            && stated_kind(self.value).is_none()
    }

    /// Whether it is many jumps under a plural, and not one of them.
    pub fn is_whole_list(&self) -> bool {
        let is_list = |node: &Nested| {
            node.has_digits() && node.group().is_some_and(|inside| numbers(inside).is_none())
        };
        self.name.ends_with(['s', 'S']) && self.value.iter().any(is_list)
    }

    /// The function or type before the value's brackets; it may be empty.
    pub fn maker(&self) -> String {
        name(self.value)
    }

    /// As in `(3, 11)`, `new Ladder(3, 11)` or `ladders.put(3, 11)`, and not `randint(3, 11)`.
    pub fn is_made_as_jumps_are(&self) -> bool {
        let maker = self.maker();
        let last = maker.rsplit(' ').next().unwrap_or_default();
        let meaning = Meaning::of(last);
        MAKERS.split(' ').any(|known| known == last)
            || HOLDERS.split(' ').any(|holder| last.to_lowercase().ends_with(holder))
            || (meaning.is_of_jumps && meaning.end.is_none())
            || (!self.is_named() && last.starts_with(char::is_uppercase))
    }

    /// `outer` is that of what the entry stands in. What any other call gives is computed, so only
    /// a plural says that it holds jumps.
    pub fn owner_of_lists(&self, outer: &Owner) -> Owner {
        let maker = self.maker();
        let is_made = self.is_made_as_jumps_are();
        let (name, nodes) =
            if self.is_named() { (&self.name, self.key) } else { (&maker, self.value) };
        let owner = if !self.is_named() && (maker.is_empty() || *outer != Owner::Nobody) {
            outer.clone()
        } else if is_made || name.ends_with(['s', 'S']) {
            Owner::named(name, span(nodes).into())
        } else {
            Owner::Other(name.as_str().into(), span(nodes).into())
        };
        if is_made { owner.of_kind(Meaning::of(&maker).kind) } else { owner }
    }
}

/// The 3 of `[3]` or `[["3"]]`.
fn sole_number(node: &Nested) -> Option<i64> {
    match node.group()? {
        [only] => only.number().or_else(|| sole_number(only)),
        _ => None,
    }
}

//! Maps, pairs and records, as programs write them.

use std::ops::Range;

use super::findings::{Findings, Owner};
use super::halves::Half;
use super::tokens::{Node, Token};
use crate::board::JumpKind;
use crate::board::value::At;
use crate::board::vocabulary::{JumpEnd, Meaning};
use crate::report::Fault;
use crate::text::{counted, joined, quoted};

const WRITE_A_PAIR: &str =
    "write each jump as two whole numbers, as in `3: 11`; remove what is not a jump";
/// Words before a name that say nothing of it.
const DECLARING: [&str; 12] = [
    "const", "let", "var", "val", "int", "static", "final", "private", "public", "export", "self",
    "this",
];

pub struct Reader<'a> {
    pub text: &'a str,
    pub found: Findings,
}

pub fn span(nodes: &[Node]) -> Range<usize> {
    nodes.first().zip(nodes.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

pub fn name(nodes: &[Node]) -> String {
    joined(
        nodes.iter().filter_map(Node::word).filter(|word| !DECLARING.contains(word)).take(20),
        " ",
    )
}

/// The kind that a word on its own gives, as in `type: "snake"` or `17,6,S`.
pub fn stated_kind(nodes: &[Node]) -> Option<JumpKind> {
    let mut values = nodes.split(Node::is_break).filter_map(|entry| match entry {
        [word] | [.., Node { token: Token::Link | Token::Number(_), .. }, word] => word.word(),
        _ => None,
    });
    values.find_map(kind_called)
}

fn kind_called(word: &str) -> Option<JumpKind> {
    match word.to_lowercase().trim_end_matches('s') {
        "ladder" | "l" => Some(JumpKind::Ladder),
        "snake" | "chute" | "slide" => Some(JumpKind::Snake),
        "" if word.len() == 1 => Some(JumpKind::Snake),
        _ => None,
    }
}

/// The numbers, if there is nothing else.
pub fn numbers(nodes: &[Node]) -> Option<Vec<i64>> {
    nodes.iter().filter(|node| !node.is_break()).map(Node::number).collect()
}

impl Reader<'_> {
    pub fn refuse(&mut self, owner: &Owner, span: Range<usize>, problem: &str, help: &str) {
        let message = format!(
            "{} {problem}",
            quoted(self.text[span.clone()].lines().next().unwrap_or_default())
        );
        self.found.faults.push((owner.clone(), Fault::new(span.into(), message, help)));
    }

    /// `3 11`, `snake: 17 -> 6` or `from 3 to 11, a note`. Gives whether it was such a pair.
    pub fn pair(&mut self, nodes: &[Node], owner: &Owner) -> bool {
        let mut places = (0..nodes.len()).filter(|&index| nodes[index].has_digits());
        let (Some(first), Some(second), None) = (places.next(), places.next(), places.next())
        else {
            return false;
        };
        let Some((from, to)) = nodes[first].number().zip(nodes[second].number()) else {
            return false;
        };
        let is_end = |word: &str, end| JumpEnd::named(word) == Some(end);
        let mut before = nodes[..first].iter().filter_map(Node::word);
        let is_plain =
            before.clone().all(|word| kind_called(word).is_some() || is_end(word, JumpEnd::From))
                && nodes[first..second]
                    .iter()
                    .filter_map(Node::word)
                    .all(|word| is_end(word, JumpEnd::To))
                && nodes.iter().all(|node| node.group().is_none());
        if is_plain {
            let kind = before.find_map(kind_called).or(stated_kind(nodes));
            self.found.jump(&owner.of_kind(kind), from, to, span(&nodes[first..=second]));
            let is_note =
                |node: &&Node| node.word().is_some_and(|word| kind_called(word).is_none());
            if let Some(note) = nodes[second..].iter().find(is_note) {
                let help = "if they name a square, add them under `[labels]`";
                self.found.doubt(
                    note.span.clone().into(),
                    "the words after a pair were left unread",
                    help,
                );
            }
        }
        is_plain
    }

    fn group(&mut self, group: &Node, owner: &Owner) {
        let Some(nodes) = group.group().filter(|_| group.has_digits()) else { return };
        match numbers(nodes) {
            Some(all)
                if (all.contains(&-1) && all.len() > 1)
                    || all.iter().filter(|&&number| number == 0).count() > all.len().max(4) / 2 =>
            {
                self.found.grid.get_or_insert(group.span.clone().into());
                self.refuse(owner, group.span.clone(), "is not a jump", WRITE_A_PAIR);
            }
            Some(all) if all.len() != 2 => {
                let problem = format!(
                    "is a group of {}, and not a pair",
                    counted(all.len() as u64, "number")
                );
                let help = "put each jump's start with its end, as in `[3, 11], [17, 6]`; \
                    or name two such lists `from` and `to`";
                self.refuse(owner, group.span.clone(), &problem, help);
            }
            _ if self.pair(nodes, owner) => {}
            _ => {
                let (owner, mut halves) = (owner.of_kind(stated_kind(nodes)), Vec::new());
                let is_record =
                    nodes.iter().all(|node| node.group().is_none()) || owner.kind().is_some();
                for entry in nodes.split(Node::is_break) {
                    self.entry(entry, &owner, is_record, &mut halves);
                }
                self.drop_halves(&mut halves);
            }
        }
    }

    /// What stands between two commas. Outside a record, `start` and `end` may be the game's own.
    pub fn entry(
        &mut self,
        nodes: &[Node],
        owner: &Owner,
        is_record: bool,
        halves: &mut Vec<Half>,
    ) {
        let nodes = &nodes[nodes.iter().take_while(|node| node.is_link()).count()..];
        let is_mapped = |three: &[Node]| match three {
            [from, link, to] => link.is_link() && from.number().and(to.number()).is_some(),
            _ => false,
        };
        if nodes.chunks(3).all(is_mapped) {
            return nodes.chunks(3).for_each(|three| _ = self.pair(three, owner));
        }
        // In `size 20`, the last word is the value.
        let link = nodes.iter().rposition(Node::is_link);
        let (key, value) = match (link, nodes) {
            (Some(link), _) => (&nodes[..link], &nodes[link + 1..]),
            (None, [key @ .., last])
                if last.number().is_some() && Meaning::of(&name(key)).is_goal =>
            {
                nodes.split_at(key.len())
            }
            (None, _) => nodes.split_at(0),
        };
        let is_bare = |node: &Node| node.has_digits() && node.group().is_none();
        let called = name(key.split(Node::is_link).next().unwrap_or_default());
        let index =
            key.last().filter(|last| last.has_digits() && !called.is_empty()).and_then(sole_number);
        match (value, index) {
            _ if key.iter().any(is_bare) => {
                self.refuse(owner, span(nodes), "is not a jump", WRITE_A_PAIR)
            }
            ([Node { token: Token::Number(to), .. }], Some(from)) => {
                self.found.jump(&Owner::named(&called, span(key).into()), from, *to, span(nodes))
            }
            ([_], None) if Meaning::of(&called).is_goal && !owner.is_board() => {
                self.found.leave_unread(&called, span(key).into())
            }
            ([Node { token: Token::Number(number), .. }], None) if !called.is_empty() => {
                let owner =
                    if is_record { owner.clone() } else { Owner::named(&called, span(key).into()) };
                self.keyed(&called, *number, span(nodes), &owner, halves)
            }
            ([Node { token: Token::Word(words), .. }], None)
                if ["name", "title"].contains(&&*called.to_lowercase()) && owner.is_board() =>
            {
                self.found.name.get_or_insert((*words).into());
            }
            _ if value.iter().any(is_bare)
                && (called.is_empty() || Meaning::of(&called) != Meaning::default()) =>
            {
                self.refuse(owner, span(nodes), "is not understood", WRITE_A_PAIR)
            }
            _ if !value.iter().any(|node| node.has_digits() && node.group().is_some())
                || value.iter().any(is_bare) =>
            {
                if !called.is_empty()
                    && !value.is_empty()
                    && stated_kind(value).is_none()
                    && value.iter().all(|node| node.group().is_none_or(|inside| !inside.is_empty()))
                {
                    self.found.leave_unread(&called, span(key).into());
                }
            }
            _ => self.lists(&called, key, value, owner, halves),
        }
    }

    /// A key with one number.
    pub fn keyed(
        &mut self,
        name: &str,
        number: i64,
        span: Range<usize>,
        owner: &Owner,
        halves: &mut Vec<Half>,
    ) {
        match Meaning::of(name) {
            Meaning { is_goal: true, .. }
                if self.found.goal.is_none_or(|goal| goal.value == number)
                    && owner.kind().is_none() =>
            {
                self.found.goal = Some(At { value: number, place: span.into() });
            }
            Meaning { end: Some(end), kind, .. } => self.half(
                Half {
                    name: name.into(),
                    owner: owner.of_kind(kind),
                    end,
                    squares: vec![number],
                    span,
                },
                halves,
            ),
            _ => self.found.leave_unread(name, span.into()),
        }
    }

    /// A value with groups of numbers, perhaps after a function's or a type's name.
    fn lists(
        &mut self,
        called: &str,
        key: &[Node],
        value: &[Node],
        outer: &Owner,
        halves: &mut Vec<Half>,
    ) {
        let (meaning, maker) = (Meaning::of(called), name(value));
        let owner = match Owner::named(&maker, span(value).into()) {
            _ if !called.is_empty() => Owner::named(called, span(key).into()),
            _ if maker.is_empty() => outer.clone(),
            own if *outer == Owner::Nobody => own,
            _ => outer.clone(),
        };
        let owner = owner.of_kind(Meaning::of(&maker).kind);
        let is_made = ["", "c", "tuple"].contains(&&*maker)
            || Meaning::of(&maker).is_of_jumps
            || maker.starts_with("new");
        let is_list = |node: &Node| {
            node.has_digits() && node.group().is_some_and(|inside| numbers(inside).is_none())
        };
        if let Some(kind) =
            meaning.kind.filter(|_| value.iter().any(is_list) && called.ends_with(['s', 'S']))
        {
            self.found.lists.push((kind, span(key).into()));
        }
        for group in value.iter().filter(|node| node.has_digits()) {
            match (group.group().and_then(numbers), meaning.end) {
                (Some(squares), Some(end)) => {
                    let owner = Owner::Jumps(meaning.kind.or(outer.kind()));
                    self.half(
                        Half { name: called.into(), owner, end, squares, span: group.span.clone() },
                        halves,
                    )
                }
                // An array's size, and a size or a colour, are no jumps.
                (Some(size), _) if size.len() == 1 && !maker.is_empty() && !called.is_empty() => {}
                (Some(few), _)
                    if few.len() < 4
                        && !called.is_empty()
                        && (matches!(owner, Owner::Other(..)) || !is_made) =>
                {
                    self.found.leave_unread(called, span(key).into())
                }
                _ if ["zip", "cbind"].contains(&&*maker) => self.refuse(
                    &owner,
                    group.span.clone(),
                    "is two lists, and not pairs",
                    "name the two lists `from` and `to`",
                ),
                _ => self.group(group, &owner),
            }
        }
    }
}

/// The 3 of `[3]` or `[["3"]]`.
fn sole_number(node: &Node) -> Option<i64> {
    match node.group()? {
        [only] => only.number().or_else(|| sole_number(only)),
        _ => None,
    }
}

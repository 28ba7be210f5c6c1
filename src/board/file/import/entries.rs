//! Maps, pairs and records, as programs write them.

use std::ops::Range;

use super::entry::Entry;
use super::findings::{Owner, PASTE, Reader};
use super::halves::Half;
use super::nodes::{
    has_bare_number, has_logic, is_flat, kind_called, name, numbers, span, stated_kind,
};
use super::tokens::{Nested, Token};
use crate::base::text::counted;
use crate::base::word::At;
use crate::board::file::vocabulary::{JumpEnd, Meaning};

const WRITE_A_PAIR: &str =
    "write each jump as two whole numbers, as in `3: 11`; remove what is not a jump";
const GRID: &str = "is a grid with a number for every square, and not a list of jumps";
/// A list with a number for every square has -1 or 0 wherever nothing starts.
fn is_grid(numbers: &[i64]) -> bool {
    let zeros = numbers.iter().filter(|&&number| number == 0).count();
    (numbers.contains(&-1) && numbers.len() > 1) || zeros > numbers.len().max(4) / 2
}

/// `3: 11`, once or several times over.
fn is_run_of_mappings(nodes: &[Nested]) -> bool {
    nodes.chunks(3).all(|three| match three {
        [from, link, to] => link.is_link() && from.number().and(to.number()).is_some(),
        _ => false,
    })
}

/// How many groups of two numbers there are. Any other number counts as many.
fn points(nodes: &[Nested]) -> usize {
    let is_point = |inside| numbers(inside).is_some_and(|both| both.len() == 2);
    let count = |inside| if is_point(inside) { 1 } else { points(inside) };
    nodes.iter().filter(|node| node.has_digits()).map(|node| node.group().map_or(3, count)).sum()
}

impl Reader<'_> {
    /// `3 11`, `snake: 17 -> 6` or `from 3 to 11, a note`. Gives whether it was such a pair.
    pub fn pair(&mut self, nodes: &[Nested], owner: &Owner) -> bool {
        let places: Vec<_> =
            (0..nodes.len()).filter(|&at| nodes[at].has_digits()).take(3).collect();
        let [first, second] = places[..] else { return false };
        let [Some(from), Some(to)] = [first, second].map(|at| nodes[at].number()) else {
            return false;
        };
        let words = |range: Range<usize>| nodes[range].iter().filter_map(Nested::word);
        let is_end = |word: &str, end| JumpEnd::named(word) == Some(end);
        let begins_plainly =
            words(0..first).all(|word| kind_called(word).is_some() || is_end(word, JumpEnd::From));
        let joins_plainly = words(first..second).all(|word| is_end(word, JumpEnd::To));
        if !(begins_plainly && joins_plainly && is_flat(nodes)) {
            return false;
        }

        let kind = words(0..first).find_map(kind_called).or(stated_kind(nodes));
        self.jump(&owner.of_kind(kind), from, to, span(&nodes[first..=second]));
        let is_note = |node: &&Nested| node.word().is_some_and(|word| kind_called(word).is_none());
        if let Some(note) = nodes[second..].iter().find(is_note) {
            let message = "the words after a pair were left unread";
            let help = "if they name a square, add them under `[labels]`";
            self.doubt(note.span.clone().into(), message, help);
        }
        true
    }

    fn group(&mut self, group: &Nested, owner: &Owner) {
        let Some(nodes) = group.group().filter(|_| group.has_digits()) else { return };
        let whole = group.span.clone();
        let entries = || nodes.split(Nested::is_break).map(Entry::of);
        // A list's items are single jumps, unless it is a call with the list inside.
        let is_a_list = matches!(owner, Owner::Jumps(_))
            && (!self.text[whole.start..].starts_with('(') || points(nodes) > 2);
        match numbers(nodes) {
            Some(all) if is_grid(&all) => self.refuse(owner, whole, GRID, PASTE),
            Some(all) if all.len() != 2 => {
                let count = counted(all.len() as u64, "number");
                let help = "put each jump's start with its end, as in `[3, 11], [17, 6]`; \
                    or name two such lists `from` and `to`";
                self.refuse(owner, whole, &format!("is a group of {count}, and not a pair"), help);
            }
            _ if self.pair(nodes, owner) => {}
            _ if is_a_list && entries().any(|item| !item.is_named() && points(item.value) == 2) => {
                self.refuse(owner, whole, "has rows and columns, and not squares", PASTE)
            }
            _ => {
                // What holds the snakes and ladders is the board, whatever it is called.
                let is_board = matches!(owner, Owner::Other(..))
                    && entries().any(|entry| Meaning::of(&entry.name).kind.is_some());
                let owner =
                    if is_board { &Owner::Nobody } else { owner }.of_kind(stated_kind(nodes));
                let mut halves = Vec::new();
                let is_record = is_flat(nodes) || owner.kind().is_some();
                for entry in nodes.split(Nested::is_break) {
                    self.entry(entry, &owner, is_record, &mut halves);
                }
                self.drop_halves(&mut halves);
            }
        }
    }

    /// A whole program, statement by statement. Its logic only holds others, and a bare `size` is
    /// more often in pixels than in squares.
    pub fn program(&mut self, nodes: &[Nested], halves: &mut Vec<Half>) {
        for statement in nodes.split(Nested::is_break) {
            if has_logic(statement) {
                for block in statement.iter().filter_map(Nested::group) {
                    self.program(block, halves);
                }
            } else if !name(statement).eq_ignore_ascii_case("size") {
                self.entry(statement, &Owner::Nobody, false, halves);
            }
        }
    }

    /// What stands between two commas. Outside a record, `start` and `end` may be the game's own.
    pub fn entry(
        &mut self,
        nodes: &[Nested],
        owner: &Owner,
        is_record: bool,
        halves: &mut Vec<Half>,
    ) {
        let nodes = &nodes[nodes.iter().take_while(|node| node.is_link()).count()..];
        if is_run_of_mappings(nodes) {
            for mapping in nodes.chunks(3) {
                self.pair(mapping, owner);
            }
            return;
        }
        let entry = Entry::of(nodes);
        let Entry { key, value, ref name } = entry;
        let meaning = Meaning::of(name);
        let is_title = ["name", "title"].contains(&&*name.to_lowercase());
        match (value, entry.index()) {
            _ if has_bare_number(key) || (!entry.is_named() && points(key) == 1) => {
                self.refuse(owner, span(nodes), "is not a jump", WRITE_A_PAIR)
            }
            ([Nested { token: Token::Number(to), .. }], Some(from)) => {
                let own = entry.is_named().then(|| entry.owner());
                self.jump(own.as_ref().unwrap_or(owner), from, *to, span(nodes))
            }
            ([_], None) if meaning.is_goal && !owner.is_board() => self.pass_over(&entry),
            ([Nested { token: Token::Number(number), .. }], None) if entry.is_named() => {
                let owner = if is_record { owner.clone() } else { entry.owner() };
                self.keyed(name, *number, span(nodes), &owner, halves);
            }
            ([Nested { token: Token::Word(words), .. }], None) if is_title && owner.is_board() => {
                self.name.get_or_insert((*words).into());
            }
            _ if has_bare_number(value) && (!entry.is_named() || meaning != Meaning::default()) => {
                self.refuse(owner, span(nodes), "is not understood", WRITE_A_PAIR)
            }
            _ if entry.has_lists() => self.lists(&entry, owner, halves),
            _ if entry.says_something() => self.pass_over(&entry),
            _ => {}
        }
    }

    fn pass_over(&mut self, entry: &Entry) {
        self.leave_unread(&entry.name, span(entry.key).into());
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
        let meaning = Meaning::of(name);
        let is_only_goal = self.goal.is_none_or(|goal| goal.value == number);
        if meaning.is_goal && is_only_goal && owner.kind().is_none() {
            self.goal = Some(At { value: number, place: span.into() });
        } else if let Some(end) = meaning.end {
            let owner = owner.of_kind(meaning.kind);
            self.half(Half { name: name.into(), owner, end, squares: vec![number], span }, halves);
        } else {
            self.leave_unread(name, span.into());
        }
    }

    /// A value with groups of numbers, perhaps after a function's or a type's name.
    fn lists(&mut self, entry: &Entry, outer: &Owner, halves: &mut Vec<Half>) {
        let meaning = Meaning::of(&entry.name);
        let maker = entry.maker();
        let owner = entry.owner_of_lists(outer);
        let is_made = entry.is_made_as_jumps_are();
        let is_other = entry.is_named() && matches!(owner, Owner::Other(..));
        if let Some(kind) = meaning.kind.filter(|_| entry.is_whole_list()) {
            self.lists.push((kind, span(entry.key).into()));
        }
        for group in entry.value.iter().filter(|node| node.has_digits()) {
            let span = group.span.clone();
            match (group.group().and_then(numbers), meaning.end) {
                // An index or an array's size is no jump, nor is what a call is given to work with.
                (Some(one), _)
                    if one == [0] || (one.len() == 1 && !["", "c"].contains(&&*maker)) => {}
                (Some(run), None) if maker.ends_with("Map of") && run.len().is_multiple_of(2) => {
                    for pair in run.chunks(2) {
                        self.jump(&owner, pair[0], pair[1], span.clone());
                    }
                }
                (Some(_), _) if !is_made && entry.is_named() => self.pass_over(entry),
                (Some(_), _) if !is_made => {
                    self.refuse(outer, span, "is given to a function, so it is no jump", PASTE)
                }
                (Some(squares), Some(end)) => {
                    let owner = Owner::Jumps(meaning.kind.or(outer.kind()));
                    self.half(Half { name: entry.name.clone(), owner, end, squares, span }, halves);
                }
                (Some(few), _) if few.len() < 4 && is_other => self.pass_over(entry),
                _ if ["zip", "cbind"].contains(&&*maker) => {
                    let help = "name the two lists `from` and `to`";
                    self.refuse(&owner, span, "is two lists, and not pairs", help);
                }
                _ => self.group(group, &owner),
            }
        }
    }
}

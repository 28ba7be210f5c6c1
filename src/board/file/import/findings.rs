//! What has been found in a text, and what of that is a board's.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::base::bulk::Order;
use crate::base::named::Named;
use crate::base::report::{Fault, Place};
use crate::base::text::{list, quoted};
use crate::base::word::At;
use crate::board::JumpKind;
use crate::board::file::draft::WrittenJump;
use crate::board::file::vocabulary::Meaning;

/// The help for a text that cannot be mended line by line. Such a fault is told alone.
pub const PASTE: &str = "paste only the snakes and ladders, each as the square it starts on and \
    the one it ends on, as in `snakes = {17: 6}` and `ladders = {3: 11}`";
pub const NOT_FOUND: &str = "no snakes or ladders were found here";

/// Under what name something stands.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Owner {
    #[default]
    Nobody,
    /// A name for jumps, which may say their kind.
    Jumps(Option<JumpKind>),
    /// Any other name, with where it is. What it holds counts only if no name in the text is for jumps.
    Other(std::rc::Rc<str>, Place),
}

impl Owner {
    pub fn named(name: &str, place: Place) -> Self {
        match Meaning::of(name) {
            Meaning { is_of_jumps: true, kind, .. } => Self::Jumps(kind),
            _ => Self::Other(name.rsplit(' ').next().unwrap_or_default().into(), place),
        }
    }

    pub fn kind(&self) -> Option<JumpKind> {
        if let Self::Jumps(kind) = *self { kind } else { None }
    }

    /// Whether a `size` or a `name` under it is the board's.
    pub fn is_board(&self) -> bool {
        let wholes = ["board", "game", "config", "settings", "level", "data"];
        match self {
            Self::Nobody => true,
            Self::Jumps(kind) => kind.is_none(),
            Self::Other(name, _) => wholes.iter().any(|word| name.to_lowercase().contains(word)),
        }
    }

    /// The same, but of this kind if one is given.
    pub fn of_kind(&self, kind: Option<JumpKind>) -> Self {
        kind.map_or_else(|| self.clone(), |kind| Self::Jumps(Some(kind)))
    }
}

/// A text that is being read, and what has been found in it.
#[derive(Default)]
pub struct Reader<'a> {
    pub text: &'a str,
    pub jumps: Vec<(Owner, WrittenJump)>,
    pub faults: Vec<(Owner, Fault)>,
    pub doubts: Vec<Fault>,
    pub unread: BTreeMap<String, Place>,
    /// Where each named list of one kind is.
    pub lists: Vec<(JumpKind, Place)>,
    pub goal: Option<At<i64>>,
    pub name: Option<String>,
}

/// What one text says.
#[derive(Default)]
pub struct Imported {
    pub jumps: Vec<WrittenJump>,
    pub goal: Option<At<i64>>,
    pub name: Option<String>,
    pub faults: Vec<Fault>,
    pub doubts: Vec<Fault>,
}

impl Reader<'_> {
    pub fn jump(&mut self, owner: &Owner, from: i64, to: i64, span: Range<usize>) {
        let kind = owner.kind();
        let place = span.into();
        if to < -1 {
            let message = format!("{to} is a distance, and not a square");
            self.faults.push((owner.clone(), Fault::new(place, message, PASTE)));
        } else if let Some(kind) = kind
            && from != to
            && (kind == JumpKind::Ladder) != (to > from)
        {
            let (way, others) = if to > from { ("up", "ladders") } else { ("down", "snakes") };
            let message = format!("the {} from {from} to {to} goes {way}", kind.name());
            let help = format!("swap its two numbers, or list it with the {others}");
            self.faults.push((owner.clone(), Fault::new(place, message, help)));
        } else {
            self.jumps.push((owner.clone(), WrittenJump { from, to, kind, place }));
        }
    }

    pub fn refuse(&mut self, owner: &Owner, span: Range<usize>, problem: &str, help: &str) {
        let line = self.text[span.clone()].lines().next().unwrap_or_default();
        let message = format!("{} {problem}", quoted(line));
        self.faults.push((owner.clone(), Fault::new(span.into(), message, help)));
    }

    pub fn leave_unread(&mut self, name: &str, place: Place) {
        let name = if name.is_empty() { "a column with no name".into() } else { quoted(name) };
        self.unread.entry(name).or_insert(place);
    }

    /// Said once, however often it is so.
    pub fn doubt(&mut self, place: Place, message: &str, help: &str) {
        if self.doubts.iter().all(|doubt| doubt.message != message) {
            self.doubts.push(Fault::new(place, message, help));
        }
    }

    /// Where a text names its jumps, other names are passed over; in a `program`, all the rest is.
    pub fn settle(mut self, program: Option<&str>) -> Imported {
        let owners =
            self.jumps.iter().map(|jump| &jump.0).chain(self.faults.iter().map(|fault| &fault.0));
        let has_names = owners.clone().any(|owner| matches!(owner, Owner::Jumps(_)));
        let has_kinds = owners.clone().any(|owner| owner.kind().is_some());
        let mut others = BTreeMap::new();
        for owner in owners {
            if let Owner::Other(name, place) = owner {
                others.entry(quoted(name)).or_insert(*place);
            }
        }
        let counts = |owner: &Owner| match owner {
            Owner::Jumps(kind) => kind.is_some() || !(has_kinds && program.is_some()),
            Owner::Nobody => !(has_names && program.is_some()),
            Owner::Other(..) => !has_names,
        };
        let passed: Vec<_> = self.jumps.extract_if(.., |(owner, _)| !counts(owner)).collect();
        self.faults.retain(|(owner, _)| counts(owner));
        if has_names {
            self.unread.extend(others);
        } else if others.len() > 1 && self.faults.is_empty() {
            let message = format!("{} were all read as jumps", list(others.keys(), "and"));
            self.doubt(Place::Nowhere, &message, "if one holds something else, remove it");
        }
        for kind in JumpKind::all() {
            let name = kind.name();
            if let Some(&(_, place)) = self.lists.iter().filter(|list| list.0 == kind).nth(1) {
                let message = format!("this is a second list of {name}s, and both were read");
                self.doubt(place, &message, "if they belong to different boards, keep one");
            }
            let is_one = |(_, jump): &(Owner, WrittenJump)| {
                (jump.to > jump.from) == (kind == JumpKind::Ladder)
            };
            let is_mentioned = program.is_some_and(|text| text.to_lowercase().contains(name));
            let is_missing = self.faults.is_empty() && !self.jumps.iter().any(is_one);
            if is_missing && has_kinds && (is_mentioned || passed.iter().any(is_one)) {
                let message =
                    format!("there seem to be {name}s too, but no list of them was found");
                self.faults.push((Owner::Nobody, Fault::new(Place::Nowhere, message, PASTE)));
            }
        }
        let help = "if it holds jumps, call it `snakes`, `ladders` or `jumps`; if it is a rule, add that with a flag";
        for (name, place) in self.unread.into_iter().filter(|_| program.is_none()) {
            self.doubts.push(Fault::new(place, format!("{name} was left unread"), help));
        }
        self.doubts.order_by_key(|doubt| doubt.place);
        let mut jumps: Vec<_> = self.jumps.into_iter().map(|(_, jump)| jump).collect();
        let mut faults: Vec<_> = self.faults.into_iter().map(|(_, fault)| fault).collect();
        if let Some(fault) = faults.iter().find(|fault| fault.help == PASTE || program.is_some()) {
            let own = (has_names || program.is_none()).then_some((fault.place, &*fault.message));
            let (place, message) = own.unwrap_or((Place::Nowhere, NOT_FOUND));
            faults = vec![Fault::new(place, message, PASTE)];
            jumps.clear();
        }
        Imported { jumps, faults, goal: self.goal, name: self.name, doubts: self.doubts }
    }
}

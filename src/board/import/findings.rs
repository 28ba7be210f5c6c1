//! What has been found in a text, and what of that is a board's.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::board::JumpKind;
use crate::board::draft::WrittenJump;
use crate::board::value::At;
use crate::board::vocabulary::Meaning;
use crate::named::Named;
use crate::report::{Fault, Place};
use crate::text::{list, quoted};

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
        let is_whole = |name: &str| {
            ["board", "game", "config", "settings", "level", "data"]
                .iter()
                .any(|word| name.to_lowercase().contains(word))
        };
        match self {
            Self::Nobody => true,
            Self::Jumps(kind) => kind.is_none(),
            Self::Other(name, _) => is_whole(name),
        }
    }

    /// The same, but of this kind if one is given.
    pub fn of_kind(&self, kind: Option<JumpKind>) -> Self {
        kind.map_or_else(|| self.clone(), |kind| Self::Jumps(Some(kind)))
    }
}

#[derive(Default)]
pub struct Findings {
    pub jumps: Vec<(Owner, WrittenJump)>,
    pub faults: Vec<(Owner, Fault)>,
    pub doubts: Vec<Fault>,
    pub unread: BTreeMap<String, Place>,
    /// Where each named list of one kind is.
    pub lists: Vec<(JumpKind, Place)>,
    pub goal: Option<At<i64>>,
    pub name: Option<String>,
    /// Where a list has a number for every square.
    pub grid: Option<Place>,
}

/// What one text says.
#[derive(Default)]
pub struct Reading {
    pub jumps: Vec<WrittenJump>,
    pub goal: Option<At<i64>>,
    pub name: Option<String>,
    pub faults: Vec<Fault>,
    pub doubts: Vec<Fault>,
    pub is_grid: bool,
}

impl Findings {
    pub fn jump(&mut self, owner: &Owner, from: i64, to: i64, span: Range<usize>) {
        let kind = owner.kind();
        let place = span.into();
        match kind.filter(|&kind| from != to && (kind == JumpKind::Ladder) != (to > from)) {
            Some(kind) => {
                let (way, others) = if to > from { ("up", "ladders") } else { ("down", "snakes") };
                let message = format!("the {} from {from} to {to} goes {way}", kind.name());
                let help = format!("swap its two numbers, or list it with the {others}");
                self.faults.push((owner.clone(), Fault::new(place, message, help)));
            }
            None => self.jumps.push((owner.clone(), WrittenJump { from, to, kind, place })),
        }
    }

    pub fn leave_unread(&mut self, name: &str, place: Place) {
        self.unread
            .entry(if name.is_empty() { "a column with no name".into() } else { quoted(name) })
            .or_insert(place);
    }

    /// Said once, however often it is so.
    pub fn doubt(&mut self, place: Place, message: &str, help: &str) {
        if self.doubts.iter().all(|doubt| doubt.message != message) {
            self.doubts.push(Fault::new(place, message, help));
        }
    }

    pub fn settle(mut self) -> Reading {
        let owners = || {
            self.jumps
                .iter()
                .map(|(owner, _)| owner)
                .chain(self.faults.iter().map(|(owner, _)| owner))
        };
        let has_named_jumps = owners().any(|owner| matches!(owner, Owner::Jumps(_)));
        let mut others = BTreeMap::new();
        for owner in owners() {
            if let Owner::Other(name, place) = owner {
                others.entry(name.to_string()).or_insert(*place);
            }
        }
        if has_named_jumps {
            self.jumps.retain(|(owner, _)| !matches!(owner, Owner::Other(..)));
            self.faults.retain(|(owner, _)| !matches!(owner, Owner::Other(..)));
            self.unread.extend(others.into_iter().map(|(name, place)| (quoted(&name), place)));
        } else if others.len() > 1 && self.faults.is_empty() {
            let message = format!(
                "{} were all read as jumps",
                list(others.keys().map(|name| quoted(name)), "and")
            );
            self.doubts.push(Fault::new(
                Place::Nowhere,
                message,
                "if one holds something else, remove it",
            ));
        }
        for kind in JumpKind::all() {
            if let Some(&(_, place)) = self.lists.iter().filter(|list| list.0 == kind).nth(1) {
                let message =
                    format!("this is a second list of {}s, and both were read", kind.name());
                self.doubt(place, &message, "if they belong to different boards, keep one");
            }
        }
        let unread = |(name, place): (String, Place)| {
            Fault::new(
                place,
                format!("{name} was left unread"),
                "if it holds jumps, call it `snakes`, `ladders` or `jumps`; if it is a rule, add that with a flag",
            )
        };
        self.doubts.extend(self.unread.into_iter().map(unread));
        self.doubts.sort_by_key(|doubt| doubt.place);
        let grid = self.grid.filter(|_| !self.faults.is_empty()).map(|place| {
            let help =
                "list each snake and ladder as a pair of squares, as in `3 11`, one to a line";
            Fault::new(
                place,
                "this is a grid with a number for every square, and not a list of jumps",
                help,
            )
        });
        Reading {
            is_grid: grid.is_some(),
            faults: grid.map_or_else(
                || self.faults.into_iter().map(|(_, fault)| fault).collect(),
                |grid| vec![grid],
            ),
            jumps: self.jumps.into_iter().map(|(_, jump)| jump).collect(),
            goal: self.goal,
            name: self.name,
            doubts: self.doubts,
        }
    }
}

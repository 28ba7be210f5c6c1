//! The faults of the start, the special squares and the labels.

use std::collections::BTreeMap;

use super::{Checker, Extent};
use crate::base::named::Named;
use crate::base::report::Fault;
use crate::base::word::At;
use crate::board::file::draft::{WrittenJump, WrittenSpecial};
use crate::board::label::Label;
use crate::board::{Special, Square};

impl Checker<'_> {
    pub(super) fn start(&mut self, specials: &BTreeMap<Square, WrittenSpecial>) -> Option<Square> {
        let Extent { first, goal, .. } = self.extent?;
        let At { value: start, place } = self.draft.start.unwrap_or(At::nowhere(first));
        if !(first..goal).contains(&start) {
            let wrong = if start < first { "off the board" } else { "not before the goal" };
            let message = format!("the start, {start}, is {wrong}");
            self.fault(place, message, format!("start on a square from {first} to {}", goal - 1));
            return None;
        }
        if let Some(listed) =
            specials.get(&(start as Square)).filter(|listed| listed.kind == Special::Lose)
        {
            let place = listed.square.place;
            let help = "set `start` to another square, or take it off the list";
            self.fault(place, format!("the start, {start}, is a `lose` square"), help);
        }
        Some(start as Square)
    }

    pub(super) fn specials(&mut self, jumps: &[WrittenJump]) -> BTreeMap<Square, WrittenSpecial> {
        let mut listed = BTreeMap::<i64, WrittenSpecial>::new();
        for &special in &self.draft.specials {
            let At { value: square, place } = special.square;
            let name = special.kind.name();
            if !self.on_board(square, place, false, || format!("the `{name}` square {square}")) {
                continue;
            }
            let clash = |what: &str| {
                let message = format!("the `{name}` square {square} is also {what}");
                Fault::new(place, message, "a square does one thing: choose another")
            };
            let earlier = *listed.entry(square).or_insert(special);
            if self.is_goal(square) {
                self.faults.push(clash("the goal"));
            } else if let Ok(index) = jumps.binary_search_by_key(&square, |jump| jump.from) {
                self.faults.push(clash("the start of a jump").beside(jumps[index].place));
            } else if earlier.kind != special.kind {
                let what = format!("a `{}` square", earlier.kind.name());
                self.faults.push(clash(&what).beside(earlier.square.place));
            } else if earlier.misses != special.misses {
                self.faults.push(clash("listed with other turns").beside(earlier.square.place));
            }
        }
        listed.into_iter().map(|(square, special)| (square as Square, special)).collect()
    }

    pub(super) fn labels(&mut self) -> BTreeMap<Square, Label> {
        let mut labels = BTreeMap::new();
        let mut places = BTreeMap::new();
        for (At { value: square, place }, label) in
            self.draft.labels.iter().filter(|(_, label)| !label.is_empty())
        {
            if let Some(other) = places.insert(square, *place) {
                let message = format!("square {square} has two labels");
                self.faults.push(Fault::new(*place, message, "keep one of them").beside(other));
            } else if self.on_board(*square, *place, false, || format!("the label for {square}")) {
                labels.insert(*square as Square, label.clone());
            }
        }
        labels
    }
}

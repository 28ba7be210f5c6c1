//! From a draft to a board, or to a list of everything that is wrong with it.

use std::collections::{BTreeMap, BTreeSet};

use super::die::Die;
use super::draft::{Draft, WrittenJump, WrittenSpecial};
use super::key::Key;
use super::label::Label;
use super::value::At;
use super::{
    Board, Cell, Face, HouseRules, Jump, JumpKind, Jumping, Layout, Overshoot, Special, Square,
};
use crate::limits::{CHOICE_MOVES, MOVES, NUMBER, STEPS};
use crate::named::Named;
use crate::report::{Fault, Place, Report};
use crate::text::{joined, list};
use crate::{Error, Result};

impl Draft {
    pub fn build(&self) -> Result<Board> {
        let mut checker = Checker { draft: self, faults: self.faults.clone(), extent: None };
        let board = checker.board().filter(|_| checker.faults.is_empty());
        board.ok_or_else(|| Error::Invalid(Report::errors(&self.source, checker.faults)))
    }
}

#[derive(Clone, Copy)]
struct Extent {
    first: i64,
    goal: i64,
    last: i64,
}

struct Checker<'a> {
    draft: &'a Draft,
    faults: Vec<Fault>,
    /// Known once `first` and `goal` have passed.
    extent: Option<Extent>,
}

impl Checker<'_> {
    fn fault(&mut self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.faults.push(Fault::new(place, message, help));
    }

    fn passed(&mut self, check: Result<(), Fault>) -> Option<()> {
        check.map_err(|fault| self.faults.push(fault)).ok()
    }

    /// Runs every check before giving up on any, so that all faults are found at once.
    fn board(&mut self) -> Option<Board> {
        let draft = self.draft;
        self.extent = self.extent();
        let jumps = self.jumps();
        let landings = self.landings(&jumps);
        let specials = self.specials(&jumps);
        let start = self.start(&specials);
        let labels = self.labels();
        let columns = self.columns();
        let (dice, rules) = self.rules()?;
        let Extent { first, goal, last } = self.extent?;
        let faces: Vec<_> = dice.iter().flat_map(|die| die.faces.iter().copied()).collect();
        let limit = if dice.len() > 1 || rules.pick > 1 { CHOICE_MOVES } else { MOVES };
        self.passed(draft.last.or(draft.goal)?.within(limit, (last - first) * faces.len() as i64))?;

        let (start, [first, goal, last]) =
            (start?, [first, goal, last].map(|square| square as Square));
        let jumps: Vec<_> = jumps
            .iter()
            .map(|jump| Jump { from: jump.from as Square, to: jump.to as Square })
            .collect();
        let plain = |landing| Cell {
            landing,
            special: None,
            misses: 0,
            starts_jump: false,
            holds_marker: true,
        };
        let mut cells: Vec<_> = (first..last + 1).map(plain).collect();
        let at = |square: Square| (square - first) as usize;
        for (jump, landing) in jumps.iter().zip(landings) {
            let holds_marker = jump.from == start || rules.jumping == Jumping::NextTurn;
            cells[at(jump.from)] =
                Cell { starts_jump: true, holds_marker, ..plain(landing as Square) };
        }
        if rules.jumping == Jumping::Once {
            jumps.iter().for_each(|jump| cells[at(jump.to)].holds_marker = true);
        }
        for (&square, &WrittenSpecial { kind, misses, .. }) in &specials {
            cells[at(square)] = Cell { special: Some(kind), misses, ..cells[at(square)] };
        }
        let (name, description) = (draft.name.clone(), draft.description.clone());
        let layout = Layout { columns, path: draft.path };
        Some(Board {
            name,
            description,
            first,
            start,
            goal,
            last,
            dice,
            faces: distinct(faces),
            rules,
            layout,
            jumps,
            specials: specials
                .into_iter()
                .map(|(square, special)| (square, special.kind))
                .collect(),
            labels,
            cells,
        })
    }

    fn extent(&mut self) -> Option<Extent> {
        let unread = |key| self.draft.unread.contains(&key);
        if [Key::Goal, Key::First, Key::Last].into_iter().any(unread) {
            return None;
        }
        let first = self.draft.first.unwrap_or(At::nowhere(0));
        let Some(goal) = self.draft.goal else {
            let help = "put the winning square at the top of the file, as in `goal = 100`";
            self.fault(Place::Nowhere, "the board has no goal", help);
            return None;
        };
        if first.value < 0 {
            self.fault(first.place, "`first` is below 0", "number the squares from 0 or more");
            return None;
        }
        if goal.value <= first.value {
            let message =
                format!("the goal, {}, is not above the first square, {}", goal.value, first.value);
            self.fault(goal.place, message, "raise `goal`, or lower `first`");
            return None;
        }
        let last = self.draft.last.unwrap_or(goal);
        if last.value < goal.value {
            let message =
                format!("the last square, {}, is below the goal, {}", last.value, goal.value);
            self.fault(last.place, message, format!("make `last` {} or more", goal.value));
            return None;
        }
        if last.value > goal.value && self.draft.rules.overshoot == Overshoot::Win {
            let message = "passing the goal cannot win where there are squares beyond it";
            self.fault(
                last.place,
                message,
                "set `overshoot` to `stay` or `bounce`, or remove `last`",
            );
        }
        self.passed(
            last.within(STEPS, last.value - first.value).and(last.within(NUMBER, last.value)),
        )?;
        Some(Extent { first: first.value, goal: goal.value, last: last.value })
    }

    fn on_board(&mut self, square: i64, place: Place, what: impl Fn() -> String) -> bool {
        let Some(Extent { first, goal, last }) = self.extent else { return true };
        let inside = (first..=last).contains(&square);
        if !inside {
            let other = match self.draft.goal_place() {
                Place::Flag(_) if !matches!(place, Place::Flag(_)) => {
                    "`--remove` it; the board `blank` has nothing on it"
                }
                _ if square < 0 => "remove it",
                _ if square > last && self.draft.last.is_some() => "raise `last`",
                _ if square > goal => "raise `goal`",
                _ => "lower `first`",
            };
            let help = format!("use a square from {first} to {last}, or {other}");
            self.fault(place, format!("{} is off the board", what()), help);
        }
        inside
    }

    fn is_goal(&self, square: i64) -> bool {
        self.extent.is_some_and(|extent| extent.goal == square)
    }

    fn start(&mut self, specials: &BTreeMap<Square, WrittenSpecial>) -> Option<Square> {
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

    /// The usable jumps, ascending by where they start.
    fn jumps(&mut self) -> Vec<WrittenJump> {
        let mut written = self.draft.jumps.clone();
        written.sort_by_key(|jump| jump.from);
        for pair in written.windows(2).filter(|pair| pair[0].from == pair[1].from) {
            let (first, second) = (pair[0], pair[1]);
            let WrittenJump { from, to, .. } = first;
            let message =
                format!("two jumps start on {from}: one to {to} and one to {}", second.to);
            let help = match second.place {
                Place::Flag(_) => format!("to replace the old one, add `--remove {}`", first.from),
                _ => "keep one of them".into(),
            };
            self.faults.push(Fault::new(second.place, message, help).beside(first.place));
        }
        written.retain(|jump| self.is_sound(jump));
        written.dedup_by_key(|jump| jump.from);
        written
    }

    fn is_sound(&mut self, &WrittenJump { from, to, kind, place }: &WrittenJump) -> bool {
        let name = || format!("the {} from {from} to {to}", kind.map_or("jump", Named::name));
        if !(self.on_board(from, place, name) && self.on_board(to, place, name)) {
            return false;
        }
        let turned = |table| format!("write `{to} = {from}`, or move it under `[{table}]`");
        let (problem, help) = match kind {
            _ if from == to => ("goes nowhere", "give it another end, or remove it".into()),
            Some(JumpKind::Ladder) if to < from => ("goes down", turned("snakes")),
            Some(JumpKind::Snake) if to > from => ("goes up", turned("ladders")),
            _ if self.is_goal(from) => {
                ("starts on the goal", "the goal ends the game: start it on another square".into())
            }
            _ => return true,
        };
        self.fault(place, format!("{} {problem}", name()), help);
        false
    }

    /// Where each jump finally leads. Each is followed once, however long the chains are.
    fn landings(&mut self, jumps: &[WrittenJump]) -> Vec<i64> {
        let mut landings: Vec<_> = jumps.iter().map(|jump| jump.to).collect();
        if self.draft.rules.jumping != Jumping::Chain {
            return landings;
        }
        let mut seen = vec![false; jumps.len()];
        let mut path = Vec::new();
        for origin in 0..jumps.len() {
            let mut next = Some(origin);
            while let Some(index) = next.filter(|&index| !seen[index]) {
                seen[index] = true;
                path.push(index);
                next = jumps.binary_search_by_key(&jumps[index].to, |jump| jump.from).ok();
            }
            if let Some(entry) = path.iter().position(|&index| Some(index) == next) {
                self.report_loop(
                    &path[entry..].iter().map(|&index| jumps[index]).collect::<Vec<_>>(),
                );
            }
            let end = landings[next.or(path.last().copied()).unwrap_or(origin)];
            path.drain(..).for_each(|index| landings[index] = end);
        }
        landings
    }

    fn report_loop(&mut self, jumps: &[WrittenJump]) {
        let walk = joined(jumps.iter().take(12).map(|jump| jump.from), " → ");
        let gap = if jumps.len() > 12 { " → …" } else { "" };
        let message = format!("the jumps go round in a loop: {walk}{gap} → {}", jumps[0].from);
        let help = "change one of them, or set `jumping = \"once\"` under `[rules]`";
        self.fault(jumps[0].place, message, help);
    }

    fn specials(&mut self, jumps: &[WrittenJump]) -> BTreeMap<Square, WrittenSpecial> {
        let mut listed = BTreeMap::<i64, WrittenSpecial>::new();
        for &special in &self.draft.specials {
            let At { value: square, place } = special.square;
            let name = special.kind.name();
            if !self.on_board(square, place, || format!("the `{name}` square {square}")) {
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
                self.faults.push(
                    clash(&format!("a `{}` square", earlier.kind.name()))
                        .beside(earlier.square.place),
                );
            } else if earlier.misses != special.misses {
                self.faults.push(clash("listed with other turns").beside(earlier.square.place));
            }
        }
        listed.into_iter().map(|(square, special)| (square as Square, special)).collect()
    }

    fn labels(&mut self) -> BTreeMap<Square, Label> {
        let (mut labels, mut places) = (BTreeMap::new(), BTreeMap::new());
        for (At { value: square, place }, label) in
            self.draft.labels.iter().filter(|(_, label)| !label.is_empty())
        {
            if let Some(other) = places.insert(square, *place) {
                let message = format!("square {square} has two labels");
                self.faults.push(Fault::new(*place, message, "keep one of them").beside(other));
            } else if self.on_board(*square, *place, || format!("the label for {square}")) {
                labels.insert(*square as Square, label.clone());
            }
        }
        labels
    }

    fn columns(&mut self) -> Option<u32> {
        let columns = self.draft.columns?;
        if columns.value < 1 {
            self.fault(columns.place, "a board needs at least one column", "write 1 or more");
        }
        self.passed(columns.within(NUMBER, columns.value))?;
        Some(columns.value as u32)
    }

    fn rules(&mut self) -> Option<(Vec<Die>, HouseRules)> {
        let draft = self.draft;
        if draft.unread.contains(&Key::Die) || draft.unread.contains(&Key::Dice) {
            return None;
        }
        let written = draft.written_dice();
        let dice = draft.build_dice(&mut self.faults);
        let faces = distinct(written.iter().flat_map(|die| die.shape.listed()));
        let whose = if written.len() > 1 { "any die" } else { "the die" };
        faces.first()?;
        let rules =
            draft.rules.with_faces(|key, named| self.faces_among(key, named, &faces, whose));
        (dice.len() == written.len()).then_some((dice, rules))
    }

    fn faces_among(
        &mut self,
        key: &str,
        named: &[At<i64>],
        faces: &[Face],
        whose: &str,
    ) -> Vec<Face> {
        let help = format!("use {}", list(faces, "or"));
        let mut found = Vec::new();
        for &At { value, place } in named {
            match Face::try_from(value).ok().filter(|face| faces.binary_search(face).is_ok()) {
                Some(face) => found.push(face),
                None => {
                    let message = format!("`{key}` names {value}, which is not a face of {whose}");
                    self.fault(place, message, &help);
                }
            }
        }
        distinct(found)
    }
}

/// Ascending.
fn distinct(faces: impl IntoIterator<Item = Face>) -> Vec<Face> {
    BTreeSet::from_iter(faces).into_iter().collect()
}

//! From a draft to a board, or to a list of everything that is wrong with it.

mod effects;
mod jumps;
mod squares;

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{Draft, WrittenSpecial};
use super::key::Key;
use crate::base::limits::{CHOICE_MOVES, LINKS, Limit, MOVES, NUMBER, STEPS};
use crate::base::report::{Fault, Place};
use crate::base::text::list;
use crate::base::word::At;
use crate::board::die::Die;
use crate::board::{Board, Cell, Face, HouseRules, Jump, Jumping, Layout, Overshoot, Quiz, Square};
use crate::{Error, Result};

impl Draft {
    pub fn build(&self) -> Result<Board> {
        let mut checker = Checker { draft: self, faults: self.faults.clone(), extent: None };
        let board = checker.board().filter(|_| checker.faults.is_empty());
        board.ok_or_else(|| Error::invalid(&self.source, checker.faults))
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
        let effects = self.effects(&jumps, &specials);
        let decks = self.decks();
        let labels = self.labels();
        let columns = self.columns();
        let (dice, mut rules) = self.rules()?;
        self.reconcile(&mut rules);
        let Extent { first, goal, last } = self.extent?;
        let moves = (last - first) * dice.iter().map(|die| die.faces.len() as i64).sum::<i64>();

        let mut board = Board {
            name: draft.name.clone(),
            description: draft.description.clone(),
            first: first as Square,
            start: start?,
            goal: goal as Square,
            last: last as Square,
            dice,
            faces: Vec::new(),
            rules,
            layout: Layout { columns, path: draft.path },
            jumps: jumps
                .iter()
                .map(|jump| Jump { from: jump.from as Square, to: jump.to as Square })
                .collect(),
            specials: specials.iter().map(|(&square, special)| (square, special.kind)).collect(),
            effects,
            decks,
            questions: draft.questions.clone(),
            labels,
            pace: draft.pace,
            colours: draft.colours.clone(),
            words: draft.words.clone(),
            cells: Vec::new(),
        };
        board.faces = distinct(board.thrown_dice().flat_map(|die| die.faces.iter().copied()));
        let (limit, ways) = limit_on_moves(&board);
        self.passed(draft.last.or(draft.goal)?.within(limit, moves * ways))?;
        self.throws_come_up(&board);
        board.cells = cells(&board, &landings, &specials);
        Some(board)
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
            let help = "set `overshoot` to `stay` or `bounce`, or remove `last`";
            self.fault(last.place, message, help);
        }
        self.passed(
            last.within(STEPS, last.value - first.value).and(last.within(NUMBER, last.value)),
        )?;
        Some(Extent { first: first.value, goal: goal.value, last: last.value })
    }

    fn on_board(
        &mut self,
        square: i64,
        place: Place,
        is_jump: bool,
        what: impl Fn() -> String,
    ) -> bool {
        let Some(Extent { first, goal, last }) = self.extent else { return true };
        let inside = (first..=last).contains(&square);
        if !inside {
            let other = match self.draft.goal_place() {
                Place::Flag(_) if is_jump && !matches!(place, Place::Flag(_)) => {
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
        let single = draft.sum().filter(|_| draft.rules.one_die_from.is_some());
        let single = 1..=single.map_or(0, |(_, sides)| sides as Face);
        let faces = distinct(written.iter().flat_map(|die| die.shape.listed()).chain(single));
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

/// The limit that holds for the board's moves, and the most ways in which one of them can go.
fn limit_on_moves(board: &Board) -> (Limit, i64) {
    let forks = board.effects.iter().filter(|(_, effect)| effect.fork().is_some());
    let widest = forks.map(|(&square, _)| board.way_count(square)).max().unwrap_or(1);
    let ways = i64::from(widest) * if board.rules.quiz == Quiz::None { 1 } else { 2 };
    if board.has_choices() {
        (CHOICE_MOVES, ways)
    } else if board.has_effects() {
        (LINKS, ways)
    } else {
        (MOVES, 1)
    }
}

/// `landings` has an entry for each of the board's jumps.
fn cells(
    board: &Board,
    landings: &[i64],
    specials: &BTreeMap<Square, WrittenSpecial>,
) -> Vec<Cell> {
    let plain = |landing| Cell {
        landing,
        special: None,
        misses: 0,
        starts_jump: false,
        holds_marker: true,
    };
    let mut cells: Vec<_> = (board.first..board.last + 1).map(plain).collect();
    for (jump, &landing) in board.jumps.iter().zip(landings) {
        let holds_marker = jump.from == board.start
            || board.rules.jumping == Jumping::NextTurn
            || board.asks_on(jump.from);
        cells[board.offset(jump.from)] =
            Cell { starts_jump: true, holds_marker, ..plain(landing as Square) };
    }
    if board.rules.jumping == Jumping::Once {
        for jump in &board.jumps {
            cells[board.offset(jump.to)].holds_marker = true;
        }
    }
    for (&square, special) in specials {
        let cell = &mut cells[board.offset(square)];
        cell.special = Some(special.kind);
        cell.misses = special.misses;
    }
    cells
}

/// Ascending.
fn distinct(faces: impl IntoIterator<Item = Face>) -> Vec<Face> {
    BTreeSet::from_iter(faces).into_iter().collect()
}

//! Where the generator may put a jump.

use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::board::grid::Grid;
use crate::board::{Board, Jump, JumpKind, Square};

/// How many places are tried for a new jump, and for moving one.
const PROPOSALS_A_JUMP: usize = 2000;
const PROPOSALS_A_CHANGE: usize = 60;

/// Draws whole numbers in a way that no release of a library can change.
pub struct Picker(ChaCha8Rng);

impl Picker {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn pick(&mut self, range: RangeInclusive<u32>) -> u32 {
        let count = u64::from(range.end().saturating_sub(*range.start())) + 1;
        range.start() + (self.0.next_u64() % count) as u32
    }
}

/// Whether it crosses rows, and so is easily followed.
pub(super) fn is_steep(grid: &Grid, jump: Jump) -> bool {
    let (from, to) = (grid.cell(jump.from), grid.cell(jump.to));
    from.1 != to.1 && from.0.abs_diff(to.0) <= 2 * from.1.abs_diff(to.1)
}

/// Whether it does nothing and says nothing, so that a jump's end can go there.
pub(super) fn is_bare(board: &Board, square: Square) -> bool {
    board.special(square).is_none()
        && board.effect(square).is_none()
        && !board.labels.contains_key(&square)
}

/// Where jumps may go. With `neat`, only where a designer would put them.
pub(super) struct Placer<'a> {
    base: &'a Board,
    ladders: usize,
    snakes: usize,
    grid: Grid,
    pub picker: Picker,
    pub neat: bool,
}

impl<'a> Placer<'a> {
    pub fn new(base: &'a Board, ladders: usize, snakes: usize, seed: u64) -> Self {
        let grid = Grid::above_bay(base);
        Self { base, ladders, snakes, grid, picker: Picker::new(seed), neat: true }
    }

    fn steps(&self) -> u32 {
        self.base.goal - self.base.start
    }

    /// The squares that jump number `index` may start on. Each has a stretch, so they spread out.
    fn stretch(&self, index: usize) -> (JumpKind, RangeInclusive<Square>) {
        let Board { start, goal, last, .. } = self.base;
        let row = self.grid.columns.min(self.steps() / 3);
        let (kind, place, count) = match index.checked_sub(self.ladders) {
            None => (JumpKind::Ladder, index, self.ladders),
            Some(place) => (JumpKind::Snake, place, self.snakes),
        };
        // Without a snake on the last square, a marker beyond the goal could be stuck there.
        if last > goal && kind == JumpKind::Snake && place + 1 == count {
            return (kind, *last..=*last);
        }
        if !self.neat {
            return (kind, start + 1..=goal - 1);
        }
        let (low, high) = match kind {
            JumpKind::Ladder => (start + 1, goal - 1 - row),
            JumpKind::Snake => (start + 1 + row, goal - 1),
        };
        let length = high.saturating_sub(low) as usize;
        let edge = |halves: usize| low + (length * halves.min(2 * count) / (2 * count)) as u32;
        (kind, edge((2 * place).saturating_sub(1))..=edge(2 * place + 3))
    }

    /// A new place for jump number `index`, which may or may not be allowed.
    fn propose(&mut self, index: usize, old: Option<Jump>) -> Jump {
        let (kind, stretch) = self.stretch(index);
        let longest = self.steps() * if self.neat { 7 } else { 10 } / 10;
        let style = self.picker.pick(0..=3);
        let mut nudge = |square: Square| (square + self.picker.pick(0..=6)).saturating_sub(3);
        match (old, style) {
            (Some(old), 0) => Jump { to: nudge(old.to), ..old },
            (Some(old), 1) => Jump { from: nudge(old.from), ..old },
            _ => {
                let from = self.picker.pick(stretch);
                let reach = self.picker.pick(1..=longest);
                let length = self.picker.pick(1..=if old.is_some() { longest } else { reach });
                match kind {
                    JumpKind::Ladder => Jump { from, to: from + length },
                    JumpKind::Snake => Jump { from, to: from.saturating_sub(length) },
                }
            }
        }
    }

    /// Whether `jump` can be number `index`, in place of any that has that number now.
    fn allows(&self, jumps: &[Jump], index: usize, jump: Jump) -> bool {
        let (kind, stretch) = self.stretch(index);
        let others = jumps.iter().take(index).chain(jumps.iter().skip(index + 1)).copied();
        let is_free = |square: Square| {
            let is_inside = (self.base.start + 1..self.base.goal).contains(&square);
            let starts_beyond_goal = square > self.base.goal && square == jump.from;
            let is_unused = others.clone().all(|other| other.from != square && other.to != square);
            (is_inside || starts_beyond_goal) && is_bare(self.base, square) && is_unused
        };
        let fits_its_place =
            jump.from != jump.to && jump.kind() == kind && stretch.contains(&jump.from);
        let is_sound = fits_its_place && is_free(jump.from) && is_free(jump.to);
        is_sound && (!self.neat || self.is_neat(jump, &others.collect::<Vec<_>>()))
    }

    /// It is steep, varies the lengths, starts apart from its like, and makes no tangle.
    fn is_neat(&self, jump: Jump, others: &[Jump]) -> bool {
        let length = |jump: Jump| jump.from.abs_diff(jump.to);
        let is_long = |jump: Jump| length(jump) * 5 > self.steps();
        let alike = others.iter().filter(|&&other| is_long(other) == is_long(jump)).count();
        let is_apart =
            |other: &Jump| other.kind() != jump.kind() || other.from.abs_diff(jump.from) > 1;
        let count = self.ladders + self.snakes;
        let most_crossings = 1 + count / 10;
        let crossed = |one: Jump| {
            others.iter().filter(move |&&other| other != one && self.crosses(one, other))
        };
        is_steep(&self.grid, jump)
            && length(jump) * 10 <= self.steps() * 7
            && alike < count - count / 4
            && others.iter().all(is_apart)
            && crossed(jump).count() <= most_crossings
            && crossed(jump).all(|&other| crossed(other).count() < most_crossings)
    }

    fn crosses(&self, one: Jump, other: Jump) -> bool {
        let point = |square| <[u32; 2]>::from(self.grid.cell(square)).map(i64::from);
        let side = |line: Jump, square| {
            let [x0, y0] = point(line.from);
            let [x1, y1] = point(line.to);
            let [x, y] = point(square);
            ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)).signum()
        };
        side(one, other.from) * side(one, other.to) <= 0
            && side(other, one.from) * side(other, one.to) <= 0
            && (side(one, other.from), side(one, other.to)) != (0, 0)
    }

    fn scatter(&mut self) -> Option<Vec<Jump>> {
        let mut jumps = Vec::new();
        for index in 0..self.ladders + self.snakes {
            let placed = (0..PROPOSALS_A_JUMP).find_map(|_| {
                Some(self.propose(index, None)).filter(|&jump| self.allows(&jumps, index, jump))
            });
            jumps.push(placed?);
        }
        Some(jumps)
    }

    /// A first set of jumps; a crowded board gives up on neatness.
    pub fn begin(&mut self) -> Option<Vec<Jump>> {
        (0..10).find_map(|attempt| {
            self.neat &= attempt < 5;
            self.scatter()
        })
    }

    pub fn changed(&mut self, jumps: &[Jump]) -> Vec<Jump> {
        let mut changed = jumps.to_vec();
        if jumps.is_empty() {
            return changed;
        }
        for _ in 0..PROPOSALS_A_CHANGE {
            let index = self.picker.pick(0..=jumps.len() as u32 - 1) as usize;
            let jump = self.propose(index, Some(jumps[index]));
            if jump != jumps[index] && self.allows(jumps, index, jump) {
                changed[index] = jump;
                break;
            }
        }
        changed
    }
}

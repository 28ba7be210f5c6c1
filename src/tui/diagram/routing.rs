//! Finds each arrow a way through the cells, across and down, with room on it for its label.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use ratatui::layout::{Margin, Position, Rect};
use unicode_width::UnicodeWidthStr;

use crate::tui::paint::index_in;

/// What each thing costs on a way.
const ACROSS: u32 = 10;
const DOWN: u32 = 18;
const TURN: u32 = 45;
const CROSSING: u32 = 110;
const BESIDE_A_BOX: u32 = 14;
const BESIDE_A_LABEL: u32 = 30;
const OFF_ITS_PORT: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Way {
    Up,
    Right,
    Down,
    Left,
}

impl Way {
    const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn is_across(self) -> bool {
        matches!(self, Self::Right | Self::Left)
    }

    pub fn back(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// Off the screen, it wraps round to a cell that no area holds.
    fn from(self, Position { x, y }: Position) -> Position {
        match self {
            Self::Up => Position::new(x, y.wrapping_sub(1)),
            Self::Right => Position::new(x.wrapping_add(1), y),
            Self::Down => Position::new(x, y.wrapping_add(1)),
            Self::Left => Position::new(x.wrapping_sub(1), y),
        }
    }
}

/// One arrow's way.
pub struct Wire {
    /// Each cell, with the way in which it is entered. The last holds the arrowhead.
    pub cells: Vec<(Position, Way)>,
    pub label: Rect,
    pub cost: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Free,
    /// A straight line, which another may cross.
    Line {
        is_across: bool,
    },
    Label,
    Taken,
}

/// The cells of a diagram, and what is in them so far.
pub struct Breadboard<'a> {
    area: Rect,
    boxes: &'a [Rect],
    uses: Vec<Use>,
}

/// Where a search has got to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Head {
    at: Position,
    way: Way,
    stage: Stage,
}

/// Where a head is, along the way from its label.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Stage {
    Before,
    On,
    After,
}

/// How a search came to a head.
#[derive(Clone, Copy)]
struct Arrival {
    before: Option<Head>,
    cost: u32,
    label: Option<Rect>,
}

/// What is to be joined.
pub struct Errand<'a> {
    pub from: Rect,
    pub to: Rect,
    pub label: &'a str,
    /// Whether there is an arrow back, so that each keeps to its left.
    pub is_paired: bool,
}

impl Errand<'_> {
    /// The cost of going `way` through the side of `boxed` at this cell, if that is allowed.
    fn port(&self, boxed: Rect, at: Position, way: Way) -> Option<u32> {
        let (place, length) = if way.is_across() {
            (at.y - boxed.y, boxed.height)
        } else {
            (at.x - boxed.x, boxed.width)
        };
        let (first, last) = if way.is_across() { (0, length - 1) } else { (1, length - 2) };
        let best = match way {
            _ if !self.is_paired => length / 2,
            Way::Right | Way::Up => first,
            Way::Left | Way::Down => last,
        };
        (first..=last).contains(&place).then(|| OFF_ITS_PORT * u32::from(place.abs_diff(best)))
    }

    /// No way from `at` costs less.
    fn least_to_go(&self, at: Position) -> u32 {
        let gap = |at: u16, low: u16, high: u16| {
            u32::from(at.abs_diff(at.clamp(low.saturating_sub(1), high)))
        };
        ACROSS * gap(at.x, self.to.x, self.to.right())
            + DOWN * gap(at.y, self.to.y, self.to.bottom())
    }

    /// A label is best half way.
    fn aside(&self, label: Rect) -> u32 {
        let middle = |area: Rect| [area.x + area.right(), area.y + area.bottom()];
        let [from, to, own] = [self.from, self.to, label].map(middle);
        (0..2).map(|axis| u32::from(own[axis].abs_diff(from[axis].midpoint(to[axis])))).sum()
    }
}

impl<'a> Breadboard<'a> {
    pub fn new(area: Rect, boxes: &'a [Rect]) -> Self {
        let mut sheet = Self { area, boxes, uses: vec![Use::Free; area.area() as usize] };
        for at in boxes.iter().flat_map(|boxed| boxed.positions()) {
            sheet.set(at, Use::Taken);
        }
        sheet
    }

    fn get(&self, at: Position) -> Use {
        index_in(self.area, at).map_or(Use::Taken, |index| self.uses[index])
    }

    fn set(&mut self, at: Position, used: Use) {
        if let Some(index) = index_in(self.area, at) {
            self.uses[index] = used;
        }
    }

    fn is_beside_a_box(&self, at: Position) -> bool {
        self.boxes.iter().any(|boxed| boxed.outer(Margin::new(1, 1)).contains(at))
    }

    /// A label that touches a box or another line could be taken for theirs.
    fn crowding(&self, label: Rect) -> u32 {
        let ends = [Way::Left.from(label.as_position()), Position::new(label.right(), label.y)];
        let touched =
            ends.into_iter().filter(|&end| self.area.contains(end) && self.get(end) != Use::Free);
        BESIDE_A_LABEL
            * (touched.count() as u32
                + u32::from(label.positions().any(|at| self.is_beside_a_box(at))))
    }

    /// The cost of going `way` into a cell, if that is allowed.
    fn entry(&self, at: Position, way: Way) -> Option<u32> {
        let is_beside_label =
            [Way::Left, Way::Right].iter().any(|side| self.get(side.from(at)) == Use::Label);
        let crowding = BESIDE_A_BOX * u32::from(self.is_beside_a_box(at))
            + BESIDE_A_LABEL * u32::from(is_beside_label);
        let plain = crowding + if way.is_across() { ACROSS } else { DOWN };
        match self.get(at) {
            Use::Free => Some(plain),
            Use::Line { is_across } if is_across != way.is_across() => Some(plain + CROSSING),
            _ => None,
        }
    }

    /// Where a label lies that is entered going `way` from `at`, and the cell where the way leaves it.
    fn label(&self, at: Position, way: Way, width: u16) -> Option<(Rect, Position)> {
        let next = way.from(at);
        let (x, last) = match way {
            Way::Right => (next.x, Position::new(next.x + width - 1, next.y)),
            Way::Left => (at.x.checked_sub(width)?, Position::new(at.x - width, next.y)),
            Way::Up | Way::Down => (next.x.checked_sub(width / 2)?, next),
        };
        let place = Rect { x, y: next.y, width, height: 1 };
        // Two labels side by side would read as one number.
        let ends = [Way::Left.from(place.as_position()), Position::new(place.right(), place.y)];
        let is_apart = ends.iter().all(|&end| self.get(end) != Use::Label);
        let is_free =
            self.area.contains(next) && place.positions().all(|cell| self.get(cell) == Use::Free);
        (is_apart && is_free).then_some((place, last))
    }

    /// What can follow `head`, each with what it adds. Without `turns`, it goes straight on.
    fn onward(&self, head: Head, turns: bool, errand: &Errand) -> Vec<(Head, u32, Option<Rect>)> {
        let mut onward = Vec::new();
        let stage = if head.stage == Stage::Before { Stage::Before } else { Stage::After };
        for way in
            Way::ALL.into_iter().filter(|&way| way == head.way || turns && way != head.way.back())
        {
            let turn = TURN * u32::from(way != head.way);
            let at = way.from(head.at);
            onward.extend(
                self.entry(at, way).map(|cost| (Head { at, way, stage }, turn + cost, None)),
            );
            let width = errand.label.width() as u16;
            if let Some((place, at)) =
                self.label(head.at, way, width).filter(|_| stage == Stage::Before)
            {
                let length = if way.is_across() { ACROSS * u32::from(width) } else { DOWN };
                let cost = turn + length + self.crowding(place) + errand.aside(place);
                onward.push((Head { at, way, stage: Stage::On }, cost, Some(place)));
            }
        }
        onward
    }

    /// The cheapest way, by the A* search. It is then taken.
    pub fn route(&mut self, errand: &Errand) -> Option<Wire> {
        let mut legs = HashMap::<Head, Arrival>::new();
        let mut queue = BinaryHeap::new();
        for (at, way) in errand.from.positions().flat_map(|at| Way::ALL.map(|way| (at, way))) {
            let head = Head { at, way, stage: Stage::Before };
            if let Some(cost) = errand.port(errand.from, at, way) {
                legs.insert(head, Arrival { before: None, cost, label: None });
                queue.push(Reverse((cost, false, head)));
            }
        }
        while let Some(Reverse((estimate, has_arrived, head))) = queue.pop() {
            if has_arrived {
                return self.take(head, estimate, &legs);
            }
            let leg = legs[&head];
            // A corner or an arrowhead needs a cell of its own.
            let is_open = self.get(head.at) == Use::Free && head.stage != Stage::On;
            let ahead = head.way.from(head.at);
            if is_open && head.stage == Stage::After && errand.to.contains(ahead) {
                let port = errand.port(errand.to, ahead, head.way);
                queue.extend(port.map(|port| Reverse((leg.cost + port, true, head))));
            }
            for (next, added, label) in self.onward(head, is_open, errand) {
                let cost = leg.cost + added;
                if legs.get(&next).is_none_or(|known| cost < known.cost) {
                    legs.insert(next, Arrival { before: Some(head), cost, label });
                    queue.push(Reverse((cost + errand.least_to_go(next.at), false, next)));
                }
            }
        }
        None
    }

    fn take(&mut self, last: Head, cost: u32, legs: &HashMap<Head, Arrival>) -> Option<Wire> {
        let heads: Vec<_> = std::iter::successors(Some(last), |head| legs[head].before).collect();
        let label = heads.iter().find_map(|head| legs[head].label)?;
        let cells: Vec<_> = heads.iter().rev().skip(1).map(|head| (head.at, head.way)).collect();
        for (index, &(at, way)) in cells.iter().enumerate() {
            let goes_on = cells.get(index + 1).is_some_and(|&(_, next)| next == way);
            let is_crossable = goes_on && self.get(at) == Use::Free;
            let line = Use::Line { is_across: way.is_across() };
            self.set(at, if is_crossable { line } else { Use::Taken });
        }
        for at in label.positions() {
            self.set(at, Use::Label);
        }
        Some(Wire { cells, label, cost })
    }
}

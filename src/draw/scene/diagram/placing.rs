//! Where the states of a diagram stand: along a line, round a ring, or on a grid.

use std::f64::consts::TAU;

use rand::RngExt;

use super::Diagram;
use crate::base::bulk::Order;
use crate::base::random::stream;
use crate::draw::scene::{Area, Point, clockwise};
use crate::markov::StateId;

/// What each blemish costs, where a short arrow costs 1.
const CROSSING: f64 = 1.6;
const OVER_A_STATE: f64 = 3.0;
const STRANGER_IN_A_CLASS: f64 = 4.0;
const AGAINST_THE_FLOW: f64 = 0.25;
const SPRAWL: f64 = 0.1;
const OUT_OF_ORDER: f64 = 0.02;
/// About how many pairs of arrows one search may look at.
const SEARCH_WORK: usize = 2_000_000;

/// In any unit that is as wide as it is high.
#[derive(Clone, Copy)]
pub struct Room {
    /// Where the middle of a state may lie.
    pub middles: Area,
    /// Neighbours are at least so far apart, across or down.
    pub least_pitch: Point,
    pub most_pitch: Point,
    /// Whether arrows run only across and down.
    pub is_square: bool,
}

impl Room {
    /// Row after row, turning back at each end, so that a path winds through it.
    fn grid(&self, columns: usize, rows: usize) -> Vec<Point> {
        let gaps = Point::new(columns as f64 - 1.0, rows as f64 - 1.0);
        let pitch =
            self.middles.size.component_div(&gaps.sup(&Point::repeat(1.0))).inf(&self.most_pitch);
        let slot = |index: usize| {
            let row = index / columns;
            let along = index % columns;
            let column = if row.is_multiple_of(2) { along } else { columns - 1 - along };
            self.middles.middle()
                + (Point::new(column as f64, row as f64) - gaps / 2.0).component_mul(&pitch)
        };
        (0..columns * rows).map(slot).collect()
    }

    /// Clockwise, with a flat top.
    fn ring(&self, count: usize) -> Vec<Point> {
        let on_circle = |index: usize| clockwise(TAU * (index as f64 - 0.5) / count as f64);
        let circle: Vec<_> = (0..count).map(on_circle).collect();
        let bounds = Area::holding(circle.iter().copied());
        let largest = bounds.size * self.most_pitch.max() / (circle[1] - circle[0]).norm();
        let scale = self.middles.size.inf(&largest).component_div(&bounds.size);
        let scale = scale.inf(&Point::repeat(1.6 * scale.min()));
        circle
            .iter()
            .map(|point| self.middles.middle() + (point - bounds.middle()).component_mul(&scale))
            .collect()
    }

    fn centred(&self, slots: &[Point]) -> Vec<Point> {
        let shift = self.middles.middle() - Area::holding(slots.iter().copied()).middle();
        slots.iter().map(|slot| slot + shift).collect()
    }

    fn holds(&self, slots: &[Point]) -> bool {
        let are_apart = |one: &Point, other: &Point| {
            let apart = (one - other).abs().add_scalar(1e-6).component_div(&self.least_pitch);
            if self.is_square { apart.max() >= 1.0 } else { apart.norm() >= 1.0 }
        };
        let is_clear = |(index, slot)| slots[..index].iter().all(|other| are_apart(slot, other));
        self.middles.size.min() >= 0.0 && slots.iter().enumerate().all(is_clear)
    }
}

impl Diagram {
    /// The middle of each state along one line, if the chain is a path and that fits.
    pub fn line(&self, room: &Room) -> Option<Vec<Point>> {
        let path = self.path()?;
        let slots = room.grid(self.nodes.len(), 1);
        let slot = |state| path.iter().position(|&other| other == state).map(|place| slots[place]);
        room.holds(&slots).then(|| self.states().map(slot).collect())?
    }

    /// Each gives the middle of every state. The clearest is first.
    pub fn placements(&self, room: &Room) -> Vec<Vec<Point>> {
        if let Some(line) = self.line(room) {
            return vec![line];
        }
        let count = self.nodes.len();
        let shapes = (2..=count)
            .flat_map(|columns| [0, 1].map(|spare| (columns, count.div_ceil(columns) + spare)));
        let is_snug = |&(columns, rows): &(usize, usize)| {
            rows > 1 && columns * rows <= (count * 3).div_ceil(2) + 1
        };
        let grids = shapes.filter(is_snug).map(|(columns, rows)| room.grid(columns, rows));
        let ring = (count > 2).then(|| room.ring(count));
        let fitting = ring.into_iter().chain(grids).filter(|slots| room.holds(slots));
        let mut found: Vec<_> = fitting.map(|slots| self.arrange(slots, room)).collect();
        found.order_by(|one, other| one.0.total_cmp(&other.0));
        found.into_iter().map(|(_, slots)| room.centred(&slots[..count])).collect()
    }

    /// Swaps slots by simulated annealing, the same way each time. The states take the first ones.
    fn arrange(&self, mut slots: Vec<Point>, room: &Room) -> (f64, Vec<Point>) {
        let nearest =
            slots[1..].iter().map(|slot| (slot - slots[0]).norm()).fold(f64::INFINITY, f64::min);
        let cost = |slots: &[Point]| self.cost(slots, nearest, room);
        let tries = (SEARCH_WORK / (self.pairs.len() + self.nodes.len()).pow(2)).clamp(200, 4000);
        let mut random = stream(0, 0);
        let mut now = cost(&slots);
        let mut best = (now, slots.clone());
        for left in (0..tries).rev() {
            let one = random.random_range(0..self.nodes.len());
            let other = random.random_range(0..slots.len());
            slots.swap(one, other);
            let tried = cost(&slots);
            let heat = 1.5 * left as f64 / tries as f64;
            if tried <= now - heat * random.random::<f64>().ln() {
                now = tried;
            } else {
                slots.swap(one, other);
            }
            if now < best.0 - 1e-9 {
                best = (now, slots.clone());
            }
        }
        best
    }

    /// `unit` is the distance between neighbouring slots.
    fn cost(&self, at: &[Point], unit: f64, room: &Room) -> f64 {
        let mut cost = 0.0;
        for (index, &pair @ (one, other)) in self.pairs.iter().enumerate() {
            let step = at[other] - at[one];
            cost += if room.is_square { step.abs().sum() } else { step.norm() } / unit;
            let crossed = self.pairs[..index].iter().filter(|&&earlier| cross(at, pair, earlier));
            cost += CROSSING * crossed.count() as f64;
            let is_in_the_way = |&state: &StateId| {
                let along = (at[state] - at[one]).dot(&step) / step.norm_squared();
                (0.01..0.99).contains(&along)
                    && (at[one] + step * along - at[state]).norm() < 0.3 * unit
            };
            cost += OVER_A_STATE * self.states().filter(is_in_the_way).count() as f64;
        }
        for group in &self.groups {
            let area = Area::holding(group.iter().map(|&state| at[state])).grown(0.3 * unit);
            let inside = self.states().filter(|&state| area.distance_to(at[state]) == 0.0);
            cost += STRANGER_IN_A_CLASS * (inside.count() - group.len()) as f64;
        }
        let reading = |state: StateId| at[state].x + 2.0 * at[state].y;
        let class = |state: StateId| self.nodes[state].class;
        let leaving = self.arrows.iter().filter(|arrow| class(arrow.from) != class(arrow.to));
        let backwards =
            leaving.filter(|arrow| (at[arrow.to] - at[arrow.from]).min() < -0.01 * unit);
        let inversions = self.pairs.iter().filter(|&&(one, other)| reading(one) > reading(other));
        let first =
            (reading(StateId::new(0)) - room.middles.corner.x - 2.0 * room.middles.corner.y)
                / room.middles.size.sum();
        cost + SPRAWL * Area::holding(at[..self.nodes.len()].iter().copied()).size.sum() / unit
            + AGAINST_THE_FLOW * backwards.count() as f64
            + OUT_OF_ORDER * (inversions.count() as f64 + first)
    }
}

/// Whether the straight lines between two pairs of states cross.
fn cross(at: &[Point], one: (StateId, StateId), other: (StateId, StateId)) -> bool {
    let splits = |(from, to): (StateId, StateId), (left, right): (StateId, StateId)| {
        let side = |state: StateId| (at[to] - at[from]).perp(&(at[state] - at[from]));
        side(left) * side(right) < -1e-6
    };
    splits(one, other) && splits(other, one)
}

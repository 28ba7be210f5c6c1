//! Where everything in a drawn diagram lies. Lengths are in sizes of its font.

use std::f64::consts::TAU;

use crate::draw::art::font;
use crate::draw::scene::diagram::{Arrow, Diagram, Room};
use crate::draw::scene::{Area, Point, clockwise, perpendicular};
use crate::markov::StateId;

pub const LABEL_SIZE: f64 = 0.85;
const NODE_HEIGHT: f64 = 2.7;
const NARROWEST_NODE: f64 = 3.1;
const LOOP_RADIUS: f64 = 0.85;
/// The points along one arrow.
const SAMPLES: usize = 120;
/// Between an arrow's ends and its states.
const CLEARANCE: f64 = 0.16;

pub struct Blueprint {
    /// By state.
    pub nodes: Vec<Area>,
    /// One for each of the diagram's arrows.
    pub curves: Vec<ArrowPath>,
    bounds: Area,
}

#[derive(Clone)]
pub struct ArrowPath {
    pub points: Vec<Point>,
    pub label: Area,
}

/// How far `point` lies outside a state, whose ends are round.
pub fn outside(node: &Area, point: Point) -> f64 {
    node.grown(-NODE_HEIGHT / 2.0).distance_to(point) - NODE_HEIGHT / 2.0
}

fn node_size(name: &str) -> Point {
    Point::new((font::extent(name).x + 1.5).max(NARROWEST_NODE), NODE_HEIGHT)
}

fn label_size(arrow: &Arrow) -> Point {
    font::extent(&arrow.label) * LABEL_SIZE + Point::new(0.4, 0.45)
}

/// `crowding` is from 1, for the least room that an arrow needs, upwards.
pub fn room(diagram: &Diagram, size: Point, crowding: f64) -> Room {
    let node =
        diagram.nodes.iter().fold(Point::zeros(), |most, node| most.sup(&node_size(&node.name)));
    let label = diagram.arrows.iter().map(|arrow| label_size(arrow).x).fold(0.0, f64::max);
    let margin = node / 2.0
        + Point::new((label - node.x / 2.0).max(0.9), if diagram.has_loops() { 2.7 } else { 1.3 });
    let least_pitch = node + Point::new(label + 1.3, 3.2) * crowding;
    let middles = Area { corner: margin, size: size - 2.0 * margin };
    Room { middles, least_pitch, most_pitch: Point::repeat(1.6 * least_pitch.x), is_square: false }
}

impl Blueprint {
    pub fn new(diagram: &Diagram, middles: &[Point], size: Point) -> Self {
        let sizes = diagram.nodes.iter().map(|node| node_size(&node.name));
        let nodes = middles.iter().zip(sizes).map(|(&middle, size)| Area::around(middle, size));
        let bounds = Area { corner: Point::zeros(), size };
        let mut plan = Self { nodes: nodes.collect(), curves: Vec::new(), bounds };
        // Each pass lays every arrow afresh, clear of all the others as they then lie.
        let nothing = ArrowPath {
            points: Vec::new(),
            label: Area::around(Point::repeat(-1e3), Point::zeros()),
        };
        plan.curves = vec![nothing.clone(); diagram.arrows.len()];
        for _ in 0..2 {
            for (index, arrow) in diagram.arrows.iter().enumerate() {
                plan.curves[index] = nothing.clone();
                let is_paired = diagram.arrow(arrow.to, arrow.from).is_some();
                let choices =
                    if arrow.is_loop() { plan.loops(arrow) } else { plan.arcs(arrow, is_paired) };
                let costed = choices
                    .into_iter()
                    .map(|(cost, curve)| (cost + plan.clutter(&curve.label), curve));
                plan.curves[index] = costed
                    .min_by(|one, other| one.0.total_cmp(&other.0))
                    .map_or(nothing.clone(), |best| best.1);
            }
        }
        plan
    }

    /// The part of a line that lies outside the arrow's own states.
    fn trimmed(&self, arrow: &Arrow, point: impl Fn(f64) -> Point) -> Vec<Point> {
        let is_clear = |point: &Point| {
            [arrow.from, arrow.to].iter().all(|&end| outside(&self.nodes[end], *point) > CLEARANCE)
        };
        (0..=SAMPLES).map(|step| point(step as f64 / SAMPLES as f64)).filter(is_clear).collect()
    }

    /// Each with its cost. Two arrows between the same states bend apart.
    fn arcs(&self, arrow: &Arrow, is_paired: bool) -> Vec<(f64, ArrowPath)> {
        let (from, to) = (self.nodes[arrow.from].middle(), self.nodes[arrow.to].middle());
        let left = -perpendicular(to - from).normalize();
        let size = label_size(arrow);
        let least = 0.5 + left.abs().dot(&size) * 0.75;
        let bends = if is_paired {
            vec![least, least + 2.5, least + 5.0]
        } else {
            vec![0.0, 2.5, -2.5, 5.5, -5.5]
        };
        let mut choices = Vec::new();
        for (rank, bend) in bends.into_iter().enumerate() {
            let pull = (from + to) / 2.0 + left * bend * 1.3;
            let points = self.trimmed(arrow, |share| {
                from.lerp(&pull, share).lerp(&pull.lerp(&to, share), share)
            });
            let cost = 1.5 * rank as f64 + self.obstruction(&points, [arrow.from, arrow.to]);
            for along in [0.47, 0.37, 0.57, 0.27, 0.66, 0.18] {
                let Some(&middle) = points.get((along * points.len() as f64) as usize) else {
                    continue;
                };
                let curve = ArrowPath { points: points.clone(), label: Area::around(middle, size) };
                choices.push((cost + 2.0 * (along - 0.45).abs(), curve));
            }
        }
        choices
    }

    /// One for each way that it might point, with upwards and outwards the cheapest.
    fn loops(&self, arrow: &Arrow) -> Vec<(f64, ArrowPath)> {
        let node = self.nodes[arrow.from];
        let size = label_size(arrow);
        let outward =
            (node.middle() - self.bounds.middle()).cap_magnitude(1.0) + Point::new(0.0, -0.1);
        let choice = |eighth: u8| {
            let way = clockwise(f64::from(eighth) * TAU / 8.0);
            let rim = node.middle()
                + Point::new(way.x.round() * (node.size.x - node.size.y) / 2.0, 0.0)
                + way * node.size.y / 2.0;
            let middle = rim + way * 0.6 * LOOP_RADIUS;
            let round = |share: f64| {
                let (sine, cosine) = (share * TAU).sin_cos();
                middle - (way * cosine + perpendicular(way) * sine) * LOOP_RADIUS
            };
            let points = self.trimmed(arrow, round);
            let label =
                Area::around(middle + way * (LOOP_RADIUS + way.abs().dot(&size) / 2.0), size);
            let ring = Area::around(middle, Point::repeat(2.0 * LOOP_RADIUS));
            let cost = self.crossings(&ring)
                + self.obstruction(&points, [arrow.from; 2])
                + 0.3 * way.x.abs()
                - 0.2 * outward.y * way.y
                - 0.1 * outward.x * way.x;
            (cost, ArrowPath { points, label })
        };
        (0..8).map(choice).collect()
    }

    /// What it costs that a line runs over states or labels, or off the sheet.
    fn obstruction(&self, points: &[Point], ends: [StateId; 2]) -> f64 {
        let some = || points.iter().step_by(3);
        let states = (0..self.nodes.len()).map(StateId::new).filter(|state| !ends.contains(state));
        let states =
            states.filter(|&state| some().any(|&at| outside(&self.nodes[state], at) < 0.5));
        let labels = self.curves.iter().map(|curve| &curve.label);
        let labels = labels.filter(|label| some().any(|&point| label.distance_to(point) == 0.0));
        let is_off = some().any(|&point| self.bounds.grown(-0.6).distance_to(point) > 0.0);
        30.0 * (states.count() as f64 + f64::from(is_off)) + 0.5 * labels.count() as f64
    }

    /// What it costs that other arrows and their labels lie in `area`.
    fn crossings(&self, area: &Area) -> f64 {
        let near = area.grown(0.1);
        let cost = |curve: &ArrowPath| {
            let is_crossed =
                curve.points.iter().step_by(2).any(|&point| near.distance_to(point) == 0.0);
            f64::from(is_crossed) + 8.0 * f64::from(curve.label.overlaps(&near))
        };
        self.curves.iter().map(cost).sum()
    }

    fn clutter(&self, label: &Area) -> f64 {
        let states =
            self.nodes.iter().filter(|node| outside(node, label.middle()) < label.size.y / 2.0);
        self.crossings(label) + 20.0 * (states.count() as f64 + f64::from(!self.holds(label)))
    }

    fn holds(&self, label: &Area) -> bool {
        [label.corner, label.far_corner()]
            .iter()
            .all(|&corner| self.bounds.grown(0.1).distance_to(corner) == 0.0)
    }

    /// Whether every label is on the sheet, and none covers another.
    pub fn is_legible(&self) -> bool {
        let is_clear = |(index, curve): (usize, &ArrowPath)| {
            self.curves[..index].iter().all(|other| !other.label.grown(-0.1).overlaps(&curve.label))
        };
        self.curves.iter().enumerate().all(is_clear)
            && self.curves.iter().all(|curve| self.holds(&curve.label))
    }
}

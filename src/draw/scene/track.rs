//! The line that a jump follows: straight for a ladder, winding for a snake.

use std::f64::consts::PI;
use std::ops::RangeInclusive;

use super::{Area, Point, perpendicular};

/// In squares: from one rung to the next, and from one bend of a snake to the next.
const RUNG_GAP: f64 = 0.27;
const HALF_WAVE: f64 = 1.1;

/// In squares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    pub from: Point,
    pub to: Point,
    /// How far the middle bends to the side, to keep clear of other jumps.
    pub bow: f64,
    /// How far each wave swings to the side.
    pub swing: f64,
}

impl Track {
    /// From end to end, in a straight line.
    pub fn length(&self) -> f64 {
        (self.to - self.from).norm()
    }

    pub fn rungs(&self) -> f64 {
        (self.length() / RUNG_GAP).round().max(3.0)
    }

    /// The point `share` of the way along.
    pub fn at(&self, share: f64) -> Point {
        let length = self.length().max(1e-9);
        let half_waves = f64::from((length / HALF_WAVE + 0.5) as u32).max(2.0);
        let wave = |height: f64, halves: f64| match height {
            0.0 => 0.0,
            _ => height * (share * halves * PI).sin(),
        };
        let aside = wave(self.bow, 1.0) + wave(self.swing, half_waves);
        self.from.lerp(&self.to, share) + perpendicular(self.to - self.from) * (aside / length)
    }

    /// The same track, measured from `origin`.
    pub fn relative_to(self, origin: Point) -> Self {
        Self { from: self.from - origin, to: self.to - origin, ..self }
    }

    /// The shares between which it may show in `area`; empty if it does not come near.
    pub fn stretch_in(&self, area: Area) -> RangeInclusive<f64> {
        let near = area.grown(0.5 + self.bow.abs() + self.swing.abs());
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            // Along an axis that it does not move on, the shares are infinite, with the right signs.
            let share_at = |edge: Point| (edge - self.from)[axis] / (self.to - self.from)[axis];
            let (one, other) = (share_at(near.corner), share_at(near.far_corner()));
            first = first.max(one.min(other));
            last = last.min(one.max(other));
        }
        first..=last
    }
}

/// A track as a painter sees it: in its own unit, and only as far as it shows.
pub struct Curve {
    track: Track,
    /// The size of a square.
    square: Point,
    stretch: RangeInclusive<f64>,
}

/// A place on a curve.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub at: Point,
    /// A unit step towards the curve's end.
    pub heading: Point,
    /// The distances to the curve's start and to its end.
    pub behind: f64,
    pub ahead: f64,
}

impl Joint {
    /// The point `along` the heading from here, and `aside` of it.
    pub fn offset(&self, along: f64, aside: f64) -> Point {
        self.at + self.heading * along + perpendicular(self.heading) * aside
    }

    /// A snake's thickness here, as a share of its thickest, where a square's side is `unit`.
    pub fn girth(&self, unit: f64) -> f64 {
        let tail = (1.5 * unit).min(0.65 * (self.behind + self.ahead));
        let taper = (self.ahead / tail).clamp(0.0, 1.0);
        let neck = 0.8 + 0.2 * (self.behind / (0.7 * unit)).min(1.0);
        neck * (0.1 + 0.9 * taper * (2.0 - taper))
    }
}

impl Curve {
    pub fn new(track: Track, square: Point, shown: Area) -> Self {
        Self { track, square, stretch: track.stretch_in(shown) }
    }

    pub fn length(&self) -> f64 {
        (self.track.to - self.track.from).component_mul(&self.square).norm()
    }

    pub fn joint(&self, share: f64) -> Joint {
        let point = |share| self.track.at(share).component_mul(&self.square);
        let at = point(share);
        Joint {
            at,
            heading: (point(share + 1e-6) - at).try_normalize(0.0).unwrap_or(Point::y()),
            behind: share * self.length(),
            ahead: (1.0 - share) * self.length(),
        }
    }

    /// Joints about `gap` apart. They stay where they are when the board scrolls.
    pub fn joints(&self, gap: f64) -> Vec<Joint> {
        let count = (self.length() / gap).round().max(1.0);
        self.steps(count, 0.0).collect()
    }

    /// Where a ladder has its rungs.
    pub fn rungs(&self) -> impl Iterator<Item = Joint> {
        self.steps(self.track.rungs(), 0.5)
    }

    /// The same, about `gap` apart, for a painter that has no room for them all.
    pub fn rungs_apart(&self, gap: f64) -> impl Iterator<Item = Joint> {
        self.steps((self.length() / gap).round().max(2.0), 0.5)
    }

    /// The joint `phase` of the way through each of `count` equal parts.
    fn steps(&self, count: f64, phase: f64) -> impl Iterator<Item = Joint> {
        let first = (self.stretch.start() * count - phase).ceil() as i64;
        let last = (self.stretch.end() * count - phase).floor() as i64;
        (first..=last).map(move |step| self.joint((step as f64 + phase) / count))
    }
}

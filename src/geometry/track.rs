//! The line that a jump follows: straight for a ladder, winding for a snake.

use std::f64::consts::PI;

use nalgebra::Vector2;

use crate::board::{Jump, JumpKind};

/// In any unit that is the same across and down.
pub type Point = Vector2<f64>;

#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub from: Point,
    pub to: Point,
    /// The half waves along it, and how far they swing to the side.
    bends: f64,
    swing: f64,
}

impl Track {
    /// `cell` is the size of a square.
    pub fn new(jump: Jump, from: Point, to: Point, cell: f64) -> Self {
        let length = (to - from).norm();
        let side = if jump.from.is_multiple_of(2) { 1.0 } else { -1.0 };
        let swing = if jump.kind() == JumpKind::Snake {
            side * (0.24 * cell).min(0.11 * length)
        } else {
            0.0
        };
        Self { from, to, bends: (length / cell / 1.15).round().max(2.0), swing }
    }

    pub fn length(&self) -> f64 {
        (self.to - self.from).norm()
    }

    /// A unit step to the side of the straight line.
    pub fn across(&self) -> Point {
        perpendicular((self.to - self.from) / self.length().max(1e-9))
    }

    /// The point `share` of the way along.
    pub fn at(&self, share: f64) -> Point {
        self.from.lerp(&self.to, share)
            + self.across() * self.swing * (share * self.bends * PI).sin()
    }

    /// A unit step along the track there.
    pub fn heading(&self, share: f64) -> Point {
        (self.at(share + 1e-6) - self.at(share)).try_normalize(0.0).unwrap_or(Point::y())
    }

    /// A snake's thickness there, as a share of its thickest.
    pub fn girth(share: f64) -> f64 {
        (1.0 - share.powi(3)).max(0.0) * 0.85 + 0.15
    }
}

pub fn perpendicular(step: Point) -> Point {
    Point::new(-step.y, step.x)
}

//! What words and signs keep off: the jumps, the pieces, and above all a jump's ends.

use crate::draw::scene::{Area, Point};

/// The hindrance of lying on what must stay in sight: other words, or the end of a jump.
pub const BARRED: usize = 1000;

/// A disc.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub at: Point,
    pub radius: f64,
    pub hindrance: usize,
}

impl Obstacle {
    /// Words may lie over it, if they must.
    pub fn soft(at: Point, radius: f64) -> Self {
        Self { at, radius, hindrance: 1 }
    }

    pub fn hard(at: Point, radius: f64) -> Self {
        Self { at, radius, hindrance: BARRED }
    }
}

/// Obstacles by the squares that they touch.
pub struct Obstacles {
    square: Point,
    /// The columns and rows of squares.
    counts: [usize; 2],
    by_square: Vec<Vec<Obstacle>>,
}

impl Obstacles {
    /// For a scene of `size` squares, each of the size `square`.
    pub fn new(size: Point, square: Point) -> Self {
        let counts: [usize; 2] = size.map(|squares| squares as usize + 1).into();
        Self { square, counts, by_square: vec![Vec::new(); counts[0] * counts[1]] }
    }

    /// The column and row at a point, or else the nearest.
    fn square_at(&self, point: Point) -> [usize; 2] {
        [0, 1].map(|axis| ((point[axis] / self.square[axis]) as usize).min(self.counts[axis] - 1))
    }

    pub fn extend(&mut self, obstacles: impl IntoIterator<Item = Obstacle>) {
        for obstacle in obstacles {
            let [left, top] = self.square_at(obstacle.at.add_scalar(-obstacle.radius));
            let [right, bottom] = self.square_at(obstacle.at.add_scalar(obstacle.radius));
            for row in top..=bottom {
                for near in &mut self.by_square[row * self.counts[0]..][left..=right] {
                    near.push(obstacle);
                }
            }
        }
    }

    /// Of those under `area`, which is within one square. Its plate is `margin` larger all round.
    pub fn hindrance(&self, area: Area, margin: f64) -> usize {
        let [column, row] = self.square_at(area.middle());
        let is_under = |near: &&Obstacle| {
            let margin = if near.hindrance == BARRED { margin } else { 0.0 };
            area.distance_to(near.at) < near.radius + margin
        };
        let near = self.by_square[row * self.counts[0] + column].iter();
        near.filter(is_under).map(|near| near.hindrance).sum()
    }
}

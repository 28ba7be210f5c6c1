//! Points and rectangles.

/// Across and down.
pub type Point = nalgebra::Vector2<f64>;

pub fn perpendicular(step: Point) -> Point {
    Point::new(-step.y, step.x)
}

/// The unit step that lies `angle` clockwise from straight up.
pub fn clockwise(angle: f64) -> Point {
    Point::new(angle.sin(), -angle.cos())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The top left one.
    pub corner: Point,
    pub size: Point,
}

impl Area {
    pub fn around(middle: Point, size: Point) -> Self {
        Self { corner: middle - size / 2.0, size }
    }

    /// The least one that holds all of `points`.
    pub fn holding(points: impl Iterator<Item = Point>) -> Self {
        let nothing = (Point::repeat(f64::INFINITY), Point::repeat(f64::NEG_INFINITY));
        let (corner, far) =
            points.fold(nothing, |(low, high), point| (low.inf(&point), high.sup(&point)));
        Self { corner, size: far - corner }
    }

    pub fn far_corner(&self) -> Point {
        self.corner + self.size
    }

    /// The point that lies these shares of the way across and down.
    pub fn at(&self, across: f64, down: f64) -> Point {
        self.corner + self.size.component_mul(&Point::new(across, down))
    }

    /// Its corners, clockwise from the top left and back to it.
    pub fn rim(&self) -> [Point; 5] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)].map(|(x, y)| self.at(x, y))
    }

    pub fn middle(&self) -> Point {
        self.at(0.5, 0.5)
    }

    /// With `margin` added on every side.
    pub fn grown(&self, margin: f64) -> Self {
        Self { corner: self.corner.add_scalar(-margin), size: self.size.add_scalar(2.0 * margin) }
    }

    pub fn scaled(&self, scale: Point) -> Self {
        Self { corner: self.corner.component_mul(&scale), size: self.size.component_mul(&scale) }
    }

    /// Zero for a point inside.
    pub fn distance_to(&self, point: Point) -> f64 {
        (point.sup(&self.corner).inf(&self.far_corner()) - point).norm()
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let overlaps_in = |axis: usize| {
            let gap = other.corner[axis] - self.corner[axis];
            -other.size[axis] < gap && gap < self.size[axis]
        };
        overlaps_in(1) && overlaps_in(0)
    }
}

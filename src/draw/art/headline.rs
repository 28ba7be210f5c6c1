//! Large words with a shadow.

use super::font;
use super::shape::{Drawing, Paint};
use crate::draw::scene::Point;

/// The room that `text` takes at size 1, with its accents, tails and shadow.
pub fn headline_extent(text: &str) -> Point {
    Point::new(font::extent(text).x + 0.1, 1.25)
}

pub fn headline(text: &str, room: Point, paint: Paint) -> Drawing {
    let size = room.component_div(&headline_extent(text)).min();
    let mut drawing = Drawing::default();
    for (shift, paint) in [(0.035, paint.darker(0.6)), (0.0, paint)] {
        let middle = (room / 2.0).add_scalar(shift * size);
        drawing.write(text, middle, size, paint);
    }
    drawing
}

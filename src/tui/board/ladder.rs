//! Ladders in cells: thin rails and rungs, so that the solid snakes stand out.
//!
//! Fonts have rails that stand upright, and rails that lean a column to a row. A ladder is made
//! of those if its ends can be moved within their squares to suit them, and otherwise of dots.

use super::mosaic::{CELL, DOT, Mosaic};
use crate::draw::scene::{Curve, Point, Route};

/// A ladder of signs may step aside, to make up for its slope, once in so many rows.
const ROWS_TO_A_STEP: f64 = 3.0;
/// In columns: a square of this side has so many dots that they make the finer ladder.
const LARGE: f64 = 8.0;

/// `square` is the size of a square, in columns.
pub fn draw(mosaic: &mut Mosaic, route: &Route, curve: &Curve, square: Point) {
    let may_be_signs = route.track.bow == 0.0 && (square.min() < LARGE || !mosaic.has_dots);
    match Rails::fit(route, square).filter(|_| may_be_signs) {
        Some(rails) => rails.draw(mosaic, route),
        None => draw_in_dots(mosaic, route, curve, square.min()),
    }
}

/// A ladder whose rungs are one to a row.
struct Rails {
    /// The cells in the middle of its two ends, as column and row.
    top: Point,
    bottom: Point,
    signs: [char; 3],
}

impl Rails {
    fn fit(route: &Route, square: Point) -> Option<Self> {
        let cells = square.component_div(&CELL);
        let mut ends = [route.track.from, route.track.to];
        if ends[0].y > ends[1].y {
            ends.reverse();
        }
        let [mut top, mut bottom] = ends.map(|end| end.component_mul(&cells).map(f64::floor));
        let rows = bottom.y - top.y;
        let wanted = ((bottom.x - top.x) / rows).round().clamp(-1.0, 1.0) * rows;

        // Each end may go wherever both its rails stay in its square.
        let within = |end: usize, column: f64| {
            let edge = ends[end].x.floor() * cells.x;
            column.min(edge + cells.x - 2.0).max(edge + 1.0)
        };
        top.x = within(0, top.x);
        bottom.x = within(1, top.x + wanted);
        top.x = within(0, bottom.x - wanted);

        let signs = match wanted {
            0.0 => ['├', '─', '┤'],
            ..0.0 => ['╱', '─', '╱'],
            _ => ['╲', '─', '╲'],
        };
        let steps = (bottom.x - top.x - wanted).abs();
        (rows > 0.0 && steps * ROWS_TO_A_STEP <= rows + 3.0).then_some(Self { top, bottom, signs })
    }

    fn draw(&self, mosaic: &mut Mosaic, route: &Route) {
        let Self { top, bottom, signs } = *self;
        for row in (top.y as u16..mosaic.rows()).map(f64::from).take_while(|&row| row <= bottom.y) {
            let middle = top.lerp(&bottom, (row - top.y) / (bottom.y - top.y)).x.round();
            for (column, sign) in [middle - 1.0, middle, middle + 1.0].into_iter().zip(signs) {
                mosaic.sign(Point::new(column, row).component_mul(&CELL), sign, route);
            }
        }
    }
}

/// `unit` is the side of a square, in columns. Without dots, a ladder is one line of `#`.
fn draw_in_dots(mosaic: &mut Mosaic, route: &Route, curve: &Curve, unit: f64) {
    let half = if mosaic.has_dots { (0.15 * unit).max(1.0) } else { 0.0 };
    let mut stamp = mosaic.stamp(route.color);
    for joint in curve.joints(DOT.x) {
        stamp.grain(joint.offset(0.0, half), DOT);
        stamp.grain(joint.offset(0.0, -half), DOT);
    }
    let steps = (half / DOT.x).ceil().max(1.0) as i32;
    for rung in curve.rungs_apart((0.27 * unit).max(2.4)) {
        for step in -steps..=steps {
            stamp.grain(rung.offset(0.0, half * f64::from(step) / f64::from(steps)), DOT);
        }
    }
    mosaic.lay_dots(stamp, '#', route);
}

//! Ladders in cells: thin rails and rungs on a quiet band, so that the solid snakes stand out.
//!
//! Cells are too coarse for slanted rungs. A steep ladder has level rungs, and a shallow one
//! has upright rungs.

use super::mosaic::{CELL, Mosaic};
use crate::scene::{Curve, Point, Route};
use crate::theme::{BLACK, Color, Theme, blend, ink_on};

/// In columns to a row: a ladder that leans more is shallow, and one that leans less is upright.
const SHALLOW: f64 = 3.6;
const UPRIGHT: f64 = 0.4;

/// `square` is the size of a square, in columns.
pub fn draw(mosaic: &mut Mosaic, route: &Route, curve: &Curve, square: Point, theme: &Theme) {
    let is_light = ink_on(theme.square) == BLACK;
    let band = blend(route.color, theme.background, if is_light { 0.45 } else { 0.65 });
    let wood = theme.legible(route.color, band);
    let mut ladder = Ladder { mosaic, wood, band, route, square };
    let heading = curve.joint(0.5).heading.component_div(&CELL);
    match heading.x / heading.y {
        lean if lean.abs() > SHALLOW => ladder.shallow(&crossings(curve, 0)),
        lean => ladder.steep(&crossings(curve, 1), lean),
    }
}

/// Each column (`axis` 0) or row (1) that the ladder passes, in order, and where it crosses that.
fn crossings(curve: &Curve, axis: usize) -> Vec<(i64, f64)> {
    let cells: Vec<_> =
        curve.joints(0.4).iter().map(|joint| joint.at.component_div(&CELL)).collect();
    let line = |cell: &Point| cell[axis].floor() as i64;
    let off_middle = |cell: &&Point| (cell[axis].rem_euclid(1.0) - 0.5).abs();
    let mut crossings: Vec<_> = cells
        .chunk_by(|one, next| line(one) == line(next))
        .filter_map(|cells| {
            cells.iter().min_by(|one, other| off_middle(one).total_cmp(&off_middle(other)))
        })
        .map(|cell| (line(cell), cell[1 - axis]))
        .collect();
    crossings.sort_by_key(|&(line, _)| line);
    crossings
}

struct Ladder<'a> {
    mosaic: &'a mut Mosaic,
    wood: Color,
    band: Color,
    route: &'a Route,
    square: Point,
}

impl Ladder<'_> {
    fn put(&mut self, column: i64, row: i64, symbol: char, is_on_band: bool) {
        let cell = Point::new(column as f64, row as f64).add_scalar(0.5);
        let Self { wood, band, route, .. } = *self;
        self.mosaic.sign(cell.component_mul(&CELL), symbol, |square| {
            let paper = if is_on_band { route.over(band, square) } else { square };
            (route.over(wood, paper), paper)
        });
    }

    fn steep(&mut self, rows: &[(i64, f64)], lean: f64) {
        let width =
            (0.27 * self.square.min() * (lean / 2.0).hypot(1.0)).max(lean.abs()).round().max(2.0);
        let (left_rail, right_rail) = match lean {
            _ if lean.abs() < UPRIGHT => ('├', '┤'),
            ..0.0 => ('╱', '╱'),
            _ => ('╲', '╲'),
        };
        for (index, &(row, middle)) in rows.iter().enumerate() {
            let mut left = middle - width / 2.0;
            if index == 0 || index + 1 == rows.len() {
                // An end lies plainly in one square.
                let edge = middle - middle.rem_euclid(self.square.x);
                left = left.min(edge + self.square.x - width - 1.0).max(edge);
            }
            let left = left.floor() as i64;
            let right = left + width as i64;
            for column in left + 1..right {
                self.put(column, row, '─', true);
            }
            self.put(left, row, left_rail, true);
            self.put(right, row, right_rail, true);
        }
    }

    /// Its rails are in the rows above and below the band.
    fn shallow(&mut self, columns: &[(i64, f64)]) {
        let height = (0.13 * self.square.min()).round().max(1.0);
        // A step just before an end would look like a loose plank.
        let inner = |index: usize| index.max(2).min(columns.len().saturating_sub(3));
        let top = |index: usize| (columns[inner(index)].1 - height / 2.0).round() as i64;
        for (index, &(column, _)) in columns.iter().enumerate() {
            // Where the band steps to another row, the two stretches overlap.
            let tops = [index.saturating_sub(1), index + 1].map(top);
            let rows = tops[0].min(tops[1])..tops[0].max(tops[1]) + height as i64;
            self.put(column, rows.start - 1, '▁', false);
            self.put(column, rows.end, '▔', false);
            for row in rows {
                self.put(column, row, if column % 2 == 0 { '│' } else { ' ' }, true);
            }
        }
    }
}

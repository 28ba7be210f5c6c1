//! A sheet of braille dots that keeps the background under it, which ratatui's canvas does not.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::scene::Point;
use crate::tui::paint::Painter;

/// What something is drawn with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nib {
    pub style: Style,
    /// Its sign where there is no braille.
    pub plain: char,
}

/// Two dots across and four down to a cell, which makes them about square.
pub struct Dots {
    area: Rect,
    cells: Vec<Option<(u8, Nib)>>,
}

impl Dots {
    pub fn new(area: Rect) -> Self {
        Self { area, cells: vec![None; area.area() as usize] }
    }

    fn size(&self) -> Point {
        Point::new(2.0 * f64::from(self.area.width), 4.0 * f64::from(self.area.height))
    }

    /// A cell has one colour, so a new nib takes the cell over.
    fn mark(&mut self, point: Point, nib: Nib) {
        let size = self.size();
        if !((0.0..size.x).contains(&point.x) && (0.0..size.y).contains(&point.y)) {
            return;
        }
        let (x, y) = (point.x as usize, point.y as usize);
        let bit = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]][x % 2][y % 4];
        let cell = &mut self.cells[y / 4 * usize::from(self.area.width) + x / 2];
        let bits = cell.filter(|&(_, owner)| owner == nib).map_or(0, |(bits, _)| bits);
        *cell = Some((bits | bit, nib));
    }

    pub fn disc(&mut self, center: Point, radius: f64, nib: Nib) {
        self.mark(center, nib);
        let span = |middle: f64| {
            ((middle - radius).floor() as i64..=(middle + radius) as i64)
                .map(|dot| dot as f64 + 0.5)
        };
        for point in span(center.y).flat_map(|y| span(center.x).map(move |x| Point::new(x, y))) {
            if (point - center).norm_squared() <= radius * radius {
                self.mark(point, nib);
            }
        }
    }

    pub fn paint(&self, painter: &mut Painter) {
        for (position, cell) in self.area.positions().zip(&self.cells) {
            if let (Some((bits @ 1.., nib)), Some(target)) =
                (cell, painter.buffer.cell_mut(position))
            {
                let braille = char::from_u32(0x2800 + u32::from(*bits)).unwrap_or(' ');
                target
                    .set_char(if painter.ascii { nib.plain } else { braille })
                    .set_style(nib.style);
            }
        }
    }
}

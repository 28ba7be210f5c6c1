//! Pictures go to the terminal in small patches, so that only what has changed is sent again.

use std::hash::{DefaultHasher, Hash, Hasher};

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use tiny_skia::{Pixmap, Transform};

use crate::art::{Drawing, Paint, Shape};
use crate::scene::{Area, Point};

/// Stands in each cell of a picture until something is drawn over it.
pub const PICTURED: &str = "\u{e000}";

/// Sixel comes in bands of six pixels, and six rows are always whole bands.
const PATCH: Size = Size::new(5, 6);

/// A drawing, whose origin is the top left corner of `area`.
pub struct Placement {
    pub area: Rect,
    pub drawing: Drawing,
    pub background: Paint,
}

/// A part of a picture that nothing covers.
pub struct Patch<'a> {
    pub cells: Rect,
    /// Where it lies in the drawing.
    area: Area,
    background: Paint,
    shapes: Vec<&'a Shape>,
    /// Patches with the same fingerprint look the same, and lie in the same place.
    pub fingerprint: u64,
}

fn fingerprint(of: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    hasher.finish()
}

impl Placement {
    /// `cell` is the size of a cell in pixels.
    pub fn patches(&self, frame: &Buffer, cell: Size) -> Vec<Patch<'_>> {
        let shapes: Vec<_> = (self.drawing.shapes.iter())
            .map(|shape| (shape, shape.bounds().grown(1.0), fingerprint(shape)))
            .collect();
        let patch = |cells: Rect| {
            let corner = Point::new((cells.x - self.area.x).into(), (cells.y - self.area.y).into());
            let area = Area { corner, size: Point::new(cells.width.into(), cells.height.into()) };
            let area = area.scaled(Point::new(cell.width.into(), cell.height.into()));
            let touching = shapes.iter().filter(|(_, bounds, _)| bounds.overlaps(&area));
            let (shapes, prints): (Vec<_>, Vec<_>) =
                touching.map(|&(shape, _, print)| (shape, print)).unzip();
            let background = self.background;
            let fingerprint = fingerprint((cells, self.area.as_position(), background, prints));
            Patch { cells, area, background, shapes, fingerprint }
        };
        self.blocks().flat_map(|block| uncovered(frame, block)).map(patch).collect()
    }

    fn blocks(&self) -> impl Iterator<Item = Rect> {
        let area = self.area;
        let tops = (area.top()..area.bottom()).step_by(PATCH.height.into());
        tops.flat_map(move |y| {
            let lefts = (area.left()..area.right()).step_by(PATCH.width.into());
            lefts.map(move |x| Rect::new(x, y, PATCH.width, PATCH.height).intersection(area))
        })
    }
}

/// The cells of `block` that still hold the picture, as rectangles.
fn uncovered(frame: &Buffer, block: Rect) -> Vec<Rect> {
    let mut parts: Vec<Rect> = Vec::new();
    for row in block.rows() {
        let is_pictured = |cell: &Rect| {
            frame.cell(cell.as_position()).is_some_and(|cell| cell.symbol() == PICTURED)
        };
        let cells: Vec<_> = row.columns().filter(is_pictured).collect();
        for run in cells.chunk_by(|one, next| one.right() == next.x) {
            let run = Rect { width: run.len() as u16, ..run[0] };
            let is_above =
                |part: &&mut Rect| (part.x, part.width, part.bottom()) == (run.x, run.width, run.y);
            match parts.iter_mut().find(is_above) {
                Some(part) => part.height += 1,
                None => parts.push(run),
            }
        }
    }
    parts
}

impl Patch<'_> {
    pub fn pixels(&self) -> Option<Pixmap> {
        let mut pixels = Pixmap::new(self.area.size.x as u32, self.area.size.y as u32)?;
        let [red, green, blue] = self.background.rgb;
        pixels.fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
        let corner = self.area.corner.cast::<f32>();
        for shape in &self.shapes {
            shape.paint(&mut pixels, Transform::from_translate(-corner.x, -corner.y));
        }
        Some(pixels)
    }
}

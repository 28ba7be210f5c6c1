//! Pictures go to the terminal in small patches, so that only what has changed is sent again.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use tiny_skia::{Pixmap, Transform};

use crate::draw::art::{Drawing, Paint, Shape};
use crate::draw::scene::{Area, Point};

/// Stands in each cell of a picture until something is drawn over it.
pub const PICTURED: &str = "\u{e000}";

/// Sixel comes in bands of six pixels, and six rows are always whole bands.
const PATCH: Size = Size::new(5, 6);

/// A drawing in two layers, whose origin is the top left corner of `area`.
pub struct Placement {
    pub area: Rect,
    pub backdrop: Arc<Layer>,
    pub front: Layer,
    pub background: Paint,
}

#[derive(Default)]
pub struct Layer(Vec<BoundedShape>);

struct BoundedShape {
    shape: Shape,
    bounds: Area,
    fingerprint: u64,
}

/// A part of a picture that nothing covers.
pub struct Patch<'a> {
    pub cells: Rect,
    /// Where it lies in the drawing.
    area: Area,
    background: Paint,
    backdrop: Vec<&'a BoundedShape>,
    front: Vec<&'a BoundedShape>,
    /// Patches with the same fingerprint look the same, and lie in the same place.
    pub fingerprint: u64,
    /// The same for its backdrop alone.
    pub backdrop_fingerprint: u64,
}

fn fingerprint(of: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    hasher.finish()
}

impl Hash for BoundedShape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}

impl Layer {
    pub fn of(drawing: Drawing) -> Self {
        let measured = |shape: Shape| BoundedShape {
            bounds: shape.bounds().grown(1.0),
            fingerprint: fingerprint(&shape),
            shape,
        };
        Self(drawing.shapes.into_iter().map(measured).collect())
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.0.iter().map(|bounded| bounded.shape.clone())
    }
}

fn touching<'a>(
    shapes: impl Iterator<Item = &'a BoundedShape>,
    area: Area,
) -> Vec<&'a BoundedShape> {
    shapes.filter(|shape| shape.bounds.overlaps(&area)).collect()
}

impl Placement {
    /// `cell` is the size of a cell in pixels.
    pub fn patches(&self, frame: &Buffer, cell: Size) -> Vec<Patch<'_>> {
        let Self { area: whole, background, .. } = *self;
        let in_drawing = |cells: Rect| {
            let corner = Point::new((cells.x - whole.x).into(), (cells.y - whole.y).into());
            let area = Area { corner, size: Point::new(cells.width.into(), cells.height.into()) };
            area.scaled(Point::new(cell.width.into(), cell.height.into()))
        };
        let mut patches = Vec::new();
        for y in (whole.top()..whole.bottom()).step_by(PATCH.height.into()) {
            let band = Rect { y, height: PATCH.height, ..whole }.intersection(whole);
            let in_band = [&*self.backdrop, &self.front]
                .map(|layer| touching(layer.0.iter(), in_drawing(band)));
            let lefts = (band.left()..band.right()).step_by(PATCH.width.into());
            let blocks = lefts.map(|x| Rect { x, width: PATCH.width, ..band }.intersection(band));
            for cells in blocks.flat_map(|block| uncovered(frame, block)) {
                let area = in_drawing(cells);
                let [backdrop, front] =
                    in_band.each_ref().map(|shapes| touching(shapes.iter().copied(), area));
                let backdrop_fingerprint =
                    fingerprint((cells, whole.as_position(), cell, background, &backdrop));
                patches.push(Patch {
                    cells,
                    area,
                    background,
                    fingerprint: fingerprint((backdrop_fingerprint, &front)),
                    backdrop_fingerprint,
                    backdrop,
                    front,
                });
            }
        }
        patches
    }
}

/// The cells of `block` that still hold the picture, as rectangles.
fn uncovered(frame: &Buffer, block: Rect) -> Vec<Rect> {
    let is_pictured = |x, y| frame.cell((x, y)).is_some_and(|cell| cell.symbol() == PICTURED);
    let mut parts: Vec<Rect> = Vec::new();
    for y in block.top()..block.bottom() {
        let mut columns = block.left()..block.right();
        while let Some(x) = columns.find(|&x| is_pictured(x, y)) {
            let end = columns.find(|&x| !is_pictured(x, y)).unwrap_or(block.right());
            let run = Rect { x, y, width: end - x, height: 1 };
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
    /// `backdrop` holds the pixels of its backdrop, once they have been painted.
    pub fn pixels(&self, backdrop: &OnceLock<Option<Pixmap>>) -> Option<Pixmap> {
        let backdrop = backdrop.get_or_init(|| Some(self.painted(self.blank()?, &self.backdrop)));
        Some(self.painted(backdrop.clone()?, &self.front))
    }

    fn blank(&self) -> Option<Pixmap> {
        let mut pixels = Pixmap::new(self.area.size.x as u32, self.area.size.y as u32)?;
        let [red, green, blue] = self.background.rgb;
        pixels.fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
        Some(pixels)
    }

    fn painted(&self, mut pixels: Pixmap, shapes: &[&BoundedShape]) -> Pixmap {
        let corner = self.area.corner.cast::<f32>();
        for BoundedShape { shape, .. } in shapes {
            shape.paint(&mut pixels, Transform::from_translate(-corner.x, -corner.y));
        }
        pixels
    }
}

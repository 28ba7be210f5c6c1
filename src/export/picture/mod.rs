//! Pictures for slides and paper, as SVG and PNG.

pub mod board;
pub mod chart;
pub mod diagram;
pub mod panel;
mod shapes;

use std::collections::BTreeSet;

use svg::Document;
use tiny_skia::{Pixmap, Transform};

use crate::base::text::clip;
use crate::board::Square;
use crate::draw::art::font::Weight;
use crate::draw::art::{Anchor, Drawing, Outline, Paint, Text};
use crate::draw::scene::{Area, Point};
use crate::draw::theme::Theme;
use crate::{Error, Result};

/// A PNG's longer side, in pixels, unless the picture is larger than that.
const PNG_SIDE: f64 = 1920.0;

const MARGIN: f64 = 28.0;
/// The height of the title and the line below it.
const HEADING: f64 = 88.0;
const LONGEST_HEADING: usize = 150;

/// Drawings, with lines of text over them.
pub struct Picture {
    size: Point,
    /// Each with the place of its origin. The first is the picture's own, at its top left.
    layers: Vec<(Drawing, Point)>,
    texts: Vec<Text>,
}

impl Picture {
    /// With nothing behind it.
    pub fn of(drawing: Drawing, size: Point) -> Self {
        Self { size, layers: vec![(drawing, Point::zeros())], texts: Vec::new() }
    }

    /// With `drawing` on top, and its origin at `corner`.
    pub fn and(mut self, drawing: Drawing, corner: Point) -> Self {
        self.layers.push((drawing, corner));
        self
    }

    /// The words that a PNG would leave blank, or partly so.
    pub fn lacking(&self) -> Vec<String> {
        let drawn = self.layers.iter().flat_map(|(drawing, _)| drawing.lacking());
        self.texts.iter().flat_map(Text::lacking).chain(drawn).collect()
    }

    /// The squares that had no room for their name or their emoji.
    pub fn cramped(&self) -> BTreeSet<Square> {
        self.layers.iter().flat_map(|(drawing, _)| &drawing.cramped).copied().collect()
    }

    fn blank(size: Point, theme: &Theme) -> Self {
        let mut picture = Self::of(Drawing::default(), size);
        picture.rectangle(Point::zeros(), size, theme.background.into());
        picture
    }

    /// A sheet with a heading.
    fn new(size: Point, theme: &Theme, title: &str, subtitle: &str) -> Self {
        let mut picture = Self::blank(size, theme);
        for (words, y, largest, paint) in
            [(title, 42.0, 28.0, theme.text.into()), (subtitle, 70.0, 17.0, theme.muted.into())]
        {
            let words = clip(words, LONGEST_HEADING);
            let fitting = (size.x - 2.0 * MARGIN) / Weight::Regular.width(&words);
            let at = Point::new(MARGIN, y);
            picture.label(&words, at, fitting.min(largest), Anchor::Start, paint);
        }
        picture
    }

    fn label(&mut self, words: &str, at: Point, size: f64, anchor: Anchor, paint: Paint) {
        self.texts.push(Text { anchor, paint, ..Text::new(words, at, size) });
    }

    fn rectangle(&mut self, corner: Point, size: Point, paint: Paint) {
        self.layers[0].0.fill(Outline::default().polygon(Area { corner, size }.rim()), paint);
    }

    fn line(&mut self, from: Point, to: Point, paint: Paint, width: f64) {
        self.layers[0].0.line([from, to], paint, width);
    }

    pub fn svg(&self) -> String {
        let mut sheet = shapes::sheet(Area { corner: Point::zeros(), size: self.size });
        for (drawing, corner) in &self.layers {
            sheet = sheet.add(shapes::group(drawing, *corner));
        }
        format!("{}\n", self.texts.iter().map(shapes::text).fold(sheet, Document::add))
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let failed = |reason: &dyn std::fmt::Display| {
            Error::refused(format!("the PNG could not be made: {reason}"))
        };
        let zoom = (PNG_SIDE / self.size.max()).max(1.0);
        let size = (self.size * zoom).map(|side| side as u32);
        let mut pixels = Pixmap::new(size.x, size.y).ok_or_else(|| failed(&"it has no area"))?;
        let zoom = Transform::from_scale(zoom as f32, zoom as f32);
        for (drawing, corner) in &self.layers {
            let placed = zoom.pre_translate(corner.x as f32, corner.y as f32);
            for shape in &drawing.shapes {
                shape.paint(&mut pixels, placed);
            }
        }
        for text in &self.texts {
            text.paint(&mut pixels, zoom);
        }
        pixels.encode_png().map_err(|error| failed(&error))
    }
}

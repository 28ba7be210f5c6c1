//! The fonts, compiled in so that pictures have their text on a machine without any.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::{OutlineGlyphCollection, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Transform};

use crate::scene::Point;

const REGULAR: &[u8] = include_bytes!("../../assets/fonts/DejaVuSans-subset.ttf");
const BOLD: &[u8] = include_bytes!("../../assets/fonts/DejaVuSans-Bold-subset.ttf");

/// The font's units in its size, and the share of that size that a digit is high.
const UNITS: f32 = 2048.0;
const DIGIT_HEIGHT: f64 = 0.73;

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    Regular,
    Bold,
}

struct Font {
    letters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    outlines: OutlineGlyphCollection<'static>,
}

static FONTS: LazyLock<[Option<Font>; 2]> = LazyLock::new(|| [REGULAR, BOLD].map(Font::read));

impl Weight {
    fn font(self) -> Option<&'static Font> {
        FONTS[self as usize].as_ref()
    }

    /// Each letter's glyph, and its width in text of size 1.
    pub fn glyphs(self, text: &str) -> impl Iterator<Item = (u32, f32)> {
        let glyphs = self.font().into_iter().flat_map(|font| font.glyphs(text));
        glyphs.map(|(glyph, width)| (glyph.to_u32(), width / UNITS))
    }

    pub fn width(self, text: &str) -> f64 {
        self.glyphs(text).map(|(_, width)| f64::from(width)).sum()
    }

    /// Text that stands on a line from `baseline` to the right.
    pub fn outline(self, text: &str, baseline: Point, size: f64) -> Option<Path> {
        let font = self.font()?;
        let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
        for (glyph, width) in font.glyphs(text) {
            font.outlines.get(glyph)?.draw(Size::unscaled(), &mut pen).ok()?;
            pen.left += width;
        }
        let scale = size as f32 / UNITS;
        let placed =
            Transform::from_row(scale, 0.0, 0.0, -scale, baseline.x as f32, baseline.y as f32);
        pen.path.finish()?.transform(placed)
    }

    pub fn file(self) -> &'static [u8] {
        [REGULAR, BOLD][self as usize]
    }

    pub fn has(self, letter: char) -> bool {
        self.font().is_some_and(|font| font.letters.map(letter).is_some())
    }
}

impl Font {
    fn read(file: &'static [u8]) -> Option<Self> {
        let font = FontRef::new(file).ok()?;
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        Some(Self { letters: font.charmap(), metrics, outlines: font.outline_glyphs() })
    }
    /// Each letter's glyph, and how far it moves the pen on.
    fn glyphs(&self, text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
        let glyphs = text.chars().map(|letter| self.letters.map(letter).unwrap_or_default());
        glyphs.map(|glyph| (glyph, self.metrics.advance_width(glyph).unwrap_or_default()))
    }
}

/// Whether bold text can have all of its letters.
pub fn can_show(text: &str) -> bool {
    text.chars().all(|letter| Weight::Bold.has(letter))
}

/// The width and the height of bold text of size 1.
pub fn extent(text: &str) -> Point {
    Point::new(Weight::Bold.width(text), DIGIT_HEIGHT)
}

struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

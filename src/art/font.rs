//! The fonts, compiled in so that pictures have their text on a machine without any.

use std::sync::LazyLock;

use resvg::tiny_skia::{Path, PathBuilder, Transform};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::{OutlineGlyphCollection, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::scene::Point;

pub const REGULAR: &[u8] = include_bytes!("../../assets/fonts/DejaVuSans-subset.ttf");
pub const BOLD: &[u8] = include_bytes!("../../assets/fonts/DejaVuSans-Bold-subset.ttf");

/// The font's units in its size, and the share of that size that a digit is high.
const UNITS: f32 = 2048.0;
const DIGIT_HEIGHT: f64 = 0.73;

struct Font {
    letters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    outlines: OutlineGlyphCollection<'static>,
}

static FONT: LazyLock<Option<Font>> = LazyLock::new(|| {
    let font = FontRef::new(BOLD).ok()?;
    Some(Font {
        letters: font.charmap(),
        metrics: font.glyph_metrics(Size::unscaled(), LocationRef::default()),
        outlines: font.outline_glyphs(),
    })
});

impl Font {
    /// Each letter's glyph, and how far it moves the pen on.
    fn glyphs(&self, text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
        let glyphs = text.chars().map(|letter| self.letters.map(letter).unwrap_or_default());
        glyphs.map(|glyph| (glyph, self.metrics.advance_width(glyph).unwrap_or_default()))
    }
}

/// The letters of `text` that the regular font lacks, each once.
pub fn lacking(text: &str) -> Vec<char> {
    let letters = FontRef::new(REGULAR).map(|font| font.charmap());
    let lacks =
        |letter: &char| letters.as_ref().is_ok_and(|letters| letters.map(*letter).is_none());
    text.chars().filter(lacks).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// Whether bold text can have `letter`.
pub fn has(letter: char) -> bool {
    FONT.as_ref().is_some_and(|font| font.letters.map(letter).is_some())
}

/// The width and the height of bold text of size 1.
pub fn extent(text: &str) -> Point {
    let width: f32 = FONT.iter().flat_map(|font| font.glyphs(text)).map(|(_, width)| width).sum();
    Point::new((width / UNITS).into(), DIGIT_HEIGHT)
}

/// Bold text that stands on a line from `baseline` to the right.
pub fn outline(text: &str, baseline: Point, size: f64) -> Option<Path> {
    let font = FONT.as_ref()?;
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    for (glyph, width) in font.glyphs(text) {
        font.outlines.get(glyph)?.draw(Size::unscaled(), &mut pen).ok()?;
        pen.left += width;
    }
    let scale = size as f32 / UNITS;
    let placed = Transform::from_row(scale, 0.0, 0.0, -scale, baseline.x as f32, baseline.y as f32);
    pen.path.finish()?.transform(placed)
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

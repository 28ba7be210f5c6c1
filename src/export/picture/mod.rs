//! Pictures for slides and paper, as SVG and PNG.

pub mod board;
pub mod chart;
pub mod diagram;
mod shapes;

use resvg::{tiny_skia, usvg};
use svg::node::element::{Line, Rectangle, Text};
use svg::{Document, Node};
use unicode_width::UnicodeWidthStr;

use crate::art::font;
use crate::scene::Point;
use crate::text::clip;
use crate::{Error, Result};

/// A PNG's longer side, in pixels, unless the picture is larger than that.
const PNG_SIDE: f32 = 1920.0;

const INK: &str = "#1e2330";
const FAINT: &str = "#5b6375";
const MARGIN: f64 = 28.0;
/// The height of the title and the line below it.
const HEADING: f64 = 88.0;

struct OwnFonts;

const BOLD: u16 = 700;

impl usvg::FontResolver for OwnFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey((font.weight() >= BOLD).into()))
    }

    fn select_fallback(
        &self,
        _: char,
        _: &usvg::Font,
        _: &[usvg::FontKey],
    ) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData::new(if key.0 == 0 { font::REGULAR } else { font::BOLD }, 0))
    }
}

pub struct Picture {
    document: Document,
}

/// Two decimals are finer than any pixel.
fn tidy(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn text(content: &str, at: Point, size: f64) -> Text {
    Text::new(content)
        .set("x", tidy(at.x))
        .set("y", tidy(at.y))
        .set("font-size", tidy(size))
        .set("fill", INK)
}

fn rectangle(corner: Point, size: Point, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", tidy(corner.x))
        .set("y", tidy(corner.y))
        .set("width", tidy(size.x))
        .set("height", tidy(size.y))
        .set("fill", fill)
}

fn line(from: Point, to: Point, color: &str, width: f64) -> Line {
    let ends = Line::new()
        .set("x1", tidy(from.x))
        .set("y1", tidy(from.y))
        .set("x2", tidy(to.x))
        .set("y2", tidy(to.y));
    ends.set("stroke", color).set("stroke-width", tidy(width)).set("stroke-linecap", "round")
}

impl Picture {
    /// A white sheet with a heading.
    fn new(size: Point, title: &str, subtitle: &str) -> Self {
        let document = Document::new()
            .set("viewBox", (0, 0, size.x, size.y))
            .set("width", size.x)
            .set("height", size.y);
        let mut picture =
            Self { document: document.set("font-family", "DejaVu Sans, Verdana, sans-serif") };
        picture.add(rectangle(Point::zeros(), size, "white"));
        for (words, y, largest, color) in
            [(title, 42.0, 28.0_f64, INK), (subtitle, 70.0, 17.0, FAINT)]
        {
            // An average letter is about 0.6 of the font's size wide.
            let letters = |font: f64| (size.x - 2.0 * MARGIN) / (0.6 * font);
            let words = clip(words, letters(10.0) as usize);
            picture.add(
                text(
                    &words,
                    Point::new(MARGIN, y),
                    largest.min(letters(1.0) / words.width() as f64),
                )
                .set("fill", color),
            );
        }
        picture
    }

    fn add(&mut self, node: impl Node) {
        self.document.append(node);
    }

    pub fn svg(&self) -> String {
        format!("{}\n", self.document)
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let failed = |reason: &dyn std::fmt::Display| {
            Error::refused(format!("the PNG could not be made: {reason}"))
        };
        let resolvers = usvg::Resolvers { font: &OwnFonts, ..Default::default() };
        let tree = usvg::Tree::from_str(&self.svg(), &Default::default(), &resolvers)
            .map_err(|error| failed(&error))?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let zoom = (PNG_SIDE / width.max(height)).max(1.0);
        let mut pixels = tiny_skia::Pixmap::new((width * zoom) as u32, (height * zoom) as u32)
            .ok_or_else(|| failed(&"it has no area"))?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(zoom, zoom), &mut pixels.as_mut());
        pixels.encode_png().map_err(|error| failed(&error))
    }
}

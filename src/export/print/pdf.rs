//! Drawings and lines of text on the pages of a PDF. A unit is a point, from the top left.

use krilla::color::rgb;
use krilla::geom::{self, PathBuilder, Transform};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use resvg::tiny_skia::{self, PathSegment};

use crate::art::font::{self, Weight};
use crate::art::{Drawing, Paint, Shape};
use crate::scene::Point;
use crate::{Error, Result};

/// A line of text, from the left end of its baseline.
pub struct Text {
    pub words: String,
    pub at: Point,
    pub size: f64,
    pub weight: Weight,
    pub paint: Paint,
}

#[derive(Default)]
pub struct Page {
    /// With its corner and its scale.
    pub drawing: Option<(Drawing, Point, f64)>,
    pub texts: Vec<Text>,
}

/// All that is on the pages is enlarged by `zoom`.
pub fn write(title: &str, size: Point, zoom: f64, pages: &[Page]) -> Result<Vec<u8>> {
    let failed = || Error::refused("the PDF could not be made");
    let [regular, bold] = [font::REGULAR, font::BOLD].map(|file| Font::new(file.into(), 0));
    let fonts = [regular.ok_or_else(failed)?, bold.ok_or_else(failed)?];
    let settings = PageSettings::from_wh(size.x as f32, size.y as f32).ok_or_else(failed)?;
    let mut document = krilla::Document::new();
    document.set_metadata(Metadata::new().title(title.into()));
    for Page { drawing, texts } in pages {
        let mut page = document.start_page_with(settings.clone());
        let mut pen = Pen { surface: page.surface(), fonts: &fonts };
        pen.surface.push_transform(&Transform::from_scale(zoom as f32, zoom as f32));
        if let Some((drawing, corner, scale)) = drawing {
            let (corner, scale) = (corner.cast::<f32>(), *scale as f32);
            pen.surface
                .push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, corner.x, corner.y));
            drawing.shapes.iter().for_each(|shape| pen.draw(shape));
            pen.surface.pop();
        }
        texts.iter().for_each(|text| pen.write(text));
        pen.surface.pop();
    }
    document.finish().map_err(|_| failed())
}

struct Pen<'a> {
    surface: Surface<'a>,
    fonts: &'a [Font; 2],
}

fn fill(Paint { rgb: [red, green, blue], opacity }: Paint) -> Fill {
    let opacity = NormalizedF32::new(f32::from(opacity) / 255.0).unwrap_or(NormalizedF32::ONE);
    Fill { paint: rgb::Color::new(red, green, blue).into(), opacity, ..Fill::default() }
}

impl Pen<'_> {
    fn draw(&mut self, shape: &Shape) {
        match shape {
            Shape::Fill(outline, paint) => self.trace(outline, Some(fill(*paint)), None),
            Shape::Stroke(outline, paint, width) => {
                let (Fill { paint, opacity, .. }, width) = (fill(*paint), *width as f32);
                let round = Stroke {
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                self.trace(outline, None, Some(Stroke { paint, opacity, width, ..round }));
            }
            Shape::Words(words) => {
                let (at, size, paint) = (words.baseline(), words.size, words.paint);
                self.write(&Text {
                    words: words.text.clone(),
                    at,
                    size,
                    weight: Weight::Bold,
                    paint,
                });
            }
        }
    }

    fn trace(&mut self, outline: &tiny_skia::Path, fill: Option<Fill>, stroke: Option<Stroke>) {
        let mut path = PathBuilder::new();
        for segment in outline.segments() {
            match segment {
                PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
                PathSegment::LineTo(to) => path.line_to(to.x, to.y),
                PathSegment::QuadTo(bend, to) => path.quad_to(bend.x, bend.y, to.x, to.y),
                PathSegment::CubicTo(one, two, to) => {
                    path.cubic_to(one.x, one.y, two.x, two.y, to.x, to.y)
                }
                PathSegment::Close => path.close(),
            }
        }
        self.surface.set_fill(fill);
        self.surface.set_stroke(stroke);
        if let Some(path) = path.finish() {
            self.surface.draw_path(&path);
        }
    }

    fn write(&mut self, Text { words, at, size, weight, paint }: &Text) {
        let glyph = |((start, letter), (glyph, width)): ((usize, char), _)| {
            KrillaGlyph::new(
                GlyphId::new(glyph),
                width,
                0.0,
                0.0,
                0.0,
                start..start + letter.len_utf8(),
                None,
            )
        };
        let glyphs: Vec<_> = words.char_indices().zip(weight.glyphs(words)).map(glyph).collect();
        let (start, font) =
            (geom::Point::from_xy(at.x as f32, at.y as f32), self.fonts[*weight as usize].clone());
        self.surface.set_fill(Some(fill(*paint)));
        self.surface.set_stroke(None);
        self.surface.draw_glyphs(start, &glyphs, font, words, *size as f32, false);
    }
}

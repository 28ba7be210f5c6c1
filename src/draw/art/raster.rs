//! Shapes as pixels.

use tiny_skia::{FillRule, LineCap, LineJoin, Pixmap, Stroke, Transform};

use super::{Paint, Shape, Text};

impl Paint {
    fn brush(self) -> tiny_skia::Paint<'static> {
        let [red, green, blue] = self.rgb;
        let mut brush = tiny_skia::Paint::default();
        brush.set_color_rgba8(red, green, blue, self.opacity);
        brush
    }
}

impl Shape {
    /// `shift` leads from the drawing to the pixels.
    pub fn paint(&self, pixels: &mut Pixmap, shift: Transform) {
        match self {
            Self::Fill(path, paint) => {
                pixels.fill_path(path, &paint.brush(), FillRule::Winding, shift, None);
            }
            Self::Stroke(path, paint, width) => {
                let stroke = Stroke {
                    width: *width as f32,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                pixels.stroke_path(path, &paint.brush(), &stroke, shift, None);
            }
            Self::Words(words) => words.text().paint(pixels, shift),
        }
    }
}

impl Text {
    pub fn paint(&self, pixels: &mut Pixmap, shift: Transform) {
        // Small letters are sharper on a whole row of pixels.
        let start = self.start().map(f64::round);
        if let Some(path) = self.weight.outline(&self.words, start, self.size) {
            pixels.fill_path(&path, &self.paint.brush(), FillRule::Winding, shift, None);
        }
    }
}

//! Shapes as pixels.

use resvg::tiny_skia::{self, FillRule, LineCap, LineJoin, Pixmap, Stroke, Transform};

use super::{Paint, Shape, font};
use crate::scene::Point;

impl Paint {
    fn brush(self) -> tiny_skia::Paint<'static> {
        let [red, green, blue] = self.rgb;
        let mut brush = tiny_skia::Paint::default();
        brush.set_color_rgba8(red, green, blue, self.opacity);
        brush
    }
}

impl Shape {
    /// Paints it on `pixels`, whose top left corner is at `corner` of the drawing.
    pub fn paint(&self, pixels: &mut Pixmap, corner: Point) {
        let shift = Transform::from_translate(-corner.x as f32, -corner.y as f32);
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
            Self::Words(words) => {
                // Small letters are sharper on a whole row of pixels.
                let baseline = words.baseline().map(f64::round);
                if let Some(path) = font::outline(&words.text, baseline, words.size) {
                    pixels.fill_path(&path, &words.paint.brush(), FillRule::Winding, shift, None);
                }
            }
        }
    }
}

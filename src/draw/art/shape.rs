//! A drawing is a list of shapes, from back to front.

use std::f64::consts::TAU;
use std::hash::{Hash, Hasher};

use tiny_skia::{Path, PathBuilder};

use super::font;
use super::text::Text;
use crate::board::Square;
use crate::draw::scene::{Area, Point, clockwise, perpendicular};
use crate::draw::theme::{self, Color};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint {
    pub rgb: [u8; 3],
    pub opacity: u8,
}

impl From<Color> for Paint {
    /// The terminal's own colour is unknown, and grey shows on any.
    fn from(color: Color) -> Self {
        Self { rgb: theme::rgb(color).unwrap_or([128; 3]), opacity: u8::MAX }
    }
}

impl Paint {
    pub const SHADOW: Self = Self { rgb: [0; 3], opacity: 70 };

    /// For words on paper, and for quieter ones.
    pub const INK: Self = Self::hex(0x1e2330);
    pub const FAINT: Self = Self::hex(0x5b6375);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self { rgb: [red, green, blue], opacity: u8::MAX }
    }

    pub fn color(self) -> Color {
        let [red, green, blue] = self.rgb;
        Color::Rgb(red, green, blue)
    }

    pub fn css(self) -> String {
        let [red, green, blue] = self.rgb;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    pub fn lighter(self, share: f64) -> Self {
        theme::blend(self.color(), theme::WHITE, share).into()
    }

    pub fn darker(self, share: f64) -> Self {
        theme::blend(self.color(), theme::BLACK, share).into()
    }

    pub fn faded(self, share: f64) -> Self {
        Self { opacity: (f64::from(self.opacity) * share) as u8, ..self }
    }

    /// Black or white, whichever reads better on it.
    pub fn ink(self) -> Self {
        theme::ink_on(self.color()).into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Fill(Path, Paint),
    /// With its width. Its ends and corners are round.
    Stroke(Path, Paint, f64),
    Words(Words),
}

/// A line of bold text.
#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    pub text: String,
    /// The middle of its digits.
    pub middle: Point,
    /// The font's size.
    pub size: f64,
    pub paint: Paint,
}

impl Words {
    pub fn area(&self) -> Area {
        Area::around(self.middle, font::extent(&self.text) * self.size)
    }

    pub fn text(&self) -> Text {
        Text::centred_bold(&self.text, self.area().at(0.5, 1.0), self.size, self.paint)
    }
}

impl Shape {
    /// It paints nothing outside this.
    pub fn bounds(&self) -> Area {
        let around = |path: &Path| {
            let bounds = path.bounds();
            let corner = Point::new(bounds.x().into(), bounds.y().into());
            Area { corner, size: Point::new(bounds.width().into(), bounds.height().into()) }
        };
        match self {
            Self::Fill(path, _) => around(path),
            Self::Stroke(path, _, width) => around(path).grown(width / 2.0),
            Self::Words(words) => words.area().grown(0.3 * words.size),
        }
    }
}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let points = |path: &Path| -> Vec<[u32; 2]> {
            path.points().iter().map(|point| [point.x.to_bits(), point.y.to_bits()]).collect()
        };
        match self {
            Self::Fill(path, paint) => (points(path).as_flattened(), paint).hash(state),
            Self::Stroke(path, paint, width) => {
                (points(path).as_flattened(), paint, width.to_bits()).hash(state)
            }
            Self::Words(Words { text, middle, size, paint }) => {
                (text, [middle.x, middle.y, *size].map(f64::to_bits), paint).hash(state)
            }
        }
    }
}

/// One or more outlines that are painted as one.
#[derive(Clone, Default)]
pub struct Outline(PathBuilder);

impl Outline {
    pub fn line(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        for (index, point) in points.into_iter().enumerate() {
            let [x, y] = point.cast::<f32>().into();
            if index == 0 { self.0.move_to(x, y) } else { self.0.line_to(x, y) }
        }
        self
    }

    /// Dashes about `period` apart, each `share` of that long. With no length, they are dots.
    pub fn dashed(mut self, corners: &[Point], share: f64, period: f64) -> Self {
        for side in corners.windows(2) {
            let count = ((side[1] - side[0]).norm() / period).round().max(1.0);
            let at = |dashes: f64| side[0].lerp(&side[1], dashes / count);
            for dash in (0..count as u32).map(f64::from) {
                self = self.line([at(dash), at(dash + share.max(0.02))]);
            }
        }
        self
    }

    pub fn polygon(self, points: impl IntoIterator<Item = Point>) -> Self {
        let mut outline = self.line(points);
        outline.0.close();
        outline
    }

    pub fn and(mut self, other: Self) -> Self {
        if let Some(path) = other.0.finish() {
            self.0.push_path(&path);
        }
        self
    }

    pub fn disc(mut self, middle: Point, radius: f64) -> Self {
        self.0.push_circle(middle.x as f32, middle.y as f32, radius as f32);
        self
    }

    pub fn rounded(mut self, area: Area, radius: f64) -> Self {
        let radius = radius.min(area.size.min() / 2.0);
        let mut arriving = Point::new(0.0, -radius);
        for (index, corner) in area.rim().into_iter().take(4).enumerate() {
            let leaving = perpendicular(arriving);
            let [from, bend, to] =
                [corner - arriving, corner, corner + leaving].map(|point| point.cast::<f32>());
            if index == 0 {
                self.0.move_to(from.x, from.y)
            } else {
                self.0.line_to(from.x, from.y)
            }
            self.0.quad_to(bend.x, bend.y, to.x, to.y);
            arriving = leaving;
        }
        self.0.close();
        self
    }

    /// Five points, one of them upwards.
    pub fn star(self, middle: Point, radius: f64) -> Self {
        self.spiked(middle, radius, 10, 0.48, 0.0)
    }

    /// A regular polygon with every other corner drawn in to `waist` of the radius. The first lies
    /// `phase` of a corner round from the top.
    pub fn spiked(self, middle: Point, radius: f64, corners: u8, waist: f64, phase: f64) -> Self {
        self.polygon((0..corners).map(|corner| {
            let way = clockwise((f64::from(corner) + phase) * TAU / f64::from(corners));
            middle + way * radius * if corner.is_multiple_of(2) { 1.0 } else { waist }
        }))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub shapes: Vec<Shape>,
    /// Of a board, the squares that had no room for their name or their emoji.
    pub cramped: Vec<Square>,
}

impl Drawing {
    /// Its words that have a letter which the font lacks.
    pub fn lacking(&self) -> Vec<String> {
        let mut lacking = Vec::new();
        for shape in &self.shapes {
            if let Shape::Words(words) = shape {
                lacking.extend(words.text().lacking());
            }
        }
        lacking
    }

    pub fn fill(&mut self, outline: Outline, paint: Paint) {
        self.shapes.extend(outline.0.finish().map(|path| Shape::Fill(path, paint)));
    }

    pub fn stroke(&mut self, outline: Outline, paint: Paint, width: f64) {
        self.shapes.extend(outline.0.finish().map(|path| Shape::Stroke(path, paint, width)));
    }

    pub fn fill_disc(&mut self, middle: Point, radius: f64, paint: Paint) {
        self.fill(Outline::default().disc(middle, radius), paint);
    }

    pub fn fill_rounded(&mut self, area: Area, radius: f64, paint: Paint) {
        self.fill(Outline::default().rounded(area, radius), paint);
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, paint: Paint, width: f64) {
        self.stroke(Outline::default().line(points), paint, width);
    }

    pub fn write(&mut self, text: &str, middle: Point, size: f64, paint: Paint) {
        self.shapes.push(Shape::Words(Words { text: text.into(), middle, size, paint }));
    }
}

//! A drawing as SVG.

use svg::Document;
use svg::node::element::{self, Group, Path};
use tiny_skia::PathSegment;

use crate::base::text::joined;
use crate::draw::art::font::{self, Weight};
use crate::draw::art::{Anchor, Drawing, Paint, Shape, Text};
use crate::draw::scene::{Area, Point};

const FONTS: &str = "DejaVu Sans, Verdana, sans-serif";

/// An empty one that shows this area.
pub fn sheet(Area { corner, size }: Area) -> Document {
    Document::new()
        .set("viewBox", (corner.x, corner.y, size.x, size.y))
        .set("width", size.x)
        .set("height", size.y)
        .set("font-family", FONTS)
}

/// With its origin at `corner`.
pub fn group(drawing: &Drawing, corner: Point) -> Group {
    let group = Group::new()
        .set("transform", format!("translate({} {})", tidy(corner.x), tidy(corner.y)))
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round");
    drawing.shapes.iter().fold(group, |group, shape| match shape {
        Shape::Fill(outline, paint) => group.add(path(outline, *paint).set("fill", paint.css())),
        Shape::Stroke(outline, paint, width) => {
            let unfilled = path(outline, *paint).set("fill", "none");
            group.add(unfilled.set("stroke", paint.css()).set("stroke-width", tidy(*width)))
        }
        Shape::Words(words) => group.add(text(&words.text())),
    })
}

pub fn text(Text { words, at, size, weight, paint, anchor }: &Text) -> element::Text {
    let mut text = element::Text::new(words)
        .set("x", tidy(at.x))
        .set("y", tidy(at.y))
        .set("font-size", tidy(*size))
        .set("fill", paint.css());
    if *weight == Weight::Bold {
        text = text.set("font-weight", "bold");
    }
    // Arabic and Hebrew then run from right to left, with their numbers and marks in place.
    if !font::can_show(words) {
        text = text.set("style", "unicode-bidi:plaintext");
    }
    match anchor {
        Anchor::Start => text,
        Anchor::Middle => text.set("text-anchor", "middle"),
        Anchor::End => text.set("text-anchor", "end"),
    }
}

/// Two decimals are finer than any pixel.
fn tidy(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn path(outline: &tiny_skia::Path, paint: Paint) -> Path {
    let command = |letter: char, points: &[tiny_skia::Point]| {
        let pairs = points.iter().map(|point| format!("{:.1},{:.1}", point.x, point.y));
        format!("{letter}{}", joined(pairs, " "))
    };
    let commands = outline.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => command('M', &[to]),
        PathSegment::LineTo(to) => command('L', &[to]),
        PathSegment::QuadTo(bend, to) => command('Q', &[bend, to]),
        PathSegment::CubicTo(first, second, to) => command('C', &[first, second, to]),
        PathSegment::Close => command('Z', &[]),
    });
    let path = Path::new().set("d", joined(commands, ""));
    match paint.opacity {
        u8::MAX => path,
        opacity => path.set("opacity", tidy(f64::from(opacity) / 255.0)),
    }
}

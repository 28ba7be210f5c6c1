//! A drawing as SVG.

use resvg::tiny_skia::{self, PathSegment};
use svg::node::element::{Group, Path};

use super::{BOLD, text, tidy};
use crate::art::{Drawing, Paint, Shape};
use crate::scene::Point;
use crate::text::joined;

/// With its origin at `corner`.
pub fn group(drawing: &Drawing, corner: Point) -> Group {
    let group = Group::new()
        .set("transform", format!("translate({} {})", tidy(corner.x), tidy(corner.y)))
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .set("font-weight", BOLD)
        .set("text-anchor", "middle");
    drawing.shapes.iter().fold(group, |group, shape| match shape {
        Shape::Fill(outline, paint) => group.add(path(outline, *paint).set("fill", hex(*paint))),
        Shape::Stroke(outline, paint, width) => {
            let unfilled = path(outline, *paint).set("fill", "none");
            group.add(unfilled.set("stroke", hex(*paint)).set("stroke-width", tidy(*width)))
        }
        Shape::Words(words) => {
            let foot = Point::new(words.middle.x, words.baseline().y);
            group.add(text(&words.text, foot, words.size).set("fill", hex(words.paint)))
        }
    })
}

fn hex(Paint { rgb: [red, green, blue], .. }: Paint) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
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

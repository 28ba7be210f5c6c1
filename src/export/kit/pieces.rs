//! Counters that stand up, and a die to fold. One that no cube can be becomes a spinner.

use std::f64::consts::TAU;

use super::{UNITS, frame, section, tag};
use crate::base::named::Named;
use crate::board::Face;
use crate::board::die::Die;
use crate::board::words::{Phrase, Voice};
use crate::draw::art::{Drawing, Outline, Paint, font, pips};
use crate::draw::scene::{Area, Point, clockwise, perpendicular};
use crate::draw::theme::{Theme, WHITE};
use crate::export::picture::Picture;
use crate::play::game::player::Hue;

/// In millimetres: a counter's width, its height and its foot; a cube's side and its flap; and a spinner.
const COUNTER: Point = Point::new(17.0, 24.0);
const FOOT: f64 = 8.0;
const SIDE: f64 = 26.0;
const FLAP: f64 = 6.0;
const SPINNER: f64 = 43.0;
/// A spinner's narrowest part is at least this share of it, so that its number can be read.
const NARROWEST: f64 = 1.0 / 50.0;
/// Of a sum's dice. Any more are one of these, thrown again.
const MOST_DICE: usize = 3;
const GLUE: Paint = Paint::hex(0xd5d8e0);

pub fn page(voice: &Voice, theme: &Theme) -> String {
    let figure = |heading: &str, how: Phrase, pictures: &str| {
        let [heading, how] = [tag("h2", heading), tag("p", &voice.word(how))];
        format!("<figure>{heading}{how}\n{pictures}</figure>\n")
    };
    let mut body = figure(&voice.word(Phrase::Counters), Phrase::CountersHow, &counters(theme));
    let paint = frame(voice.board, theme);
    for die in &voice.board.dice {
        let one = die.one();
        let (how, pictures) = match cube_sides(one) {
            Some(sides) => (Phrase::DieHow, cube(voice, sides, paint)),
            None if one.law.chances().iter().all(|&chance| chance >= NARROWEST) => {
                (Phrase::SpinnerHow, spinner(voice, one, paint))
            }
            None => (Phrase::OwnDie, String::new()),
        };
        let name = die.name.clone().unwrap_or_else(|| voice.word(Phrase::Die));
        body += &figure(&name, how, &pictures.repeat(die.count().min(MOST_DICE)));
    }
    section(voice, "pieces", &body)
}

/// At its true size, with room round it for its lines. `size` is in millimetres.
fn to_scale(drawing: Drawing, size: Point) -> String {
    let size = size.add_scalar(2.0);
    let picture = Picture::of(Drawing::default(), size * UNITS).and(drawing, Point::repeat(UNITS));
    format!("<div style=\"width:{:.1}mm\">{}</div>\n", size.x, picture.svg())
}

fn cut(drawing: &mut Drawing, outline: Outline) {
    drawing.stroke(outline, Paint::INK, 0.3 * UNITS);
}

/// Each is a strip that folds into a tent, and has a shape of its own for pages with no colour.
fn counters(theme: &Theme) -> String {
    let pitch = COUNTER.x + 5.0;
    let (side, foot) = (COUNTER * UNITS, FOOT * UNITS);
    let mut drawing = Drawing::default();
    for (seat, hue) in (0_u8..).zip(Hue::all()) {
        let paint = Paint::from(theme.marker(hue));
        let corner = Point::x() * f64::from(seat) * pitch * UNITS;
        let strip = Area { corner, size: Point::new(side.x, 2.0 * (side.y + foot)) };
        drawing.fill(Outline::default().polygon(strip.rim()), GLUE);
        let both = Area::around(strip.middle(), Point::new(side.x, 2.0 * side.y));
        drawing.fill(Outline::default().polygon(both.rim()), paint);
        for down in [1.0, -1.0] {
            let middle = strip.middle() + Point::y() * down * 0.5 * side.y;
            drawing.fill_disc(middle, 0.42 * side.x, WHITE.into());
            drawing.fill(shape(seat, middle, down * 0.3 * side.x), paint.darker(0.35));
        }
        for share in [0.0, 0.5, 1.0] {
            let fold =
                Outline::default().dashed(&[both.at(0.0, share), both.at(1.0, share)], 0.0, UNITS);
            drawing.stroke(fold, Paint::INK, 0.4 * UNITS);
        }
        cut(&mut drawing, Outline::default().polygon(strip.rim()));
    }
    let across = pitch * (Hue::all().count() - 1) as f64 + COUNTER.x;
    to_scale(drawing, Point::new(across, 2.0 * (COUNTER.y + FOOT)))
}

/// With a negative `radius`, it is upside down.
fn shape(seat: u8, middle: Point, radius: f64) -> Outline {
    // The corners, how far in every other one lies, and how far round the first is from the top.
    let (corners, waist, phase) = [
        (10, 0.48, 0.0),
        (40, 1.0, 0.0),
        (3, 1.0, 0.0),
        (4, 1.0, 0.5),
        (8, 0.35, 1.0),
        (4, 0.7, 0.0),
        (6, 1.0, 0.0),
        (20, 0.65, 0.0),
    ][usize::from(seat) % 8];
    Outline::default().spiked(middle, radius, corners, waist, phase)
}

/// Ascending, if every chance is a whole number of sixths.
fn cube_sides(die: &Die) -> Option<[Face; 6]> {
    let mut sides = Vec::new();
    for (&face, share) in die.faces.iter().zip(die.law.shares()) {
        let count = (1..=6_usize).find(|&count| die.law.total() * count == share * 6_u8)?;
        sides.extend(vec![face; count]);
    }
    sides.try_into().ok()
}

/// A cross of six squares, with the lowest opposite the highest.
fn cube(voice: &Voice, sides: [Face; 6], paint: Paint) -> String {
    const PLACES: [(f64, f64); 6] =
        [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (2.0, 1.0), (1.0, 3.0), (1.0, 2.0)];
    // One of each two edges that meet has a flap: a side, and the way out of it.
    #[rustfmt::skip]
    const FLAPS: [(usize, f64, f64); 7] = [
        (2, 0.0, -1.0), (2, -1.0, 0.0), (2, 0.0, 1.0),
        (3, 0.0, -1.0), (3, 1.0, 0.0), (3, 0.0, 1.0),
        (0, 0.0, -1.0),
    ];
    let (side, flap) = (SIDE * UNITS, FLAP * UNITS);
    let squares = PLACES.map(|(x, y)| Area {
        corner: (Point::new(x, y) * side).add_scalar(flap),
        size: Point::repeat(side),
    });
    let mut drawing = Drawing::default();
    for (index, x, y) in FLAPS {
        let (out, along) = (Point::new(x, y), perpendicular(Point::new(x, y)));
        let edge = squares[index].middle() + out * side / 2.0;
        let half = side / 2.0;
        let corners = [(0.0, half), (flap, half - flap), (flap, flap - half), (0.0, -half)];
        let outline =
            Outline::default().polygon(corners.map(|(on, aside)| edge + out * on + along * aside));
        drawing.fill(outline.clone(), GLUE);
        cut(&mut drawing, outline);
    }
    let has_pips =
        sides.iter().all(|&face| pips(face).is_some() && voice.face(face) == face.to_string());
    for (face, square) in sides.into_iter().zip(squares) {
        drawing.fill(Outline::default().polygon(square.rim()), paint);
        drawing.fill_rounded(square.grown(-0.06 * side), 0.2 * side, WHITE.into());
        cut(&mut drawing, Outline::default().polygon(square.rim()));
        if !has_pips {
            write_face(&mut drawing, voice, face, square.middle(), 0.5 * side);
        }
        for &(x, y) in pips(face).filter(|_| has_pips).unwrap_or_default() {
            let middle = square.middle() + Point::new(x.into(), y.into()) * 0.23 * side;
            drawing.fill_disc(middle, 0.085 * side, Paint::INK);
        }
    }
    to_scale(drawing, Point::new(3.0 * SIDE + 2.0 * FLAP, 4.0 * SIDE + FLAP))
}

/// Each face has as large a part of the disc as its chance.
fn spinner(voice: &Voice, die: &Die, paint: Paint) -> String {
    let radius = SPINNER * UNITS;
    let middle = Point::repeat(radius);
    let on_rim = |turn: f64| clockwise(turn * TAU) * radius;
    let mut drawing = Drawing::default();
    let mut turned = 0.0;
    for (index, (&face, &chance)) in die.faces.iter().zip(die.law.chances()).enumerate() {
        let arc = (0..=40).map(|step| middle + on_rim(turned + chance * f64::from(step) / 40.0));
        let part = Outline::default().polygon(arc.chain([middle]));
        drawing.fill(part.clone(), paint.lighter([0.9, 0.65][index % 2]));
        cut(&mut drawing, part);
        let place = middle + 0.76 * on_rim(turned + chance / 2.0);
        write_face(&mut drawing, voice, face, place, (2.8 * chance).min(0.26) * radius);
        turned += chance;
    }
    drawing.fill_disc(middle, UNITS, Paint::INK);
    to_scale(drawing, Point::repeat(2.0 * SPINNER))
}

/// A 6 or a 9 has a dot, since it may be seen upside down.
fn write_face(drawing: &mut Drawing, voice: &Voice, face: Face, middle: Point, size: f64) {
    let mut text = voice.face(face);
    if ["6", "9"].contains(&text.as_str()) {
        text.push('.');
    }
    let size = size.min(1.5 * size / font::extent(&text).x);
    drawing.write(&text, middle, size, Paint::INK);
}

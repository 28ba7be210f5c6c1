//! A cube that tumbles, or a coin that spins.

use std::f64::consts::{PI, TAU};

use nalgebra::{Rotation3, Vector3};
use tiny_skia::Transform;

use super::font::{self, Weight};
use super::shape::{Drawing, Outline, Paint, Shape, Words};
use crate::board::Face;
use crate::board::die::Die;
use crate::draw::scene::{Area, Point};
use crate::draw::theme::Color;

/// A throw of the die, at one instant.
#[derive(Clone, Copy)]
pub struct Cast<'a> {
    pub die: &'a Die,
    /// `None` before the first throw.
    pub face: Option<Face>,
    /// While it is in the air, the share of its flight that is over.
    pub flight: Option<f64>,
    pub color: Color,
}

/// Where a face's pips are, from -1 to 1 across and down.
pub fn pips(face: Face) -> Option<&'static [(i8, i8)]> {
    Some(match face {
        1 => &[(0, 0)],
        2 => &[(-1, -1), (1, 1)],
        3 => &[(-1, -1), (0, 0), (1, 1)],
        4 => &[(-1, -1), (1, -1), (-1, 1), (1, 1)],
        5 => &[(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
        6 => &[(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
        _ => return None,
    })
}

/// Draws it within `area`.
pub fn die(drawing: &mut Drawing, cast: &Cast, area: Area) {
    let to_go = 1.0 - cast.flight.unwrap_or(1.0);
    // Two bounces, the second lower.
    let bounce = to_go * (to_go * TAU).sin().abs();
    let half = 0.29 * area.size.min();
    let middle = area.middle() + Point::new(-0.25 * to_go, 0.1 - 0.4 * bounce) * half;
    let turn = to_go.powf(1.6);
    if cast.die.is_coin() {
        coin(drawing, cast, middle, 1.35 * half, turn)
    } else {
        cube(drawing, cast, middle, half, turn)
    }
}

impl Cast<'_> {
    /// The face that is `steps` on from the one that lands on top.
    fn neighbour(&self, steps: usize) -> Option<Face> {
        let faces = &self.die.faces;
        let top = faces.iter().position(|&face| Some(face) == self.face)?;
        Some(faces[(top + steps) % faces.len()])
    }

    /// Marks a side that is 2 wide, around the origin.
    fn mark(&self, side: &mut Drawing, face: Option<Face>, ink: Paint) {
        let has_pips =
            !self.die.is_coin() && self.die.faces.iter().all(|&face| pips(face).is_some());
        if let Some(pips) = face.and_then(pips).filter(|_| has_pips) {
            let pip = |all: Outline, &(across, down): &(i8, i8)| {
                all.disc(Point::new(across.into(), down.into()) * 0.48, 0.185)
            };
            side.fill(pips.iter().fold(Outline::default(), pip), ink);
        } else {
            let text = face.map_or("?".into(), |face| self.die.face_name(face));
            let size = (1.5 / font::extent(&text).x).min(1.4);
            let words = Words { text, middle: Point::zeros(), size, paint: ink };
            let letters = Weight::Bold.outline(&words.text, words.text().start(), size);
            side.shapes.extend(letters.map(|letters| Shape::Fill(letters, ink)));
        }
    }
}

/// Adds the filled shapes of `flat`, with its origin at `middle` and its axes as given.
fn lay(drawing: &mut Drawing, flat: Drawing, middle: Point, across: Point, down: Point) {
    let [across, down, middle] = [across, down, middle].map(|point| point.cast::<f32>());
    let transform = Transform::from_row(across.x, across.y, down.x, down.y, middle.x, middle.y);
    drawing.shapes.extend(flat.shapes.into_iter().filter_map(|shape| match shape {
        Shape::Fill(path, paint) => Some(Shape::Fill(path.transform(transform)?, paint)),
        Shape::Stroke(..) | Shape::Words(_) => None,
    }));
}

/// `turn` is how much of its tumbling is still to come. The z axis points at the viewer.
fn cube(drawing: &mut Drawing, cast: &Cast, middle: Point, half: f64, turn: f64) {
    let resting = Rotation3::from_euler_angles(-0.24, -0.24, 0.0);
    let rotation = resting * Rotation3::from_euler_angles(1.5 * PI * turn, -2.5 * PI * turn, -turn);
    let [x, y, z] = [Vector3::x(), Vector3::y(), Vector3::z()].map(|axis| rotation * axis);
    // Each side's outward direction, then its own two axes.
    let sides = [[z, x, y], [-y, x, z], [x, -z, y], [-z, -x, y], [y, x, -z], [-x, z, y]];
    let seen = || sides.iter().enumerate().filter(|(_, [outward, ..])| outward.z > 0.0);
    let color = Paint::from(cast.color);
    let body = seen().fold(Outline::default(), |body, (_, [outward, across, down])| {
        let corners = [across + down, across - down, -across - down, down - across];
        body.polygon(corners.map(|corner| middle + (outward + corner).xy() * 0.86 * half))
    });
    drawing.stroke(body.clone(), color.darker(0.65), 0.46 * half);
    drawing.stroke(body.clone(), color.darker(0.32), 0.36 * half);
    drawing.fill(body, color.darker(0.32));
    for (index, [outward, across, down]) in seen() {
        let mut side = Drawing::default();
        let lit = color.darker(0.3 * (1.0 - outward.z));
        let plate = Area::around(Point::zeros(), Point::repeat(1.88));
        side.fill_rounded(plate, 0.5, lit);
        cast.mark(&mut side, cast.neighbour(index), color.ink().faded(outward.z.sqrt()));
        lay(drawing, side, middle + outward.xy() * half, across.xy() * half, down.xy() * half);
    }
}

fn coin(drawing: &mut Drawing, cast: &Cast, middle: Point, radius: f64, turn: f64) {
    let facing = (turn * 2.0 * TAU).cos();
    let color = Paint::from(cast.color);
    let disc = |size: f64| Outline::default().disc(Point::zeros(), size);
    let (across, down) = (Point::x() * radius, Point::y() * radius * facing.abs().max(0.06));
    let mut edge = Drawing::default();
    edge.fill(disc(1.0), color.darker(0.5));
    lay(drawing, edge, middle + Point::y() * 0.1 * radius, across, down);
    let mut side = Drawing::default();
    side.fill(disc(1.0), color);
    side.fill(disc(0.9), color.darker(0.25));
    side.fill(disc(0.85), color);
    let face = cast.neighbour(usize::from(facing < 0.0));
    cast.mark(&mut side, face, color.ink());
    lay(drawing, side, middle, across, down);
}

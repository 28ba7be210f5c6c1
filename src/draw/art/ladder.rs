//! A wooden ladder.

use super::obstacle::Obstacle;
use super::shape::{Drawing, Outline, Paint};
use crate::draw::scene::{Curve, Joint, Point, Route};

/// In squares.
const HALF_WIDTH: f64 = 0.125;
const RAIL: f64 = 0.052;
const RUNG: f64 = 0.04;
const EDGE: f64 = 0.022;

fn rails(curve: &Curve, unit: f64, shift: Point) -> Outline {
    let joints = curve.joints(0.5 * unit);
    [HALF_WIDTH, -HALF_WIDTH].into_iter().fold(Outline::default(), |rails, side| {
        rails.line(joints.iter().map(|joint| joint.offset(0.0, side * unit) + shift))
    })
}

fn rungs(curve: &Curve, unit: f64, shift: Point) -> Outline {
    curve.rungs().fold(Outline::default(), |rungs, joint| {
        rungs.line([HALF_WIDTH, -HALF_WIDTH].map(|side| joint.offset(0.0, side * unit) + shift))
    })
}

/// In one colour. `unit` is the side of a square.
pub fn sketch(drawing: &mut Drawing, route: &Route, curve: &Curve, unit: f64) {
    let whole = rails(curve, unit, Point::zeros()).and(rungs(curve, unit, Point::zeros()));
    drawing.stroke(whole, Paint::from(route.color).faded(route.opacity()), RUNG * unit);
}

pub fn draw(drawing: &mut Drawing, route: &Route, curve: &Curve, unit: f64) {
    let rails = |shift| rails(curve, unit, shift);
    let rungs = |shift| rungs(curve, unit, shift);
    let wood = Paint::from(route.color);
    let here = Point::zeros();
    let shadow = Point::new(0.03, 0.045) * unit;
    drawing.stroke(rungs(shadow), Paint::SHADOW, RUNG * unit);
    drawing.stroke(rails(shadow), Paint::SHADOW, RAIL * unit);
    drawing.stroke(rungs(here), wood.darker(0.55), (RUNG + EDGE) * unit);
    drawing.stroke(rungs(here), wood.lighter(0.12), RUNG * unit);
    drawing.stroke(rails(here), wood.darker(0.55), (RAIL + EDGE) * unit);
    drawing.stroke(rails(here), wood.darker(0.08), RAIL * unit);
    drawing.stroke(rails(Point::repeat(-0.008 * unit)), wood.lighter(0.3), 0.3 * RAIL * unit);
    let nails = curve.rungs().fold(Outline::default(), |nails, joint| {
        let [one, other] = [HALF_WIDTH, -HALF_WIDTH].map(|side| joint.offset(0.0, side * unit));
        nails.disc(one, 0.011 * unit).disc(other, 0.011 * unit)
    });
    drawing.fill(nails, wood.darker(0.5));
}

pub fn obstacles(curve: &Curve, unit: f64) -> Vec<Obstacle> {
    let radius = (RAIL + EDGE) * unit;
    let across = [HALF_WIDTH, 0.0, -HALF_WIDTH].map(|side| side * unit);
    let joints = curve.joints(0.08 * unit).into_iter();
    let rung = |joint: Joint| across.map(|side| Obstacle::soft(joint.offset(0.0, side), radius));
    let end = |joint: Joint| across.map(|side| Obstacle::hard(joint.offset(0.0, side), radius));
    joints.flat_map(rung).chain([0.0, 1.0].map(|share| end(curve.joint(share))).concat()).collect()
}

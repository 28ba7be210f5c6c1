//! Snakes in cells: in solid blocks, or in dots where no colours tell solid shapes apart.

use super::mosaic::{CELL, DOT, Mosaic, QUADRANT};
use crate::board::JumpKind;
use crate::draw::scene::{Curve, Point, Route, Scene};
use crate::draw::theme::{BLACK, blend};

/// In columns: a body thinner than this falls apart.
const THINNEST: f64 = 0.4;
/// In columns: in a square of this side, a body has room for stripes, and a head for a snout.
const LARGE: f64 = 8.0;
/// How firmly words keep off a snake.
const WEIGHT: u32 = 4;

/// `square` is the size of a square, in columns. No body hides a head.
pub fn lay_all(mosaic: &mut Mosaic, scene: &Scene, square: Point) {
    for (route, curve) in scene.curves(JumpKind::Snake, square) {
        if square.min() >= LARGE {
            body(mosaic, route, &curve, square.min());
        } else {
            thin_body(mosaic, route, &curve);
        }
    }
    for (route, curve) in scene.curves(JumpKind::Snake, square) {
        head(mosaic, route, &curve, square.min());
    }
}

/// `unit` is the side of a square, in columns.
fn body(mosaic: &mut Mosaic, route: &Route, curve: &Curve, unit: f64) {
    let thickest = 0.095 * unit;
    let stripe = 0.3 * unit;
    let mut body = mosaic.stamp(route.color);
    for joint in curve.joints(0.55) {
        let is_dark = (joint.behind / stripe) as u32 % 2 == 1 && !route.is_muted;
        body.color = if is_dark { blend(route.color, BLACK, 0.16) } else { route.color };
        body.disc(joint.at, (thickest * joint.girth(unit)).max(THINNEST));
    }
    mosaic.lay(body, WEIGHT, route.opacity());
}

/// Of whole quadrants and in one colour, since at this size anything finer looks ragged.
fn thin_body(mosaic: &mut Mosaic, route: &Route, curve: &Curve) {
    let mut body = mosaic.stamp(route.color);
    for joint in curve.joints(0.2) {
        let half = Point::x() * if joint.ahead > 1.5 { 0.2 } else { 0.0 };
        body.grain(joint.at - half, QUADRANT);
        body.grain(joint.at + half, QUADRANT);
    }
    mosaic.lay(body, WEIGHT, route.opacity());
}

/// A wedge that points away from the body, with an eye in each of the two cells at its middle.
fn head(mosaic: &mut Mosaic, route: &Route, curve: &Curve, unit: f64) {
    let neck = curve.joint(0.0);
    let middle = Point::new(neck.at.x.round(), ((neck.at.y / CELL.y).floor() + 0.5) * CELL.y);
    if unit >= LARGE {
        let mut head = mosaic.stamp(route.color);
        let radius = 0.17 * unit;
        for (along, size) in [(0.3, 1.0), (0.0, 0.95), (-0.3, 0.85), (-0.6, 0.65)] {
            head.disc(middle + neck.heading * along * radius, size * radius);
        }
        mosaic.lay(head, WEIGHT, route.opacity());
    }
    for aside in [-0.5, 0.5] {
        mosaic.punch(middle + Point::x() * aside, '•', route);
    }
}

pub fn lay_in_dots(mosaic: &mut Mosaic, scene: &Scene, square: Point) {
    // A letter fills its cell, so a body of letters is thick enough as a line.
    let thickest = if mosaic.has_dots { (0.08 * square.mean()).max(0.45) } else { 0.0 };
    for (route, curve) in scene.curves(JumpKind::Snake, square) {
        let mut body = mosaic.stamp(route.color);
        for joint in curve.joints(0.3) {
            body.grain(joint.at, DOT);
            body.disc(joint.at, thickest * joint.girth(square.mean()));
        }
        mosaic.lay_dots(body, 's', route);
    }
    for (route, curve) in scene.curves(JumpKind::Snake, square) {
        mosaic.sign(curve.joint(0.0).at, if mosaic.has_dots { '◉' } else { '@' }, route);
    }
}

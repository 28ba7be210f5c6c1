//! Snakes in cells: in solid blocks, or in dots where no colours tell solid shapes apart.

use ratatui::style::Style;

use super::dots::{Dots, Nib};
use super::mosaic::{CELL, Mosaic};
use super::view::Viewport;
use crate::board::JumpKind;
use crate::scene::{Curve, Point, Route, Scene};
use crate::theme::{BLACK, blend};
use crate::tui::paint::Painter;

/// In columns: a body thinner than this falls apart.
const THINNEST: f64 = 0.4;
/// In columns: in a square of this side, a head has room for a snout.
const LARGE: f64 = 8.0;
/// How firmly words keep off a snake.
const WEIGHT: u32 = 4;

const DOTS_IN_A_CELL: Point = Point::new(2.0, 4.0);

/// `square` is the size of a square, in columns. No body hides a head.
pub fn lay_all(mosaic: &mut Mosaic, scene: &Scene, square: Point) {
    for (route, curve) in scene.curves(JumpKind::Snake, square) {
        body(mosaic, route, &curve, square.min());
    }
    for (route, curve) in scene.curves(JumpKind::Snake, square) {
        head(mosaic, route, &curve, square.min());
    }
}

/// `unit` is the side of a square, in columns.
fn body(mosaic: &mut Mosaic, route: &Route, curve: &Curve, unit: f64) {
    let thickest = (0.105 * unit).max(0.6);
    let stripe = (0.3 * unit).max(2.0);
    let mut body = mosaic.stamp(route.color);
    for joint in curve.joints(0.45) {
        let is_dark = (joint.behind / stripe) as u32 % 2 == 1 && !route.is_muted;
        body.color = if is_dark { blend(route.color, BLACK, 0.16) } else { route.color };
        body.disc(joint.at, (thickest * joint.girth(unit)).max(THINNEST));
    }
    mosaic.lay(body, WEIGHT, |color, square| route.over(color, square));
}

/// A wedge that points away from the body, with an eye in each of the two cells at its middle.
fn head(mosaic: &mut Mosaic, route: &Route, curve: &Curve, unit: f64) {
    let neck = curve.joint(0.0);
    let middle = Point::new(neck.at.x.round(), ((neck.at.y / CELL.y).floor() + 0.5) * CELL.y);
    let mut head = mosaic.stamp(route.color);
    if unit >= LARGE {
        let radius = 0.17 * unit;
        for (along, size) in [(0.3, 1.0), (0.0, 0.95), (-0.3, 0.85), (-0.6, 0.65)] {
            head.disc(middle + neck.heading * along * radius, size * radius);
        }
    } else {
        head.blocky_disc(middle + Point::y() * 0.12 * neck.heading.y.signum(), 1.35);
    }
    mosaic.lay(head, WEIGHT, |color, square| route.over(color, square));
    for aside in [-0.5, 0.5] {
        mosaic.punch(middle + Point::x() * aside, '•', |square| route.over(route.color, square));
    }
}

pub fn draw_in_dots(painter: &mut Painter, view: &Viewport, scene: &Scene) {
    let square = view.square().component_mul(&DOTS_IN_A_CELL);
    let thickest = (0.095 * square.mean()).max(1.05);
    let mut dots = Dots::new(view.area);
    for (route, curve) in scene.curves(JumpKind::Snake, square) {
        let style = Style::new().fg(route.color);
        let nib =
            Nib { style: if route.is_muted { style.dim() } else { style.not_dim() }, plain: 's' };
        for joint in curve.joints(0.6) {
            dots.disc(joint.at, thickest * joint.girth(square.mean()), nib);
        }
    }
    dots.paint(painter);
    let head = if painter.ascii { "@" } else { "◉" };
    for (route, _) in scene.curves(JumpKind::Snake, square) {
        if let Some(at) = view.cell_at(route.track.from) {
            painter.put(at.x, at.y, head, Style::new().fg(route.color).not_dim().bold());
        }
    }
}

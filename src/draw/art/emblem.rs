//! The sign in the middle of the goal and of each special square.

use super::labels::Obstacle;
use super::shape::{Drawing, Outline, Paint, Words};
use crate::board::Special;
use crate::draw::scene::{Area, Point, Role, Tile};
use crate::draw::theme::{Color, WHITE, contrast};

/// In squares.
const RADIUS: f64 = 0.19;
const GOLD: Color = Color::Rgb(255, 214, 74);

/// Gives the room that it takes, if `tile` has one. `square` is the size of a square.
pub fn draw(drawing: &mut Drawing, tile: &Tile, square: Point) -> Option<Obstacle> {
    if !tile.caption.is_empty() || tile.is_flat(square) {
        return None;
    }
    let middle = tile.area.scaled(square).at(0.54, 0.54);
    let radius = RADIUS * square.min();
    let ink = Paint::from(tile.ink);
    let paper = Paint::from(tile.color);
    match tile.role {
        Role::Plain | Role::Jump(_) => return None,
        Role::Goal => star(drawing, middle, radius, paper),
        Role::Special(Special::MissTurn) => snore(drawing, middle, radius, ink),
        Role::Special(Special::RollAgain) => small_die(drawing, middle, radius, ink, paper),
        Role::Special(Special::Lose) => hole(drawing, middle, radius, ink),
    }
    Some(Obstacle { at: middle, radius })
}

fn star(drawing: &mut Drawing, middle: Point, radius: f64, paper: Paint) {
    let is_on_gold = contrast(GOLD, paper.color()) < 1.5;
    let star = Outline::default().star(middle, 1.15 * radius);
    drawing.stroke(star.clone(), Paint::from(GOLD).darker(0.35), 0.25 * radius);
    drawing.fill(star, if is_on_gold { WHITE } else { GOLD }.into());
}

fn snore(drawing: &mut Drawing, middle: Point, radius: f64, paint: Paint) {
    for (across, down, size) in [(-0.55, 0.4, 1.0), (0.4, -0.15, 1.6)] {
        let middle = middle + Point::new(across, down) * radius;
        drawing.write(Words { text: "Z".into(), middle, size: size * radius, paint });
    }
}

fn small_die(drawing: &mut Drawing, middle: Point, radius: f64, ink: Paint, paper: Paint) {
    let side = Area::around(middle, Point::repeat(1.6 * radius));
    drawing.fill(Outline::default().rounded(side, 0.45 * radius), ink);
    let pip = |pips: Outline, step: f64| {
        pips.disc(middle + Point::new(step, -step) * radius, 0.16 * radius)
    };
    drawing.fill([-0.42, 0.0, 0.42].into_iter().fold(Outline::default(), pip), paper);
}

fn hole(drawing: &mut Drawing, middle: Point, radius: f64, ink: Paint) {
    drawing.fill(Outline::default().disc(middle, radius), ink);
    drawing.fill(Outline::default().disc(middle, 0.84 * radius), ink.darker(0.85));
    let bar = |lean: f64| [-0.36, 0.36].map(|end| middle + Point::new(end, end * lean) * radius);
    drawing.stroke(
        Outline::default().line(bar(1.0)).line(bar(-1.0)),
        ink.lighter(0.6),
        0.2 * radius,
    );
}

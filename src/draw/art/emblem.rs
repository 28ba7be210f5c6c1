//! The sign of the goal, and of each square that does something.

use super::shape::{Drawing, Outline, Paint};
use crate::draw::scene::{Area, Emblem, Point, Role, Tile, perpendicular};
use crate::draw::theme::{Color, WHITE, contrast};

const GOLD: Color = Color::Rgb(255, 214, 74);

/// That of `tile`, within `area`. A jump has one if it asks a question.
pub fn draw_own(drawing: &mut Drawing, tile: &Tile, area: Area) {
    let (ink, paper) = (tile.ink.into(), tile.color.into());
    match tile.role {
        Role::Plain => {}
        Role::Goal => star(drawing, area.middle(), 0.47 * area.size.x, paper),
        Role::Jump(_) => emblem(drawing, Emblem::Question, area, tile.heading, ink, paper),
        Role::Special(own) => emblem(drawing, own, area, tile.heading, ink, paper),
    }
}

/// `heading` is the way to the next square.
pub fn emblem(
    drawing: &mut Drawing,
    emblem: Emblem,
    area: Area,
    heading: Point,
    ink: Paint,
    paper: Paint,
) {
    let (middle, radius) = (area.middle(), 0.48 * area.size.x);
    match emblem {
        Emblem::MissTurn => snore(drawing, middle, radius, ink),
        Emblem::RollAgain => small_die(drawing, middle, radius, ink, paper),
        Emblem::Lose => hole(drawing, middle, radius, ink),
        Emblem::Forward => arrow(drawing, middle, heading * radius, ink),
        Emblem::Back => arrow(drawing, middle, -heading * radius, ink),
        Emblem::Repeat => chevrons(drawing, middle, heading * radius, ink),
        Emblem::Chance => clover(drawing, middle, radius, ink),
        Emblem::Card => cards(drawing, middle, radius, ink, paper),
        Emblem::Question => query(drawing, middle, radius, ink, paper),
        Emblem::Needs => padlock(drawing, middle, radius, ink, paper),
        Emblem::Holds => cage(drawing, middle, radius, ink),
    }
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
        drawing.write("Z", middle, size * radius, paint);
    }
}

fn small_die(drawing: &mut Drawing, middle: Point, radius: f64, ink: Paint, paper: Paint) {
    let side = Area::around(middle, Point::repeat(1.6 * radius));
    drawing.fill_rounded(side, 0.45 * radius, ink);
    let pip = |pips: Outline, step: f64| {
        pips.disc(middle + Point::new(step, -step) * radius, 0.16 * radius)
    };
    drawing.fill([-0.42, 0.0, 0.42].into_iter().fold(Outline::default(), pip), paper);
}

fn hole(drawing: &mut Drawing, middle: Point, radius: f64, ink: Paint) {
    drawing.fill_disc(middle, radius, ink);
    drawing.fill_disc(middle, 0.84 * radius, ink.darker(0.85));
    let bar = |lean: f64| [-0.36, 0.36].map(|end| middle + Point::new(end, end * lean) * radius);
    let cross = Outline::default().line(bar(1.0)).line(bar(-1.0));
    drawing.stroke(cross, ink.lighter(0.6), 0.2 * radius);
}

/// `along` is the way that it points, as long as its radius. The next has the same.
fn arrow(drawing: &mut Drawing, middle: Point, along: Point, ink: Paint) {
    let corners =
        [(1.0, 0.0), (0.1, 0.8), (0.1, 0.3), (-0.9, 0.3), (-0.9, -0.3), (0.1, -0.3), (0.1, -0.8)];
    let corners = corners.map(|(on, aside)| middle + on * along + aside * perpendicular(along));
    drawing.fill(Outline::default().polygon(corners), ink);
}

fn chevrons(drawing: &mut Drawing, middle: Point, along: Point, ink: Paint) {
    for tip in [0.0, 0.8] {
        let corners = [(tip - 0.65, -0.65), (tip, 0.0), (tip - 0.65, 0.65)];
        let corners = corners.map(|(on, aside)| middle + on * along + aside * perpendicular(along));
        drawing.line(corners, ink, 0.32 * along.norm());
    }
}

fn clover(drawing: &mut Drawing, middle: Point, radius: f64, ink: Paint) {
    let mut leaves = Outline::default();
    for (across, down) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        leaves = leaves.disc(middle + Point::new(across, down - 0.2) * 0.43 * radius, 0.4 * radius);
    }
    drawing.fill(leaves, ink);
    let stalk =
        [(0.0, -0.1), (0.0, 0.6), (0.15, 1.05)].map(|(x, y)| middle + Point::new(x, y) * radius);
    drawing.line(stalk, ink, 0.16 * radius);
}

fn cards(drawing: &mut Drawing, middle: Point, radius: f64, ink: Paint, paper: Paint) {
    let size = Point::new(1.2, 1.65) * radius;
    let card = |shift: f64| Area::around(middle + Point::new(shift, 0.5 * shift) * radius, size);
    drawing.fill_rounded(card(-0.28), 0.22 * radius, ink.faded(0.6));
    drawing.fill_rounded(card(0.22).grown(0.1 * radius), 0.22 * radius, paper);
    drawing.fill_rounded(card(0.22), 0.22 * radius, ink);
    let star = Outline::default().star(middle + Point::new(0.22, 0.13) * radius, 0.45 * radius);
    drawing.fill(star, paper);
}

fn query(drawing: &mut Drawing, middle: Point, radius: f64, ink: Paint, paper: Paint) {
    drawing.fill_disc(middle, radius, ink);
    let at = |across: f64, down: f64| middle + Point::new(across, down) * radius;
    let hook = (0..=10).map(|step| (3.3 + 0.42 * f64::from(step)).sin_cos());
    let hook = hook.map(|(sine, cosine)| at(0.3 * cosine, 0.28 * sine - 0.28));
    drawing.line(hook.chain([at(0.0, 0.1), at(0.0, 0.17)]), paper, 0.22 * radius);
    drawing.fill_disc(at(0.0, 0.55), 0.14 * radius, paper);
}

fn padlock(drawing: &mut Drawing, middle: Point, radius: f64, ink: Paint, paper: Paint) {
    let part =
        |down: f64, size: Point| Area::around(middle + Point::y() * down * radius, size * radius);
    let shackle = Outline::default().rounded(part(-0.2, Point::new(0.9, 1.4)), 0.45 * radius);
    drawing.stroke(shackle, ink, 0.22 * radius);
    drawing.fill_rounded(part(0.35, Point::new(1.55, 1.15)), 0.2 * radius, ink);
    drawing.fill_rounded(part(0.35, Point::new(0.24, 0.55)), 0.12 * radius, paper);
}

fn cage(drawing: &mut Drawing, middle: Point, radius: f64, ink: Paint) {
    let frame = Area::around(middle, Point::repeat(1.65 * radius));
    let mut bars = Outline::default().rounded(frame, 0.3 * radius);
    for across in [0.27, 0.5, 0.73] {
        bars = bars.line([frame.at(across, 0.0), frame.at(across, 1.0)]);
    }
    drawing.stroke(bars, ink, 0.17 * radius);
}

//! A patterned snake, whose head faces away from its body.

use std::f64::consts::TAU;

use super::obstacle::Obstacle;
use super::shape::{Drawing, Outline, Paint};
use crate::draw::scene::{Curve, Joint, Point, Route};
use crate::draw::theme::{BLACK, Color, WHITE};

/// In squares: half the body's greatest thickness, and half the head's length and width.
const BODY: f64 = 0.1;
const HEAD_LENGTH: f64 = 0.2;
const HEAD_WIDTH: f64 = 0.16;
const TONGUE_LENGTH: f64 = 0.32;
const EDGE: f64 = 0.018;
/// Joints this close make a smooth body.
const FINE: f64 = 0.07;

const TONGUE: Color = Color::Rgb(240, 60, 70);

struct Snake<'a> {
    curve: &'a Curve,
    joints: Vec<Joint>,
    /// The middle of the head; its heading points back along the body.
    neck: Joint,
    /// The side of a square.
    unit: f64,
}

/// In one colour, but for its eyes.
pub fn sketch(drawing: &mut Drawing, route: &Route, curve: &Curve, unit: f64) {
    let snake = Snake::new(curve, unit, 0.16);
    let skin = Paint::from(route.color);
    let whole = snake.body(Point::zeros(), 0.85).and(snake.head(Point::zeros()));
    drawing.fill(whole, skin.faded(route.opacity()));
    snake.draw_eyes(drawing, skin.lighter(0.6), skin.darker(0.6));
}

pub fn draw(drawing: &mut Drawing, route: &Route, curve: &Curve, unit: f64) {
    let snake = Snake::new(curve, unit, FINE);
    let skin = Paint::from(route.color);
    let here = Point::zeros();
    let shadow = Point::new(0.03, 0.045) * unit;
    drawing.fill(snake.body(shadow, 1.0), Paint::SHADOW);
    drawing.fill(snake.head(shadow), Paint::SHADOW);
    drawing.stroke(snake.tongue(), TONGUE.into(), 0.024 * unit);
    drawing.stroke(snake.body(here, 1.0), skin.darker(0.55), 2.0 * EDGE * unit);
    drawing.stroke(snake.head(here), skin.darker(0.55), 2.0 * EDGE * unit);
    drawing.fill(snake.body(here, 1.0), skin.darker(0.16));
    drawing.fill(snake.body(Point::repeat(-0.008 * unit), 0.68), skin);
    snake.draw_pattern(drawing, route.pattern, skin);
    drawing.fill(snake.head(here), skin);
    snake.draw_eyes(drawing, WHITE.into(), BLACK.into());
    drawing.fill(snake.pair(-0.15, 0.035, 0.011), skin.darker(0.55));
}

pub fn obstacles(curve: &Curve, unit: f64) -> Vec<Obstacle> {
    let snake = Snake::new(curve, unit, FINE);
    let margin = 2.0 * EDGE * unit;
    let body = |joint: &Joint| Obstacle::soft(joint.at, snake.radius(joint) + margin);
    let ends = [
        Obstacle::hard(snake.neck.at, HEAD_LENGTH * unit),
        Obstacle::soft(snake.on_head(0.06 - TONGUE_LENGTH, 0.0), 0.07 * unit + margin),
        Obstacle::hard(curve.joint(1.0).at, 0.05 * unit),
    ];
    snake.joints.iter().map(body).chain(ends).collect()
}

impl<'a> Snake<'a> {
    /// `gap` is the squares from one joint to the next.
    fn new(curve: &'a Curve, unit: f64, gap: f64) -> Self {
        Self { curve, joints: curve.joints(gap * unit), neck: curve.joint(0.0), unit }
    }

    fn radius(&self, joint: &Joint) -> f64 {
        BODY * self.unit * joint.girth(self.unit)
    }

    /// `share` of its full thickness.
    fn body(&self, shift: Point, share: f64) -> Outline {
        let edge = |joint: &Joint, side: f64| joint.offset(0.0, side * self.radius(joint)) + shift;
        let down = self.joints.iter().map(|joint| edge(joint, share));
        let up = self.joints.iter().rev().map(|joint| edge(joint, -share));
        Outline::default().polygon(down.chain(up))
    }

    fn on_head(&self, along: f64, aside: f64) -> Point {
        self.neck.offset(along * self.unit, aside * self.unit)
    }

    /// An egg, with its narrow end in front. It winds as the body does, so the two fill as one.
    fn head(&self, shift: Point) -> Outline {
        Outline::default().polygon((0..32).map(|step| {
            let (sine, cosine) = (f64::from(step) * TAU / 32.0).sin_cos();
            self.on_head(HEAD_LENGTH * cosine, -HEAD_WIDTH * sine * (1.0 + 0.2 * cosine)) + shift
        }))
    }

    fn tongue(&self) -> Outline {
        let fork = self.on_head(0.055 - TONGUE_LENGTH, 0.0);
        let [one, other] = [0.04, -0.04].map(|side| self.on_head(-TONGUE_LENGTH, side));
        Outline::default().line([self.neck.at, fork, one]).line([fork, other])
    }

    /// A disc on each side of the head.
    fn pair(&self, along: f64, aside: f64, radius: f64) -> Outline {
        let [one, other] = [aside, -aside].map(|side| self.on_head(along, side));
        Outline::default().disc(one, radius * self.unit).disc(other, radius * self.unit)
    }

    fn draw_eyes(&self, drawing: &mut Drawing, white: Paint, pupil: Paint) {
        drawing.fill(self.pair(-0.015, 0.08, 0.066), pupil.faded(0.55));
        drawing.fill(self.pair(-0.015, 0.08, 0.056), white);
        drawing.fill(self.pair(-0.03, 0.074, 0.031), pupil);
    }

    fn draw_pattern(&self, drawing: &mut Drawing, pattern: usize, skin: Paint) {
        let marked = self.curve.joints(0.21 * self.unit).into_iter();
        let marked = marked.filter(|joint| joint.behind > 0.2 * self.unit);
        let marks = |corners: &[(f64, f64)]| {
            marked.clone().fold(Outline::default(), |marks, joint| {
                let radius = self.radius(&joint);
                let corner = |&(along, aside)| joint.offset(along * radius, aside * radius);
                marks.polygon(corners.iter().map(corner))
            })
        };
        let diamond =
            |size: f64| [(size, 0.0), (0.0, 0.8 * size), (-size, 0.0), (0.0, -0.8 * size)];
        let chevron =
            [(0.0, 0.0), (-0.55, 0.95), (0.1, 0.95), (0.7, 0.0), (0.1, -0.95), (-0.55, -0.95)];
        let band = |half: f64| [(half, 0.96), (-half, 0.96), (-half, -0.96), (half, -0.96)];
        match pattern % 4 {
            0 => {
                drawing.fill(marks(&diamond(0.95)), skin.darker(0.42));
                drawing.fill(marks(&diamond(0.52)), skin.lighter(0.6));
            }
            1 => drawing.fill(marks(&chevron), skin.lighter(0.55)),
            2 => {
                drawing.fill(marks(&band(0.45)), skin.darker(0.45));
                drawing.fill(marks(&band(0.17)), skin.lighter(0.6));
            }
            _ => {
                for (size, paint) in [(0.66, skin.darker(0.42)), (0.42, skin.lighter(0.6))] {
                    let mut spots = Outline::default();
                    for joint in marked.clone() {
                        spots = spots.disc(joint.at, size * self.radius(&joint));
                    }
                    drawing.fill(spots, paint);
                }
            }
        }
    }
}

//! A player's round piece.

use super::font;
use super::obstacle::Obstacle;
use super::shape::{Drawing, Outline, Paint};
use crate::draw::scene::{Piece, Point};
use crate::draw::theme::WHITE;

/// `square` is the size of a square.
pub fn draw(drawing: &mut Drawing, piece: &Piece, square: Point, paper: Paint) {
    let place = piece.place;
    let middle = place.middle().component_mul(&square);
    let radius = place.radius * square.min() * if piece.is_mover { 1.04 } else { 0.94 };
    let disc = |down: f64, size: f64| {
        Outline::default().disc(middle + Point::new(0.0, down * radius), size * radius)
    };
    let color = Paint::from(piece.badge.color);
    let shadow = place.ground.component_mul(&square) + Point::new(0.1, 0.2) * radius;
    drawing.fill_disc(shadow, radius / (1.0 + place.lift), Paint::SHADOW);
    if piece.is_mover {
        drawing.fill(disc(0.0, 1.33), color.faded(0.22));
        drawing.fill(disc(0.0, 1.2), color.faded(0.4));
    }
    drawing.fill(disc(0.0, 1.06), paper.darker(0.6));
    drawing.fill(disc(0.0, 1.0), WHITE.into());
    drawing.fill(disc(0.0, 0.87), color.darker(0.25));
    drawing.fill(disc(-0.06, 0.8), color);
    let sign = piece.badge.sign.to_string();
    let size = radius * (1.2 / font::extent(&sign).x).min(1.25);
    drawing.write(&sign, middle - Point::new(0.0, 0.03 * radius), size, color.ink());
}

pub fn obstacle(piece: &Piece, square: Point) -> Obstacle {
    Obstacle::soft(piece.place.middle().component_mul(&square), piece.place.radius * square.min())
}

//! Where the players' pieces are: at rest, in a hop, on a ladder or on a snake.

use std::f64::consts::PI;

use super::{ANCHOR, Bay, Point, Staging};
use crate::base::bulk::Order;
use crate::board::{Jump, JumpKind, Square};
use crate::draw::theme::Color;
use crate::play::game::player::Sign;

/// In squares.
const RADIUS: f64 = 0.3;
const HOP_HEIGHT: f64 = 0.42;

/// Where a marker is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    On(Square),
    /// This share of the way from one square to another.
    Between(Square, Square, f64),
    Along(Jump, f64),
}

/// What tells one player's piece from another's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Badge {
    pub sign: Sign,
    pub color: Color,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub seat: usize,
    pub badge: Badge,
    pub is_mover: bool,
    /// The square that it rests on, unless it is moving.
    pub square: Option<Square>,
    pub place: Berth,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Berth {
    /// The point of the board below it, where its shadow falls.
    pub ground: Point,
    pub lift: f64,
    pub radius: f64,
}

impl Berth {
    pub fn middle(&self) -> Point {
        self.ground - Point::new(0.0, self.lift)
    }
}

/// Slow at both ends.
fn eased(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

impl Staging<'_> {
    pub fn pieces(&self) -> Vec<Piece> {
        let piece = |(seat, &(badge, spot)): (usize, &(Badge, Spot))| Piece {
            seat,
            badge,
            is_mover: self.overlay.mover == Some(seat),
            square: if let Spot::On(square) = spot { Some(square) } else { None },
            place: match spot {
                Spot::On(square) => self.at_rest(seat, square),
                Spot::Between(from, to, share) => self.hopping(seat, from, to, share),
                Spot::Along(jump, share) => self.riding(seat, jump, share),
            },
        };
        let mut pieces: Vec<_> = self.overlay.markers.iter().enumerate().map(piece).collect();
        pieces.order_by_key(|piece| (piece.square.is_none(), piece.is_mover));
        pieces
    }

    /// Where a piece stands on a square that it has to itself.
    fn alone(&self, seat: usize, square: Square) -> Berth {
        match self.bay_at(square) {
            Some(bay) => self.in_bay(seat, bay),
            None => {
                Berth { ground: self.area_of(square).corner + ANCHOR, lift: 0.0, radius: RADIUS }
            }
        }
    }

    /// Each seat has a place of its own there.
    fn in_bay(&self, seat: usize, bay: Bay) -> Berth {
        let pitch = (bay.size.x - bay.words) / self.overlay.markers.len() as f64;
        let inside = Point::new(bay.words + pitch * (seat as f64 + 0.5), bay.size.y / 2.0);
        let radius = RADIUS.min(0.42 * bay.size.y).min(0.5 * pitch);
        Berth { ground: self.area_of(0).corner + inside, lift: 0.0, radius }
    }

    fn at_rest(&self, seat: usize, square: Square) -> Berth {
        let alone = self.alone(seat, square);
        let count = |markers: &[(Badge, Spot)]| {
            markers.iter().filter(|(_, spot)| *spot == Spot::On(square)).count()
        };
        let company = count(&self.overlay.markers);
        if company == 1 || self.map.grid.is_bay(square) {
            return alone;
        }
        // They fill rows from the bottom right, away from the square's number.
        let (per_row, radius) = match company {
            ..=2 => (2, 0.245),
            3 => (2, 0.225),
            4..=5 => (3, 0.175),
            _ => (3, 0.16),
        };
        let after = count(&self.overlay.markers[seat + 1..]);
        let slot = Point::new((after % per_row) as f64, (after / per_row) as f64);
        let pitch = (0.94 - 2.0 * radius) / (per_row - 1) as f64;
        let last = Point::new(0.97 - radius, if company == 2 { ANCHOR.y } else { 0.96 - radius });
        Berth { ground: self.area_of(square).corner + last - slot * pitch, radius, ..alone }
    }

    fn hopping(&self, seat: usize, from: Square, to: Square, share: f64) -> Berth {
        let (from, to) = (self.alone(seat, from), self.alone(seat, to));
        let ground = from.ground.lerp(&to.ground, share);
        let radius = from.radius + (to.radius - from.radius) * share;
        let height = HOP_HEIGHT * (to.ground - from.ground).norm().max(0.5).sqrt();
        let headroom = (ground.y - radius).max(0.0);
        Berth { ground, lift: height.min(headroom) * 4.0 * share * (1.0 - share), radius }
    }

    fn riding(&self, seat: usize, jump: Jump, share: f64) -> Berth {
        let track = self.track(jump);
        let (share, lift) = match jump.kind() {
            JumpKind::Snake => (eased(share), 0.0),
            JumpKind::Ladder => {
                let rung = share * track.rungs();
                let climbed = rung.floor() + eased(rung.fract());
                (climbed / track.rungs(), 0.07 * (rung.fract() * PI).sin())
            }
        };
        // A track may end beside the place where pieces stand, so they step on to it and off it.
        let (from, to) = (self.alone(seat, jump.from), self.alone(seat, jump.to));
        let nearness = |share: f64| (1.0 - share * track.length() / 0.4).max(0.0);
        let to_start = nearness(share);
        let to_end = nearness(1.0 - share);
        let step = (from.ground - track.from) * to_start + (to.ground - track.to) * to_end;
        let radius = from.radius + (to.radius - from.radius) * to_end;
        Berth { ground: track.at(share) + step, lift, radius }
    }
}

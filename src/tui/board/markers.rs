//! The players' markers in cells: discs where squares are large enough, and otherwise chips.

use std::sync::Arc;

use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::mosaic::{CELL, Mosaic};
use super::view::Viewport;
use crate::base::bulk::Order;
use crate::draw::scene::{Piece, Point, Scene};
use crate::tui::paint::{Medium, Painter, split_left, split_top};

/// The least radius, in columns, at which blocks make something round.
const SMALLEST_DISC: f64 = 1.7;
/// How firmly words keep off a marker.
const WEIGHT: u32 = 8;

/// In columns; `None` if it is too small for a disc.
fn radius(view: &Viewport, piece: &Piece) -> Option<f64> {
    let radius = piece.place.radius * view.square().component_mul(&CELL).min();
    (radius >= SMALLEST_DISC).then_some(radius.max(2.0) + if piece.is_mover { 0.4 } else { 0.0 })
}

/// The cell in a piece's middle. A moving one keeps off the rows that hold numbers.
fn cell_of(view: &Viewport, piece: &Piece) -> Option<Position> {
    let at = view.cell_at(piece.place.middle())?;
    let is_on_numbers =
        view.area.contains(at) && (at.y - view.area.y).is_multiple_of(view.cell.height);
    Some(Position { y: at.y + u16::from(is_on_numbers && view.cell.height == 2), ..at })
}

pub fn lay_discs(mosaic: &mut Arc<Mosaic>, view: &Viewport, scene: &Scene) {
    for piece in &scene.pieces {
        if let Some((radius, at)) = radius(view, piece).zip(cell_of(view, piece)) {
            let cell = Point::new((at.x - view.area.x).into(), (at.y - view.area.y).into());
            let mut disc = mosaic.stamp(piece.badge.color);
            disc.blocky_disc(cell.add_scalar(0.5).component_mul(&CELL), radius);
            Arc::make_mut(mosaic).lay(disc, WEIGHT, 1.0);
        }
    }
}

pub fn draw(painter: &mut Painter, view: &Viewport, scene: &Scene) {
    let has_disc =
        |piece: &Piece| painter.medium == Medium::Blocks && radius(view, piece).is_some();
    let (discs, chips): (Vec<&Piece>, Vec<&Piece>) =
        scene.pieces.iter().partition(|piece| has_disc(piece));
    for tile in &scene.tiles {
        let mut company = chips.clone();
        company.retain(|piece| piece.square == Some(tile.square));
        company.order_by_key(|piece| piece.seat);
        let cells = view.cells(tile.area);
        let room = match cells.height {
            _ if company.is_empty() => continue,
            _ if tile.is_bay => {
                let beside = split_left(cells, view.cells(tile.room).width).1;
                split_top(beside, cells.height / 2).1
            }
            1 => split_left(cells, tile.square.to_string().len() as u16 + 1).1,
            _ => split_top(cells, cells.height / 2).1,
        };
        draw_company(painter, room, &company);
    }
    let moving = chips.into_iter().filter(|piece| piece.square.is_none());
    for piece in discs.into_iter().chain(moving) {
        if let Some(at) = cell_of(view, piece) {
            let left = at.x.saturating_sub(1).min(view.area.right().saturating_sub(3));
            let place = Rect::new(left.max(view.area.x), at.y, 3, 1);
            painter.line(place, chip(painter, piece, 3));
        }
    }
}

fn chip(painter: &Painter, piece: &Piece, width: usize) -> Span<'static> {
    let badge = painter.badge(piece.badge, piece.is_mover).not_dim();
    let sign = piece.badge.sign;
    let text = match width {
        // Half of a count would be another number.
        1 if sign.first.is_ascii_digit() && sign.second.is_some() => "+".into(),
        1 => sign.second.unwrap_or(sign.first).into(),
        2 => sign.to_string(),
        _ => badge.content.to_string(),
    };
    badge.content(format!("{text:^width$}"))
}

/// The markers on one square, as wide as they fit.
fn draw_company(painter: &mut Painter, room: Rect, company: &[&Piece]) {
    let (width, height) = (usize::from(room.width).max(1), usize::from(room.height));
    let holds_all = |each: &usize| width / each * height >= company.len();
    let widest = if width >= 5 * company.len() + 2 { 5 } else { 3 };
    if let Some(each) = [widest, 2].into_iter().find(holds_all) {
        let line = |pieces: &[&Piece]| {
            Line::from_iter(pieces.iter().map(|piece| chip(painter, piece, each)))
        };
        let lines: Vec<_> = company.chunks(width / each).map(line).map(Line::centered).collect();
        return painter.lines(room, lines);
    }
    let signs = crowd(painter, company, width, height);
    painter.lines(room, signs.chunks(width).map(|signs| Line::from(signs.to_vec()).centered()));
}

/// One column for each sign. Signs side by side would read as a word or a number, so they
/// stand apart; where they cannot, only the mover keeps theirs, and the others are dots.
fn crowd(painter: &Painter, company: &[&Piece], width: usize, height: usize) -> Vec<Span<'static>> {
    let plain = |text: String, color| text.fg(color).not_dim().not_reversed().bold();
    if 2 * company.len() <= width + 1 {
        let apart = company.iter().flat_map(|piece| [" ".into(), chip(painter, piece, 1)]);
        return apart.skip(1).collect();
    }
    let mut company = company.to_vec();
    company.order_by_key(|piece| !piece.is_mover);
    let dot = |piece: &&Piece| {
        if piece.is_mover {
            chip(painter, piece, 1)
        } else {
            plain("●".into(), piece.badge.color)
        }
    };
    let mut dots: Vec<_> = company.iter().map(dot).collect();
    if dots.len() > width * height {
        dots.truncate((width * height).saturating_sub(1));
        dots.push(plain("+".into(), painter.theme.text));
    }
    dots
}

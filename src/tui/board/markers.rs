//! The players' markers in cells: discs where squares are large enough, and otherwise chips.

use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::mosaic::{CELL, Mosaic};
use super::view::Viewport;
use crate::scene::{Piece, Point, Scene};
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

pub fn lay_discs(mosaic: &mut Mosaic, view: &Viewport, scene: &Scene) {
    for piece in &scene.pieces {
        if let Some((radius, at)) = radius(view, piece).zip(cell_of(view, piece)) {
            let cell = Point::new((at.x - view.area.x).into(), (at.y - view.area.y).into());
            let mut disc = mosaic.stamp(piece.color);
            disc.blocky_disc(cell.add_scalar(0.5).component_mul(&CELL), radius);
            mosaic.lay(disc, WEIGHT, |color, _| color);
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
        company.sort_by_key(|piece| piece.seat);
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

/// The mover's has arrows that point at its digit.
fn chip(painter: &Painter, piece: &Piece, width: usize) -> Span<'static> {
    let digit = piece.seat + 1;
    let text = match width {
        3.. if piece.is_mover => format!("▸{digit}◂"),
        _ => digit.to_string(),
    };
    painter.marker(piece.seat).content(format!("{text:^width$}")).not_dim()
}

/// The markers on one square, as wide as they fit; those that do not fit are counted.
fn draw_company(painter: &mut Painter, room: Rect, company: &[&Piece]) {
    let (width, height) = (usize::from(room.width).max(1), usize::from(room.height));
    let holds_all = |each: usize| width / each * height >= company.len();
    let each = match [3, 2].into_iter().find(|&each| holds_all(each)) {
        _ if width >= 5 * company.len() + 2 => 5,
        each => each.unwrap_or(1),
    };
    let shown = if holds_all(each) { company.len() } else { (width * height).saturating_sub(2) };
    let mut chips: Vec<_> =
        company[..shown].iter().map(|piece| chip(painter, piece, each)).collect();
    if shown < company.len() {
        let count = format!("+{}", company.len() - shown);
        let signs = count.chars().skip(2 - width.min(2));
        let ink = painter.theme.text;
        chips.extend(signs.map(|sign| sign.to_string().fg(ink).not_dim().not_reversed().bold()));
    }
    let lines = chips.chunks(width / each).map(|chips| Line::from(chips.to_vec()).centered());
    painter.lines(room, lines);
}

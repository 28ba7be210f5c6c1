//! The whole board: squares, then ladders and snakes, then words, then pieces.

use super::labels::{self, Lettering};
use super::obstacle::{Obstacle, Obstacles};
use super::shape::{Drawing, Outline};
use super::{ladder, piece, snake};
use crate::board::JumpKind;
use crate::draw::scene::{Area, Emblem, Point, Scene, Tile, perpendicular};
use crate::draw::theme::{Color, Theme};

/// `square` is the size of a square in pixels.
pub fn board(scene: &Scene, square: Point, theme: &Theme, lettering: Lettering) -> Drawing {
    let mut drawing = backdrop(scene, square, theme, lettering);
    pieces(&mut drawing, scene, square, theme);
    drawing
}

pub fn pieces(drawing: &mut Drawing, scene: &Scene, square: Point, theme: &Theme) {
    for piece in &scene.pieces {
        piece::draw(drawing, piece, square, theme.square.into());
    }
}

/// All but the pieces.
pub fn backdrop(scene: &Scene, square: Point, theme: &Theme, lettering: Lettering) -> Drawing {
    let mut drawing = Drawing::default();
    let unit = square.min();
    let mut obstacles = Obstacles::new(scene.area.size, square);
    for tile in &scene.tiles {
        draw_tile(&mut drawing, tile, square);
    }
    // On paper, a frame's colour may show between all the squares.
    let wall = if lettering == Lettering::Clear { theme.text } else { theme.muted };
    for tile in &scene.tiles {
        draw_walls(&mut drawing, tile, square, wall);
        draw_way(&mut drawing, tile, square, theme);
    }
    let is_crowded = scene.is_crowded();
    for (route, curve) in scene.curves(JumpKind::Ladder, square) {
        if route.is_muted || is_crowded {
            ladder::sketch(&mut drawing, route, &curve, unit)
        } else {
            ladder::draw(&mut drawing, route, &curve, unit)
        }
        if !is_crowded {
            obstacles.extend(ladder::obstacles(&curve, unit));
        }
    }
    for (route, curve) in scene.curves(JumpKind::Snake, square) {
        if route.is_muted || is_crowded {
            snake::sketch(&mut drawing, route, &curve, unit)
        } else {
            snake::draw(&mut drawing, route, &curve, unit)
        }
        if !is_crowded {
            obstacles.extend(snake::obstacles(&curve, unit));
        }
    }
    if is_crowded {
        let whole = |tile: &Tile| Obstacle::soft(tile.area.scaled(square).middle(), unit);
        obstacles.extend(scene.tiles.iter().map(whole));
    }
    let resting = scene.pieces.iter().filter(|piece| piece.square.is_some());
    obstacles.extend(resting.map(|piece| piece::obstacle(piece, square)));
    for tile in &scene.tiles {
        labels::draw(&mut drawing, tile, square, &obstacles, lettering);
    }
    drawing
}

fn draw_tile(drawing: &mut Drawing, tile: &Tile, square: Point) {
    let unit = square.min();
    let gap = (0.014 * unit).round().max(0.5);
    let area = tile.area.scaled(square).grown(-gap);
    let outline = |inset: f64| Outline::default().rounded(area.grown(-inset), 0.11 * unit - inset);
    drawing.fill(outline(0.0), tile.color.into());
    let rim = 0.025 * unit;
    match tile.rim() {
        None => {}
        Some(Emblem::Question) => drawing.stroke(outline(rim), tile.ink.into(), rim),
        Some(_) => {
            let inside = area.grown(-1.3 * rim);
            let dots = Outline::default().dashed(&inside.rim(), 0.0, 2.4 * rim);
            drawing.stroke(dots, tile.ink.into(), 1.1 * rim);
        }
    }
    if let Some(lit) = tile.lit.or(tile.mover) {
        let width = 0.02 * area.size.min() + 1.0;
        drawing.stroke(outline(width / 2.0), lit.into(), width);
    }
}

fn draw_walls(drawing: &mut Drawing, tile: &Tile, square: Point, color: Color) {
    let half = (0.03 * square.min()).max(1.0);
    let area = tile.area.scaled(square);
    for wall in &tile.walls {
        let corner = area.at(wall.x, wall.y);
        let edge = Area { corner, size: area.far_corner() - corner };
        drawing.fill_rounded(edge.grown(half), half, color.into());
    }
}

/// An arrowhead on the edge to the next square.
fn draw_way(drawing: &mut Drawing, tile: &Tile, square: Point, theme: &Theme) {
    let Some(onward) = tile.onward else { return };
    let edge = (tile.area.corner + onward.add_scalar(1.0) / 2.0).component_mul(&square);
    let along = onward * 0.035 * square.min();
    let across = perpendicular(onward) * 0.06 * square.min();
    let head = [edge + 1.4 * along, edge - along + across, edge - along - across];
    drawing.fill(Outline::default().polygon(head), theme.legible(theme.muted, tile.color).into());
}

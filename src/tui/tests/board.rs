//! The board's panel.

use std::collections::BTreeSet;

use ratatui::layout::Rect;

use super::*;
use crate::board::Square;
use crate::board::grid::Grid;
use crate::play::game::player::Hue;

const SIZES: [(u16, u16); 3] = [(80, 24), (120, 36), (200, 55)];

fn pictured(bench: &mut Bench) -> Vec<Rect> {
    let frame = bench.app.draw(bench.size.into(), Depth::True, Some(Size::new(10, 20)));
    frame.pictures.iter().map(|picture| picture.area).collect()
}

/// The square that a click inspects.
fn square_at(bench: &mut Bench, at: Position) -> Option<Square> {
    bench.buffer(Depth::True);
    bench.app.handle(&click(at.x, at.y));
    let square = bench.screen().split("Square ").nth(1)?.split(' ').next()?.parse().ok();
    bench.press("\x1b");
    square
}

/// The cells that touch `start` by way of `cells`, corners included.
fn reached(cells: &BTreeSet<Position>, start: Position) -> BTreeSet<Position> {
    let mut reached = BTreeSet::from([start]);
    let mut open = vec![start];
    while let Some(at) = open.pop() {
        let around = Rect::new(at.x - 1, at.y - 1, 3, 3).positions();
        open.extend(around.filter(|next| cells.contains(next) && reached.insert(*next)));
    }
    reached
}

#[test]
fn each_jump_is_unbroken_in_cells_from_end_to_end() {
    let bare = Bench::new("blank", 1, &[]).buffer(Depth::True);
    let squares = Rect::new(1, 1, 50, 20);
    for jump in board("classic").jumps.iter().chain(&board("burkardt").jumps) {
        let mut bench = Bench::new(&format!("blank add={}:{}", jump.from, jump.to), 1, &[]);
        let drawn = bench.buffer(Depth::True);
        let is_art = |&at: &Position| {
            let is_word = drawn[at]
                .symbol()
                .starts_with(|sign: char| sign.is_ascii_digit() || "↑↓".contains(sign));
            let is_filled = drawn[at].modifier.contains(ratatui::style::Modifier::REVERSED);
            is_filled || drawn[at].bg != bare[at].bg || (!is_word && drawn[at].symbol() != " ")
        };
        let art: BTreeSet<_> = squares.positions().filter(is_art).collect();
        let cells_of = |square| {
            let (column, row) = Grid::of(&board("blank")).cell(square);
            Rect::new(1 + 5 * column as u16, 1 + 2 * row as u16, 5, 2).positions()
        };
        let start = cells_of(jump.from).filter(|at| art.contains(at)).last().unwrap();
        let reached = reached(&art, start);
        assert!(cells_of(jump.to).any(|at| reached.contains(&at)), "{jump}:\n{}", bench.screen());
    }
}

#[test]
fn the_board_in_each_medium() {
    let mut bench = Bench { size: (120, 36), ..Bench::new("party", 3, &[2, 2, 4]) };
    assert_snapshot!("blocks", bench.press("   z"));
    bench.size = (80, 24);
    bench.app.context.theme = Theme::load(&bench.app.context.home, "mono").unwrap();
    assert_snapshot!("lines", bench.screen());
    bench.app.context.ascii = true;
    assert_snapshot!("ascii", bench.screen());
    assert_snapshot!("strip", Bench::new("gamblers-ruin", 2, &[1]).press(" "));
}

#[test]
fn every_screen_with_a_board_has_it_in_pixels_unless_colour_is_off() {
    let mut bench = Bench::new("classic", 2, &[]);
    for keys in ["", "n", "\x1b\t", "\t1", "\t"] {
        bench.press(keys);
        assert_eq!(pictured(&mut bench).len(), 1, "after {keys:?}");
    }
    assert!(
        bench.app.draw(Size::new(80, 24), Depth::None, Some(Size::new(10, 20))).pictures.is_empty()
    );
    bench.app.context.ascii = true;
    assert!(pictured(&mut bench).is_empty());
}

#[test]
fn a_click_finds_the_square_that_is_drawn_there() {
    for size in SIZES {
        let mut bench = Bench { size, ..Bench::new("classic", 2, &[]) };
        let area = pictured(&mut bench)[0];
        let (left, right) = (area.x, area.right() - 1);
        let corners = [(left, area.y), (right, area.y), (left, area.bottom() - 1)];
        let squares = corners.map(|at| square_at(&mut bench, at.into()));
        assert_eq!(squares, [Some(100), Some(91), Some(0)]);
    }
}

#[test]
fn markers_grow_with_their_squares() {
    let areas = SIZES.map(|size| {
        let mut bench = Bench { size, ..Bench::new("blank", 2, &[3]) };
        bench.press(" ");
        let color = bench.app.context.theme.marker(Hue::Orange);
        let squares = pictured(&mut bench)[0];
        let buffer = bench.buffer(Depth::True);
        squares.positions().filter(|&at| buffer[at].fg == color).count()
    });
    assert!(areas[0] >= 3 && areas.is_sorted_by(|small, large| small < large), "{areas:?}");
}

#[test]
fn the_choice_of_graphics_is_remembered() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert_shows(&bench.press("n↑↑←"), "◂ cells ▸");
    let settings = bench.app.context.home.load_settings().unwrap();
    assert_eq!(settings.graphics, crate::play::store::settings::Graphics::Cells);
}

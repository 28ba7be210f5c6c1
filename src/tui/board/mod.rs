//! The board's panel: the scene in pixels where the terminal shows them, and otherwise in cells.

mod cells;
pub mod kept;
mod ladder;
mod markers;
mod mosaic;
mod snake;
pub mod view;

use std::ops::Range;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use unicode_width::UnicodeWidthStr;

use super::display::patch::Layer;
use super::paint::{Click, Medium, Painter};
use crate::base::text::clip;
use crate::board::{Board, Square};
use crate::draw::art::{self, Cast, Drawing, font};
use crate::draw::scene::{Area, Map, Overlay, Point, Scene, Staging, Tile};
use kept::recall;
use view::Viewport;

/// In rows: a square this high can hold a name beside the end of a jump.
const ROOMY: u16 = 4;

pub struct BoardPanel<'a> {
    pub board: &'a Board,
    /// The square to keep in sight.
    pub focus: Square,
    /// Whether squares must have room for markers.
    pub is_playable: bool,
    pub cursor: Option<Square>,
    pub overlay: Overlay<'a>,
    /// Shown only in pixels.
    pub thrown: Option<Thrown<'a>>,
}

/// A die that is thrown on the board itself.
pub struct Thrown<'a> {
    pub cast: Cast<'a>,
    /// It falls in the half of the board that this square is not in.
    pub away_from: Square,
}

impl<'a> BoardPanel<'a> {
    pub fn of(board: &'a Board, focus: Square) -> Self {
        let overlay = Overlay::default();
        Self { board, focus, is_playable: false, cursor: None, overlay, thrown: None }
    }

    /// The view that a panel of this size would have.
    pub fn view(&self, panel: Rect) -> Viewport {
        self.view_in(panel.inner(Margin::new(1, 1)))
    }

    /// The bay may take the row below `room`.
    pub fn view_in(&self, room: Rect) -> Viewport {
        let seats = self.is_playable.then_some(self.overlay.markers.len());
        Viewport::fit(self.board, room, self.focus, seats)
    }

    /// The height of a flat board across the top of `screen`, if all of it fits there.
    pub fn strip_height(&self, screen: Rect) -> Option<u16> {
        let view = self.view(Rect { height: screen.height * 2 / 5, ..screen });
        (view.grid.is_strip() && view.is_whole()).then(|| view.framed().height)
    }

    pub fn draw(self, painter: &mut Painter, panel: Rect) {
        let view = self.view(panel);
        let room = usize::from(panel.width).saturating_sub(self.board.name.width() + 8);
        painter.panel(panel, &self.board.name, &shortened(&self.board.rules_text(), room));
        painter.is_cut |= !view.is_whole();
        self.draw_squares(painter, &view);
    }

    pub fn draw_squares(mut self, painter: &mut Painter, view: &Viewport) {
        if view.area.is_empty() {
            return;
        }
        if let Some(cursor) = self.cursor {
            self.overlay.lit.insert(0, (cursor, painter.theme.accent));
        }
        let scene = self.scene(painter, view);
        for tile in &scene.tiles {
            painter.target(view.cells(tile.area), Click::Square(tile.square));
        }
        if view.grid.is_calendar() {
            draw_weekdays(painter, view, &self.board.voice().weekdays());
        }
        match painter.medium {
            Medium::Pixels(cell) => self.draw_pixels(painter, view, scene, cell),
            Medium::Blocks | Medium::Lines => cells::draw(painter, view, &scene),
        }
    }

    fn scene(&self, painter: &mut Painter, view: &Viewport) -> Scene {
        let makes_room = matches!(painter.medium, Medium::Pixels(_)) || view.cell.height >= ROOMY;
        painter.kept.map.take_if(|map| !map.is_of(self.board, makes_room));
        let staging = Staging {
            board: self.board,
            map: painter.kept.map.get_or_insert_with(|| Map::of(self.board, makes_room)),
            window: &view.window,
            theme: painter.theme,
            overlay: &self.overlay,
        };
        staging.scene()
    }

    /// `cell` is the size of a cell in pixels.
    fn draw_pixels(&self, painter: &mut Painter, view: &Viewport, mut scene: Scene, cell: Point) {
        let square = view.square().component_mul(&cell);
        let lacks = |words: &&str| !font::can_show(words);
        let lacking =
            scene.tiles.iter().flat_map(Tile::lettering).find(lacks).map(|it| clip(it, 8));
        let mut drawing = Drawing::default();
        art::pieces(&mut drawing, &scene, square, painter.theme);
        if let Some(thrown) = &self.thrown {
            art::die(&mut drawing, &thrown.cast, thrown.area(view, scene.area.scaled(square)));
        }
        // Words keep off the pieces that rest, but take no notice of one that moves.
        scene.pieces.retain(|piece| piece.square.is_some());
        let key = (scene, square, painter.theme.clone());
        let backdrop = recall(&mut painter.kept.backdrop, key, |(scene, square, theme)| {
            Layer::of(art::backdrop(scene, *square, theme, art::Lettering::Steady)).into()
        });
        let backdrop = backdrop.clone();
        painter.picture_over(backdrop, view.bounds(), drawing, |position| view.contains(position));
        if let Some(words) = lacking.filter(|_| !painter.is_still) {
            let advice = format!(" `--graphics cells` shows {words} ").fg(painter.theme.muted);
            let y = view.area.y.saturating_sub(1 + u16::from(view.grid.is_calendar()));
            painter.line(Rect { y, height: 1, ..view.area }, advice.into_right_aligned_line());
        }
    }
}

impl Thrown<'_> {
    fn area(&self, view: &Viewport, board: Area) -> Area {
        let middle_row = view.area.y + view.area.height / 2;
        let falls_low = view.row_of(self.away_from).is_some_and(|row| row < middle_row);
        let side = (0.22 * board.size.max()).min(board.size.min());
        let slack = Area { size: board.size.add_scalar(-side), ..board };
        Area {
            corner: slack.at(0.5, if falls_low { 0.85 } else { 0.15 }),
            size: Point::repeat(side),
        }
    }
}

fn draw_weekdays(painter: &mut Painter, view: &Viewport, days: &[String]) {
    let Range { start, end } = view.window.columns;
    for (index, day) in (0..).zip(days.iter().take(end as usize).skip(start as usize)) {
        let x = view.area.x + index * view.cell.width;
        let place = Rect::new(x, view.area.y.saturating_sub(1), view.cell.width, 1);
        painter.line(place, day.as_str().fg(painter.theme.muted).bold());
    }
}

/// As many whole items of a list with commas as fit in `room` columns.
pub fn shortened(list: &str, room: usize) -> String {
    let mut items = list.replace(", ", " · ");
    while let Some((first, _)) = items.rsplit_once(" · ").filter(|_| items.width() > room) {
        items = format!("{first} …");
    }
    items
}

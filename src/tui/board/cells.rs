//! The scene in a terminal's cells: squares, then jumps, then words, then markers.

use std::borrow::Cow;

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::kept::recall;
use super::mosaic::{CELL, Mosaic};
use super::view::Viewport;
use super::{ladder, markers, snake};
use crate::base::text::clip;
use crate::board::{JumpKind, Square};
use crate::draw::scene::{Role, Route, Scene, Tile};
use crate::tui::paint::{Medium, Painter, row, split_left, split_top};

/// What it costs a number to go one column from its corner, to change rows, and to give up
/// saying where its snake or ladder leads. Hiding one sign of a ladder costs 64.
const SHIFT_LOSS: u32 = 4;
const ROW_LOSS: u32 = 50;
const SHORT_SNAKE_LOSS: u32 = 30;
const SHORT_LADDER_LOSS: u32 = 300;
/// So many squares point the way, from the mover's on. More would crowd the numbers.
const POINTING: Square = 7;

pub fn draw(painter: &mut Painter, view: &Viewport, scene: &Scene) {
    for tile in &scene.tiles {
        painter.blank(view.cells(tile.area), tile.color);
    }
    let (medium, ascii) = (painter.medium, painter.ascii);
    let key = (scene.routes.clone(), view.clone(), medium, ascii);
    let kept = recall(&mut painter.kept.jumps, key, |_| jumps(view, scene, medium, ascii).into());
    let mut mosaic = kept.clone();
    if medium == Medium::Blocks {
        markers::lay_discs(&mut mosaic, view, scene);
    }
    mosaic.paint(painter);
    if painter.is_flat && view.cell.height > 1 {
        rule_lines(painter, view, scene, &mosaic);
    }
    let among_captions = scene.tiles.iter().any(|tile| !tile.caption.is_empty());
    let mover = scene.pieces.iter().find(|piece| piece.is_mover).and_then(|piece| piece.square);
    for tile in &scene.tiles {
        let is_occupied = scene.pieces.iter().any(|piece| piece.square == Some(tile.square));
        let points = mover.is_some_and(|mover| (mover..mover + POINTING).contains(&tile.square));
        let room = view.cells(tile.room);
        let (mosaic, routes) = (&*mosaic, &scene.routes[..]);
        Writer { painter, mosaic, routes, tile, room, is_occupied, points, among_captions }.write();
    }
    if view.cell.height > 1 {
        draw_walls(painter, view, scene);
    }
    markers::draw(painter, view, scene);
}

fn jumps(view: &Viewport, scene: &Scene, medium: Medium, ascii: bool) -> Mosaic {
    let mut mosaic = Mosaic::new(view, !ascii);
    if medium == Medium::Lines && view.cell.height == 1 {
        return mosaic;
    }
    let square = view.square().component_mul(&CELL);
    for (route, curve) in scene.curves(JumpKind::Ladder, square) {
        ladder::draw(&mut mosaic, route, &curve, square);
    }
    if medium == Medium::Blocks {
        snake::lay_all(&mut mosaic, scene, square);
    } else {
        snake::lay_in_dots(&mut mosaic, scene, square);
    }
    mosaic
}

/// Between squares that have the same colour.
fn rule_lines(painter: &mut Painter, view: &Viewport, scene: &Scene, mosaic: &Mosaic) {
    let style = Style::new().fg(painter.theme.border).dim();
    for tile in scene.tiles.iter().filter(|tile| !tile.is_bay) {
        let cells = view.cells(tile.area);
        let is_free = |at: &Position| mosaic.block(*at).is_some_and(|block| block.is_empty());
        for at in cells.positions().filter(is_free) {
            if at.x + 1 == cells.right() {
                painter.put(at.x, at.y, "┊", style);
            } else if at.y + 1 == cells.bottom() {
                painter.put(at.x, at.y, "_", style);
            }
        }
    }
}

/// A spiral's, in the cells that have nothing else in them.
fn draw_walls(painter: &mut Painter, view: &Viewport, scene: &Scene) {
    for tile in &scene.tiles {
        let cells = view.cells(tile.area);
        for wall in &tile.walls {
            let (edge, sign) = if wall.x > 0.0 {
                (split_left(cells, cells.width - 1).1, '▕')
            } else {
                (row(cells, usize::from(cells.height) - 1), '▁')
            };
            for at in edge.intersection(painter.buffer.area).positions() {
                if painter.buffer[at].symbol() == " " {
                    painter.buffer[at].set_char(sign).set_fg(painter.theme.muted);
                }
            }
        }
    }
}

/// Writes on one square.
struct Writer<'a, 'p> {
    painter: &'a mut Painter<'p>,
    mosaic: &'a Mosaic,
    routes: &'a [Route],
    tile: &'a Tile,
    room: Rect,
    is_occupied: bool,
    /// Whether it shows the way to the next square.
    points: bool,
    /// Whether the lower rows hold figures, which a number there would run into.
    among_captions: bool,
}

fn width(text: &str) -> u16 {
    text.width() as u16
}

impl Writer<'_, '_> {
    fn write(&mut self) {
        let tile = self.tile;
        let room = self.room;
        if tile.is_bay {
            return self.write_bay();
        }
        let (label, place) = self.placed_label();
        self.put(place.as_position(), &label, self.number_style());
        if self.points {
            self.point_the_way(place);
        }
        if room.height == 1 {
            return;
        }
        // The rows that are left, between the number's and the foot.
        let mut free = split_top(room, place.bottom() - room.y).1;
        let is_written = tile.word().is_none_or(|word| self.write_at_foot(word, &mut free));
        if !is_written && tile.caption.is_empty() && !self.is_occupied {
            let short = clip(&tile.short_word, room.width.into());
            self.write_lines(&[short.into()], &mut free, tile.ink, true);
        }
        if !self.is_occupied {
            self.write_label(&mut free);
        }
        let place = centered_in(row(room, usize::from(room.height / 2)), &tile.caption);
        self.put(place.as_position(), &tile.caption, self.caption_style());
    }

    /// The number goes where it hides least, so that the jumps stay whole.
    fn placed_label(&self) -> (String, Rect) {
        let Self { tile, room, is_occupied, .. } = *self;
        // Snakes lie over ladders, so a ladder goes to some lengths to say where it leads.
        let (beside, short_loss) = match room.height {
            1 => (1 + u16::from(is_occupied), u32::MAX),
            _ if self.has_ladder() => (0, SHORT_LADDER_LOSS),
            _ => (1, SHORT_SNAKE_LOSS),
        };
        let full = self.label(room.width.saturating_sub(beside));
        let (loss, place) = self.best_place(&full);
        if loss > short_loss && matches!(tile.role, Role::Jump(_)) {
            let short = self.label(width(&tile.square.to_string()) + 1);
            let (hidden, place) = self.best_place(&short);
            if hidden < loss - short_loss {
                return (short, place);
            }
        }
        (full, place)
    }

    fn has_ladder(&self) -> bool {
        matches!(self.tile.role, Role::Jump(jump) if jump.kind() == JumpKind::Ladder)
    }

    /// With what it costs.
    fn best_place(&self, label: &str) -> (u32, Rect) {
        let Self { tile, room, is_occupied, .. } = *self;
        let has_words = tile.lettering().count() > 0 || self.among_captions;
        let rows = if is_occupied || has_words { 1 } else { room.height.min(2) };
        // In a single row, the last column parts the label from a marker or from the next one.
        let shifts = room.width.saturating_sub(width(label) + u16::from(room.height == 1));
        // In a low square a ladder stands on its label, which would otherwise cut off its foot.
        let best_row = u16::from(self.has_ladder() && room.height == 2 && rows == 2);
        let mut best = (u32::MAX, Rect { height: 1, ..room });
        for offset in Rect::new(0, 0, shifts + 1, rows).positions() {
            let place = Rect::new(room.x + offset.x, room.y + offset.y, width(label), 1);
            let moved =
                SHIFT_LOSS * u32::from(offset.x) + ROW_LOSS * u32::from(offset.y != best_row);
            if moved < best.0 && !self.follows_a_number(place) && moved + self.loss(place) < best.0
            {
                best = (moved + self.loss(place), place);
            }
        }
        best
    }

    /// Squares are written from left to right, and two numbers that touch would read as one.
    fn follows_a_number(&self, place: Rect) -> bool {
        let before = Position::new(place.x.wrapping_sub(1), place.y);
        let is_word = |sign: char| sign.is_ascii_digit() || "↑↓★!?".contains(sign);
        self.mosaic.block(before).is_some()
            && self
                .painter
                .buffer
                .cell(before)
                .is_some_and(|cell| cell.symbol().starts_with(is_word))
    }

    /// An arrowhead after the number, where it hides nothing and touches no other number.
    fn point_the_way(&mut self, number: Rect) {
        let Some(onward) = self.tile.onward else { return };
        let arrow = match (onward.x, onward.y) {
            (0.0, ..0.0) => "^",
            (0.0, _) => "v",
            (..0.0, _) => "‹",
            _ => "›",
        };
        let place = Rect { x: self.room.right().saturating_sub(2), width: 1, ..number };
        if place.x > number.right() && self.loss(place) == 0 {
            let style = Style::new().fg(self.painter.theme.muted).not_bold();
            self.put(place.as_position(), arrow, style);
        }
    }

    /// Each part whole, or not at all. A name lies over a jump only where that still shows in
    /// another row, and never where one ends.
    fn write_label(&mut self, free: &mut Rect) {
        let Self { tile, room, .. } = *self;
        let ink = tile.text;
        if let Some(name) = &tile.name {
            let widest = usize::from(room.width) - 1;
            let lines = textwrap::wrap(name, textwrap::Options::new(widest).break_words(false));
            let ends_here =
                |Route { jump, .. }: &Route| [jump.from, jump.to].contains(&tile.square);
            let may_cover =
                usize::from(free.height) > lines.len() && !self.routes.iter().any(ends_here);
            if lines.iter().all(|line| line.width() <= widest) {
                self.write_lines(&lines, free, ink, may_cover);
            }
        }
        if let Some(emoji) = tile.emoji.as_ref().filter(|_| !self.painter.ascii) {
            // Terminals differ on the width of a sign that this mark turns into an emoji.
            self.write_lines(&[emoji.replace('\u{fe0f}', "").into()], free, ink, false);
        }
    }

    /// On one line or two, and only where there is room and nothing lies there. Gives whether.
    fn write_at_foot(&mut self, word: &str, free: &mut Rect) -> bool {
        let lines = match word.rsplit_once(' ') {
            Some((first, last)) if width(word) > self.room.width => vec![first.into(), last.into()],
            _ => vec![word.into()],
        };
        if !self.tile.caption.is_empty() {
            *free = split_top(self.room, self.room.height / 2 + 1).1;
        }
        self.write_lines(&lines, free, self.tile.ink, false)
    }

    /// As low in `free` as they can be while they hide least. What is then left of it is the larger
    /// part above or below them. Gives whether they found room.
    fn write_lines(
        &mut self,
        lines: &[Cow<str>],
        free: &mut Rect,
        ink: Color,
        may_cover: bool,
    ) -> bool {
        let widest = lines.iter().map(|line| width(line)).max().unwrap_or(0);
        let height = lines.len() as u16;
        if widest > free.width || height > free.height {
            return false;
        }
        let places = |block: Rect| {
            lines.iter().enumerate().map(move |(index, line)| centered_in(row(block, index), line))
        };
        let slack = free.width - widest;
        let tops = (free.y..=free.bottom() - height).rev();
        let blocks = [slack / 2, 0, slack].into_iter().flat_map(|shift| {
            let x = free.x + shift;
            tops.clone().map(move |y| Rect::new(x, y, widest, height))
        });
        let loss = |block: &Rect| places(*block).map(|place| self.loss(place)).sum::<u32>();
        let best = blocks.min_by_key(loss).filter(|block| may_cover || loss(block) == 0);
        let Some(block) = best else { return false };
        for (place, line) in places(block).zip(lines) {
            self.put(place.as_position(), line, Style::new().fg(ink).not_bold());
        }
        let (above, rest) = split_top(*free, block.y - free.y);
        let below = split_top(rest, height).1;
        *free = if below.height > above.height { below } else { above };
        true
    }

    fn write_bay(&mut self) {
        let tile = self.tile;
        let has_room = |word| width(word) + width(&tile.caption) + 4 <= self.room.width;
        let name = match (tile.role, tile.word()) {
            (Role::Jump(_), _) => format!(" {} ", self.label(self.room.width)),
            (_, Some(word)) if has_room(word) => format!(" 0 {word} "),
            _ => " 0 ".into(),
        };
        let line = row(self.room, usize::from(self.room.height / 2));
        self.put(line.as_position(), &name, self.number_style());
        let after = Position::new(line.x + width(&name), line.y);
        self.put(after, &tile.caption, self.caption_style());
    }

    /// The number, with as much as fits of what the square does.
    fn label(&self, room: u16) -> String {
        let square = self.tile.square;
        let mut full = match self.tile.role {
            Role::Plain => return square.to_string(),
            Role::Jump(jump) if self.tile.asks => format!("{square}?{}{}", jump.arrow(), jump.to),
            Role::Jump(jump) => format!("{square}{}{}", jump.arrow(), jump.to),
            Role::Special(_) if self.room.height > 1 && self.tile.caption.is_empty() => {
                square.to_string()
            }
            Role::Special(_) => match format!("{square} {}", self.tile.short_word) {
                told if width(&told) <= room => told,
                _ => format!("{square}!"),
            },
            Role::Goal => format!("{square}★"),
        };
        // The jump shows which way it goes, so its arrow is the first to give way.
        if self.tile.asks && width(&full) > room {
            full = full.replace(['↑', '↓'], "");
        }
        let digits = square.to_string().len();
        let kept = if width(&full) <= room { full.len() } else { (digits + 1).min(room.into()) };
        full.chars().take(kept.max(digits)).collect()
    }

    fn number_style(&self) -> Style {
        let ink = Style::new().fg(self.tile.ink);
        let style = match (self.tile.lit, self.tile.role) {
            (Some(lit), _) => self.painter.chip(lit),
            (None, Role::Plain) => ink.not_bold(),
            (None, _) => ink.bold(),
        };
        if self.tile.is_underlined { style.underlined() } else { style }
    }

    fn caption_style(&self) -> Style {
        Style::new().fg(self.tile.text).bold()
    }

    /// How much of the picture words in `place` would hide.
    fn loss(&self, place: Rect) -> u32 {
        place.positions().filter_map(|at| self.mosaic.block(at)).map(|block| block.worth()).sum()
    }

    /// Words that do not fit are left out, since a number that is cut short is a wrong one.
    fn put(&mut self, start: Position, text: &str, style: Style) {
        if start.x + width(text.trim_end()) > self.room.right() {
            return;
        }
        let is_chip = style.add_modifier.contains(ratatui::style::Modifier::REVERSED);
        // A rung just before a number would be read as its minus sign.
        let before = self.painter.buffer.cell_mut((start.x.saturating_sub(1), start.y));
        if let Some(rung) =
            before.filter(|cell| cell.symbol() == "─" && !text.is_empty() && !self.tile.is_bay)
        {
            rung.set_char(' ');
        }
        if text.chars().any(|letter| letter.width() != Some(1)) {
            let style = style.bg(self.tile.color).not_reversed().not_dim();
            return self.painter.put(start.x, start.y, text, style);
        }
        for (x, letter) in (start.x..self.room.right()).zip(text.chars()) {
            let at = Position::new(x, start.y);
            let style = match self.mosaic.block(at).filter(|_| !is_chip) {
                Some(block) => {
                    let paper = block.behind_words(self.tile.color);
                    let ink = self.painter.theme.legible(style.fg.unwrap_or_default(), paper);
                    style.fg(ink).bg(paper).not_reversed()
                }
                None => style,
            };
            self.painter.put(x, at.y, letter.encode_utf8(&mut [0; 4]), style.not_dim());
        }
    }
}

fn centered_in(line: Rect, text: &str) -> Rect {
    crate::tui::paint::centered(line, width(text), 1)
}

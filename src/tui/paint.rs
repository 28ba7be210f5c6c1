//! Drawing on the frame: text, panels, and the places that the mouse can click.

use std::sync::Arc;

use crossterm::event::KeyCode;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use super::adapt::Depth;
use super::board::kept::Kept;
use super::display::patch::{Layer, PICTURED, Placement};
use crate::base::text::clip;
use crate::board::{Face, Square};
use crate::draw::art::{Drawing, Paint};
use crate::draw::scene::Point;
use crate::draw::theme::Theme;
use crate::markov::StateId;

/// What the board is drawn with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    /// With the size of a cell.
    Pixels(Point),
    Blocks,
    Lines,
}

impl Medium {
    /// `cell` is the size of a cell in pixels, where pictures can be shown.
    pub fn best(theme: &Theme, ascii: bool, depth: Depth, cell: Option<Size>) -> Self {
        match cell {
            _ if ascii || depth == Depth::None || !theme.has_colored_jumps() => Self::Lines,
            Some(cell) if theme.has_colored_board() => {
                Self::Pixels(Point::new(cell.width.into(), cell.height.into()))
            }
            _ => Self::Blocks,
        }
    }
}

/// What a place on the screen stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Click {
    Nothing,
    Key(KeyCode),
    Square(Square),
    State(StateId),
    Face(Face),
    /// Of a list or a form.
    Row(usize),
    Tab(usize),
    /// Of a matrix: its row and column.
    Entry(usize, usize),
}

pub struct Painter<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    pub ascii: bool,
    pub medium: Medium,
    pub kept: &'a mut Kept,
    pub pictures: Vec<Placement>,
    /// Whether neighbouring squares come out the same colour, and so need lines between them.
    pub is_flat: bool,
    /// Whether figures are hidden, so that a class can guess them.
    pub hidden: bool,
    /// Whether this is a picture for a page, whose reader has no keys to press.
    pub is_still: bool,
    /// Whether something has been left out for want of room.
    pub is_cut: bool,
    /// How many have joined, while the door is open.
    pub guests: Option<usize>,
    /// What a click does where; the last one drawn is on top.
    pub targets: Vec<(Rect, Click)>,
}

pub fn blank_cell(ink: Color, paper: Color) -> Cell {
    let mut cell = Cell::EMPTY;
    (cell.fg, cell.bg) = (ink, paper);
    cell
}

/// Row number `index` of `area`; empty if there is none.
pub fn row(area: Rect, index: usize) -> Rect {
    let index = index.min(area.height.into()) as u16;
    Rect { y: area.y + index, height: (area.height - index).min(1), ..area }
}

/// The first `height` rows of `area`, and the rest.
pub fn split_top(area: Rect, height: u16) -> (Rect, Rect) {
    let height = height.min(area.height);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}

/// All but the last `height` rows of `area`, and those.
pub fn split_bottom(area: Rect, height: u16) -> (Rect, Rect) {
    split_top(area, area.height.saturating_sub(height))
}

/// The first `width` columns of `area`, and the rest.
pub fn split_left(area: Rect, width: u16) -> (Rect, Rect) {
    let width = width.min(area.width);
    (Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area })
}

/// Every label on the board is placed by this, which is too often for ratatui's layout solver.
pub fn centered(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The most columns of `area` that a board or a diagram takes, with a view beside it.
pub fn width_beside_view(area: Rect) -> u16 {
    const NARROWEST_VIEW: u16 = 38;
    (area.width * 11 / 20).min(area.width.saturating_sub(NARROWEST_VIEW)).max(area.width / 3)
}

/// The largest place in the middle of `area` that looks square.
pub fn square(area: Rect) -> Rect {
    let side = area.height.min(area.width / 2);
    centered(area, 2 * side, side)
}

/// The place of a cell among those of `area`, row by row.
pub fn index_in(area: Rect, at: Position) -> Option<usize> {
    let Rect { x, y, width, .. } = area;
    area.contains(at).then(|| usize::from(at.y - y) * usize::from(width) + usize::from(at.x - x))
}

/// The size of `area` in pixels, given that of a `cell`.
pub fn pixel_size(area: Rect, cell: Point) -> Point {
    Point::new(area.width.into(), area.height.into()).component_mul(&cell)
}

/// The first of `count` items to show in `room` places, so that `focus` is near the middle.
pub fn window(focus: usize, count: usize, room: usize) -> usize {
    focus.saturating_sub(room / 2).min(count.saturating_sub(room))
}

pub fn wrap(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width).max(1)).into_iter().map(Into::into).collect()
}

pub fn styled_lines(text: &str, width: u16, style: impl Into<Style>) -> Vec<Line<'static>> {
    let style = style.into();
    wrap(text, width).into_iter().map(|line| Line::styled(line, style)).collect()
}

impl Painter<'_> {
    pub fn line<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        line.into().render(area, self.buffer);
    }

    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area, self.buffer);
    }

    /// The items of a list that `area` shows around the `chosen` one, each with its row, which can be clicked.
    pub fn list_rows(&mut self, area: Rect, chosen: usize, count: usize) -> Vec<(usize, Rect)> {
        let first = window(chosen, count, area.height.into());
        let shown = (first..count).take(area.height.into());
        let rows: Vec<_> = shown.map(|index| (index, row(area, index - first))).collect();
        for &(index, line) in &rows {
            self.target(line, Click::Row(index));
        }
        rows
    }

    pub fn lines<'t>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'t>>) {
        for (index, line) in lines.into_iter().take(area.height.into()).enumerate() {
            self.line(row(area, index), line);
        }
    }

    /// Wraps `text` into the top of `area`, and gives what is left of it.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: impl Into<Style>) -> Rect {
        let lines = styled_lines(text, area.width, style);
        let (used, rest) = split_top(area, lines.len().min(area.height.into()) as u16);
        self.lines(used, lines);
        rest
    }

    /// Wraps `text` into the bottom of `area`, and gives what is left of it.
    pub fn caption(&mut self, area: Rect, text: &str, style: impl Into<Style>) -> Rect {
        let (rest, used) =
            split_bottom(area, wrap(text, area.width).len().min(area.height.into()) as u16);
        self.paragraph(used, text, style);
        rest
    }

    /// Says how much has scrolled out of sight, each way.
    pub fn left_out(&mut self, line: Rect, counts: &[(&str, usize)]) {
        let counts = counts.iter().filter(|(_, count)| *count > 0);
        let marks: Vec<_> = counts.map(|(sign, count)| format!("{sign} {count} more")).collect();
        self.is_cut |= !marks.is_empty();
        self.line(line, marks.join("  ").fg(self.theme.muted).into_right_aligned_line());
    }

    /// A few quiet words in the middle of an empty place.
    pub fn placeholder(&mut self, area: Rect, text: &str) {
        let lines = styled_lines(text, area.width, self.theme.muted);
        let middle = centered(area, area.width, lines.len() as u16);
        self.lines(middle, lines.into_iter().map(Line::centered));
    }

    /// A figure that may be hidden, on its way or declined: it is given, or else that is said.
    pub fn ready<'r, T>(
        &mut self,
        area: Rect,
        result: Option<&'r crate::Result<T>>,
    ) -> Option<&'r T> {
        match result {
            _ if self.hidden => {
                self.placeholder(area, self.key_hint("hidden: m shows the figures"))
            }
            None => self.placeholder(area, "working…"),
            Some(Err(error)) => self.placeholder(area, &format!("Not shown: {}.", error.brief())),
            Some(Ok(value)) => return Some(value),
        }
        None
    }

    /// `words` about a key, where there are keys.
    pub fn key_hint(&self, words: &'static str) -> &'static str {
        if self.is_still { "" } else { words }
    }

    /// `text`, or a question mark while figures are hidden.
    pub fn figure(&self, text: String) -> String {
        if self.hidden { "?".into() } else { text }
    }

    /// Writes from a point, as far as the frame goes.
    pub fn put(&mut self, x: u16, y: u16, text: &str, style: impl Into<Style>) {
        let style = style.into();
        if !self.buffer.area.contains((x, y).into()) {
            return;
        }
        if !text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            return self.buffer.set_string(x, y, text, style);
        }
        // Most of a frame's text is numbers, which need no search for graphemes and their widths.
        for (x, letter) in (x..self.buffer.area.right()).zip(text.chars()) {
            self.buffer[(x, y)].set_char(letter).set_style(style);
        }
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.buffer.set_style(area, Style::new().bg(color));
    }

    pub fn clear(&mut self, area: Rect) {
        self.blank(area, self.theme.background);
    }

    pub fn blank(&mut self, area: Rect, paper: Color) {
        for at in area.intersection(self.buffer.area).positions() {
            self.buffer[at] = blank_cell(self.theme.text, paper);
        }
    }

    /// Shows `drawing` in the cells of `area`, until something is drawn over them.
    pub fn picture(&mut self, area: Rect, drawing: Drawing) {
        self.picture_over(Arc::default(), area, drawing, |_| true);
    }

    /// The same in the cells that it `fills`, over a `backdrop`, which is painted again only where
    /// it changes.
    pub fn picture_over(
        &mut self,
        backdrop: Arc<Layer>,
        area: Rect,
        drawing: Drawing,
        fills: impl Fn(Position) -> bool,
    ) {
        let cells = area.intersection(self.buffer.area).positions();
        for at in cells.filter(|&at| fills(at)) {
            let cell = &mut self.buffer[at];
            // Putting in a constant cell is faster than setting a symbol.
            let paper = std::mem::replace(cell, const { Cell::new(PICTURED) }).bg;
            (cell.fg, cell.bg) = (self.theme.text, paper);
        }
        let front = Layer::of(drawing);
        self.pictures.push(Placement { area, backdrop, front, background: self.paper() });
    }

    /// What lies under a picture. The terminal's own background is unknown.
    pub fn paper(&self) -> Paint {
        match self.theme.background {
            Color::Reset => Paint::from(self.theme.square).darker(0.3),
            color => color.into(),
        }
    }

    /// Draws a frame with a title, and an aside if that fits. Gives the inside.
    pub fn panel(&mut self, area: Rect, title: &str, aside: &str) -> Rect {
        let title = clip(title, usize::from(area.width.saturating_sub(5)));
        let theme = self.theme;
        let room = usize::from(area.width).saturating_sub(title.width() + 8);
        let mut block =
            Block::bordered().border_type(BorderType::Rounded).border_style(theme.border);
        block = block.title(Span::raw("─") + format!(" {title} ").fg(theme.text).bold());
        if !aside.is_empty() && (aside.width() <= room || room >= 20) {
            let aside = format!(" {} ", clip(aside, room));
            block = block.title(aside.fg(theme.muted).into_right_aligned_line());
        }
        let inside = block.inner(area);
        block.render(area, self.buffer);
        inside
    }

    /// Draws a line with a title, and the first of `asides` that fits. Gives what lies below.
    pub fn section(&mut self, area: Rect, title: &str, asides: &[&str]) -> Rect {
        let ((head, body), theme) = (split_top(area, 1), self.theme);
        for at in head.intersection(self.buffer.area).positions() {
            self.buffer[at].set_symbol("─").set_fg(theme.border);
        }
        self.line(head, clip(title, head.width.into()).fg(theme.text).bold() + " ".into());
        let fits = |aside: &&&str| title.width() + aside.width() + 3 <= head.width.into();
        if let Some(aside) = asides.iter().find(fits) {
            self.line(head, format!(" {aside}").fg(theme.muted).into_right_aligned_line());
        }
        body
    }

    /// A panel over the middle of `area`, with `width` by `height` inside it.
    pub fn popup(&mut self, area: Rect, width: u16, height: u16, title: &str, aside: &str) -> Rect {
        let frame = centered(area, width.saturating_add(4), height.saturating_add(2));
        self.clear(frame);
        self.target(frame, Click::Key(KeyCode::Esc));
        self.panel(frame, title, aside).inner(Margin::new(1, 0))
    }

    pub fn target(&mut self, area: Rect, click: Click) {
        self.targets.push((area, click));
    }

    /// A block of colour with text on it. It is reverse video, so it shows without colour too.
    pub fn chip(&self, color: Color) -> Style {
        let ink = self.theme.legible(self.theme.background, color);
        Style::new().fg(color).bg(ink).reversed().bold()
    }

    /// What a plot's points are drawn with: braille, or else the sign `plain`.
    pub fn dot(&self, plain: char) -> Marker {
        if self.ascii { Marker::Custom(plain) } else { Marker::Braille }
    }

    /// A thin bar, `share` of `width` long.
    pub fn gauge(&self, share: f64, width: usize, color: Color) -> [Span<'static>; 2] {
        let filled = (share.clamp(0.0, 1.0) * width as f64).round() as usize;
        ["━".repeat(filled).fg(color), "─".repeat(width - filled).fg(self.theme.border)]
    }
}

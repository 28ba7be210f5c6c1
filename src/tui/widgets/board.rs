//! The board, with whatever a screen puts on it.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;

use super::art;
use super::dots::{Dots, Pen};
use super::view::{Spot, View};
use crate::board::{Board, Jump, JumpKind, Special, Square};
use crate::geometry::WEEKDAYS;
use crate::tui::action::Action;
use crate::tui::paint::{Painter, row};
use crate::tui::theme::{Theme, blend};

/// On a board that scrolls and has more jumps than this, those that only pass through are left out.
const MOST_PASSING: usize = 60;

/// A square's background, and a few characters for it.
pub type Shade<'a> = &'a dyn Fn(Square) -> Option<(Color, String)>;

pub struct Picture<'a> {
    pub board: &'a Board,
    /// The square to keep in sight.
    pub focus: Square,
    /// The starts of the jumps to show bright, if the rest are to be muted.
    pub bright: Option<Vec<Square>>,
    /// By seat; `None` where markers have no place.
    pub markers: Option<Vec<(usize, Spot)>>,
    pub cursor: Option<Square>,
    /// Squares to pick out, each in a colour.
    pub lit: Vec<(Square, Color)>,
    pub shade: Option<Shade<'a>>,
    /// A jump that is not on the board yet.
    pub sketch: Option<Jump>,
}

pub fn jump_color(theme: &Theme, board: &Board, jump: Jump) -> Color {
    match jump.kind() {
        JumpKind::Ladder => theme.ladder,
        JumpKind::Snake => theme.snake(board.jumps.partition_point(|other| other.from < jump.from)),
    }
}

impl<'a> Picture<'a> {
    pub fn of(board: &'a Board, focus: Square) -> Self {
        Self {
            board,
            focus,
            bright: None,
            markers: None,
            cursor: None,
            lit: Vec::new(),
            shade: None,
            sketch: None,
        }
    }

    /// The view that a panel of this size would have.
    pub fn view(&self, panel: Rect) -> View {
        View::fit(
            self.board,
            panel.inner(ratatui::layout::Margin::new(1, 1)),
            self.focus,
            self.markers.is_some(),
        )
    }

    /// Draws the panel. The start bay is in its bottom border.
    pub fn draw(&self, painter: &mut Painter, panel: Rect) {
        let (view, board, theme) = (self.view(panel), self.board, painter.theme);
        painter.panel(panel, &board.name, &board.rules_text().replace(", ", " · "));
        for (square, rect) in view.squares() {
            let (column, row) = view.grid.cell(square);
            let plain = if (column + row) % 2 == 0 { theme.square } else { theme.other_square };
            let color = match (self.shaded(square), board.special(square)) {
                (Some((color, _)), _) => color,
                _ if square == board.goal => theme.goal,
                (_, Some(special)) => blend(plain, special_color(theme, special), 0.17),
                _ => plain,
            };
            let lit = self.lit_color(theme, square).filter(|_| view.cell.height > 1);
            painter.fill(rect, lit.map_or(color, |lit| blend(color, lit, 0.25)));
            painter.target(rect, Action::Point(square));
            if painter.is_flat && rect.height > 1 {
                let edge = Style::new().fg(theme.border).dim();
                (rect.y..rect.bottom()).for_each(|y| painter.put(rect.right() - 1, y, "┊", edge));
                painter.put(
                    rect.x,
                    rect.bottom() - 1,
                    &"_".repeat(usize::from(rect.width) - 1),
                    edge,
                );
            }
            if view.grid.is_calendar() && rect.y == view.area.y {
                painter.line(
                    Rect { y: rect.y.saturating_sub(1), height: 1, ..rect },
                    WEEKDAYS[column as usize].fg(theme.muted).bold(),
                );
            }
        }
        if view.cell.height > 1 {
            self.draw_jumps(painter, &view);
        }
        view.squares().for_each(|(square, rect)| self.label(painter, &view, square, rect));
        if view.grid.has_bay {
            self.draw_bay(painter, row(panel, usize::from(panel.height).saturating_sub(1)));
        }
        self.draw_markers(painter, &view);
    }

    fn shaded(&self, square: Square) -> Option<(Color, String)> {
        self.shade.and_then(|shade| shade(square))
    }

    fn lit_color(&self, theme: &Theme, square: Square) -> Option<Color> {
        let lit = self.lit.iter().find(|&&(lit, _)| lit == square).map(|&(_, color)| color);
        (self.cursor == Some(square)).then_some(theme.accent).or(lit)
    }

    fn draw_jumps(&self, painter: &mut Painter, view: &View) {
        let (board, theme) = (self.board, painter.theme);
        let passes = view.is_whole() || board.jumps.len() <= MOST_PASSING;
        let in_sight =
            |jump: &Jump| passes || view.rect(jump.from).or(view.rect(jump.to)).is_some();
        let is_bright = |jump: &Jump| {
            self.bright.as_ref().is_none_or(|bright| bright.contains(&jump.from))
                || self.sketch == Some(*jump)
        };
        let mut jumps: Vec<_> =
            board.jumps.iter().copied().filter(in_sight).chain(self.sketch).collect();
        jumps.sort_by_key(|jump| (is_bright(jump), jump.kind()));
        let (mut dots, mut heads) = (Dots::new(view.area), Vec::new());
        for jump in jumps {
            let color = jump_color(theme, board, jump);
            let style = match blend(color, theme.square, 0.34) {
                _ if is_bright(&jump) => Style::new().fg(color).not_dim(),
                muted if muted == color => Style::new().fg(color).dim(),
                muted if painter.is_flat => Style::new().fg(muted).dim(),
                muted => Style::new().fg(muted),
            };
            let track = view.track(jump);
            if jump.kind() == JumpKind::Ladder {
                art::ladder(&mut dots, &track, view.scale(), Pen { style, plain: '#' });
            } else {
                art::snake(&mut dots, &track, view.scale(), Pen { style, plain: 's' });
                heads.extend(
                    view.rect(jump.from)
                        .and(view.position(Spot::On(jump.from)))
                        .map(|at| (at, color)),
                );
            }
        }
        dots.paint(painter);
        for (at, color) in heads {
            art::head(painter, at, view.cell, color);
        }
    }

    fn label(&self, painter: &mut Painter, view: &View, square: Square, rect: Rect) {
        let (board, theme, width) = (self.board, painter.theme, usize::from(rect.width));
        let caption = self.shaded(square).map(|(_, caption)| caption).unwrap_or_default();
        let (sign, extra, color) = match (board.jump_from(square), board.special(square)) {
            (Some(jump), _) => (
                jump.arrow().to_string(),
                jump.to.to_string(),
                Some(jump_color(theme, board, jump)),
            ),
            (_, Some(special)) => {
                (special.sign().to_string(), String::new(), Some(special_color(theme, special)))
            }
            _ if square == board.goal => ("★".into(), String::new(), Some(theme.text)),
            _ => (String::new(), String::new(), None),
        };
        // In squares one row high, markers take the end of the row.
        let room =
            if view.cell.height == 1 && self.markers.is_some() { width - 2 } else { width - 1 };
        let full = format!("{square}{sign}{extra}");
        let label = if full.chars().count() <= room { full } else { format!("{square}{sign}") };
        let style = match (self.lit_color(theme, square), color) {
            (Some(lit), _) => painter.chip(lit).not_dim(),
            (_, Some(color)) => Style::new().fg(color).not_dim().bold(),
            _ => Style::new().fg(blend(theme.text, theme.square, 0.15)).not_dim().not_bold(),
        };
        painter.put(rect.x, rect.y, &label, style);
        let named = board.special(square).map(Special::words).filter(|words| words.len() <= width);
        let word = named.or((square == board.start && width >= 5).then_some("start"));
        if let Some(word) =
            word.filter(|_| rect.height > 2 || self.markers.is_some()).filter(|_| rect.height > 1)
        {
            painter.line(
                row(rect, usize::from(rect.height) - 1),
                Line::from(word.fg(color.unwrap_or(theme.muted)).not_dim()).centered(),
            );
        }
        if rect.height > 1 && !caption.is_empty() {
            painter.line(
                row(rect, view.marker_row().into()),
                Line::from(caption.fg(theme.text).not_dim().bold()).centered(),
            );
        }
    }

    fn seats_on(&self, square: Square) -> Vec<usize> {
        self.markers
            .iter()
            .flatten()
            .filter(|&&(_, spot)| spot == Spot::On(square))
            .map(|&(seat, _)| seat)
            .collect()
    }

    fn draw_bay(&self, painter: &mut Painter, border: Rect) {
        let (board, theme, seats) = (self.board, painter.theme, self.seats_on(0));
        let name = match board.mark(0) {
            mark if mark.is_empty() && board.start == 0 => " 0 start ".into(),
            mark if mark.is_empty() => " 0 ".into(),
            mark => format!(" 0 {mark} "),
        };
        let style =
            self.lit_color(theme, 0).map_or(Style::new().fg(theme.text), |lit| painter.chip(lit));
        let mut line = Line::from(ratatui::text::Span::styled(name, style));
        line.extend(
            self.shaded(0)
                .filter(|(_, caption)| *caption != board.mark(0))
                .map(|(color, caption)| format!(" {caption} ").fg(theme.text).bg(color).bold()),
        );
        let is_roomy = line.width() + 3 * seats.len() + 14 <= usize::from(border.width);
        line.extend(seats.into_iter().map(|seat| {
            if is_roomy {
                painter.marker(seat)
            } else {
                painter.marker(seat).content((seat + 1).to_string())
            }
        }));
        let bay = Rect {
            x: border.x + 1,
            width: (line.width() as u16).min(border.width.saturating_sub(2)),
            ..border
        };
        painter.line(bay, line);
        painter.target(bay, Action::Point(0));
    }

    fn draw_markers(&self, painter: &mut Painter, view: &View) {
        for &(seat, spot) in self.markers.iter().flatten() {
            let Spot::On(square) = spot else { continue };
            let seats = self.seats_on(square);
            if let Some(rect) = view.rect(square).filter(|_| seats[0] == seat) {
                let number = square.to_string().len() as u16 + 1;
                let beside = Rect { x: rect.x + number, width: rect.width - number, ..rect };
                let below = Rect {
                    y: rect.y + view.marker_row(),
                    height: rect.height - view.marker_row(),
                    ..rect
                };
                draw_group(painter, if rect.height == 1 { beside } else { below }, &seats);
            }
        }
        for &(seat, spot) in
            self.markers.iter().flatten().filter(|(_, spot)| !matches!(spot, Spot::On(_)))
        {
            if let Some(at) = view.position(spot) {
                let left =
                    at.x.saturating_sub(1)
                        .min(view.area.right().saturating_sub(3))
                        .max(view.area.x);
                painter.line(Rect::new(left, at.y, 3, 1), painter.marker(seat).not_dim());
            }
        }
    }
}

/// The markers on one square, as wide as they fit; those that do not fit are counted.
fn draw_group(painter: &mut Painter, room: Rect, seats: &[usize]) {
    let (width, height) = (usize::from(room.width).max(1), usize::from(room.height));
    let each = [5, 3, 2]
        .into_iter()
        .find(|&each| {
            width / each * height >= seats.len() && (each < 5 || width >= 5 * seats.len() + 4)
        })
        .unwrap_or(1);
    let shown = if seats.len() <= width / each * height {
        seats.len()
    } else {
        (width * height).saturating_sub(2)
    };
    let mut chips: Vec<_> = seats[..shown]
        .iter()
        .map(|&seat| painter.marker(seat).content(format!("{:^each$}", seat + 1)).not_dim())
        .collect();
    if shown < seats.len() {
        let count = format!("+{}", seats.len() - shown);
        chips.extend(
            count
                .chars()
                .skip(2 - width.min(2))
                .map(|sign| sign.to_string().fg(painter.theme.text).not_dim().bold()),
        );
    }
    painter
        .lines(room, chips.chunks(width / each).map(|chips| Line::from(chips.to_vec()).centered()));
}

fn special_color(theme: &Theme, special: Special) -> Color {
    match special {
        Special::MissTurn => theme.bar,
        Special::RollAgain => theme.good,
        Special::Lose => theme.bad,
    }
}

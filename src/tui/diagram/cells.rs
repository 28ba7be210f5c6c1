//! A chain's diagram in the terminal's cells: a box for each state, and lines between them.

use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};
use unicode_width::UnicodeWidthStr;

use super::routing::{Breadboard, Errand, Way, Wire};
use crate::base::bulk::Order;
use crate::draw::scene::diagram::{Arrow, Diagram, Emphasis, Kind, Room, Stride};
use crate::draw::scene::{Area, Point};
use crate::draw::theme::blend;
use crate::markov::StateId;
use crate::tui::paint::{Painter, row, split_top};
use crate::tui::widgets::big_text;

/// The heights of a box: round a name, with a margin too, and round a name in big letters.
const LOW: u16 = 3;
const ROOMY: u16 = 5;
const TALL: u16 = big_text::LEAST_HEIGHT + 3;
/// So many placements are routed, and the cheapest is kept.
const TRIED_PLACEMENTS: usize = 3;
/// With more arrows for each state than this, lines in cells cannot be followed.
const MOST_ARROWS_EACH: f64 = 3.2;

pub struct Wiring {
    area: Rect,
    /// By state.
    pub boxes: Vec<Rect>,
    /// Each with its arrow's place in the diagram.
    routes: Vec<(usize, Wire)>,
    /// Whether there is no room for all the arrows, so that it has only one state's.
    pub is_partial: bool,
}

/// A box holds its name, with its loop in the line above and its figure in the line below.
fn narrowest_box(diagram: &Diagram) -> u16 {
    let names = diagram.nodes.iter().map(|node| node.name.width() + 2);
    let loops =
        diagram.arrows.iter().filter(|arrow| arrow.is_loop()).map(|arrow| arrow.label.width() + 3);
    names.chain(loops).fold(5, usize::max) as u16
}

/// A row counts as two columns.
fn room(diagram: &Diagram, area: Rect, boxed: Size) -> Room {
    let labels =
        diagram.arrows.iter().filter(|arrow| !arrow.is_loop()).map(|arrow| arrow.label.width());
    let gap = labels.max().unwrap_or(0) as f64 + 1.0;
    let size = Point::new(boxed.width.into(), (2 * boxed.height).into());
    let whole = Point::new(area.width.into(), 2.0 * f64::from(area.height));
    let zoom = f64::from(boxed.height) / f64::from(LOW);
    let least_pitch = size + Point::new(gap + 4.0 * (zoom - 1.0), 4.0 * zoom);
    let middles = Area { corner: Point::zeros(), size: whole - size };
    Room {
        middles,
        least_pitch,
        most_pitch: least_pitch + Point::new(14.0, 8.0) * zoom,
        is_square: true,
    }
}

impl Wiring {
    pub fn is_one_line(diagram: &Diagram, area: Rect) -> bool {
        diagram.line(&room(diagram, area, Size::new(narrowest_box(diagram), LOW))).is_some()
    }

    /// As large as it can be with all the arrows. If they never fit, it has none yet.
    pub fn fit(diagram: &Diagram, area: Rect) -> Option<Self> {
        let narrowest = narrowest_box(diagram);
        let names = diagram.nodes.iter().map(|node| big_text::least_width(&node.name));
        let big = names.collect::<Option<Vec<_>>>().and_then(|widths| widths.into_iter().max());
        let of = |height, widths: &[u16]| Self::whole(diagram, area, widths, height);
        let partial = || {
            let first = Self::bare(diagram, area, Size::new(narrowest, LOW)).next()?;
            Some(Self { is_partial: true, ..first })
        };
        big.and_then(|big| of(TALL, &[(big + 4).max(narrowest + 6)]))
            .or_else(|| of(ROOMY, &[(narrowest + 6).max(13)]))
            .or_else(|| of(LOW, &[(narrowest + 2).max(9), narrowest.max(7), narrowest]))
            .or_else(partial)
    }

    /// The clearest with all the arrows, in boxes of one of these widths.
    fn whole(diagram: &Diagram, area: Rect, widths: &[u16], height: u16) -> Option<Self> {
        let is_line = Self::is_one_line(diagram, area);
        let sizes = widths.iter().map(|&width| Size::new(width, height));
        let sizes =
            sizes.filter(|&size| !is_line || diagram.line(&room(diagram, area, size)).is_some());
        let joins = diagram.arrows.iter().filter(|arrow| !arrow.is_loop()).count();
        let is_sparse = joins as f64 <= MOST_ARROWS_EACH * diagram.nodes.len() as f64;
        let whole = sizes
            .take_while(|_| is_sparse)
            .flat_map(|size| Self::bare(diagram, area, size))
            .filter_map(|wiring| wiring.with(diagram, |_| true));
        // A wider box is worth a few more cells of line.
        let cost = |wiring: &Self| {
            wiring.routes.iter().map(|(_, route)| route.cost).sum::<u32>()
                + 400 / u32::from(wiring.boxes[0].width)
        };
        whole.min_by_key(cost)
    }

    /// The best placements of boxes of this size.
    fn bare(diagram: &Diagram, area: Rect, size: Size) -> impl Iterator<Item = Self> {
        let boxed = move |corner: &Point| {
            let (x, y) = ((corner.x + 1e-6) as u16, (corner.y / 2.0 + 1e-6) as u16);
            Rect::new(area.x + x, area.y + y, size.width, size.height)
        };
        let placements = diagram.placements(&room(diagram, area, size));
        placements.into_iter().take(TRIED_PLACEMENTS).map(move |corners| Self {
            area,
            boxes: corners.iter().map(boxed).collect(),
            routes: Vec::new(),
            is_partial: false,
        })
    }

    /// The same boxes with the arrows that are `wanted`. One that finds no way is laid first next time.
    pub fn with(&self, diagram: &Diagram, wanted: impl Fn(&Arrow) -> bool) -> Option<Self> {
        let mut order: Vec<_> = (0..diagram.arrows.len())
            .filter(|&index| !diagram.arrows[index].is_loop() && wanted(&diagram.arrows[index]))
            .collect();
        let ends = |arrow: &Arrow| [self.boxes[arrow.from], self.boxes[arrow.to]];
        order.order_by_key(|&index| {
            let [from, to] = ends(&diagram.arrows[index]);
            (from.x != to.x && from.y != to.y, from.x.abs_diff(to.x) + 2 * from.y.abs_diff(to.y))
        });
        for _ in 0..4 {
            let mut sheet = Breadboard::new(self.area, &self.boxes);
            let route = |&index: &usize| {
                let arrow = &diagram.arrows[index];
                let [from, to] = ends(arrow);
                let is_paired = diagram.arrow(arrow.to, arrow.from).is_some_and(&wanted);
                Some((index, sheet.route(&Errand { from, to, label: &arrow.label, is_paired })?))
            };
            let routes: Vec<_> = order.iter().map_while(route).collect();
            if routes.len() == order.len() {
                return Some(Self { routes, boxes: self.boxes.clone(), ..*self });
            }
            order[..=routes.len()].rotate_right(1);
        }
        None
    }

    pub fn draw(&self, painter: &mut Painter, diagram: &Diagram, emphasis: &Emphasis) {
        let theme = painter.theme;
        for group in
            diagram.groups.iter().filter(|_| !emphasis.hides_classes && theme.has_colored_board())
        {
            let area = group
                .iter()
                .fold(self.boxes[group[0]], |area, &state| area.union(self.boxes[state]));
            if self.boxes.iter().filter(|boxed| boxed.intersects(area)).count() == group.len() {
                let tint =
                    blend(theme.background, diagram.nodes[group[0]].color(emphasis, theme), 0.16);
                painter.fill(area.outer(Margin::new(1, 0)).intersection(self.area), tint);
            }
        }
        let lit = Style::new().fg(theme.accent).bold();
        let mut routes: Vec<_> =
            self.routes.iter().map(|(index, route)| (&diagram.arrows[*index], route)).collect();
        routes.order_by_key(|(arrow, _)| arrow.is_lit(emphasis));
        for &(arrow, route) in &routes {
            let is_lit = arrow.is_lit(emphasis);
            draw_line(painter, route, if is_lit { lit } else { theme.muted.into() });
            let style = if is_lit { lit } else { theme.text.into() };
            painter.put(route.label.x, route.label.y, &arrow.label, style);
        }
        for state in diagram.states() {
            self.draw_box(painter, diagram, state, emphasis);
        }
        if let Some(Stride { from, to, progress }) = emphasis.marker {
            let route = routes.iter().find(|(arrow, _)| (arrow.from, arrow.to) == (from, to));
            let cell = route.and_then(|(_, route)| {
                route.cells.get((progress * route.cells.len() as f64) as usize)
            });
            let Position { x, y } = cell.map_or(self.boxes[to].as_position(), |&(at, _)| at);
            painter.put(x, y, "●", lit);
        }
    }

    fn draw_box(
        &self,
        painter: &mut Painter,
        diagram: &Diagram,
        state: StateId,
        emphasis: &Emphasis,
    ) {
        let node = &diagram.nodes[state];
        let area = self.boxes[state];
        let theme = painter.theme;
        let is_chosen = emphasis.cursor == Some(state);
        let color = if is_chosen { theme.accent } else { node.color(emphasis, theme) };
        let border = match node.kind(emphasis) {
            Kind::Transient => BorderType::LightDoubleDashed,
            Kind::Recurrent => BorderType::Rounded,
            Kind::Absorbing => BorderType::Double,
        };
        painter.widget(area, Block::bordered().border_type(border).border_style(color));
        let inside = area.inner(Margin::new(1, 0));
        if let Some(own) = diagram.arrow(state, state) {
            let color = if own.is_lit(emphasis) { theme.accent } else { theme.text };
            painter.line(row(inside, 0), format!("↻{}", own.label).fg(color).into_centered_line());
        }
        let mut style = Style::new().fg(theme.text).bold();
        if let Some((depth, figure)) = emphasis.shades.get(state.index()) {
            let figure = if figure.width() <= inside.width.into() { figure } else { "" };
            let foot = row(inside, usize::from(area.height) - 1);
            painter.line(foot, figure.fg(theme.bar).bold().into_centered_line());
            if theme.background != Color::Reset {
                let paper = blend(theme.background, theme.bar, 0.6 * depth);
                style = style.bg(paper).fg(theme.legible(theme.text, paper));
            }
        }
        let style = if is_chosen { painter.chip(theme.accent) } else { style };
        let face = area.inner(Margin::new(1, 1));
        painter.buffer.set_style(face, style);
        if area.height == TALL && !painter.ascii {
            big_text::draw_small(painter, split_top(face, 1).1, &node.name);
        } else {
            let middle = row(face, usize::from(face.height / 2));
            painter.line(middle, Line::raw(node.name.as_str()).centered());
        }
    }
}

fn draw_line(painter: &mut Painter, route: &Wire, style: Style) {
    for (index, &(at, way)) in route.cells.iter().enumerate() {
        let sign = match (way, route.cells.get(index + 1).map(|&(_, next)| next)) {
            (_, None) => ["▲", "▶", "▼", "◀"][way as usize],
            (Way::Right, Some(Way::Down)) | (Way::Up, Some(Way::Left)) => "╮",
            (Way::Right, Some(Way::Up)) | (Way::Down, Some(Way::Left)) => "╯",
            (Way::Left, Some(Way::Down)) | (Way::Up, Some(Way::Right)) => "╭",
            (Way::Left, Some(Way::Up)) | (Way::Down, Some(Way::Right)) => "╰",
            _ if way.is_across() => "─",
            _ => "│",
        };
        painter.put(at.x, at.y, sign, style);
    }
}

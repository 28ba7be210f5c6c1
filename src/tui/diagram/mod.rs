//! A chain's panel: its diagram in pixels or in cells, or its matrix where that does not fit.

mod cells;
mod routing;

use std::cell::RefCell;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;

use super::paint::{Click, Medium, Painter, row, split_left, split_top, width_beside_view};
use super::widgets::grid::Grid;
use crate::MarkovChain;
use crate::art::diagram::Sketch;
use crate::art::font;
use crate::markov::StateId;
use crate::scene::Point;
use crate::scene::diagram::{Diagram, Emphasis};
use crate::text::{joined, spell};
use cells::Wiring;

const LONGEST_NAME: usize = 12;
/// The smallest and the largest letters in pixels, as shares of a cell's height.
const FONTS: [f64; 2] = [0.62, 1.5];

pub struct ChainPanel {
    /// `None` past the limits.
    diagram: Option<Diagram>,
    /// For the place and the medium of the last frame, since laying out takes long.
    laid: RefCell<Option<((Rect, Medium), Layout)>>,
}

enum Layout {
    Pixels(Sketch, Point),
    Cells(Wiring),
    Matrix,
}

impl ChainPanel {
    pub fn new(chain: &MarkovChain) -> Self {
        Self { diagram: Diagram::of(chain, LONGEST_NAME).ok(), laid: RefCell::default() }
    }

    /// Its place and the view's: side by side, or with a path across the top.
    pub fn places(&self, painter: &Painter, area: Rect) -> (Rect, Rect) {
        let is_pixels = matches!(painter.medium, Medium::Pixels(_));
        let band = split_top(
            area,
            if is_pixels {
                (area.height / 3).clamp(8, 14)
            } else {
                5 + 2 * u16::from(area.height > 26)
            },
        );
        let is_line = |diagram| Wiring::is_one_line(diagram, band.0.inner(Margin::new(1, 1)));
        if self.diagram.as_ref().is_some_and(is_line) && band.1.height >= 7 {
            return band;
        }
        split_left(area, width_beside_view(area))
    }

    fn lay_out(&self, area: Rect, medium: Medium) -> Option<Layout> {
        let diagram = self.diagram.as_ref()?;
        let has_letters = diagram.nodes.iter().all(|node| font::can_show(&node.name));
        if let Medium::Pixels(cell) = medium
            && has_letters
            && let size = Point::new(area.width.into(), area.height.into()).component_mul(&cell)
            && let Some(sketch) = Sketch::fit(diagram, size, FONTS.map(|share| share * cell.y))
        {
            return Some(Layout::Pixels(sketch, cell));
        }
        Wiring::fit(diagram, area).map(Layout::Cells)
    }

    pub fn draw(
        &self,
        painter: &mut Painter,
        panel: Rect,
        chain: &MarkovChain,
        emphasis: &Emphasis,
    ) {
        let shape = if emphasis.hides_classes { String::new() } else { chain.shape() };
        let inside = painter.panel(panel, &chain.name, &shape);
        let mut laid = self.laid.borrow_mut();
        let key = (inside, painter.medium);
        laid.take_if(|(old, _)| *old != key);
        let (_, layout) = laid
            .get_or_insert_with(|| (key, self.lay_out(inside, key.1).unwrap_or(Layout::Matrix)));
        let focus = emphasis.cursor.or(emphasis.marker.map(|stride| stride.to)).unwrap_or_default();
        let key = match (&*layout, &self.diagram) {
            (Layout::Pixels(sketch, cell), Some(diagram)) => {
                Some(draw_pixels(painter, inside, (sketch, *cell), diagram, emphasis))
            }
            (Layout::Cells(wiring), Some(diagram)) => {
                draw_cells(painter, wiring, diagram, emphasis, focus)
            }
            _ => None,
        };
        let key = key.unwrap_or_else(|| draw_matrix(painter, inside, chain, focus));
        let foot = row(panel, usize::from(panel.height).saturating_sub(1)).inner(Margin::new(2, 0));
        if !key.is_empty() && key.chars().count() + 2 <= foot.width.into() {
            painter.line(foot, format!(" {key} ").fg(painter.theme.muted));
        }
    }
}

/// This and the next two give the words for the panel's foot.
fn draw_pixels(
    painter: &mut Painter,
    area: Rect,
    (sketch, cell): (&Sketch, Point),
    diagram: &Diagram,
    emphasis: &Emphasis,
) -> String {
    let drawing = sketch.draw(diagram, emphasis, painter.theme, painter.paper().color());
    painter.picture(area, drawing, |_| true);
    for state in diagram.states() {
        let node = sketch.node(state).scaled(cell.map(f64::recip));
        let corner = node.corner.map(|part| part as u16);
        let size = node.size.map(|part| part.ceil() as u16);
        painter.target(
            Rect::new(area.x + corner.x, area.y + corner.y, size.x, size.y),
            Click::State(state),
        );
    }
    joined(diagram.key(emphasis), ", ")
}

fn draw_cells(
    painter: &mut Painter,
    wiring: &Wiring,
    diagram: &Diagram,
    emphasis: &Emphasis,
    focus: StateId,
) -> Option<String> {
    let own = if wiring.is_partial {
        Some(wiring.with(diagram, |arrow| arrow.from == focus)?)
    } else {
        None
    };
    own.as_ref().unwrap_or(wiring).draw(painter, diagram, emphasis);
    for state in diagram.states() {
        painter.target(wiring.boxes[state], Click::State(state));
    }
    Some(if wiring.is_partial {
        format!("only the arrows from {}", diagram.nodes[focus].name)
    } else {
        joined(diagram.key(emphasis), ", ")
    })
}

fn draw_matrix(painter: &mut Painter, area: Rect, chain: &MarkovChain, focus: StateId) -> String {
    let entry = |row: usize, column: usize, width| {
        let fraction = chain.transitions.row(StateId::new(row)).fraction(StateId::new(column));
        spell(fraction.to_f64().value(), Some(&fraction), width)
    };
    let grid = Grid {
        rows: &chain.names,
        columns: &chain.names,
        entry: &entry,
        depth: None,
        at: (focus.index(), chain.transitions.row(focus).states()[0].index()),
        click: |row, _| Click::State(StateId::new(row)),
    };
    grid.draw(painter, area);
    "no room for a diagram, so this is P".into()
}

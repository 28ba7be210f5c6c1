//! A chain's panel: its diagram in pixels or in cells, or its matrix where that does not fit.

mod cells;
mod routing;

use std::cell::RefCell;
use std::sync::Arc;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use unicode_width::UnicodeWidthStr;

use super::board::kept::{Memo, recall};
use super::paint::{
    Click, Medium, Painter, pixel_size, row, split_left, split_top, width_beside_view,
};
use super::widgets::grid::MatrixGrid;
use crate::MarkovChain;
use crate::base::text::joined;
use crate::draw::art::diagram::Sketch;
use crate::draw::art::font;
use crate::draw::scene::Point;
use crate::draw::scene::diagram::{Diagram, Emphasis};
use crate::markov::StateId;
use crate::study::Figure;
use cells::Wiring;

/// Names are cut to the first of these with which every arrow fits, or else to the last.
const LONGEST_NAMES: [usize; 2] = [28, 12];
/// The smallest and the largest letters in pixels, as shares of a cell's height.
const FONTS: [f64; 2] = [0.62, 1.5];

pub struct ChainPanel {
    chain: Arc<MarkovChain>,
    /// One for each length of names; none past the limits.
    diagrams: Vec<Diagram>,
    /// For the place and the medium of the last frame, since laying out takes long.
    laid: RefCell<Memo<(Rect, Medium), Rendering>>,
}

enum Rendering {
    /// The first two begin with the diagram's place among them.
    Pixels(usize, Sketch, Point),
    Cells(usize, Wiring),
    Matrix,
}

impl ChainPanel {
    pub fn new(chain: Arc<MarkovChain>) -> Self {
        let is_cut = chain.names.iter().any(|name| name.width() > LONGEST_NAMES[1]);
        let lengths = &LONGEST_NAMES[usize::from(!is_cut)..];
        let diagrams = lengths.iter().filter_map(|&longest| Diagram::of(&chain, longest).ok());
        Self { diagrams: diagrams.collect(), laid: RefCell::default(), chain }
    }

    /// Its place and the view's: side by side, or with a path across the top.
    pub fn places(&self, painter: &Painter, area: Rect) -> (Rect, Rect) {
        let is_pixels = matches!(painter.medium, Medium::Pixels(_));
        let height = match area.height {
            _ if is_pixels => (area.height / 3).clamp(8, 14),
            ..=26 => 5,
            27..=40 => 7,
            _ => 11,
        };
        let band = split_top(area, height);
        let is_line = |diagram| Wiring::is_one_line(diagram, band.0.inner(Margin::new(1, 1)));
        if self.diagrams.last().is_some_and(is_line) && band.1.height >= 7 {
            return band;
        }
        split_left(area, width_beside_view(area))
    }

    fn lay_out(&self, area: Rect, medium: Medium) -> Rendering {
        let diagrams = || self.diagrams.iter().enumerate();
        if let Medium::Pixels(cell) = medium {
            let size = pixel_size(area, cell);
            for (index, diagram) in diagrams() {
                // Longer names are not worth letters that are smaller than the terminal's.
                let least = if index + 1 < self.diagrams.len() { 1.0 } else { FONTS[0] };
                let fonts = [least, FONTS[1]].map(|share| share * cell.y);
                if diagram.nodes.iter().all(|node| font::can_show(&node.name))
                    && let Some(sketch) = Sketch::fit(diagram, size, fonts)
                {
                    return Rendering::Pixels(index, sketch, cell);
                }
            }
        }
        for (index, diagram) in diagrams() {
            let is_last = index + 1 == self.diagrams.len();
            if let Some(wiring) =
                Wiring::fit(diagram, area).filter(|wiring| is_last || !wiring.is_partial)
            {
                return Rendering::Cells(index, wiring);
            }
        }
        Rendering::Matrix
    }

    pub fn draw(&self, painter: &mut Painter, panel: Rect, emphasis: &Emphasis) {
        let chain = &self.chain;
        let shape = if emphasis.hides_classes { String::new() } else { chain.shape() };
        let inside = painter.panel(panel, &chain.name, &shape);
        let mut laid = self.laid.borrow_mut();
        let medium = painter.medium;
        let layout = recall(&mut laid, (inside, medium), |_| self.lay_out(inside, medium));
        let focus = emphasis.cursor.unwrap_or_default();
        let key = match *layout {
            Rendering::Pixels(index, ref sketch, cell) => {
                Some(draw_pixels(painter, inside, (sketch, cell), &self.diagrams[index], emphasis))
            }
            Rendering::Cells(index, ref wiring) => {
                draw_cells(painter, wiring, &self.diagrams[index], emphasis, focus)
            }
            Rendering::Matrix => None,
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
    painter.picture(area, drawing);
    for state in diagram.states() {
        let node = sketch.node(state).scaled(cell.map(f64::recip));
        let corner = node.corner.map(|part| part as u16);
        let size = node.size.map(|part| part.ceil() as u16);
        let place = Rect::new(area.x + corner.x, area.y + corner.y, size.x, size.y);
        painter.target(place, Click::State(state));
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
    let key = if wiring.is_partial {
        wiring.with(diagram, |arrow| arrow.from == focus)?.draw(painter, diagram, emphasis);
        format!("only the arrows from {}", diagram.nodes[focus].name)
    } else {
        wiring.draw(painter, diagram, emphasis);
        joined(diagram.key(emphasis), ", ")
    };
    for state in diagram.states() {
        painter.target(wiring.boxes[state], Click::State(state));
    }
    Some(key)
}

fn draw_matrix(painter: &mut Painter, area: Rect, chain: &MarkovChain, focus: StateId) -> String {
    let entry = |row: usize, column: usize, width| {
        let fraction = chain.transitions.row(StateId::new(row)).fraction(StateId::new(column));
        Figure::from(fraction).spell(width)
    };
    let grid = MatrixGrid {
        rows: &chain.names,
        columns: &chain.names,
        entry: &entry,
        depth: None,
        at: (focus.index(), chain.transitions.row(focus).states()[0].index()),
        click: |row, _| Click::State(StateId::new(row)),
    };
    grid.draw(painter, area);
    painter.is_cut = true;
    "no room for a diagram, so this is P".into()
}

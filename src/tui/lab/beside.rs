//! What stands beside the view: the board, or the chain's diagram, with what the lens lays over it.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::Lab;
use crate::Odds;
use crate::board::grid::Grid;
use crate::draw::scene::Overlay;
use crate::draw::scene::diagram::Emphasis;
use crate::study::{Subject, View};
use crate::tui::board::BoardPanel;
use crate::tui::diagram::ChainPanel;
use crate::tui::paint::{Painter, split_left, split_top, width_beside_view};

/// With more jumps than this, those that the cursor's roll cannot take are muted.
const FEW_JUMPS: usize = 4;

pub enum Beside {
    Board(Arc<Odds>),
    Diagram(ChainPanel),
}

impl Beside {
    pub fn new(subject: &Subject) -> Self {
        match subject {
            Subject::Board(odds, _) => Self::Board(odds.clone()),
            Subject::Chain(chain) => Self::Diagram(ChainPanel::new(chain.clone())),
        }
    }
}

impl Lab {
    /// Draws the board or the diagram, and gives the place that it leaves.
    pub fn draw_subject(&self, painter: &mut Painter, area: Rect) -> Rect {
        let (place, rest) = match &self.beside {
            Beside::Board(odds) => places(area, &BoardPanel::of(odds.board(), self.exhibit.cursor)),
            Beside::Diagram(panel) => panel.places(painter, area),
        };
        self.draw_subject_alone(painter, place);
        rest
    }

    pub fn draw_subject_alone(&self, painter: &mut Painter, place: Rect) {
        match &self.beside {
            Beside::Board(odds) => self.draw_board(painter, place, odds),
            Beside::Diagram(panel) => panel.draw(painter, place, &self.emphasis(painter.hidden)),
        }
    }

    /// If a board is too cramped in `smaller` and not in `area`, the place that it leaves there.
    pub fn beside_a_tall_board(&self, area: Rect, smaller: Rect) -> Option<Rect> {
        let panel = BoardPanel::of(self.exhibit.subject.odds()?.board(), self.exhibit.cursor);
        // One row is too few for a square's jump and its figure.
        let is_cramped = |area| panel.view(places(area, &panel).0).cell.height < 2;
        (is_cramped(smaller) && !is_cramped(area)).then(|| places(area, &panel).1)
    }

    fn emphasis(&self, hidden: bool) -> Emphasis {
        let cursor = Some(self.exhibit.state());
        let lit = self.lens.lit(&self.exhibit);
        let mut emphasis = Emphasis { cursor, lit, hides_classes: hidden, ..Emphasis::default() };
        self.lens.emphasise(&mut emphasis, &self.exhibit);
        if hidden {
            emphasis.shades.clear();
        }
        emphasis
    }

    fn draw_board(&self, painter: &mut Painter, place: Rect, odds: &Odds) {
        let Self { exhibit, lens, .. } = self;
        let model = odds.model();
        let theme = painter.theme;
        let hidden = painter.hidden;
        let bare = BoardPanel::of(odds.board(), exhibit.cursor);
        let panel = BoardPanel { cursor: Some(exhibit.cursor), ..bare };
        let width = usize::from(panel.view(place).cell.width);
        let shade = |square| lens.shade(square, exhibit, theme, width).filter(|_| !hidden);
        let moves = if hidden { Vec::new() } else { lens.lit(exhibit) };
        let lit = moves.into_iter().map(|(_, to)| model.square(to));
        let lit = lit.chain(exhibit.lit.iter().chain(&exhibit.rivals).copied());
        let lit = lit.map(|square| (square, theme.good)).collect();
        let is_of_one_roll = matches!(exhibit.view, View::Matrix | View::Equations | View::Tree);
        let near = || {
            [model.jumps_in_reach(exhibit.state()), vec![exhibit.cursor], exhibit.lit.clone()]
                .concat()
        };
        let bright = (is_of_one_roll && odds.board().jumps.len() > FEW_JUMPS).then(near);
        let markers = lens.pieces(exhibit, theme);
        let overlay = Overlay { markers, shade: Some(&shade), lit, bright, ..Overlay::default() };
        BoardPanel { overlay, ..panel }.draw(painter, place);
    }
}

/// The board's place and the view's: side by side, or with a flat board across the top.
fn places(area: Rect, panel: &BoardPanel) -> (Rect, Rect) {
    if let Some(height) = panel.strip_height(area) {
        return split_top(area, height);
    }
    let is_narrow = Grid::of(panel.board).columns <= 5;
    let most = if is_narrow { area.width / 3 } else { width_beside_view(area) };
    let beside = panel.view(split_left(area, most).0);
    split_left(area, beside.framed().width.max(20))
}

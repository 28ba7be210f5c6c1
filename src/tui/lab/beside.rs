//! What stands beside the view: the board, or the chain's diagram, with what the lens lays over it.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::Lens;
use crate::board::grid::Grid;
use crate::draw::scene::Overlay;
use crate::draw::scene::diagram::Emphasis;
use crate::study::{Exhibit, Subject, View};
use crate::tui::board::BoardPanel;
use crate::tui::diagram::ChainPanel;
use crate::tui::paint::{Painter, split_left, split_top, width_beside_view};
use crate::{MarkovChain, Odds};

/// With more jumps than this, those that the cursor's roll cannot take are muted.
const FEW_JUMPS: usize = 4;

pub enum Beside {
    Board(Arc<Odds>),
    Diagram(Arc<MarkovChain>, ChainPanel),
}

impl Beside {
    pub fn new(subject: &Subject) -> Self {
        match subject {
            Subject::Board(odds, _) => Self::Board(odds.clone()),
            Subject::Chain(chain) => Self::Diagram(chain.clone(), ChainPanel::new(chain)),
        }
    }

    /// Gives the place that it leaves.
    pub(super) fn draw(
        &self,
        painter: &mut Painter,
        area: Rect,
        exhibit: &Exhibit,
        lens: &dyn Lens,
    ) -> Rect {
        let (chain, panel) = match self {
            Self::Board(odds) => return draw_board(painter, area, odds, exhibit, lens),
            Self::Diagram(chain, panel) => (chain, panel),
        };
        let (place, rest) = panel.places(painter, area);
        let mut emphasis = Emphasis { lit: lens.lit(exhibit), ..lens.emphasis(exhibit) };
        if painter.hidden {
            emphasis = Emphasis { hides_classes: true, shades: Vec::new(), ..emphasis };
        }
        panel.draw(painter, place, chain, &emphasis);
        rest
    }
}

/// The board's place and the view's: side by side, or with a flat board across the top.
pub fn places(area: Rect, panel: &BoardPanel) -> (Rect, Rect) {
    if let Some(height) = panel.strip_height(area) {
        return split_top(area, height);
    }
    let is_narrow = Grid::of(panel.board).columns <= 5;
    let most = if is_narrow { area.width / 3 } else { width_beside_view(area) };
    let beside = panel.view(split_left(area, most).0);
    split_left(area, beside.framed().width.max(20))
}

fn draw_board(
    painter: &mut Painter,
    area: Rect,
    odds: &Odds,
    exhibit: &Exhibit,
    lens: &dyn Lens,
) -> Rect {
    let model = odds.model();
    let theme = painter.theme;
    let hidden = painter.hidden;
    let bare = BoardPanel::of(odds.board(), exhibit.cursor);
    let panel = BoardPanel { cursor: Some(exhibit.cursor), ..bare };
    let (place, rest) = places(area, &panel);
    let width = usize::from(panel.view(place).cell.width);
    let shade = |square| lens.shade(square, exhibit, theme, width).filter(|_| !hidden);
    let moves = if hidden { Vec::new() } else { lens.lit(exhibit) };
    let lit = moves.into_iter().map(|(_, to)| model.square(to)).chain(exhibit.lit.iter().copied());
    let lit = lit.map(|square| (square, theme.good)).collect();
    let is_of_one_roll = matches!(exhibit.view, View::Matrix | View::Equations | View::Tree);
    let near = || {
        [model.jumps_in_reach(exhibit.state()), vec![exhibit.cursor], exhibit.lit.clone()].concat()
    };
    let bright = (is_of_one_roll && odds.board().jumps.len() > FEW_JUMPS).then(near);
    let markers = lens.pieces(exhibit, theme);
    let overlay = Overlay { markers, shade: Some(&shade), lit, bright, ..Overlay::default() };
    BoardPanel { overlay, ..panel }.draw(painter, place);
    rest
}

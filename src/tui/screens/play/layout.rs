//! Where the play screen's panels go.

use ratatui::layout::{Margin, Rect};
use strum::VariantArray;

use super::coaching::Coaching;
use super::known::Known;
use super::moment::Moment;
use super::offer::offer_heights;
use super::players::players_height;
use crate::tui::board::BoardPanel;
use crate::tui::board::view::Viewport;
use crate::tui::paint::{split_bottom, split_left, split_top};
use crate::tui::widgets::heat::Heat;

/// Ten squares of two digits.
pub const NARROWEST_SIDE: u16 = 29;
/// Its heading, and a die.
const LOG_HEIGHT: u16 = 6;

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Panel {
    Board,
    Players,
    Heat,
    Histogram,
    Log,
}

impl Panel {
    /// What `z` shows next; `None` is all of them.
    pub fn after(zoom: Option<Self>, hides_figures: bool) -> Option<Self> {
        let mut later = Self::VARIANTS[zoom.map_or(0, |panel| panel as usize + 1)..].iter();
        later.find(|panel| !(hides_figures && panel.is_figures())).copied()
    }

    fn is_figures(self) -> bool {
        matches!(self, Self::Heat | Self::Histogram)
    }
}

/// A panel that has no room is empty.
#[derive(Default)]
pub struct Places {
    /// The board, below the line that says whose turn it is. Zoomed on another panel, only that line.
    pub stage: Rect,
    /// The large die of the family layout.
    pub card: Rect,
    pub players: Rect,
    /// These two are for a board with choices.
    pub offer: Rect,
    pub coach: Rect,
    pub heat: Rect,
    pub histogram: Rect,
    pub log: Rect,
}

/// The board between the stage's two lines.
pub fn view_on(stage: Rect, board: &BoardPanel) -> Viewport {
    board.view_in(stage.inner(Margin::new(0, 1)))
}

/// The first `width` columns, and those after a gap.
fn beside(area: Rect, width: u16) -> (Rect, Rect) {
    let (left, rest) = split_left(area, width);
    (left, split_left(rest, 1).1)
}

/// Shares out a column's rows, the greatest need first.
struct RowBudget {
    free: u16,
}

impl RowBudget {
    /// Raises `height` to `wanted`, if there are that many.
    fn grant(&mut self, height: &mut u16, wanted: u16) {
        if let Some(free) = self.free.checked_sub(wanted.saturating_sub(*height)) {
            self.free = free;
            *height = wanted.max(*height);
        }
    }
}

/// What the panels need, from which their places follow.
pub struct Needs<'a> {
    pub moment: &'a Moment<'a>,
    pub known: &'a Known,
    pub coach: &'a Coaching,
    pub zoom: Option<Panel>,
}

impl Needs<'_> {
    pub fn places(&self, area: Rect, board: &BoardPanel, is_family: bool) -> Places {
        let side = match area.width {
            ..100 => NARROWEST_SIDE,
            width if is_family => (width / 4).max(NARROWEST_SIDE),
            width => width / 5 * 2,
        };
        let view = view_on(split_left(area, area.width.saturating_sub(side + 1)).0, board);
        let squeezes_board = area.width < 80 && !view.is_whole() || area.width < 50;
        let zoom = self.zoom.filter(|panel| !(is_family && panel.is_figures()));
        if let Some(panel) = zoom.or(squeezes_board.then_some(Panel::Board)) {
            return zoomed(area, panel);
        }
        let has_room = area.width >= 80 && area.height >= 20;
        if let Some(height) = board.strip_height(area).filter(|_| has_room) {
            let (stage, below) = split_top(area, height);
            return Places { stage, ..self.under_strip(below, is_family) };
        }
        let (left, right) = beside(area, view.area.width.max(30));
        if is_family {
            return Places { stage: left, ..self.family_column(right) };
        }
        let players = players_height(self.moment, self.known);
        let spare = left.height.saturating_sub(view.framed().height);
        if spare < LOG_HEIGHT {
            return Places { stage: left, ..self.column(right, players, true) };
        }
        let (stage, log) = split_bottom(left, spare);
        Places { stage, log, ..self.column(right, players, false) }
    }

    fn under_strip(&self, area: Rect, is_family: bool) -> Places {
        let (left, right) = beside(area, area.width * 2 / 5);
        if is_family {
            return Places { card: left, ..self.family_panels(right) };
        }
        let (players, log) = split_top(left, players_height(self.moment, self.known));
        Places { players, log, ..self.column(right, 0, false) }
    }

    fn standings_height(&self) -> u16 {
        self.moment.game.players.len() as u16 + 2
    }

    fn family_column(&self, area: Rect) -> Places {
        let below = self.standings_height()
            + offer_heights(self.moment)[1]
            + self.coach.height(self.moment, area.width);
        let spare = area.height.saturating_sub(below);
        let (card, rest) = split_top(area, (spare * 2 / 3).clamp(7 + u16::from(spare > 7), 17));
        Places { card, ..self.family_panels(rest) }
    }

    fn family_panels(&self, area: Rect) -> Places {
        let mut rows = RowBudget { free: area.height.saturating_sub(self.standings_height() - 1) };
        let (choices, rest) = self.choice_panels(area, &mut rows);
        let (players, log) = split_top(rest, self.standings_height());
        Places { players, log, ..choices }
    }

    /// At the top of `area`. Gives the rest of it too.
    fn choice_panels(&self, area: Rect, rows: &mut RowBudget) -> (Places, Rect) {
        let ([least, most], mut offer, mut coach) = (offer_heights(self.moment), 0, 0);
        rows.grant(&mut offer, least);
        rows.grant(&mut coach, self.coach.height(self.moment, area.width));
        rows.grant(&mut offer, most);
        let (offer, rest) = split_top(area, offer);
        let (coach, rest) = split_top(rest, coach);
        (Places { offer, coach, ..Places::default() }, rest)
    }

    /// The players in that many rows, the two figures, and a log if it is wanted and has room.
    fn column(&self, area: Rect, players: u16, wants_log: bool) -> Places {
        let map = Heat::map_rows(self.moment.odds, self.known.longest, area.width);
        let whole = map.map_or(u16::MAX / 4, |rows| rows + 1);
        let (players, rest) = split_top(area, players);
        let mut rows = RowBudget { free: rest.height };
        let (choices, rest) = self.choice_panels(rest, &mut rows);
        let mut heat = 0;
        let mut histogram = 0;
        let mut log = 0;
        rows.grant(&mut histogram, 5);
        for height in 2..=12 {
            rows.grant(&mut heat, whole.min(height));
        }
        rows.grant(&mut histogram, 7);
        rows.grant(&mut log, if wants_log { LOG_HEIGHT } else { 0 });
        rows.grant(&mut histogram, 8);
        rows.grant(&mut heat, whole + 1);
        rows.grant(&mut histogram, 11);
        rows.grant(&mut heat, 2 * whole);
        if heat < whole {
            heat += std::mem::take(&mut rows.free);
        }
        log += if log > 0 { rows.free / 2 } else { 0 };
        let (heat, rest) = split_top(rest, heat);
        let (histogram, log) = split_bottom(rest, log);
        Places { players, heat, histogram, log, ..choices }
    }
}

fn zoomed(area: Rect, panel: Panel) -> Places {
    let (stage, rest) = split_top(area, 1);
    let bare = Places { stage, ..Places::default() };
    match panel {
        Panel::Board => Places { stage: area, ..bare },
        Panel::Players => Places { players: rest, ..bare },
        Panel::Heat => Places { heat: rest, ..bare },
        Panel::Histogram => Places { histogram: rest, ..bare },
        Panel::Log => Places { log: rest, ..bare },
    }
}

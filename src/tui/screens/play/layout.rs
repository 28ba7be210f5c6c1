//! Where the play screen's panels go.

use ratatui::layout::Rect;

use super::Play;
use crate::tui::board::BoardPanel;
use crate::tui::paint::{split_bottom, split_left, split_top};
use crate::tui::widgets::die;
use crate::tui::widgets::heat::Heat;

pub const NARROWEST_SIDE: u16 = 28;
/// Enough for a die without its rim.
const LOG_HEIGHT: u16 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Board,
    Players,
    Heat,
    Histogram,
    Log,
}

impl Panel {
    /// What `z` shows next; `None` is all of them.
    pub fn after(zoom: Option<Self>) -> Option<Self> {
        [Self::Board, Self::Players, Self::Heat, Self::Histogram, Self::Log]
            .get(zoom.map_or(0, |panel| panel as usize + 1))
            .copied()
    }
}

/// Where each panel goes, by [`Panel`]. One that has no room is empty.
pub type Panels = [Rect; 5];

impl Play {
    /// A flat board lies across the top, if all of it fits there.
    fn places_under_strip(&self, area: Rect, panel: &BoardPanel) -> Option<Panels> {
        if area.width < 80 || area.height < 20 {
            return None;
        }
        let (board, below) = split_top(area, panel.strip_height(area)?);
        let (left, right) = split_left(below, area.width * 2 / 5);
        let (players, log) = split_top(left, self.players_height(left));
        let map = Heat::height(self.odds(), right.width);
        let (heat, histogram) = split_top(right, map.map_or(right.height / 2, |map| 2 * map - 3));
        Some([board, players, heat, histogram, log])
    }

    pub(super) fn places(&self, area: Rect, panel: &BoardPanel) -> Panels {
        if let Some(places) =
            self.places_under_strip(area, panel).filter(|_| self.looking.zoom.is_none())
        {
            return places;
        }
        let mut places = Panels::default();
        let side = if area.width < 100 { NARROWEST_SIDE } else { area.width / 5 * 2 };
        let view = panel.view(split_left(area, area.width.saturating_sub(side)).0);
        let squeezes_board = area.width < 80 && !view.is_whole() || area.width < 50;
        if let Some(panel) = self.looking.zoom.or(squeezes_board.then_some(Panel::Board)) {
            places[panel as usize] = area;
            return places;
        }
        let (left, right) = split_left(area, view.framed().width.max(30));
        let spare = left.height - view.framed().height.min(left.height);
        let (board, mut log) = split_bottom(left, if spare >= LOG_HEIGHT { spare } else { 0 });
        let (players, mut rest) = split_top(right, self.players_height(right));
        let map = Heat::height(self.odds(), rest.width).filter(|&height| height + 8 <= rest.height);
        let spare = rest.height.saturating_sub(map.unwrap_or(12) + 10);
        if log.is_empty() && spare >= LOG_HEIGHT {
            (rest, log) = split_bottom(rest, (rest.height / 5).max(die::HEIGHT + 2).min(spare));
        }
        let heat = match map {
            Some(height) if 2 * height + 9 <= rest.height => 2 * height - 3,
            Some(height) => height,
            None if rest.height < 12 => rest.height,
            None => (rest.height / 2).min(rest.height - 8),
        };
        let (heat, histogram) = split_top(rest, heat);
        [board, players, heat, histogram, log]
    }
}

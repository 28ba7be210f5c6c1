//! A view that steps on by itself, as those of a board and of a chain both can.

use std::time::{Duration, Instant};

use ratatui::layout::{Margin, Rect};

use super::paint::Painter;

/// When the next step is due; `None` while it stands still.
#[derive(Default)]
pub struct Running(Option<Instant>);

impl Running {
    pub fn toggle(&mut self, now: Instant) {
        self.0 = self.0.xor(Some(now));
    }

    pub fn stop(&mut self) {
        self.0 = None;
    }

    /// Takes `step` if it is due. Both give the time to the next, or `None` at the end.
    pub fn tick(
        &mut self,
        now: Instant,
        step: impl FnOnce() -> Option<Duration>,
    ) -> Option<Duration> {
        if self.0? <= now {
            self.0 = step().map(|pause| now + pause);
        }
        Some(self.0? - now)
    }

    /// Draws the view's frame, and gives the inside.
    pub fn draw_panel(&self, painter: &mut Painter, area: Rect, title: &str) -> Rect {
        let aside = if self.0.is_some() { "f stops" } else { "" };
        let inside = painter.panel(area, title, aside);
        inside.inner(Margin::new(u16::from(inside.width > 40), 0))
    }
}

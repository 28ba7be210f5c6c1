//! The winner's name, large, in falling confetti.

use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use ratatui::layout::Rect;

use crate::base::named::Named;
use crate::play::game::Game;
use crate::play::game::player::Hue;
use crate::tui::paint::{Painter, centered, split_top};
use crate::tui::widgets::big_text;

const LASTS: Duration = Duration::from_millis(2800);
const CELLS_A_SCRAP: u32 = 16;
const SCRAPS: [&str; 6] = ["★", "◆", "●", "•", "▀", "▄"];

pub struct Celebration {
    pub winner: usize,
    pub began: Instant,
}

impl Celebration {
    pub fn ends(&self) -> Instant {
        self.began + LASTS
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect, game: &Game, now: Instant) {
        draw_confetti(painter, area, (now - self.began).as_secs_f64());
        let winner = &game.players[self.winner];
        let color = painter.theme.marker(winner.hue);
        let width = area.width.saturating_sub(4).min(76).max(area.width / 5 * 3);
        let middle = centered(area, width, area.height / 4 * 3);
        let (name, cry) = split_top(middle, middle.height * 3 / 5);
        big_text::draw(painter, name, &winner.name, color);
        big_text::draw(
            painter,
            centered(cry, cry.width * 2 / 3, cry.height),
            "wins!",
            painter.theme.text,
        );
    }
}

/// It bursts from the two lower corners. The pattern is fixed: it takes nothing from the game's dice.
fn draw_confetti(painter: &mut Painter, area: Rect, seconds: f64) {
    let mut pattern = ChaCha8Rng::seed_from_u64(0);
    let colors: Vec<_> = Hue::all().map(|hue| painter.theme.marker(hue)).collect();
    for scrap in 0..(area.area() / CELLS_A_SCRAP) as usize {
        let [reach, rise, delay, fall] = pattern.random::<[f64; 4]>();
        let age = seconds - 0.5 * delay;
        // The air soon stops the throw, and then the scrap drifts down.
        let thrown = 1.0 - (-3.5 * age).exp();
        let out = reach * thrown + 0.01 * (6.0 * age + 9.0 * fall).sin();
        let up = (0.4 + 1.1 * rise) * thrown - (0.2 + 0.2 * fall) * age;
        let across = if scrap % 2 == 0 { out } else { 1.0 - out };
        if age > 0.0 && [across, up].iter().all(|share| (0.0..1.0).contains(share)) {
            let x = area.x + (across * f64::from(area.width)) as u16;
            let y = area.bottom() - 1 - (up * f64::from(area.height)) as u16;
            let sign = SCRAPS[(scrap + (4.0 * age) as usize) % SCRAPS.len()];
            painter.put(x, y, sign, colors[scrap / 2 % colors.len()]);
        }
    }
}

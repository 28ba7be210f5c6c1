//! How a player is shown: by the sign on their piece, and by their colour.

use ratatui::style::Stylize;
use ratatui::text::Span;
use unicode_width::UnicodeWidthChar;

use super::paint::Painter;
use crate::draw::art::font::Weight;
use crate::draw::scene::Badge;
use crate::play::game::Player;
use crate::play::game::player::{Sign, signs};

/// Whether both cells and pictures can show it there.
pub fn fits_a_piece(letter: char) -> bool {
    letter.width() == Some(1) && Weight::Bold.has(letter)
}

impl Painter<'_> {
    /// By seat.
    pub fn badges(&self, players: &[Player]) -> Vec<Badge> {
        let can_show = |letter: char| letter.is_ascii() || (!self.ascii && fits_a_piece(letter));
        let badge =
            |(sign, player): (Sign, &Player)| Badge { sign, color: self.theme.marker(player.hue) };
        signs(players, can_show).into_iter().zip(players).map(badge).collect()
    }

    /// Three columns. The mover's has arrows, which show without colour too.
    pub fn badge(&self, Badge { sign, color }: Badge, is_mover: bool) -> Span<'static> {
        let text = if is_mover { format!("▸{sign:◂<2}") } else { format!(" {sign:<2}") };
        Span::styled(text, self.chip(color))
    }

    /// Words in a player's colour.
    pub fn tinted(&self, text: String, badge: Badge) -> Span<'static> {
        text.fg(self.theme.ink(badge.color))
    }
}

//! A player: their name, their colour, and the sign on their piece.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::bot::Level;
use crate::text::{clip, printable};

/// In the order of a theme's `markers`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Hue {
    Orange,
    Blue,
    Yellow,
    Silver,
    Teal,
    Pink,
    Purple,
    Lime,
}

impl Hue {
    pub fn of_seat(seat: usize) -> Self {
        Self::VARIANTS[seat % Self::VARIANTS.len()]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub name: String,
    pub bot: bool,
    /// How well it chooses, if it is a bot.
    pub level: Level,
    pub hue: Hue,
}

impl Player {
    /// The name is made safe to show; a player without one is called by their seat.
    pub fn new(seat: usize, name: &str, bot: bool) -> Self {
        let name = match clip(printable(name).trim(), 24) {
            name if name.is_empty() => {
                format!("{} {}", if bot { "Bot" } else { "Player" }, seat + 1)
            }
            name => name,
        };
        Self { name, bot, level: Level::default(), hue: Hue::of_seat(seat) }
    }

    /// With no name given, they keep theirs.
    pub fn renamed(&self, name: &str) -> Self {
        let name = if name.trim().is_empty() { &self.name } else { name };
        Self { name: Self::new(0, name, self.bot).name, ..self.clone() }
    }

    /// Letter case makes no difference.
    pub fn is_called(&self, name: &str) -> bool {
        same_name(&self.name, name)
    }

    fn initial(&self) -> Option<char> {
        self.name.chars().find(|letter| letter.is_alphabetic())?.to_uppercase().next()
    }

    /// The 3 of "Bot 3".
    fn own_digit(&self) -> Option<char> {
        let (_, number) = self.name.rsplit_once(' ')?;
        number.parse().ok().filter(char::is_ascii_digit)
    }
}

pub fn same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// A different sign for each piece: an initial that `can_show`, and otherwise a digit.
///
/// A bot leaves its initial to a person. "Bot 3" is 3 in any seat.
pub fn signs(players: &[Player], can_show: impl Fn(char) -> bool) -> Vec<char> {
    let initial = |player: &Player| {
        let initial = player.initial().filter(|&letter| can_show(letter))?;
        let claims =
            |other: &&Player| other.initial() == Some(initial) && (player.bot || !other.bot);
        (players.iter().filter(claims).count() == 1).then_some(initial)
    };
    let mut signs: Vec<_> = players.iter().map(initial).collect();
    let mut fill = |offer: &dyn Fn(usize) -> Option<char>| {
        for seat in 0..players.len() {
            let free = offer(seat).filter(|&digit| !signs.contains(&Some(digit)));
            signs[seat] = signs[seat].or(free);
        }
    };
    fill(&|seat| players[seat].own_digit());
    fill(&|seat| char::from_digit(seat as u32 + 1, 10));
    for digit in '1'..='9' {
        fill(&|_| Some(digit));
    }
    signs.into_iter().map(|sign| sign.unwrap_or('?')).collect()
}

//! A player: their name, their colour, and the sign on their piece.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::bot::Level;
use crate::base::bulk::Order;
use crate::base::text::{clip, printable};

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

    /// The first that none of them has.
    pub fn left_by(players: &[Player]) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|&hue| players.iter().all(|player| player.hue != hue))
    }
}

/// Someone at a phone. No two have the same, however often the door is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct GuestId(pub u64);

impl GuestId {
    pub fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The name of the person in the first game, until they choose one.
pub const NAMELESS: &str = "Player";

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub name: String,
    pub bot: bool,
    /// How well it chooses, if it is a bot.
    pub level: Level,
    pub hue: Hue,
    /// Who may move for them, besides the keyboard. It is never saved.
    pub guest: Option<GuestId>,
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
        Self { name, bot, level: Level::default(), hue: Hue::of_seat(seat), guest: None }
    }

    /// With a name and a colour that none of `others` has.
    pub fn beside(others: &[Self], bot: bool) -> Option<Self> {
        let is_new = |player: &Self| others.iter().all(|other| other.name != player.name);
        let player = (others.len()..).map(|seat| Self::new(seat, "", bot)).find(is_new)?;
        Some(Self { hue: Hue::left_by(others)?, ..player })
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

    /// The initial as a capital, and then the name's other letters and digits.
    fn letters(&self) -> Vec<char> {
        let mut rest = self.name.chars().skip_while(|letter| !letter.is_alphabetic());
        let initial = rest.next().and_then(|initial| initial.to_uppercase().next());
        initial.into_iter().chain(rest.filter(|letter| letter.is_alphanumeric())).collect()
    }
}

pub fn same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// The one or two characters on a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sign {
    pub first: char,
    pub second: Option<char>,
}

impl From<char> for Sign {
    fn from(first: char) -> Self {
        Self { first, second: None }
    }
}

impl fmt::Display for Sign {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&String::from_iter([self.first].into_iter().chain(self.second)))
    }
}

/// A different sign for each piece: its initial, and where that clashes, the first letter that tells
/// the names apart too. A bot leaves its initial to a person. Without letters that `can_show`, it is
/// a digit.
pub fn signs(players: &[Player], can_show: impl Fn(char) -> bool) -> Vec<Sign> {
    let names: Vec<_> = players.iter().map(Player::letters).collect();
    let mut signs = Vec::new();
    for (seat, name) in names.iter().enumerate() {
        let is_rival = |&other: &usize| other != seat && names[other].first() == name.first();
        let rivals: Vec<_> = (0..names.len()).filter(is_rival).collect();
        let mut wishes = Vec::new();
        if let Some(&first) = name.first().filter(|&&first| can_show(first)) {
            if rivals.iter().all(|&other| players[other].bot && !players[seat].bot) {
                wishes.push(first.into());
            }
            let mut places: Vec<_> = (1..name.len()).filter(|&at| can_show(name[at])).collect();
            places.order_by_key(|&at| {
                rivals.iter().any(|&other| names[other].get(at) == name.get(at))
            });
            wishes.extend(places.into_iter().map(|at| Sign { first, second: Some(name[at]) }));
        }
        wishes.extend(('1'..='9').skip(seat).map(Sign::from));
        signs.push(wishes.into_iter().find(|wish| !signs.contains(wish)).unwrap_or('?'.into()));
    }
    signs
}

//! Players as saves and settings keep them.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::play::game::Player;
use crate::play::game::bot::Level;
use crate::play::game::player::Hue;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    name: String,
    #[serde(default)]
    bot: bool,
    /// Left out where it is the seat's.
    #[serde(alias = "color")]
    colour: Option<Hue>,
    /// Left out where it is `normal`.
    level: Option<Level>,
}

pub fn serialize<S: Serializer>(players: &[Player], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(players.iter().enumerate().map(|(seat, player)| Stored {
        name: player.name.clone(),
        bot: player.bot,
        colour: (player.hue != Hue::of_seat(seat)).then_some(player.hue),
        level: (player.level != Level::default()).then_some(player.level),
    }))
}

/// Their names are made safe.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Player>, D::Error> {
    let seated = |(seat, Stored { name, bot, colour, level })| {
        let player = Player::new(seat, &name, bot);
        Player { hue: colour.unwrap_or(player.hue), level: level.unwrap_or_default(), ..player }
    };
    Ok(Vec::deserialize(deserializer)?.into_iter().enumerate().map(seated).collect())
}

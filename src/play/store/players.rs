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
    serializer.collect_seq(players.iter().enumerate().map(
        |(seat, Player { name, bot, level, hue, .. })| {
            let colour = Some(*hue).filter(|&hue| hue != Hue::of_seat(seat));
            let level = Some(*level).filter(|&level| level != Level::default());
            Stored { name: name.clone(), bot: *bot, colour, level }
        },
    ))
}

/// Their names are made safe.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Player>, D::Error> {
    let seated = |(seat, Stored { name, bot, colour, level })| {
        let player = Player::new(seat, &name, bot);
        Player { hue: colour.unwrap_or(player.hue), level: level.unwrap_or_default(), ..player }
    };
    Ok(Vec::deserialize(deserializer)?.into_iter().enumerate().map(seated).collect())
}

//! How a bot chooses.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Game;
use super::luck::Stream;
use crate::Odds;
use crate::board::model::Offer;
use crate::markov::Effort;

/// An expert thinks between two frames, so it gets this share of the usual effort.
const THOUGHT: f64 = 0.01;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Expert,
}

impl Level {
    pub fn choose(self, odds: &Odds, game: &Game, offer: &Offer) -> usize {
        let model = odds.model();
        let from = game.now.movers_state(model);
        match self {
            Self::Easy => {
                Stream::EasyBot.below(game.seed, game.settled as u64, model.option_count(offer))
            }
            Self::Normal => model.nearest_option(from, offer),
            Self::Expert => {
                let advice =
                    odds.advice(&game.now.lineup, offer, &Effort::default().scaled(THOUGHT));
                advice.map_or_else(|_| model.planned_option(from, offer), |advice| advice.best)
            }
        }
    }

    pub fn explained(self) -> &'static str {
        match self {
            Self::Easy => "An easy bot chooses at random.",
            Self::Normal => "A normal bot goes as far as it can, and does not look ahead.",
            Self::Expert => {
                "An expert bot plans ahead, and weighs its chance to win where it has time to."
            }
        }
    }
}

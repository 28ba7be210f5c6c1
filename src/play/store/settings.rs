//! The user's settings and last set-up.

use std::collections::BTreeMap;
use std::ops::Not;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Home;
use super::file::exclusively;
use crate::Result;
use crate::base::source::Source;
use crate::base::word::FORMAT;
use crate::base::{commented, reading};
use crate::play::game::Player;

const KIND: &str = "settings file";

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

/// What the board is drawn with. `Auto` is pixels wherever the terminal is known to show them.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Graphics {
    #[default]
    Auto,
    Pixels,
    Cells,
}

/// When the coach speaks, on a board with choices.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum CoachMode {
    Off,
    #[default]
    Ask,
    Always,
}

impl CoachMode {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: i64,
    /// A theme's name or path.
    pub theme: String,
    pub speed: Speed,
    pub ascii: bool,
    pub graphics: Graphics,
    /// Whether a game opens in the family layout.
    #[serde(skip_serializing_if = "Not::not")]
    pub family: bool,
    #[serde(skip_serializing_if = "CoachMode::is_default")]
    pub coach: CoachMode,
    pub setup: Option<LastSetup>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            theme: "dark".into(),
            speed: Speed::default(),
            ascii: false,
            graphics: Graphics::default(),
            family: false,
            coach: CoachMode::default(),
            setup: None,
        }
    }
}

/// What was last chosen on the set-up screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastSetup {
    /// A board's name or path.
    pub board: String,
    #[serde(default)]
    pub real_dice: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub bots_throw: bool,
    /// House rules: keys of the board file, with values as their flags take them.
    #[serde(default)]
    pub rules: BTreeMap<String, String>,
    /// The sheet that makes a quiz of the board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub questions: Option<PathBuf>,
    #[serde(with = "super::players")]
    pub players: Vec<Player>,
}

impl Home {
    /// Empty while there is none.
    fn settings_file(&self) -> Result<Source> {
        let path = self.settings();
        if path.exists() { reading::open(&path) } else { Ok(Source::default()) }
    }

    pub fn load_settings(&self) -> Result<Settings> {
        super::parse(&self.settings_file()?, KIND)
    }

    /// Reads the file afresh, so that another game's changes are kept and a damaged file is not replaced.
    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        exclusively(&self.settings(), || {
            let old = self.settings_file()?;
            let mut settings = super::parse(&old, KIND)?;
            change(&mut settings);
            let plain = super::serialize(&settings)?;
            let is_right = |text: &String| toml::from_str(text).as_ref() == Ok(&settings);
            let merged = commented::merged(&old.text, &plain).filter(is_right);
            let text = merged.unwrap_or_else(|| commented::comment_lines(&old.text) + &plain);
            super::write(&self.settings(), text)
        })
    }
}

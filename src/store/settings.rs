//! The user's settings and last set-up.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{FORMAT, Home};
use crate::Result;
use crate::game::Player;
use crate::source::Source;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl crate::board::Named for Speed {
    const NAMES: &[(&str, Self)] = &[
        ("slow", Self::Slow),
        ("normal", Self::Normal),
        ("fast", Self::Fast),
        ("instant", Self::Instant),
    ];
}

/// What the board is drawn with. `Auto` is pixels wherever the terminal is known to show them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Graphics {
    #[default]
    Auto,
    Pixels,
    Cells,
}

impl crate::board::Named for Graphics {
    const NAMES: &[(&str, Self)] =
        &[("auto", Self::Auto), ("pixels", Self::Pixels), ("cells", Self::Cells)];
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
    pub setup: Option<Setup>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            theme: "dark".into(),
            speed: Speed::default(),
            ascii: false,
            graphics: Graphics::default(),
            setup: None,
        }
    }
}

/// What was last chosen on the set-up screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// A board's name or path.
    pub board: String,
    #[serde(default)]
    pub real_dice: bool,
    /// House rules: keys of the board file, with values as their flags take them.
    #[serde(default)]
    pub rules: BTreeMap<String, String>,
    pub players: Vec<Player>,
}

impl Home {
    pub fn load_settings(&self) -> Result<Settings> {
        match self.settings() {
            path if path.exists() => super::parse(&Source::open(&path)?, "settings file"),
            _ => Ok(Settings::default()),
        }
    }

    /// Reads the file afresh, so that another game's changes are kept and a damaged file is not replaced.
    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let mut settings = self.load_settings()?;
        change(&mut settings);
        super::write(&self.settings(), super::serialize(&settings)?)
    }
}

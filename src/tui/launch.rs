//! What the screens open with. All that can fail is done here, before the terminal is taken.

use std::path::Path;

use super::context::Stage;
use crate::game::Game;
use crate::lesson::Lesson;
use crate::source::Source;
use crate::store::Home;
use crate::store::save::{self, Autosave, Origin};
use crate::store::settings::Settings;
use crate::theme::Theme;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Play,
    Explore,
    Learn,
    Edit,
}

/// Where the first game comes from.
pub enum Kind {
    Fresh,
    Resumed(Origin),
    Replay,
}

impl Kind {
    pub fn is_fresh(&self) -> bool {
        matches!(self, Self::Fresh)
    }

    pub fn autosave(self, home: &Home) -> Option<Autosave> {
        match self {
            Self::Fresh => Some(Autosave::new(home, None)),
            Self::Resumed(origin) => Some(Autosave::new(home, Some(origin))),
            Self::Replay => None,
        }
    }
}

pub struct Launch {
    pub home: Home,
    /// With any flags applied.
    pub settings: Settings,
    pub theme: Theme,
    pub stage: Stage,
    pub game: Game,
    pub kind: Kind,
    pub tab: Tab,
    pub lesson: Option<Lesson>,
    pub notice: Option<String>,
}

/// A saved game by its path or name; or else the unfinished game that was played last.
pub fn resume(home: &Home, name: Option<&Path>) -> Result<(Stage, Game, Origin)> {
    let last = || {
        home.last_unfinished()
            .ok_or_else(|| Error::refused("there is no unfinished game to resume"))
    };
    let path = name.map_or_else(last, |name| home.find_save(name))?;
    let source = Source::open(&path)?;
    let (checked, game) = save::load(&source)?;
    Ok((Stage::new(&checked, None)?, game, Origin { path, text: source.text }))
}

//! What the screens open with. All that can fail is done here, before the terminal is taken.

use std::path::PathBuf;

use super::context::Stage;
use crate::game::Game;
use crate::lesson::Lesson;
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

pub struct Resumed {
    pub stage: Stage,
    pub game: Game,
    pub origin: Origin,
    /// Why this is not the game that was played last.
    pub notice: Option<String>,
}

impl Resumed {
    pub fn open(path: PathBuf) -> Result<Self> {
        let source = save::open(&path)?;
        let (checked, game) = save::load(&source)?;
        let origin = Origin { path, text: source.text };
        Ok(Self { stage: Stage::new(&checked, None)?, game, origin, notice: None })
    }

    /// The first of `games` that is sound.
    pub fn first_of(games: Vec<PathBuf>) -> Result<Self> {
        let mut opened = games.into_iter().map(Self::open);
        let none = || Error::refused("there is no unfinished game to resume");
        opened.next().ok_or_else(none)?.or_else(|error| {
            let notice = format!(
                "A later game could not be opened, and was left as it is: {}.",
                error.brief()
            );
            let earlier = opened.find_map(Result::ok).ok_or(error)?;
            Ok(Self { notice: Some(notice), ..earlier })
        })
    }
}

//! What the screens open with. All that can fail is done here, before the terminal is taken.

use std::mem::replace;
use std::path::PathBuf;
use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use crate::base::reading;
use crate::base::source::Source;
use crate::draw::theme::Theme;
use crate::phones::address::Entrance;
use crate::play::game::Game;
use crate::play::sitting::Beginning;
use crate::play::store::Home;
use crate::play::store::boards::OpenBoard;
use crate::play::store::settings::Settings;
use crate::study::lesson::{Lesson, Listing};
use crate::{MarkovChain, Result};

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
pub enum Tab {
    Play,
    Explore,
    Learn,
    Edit,
}

pub struct Launch {
    pub home: Home,
    /// With any flags applied.
    pub settings: Settings,
    pub theme: Theme,
    pub board: OpenBoard,
    pub game: Game,
    pub beginning: Beginning,
    pub tab: Tab,
    pub lesson: Option<OpenLesson>,
    /// It stands in for the board in Explore.
    pub chain: Option<OpenChain>,
    pub entrance: Entrance,
    /// Whether phones can join from the start.
    pub opens_door: bool,
    pub notice: Option<String>,
}

pub struct OpenLesson {
    pub listing: Listing,
    pub lesson: Lesson,
    /// The one to begin on, from 0.
    pub step: usize,
}

pub struct OpenChain {
    pub chain: Arc<MarkovChain>,
    pub file: Option<ChainFile>,
}

/// A chain, and its warnings as one notice.
pub type ReadChain = (MarkovChain, Option<String>);

pub struct ChainFile {
    pub path: PathBuf,
    /// What it held when it was last read.
    pub text: String,
    /// Reads it with the flags that it was opened with.
    pub read: Box<dyn Fn(Source) -> Result<ReadChain>>,
}

impl ChainFile {
    /// `None` if it is as it was, or if an editor has taken it away to replace it.
    pub fn read_again(&mut self) -> Option<Result<ReadChain>> {
        let source = self.path.exists().then(|| reading::open(&self.path))?;
        let text = source.as_ref().map(|source| source.text.clone()).unwrap_or_default();
        let before = replace(&mut self.text, text);
        (source.is_err() || before != self.text).then(|| source.and_then(&self.read))
    }
}

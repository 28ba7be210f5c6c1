//! What the screens open with. All that can fail is done here, before the terminal is taken.

use strum::{IntoStaticStr, VariantArray};

use crate::game::Game;
use crate::lesson::Lesson;
use crate::sitting::Beginning;
use crate::store::Home;
use crate::store::boards::OpenBoard;
use crate::store::settings::Settings;
use crate::theme::Theme;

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
    pub lesson: Option<Lesson>,
    pub notice: Option<String>,
}

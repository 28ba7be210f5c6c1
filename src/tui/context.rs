//! What every screen shares, and what a screen is.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::action::{Action, Binding};
use super::paint::Painter;
use super::popup::Popup;
use super::worker::Worker;
use crate::check::Checked;
use crate::game::Player;
use crate::store::Home;
use crate::store::settings::{Graphics, Settings, Speed};
use crate::theme::Theme;
use crate::{Odds, Result};

pub trait Screen {
    /// The keys that work now.
    fn bindings(&self) -> Vec<Binding>;

    fn act(&mut self, action: Action, context: &mut Context);

    fn draw(&self, painter: &mut Painter, area: Rect);

    /// Moves on whatever moves by itself, and says how soon to call again.
    fn tick(&mut self, _context: &mut Context) -> Option<Duration> {
        None
    }

    /// Any key cuts an animation short. Gives whether that uses the key up.
    fn interrupt(&mut self, _context: &mut Context) -> bool {
        false
    }

    /// The line above the keys, for a screen that was drawn in `screen`.
    fn draw_status(&self, painter: &mut Painter, line: Rect, screen: Rect);

    /// Sentences for the top of the help.
    fn about(&self) -> Vec<String>;
}

/// A solved board, and where it came from.
#[derive(Clone)]
pub struct Stage {
    pub odds: Arc<Odds>,
    /// Its file, if it has one.
    pub path: Option<PathBuf>,
    pub warnings: Vec<String>,
}

impl Stage {
    pub fn new(checked: &Checked, path: Option<PathBuf>) -> Result<Self> {
        let odds = checked.solve()?;
        Ok(Self {
            warnings: checked.warnings(&odds).messages().collect(),
            odds: Arc::new(odds),
            path,
        })
    }
}

/// What a screen asks of the program.
pub enum Request {
    /// Start a game; with `None`, for the players of the present one.
    Play {
        stage: Stage,
        seating: Option<(Vec<Player>, bool)>,
    },
    Setup,
    CloseSetup,
    Resume,
}

pub struct Context {
    pub home: Home,
    pub worker: Worker,
    pub theme: Theme,
    pub theme_name: String,
    pub speed: Speed,
    pub ascii: bool,
    pub graphics: Graphics,
    pub hidden: bool,
    pub now: Instant,
    pub popup: Option<Popup>,
    /// Shown in place of the status until the next key.
    pub notice: Option<String>,
    pub request: Option<Request>,
    /// Whether it has been said that files cannot be written.
    pub cannot_store: bool,
}

impl Context {
    pub fn say(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// The value; or else the reason is shown.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.say(format!("Refused: {}.", error.brief()))).ok()
    }

    /// A failure to store something is said once, and play goes on.
    pub fn stored(&mut self, what: &str, result: Result<()>) {
        if let Some(error) =
            result.err().filter(|_| !std::mem::replace(&mut self.cannot_store, true))
        {
            self.say(format!("{what} could not be saved, but play goes on. {}", error.brief()));
        }
    }

    pub fn remember(&mut self, change: impl FnOnce(&mut Settings)) {
        self.stored("The settings", self.home.change_settings(change));
    }

    pub fn prompt(
        &mut self,
        title: &str,
        hint: &str,
        text: String,
        submit: impl Fn(String) -> Action + 'static,
    ) {
        self.popup = Some(Popup::Prompt {
            title: title.into(),
            hint: hint.into(),
            text,
            fresh: true,
            submit: Box::new(submit),
        });
    }

    pub fn confirm(&mut self, question: String, yes: Action) {
        self.popup = Some(Popup::Confirm { question, yes });
    }
}

//! What every screen shares, and what a screen is.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::action::{Action, Binding};
use super::paint::Painter;
use super::popup::Popup;
use super::worker::{Task, Worker};
use crate::game::Player;
use crate::odds::check::Checked;
use crate::source::Source;
use crate::store::Home;
use crate::store::settings::{Graphics, Settings, Speed};
use crate::theme::Theme;
use crate::{Error, Odds, Result};

/// The most moves on a board that is solved between two keys.
const MOVES_AT_ONCE: usize = 60_000;
pub const SOLVING: &str = "Solving this large board…";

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
    pub filed: Option<Filed>,
    pub warnings: Vec<String>,
}

/// A board's file.
#[derive(Clone)]
pub struct Filed {
    pub path: PathBuf,
    /// What it held when the board was read from it; `None` if it did not exist.
    pub source: Option<Arc<Source>>,
}

/// A board that is being solved.
pub type Solving = Task<Result<Stage>>;

impl Stage {
    pub fn new(checked: &Checked, filed: Option<Filed>) -> Result<Self> {
        let odds = checked.solve()?;
        Ok(Self {
            warnings: checked.warnings(&odds).messages().collect(),
            odds: Arc::new(odds),
            filed,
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
    /// The first of these saved games that opens.
    Resume(Vec<PathBuf>),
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
    /// What could not be saved when it was last tried.
    pub unsaved: BTreeSet<&'static str>,
}

impl Context {
    pub fn say(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    fn refuse(&mut self, error: &Error) {
        self.say(format!("Refused: {}.", error.brief()));
    }

    /// The value; or else the reason is shown.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.refuse(&error)).ok()
    }

    /// A failure to store each kind of thing is said once, until that works again. Play goes on.
    pub fn stored(&mut self, what: &'static str, result: Result<()>) {
        match result {
            Ok(()) => drop(self.unsaved.remove(what)),
            Err(error) if self.unsaved.insert(what) => {
                self.say(format!("{what} could not be saved, but play goes on. {}", error.brief()))
            }
            Err(_) => {}
        }
    }

    /// A small board is solved at once, so that no key can come in between. A large one goes to
    /// the worker, so that keys are still heard.
    pub fn solve(&mut self, checked: Checked, filed: Option<Filed>) -> Solving {
        if checked.model.move_count() <= MOVES_AT_ONCE {
            return Task::done(Stage::new(&checked, filed));
        }
        self.say(SOLVING);
        self.worker.start(move |_| Stage::new(&checked, filed))
    }

    /// The board of a task that is done; or else why it was refused is shown.
    pub fn solved(&mut self, solving: &Solving) -> Option<Stage> {
        self.notice.take_if(|notice| notice == SOLVING);
        solving.get()?.as_ref().map_err(|error| self.refuse(error)).ok().cloned()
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

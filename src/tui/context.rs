//! What every screen shares.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Serialize;

use super::worker::{Task, Worker};
use crate::base::text::printable;
use crate::board::odds::check::Winnable;
use crate::draw::theme::Theme;
use crate::export::table::Rows;
use crate::play::game::Player;
use crate::play::sitting::Seating;
use crate::play::store::boards::{BoardOrigin, OpenBoard};
use crate::play::store::save::{self, Resumed};
use crate::play::store::settings::{CoachMode, Graphics, Settings, Speed};
use crate::play::store::{self, Home};
use crate::{Error, Result};

/// The most moves that are solved between two keys.
const MOVES_AT_ONCE: usize = 60_000;
pub const SOLVING: &str = "Solving this large board…";
pub const OPENING: &str = "Opening this large game… Any key stops that.";

/// A board that is being solved.
pub type Solving = Task<Result<OpenBoard>>;

/// What a screen asks of the program.
pub enum Request {
    Play {
        board: OpenBoard,
        seating: Seating,
    },
    /// Start a game for the present players, brought to this number.
    Try {
        board: OpenBoard,
        seats: usize,
    },
    Setup,
    Games,
    /// Go back from either of those two.
    Close,
    /// Go on with the first of these saved games that is sound, or replay it.
    Open {
        games: Vec<PathBuf>,
        only_to_watch: bool,
    },
    Edit,
    /// Change who sits at the present game.
    Seat(Vec<Player>),
}

pub struct Context {
    pub home: Home,
    pub worker: Worker,
    pub theme: Theme,
    pub theme_name: String,
    pub speed: Speed,
    pub ascii: bool,
    pub graphics: Graphics,
    pub coach: CoachMode,
    pub hidden: bool,
    pub now: Instant,
    /// Shown in place of the status until the next key.
    pub notice: Option<String>,
    pub request: Option<Request>,
    /// What could not be saved when it was last tried.
    pub unsaved: BTreeSet<&'static str>,
}

impl Context {
    pub fn new(home: Home, worker: Worker, theme: Theme, settings: Settings) -> Self {
        let Settings { theme: theme_name, speed, ascii, graphics, coach, .. } = settings;

        Self {
            home,
            worker,
            theme,
            theme_name,
            speed,
            ascii,
            graphics,
            coach,
            hidden: false,
            now: Instant::now(),
            notice: None,
            request: None,
            unsaved: BTreeSet::new(),
        }
    }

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

    pub fn solve(&mut self, winnable: Winnable, filed: Option<BoardOrigin>) -> Solving {
        let is_large = winnable.model.work() > MOVES_AT_ONCE;
        self.start(is_large.then_some(SOLVING), move || OpenBoard::new(&winnable.planned()?, filed))
    }

    pub fn open(&mut self, games: Vec<PathBuf>) -> Task<Result<Resumed>> {
        let is_large = games.first().is_some_and(|path| save::is_larger(path, MOVES_AT_ONCE));
        self.start(is_large.then_some(OPENING), move || Resumed::first_of(games))
    }

    /// Small work is done at once, so that no key can come in between. Large work has something to
    /// say `meanwhile`, and goes to the worker, so that keys are still heard.
    fn start<T: Send + Sync + 'static>(
        &mut self,
        meanwhile: Option<&str>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let Some(notice) = meanwhile else { return Task::done(work()) };
        self.say(notice);
        self.worker.start(move |_| work())
    }

    /// The value of a task that is done; or else why it was refused is shown.
    pub fn solved<T: Clone>(&mut self, task: &Task<Result<T>>) -> Option<T> {
        self.notice.take_if(|notice| notice == SOLVING || notice == OPENING);
        task.get()?.as_ref().map_err(|error| self.refuse(error)).ok().cloned()
    }

    /// Writes a class's rows to a new file in the present folder, and says where.
    pub fn save_csv(&mut self, name: &str, rows: &[impl Serialize]) {
        let folder = std::env::current_dir().unwrap_or_default();
        let path = store::unused_file(&folder, name, "csv");
        self.say(match write_csv(&path, rows) {
            Ok(()) => format!("Saved as {}", printable(&path.to_string_lossy())),
            Err(error) => format!("Not saved: {}", error.brief()),
        });
    }

    /// For rows that are about to be lost. They replace the last class's.
    pub fn keep_csv(&mut self, name: &str, rows: &[impl Serialize]) {
        if !rows.is_empty() {
            let path = self.home.saves().join(format!("last-{name}.csv"));
            self.stored("The class's results", write_csv(&path, rows));
        }
    }

    pub fn remember(&mut self, change: impl FnOnce(&mut Settings)) {
        self.stored("The settings", self.home.change_settings(change));
    }
}

fn write_csv(path: &Path, rows: &[impl Serialize]) -> Result<()> {
    let mut text = Vec::new();
    Rows::of(rows).write_csv(&mut text).map_err(Error::in_file(path))?;
    store::write(path, text)
}

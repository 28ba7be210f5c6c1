//! The saved and unfinished games, to resume, replay or delete; and everyone's wins.

mod draw;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::Result;
use crate::base::named::cycled;
use crate::play::game::Game;
use crate::play::sitting::Sitting;
use crate::play::store::wins::Wins;
use crate::play::store::{self, Home, save};
use crate::tui::context::{Context, Request};
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, arrows, bind};
use crate::tui::paint::Click;
use crate::tui::screen::Controls;
use crate::tui::worker::Task;

/// Only the games this near the chosen one are read, however many there are.
const NEAR: usize = 30;

#[derive(Clone)]
pub enum Action {
    Open,
    Replay,
    Down(i32),
    Choose(usize),
    AskToDelete,
    Delete,
    AskToClear,
    ClearWins,
    Close,
}

struct SavedGame {
    path: PathBuf,
    /// What it was saved as; `None` for one that was left unfinished.
    name: Option<String>,
    is_being_played: bool,
    age: Option<Duration>,
    game: Option<Task<Result<Game>>>,
}

impl SavedGame {
    fn new(path: PathBuf, home: &Home, playing: Option<&Path>) -> Self {
        Self {
            name: (!path.starts_with(home.unfinished())).then(|| store::stem(&path)),
            is_being_played: playing == Some(&path),
            age: save::modified(&path).and_then(|then| SystemTime::now().duration_since(then).ok()),
            game: None,
            path,
        }
    }
}

pub struct Games {
    /// The latest first.
    entries: Vec<SavedGame>,
    chosen: usize,
    wins: Result<Wins>,
    dialog: Option<Dialog<Action>>,
}

impl Games {
    pub fn new(sitting: &Sitting, context: &Context) -> Self {
        let home = &context.home;
        let entries =
            home.all_games().into_iter().map(|path| SavedGame::new(path, home, sitting.kept_in()));
        let mut games =
            Self { entries: entries.collect(), chosen: 0, wins: home.load_wins(), dialog: None };
        games.choose(0, context);
        games
    }

    fn choose(&mut self, index: usize, context: &Context) {
        self.chosen = index.min(self.entries.len().saturating_sub(1));
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if index.abs_diff(self.chosen) > NEAR {
                entry.game = None;
            } else if entry.game.is_none() {
                let path = entry.path.clone();
                entry.game =
                    Some(context.worker.start(move |_| Ok(save::load(&save::open(&path)?)?.1)));
            }
        }
    }

    fn open(&self, only_to_watch: bool, context: &mut Context) {
        let Some(entry) = self.entries.get(self.chosen) else { return };
        context.request = Some(if entry.is_being_played && !only_to_watch {
            Request::Close
        } else {
            Request::Open { games: vec![entry.path.clone()], only_to_watch }
        });
    }

    fn ask_to_delete(&mut self, context: &mut Context) {
        let Some(entry) = self.entries.get(self.chosen) else { return };
        let which = match &entry.name {
            _ if entry.is_being_played => {
                return context.say("That is the game that you are playing.");
            }
            Some(name) => format!("the saved game `{name}`"),
            None => "this unfinished game".into(),
        };
        self.dialog =
            Dialog::confirm(format!("Delete {which}? It cannot be brought back."), Action::Delete);
    }

    fn delete(&mut self, context: &mut Context) {
        if context.check(store::delete(&self.entries[self.chosen].path)).is_some() {
            self.entries.remove(self.chosen);
            self.choose(self.chosen, context);
        }
    }
}

impl Controls for Games {
    type Action = Action;

    fn bindings(&self) -> Vec<Binding<Action>> {
        use Action::*;
        let has_games = !self.entries.is_empty();
        let has_wins = !self.wins.as_ref().is_ok_and(Wins::is_empty);
        let open = "go on with the game, or replay a finished one";
        let mut keys = vec![
            bind("Enter Space", &[Open], "open", open).in_footer(has_games),
            bind("r", &[Replay], "replay", "watch it from its start").in_footer(has_games),
            bind("d Del", &[AskToDelete], "delete", "delete it").in_footer(has_games),
        ];
        if has_wins {
            keys.push(bind("c", &[AskToClear], "clear wins", "forget everyone's wins"));
        }
        keys.push(bind("Esc o", &[Close], "", "go back to the game"));
        keys.push(arrows(|_, down| Down(down), "choose", "choose a game").in_footer(has_games));
        keys
    }

    fn clicked(&self, click: Click) -> Option<Action> {
        let Click::Row(index) = click else { return None };
        Some(if index == self.chosen { Action::Open } else { Action::Choose(index) })
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Open => self.open(false, context),
            Action::Replay => self.open(true, context),
            Action::Down(down) => {
                self.choose(cycled(self.chosen, down, self.entries.len()), context)
            }
            Action::Choose(index) => self.choose(index, context),
            Action::AskToDelete => self.ask_to_delete(context),
            Action::Delete => self.delete(context),
            Action::AskToClear => {
                let question = "Forget everyone's wins? The saved games stay.";
                self.dialog = Dialog::confirm(question, Action::ClearWins)
            }
            Action::ClearWins => {
                context.check(context.home.clear_wins());
                self.wins = context.home.load_wins();
            }
            Action::Close => context.request = Some(Request::Close),
        }
    }

    fn dialog(&mut self) -> &mut Option<Dialog<Action>> {
        &mut self.dialog
    }

    fn tick(&mut self, _context: &mut Context) -> Option<Duration> {
        None
    }
}

//! The screens together: which one is shown, and how one leads to another.

mod door;
pub mod edit;
pub mod explore;
mod games;
mod guests;
pub mod learn;
pub mod play;
mod setup;

use std::sync::Arc;
use std::time::Duration;

use super::context::{Context, Request};
use super::launch::Tab;
use super::screen::AnyScreen;
use super::worker::Task;
use crate::Result;
use crate::play::sitting::Command;
use crate::play::store::save::Resumed;
use crate::study::Subject;
use door::Doorway;
use edit::Editor;
use explore::Explore;
use games::Games;
use learn::Learn;
use play::Play;
use setup::Setup;

/// A saved game that is on its way.
struct Opening {
    game: Task<Result<Resumed>>,
    only_to_watch: bool,
}

pub struct Screens {
    pub tab: Tab,
    pub play: Play,
    /// The set-up or the list of games. While one is open, it stands in for the play screen.
    over_play: Option<Box<dyn AnyScreen>>,
    /// These three are made when they are first shown.
    learn: Option<Learn>,
    explore: Option<Explore>,
    pub editor: Option<Editor>,
    opening: Option<Opening>,
    /// While phones can join.
    pub door: Option<Doorway>,
}

impl Screens {
    pub fn new(play: Play, learn: Option<Learn>, explore: Option<Explore>) -> Self {
        let tab = Tab::Play;
        Self { tab, play, over_play: None, learn, explore, editor: None, opening: None, door: None }
    }

    pub fn shown(&mut self) -> &mut dyn AnyScreen {
        if let Some(door) = self.door.as_mut().filter(|door| door.is_shown) {
            return door;
        }
        let other: Option<&mut dyn AnyScreen> = match self.tab {
            Tab::Play => self.over_play.as_mut().map(|screen| screen.as_mut() as _),
            Tab::Explore => self.explore.as_mut().map(|screen| screen as _),
            Tab::Learn => self.learn.as_mut().map(|screen| screen as _),
            Tab::Edit => self.editor.as_mut().map(|screen| screen as _),
        };
        other.unwrap_or(&mut self.play)
    }

    /// Whether the game itself is what is shown.
    pub fn is_playing(&self) -> bool {
        let is_at_door = self.door.as_ref().is_some_and(|door| door.is_shown);
        self.tab == Tab::Play && self.over_play.is_none() && !is_at_door
    }

    /// Explore and Edit follow the game's board, unless that would lose work.
    pub fn switch(&mut self, tab: Tab, context: &mut Context) {
        let sitting = &self.play.sitting;
        let odds = &sitting.board().odds;
        let is_left =
            |explore: &mut Explore| tab == Tab::Explore && explore.is_of_another_board(odds);
        if let Some(left) = self.explore.take_if(is_left) {
            context.keep_csv("lengths", &left.lengths());
        }
        let is_outdated =
            |editor: &Editor| !Arc::ptr_eq(&editor.origin, odds) && !editor.has_unsaved_work();
        self.editor.take_if(|editor| tab == Tab::Edit && is_outdated(editor));
        if tab == Tab::Explore && self.explore.is_none() {
            self.explore = Some(Explore::new(Subject::board(odds.clone()), None, &context.worker));
        }
        if tab == Tab::Learn && self.learn.is_none() {
            self.learn = Some(Learn::new(&context.home));
        }
        if tab == Tab::Edit && self.editor.is_none() {
            let players = sitting.game().players.len();
            self.editor = Some(Editor::new(sitting.board().clone(), players, context));
        }
        if let Some(door) = &mut self.door {
            door.is_shown = false;
        }
        self.tab = tab;
    }

    pub fn grant(&mut self, request: Request, context: &mut Context) {
        // The list of games stays until one of them has opened.
        self.over_play.take_if(|_| !matches!(request, Request::Open { .. }));
        match request {
            Request::Edit => self.switch(Tab::Edit, context),
            Request::Setup => {
                self.over_play = Some(Box::new(Setup::new(&self.play.sitting, context)))
            }
            Request::Games => {
                self.play.order(Command::AwaitSave(Duration::MAX), context);
                self.over_play = Some(Box::new(Games::new(&self.play.sitting, context)))
            }
            Request::Seat(players) => self.play.order(Command::Seat(players), context),
            Request::Close => self.play.come_back(context),
            Request::Play { board, seating } => {
                self.play.begin(board, seating, context);
                self.tab = Tab::Play;
            }
            Request::Try { board, seats } => {
                let seating = self.play.sitting.seating().resized(seats);
                self.grant(Request::Play { board, seating }, context);
            }
            Request::Open { games, only_to_watch } => {
                self.opening = Some(Opening { game: context.open(games), only_to_watch });
                self.show_if_opened(context);
            }
        }
    }

    /// Stores what would be lost on leaving.
    pub fn keep(&mut self, context: &mut Context) {
        self.play.keep(context);
        self.play.order(Command::AwaitSave(Duration::MAX), context);
        context.keep_csv("guesses", &self.learn.as_ref().map(Learn::guesses).unwrap_or_default());
        context
            .keep_csv("lengths", &self.explore.as_ref().map(Explore::lengths).unwrap_or_default());
    }

    pub fn stop_opening(&mut self) {
        self.opening = None;
    }

    pub fn show_if_opened(&mut self, context: &mut Context) {
        let Some(opening) = self.opening.take_if(|opening| opening.game.is_done()) else { return };
        let Some(saved) = context.solved(&opening.game) else { return };
        self.over_play = None;
        if opening.only_to_watch || saved.game.is_over() {
            self.play.order(Command::Watch(saved.board, saved.game), context);
        } else {
            self.play.take_up(saved, context);
        }
    }
}

/// The label of the keys from 1 to `count`, or to 9.
fn digits(count: usize) -> &'static str {
    &"1 2 3 4 5 6 7 8 9"[..(2 * count.min(9)).saturating_sub(1)]
}

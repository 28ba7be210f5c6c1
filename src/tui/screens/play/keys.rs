//! The play screen's keys, and what they do.

use std::path::Path;
use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use strum::VariantArray;

use super::{Finishing, Play};
use crate::named::{Named, cycled};

use crate::board::{Face, Square};
use crate::scene::Grid;
use crate::store::settings::Speed;
use crate::store::{self, save};
use crate::text::printable;
use crate::tui::action::{Action, Binding, arrows, bind};
use crate::tui::context::{Context, Request, Screen};
use crate::tui::paint::Painter;
use crate::tui::widgets::inspector::exact_rolls;

impl Screen for Play {
    fn bindings(&self) -> Vec<Binding> {
        let (over, live) = (self.is_over(), self.replayed.is_none());
        let when = |shown: bool, short| if shown { short } else { "" };
        let mut bindings = Vec::new();
        let mut add = |applies: bool, binding| bindings.extend(applies.then_some(binding));
        add(
            !self.resumable.is_empty(),
            bind("r", &[Action::Resume], "resume", "resume the unfinished game"),
        );
        add(self.offers_faces(), self.face_keys());
        add(
            live,
            bind("Space Enter", &[Action::Go], when(!over && !self.offers_faces(), "roll"), "roll"),
        );
        add(
            !live,
            bind("Space Enter", &[Action::Go], when(!over, "forward"), "the next step (→ too)"),
        );
        add(
            !self.game.real_dice || !live,
            bind(
                "f",
                &[Action::Finish],
                when(!over, "finish"),
                "finish the game by itself; any key stops it",
            ),
        );
        add(
            true,
            bind(
                "a",
                &[Action::Again],
                when(over, "again"),
                if live { "play again, same set-up" } else { "back to the start" },
            ),
        );
        add(
            over && live && self.game.now.playing() > 1 && !self.game.is_at_limit(),
            bind("p", &[Action::ForPlaces], "play on", "play on for places"),
        );
        add(
            true,
            bind(
                "u",
                &[Action::Undo],
                if live { "undo" } else { "back" },
                "undo; the same roll comes again",
            ),
        );
        add(true, bind("U", &[Action::Redo], "", "redo"));
        add(true, bind("n", &[Action::NewGame], "new", "new game: board, players, house rules"));
        add(
            true,
            bind(
                "g",
                &[Action::Histogram],
                when(!over, "histogram"),
                "histogram: this player or the whole game",
            ),
        );
        add(true, bind("z", &[Action::Zoom], "zoom", "one panel at a time, full screen"));
        add(true, bind("s", &[Action::Save], "save", "save under a name"));
        add(true, bind("[ ]", &[Action::Speed(-1), Action::Speed(1)], "speed", "slower, faster"));
        add(true, bind("e", &[Action::Edit], "", "edit this board"));
        add(true, arrows("inspect", "inspect a square (the mouse too)"));
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let faces = self.game.board().die.faces.len();
        let is_free = self.cursor.is_none();
        match action {
            Action::Go => self.go(context),
            Action::Typed(typed) => self.type_face(typed, context),
            Action::Face(face) => self.enter(face, context),
            Action::Move(right, 0) if is_free && self.offers_faces() => {
                self.picked = Some(self.picked.map_or(0, |index| cycled(index, right, faces)))
            }
            Action::Move(right, 0) if is_free && self.replayed.is_some() => {
                self.act(if right > 0 { Action::Go } else { Action::Undo }, context)
            }
            Action::Move(right, down) => {
                let moved = self
                    .cursor
                    .map(|square| Grid::of(self.game.board()).beside(square, right, down));
                self.inspect(moved.unwrap_or(self.game.now.square(self.game.now.mover())), context);
            }
            Action::Point(square) => self.inspect(square, context),
            Action::Close if !is_free => self.cursor = None,
            Action::Close if self.is_over() && self.zoom.is_none() => self.shows_review ^= true,
            Action::Close => (self.zoom, self.picked, self.typed) = (None, None, String::new()),
            Action::Finish if !self.is_at_end() => {
                self.finishing = Some(Finishing {
                    began: context.now,
                    last_step: context.now,
                    last_save: context.now,
                });
                self.cursor = None;
                self.resumable.clear();
            }
            Action::Undo => self.undo(context),
            Action::Redo => self.redo(context),
            Action::Again if self.replayed.is_some() => self.seek(0, context),
            Action::Again => {
                context.request = Some(Request::Play { stage: self.stage.clone(), seating: None })
            }
            Action::NewGame => context.request = Some(Request::Setup),
            Action::Resume => context.request = Some(Request::Resume(self.resumable.clone())),
            Action::ForPlaces => {
                self.game.for_places = true;
                self.seek(self.game.now.steps, context);
            }
            Action::Histogram => {
                self.whole_game ^= true;
                self.figures = Some(self.request_figures(context));
            }
            Action::Zoom => self.zoom = super::draw::Panel::after(self.zoom),
            Action::Speed(step) => {
                let speed = Speed::VARIANTS[(context.speed as i32 + step).clamp(0, 3) as usize];
                context.speed = speed;
                context.say(format!("Speed: {}.", speed.name()));
                context.remember(|settings| settings.speed = speed);
            }
            Action::Save => context.prompt(
                "Save",
                "A name for this game.",
                self.game.board().name.clone(),
                Action::SaveAs,
            ),
            Action::SaveAs(name) => match context.home.saves().join(store::file_name(&name)) {
                path if path.ends_with(save::LAST_FINISHED) => context.say(
                    "Not saved: each finished game is kept under that name, so choose another.",
                ),
                path if path.exists() => context.confirm(
                    format!("Overwrite the saved game `{}`?", store::stem(&path)),
                    Action::Overwrite(path),
                ),
                path => self.save(&path, context),
            },
            Action::Overwrite(path) => self.save(&path, context),
            _ => {}
        }
    }

    fn draw(&self, painter: &mut Painter, area: Rect) {
        self.draw_panels(painter, area);
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.advance_time(context)
    }

    fn interrupt(&mut self, context: &mut Context) -> bool {
        if self.motion.is_some() {
            self.arrive(context);
        }
        self.finishing.take().map(|_| self.keep(context)).is_some()
    }

    fn about(&self) -> Vec<String> {
        let board = self.game.board();
        let mut about = board.rules_explained();
        if !board.jumps.is_empty() {
            about.push(
                "The next roll can reach a snake or a ladder whose number is underlined.".into(),
            );
        }
        about
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, screen: Rect) {
        self.draw_last_line(painter, line, screen);
    }
}

impl Play {
    /// Whether the next face comes from a real die.
    pub(super) fn offers_faces(&self) -> bool {
        self.game.real_dice
            && self.replayed.is_none()
            && !self.game.is_over()
            && !self.game.now.must_ride(&self.game.model)
    }

    fn face_keys(&self) -> Binding {
        let is_coin = self.game.board().die.is_coin();
        let typed = "0123456789-"
            .chars()
            .chain("htHT".chars().filter(|_| is_coin))
            .map(|key| (KeyCode::Char(key), Action::Typed(key)));
        let keys = typed.chain([(KeyCode::Backspace, Action::Close)]).collect();
        Binding {
            keys,
            label: if is_coin { "h t" } else { "digits" },
            short: "your throw",
            help: "enter the face that you threw, or pick it with ← → and Enter",
        }
    }

    fn go(&mut self, context: &mut Context) {
        let die = &self.game.board().die;
        match die.face_named(&self.typed).or(self.picked.map(|index| die.faces[index])) {
            Some(face) => self.enter(face, context),
            None if !self.typed.is_empty() => self.refuse_typed(context),
            None if self.game.needs_face() && self.replayed.is_none() => {
                context.say("Throw your own, then type what came up or pick it with ← → and Enter.")
            }
            None if self.is_at_end() && !self.game.is_over() => {
                context.say("The saved game goes no further.")
            }
            None => {
                self.cursor = None;
                self.roll(context);
            }
        }
    }

    /// A face is taken as soon as no further digit could follow.
    fn type_face(&mut self, typed: char, context: &mut Context) {
        self.typed.push(typed);
        let die = &self.game.board().die;
        let could_grow = die
            .faces
            .iter()
            .map(Face::to_string)
            .any(|face| face != self.typed && face.starts_with(&self.typed));
        match die.face_named(&self.typed) {
            _ if could_grow => {}
            Some(face) => self.enter(face, context),
            None => self.refuse_typed(context),
        }
    }

    fn refuse_typed(&mut self, context: &mut Context) {
        context.say(format!("There is no face {}.", std::mem::take(&mut self.typed)));
    }

    fn enter(&mut self, face: Face, context: &mut Context) {
        if self.offers_faces() && context.check(self.game.give(&[face])).is_some() {
            self.cursor = None;
            self.roll(context);
        }
    }

    fn inspect(&mut self, square: Square, context: &Context) {
        self.cursor = Some(square);
        self.fractions.get_or_insert_with(|| exact_rolls(&context.worker, &self.stage.odds));
    }

    fn seek(&mut self, steps: u64, context: &mut Context) {
        self.has_moved |= self.game.furthest > 0;
        self.game.seek(steps);
        self.arrive(context);
        self.keep(context);
    }

    /// Undo and redo stop only where a person is to roll, since a bot would roll again at once.
    fn skips_turn(&self) -> bool {
        self.is_bots_turn()
            && !self.game.real_dice
            && (self.game.players.iter().zip(&self.game.now.lineup.markers))
                .any(|(player, marker)| !player.bot && marker.end.is_none())
    }

    fn undo(&mut self, context: &mut Context) {
        while self.game.now.steps > 0 {
            self.game.seek(self.game.now.steps - 1);
            if !self.skips_turn() {
                break;
            }
        }
        self.game.for_places &= self.game.winner().is_some() || self.replayed.is_some();
        self.bots_go = None;
        self.seek(self.game.now.steps, context);
    }

    fn redo(&mut self, context: &mut Context) {
        while self.game.now.steps < self.game.furthest
            && self.game.advance().is_some()
            && self.skips_turn()
        {}
        self.bots_go = self.skips_turn().then_some(context.now);
        self.seek(self.game.now.steps, context);
    }

    fn save(&self, path: &Path, context: &mut Context) {
        let command = if self.game.is_over() { "replay" } else { "play --resume" };
        match save::text(&self.game).and_then(|text| store::write(path, text)) {
            Ok(()) => {
                context.say(format!("Saved. `ladders {command} {}` opens it.", store::stem(path)))
            }
            Err(error) => context.say(format!("Not saved: {}", printable(&error.brief()))),
        }
    }
}

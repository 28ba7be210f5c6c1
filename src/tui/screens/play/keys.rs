//! The play screen's keys, and what they do.

use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::KeyCode;
use strum::VariantArray;

use super::hand::{Hand, choice_keys, clicked_option, face_keys, face_to};
use super::layout::Panel;
use super::moment::Moment;
use super::review::Review;
use super::skill::{tell_slip, worst_slip};
use super::{Looking, Play, question};
use crate::base::named::{Named, cycled};
use crate::base::text::printable;
use crate::board::grid::Grid;
use crate::board::{Face, Square};
use crate::play::game::dice::RealDice;
use crate::play::sitting::Command;
use crate::play::store::boards::OpenBoard;
use crate::play::store::settings::{CoachMode, Speed};
use crate::play::store::{self, save};
use crate::tui::context::{Context, Request};
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, arrows, bind, escape};
use crate::tui::paint::Click;
use crate::tui::screen::Controls;
use crate::tui::widgets::inspector::exact_rolls;

#[derive(Clone)]
pub enum Action {
    Roll,
    Typed(char),
    Threw(Face),
    /// An option of the choice that is asked.
    Choose(usize),
    /// The same for the open question.
    Answer(usize),
    Point(usize),
    Hint,
    WorstSlip,
    Duel,
    InspectMover,
    /// Right and down.
    Arrow(i32, i32),
    Inspect(Square),
    Close,
    Finish,
    Undo,
    Redo,
    Again,
    Rewind,
    ToTheEnd,
    Watch,
    TurnPage,
    Games,
    Family,
    PlayOn,
    Resume,
    NewGame,
    Edit,
    Histogram,
    Zoom,
    Speed(i32),
    Save,
    SaveAs(String),
    Overwrite(PathBuf),
}

impl Controls for Play {
    type Action = Action;

    fn bindings(&self) -> Vec<Binding<Action>> {
        use Action::*;
        let sitting = &self.sitting;
        let moment = self.moment();
        let game = moment.game;
        let is_over = moment.is_over();
        let is_live = sitting.is_live();
        let asked = moment.asked();
        let question = moment.question();
        let is_asking = asked.is_some() || question.is_some();
        let has_choices = game.board().has_choices();
        let is_fresh = is_live && game.now.steps == 0 && !game.is_mid_step();
        let roll = match is_live {
            _ if is_asking => bind("Space Enter", &[Roll], "take", "take the option that is lit"),
            _ if is_over => bind("Space Enter", &[TurnPage], "", "the next page"),
            true => bind("Space Enter", &[Roll], "roll", "roll (a click on the die too)"),
            false => bind("Space Enter", &[Roll], "forward", "the next step (→ too)"),
        };
        let finish = bind("f", &[Finish], "autoplay", "let the game play itself; any key stops it");
        let again = if is_live {
            bind("a", &[Again], "again", "play again; the next player goes first")
        } else {
            bind("a", &[Rewind], "again", "back to the start")
        };
        let undo = if is_live { "undo" } else { "back" };
        let now = [
            sitting
                .can_resume()
                .then(|| bind("r", &[Resume], "resume", "resume the unfinished game")),
            sitting.takes_faces().then(|| face_keys(game.real_dice_asked().0)),
            question.as_ref().map(|asked| question::keys(asked, &self.hand)),
            asked.as_ref().map(|offer| choice_keys(game.board(), offer)),
            Some(roll.in_footer(!sitting.takes_faces() && !is_asking)),
            asked.as_ref().map(|_| arrows(Arrow, "look", "see where each option can lead")),
            (has_choices && !is_over).then(|| {
                bind("c", &[Hint], "hint", "ask the coach which is best")
                    .in_footer(self.coach.mode != CoachMode::Off && moment.open_offer().is_some())
            }),
            (has_choices && is_over)
                .then(|| bind("w", &[WorstSlip], "", "see the worst slip in the replay")),
            (is_fresh && !has_choices).then(|| {
                bind("d", &[Duel], "game of skill", "play Duel, where you choose your die")
            }),
            sitting.is_watching().then(|| bind("Esc", &[Close], "leave", "leave the replay")),
            (!is_live).then(|| {
                bind("Home End", &[Rewind, ToTheEnd], "start", "the game's start, or its end")
            }),
            (game.real_dice == RealDice::No || !is_live)
                .then(|| finish.in_footer(!is_over && !is_fresh && !is_asking)),
            Some(again.in_footer(is_over)),
            (is_over && is_live).then(|| bind("r", &[Watch], "replay", "watch this game again")),
            (is_over && sitting.can_play_on())
                .then(|| bind("p", &[PlayOn], "play on", "play on for places")),
        ];
        let always = [
            bind("m", &[Family], "layout", "").in_footer(!is_over),
            bind("u", &[Undo], undo, "undo; the same roll comes again")
                .in_footer(!is_over && !is_fresh),
            bind("U", &[Redo], "", "redo"),
            bind("n", &[NewGame], "new", "new game: board, players, house rules")
                .in_footer(question.is_none()),
            bind("o", &[Games], "games", "saved and unfinished games, and everyone's wins"),
            bind("g", &[Histogram], "", "histogram: this player or the whole game"),
            bind("z", &[Zoom], "zoom", "one panel at a time, full screen"),
            bind("s", &[Save], "save", "save under a name"),
            bind("[ ]", &[Speed(-1), Speed(1)], "speed", "slower, faster"),
            bind("e", &[Edit], "", "edit this board"),
            arrows(Arrow, "inspect", "inspect a square (the mouse too)").in_footer(!is_asking),
            bind("i", &[InspectMover], "inspect", "inspect the mover's square")
                .in_footer(is_asking),
            escape(Close),
        ];
        now.into_iter().flatten().chain(always).collect()
    }

    fn clicked(&self, click: Click) -> Option<Action> {
        match click {
            Click::Square(square) => Some(
                face_to(&self.moment(), square).map_or(Action::Inspect(square), Action::Choose),
            ),
            Click::Row(row) => match self.moment().question() {
                Some(asked) => {
                    Some(Action::Answer(question::choices(&asked, &self.hand).get(row)?.2))
                }
                None => clicked_option(&self.moment(), row),
            },
            Click::Face(face) => Some(Action::Threw(face)),
            _ => None,
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let moment = &Moment::of(&self.sitting, &self.pacing, &self.hand);
        match action {
            Action::Roll => {
                let command = self.hand.go(moment, context);
                self.play(command, context);
            }
            Action::Typed(key) => {
                let command = self.hand.type_face(key, moment, context);
                self.play(command, context);
            }
            Action::Threw(face) => {
                let command = self.hand.enter(face.into(), moment);
                self.play(command, context);
            }
            Action::Choose(option) => self.play(Some(Command::Choose(option)), context),
            Action::Answer(option) => self.play(Some(Command::Answer(option)), context),
            Action::Point(option) => self.hand.picked = Some(option),
            Action::Hint => self.coach.give_hint(moment, context),
            Action::WorstSlip => self.watch_worst_slip(context),
            Action::Duel => {
                if let Some(board) = context.check(OpenBoard::built_in("duel")) {
                    self.begin(board, self.sitting.seating(), context);
                }
            }
            Action::InspectMover => {
                let asked = moment.question().map(|asked| asked.made.step.to.square);
                self.inspect(asked.unwrap_or(moment.shown.square(moment.shown.mover())), context)
            }
            Action::Arrow(right, down) => self.arrow(right, down, context),
            Action::Inspect(square) => self.inspect(square, context),
            Action::Close => self.close(context),
            Action::Finish if self.sitting.is_at_end() => {}
            Action::Finish => {
                self.pacing.begin_finishing(self.sitting.game(), context.now);
                self.coach.fall_silent();
                self.hand = Hand::default();
                self.looking.cursor = None;
            }
            Action::Undo => self.order(Command::Undo, context),
            Action::Redo => self.order(Command::Redo, context),
            Action::Again => {
                let was_over = moment.is_over();
                self.order(Command::Rematch, context);
                let players = &self.sitting.game().players;
                if was_over && players.len() > 1 && context.notice.is_none() {
                    context.say(format!("{} goes first this time.", players[0].name));
                }
                self.mention_the_game_before(context);
            }
            Action::Rewind => self.order(Command::WindTo(0), context),
            Action::ToTheEnd => self.order(Command::Skip(u64::MAX), context),
            Action::Watch => self.watch_this_game(context),
            Action::TurnPage => match self.review() {
                Some(review) => {
                    self.looking.page = review.page_after(self.looking.page, context.hidden)
                }
                None => {
                    self.looking.hides_review = false;
                    self.looking.zoom = None;
                }
            },
            Action::Games => context.request = Some(Request::Games),
            Action::Family => {
                let is_family = !context.hidden;
                context.hidden = is_family;
                context.remember(|settings| settings.family = is_family);
            }
            Action::PlayOn => self.order(Command::PlayOn, context),
            Action::Resume => {
                let games = self.sitting.resumable();
                context.request = Some(Request::Open { games, only_to_watch: false });
            }
            Action::NewGame => context.request = Some(Request::Setup),
            Action::Edit => context.request = Some(Request::Edit),
            Action::Histogram => self.known.switch_histogram(&self.sitting, context),
            Action::Zoom => self.looking.zoom = Panel::after(self.looking.zoom, context.hidden),
            Action::Speed(step) => {
                let index = (context.speed as usize).saturating_add_signed(step as isize);
                let speed = *Speed::VARIANTS.get(index).unwrap_or(&context.speed);
                context.speed = speed;
                context.say(format!("Speed: {}.", speed.name()));
                context.remember(|settings| settings.speed = speed);
            }
            Action::Save => {
                let name = self.sitting.game().board().name.clone();
                self.dialog = Dialog::prompt("Save", "A name for this game.", name, Action::SaveAs);
            }
            Action::SaveAs(name) => self.save_as(&name, context),
            Action::Overwrite(path) => self.save(path, context),
        }
    }

    fn dialog(&mut self) -> &mut Option<Dialog<Action>> {
        &mut self.dialog
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.advance_time(context)
    }

    fn interrupt(&mut self, context: &mut Context) -> bool {
        self.cut_short(context)
    }
}

impl Play {
    /// Whether pressing `key` again and again would play other people's turns.
    pub fn passes_turn_by(&self, key: KeyCode) -> bool {
        let game = self.sitting.game();
        let plays = match key {
            KeyCode::Char(' ') | KeyCode::Enter => true,
            KeyCode::Char('0'..='9') => {
                (game.board().has_choices() || game.board().asks()) && !self.sitting.takes_faces()
            }
            _ => false,
        };
        plays && game.players.len() > 1 && self.sitting.is_live() && self.dialog.is_none()
    }

    fn play(&mut self, command: Option<Command>, context: &mut Context) {
        if let Some(command) = command {
            self.looking.cursor = None;
            self.order(command, context);
        }
    }

    /// Puts away whatever is uppermost.
    fn close(&mut self, context: &mut Context) {
        let is_over = self.moment().is_over();
        if self.looking.cursor.is_some() {
            self.looking.cursor = None;
        } else if !self.pacing.notes.is_empty() && !is_over {
            self.pacing.notes = Default::default();
        } else if self.looking.zoom.is_none() && self.sitting.is_watching() {
            self.order(Command::StopWatching, context);
        } else if self.looking.zoom.is_none() && is_over {
            self.looking.hides_review ^= true;
        } else {
            self.looking.zoom = None;
            self.hand = Hand::default();
        }
    }

    fn watch_this_game(&mut self, context: &mut Context) {
        let (board, game) = (self.sitting.board().clone(), self.sitting.game().clone());
        self.order(Command::Watch(board, game), context);
    }

    fn watch_worst_slip(&mut self, context: &mut Context) {
        let game = self.sitting.game();
        let verdict = self.known.review.as_ref().and_then(Review::verdict);
        let Some((seat, slip)) = verdict.and_then(|verdict| worst_slip(verdict, game)) else {
            return context.say("There is no slip to show.");
        };
        let steps = slip.steps;
        let words = tell_slip(game, seat, slip);
        if self.sitting.is_live() {
            self.watch_this_game(context);
        }
        self.order(Command::WindTo(steps), context);
        self.looking = Looking::default();
        self.coach.say(words);
    }

    fn arrow(&mut self, right: i32, down: i32, context: &mut Context) {
        let moment = &Moment::of(&self.sitting, &self.pacing, &self.hand);
        let game = moment.game;
        if let Some(square) = self.looking.cursor {
            self.inspect(Grid::of(game.board()).beside(square, right, down), context);
        } else if let Some(asked) = moment.question() {
            let count = question::choices(&asked, &self.hand).len();
            let next = self.hand.picked.map_or(0, |place| cycled(place, right + down, count));
            self.hand.picked = (count > 0).then_some(next);
        } else if let Some(offer) = moment.asked() {
            self.hand.point_along(moment, &offer, right + down);
            self.pacing.callout = None;
        } else if down == 0 && self.sitting.takes_faces() {
            let next = |index| cycled(index, right, game.real_dice_asked().0.faces.len());
            self.hand.picked = Some(self.hand.picked.map_or(0, next));
        } else if down == 0 && !self.sitting.is_live() {
            self.act(if right > 0 { Action::Roll } else { Action::Undo }, context);
        } else {
            self.inspect(game.now.square(game.now.mover()), context);
        }
    }

    fn inspect(&mut self, square: Square, context: &Context) {
        self.looking.cursor = Some(square);
        self.known
            .fractions
            .get_or_insert_with(|| exact_rolls(&context.worker, &self.sitting.board().odds));
    }

    fn save_as(&mut self, name: &str, context: &mut Context) {
        let path = context.home.saves().join(store::stem_for(name) + ".toml");
        if path.ends_with(save::LAST_FINISHED) {
            context
                .say("Not saved: each finished game is kept under that name, so choose another.");
        } else if path.exists() {
            let question = format!("Overwrite the saved game `{}`?", store::stem(&path));
            self.dialog = Dialog::confirm(question, Action::Overwrite(path));
        } else {
            self.save(path, context);
        }
    }

    fn save(&self, path: PathBuf, context: &mut Context) {
        let game = self.sitting.game();
        let command = if game.is_over() { "replay" } else { "play --resume" };
        context.say(match save::text(game).and_then(|text| store::write(&path, text)) {
            Ok(()) => format!("Saved. `ladders {command} {}` opens it.", store::stem(&path)),
            Err(error) => format!("Not saved: {}", printable(&error.brief())),
        });
    }
}

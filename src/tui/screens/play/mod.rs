//! The game itself: a view of the sitting, and the pace at which it is shown.

mod animation;
mod callout;
mod cards;
mod celebration;
mod choosing;
mod coaching;
mod course;
mod draw;
mod figures;
mod keys;
mod layout;
mod log;
mod offer;
mod pacing;
mod players;
mod real_dice;
mod review;
mod skill;
mod stage;
mod status;

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::board::Square;
use crate::board::model::Offer;
use crate::board::rules::Lineup;
use crate::markov::StateId;
use crate::play::game::Game;
use crate::play::game::state::GameState;
use crate::play::sitting::{Seating, Sitting};
use crate::play::store::boards::OpenBoard;
use crate::play::store::save::Resumed;
use crate::play::store::settings::Coaching;
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;
use crate::tui::widgets::inspector::ExactRolls;
use crate::tui::worker::Task;
use crate::{Odds, Race, Result, Unit};
use animation::Animation;
use coaching::Counsel;
use figures::Figures;
use pacing::Pacing;
use real_dice::Throw;
use review::{Page, Review};

/// What the players have chosen to look at.
#[derive(Default)]
struct Looking {
    cursor: Option<Square>,
    zoom: Option<layout::Panel>,
    whole_game: bool,
    hides_review: bool,
    page: Page,
}

/// What the worker finds out about the game.
#[derive(Default)]
struct Known {
    longest: f64,
    /// Those of the position on screen.
    figures: Option<Figures>,
    review: Option<Review>,
    counsel: Option<Task<Result<Counsel>>>,
    /// For the open choice, until it is asked for.
    hint: Option<((Lineup, Offer), Task<Result<Counsel>>)>,
    fractions: Option<ExactRolls>,
    /// The race before the first roll, and whether the screen has caught up with it.
    opening: Option<Task<Result<Race>>>,
    has_seen_opening: bool,
}

pub struct Play {
    pub sitting: Sitting,
    known: Known,
    pacing: Pacing,
    looking: Looking,
    throw: Throw,
    dialog: Option<Dialog<keys::Action>>,
    coaching: Coaching,
    now: Instant,
}

impl Play {
    pub fn new(sitting: Sitting, context: &Context) -> Self {
        let mut play = Self {
            sitting,
            known: Known::default(),
            pacing: Pacing::default(),
            looking: Looking::default(),
            throw: Throw::default(),
            dialog: None,
            coaching: context.coach,
            now: context.now,
        };
        play.show_new_game(context);
        play
    }

    fn game(&self) -> &Game {
        self.sitting.game()
    }

    fn odds(&self) -> &Arc<Odds> {
        &self.sitting.board().odds
    }

    /// With `None`, for the players of the present game.
    pub fn begin(&mut self, board: OpenBoard, seating: Option<Seating>, context: &mut Context) {
        if board.odds.board() != self.game().board() {
            context.notice = board.warning().or(context.notice.take());
        }
        self.sitting.begin(board, seating.unwrap_or_else(|| self.sitting.seating()));
        self.show_next_game(context);
    }

    pub fn take_up(&mut self, mut resumed: Resumed, context: &mut Context) {
        context.notice = resumed.notice.take().or(resumed.board.warning());
        self.sitting.take_up(resumed);
        self.show_next_game(context);
    }

    pub fn watch(&mut self, board: OpenBoard, game: Game, context: &Context) {
        self.sitting.watch(board, game);
        self.show_new_game(context);
    }

    fn watch_worst_slip(&mut self, context: &mut Context) {
        let verdict = self.known.review.as_ref().and_then(Review::verdict);
        let Some((seat, slip)) =
            verdict.and_then(|verdict| skill::worst_slip(verdict, self.game()))
        else {
            return context.say("There is no slip to show.");
        };
        let steps = slip.steps;
        let words = skill::tell_slip(self.game(), seat, slip);
        if self.sitting.is_live() {
            self.sitting.watch(self.sitting.board().clone(), self.game().clone());
        }
        self.sitting.wind_to(steps);
        self.show_new_game(context);
        self.known.counsel = Some(Counsel::saying(words));
    }

    fn begin_duel(&mut self, context: &mut Context) {
        if let Some(board) = context.check(OpenBoard::built_in("duel")) {
            self.begin(board, None, context);
        }
    }

    fn show_next_game(&mut self, context: &mut Context) {
        if self.sitting.can_resume() && context.notice.is_none() {
            context.say("The game before this is kept: r goes back to it.");
        }
        self.show_new_game(context);
    }

    fn show_new_game(&mut self, context: &Context) {
        self.known = Known { longest: self.odds().longest(Unit::Rolls), ..Known::default() };
        self.pacing = Pacing::default();
        self.pacing.bots_go = Some(context.now);
        self.looking = Looking { whole_game: self.looking.whole_game, ..Looking::default() };
        self.throw = Throw::default();
        self.arrive(context);
        self.known.opening =
            figures::opening(&context.worker, self.odds(), self.game().players.len());
    }

    fn animation(&self) -> Option<&Animation> {
        self.pacing.animation.as_ref().map(|(animation, _)| animation)
    }

    /// The state on screen: while a step is animated, the one before it.
    fn shown(&self) -> &GameState {
        self.animation().map_or(&self.game().now, |animation| &animation.before)
    }

    fn movers_state(&self) -> StateId {
        self.shown().movers_state(&self.game().model)
    }

    fn is_over(&self) -> bool {
        self.animation().is_none() && self.game().is_over()
    }

    /// Once the game is over, they are those of a whole game from its start.
    fn request_figures(&self, context: &Context) -> Figures {
        let game = self.game();
        let lineup = if game.is_over() {
            game.model.opening(game.players.len())
        } else {
            game.now.lineup.clone()
        };
        Figures::request(
            &context.worker,
            self.odds(),
            lineup,
            self.looking.whole_game || game.is_over(),
        )
    }

    /// The end's pop-up, unless it has been put away.
    fn review(&self) -> Option<&Review> {
        let is_shown = !self.looking.hides_review && self.looking.zoom.is_none();
        self.known.review.as_ref().filter(|_| is_shown)
    }

    fn request_review(&self, context: &Context) -> Option<Review> {
        let game = Some(self.game()).filter(|game| game.is_over())?;
        let is_counted = self.sitting.is_live() && game.players.len() > 1;
        // A file that cannot be read has been named when this game was to be counted.
        let wins = is_counted.then(|| context.home.load_wins().ok()).flatten();
        Some(Review::request(&context.worker, self.odds(), game, wins.unwrap_or_default()))
    }

    /// The wins may have been cleared meanwhile.
    pub fn come_back(&mut self, context: &Context) {
        self.known.review = self.known.review.take().and_then(|_| self.request_review(context));
    }

    /// Says so if a save has failed, and waits at most `patience` to learn that.
    pub fn check_saves(&mut self, patience: Duration, context: &mut Context) {
        if let Some(outcome) = self.sitting.saved(patience) {
            context.stored("The game", outcome);
        }
    }

    pub fn keep(&mut self, context: &mut Context) {
        self.sitting.keep();
        let opening = self.known.opening.as_ref().and_then(Task::value);
        context.stored("The wins", self.sitting.count_wins(opening));
    }
}

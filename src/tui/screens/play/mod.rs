//! The game itself: a view of the sitting, and the pace at which it is shown.

mod animation;
mod course;
mod draw;
mod figures;
mod keys;
mod layout;
mod players;
mod review;
mod status;

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::board::Square;
use crate::game::Game;
use crate::game::state::GameState;
use crate::markov::StateId;
use crate::sitting::{Seating, Sitting};
use crate::store::boards::OpenBoard;
use crate::store::settings::Speed;
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;
use crate::tui::widgets::inspector::ExactRolls;
use crate::tui::worker::Task;
use crate::{Odds, Race, Result, Unit};
use animation::{Animation, pace};
use figures::Figures;
use review::Review;

const FRAME: Duration = Duration::from_millis(25);
/// How long a bot waits at normal speed, so that people can see the last move.
const BOT_PAUSE: Duration = Duration::from_millis(450);
const SAVE_WHILE_FINISHING: Duration = Duration::from_millis(300);

/// The game playing itself, ever faster.
struct Finishing {
    began: Instant,
    last_step: Instant,
    last_save: Instant,
}

/// What is on its way to the screen, or being waited for.
#[derive(Default)]
struct Pacing {
    /// A step, with the figures that it leads to.
    animation: Option<(Animation, Figures)>,
    finishing: Option<Finishing>,
    /// When a bot rolls next; `None` while bots wait for a key.
    bots_go: Option<Instant>,
}

/// What the players have chosen to look at.
#[derive(Default)]
struct Looking {
    cursor: Option<Square>,
    zoom: Option<layout::Panel>,
    whole_game: bool,
    hides_review: bool,
}

/// With real dice: what is typed so far, and the index of the face that is picked.
#[derive(Default)]
struct Throw {
    typed: String,
    picked: Option<usize>,
}

/// What the worker finds out about the game.
#[derive(Default)]
struct Known {
    longest: f64,
    /// Those of the position on screen.
    figures: Option<Figures>,
    review: Option<Review>,
    fractions: Option<ExactRolls>,
    preparing: Option<Task<Result<Race>>>,
}

pub struct Play {
    pub sitting: Sitting,
    known: Known,
    pacing: Pacing,
    looking: Looking,
    throw: Throw,
    dialog: Option<Dialog<keys::Action>>,
    now: Instant,
}

impl Play {
    pub fn new(sitting: Sitting, context: &Context) -> Self {
        let (known, pacing, looking, throw) = Default::default();
        let mut play =
            Self { sitting, known, pacing, looking, throw, dialog: None, now: context.now };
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

    fn show_next_game(&mut self, context: &mut Context) {
        if self.sitting.can_resume() && context.notice.is_none() {
            context.say("The game before this is kept: r goes back to it.");
        }
        self.show_new_game(context);
    }

    fn show_new_game(&mut self, context: &Context) {
        self.known = Known { longest: self.odds().longest(Unit::Rolls), ..Known::default() };
        self.pacing = Pacing { bots_go: Some(context.now), ..Pacing::default() };
        self.looking = Looking { whole_game: self.looking.whole_game, ..Looking::default() };
        self.throw = Throw::default();
        self.arrive(context);
        self.known.preparing =
            figures::prepare(&context.worker, self.odds(), self.game().players.len());
    }

    fn animation(&self) -> Option<&Animation> {
        self.pacing.animation.as_ref().map(|(animation, _)| animation)
    }

    /// The state on screen: while a step is animated, the one before it.
    fn shown(&self) -> &GameState {
        self.animation().map_or(&self.game().now, |animation| &animation.before)
    }

    fn movers_state(&self) -> StateId {
        self.game().model.id(self.shown().lineup.moving().state)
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

    /// Brings the screen to the game's present state.
    fn arrive(&mut self, context: &Context) {
        let prepared = self.pacing.animation.take().map(|(_, figures)| figures);
        self.known.figures = Some(prepared.unwrap_or_else(|| self.request_figures(context)));
        let review = || Review::request(&context.worker, self.odds(), self.game());
        self.known.review = self.game().is_over().then(review);
        self.looking.hides_review = false;
        if let Some(due) = &mut self.pacing.bots_go {
            *due = context.now + BOT_PAUSE.mul_f64(pace(context.speed));
        }
    }

    /// After a change that is not animated.
    fn jump(&mut self, context: &mut Context) {
        self.arrive(context);
        self.keep(context);
    }

    fn roll(&mut self, context: &mut Context) {
        let before = self.game().now.clone();
        let Some(made) = self.sitting.roll() else { return };
        self.pacing.bots_go = Some(context.now);
        self.throw = Throw::default();
        if context.speed == Speed::Instant {
            return self.jump(context);
        }
        let animation =
            Animation::new(self.game().board(), before, made, context.now, context.speed);
        self.pacing.animation = Some((animation, self.request_figures(context)));
        self.keep(context);
    }

    pub fn keep(&mut self, context: &mut Context) {
        context.stored("The game", self.sitting.keep());
    }

    fn finish_some(&mut self, context: &mut Context) {
        let Some(Finishing { began, last_step, last_save }) = &mut self.pacing.finishing else {
            return;
        };
        let seconds = |since: Instant| (context.now - since).as_secs_f64();
        let steps_a_second = 6.0 * 2.5_f64.powf(seconds(*began).min(20.0)) / pace(context.speed);
        let due = (seconds(*last_step).max(1e-9) * steps_a_second).min(150_000.0) as u64;
        if due == 0 {
            return;
        }
        *last_step = context.now;
        self.sitting.skip(due);
        if self.sitting.is_at_end() || context.now - *last_save >= SAVE_WHILE_FINISHING {
            *last_save = context.now;
            self.keep(context);
        }
        self.pacing.finishing.take_if(|_| self.sitting.is_at_end());
        self.arrive(context);
    }

    fn is_moving(&self) -> bool {
        self.pacing.animation.is_some() || self.pacing.finishing.is_some()
    }

    fn bot_is_due(&self) -> Option<Instant> {
        self.pacing.bots_go.filter(|_| self.sitting.is_bots_turn() && !self.is_moving())
    }

    fn advance_time(&mut self, context: &mut Context) -> Option<Duration> {
        self.now = context.now;
        if self.animation().is_some_and(|animation| animation.ends() <= context.now) {
            self.arrive(context);
        }
        let prepared =
            self.known.preparing.take_if(|task| task.is_done() && self.pacing.animation.is_none());
        if prepared.is_some_and(|task| task.value().is_some()) {
            let hides_review = self.looking.hides_review;
            self.arrive(context);
            self.looking.hides_review = hides_review;
        }
        self.finish_some(context);
        if self.bot_is_due().is_some_and(|due| due <= context.now) {
            self.roll(context);
        }
        self.is_moving().then_some(FRAME).or(self.bot_is_due().map(|due| due - context.now))
    }
}

//! When things are shown: a step's animation, its news, the bots' rolls and the celebration.

use std::time::{Duration, Instant};

use super::animation::{Animation, Tumble, pace};
use super::callout::Callout;
use super::celebration::Celebration;
use super::notes::Notes;
use crate::play::game::Game;
use crate::play::sitting::Sitting;
use crate::play::store::settings::Speed;
use crate::tui::context::Context;

const FRAME: Duration = Duration::from_millis(25);
/// How long a bot waits at normal speed, so that people can see the last move.
const BOT_PAUSE: Duration = Duration::from_millis(450);
const SAVE_WHILE_FINISHING: Duration = Duration::from_millis(300);

/// The game playing itself, ever faster.
struct Finishing {
    began: Instant,
    last_step: Instant,
    last_save: Instant,
    /// Whether it is only for places.
    was_won: bool,
}

/// What is on its way to the screen, or being waited for.
pub struct Pacing {
    pub now: Instant,
    pub animation: Option<Animation>,
    pub tumble: Option<Tumble>,
    finishing: Option<Finishing>,
    pub callout: Option<Callout>,
    pub notes: Notes,
    pub celebration: Option<Celebration>,
    /// When a bot rolls next; `None` while bots wait for a key.
    bots_go: Option<Instant>,
}

impl Pacing {
    pub fn new(context: &Context) -> Self {
        let mut pacing = Self {
            now: context.now,
            animation: None,
            tumble: None,
            finishing: None,
            callout: None,
            notes: Notes::default(),
            celebration: None,
            bots_go: None,
        };
        pacing.let_bots_go(context);
        pacing
    }

    pub fn is_moving(&self) -> bool {
        self.animation.is_some()
            || self.tumble.is_some()
            || self.finishing.is_some()
            || self.celebration.is_some()
    }

    /// Takes away what was said of the last move.
    fn clear_news(&mut self) {
        self.callout = None;
        self.notes = Notes::default();
    }

    fn let_bots_go(&mut self, context: &Context) {
        self.bots_go = Some(context.now + BOT_PAUSE.mul_f64(pace(context.speed)));
    }

    /// After a change that is not animated.
    pub fn jump(&mut self, bots_wait: bool, context: &Context) {
        self.clear_news();
        self.celebration = None;
        self.let_bots_go(context);
        self.bots_go.take_if(|_| bots_wait);
    }

    /// The news of a person's move stays while the bots make theirs.
    pub fn set_off(&mut self, animation: Animation, sitting: &Sitting) {
        if !sitting.game().players[animation.made.seat].bot || !sitting.is_live() {
            self.clear_news();
        }
        self.animation = Some(animation);
    }

    /// The step waits for a choice or a real throw.
    pub fn stop_short(&mut self, game: &Game, context: &Context) {
        let tumbles = game.is_thrown && !game.takes_real_throw() && context.speed != Speed::Instant;
        self.tumble = tumbles.then(|| Tumble::new(context.now, context.speed));
        self.clear_news();
    }

    /// Ends the animation and tells its news. Gives whether there was one.
    pub fn land(&mut self, game: &Game, context: &Context) -> bool {
        let Some(Animation { before, made, .. }) = self.animation.take() else { return false };
        if made.step.fork().is_some() {
            return true;
        }
        let callout = Callout::of(game, &before, &made, context.now);
        self.callout = callout.or(self.callout.take().filter(|_| !game.is_over()));
        let reading = self.notes.deal(game, &made).mul_f64(pace(context.speed));
        self.let_bots_go(context);
        self.bots_go = self.bots_go.map(|due| due + reading);
        if before.places.is_empty() {
            self.celebrate(game, context);
        }
        true
    }

    fn celebrate(&mut self, game: &Game, context: &Context) {
        let winner = game.winner().filter(|_| context.speed != Speed::Instant);
        self.celebration = winner.map(|winner| Celebration { winner, began: context.now });
    }

    pub fn begin_finishing(&mut self, game: &Game, now: Instant) {
        let was_won = game.winner().is_some();
        self.finishing = Some(Finishing { began: now, last_step: now, last_save: now, was_won });
        self.clear_news();
    }

    /// The steps that a game which plays itself is due to make now, if any.
    pub fn take_steps_due(&mut self, sitting: &Sitting, context: &Context) -> Option<u64> {
        let Finishing { began, last_step, .. } = self.finishing.as_mut()?;
        let seconds = |since: Instant| (context.now - since).as_secs_f64();
        let steps_a_second = 6.0 * 2.5_f64.powf(seconds(*began).min(20.0)) / pace(context.speed);
        let due =
            ((seconds(*last_step).max(1e-9) * steps_a_second) as u64).min(sitting.steps_at_once());
        if due == 0 {
            return None;
        }
        *last_step = context.now;
        Some(due)
    }

    /// Whether to save after a jump. A game that plays itself is saved only now and then.
    pub fn take_save_due(&mut self, sitting: &Sitting, now: Instant) -> bool {
        let Some(Finishing { last_save, .. }) = &mut self.finishing else { return true };
        let is_due = sitting.is_at_end() || now - *last_save >= SAVE_WHILE_FINISHING;
        if is_due {
            *last_save = now;
        }
        is_due
    }

    /// Gives whether the game was playing itself.
    pub fn stop_finishing(&mut self, game: &Game, context: &Context) -> bool {
        let Some(Finishing { was_won, .. }) = self.finishing.take() else { return false };
        if game.is_over() && !was_won {
            self.celebrate(game, context);
        }
        true
    }

    /// Lets what has had its time go. Gives whether an animation has.
    pub fn pass_time(&mut self, now: Instant) -> bool {
        self.now = now;
        self.tumble.take_if(|tumble| tumble.ends <= now);
        self.callout.take_if(|callout| callout.ends <= now);
        self.celebration.take_if(|celebration| celebration.ends() <= now);
        self.animation.as_ref().is_some_and(|animation| animation.ends() <= now)
    }

    pub fn is_bot_due(&self) -> bool {
        !self.is_moving() && self.bots_go.is_some_and(|due| due <= self.now)
    }

    /// How soon something changes by itself.
    pub fn pause(&self, is_bots_turn: bool) -> Option<Duration> {
        let callout_ends = self.callout.as_ref().map(|callout| callout.ends);
        let next = self.bots_go.filter(|_| is_bots_turn).into_iter().chain(callout_ends).min();
        if self.is_moving() { Some(FRAME) } else { next.map(|due| due - self.now) }
    }
}

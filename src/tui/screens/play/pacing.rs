//! When things are shown: a step's animation, its news, the bots' rolls and the celebration.

use std::time::{Duration, Instant};

use super::animation::{Animation, Tumble, pace};
use super::callout::Callout;
use super::cards::Cards;
use super::celebration::Celebration;
use super::figures::Figures;
use super::review::Page;
use super::{Play, Throw};
use crate::play::game::state::{GameState, Move};
use crate::play::store::settings::{Coaching, Speed};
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
#[derive(Default)]
pub struct Pacing {
    /// A step, with the figures that it leads to.
    pub animation: Option<(Animation, Figures)>,
    pub tumble: Option<Tumble>,
    finishing: Option<Finishing>,
    pub callout: Option<Callout>,
    pub cards: Cards,
    pub celebration: Option<Celebration>,
    /// When a bot rolls next; `None` while bots wait for a key.
    pub bots_go: Option<Instant>,
}

impl Pacing {
    /// Takes away what was said of the last move.
    fn clear_news(&mut self) {
        self.callout = None;
        self.cards = Cards::default();
    }
}

impl Play {
    /// Brings the screen to the game's present state.
    pub(super) fn arrive(&mut self, context: &Context) {
        let prepared = self.pacing.animation.take().map(|(_, figures)| figures);
        self.known.figures = Some(prepared.unwrap_or_else(|| self.request_figures(context)));
        self.known.review = self.request_review(context);
        self.looking.hides_review = false;
        self.looking.page = Page::default();
        if let Some(due) = &mut self.pacing.bots_go {
            *due = context.now + BOT_PAUSE.mul_f64(pace(context.speed));
        }
    }

    /// After a change that is not animated.
    pub(super) fn jump(&mut self, context: &mut Context) {
        self.pacing.clear_news();
        self.pacing.celebration = None;
        self.known.counsel = None;
        self.throw = Throw::default();
        self.keep(context);
        self.arrive(context);
    }

    pub(super) fn roll(&mut self, context: &mut Context) {
        let before = self.game().now.clone();
        let was_thrown = self.game().is_thrown;
        let Some(made) = self.sitting.roll() else { return self.stop_short(context) };
        if !self.sitting.is_live() {
            self.known.counsel = None;
        }
        let is_bots = self.game().players[made.seat].bot && self.sitting.is_live();
        if !is_bots {
            self.pacing.clear_news();
        }
        self.pacing.bots_go = Some(context.now);
        self.throw = Throw::default();
        self.keep(context);
        if context.speed == Speed::Instant {
            self.arrive(context);
            return self.announce(&before, &made, context);
        }
        let animation =
            Animation::new(self.game().board(), before, made, context.now, context.speed);
        let animation = if was_thrown { animation.without_roll() } else { animation };
        self.pacing.animation = Some((animation, self.request_figures(context)));
    }

    /// The step waits for a choice or a real throw.
    fn stop_short(&mut self, context: &mut Context) {
        let is_thrown = self.game().is_thrown && !self.game().takes_real_throw();
        let tumbles = is_thrown && context.speed != Speed::Instant;
        self.pacing.tumble = tumbles.then(|| Tumble::new(context.now, context.speed));
        self.pacing.clear_news();
        self.throw = Throw::default();
        self.keep(context);
    }

    /// Ends the animation, if there is one.
    fn land(&mut self, context: &Context) {
        if let Some(Animation { before, made, .. }) = self.animation() {
            let before = before.clone();
            let made = made.clone();
            self.arrive(context);
            self.announce(&before, &made, context);
        }
    }

    fn announce(&mut self, before: &GameState, made: &Move, context: &Context) {
        let callout = Callout::of(self.game(), before, made, context.now);
        self.pacing.callout = callout.or(self.pacing.callout.take().filter(|_| !self.is_over()));
        let reading =
            self.pacing.cards.deal(self.sitting.game(), made).mul_f64(pace(context.speed));
        self.pacing.bots_go = self.pacing.bots_go.map(|due| due + reading);
        if before.places.is_empty() {
            self.celebrate(context);
        }
    }

    fn celebrate(&mut self, context: &Context) {
        let winner = self.game().winner().filter(|_| context.speed != Speed::Instant);
        self.pacing.celebration = winner.map(|winner| Celebration { winner, began: context.now });
    }

    pub(super) fn begin_finishing(&mut self, now: Instant) {
        let was_won = self.game().winner().is_some();
        self.pacing.finishing =
            Some(Finishing { began: now, last_step: now, last_save: now, was_won });
        self.known.counsel = None;
        self.throw = Throw::default();
        self.pacing.clear_news();
    }

    fn finish_some(&mut self, context: &mut Context) {
        let Some(Finishing { began, last_step, last_save, .. }) = &mut self.pacing.finishing else {
            return;
        };
        let seconds = |since: Instant| (context.now - since).as_secs_f64();
        let steps_a_second = 6.0 * 2.5_f64.powf(seconds(*began).min(20.0)) / pace(context.speed);
        let due = ((seconds(*last_step).max(1e-9) * steps_a_second) as u64)
            .min(self.sitting.steps_at_once());
        if due == 0 {
            return;
        }
        *last_step = context.now;
        self.sitting.skip(due);
        if self.sitting.is_at_end() || context.now - *last_save >= SAVE_WHILE_FINISHING {
            *last_save = context.now;
            self.keep(context);
        }
        let finished = self.pacing.finishing.take_if(|_| self.sitting.is_at_end());
        self.arrive(context);
        if finished.is_some_and(|finishing| !finishing.was_won) {
            self.celebrate(context);
        }
    }

    /// Any key ends what is moving. Gives whether that uses the key up.
    pub(super) fn cut_short(&mut self, context: &mut Context) -> bool {
        let was_celebrating = self.pacing.celebration.take().is_some();
        let was_animated = self.animation().is_some();
        self.pacing.tumble = None;
        self.land(context);
        let was_finishing = self.pacing.finishing.take().is_some();
        if was_finishing {
            self.keep(context);
        }
        // A key that hurries a rival's move must not make a choice unseen.
        was_finishing || was_celebrating || (was_animated && self.asked().is_some())
    }

    pub(super) fn is_moving(&self) -> bool {
        let Pacing { animation, tumble, finishing, celebration, .. } = &self.pacing;
        animation.is_some() || tumble.is_some() || finishing.is_some() || celebration.is_some()
    }

    fn bot_is_due(&self) -> Option<Instant> {
        // With bumping, an expert needs the race that the opening solves.
        let is_solving = self.known.opening.as_ref().is_some_and(|task| !task.is_done());
        let waits = self.is_moving() || (is_solving && self.sitting.has_expert());
        self.pacing.bots_go.filter(|_| self.sitting.is_bots_turn() && !waits)
    }

    /// The opening's chances go into the wins, and may have made a race with bumping exact.
    fn catch_up_with_opening(&mut self, context: &mut Context) {
        let is_known = self.known.opening.as_ref().is_some_and(|task| task.is_done());
        if !is_known || self.known.has_seen_opening || self.pacing.animation.is_some() {
            return;
        }
        self.known.has_seen_opening = true;
        if self.game().now.is_decided() {
            self.keep(context);
            self.known.review = self.request_review(context);
        }
        if self.game().board().rules.bump {
            self.known.figures = Some(self.request_figures(context));
        }
    }

    pub(super) fn advance_time(&mut self, context: &mut Context) -> Option<Duration> {
        let now = context.now;
        self.now = now;
        self.coaching = context.coach;
        self.pacing.tumble.take_if(|tumble| tumble.ends <= now);
        self.pacing.callout.take_if(|callout| callout.ends <= now);
        self.pacing.celebration.take_if(|celebration| celebration.ends() <= now);
        if self.animation().is_some_and(|animation| animation.ends() <= now) {
            self.land(context);
        }
        self.catch_up_with_opening(context);
        self.finish_some(context);
        if self.bot_is_due().is_some_and(|due| due <= now) {
            self.roll(context);
        }
        if context.coach != Coaching::Off && self.hinted(0).is_none() {
            self.prepare_hint(context);
        }
        let callout_ends = self.pacing.callout.as_ref().map(|callout| callout.ends);
        let next = self.bot_is_due().into_iter().chain(callout_ends).min();
        self.is_moving().then_some(FRAME).or(next.map(|due| due - now))
    }
}

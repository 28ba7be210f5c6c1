//! The game itself: a view of the sitting, at a pace that people can follow.
//!
//! `keys.rs` turns keys into the sitting's commands, and this file hands its events to the parts, each
//! of which owns its state. The panels are functions of a [`Moment`], which `draw.rs` puts together.

mod animation;
mod callout;
mod celebration;
mod coaching;
mod course;
mod draw;
mod guests;
mod hand;
mod keys;
mod known;
mod layout;
mod log;
mod moment;
mod notes;
mod offer;
mod pacing;
mod players;
mod question;
mod review;
mod skill;
mod stage;
mod status;
mod table;

use std::sync::Arc;
use std::time::Duration;

use crate::board::Square;
use crate::phones::board::PhoneBoard;
use crate::play::sitting::{Command, Event, Seating, Sitting};
use crate::play::store::boards::OpenBoard;
use crate::play::store::save::Resumed;
use crate::play::store::settings::Speed;
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;
use crate::tui::worker::Task;
pub use animation::Animation;
use coaching::Coaching;
use hand::Hand;
use known::Known;
use moment::Moment;
use pacing::Pacing;
use review::{Review, ReviewPage};
pub use table::table;

/// What the players have chosen to look at.
#[derive(Default)]
struct Looking {
    cursor: Option<Square>,
    zoom: Option<layout::Panel>,
    hides_review: bool,
    page: ReviewPage,
}

pub struct Play {
    pub sitting: Sitting,
    pacing: Pacing,
    known: Known,
    coach: Coaching,
    hand: Hand,
    looking: Looking,
    /// How often the game has changed. Undo and a rematch count on, so no tap fits two moments.
    changes: u64,
    /// That count, when a phone was last said to be away.
    missed_at: Option<u64>,
    phone_board: Option<Arc<PhoneBoard>>,
    dialog: Option<Dialog<keys::Action>>,
}

impl Play {
    pub fn new(sitting: Sitting, context: &Context) -> Self {
        Self {
            pacing: Pacing::new(context),
            known: Known::new(&sitting, false, context),
            coach: Coaching::new(context),
            hand: Hand::default(),
            looking: Looking::default(),
            changes: 0,
            missed_at: None,
            phone_board: None,
            dialog: None,
            sitting,
        }
    }

    fn moment(&self) -> Moment<'_> {
        Moment::of(&self.sitting, &self.pacing, &self.hand)
    }

    /// Gives the sitting a command, from whatever source, and shows what comes of it.
    pub fn order(&mut self, command: Command, context: &mut Context) {
        for event in context.check(self.sitting.apply(command)).unwrap_or_default() {
            self.show(event, context);
        }
    }

    fn show(&mut self, event: Event, context: &mut Context) {
        let game = self.sitting.game();
        if !matches!(event, Event::Stored(..)) {
            self.changes += 1;
            self.hand = Hand::default();
        }
        match event {
            Event::Chose { lineup, offer, option, mattered } => {
                let odds = &self.sitting.board().odds;
                self.coach.comment(odds, (lineup, offer), mattered.then_some(option), context);
            }
            Event::Moved { before, made, was_thrown } => {
                let animation = Animation::new(game, before, *made, context.now, context.speed);
                let animation = if was_thrown { animation.resumed() } else { animation };
                self.pacing.set_off(animation, &self.sitting);
                self.known.look_ahead(&self.sitting, context);
                if !self.sitting.is_live() {
                    self.coach.fall_silent();
                }
                self.keep(context);
                if context.speed == Speed::Instant {
                    self.land(context);
                }
            }
            Event::StoppedShort => {
                self.pacing.stop_short(game, context);
                self.keep(context);
            }
            Event::Jumped { bots_wait } => {
                self.pacing.jump(bots_wait, context);
                self.coach.fall_silent();
                if self.pacing.take_save_due(&self.sitting, context.now) {
                    self.keep(context);
                }
                self.arrive(context);
            }
            Event::Began => {
                self.pacing = Pacing::new(context);
                self.known = Known::new(&self.sitting, self.known.whole_game, context);
                self.coach = Coaching::new(context);
                self.looking = Looking::default();
            }
            Event::Stored(what, outcome) => context.stored(what, outcome),
        }
    }

    /// Brings the figures to the game's present state.
    fn arrive(&mut self, context: &Context) {
        self.known.arrive(&self.sitting, context);
        self.looking.hides_review = false;
        self.looking.page = ReviewPage::default();
    }

    /// Ends the animation. Gives whether there was one.
    fn land(&mut self, context: &Context) -> bool {
        let was_animated = self.pacing.land(self.sitting.game(), context);
        if was_animated {
            self.arrive(context);
        }
        was_animated
    }

    fn advance_time(&mut self, context: &mut Context) -> Option<Duration> {
        if self.pacing.pass_time(context.now) {
            self.land(context);
        }
        // The opening's chances go into the wins.
        if self.pacing.animation.is_none()
            && self.known.catch_up_with_opening(&self.sitting, context)
            && self.sitting.game().now.is_decided()
        {
            self.keep(context);
            self.known.review_again(&self.sitting, context);
        }
        if let Some(steps) = self.pacing.take_steps_due(&self.sitting, context) {
            self.order(Command::Skip(steps), context);
            if self.sitting.is_at_end() {
                self.pacing.stop_finishing(self.sitting.game(), context);
            }
        }
        if self.can_a_bot_play() && self.pacing.is_bot_due() {
            self.order(Command::Roll, context);
        }
        self.coach.think_ahead(&Moment::of(&self.sitting, &self.pacing, &self.hand), context);
        self.pacing.pause(self.can_a_bot_play())
    }

    /// Where markers meet, an expert needs the race that the opening solves.
    fn can_a_bot_play(&self) -> bool {
        self.sitting.is_bots_turn()
            && !(self.known.is_solving_the_opening() && self.sitting.has_expert())
    }

    /// Any key ends what is moving. Gives whether that uses the key up.
    fn cut_short(&mut self, context: &mut Context) -> bool {
        let was_celebrating = self.pacing.celebration.take().is_some();
        self.pacing.tumble = None;
        let was_animated = self.land(context);
        let was_finishing = self.pacing.stop_finishing(self.sitting.game(), context);
        if was_finishing {
            self.keep(context);
        }
        // A key that hurries a move must not make a choice, or give an answer, unseen.
        let is_asking = self.moment().asked().is_some() || self.moment().question().is_some();
        was_finishing || was_celebrating || (was_animated && is_asking)
    }

    pub fn begin(&mut self, board: OpenBoard, seating: Seating, context: &mut Context) {
        if board.odds.board() != self.sitting.game().board() {
            context.notice = board.warning().or(context.notice.take());
        }
        self.order(Command::Begin(board, seating), context);
        self.mention_the_game_before(context);
    }

    pub fn take_up(&mut self, mut resumed: Resumed, context: &mut Context) {
        context.notice = resumed.notice.take().or(resumed.board.warning());
        self.order(Command::TakeUp(resumed), context);
        self.mention_the_game_before(context);
    }

    fn mention_the_game_before(&self, context: &mut Context) {
        if self.sitting.can_resume() && context.notice.is_none() {
            context.say("The game before this is kept: r goes back to it.");
        }
    }

    /// The end's pop-up, unless it has been put away.
    fn review(&self) -> Option<&Review> {
        let is_shown = !self.looking.hides_review && self.looking.zoom.is_none();
        self.known.review.as_ref().filter(|_| is_shown)
    }

    /// The wins may have been cleared meanwhile.
    pub fn come_back(&mut self, context: &Context) {
        if self.known.review.is_some() {
            self.known.review_again(&self.sitting, context);
        }
    }

    pub fn keep(&mut self, context: &mut Context) {
        let opening = self.known.opening.as_ref().and_then(Task::value).cloned();
        self.order(Command::Keep(opening), context);
    }
}

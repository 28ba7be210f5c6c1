//! The coach: a hint before a choice, or a remark after it.

use std::rc::Rc;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::moment::Moment;
use crate::board::model::Offer;
use crate::board::odds::advice::Measure;
use crate::board::rules::Lineup;
use crate::play::game::Game;
use crate::play::game::coach::{self, Coach};
use crate::play::store::settings::CoachMode;
use crate::tui::context::Context;
use crate::tui::paint::{Painter, wrap};
use crate::tui::worker::Task;
use crate::{Odds, Result, Square};

/// The share of the usual effort that advice may take.
const EFFORT: f64 = 0.03;
/// About the longest remark, for which there is always room, so that the panels stay put.
const USUAL_LENGTH: u16 = 125;

struct Counsel {
    words: String,
    /// For a remark: whose choice it was.
    seat: Option<usize>,
    /// For a hint: each option's figure, and whether it is as good as any.
    figures: Vec<(String, bool)>,
}

impl Counsel {
    fn new(coach: &Coach, chosen: Option<usize>) -> Self {
        let advice = coach.advice;
        let options = 0..coach.advice.options.len();
        let mut words = chosen.map_or_else(|| coach.hint(), |chosen| coach.remark(chosen));
        if advice.measure == Measure::Turns && coach.lineup.markers.len() > 1 {
            words += " The race is only simulated, so this goes by turns.";
        }
        let places = coach::places(advice, options.clone()).min(2);
        let figure = |option| (coach::figure(advice, option, places), advice.loss(option) == 0.0);
        Self {
            words,
            seat: chosen.map(|_| advice.mover),
            figures: options.filter(|_| chosen.is_none()).map(figure).collect(),
        }
    }
}

/// A choice, in its position.
type Dilemma = (Lineup, Offer);
/// A hint that is on screen is still the open choice's, so the two share it.
type Consultation = Rc<Task<Result<Counsel>>>;

pub struct Coaching {
    /// What is on screen.
    counsel: Option<Consultation>,
    /// For the open choice.
    hint: Option<(Dilemma, Consultation)>,
    pub mode: CoachMode,
}

fn consult(
    odds: &Arc<Odds>,
    (lineup, offer): Dilemma,
    chosen: Option<usize>,
    context: &Context,
) -> Consultation {
    Rc::new(context.worker.ask(odds, move |odds, effort| {
        let advice = odds.advice(&lineup, &offer, &effort.scaled(EFFORT))?;
        let coach = Coach { model: odds.model(), lineup: &lineup, offer: &offer, advice: &advice };
        Ok(Counsel::new(&coach, chosen))
    }))
}

impl Coaching {
    pub fn new(context: &Context) -> Self {
        Self { counsel: None, hint: None, mode: context.coach }
    }

    pub fn say(&mut self, words: String) {
        self.counsel =
            Some(Task::done(Ok(Counsel { words, seat: None, figures: Vec::new() })).into());
    }

    pub fn fall_silent(&mut self) {
        self.counsel = None;
    }

    /// The hint is worked out while the player thinks, so that it is there when it is asked for.
    pub fn think_ahead(&mut self, moment: &Moment, context: &Context) {
        self.mode = context.coach;
        if self.mode != CoachMode::Off {
            self.prepare_hint(moment, context);
        }
    }

    fn prepare_hint(&mut self, moment: &Moment, context: &Context) {
        let choice = moment.open_offer().map(|offer| (moment.game.now.lineup.clone(), offer));
        if self.hint.as_ref().map(|(choice, _)| choice) != choice.as_ref() {
            self.hint =
                choice.map(|choice| (choice.clone(), consult(moment.odds, choice, None, context)));
        }
    }

    pub fn give_hint(&mut self, moment: &Moment, context: &mut Context) {
        if context.coach == CoachMode::Off && moment.sitting.is_live() {
            return context.say("The coach is off. A new game's set-up turns it on.");
        }
        self.prepare_hint(moment, context);
        match &self.hint {
            Some((_, hint)) => self.counsel = Some(hint.clone()),
            None => context.say("There is nothing to choose just now."),
        }
    }

    /// `chosen` is `None` where the options all did the same.
    pub fn comment(
        &mut self,
        odds: &Arc<Odds>,
        choice: Dilemma,
        chosen: Option<usize>,
        context: &Context,
    ) {
        self.hint = None;
        let speaks = context.coach == CoachMode::Always && chosen.is_some();
        self.counsel = speaks.then(|| consult(odds, choice, chosen, context));
    }

    /// The option's figure and whether it is the best, once a hint has been asked for.
    pub fn hinted(&self, option: usize) -> Option<(&str, bool)> {
        let (figure, is_best) = self.counsel.as_ref()?.value()?.figures.get(option)?;
        Some((figure, *is_best))
    }

    /// Whether the figures of that square would give the answer to an open choice away.
    pub fn is_secret(&self, moment: &Moment, square: Option<Square>) -> bool {
        let now = &moment.game.now;
        let board = moment.game.board();
        let is_movers =
            square.is_some_and(|square| board.stands_for(square) == now.square(now.mover()));
        let tells = |offer: Offer| offer != Offer::Dice || is_movers;
        self.hinted(0).is_none() && moment.sitting.asking().is_some_and(tells)
    }

    pub fn words(&self) -> Option<String> {
        Some(match self.counsel.as_ref()?.get() {
            Some(Ok(counsel)) => counsel.words.clone(),
            Some(Err(error)) => format!("No advice: {}.", error.brief()),
            None => "Thinking…".into(),
        })
    }

    pub fn height(&self, moment: &Moment, width: u16) -> u16 {
        let speaks = self.mode == CoachMode::Always
            && moment.sitting.is_live()
            && moment.game.board().has_choices();
        let usual = speaks.then(|| USUAL_LENGTH.div_ceil(width.max(1)));
        let needed = self.words().map(|words| wrap(&words, width).len() as u16);
        usual.max(needed).map_or(0, |lines| lines + 1)
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect, game: &Game) {
        let seat = self.counsel.as_ref().and_then(|task| task.value()?.seat);
        let about = seat.map(|seat| format!("on {}'s last choice", game.players[seat].name));
        let asides = about.as_deref().map(|about| [about, "on the last choice"]);
        let body = painter.section(area, "Coach", asides.as_slice().as_flattened());
        let waiting = "After each choice, I will tell you how good it was.";
        match self.words() {
            Some(words) => painter.paragraph(body, &words, painter.theme.accent),
            None => painter.paragraph(body, waiting, painter.theme.muted),
        };
    }
}

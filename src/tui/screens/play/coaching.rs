//! The coach: a hint before a choice, or a remark after it.

use ratatui::layout::Rect;

use super::Play;
use crate::board::model::Offer;
use crate::board::odds::advice::Measure;
use crate::play::game::coach::{self, Coach};
use crate::play::store::settings::Coaching;
use crate::tui::context::Context;
use crate::tui::paint::{Painter, wrap};
use crate::tui::worker::Task;
use crate::{Result, Square};

/// The share of the usual effort that advice may take.
const EFFORT: f64 = 0.03;
/// About the longest remark, for which there is always room, so that the panels stay put.
const USUAL_LENGTH: u16 = 125;

pub struct Counsel {
    words: String,
    /// For a remark: whose choice it was.
    seat: Option<usize>,
    /// For a hint: each option's figure, and whether it is as good as any.
    figures: Vec<(String, bool)>,
}

impl Counsel {
    pub fn saying(words: String) -> Task<Result<Self>> {
        Task::done(Ok(Self { words, seat: None, figures: Vec::new() }))
    }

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

impl Play {
    fn consult(
        &self,
        offer: Offer,
        chosen: Option<usize>,
        context: &Context,
    ) -> Task<Result<Counsel>> {
        let lineup = self.game().now.lineup.clone();
        context.worker.ask(self.odds(), move |odds, effort| {
            let advice = odds.advice(&lineup, &offer, &effort.scaled(EFFORT))?;
            let coach =
                Coach { model: odds.model(), lineup: &lineup, offer: &offer, advice: &advice };
            Ok(Counsel::new(&coach, chosen))
        })
    }

    /// The hint is worked out while the player thinks, so that it is there when it is asked for.
    pub(super) fn prepare_hint(&mut self, context: &Context) {
        let lineup = &self.game().now.lineup;
        let choice = self.open_offer().map(|offer| (lineup.clone(), offer));
        if self.known.hint.as_ref().map(|(choice, _)| choice) != choice.as_ref() {
            self.known.hint =
                choice.map(|choice| (choice.clone(), self.consult(choice.1, None, context)));
        }
    }

    pub(super) fn ask_for_hint(&mut self, context: &mut Context) {
        if context.coach == Coaching::Off && self.sitting.is_live() {
            return context.say("The coach is off. A new game's set-up turns it on.");
        }
        self.prepare_hint(context);
        match self.known.hint.take() {
            Some((_, hint)) => self.known.counsel = Some(hint),
            None => context.say("There is nothing to choose just now."),
        }
    }

    /// Before the choice is made, since it speaks of that position.
    pub(super) fn comment_on(&mut self, offer: Offer, chosen: usize, context: &Context) {
        self.known.hint = None;
        let speaks = context.coach == Coaching::Always && self.game().matters(&offer);
        self.known.counsel = speaks.then(|| self.consult(offer, Some(chosen), context));
    }

    /// The option's figure and whether it is the best, once a hint has been asked for.
    pub(super) fn hinted(&self, option: usize) -> Option<(&str, bool)> {
        let (figure, is_best) = self.known.counsel.as_ref()?.value()?.figures.get(option)?;
        Some((figure, *is_best))
    }

    /// Whether the figures of that square would give the answer to an open choice away.
    pub(super) fn is_secret(&self, square: Option<Square>) -> bool {
        let now = &self.game().now;
        let board = self.game().board();
        let is_movers =
            square.is_some_and(|square| board.stands_for(square) == now.square(now.mover()));
        let tells = |offer: Offer| offer != Offer::Dice || is_movers;
        self.hinted(0).is_none() && self.sitting.asking().is_some_and(tells)
    }

    pub(super) fn counsel(&self) -> Option<String> {
        Some(match self.known.counsel.as_ref()?.get() {
            Some(Ok(counsel)) => counsel.words.clone(),
            Some(Err(error)) => format!("No advice: {}.", error.brief()),
            None => "Thinking…".into(),
        })
    }

    pub(super) fn coach_height(&self, width: u16) -> u16 {
        let speaks = self.coaching == Coaching::Always
            && self.sitting.is_live()
            && self.game().board().has_choices();
        let usual = speaks.then(|| USUAL_LENGTH.div_ceil(width.max(1)));
        let needed = self.counsel().map(|words| wrap(&words, width).len() as u16);
        usual.max(needed).map_or(0, |lines| lines + 1)
    }

    pub(super) fn draw_coach(&self, painter: &mut Painter, area: Rect) {
        let seat = self.known.counsel.as_ref().and_then(|task| task.value()?.seat);
        let about = seat.map(|seat| format!("on {}'s last choice", self.game().players[seat].name));
        let asides = about.as_deref().map(|about| [about, "on the last choice"]);
        let body = painter.section(area, "Coach", asides.as_slice().as_flattened());
        match self.counsel() {
            Some(words) => painter.paragraph(body, &words, painter.theme.accent),
            None => painter.paragraph(
                body,
                "After each choice, I will tell you how good it was.",
                painter.theme.muted,
            ),
        };
    }
}

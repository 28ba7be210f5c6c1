//! The faults and warnings that only the chain can show.

use std::sync::Arc;

use super::{Odds, Unit};
use crate::base::report::{Fault, MOST_SHOWN, Place, Report};
use crate::base::source::Source;
use crate::base::text::{decimal, list, percent, quoted};
use crate::board::effects::NO_ANSWER_YET;
use crate::board::file::draft::Draft;
use crate::board::file::key::Key;
use crate::board::model::Model;
use crate::board::{Board, Jumping, Meet};
use crate::{Error, Result};

/// A mean above this many rolls earns a warning.
const VERY_LONG: f64 = 10_000.0;

/// A board that can be won, with where it was written. That is quick to tell, unlike its best plan.
pub struct Winnable {
    pub draft: Draft,
    pub model: Model,
}

/// The same with its best plan.
pub struct Checked {
    pub draft: Draft,
    pub model: Arc<Model>,
}

impl Winnable {
    pub fn new(draft: Draft) -> Result<Self> {
        let model = Model::unplanned(draft.build()?);
        if model.can_be_won() {
            return Ok(Self { draft, model });
        }
        let goal = model.board().goal;
        let furthest = model.furthest();
        let message =
            format!("the goal, {goal}, cannot be reached: no marker gets past square {furthest}");
        let help = "look at the snakes and `lose` squares just above it, and at the die and the `overshoot` rule";
        let fault = Fault::new(draft.goal_place(), message, help);
        Err(Error::invalid(&draft.source, vec![fault]))
    }

    pub fn read(source: Source) -> Result<Self> {
        Self::new(Draft::read(source)?)
    }

    pub fn board(&self) -> &Board {
        self.model.board()
    }

    pub fn planned(self) -> Result<Checked> {
        Ok(Checked { draft: self.draft, model: Arc::new(self.model.with_best_plan()?) })
    }
}

impl Checked {
    pub fn new(draft: Draft) -> Result<Self> {
        Winnable::new(draft)?.planned()
    }

    pub fn read(source: Source) -> Result<Self> {
        Self::new(Draft::read(source)?)
    }

    pub fn board(&self) -> &Board {
        self.model.board()
    }

    pub fn solve(&self) -> Result<Odds> {
        Odds::solve(self.model.clone())
    }

    /// How many squares there are to get stuck on, and jumps that nobody rides.
    pub fn flaws(&self) -> usize {
        let unridden = self.model.ridden().into_iter().filter(|is_ridden| !is_ridden);
        self.model.traps().len() + unridden.count()
    }

    pub fn warnings(&self, odds: &Odds) -> Report {
        let draft = &self.draft;
        let board = self.board();
        let mut warnings = draft.doubts.clone();
        if let Some(doubt) = self.model.doubt() {
            let help =
                "the figures are exact for the plan that was found; `advise` shows its choices";
            warnings.push(Fault::new(draft.goal_place(), doubt, help));
        }
        let traps = self.model.traps();
        if let Some(Ok(fate)) = (!traps.is_empty()).then(|| odds.fate(board.start)) {
            let share = percent(fate.stuck.max(f64::MIN_POSITIVE), 1);
            let traps = list(traps, "or");
            let message = match (board.has_choices(), fate.stuck > 0.0) {
                (false, _) => format!("a lone marker gets stuck in {share} of games, on {traps}"),
                (true, true) => format!(
                    "a marker can get stuck on {traps}, and with the best plan it does in {share} of games"
                ),
                (true, false) => format!("a poor choice can leave a marker stuck on {traps}"),
            };
            let help = "no rolls lead from there to the goal, so a player who lands there is out";
            warnings.push(Fault::new(draft.goal_place(), message, help));
        }
        for (jump, ridden) in board.jumps.iter().zip(self.model.ridden()) {
            let (message, help) = match ridden {
                _ if jump.from == board.start => (
                    format!("{jump} begins on the start square"),
                    "a marker placed there does not ride it at once; start on a square before it",
                ),
                false => (format!("no marker can reach {jump}"), "move it, or remove it"),
                true => continue,
            };
            // Looking up a place takes a search, and only the first are shown.
            let is_shown = warnings.len() < MOST_SHOWN;
            let place = if is_shown { draft.jump_place(jump.from) } else { Place::Nowhere };
            warnings.push(Fault::new(place, message, help));
        }
        if !board.questions.is_empty() && !board.asks() {
            let help = "set `quiz` to `ladders`, `snakes` or `both`, on a board that has some; or add a question square";
            let message = "no square asks this board's questions";
            warnings.push(Fault::new(draft.place_of(Key::Quiz), message, help));
        }
        for question in board.questions.iter().filter(|question| question.answer == NO_ANSWER_YET) {
            let message = format!("the question {} has no answer yet", quoted(&question.ask));
            warnings.push(Fault::new(Place::Nowhere, message, "type it in place of the `?`"));
        }
        if board.rules.meet == Meet::Swap
            && board.rules.jumping == Jumping::NextTurn
            && !board.jumps.is_empty()
        {
            let message = "two players can swap on one jump for ever, since each ride puts the other on its start";
            let help = "set `jumping` to `chain` or `once`";
            warnings.push(Fault::new(draft.place_of(Key::Meet), message, help));
        }
        let drawn = |deck: &String| board.effects.values().any(|effect| effect.draws_from(deck));
        for (deck, cards) in draft.decks.iter().filter(|(deck, _)| !drawn(deck)) {
            let help = format!(
                "under `[effects]`, give a square `{{ draw = {} }}`",
                toml::Value::from(deck.as_str())
            );
            let place = cards.first().map_or(Place::Nowhere, |card| card.place);
            let message = format!("no square draws from the deck {}", quoted(deck));
            warnings.push(Fault::new(place, message, help));
        }
        let mean = odds.game_mean(Unit::Rolls);
        if mean > VERY_LONG {
            let message = format!("a game takes {} rolls on average", decimal(mean, 0));
            let help = "for a game that people can finish, add ladders or lower `goal`";
            warnings.push(Fault::new(draft.goal_place(), message, help));
        }
        Report::warnings(&draft.source, warnings)
    }
}

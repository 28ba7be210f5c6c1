//! The first-step equation of the square under the cursor: for the rolls left, or for a chance.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::lengths::shade_by_mean;
use super::{LabAction, Lens};
use crate::base::text::{list, percent};
use crate::board::{JumpKind, Square};
use crate::draw::theme::{Theme, blend};
use crate::markov::{Equation, Fractions, StateId, Trial};
use crate::study::lesson::{Exhibit, Unknown};
use crate::tui::keys::{Binding, bind};
use crate::tui::paint::{Painter, wrap};
use crate::tui::widgets::inspector::{ExactRolls, exact_rolls};
use crate::tui::widgets::working::Working;
use crate::tui::worker::{Task, Worker};
use crate::{Odds, Question, Result, Unit};

/// Fractions of a chance are worked out on a board of so many moves.
const EXACT_MOVES: usize = 2000;
const MEANING: &str =
    "One roll now, plus the rolls left from wherever it leads, weighted by their chances.";

pub enum Equations {
    Means { fractions: ExactRolls, longest: f64 },
    Chances(Task<Result<Chances>>),
}

pub struct Chances {
    trial: Trial,
    /// By state.
    values: Vec<f64>,
    fractions: Option<Fractions>,
}

impl Chances {
    fn new(odds: &Odds, question: &Question) -> Result<Self> {
        let trial = question.trial(odds.model())?;
        let fractions = (odds.model().move_count() <= EXACT_MOVES)
            .then(|| trial.exact_chances().ok())
            .flatten();
        Ok(Self { values: trial.chances()?, fractions, trial })
    }
}

/// Unless another was chosen, it is to win; or where that is certain, to win without a snake.
fn question(exhibit: &Exhibit) -> Question {
    let heads = exhibit.odds.board().jumps_of(JumpKind::Snake).map(|snake| snake.from);
    let avoid = heads.filter(|_| !exhibit.odds.model().has_outs()).collect();
    exhibit.question.clone().unwrap_or(Question { avoid, ..Question::default() })
}

/// The two lists of a question.
#[derive(Clone, Copy)]
pub enum Aim {
    Reach,
    Avoid,
}

/// Puts the cursor's square on one list and takes it off the other, or takes it off again.
pub fn toggle(exhibit: &mut Exhibit, aim: Aim) {
    let square = exhibit.cursor;
    let Question { reach, avoid, .. } = exhibit.question.get_or_insert_default();
    let (own, other) = match aim {
        Aim::Reach => (reach, avoid),
        Aim::Avoid => (avoid, reach),
    };
    other.retain(|&listed| listed != square);
    if own.contains(&square) {
        own.retain(|&listed| listed != square);
    } else {
        own.push(square);
    }
    exhibit.question.take_if(|question| *question == Question::default());
    exhibit.unknown = Unknown::Chance;
}

fn chance_in_words(exhibit: &Exhibit) -> String {
    let Question { reach, avoid, .. } = question(exhibit);
    let goal = if reach.is_empty() {
        "reaching the goal".into()
    } else {
        format!("touching {}", list(reach, "or"))
    };
    match avoid.len() {
        _ if exhibit.question.is_some() => {
            let before = (!avoid.is_empty()).then(|| format!(" before {}", list(avoid, "or")));
            format!(
                "h: the chance of {goal}{}, counted from the next roll.",
                before.unwrap_or_default()
            )
        }
        0 => format!("h: the chance of {goal}."),
        _ => format!("h: the chance of {goal} without meeting a snake."),
    }
}

impl Equations {
    pub fn new(exhibit: &Exhibit, worker: &Worker) -> Self {
        if exhibit.unknown == Unknown::Mean {
            return Self::Means {
                fractions: exact_rolls(worker, &exhibit.odds),
                longest: exhibit.odds.longest(Unit::Rolls),
            };
        }
        let question = question(exhibit);
        Self::Chances(worker.ask(&exhibit.odds, move |odds, _| Chances::new(odds, &question)))
    }

    fn equation(&self, exhibit: &Exhibit) -> Option<Equation> {
        let model = exhibit.odds.model();
        let from = model.on(exhibit.cursor);
        match self {
            Self::Means { .. } => Some(Equation::for_mean(model.chain(), from)),
            Self::Chances(chances) => Some(chances.value()?.trial.equation(from)),
        }
    }
}

impl Lens for Equations {
    fn title(&self, exhibit: &Exhibit) -> String {
        match self {
            Self::Means { .. } => format!("Rolls left from square {}", exhibit.cursor),
            Self::Chances(_) => format!("Hitting chance from square {}", exhibit.cursor),
        }
    }

    fn about(&self) -> &'static str {
        "m(s) is the expected number of rolls left on square s: one roll, plus the average of m \
         over where that roll leads. A hitting chance h(s) is such an average too, where a roll \
         that succeeds counts 1, and one that fails 0."
    }

    fn bindings(&self) -> Vec<Binding<LabAction>> {
        let is_chance = matches!(self, Self::Chances(_));
        vec![
            bind("e", &[LabAction::NextUnknown], "equation", "rolls left, or a hitting chance"),
            bind("t", &[LabAction::Toggle(Aim::Reach)], "target", "a square to reach")
                .in_footer(is_chance),
            bind("x", &[LabAction::Toggle(Aim::Avoid)], "avoid", "a square to avoid")
                .in_footer(is_chance),
        ]
    }

    fn follows_cursor(&self) -> bool {
        true
    }

    fn lit(&self, exhibit: &Exhibit) -> Vec<Square> {
        let states = self.equation(exhibit).unwrap_or_default().terms.into_keys();
        states.map(|state| exhibit.odds.model().square(state)).collect()
    }

    fn shade(
        &self,
        square: Square,
        exhibit: &Exhibit,
        theme: &Theme,
        width: usize,
    ) -> Option<(Color, String)> {
        let model = exhibit.odds.model();
        let chances = match self {
            Self::Means { longest, .. } => {
                return shade_by_mean(&exhibit.odds, *longest, square, theme, width);
            }
            Self::Chances(chances) => chances.value()?,
        };
        let is_in_play =
            model.board().holds_marker(square) && model.end(model.on(square)).is_none();
        let chance = chances.values[model.on(square)];
        is_in_play.then(|| (blend(theme.square, theme.bar, 0.6 * chance), percent(chance, 0)))
    }

    fn draw(&self, painter: &mut Painter, mut area: Rect, exhibit: &Exhibit) {
        let Exhibit { odds, cursor, .. } = exhibit;
        let model = odds.model();
        let theme = painter.theme;
        let state = model.on(*cursor);
        let (letter, values, fractions, meaning) = match self {
            Self::Means { fractions, .. } => {
                ('m', odds.means(Unit::Rolls), fractions.value(), MEANING.into())
            }
            Self::Chances(task) => match task.value() {
                Some(chances) => {
                    ('h', &chances.values[..], chances.fractions.as_ref(), chance_in_words(exhibit))
                }
                None => {
                    painter.ready(area, task.get());
                    return;
                }
            },
        };
        if model.square(state) != *cursor {
            let words = format!("No marker rests on {cursor}: it leads to {}.", model.state(state));
            area = painter.paragraph(area, &words, theme.muted);
        }
        if model.end(state).is_some() {
            let figure = if letter == 'm' { "m is 0: the" } else { "The" };
            painter.paragraph(area, &format!("{figure} game is over here."), Style::new().bold());
            return;
        }
        let fractions = fractions.filter(|fractions| fractions.are_short());
        let working = Working {
            state,
            equation: self.equation(exhibit).unwrap_or_default(),
            unknown: &|state| format!("{letter}({})", model.state(state)),
            value: &|state: StateId| {
                (values[state], fractions.map(|fractions| fractions.get(state)))
            },
        };
        area = working.draw(painter, area);
        if usize::from(area.height) >= wrap(&meaning, area.width).len() {
            painter.caption(area, &meaning, theme.muted);
        }
    }
}

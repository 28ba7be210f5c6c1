//! The cursor's equation: for mean steps, for a hitting chance, or for balance.

use dashu_ratio::RBig;
use ratatui::layout::Rect;

use super::{ChainAction, EXACT_STATES, Lens, ask};
use crate::base::text::{clip_name, spell};
use crate::chain::hitting::Unknowns;
use crate::draw::scene::diagram::Emphasis;
use crate::markov::{Equation, StateId};
use crate::study::lesson::{ChainExhibit, Unknown};
use crate::tui::keys::{Binding, bind};
use crate::tui::paint::Painter;
use crate::tui::widgets::working::Working;
use crate::tui::worker::{Task, Worker};
use crate::{MarkovChain, Result};

pub struct Equations {
    unknown: Unknown,
    /// Where a walk is to get to, and where it must not go first.
    reach: Vec<StateId>,
    avoid: Option<StateId>,
    solved: Task<Result<Unknowns>>,
}

fn stationary(chain: &MarkovChain, exact: bool) -> Result<Unknowns> {
    let fractions = exact.then(|| chain.exact_figures().ok()).flatten();
    Ok(Unknowns {
        values: chain.figures()?.stationary,
        fractions: fractions.map(|figures| figures.stationary),
    })
}

impl Equations {
    pub fn new(exhibit: &ChainExhibit, worker: &Worker) -> Self {
        let chain = &exhibit.chain;
        let unknown = exhibit.unknown;
        let avoid = exhibit.avoid.filter(|_| unknown == Unknown::Chance);
        let mut recurrent = chain.recurrent();
        let reach = match exhibit.reach {
            Some(state) => vec![state],
            None if unknown == Unknown::Mean && recurrent.len() < chain.len() => recurrent,
            None => {
                recurrent.retain(|&state| Some(state) != avoid);
                Vec::from_iter(recurrent.pop())
            }
        };
        let goals = reach.clone();
        let exact = chain.len() <= EXACT_STATES;
        let solved = ask(exhibit, worker, move |chain| match unknown {
            Unknown::Mean => Ok(chain.hitting(&goals, None, exact)?.means),
            Unknown::Chance => Ok(chain.hitting(&goals, avoid, exact)?.chances),
            Unknown::Balance => stationary(chain, exact),
        });
        Self { unknown, reach, avoid, solved }
    }

    fn equation(&self, chain: &MarkovChain, state: StateId) -> Equation {
        let is_there = self.reach.contains(&state);
        let row = || chain.transitions.row(state).fractions().collect();
        match self.unknown {
            Unknown::Balance => chain.transitions.balance(state),
            Unknown::Mean if is_there => Equation::default(),
            Unknown::Mean => Equation { constant: RBig::ONE, terms: row() },
            Unknown::Chance if is_there => Equation { constant: RBig::ONE, ..Equation::default() },
            Unknown::Chance if self.avoid == Some(state) => Equation::default(),
            Unknown::Chance => Equation { constant: RBig::ZERO, terms: row() },
        }
    }

    fn letter(&self) -> char {
        match self.unknown {
            Unknown::Mean => 'm',
            Unknown::Chance => 'h',
            Unknown::Balance => 'π',
        }
    }

    fn meaning(&self, chain: &MarkovChain) -> String {
        let goal = if self.reach.len() > 3 {
            "a closed class".into()
        } else {
            chain.named(&self.reach, "or")
        };
        let before =
            self.avoid.map(|state| format!(" before {}", chain.names[state])).unwrap_or_default();
        match self.unknown {
            Unknown::Mean => format!("m: the mean steps to {goal}."),
            Unknown::Chance if self.reach.is_empty() => "Choose a state to reach, with t.".into(),
            Unknown::Chance => format!("h: the chance of ever reaching {goal}{before}."),
            Unknown::Balance if chain.classes.closed().count() > 1 => {
                "π: each closed class's stationary law.".into()
            }
            Unknown::Balance => {
                "π: the stationary law. A state's share is what flows into it.".into()
            }
        }
    }
}

impl Lens for Equations {
    fn title(&self, _exhibit: &ChainExhibit) -> String {
        match self.unknown {
            Unknown::Mean => "Equations: mean steps",
            Unknown::Chance => "Equations: hitting chance",
            Unknown::Balance => "Equations: balance",
        }
        .into()
    }

    fn about(&self) -> &'static str {
        "Mean steps and hitting chances look one step ahead, along the arrows out of a state. \
         Balance looks one step back, along the arrows into it. Of all solutions, the hitting \
         chances are the least that are not negative, and the stationary law adds up to 1."
    }

    fn bindings(&self) -> Vec<Binding<ChainAction>> {
        use ChainAction::*;
        vec![
            bind(
                "e",
                &[NextUnknown],
                "equation",
                "the next of mean steps, hitting chance and balance",
            ),
            bind("t", &[Reach], "target", "make the cursor's state the one to reach")
                .in_footer(self.unknown != Unknown::Balance),
            bind("x", &[Avoid], "avoid", "for a hitting chance: avoid the cursor's state")
                .in_footer(self.unknown == Unknown::Chance),
        ]
    }

    fn emphasis(&self, exhibit: &ChainExhibit) -> Emphasis {
        let chain = &exhibit.chain;
        let cursor = exhibit.cursor;
        let ends = |other| {
            if self.unknown == Unknown::Balance { (other, cursor) } else { (cursor, other) }
        };
        let shades = self.solved.value().map(|solved| {
            let most = solved
                .values
                .iter()
                .copied()
                .filter(|value| value.is_finite())
                .fold(f64::MIN_POSITIVE, f64::max);
            let shade = |(value, fraction): (f64, Option<RBig>)| match value {
                f64::INFINITY => (0.0, "inf".into()),
                _ => (value / most, spell(value, fraction.as_ref(), 5)),
            };
            chain.ids().map(|state| shade(solved.of(state))).collect()
        });
        let lit = self.equation(chain, cursor).terms.into_keys().map(ends).collect();
        Emphasis {
            cursor: Some(cursor),
            lit,
            shades: shades.unwrap_or_default(),
            ..Emphasis::default()
        }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &ChainExhibit) {
        let Some(solved) = self.solved.value() else {
            painter.ready(area, self.solved.get());
            return;
        };
        let chain = &exhibit.chain;
        let state = exhibit.cursor;
        let area = painter.caption(area, &self.meaning(chain), painter.theme.muted);
        let unknown =
            &|state: StateId| format!("{}({})", self.letter(), clip_name(&chain.names[state], 12));
        Working {
            state,
            equation: self.equation(chain, state),
            unknown,
            value: &|state| solved.of(state),
        }
        .draw(painter, area);
    }
}

//! The cursor's equation: for the mean steps, for a hitting chance, or for balance.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::board::shade_by_mean;
use super::{LabAction, Lens, Shading};
use crate::base::text::{capitalised, clip_name, list, percent};
use crate::board::Square;
use crate::draw::scene::diagram::Emphasis;
use crate::draw::theme::{Theme, blend};
use crate::markov::StateId;
use crate::study::{self, Equations, Exactness, Exhibit, Site, Subject, Unknown};
use crate::tui::keys::{Binding, bind};
use crate::tui::paint::{Painter, wrap};
use crate::tui::widgets::working::ShownEquation;
use crate::tui::worker::{Task, Worker};
use crate::{MarkovChain, Question, Result, Unit};

pub struct EquationsView {
    solved: Task<Result<Equations>>,
    /// On a board, the most rolls left from any square.
    longest: f64,
}

impl EquationsView {
    pub fn new(exhibit: &Exhibit, worker: &Worker) -> Self {
        let unknown = exhibit.unknown;
        let asked = exhibit.question.clone();
        let solved = worker.ask(&exhibit.subject, move |subject, effort| {
            study::equations(subject, unknown, asked.as_ref(), Exactness::WhereShort, effort)
        });
        let longest = exhibit.subject.odds().map_or(0.0, |odds| odds.longest(Unit::Rolls));
        Self { solved, longest }
    }
}

fn meaning_on_a_board(exhibit: &Exhibit, Question { reach, avoid, .. }: &Question) -> String {
    let goal = match reach[..] {
        [] => "reaching the goal".into(),
        _ => format!("touching {}", list(reach, "or")),
    };
    let noun = exhibit.subject.noun();
    if exhibit.unknown == Unknown::Mean {
        format!(
            "One {noun} now, plus the {noun}s left from wherever it leads, weighted by their chances."
        )
    } else if exhibit.question.is_some() {
        format!("h: the chance of {goal}{}, counted from the next {noun}.", before(exhibit, avoid))
    } else if avoid.is_empty() {
        format!("h: the chance of {goal}.")
    } else {
        format!("h: the chance of {goal} without meeting a snake.")
    }
}

fn meaning_on_a_chain(exhibit: &Exhibit, chain: &MarkovChain, question: &Question) -> String {
    let Question { reach, avoid, .. } = question;
    let is_named =
        reach.len() <= 3 || exhibit.question.as_ref().is_some_and(|asked| asked.reach == *reach);
    let goal = if is_named { exhibit.subject.any_of(reach) } else { "a closed class".into() };
    match exhibit.unknown {
        Unknown::Mean => format!("m: the mean steps to {goal}."),
        Unknown::Chance if reach.is_empty() => "Choose a state to reach, with t.".into(),
        Unknown::Chance => {
            format!("h: the chance of ever reaching {goal}{}.", before(exhibit, avoid))
        }
        Unknown::Balance if chain.classes.closed().count() > 1 => {
            "π: each closed class's stationary law.".into()
        }
        Unknown::Balance => "π: the stationary law. A state's share is what flows into it.".into(),
    }
}

fn before(exhibit: &Exhibit, avoid: &[Site]) -> String {
    if avoid.is_empty() {
        String::new()
    } else {
        format!(" before {}", exhibit.subject.any_of(avoid))
    }
}

impl Lens for EquationsView {
    fn title(&self, Exhibit { subject, unknown, cursor, .. }: &Exhibit) -> String {
        let left = capitalised(subject.noun()) + "s left";
        let (on_a_board, on_a_chain) = match unknown {
            Unknown::Mean => (&*left, "mean steps"),
            Unknown::Chance => ("Hitting chance", "hitting chance"),
            Unknown::Balance => ("", "balance"),
        };
        subject.either(
            format!("{on_a_board} from square {cursor}"),
            format!("Equations: {on_a_chain}"),
        )
    }

    fn about(&self, exhibit: &Exhibit) -> &'static str {
        exhibit.subject.either(
            "m(s) is the expected number of rolls left on square s: one roll, plus the average of m \
             over where that roll leads. A hitting chance h(s) is such an average too, where a roll \
             that succeeds counts 1, and one that fails 0.",
            "Mean steps and hitting chances look one step ahead, along the arrows out of a state. \
             Balance looks one step back, along the arrows into it. Of all solutions, the hitting \
             chances are the least that are not negative, and the stationary law adds up to 1.",
        )
    }

    fn bindings(&self, Exhibit { subject, unknown, .. }: &Exhibit) -> Vec<Binding<LabAction>> {
        let is_chance = *unknown == Unknown::Chance;
        let next = subject.either(
            "rolls left, or a hitting chance",
            "the next of mean steps, hitting chance and balance",
        );
        vec![
            bind("e", &[LabAction::NextUnknown], "equation", next),
            bind(
                "t",
                &[LabAction::Reach],
                "target",
                "add the cursor to what is to be reached, or take it off",
            )
            .in_footer(subject.either(is_chance, *unknown != Unknown::Balance)),
            bind("x", &[LabAction::Avoid], "avoid", "the same for what a hitting chance avoids")
                .in_footer(is_chance),
        ]
    }

    fn lit(&self, exhibit: &Exhibit) -> Vec<(StateId, StateId)> {
        let own = exhibit.state();
        let equation = self.solved.value().map(|solved| solved.of(own)).unwrap_or_default();
        let ends =
            |other| if exhibit.unknown == Unknown::Balance { (other, own) } else { (own, other) };
        equation.terms.into_keys().map(ends).collect()
    }

    fn shade(&self, square: Square, exhibit: &Exhibit, theme: &Theme, width: usize) -> Shading {
        let odds = exhibit.subject.odds()?;
        if exhibit.unknown == Unknown::Mean {
            return shade_by_mean(odds, self.longest, square, theme, width);
        }
        let state = odds.model().on(square);
        let is_in_play = odds.board().holds_marker(square) && !exhibit.subject.absorbs(state);
        let chance = self.solved.value()?.solution.values[state];
        is_in_play.then(|| (blend(theme.square, theme.bar, 0.6 * chance), percent(chance, 0)))
    }

    fn emphasise(&self, emphasis: &mut Emphasis, exhibit: &Exhibit) {
        let Some(solved) = self.solved.value() else { return };
        let figures =
            exhibit.subject.sites().map(|site| solved.value(exhibit.subject.state_on(site)));
        let finite = figures.clone().map(|figure| figure.value).filter(|value| value.is_finite());
        let most = finite.fold(f64::MIN_POSITIVE, f64::max);
        emphasis.shades.extend(figures.map(|figure| match figure.value {
            f64::INFINITY => (0.0, "inf".into()),
            value => (value / most, figure.spell(5)),
        }));
    }

    fn draw(&self, painter: &mut Painter, mut area: Rect, exhibit: &Exhibit) {
        let Some(solved) = self.solved.value() else {
            painter.ready(area, self.solved.get());
            return;
        };
        let Exhibit { subject, cursor, unknown, .. } = exhibit;
        let muted = painter.theme.muted;
        let state = exhibit.state();
        let working = ShownEquation {
            state,
            equation: solved.of(state),
            unknown: &|state| {
                format!("{}({})", unknown.letter(), clip_name(&subject.state_name(state), 12))
            },
            value: &|state| solved.value(state),
        };
        if let Subject::Chain(chain) = subject {
            area =
                painter.caption(area, &meaning_on_a_chain(exhibit, chain, &solved.question), muted);
            working.draw(painter, area);
            return;
        }
        if subject.site_of(state) != *cursor {
            let words =
                format!("No marker rests on {cursor}: it leads to {}.", subject.state_name(state));
            area = painter.paragraph(area, &words, muted);
        }
        if subject.absorbs(state) {
            let figure = if *unknown == Unknown::Mean { "m is 0: the" } else { "The" };
            painter.paragraph(area, &format!("{figure} game is over here."), Style::new().bold());
            return;
        }
        area = working.draw(painter, area);
        let meaning = meaning_on_a_board(exhibit, &solved.question);
        if usize::from(area.height) >= wrap(&meaning, area.width).len() {
            painter.caption(area, &meaning, muted);
        }
    }
}

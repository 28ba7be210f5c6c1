//! The board coloured by its best choices, and value iteration finding them a sweep at a time.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::base::text::{clip, counted, decimal, fit, grouped, percent, within};
use crate::board::die::Die;
use crate::board::model::ranking::beats;
use crate::board::model::{Cost, Costs, Model, Offer, Planned, penalty_told};
use crate::board::odds::advice::{Advice, Measure};
use crate::board::{Board, Square, rules};
use crate::draw::theme::{Theme, blend};
use crate::markov::{Effort, StateId};
use crate::play::game::coach::option_name;
use crate::play::game::player::Hue;
use crate::study::Exhibit;
use crate::tui::context::Context;
use crate::tui::keys::{Binding, bind};
use crate::tui::lab::{LabAction, Lens, Shading};
use crate::tui::paint::{Painter, split_top, window};
use crate::tui::worker::{Task, Worker};
use crate::{Error, Odds, Result};

const MOST_SWEEPS: u64 = 10_000;
/// Running stops once the colours are right and the start's turns are this near theirs.
const NEAR: f64 = 0.005;
const NO_CHOICES: &str = "this board has no choices. Try `duel`, or give it some under the rules";

/// The plan after some sweeps, or the best one.
struct Sweep {
    /// What the options are ranked by, and what that makes of each state.
    before: Costs,
    after: Costs,
    /// By square from the first: the best option, where one is chosen.
    best: Vec<Option<usize>>,
    /// The squares whose colour is not yet that of the best plan.
    unsettled: usize,
}

/// Several dice are compared; otherwise the faces of the one are.
fn offer(board: &Board) -> Offer {
    if board.has_several_dice() { Offer::Dice } else { Offer::Faces(board.faces.clone()) }
}

/// The state of a marker that rolls from `square`.
fn rolling_from(model: &Model, square: Square) -> Option<StateId> {
    let board = model.board();
    let state = model.on(square);
    (board.holds_marker(square) && model.end(state).is_none() && !rules::must_ride(board, square))
        .then_some(state)
}

/// A die's name if all of them fit, else its initial if that is its own, else its number.
fn sign(board: &Board, die: usize, width: usize) -> String {
    let names: Vec<_> = board.dice.iter().map(Die::label).collect();
    let initials: HashSet<_> = names.iter().map(|name| name.chars().next()).collect();
    match &names[die] {
        name if names.iter().all(|name| name.width() <= width) => name.clone(),
        name if initials.len() == names.len() => name.chars().take(1).collect(),
        _ => format!("#{}", die + 1),
    }
}

fn color(option: usize, theme: &Theme) -> Color {
    theme.marker(Hue::of_seat(option))
}

impl Sweep {
    /// With no sweeps it is the best plan.
    fn new(model: &Model, sweeps: u64, effort: &Effort) -> Result<Self> {
        let Planned { options, plan } = model.planned().ok_or(Error::refused(NO_CHOICES))?;
        let board = model.board();
        let offer = offer(board);
        let planned = |square| Some(model.planned_option(rolling_from(model, square)?, &offer));
        if sweeps == 0 {
            let best = board.squares().map(planned).collect();
            let costs = &plan.costs;
            return Ok(Self { before: costs.clone(), after: costs.clone(), best, unsettled: 0 });
        }

        let work = (30 * board.size() * board.faces.len() * board.dice.len()) as f64;
        let mut allowance = effort.allow(sweeps as f64, work)?;
        let mut before = Costs::of_ends(options, model.goal());
        for _ in 1..sweeps {
            allowance.spend(work)?;
            before = before.swept(options);
        }
        let chosen = |square| best_so_far(model, rolling_from(model, square)?, &offer, &before);
        let best: Vec<_> = board.squares().map(chosen).collect();
        let unsettled =
            board.squares().zip(&best).filter(|&(square, &best)| best != planned(square)).count();
        Ok(Self { after: before.swept(options), before, best, unsettled })
    }
}

/// An option that only ties is not chosen yet, unless the best plan has a tie there too.
fn best_so_far(model: &Model, state: StateId, offer: &Offer, costs: &Costs) -> Option<usize> {
    let ranked = model.ranked_with(state, offer, costs);
    let &(_, option) = ranked.first()?;
    (!begins_with_tie(&ranked) || begins_with_tie(&model.ranked(state, offer))).then_some(option)
}

/// Whether the best two options take as many turns.
fn begins_with_tie(ranked: &[(Cost, usize)]) -> bool {
    matches!(ranked, [([least, _], _), ([next, _], _), ..] if !beats(*least, *next))
}

pub struct Planning {
    odds: Arc<Odds>,
    sweep: Task<Result<Sweep>>,
    /// Where there are rivals: the cursor's square, and what each option is worth there.
    race: Option<(Square, Task<Result<Advice>>)>,
}

impl Planning {
    pub fn new(odds: Arc<Odds>, exhibit: &Exhibit, worker: &Worker) -> Self {
        let sweeps = exhibit.steps.min(MOST_SWEEPS);
        let sweep = worker.ask(&odds, move |odds, effort| Sweep::new(odds.model(), sweeps, effort));
        let mut planning = Self { odds, sweep, race: None };
        planning.follow(exhibit, worker);
        planning
    }

    fn advice(&self) -> Option<&Advice> {
        self.race.as_ref()?.1.value()
    }

    /// Each option: the squares on which it is best, and its turns from the cursor's.
    fn table(
        &self,
        painter: &Painter,
        area: Rect,
        exhibit: &Exhibit,
        sweep: &Sweep,
    ) -> Vec<Line<'static>> {
        let model = self.odds.model();
        let theme = painter.theme;
        let board = model.board();
        let offer = offer(board);
        let square = board.stands_for(exhibit.cursor);
        let ranked = rolling_from(model, square)
            .map(|state| model.ranked_with(state, &offer, &sweep.before));
        let best = sweep.best[board.offset(square)];
        let advice = self.advice().filter(|it| it.measure == Measure::Chance && exhibit.steps == 0);
        let line = |option: usize| {
            let name = fit(&option_name(board, &offer, option), 9);
            let squares = sweep.best.iter().filter(|&&best| best == Some(option)).count();
            let turns = ranked.iter().flatten().find(|&&(_, other)| other == option);
            let turns = turns.map_or("–".into(), |([turns, _], _)| within(*turns, 3, 8));
            let (mark, ink) =
                if best == Some(option) { ("★", theme.good) } else { (" ", theme.text) };
            let standing = match advice {
                Some(advice) => {
                    let mark = if advice.best == option { "★" } else { " " };
                    format!("{:>6} {mark}", percent(advice.worth(option), 1))
                }
                None => format!("{:>8}", grouped(squares as u64)),
            };
            Line::from(vec![
                Span::styled(format!(" {name}"), painter.chip(color(option, theme))),
                standing.into(),
                format!("{turns:>13} {mark}").fg(ink),
            ])
        };
        let noun = if offer == Offer::Dice { "die" } else { "face" };
        let standing = if advice.is_some() { "to win " } else { "best on" };
        let head = format!(" {noun:<9} {standing}{:>15}", format!("turns from {square}"));
        let count = model.option_count(&offer);
        let room = usize::from(area.height / 2).max(1);
        let options = (window(best.unwrap_or(0), count, room)..count).take(room);
        [Line::from(head).fg(theme.muted)].into_iter().chain(options.map(line)).collect()
    }

    fn progress(&self, exhibit: &Exhibit, sweep: &Sweep) -> String {
        let model = self.odds.model();
        let found = decimal(sweep.after.turns(model.start()), 3);
        let best = decimal(model.planned_turns(model.start()), 3);
        if exhibit.steps == 0 {
            return match self.advice().map(|advice| advice.measure) {
                None => format!("From the start: {best} turns."),
                Some(Measure::Chance) => {
                    "To win the race: by this choice, and then by the plan.".into()
                }
                Some(Measure::Turns) => "This race cannot be solved exactly.".into(),
            };
        }
        let colours = match sweep.unsettled {
            0 => "The colours are those of the best plan.".into(),
            count => format!("{} still to settle.", counted(count as u64, "square")),
        };
        format!("From the start: {found} turns so far, of {best}. {colours}")
    }
}

impl Lens for Planning {
    fn title(&self, exhibit: &Exhibit) -> String {
        match exhibit.steps {
            0 => "The best plan".into(),
            sweeps => format!("Value iteration: sweep {}", grouped(sweeps)),
        }
    }

    fn about(&self, _exhibit: &Exhibit) -> &'static str {
        "Each square has the colour of the choice that gets a marker home in the fewest turns on average. \
        Value iteration finds them: every square begins at 0, and each sweep gives it the least, \
        over its choices, of one move plus the average of where that leads."
    }

    fn bindings(&self, _exhibit: &Exhibit) -> Vec<Binding<LabAction>> {
        use LabAction::*;
        vec![
            bind(". ,", &[Step(1), Step(-1)], "sweep", "one sweep forwards, or back"),
            bind("PgDn PgUp", &[Step(10), Step(-10)], "", "ten sweeps forwards, or back"),
            bind("f", &[Run], "run", "sweep until the colours settle, or stop"),
            bind("0", &[Reset], "best", "back to the best plan"),
        ]
    }

    fn step(&mut self, by: i32, exhibit: &mut Exhibit, context: &Context) {
        exhibit.steps = exhibit.steps.saturating_add_signed(by.into()).min(MOST_SWEEPS);
        *self = Self::new(self.odds.clone(), exhibit, &context.worker);
    }

    fn run(&mut self, exhibit: &mut Exhibit, context: &Context) -> Option<Duration> {
        if self.sweep.is_done() {
            let sweep = self.sweep.value()?;
            let model = self.odds.model();
            let is_near =
                model.planned_turns(model.start()) - sweep.after.turns(model.start()) < NEAR;
            if (exhibit.steps > 0 && sweep.unsettled == 0 && is_near)
                || exhibit.steps >= MOST_SWEEPS
            {
                return None;
            }
            self.step(1 + exhibit.steps as i32 / 60, exhibit, context);
        }
        Some(Duration::from_millis((3000 / exhibit.steps.max(6)).max(60)))
    }

    fn follow(&mut self, exhibit: &Exhibit, worker: &Worker) {
        let cursor = exhibit.cursor;
        if exhibit.rivals.is_empty() || self.race.as_ref().is_some_and(|race| race.0 == cursor) {
            return;
        }
        let squares = [&[cursor], &exhibit.rivals[..]].concat();
        let advice = worker.ask(&self.odds, move |odds, effort| {
            let lineup = odds.model().lineup(&squares)?;
            odds.model().require_choice(&lineup)?;
            odds.advice(&lineup, &offer(odds.board()), effort)
        });
        self.race = Some((cursor, advice));
    }

    fn shade(&self, square: Square, exhibit: &Exhibit, theme: &Theme, width: usize) -> Shading {
        let sweep = self.sweep.value()?;
        let model = self.odds.model();
        let board = model.board();
        let state = rolling_from(model, square)?;
        let best = sweep.best[board.offset(square)];
        let caption = match (exhibit.steps, best, board.has_several_dice()) {
            (0, Some(die), true) => sign(board, die, width - 1),
            (0, Some(face), false) => format!("[{}]", board.faces[face]),
            _ => within(sweep.after.turns(state), 1, width - 1),
        };
        let paper =
            best.map_or(theme.square, |option| blend(theme.square, color(option, theme), 0.34));
        Some((paper, clip(&caption, width)))
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        let Some(sweep) = painter.ready(area, self.sweep.get()) else { return };
        let theme = painter.theme;
        let table = self.table(painter, area, exhibit, sweep);
        let (top, rest) = split_top(area, table.len() as u16 + 1);
        painter.lines(top, table);
        let penalty = if self.odds.model().has_outs() { penalty_told() } else { String::new() };
        let progress = format!("{penalty} {}", self.progress(exhibit, sweep));
        let rest = painter.paragraph(rest, progress.trim_start(), theme.accent);
        let why = match exhibit.steps {
            0 => painter.key_hint("Press . to watch value iteration find this plan.").into(),
            sweeps => format!(
                "Each figure is the least mean turns if the game stopped after {}. A square has no colour while its choices tie.",
                counted(sweeps, "roll")
            ),
        };
        painter.paragraph(split_top(rest, 1).1, &why, theme.muted);
    }
}

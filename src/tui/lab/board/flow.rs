//! Probability spreading roll by roll, shown as a filling histogram or as the terms of the series.

use std::sync::Arc;
use std::time::Duration;

use dashu_ratio::RBig;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::base::text::{bar, capitalised, decimal, fit, percent, raised, within};
use crate::board::Square;
use crate::board::odds::fractions;
use crate::draw::theme::{Theme, blend};
use crate::markov::{Effort, Spread};
use crate::study::{Exhibit, Figure, Figures, SHORT_STEPS, Subject, View};
use crate::tui::context::Context;
use crate::tui::keys::Binding;
use crate::tui::lab::{LabAction, Lens, MOST_STEPS, Shading, stepping_keys};
use crate::tui::paint::{Painter, row, split_bottom, split_top};
use crate::tui::widgets::histogram::{Histogram, request_rolls};
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Odds, Result, Unit};

/// The chain after some rolls.
struct AfterRolls {
    /// By square, from the first.
    chances: Figures,
    /// The chance that gets the deepest shade. It has a floor, so that the last few games look faint.
    peak: f64,
    /// The length of the longest fraction. The board shows all of them, or none.
    widest: usize,
    ended: f64,
    /// The chance of still playing after each number of rolls, from none; the first few exactly.
    playing: Vec<f64>,
    exactly_playing: Vec<RBig>,
}

impl AfterRolls {
    fn new(odds: &Arc<Odds>, rolls: u64, effort: &Effort) -> Result<Self> {
        let model = odds.model();
        let start = model.start();
        let mut allowance =
            effort.scaled(0.2).allow(rolls as f64, 4.0 * model.move_count() as f64 + 100.0)?;
        let mut spread = Spread::new(model.chain(), start);
        let mut playing = vec![1.0];
        for _ in 0..rolls {
            spread.step(&mut allowance)?;
            playing.push(spread.going_on());
        }
        let mut exactly_playing = vec![RBig::ONE];
        let mut fractions = None;
        if Subject::board(odds.clone()).is_short(0) {
            let endings =
                fractions::distribution(model, start, Unit::Rolls, rolls.min(SHORT_STEPS));
            for ended in endings.iter().flatten() {
                exactly_playing.push(&exactly_playing[exactly_playing.len() - 1] - ended);
            }
            if rolls <= SHORT_STEPS {
                fractions = fractions::position(model, start, rolls).ok();
            }
        }
        let floor = 3.0 / model.board().size().max(9) as f64;
        let peak = model.chain().live_states().map(|id| spread.chances[id]).fold(floor, f64::max);
        let widths = fractions.iter().flatten().map(|fraction| fraction.to_string().len());
        let widest = widths.max().unwrap_or(0);
        let chances = Figures { values: model.by_square(|id| spread.chances[id]), fractions };
        Ok(Self { chances, widest, peak, ended: spread.ended(), playing, exactly_playing })
    }
}

pub struct BoardFlow {
    odds: Arc<Odds>,
    after: Task<Result<AfterRolls>>,
    lengths: Task<Result<Distribution>>,
    is_series: bool,
}

fn request(odds: &Arc<Odds>, exhibit: &Exhibit, worker: &Worker) -> Task<Result<AfterRolls>> {
    let rolls = exhibit.steps.min(MOST_STEPS);
    worker.ask(odds, move |odds, effort| AfterRolls::new(odds, rolls, effort))
}

impl BoardFlow {
    pub fn new(odds: Arc<Odds>, exhibit: &Exhibit, worker: &Worker) -> Self {
        let after = request(&odds, exhibit, worker);
        let lengths = request_rolls(worker, &odds, 0.2);
        Self { odds, after, lengths, is_series: exhibit.view == View::Series }
    }

    fn draw_flow(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit, after: &AfterRolls) {
        let theme = painter.theme;
        let last = after.playing.len() - 1;
        let are_short = after.chances.fractions.is_some() && after.widest <= 13;
        let both = |Figure { value, exact }| match exact {
            Some(exact) if are_short && !exact.is_int() => {
                format!("{exact} = {}", percent(value, 1))
            }
            _ => percent(value, 2),
        };
        let playing =
            Figure { value: after.playing[last], exact: after.exactly_playing.get(last).cloned() };
        let ended = Figure {
            value: after.ended,
            exact: playing.exact.as_ref().map(|playing| RBig::ONE - playing),
        };
        let here = after.chances.get(exhibit.subject.offset(exhibit.cursor));
        let lines = [
            (&*format!("on square {}", exhibit.cursor), both(here).fg(theme.accent)),
            ("still playing", both(playing).fg(theme.text)),
            ("ended", both(ended).fg(theme.bar)),
        ];
        let (words, chart) = split_top(area, 3 + u16::from(area.height > 12));
        painter
            .lines(words, lines.map(|(name, value)| fit(name, 15).fg(theme.muted) + value.bold()));
        if let Some(lengths) = painter.ready(chart, self.lengths.get()) {
            let so_far = &lengths.probabilities[..last.min(lengths.probabilities.len())];
            Histogram::observed(so_far, lengths, exhibit.subject.noun()).draw(painter, chart);
        }
    }

    fn draw_series(&self, painter: &mut Painter, area: Rect, noun: &str, after: &AfterRolls) {
        let theme = painter.theme;
        let mean = self.odds.game_mean(Unit::Rolls);
        let why = &format!(
            "{} k+1 is made only if you are still playing after k. So each bar is what one {noun} \
             adds to the mean.",
            capitalised(noun)
        );
        let area = if area.height > 12 { painter.caption(area, why, theme.muted) } else { area };
        let (terms, total) = split_bottom(area, 2 + u16::from(area.height > 14));
        let room = usize::from(terms.height).saturating_sub(1);
        let count = after.playing.len();
        let first = count.saturating_sub(room);
        let exact = if area.width >= 50 { 13 } else { 9 };
        let label = count.to_string().len().max(2) + 3;
        let length = usize::from(area.width).saturating_sub(label + exact + 10);
        let head = format!("{:<label$}{:>exact$} {:<length$}{:>9}", "term", "playing", "", "total");
        painter.line(row(terms, 0), head.fg(theme.muted));
        // A column is all fractions, or all decimals.
        let are_short = after.exactly_playing.len() == count
            && after.exactly_playing.iter().all(|term| term.to_string().len() <= exact);
        let mut sum: f64 = after.playing[..first].iter().sum();
        for (index, &playing) in after.playing.iter().enumerate().skip(first) {
            sum += playing;
            let term = if index == 0 { "I".into() } else { raised("Q", index as u64) };
            let chance = if are_short {
                after.exactly_playing[index].to_string()
            } else {
                within(playing, 4, exact)
            };
            let color = if index + 1 == count { theme.accent } else { theme.bar };
            let line = vec![
                format!("{term:<label$}{chance:>exact$} ").into(),
                fit(&bar(playing, length), length).fg(color),
                format!("{:>9}", within(sum, 4, 8)).into(),
            ];
            painter.line(row(terms, index - first + 1), line);
        }
        let so_far = format!("total {}", decimal(sum, 4)).fg(theme.accent).bold();
        let whole = format!(" of the mean {}", decimal(mean, 4));
        let words = vec![so_far, if painter.hidden { " so far".into() } else { whole.into() }];
        let share = if painter.hidden { 0.0 } else { sum / mean };
        let gauge = painter.gauge(share, total.width.into(), theme.accent);
        painter.lines(total, [Line::from_iter(gauge), words.into()]);
    }
}

impl Lens for BoardFlow {
    fn title(&self, exhibit: &Exhibit) -> String {
        if self.is_series {
            "Series: I + Q + Q² + …".into()
        } else {
            format!("Flow: after {}", exhibit.subject.steps(exhibit.steps))
        }
    }

    fn about(&self, _exhibit: &Exhibit) -> &'static str {
        if self.is_series {
            "The board shows the start's row of the last term: where the marker is, if it is \
                 still playing. That row's sum is the chance that one more roll is needed, so the \
                 sums add up to the mean."
        } else {
            "The board shows the chance of each square after some rolls. What has ended fills \
                 the histogram, whose dots are the whole distribution."
        }
    }

    fn bindings(&self, _exhibit: &Exhibit) -> Vec<Binding<LabAction>> {
        stepping_keys()
    }

    fn step(&mut self, by: i32, exhibit: &mut Exhibit, context: &Context) {
        exhibit.steps = exhibit.steps.saturating_add_signed(by.into()).min(MOST_STEPS);
        self.after = request(&self.odds, exhibit, &context.worker);
    }

    fn run(&mut self, exhibit: &mut Exhibit, context: &Context) -> Option<Duration> {
        if self.after.is_done() {
            let playing = *self.after.value()?.playing.last()?;
            if playing <= 1e-4 || exhibit.steps >= MOST_STEPS {
                return None;
            }
            self.step(1 + exhibit.steps as i32 / 60, exhibit, context);
        }
        Some(Duration::from_millis((1500 / exhibit.steps.max(4)).max(60)))
    }

    fn shade(&self, square: Square, exhibit: &Exhibit, theme: &Theme, width: usize) -> Shading {
        let after = self.after.value()?;
        let Figure { value: chance, exact: fraction } =
            after.chances.get(exhibit.subject.offset(square));
        let is_over = self.odds.model().end(self.odds.model().on(square)).is_some();
        let color = if is_over {
            blend(theme.square, theme.goal, 0.4 + chance)
        } else {
            blend(theme.square, theme.bar, 0.6 * (chance / after.peak).min(1.0).powf(0.7))
        };
        let caption = match fraction.filter(|_| after.widest < width) {
            Some(fraction) => fraction.to_string(),
            None if chance < 0.005 => String::new(),
            None => percent(chance, usize::from(width > 6)),
        };
        (chance > 0.0 && !(is_over && self.is_series)).then_some((color, caption))
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        // The terms so far are the evidence that a class guesses the mean from.
        if let Some(after) = self.after.value().filter(|_| self.is_series) {
            self.draw_series(painter, area, exhibit.subject.noun(), after);
        } else if let Some(after) = painter.ready(area, self.after.get()) {
            self.draw_flow(painter, area, exhibit, after);
        }
    }
}

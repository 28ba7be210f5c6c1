//! A class's guesses at one question, and their picture beside the answer.

use std::collections::BTreeMap;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::base::bulk::Order;
use crate::base::text::{bar, fit, round_step};
use crate::play::game::player::GuestId;
use crate::study::lesson::{Answer, Quiz, Quotation};
use crate::tui::paint::{Painter, centered, row, split_bottom, split_top};
use crate::tui::widgets::histogram::draw_bar;

/// A guess that is off by this many times as much as the middle one is counted, but not drawn.
const WILD: f64 = 5.0;
const MOST_BARS: u16 = 24;
const WIDEST_BAR: u16 = 8;

pub struct Guess {
    pub typed: String,
    /// Of a choice, its number from 1.
    pub value: f64,
}

pub struct Poll {
    pub lesson: String,
    /// From 0.
    pub step: usize,
    pub quiz: Quiz,
    pub guesses: BTreeMap<GuestId, Guess>,
    /// Whether the answer has been shown. The guesses then stand, even if the step is opened again.
    pub is_closed: bool,
}

#[derive(Serialize)]
pub struct GuessRow<'a> {
    lesson: &'a str,
    step: usize,
    question: &'a str,
    answer: f64,
    guest: GuestId,
    typed: &'a str,
    guess: f64,
}

/// The guesses in bars. Each is centred on a round number.
#[derive(Debug, PartialEq)]
struct Bars {
    /// The first one's middle, in steps.
    first: f64,
    step: f64,
    counts: Vec<usize>,
    /// The wild ones.
    lower: usize,
    higher: usize,
}

impl Bars {
    /// Of at least one of `values`, in about `most` bars. `middle` is always among them.
    fn new(values: &[f64], middle: f64, most: u16) -> Self {
        let mut errors: Vec<_> = values.iter().map(|value| (value - middle).abs()).collect();
        errors.order_by(f64::total_cmp);
        let reach = (WILD * errors[(errors.len() - 1) / 2]).max(2.0 * middle.abs());
        let tame = || values.iter().copied().filter(|value| (value - middle).abs() <= reach);
        let (low, high) = (tame().fold(middle, f64::min), tame().fold(middle, f64::max));
        let mut least =
            (high - low).max(0.01 * middle.abs()).max(1e-9) / f64::from(most.max(3) - 2);
        if tame().all(|value| value.fract() == 0.0) && high > 2.0 {
            least = least.max(1.0);
        }
        let decade = 10_f64.powf(least.log10().floor());
        let step = decade * round_step((least / decade).ceil() as u64) as f64;
        let mut bars =
            Self { first: (low / step).round(), step, counts: Vec::new(), lower: 0, higher: 0 };
        bars.counts = vec![0; bars.place(high) as usize + 1];
        for &value in values {
            match bars.place(value) {
                ..0.0 => bars.lower += 1,
                place => *bars.counts.get_mut(place as usize).unwrap_or(&mut bars.higher) += 1,
            }
        }
        bars
    }

    fn place(&self, value: f64) -> f64 {
        (value / self.step).round() - self.first
    }

    fn draw(&self, painter: &mut Painter, area: Rect, answer: &Quotation, median: f64) {
        let theme = painter.theme;
        let (plot, axis) = split_bottom(area, 2);
        let width = (plot.width / self.counts.len() as u16).min(WIDEST_BAR);
        if plot.height < 2 || width < 2 {
            return;
        }
        let left = plot.x + (plot.width - width * self.counts.len() as u16) / 2;
        let tallest = self.counts.iter().copied().max().unwrap_or(0).max(1);
        let mut free = axis.x;
        for (index, &count) in (0..).zip(&self.counts) {
            let column = Rect { x: left + index * width, width: width - 1, ..plot };
            let centre =
                |words: &str| (column.x + column.width / 2).saturating_sub(words.len() as u16 / 2);
            let bar = split_top(column, 1).1;
            let share = count as f64 / tallest as f64;
            let holds_answer = self.place(answer.value) == f64::from(index);
            draw_bar(painter, bar, share, if holds_answer { theme.accent } else { theme.bar });
            if count > 0 {
                let top = bar.bottom() - (share * f64::from(bar.height)).ceil() as u16;
                painter.put(centre(&count.to_string()), top - 1, &count.to_string(), theme.text);
            }
            let label = answer.spell((self.first + f64::from(index)) * self.step);
            let x = centre(&label).max(axis.x);
            if x >= free && x + label.len() as u16 <= axis.right() {
                painter.put(x, axis.y + 1, &label, theme.muted);
                free = x + label.len() as u16 + 2;
            }
        }
        painter.line(row(axis, 0), "─".repeat(axis.width.into()).fg(theme.border));
        let mut taken = None;
        for (value, sign, color) in [(answer.value, "▲", theme.accent), (median, "◆", theme.good)]
        {
            let across = (value / self.step - self.first + 0.5) * f64::from(width) - 0.5;
            if (-0.5..f64::from(width) * self.counts.len() as f64).contains(&across) {
                let x = left + across as u16;
                painter.put(x + u16::from(taken.replace(x) == Some(x)), axis.y, sign, color);
            }
        }
    }
}

impl Poll {
    pub fn rows(&self) -> impl Iterator<Item = GuessRow<'_>> {
        let answer = match &self.quiz.answer {
            Answer::Figure(figure) => figure.value,
            Answer::Choice(_, right) => *right as f64 + 1.0,
            Answer::Told => f64::NAN,
        };
        self.guesses.iter().map(move |(&guest, guess)| GuessRow {
            lesson: &self.lesson,
            step: self.step + 1,
            question: &self.quiz.text,
            answer,
            guest,
            typed: &guess.typed,
            guess: guess.value,
        })
    }

    /// There must be a guess.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let is_right = |guess: &&Guess| self.quiz.is_matched_by(&guess.typed);
        let right = self.guesses.values().filter(is_right).count();
        let guesses = match self.guesses.len() {
            1 => "1 guess".into(),
            count => format!("{count} guesses"),
        };
        let inside =
            painter.panel(area, &format!("The class: {guesses}, {right} right"), "g hides");
        let inside = inside.inner(Margin::new(1, 0));
        match &self.quiz.answer {
            Answer::Figure(answer) => self.draw_figures(painter, inside, answer),
            _ => self.draw_choices(painter, inside),
        }
    }

    fn draw_choices(&self, painter: &mut Painter, area: Rect) {
        let (theme, choices) = (painter.theme, self.quiz.choices());
        let longest = choices.iter().map(|choice| choice.width()).max().unwrap_or(0);
        let side = longest.min(usize::from(area.width / 2));
        let length = usize::from(area.width).saturating_sub(side + 8);
        let tall = if usize::from(area.height) >= 2 * choices.len() { 2 } else { 1 };
        let area = centered(area, area.width, (tall * choices.len()) as u16);
        for (place, choice) in choices.iter().enumerate() {
            let count = self.guesses.values().filter(|guess| guess.typed == *choice).count();
            let (mark, color) = if self.quiz.is_matched_by(choice) {
                ("★", theme.good)
            } else {
                (" ", theme.bar)
            };
            let share = count as f64 / self.guesses.len() as f64;
            let bar = format!(" {mark}{count:>4} {}", bar(share, length));
            painter.line(row(area, tall * place), fit(choice, side).bold() + bar.fg(color));
        }
    }

    fn draw_figures(&self, painter: &mut Painter, area: Rect, answer: &Quotation) {
        let theme = painter.theme;
        let mut values: Vec<_> = self.guesses.values().map(|guess| guess.value).collect();
        values.order_by(f64::total_cmp);
        let median = values[(values.len() - 1) / 2].midpoint(values[values.len() / 2]);
        let (legend, chart) = split_top(area, 1);
        let exact = format!("▲ answer {}   ", answer.text).fg(theme.accent).bold();
        painter.line(
            legend,
            exact + format!("◆ median guess {}", answer.spell(median)).fg(theme.good).bold(),
        );

        let middle = if answer.value.abs() < 1e100 { answer.value } else { median };
        let bars = Bars::new(&values, middle, (chart.width / 3).min(MOST_BARS));
        let (chart, wild) = split_bottom(chart, u16::from(bars.lower + bars.higher > 0));
        let told = |count: usize, words: String| {
            if count > 0 { words.fg(theme.muted).into() } else { Line::default() }
        };
        painter.line(wild, told(bars.lower, format!("← {} lower", bars.lower)));
        painter.line(wild, told(bars.higher, format!("{} higher →", bars.higher)).right_aligned());
        bars.draw(painter, chart, answer, median);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wild_guess_does_not_squash_the_others() {
        let tame = Bars::new(&[6.0, 8.0, 8.0, 12.0], 8.6, 12);
        assert_eq!(
            (tame.first, tame.step, &tame.counts[..]),
            (6.0, 1.0, &[1, 0, 2, 0, 0, 0, 1][..])
        );
        let with_wild = Bars::new(&[-1e9, 6.0, 8.0, 8.0, 12.0, 1e100], 8.6, 12);
        assert_eq!(with_wild, Bars { lower: 1, higher: 1, ..tame });
        assert_eq!(Bars::new(&[8.0, 1e9], 8.6, 12).higher, 1);
    }

    #[test]
    fn every_guess_is_counted_once_in_bars_that_fit() {
        let values = [0.0, 1e-300, 0.25, 1.0, -3.0, 39.0, 1e15, 1e100];
        for middle in values {
            for guesses in (1..=3).flat_map(|count| values.windows(count)) {
                let bars = Bars::new(guesses, middle, 12);
                assert_eq!(
                    bars.lower + bars.counts.iter().sum::<usize>() + bars.higher,
                    guesses.len()
                );
                assert!(bars.counts.len() <= 12, "{guesses:?} about {middle}");
            }
        }
    }
}

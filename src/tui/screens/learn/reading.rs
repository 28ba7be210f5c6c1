//! An open lesson: one step's text, beside its live view.

use std::time::Duration;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::Action;
use crate::base::text::clip;
use crate::study::lesson::{Lesson, Shown, Slide};
use crate::tui::chain_lab::ChainLab;
use crate::tui::context::Context;
use crate::tui::keys::Binding;
use crate::tui::lab::Lab;
use crate::tui::paint::{Click, Painter, split_top, wrap};

/// Longer lines are hard to read.
const LONGEST_LINE: u16 = 110;
/// The rows that a view needs to be of use.
const SHORTEST_VIEW: u16 = 7;

pub struct Reading {
    pub lesson: Lesson,
    pub index: usize,
    pub lab: AnyLab,
    /// Once the step's answer is out: what was guessed, which may be nothing.
    pub guess: Option<String>,
}

pub enum AnyLab {
    Board(Box<Lab>),
    Chain(Box<ChainLab>),
}

impl AnyLab {
    pub fn bindings(&self) -> Vec<Binding<Action>> {
        match self {
            Self::Board(lab) => lab.bindings(Action::Board),
            Self::Chain(lab) => lab.bindings(Action::Chain),
        }
    }

    pub fn clicked(&self, click: Click) -> Option<Action> {
        match self {
            Self::Board(_) => Lab::clicked(click).map(Action::Board),
            Self::Chain(_) => ChainLab::clicked(click).map(Action::Chain),
        }
    }

    pub fn tick(&mut self, context: &Context) -> Option<Duration> {
        match self {
            Self::Board(lab) => lab.tick(context),
            Self::Chain(lab) => lab.tick(context),
        }
    }

    pub fn about(&self) -> String {
        match self {
            Self::Board(lab) => lab.about(),
            Self::Chain(lab) => lab.about(),
        }
    }
}

impl Reading {
    pub fn at(lesson: Lesson, index: usize, context: &Context) -> Self {
        let lab = match lesson.steps[index].shown.clone() {
            Shown::Board(exhibit) => AnyLab::Board(Lab::new(exhibit, &context.worker).into()),
            Shown::Chain(exhibit) => AnyLab::Chain(ChainLab::new(exhibit, &context.worker).into()),
        };
        Self { lesson, index, lab, guess: None }
    }

    pub fn step(&self) -> &Slide {
        &self.lesson.steps[self.index]
    }

    pub fn is_asking(&self) -> bool {
        self.step().question.is_some() && self.guess.is_none()
    }

    /// The paragraphs, as they are once the answer is out.
    fn paragraphs(&self, painter: &Painter) -> Vec<(String, Style)> {
        let step = self.step();
        let theme = painter.theme;
        let mut paragraphs = vec![(step.text.clone(), Style::new())];
        if let Some(question) = &step.question {
            let verdict = match self.guess.as_deref() {
                None | Some("") => "Answer:".into(),
                Some(guess) if question.answer.is_matched_by(guess) => "Right:".into(),
                Some(guess) => format!("You said {}. It is", clip(guess, 12)),
            };
            paragraphs.push((question.text.clone(), Style::new().fg(theme.accent).bold()));
            let answer = format!("{verdict} {}. {}", question.answer.text, question.reveal);
            paragraphs.push((answer, theme.good.into()));
        }
        paragraphs
    }

    /// The text's panel and what lies below it. It is as tall before the answer as after, so nothing jumps.
    fn places(&self, painter: &Painter, area: Rect) -> (Rect, Rect) {
        let width = area.width.saturating_sub(4).min(LONGEST_LINE);
        let lines: usize =
            self.paragraphs(painter).iter().map(|(text, _)| wrap(text, width).len()).sum();
        split_top(area, lines.min(200) as u16 + 2)
    }

    /// Gives what is left of `area`.
    fn draw_text(&self, painter: &mut Painter, area: Rect) -> Rect {
        let (top, below) = self.places(painter, area);
        let progress = format!("{} of {}", self.index + 1, self.lesson.steps.len());
        let title =
            clip(&self.lesson.title, usize::from(top.width).saturating_sub(progress.len() + 8));
        let inside = painter.panel(top, &title, &progress).inner(Margin::new(1, 0));
        let mut paragraphs = self.paragraphs(painter);
        if self.is_asking() {
            paragraphs[2] = ("Enter to predict, Space to see.".into(), painter.theme.muted.into());
        }
        let mut rest = Rect { width: inside.width.min(LONGEST_LINE), ..inside };
        for (text, style) in paragraphs {
            rest = painter.paragraph(rest, &text, style);
        }
        below
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let hidden = painter.hidden;
        painter.hidden ^= self.step().hides.unwrap_or(self.is_asking());
        let below = self.places(painter, area).1;
        match &self.lab {
            // A tall board takes the whole height, if the text and the view fit beside it.
            AnyLab::Board(lab)
                if lab.is_cramped(below)
                    && !lab.is_cramped(area)
                    && self.places(painter, lab.beside(area)).1.height >= SHORTEST_VIEW =>
            {
                let side = lab.draw_board(painter, area);
                let rest = self.draw_text(painter, side);
                lab.draw_view(painter, rest);
            }
            AnyLab::Board(lab) => {
                self.draw_text(painter, area);
                let side = lab.draw_board(painter, below);
                lab.draw_view(painter, side);
            }
            AnyLab::Chain(lab) => {
                self.draw_text(painter, area);
                let side = lab.draw_diagram(painter, below);
                lab.draw_view(painter, side);
            }
        }
        painter.hidden = hidden;
    }
}

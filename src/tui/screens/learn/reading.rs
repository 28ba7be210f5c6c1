//! An open lesson: one step's text, beside its live view.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::poll::Poll;
use crate::base::text::clip;
use crate::study::lesson::{Lesson, Slide};
use crate::tui::context::Context;
use crate::tui::lab::Lab;
use crate::tui::paint::{Painter, split_top, wrap};

/// Longer lines are hard to read.
const LONGEST_LINE: u16 = 110;
/// The rows that a view needs to be of use.
const SHORTEST_VIEW: u16 = 7;

pub struct Reading {
    pub lesson: Lesson,
    pub index: usize,
    pub lab: Lab,
    /// Once the step's answer is out: what was guessed, which may be nothing.
    pub guess: Option<String>,
    /// Whether the view is shown where the class's guesses would be.
    pub hides_guesses: bool,
}

impl Reading {
    pub fn at(lesson: Lesson, index: usize, context: &Context) -> Self {
        let lab = Lab::new(lesson.steps[index].exhibit.clone(), &context.worker);
        Self { lesson, index, lab, guess: None, hides_guesses: false }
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

    pub fn draw(&self, painter: &mut Painter, area: Rect, poll: Option<&Poll>) {
        if let Some(poll) = poll.filter(|_| !self.is_asking() && !self.hides_guesses) {
            let below = self.draw_text(painter, area);
            return poll.draw(painter, below);
        }
        let hidden = painter.hidden;
        painter.hidden ^= self.step().hides.unwrap_or(self.is_asking());
        let below = self.places(painter, area).1;
        // A tall board takes the whole height, if the text and the view fit beside it.
        let beside = self.lab.beside_a_tall_board(area, below);
        let rest =
            if beside.is_some_and(|side| self.places(painter, side).1.height >= SHORTEST_VIEW) {
                let side = self.lab.draw_subject(painter, area);
                self.draw_text(painter, side)
            } else {
                self.draw_text(painter, area);
                self.lab.draw_subject(painter, below)
            };
        self.lab.draw_view(painter, rest);
        painter.hidden = hidden;
    }
}

//! An open lesson: one step's text, beside its live view.

use std::cell::Cell;

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::poll::Poll;
use crate::base::text::clip;
use crate::study::lesson::{Answer, Lesson, Quiz, Slide, sentence};
use crate::tui::context::Context;
use crate::tui::lab::Lab;
use crate::tui::paint::{Painter, centered, split_bottom, split_top, styled_lines};

/// Longer lines are hard to read.
const LONGEST_LINE: u16 = 110;
const LONGEST_ON_A_SLIDE: u16 = 76;
/// The rows that a view needs to be of use.
const SHORTEST_VIEW: u16 = 7;

pub struct Reading {
    pub lesson: Lesson,
    pub index: usize,
    /// `None` on a plain slide.
    pub lab: Option<Lab>,
    /// Once the step's answer is out: what was guessed, which may be nothing.
    pub guess: Option<String>,
    /// Whether the view is shown where the class's guesses would be.
    pub hides_guesses: bool,
    /// The lines of its words that have scrolled away.
    pub scrolled: usize,
    /// Where they are too many for their panel, as it was last drawn: how far the next page is.
    pub next_page: Cell<usize>,
}

impl Reading {
    pub fn at(lesson: Lesson, index: usize, context: &Context) -> Self {
        let lab = lesson.steps[index].exhibit.clone().map(|it| Lab::new(it, &context.worker));
        Self {
            lesson,
            index,
            lab,
            guess: None,
            hides_guesses: false,
            scrolled: 0,
            next_page: Cell::new(0),
        }
    }

    pub fn step(&self) -> &Slide {
        &self.lesson.steps[self.index]
    }

    pub fn is_asking(&self) -> bool {
        self.step().question.is_some() && self.guess.is_none()
    }

    pub fn takes_guesses(&self) -> bool {
        self.is_asking() && self.step().question.as_ref().and_then(Quiz::solution).is_some()
    }

    /// The lines of its words, and the rows that they take before the answer or after, so that nothing jumps.
    fn lines(&self, painter: &Painter, width: u16) -> (Vec<Line<'static>>, u16) {
        let theme = painter.theme;
        let step = self.step();
        let styled = |text: &str, style: Style| {
            if text.is_empty() { Vec::new() } else { styled_lines(text, width, style) }
        };
        let mut lines = styled(&step.text, Style::new());
        let mut spare = 0;
        if let Some(quiz) = &step.question {
            lines.extend(self.lab.is_none().then(Line::default));
            lines.extend(styled(&quiz.text, Style::new().fg(theme.accent).bold()));
            lines.extend(styled(&listed(quiz.choices(), width), theme.accent.into()));
            let answer = styled(&self.verdict(quiz), theme.good.into());
            if self.is_asking() {
                spare = answer.len().saturating_sub(1);
                lines.push(prompt(quiz).fg(theme.muted).into());
            } else {
                lines.extend(answer);
            }
        }
        let height = (lines.len() + spare).min(200) as u16;
        (lines, height)
    }

    fn verdict(&self, quiz: &Quiz) -> String {
        let Some(solution) = quiz.solution() else { return quiz.reveal.clone() };
        let lead = match self.guess.as_deref() {
            None | Some("") => "Answer:".into(),
            Some(guess) if quiz.is_matched_by(guess) => "Right:".into(),
            Some(guess) if quiz.is_approached_by(guess) => "Close! It is".into(),
            Some(_) if !quiz.choices().is_empty() => "No. Answer:".into(),
            Some(guess) => format!("You said {}. It is", clip(guess, 12)),
        };
        format!("{lead} {} {}", sentence(solution), quiz.reveal)
    }

    /// The text's panel and what lies below it.
    fn places(&self, painter: &Painter, area: Rect) -> (Rect, Rect) {
        let width = area.width.saturating_sub(4).min(LONGEST_LINE);
        split_top(area, self.lines(painter, width).1 + 2)
    }

    /// On a plain slide, the words stand in the middle.
    fn draw_words(&self, painter: &mut Painter, panel: Rect, is_slide: bool) {
        let progress = format!("{} of {}", self.index + 1, self.lesson.steps.len());
        let title = self.step().title.as_ref().unwrap_or(&self.lesson.title);
        let title = clip(title, usize::from(panel.width).saturating_sub(progress.len() + 8));
        let mut inside = painter.panel(panel, &title, &progress).inner(Margin::new(1, 0));
        let width = inside.width.min(if is_slide { LONGEST_ON_A_SLIDE } else { LONGEST_LINE });
        let (lines, height) = self.lines(painter, width);
        if is_slide {
            inside = centered(inside, width, height);
        }
        let room = usize::from(inside.height);
        let above = self.scrolled.min(lines.len().saturating_sub(room));
        let below = lines.len().saturating_sub(above + room);
        self.next_page.set(below.min(room));
        painter.lines(inside, lines.into_iter().skip(above));
        let foot = split_bottom(panel, 1).1.inner(Margin::new(2, 0));
        painter.left_out(foot, &[("▲", above), ("▼", below)]);
    }

    /// Gives what is left of `area`.
    fn draw_text(&self, painter: &mut Painter, area: Rect) -> Rect {
        let (top, below) = self.places(painter, area);
        self.draw_words(painter, top, false);
        below
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect, poll: Option<&Poll>) {
        if let Some(poll) = poll.filter(|_| !self.is_asking() && !self.hides_guesses) {
            let below = self.draw_text(painter, area);
            return poll.draw(painter, below);
        }
        let Some(lab) = &self.lab else { return self.draw_words(painter, area, true) };
        let hidden = painter.hidden;
        painter.hidden ^= self.step().hides.unwrap_or(self.is_asking());
        let below = self.places(painter, area).1;
        // A tall board takes the whole height, if the text and the view fit beside it.
        let beside = lab.beside_a_tall_board(area, below);
        let rest =
            if beside.is_some_and(|side| self.places(painter, side).1.height >= SHORTEST_VIEW) {
                let side = lab.draw_subject(painter, area);
                self.draw_text(painter, side)
            } else {
                self.draw_text(painter, area);
                lab.draw_subject(painter, below)
            };
        lab.draw_view(painter, rest);
        painter.hidden = hidden;
    }
}

/// With their numbers: on one line if they fit, and otherwise each on its own.
fn listed(choices: &[String], width: u16) -> String {
    let numbered: Vec<_> = (1..)
        .zip(choices)
        .map(|(number, choice): (u8, _)| format!("[{number}] {choice}"))
        .collect();
    let line = numbered.join("   ");
    if line.width() <= width.into() { line } else { numbered.join("\n") }
}

fn prompt(quiz: &Quiz) -> &'static str {
    match quiz.answer {
        Answer::Figure(_) => "Enter to predict, Space to see.",
        Answer::Choice(..) => "A number to choose, Space to see.",
        Answer::Told => "Space to see.",
    }
}

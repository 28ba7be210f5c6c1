//! The lessons: a list of them, and one step at a time.

use std::time::Duration;

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::lesson::{self, Lesson, Slide};
use crate::named::cycled;
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, arrows, bind};
use crate::tui::lab::{Lab, LabAction};
use crate::tui::paint::{Click, Painter, centered, row, split_top, wrap};
use crate::tui::screen::{Controls, Screen};

/// Longer lines are hard to read.
const LONGEST_LINE: u16 = 110;

pub struct Learn {
    titles: Vec<String>,
    chosen: usize,
    open: Option<Reading>,
    dialog: Option<Dialog<Action>>,
}

struct Reading {
    lesson: Lesson,
    index: usize,
    lab: Lab,
    /// Once the step's answer is out: what was guessed, which may be nothing.
    guess: Option<String>,
}

impl Reading {
    fn at(lesson: Lesson, index: usize, context: &Context) -> Self {
        let lab = Lab::new(lesson.steps[index].exhibit.clone(), &context.worker);
        Self { lesson, index, lab, guess: None }
    }

    fn step(&self) -> &Slide {
        &self.lesson.steps[self.index]
    }

    fn is_asking(&self) -> bool {
        self.step().question.is_some() && self.guess.is_none()
    }

    /// The paragraphs, as they are once the answer is out.
    fn paragraphs(&self, painter: &Painter) -> Vec<(String, Style)> {
        let (step, theme) = (self.step(), painter.theme);
        let mut paragraphs = vec![(step.text.clone(), Style::new())];
        if let Some(question) = &step.question {
            let verdict = match self.guess.as_deref() {
                None | Some("") => "Answer:".into(),
                Some(guess) if question.answer.is_matched_by(guess) => "Right:".into(),
                Some(guess) => format!("You said {}. It is", crate::text::clip(guess, 12)),
            };
            paragraphs.push((question.text.clone(), Style::new().fg(theme.accent).bold()));
            let answer = format!("{verdict} {}. {}", question.answer.text, question.reveal);
            paragraphs.push((answer, theme.good.into()));
        }
        paragraphs
    }

    fn draw(&self, painter: &mut Painter, area: Rect) {
        let width = area.width.saturating_sub(4).min(LONGEST_LINE);
        let mut paragraphs = self.paragraphs(painter);
        let lines: usize = paragraphs.iter().map(|(text, _)| wrap(text, width).len()).sum();
        let (top, below) = split_top(area, lines.min(200) as u16 + 2);
        let progress = format!("{} of {}", self.index + 1, self.lesson.steps.len());
        let inside = painter.panel(top, &self.lesson.title, &progress).inner(Margin::new(1, 0));
        if self.is_asking() {
            let hint = "Enter types a prediction; Space shows the answer.";
            paragraphs[2] = (hint.into(), painter.theme.muted.into());
        }
        let mut rest = Rect { width, ..inside };
        for (text, style) in paragraphs {
            rest = painter.paragraph(rest, &text, style);
        }
        let hidden = painter.hidden;
        painter.hidden ^= self.is_asking();
        let side = self.lab.draw_board(painter, below);
        self.lab.draw_view(painter, side);
        painter.hidden = hidden;
    }
}

impl Learn {
    pub fn new() -> Self {
        Self {
            titles: lesson::built_in().filter_map(|source| lesson::title(&source).ok()).collect(),
            chosen: 0,
            open: None,
            dialog: None,
        }
    }

    pub fn at(lesson: Lesson, context: &Context) -> Self {
        let mut learn = Self::new();
        learn.open(lesson, context);
        learn
    }

    fn open(&mut self, lesson: Lesson, context: &Context) {
        self.chosen =
            self.titles.iter().position(|title| *title == lesson.title).unwrap_or(self.chosen);
        self.open = Some(Reading::at(lesson, 0, context));
    }

    fn choose(&mut self, index: usize, context: &mut Context) {
        let loaded =
            lesson::built_in().nth(index).map(|source| Lesson::load(&source, &context.home));
        if let Some(lesson) = loaded.and_then(|loaded| context.check(loaded)) {
            self.open(lesson, context);
        }
    }

    fn turn_to(&mut self, step: i32, context: &mut Context) {
        let Some(Reading { lesson, index, .. }) = self.open.take() else { return };
        match index.saturating_add_signed(step as isize) {
            index if index < lesson.steps.len() => {
                self.open = Some(Reading::at(lesson, index, context))
            }
            _ => {
                context.say(format!("That is the end of \"{}\".", lesson.title));
                self.chosen = (self.chosen + 1).min(self.titles.len() - 1);
            }
        }
    }
}

#[derive(Clone)]
pub enum Action {
    Choose(i32),
    Open(usize),
    Predict,
    Reveal(String),
    Turn(i32),
    Lab(LabAction),
    Close,
}

impl Controls for Learn {
    type Action = Action;

    fn bindings(&self) -> Vec<Binding<Action>> {
        use Action::*;
        let Some(reading) = &self.open else {
            let numbers: Vec<_> = (0..self.titles.len()).map(Open).collect();
            return vec![
                bind("Enter Space", &[Open(self.chosen)], "open", "open the lesson"),
                bind("1 2 3 4 5 6", &numbers, "", "open a lesson by its number"),
                arrows(|_, down| Choose(down), "choose", "choose a lesson"),
            ];
        };
        let is_asking = reading.is_asking();
        let (next, short) =
            if is_asking { (Reveal(String::new()), "reveal") } else { (Turn(1), "next") };
        let enter = if is_asking { Predict } else { Turn(1) };
        let own = [
            bind("Space n", &[next], short, "show the answer, or the next step"),
            bind("Enter", &[enter], "predict", "type a prediction").in_footer(is_asking),
            bind("b Backspace", &[Turn(-1)], "back", "the step before"),
        ];
        let close = bind("Esc", &[Close], "lessons", "back to the list");
        own.into_iter().chain(reading.lab.bindings(Lab)).chain([close]).collect()
    }

    fn clicked(&self, click: Click) -> Option<Action> {
        match click {
            Click::Row(index) => Some(Action::Open(index)),
            other => Lab::clicked(other).map(Action::Lab),
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match (action, &mut self.open) {
            (Action::Choose(down), _) => self.chosen = cycled(self.chosen, down, self.titles.len()),
            (Action::Open(index), _) => self.choose(index, context),
            (Action::Turn(step), _) => self.turn_to(step, context),
            (Action::Close, _) => self.open = None,
            (Action::Predict, Some(reading)) => {
                let question =
                    reading.step().question.as_ref().map_or("", |question| &question.text);
                self.dialog =
                    Dialog::prompt("Your prediction", question, String::new(), Action::Reveal);
            }
            (Action::Reveal(guess), Some(reading)) => reading.guess = Some(guess),
            (Action::Lab(action), Some(reading)) => reading.lab.act(action, context),
            (Action::Predict | Action::Reveal(_) | Action::Lab(_), None) => {}
        }
    }

    fn dialog(&mut self) -> &mut Option<Dialog<Action>> {
        &mut self.dialog
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.open.as_mut()?.lab.tick(context)
    }
}

impl Screen for Learn {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        if let Some(reading) = &self.open {
            return reading.draw(painter, area);
        }
        let inside = painter.panel(area, "Learn", "absorbing Markov chains");
        let theme = painter.theme;
        let gap = if usize::from(inside.height) >= 2 * self.titles.len() + 3 { 2 } else { 1 };
        let list = centered(inside, 56, (gap * self.titles.len()) as u16 + 3);
        let list = painter.paragraph(list, "Each step is a few sentences beside a live view, and often asks for a prediction first.", theme.muted);
        for (index, title) in self.titles.iter().enumerate() {
            let place = row(list, 1 + gap * index);
            let style =
                if index == self.chosen { painter.chip(theme.accent) } else { Style::new() };
            let number = format!("{} ", index + 1).fg(theme.accent).bold();
            painter.line(place, number + Span::styled(format!(" {title} "), style));
            painter.target(place, Click::Row(index));
        }
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        if self.open.is_none() {
            let hint = "To change a lesson: ladders learn 2 --print > mine.toml";
            painter.line(line, hint.fg(painter.theme.muted));
        }
    }

    fn about(&self) -> Vec<String> {
        let view = self.open.as_ref().map(|reading| reading.lab.about());
        vec![view.unwrap_or("Six lessons on absorbing Markov chains.".into())]
    }
}

//! The lessons: a list of them, and one step at a time.

use std::time::Duration;

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::lesson::{self, Lesson, Step};
use crate::named::cycled;
use crate::tui::action::{Action, Binding, arrows, bind};
use crate::tui::context::{Context, Screen};
use crate::tui::lab::Lab;
use crate::tui::paint::{Painter, centered, row, split_top, wrap};

/// Longer lines are hard to read.
const LONGEST_LINE: u16 = 110;

pub struct Learn {
    titles: Vec<String>,
    chosen: usize,
    open: Option<Reading>,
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
        Self {
            lab: Lab::new(lesson.steps[index].exhibit.clone(), &context.worker),
            lesson,
            index,
            guess: None,
        }
    }

    fn step(&self) -> &Step {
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
            paragraphs.push((
                format!("{verdict} {}. {}", question.answer.text, question.reveal),
                Style::new().fg(theme.good),
            ));
        }
        paragraphs
    }

    fn draw(&self, painter: &mut Painter, area: Rect) {
        let (width, mut paragraphs) =
            (area.width.saturating_sub(4).min(LONGEST_LINE), self.paragraphs(painter));
        let lines: usize = paragraphs.iter().map(|(text, _)| wrap(text, width).len()).sum();
        let (top, below) = split_top(area, lines.min(200) as u16 + 2);
        let inside = painter
            .panel(
                top,
                &self.lesson.title,
                &format!("{} of {}", self.index + 1, self.lesson.steps.len()),
            )
            .inner(Margin::new(1, 0));
        if self.is_asking() {
            paragraphs[2] = (
                "Enter types a prediction; Space shows the answer.".into(),
                painter.theme.muted.into(),
            );
        }
        paragraphs.into_iter().fold(Rect { width, ..inside }, |rest, (text, style)| {
            painter.paragraph(rest, &text, style)
        });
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
        }
    }

    pub fn open(&mut self, lesson: Lesson, context: &Context) {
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

impl Screen for Learn {
    fn bindings(&self) -> Vec<Binding> {
        let Some(reading) = &self.open else {
            let numbers: Vec<_> = (0..self.titles.len()).map(Action::Pick).collect();
            return vec![
                bind("Enter Space", &[Action::Go], "open", "open the lesson"),
                bind("1 2 3 4 5 6", &numbers, "", "open a lesson by its number"),
                arrows("choose", "choose a lesson"),
            ];
        };
        let asking = reading.is_asking();
        let own = [
            bind(
                "Space n",
                &[Action::Go],
                if asking { "reveal" } else { "next" },
                "show the answer, or the next step",
            ),
            bind(
                "Enter",
                &[if asking { Action::Select } else { Action::Go }],
                if asking { "predict" } else { "" },
                "type a prediction",
            ),
            bind("b Backspace", &[Action::Undo], "back", "the step before"),
        ];
        own.into_iter()
            .chain(reading.lab.bindings())
            .chain([bind("Esc", &[Action::Close], "lessons", "")])
            .collect()
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match (&mut self.open, action) {
            (None, Action::Move(_, down)) => {
                self.chosen = cycled(self.chosen, down, self.titles.len())
            }
            (None, Action::Go) => self.choose(self.chosen, context),
            (None, Action::Pick(index)) => self.choose(index, context),
            (None, _) => {}
            (Some(reading), Action::Go) if reading.is_asking() => {
                reading.guess = Some(String::new())
            }
            (Some(reading), Action::Entered(guess)) => reading.guess = Some(guess),
            (Some(reading), Action::Select) => {
                let question =
                    reading.step().question.as_ref().map_or("", |question| &question.text);
                context.prompt("Your prediction", question, String::new(), Action::Entered);
            }
            (Some(_), Action::Go) => self.turn_to(1, context),
            (Some(_), Action::Undo) => self.turn_to(-1, context),
            (Some(_), Action::Close) => self.open = None,
            (Some(reading), action) => reading.lab.act(&action, context),
        }
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.open.as_mut()?.lab.tick(context)
    }

    fn draw(&self, painter: &mut Painter, area: Rect) {
        if let Some(reading) = &self.open {
            return reading.draw(painter, area);
        }
        let (inside, theme) =
            (painter.panel(area, "Learn", "absorbing Markov chains"), painter.theme);
        let gap = if usize::from(inside.height) >= 2 * self.titles.len() + 3 { 2 } else { 1 };
        let list = centered(inside, 56, (gap * self.titles.len()) as u16 + 3);
        let list = painter.paragraph(list, "Each step is a few sentences beside a live view, and often asks for a prediction first.", theme.muted);
        for (index, title) in self.titles.iter().enumerate() {
            let (place, style) = (
                row(list, 1 + gap * index),
                if index == self.chosen { painter.chip(theme.accent) } else { Style::new() },
            );
            painter.line(
                place,
                Line::from(vec![
                    format!("{} ", index + 1).fg(theme.accent).bold(),
                    Span::styled(format!(" {title} "), style),
                ]),
            );
            painter.target(place, Action::Pick(index));
        }
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        if self.open.is_none() {
            painter.line(
                line,
                "To change a lesson: ladders learn 2 --print > mine.toml".fg(painter.theme.muted),
            );
        }
    }

    fn about(&self) -> Vec<String> {
        vec![
            self.open
                .as_ref()
                .map_or("Six lessons on absorbing Markov chains.".into(), |reading| {
                    reading.lab.about()
                }),
        ]
    }
}

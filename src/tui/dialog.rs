//! A prompt or a question, whose answer becomes one of a screen's actions.

use std::path::Path;

use crossterm::event::{Event, KeyCode};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use ratatui::widgets::Paragraph;
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

use super::keys::plain_key;
use super::paint::{Painter, row, split_left, wrap};
use crate::base::text::{is_control, joined};

const LONGEST_ENTRY: usize = 2000;

pub struct Dialog<A> {
    title: String,
    words: String,
    reply: Reply<A>,
}

enum Reply<A> {
    Text(TextField, Box<dyn Fn(String) -> A>),
    /// What y does, and what n does if it is more than Esc.
    Yes(A, Option<A>),
}

struct TextField {
    input: Input,
    /// Until the first key, typing replaces the text.
    is_fresh: bool,
}

impl<A: Clone> Dialog<A> {
    pub fn prompt(
        title: &str,
        hint: &str,
        text: String,
        submit: impl Fn(String) -> A + 'static,
    ) -> Option<Self> {
        let reply =
            Reply::Text(TextField { input: Input::new(text), is_fresh: true }, Box::new(submit));
        Some(Self { title: title.into(), words: hint.into(), reply })
    }

    /// The same prompt, once `key` has been typed into it.
    pub fn begun_with(mut self, key: char) -> Self {
        if let Reply::Text(field, _) = &mut self.reply {
            field.insert(&key.to_string());
        }
        self
    }

    /// The same prompt, for text that was refused: typing goes on from it, and does not replace it.
    pub fn for_mending(mut self) -> Self {
        if let Reply::Text(field, _) = &mut self.reply {
            field.is_fresh = false;
        }
        self
    }

    pub fn confirm(question: impl Into<String>, yes: A) -> Option<Self> {
        Self::ask("Are you sure?", question.into(), yes)
    }

    pub fn ask(title: &str, question: String, yes: A) -> Option<Self> {
        Some(Self { title: title.into(), words: question, reply: Reply::Yes(yes, None) })
    }

    /// Esc gives neither answer.
    pub fn choose(title: &str, question: String, yes: A, no: A) -> Option<Self> {
        Some(Self { title: title.into(), words: question, reply: Reply::Yes(yes, Some(no)) })
    }

    /// Closes the dialog once it has its answer, or is dismissed.
    pub fn answer(dialog: &mut Option<Self>, event: &Event) -> Option<A> {
        let key = event.as_key_event().as_ref().and_then(plain_key);
        let action = match (&mut dialog.as_mut()?.reply, key) {
            (_, Some(KeyCode::Esc)) => None,
            (Reply::Yes(yes, _), Some(KeyCode::Char('y' | 'Y'))) => Some(yes.clone()),
            (Reply::Yes(_, no), Some(KeyCode::Char('n' | 'N'))) => no.clone(),
            (Reply::Yes(..), _) => return None,
            (Reply::Text(field, submit), Some(KeyCode::Enter)) => {
                Some(submit(field.input.value().trim().into()))
            }
            (Reply::Text(field, _), _) => {
                field.edit(event, key);
                return None;
            }
        };
        *dialog = None;
        action
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let theme = painter.theme;
        let width = area.width.saturating_sub(4).min(56);
        let height = wrap(&self.words, width).len() as u16 + 2;
        match &self.reply {
            Reply::Text(field, _) => {
                let inside = painter.popup(area, width, height, &self.title, "Enter · Esc");
                let rest = painter.paragraph(inside, &self.words, theme.muted);
                field.draw(painter, row(rest, 1));
            }
            Reply::Yes(..) => {
                let inside = painter.popup(area, width, height, &self.title, "");
                let rest = painter.paragraph(inside, &self.words, theme.text);
                let [yes, no] = ["y", "n"].map(|key| key.fg(theme.accent).bold());
                painter.line(row(rest, 1), vec![yes, " yes   ".into(), no, " no".into()]);
            }
        }
    }
}

impl TextField {
    fn edit(&mut self, event: &Event, key: Option<KeyCode>) {
        match (event, key) {
            (Event::Paste(text), _) => {
                self.insert(&joined(text.split_whitespace().take(LONGEST_ENTRY), " "))
            }
            (_, Some(KeyCode::Char(typed))) => self.insert(&typed.to_string()),
            _ => {
                let plain = key.map_or(event.clone(), |key| Event::Key(key.into()));
                self.is_fresh &= !event.is_key();
                to_input_request(&plain).and_then(|request| self.input.handle(request));
            }
        }
    }

    fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.is_fresh) {
            self.input.reset();
        }
        let room = LONGEST_ENTRY.saturating_sub(self.input.value().chars().count());
        for typed in text.chars().filter(|&typed| !is_control(typed)).take(room) {
            self.input.handle(InputRequest::InsertChar(typed));
        }
    }

    fn draw(&self, painter: &mut Painter, line: Rect) {
        let theme = painter.theme;
        let (mark, place) = split_left(line, 2);
        painter.line(mark, ">".fg(theme.accent));
        let style = if self.is_fresh { painter.chip(theme.text) } else { Style::new() };
        let scroll = self.input.visual_scroll(place.width.saturating_sub(1).into());
        let text = Span::styled(self.input.value(), style);
        painter.widget(place, Paragraph::new(text).scroll((0, scroll as u16)));
        let cursor = split_left(place, self.input.visual_cursor().saturating_sub(scroll) as u16).1;
        painter.buffer.set_style(split_left(cursor, 1).0, painter.chip(theme.accent));
    }
}

/// The answer to a prompt for a file. One that is dragged on to a terminal comes in quotes.
pub fn typed_path(answer: &str) -> &Path {
    Path::new(answer.trim_matches(['"', '\'']))
}

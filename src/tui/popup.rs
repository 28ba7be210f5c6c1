//! The help, prompts and questions, which take the keys while they are open.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::action::{Action, Binding};
use super::paint::{Painter, row, wrap};
use crate::text::{is_control, joined};

const LONGEST_ENTRY: usize = 400;

pub enum Popup {
    Help {
        about: Vec<String>,
        bindings: Vec<Binding>,
        page: usize,
    },
    /// While `fresh`, typing replaces the text.
    Prompt {
        title: String,
        hint: String,
        text: String,
        fresh: bool,
        submit: Box<dyn Fn(String) -> Action>,
    },
    Confirm {
        question: String,
        yes: Action,
    },
}

/// What a key does to a pop-up.
pub enum Reply {
    Stay,
    Close,
    Act(Action),
}

impl Popup {
    pub fn press(&mut self, key: KeyCode, area: Rect) -> Reply {
        let pages =
            self.help_lines(area).len().div_ceil(usize::from(area.height.saturating_sub(2)).max(1));
        match (self, key) {
            (_, KeyCode::Esc) | (Self::Confirm { .. }, KeyCode::Char('n' | 'N')) => {
                return Reply::Close;
            }
            (Self::Confirm { yes, .. }, KeyCode::Char('y' | 'Y')) => {
                return Reply::Act(yes.clone());
            }
            (Self::Help { .. }, KeyCode::Char('q')) => return Reply::Act(Action::Quit),
            (Self::Help { page, .. }, KeyCode::Up | KeyCode::PageUp | KeyCode::Char('k')) => {
                *page = page.saturating_sub(1)
            }
            (
                Self::Help { page, .. },
                KeyCode::Down | KeyCode::PageDown | KeyCode::Char('j' | ' '),
            ) if *page + 1 < pages => *page += 1,
            (Self::Help { .. }, _) => return Reply::Close,
            (Self::Prompt { text, submit, .. }, KeyCode::Enter) => {
                return Reply::Act(submit(text.trim().into()));
            }
            (Self::Prompt { text, fresh, .. }, key) => {
                let replaces = std::mem::take(fresh);
                match key {
                    KeyCode::Backspace => drop(text.pop()),
                    KeyCode::Char(typed) if !is_control(typed) && replaces => *text = typed.into(),
                    KeyCode::Char(typed) if !is_control(typed) && text.len() < LONGEST_ENTRY => {
                        text.push(typed)
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        Reply::Stay
    }

    /// Gives whether there is a text field to take it. Its lines become one.
    pub fn paste(&mut self, pasted: &str) -> bool {
        let Self::Prompt { text, fresh, .. } = self else { return false };
        if std::mem::take(fresh) {
            text.clear();
        }
        let line =
            joined(pasted.split_whitespace().take(LONGEST_ENTRY), " ").replace(is_control, "");
        *text += &line[..line.floor_char_boundary(LONGEST_ENTRY.saturating_sub(text.len()))];
        true
    }

    fn width(area: Rect) -> u16 {
        area.width.saturating_sub(4).min(76)
    }

    /// Each line's keys, if it has any, and its words.
    fn help_lines(&self, area: Rect) -> Vec<(&'static str, String)> {
        let Self::Help { about, bindings, .. } = self else { return Vec::new() };
        let sentences = wrap(&about.join(" "), Self::width(area))
            .into_iter()
            .chain([String::new()])
            .map(|line| ("", line));
        sentences
            .chain(
                bindings
                    .iter()
                    .filter(|binding| !binding.help.is_empty())
                    .map(|binding| (binding.label, binding.help.into())),
            )
            .collect()
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let (theme, width) = (painter.theme, Self::width(area));
        match self {
            Self::Help { page, .. } => {
                let (lines, room) =
                    (self.help_lines(area), usize::from(area.height.saturating_sub(2)).max(1));
                let first = (page * room).min(lines.len().saturating_sub(room));
                let aside = if first + room < lines.len() { "↓ more · Esc" } else { "Esc" };
                let inside = painter.popup(area, width, lines.len() as u16, "Help", aside);
                let line = |(keys, words): (&str, String)| match keys {
                    "" => Line::from(words),
                    _ => Line::from(vec![
                        format!("{keys:<17}").fg(theme.accent).bold(),
                        words.into(),
                    ]),
                };
                painter.lines(inside, lines.into_iter().skip(first).map(line));
            }
            Self::Prompt { title, hint, text, fresh, .. } => {
                let width = width.min(56);
                let inside = painter.popup(
                    area,
                    width,
                    wrap(hint, width).len() as u16 + 2,
                    title,
                    "Enter · Esc",
                );
                let rest = painter.paragraph(inside, hint, theme.muted);
                let mut tails = text.char_indices().map(|(offset, _)| &text[offset..]);
                let shown = tails.find(|tail| tail.width() + 3 <= width.into()).unwrap_or_default();
                let typed = Span::styled(
                    shown,
                    if *fresh { painter.chip(theme.text) } else { Default::default() },
                );
                painter.line(
                    row(rest, 1),
                    vec!["> ".fg(theme.accent), typed, "_".fg(theme.accent).bold()],
                );
            }
            Self::Confirm { question, .. } => {
                let width = width.min(56);
                let inside = painter.popup(
                    area,
                    width,
                    wrap(question, width).len() as u16 + 2,
                    "Are you sure?",
                    "",
                );
                let rest = painter.paragraph(inside, question, theme.text);
                painter.line(
                    row(rest, 1),
                    vec![
                        "y".fg(theme.accent).bold(),
                        " yes   ".into(),
                        "n".fg(theme.accent).bold(),
                        " no".into(),
                    ],
                );
            }
        }
    }
}

//! The keys in words: in the footer, and in the help.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use unicode_width::UnicodeWidthStr;

use super::keys::Hint;
use super::paint::{Click, Painter, split_left, wrap};

pub struct Help {
    pub about: Vec<String>,
    pub hints: Vec<Hint>,
    pub page: usize,
}

fn inside(area: Rect) -> (u16, usize) {
    (area.width.saturating_sub(4).min(76), usize::from(area.height.saturating_sub(2)).max(1))
}

impl Help {
    /// Turns a page. Gives whether the help stays open.
    pub fn press(&mut self, key: KeyCode, area: Rect) -> bool {
        let (width, height) = inside(area);
        let is_last = (self.page + 1) * height >= self.lines(width).count();
        match key {
            KeyCode::Up | KeyCode::PageUp | KeyCode::Char('k') => {
                self.page = self.page.saturating_sub(1)
            }
            KeyCode::Down | KeyCode::PageDown | KeyCode::Char('j' | ' ') if !is_last => {
                self.page += 1
            }
            _ => return false,
        }
        true
    }

    /// Each line's keys, if it has any, and its words.
    fn lines(&self, width: u16) -> impl Iterator<Item = (String, String)> {
        let sentences = wrap(&self.about.join(" "), width).into_iter().chain([String::new()]);
        let hints = self.hints.iter().filter(|hint| !hint.help.is_empty());
        let keys = hints.map(|hint| (format!("{:<18}", hint.label), hint.help.into()));
        sentences.map(|line| (String::new(), line)).chain(keys)
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let (width, height) = inside(area);
        let count = self.lines(width).count();
        let first = (self.page * height).min(count.saturating_sub(height));
        let aside = if first + height < count { "↓ more · Esc" } else { "Esc" };
        let inside = painter.popup(area, width, count as u16, "Help", aside);
        let accent = painter.theme.accent;
        let line = |(keys, words): (String, String)| keys.fg(accent).bold() + words.into();
        painter.lines(inside, self.lines(width).skip(first).map(line));
    }
}

/// As many of the screen's own keys as fit before those that every screen has.
pub fn draw_footer(painter: &mut Painter, mut line: Rect, own: &[Hint], shared: &[Hint]) {
    let theme = painter.theme;
    let (fitting, _) = parted(own, shared, line.width);
    for hint in fitting.iter().chain(shared.iter().filter(|hint| !hint.short.is_empty())) {
        let (place, rest) = split_left(line, width(hint) as u16);
        let words = format!(" {}  ", hint.short).fg(theme.muted);
        painter.line(place, hint.short_label().fg(theme.accent).bold() + words);
        if let Some(key) = hint.click {
            painter.target(place, Click::Key(key));
        }
        line = rest;
    }
}

/// Those of `own` that a footer of so many `columns` has room for, and the rest.
pub fn parted(own: &[Hint], shared: &[Hint], columns: u16) -> (Vec<Hint>, Vec<Hint>) {
    let mut fitting: Vec<_> = own.iter().filter(|hint| !hint.short.is_empty()).copied().collect();
    let mut used: usize = shared.iter().filter(|hint| !hint.short.is_empty()).map(width).sum();
    let overflows = |hint: &Hint| {
        used += width(hint);
        used > usize::from(columns) + 2
    };
    let count = fitting.iter().position(overflows).unwrap_or(fitting.len());
    let rest = fitting.split_off(count);
    (fitting, rest)
}

/// With the gap after it.
fn width(hint: &Hint) -> usize {
    hint.short_label().width() + hint.short.width() + 3
}

//! The keys in words: in the footer, and in the help.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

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
    let entry = |hint: &Hint| -> Line {
        hint.short_label().fg(theme.accent).bold() + format!(" {}  ", hint.short).fg(theme.muted)
    };
    let is_shown = |hint: &&Hint| !hint.short.is_empty();
    let taken = shared.iter().filter(is_shown).map(|hint| entry(hint).width()).sum();
    let mut room = (usize::from(line.width) + 2).saturating_sub(taken);
    let fits =
        |hint: &&Hint| room.checked_sub(entry(hint).width()).map(|left| room = left).is_some();
    for hint in own.iter().filter(is_shown).take_while(fits).chain(shared.iter().filter(is_shown)) {
        let (place, rest) = split_left(line, entry(hint).width() as u16);
        painter.line(place, entry(hint));
        if let Some(key) = hint.click {
            painter.target(place, Click::Key(key));
        }
        line = rest;
    }
}

//! The designer's panels.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Row, Table};

use super::fields::Page;
use super::{Editor, Measured};
use crate::base::text::{clip, decimal, grouped, percent, signed, within};
use crate::board::Square;
use crate::board::design::effects::{difference, surprise};
use crate::draw::scene::Overlay;
use crate::draw::theme::{Theme, blend};
use crate::tui::board::BoardPanel;
use crate::tui::paint::{Painter, split_left, split_top, wrap};
use crate::tui::screen::Screen;
use crate::tui::widgets::histogram::Histogram;
use crate::{Race, Unit};

/// The most fields that an effect has.
const EFFECT_ROWS: u16 = 3;

impl Measured {
    /// Each figure's name and value, for a race of `players`.
    fn figures(&self, players: usize, with_wins: bool) -> Vec<(String, String)> {
        let pending = |is_done: bool| if is_done { "–" } else { "…" }.to_owned();
        let median = self.rolls.value().and_then(|rolls| rolls.quantile(0.5)).map(grouped);
        let of_race = |figure: &dyn Fn(&Race) -> String| match self.race.value() {
            Some(race) if race.estimate.is_some() => format!("≈{}", figure(race)),
            Some(race) => figure(race),
            None => pending(self.race.is_done()),
        };
        let mut figures = vec![
            ("mean rolls".into(), within(self.odds.game_mean(Unit::Rolls), 3, 6)),
            ("median rolls".into(), median.unwrap_or(pending(self.rolls.is_done()))),
        ];
        figures.extend(with_wins.then(|| ("home, alone".into(), percent(self.odds.game_win(), 1))));
        let rounds = of_race(&|race| within(race.mean_rounds, 2, 6));
        figures.push((format!("rounds for {players}"), rounds));
        let wins = |seat: usize| of_race(&|race| percent(race.wins[seat], 1));
        figures.extend((0..players).map(|seat| (format!("seat {} wins", seat + 1), wins(seat))));
        figures
    }
}

impl Editor {
    /// What putting the end in hand on `square` would add to the mean; the inner `None` is a refusal.
    fn prospect(&self, square: Square) -> Option<Option<f64>> {
        let mean = *self.held.as_ref()?.1.get()?.get(&square)?;
        Some(mean.map(|mean| difference(mean, self.open.odds.game_mean(Unit::Rolls))))
    }

    /// `largest` is the change that gets the strongest colour.
    fn shade(change: f64, largest: f64, theme: &Theme, width: usize) -> (Color, String) {
        let (tint, sign) = if change < 0.0 { (theme.good, '-') } else { (theme.bad, '+') };
        let color = blend(theme.square, tint, 0.45 * (change.abs() / largest.max(1e-300)).sqrt());
        let size = within(change.abs(), 1, width.saturating_sub(2).max(3));
        (color, if change.abs() < 0.05 { "0.0".into() } else { format!("{sign}{size}") })
    }

    /// Gives what is left of `area`, as does the next.
    fn draw_troubles(&self, painter: &mut Painter, area: Rect) -> Rect {
        let broken =
            |reason| format!("The file is broken, so this is the last good board. {reason}.");
        let mut troubles = Vec::from_iter(self.broken.as_ref().map(broken));
        troubles.extend(self.open.warnings.iter().map(|warning| format!("• {warning}")));
        if troubles.is_empty() {
            return area;
        }
        let text = troubles.join("\n");
        let (title, share) = if self.broken.is_some() { ("Error", 2) } else { ("Warnings", 3) };
        let height = wrap(&text, area.width.saturating_sub(2)).len() as u16 + 2;
        let (panel, rest) = split_top(area, height.min(area.height / share));
        let inside = painter.panel(panel, title, &troubles.len().to_string());
        painter.paragraph(inside, &text, painter.theme.bad);
        rest
    }

    fn draw_figures(&self, painter: &mut Painter, area: Rect) -> Rect {
        let theme = painter.theme;
        let with_wins = self.now.odds.model().has_outs() || self.saved.odds.model().has_outs();
        let [now, saved] =
            [&self.now, &self.saved].map(|measured| measured.figures(self.players, with_wins));
        let (panel, rest) = split_top(area, now.len() as u16 + 3);
        let state = match (self.has_unsaved_work(), self.file.exists()) {
            (true, _) => "unsaved",
            (false, true) => "saved",
            (false, false) => "no file yet",
        };
        let title = if self.now.odds.board().has_choices() { "Best plan" } else { "Figures" };
        let inside = painter.panel(panel, title, state);
        let inside = inside.inner(Margin::new(u16::from(inside.width > 30), 0));
        let each = (inside.width.saturating_sub(12) / 2).min(12);
        let cell = |figure| Line::from(painter.figure(figure)).right_aligned();
        let row = |((name, now), (_, saved)): ((String, _), (_, String))| {
            let color = if now == saved || painter.hidden { theme.text } else { theme.accent };
            Row::new([name.into(), cell(now).fg(color).bold(), cell(saved)])
        };
        let assumed = if self.board().asks() {
            format!("if {}", self.board().right_in_brief())
        } else {
            String::new()
        };
        let header = Row::new(
            [assumed.as_str(), "now", "saved"].map(|word| Line::from(word).right_aligned()),
        );
        let table = Table::new(now.into_iter().zip(saved).map(row), [12, each, each]);
        painter.widget(inside, table.header(header).column_spacing(0).fg(theme.muted));
        rest
    }

    fn status(&self, painter: &Painter) -> String {
        let cursor = self.cursor;
        if let Some(form) = &self.rules {
            return form.hint().into();
        }
        if let Some((fields, chosen)) = self.fields() {
            return fields[chosen].hint.into();
        }
        if let Some((held, prospects)) = &self.held {
            return match self.prospect(cursor) {
                _ if held.anchor == cursor => {
                    "Go to the other end. Each square shows the change to the mean.".into()
                }
                Some(Some(change)) => {
                    let mean =
                        painter.figure(decimal(self.open.odds.game_mean(Unit::Rolls) + change, 3));
                    let change = painter.figure(signed(change, 3));
                    format!("With {}, the mean is {mean} rolls ({change}).", held.jump(cursor))
                }
                Some(None) => "It cannot go here; Space says why.".into(),
                None if !prospects.is_done() => "Working out what each square would do…".into(),
                None => "On a board this large, only the nearest squares are worked out.".into(),
            };
        }
        let Some((jump, effect)) = &self.effect else {
            let effect = self.board().caption(cursor);
            let text = self.board().text_of(cursor);
            let words = match (effect, text) {
                (Some(effect), _) if self.board().misses(cursor) > 0 => {
                    format!("{effect}; a digit sets how many.")
                }
                (Some(effect), _) => match self.board().effect(cursor) {
                    Some(effect) => {
                        format!("{}; e changes it.", self.board().effect_explained(effect))
                    }
                    None => format!("{effect}."),
                },
                (None, Some(text)) => text.into(),
                (None, None) => {
                    "Space begins a snake or a ladder; e gives it an effect; n names it.".into()
                }
            };
            return format!("Square {}: {words}", self.board().titled(cursor));
        };
        match effect.get() {
            Some(&Some(effect)) => {
                let remark = surprise(&self.open.odds, *jump, effect).filter(|_| !painter.hidden);
                let remark = remark.map_or(String::new(), |words| format!(", {words}"));
                format!("Effect of {jump}: {} rolls{remark}.", painter.figure(signed(effect, 3)))
            }
            Some(None) => format!("Square {cursor}: the board cannot be won without {jump}."),
            None => format!("Square {cursor}: {jump}."),
        }
    }
}

impl Screen for Editor {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        let theme = painter.theme;
        let hidden = painter.hidden;
        let held = self.held.as_ref().map(|(held, _)| *held);
        let bare = BoardPanel::of(self.board(), self.cursor);
        let panel = BoardPanel { cursor: Some(self.cursor), is_playable: true, ..bare };
        let is_on_effect = matches!(self.page, Some((Page::Effect, _)));
        let narrowest = if self.rules.is_some() || is_on_effect { 38 } else { 28 };
        let side = (area.width / 3).max(narrowest);
        let view = panel.view(split_left(area, area.width.saturating_sub(side)).0);
        let (left, right) = split_left(area, view.framed().width.max(24));
        let largest = (view.window.squares(&view.grid))
            .filter_map(|square| self.prospect(square)?)
            .map(f64::abs)
            .fold(0.0, f64::max);
        let shade = |square| {
            let change = self.prospect(square)?.filter(|_| !hidden)?;
            Some(Self::shade(change, largest, theme, view.cell.width.into()))
        };
        let overlay = Overlay {
            shade: Some(&shade),
            bright: held.map(|_| Vec::new()),
            lit: held.map(|held| (held.anchor, theme.good)).into_iter().collect(),
            sketch: held.map(|held| held.jump(self.cursor)).filter(|jump| jump.from != jump.to),
            ..Overlay::default()
        };
        let mut rest = right;
        if self.page.is_some() && !is_on_effect {
            let (list, beside) = split_left(area, area.width.saturating_sub(narrowest));
            self.draw_page(painter, list);
            rest = beside;
        } else {
            BoardPanel { overlay, ..panel }.draw(painter, left);
        }
        if is_on_effect {
            let (place, below) = split_top(rest, EFFECT_ROWS + 2);
            self.draw_page(painter, place);
            rest = below;
        }
        if let Some(form) = &self.rules {
            let (place, below) = split_top(rest, form.height().min(rest.height.saturating_sub(8)));
            form.draw(painter, place, self.board());
            rest = below;
        }
        rest = self.draw_troubles(painter, rest);
        rest = self.draw_figures(painter, rest);
        if rest.height >= 7 {
            let inside = painter.panel(rest, "Length in rolls", "playing alone");
            if let Some(rolls) = painter.ready(inside, self.now.rolls.get()) {
                let saved = self.saved.rolls.value().filter(|saved| *saved != rolls);
                Histogram {
                    dotted: saved,
                    ..Histogram::of(rolls, "roll", Some(self.open.odds.game_mean(Unit::Rolls)))
                }
                .draw(painter, inside);
            }
        }
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        painter.line(line, clip(&self.status(painter), line.width.into()));
    }

    fn about(&self) -> Vec<String> {
        vec!["While you hold one end of a jump, each square shows how the mean would change if you put it down there.".into()]
    }
}

//! The designer's panels.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use super::{Editor, Measured};
use crate::Unit;
use crate::board::Square;
use crate::design::effects::{difference, surprise};
use crate::scene::Overlay;
use crate::text::{clip, decimal, grouped, percent, signed, within};
use crate::theme::{Theme, blend};
use crate::tui::board::BoardPanel;
use crate::tui::paint::{Painter, split_left, split_top, wrap};
use crate::tui::screen::Screen;
use crate::tui::widgets::histogram::Histogram;

impl Measured {
    /// Each figure's name and value, for a race of `players`.
    fn figures(&self, players: usize, with_wins: bool) -> Vec<(String, String)> {
        let (odds, race) = (&self.odds, self.race.get().map(Result::as_ref));
        let pending = |figure: Option<Option<String>>| {
            figure.map_or("…".into(), |figure| figure.unwrap_or("–".into()))
        };
        let median = self.rolls.get().map(|rolls| rolls.as_ref().ok()?.quantile(0.5).map(grouped));
        let of_race = |figure: &dyn Fn(&crate::Race) -> String| {
            pending(race.map(|race| {
                race.ok().map(|race| {
                    if race.estimate.is_some() { "≈" } else { "" }.to_owned() + &figure(race)
                })
            }))
        };
        let mut figures = vec![
            ("mean rolls".into(), within(odds.game_mean(Unit::Rolls), 3, 7)),
            ("median".into(), pending(median)),
        ];
        figures.extend(with_wins.then(|| ("alone wins".into(), percent(odds.game_win(), 1))));
        figures
            .push((format!("{players}: rounds"), of_race(&|race| within(race.mean_rounds, 2, 6))));
        figures.extend((0..players).map(|seat| {
            (format!("seat {}", seat + 1), of_race(&|race| percent(race.wins[seat], 1)))
        }));
        figures
    }
}

impl Editor {
    /// What putting the end in hand on `square` would add to the mean; the inner `None` is a refusal.
    fn prospect(&self, square: Square) -> Option<Option<f64>> {
        let mean = *self.held.as_ref()?.1.get()?.get(&square)?;
        Some(mean.map(|mean| difference(mean, self.open.odds.game_mean(Unit::Rolls))))
    }

    fn shade(
        &self,
        square: Square,
        theme: &Theme,
        width: usize,
        largest: f64,
    ) -> Option<(Color, String)> {
        let change = self.prospect(square)??;
        let color = blend(
            theme.square,
            if change < 0.0 { theme.good } else { theme.bad },
            0.45 * (change.abs() / largest.max(1e-300)).sqrt(),
        );
        if change.abs() < 0.05 {
            return Some((color, "0.0".into()));
        }
        let shown = within(change.abs(), 1, width.saturating_sub(2).max(3));
        Some((color, format!("{}{shown}", if change < 0.0 { "-" } else { "+" })))
    }

    /// Gives what is left of `area`, as does the next.
    fn draw_troubles(&self, painter: &mut Painter, area: Rect) -> Rect {
        let broken = self
            .broken
            .iter()
            .map(|reason| format!("The file is broken, so this is the last good board. {reason}."));
        let troubles: Vec<_> =
            broken.chain(self.open.warnings.iter().map(|warning| format!("• {warning}"))).collect();
        let lines: Vec<_> = troubles
            .iter()
            .flat_map(|trouble| wrap(trouble, area.width.saturating_sub(2)))
            .collect();
        if lines.is_empty() {
            return area;
        }
        let (panel, rest) = split_top(
            area,
            (lines.len() as u16 + 2).min(area.height / if self.broken.is_some() { 2 } else { 3 }),
        );
        let (title, color) =
            (if self.broken.is_some() { "Error" } else { "Warnings" }, painter.theme.bad);
        let inside = painter.panel(panel, title, &troubles.len().to_string());
        painter.lines(inside, lines.into_iter().map(|line| Line::from(line).fg(color)));
        rest
    }

    fn draw_figures(&self, painter: &mut Painter, area: Rect) -> Rect {
        let (theme, with_wins) =
            (painter.theme, self.now.odds.model().has_outs() || self.saved.odds.model().has_outs());
        let [now, saved] =
            [&self.now, &self.saved].map(|measured| measured.figures(self.players, with_wins));
        let (panel, rest) = split_top(area, now.len() as u16 + 3);
        let state = match (!self.differs_from_file(), self.file.exists()) {
            (false, _) if self.is_own_work => "unsaved",
            (false, _) => "as played",
            (true, true) => "saved",
            (true, false) => "no file yet",
        };
        let inside = painter.panel(panel, "Figures", state);
        let inside = inside.inner(Margin::new(u16::from(inside.width > 30), 0));
        let each = usize::from(inside.width.saturating_sub(10) / 2).min(12);
        let mut lines = vec![Line::from(
            format!("{:10}{:>each$}{:>each$}", "", "now", "saved").fg(theme.muted),
        )];
        for ((name, now), (_, saved)) in now.into_iter().zip(saved) {
            let saved = if self.is_comparing() { "…".into() } else { saved };
            let color = if now == saved || painter.hidden { theme.text } else { theme.accent };
            let [now, saved] =
                [now, saved].map(|figure| format!("{:>each$}", painter.figure(figure)));
            lines.push(Line::from(vec![
                format!("{name:10}").fg(theme.muted),
                now.fg(color).bold(),
                saved.fg(theme.muted),
            ]));
        }
        painter.lines(inside, lines);
        rest
    }

    fn status(&self, painter: &Painter) -> String {
        let (cursor, mean) = (self.cursor, self.open.odds.game_mean(Unit::Rolls));
        let remark = |jump, effect| {
            surprise(&self.open.odds, jump, effect)
                .filter(|_| !painter.hidden)
                .map(|words| format!(", {words}"))
                .unwrap_or_default()
        };
        match (&self.rules, &self.held, &self.effect) {
            (Some(form), ..) => form.hint().into(),
            (_, Some((held, _)), _) if held.anchor == cursor => {
                "Go to the other end. Each square shows the change to the mean.".into()
            }
            (_, Some((held, prospects)), _) => match self.prospect(cursor) {
                Some(Some(change)) => format!(
                    "With {}, the mean is {} ({}).",
                    held.jump(cursor),
                    painter.figure(decimal(mean + change, 3)),
                    painter.figure(signed(change, 3))
                ),
                Some(None) => "It cannot go here; Space says why.".into(),
                None if prospects.get().is_none() => {
                    "Working out what each square would do…".into()
                }
                None => "On a board this large, only the nearest squares are worked out.".into(),
            },
            (.., Some((jump, effect))) => match effect.get() {
                Some(&Some(effect)) => format!(
                    "Effect of {jump}: {} rolls{}.",
                    painter.figure(signed(effect, 3)),
                    remark(*jump, effect)
                ),
                Some(None) => format!("Square {cursor}: the board cannot be won without {jump}."),
                None => format!("Square {cursor}: {jump}."),
            },
            _ => format!(
                "Square {cursor}: {}.",
                self.board().special(cursor).map_or(
                    "Space begins a snake or a ladder here; t makes it special",
                    |special| special.words()
                )
            ),
        }
    }
}

impl Screen for Editor {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        let (theme, hidden, held) =
            (painter.theme, painter.hidden, self.held.as_ref().map(|(held, _)| *held));
        let bare = BoardPanel::of(self.board(), self.cursor);
        let panel = BoardPanel { cursor: Some(self.cursor), is_playable: true, ..bare };
        let side = if self.rules.is_some() { 38 } else { 28 }.max(area.width / 3);
        let view = panel.view(split_left(area, area.width.saturating_sub(side)).0);
        let (left, right) = split_left(area, view.framed().width.max(24));
        let largest = (view.window.squares(&view.grid))
            .filter_map(|square| self.prospect(square)?)
            .map(f64::abs)
            .fold(0.0, f64::max);
        let shade =
            |square| self.shade(square, theme, view.cell.width.into(), largest).filter(|_| !hidden);
        let overlay = Overlay {
            shade: Some(&shade),
            bright: held.map(|_| Vec::new()),
            lit: held.map(|held| (held.anchor, theme.good)).into_iter().collect(),
            sketch: held.map(|held| held.jump(self.cursor)).filter(|jump| jump.from != jump.to),
            ..Overlay::default()
        };
        BoardPanel { overlay, ..panel }.draw(painter, left);

        let mut rest = right;
        if let Some(form) = &self.rules {
            let (place, below) = split_top(rest, form.height().min(rest.height.saturating_sub(8)));
            form.draw(painter, place, self.board());
            rest = below;
        }
        rest = self.draw_troubles(painter, rest);
        rest = self.draw_figures(painter, rest);
        if rest.height >= 7 {
            let inside = painter.panel(rest, "Length in rolls", "one marker");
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

//! The designer's panels.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Row, Table};

use super::{Editor, Measured, Tuning};
use crate::Unit;
use crate::base::text::{clip, counted, decimal, grouped, percent, signed, within};
use crate::board::Square;
use crate::board::design::effects::{difference, surprise};
use crate::board::odds::timing::Timing;
use crate::draw::scene::Overlay;
use crate::draw::theme::{Theme, blend};
use crate::tui::app::shared_hints;
use crate::tui::board::BoardPanel;
use crate::tui::help::{draw_footer, parted};
use crate::tui::paint::{Painter, row, split_bottom, split_left, split_top, wrap};
use crate::tui::screen::{AnyScreen, Screen};
use crate::tui::widgets::histogram::Histogram;

impl Measured {
    /// Each figure's name and value.
    fn figures(&self, with_wins: bool) -> Vec<(String, String)> {
        let players = self.players;
        let pending = |is_done: bool| if is_done { "–" } else { "…" }.to_owned();
        let median = self.rolls.value().and_then(|rolls| rolls.quantile(0.5)).map(grouped);
        let of_game = |figure: &dyn Fn(&Timing) -> String| match self.game.value() {
            Some(game) if game.race.estimate.is_some() => format!("≈{}", figure(game)),
            Some(game) => figure(game),
            None => pending(self.game.is_done()),
        };
        let mut figures = vec![
            ("minutes".into(), of_game(&|game| within(game.minutes, 1, 5))),
            (format!("rounds for {players}"), of_game(&|game| within(game.race.mean_rounds, 2, 6))),
            ("mean rolls".into(), within(self.odds.game_mean(Unit::Rolls), 3, 6)),
            ("median rolls".into(), median.unwrap_or(pending(self.rolls.is_done()))),
        ];
        figures.extend(with_wins.then(|| ("home, alone".into(), percent(self.odds.game_win(), 1))));
        let wins = |seat: usize| of_game(&|game| percent(game.race.wins[seat], 1));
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
        let [now, saved] = [&self.now, &self.saved].map(|measured| measured.figures(with_wins));
        let (panel, rest) = split_top(area, now.len() as u16 + 3);
        let state = match (self.has_unsaved_work(), self.file.exists()) {
            (true, _) => "unsaved",
            (false, true) => "saved",
            (false, false) => "no file yet",
        };
        let players = counted(self.players() as u64, "player");
        let title = if self.now.odds.board().has_choices() { "Best plan" } else { &players };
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

    /// Those of the square at the cursor.
    fn draw_words(&self, painter: &mut Painter, area: Rect) -> Rect {
        let Some(label) = self.board().labels.get(&self.cursor) else { return area };
        let head = format!("{} {}", label.emoji, label.name);
        let width = area.width.saturating_sub(2);
        let filled =
            |words: &str| wrap(words.trim(), width).into_iter().filter(|it| !it.is_empty());
        let head = filled(&head).map(|line| Line::from(line).bold());
        let lines: Vec<_> = head.chain(filled(&label.text).map(Line::from)).collect();
        if lines.is_empty() || area.height < 3 {
            return area;
        }
        let (panel, rest) = split_top(area, lines.len() as u16 + 2);
        let inside = painter.panel(panel, &format!("On {}", self.cursor), "n w");
        painter.lines(inside, lines);
        rest
    }

    /// At the foot of `area`, those that a footer of so many `columns` has no room for.
    fn draw_more_keys(&self, painter: &mut Painter, area: Rect, columns: u16) -> Rect {
        let (_, mut more) = parted(&self.hints(), &shared_hints(painter.guests.is_some()), columns);
        let mut lines = Vec::new();
        while let (line, rest) = parted(&more, &[], area.width.saturating_sub(1))
            && !line.is_empty()
            && lines.len() < usize::from(area.height / 5)
        {
            lines.push(line);
            more = rest;
        }
        let (above, foot) = split_bottom(area, lines.len() as u16);
        for (index, hints) in lines.iter().enumerate() {
            draw_footer(painter, split_left(row(foot, index), 1).1, hints, &[]);
        }
        above
    }

    fn status(&self, painter: &Painter) -> String {
        let cursor = self.cursor;
        if let Some(tuning) = &self.tuning {
            return tuning.status();
        }
        if let Some(form) = &self.rules {
            return form.hint().into();
        }
        if let Some(page) = &self.page {
            return page.hint().into();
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
            let english = self.board().english();
            let words = match (self.board().effect(cursor), english.caption(cursor)) {
                (Some(effect), _) => format!("you {}; e changes it.", english.effect(effect)),
                (_, Some(special)) if self.board().misses(cursor) > 0 => {
                    format!("{special}; a digit sets how many.")
                }
                (_, Some(special)) => format!("{special}."),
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
        let plan = self.tuning.as_ref().and_then(Tuning::plan);
        let board = plan.map_or(self.board(), |plan| &plan.board);
        let bare = BoardPanel::of(board, self.cursor);
        let panel = BoardPanel { cursor: Some(self.cursor), is_playable: true, ..bare };
        let small_page = self.page.as_ref().filter(|open| open.page.is_small());
        let has_form = self.rules.is_some() || small_page.is_some() || self.tuning.is_some();
        let narrowest = if has_form { 38 } else { 28 };
        let moved = self.tuning.as_ref().map(Tuning::moved).filter(|moved| !moved.is_empty());
        let worded = board.labels.iter().filter(|(_, label)| label.has_words());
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
            bright: held.map(|_| Vec::new()).or(moved),
            underlined: worded.map(|(&square, _)| square).collect(),
            lit: held.map(|held| (held.anchor, theme.good)).into_iter().collect(),
            sketch: held.map(|held| held.jump(self.cursor)).filter(|jump| jump.from != jump.to),
            ..Overlay::default()
        };
        let mut rest = right;
        if let Some(page) = self.page.as_ref().filter(|open| !open.page.is_small()) {
            let (list, beside) = split_left(area, area.width.saturating_sub(narrowest));
            page.draw(painter, list, self.cursor);
            rest = beside;
        } else {
            BoardPanel { overlay, ..panel }.draw(painter, left);
        }
        if let Some(tuning) = &self.tuning {
            return tuning.draw(painter, rest);
        }
        rest = self.draw_more_keys(painter, rest, area.width);
        if let Some(page) = small_page {
            let (place, below) = split_top(rest, page.fields.len() as u16 + 2);
            page.draw(painter, place, self.cursor);
            rest = below;
        }
        if let Some(form) = &self.rules {
            let (place, below) = split_top(rest, form.height().min(rest.height.saturating_sub(8)));
            form.draw(painter, place, self.board());
            rest = below;
        }
        rest = self.draw_troubles(painter, rest);
        rest = self.draw_figures(painter, rest);
        rest = self.draw_words(painter, rest);
        if rest.height >= 7 {
            let inside = painter.panel(rest, "Length in rolls", "playing alone");
            if let Some(rolls) = painter.ready(inside, self.now.rolls.get()) {
                let saved = self.saved.rolls.value().filter(|saved| *saved != rolls);
                let mean = Some(self.open.odds.game_mean(Unit::Rolls));
                let histogram = Histogram::of(rolls, "roll", mean);
                Histogram { dotted: saved, ..histogram }.draw(painter, inside);
            }
        }
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        painter.line(line, clip(&self.status(painter), line.width.into()));
    }

    fn about(&self) -> Vec<String> {
        vec!["While you hold one end of a jump, each square shows how the mean would change if you put it down there. An underlined square has words, and those of a jump move with it.".into()]
    }
}

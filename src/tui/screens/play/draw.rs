//! The play screen's layout, with its board, log and histogram.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::Play;
use super::animation::Pose;
use crate::Unit;
use crate::art::Cast;
use crate::game::state::Move;
use crate::game::story::destination;
use crate::model::Transition;
use crate::scene::{Overlay, Spot};
use crate::text::{clip, clip_name, grouped, joined, signed};
use crate::tui::board::{BoardPanel, Thrown};
use crate::tui::paint::{Click, Painter, row, split_bottom, split_left, split_top, window, wrap};
use crate::tui::screen::Screen;
use crate::tui::widgets::die;
use crate::tui::widgets::heat::Heat;
use crate::tui::widgets::histogram::Histogram;
use crate::tui::widgets::inspector::Inspector;

const NARROWEST_SIDE: u16 = 28;
/// Enough for a die without its rim.
const LOG_HEIGHT: u16 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Board,
    Players,
    Heat,
    Histogram,
    Log,
}

impl Panel {
    /// What `z` shows next; `None` is all of them.
    pub fn after(zoom: Option<Self>) -> Option<Self> {
        [Self::Board, Self::Players, Self::Heat, Self::Histogram, Self::Log]
            .get(zoom.map_or(0, |panel| panel as usize + 1))
            .copied()
    }
}

/// Where each panel goes, by [`Panel`]. One that has no room is empty.
type Places = [Rect; 5];

impl Play {
    fn pose(&self) -> Option<Pose> {
        self.animation().map(|animation| animation.pose(self.game().board(), self.now))
    }

    /// The last `count` steps that have been seen, newest first.
    fn recent(&self, count: u16) -> Vec<Move> {
        let seen = self.shown().steps;
        let first = seen.saturating_sub(count.into());
        let mut events: Vec<_> = self.game().history(first).take((seen - first) as usize).collect();
        events.reverse();
        events
    }

    fn board_panel(&self) -> BoardPanel<'_> {
        let (model, moment, pose) = (&*self.game().model, self.shown(), self.pose());
        let spot = |seat: usize| match pose.as_ref().zip(self.animation()) {
            Some((pose, animation)) if animation.made.seat == seat => pose.mover,
            Some((Pose { bumped: Some(spot), .. }, animation))
                if animation.made.bumped.contains(&seat) =>
            {
                *spot
            }
            _ => Spot::On(moment.square(seat)),
        };
        let state = model.id(moment.lineup.moving().state);
        let watched = self.game().winner().filter(|_| self.is_over()).unwrap_or(moment.mover());
        let focus = self
            .looking
            .cursor
            .or(pose.as_ref().map(|pose| pose.focus))
            .unwrap_or(moment.square(watched));
        let inspected = self.looking.cursor.filter(|&square| model.board().starts_jump(square));
        let overlay = Overlay {
            markers: (0..moment.lineup.markers.len()).map(spot).collect(),
            mover: Some(watched),
            bright: inspected.map(|square| vec![square]),
            in_reach: if self.is_over() { Vec::new() } else { model.jumps_in_reach(state) },
            ..Overlay::default()
        };
        let bare = BoardPanel::of(model.board(), focus);
        BoardPanel { is_playable: true, cursor: self.looking.cursor, overlay, ..bare }
    }

    /// A flat board lies across the top, if all of it fits there.
    fn places_under_strip(&self, area: Rect, panel: &BoardPanel) -> Option<Places> {
        if area.width < 80 || area.height < 20 {
            return None;
        }
        let (board, below) = split_top(area, panel.strip_height(area)?);
        let (left, right) = split_left(below, area.width * 2 / 5);
        let (players, log) = split_top(left, self.players_height(left));
        let map = Heat::height(self.odds(), right.width);
        let (heat, histogram) = split_top(right, map.map_or(right.height / 2, |map| 2 * map - 3));
        Some([board, players, heat, histogram, log])
    }

    fn places(&self, area: Rect, panel: &BoardPanel) -> Places {
        if let Some(places) =
            self.places_under_strip(area, panel).filter(|_| self.looking.zoom.is_none())
        {
            return places;
        }
        let mut places = Places::default();
        let side = if area.width < 100 { NARROWEST_SIDE } else { area.width / 5 * 2 };
        let view = panel.view(split_left(area, area.width.saturating_sub(side)).0);
        let squeezes_board = area.width < 80 && !view.is_whole() || area.width < 50;
        if let Some(panel) = self.looking.zoom.or(squeezes_board.then_some(Panel::Board)) {
            places[panel as usize] = area;
            return places;
        }
        let (left, right) = split_left(area, view.framed().width.max(30));
        let spare = left.height - view.framed().height.min(left.height);
        let (board, mut log) = split_bottom(left, if spare >= LOG_HEIGHT { spare } else { 0 });
        let (players, mut rest) = split_top(right, self.players_height(right));
        let map = Heat::height(self.odds(), rest.width).filter(|&height| height + 8 <= rest.height);
        let spare = rest.height.saturating_sub(map.unwrap_or(12) + 10);
        if log.is_empty() && spare >= LOG_HEIGHT {
            (rest, log) = split_bottom(rest, (rest.height / 5).max(die::HEIGHT + 2).min(spare));
        }
        let heat = match map {
            Some(height) if 2 * height + 9 <= rest.height => 2 * height - 3,
            Some(height) => height,
            None if rest.height < 12 => rest.height,
            None => (rest.height / 2).min(rest.height - 8),
        };
        let (heat, histogram) = split_top(rest, heat);
        [board, players, heat, histogram, log]
    }

    fn cast(&self, painter: &Painter) -> Cast<'_> {
        let last = self
            .animation()
            .map(|animation| animation.made.clone())
            .or_else(|| self.recent(1).pop());
        let color =
            last.as_ref().map_or(painter.theme.muted, |event| painter.theme.marker(event.seat));
        let flight = self.pose().and_then(|pose| pose.flight).filter(|_| !self.game().real_dice);
        Cast {
            die: &self.game().board().die,
            face: last.and_then(|event| event.face),
            flight,
            color,
        }
    }

    fn draw_log(&self, painter: &mut Painter, panel: Rect) {
        if panel.is_empty() {
            return;
        }
        let aside = if self.game().real_dice {
            "real dice".into()
        } else {
            format!("seed {}", self.game().seed)
        };
        let (inside, theme) = (painter.panel(panel, "Log", &aside), painter.theme);
        let (cup, words) = split_left(inside, die::WIDTH + 1);
        die::draw(painter, split_top(cup, die::HEIGHT + 2).0, &self.cast(painter));
        let mut lines = Vec::new();
        for (age, event) in self.recent(words.height).iter().enumerate() {
            for (index, part) in wrap(&self.game().tell(event), words.width.saturating_sub(4))
                .into_iter()
                .enumerate()
            {
                let lead = if index == 0 { painter.marker(event.seat) } else { "   ".into() };
                lines.push(Line::from(vec![
                    lead,
                    format!(" {part}").fg(if age == 0 { theme.text } else { theme.muted }),
                ]));
            }
        }
        if lines.is_empty() {
            painter.paragraph(words, &self.game().board().description, theme.muted);
        }
        painter.lines(words, lines);
    }

    fn draw_histogram(&self, painter: &mut Painter, panel: Rect) {
        let (moment, odds, over) = (self.shown(), self.odds(), self.is_over());
        let (whole, name) =
            (self.looking.whole_game || over, &self.game().players[moment.mover()].name);
        let asides = match (over, whole) {
            (true, _) => ["any game, from its start".into(), "any".into()],
            (_, true) => ["the whole game, from here".into(), "game".into()],
            _ if odds.board().rules.bump => {
                [format!("{name}, ignoring rivals"), clip_name(name, 6)]
            }
            _ => [format!("{name}, from here"), clip_name(name, 6)],
        };
        let title = if whole { "Last round" } else { "Finishing turn" };
        let inside = painter.panel(panel, title, &asides[usize::from(panel.width < 44)]);
        let Some(distribution) = painter
            .ready(inside, self.known.figures.as_ref().and_then(|figures| figures.lengths.get()))
        else {
            return;
        };
        let elapsed = if over { 0 } else { moment.round - 1 };
        let mean = match whole {
            true => self.race().and_then(|race| race.as_ref().ok()).map(|race| race.mean_rounds),
            false => Some(odds.means(Unit::Turns)[odds.model().id(moment.lineup.moving().state)]),
        };
        let finished: Vec<_> =
            self.sitting.decided(moment).filter_map(|decided| decided.round).collect();
        let histogram = Histogram::of(
            distribution,
            if whole { "round" } else { "turn" },
            mean.map(|mean| mean + elapsed as f64),
        );
        Histogram { elapsed, finished: &finished, ..histogram }.draw(painter, inside);
    }

    /// Gives what is left of the line.
    fn draw_faces(&self, painter: &mut Painter, line: Rect) -> Rect {
        let (die, theme) = (&self.game().board().die, painter.theme);
        let lead = Line::from(format!(
            "{} threw: {}",
            clip(&self.game().players[self.game().now.mover()].name, 12),
            self.throw.typed
        ))
        .bold();
        let (head, mut rest) = split_left(line, lead.width() as u16 + 1);
        painter.line(head, lead);
        let each = die.faces.iter().map(|&face| die.face_name(face).len()).max().unwrap_or(1) + 3;
        let room = usize::from(rest.width) / each;
        for (index, &face) in die
            .faces
            .iter()
            .enumerate()
            .skip(window(self.throw.picked.unwrap_or(0), die.faces.len(), room))
            .take(room)
        {
            let style = if self.throw.picked == Some(index) {
                painter.chip(theme.accent)
            } else {
                theme.accent.into()
            };
            let (place, after) = split_left(rest, each as u16);
            painter.line(place, Span::styled(format!("[{}]", die.face_name(face)), style));
            painter.target(place, Click::Face(face));
            rest = after;
        }
        rest
    }

    /// Where each face leads, and what that does to the expected rolls left.
    fn prospects(&self, painter: &Painter, width: u16) -> Line<'static> {
        let (model, moment, theme) = (&*self.game().model, self.shown(), painter.theme);
        let (board, state, means) =
            (model.board(), model.id(moment.lineup.moving().state), self.odds().means(Unit::Rolls));
        let name = &self.game().players[moment.mover()].name;
        if moment.must_ride(model) {
            return format!(
                "{name} rides to {} in place of a roll.",
                board.landing(moment.square(moment.mover()))
            )
            .fg(theme.muted)
            .into();
        }
        let mut line = Line::from(format!("{name}'s next:").fg(theme.muted));
        for Transition { face, step, to, .. } in model.transitions(state) {
            let jump = step.rides(board).next();
            let path = destination(board, step);
            let change = match model.end(to) {
                Some(_) => crate::tui::widgets::heat::rolls_left(self.odds(), to, 0, 9),
                None if painter.hidden || self.known.longest > 1e9 => String::new(),
                None => signed(((means[to] - means[state]) * 10.0).round() / 10.0 + 0.0, 1),
            };
            let color = jump.map_or(theme.text, |jump| theme.jump_ink(jump));
            let spans = [
                format!("  {} → {path}", board.die.face_name(face)).fg(color),
                format!(" {change}").fg(theme.muted),
            ];
            if line.width() + spans.iter().map(Span::width).sum::<usize>() + 2 > width.into() {
                line.push_span(" …".fg(theme.muted));
                break;
            }
            line.extend(spans);
        }
        line
    }
}

impl Screen for Play {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        let panel = self.board_panel();
        let [board, players, heat, histogram, log] = self.places(area, &panel);
        let view = panel.view(board);
        if !board.is_empty() {
            let cast = self.cast(painter);
            let animation = self.animation();
            let throw =
                animation.filter(|animation| log.is_empty() && animation.shows_die(self.now));
            let thrown =
                throw.map(|animation| Thrown { cast, away_from: animation.made.step.from });
            BoardPanel { thrown, ..panel }.draw(painter, board);
            let border = row(split_left(board, board.width - 1).0, usize::from(board.height) - 1);
            if log.is_empty() {
                painter.line(border, die::small(painter, &cast).right_aligned());
            }
        }
        let moment = self.shown();
        let seats = (0..moment.lineup.markers.len())
            .map(|offset| (moment.mover() + offset) % moment.lineup.markers.len());
        let markers = seats.map(|seat| (seat, moment.square(seat))).collect();
        let focus = self.looking.cursor.unwrap_or(moment.square(moment.mover()));
        self.draw_players(painter, players);
        Heat {
            odds: self.odds(),
            longest: self.known.longest,
            focus,
            cursor: self.looking.cursor,
            markers,
        }
        .draw(painter, heat);
        self.draw_histogram(painter, histogram);
        self.draw_log(painter, log);
        if let Some(square) = self.looking.cursor {
            let beside = Some(split_left(area, board.width).1)
                .filter(|side| side.width >= NARROWEST_SIDE && !board.is_empty());
            // Over the panels, where the board leaves any; otherwise away from the cursor.
            let (upper, lower) = split_top(area, area.height / 2);
            let is_high = view.row_of(square).is_some_and(|row| row < lower.y);
            let place = beside
                .map(|side| split_top(side, players.height.min(side.height.saturating_sub(18))).1)
                .unwrap_or(if is_high { lower } else { upper });
            Inspector {
                odds: self.odds(),
                square,
                fractions: self.known.fractions.as_ref().and_then(|task| task.get()),
            }
            .draw(painter, place);
        } else if let Some(review) = self
            .known
            .review
            .as_ref()
            .filter(|_| !self.looking.hides_review && self.looking.zoom.is_none())
        {
            let tally = joined(
                self.sitting
                    .tally(self.shown())
                    .iter()
                    .filter(|_| !self.sitting.is_first_game())
                    .map(|(name, wins)| format!("{name} {wins}")),
                ", ",
            );
            let beside = Some(split_left(area, board.width).1)
                .filter(|side| side.width >= 50 && side.height >= 24);
            review.draw(painter, beside.unwrap_or(area), self.odds(), self.game(), &tally);
        }
    }

    /// The faces of a real die; else what each face would do, if the log is on show; else the log.
    fn draw_status(&self, painter: &mut Painter, line: Rect, screen: Rect) {
        let (theme, has_log) = (
            painter.theme,
            !self.places(screen, &self.board_panel())[Panel::Log as usize].is_empty(),
        );
        let mut rest = line;
        if self.sitting.takes_faces() && self.animation().is_none() {
            rest = self.draw_faces(painter, line);
        } else if let Some(steps) = self.sitting.replayed() {
            let progress = format!("Step {} of {}  ", grouped(self.shown().steps), grouped(steps));
            painter.line(line, progress.as_str().fg(theme.accent));
            rest = split_left(line, progress.len() as u16).1;
        }
        let told: Vec<_> = self.recent(2).iter().map(|event| self.game().tell(event)).collect();
        match &told[..] {
            _ if has_log && rest == line && !self.is_over() => {
                painter.line(rest, self.prospects(painter, rest.width))
            }
            [] => painter.line(
                rest,
                clip(&self.game().board().description, rest.width.into()).fg(theme.muted),
            ),
            [last, before]
                if last.chars().count() + before.chars().count() + 3 <= rest.width.into() =>
            {
                painter
                    .line(rest, vec![format!("{before} · ").fg(theme.muted), last.clone().into()]);
            }
            [last, ..] => painter.line(rest, clip(last, rest.width.into())),
        }
    }

    fn about(&self) -> Vec<String> {
        let board = self.game().board();
        let reach = "The next roll can reach a snake or a ladder whose number is underlined.";
        board
            .rules_explained()
            .into_iter()
            .chain(board.jumps.first().map(|_| reach.into()))
            .collect()
    }
}

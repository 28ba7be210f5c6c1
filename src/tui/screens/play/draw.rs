//! The play screen's board, log and histogram, and what lies over them.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::Play;
use super::animation::Pose;
use super::layout::{NARROWEST_SIDE, Panel};
use crate::Unit;
use crate::art::Cast;
use crate::game::state::Move;
use crate::scene::{Overlay, Spot};
use crate::text::{clip_name, joined};
use crate::tui::board::{BoardPanel, Thrown};
use crate::tui::paint::{Painter, row, split_left, split_top, wrap};
use crate::tui::screen::Screen;
use crate::tui::widgets::die;
use crate::tui::widgets::heat::Heat;
use crate::tui::widgets::histogram::Histogram;
use crate::tui::widgets::inspector::Inspector;

impl Screen for Play {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        let panel = self.board_panel();
        let [board, players, heat, histogram, log] = self.places(area, &panel);
        let view = panel.view(board);
        self.draw_board(painter, board, panel, log.is_empty());
        self.draw_players(painter, players);
        self.draw_heat(painter, heat);
        self.draw_histogram(painter, histogram);
        self.draw_log(painter, log);
        let side = split_left(area, board.width).1;
        let odds = self.odds();
        if let Some(square) = self.looking.cursor {
            // Over the panels, where the board leaves any; otherwise away from the cursor.
            let (upper, lower) = split_top(area, area.height / 2);
            let place = match view.row_of(square) {
                _ if side.width >= NARROWEST_SIDE && !board.is_empty() => {
                    split_top(side, players.height.min(side.height.saturating_sub(18))).1
                }
                Some(row) if row < lower.y => lower,
                _ => upper,
            };
            let fractions = self.known.fractions.as_ref().and_then(|task| task.get());
            Inspector { odds, square, fractions }.draw(painter, place);
        } else if let Some(review) = &self.known.review
            && !self.looking.hides_review
            && self.looking.zoom.is_none()
        {
            let wins = self.sitting.tally(self.shown()).into_iter();
            let wins = wins.filter(|_| !self.sitting.is_first_game());
            let tally = joined(wins.map(|(name, wins)| format!("{name} {wins}")), ", ");
            let place = if side.width >= 50 && side.height >= 24 { side } else { area };
            review.draw(painter, place, odds, self.game(), &tally);
        }
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, screen: Rect) {
        let log = self.places(screen, &self.board_panel())[Panel::Log as usize];
        self.draw_last_line(painter, line, !log.is_empty());
    }

    fn about(&self) -> Vec<String> {
        let board = self.game().board();
        let mut about = board.rules_explained();
        let reach = "The next roll can reach a snake or a ladder whose number is underlined.";
        about.extend(board.jumps.first().map(|_| reach.into()));
        about
    }
}

impl Play {
    fn pose(&self) -> Option<Pose> {
        self.animation().map(|animation| animation.pose(self.game().board(), self.now))
    }

    /// The last `count` steps that have been seen, newest first.
    pub(super) fn recent(&self, count: u16) -> Vec<Move> {
        let seen = self.shown().steps;
        let first = seen.saturating_sub(count.into());
        let mut moves: Vec<_> = self.game().history(first).take((seen - first) as usize).collect();
        moves.reverse();
        moves
    }

    fn board_panel(&self) -> BoardPanel<'_> {
        let (game, shown) = (self.game(), self.shown());
        let mut markers: Vec<_> =
            (0..game.players.len()).map(|seat| Spot::On(shown.square(seat))).collect();
        let watched = game.winner().filter(|_| self.is_over()).unwrap_or(shown.mover());
        let mut focus = shown.square(watched);
        if let Some((pose, animation)) = self.pose().zip(self.animation()) {
            focus = pose.focus;
            markers[animation.made.seat] = pose.mover;
            for &rival in &animation.made.bumped {
                markers[rival] = pose.bumped.unwrap_or(markers[rival]);
            }
        }
        let cursor = self.looking.cursor;
        let bright =
            cursor.filter(|&square| game.board().starts_jump(square)).map(|square| vec![square]);
        let mut in_reach = game.model.jumps_in_reach(self.movers_state());
        in_reach.retain(|_| !self.is_over());
        let overlay =
            Overlay { markers, mover: Some(watched), bright, in_reach, ..Overlay::default() };
        let bare = BoardPanel::of(game.board(), cursor.unwrap_or(focus));
        BoardPanel { is_playable: true, cursor, overlay, ..bare }
    }

    fn cast(&self, painter: &Painter) -> Cast<'_> {
        let last = self.animation().map(|animation| animation.made.clone());
        let last = last.or_else(|| self.recent(1).pop());
        let color =
            last.as_ref().map_or(painter.theme.muted, |made| painter.theme.marker(made.seat));
        let flight = self.pose().and_then(|pose| pose.flight).filter(|_| !self.game().real_dice);
        Cast { die: &self.game().board().die, face: last.and_then(|made| made.face), flight, color }
    }

    fn draw_board(&self, painter: &mut Painter, area: Rect, panel: BoardPanel, has_die: bool) {
        if area.is_empty() {
            return;
        }
        let cast = self.cast(painter);
        let throw = self.animation().filter(|animation| has_die && animation.shows_die(self.now));
        let thrown = throw.map(|animation| Thrown { cast, away_from: animation.made.step.from });
        BoardPanel { thrown, ..panel }.draw(painter, area);
        if has_die {
            let border = row(split_left(area, area.width - 1).0, usize::from(area.height) - 1);
            painter.line(border, die::small(painter, &cast).right_aligned());
        }
    }

    fn draw_heat(&self, painter: &mut Painter, panel: Rect) {
        let shown = self.shown();
        let seats = (shown.mover()..self.game().players.len()).chain(0..shown.mover());
        let markers = seats.map(|seat| (seat, shown.square(seat))).collect();
        let cursor = self.looking.cursor;
        let focus = cursor.unwrap_or(shown.square(shown.mover()));
        let longest = self.known.longest;
        Heat { odds: self.odds(), longest, focus, cursor, markers }.draw(painter, panel);
    }

    fn draw_log(&self, painter: &mut Painter, panel: Rect) {
        if panel.is_empty() {
            return;
        }
        let (game, theme) = (self.game(), painter.theme);
        let aside = if game.real_dice { "real dice".into() } else { format!("seed {}", game.seed) };
        let (cup, words) = split_left(painter.panel(panel, "Log", &aside), die::WIDTH + 1);
        die::draw(painter, split_top(cup, die::HEIGHT + 2).0, &self.cast(painter));
        let mut lines = Vec::new();
        for (age, made) in self.recent(words.height).iter().enumerate() {
            let mut lead = Some(painter.marker(made.seat));
            let color = if age == 0 { theme.text } else { theme.muted };
            for part in wrap(&game.tell(made), words.width.saturating_sub(4)) {
                lines.push(lead.take().unwrap_or("   ".into()) + format!(" {part}").fg(color));
            }
        }
        if lines.is_empty() {
            painter.paragraph(words, &game.board().description, theme.muted);
        }
        painter.lines(words, lines);
    }

    fn draw_histogram(&self, painter: &mut Painter, panel: Rect) {
        let (shown, odds) = (self.shown(), self.odds());
        let is_whole = self.looking.whole_game || self.is_over();
        let name = &self.game().players[shown.mover()].name;
        let asides = match is_whole {
            true if self.is_over() => ["any game, from its start".into(), "any".into()],
            true => ["the whole game, from here".into(), "game".into()],
            _ if odds.board().rules.bump => {
                [format!("{name}, ignoring rivals"), clip_name(name, 6)]
            }
            _ => [format!("{name}, from here"), clip_name(name, 6)],
        };
        let (title, noun) =
            if is_whole { ("Last round", "round") } else { ("Finishing turn", "turn") };
        let inside = painter.panel(panel, title, &asides[usize::from(panel.width < 44)]);
        let Some(figures) = &self.known.figures else { return };
        let Some(distribution) = painter.ready(inside, figures.lengths.get()) else { return };
        let elapsed = if self.is_over() { 0 } else { shown.round - 1 };
        let mean = match is_whole {
            true => figures.race.value().map(|race| race.mean_rounds),
            false => Some(odds.means(Unit::Turns)[self.movers_state()]),
        };
        let finished: Vec<_> = self.sitting.decided(shown).filter_map(|game| game.round).collect();
        let histogram = Histogram::of(distribution, noun, mean.map(|mean| mean + elapsed as f64));
        Histogram { elapsed, finished: &finished, ..histogram }.draw(painter, inside);
    }
}

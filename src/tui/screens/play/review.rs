//! The end of a game: the standings with their awards and the lasting wins, and then the figures.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::course::{Course, Swing};
use super::players::whereabouts;
use super::skill::SkillPage;
use crate::base::text::{clip_name, counted, decimal, fit, grouped, joined, ordinal, percent};
use crate::board::odds::race::Precision;
use crate::board::rules::End;
use crate::play::game::Game;
use crate::play::game::awards::{Award, awards};
use crate::play::game::quiz::Marks;
use crate::play::game::verdict::Verdict;
use crate::play::store::wins::Wins;
use crate::tui::paint::{Painter, split_bottom, split_top, styled_lines, wrap};
use crate::tui::widgets::{big_text, wins};
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Odds, Result, Unit, Until};

const WIDEST: u16 = 76;
/// The rows for the winner's name in large letters.
const LARGE_HEAD: u16 = 5;
/// The columns of an award's name, and those of a standing but for the player's.
const AWARD: usize = 17;
const BESIDE_NAME: usize = 57;
const MISSED_A_PAGE: usize = 4;

/// What shows where there is no room for both.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ReviewPage {
    #[default]
    Standings,
    /// The questions that were missed, from this one on.
    Missed(usize),
    Skill,
    Figures,
}

pub struct Review {
    awards: Task<Vec<Award>>,
    /// Those of this game's players.
    wins: Wins,
    /// The round in which the game was decided, and the chance of each round up to it.
    round: u64,
    rounds: Task<Result<Distribution>>,
    course: Task<Result<Course>>,
    /// On a board with questions.
    marks: Option<Task<Marks>>,
    /// On a board with choices or questions.
    verdict: Option<Task<Result<Verdict>>>,
}

impl Review {
    pub fn request(worker: &Worker, odds: &Arc<Odds>, game: &Game, mut wins: Wins) -> Self {
        let round = game.deciding_round();
        let players = game.players.len();
        wins.retain(|name, _| game.players.iter().any(|player| player.is_called(name)));
        let (weighed, followed) = (game.clone(), game.clone());
        let awards = worker.ask(game, |game, _| awards(game));
        let weigh = || worker.ask(odds, move |odds, effort| Verdict::of(odds, &weighed, effort));
        let marks = game.board().asks().then(|| worker.ask(game, |game, _| game.marks()));
        let verdict = (game.board().has_choices() || marks.is_some()).then(weigh);
        let rounds = worker.ask(odds, move |odds, effort| {
            odds.game_of(players, Precision::Best, &effort.scaled(0.1))?.rounds(Until::Count(round))
        });
        let course = worker.ask(odds, move |odds, effort| Course::follow(odds, followed, effort));
        Self { awards, wins, round, rounds, course, marks, verdict }
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()?.value()
    }

    pub fn page_after(&self, page: ReviewPage, hides_figures: bool) -> ReviewPage {
        let missed = self.marks().map_or(0, |marks| marks.missed.len());
        match page {
            ReviewPage::Standings if missed > 0 => ReviewPage::Missed(0),
            ReviewPage::Missed(first) if first + MISSED_A_PAGE < missed => {
                ReviewPage::Missed(first + MISSED_A_PAGE)
            }
            ReviewPage::Standings | ReviewPage::Missed(_) if self.verdict.is_some() => {
                ReviewPage::Skill
            }
            ReviewPage::Standings | ReviewPage::Skill if !hides_figures => ReviewPage::Figures,
            _ => ReviewPage::Standings,
        }
    }

    fn marks(&self) -> Option<&Marks> {
        self.marks.as_ref()?.get()
    }

    fn draw_missed(
        &self,
        painter: &mut Painter,
        area: Rect,
        width: u16,
        game: &Game,
        first: usize,
    ) {
        let missed = self.marks().map_or(&[][..], |marks| &marks.missed);
        let mut lines = Vec::new();
        for (question, seats) in missed.iter().skip(first).take(MISSED_A_PAGE) {
            lines.extend(styled_lines(&question.ask, width, Style::new().bold()));
            let answer = format!("{} (missed by {})", question.answer, game.names(seats));
            for line in wrap(&answer, width.saturating_sub(2)) {
                lines.push(Line::styled(format!("  {line}"), painter.theme.accent));
            }
        }
        let title = format!("{} missed", counted(missed.len() as u64, "question"));
        draw_page(painter, area, width, &title, lines);
    }

    /// "Right answers: Zoe 7 of 9, Bot 5 of 8."
    fn scores(&self, game: &Game) -> Option<String> {
        let scores = game.players.iter().zip(&self.marks()?.scores);
        let scores = scores
            .map(|(player, score)| format!("{} {} of {}", player.name, score.right, score.asked));
        Some(format!("Right answers: {}.", joined(scores, ", ")))
    }

    fn draw_skill(&self, painter: &mut Painter, area: Rect, width: u16, game: &Game) {
        let lines = match self.verdict.as_ref().and_then(Task::get) {
            Some(Ok(verdict)) => SkillPage { verdict, game }.lines(painter, width),
            Some(Err(error)) => {
                styled_lines(&format!("Not shown: {}.", error.brief()), width, Style::new())
            }
            None => vec!["working…".into()],
        };
        draw_page(painter, area, width, "Luck and skill", lines);
    }

    /// A pop-up in the middle of `area`.
    pub fn draw(
        &self,
        painter: &mut Painter,
        area: Rect,
        odds: &Odds,
        game: &Game,
        page: ReviewPage,
    ) {
        let width = area.width.saturating_sub(4).min(WIDEST);
        let room = area.height.saturating_sub(2);
        let seats = game.players.len() as u16;
        let scores = self.scores(game).map_or(0, |scores| wrap(&scores, width).len() as u16);
        let standings =
            seats + scores + if self.wins.is_empty() { 0 } else { self.wins.len() as u16 + 2 };
        let sentences = [winners_rolls(odds, game), self.rarity(game), self.swing(game)];
        let sentences: Vec<_> =
            sentences.iter().flatten().flat_map(|words| wrap(words, width)).collect();
        let is_charted = seats > 1 || odds.model().has_outs();
        let figures = |room: u16| {
            let words = sentences.len() as u16;
            let chart = || 1 + Course::height(seats.into(), room.saturating_sub(words + 1));
            words + if is_charted { chart() } else { 0 }
        };
        let beside_standings = figures(room.saturating_sub(standings + 3));
        let (standings, figures, aside) = match page {
            ReviewPage::Skill => return self.draw_skill(painter, area, width, game),
            ReviewPage::Missed(first) => {
                return self.draw_missed(painter, area, width, game, first);
            }
            _ if painter.hidden => (standings, 0, "Esc shows the board"),
            _ if standings + 3 + figures(seats * 2 + 7) <= room => {
                (standings + 1, beside_standings, "Esc shows the board")
            }
            ReviewPage::Standings => (standings, 0, "Space shows the figures"),
            ReviewPage::Figures => {
                (0, figures(room.saturating_sub(2)), "Space shows the standings")
            }
        };
        let aside = match self.page_after(page, painter.hidden) {
            ReviewPage::Missed(_) => "Space shows the questions missed",
            ReviewPage::Skill => "Space shows luck and skill",
            _ => aside,
        };
        let is_large = game.winner().is_some() && LARGE_HEAD + standings + figures <= room;
        let head = if is_large { LARGE_HEAD } else { 2 };
        let inside = painter.popup(area, width, head + standings + figures, "Game over", aside);
        let (head, rest) = split_top(inside, head);
        draw_headline(painter, head, game);
        let (upper, lower) = split_top(rest, standings);
        self.draw_standings(painter, upper, game);
        let (words, chart) = split_top(lower, sentences.len() as u16 + 1);
        painter.lines(words, sentences.into_iter().map(Line::from));
        if !chart.is_empty()
            && let Some(course) = painter.ready(chart, self.course.get())
        {
            course.draw(painter, chart, &game.players);
        }
    }

    fn draw_standings(&self, painter: &mut Painter, area: Rect, game: &Game) {
        let theme = painter.theme;
        let badges = painter.badges(&game.players);
        let longest = game.players.iter().map(|player| player.name.width()).max().unwrap_or(0);
        let name_width = longest.min(usize::from(area.width).saturating_sub(BESIDE_NAME).max(8));
        let seats = 0..game.players.len();
        let square_width = seats.map(|seat| whereabouts(&game.now, seat).len()).max().unwrap_or(0);
        let has_places =
            game.players.len() > 1 && (game.winner().is_some() || game.now.playing() > 0);
        let line = |(place, seat): (usize, usize)| {
            let name = fit(&clip_name(&game.players[seat].name, name_width), name_width);
            let award = self.awards.get().map(|awards| awards[seat].words());
            let (award, reason) = award.unwrap_or_default();
            Line::from(vec![
                if has_places { format!("{} ", ordinal(place)) } else { String::new() }
                    .fg(theme.muted),
                painter.badge(badges[seat], false),
                painter.tinted(format!(" {name}  "), badges[seat]).bold(),
                format!("{:<square_width$}  ", whereabouts(&game.now, seat)).into(),
                format!("{award:<AWARD$}").fg(theme.accent),
                reason.into(),
            ])
        };
        let mut lines: Vec<_> = game.now.standings().into_iter().map(line).collect();
        let scores = self.scores(game).map(|scores| wrap(&scores, area.width));
        lines.extend(scores.into_iter().flatten().map(Line::from));
        let (places, lasting) = split_top(area, lines.len() as u16 + 1);
        painter.lines(places, lines);
        if !self.wins.is_empty() {
            wins::draw(painter, lasting, &self.wins);
        }
    }

    fn rarity(&self, game: &Game) -> Option<String> {
        let rounds =
            self.rounds.value().filter(|_| game.winner().is_some() || !game.is_at_limit())?;
        let shorter: f64 = rounds.probabilities.iter().sum();
        let longer = rounds.remaining + rounds.probabilities.last()?;
        let words = if shorter < longer { "this short or shorter" } else { "this long or longer" };
        let share = match rounds.simulated_games {
            Some(_) => format!("about {} (simulated)", percent(shorter.min(longer).max(1e-9), 0)),
            None => percent(shorter.min(longer).max(1e-300), 1),
        };
        Some(format!(
            "It {} in round {}: {share} of games are {words}.",
            if game.winner().is_some() { "was decided" } else { "ended" },
            grouped(self.round)
        ))
    }

    fn swing(&self, game: &Game) -> Option<String> {
        let course = self.course.value()?;
        let Swing { made, seat, before, after } = course.swing.as_ref()?;
        let among = course
            .sampled
            .map_or(String::new(), |count| format!(" of {} looked at", grouped(count)));
        let when = if game.winner().is_some() { " before the win" } else { "" };
        let story = game.tell(made);
        let name = &game.players[*seat].name;
        let [before, after] = [*before, *after].map(|chance| percent(chance, 0));
        let about = if course.simulated { ", by simulation" } else { "" };
        Some(format!(
            "Biggest swing{when}{among}: {story}. {name}'s chance went from {before} to {after}{about}."
        ))
    }
}

fn draw_page(painter: &mut Painter, area: Rect, width: u16, title: &str, lines: Vec<Line>) {
    let inside = painter.popup(area, width, lines.len() as u16, title, "Space turns the page");
    painter.lines(inside, lines);
}

fn draw_headline(painter: &mut Painter, area: Rect, game: &Game) {
    let Some(seat) = game.winner() else {
        return painter.line(area, why_nobody_won(game).bold().into_centered_line());
    };
    let winner = &game.players[seat];
    let words = format!("{} wins!", winner.name);
    big_text::draw(painter, split_bottom(area, 1).0, &words, painter.theme.marker(winner.hue));
}

fn why_nobody_won(game: &Game) -> String {
    let is_stuck = game.now.lineup.markers.iter().any(|marker| marker.end == Some(End::Stuck));
    match is_stuck {
        _ if game.is_at_limit() => {
            format!("Stopped at the limit of {} rolls.", grouped(game.now.steps))
        }
        true if game.now.lineup.markers.iter().any(|marker| marker.is_held) => {
            "Nobody wins: nobody is left to free those who are held.".into()
        }
        true => "Nobody wins: no roll can get anyone home.".into(),
        false if game.players.len() == 1 => format!("{} is out.", game.players[0].name),
        false => "Nobody wins: all are out.".into(),
    }
}

fn winners_rolls(odds: &Odds, game: &Game) -> Option<String> {
    let seat = game.winner()?;
    let rolls = counted(game.now.rolls[seat], "roll");
    let took = format!("{} took {rolls} to get home", game.players[seat].name);
    Some(match odds.mean_if_won(odds.model().start(), Unit::Rolls) {
        Ok(Some(mean)) => {
            let what = if odds.game_win() < 1.0 { "a win" } else { "it" };
            let board = odds.board();
            let mut how = String::from(if board.has_choices() { " by the best plan" } else { "" });
            if board.asks() {
                how += &format!(" with {}", board.right_in_brief());
            }
            format!("{took}. Playing alone{how}, {what} takes {} on average.", decimal(mean, 1))
        }
        _ => format!("{took}."),
    })
}

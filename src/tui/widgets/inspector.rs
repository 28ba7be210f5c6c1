//! One square in detail: what each face does from it, and its exact fraction.

use std::sync::Arc;

use dashu_ratio::RBig;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::heat::rolls_left;
use crate::base::bulk::Order;
use crate::base::text::{clip, decimal, fit, in_words, joined, percent, within};
use crate::board::Square;
use crate::board::model::{Cost, Offer, Transition, penalty_told};
use crate::board::odds::fractions::ExactOdds;
use crate::board::rules::{self, End};
use crate::markov::Fractions;
use crate::play::game::story::{destination, tell_path, tell_sequel};
use crate::tui::paint::{Painter, styled_lines};
use crate::tui::worker::{Task, Worker};
use crate::{Odds, Result, Unit};

/// Every state's expected rolls as a fraction, worked out once for a board.
pub type ExactRolls = Task<Result<Fractions>>;

pub fn exact_rolls(worker: &Worker, odds: &Arc<Odds>) -> ExactRolls {
    // Counting one solve as several declines what would hold the worker for long.
    worker.ask(odds, |odds, _| ExactOdds::new(odds.model(), 4)?.means(Unit::Rolls))
}

pub struct Inspector<'a> {
    pub odds: &'a Odds,
    pub square: Square,
    pub fractions: Option<&'a Result<Fractions>>,
    /// Whether its figures would give away a choice that is being made.
    pub is_secret: bool,
}

impl Inspector<'_> {
    /// A pop-up in the middle of `area`.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let was_hidden = painter.hidden;
        painter.hidden |= self.is_secret;
        self.draw_popup(painter, area);
        painter.hidden = was_hidden;
    }

    fn draw_popup(&self, painter: &mut Painter, area: Rect) {
        let width = area.width.saturating_sub(4).min(60);
        let mut head = self.head(painter, width);
        head.extend(self.ways(painter, width, usize::from(area.height) / 2));
        head.extend(self.options(painter, width));
        let mut faces = self.faces(painter, width);
        let mut foot = self.fraction(painter, width);
        let room = usize::from(area.height.saturating_sub(2));
        let kept = |lines: &mut Vec<Line>, room: usize, words: &str| {
            if lines.len() > room {
                lines.truncate(room.saturating_sub(1));
                lines.push(Line::from(clip(words, width.into())).fg(painter.theme.muted));
            }
        };
        let for_fraction = room.saturating_sub(head.len() + faces.len().min(7));
        kept(&mut foot, for_fraction, "… `analyze --exact` gives it all");
        kept(&mut faces, room.saturating_sub(head.len() + foot.len()), "… and more faces");
        head.extend(faces.into_iter().chain(foot));
        let title = format!("Square {}", self.odds.board().titled(self.square));
        let inside = painter.popup(area, width, head.len() as u16, &title, "Esc");
        painter.lines(inside, head);
    }

    fn head(&self, painter: &Painter, width: u16) -> Vec<Line<'static>> {
        let odds = self.odds;
        let board = self.odds.board();
        let state = odds.model().on(self.square);
        let english = board.english();
        let effect = board.effect(self.square).map(|it| format!("you {}", english.effect(it)));
        let mut text = match effect.or(english.caption(self.square)) {
            _ if !board.holds_marker(self.square) => {
                format!("Leads to {}. ", board.titled(board.landing(self.square)))
            }
            _ if board.asks_on(self.square) => "Land here and you answer a question. ".into(),
            Some(effect) if odds.model().end(state).is_none() => {
                format!("Land here and {effect}. ")
            }
            _ => String::new(),
        };
        let figure = |unit| painter.figure(decimal(odds.means(unit)[state], 4));
        text += &match odds.model().end(state) {
            Some(End::Win) => "The goal.".into(),
            Some(End::Lose) => "A player here is out.".into(),
            Some(End::Stuck) => "Stuck: no rolls lead from here to the goal.".into(),
            None if odds.has_uneven_turns() => {
                format!("{} rolls left, in {} turns.", figure(Unit::Rolls), figure(Unit::Turns))
            }
            None => format!("{} rolls left.", figure(Unit::Rolls)),
        };
        if odds.model().has_outs() && odds.model().end(state).is_none() {
            let chance = painter.figure(percent(odds.win(state), 2));
            text += &format!(" Playing alone, you get home {chance} of the time.");
        }
        if board.asks() && odds.model().end(state).is_none() {
            text += &format!(" That is if {}.", board.answers_assumed());
        }
        let label = board.text_of(self.square).into_iter();
        let label = label.flat_map(|words| styled_lines(words, width, painter.theme.accent));
        label.chain(styled_lines(&text, width, Style::new().bold())).collect()
    }

    /// Each way that the square's card, chance or question can go, in at most `room` lines.
    fn ways(&self, painter: &Painter, width: u16, room: usize) -> Vec<Line<'static>> {
        let ways = self.odds.board().ways_explained(self.square);
        let chance_width = ways.iter().map(|(chance, _)| in_words(chance).len()).max().unwrap_or(0);
        let line = |(chance, words): &(RBig, String)| {
            let words = clip(words, usize::from(width).saturating_sub(chance_width + 1));
            format!("{:>chance_width$} ", in_words(chance)).fg(painter.theme.accent) + words.into()
        };
        let mut lines: Vec<_> = ways.iter().take(room).map(line).collect();
        if let (1.., Some(last)) = (ways.len().saturating_sub(room), lines.last_mut()) {
            *last = format!("… and {} more", ways.len() + 1 - room).fg(painter.theme.muted).into();
        }
        lines
    }

    /// Each die's turns, and what the list of faces is.
    fn options(&self, painter: &Painter, width: u16) -> Vec<Line<'static>> {
        let model = self.odds.model();
        let board = self.odds.board();
        let theme = painter.theme;
        let state = model.on(self.square);
        if self.is_secret {
            let words = "The figures are hidden until you choose, or ask for a hint.";
            return styled_lines(words, width, theme.muted);
        }
        let rolls = model.end(state).is_none() && !rules::must_ride(board, model.square(state));
        if !rolls || !board.has_choices() || painter.hidden {
            return Vec::new();
        }
        let best = model.planned_die(state);
        let mut dice = best.map(|_| model.ranked(state, &Offer::Dice)).unwrap_or_default();
        dice.order_by_key(|&(_, die)| die);
        let line = |([turns, _], die): (Cost, usize)| {
            let mark = if Some(die) == best { " ★" } else { "" };
            let name = fit(&board.dice[die].label(), usize::from(width).saturating_sub(17).min(14));
            let words = format!("{name} {:>8} turns{mark}", within(turns, 3, 8));
            Line::from(words).fg(if Some(die) == best { theme.good } else { theme.text })
        };
        let penalty =
            if model.has_outs() && best.is_some() { penalty_told() } else { String::new() };
        let die = best.map(|die| format!(" rolls {}", board.dice[die].label()));
        let order = (board.rules.pick > 1).then(|| " prefers, in order".to_owned());
        let plan =
            format!("{penalty} The best plan{}:", joined(die.into_iter().chain(order), " and"));
        let plan = styled_lines(plan.trim_start(), width, theme.muted);
        dice.into_iter().map(line).chain(plan).collect()
    }

    fn faces(&self, painter: &Painter, width: u16) -> Vec<Line<'static>> {
        let model = self.odds.model();
        let board = self.odds.board();
        let state = model.on(self.square);
        let rides = rules::must_ride(board, model.square(state));
        // The faces of the best die, in their best order, would give the choice away.
        let ways: Vec<_> = if painter.hidden {
            model.possible_steps(state).map(|step| model.transition(step, 1.0)).collect()
        } else {
            model.transitions(state).collect()
        };
        let throws = ways.chunk_by(|one, next| one.step.throw == next.step.throw);
        let throws: Vec<_> = throws.take(if rides { 1 } else { 100 }).collect();
        let name = |ways: &[Transition]| {
            if rides { "ride".into() } else { board.throw_name(ways[0].step.throw) }
        };
        let name_width = throws.iter().map(|ways| name(ways).len()).max().unwrap_or(0);
        let room = usize::from(width).saturating_sub(name_width + 7);
        let line = |ways: &&[Transition]| {
            let Transition { step, chance, to, .. } = model.up_to_forks(ways)[0];
            let mut story = tell_path(board, step) + &tell_sequel(step.then);
            if story.width() > room {
                story = format!("{} → {}", step.from, destination(board, step));
            }
            let means = self.odds.means(Unit::Rolls);
            let weighed = || ways.iter().map(|way| way.chance * means[way.to]).sum::<f64>();
            let left = match step.fork() {
                Some(_) => within(weighed() / chance, 2, 5),
                None => rolls_left(self.odds, to, 2, 5),
            };
            Line::from(vec![
                format!("{:>name_width$} ", name(ways)).fg(painter.theme.accent),
                fit(&story, room).into(),
                format!(" {:>5}", painter.figure(left)).fg(painter.theme.muted),
            ])
        };
        throws.iter().map(line).collect()
    }

    fn fraction(&self, painter: &Painter, width: u16) -> Vec<Line<'static>> {
        let state = self.odds.model().on(self.square);
        let text = match self.fractions {
            _ if painter.hidden || self.odds.model().end(state).is_some() => return Vec::new(),
            None => "Working out the fraction…".into(),
            Some(Ok(all)) => {
                format!("Rolls left, exactly:\n{}", all.get(state)).replace('/', " / ")
            }
            Some(Err(error)) => format!("No fraction: {error}."),
        };
        styled_lines(&text, width, painter.theme.muted)
    }
}

//! The dice or faces on offer: their panel, their line, and their squares on the board.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::coaching::Coaching;
use super::hand::{KeyedOption, listed_options};
use super::moment::Moment;
use crate::base::text::{clip, clip_name, fit, percent};
use crate::board::Square;
use crate::board::model::{Offer, Transition};
use crate::board::rules::{End, Then};
use crate::draw::theme::Theme;
use crate::play::game::coach::option_name;
use crate::play::game::story::{destination, tell_path, tell_sequel};
use crate::tui::paint::{Click, Painter, row, split_left, split_top};

/// The panel's rows with one for each option, and with two; none on a board without choices.
pub fn offer_heights(moment: &Moment) -> [u16; 2] {
    let board = moment.game.board();
    let options = board.dice.len().max(board.rules.pick) as u16;
    if board.has_choices() && !moment.is_over() { [1 + options, 1 + 2 * options] } else { [0, 0] }
}

/// What the panel lists, and the option that stands out. Between choices it follows the mover.
fn listed(moment: &Moment) -> Option<(Offer, Option<usize>)> {
    if let Some(offer) = moment.open_offer() {
        let pointed = moment.pointed(&offer).filter(|_| moment.sitting.is_live());
        return Some((offer, pointed));
    }
    if let Some(animation) = moment.animation {
        let last = animation.made.decisions.last()?;
        let has_landed =
            last.offer == Offer::Dice || moment.pose().is_some_and(|pose| pose.flight.is_none());
        let shown = if has_landed {
            last
        } else {
            animation.made.decisions.first().filter(|first| first.offer == Offer::Dice)?
        };
        return Some((shown.offer.clone(), Some(shown.choice.option)));
    }
    let rolls = !moment.is_over() && !moment.shown.must_ride(&moment.game.model);
    (rolls && moment.game.board().has_several_dice())
        .then(|| (Offer::Dice, moment.game.die_in_hand()))
}

pub fn draw_offer(moment: &Moment, coach: &Coaching, painter: &mut Painter, area: Rect) {
    if area.is_empty() {
        return;
    }
    let board = moment.game.board();
    let is_asked = moment.asked().is_some();
    let name = clip_name(&moment.game.players[moment.shown.mover()].name, 12);
    let Some((offer, pointed)) = listed(moment) else {
        let title = if board.has_several_dice() {
            "The dice".into()
        } else {
            format!("Throw {}, use one", board.rules.pick)
        };
        painter.section(area, &title, &[]);
        return;
    };
    let title = match offer {
        Offer::Dice if is_asked => "Choose your die".into(),
        Offer::Faces(_) if is_asked => "Choose your move".into(),
        Offer::Dice => format!("{name}'s dice"),
        Offer::Faces(_) => format!("{name}'s throws"),
    };
    let mut rest = painter.section(area, &title, &[]);
    let items = listed_options(moment.game.board(), &offer);
    let height = if usize::from(rest.height) >= 2 * items.len() { 2 } else { 1 };
    for item in &items {
        let (place, below) = split_top(rest, height);
        draw_item(moment, coach, painter, place, &offer, item, pointed == Some(item.option));
        painter.target(place, Click::Row(item.option));
        rest = below;
    }
}

fn key_style(moment: &Moment, painter: &Painter, is_pointed: bool) -> Style {
    if is_pointed {
        painter.chip(moment.turn_color(painter))
    } else if moment.asked().is_some() {
        Style::new().fg(painter.theme.accent).bold()
    } else {
        painter.theme.muted.into()
    }
}

/// "wild", or "move 5".
pub fn item_name(moment: &Moment, offer: &Offer, item: &KeyedOption) -> String {
    let name = option_name(moment.game.board(), offer, item.option);
    if *offer == Offer::Dice { name } else { format!("move {name}") }
}

fn draw_item(
    moment: &Moment,
    coach: &Coaching,
    painter: &mut Painter,
    area: Rect,
    offer: &Offer,
    item: &KeyedOption,
    is_pointed: bool,
) {
    let board = moment.game.board();
    let theme = painter.theme;
    let items = listed_options(board, offer);
    let names = items.iter().map(|item| item_name(moment, offer, item).width());
    let name_width = names.max().unwrap_or(0).min(usize::from(area.width) / 3 + 1);
    let head = format!("[{}] {} ", item.key, fit(&item_name(moment, offer, item), name_width));
    let (label, beside) = split_left(row(area, 0), head.width() as u16 + 1);
    painter.line(label, Span::styled(head, key_style(moment, painter, is_pointed)));
    let figure = match coach.hinted(item.option) {
        Some((figure, true)) => format!(" ★ {figure}").fg(theme.good).bold(),
        Some((figure, false)) => format!(" {figure}").fg(theme.muted),
        None => Span::default(),
    };
    let beside_figure = split_left(beside, beside.width.saturating_sub(figure.width() as u16)).0;
    let place = if area.height > 1 { split_left(row(area, 1), 4).1 } else { beside_figure };
    painter.line(place, leads(moment, theme, offer, item.option, place.width.into()));
    if area.height > 1 && *offer == Offer::Dice {
        let range =
            clip(&board.english().range(&board.dice[item.option]), beside_figure.width.into());
        painter.line(beside_figure, range.fg(theme.muted));
    }
    painter.line(beside, figure.into_right_aligned_line());
}

/// "45 46 47↓26", as far as that fits; or for a face, its story.
pub fn leads(
    moment: &Moment,
    theme: &Theme,
    offer: &Offer,
    option: usize,
    width: usize,
) -> Line<'static> {
    let board = moment.game.board();
    let mut outcomes = moment.outcomes(offer, option);
    let word = |&Transition { step, .. }: &Transition| {
        let jump = step.first_jump(board);
        let (words, color) = match (step.then, jump) {
            (Then::End(End::Win), _) => ("home".into(), theme.good),
            (Then::End(_), _) => ("out".into(), theme.bad),
            _ if step.to.square == step.from && !step.moved => ("stay".into(), theme.muted),
            (_, Some(jump)) => (destination(board, step), theme.jump_ink(jump)),
            (Then::MissTurns(_), _) => (destination(board, step), theme.bar),
            _ => (destination(board, step), theme.text),
        };
        words.fg(color)
    };
    if let (Offer::Faces(_), [only]) = (offer, &outcomes[..]) {
        let story = tell_path(board, only.step) + &tell_sequel(only.step.then);
        return if story.width() <= width { word(only).content(story) } else { word(only) }.into();
    }
    outcomes.dedup_by_key(|outcome| word(outcome));
    let mut line = Line::from("→ ".fg(theme.muted));
    for (index, outcome) in outcomes.iter().enumerate() {
        let more = if index + 1 < outcomes.len() { 2 } else { 0 };
        if line.width() + word(outcome).width() + more > width {
            return line + "…".fg(theme.muted);
        }
        line.extend([word(outcome), " ".into()]);
    }
    line
}

/// For a layout with no room for the panel. Gives what is left of the line.
pub fn draw_offer_line(
    moment: &Moment,
    painter: &mut Painter,
    mut line: Rect,
    offer: &Offer,
) -> Rect {
    let items = listed_options(moment.game.board(), offer);
    let pointed = moment.pointed(offer);
    let room = (usize::from(line.width) / items.len()).saturating_sub(5);
    for item in &items {
        let words = format!("[{}] {} ", item.key, clip(&item_name(moment, offer, item), room));
        let (place, rest) = split_left(line, words.width() as u16);
        let style = key_style(moment, painter, pointed == Some(item.option));
        painter.line(place, Span::styled(words, style));
        painter.target(place, Click::Row(item.option));
        line = rest;
    }
    split_left(line, 1).1
}

/// Where the pointed die can land, each with its chance; or where each face does.
pub fn landings(moment: &Moment) -> BTreeMap<Square, String> {
    let Some(offer) = moment.asked() else { return BTreeMap::new() };
    let board = moment.game.board();
    let Some(die) = moment.pointed(&offer).filter(|_| offer == Offer::Dice) else {
        let landing = |KeyedOption { option, key }| {
            (moment.outcomes(&offer, option)[0].step.first.end(), format!("[{key}]"))
        };
        return listed_options(moment.game.board(), &offer).into_iter().map(landing).collect();
    };
    let mut chances = BTreeMap::<_, f64>::new();
    for Transition { step, chance, .. } in moment.outcomes(&offer, die) {
        *chances.entry(step.first.end()).or_default() += chance;
    }
    let taken = moment.game.squares();
    // Where a face is still to be picked, its chance would tell which to pick.
    let is_told = |square| board.rules.pick == 1 && !taken.contains(&square);
    let caption = |square, chance| if is_told(square) { percent(chance, 0) } else { String::new() };
    chances.into_iter().map(|(square, chance)| (square, caption(square, chance))).collect()
}

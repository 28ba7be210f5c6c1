//! The last moves in words. A person's own stays in sight while the bots move.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::moment::{LOOK_BACK, Moment};
use super::stage::{ROLL, cast, casts};
use crate::base::text::{clip, joined};
use crate::board::Meet;
use crate::play::game::dice::RealDice;
use crate::play::game::state::Move;
use crate::tui::paint::{Painter, split_left, split_top, wrap};
use crate::tui::widgets::die;

const NARROWEST_WORDS: u16 = 22;

fn last_by_a_person(moment: &Moment, moves: &[Move]) -> Option<usize> {
    moves.iter().position(|made| !moment.game.players[made.seat].bot)
}

pub fn draw_log(moment: &Moment, painter: &mut Painter, area: Rect, has_die: bool) {
    if area.is_empty() {
        return;
    }
    let game = moment.game;
    let theme = painter.theme;
    let aside = match game.real_dice {
        // Guests can read this screen, and the seed tells every throw.
        RealDice::No if painter.hidden || painter.guests.is_some() => None,
        RealDice::No => Some(format!("seed {}", game.seed)),
        _ => Some("real dice".into()),
    };
    let body = painter.section(area, "Last moves", aside.as_deref().as_slice());
    let mut casts = casts(moment, painter);
    if body.width < (die::WIDTH + 1) * casts.len() as u16 + NARROWEST_WORDS {
        casts = vec![cast(moment, painter)];
    }
    let (cup, words) =
        split_left(body, if has_die { die::WIDTH * casts.len() as u16 + 1 } else { 0 });
    if has_die {
        let cup = split_top(cup, die::HEIGHT + 2).0;
        die::draw_all(painter, cup, &casts);
        painter.target(cup, ROLL);
    }
    let moves = moment.recent(words.height.max(LOOK_BACK));
    if moves.is_empty() {
        painter.paragraph(words, &game.board().description, theme.muted);
    }
    let own = last_by_a_person(moment, &moves);
    let badges = painter.badges(&game.players);
    let entry = |(age, made): (usize, &Move)| -> Vec<Line> {
        let color = if age == 0 || Some(age) == own { theme.text } else { theme.muted };
        let mut lead = Some(painter.badge(badges[made.seat], false));
        let line = |part| lead.take().unwrap_or("   ".into()) + format!(" {part}").fg(color);
        wrap_story(&game.tell(made), words.width.saturating_sub(4)).map(line).collect()
    };
    let entries = moves.iter().enumerate().map(entry).collect();
    painter.lines(words, fitted(entries, own, words.height.into()));
}

/// " · Bot to 19", or " · Bot bumps Zoe".
fn brief(moment: &Moment, made: &Move) -> String {
    let game = moment.game;
    let name = &game.players[made.seat].name;
    if made.sent.is_empty() {
        return format!(" · {name} to {}", made.step.to.square);
    }
    let verb = if game.board().rules.meet == Meet::Swap { "swaps with" } else { "bumps" };
    format!(" · {name} {verb} {}", game.names(&made.sent))
}

/// The last moves in one line, the oldest first.
pub fn recap(moment: &Moment, painter: &Painter, width: usize) -> Line<'static> {
    let game = moment.game;
    let muted = painter.theme.muted;
    let moves = moment.recent(LOOK_BACK);
    let told = |age: usize| game.tell(&moves[age]);
    let (own, last) = match last_by_a_person(moment, &moves) {
        _ if moves.is_empty() => {
            return clip(&game.board().description, width).fg(muted).into();
        }
        Some(own @ 1..) if !moment.is_over() => (own, told(0)),
        _ => {
            let before = (moves.len() > 1).then(|| format!("{} · ", told(1)));
            let before = before.filter(|before| before.width() + told(0).width() <= width);
            return before.unwrap_or_default().fg(muted) + Span::raw(clip(&told(0), width));
        }
    };
    let briefs = |moves: &[Move]| joined(moves.iter().rev().map(|made| brief(moment, made)), "");
    let bumps: Vec<_> = moves[..own].iter().filter(|made| !made.sent.is_empty()).cloned().collect();
    let whole = [format!("{} · {last}", briefs(&moves[1..own])), briefs(&moves[..own])];
    let newest = (1..own).rev().map(|count| briefs(&moves[..count]));
    let tails: Vec<_> = whole
        .into_iter()
        .chain((!bumps.is_empty()).then(|| briefs(&bumps)))
        .chain(newest)
        .collect();
    let heads = [told(own), brief(moment, &moves[own]).replacen(" · ", "", 1)];
    let mut pairs = heads.iter().flat_map(|head| tails.iter().map(move |tail| (head, tail)));
    match pairs.find(|(head, tail)| head.width() + tail.width() <= width) {
        Some((head, tail)) => Span::raw(head.clone()) + tail.clone().fg(muted),
        None => clip(&told(own), width).into(),
    }
}

/// "44 → 47" stays on one line.
fn wrap_story(story: &str, width: u16) -> impl Iterator<Item = String> + use<> {
    let lines = wrap(&story.replace(" → ", "\u{a0}→\u{a0}"), width);
    lines.into_iter().map(|line| line.replace('\u{a0}', " "))
}

/// The lines of as many whole entries as fit in `height`, with room kept for the `pinned` one.
fn fitted(entries: Vec<Vec<Line>>, pinned: Option<usize>, height: usize) -> Vec<Line> {
    let mut room = height.saturating_sub(pinned.map_or(0, |index| entries[index].len()));
    let mut lines = Vec::new();
    for (index, entry) in entries.into_iter().enumerate() {
        if Some(index) == pinned {
            lines.extend(entry);
        } else if entry.len() <= room {
            room -= entry.len();
            lines.extend(entry);
        } else {
            room = 0;
        }
    }
    lines
}

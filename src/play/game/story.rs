//! A step in plain words.

use super::Game;
use super::state::Move;
use crate::base::text::{clip, joined, list, turns};
use crate::board::effects::{Effect, Fork, Way, YES};
use crate::board::rules::{Cause, End, Halt, Hop, Leg, Step, Then};
use crate::board::{Board, JumpKind, Meet, Square};

/// A longer chain of jumps or of repeats is cut short.
const MOST_LEGS: usize = 5;
/// A roll with an effect has more to tell.
const MOST_LEGS_WITH_EFFECTS: usize = 10;

/// The log has this much of a card, in columns.
const LONGEST_CARD: usize = 26;

/// "Ben rolled 3: 44 → 47, snake down to 26".
pub fn tell(game: &Game, made: &Move) -> String {
    let board = game.board();
    let name = |&seat: &usize| game.players[seat].name.as_str();
    let mut story =
        format!("{} {}: {}", name(&made.seat), tell_throw(game, made), tell_path(board, made.step));
    match board.rules.meet {
        _ if made.sent.is_empty() => {}
        Meet::Swap => story += &format!(", swaps {} to {}", game.names(&made.sent), made.step.from),
        _ => story += &format!(", bumps {} to the start", game.names(&made.sent)),
    }
    if !made.freed.is_empty() {
        story += &format!(", frees {}", game.names(&made.freed));
    }
    story += &if made.is_held() { ", is held".into() } else { tell_sequel(made.step.then) };
    let is_won = made.step.then.end() == Some(End::Win);
    for seat in made.skipped.iter().filter(|&&seat| seat != made.seat && !is_won) {
        let why = if made.held.contains(seat) { "is still held" } else { "misses a turn" };
        story += &format!(". {} {why}", name(seat));
    }
    story
}

/// "rolled 3", "rolled 9 on wild" or "rolled 3 and 5, took 5".
fn tell_throw(game: &Game, made: &Move) -> String {
    let board = game.board();
    let Some(face) = made.face else { return "rides".into() };
    if board.needs_each_die_on(made.step.from) {
        return format!("rolled {}", joined(game.dice_of(made), "+"));
    }
    let die = board.die_on(made.step.from, made.die());
    let verb = if die.is_coin() { "flipped" } else { "rolled" };
    let faces = list(made.thrown().iter().map(|&face| die.face_name(face)), "and");
    let which =
        if board.has_several_dice() { format!(" on {}", die.label()) } else { String::new() };
    let is_picked = made.thrown().iter().any(|&other| other != face);
    let taken = if is_picked { format!(", took {}", die.face_name(face)) } else { String::new() };
    format!("{verb} {faces}{which}{taken}")
}

/// "44 → 47, snake down to 26".
pub fn tell_path(board: &Board, step: Step) -> String {
    let most = if board.has_effects() { MOST_LEGS_WITH_EFFECTS } else { MOST_LEGS };
    let mut told: Vec<_> = beats(board, step).take(most + 1).map(|beat| beat.told(board)).collect();
    if let Some(rest) = told.get_mut(most) {
        *rest = format!("and on to {}", step.to.square);
    }
    told.retain(|words| !words.is_empty());
    told.join(", ")
}

/// One thing that happens in a step.
#[derive(Clone, Copy)]
pub enum Beat {
    Leg(Cause, Leg),
    /// On this square, a fork goes this way.
    Fork(Fork, Square, Way),
}

/// All that happens in it, in order. The log tells these, and the animation shows them.
pub fn beats(board: &Board, step: Step) -> impl Iterator<Item = Beat> {
    let is_thrown = |hop: &Hop| matches!(hop.cause, Cause::Throw | Cause::Repeat);
    let walks = step.hops(board).filter(is_thrown).map(|hop| Beat::Leg(hop.cause, hop.leg));
    let last = step.hops(board).filter(is_thrown).last();
    let quiz =
        last.zip(step.ways.quiz).map(|(hop, way)| Beat::Fork(Fork::Quiz, hop.leg.end(), way));
    let rides = last.into_iter().flat_map(|hop| hop.jumps(board));
    let rides = rides.map(|jump| Beat::Leg(Cause::Throw, Leg::Ride(jump)));
    let effect = step
        .ways
        .effect
        .and_then(|(square, way)| Some(Beat::Fork(board.effect(square)?.fork()?, square, way)));
    let later = step.hops(board).filter(move |hop| !is_thrown(hop));
    let later = later.flat_map(|hop| hop.legs(board).map(move |leg| Beat::Leg(hop.cause, leg)));
    walks.chain(quiz).chain(rides).chain(effect).chain(later)
}

impl Beat {
    fn told(self, board: &Board) -> String {
        match self {
            Self::Fork(Fork::Card, square, way) => {
                match &board.deck_on(square)[usize::from(way)].text {
                    text if text.is_empty() => "a card".into(),
                    text => format!("card \"{}\"", clip(text, LONGEST_CARD)),
                }
            }
            Self::Fork(Fork::Chance, _, YES) => String::new(),
            Self::Fork(Fork::Chance, ..) => "nothing happens this time".into(),
            Self::Fork(.., YES) => "answers right".into(),
            Self::Fork(..) => "answers wrong".into(),
            Self::Leg(Cause::Throw, leg) | Self::Leg(_, leg @ Leg::Ride(_)) => tell_leg(board, leg),
            Self::Leg(Cause::Rival, leg) => format!("a rival is there, so back to {}", leg.end()),
            Self::Leg(cause, leg) => {
                let again = if cause == Cause::Repeat { "again " } else { "" };
                match leg {
                    Leg::Walk { from, to } | Leg::Fly { from, to } if to != from => {
                        let way = if to > from { "on" } else { "back" };
                        format!("{way} {again}to {}", board.titled(to))
                    }
                    Leg::Bounce { off, to, .. } => {
                        format!("on {again}to {off}, bounces to {}", board.titled(to))
                    }
                    Leg::Stay { why: Halt::TooFar, .. } => "too far to go on".into(),
                    _ => "stays there".into(),
                }
            }
        }
    }
}

fn tell_leg(board: &Board, leg: Leg) -> String {
    let entering = board.rules.enter.as_deref().unwrap_or_default();
    match leg {
        Leg::Fly { from, to } => format!("an opening throw, {from} → {}", board.titled(to)),
        Leg::Walk { from, to } => format!("{from} → {}", board.titled(to)),
        Leg::Bounce { from, off, to } => format!("{from} → {off}, bounces to {}", board.titled(to)),
        Leg::Stay { on, why: Halt::Nowhere } => format!("stays on {on}"),
        Leg::Stay { on, why: Halt::TooFar } => format!("too far, stays on {on}"),
        Leg::Stay { on, why: Halt::Barred } => match board.effect(on) {
            Some(Effect::Needs(faces)) => {
                format!("needs {} to leave {on}", board.english().any_of(faces))
            }
            _ => format!("needs {} to start", board.english().any_of(entering)),
        },
        Leg::Stay { on, why: Halt::Forfeit } => format!("third in a row, stays on {on}"),
        Leg::Stay { on, why: Halt::Riding } => format!("from {on}"),
        Leg::Place { .. } => "third in a row, back to the start".into(),
        Leg::Ride(jump) if jump.kind() == JumpKind::Ladder => {
            format!("ladder up to {}", board.titled(jump.to))
        }
        Leg::Ride(jump) => format!("snake down to {}", board.titled(jump.to)),
    }
}

/// "47↓26", "48", or "12?" where the roll is not over.
pub fn destination(board: &Board, step: Step) -> String {
    let jump = step.rides(board).next().map(|jump| format!("{}{}", jump.from, jump.arrow()));
    let open = if step.fork().is_some() { "?" } else { "" };
    format!("{}{}{open}", jump.unwrap_or_default(), step.to.square)
}

/// ", goes again".
pub fn tell_sequel(then: Then) -> String {
    let words = match then {
        Then::End(End::Win) => ", home!",
        Then::End(End::Lose) => ", out of the game",
        Then::End(End::Stuck) => ", stuck: no roll can ever finish from there",
        Then::Wait => ", rides next turn",
        Then::MissTurns(misses) => return format!(", misses {}", turns(misses)),
        Then::RollAgain => ", goes again",
        Then::EndTurn => "",
        Then::Fork(fork) => return format!(", {}", fork.noun()),
    };
    words.into()
}

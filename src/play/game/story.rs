//! A step in plain words.

use super::Player;
use super::state::Move;
use crate::base::text::{joined, list, turns};
use crate::board::rules::{End, Halt, Leg, Step, Then};
use crate::board::{Board, JumpKind};

/// A longer chain of jumps is cut short.
const MOST_LEGS: usize = 5;

/// "Ben rolled 3: 44 → 47, snake down to 26".
pub fn tell(board: &Board, players: &[Player], made: &Move) -> String {
    let name = |&seat: &usize| players[seat].name.as_str();
    let mut story = format!(
        "{} {}: {}",
        name(&made.seat),
        tell_throw(board, made),
        tell_path(board, made.step)
    );
    if !made.bumped.is_empty() {
        story += &format!(", bumps {} to the start", list(made.bumped.iter().map(name), "and"));
    }
    story += &tell_sequel(made.step.then);
    let is_won = made.step.then.end() == Some(End::Win);
    for seat in made.skipped.iter().filter(|&&seat| seat != made.seat && !is_won) {
        story += &format!(". {} misses a turn", name(seat));
    }
    story
}

/// "rolled 3", "rolled 9 on wild" or "rolled 3 and 5, took 5".
fn tell_throw(board: &Board, made: &Move) -> String {
    let Some(face) = made.face else { return "rides".into() };
    let die = &board.dice[made.die()];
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
    let mut legs = step.legs(board);
    let told = joined(legs.by_ref().take(MOST_LEGS).map(|leg| tell_leg(board, leg)), ", ");
    if legs.next().is_some() { format!("{told}, and on to {}", step.to.square) } else { told }
}

fn tell_leg(board: &Board, leg: Leg) -> String {
    let entering = board.rules.enter.as_deref().unwrap_or_default();
    match leg {
        Leg::Walk { from, to } => format!("{from} → {}", board.titled(to)),
        Leg::Bounce { from, off, to } => format!("{from} → {off}, bounces to {}", board.titled(to)),
        Leg::Stay { on, why: Halt::Nowhere } => format!("stays on {on}"),
        Leg::Stay { on, why: Halt::TooFar } => format!("too far, stays on {on}"),
        Leg::Stay { why: Halt::NotEntered, .. } => {
            format!("needs {} to start", board.any_of(entering))
        }
        Leg::Stay { on, why: Halt::Forfeit } => format!("third in a row, stays on {on}"),
        Leg::Stay { on, why: Halt::Riding } => format!("from {on}"),
        Leg::Restart { .. } => "third in a row, back to the start".into(),
        Leg::Ride(jump) if jump.kind() == JumpKind::Ladder => {
            format!("ladder up to {}", board.titled(jump.to))
        }
        Leg::Ride(jump) => format!("snake down to {}", board.titled(jump.to)),
    }
}

/// "47↓26", or "48".
pub fn destination(board: &Board, step: Step) -> String {
    let jump = step.rides(board).next().map(|jump| format!("{}{}", jump.from, jump.arrow()));
    format!("{}{}", jump.unwrap_or_default(), step.to.square)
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
    };
    words.into()
}

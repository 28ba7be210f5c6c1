//! One step in motion: the die rolls, the marker hops, then it climbs, slides or meets an effect.

use std::time::{Duration, Instant};

use super::notes::Note;
use crate::board::grid::Grid;
use crate::board::rules::{Cause, Halt, Leg, Meeting};
use crate::board::{Board, Jump, JumpKind, Square};
use crate::draw::scene::Spot;
use crate::play::game::Game;
use crate::play::game::state::{GameState, Move};
use crate::play::game::story::{Beat, beats};
use crate::play::store::settings::Speed;

/// Milliseconds at normal speed.
const ROLL: f64 = 520.0;
const HOP: f64 = 170.0;
const PAUSE: f64 = 160.0;
/// A ride takes this long for each square of its length, within these bounds.
const CLIMB: f64 = 330.0;
const SLIDE: f64 = 240.0;
const SHORTEST_RIDE: f64 = 700.0;
const LONGEST_RIDE: f64 = 1700.0;
const FLIGHT: f64 = 550.0;
const FILM_FRAME: f64 = 34.0;
/// A longer move is one flight, and a longer chain of jumps is cut short.
const MOST_HOPS: u32 = 20;
const MOST_LEGS: usize = 5;
const MOST_REPEATS: usize = 12;

/// How many times as long as at normal speed.
pub fn pace(speed: Speed) -> f64 {
    match speed {
        Speed::Slow => 1.8,
        Speed::Normal => 1.0,
        Speed::Fast => 0.4,
        Speed::Instant => 0.0,
    }
}

pub fn resting_spots(state: &GameState) -> Vec<Spot> {
    (0..state.lineup.markers.len()).map(|seat| Spot::On(state.square(seat))).collect()
}

fn ride_time(board: &Board, jump: Jump) -> f64 {
    let [from, to] = [jump.from, jump.to].map(|square| Grid::of(board).corner(square));
    let each = if jump.kind() == JumpKind::Ladder { CLIMB } else { SLIDE };
    (each * (to - from).norm()).clamp(SHORTEST_RIDE, LONGEST_RIDE)
}

/// The spots that a marker goes through, each with its time.
fn moves(board: &Board, leg: Leg) -> Vec<(Spot, f64)> {
    match leg {
        Leg::Walk { from, to } => hops(from, to),
        Leg::Bounce { from, off, to } => [hops(from, off), hops(off, to)].concat(),
        Leg::Stay { on, why: Halt::Barred } if on != board.start => struggle(on),
        Leg::Stay { .. } => Vec::new(),
        Leg::Fly { from, to } if board.flight_from(from) == Some(Jump { from, to }) => {
            moves(board, Leg::Ride(Jump { from, to }))
        }
        Leg::Fly { from, to } | Leg::Place { from, to } => {
            vec![(Spot::Between(from, to, 0.0), FLIGHT)]
        }
        Leg::Ride(jump) => {
            vec![(Spot::On(jump.from), PAUSE), (Spot::Along(jump, 0.0), ride_time(board, jump))]
        }
    }
}

/// Two hops that get nowhere.
fn struggle(square: Square) -> Vec<(Spot, f64)> {
    vec![(Spot::Between(square, square, 0.0), HOP); 2]
}

fn hops(from: Square, to: Square) -> Vec<(Spot, f64)> {
    let count = from.abs_diff(to);
    if count > MOST_HOPS {
        return vec![(Spot::Between(from, to, 0.0), FLIGHT)];
    }
    let square = |hop: u32| if to > from { from + hop } else { from - hop };
    let time = HOP * 6.0 / f64::from(count.max(6));
    (0..count).map(|hop| (Spot::Between(square(hop), square(hop + 1), 0.0), time)).collect()
}

/// The dice in the air, before a face is picked.
pub struct Tumble {
    began: Instant,
    pub ends: Instant,
}

impl Tumble {
    pub fn new(began: Instant, speed: Speed) -> Self {
        Self { began, ends: began + Duration::from_secs_f64(ROLL * pace(speed) / 1000.0) }
    }

    pub fn flight(&self, now: Instant) -> f64 {
        (now - self.began).div_duration_f64(self.ends - self.began).min(1.0)
    }
}

enum Phase {
    Roll,
    /// The mover's spot, whose share runs from 0 to 1.
    Go(Spot),
    /// The mover waits on this square while the note shows.
    Read(Square, Note),
    /// The rivals that were sent fly to this square, or those that were freed leap up on it.
    Meet(Square),
}

pub struct Animation {
    pub before: GameState,
    pub made: Move,
    began: Instant,
    pace: f64,
    phases: Vec<(Phase, f64)>,
}

/// An animation at one instant.
pub struct Pose<'a> {
    /// While the die is in the air, the share of its flight that is over.
    pub flight: Option<f64>,
    pub mover: Spot,
    /// Where the rivals that it met are, once they have left.
    pub rivals: Option<Spot>,
    /// The note that shows, and for how long it has at normal speed.
    pub note: Option<(&'a Note, Duration)>,
    pub focus: Square,
}

impl Animation {
    pub fn new(game: &Game, before: GameState, made: Move, began: Instant, speed: Speed) -> Self {
        let board = game.board();
        let mut phases = Vec::from_iter(made.face.map(|_| (Phase::Roll, ROLL)));
        let mut square = made.step.from;
        phases.push((Phase::Go(Spot::On(square)), PAUSE));
        let mut unread = Note::of_forks(game, &made).into_iter();
        // The legs since the last fork.
        let mut legs = 0;
        for beat in beats(board, made.step) {
            match beat {
                Beat::Fork(_, on, _) => {
                    legs = 0;
                    if let Some(note) = unread.next() {
                        let time = 1000.0 * note.time().as_secs_f64();
                        phases.push((Phase::Read(on, note), time));
                    }
                }
                Beat::Leg(cause, leg) => {
                    if legs < if board.has_effects() { MOST_REPEATS } else { MOST_LEGS } {
                        if cause != Cause::Throw {
                            phases.push((Phase::Go(Spot::On(square)), 2.0 * PAUSE));
                        }
                        // Each repeat is quicker than the throw, so that a long run does not drag.
                        let haste = if cause == Cause::Repeat { 0.5 } else { 1.0 };
                        for (spot, time) in moves(board, leg) {
                            phases.push((Phase::Go(spot), haste * time));
                        }
                    }
                    legs += 1;
                    square = leg.end();
                }
            }
        }
        if let Some(Meeting::Sends(there)) = made.step.meeting(board)
            && !made.sent.is_empty()
        {
            phases.push((Phase::Meet(there), FLIGHT));
        } else if !made.freed.is_empty() {
            phases.push((Phase::Meet(square), FLIGHT));
        }
        if made.is_held() {
            phases.extend(struggle(square).into_iter().map(|(spot, time)| (Phase::Go(spot), time)));
        }
        Self { before, made, began, pace: pace(speed), phases }
    }

    /// For a step whose faces are on the table already. It goes on from the last answer, if it has one.
    pub fn resumed(mut self) -> Self {
        self.phases.retain(|(phase, _)| !matches!(phase, Phase::Roll));
        if let Some(answer) = self.made.answers.last() {
            let is_it =
                |(phase, _): &_| matches!(phase, &Phase::Read(on, _) if on == answer.square);
            self.phases.drain(..self.phases.iter().position(is_it).unwrap_or(0));
        }
        self
    }

    pub fn ends(&self) -> Instant {
        let length: f64 = self.phases.iter().map(|(_, time)| time).sum();
        self.began + Duration::from_secs_f64(length * self.pace / 1000.0)
    }

    /// In milliseconds at normal speed.
    fn elapsed(&self, now: Instant) -> f64 {
        now.duration_since(self.began).as_secs_f64() * 1000.0 / self.pace
    }

    /// The die lies where it fell until its move is made. It is gone before a ride or a note.
    pub fn shows_die(&self, now: Instant) -> bool {
        let moves = self.phases.iter().take_while(|(phase, _)| {
            !matches!(phase, Phase::Go(Spot::Along(..)) | Phase::Read(..))
        });
        self.made.face.is_some() && self.elapsed(now) < moves.map(|(_, time)| time).sum()
    }

    /// Every seat's.
    pub fn spots(&self, now: Instant) -> Vec<Spot> {
        let pose = self.pose(now);
        let mut spots = resting_spots(&self.before);
        spots[self.made.seat] = pose.mover;
        for &rival in self.made.sent.iter().chain(&self.made.freed) {
            spots[rival] = pose.rivals.unwrap_or(spots[rival]);
        }
        spots
    }

    /// Those, every so many milliseconds, for a phone to play by itself.
    pub fn film(&self) -> Vec<(f64, Vec<Spot>)> {
        let length = (self.ends() - self.began).as_millis() as u64;
        let frame =
            |millis| (millis as f64, self.spots(self.began + Duration::from_millis(millis)));
        (0..length).step_by((FILM_FRAME * self.pace).max(1.0) as usize).map(frame).collect()
    }

    pub fn pose(&self, now: Instant) -> Pose<'_> {
        let step = self.made.step;
        let mut elapsed = self.elapsed(now);
        let resting = |square| Pose {
            flight: None,
            mover: Spot::On(square),
            rivals: None,
            note: None,
            focus: square,
        };
        for (phase, time) in &self.phases {
            if elapsed < *time {
                let share = elapsed / time;
                return match *phase {
                    Phase::Roll => Pose { flight: Some(share), ..resting(step.from) },
                    Phase::Go(Spot::On(square)) => resting(square),
                    Phase::Go(Spot::Between(from, to, _)) => Pose {
                        mover: Spot::Between(from, to, share),
                        ..resting(if share < 0.5 { from } else { to })
                    },
                    Phase::Go(Spot::Along(jump, _)) => Pose {
                        mover: Spot::Along(jump, share),
                        ..resting(if share < 0.5 { jump.from } else { jump.to })
                    },
                    Phase::Read(square, ref note) => Pose {
                        note: Some((note, Duration::from_secs_f64(elapsed / 1000.0))),
                        ..resting(square)
                    },
                    Phase::Meet(there) => Pose {
                        rivals: Some(Spot::Between(step.to.square, there, share)),
                        ..resting(step.to.square)
                    },
                };
            }
            elapsed -= time;
        }
        resting(step.to.square)
    }
}

//! One step in motion: the die rolls, the marker hops, then it climbs or slides.

use std::time::{Duration, Instant};

use crate::board::{Board, Square};
use crate::game::moment::{Event, Moment};
use crate::rules;
use crate::store::settings::Speed;
use crate::tui::widgets::view::Spot;

/// Milliseconds at normal speed.
const ROLL: f64 = 420.0;
const TUMBLE: f64 = 60.0;
const HOP: f64 = 130.0;
const PAUSE: f64 = 160.0;
const RIDE: f64 = 750.0;
const FLIGHT: f64 = 550.0;
/// A longer move is one flight, and a longer chain of jumps is cut short.
const MOST_HOPS: u32 = 20;
const MOST_RIDES: usize = 4;

/// How many times as long as at normal speed.
pub fn pace(speed: Speed) -> f64 {
    match speed {
        Speed::Slow => 1.8,
        Speed::Normal => 1.0,
        Speed::Fast => 0.4,
        Speed::Instant => 0.0,
    }
}

enum Leg {
    Roll,
    /// The mover's spot, whose share runs from 0 to 1.
    Go(Spot),
    /// The bumped rivals fly to the start.
    Bump,
}

pub struct Motion {
    pub before: Moment,
    pub event: Event,
    began: Instant,
    pace: f64,
    legs: Vec<(Leg, f64)>,
}

/// A motion at one instant.
pub struct Pose {
    pub tumble: Option<usize>,
    pub mover: Spot,
    /// Where the bumped rivals are, once they have left.
    pub bumped: Option<Spot>,
    pub focus: Square,
}

impl Motion {
    pub fn new(board: &Board, before: Moment, event: Event, began: Instant, speed: Speed) -> Self {
        let (step, mut legs) = (event.step, Vec::new());
        let go = |spot, time| (Leg::Go(spot), time);
        legs.extend(event.face.map(|_| (Leg::Roll, ROLL)));
        legs.push(go(Spot::On(step.from), PAUSE));
        let turn = if step.motion == rules::Motion::Bounce { board.goal } else { step.target };
        for (from, to) in [(step.from, turn), (turn, step.target)] {
            let hops = from.abs_diff(to);
            let square = |hop: u32| if to > from { from + hop } else { from - hop };
            match hops {
                0..=MOST_HOPS => legs.extend((0..hops).map(|hop| {
                    go(
                        Spot::Between(square(hop), square(hop + 1), 0.0),
                        HOP * 6.0 / f64::from(hops.max(6)),
                    )
                })),
                _ => legs.push(go(Spot::Between(from, to, 0.0), FLIGHT)),
            }
        }
        for jump in step.rides(board).take(MOST_RIDES) {
            legs.extend([go(Spot::On(jump.from), PAUSE), go(Spot::Along(jump, 0.0), RIDE)]);
        }
        legs.extend(
            (step.motion == rules::Motion::Restart)
                .then(|| go(Spot::Between(step.from, board.start, 0.0), FLIGHT)),
        );
        legs.extend((!event.bumped.is_empty()).then_some((Leg::Bump, FLIGHT)));
        Self { before, event, began, pace: pace(speed), legs }
    }

    pub fn ends(&self) -> Instant {
        self.began
            + Duration::from_secs_f64(
                self.legs.iter().map(|(_, time)| time).sum::<f64>() * self.pace / 1000.0,
            )
    }

    pub fn pose(&self, board: &Board, now: Instant) -> Pose {
        let (step, mut elapsed) =
            (self.event.step, now.duration_since(self.began).as_secs_f64() * 1000.0 / self.pace);
        let resting =
            |square| Pose { tumble: None, mover: Spot::On(square), bumped: None, focus: square };
        for (leg, time) in &self.legs {
            if elapsed < *time {
                let share = elapsed / time;
                let eased = share * share * (3.0 - 2.0 * share);
                return match *leg {
                    Leg::Roll => {
                        Pose { tumble: Some((elapsed / TUMBLE) as usize), ..resting(step.from) }
                    }
                    Leg::Go(Spot::On(square)) => resting(square),
                    Leg::Go(Spot::Between(from, to, _)) => Pose {
                        mover: Spot::Between(from, to, eased),
                        ..resting(if share < 0.5 { from } else { to })
                    },
                    Leg::Go(Spot::Along(jump, _)) => Pose {
                        mover: Spot::Along(jump, eased),
                        ..resting(if share < 0.5 { jump.from } else { jump.to })
                    },
                    Leg::Bump => Pose {
                        bumped: Some(Spot::Between(step.to.square, board.start, eased)),
                        ..resting(step.to.square)
                    },
                };
            }
            elapsed -= time;
        }
        resting(step.to.square)
    }
}

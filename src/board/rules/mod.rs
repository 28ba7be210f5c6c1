//! The rules of the game. Play, the chain, the joint chain and the simulator all come from here.

mod path;
mod step;
mod turn;

pub use path::{Cause, Halt, Hop, Leg};
pub use step::{End, PUNISHED_STREAK, State, Step, Then, must_ride, step, streaks};
pub use turn::{Lineup, Marker, Meeting, Sequel};

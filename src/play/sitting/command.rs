//! What a sitting can be told, and what it tells back.

use std::time::Duration;

use super::{Seating, Sitting};
use crate::board::die::Rolled;
use crate::board::model::Offer;
use crate::board::rules::Lineup;
use crate::play::game::state::{GameState, Move};
use crate::play::game::{Game, Player};
use crate::play::store::boards::OpenBoard;
use crate::play::store::save::Resumed;
use crate::{Error, Race, Result};

pub enum Command {
    /// Plays one step. It stops short where a person must choose, answer, or type a face.
    Roll,
    /// Takes an option of the choice that is being asked, and plays on.
    Choose(usize),
    /// Answers the open question, and plays on. The first option is the right one.
    Answer(usize),
    /// Gives what came up on a real die, and plays on.
    Throw(Vec<Rolled>),
    /// Plays as many of so many steps as can be played. The best plan chooses for people, who answer as bots do.
    Skip(u64),
    Undo,
    Redo,
    /// Goes back to the moment after so many steps; in a replay, on to it too.
    WindTo(u64),
    /// Lets the others go on for places.
    PlayOn,
    Begin(OpenBoard, Seating),
    Rematch,
    /// Before the first roll, any players. After it, the same seats in other hands.
    Seat(Vec<Player>),
    /// From now on, a game whose seed nobody chose gets one that cannot be worked out.
    ExpectGuests,
    TakeUp(Resumed),
    /// Replays a game, while the present one waits.
    Watch(OpenBoard, Game),
    StopWatching,
    /// Begins to save the game, and counts it in the wins with the race before its first roll.
    Keep(Option<Race>),
    /// Waits at most so long to learn how the latest save went.
    AwaitSave(Duration),
}

#[derive(Debug)]
pub enum Event {
    /// A person took an option, in that position.
    Chose { lineup: Lineup, offer: Offer, option: usize, mattered: bool },
    /// `was_thrown` says whether its faces lay on the table already. A step that stands at a question
    /// is not yet part of the game, and comes again when it has been answered.
    Moved { before: GameState, made: Box<Move>, was_thrown: bool },
    /// No step was made: it waits for a choice or a real throw, or the game is over.
    StoppedShort,
    /// The game is at another moment. After an undo, bots are to wait, or they would roll again.
    Jumped { bots_wait: bool },
    /// Another game is in front.
    Began,
    /// How it went with "The game" or "The wins".
    Stored(&'static str, Result<()>),
}

impl Sitting {
    /// The one way to change a sitting. A command that is refused changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        // A game that is left must be known to be safe.
        let patience = match command {
            Command::AwaitSave(patience) => Some(patience),
            Command::Begin(..) | Command::Rematch | Command::TakeUp(_) => Some(Duration::MAX),
            _ => None,
        };
        if let Some(outcome) = patience.and_then(|patience| self.saved(patience)) {
            events.push(Event::Stored("The game", outcome));
        }
        let jumped = Event::Jumped { bots_wait: false };
        let last = match command {
            Command::AwaitSave(_) => return Ok(events),
            Command::Roll if self.question().is_some() => Event::StoppedShort,
            Command::Roll => self.play_a_step(),
            Command::Choose(option) => {
                events.push(self.choose(option)?);
                self.play_a_step()
            }
            Command::Answer(option) => {
                self.answer(option)?;
                self.play_a_step()
            }
            Command::Throw(faces) => {
                self.throw(&faces)?;
                self.play_a_step()
            }
            Command::Skip(steps) => {
                self.skip(steps);
                jumped
            }
            Command::Undo => {
                self.undo();
                Event::Jumped { bots_wait: true }
            }
            Command::Redo => {
                self.redo();
                Event::Jumped { bots_wait: !self.waits_for_bot() }
            }
            Command::WindTo(steps) => {
                self.seek(steps.min(self.replayed().unwrap_or(self.game.now.steps)));
                jumped
            }
            Command::PlayOn if self.can_play_on() => {
                self.game.for_places = true;
                self.has_moved = true;
                jumped
            }
            Command::PlayOn => return Err(Error::refused("there are no places to play on for")),
            Command::Begin(board, seating) => {
                self.begin(board, seating);
                Event::Began
            }
            Command::Rematch => {
                self.rematch();
                Event::Began
            }
            Command::Seat(players) => self.seat(players)?,
            Command::ExpectGuests => {
                self.expect_guests();
                return Ok(events);
            }
            Command::TakeUp(resumed) => {
                self.take_up(resumed);
                Event::Began
            }
            Command::Watch(board, game) => {
                self.watch(board, game);
                Event::Began
            }
            Command::StopWatching => {
                self.stop_watching();
                Event::Began
            }
            Command::Keep(opening) => {
                self.keep();
                Event::Stored("The wins", self.count_wins(opening.as_ref()))
            }
        };
        events.push(last);
        Ok(events)
    }

    fn throw(&mut self, rolls: &[Rolled]) -> Result<()> {
        let game = &self.game;
        let needs_each_die = game.board().needs_each_die_on(game.now.square(game.now.mover()));
        let is_whole = |rolled: &Rolled| {
            game.movers_die().can_show(rolled) && !(needs_each_die && rolled.dice.is_empty())
        };
        if !self.takes_faces()
            || rolls.len() != game.board().rules.pick
            || !rolls.iter().all(is_whole)
        {
            return Err(Error::refused("no such throw is awaited"));
        }
        self.game.give(rolls)
    }

    fn play_a_step(&mut self) -> Event {
        let before = self.game.now.clone();
        let was_thrown = self.game.is_thrown;
        let made = self.roll().or_else(|| Some(self.question()?.made)).map(Box::new);
        made.map_or(Event::StoppedShort, |made| Event::Moved { before, made, was_thrown })
    }
}

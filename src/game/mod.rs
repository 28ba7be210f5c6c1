//! One game: its players, its turns and its history.

pub(crate) mod dice;
pub(crate) mod moment;
pub(crate) mod story;

use std::sync::Arc;

use crate::board::{Face, Square};
use crate::chain::Chain;
use crate::chain::odds::Odds;
use crate::limits::{GAME_ROLLS, PLAYERS};
use crate::text::{clip, grouped, list, printable};
use crate::{Error, Result};
use dice::Dice;
use moment::{Event, Moment};

/// A moment is kept this often. Any other is found by playing on from the last one kept.
const STEPS_A_CHECKPOINT: u64 = 256;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Player {
    pub name: String,
    #[serde(default)]
    pub bot: bool,
}

impl Player {
    /// The name is made safe to show; a player without one is called by their seat.
    pub fn new(seat: usize, name: &str, bot: bool) -> Self {
        let name = match clip(printable(name).trim(), 24) {
            name if name.is_empty() => {
                format!("{} {}", if bot { "Bot" } else { "Player" }, seat + 1)
            }
            name => name,
        };
        Self { name, bot }
    }
}

/// A game being played. A seed gives the same game on every machine and in every release.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) chain: Arc<Chain>,
    pub(crate) players: Vec<Player>,
    pub(crate) seed: u64,
    /// Faces that come before the seed's: given in advance, or typed from real dice.
    pub(crate) given: Vec<Face>,
    pub(crate) real_dice: bool,
    /// Whether the others go on for places after a win.
    pub(crate) for_places: bool,
    pub(crate) now: Moment,
    /// The most steps played, which redo can return to.
    pub(crate) furthest: u64,
    dice: Dice,
    checkpoints: Vec<Moment>,
}

impl Game {
    /// A new game on the board of `odds`.
    pub fn new(odds: &Odds, players: usize, seed: u64) -> Result<Self> {
        require_players(players)?;
        Ok(Self::between(
            odds.chain.clone(),
            (0..players).map(|seat| Player::new(seat, "", false)).collect(),
            seed,
        ))
    }

    pub(crate) fn between(chain: Arc<Chain>, players: Vec<Player>, seed: u64) -> Self {
        let (now, dice) =
            (Moment::opening(&chain, players.len()), Dice::new(&chain.board.die, seed));
        let checkpoints = vec![now.clone()];
        Self {
            chain,
            players,
            seed,
            given: Vec::new(),
            real_dice: false,
            for_places: false,
            now,
            furthest: 0,
            dice,
            checkpoints,
        }
    }

    /// Plays one step, and tells it in words. `None` once the game is over.
    pub fn roll(&mut self) -> Option<String> {
        self.advance().map(|event| self.tell(&event))
    }

    /// Each seat's square.
    pub fn squares(&self) -> Vec<Square> {
        (0..self.players.len()).map(|seat| self.now.square(seat)).collect()
    }

    /// The seat, from 0, that reached the goal first.
    pub fn winner(&self) -> Option<usize> {
        self.now.places.first().copied()
    }

    /// The round being played, from 1; or the one in which the game ended.
    pub fn round(&self) -> u64 {
        match self.is_over() {
            true => self.now.markers.iter().map(|marker| marker.last_round).max().unwrap_or(1),
            false => self.now.round,
        }
    }

    /// Whether someone has won, or all are out.
    pub fn is_over(&self) -> bool {
        let decided = self.winner().is_some() && !(self.for_places && self.now.playing() > 1);
        decided || self.now.playing() == 0 || self.is_at_limit()
    }

    /// The round of the first win, or else the last round played.
    pub(crate) fn deciding_round(&self) -> u64 {
        self.winner().map_or(self.round(), |seat| self.now.markers[seat].last_round)
    }

    pub(crate) fn is_at_limit(&self) -> bool {
        self.now.steps >= GAME_ROLLS.most
    }

    /// Whether the next step waits for a face from a real die.
    pub(crate) fn needs_face(&self) -> bool {
        self.real_dice
            && !self.is_over()
            && !self.now.must_ride(&self.chain)
            && self.now.throws >= self.given.len() as u64
    }

    /// Makes `faces` the next to come up, in place of any that were undone.
    pub(crate) fn give(&mut self, faces: &[Face]) -> Result<()> {
        let die = &self.chain.board.die;
        if let Some(face) = faces.iter().find(|&&face| !die.has(face)) {
            return Err(Error::refused(format!(
                "the die has no face {face}; it shows {}",
                list(&die.faces, "or")
            )));
        }
        self.given.truncate(self.now.throws as usize);
        self.given.extend(faces);
        self.furthest = self.now.steps;
        self.checkpoints.truncate((self.now.steps / STEPS_A_CHECKPOINT) as usize + 1);
        Ok(())
    }

    pub(crate) fn advance(&mut self) -> Option<Event> {
        if self.is_over() || self.needs_face() {
            return None;
        }
        let event = step(&self.chain, &self.given, &mut self.dice, &mut self.now);
        self.furthest = self.furthest.max(self.now.steps);
        if self.now.steps == self.checkpoints.len() as u64 * STEPS_A_CHECKPOINT {
            self.checkpoints.push(self.now.clone());
        }
        Some(event)
    }

    /// Goes to the moment after `steps` steps, or as near as the game gets.
    pub(crate) fn seek(&mut self, steps: u64) {
        if steps < self.now.steps {
            self.now = self.checkpoints[(steps / STEPS_A_CHECKPOINT) as usize].clone();
        }
        while self.now.steps < steps && self.advance().is_some() {}
    }

    /// The steps played after the first `skipped`.
    pub(crate) fn history(&self, skipped: u64) -> impl Iterator<Item = Event> {
        let skipped = skipped.min(self.now.steps);
        let mut moment = self.checkpoints[(skipped / STEPS_A_CHECKPOINT) as usize].clone();
        let mut dice = self.dice.clone();
        let steps = moment.steps..self.now.steps;
        steps.filter_map(move |done| {
            let event = step(&self.chain, &self.given, &mut dice, &mut moment);
            (done >= skipped).then_some(event)
        })
    }
}

fn step(chain: &Chain, given: &[Face], dice: &mut Dice, moment: &mut Moment) -> Event {
    let throw =
        || given.get(moment.throws as usize).copied().unwrap_or_else(|| dice.face(moment.throws));
    let face = (!moment.must_ride(chain)).then(throw);
    moment.apply(chain, face)
}

pub(crate) fn require_players(players: usize) -> Result<()> {
    match players {
        0 => {
            Err(Error::refused(format!("a game needs from 1 to {} players", grouped(PLAYERS.most))))
        }
        _ => PLAYERS.check(players as f64),
    }
}

//! One game: its players, its turns and its history.

pub(crate) mod awards;
pub(crate) mod bot;
mod choosing;
pub(crate) mod coach;
pub(crate) mod dice;
mod luck;
pub(crate) mod news;
pub(crate) mod player;
pub(crate) mod quiz;
mod reason;
pub(crate) mod script;
pub(crate) mod state;
pub(crate) mod story;
pub(crate) mod verdict;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::base::limits::{GAME_ROLLS, require_players};
use crate::base::text::list;
use crate::board::die::{Die, Rolled};
use crate::board::model::Model;
use crate::board::{Board, Face, Square};
use crate::{Odds, Result};
use dice::{Dice, RealDice};
pub(crate) use player::Player;
use script::Script;
use state::{GameState, Move};

/// A state is kept this often. Any other is found by playing on from the last one kept.
const STEPS_A_CHECKPOINT: u64 = 256;

/// A game being played. A seed gives the same game on every machine and in every release.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) model: Arc<Model>,
    pub(crate) players: Vec<Player>,
    pub(crate) seed: u64,
    pub(crate) script: Script,
    pub(crate) real_dice: RealDice,
    /// Whether the others go on for places after a win.
    pub(crate) for_places: bool,
    pub(crate) now: GameState,
    /// The most steps played, which redo can return to.
    pub(crate) furthest: u64,
    /// How many of the script's choices stand. Those past the last step's are of the step under way.
    pub(crate) settled: usize,
    /// Whether that step's faces are on the table: to be picked from, or while a question is open.
    pub(crate) is_thrown: bool,
    dice: Dice,
    checkpoints: Vec<GameState>,
}

impl Game {
    /// A new game on the board of `odds`.
    pub fn new(odds: &Odds, players: usize, seed: u64) -> Result<Self> {
        require_players(players)?;
        let players = (0..players).map(|seat| Player::new(seat, "", false));
        Ok(Self::between(odds.model().clone(), players.collect(), seed))
    }

    pub(crate) fn between(model: Arc<Model>, players: Vec<Player>, seed: u64) -> Self {
        let now = GameState::beginning(&model, players.len());
        Self {
            dice: Dice::new(model.board(), seed),
            checkpoints: vec![now.clone()],
            model,
            players,
            seed,
            script: Script::default(),
            settled: 0,
            is_thrown: false,
            real_dice: RealDice::No,
            for_places: false,
            now,
            furthest: 0,
        }
    }

    pub(crate) fn board(&self) -> &Board {
        self.model.board()
    }

    /// "Ada and Ben".
    pub(crate) fn names(&self, seats: &[usize]) -> String {
        list(seats.iter().map(|&seat| &self.players[seat].name), "and")
    }

    pub(crate) fn tell(&self, made: &Move) -> String {
        story::tell(self, made)
    }

    /// Plays one step, and tells it in words. `None` once the game is over. Where there is a
    /// choice, the best plan makes it, and a question is answered as a bot would.
    pub fn roll(&mut self) -> Option<String> {
        self.advance().map(|made| self.tell(&made))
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
        if self.is_over() {
            self.now.last_rounds.iter().copied().max().unwrap_or(1)
        } else {
            self.now.round
        }
    }

    /// Whether someone has won, or all are out or held.
    pub fn is_over(&self) -> bool {
        let decided = self.winner().is_some() && !(self.for_places && self.now.playing() > 1);
        decided || self.now.playing() == 0 || self.is_at_limit()
    }

    /// The round of the first win, or else the last round played.
    pub(crate) fn deciding_round(&self) -> u64 {
        self.winner().map_or(self.round(), |seat| self.now.last_rounds[seat])
    }

    pub(crate) fn is_at_limit(&self) -> bool {
        self.now.steps >= GAME_ROLLS.most
    }

    /// The die that the mover throws, or else the first.
    pub(crate) fn movers_die(&self) -> &Die {
        self.board().die_on(self.now.square(self.now.mover()), self.die_in_hand().unwrap_or(0))
    }

    /// The die whose faces are typed after a real throw, and how many of them. Where a rule looks at
    /// each die of a sum, it is one of those: on every square, so that the typing stays the same.
    pub(crate) fn real_dice_asked(&self) -> (&Die, usize) {
        let die = self.movers_die();
        if self.board().needs_each_die_on(self.board().start) {
            (die.one(), die.count())
        } else {
            (die, self.board().rules.pick)
        }
    }

    /// Each die of the sum that `made` threw. There are none where only the total is known.
    pub(crate) fn dice_of(&self, made: &Move) -> Vec<Face> {
        let board = self.board();
        let from = made.step.from;
        let given = self.script.given.get(made.first_throw as usize);
        let is_total = self.real_dice.are_for(&self.players[made.seat])
            && given.is_some_and(|given| given.dice.is_empty());
        match made.thrown() {
            &[face] if board.die_on(from, made.die()).count() > 1 && !is_total => {
                self.script.each_die(board, &self.dice, from, made.die(), made.first_throw, face)
            }
            _ => Vec::new(),
        }
    }

    /// Whether the next step's face comes from a real die.
    pub(crate) fn takes_real_throw(&self) -> bool {
        let mover = &self.players[self.now.mover()];
        self.real_dice.are_for(mover) && !self.is_over() && !self.now.must_ride(&self.model)
    }

    /// Whether that face, or any other of the step's, is still to be given.
    pub(crate) fn needs_face(&self) -> bool {
        self.takes_real_throw()
            && self.now.throws as usize + self.board().rules.pick > self.script.given.len()
    }

    /// Makes `rolls` the next to come up, in place of any that were undone.
    pub(crate) fn give(&mut self, rolls: &[impl Clone + Into<Rolled>]) -> Result<()> {
        let board = self.board();
        let rolls: Vec<Rolled> = rolls.iter().cloned().map(Into::into).collect();
        if let Some(rolled) =
            rolls.iter().find(|rolled| board.faces.binary_search(&rolled.face).is_err())
        {
            return Err(board.lacks_face(rolled.face));
        }
        self.write_down_throws();
        self.script.given.truncate(self.now.throws as usize);
        self.script.given.extend(rolls);
        self.forget_undone();
        Ok(())
    }

    /// What bots have thrown from the seed keeps its place before any real throws that follow.
    fn write_down_throws(&mut self) {
        if self.script.given.len() < self.now.throws as usize {
            let thrown = self.history(0).flat_map(|made| made.thrown().to_vec());
            let seeded: Vec<_> = thrown.skip(self.script.given.len()).map(Rolled::from).collect();
            self.script.given.extend(seeded);
        }
    }

    /// Whether nothing has been played or chosen yet, not even to be undone.
    pub(crate) fn is_unplayed(&self) -> bool {
        self.furthest == 0 && !self.is_mid_step()
    }

    /// Hands the seats to other people or to bots. What has been played stays as it was.
    pub(crate) fn recast(&mut self, players: Vec<Player>) {
        let starts_to_throw = |(old, new): (&Player, &Player)| {
            self.real_dice.are_for(new) && !self.real_dice.are_for(old)
        };
        if self.players.iter().zip(&players).any(starts_to_throw) {
            self.write_down_throws();
            self.forget_undone();
        }
        // A bot answers and picks with nothing on the table.
        self.is_thrown &= !players[self.now.mover()].bot;
        self.players = players;
    }

    fn forget_undone(&mut self) {
        self.furthest = self.now.steps;
        self.script.choices.truncate(self.settled);
        self.checkpoints.truncate((self.now.steps / STEPS_A_CHECKPOINT) as usize + 1);
    }

    /// A choice that is still open is made as it was before, or else by the best plan. So is an
    /// answer, or else as a bot would.
    pub(crate) fn advance(&mut self) -> Option<Move> {
        if self.is_over() || self.needs_face() {
            return None;
        }
        while let Some(offer) = self.offer() {
            let earlier =
                self.earlier().filter(|choice| choice.option < self.model.option_count(&offer));
            self.record(earlier.unwrap_or_else(|| self.planned_choice(&offer)));
        }
        let made = loop {
            let made = self.script.attempt(&self.model, &mut self.dice, &self.now, self.settled);
            if made.step.fork().is_none() {
                break self.now.apply(&self.model, made);
            }
            let earlier = self.earlier().filter(|choice| self.has_answer(&made, choice.option));
            self.record(earlier.unwrap_or_else(|| self.guess(&made)));
        };
        self.is_thrown = false;
        self.furthest = self.furthest.max(self.now.steps);
        if self.now.steps == self.checkpoints.len() as u64 * STEPS_A_CHECKPOINT {
            self.checkpoints.push(self.now.clone());
        }
        Some(made)
    }

    /// Goes to the state after `steps` steps, or as near as the game gets.
    pub(crate) fn seek(&mut self, steps: u64) {
        if steps < self.now.steps {
            self.now = self.checkpoints[(steps / STEPS_A_CHECKPOINT) as usize].clone();
        }
        self.settled = self.now.choices;
        self.is_thrown = false;
        while self.now.steps < steps && self.advance().is_some() {}
    }

    /// The steps played after the first `skipped`.
    pub(crate) fn history(&self, skipped: u64) -> impl Iterator<Item = Move> {
        let skipped = skipped.min(self.now.steps);
        let mut state = self.checkpoints[(skipped / STEPS_A_CHECKPOINT) as usize].clone();
        let mut dice = self.dice.clone();
        let steps = state.steps..self.now.steps;
        steps.filter_map(move |done| {
            let made = self.script.step(&self.model, &mut dice, &mut state);
            (done >= skipped).then_some(made)
        })
    }

    /// The last `count` of the first `seen` steps, newest first.
    pub(crate) fn recent(&self, seen: u64, count: u64) -> Vec<Move> {
        let first = seen.saturating_sub(count);
        let mut moves: Vec<_> = self.history(first).take((seen - first) as usize).collect();
        moves.reverse();
        moves
    }

    /// Shows `watch` each step so far, with the state that it led to. It lends that state, since a
    /// copy for each of millions of steps would take longer than the steps do.
    pub(crate) fn retrace(&self, mut watch: impl FnMut(&Move, &GameState)) {
        let mut state = self.checkpoints[0].clone();
        let mut dice = self.dice.clone();
        while state.steps < self.now.steps {
            let made = self.script.step(&self.model, &mut dice, &mut state);
            watch(&made, &state);
        }
    }
}

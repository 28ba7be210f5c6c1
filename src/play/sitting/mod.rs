//! An evening of games, with no screen: bots, undo, rematches, the tally, replay and saving.
//!
//! Anyone may look at a [`Sitting`], but only [`Sitting::apply`] changes it. That takes a [`Command`]
//! from any source, and gives the [`Event`]s that it led to, for a screen to show at its own pace.

mod choosing;
mod command;
mod ledger;
mod seats;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::random::{fresh_seed, secret_seed};
use crate::play::game::dice::RealDice;
use crate::play::game::state::{GameState, Move};
use crate::play::game::{Game, Player};
use crate::play::store::Home;
use crate::play::store::autosave::Autosave;
use crate::play::store::boards::OpenBoard;
use crate::play::store::save::{Resumed, SaveOrigin};
use crate::{Race, Result};
use choosing::Chooser;
pub use command::{Command, Event};
use ledger::Ledger;

/// Who plays, and with what.
#[derive(Clone)]
pub struct Seating {
    pub players: Vec<Player>,
    pub real_dice: RealDice,
}

impl Seating {
    /// The last ones leave, or bots fill the seats.
    pub fn resized(mut self, seats: usize) -> Self {
        self.players.truncate(seats);
        for _ in self.players.len()..seats {
            self.players.extend(Player::beside(&self.players, true));
        }
        self
    }
}

/// Where a sitting's first game comes from.
pub enum Beginning {
    Fresh,
    /// Fresh, with a seed that was asked for.
    Seeded,
    Resumed(SaveOrigin),
    Replay,
}

enum Mode {
    Live(Autosave),
    /// It goes no further than the steps that were saved, and changes no file.
    Replay {
        steps: u64,
    },
}

/// A game that was decided.
#[derive(Clone)]
pub struct Decided {
    winner: Option<String>,
    /// Its last round, while the board and the number of players stay the same.
    pub round: Option<u64>,
}

pub struct Sitting {
    home: Home,
    board: OpenBoard,
    game: Game,
    mode: Mode,
    earlier: Vec<Decided>,
    /// The unfinished games that it can go back to, the likeliest first.
    resumable: Vec<PathBuf>,
    /// Until something is played there is nothing to save.
    has_moved: bool,
    /// Whether the game's seed was asked for or saved, and so must stay.
    keeps_seed: bool,
    /// Whether there may be guests, who must not be able to work a seed out.
    has_guests: bool,
    ledger: Ledger,
    /// The sitting that waits while this replay is watched.
    interrupted: Option<Box<Sitting>>,
}

impl Sitting {
    pub fn new(home: Home, board: OpenBoard, mut game: Game, beginning: Beginning) -> Self {
        let keeps_seed = !matches!(beginning, Beginning::Fresh);
        let (mode, resumable) = match beginning {
            Beginning::Fresh | Beginning::Seeded => {
                (Mode::Live(Autosave::new(&home, None)), home.unfinished_games())
            }
            Beginning::Resumed(origin) => {
                (Mode::Live(Autosave::new(&home, Some(origin))), Vec::new())
            }
            Beginning::Replay => (Mode::Replay { steps: game.now.steps }, Vec::new()),
        };
        if let Mode::Replay { .. } = mode {
            game.seek(0);
        }
        Self {
            ledger: Ledger::open(&game),
            home,
            board,
            game,
            mode,
            earlier: Vec::new(),
            resumable,
            has_moved: false,
            keeps_seed,
            has_guests: false,
            interrupted: None,
        }
    }

    pub fn board(&self) -> &OpenBoard {
        &self.board
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn seating(&self) -> Seating {
        Seating { players: self.game.players.clone(), real_dice: self.game.real_dice }
    }

    /// In a replay, the steps that were saved.
    pub fn replayed(&self) -> Option<u64> {
        if let Mode::Replay { steps } = self.mode { Some(steps) } else { None }
    }

    pub fn is_live(&self) -> bool {
        self.replayed().is_none()
    }

    pub fn is_at_end(&self) -> bool {
        self.game.is_over() || self.replayed().is_some_and(|steps| self.game.now.steps >= steps)
    }

    /// Whether a bot can roll or choose now, with nobody's help.
    pub fn is_bots_turn(&self) -> bool {
        let game = &self.game;
        self.is_live()
            && game.players[game.now.mover()].bot
            && !game.is_over()
            && (!game.needs_face() || game.die_in_hand().is_none())
    }

    /// Whether the next face comes from a real die.
    pub fn takes_faces(&self) -> bool {
        let game = &self.game;
        self.is_live() && game.takes_real_throw() && game.die_in_hand().is_some() && !game.is_thrown
    }

    pub fn can_play_on(&self) -> bool {
        let game = &self.game;
        self.is_live() && game.is_over() && game.now.playing() > 1 && !game.is_at_limit()
    }

    pub fn can_resume(&self) -> bool {
        self.resumable.iter().any(|path| path.exists())
    }

    pub fn resumable(&self) -> Vec<PathBuf> {
        self.resumable.iter().filter(|path| path.exists()).cloned().collect()
    }

    /// Where the live game is being kept.
    pub fn kept_in(&self) -> Option<&Path> {
        self.live_save().map(Autosave::path)
    }

    pub fn is_saving(&self) -> bool {
        self.live_save().is_some_and(Autosave::is_writing)
    }

    fn live_save(&self) -> Option<&Autosave> {
        match &self.mode {
            Mode::Live(autosave) => Some(autosave),
            Mode::Replay { .. } => self.interrupted.as_ref()?.live_save(),
        }
    }

    fn roll(&mut self) -> Option<Move> {
        if self.make_choices(Chooser::Person) { self.advance() } else { None }
    }

    fn advance(&mut self) -> Option<Move> {
        if self.is_at_end() {
            return None;
        }
        let made = self.game.advance()?;
        self.note_move();
        Some(made)
    }

    fn note_move(&mut self) {
        self.resumable.clear();
        self.has_moved = true;
    }

    fn skip(&mut self, steps: u64) {
        for _ in 0..steps {
            if !self.make_choices(Chooser::Plan) || self.advance().is_none() {
                break;
            }
        }
    }

    fn seek(&mut self, steps: u64) {
        self.has_moved |= self.game.furthest > 0;
        self.game.seek(steps);
        self.game.for_places &= self.game.winner().is_some() || !self.is_live();
    }

    /// Undo and redo stop only where a person is to roll, since a bot would roll again at once.
    fn waits_for_bot(&self) -> bool {
        let game = &self.game;
        let has_person = game.now.lineup.playing().any(|seat| !game.players[seat].bot);
        self.is_bots_turn() && !game.takes_real_throw() && has_person
    }

    fn undo(&mut self) {
        if self.game.is_mid_step() {
            self.has_moved = true;
            return self.seek(self.game.now.steps);
        }
        let steps_before = self.game.now.steps;
        while let Some(steps) = self.game.now.steps.checked_sub(1) {
            self.seek(steps);
            if !self.waits_for_bot() {
                break;
            }
        }
        if self.is_live()
            && !self.game.players[self.game.now.mover()].bot
            && self.game.now.steps < steps_before
        {
            self.game.reopen_faces();
        }
    }

    fn redo(&mut self) {
        while self.game.now.steps < self.game.furthest {
            if self.advance().is_none() || !self.waits_for_bot() {
                break;
            }
        }
    }

    /// Begins to save a game in which something has been played.
    fn keep(&mut self) {
        if let Mode::Live(autosave) = &mut self.mode
            && self.has_moved
        {
            autosave.keep(&self.game);
        }
    }

    /// How the latest save went, if one has ended or does within `patience`.
    fn saved(&mut self, patience: Duration) -> Option<Result<()>> {
        match &mut self.mode {
            Mode::Live(autosave) => autosave.settle(patience),
            Mode::Replay { .. } => self.interrupted.as_mut()?.saved(patience),
        }
    }

    /// Enters a decided game in the lasting wins, and takes an undone one out again.
    fn count_wins(&mut self, opening: Option<&Race>) -> Result<()> {
        match self.mode {
            Mode::Live(_) => self.ledger.settle(&self.home, &self.game, opening),
            Mode::Replay { .. } => Ok(()),
        }
    }

    fn watch(&mut self, board: OpenBoard, game: Game) {
        self.stop_watching();
        let replay = Self::new(self.home.clone(), board, game, Beginning::Replay);
        let waiting = std::mem::replace(self, replay);
        self.interrupted = Some(Box::new(waiting));
    }

    pub fn is_watching(&self) -> bool {
        self.interrupted.is_some()
    }

    fn stop_watching(&mut self) {
        if let Some(waiting) = self.interrupted.take() {
            *self = *waiting;
        }
    }

    fn begin(&mut self, board: OpenBoard, seating: Seating) {
        self.stop_watching();
        let seed = if self.has_guests { secret_seed() } else { fresh_seed() };
        let mut game = board.game(seating.players, seed);
        game.real_dice = seating.real_dice;
        self.follow(board, game, None);
    }

    /// The first move is an advantage, so whoever has had it goes last.
    fn rematch(&mut self) {
        let mut seating = self.seating();
        seating.players.rotate_left(usize::from(self.game.now.steps > 0));
        self.begin(self.board.clone(), seating);
    }

    fn take_up(&mut self, Resumed { board, game, origin, .. }: Resumed) {
        self.follow(board, game, Some(origin));
    }

    fn follow(&mut self, board: OpenBoard, game: Game, origin: Option<SaveOrigin>) {
        self.stop_watching();
        self.earlier = self.decided(&self.game.now).collect();
        if game.board() != self.game.board() || game.players.len() != self.game.players.len() {
            for decided in &mut self.earlier {
                decided.round = None;
            }
        }
        let is_left = self.has_moved && !self.game.is_over() && game.now.steps == 0;
        self.resumable = match &self.mode {
            Mode::Live(autosave) if is_left && autosave.path().exists() => {
                vec![autosave.path().into()]
            }
            _ => Vec::new(),
        };
        self.keeps_seed = origin.is_some();
        self.mode = Mode::Live(Autosave::new(&self.home, origin));
        self.ledger = Ledger::open(&game);
        self.board = board;
        self.game = game;
        self.has_moved = false;
    }

    /// The earlier games, and this one if it is decided by the state that has been `seen`.
    pub fn decided(&self, seen: &GameState) -> impl Iterator<Item = Decided> {
        let is_decided = self.is_live() && seen.is_decided();
        let winner = self.game.winner().map(|seat| self.game.players[seat].name.clone());
        let this = Decided { winner, round: Some(self.game.deciding_round()) };
        self.earlier.iter().cloned().chain(is_decided.then_some(this))
    }

    /// Their wins, by name.
    pub fn tally(&self, seen: &GameState) -> BTreeMap<String, usize> {
        let mut wins = BTreeMap::new();
        for name in self.decided(seen).filter_map(|decided| decided.winner) {
            *wins.entry(name).or_default() += 1;
        }
        wins
    }
}

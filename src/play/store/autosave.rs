//! The save that is kept up to date while playing. A thread of its own waits for the disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use super::Home;
use super::save::{LAST_FINISHED, SaveOrigin, open, text};
use crate::Result;
use crate::play::game::Game;

/// Keeps one game safe, in a file that no other game writes. It is not dropped with a save unwritten.
pub struct Autosave {
    path: PathBuf,
    games: Sender<Game>,
    /// For each write, how many of the games it stands for, and how it went.
    outcomes: Receiver<(usize, Result<()>)>,
    unwritten: usize,
}

struct Files {
    unfinished: PathBuf,
    finished: PathBuf,
    /// The automatic save that this game was resumed from.
    resumed: Option<SaveOrigin>,
}

impl Autosave {
    pub fn new(home: &Home, resumed: Option<SaveOrigin>) -> Self {
        let path = super::private_path(&home.unfinished());
        let mut files = Files {
            unfinished: path.clone(),
            finished: home.saves().join(LAST_FINISHED),
            resumed: resumed.filter(|origin| origin.path.starts_with(home.unfinished())),
        };
        let (games, queue) = channel();
        let (report, outcomes) = channel();
        std::thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                // Of the games that wait behind a slow disk, only the latest matters.
                let (skipped, latest) = (1..).zip(queue.try_iter()).last().unwrap_or((0, first));
                let _ = report.send((skipped + 1, files.write(&latest)));
            }
        });
        Self { path, games, outcomes, unwritten: 0 }
    }

    /// Where the game is while it is unfinished.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn keep(&mut self, game: &Game) {
        self.unwritten += usize::from(self.games.send(game.clone()).is_ok());
    }

    pub fn is_writing(&self) -> bool {
        self.unwritten > 0
    }

    /// Waits at most `patience` for each write. Gives how the last one went, if any has ended.
    pub fn settle(&mut self, patience: Duration) -> Option<Result<()>> {
        let mut last = None;
        while self.is_writing()
            && let Ok((count, outcome)) = self.outcomes.recv_timeout(patience)
        {
            self.unwritten -= count;
            last = Some(outcome);
        }
        last
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.settle(Duration::MAX);
    }
}

impl Files {
    fn write(&mut self, game: &Game) -> Result<()> {
        super::write(if game.is_over() { &self.finished } else { &self.unfinished }, text(game)?)?;
        // If the old file has changed, another window is still playing it.
        let is_unchanged = |old: &SaveOrigin| open(&old.path).is_ok_and(|now| now.text == old.text);
        let resumed = self.resumed.take().filter(is_unchanged).map(|old| old.path);
        let unfinished = game.is_over().then_some(&self.unfinished);
        for outdated in resumed.iter().chain(unfinished) {
            // At worst a game is offered that has been played further.
            let _ = super::delete(outdated);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::store::boards::OpenBoard;
    use crate::play::store::save::Resumed;

    #[test]
    fn the_last_of_a_burst_of_saves_is_on_disk_once_it_is_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let mut game = Game::new(&OpenBoard::built_in("long-game").unwrap().odds, 8, 1).unwrap();
        let mut autosave = Autosave::new(&home, None);
        for _ in 0..40 {
            game.advance();
            autosave.keep(&game);
        }
        drop(autosave);
        let saved = Resumed::first_of(home.unfinished_games()).unwrap().game;
        assert_eq!((saved.now.steps, saved.now), (40, game.now));
    }
}

use tempfile::TempDir;

use super::*;
use crate::board::arbitrary::board;
use crate::odds::check::Checked;

/// Ada and two bots.
fn sitting(description: &str) -> (Sitting, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let board = OpenBoard::new(&Checked::new(board(description).draft()).unwrap(), None).unwrap();
    let players =
        vec![Player::new(0, "Ada", false), Player::new(1, "", true), Player::new(2, "", true)];
    let game = board.game(players, 7);
    (Sitting::new(Home::at(folder.path()), board, game, Beginning::Fresh), folder)
}

#[test]
fn undo_and_redo_pass_over_the_bots() {
    let (mut sitting, _folder) = sitting("classic");
    sitting.skip(6);
    let later = sitting.game.now.clone();
    sitting.undo();
    assert_eq!((sitting.game.now.steps, sitting.is_bots_turn()), (3, false));
    (0..2).for_each(|_| sitting.redo());
    assert_eq!(sitting.game.now, later);
}

#[test]
fn wins_are_tallied_over_rematches_and_an_undone_win_is_not() {
    let (mut sitting, _folder) = sitting("blank goal=1 die=1,");
    sitting.roll();
    sitting.rematch();
    sitting.roll();
    assert_eq!(sitting.tally(&sitting.game.now), [("Ada".into(), 2)].into());
    sitting.undo();
    assert_eq!(sitting.tally(&sitting.game.now), [("Ada".into(), 1)].into());
}

#[test]
fn a_game_that_was_left_is_resumed_and_its_replay_goes_no_further() {
    let (mut sitting, _folder) = sitting("classic");
    sitting.skip(5);
    sitting.keep().unwrap();
    let left = sitting.game.now.clone();
    sitting.rematch();
    assert_eq!((sitting.resume().unwrap(), &sitting.game.now), (None, &left));
    let mut replay = Sitting::new(sitting.home, sitting.board, sitting.game, Beginning::Replay);
    assert_eq!(replay.game.now.steps, 0);
    replay.skip(99);
    assert_eq!(replay.game.now, left);
}

#[test]
fn seeking_across_checkpoints_finds_what_playing_found() {
    let mut game = sitting("long-game goal=200 bump=on miss_turn=3").0.game;
    let mut played = vec![game.now.clone()];
    let moves: Vec<_> =
        (0..800).map(|_| (game.advance().unwrap(), played.push(game.now.clone())).0).collect();
    for steps in [255, 256, 257, 0, 513, 512, 511, 800, 1] {
        game.seek(steps as u64);
        assert_eq!(game.now, played[steps]);
        assert_eq!(game.history(steps as u64 / 2).collect::<Vec<_>>(), moves[steps / 2..steps]);
    }
}

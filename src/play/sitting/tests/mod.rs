mod choices;
mod effects;

use tempfile::TempDir;

use super::*;
use crate::base::source::Source;
use crate::board::arbitrary::board;
use crate::board::die::Rolled;
use crate::board::odds::check::Checked;
use crate::play::store::save;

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
    for _ in 0..2 {
        sitting.redo();
    }
    assert_eq!(sitting.game.now, later);
}

#[test]
fn a_rematch_passes_the_first_move_on_and_each_keeps_their_colour() {
    let (mut sitting, _folder) = sitting("classic");
    let [ada, second, third] = sitting.seating().players.try_into().unwrap();
    sitting.rematch();
    assert_eq!(sitting.game.players[0], ada, "nobody has had the first move yet");
    sitting.roll();
    sitting.rematch();
    assert_eq!(sitting.game.players, [second, third, ada]);
}

#[test]
fn wins_are_tallied_over_rematches_and_an_undone_win_is_not() {
    let (mut sitting, _folder) = sitting("blank goal=1 die=1,");
    for _ in 0..3 {
        sitting.roll();
        sitting.rematch();
    }
    sitting.roll();
    assert_eq!(sitting.tally(&sitting.game.now)["Ada"], 2);
    sitting.undo();
    assert_eq!(sitting.tally(&sitting.game.now)["Ada"], 1);
}

/// Ada's games, wins and expected wins, as the file has them.
fn counted(sitting: &mut Sitting) -> Option<(u32, u32, String)> {
    let opening = sitting.board.odds.race(&[0; 3]).unwrap();
    sitting.count_wins(Some(&opening)).unwrap();
    let record = *sitting.home.load_wins().unwrap().get("Ada")?;
    Some((record.games, record.wins, format!("{:.6}", record.expected * 7.0)))
}

#[test]
fn a_game_is_in_the_lasting_wins_once_however_it_is_undone_replayed_or_opened_again() {
    // Each roll wins with chance 1/2, so the seats' chances are 4/7, 2/7 and 1/7.
    let (mut sitting, _folder) = sitting("blank goal=1 die=2");
    let once = Some((1, 1, "4.000000".into()));
    sitting.game.give(&[1]).unwrap();
    sitting.roll();
    sitting.count_wins(None).unwrap();
    assert_eq!(sitting.home.load_wins().unwrap()["Ada"].expected_text(), "0.0 or more");
    assert_eq!(counted(&mut sitting), once);
    sitting.undo();
    assert_eq!(counted(&mut sitting), None);
    sitting.redo();
    sitting.keep();
    sitting.saved(Duration::MAX).unwrap().unwrap();
    assert_eq!(counted(&mut sitting), once);
    sitting.watch(sitting.board.clone(), sitting.game.clone());
    sitting.skip(9);
    assert_eq!(counted(&mut sitting), once);
    sitting.take_up(Resumed::open(sitting.home.last_finished().unwrap()).unwrap());
    assert_eq!(counted(&mut sitting), once);
    sitting.rematch();
    sitting.game.give(&[1]).unwrap();
    sitting.roll();
    assert_eq!(counted(&mut sitting), Some((2, 1, "5.000000".into())));
}

#[test]
fn a_damaged_list_of_wins_is_left_as_it_is() {
    let (mut sitting, _folder) = sitting("blank goal=1 die=1,");
    std::fs::write(sitting.home.wins(), "names = 3").unwrap();
    sitting.roll();
    assert!(sitting.count_wins(None).is_err());
    assert_eq!(std::fs::read_to_string(sitting.home.wins()).unwrap(), "names = 3");
}

#[test]
fn bots_can_throw_their_own_beside_real_dice_and_the_save_keeps_that() {
    let (mut sitting, _folder) = sitting("blank");
    sitting.game.real_dice = RealDice::NotForBots;
    for face in [3, 5, 2] {
        assert!(sitting.takes_faces() && sitting.roll().is_none());
        sitting.game.give(&[face]).unwrap();
        sitting.skip(99);
    }
    assert_eq!((sitting.game.now.steps, sitting.game.now.square(0)), (9, 10));
    sitting.keep();
    sitting.saved(Duration::MAX).unwrap().unwrap();
    let saved = Resumed::first_of(sitting.home.unfinished_games()).unwrap().game;
    assert_eq!((&saved.now, saved.real_dice), (&sitting.game.now, RealDice::NotForBots));
    sitting.undo();
    assert_eq!(sitting.game.now.steps, 6);
    sitting.game.real_dice = RealDice::ForEveryone;
    sitting.game.give(&[1]).unwrap();
    sitting.skip(99);
    assert_eq!(sitting.game.now.steps, 7, "a bot waits for its face too");
}

#[test]
fn a_save_that_fails_as_its_game_is_left_is_told() {
    let (mut sitting, _folder) = sitting("classic");
    std::fs::create_dir_all(sitting.home.unfinished().parent().unwrap()).unwrap();
    std::fs::write(sitting.home.unfinished(), "not a folder").unwrap();
    for command in [Command::Roll, Command::Keep(None)] {
        sitting.apply(command).unwrap();
    }
    let events = sitting.apply(Command::Rematch).unwrap();
    assert!(matches!(events[..], [Event::Stored("The game", Err(_)), Event::Began]), "{events:?}");
}

#[test]
fn the_game_waits_while_another_is_watched() {
    let (mut sitting, _folder) = sitting("classic");
    sitting.skip(5);
    let waiting = sitting.game.now.clone();
    for _ in 0..2 {
        sitting.watch(sitting.board.clone(), sitting.game.clone());
        assert_eq!((sitting.is_live(), sitting.game.now.steps), (false, 0));
    }
    sitting.stop_watching();
    assert_eq!((sitting.is_live(), &sitting.game.now), (true, &waiting));
}

#[test]
fn a_game_that_was_left_is_resumed_and_its_replay_goes_no_further() {
    let (mut sitting, _folder) = sitting("classic");
    sitting.skip(5);
    sitting.keep();
    let left = sitting.game.now.clone();
    sitting.apply(Command::Rematch).unwrap();
    let resumed = Resumed::first_of(sitting.resumable()).unwrap();
    assert_eq!(resumed.notice, None);
    sitting.take_up(resumed);
    assert_eq!(sitting.game.now, left);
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

#[test]
fn guests_get_a_seed_that_cannot_be_worked_out_unless_one_was_chosen() {
    let (mut sitting, _folder) = sitting("classic");
    sitting.keeps_seed = true;
    sitting.apply(Command::ExpectGuests).unwrap();
    sitting.apply(Command::Seat(vec![Player::new(0, "Ben", false)])).unwrap();
    assert_eq!((sitting.game.seed, sitting.game.players.len()), (7, 1));
    sitting.apply(Command::Rematch).unwrap();
    assert!(sitting.game.seed > 1_000_000_000);
    sitting.apply(Command::Roll).unwrap();
    let seed = sitting.game.seed;
    for command in [Command::Undo, Command::ExpectGuests] {
        sitting.apply(command).unwrap();
    }
    assert!(sitting.apply(Command::Seat(vec![Player::new(0, "", false); 2])).is_err());
    assert_eq!(
        (sitting.game.seed, sitting.game.furthest),
        (seed, 1),
        "what was undone can be redone"
    );
}

#[test]
fn a_seat_can_pass_between_a_person_and_a_bot_at_any_moment_and_the_game_saves_whole() {
    for description in ["tables", "duel pick=2", "goose"] {
        for real_dice in [RealDice::No, RealDice::stored(true, true), RealDice::stored(true, false)]
        {
            let (mut sitting, _folder) = sitting(description);
            sitting.game.real_dice = real_dice;
            for count in 0..90 {
                let game = &sitting.game;
                let (die, dice) = game.real_dice_asked();
                let face = die.faces[count % die.faces.len()];
                let mut players = game.players.clone();
                players[game.now.mover()].bot ^= true;
                let command = match dice {
                    _ if game.is_over() => break,
                    _ if count % 4 == 3 => Command::Seat(players),
                    _ if sitting.question().is_some() => Command::Answer(0),
                    _ if sitting.asking().is_some() => Command::Choose(0),
                    _ if !sitting.takes_faces() => Command::Roll,
                    _ if dice > game.board().rules.pick => {
                        Command::Throw(vec![Rolled::of_dice(vec![face; dice])])
                    }
                    _ => Command::Throw(vec![face.into(); dice]),
                };
                sitting.apply(command).unwrap();
                let text = save::text(&sitting.game).unwrap();
                if count % 8 == 7 {
                    let (_, loaded) = save::load(&Source::new("save", text)).unwrap();
                    assert_eq!(
                        (&loaded.now, &loaded.players),
                        (&sitting.game.now, &sitting.game.players)
                    );
                }
            }
            assert!(sitting.game.now.steps > 10, "{description}");
        }
    }
}

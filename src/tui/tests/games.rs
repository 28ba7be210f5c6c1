//! The list of games, and the wins.

use super::*;

/// A new game, after one that Ada won and one saved as `friday`.
fn after_two_games() -> Bench {
    let mut bench = Bench::new("blank goal=6", 2, &[6]);
    bench.press(" asfriday\n");
    bench
}

/// The keys that lead from the top of the list to the game with this name.
fn way_to(bench: &mut Bench, name: &str) -> String {
    let line = bench.press("o").lines().position(|line| line.contains(name)).unwrap();
    "↓".repeat(line / 2)
}

#[test]
fn a_finished_game_opens_as_a_replay_and_is_not_counted_again() {
    let mut bench = after_two_games();
    let way = way_to(&mut bench, "the last that was finished");
    assert_shows(&bench.screen(), "Ada won · Ada and Ben");
    assert_shows(&bench.press(&format!("{way}\n")), "Replay: roll 0 of 1");
    bench.press(" \x1b");
    assert_eq!(bench.app.context.home.load_wins().unwrap()["Ada"].wins, 1);
}

#[test]
fn an_unfinished_game_is_resumed() {
    let mut bench = Bench::new("classic", 2, &[2, 3]);
    bench.press("  n\n");
    assert_eq!(bench.game().squares(), [0, 0]);
    assert_shows(&bench.press("o"), "Classic · round 2 · Ada and Ben");
    bench.press("\n");
    assert_eq!(bench.game().squares(), [2, 3]);
}

#[test]
fn a_large_game_opens_while_keys_are_heard_and_any_key_stops_that() {
    for (keys, squares) in [("r", [2, 3]), ("o\n", [2, 3]), ("r\x1b", [0, 0]), ("o\n↓", [0, 0])] {
        let mut bench = Bench::new(LARGE, 2, &[2, 3]);
        bench.press("  a");
        let (release, held) = std::sync::mpsc::channel::<()>();
        let _busy = bench.app.context.worker.start(move |_| held.recv());
        for key in keys.chars() {
            bench.app.handle(&Event::Key(code(key).into()));
        }
        assert_eq!(bench.game().squares(), [0, 0], "{keys:?}");
        drop(release);
        assert!(!bench.screen().contains("Opening"), "{keys:?}");
        assert_eq!(bench.game().squares(), squares, "{keys:?}");
    }
}

#[test]
fn a_game_is_deleted_only_after_a_yes() {
    let mut bench = after_two_games();
    let way = way_to(&mut bench, "friday");
    let path = bench.home.path().join("saves/friday.toml");
    bench.press(&format!("{way}dn"));
    assert!(path.exists());
    assert!(!bench.press("dy").contains("friday") && !path.exists());
}

#[test]
fn wins_stand_beside_those_expected_and_can_be_cleared() {
    let mut bench = after_two_games();
    // Each roll wins with chance 1/6, so the first seat wins 6/11 of the games.
    let wins = bench.app.context.home.load_wins().unwrap();
    assert!((wins["Ada"].expected - 6.0 / 11.0).abs() < 1e-9);
    assert_shows(&bench.press("o"), "expected wins");
    assert_shows(&bench.press("cy"), "Nobody has won yet.");
}

#[test]
fn cleared_wins_leave_the_end_screen() {
    let mut bench = Bench::new("blank goal=6", 2, &[6]);
    assert_shows(&bench.press(" "), "All games");
    assert!(!bench.press("ocy\x1b").contains("All games"));
}

#[test]
fn letter_case_does_not_split_a_players_wins() {
    let bench = after_two_games();
    let home = &bench.app.context.home;
    let record = home.load_wins().unwrap()["Ada"];
    home.replace_outcome(&Vec::new(), &vec![("ADA".into(), record)]).unwrap();
    assert_eq!(home.load_wins().unwrap()["Ada"].wins, 2);
}

//! That no work is lost.

use std::fs;
use std::path::PathBuf;

use super::*;
use crate::base::reading;
use crate::board::Special;
use crate::board::odds::check::{Checked, Winnable};
use crate::play::store::boards::{BoardOrigin, OpenBoard};
use crate::tui::context::Request;

/// A game on a board file.
pub fn playing(text: &str) -> (Bench, PathBuf) {
    let mut bench = Bench::new("classic", 2, &[]);
    let path = bench.home.path().join("g.toml");
    fs::write(&path, text).unwrap();
    let checked = Checked::read(reading::open(&path).unwrap()).unwrap();
    let filed = BoardOrigin { path: path.clone(), source: Some(checked.draft.source.clone()) };
    let open = OpenBoard::new(&checked, Some(filed)).unwrap();
    bench.app.context.request =
        Some(Request::Try { board: open, seats: bench.game().players.len() });
    bench.screen();
    (bench, path)
}

fn read(path: impl AsRef<std::path::Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn the_editor_opens_what_the_file_holds_now() {
    let (mut bench, path) = playing("goal = 30\n");
    fs::write(&path, "goal = 30\n[ladders]\n3 = 22\n").unwrap();
    assert_shows(&bench.press("ets"), "Saved");
    assert_eq!(read(path), "goal = 30\n[ladders]\n3 = 22\n\n[squares]\nmiss_turn = [1]\n");
}

#[test]
fn a_new_game_on_an_older_board_does_not_undo_a_save() {
    let (mut bench, path) = playing("goal = 30\n");
    bench.press("e ↑ s");
    let saved = read(&path);
    assert_shows(&bench.press("\tn\nes"), "Saved");
    assert!(saved.contains("1 = 12") && read(path) == saved);
}

#[test]
fn a_file_that_was_never_shown_is_left_as_it_is() {
    let (mut bench, path) = playing("goal = 30\n");
    fs::write(&path, "goal = 30\n[ladders\n").unwrap();
    assert_shows(&bench.press("ets"), "g-2.toml");
    bench.press("y");
    assert_eq!(read(&path), "goal = 30\n[ladders\n");
    assert!(read(path.with_file_name("g-2.toml")).contains("miss_turn = [1]"));
}

#[test]
fn house_rules_are_not_unsaved_work() {
    let mut bench = Bench::new("classic overshoot=win", 2, &[]);
    assert_shows(&bench.press("e"), "This run sets overshoot to win");
    bench.press("nq");
    assert!(bench.app.is_done);
}

#[test]
fn house_rules_from_the_set_up_stay_out_of_the_file() {
    let (mut bench, path) = playing("goal = 30\n");
    assert_shows(&bench.press("n↓↓↓↓↓→\nes"), "This run sets die to");
    bench.press("\x1buts");
    assert_eq!(read(path), "goal = 30\n\n[squares]\nmiss_turn = [1]\n");
}

#[test]
fn the_editor_hears_keys_while_a_large_board_is_solved() {
    let mut bench = Bench::new(LARGE, 2, &[]);
    bench.press("ey");
    // Hold the worker up until the keys have been heard.
    let (release, held) = std::sync::mpsc::channel::<()>();
    let _task = bench.app.context.worker.start(move |_| held.recv());
    bench.app.handle(&Event::Key(code('t').into()));
    bench.app.handle(&Event::Key(code('q').into()));
    drop(release);
    assert_shows(&bench.screen(), "unsaved changes");
    assert_shows(&bench.press("n"), "Square 1: miss a turn");
    assert_shows(&bench.press("u"), "Square 1: Space");
    assert_shows(&bench.press("U"), "Square 1: miss a turn");
}

#[test]
fn a_large_boards_plan_is_left_to_the_worker() {
    let mut bench = Bench::new("classic", 2, &[]);
    let context = &mut bench.app.context;
    let (release, held) = std::sync::mpsc::channel::<()>();
    let _task = context.worker.start(move |_| held.recv());
    // Without its choice of faces, this board is small enough to be solved at once.
    let [plain, chosen] = ["blank goal=2000", "blank goal=2000 pick=2"]
        .map(|description| context.solve(Winnable::new(board(description).draft()).unwrap(), None));
    assert!(plain.is_done() && !chosen.is_done());
    drop(release);
    bench.screen();
    assert!(chosen.value().unwrap().odds.model().planned().is_some());
}

#[test]
fn a_failed_autosave_is_said_even_after_the_settings_have_failed() {
    let mut bench = Bench::new("classic", 2, &[]);
    fs::write(bench.home.path().join("settings.toml"), "format = 9").unwrap();
    fs::write(bench.home.path().join("unfinished"), "in the way").unwrap();
    assert_shows(&bench.press("]"), "The settings could not be saved");
    assert_shows(&bench.press(" "), "The game could not be saved");
}

#[test]
fn going_back_opens_this_windows_game() {
    let mut bench = Bench::new("classic", 2, &[]);
    let before = bench.press("    ");
    bench.press("a");
    let other = Bench::new("quick", 3, &[]).game().clone();
    fs::write(bench.home.path().join("unfinished/other.toml"), save::text(&other).unwrap())
        .unwrap();
    assert_eq!(bench.press("r"), before);
}

#[test]
fn a_save_cannot_take_a_name_that_is_not_its_own_to_keep() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert_shows(&bench.press(" slast finished\n"), "Not saved");
    assert_shows(&bench.press("sCON\n"), "--resume con-1");
    assert!(bench.app.context.home.find_save("con".as_ref()).is_ok());
}

#[test]
fn a_game_that_is_larger_than_a_board_file_loads_again() {
    let bench = Bench::new("classic", 2, &[]);
    let path = bench.home.path().join("large.toml");
    let padding = "#".repeat(crate::base::limits::FILE_BYTES.most as usize);
    fs::write(&path, save::text(bench.game()).unwrap() + &padding).unwrap();
    assert!(save::load(&save::open(&path).unwrap()).is_ok());
}

#[test]
fn the_settings_keep_their_comments() {
    let mut bench = Bench::new("classic", 2, &[]);
    let path = bench.home.path().join("settings.toml");
    fs::write(&path, "# mine\nspeed = \"slow\" # for Zoe\n").unwrap();
    bench.press("[nb\nn-\n");
    assert!(read(&path).starts_with("# mine\nspeed = \"fast\" # for Zoe\n"), "{}", read(&path));
    assert_eq!(bench.app.context.home.load_settings().unwrap().setup.unwrap().players.len(), 2);
}

#[test]
fn ctrl_c_quits_with_caps_lock_too() {
    let mut bench = Bench::new("classic", 2, &[]);
    bench
        .app
        .handle(&Event::Key(KeyEvent::new(code('C'), KeyModifiers::CONTROL | KeyModifiers::SHIFT)));
    assert!(bench.app.is_done);
}

#[test]
fn a_changed_file_can_be_loaded_and_then_replaced() {
    let (mut bench, path) = playing("goal = 30\n");
    bench.press("et");
    fs::write(&path, "name = \"Newer\"\ngoal = 30\n").unwrap();
    let pause = |_| std::thread::sleep(Duration::from_millis(10));
    assert!((0..6000).map(pause).any(|()| bench.screen().contains("has changed on disk")));
    assert_shows(&bench.press("no"), "Newer");
    assert_shows(&bench.press("us"), "Saved");
    assert!(read(&path).contains("miss_turn = [1]") && !read(&path).contains("Newer"));
}

#[test]
fn the_editor_undoes_and_redoes_each_change_and_a_new_one_ends_the_redos() {
    let (mut bench, path) = playing("goal = 30\n");
    let mut saved =
        |keys: &str| (bench.press(&format!("{keys}s")), read(&path).parse::<Board>().unwrap()).1;
    let boards = ["e", " ↑ ", "→t", "r↓↓↓↓→\x1b"].map(&mut saved);
    assert!(boards.windows(2).all(|pair| pair[0] != pair[1]));
    for (keys, index) in [("u", 2), ("uuu", 0), ("U", 1), ("UUU", 3), ("uu", 1)] {
        assert_eq!(saved(keys), boards[index], "{keys}");
    }
    assert_eq!(
        [saved("tt"), saved("U")].map(|board| board.squares_of(Special::RollAgain)),
        [[11], [11]]
    );
}

#[test]
fn explore_keeps_a_rule_that_is_changed_while_another_is_solved() {
    let mut bench = Bench::new(LARGE, 2, &[]);
    bench.press("\tr↓↓↓↓");
    let (release, held) = std::sync::mpsc::channel::<()>();
    let _task = bench.app.context.worker.start(move |_| held.recv());
    for key in "→↓→".chars() {
        assert!(bench.app.handle(&Event::Key(code(key).into())));
    }
    drop(release);
    for value in ["win anyway", "one a move"] {
        assert_shows(&bench.screen(), value);
    }
}

#[test]
fn saving_asks_before_it_overwrites() {
    let mut bench = Bench::new("classic", 2, &[]);
    let path = bench.home.path().join("saves/mine.toml");
    let saved = (bench.press(" smine\n"), std::fs::read(&path).unwrap()).1;
    assert_shows(&bench.press(" sMine\n"), "Overwrite");
    assert_eq!((bench.press("n"), std::fs::read(&path).unwrap()).1, saved);
    assert_ne!((bench.press("smine\ny"), std::fs::read(&path).unwrap()).1, saved);
}

#[test]
fn a_folder_that_cannot_be_written_is_said_once() {
    let mut bench = Bench::new("classic", 2, &[]);
    std::fs::write(bench.home.path().join("unfinished"), "in the way").unwrap();
    assert_shows(&bench.press(" "), "could not be saved");
    assert!(!bench.press(" ").contains("could not be saved") && bench.game().now.steps == 2);
}

#[test]
fn a_game_that_was_left_by_mistake_comes_back() {
    let mut bench = Bench::new("classic", 2, &[]);
    let before = bench.press("    ");
    assert_shows(&bench.press("a"), "r goes back");
    assert_eq!(bench.press("r"), before);
}

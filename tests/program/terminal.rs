//! The screens in a pseudo-terminal, and each way of leaving them.

use crate::console::{Console, command};
use crate::{Place, repository};

const SIZE: (u16, u16) = (80, 24);
const GAME: [&str; 6] = ["--names", "Ada,Ben", "--seed", "7", "--speed", "instant"];

fn start(place: &Place, arguments: &[&str]) -> Console {
    let mut console = Console::start(place.path(), SIZE, arguments);
    console.expect("quit");
    console
}

fn is_raw(console: &Console) -> bool {
    !format!("{:?}", console.master.get_termios().unwrap().local_flags).contains("ICANON")
}

#[track_caller]
fn assert_restored(console: &Console, times: usize) {
    let screen = console.terminal.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !is_raw(console));
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert_eq!(console.count("\x1b[?1049l"), times);
}

#[test]
fn a_whole_game_is_played_by_keys() {
    let place = Place::new();
    let mut console = start(
        &place,
        &["--names", "Ada,Ben", "--speed", "fast", "--rolls", "4,1,6,1,6,1,2,1,6,1,5,1,5"],
    );
    assert!(is_raw(&console));
    console.press(" ", "Ada rolled 4: 0 → 4, ladder up to 14");
    console.press(&" ".repeat(12), "Ada wins!");
    console.expect("Ada took 7 rolls; a lone marker expects 39.2.");
    console.expect("Biggest swing");
    console.send("q");
    assert_eq!(console.finish(), 0);
    assert_restored(&console, 1);
}

#[test]
fn a_bot_takes_its_own_turn_and_then_the_screen_is_silent() {
    let place = Place::new();
    let mut console = start(&place, &["--speed", "instant", "--rolls", "2,3"]);
    console.press(" ", "Bot rolled 3");
    console.wait("the figures", |screen| screen.contains("median") && !screen.contains('…'));
    console.drain();
    let quiet = console.output.len();
    // The mouse moves, with no button down.
    console.send("\x1b[<35;10;10M");
    (0..10).for_each(|_| console.drain());
    assert_eq!(console.output.len(), quiet);
}

#[test]
fn ctrl_c_and_signals_restore_the_terminal() {
    for (name, status) in [("", 0), ("TERM", 143), ("INT", 130), ("HUP", 129)] {
        let place = Place::new();
        let mut console = start(&place, &GAME);
        if name.is_empty() {
            console.send("\x03")
        } else {
            console.signal(name)
        }
        assert_eq!(console.finish(), status);
        assert_restored(&console, 1);
    }
}

#[test]
fn closing_the_terminal_ends_the_program() {
    use std::io::Read;
    for is_controlling in [true, false] {
        let (place, pair) =
            (Place::new(), portable_pty::native_pty_system().openpty(Default::default()).unwrap());
        let mut command = command(place.path(), &GAME);
        command.set_controlling_tty(is_controlling);
        let mut child = pair.slave.spawn_command(command).unwrap();
        pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
        drop(pair);
        assert!([1, 129].contains(&child.wait().unwrap().exit_code()));
    }
}

#[test]
fn suspending_gives_the_terminal_back_and_resuming_repaints() {
    let place = Place::new();
    let mut console = start(&place, &GAME);
    console.send("\x1a");
    console.wait_until("the shell's screen", |console| {
        !console.terminal.screen().alternate_screen() && !is_raw(console)
    });
    assert_restored(&console, 1);
    // The program may not have stopped yet when the first signal comes.
    console.wait_until("the game", |console| {
        console.signal("CONT");
        console.screen().contains("Ada to roll")
    });
    console.press(" ", "Ada rolled");
    console.send("q");
    assert_eq!(console.finish(), 0);
    assert_restored(&console, 2);
}

#[test]
fn a_killed_game_is_resumed_even_after_its_board_has_gone() {
    let place = Place::new();
    place.write("mine.toml", "goal = 50");
    let mut console = start(
        &place,
        &["mine.toml", "--names", "Ada,Ben", "--speed", "instant", "--rolls", "2,3,4"],
    );
    console.press("  ", "Ben rolled 3");
    console.signal("KILL");
    console.finish();
    std::fs::remove_file(place.path().join("mine.toml")).unwrap();

    let mut console = start(&place, &[]);
    console.expect("There is an unfinished game");
    console.send("q");
    console.finish();
    let mut console = start(&place, &["play", "--resume"]);
    console.press(" ", "Ada rolled 4: 2 → 6");
}

#[test]
fn looking_at_a_saved_game_leaves_no_unfinished_one() {
    let (place, save) = (Place::new(), repository("tests/stored/format-1/save.toml"));
    let mut console = start(&place, &["play", "--resume", save.to_str().unwrap()]);
    console.send("q");
    assert!(console.finish() == 0 && !place.path().join("unfinished").exists());
}

#[test]
fn two_games_at_once_keep_a_save_each() {
    let place = Place::new();
    let mut consoles = [start(&place, &GAME), start(&place, &GAME)];
    consoles.iter_mut().for_each(|console| console.press(" ", "Ada rolled"));
    assert_eq!(std::fs::read_dir(place.path().join("unfinished")).unwrap().count(), 2);
}

#[test]
fn files_of_format_1_open() {
    let place = Place::new();
    for name in ["board", "save", "settings", "theme", "lesson"] {
        place.write(
            &format!("{name}.toml"),
            std::fs::read(repository(&format!("tests/stored/format-1/{name}.toml"))).unwrap(),
        );
    }
    let mut console = start(&place, &[]);
    ["Garden", "bumping", "Zoe threw", "Round 1"].into_iter().for_each(|text| console.expect(text));
    assert!(console.screen().is_ascii() && console.count("48;2;1;2;3") > 0);
    let mut console = start(&place, &["replay", "save.toml"]);
    console.expect("Step 0 of 9");
    console.press("f", "Step 9 of 9");
    console.press("\x1b[D", "Step 8 of 9");
    start(&place, &["learn", "lesson.toml"])
        .press(" ", "Answer: 43/5. Two players take 5.14 rounds.");
}

#[test]
fn damaged_settings_are_said_and_left_alone() {
    let place = Place::new();
    place.write("settings.toml", "format = 9");
    let mut console = start(&place, &GAME);
    console.expect("The settings were not used");
    console.press("[", "could not be saved");
    assert_eq!(place.read("settings.toml"), "format = 9");
}

#[test]
fn a_commented_file_is_edited_saved_and_followed() {
    let place = Place::new();
    place.write("mine.toml", "# Ada's board\ngoal = 9 # small\n\n[snakes]\n8 = 2 # ouch\n");
    let mut console = start(&place, &["edit", "mine.toml"]);
    console.press("kll hhk ", "the ladder from 4 to 7");
    console.press("s", "Saved to mine.toml");
    let saved = "# Ada's board\ngoal = 9 # small\n\n[snakes]\n8 = 2 # ouch\n\n[ladders]\n4 = 7\n";
    assert_eq!(place.read("mine.toml"), saved);

    place.write("mine.toml", saved.replace("8 = 2", "8 = 20"));
    console.expect("off the board");
    console.expect("8.600");
    place.write("mine.toml", format!("name = \"Renamed\"\n{saved}"));
    console.expect("Renamed");
    console.press("x", "unsaved");
    place.write("mine.toml", format!("name = \"Again\"\n{saved}"));
    console.expect("has changed on disk");
    console.press("np", "Round 1");
    console.press("e", "unsaved");
}

#[test]
fn ctrl_c_gives_a_partial_simulation() {
    let place = Place::new();
    let mut console = Console::start(place.path(), SIZE, &["simulate", "--games", "20000000000"]);
    console.expect("games,");
    console.press("\x03", "Partial: stopped after");
    assert_eq!(console.finish(), 0);
}

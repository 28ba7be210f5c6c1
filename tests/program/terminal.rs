//! The screens in a pseudo-terminal, and each way of leaving them.

use crate::console::persona::PLAIN;
use crate::console::{Console, command, shell};
use crate::{Place, repository};

const SIZE: (u16, u16) = (80, 24);
const GAME: [&str; 6] = ["--names", "Ada,Ben", "--seed", "7", "--speed", "instant"];

pub fn start(place: &Place, arguments: &[&str]) -> Console {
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
    console.press(&" ".repeat(12), "Game over");
    console.press(" ", "Ada took 7 rolls to get home. Playing alone, it takes 39.2 on average.");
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
    console.wait("the figures", |screen| screen.contains("half by") && !screen.contains('…'));
    console.drain();
    let quiet = console.output.len();
    // The mouse moves, with no button down.
    console.send("\x1b[<35;10;10M");
    for _ in 0..10 {
        console.drain();
    }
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
        let place = Place::new();
        let pair = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
        let mut command = command(place.path(), &GAME);
        command.set_controlling_tty(is_controlling);
        let mut child = pair.slave.spawn_command(command).unwrap();
        pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
        drop(pair);
        assert!([1, 129].contains(&child.wait().unwrap().exit_code()));
    }
}

fn wait_for_the_shell(console: &mut Console) {
    console.wait_until("the shell's prompt", |console| {
        !console.terminal.screen().alternate_screen() && console.screen().contains("Stopped")
    });
}

#[test]
fn ctrl_z_stops_the_whole_job_and_fg_repaints() {
    for job in ["\"$LADDERS\" --names Ada,Ben", "sh -c '\"$LADDERS\" --names Ada,Ben; echo'"] {
        let place = Place::new();
        let mut console = Console::spawn(shell(place.path()), SIZE, PLAIN);
        console.press(&format!("{job}\r"), "Ada, your turn");
        console.send("\x1a");
        wait_for_the_shell(&mut console);
        assert!(!console.terminal.screen().hide_cursor());
        console.press("fg\r", "Ada, your turn");
        console.press(" x", "Ada rolled");
        console.send("q");
        console.wait_until("the end", |console| console.count("\x1b[?1049l") == 2);
    }
}

#[test]
fn ctrl_z_with_no_shell_goes_on() {
    let place = Place::new();
    let mut console = start(&place, &GAME);
    console.press("\x1a", "no shell to go back to");
    console.press(" ", "Ada rolled");
}

#[test]
fn after_an_uncaught_stop_the_terminal_is_taken_again() {
    let place = Place::new();
    let mut console = Console::spawn(shell(place.path()), SIZE, PLAIN);
    console.press("sh -c 'echo $$ > pid; exec \"$LADDERS\" --names Ada,Ben'\r", "Ada, your turn");
    console.drain();
    let stop = format!("kill -STOP {}", place.read("pid"));
    assert!(std::process::Command::new("sh").args(["-c", &stop]).status().unwrap().success());
    console.expect("Stopped");
    console.send("stty sane; echo $((6 * 7))th; fg\n");
    console.wait_until("raw mode", |console| console.count("42th") > 0 && is_raw(console));
    console.press(" x", "Ada rolled");
}

#[test]
fn keys_with_ctrl_or_alt_and_pastes_are_not_played() {
    let place = Place::new();
    let mut console = start(&place, &GAME);
    console.press("\x1b[200~ fq\x1b[201~", "Nothing was pasted");
    console.press("sab\x1bfc\x08\x1b[200~x\ry\x1b[201~", "> abx y");
    let repaints = console.count("\x1b[1J");
    console.send("\x0c");
    console.wait_until("a repaint", |console| console.count("\x1b[1J") > repaints);
    console.press("\r", "Saved.");
    assert!(place.read("saves/abx-y.toml").contains("steps = 0"));
}

#[test]
fn each_terminal_gets_the_colours_that_it_has() {
    let cases = [
        ("vte-256color", "", "38;5;"),
        ("xterm-kitty", "", "38;2;"),
        ("foot", "", "38;2;"),
        ("alacritty", "", "38;2;"),
        ("xterm", "", "[40m"),
        ("vt220", "", ""),
        ("", "WT_SESSION", "38;2;"),
        ("xterm-256color", "WT_SESSION", "38;2;"),
        ("xterm-256color", "WT_SESSION NO_COLOR", ""),
    ];
    for (term, variables, expected) in cases {
        let place = Place::new();
        let mut command = command(place.path(), &GAME);
        command.env("TERM", term);
        command.env_remove("COLORTERM");
        for variable in variables.split_whitespace() {
            command.env(variable, "1");
        }
        let mut console = Console::spawn(command, SIZE, PLAIN);
        console.expect("quit");
        let used = ["38;5;", "38;2;", "[40m"].into_iter().filter(|code| console.count(code) > 0);
        assert_eq!(used.collect::<String>(), expected, "{term} {variables}");
    }
    let place = Place::new();
    let mut command = command(place.path(), &GAME);
    command.env("TERM", "dumb");
    let mut console = Console::spawn(command, SIZE, PLAIN);
    assert!(console.finish() == 1 && console.screen().contains("TERM=dumb"));
}

#[test]
fn the_editor_follows_a_folder_that_is_deleted_and_made_again() {
    let place = Place::new();
    place.write("own/mine.toml", "goal = 9");
    let mut console = start(&place, &["edit", "own/mine.toml"]);
    std::fs::remove_dir_all(place.path().join("own")).unwrap();
    console.expect("no file yet");
    place.write("own/mine.toml", "name = \"Back\"\ngoal = 9");
    console.expect("Back");
    place.write("own/mine.toml", "name = \"Again\"\ngoal = 9");
    console.expect("Again");
}

const TWO_DICE: &str = "goal = 30\n[ladders]\n3 = 22\n[dice]\nsafe = 3\nwild = [0, 9]\n";

#[test]
fn changes_for_one_run_reach_the_file_only_by_a_choice_that_names_them() {
    for (command, keys) in [("play", "e"), ("edit", "")] {
        for answer in ["n", "y"] {
            let place = Place::new();
            place.write("g.toml", TWO_DICE);
            let mut console = start(&place, &[command, "g.toml", "--die", "6", "--remove", "3"]);
            console.press(&format!("{keys}s"), "removes dice (safe or wild)");
            console.expect("3 to 22");
            console.press(&format!("{answer}ts"), "Saved");
            let saved = place.read("g.toml");
            assert!(saved.contains("miss_turn = [1]"));
            assert_eq!(saved.starts_with(TWO_DICE), answer == "n", "{saved}");
            assert_eq!(saved.contains("3 = 22") || saved.contains("wild"), answer == "n");
        }
    }
}

#[test]
fn a_closed_windows_unsaved_work_is_offered_until_it_is_taken_or_thrown_away() {
    let place = Place::new();
    place.write("g.toml", TWO_DICE);
    let kept = || std::fs::read_dir(place.path().join("unsaved")).unwrap().count();
    let close_after = |arguments: &[&str], keys: &str, shown: &str| {
        let mut console = start(&place, arguments);
        console.press(keys, shown);
        console.signal("HUP");
        console.finish();
    };
    close_after(&["edit", "g.toml"], "t", "unsaved");
    close_after(&[], "", "Unsaved work on a board is kept");
    close_after(&["g.toml"], "e", "sets miss_turn to 1");
    assert_eq!((kept(), place.read("g.toml").as_str()), (1, TWO_DICE));
    close_after(&["edit", "./g.toml"], "ys", "Saved");
    assert!(kept() == 0 && place.read("g.toml").contains("miss_turn = [1]"));

    close_after(&["edit", "quick"], "t", "unsaved");
    close_after(&["edit", "quick"], "n?", "redo");
    let mut console = start(&place, &["edit", "quick"]);
    console.press("tq", "Quit and lose them?");
    assert_eq!(kept(), 1);
    console.send("y");
    assert_eq!((console.finish(), kept()), (0, 0));
}

#[test]
fn the_coach_speaks_as_its_flag_says() {
    let game = |when| ["duel", "--names", "Ada", "--speed", "instant", "--coach", when];
    start(&Place::new(), &game("always")).press("1", "on Ada's last choice");
    start(&Place::new(), &game("off")).press("c", "The coach is off");
}

#[test]
fn a_damaged_autosave_is_passed_over() {
    let place = Place::new();
    let mut console = start(&place, &GAME);
    console.press(" ", "Ada rolled");
    console.send("q");
    console.finish();
    place.write("unfinished/torn.toml", "format = ");
    let mut console = start(&place, &["play", "--resume"]);
    for text in ["could not be opened", "Ben, your turn"] {
        console.expect(text);
    }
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
    console.wait_until("the save", |_| place.saves_of(2) == 1);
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
    let place = Place::new();
    let save = repository("tests/stored/format-1/save.toml");
    let mut console = start(&place, &["play", "--resume", save.to_str().unwrap()]);
    console.send("q");
    assert!(console.finish() == 0 && !place.path().join("unfinished").exists());
}

#[test]
fn two_games_at_once_keep_a_save_each() {
    let place = Place::new();
    let mut consoles = [start(&place, &GAME), start(&place, &GAME)];
    for console in &mut consoles {
        console.press(" ", "Ada rolled");
    }
    consoles[0].wait_until("two saves", |_| place.saves_of(1) == 2);
    assert_eq!(std::fs::read_dir(place.path().join("unfinished")).unwrap().count(), 2);
}

#[test]
fn a_duel_is_played_against_an_expert_and_resumed() {
    let place = Place::new();
    let mut console =
        start(&place, &["duel", "--level", "expert", "--speed", "fast", "--rolls", "8,1"]);
    console.press("c", "is best");
    console.press("3", "Bot rolled 1");
    console.send("q");
    console.finish();
    let mut console = start(&place, &["play", "--resume"]);
    console.expect("Player rolled 8 on wild");
    console.press("f", "Game over");
    console.press(" ", "Luck and skill");
}

#[test]
fn replay_alone_opens_the_last_finished_game() {
    let place = Place::new();
    let mut console =
        start(&place, &["--names", "Ada", "--rolls", "4,6,6,2,6,5,5", "--speed", "instant"]);
    console.press("f", "Game over");
    console.send("q");
    console.finish();
    let mut console = start(&place, &["replay"]);
    console.expect("Replay: roll 0 of");
    console.press("\x1b[F", "Game over");
    console.press("\x1b[H", "Replay: roll 0 of");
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

#[test]
fn a_lesson_can_show_the_zeroth_power() {
    let place = Place::new();
    let step =
        |subject| format!("[[steps]]\n{subject}\nview = 'matrix'\npower = 0\ntext = 'Now'\n");
    place.write(
        "l.toml",
        format!("title = 'x'\n{}{}", step("board = 'norris'"), step("chain = 'weather'")),
    );
    let mut console = start(&place, &["learn", "l.toml"]);
    console.expect("Matrix P⁰: 0 flips");
    console.press(" ", "Matrix P⁰: 0 steps");
}

#[test]
fn a_long_slide_is_shown_a_page_at_a_time() {
    let place = Place::new();
    let lines = Vec::from_iter((1..=45).map(|line| format!("line {line}."))).join("\n");
    let step =
        format!("slide = true\ntext = '''{lines}'''\nquestion = 'Why?'\nreveal = 'Because.'");
    place.write("l.toml", format!("title = 'x'\n[[steps]]\n{step}"));
    let mut console = start(&place, &["learn", "l.toml"]);
    console.expect("Space more");
    console.press(" ", "line 40.");
    console.press(" ", "Why?");
    console.press(" ", "Because.");
    console.press(" ", "That is the end");
}

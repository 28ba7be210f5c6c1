//! The board in pixels, in pseudo-terminals that answer as different terminals do.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::Place;
use crate::console::persona::{KITTY, PLAIN, Persona, SIXEL, STATUS};
use crate::console::{Console, FRAME_END, command};
use crate::gallery::{Gallery, Look};

const SIZE: (u16, u16) = (80, 24);
const GAME: [&str; 8] =
    ["--names", "Ada,Ben", "--seed", "7", "--rolls", "2,3,3,3", "--speed", "instant"];
/// How each kind of picture begins.
const STARTS: [(&str, &str); 2] = [("sixel", "\x1bP"), ("kitty", "\x1b_G")];

type Looks = BTreeMap<(u16, u16), Look>;

fn start(place: &Place, persona: Persona, size: (u16, u16), more: &[&str]) -> Console {
    Console::spawn(command(place.path(), &[&GAME, more].concat()), size, persona)
}

fn protocols(console: &Console) -> String {
    STARTS.iter().filter(|(_, start)| console.count(start) > 0).map(|&(name, _)| name).collect()
}

fn pictured(looks: &Looks) -> usize {
    looks.values().filter(|look| matches!(look, Look::Pixels(_))).count()
}

/// The first whole frame to come, with all its figures, for which `is_met`.
fn looks_when(console: &mut Console, what: &str, is_met: impl Fn(&Looks) -> bool) -> Looks {
    let looks = |console: &Console| Gallery::replay(console.whole_frames(), console.size).looks();
    console.wait_until(what, |console| {
        let is_working = [" …", "working"].iter().any(|sign| console.screen().contains(sign));
        console.is_quiet && !is_working && is_met(&looks(console))
    });
    looks(console)
}

fn picture(console: &mut Console) -> Looks {
    looks_when(console, "a picture", |looks| pictured(looks) >= 1000)
}

#[test]
fn each_terminal_gets_what_it_can_show() {
    let named = |name| Persona { name, ..SIXEL };
    let cases = [
        (SIXEL, "auto", "sixel"),
        (KITTY, "auto", "kitty"),
        (Persona { name: "kitty(0.26.5)", ..KITTY }, "auto", "kitty"),
        (Persona { name: "kitty(0.19.3)", ..KITTY }, "auto", ""),
        (named("iTerm2 3.5.14"), "auto", "sixel"),
        (named("xterm.js(6.0.0)"), "auto", ""),
        (PLAIN, "auto", ""),
        (PLAIN, "pixels", ""),
        (KITTY, "cells", ""),
        (Persona { tells_cell_size: false, ..SIXEL }, "auto", ""),
        (Persona { sixel_colors: "16", ..SIXEL }, "auto", ""),
        (Persona { sixel_colors: "16", ..SIXEL }, "pixels", "sixel"),
        (named("Konsole 24.12"), "auto", ""),
        (named("tmux 3.5"), "auto", ""),
        (named("tmux 3.5"), "pixels", "sixel"),
        (Persona::default(), "auto", ""),
    ];
    for (persona, graphics, expected) in cases {
        let place = Place::new();
        let mut console = start(&place, persona, SIZE, &["--graphics", graphics]);
        console.expect("Ada, your turn");
        // Each frame comes after the answers to one more round of questions.
        for story in ["Ada rolled 2", "Ben rolled 3", "Ada rolled 3"] {
            console.press(" ", story);
        }
        console.wait_until("the picture", |console| protocols(console) == expected);
        console.drain();
        assert_eq!(console.screen().contains("98↓"), expected.is_empty(), "{persona:?}");
        console.send("q");
        assert_eq!((console.finish(), protocols(&console)), (0, expected.into()), "{persona:?}");
        assert_eq!(console.count("\x1b[2J"), 0, "iTerm2 would fill its scrollback");
    }
}

#[test]
fn pictures_stay_away_from_line_art_multiplexers_and_vs_code() {
    let cases = [
        ("NO_COLOR", "--graphics=pixels"),
        ("TMUX", "--graphics=auto"),
        ("TERM_PROGRAM", "--graphics=auto"),
        ("_", "--ascii"),
        ("_", "--theme=mono"),
    ];
    for (variable, flag) in cases {
        let place = Place::new();
        let mut command = command(place.path(), &[&GAME[..], &[flag]].concat());
        command.env(variable, "vscode");
        let mut console = Console::spawn(command, SIZE, KITTY);
        console.expect("Ada, your turn");
        console.press(" ", "Ada rolled");
        console.send("q");
        assert_eq!(
            (console.finish(), protocols(&console)),
            (0, String::new()),
            "{variable} {flag}"
        );
    }
}

#[test]
fn a_wish_for_pixels_that_cannot_be_met_is_said() {
    let place = Place::new();
    start(&place, PLAIN, SIZE, &["--graphics", "pixels"]).expect("does not offer pictures");
}

#[test]
fn both_protocols_carry_the_same_picture() {
    let [kitty, sixel] =
        [KITTY, SIXEL].map(|persona| picture(&mut start(&Place::new(), persona, SIZE, &[])));
    for (exact, near) in kitty.values().zip(sixel.values()) {
        match (exact, near) {
            (Look::Pixels(exact), Look::Pixels(near)) => {
                let parts = exact.as_flattened().iter().zip(near.as_flattened());
                assert!(parts.map(|(exact, near)| exact.abs_diff(*near)).max() <= Some(3));
            }
            _ => assert_eq!(exact, near),
        }
    }
}

#[test]
fn a_late_answer_brings_the_picture_and_is_not_played_as_keys() {
    let place = Place::new();
    let mut console = start(&place, Persona::default(), SIZE, &[]);
    console.expect("98↓");
    console.press(" ", "Ada rolled 2");
    // As keys, the answers would move the cursor, start a new game and quit.
    let answers = Persona { name: "kitty(0.42.1) quiet", ..KITTY }.answers(&console.output);
    let (early, late) = answers.split_at(9);
    console.send(early);
    console.drain();
    console.send(&format!("{late} "));
    console.expect("Ben rolled 3");
    picture(&mut console);
    assert!(console.screen().contains("Ada, your turn") && !console.screen().contains("Square"));
}

#[test]
fn quitting_waits_for_a_slow_terminals_answers_so_that_the_shell_does_not_get_them() {
    let place = Place::new();
    let began = Instant::now();
    let mut console = start(&place, Persona::default(), SIZE, &[]);
    console.expect("98↓");
    console.send("q");
    std::thread::sleep(Duration::from_millis(800));
    console.drain();
    let may_give_up = began.elapsed() >= Duration::from_secs(2);
    assert!(console.terminal.screen().alternate_screen() || may_give_up);
    assert_eq!(console.finish(), 0);
}

#[test]
fn pop_ups_zoom_and_other_screens_leave_nothing_behind() {
    for persona in [SIXEL, KITTY] {
        let place = Place::new();
        let mut console = start(&place, persona, SIZE, &[]);
        let before = picture(&mut console);
        for (there, sign, back) in [
            ("s", "A name for", "\x1b"),
            ("n", "New game", "\x1b"),
            ("\t", "Flow", "\x1b[Z"),
            (" ", "Ada rolled", "u"),
        ] {
            console.press(there, sign);
            let covered = looks_when(&mut console, sign, |looks| *looks != before);
            let text = |look: &Look| {
                if let Look::Text(text, _) = look { text.clone() } else { "▒".into() }
            };
            assert!(
                covered.values().map(text).collect::<String>().contains(&sign.replace(' ', ""))
            );
            console.send(back);
            looks_when(&mut console, "the first picture", |looks| *looks == before);
        }
        console.send("zz");
        looks_when(&mut console, "the players alone", |looks| pictured(looks) == 0);
        console.send("zzzz");
        looks_when(&mut console, "the first picture", |looks| *looks == before);
    }
}

#[test]
fn a_board_that_has_scrolled_or_been_resized_looks_as_a_fresh_one_does() {
    for persona in [SIXEL, KITTY] {
        let place = Place::new();
        let board = ["blank", "--goal", "900", "--add", "2:455"];
        let mut console = start(&place, persona, (100, 30), &board);
        let before = picture(&mut console);
        console.press(" z", "ladder up to 455");
        console.press(" ", "Ben rolled 3");
        console.send("uu\x1b");
        looks_when(&mut console, "the first picture", |looks| *looks == before);

        let fresh = picture(&mut start(&Place::new(), persona, SIZE, &board));
        console.resize(SIZE);
        looks_when(&mut console, "a fresh picture", |looks| *looks == fresh);
    }
}

#[test]
fn suspending_and_quitting_take_the_pictures_away() {
    let place = Place::new();
    let mut console = start(&place, KITTY, SIZE, &[]);
    let before = picture(&mut console);
    console.signal("TSTP");
    console.wait_until("the shell", |console| !console.terminal.screen().alternate_screen());
    assert!(Gallery::replay(&console.output, SIZE).placed.is_empty());
    console.wait_until("the game", |console| {
        console.terminal.screen().alternate_screen() || {
            console.signal("CONT");
            false
        }
    });
    looks_when(&mut console, "the first picture", |looks| *looks == before);
    console.send("q");
    assert!(console.finish() == 0 && Gallery::replay(&console.output, SIZE).placed.is_empty());
}

#[test]
fn a_move_sends_only_what_it_changes_and_then_the_screen_is_silent() {
    let place = Place::new();
    let mut console = start(&place, KITTY, (120, 36), &[]);
    picture(&mut console);
    let whole = console.count("a=T");
    console.press(" ", "Ada rolled 2");
    picture(&mut console);
    assert!(console.count("a=T") - whole < whole / 3);
    let quiet = console.output.len();
    console.send("x\x1b[<35;10;10M");
    for _ in 0..10 {
        console.drain();
    }
    assert_eq!(console.output.len(), quiet);
}

#[test]
fn a_slow_terminal_gets_fewer_frames_and_the_keys_still_act() {
    let place = Place::new();
    let mut console = start(&place, Persona { statuses: 1, ..KITTY }, SIZE, &[]);
    picture(&mut console);
    let frames = console.count(FRAME_END);
    for rolls in 1..=8 {
        console.send(" ");
        console.wait_until("the save", |_| place.saves_of(rolls) == 1);
    }
    assert!(console.count(FRAME_END) - frames < 8);
    console.press(&STATUS.repeat(2), "Round 5");
}

#[test]
fn sixel_is_sent_again_when_its_window_comes_to_the_front() {
    let place = Place::new();
    let mut console = start(&place, SIXEL, SIZE, &[]);
    let before = picture(&mut console);
    let patches = console.count("\x1bP");
    console.send("\x1b[I");
    console.wait_until("every patch", |console| console.count("\x1bP") == 2 * patches);
    assert!(picture(&mut console) == before);
}

#[test]
fn the_stored_choice_of_graphics_holds_unless_a_flag_differs() {
    let stored = std::fs::read(crate::repository("tests/stored/format-1/settings-graphics.toml"));
    let place = Place::new();
    place.write("settings.toml", stored.unwrap());
    let mut console = start(&place, KITTY, SIZE, &[]);
    console.expect("Ada, your turn");
    console.press(" ", "Ada rolled");
    assert_eq!(protocols(&console), "");
    picture(&mut start(&place, KITTY, SIZE, &["--graphics", "auto"]));
}

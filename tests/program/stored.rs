//! What earlier releases stored still opens.

use crate::console::{Console, command, persona};
use crate::terminal::start;
use crate::{Place, repository};

fn copy(place: &Place, stored: &str, name: &str) {
    let stored = repository(&format!("tests/stored/format-1/{stored}.toml"));
    place.write(&format!("{name}.toml"), std::fs::read(stored).unwrap());
}

#[test]
fn a_theme_of_format_1_has_its_own_colours_for_a_terminal_with_256() {
    let place = Place::new();
    copy(&place, "theme-indexed", "own");
    for (colors, background) in [("truecolor", "48;2;1;2;3m"), ("", "48;5;53m")] {
        let mut command = command(place.path(), &["--theme", "own.toml"]);
        command.env("COLORTERM", colors);
        let mut console = Console::spawn(command, (80, 24), persona::PLAIN);
        console.expect("quit");
        assert!(console.count(background) > 0, "{colors}");
    }
}

#[test]
fn files_of_format_1_open() {
    let place = Place::new();
    for name in ["board", "save", "settings", "theme", "lesson"] {
        copy(&place, name, name);
    }
    let mut console = start(&place, &[]);
    for text in ["Garden", "Zoe's throw", "Round 1"] {
        console.expect(text);
    }
    console.press("?", "back to the start");
    assert!(console.screen().is_ascii() && console.count("48;2;1;2;3") > 0);
    let mut console = start(&place, &["replay", "save.toml"]);
    console.expect("Replay: roll 0 of 9");
    console.press("f", "Replay: roll 9 of 9");
    console.press("\x1b[D", "Replay: roll 8 of 9");
    start(&place, &["learn", "lesson.toml"])
        .press(" ", "Answer: 43/5. Two players take 5.14 rounds.");
}

#[test]
fn a_lesson_with_slides_choices_and_data_opens_in_format_1_and_follows_a_clicker() {
    let place = Place::new();
    copy(&place, "lesson-choices", "own");
    let mut console = start(&place, &["learn"]);
    console.expect("Slides, choices and data");
    console.press("\x1b[A\r", "[1] a   [2] b, 2 times");
    assert!(console.screen().contains("│   b, then b Press Space."), "{}", console.screen());
    console.press("1", "No. Answer: b, 2 times.");
    console.press("\x1b[6~", "Why does it end on b?");
    console.press("\x1b[6~", "No move leaves b.");
    console.press("\x1b[5~", "<Three> days");
    start(&place, &["learn", "own", "--step", "3"]).expect("34.2% ★");
}

#[test]
fn wins_colours_and_bots_that_throw_open_in_format_1() {
    let place = Place::new();
    for (stored, name) in
        [("wins", "wins"), ("settings-colours", "settings"), ("save-colours", "save")]
    {
        copy(&place, stored, name);
    }
    for (name, arguments) in [("new", &[][..]), ("resumed", &["play", "--resume", "save.toml"])] {
        let mut console = start(&place, arguments);
        console.expect("Zoe's throw");
        console.press("2", "Round 2");
        console.press(&format!("s{name}\r"), "Saved");
        assert!(place.read(&format!("saves/{name}.toml")).contains("colour = \"lime\""));
        console.press("o", "≈2.6 or more");
    }
}

#[test]
fn choices_levels_and_the_coach_open_in_format_1() {
    let place = Place::new();
    for (stored, name) in
        [("settings-choices", "settings"), ("save-choices", "save"), ("board-dice", "board")]
    {
        copy(&place, stored, name);
    }
    assert!(place.out("check board.toml").contains("ok"));
    let mut console = start(&place, &["replay", "save.toml"]);
    console.press("\x1b[F", "Zoe rolled 1 and 3 on");
    console.expect("Bot  on 9");
    let mut console = start(&place, &[]);
    for text in ["[2] d6", "Coach"] {
        console.expect(text);
    }
    console.press("n", "expert");
}

#[test]
fn labels_a_last_square_and_missed_turns_open_in_format_1_and_are_saved() {
    let place = Place::new();
    let board = repository("tests/stored/format-1/board-labels.toml");
    let mut console = start(
        &place,
        &[
            board.to_str().unwrap(),
            "--names",
            "Ada",
            "--speed",
            "instant",
            "--rolls",
            "3,3,6,1,6,4",
        ],
    );
    console.press(" ", "(Kindness)");
    console.press("  ", "Name three rivers.");
    console.send("q");
    console.finish();
    let mut console = start(&place, &["play", "--resume"]);
    console.press(" ", "misses 2 turns");
    console.press("  ", "on 9");
}

#[test]
fn effects_answers_and_a_sheet_of_questions_open_in_format_1() {
    let place = Place::new();
    for (stored, name) in
        [("settings-questions", "settings"), ("save-effects", "save"), ("board-effects", "board")]
    {
        copy(&place, stored, name);
    }
    assert!(place.out("check board.toml").contains("8 effects, 3 cards, 2 questions"));
    let mut console = start(&place, &["play", "--resume", "save.toml", "--speed", "instant"]);
    console.expect("[2] 20 seconds");
    console.press("2", "Sam swaps with Zoe");
    place.write("q.csv", "Why?,Because");
    start(&place, &[]).press("?", "At a snake, answer a question");
}

#[test]
fn chains_open_in_format_1() {
    let place = Place::new();
    copy(&place, "chain", "shop");
    copy(&place, "chain-matrix", "rain");
    assert_eq!(place.json("analyze shop.toml --exact")["reward"]["per_step_exact"], "240/79");
    assert_eq!(place.json("position shop.toml --after 0")["states"][2]["probability"], 0.25);
    assert_eq!(place.json("analyze rain.toml --exact")["states"][1]["stationary_exact"], "1/6");
}

#[test]
fn unsaved_work_opens_in_format_1() {
    let place = Place::new();
    copy(&place, "unsaved", "unsaved/1");
    let file = place.path().canonicalize().unwrap().join("g.toml");
    place.write("g.toml", "goal = 30");
    place.write(
        "unsaved/1.toml",
        place.read("unsaved/1.toml").replace("FILE", file.to_str().unwrap()),
    );
    start(&place, &["edit", "g.toml"]).press("ys", "Saved");
    assert!(place.read("g.toml").contains("3 = 22"));
}

/// It has every phrase, so none of their names or gaps can change.
#[test]
fn a_boards_pace_colours_and_words_open_in_format_1() {
    let place = Place::new();
    copy(&place, "board-words", "words");
    let shown = place.out("show words.toml");
    for line in place.read("words.toml").lines() {
        assert!(shown.lines().any(|own| own == line), "{line}");
    }
}

//! The commands on Markov chains.

use std::fs;

use serde_json::json;

use crate::{Place, assert_contains, repository};

const NAMES: [&str; 5] = ["=1+1", "say \"hi\", <b>&", "back\\slash $x_1$", "-3", "'@it's 100%"];

#[test]
fn every_case_has_its_known_figures() {
    let place = Place::new();
    let mut count = 0;
    let paths =
        fs::read_dir(repository("tests/chains")).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "json")) {
        let expected = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        place.write("case.toml", fs::read(path.with_extension("toml")).unwrap());
        assert_contains(
            &place.json("analyze case.toml --exact"),
            &expected,
            &path.to_string_lossy(),
        );
        count += 1;
    }
    assert_eq!(count, 10);
}

#[test]
fn the_textbook_figures() {
    let laws = |shares: &[&str]| json!({ "states": Vec::from_iter(shares.iter().map(|share| json!({ "stationary_exact": share }))) });
    let cases = [
        ("analyze weather", laws(&["2/5", "1/5", "2/5"])),
        ("chance weather --reach snow", json!({ "probability": 1, "mean_steps_exact": "10/3" })),
        ("analyze ehrenfest", laws(&["1/16", "1/4", "3/8", "1/4", "1/16"])),
        ("analyze ehrenfest", json!({ "classes": [{ "period": 2, "reversible": true }] })),
        ("chance ehrenfest --reach 4", json!({ "mean_steps_exact": "64/3" })),
        ("analyze coupons", json!({ "steps": { "mean": 14.7, "variance": 38.99 } })),
        ("chance tennis --reach won", json!({ "probability_exact": "9/13" })),
        ("chance craps --reach won", json!({ "probability_exact": "244/495" })),
        ("analyze craps", json!({ "steps": { "mean_exact": "557/165" } })),
        ("analyze maze", laws(&["1/12", "1/8", "1/12", "1/8", "1/6"])),
        ("chance weather --from fine --reach fine", json!({ "mean_steps_exact": "5" })),
        ("chance weather --reach rain --within 1", json!({ "probability_exact": "1/2" })),
        ("chance weather --reach snow --avoid rain", json!({ "probability_exact": "3/8" })),
        ("chance tennis --from lost --reach won", json!({ "probability": 0, "mean_steps": null })),
        ("analyze du-sautoy --chain", json!({ "steps": { "mean_exact": "43/5" } })),
        ("analyze --matrix \"0.9 0.5; 0.1 0.5\" --by-columns", laws(&["5/6", "1/6"])),
        ("matrix weather --power 0", json!({ "matrix": [[1, 0, 0]] })),
        (
            "matrix tennis --part Q --power 2",
            json!({ "power": 2, "matrix_exact": [["6/25", "0", "9/25"]] }),
        ),
    ];
    let place = Place::new();
    for (command, expected) in cases {
        assert_contains(&place.json(&format!("{command} --exact")), &expected, command);
    }
    let ranks = place.json("analyze web")["states"]
        .as_array()
        .unwrap()
        .iter()
        .map(|state| format!("{:.3}", state["long_run"].as_f64().unwrap()))
        .collect::<Vec<_>>();
    assert_eq!(ranks, ["0.368", "0.142", "0.288", "0.202"]);
}

#[test]
fn a_power_of_a_boards_matrix_is_its_position() {
    let place = Place::new();
    let power = place.json("matrix norris --all-squares --power 5 --exact");
    let squares = place.json("position norris --after 5 --exact");
    let chances = squares["squares"]
        .as_array()
        .unwrap()
        .iter()
        .map(|square| square["probability_exact"].clone());
    assert_eq!(power["matrix_exact"][0], json!(Vec::from_iter(chances)));
}

#[test]
fn a_start_that_may_be_closed_has_a_count_of_zero() {
    let place = Place::new();
    place.write(
        "a.toml",
        "start = { a = 0.75, b = 0.25 }\n[moves]\na = { a = 0.5, b = 0.5 }\nb = 'b'",
    );
    let rows = json!({ "rows": [{ "count": 0, "probability_exact": "1/4" }, { "count": 1, "probability_exact": "3/8" }], "remaining": 0.375 });
    assert_contains(&place.json("distribution a.toml --up-to 1 --exact"), &rows, "");
}

#[test]
fn names_stay_text_in_every_export_and_load_again() {
    let place = Place::new();
    place.write(
        "odd.toml",
        format!("states = {}\nmatrix = {}", json!(NAMES), json!(vec![[0.2; 5]; 5])),
    );
    for flags in ["", "--exact", "--transpose"] {
        let csv = place.out(&format!("matrix odd.toml --format csv {flags}"));
        assert!(csv.lines().all(|line| !line.starts_with(['=', '-'])), "{csv}");
        place.write("odd.csv", csv);
        assert_eq!(place.json("matrix odd.csv")["rows"], json!(NAMES));
    }
    place.write("again.toml", place.out("show odd.toml"));
    assert_eq!(place.json("matrix again.toml")["rows"], json!(NAMES));
    place.out("draw diagram odd.toml -o odd.svg");
    assert!(place.read("odd.svg").contains("&lt;b&gt;&amp;"));
    let scripts = ["numpy", "r", "matlab", "dot", "latex"]
        .map(|format| place.out(&format!("matrix odd.toml --format {format}")));
    insta::assert_snapshot!(scripts.join("\n"));
}

#[test]
fn what_needs_a_board_says_so_and_limits_are_kept() {
    let place = Place::new();
    place.write("large.csv", "0.5\n".repeat(2500));
    let cases = [
        ("jumps weather", "on a chain, use `explore`"),
        ("compare weather classic", "needs a board"),
        ("edit boards/mine.csv", "needs a board"),
        ("weather --bots 2", "`--bots` needs a board"),
        ("analyze weather --players 2", "`--players` needs a board"),
        ("analyze weather --die 4", "`--die` needs a board"),
        ("analyze weather --loop", "`--loop` needs a board"),
        ("analyze weather --by-columns", "goes with a matrix"),
        ("draw heat weather -o a.svg", "`draw diagram`"),
        ("draw diagram classic -o a.svg", "30 states in a diagram"),
        ("simulate classic --steps 5", "`--chain` or `--loop`"),
        ("simulate weather --steps 2000000000", "the limit is 1,000,000,000"),
        ("distribution weather", "`--reach STATE`"),
        ("chance weather", "name the states to reach"),
        ("chance weather --reach rain --avoid rain", "both to be reached"),
        ("matrix weather --part N", "no transient state"),
        ("matrix tennis --part N --power 2", "only with the parts P and Q"),
        ("analyze large.csv", "2,000 states in a chain"),
        ("analyze blank --goal 1000000 --chain", "2,000 states in a chain"),
        ("spectrum blank --goal 600 --loop", "500 states"),
    ];
    place.write("boards/mine.csv", "0.9,0.1\n0.5,0.5");
    for (command, reason) in cases {
        place.refuses(command, 1, reason);
    }
    place.refuses("analyze classic --from rain", 2, "is not a square");
    assert_eq!(place.json("analyze mine")["chain"], "mine");
    assert_eq!(place.json("boards")["chains"][7]["name"], "mine");
}

#[cfg(unix)]
#[test]
fn the_screen_follows_the_file() {
    let place = Place::new();
    place.write("rain.csv", ",dry,wet\ndry,0.9,0.1\nwet,0.5,0.5");
    let mut console = crate::terminal::start(&place, &["rain.csv"]);
    console.expect("83.3%");
    console.press(".", "Walk: 1 step");
    place.write("rain.csv", ",dry,wet\ndry,0.9,0.3\nwet,0.5,0.5");
    console.expect("Not read: line 2: the chances from `dry` add up to 1.2");
    place.write("rain.csv", ",dry,wet\ndry,0.7,0.3\nwet,0.5,0.5");
    console.expect("62.5%");
    console.send("q");
    assert_eq!(console.finish(), 0);
}

#[cfg(unix)]
#[test]
fn a_screen_opens_what_comes_through_a_pipe() {
    let cases = [
        ("play", "name = 'Piped'\ngoal = 9", "Piped"),
        ("explore", "name = 'Piped'\ngoal = 9", "Piped"),
        ("explore", "0.9 0.1\n0.5 0.5", "83.3%"),
    ];
    for (command, text, shown) in cases {
        let place = Place::new();
        let pipe = place.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        std::thread::spawn(move || fs::write(pipe, text));
        crate::terminal::start(&place, &[command, "pipe"]).expect(shown);
    }
}

//! Boards as people have them, given to `import`, to `--add` and to any other command.

use std::fs;

use crate::{Place, repository};

fn place() -> Place {
    let place = Place::new();
    for entry in fs::read_dir(repository("tests/typed")).unwrap().map(Result::unwrap) {
        place.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    place
}

fn mean(place: &Place, board: &str) -> String {
    format!(
        "{:.4}",
        place.json(&format!("analyze {board} --summary"))["rolls"]["mean"].as_f64().unwrap()
    )
}

/// The file as one argument.
fn added(place: &Place, name: &str) -> String {
    format!("blank --goal 20 --add \"{}\"", place.read(name).replace('"', "'"))
}

#[test]
fn each_typed_file_gives_its_known_mean() {
    let place = place();
    let files = [
        ("count-lines.txt", "12.6279"),
        ("commented-map.py", "11.3733"),
        ("pairs.txt", "11.3733"),
        ("records.json", "11.3733"),
        ("head-tail.toml", "11.3733"),
    ];
    for (name, expected) in files {
        place.write("imported.toml", place.out(&format!("import {name} --goal 20")));
        assert_eq!(
            [mean(&place, "imported.toml"), mean(&place, &added(&place, name))],
            [expected; 2],
            "{name}"
        );
    }
    assert_eq!(mean(&place, "head-tail.toml"), "11.3733");
}

#[test]
fn what_is_no_list_of_pairs_is_refused_by_both() {
    let place = place();
    for (name, reason, count) in
        [("parallel-vectors.txt", "and not a pair", 2), ("grid.txt", "is a grid", 1)]
    {
        for command in [format!("import {name}"), format!("show {}", added(&place, name))] {
            let ran = place.run(&command);
            assert_eq!(
                (ran.status, ran.err.matches(reason).count(), &*ran.out),
                (1, count, ""),
                "{}",
                ran.err
            );
        }
    }
}

#[test]
fn any_other_command_names_the_import_to_run() {
    let place = place();
    for (command, name) in
        [("check", "pairs.txt"), ("analyze", "records.json"), ("play", "commented-map.py")]
    {
        let said = place.run(&format!("{command} {name}")).err;
        let import = format!("`ladders import {name} > imported.toml`");
        assert_eq!(said.matches(&import).count(), 1, "{said}");
    }
}

#[test]
fn a_fault_in_the_second_file_has_that_files_name_and_line() {
    let place = Place::new();
    place.write("ladders.csv", "3,11\n4,12\n");
    place.write("snakes.csv", "17,6\n27,6\n");
    place.refuses("import ladders.csv snakes.csv --goal 20", 1, "snakes.csv:2:1");
    let ran = place.pipe("17,6", "import ladders.csv -");
    assert!(
        ran.err.contains("stdin: read 0 ladders and 1 snake")
            && ran.err.contains("taken to be 100"),
        "{}",
        ran.err
    );
}

#[test]
fn a_spreadsheets_unicode_text_is_read() {
    let place = place();
    let text = "\u{feff}From\tTo\r\n3\t11\r\n17\t6\r\n\t\r\n";
    place.write("sheet.txt", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(place.out("import sheet.txt --name x"), place.out("import pairs.txt --name x"));
}

#[test]
fn a_hint_is_right_when_it_is_followed() {
    let cases = [
        (
            "goal = 20\n[names]\n3 = \"Hope\"",
            "did you mean `labels`?",
            "goal = 20\n[labels]\n3 = \"Hope\"",
        ),
        (
            "goal = 20\n[layout]\ncolours = \"red\"",
            "colours belong under `[colours]`",
            "goal = 20\n[layout]\n[colours]\nsquares = [\"pink\", \"white\"]",
        ),
        (
            "goal = 20\n[squares]\n19 = \"miss 2 turns\"",
            "write `miss_turn = { 19 = 2 }` under `[squares]`",
            "goal = 20\n[squares]\nmiss_turn = { 19 = 2 }",
        ),
        (
            "goal = 20\n[ladders]\n7 = \"Roll again!\"",
            "write `roll_again = [7]` under `[squares]`",
            "goal = 20\n[squares]\nroll_again = [7]",
        ),
        ("goal = 20\n3 = \"Hope\"", "belong under `[labels]`", "goal = 20\n[labels]\n3 = \"Hope\""),
        ("tiles = 20", "did you mean `goal`?", "goal = 20"),
        (
            "goal = 20\nsnakes = {17: 6, 19: 2}",
            "`snakes = { 17 = 6, 19 = 2 }`",
            "goal = 20\nsnakes = { 17 = 6, 19 = 2 }",
        ),
        (
            "goal = 20\nsnakes = {\n17: 6,\n19: 2\n}",
            "`17 = 6,`",
            "goal = 20\nsnakes = {\n17 = 6,\n19 = 2\n}",
        ),
        (
            "goal = 20\nlast = 24\n[rules]\novershoot = \"win\"",
            "set `overshoot` to `stay`",
            "goal = 20\nlast = 24",
        ),
    ];
    let place = Place::new();
    for (wrong, hint, right) in cases {
        place.write("board.toml", wrong);
        place.refuses("check board.toml", 1, hint);
        place.write("board.toml", right);
        assert!(place.out("check board.toml").contains("ok"));
    }
}

//! What each command prints, and what it refuses.

use std::process::{Command, Stdio};

use insta::assert_snapshot;
use serde_json::json;

use crate::{ABSENT, Place, assert_contains};

#[test]
fn json_has_the_promised_keys() {
    let place = Place::new();
    let cases = [
        (
            "analyze du-sautoy --exact --visits",
            json!({
                "board": "du Sautoy", "from": 0, "rules_text": "d6, exact finish", "rules": { "die": 6, "overshoot": "stay", "bump": false },
                "win_probability_exact": "1", "rolls": { "mean": 8.6, "mean_exact": "43/5", "variance_exact": "1198/25" }, "notes": [],
                "squares": [{ "square": 4, "to": 7, "mean_rolls_exact": "36/5", "visits": 0 }, { "square": 9, "end": "win", "hit_probability": 1 }],
            }),
        ),
        (
            "analyze --at 100,5 --summary",
            json!({ "race": { "win_probability": [1, 0], "mean_rounds": 0, "method": "exact" }, "squares": ABSENT }),
        ),
        (
            "analyze --bump --players 2 --summary",
            json!({ "race": { "win_probability": [0.5055716891], "method": "exact" } }),
        ),
        (
            "analyze gamblers-ruin --from 0",
            json!({ "lose_probability": 1, "rolls": { "mean": 0, "mean_if_won": null } }),
        ),
        (
            "analyze long-game --die -1,1 --goal 200 --weights 3,2 --summary",
            json!({ "rolls": { "median": null, "min": 199 } }),
        ),
        (
            "distribution du-sautoy --up-to 3 --exact",
            json!({
                "unit": "turns", "rows": [{ "count": 1, "probability": 0 }, { "cumulative_exact": "1/9" }], "remaining_exact": "83/108",
            }),
        ),
        (
            "distribution du-sautoy --players 2 --up-to 2",
            json!({ "unit": "rounds", "remaining": 64.0 / 81.0 }),
        ),
        (
            "position --exact",
            json!({ "squares": [{ "square": 38, "probability_exact": "1/6" }, { "square": 1, "probability": 0 }] }),
        ),
        ("chance --avoid snakes", json!({ "probability": 0.1065103849 })),
        (
            "simulate orchard --games 9 --seed 1",
            json!({ "games": 9, "players": 1, "seed": 1, "win_share": [1], "unfinished": 0 }),
        ),
        (
            "matrix gamblers-ruin --part NR --exact --transpose",
            json!({ "rows": ["0", "10"], "matrix": [[0.9]], "matrix_exact": [["9/10"], ["1/10"]] }),
        ),
        (
            "matrix blank --goal 20 --again 6 --third-again forfeit",
            json!({ "rows": ["0", "1", "2", "3", "4", "5", "6", "6+1"] }),
        ),
        (
            "spectrum burkardt",
            json!({ "eigenvalues": [{ "re": 1, "im": 0 }], "limit": [{ "square": 100, "probability": 1 }] }),
        ),
        ("spectrum gamblers-ruin", json!({ "decay": (std::f64::consts::PI / 10.0).cos() })),
        ("jumps du-sautoy", json!({ "jumps": [{ "from": 4, "to": 7, "effect": 0 }] })),
        (
            "compare blank --vary die=1..2",
            json!({ "rows": [{ "rolls": { "mean": 100 } }, { "rules": { "die": 2 } }], "notes": ABSENT }),
        ),
    ];
    for (arguments, expected) in &cases {
        assert_contains(&place.json(arguments), expected, arguments)
    }
    assert_eq!(
        place.json("matrix burkardt --all-squares")["matrix"].as_array().unwrap().len(),
        101
    );
}

#[test]
fn csv_is_headed_by_the_keys_of_the_rows() {
    let place = Place::new();
    assert!(
        place
            .out("analyze du-sautoy --format csv")
            .starts_with("square,to,end,mean_rolls,mean_turns,win_probability\n0,,,8.")
    );
    assert_eq!(place.out("jumps blank --format csv"), "from,to,rides,probability,effect\n");
    assert!(place.out("chance --name =1+1 --format csv").contains("\n'=1+1,"));
}

#[test]
fn a_name_stays_text_in_every_export() {
    let place = Place::new();
    place.write(
        "odd.toml",
        "name = \"<b>&$\\\\x \\\"%}\\n日\"\ngoal = 4\n[ladders]\n1 = 3\n[rules]\ndie = 2",
    );
    for format in ["text", "csv", "latex", "numpy", "r", "matlab", "dot"] {
        assert_snapshot!(
            format!("matrix_{format}"),
            place.out(&format!("matrix odd.toml --exact --format {format}"))
        );
    }
    for kind in ["board", "heat", "histogram", "position", "spy"] {
        for ending in ["svg", "png"] {
            drop(place.out(&format!("draw {kind} odd.toml -o picture.{ending}")))
        }
        assert!(place.read("picture.svg").contains("&lt;b&gt;&amp;$"));
        assert!(std::fs::read(place.path().join("picture.png")).unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn a_shown_board_comes_back_through_a_pipe() {
    let place = Place::new();
    let shown = place.out("show party --remove 3 --add \"{3: 4}\" --no-bump");
    assert_eq!(place.pipe(&shown, "show -").out, shown);
}

#[test]
fn the_users_boards_are_listed_and_found_even_beside_a_broken_one() {
    let place = Place::new();
    place.write("boards/garden.toml", "goal = 1");
    place.write("boards/torn.toml", "goal = ");
    let listed = place.out("boards");
    assert!(listed.contains("garden") && listed.contains("broken"), "{listed}");
    assert_contains(&place.json("analyze Garden"), &json!({ "rolls": { "mean": 6 } }), "garden");
}

#[test]
fn a_generated_board_has_its_mean_under_analysis() {
    let place = Place::new();
    place.write(
        "made.toml",
        place
            .out("generate --goal 64 --ladders 5 --snakes 6 --mean 25 --seed 3 --overshoot bounce"),
    );
    assert!(
        (place.json("analyze made.toml")["rolls"]["mean"].as_f64().unwrap() - 25.0).abs() <= 0.005
    );
    assert_eq!(place.run("check made.toml").err, "");
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let place = Place::new();
    place.write("deep.toml", format!("goal = {}", "[".repeat(200_000)));
    place.write("huge.toml", vec![b'#'; (16 << 20) + 1]);
    let cases = [
        ("check --goal 9000000000000000000", "1,000,000 steps"),
        ("check --die 999999d999999", "20 dice"),
        ("check --die 1001", "1,000 faces"),
        ("check --goal 1000000 --die 21", "20,000,000 squares"),
        ("check --weights nan,1,1,1,1,1", "is not a weight"),
        ("check deep.toml", "deep.toml:1:"),
        ("check huge.toml", "16,777,216 bytes"),
        ("analyze --players 1001", "1,000 players"),
        ("play --players 9", "8 players"),
        ("analyze blank --goal 5001 --exact", "5,000 states"),
        ("analyze blank --goal 5001 --visits", "5,000 states"),
        ("jumps blank --goal 5001", "5,000 states"),
        ("matrix blank --goal 2000", "2,000 states"),
        ("spectrum blank --goal 500", "500 states"),
        ("simulate --games 100000000000", "1,000,000,000,000 expected rolls"),
        ("distribution long-game --goal 200 --weights 3,2", "mean is 1.65e36"),
        ("position --after 99999999999 --exact", "would take too long"),
        ("generate --mean 2 --tries 50", "the nearest mean was"),
        ("chance --reach 5 --avoid 5", "both"),
        ("analyze --from 101", "runs from 0 to 100"),
        ("play", "`ladders analyze`"),
    ];
    for (arguments, reason) in cases {
        place.refuses(arguments, 1, reason);
    }
    if cfg!(unix) {
        place.refuses("check /dev/zero", 1, "16,777,216 bytes");
    }
}

#[test]
fn a_misspelling_gets_the_nearest_word() {
    let place = Place::new();
    place.refuses("anlyze classic", 2, "did you mean `analyze`?");
    place.refuses("analyze clasic", 1, "did you mean `classic`?");
    place.refuses("analyze --overshoot bonce", 1, "did you mean `bounce`?");
    place.refuses("play --theme ligth", 1, "did you mean `light`?");
    assert!(!place.run("analyze --from \x1b]0;x\x07").err.contains('\x07'));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for format in ["text", "json", "csv"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ladders"));
        let mut child = command
            .args(["position", "blank", "--goal", "9000", "--after", "2000", "--format", format])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
}

#[test]
fn every_command_has_an_example_and_completions() {
    let place = Place::new();
    let help = place.out("--help");
    let completions = place.out("completions bash");
    let lines = help.lines().filter(|line| line.starts_with("  ") && !line.contains("  ladders"));
    let commands: Vec<_> = lines.filter_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(commands.len(), 25);
    for command in commands {
        assert!(
            place.out(&format!("{command} --help")).contains(&format!("\n  ladders {command} "))
                && completions.contains(command),
            "{command}"
        );
    }
}

#[test]
fn a_transposed_graph_keeps_its_arrows() {
    let place = Place::new();
    assert_eq!(
        place.out("matrix norris --format dot --transpose"),
        place.out("matrix norris --format dot")
    );
}

#[test]
fn a_wide_matrix_goes_on_several_pages_of_latex() {
    let place = Place::new();
    let pages = |arguments| {
        place.out(&format!("matrix {arguments} --format latex")).matches("\\shipout").count()
    };
    assert_eq!([pages("classic"), pages("blank --goal 200")], [1, 4]);
    assert!(pages("classic --part N --exact") > 1);
}

#[test]
fn a_png_warns_of_letters_that_its_font_lacks() {
    let warning = |name| Place::new().run(&format!("draw spy norris --name {name} -o spy.png")).err;
    assert_eq!(warning("șệҚ"), "");
    assert!(warning("日").contains("blanks in `日`"));
}

#[test]
fn an_iterated_chance_has_only_its_certain_digits() {
    let place = Place::new();
    let jump = |index: u64| format!("{} = {}\n", 7 * index, 7 * (index * 7919 % 8000) + 3);
    place.write(
        "far.toml",
        format!("goal = 56010\n[jumps]\n{}", (1..8000).map(jump).collect::<String>()),
    );
    let out = place.out("chance far.toml --avoid 5");
    let chance = out.lines().find_map(|line| line.strip_prefix("0.")).unwrap();
    assert!(chance.find(' ') == Some(8) && out.contains("certain only to within 9e-10"), "{out}");
}

#[test]
fn an_option_that_a_figure_does_not_use_is_refused() {
    let place = Place::new();
    let cases = [
        ("move to=5 after=2 exact", "`move` does not use `after`"),
        ("mean to=5", "`mean` does not use `to`"),
        ("decay from=4", "`decay` does not use `from`"),
        ("median places=1", "`median` does not use `places`"),
        ("win exact percent", "`win exact` does not use `percent`"),
        ("mean exact=no", "`exact` takes no value"),
        ("move to=5 to=7", "`to` is given twice"),
    ];
    for (figure, reason) in cases {
        place.write(
            "mine.toml",
            format!("title = 'x'\n[[steps]]\nboard = 'norris'\ntext = '{{{figure}}}'"),
        );
        place.refuses("learn mine.toml", 1, reason);
    }
}

#[test]
fn what_would_take_gigabytes_is_refused() {
    let place = Place::new();
    for item in ["1,", "[],"] {
        place
            .write("many.toml", format!("goal = 9\n[rules]\nagain = [{}]", item.repeat(2_200_000)));
        place.refuses("check many.toml", 1, "2,100,000 values");
    }
    let step = |goal| format!("[[steps]]\ntext = ''\nboard = 'blank die=1 goal={goal}'\n");
    place.write(
        "vast.toml",
        format!("title = 'x'\n{}", (900_000..900_020).map(step).collect::<String>()),
    );
    place.refuses("learn vast.toml", 1, "2,000,000 squares");
}

#[test]
fn an_unknown_command_is_blamed_and_not_its_board() {
    Place::new().refuses("stationery classic", 2, "no command or board `stationery`");
}

#[cfg(unix)]
#[test]
fn a_deeply_nested_file_needs_no_large_first_stack() {
    let place = Place::new();
    place.write("deep.toml", format!("goal = {}1{}", "{a=".repeat(78), "}".repeat(78)));
    let script = format!("ulimit -s 128; '{}' check deep.toml", env!("CARGO_BIN_EXE_ladders"));
    let ran =
        std::process::Command::new("sh").args(["-c", &script]).current_dir(place.path()).output();
    assert_eq!(ran.unwrap().status.code(), Some(1));
}

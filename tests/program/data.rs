//! Chains from data, and the questions of a problem sheet.

use serde_json::{Value, json};

use crate::Place;

const RUIN: &str = "--matrix \"1 0 0 0; 1/2 0 1/2 0; 0 1/2 0 1/2; 0 0 0 1\"";

fn days() -> String {
    let skies = ["dry", "dry", "wet", "dry", "wet", "wet", "dry"].into_iter().cycle();
    let rows = (1..=40).zip(skies).map(|(day, sky)| format!("day {day},0.{day},{sky}\n"));
    format!("date,mm,weather\n{}", String::from_iter(rows))
}

fn each(answer: &Value, key: &str) -> Value {
    answer["states"].as_array().unwrap().iter().map(|state| state[key].clone()).collect()
}

#[test]
fn a_printed_path_is_the_simulated_walk_and_fits_back() {
    let place = Place::new();
    let path = place.out("simulate weather --steps 5000 --seed 3 --print-path");
    assert_eq!((path.lines().count(), path.lines().next()), (5001, Some("rain")));
    let share = path.lines().skip(1).filter(|&state| state == "rain").count() as f64 / 5000.0;
    assert_eq!(place.json("simulate weather --steps 5000 --seed 3")["states"][0]["share"], share);
    place.write("path.txt", path);
    let fitted = place.json("fit path.txt --lines");
    let keys = ["states", "counts", "matrix", "standard_errors", "moves", "independence", "markov"];
    assert!(fitted.as_object().unwrap().keys().eq(keys) && fitted["moves"] == 5000);
    assert!(fitted["markov"].as_object().unwrap().keys().eq(["statistic", "degrees", "p_value"]));
    place.write("fitted.toml", place.out("fit path.txt --lines"));
    assert_eq!(place.json("matrix fitted.toml")["matrix"], fitted["matrix"]);
}

#[test]
fn each_file_is_a_sequence_and_a_state_never_left_has_no_errors() {
    let place = Place::new();
    place.write("one.txt", "a a b");
    place.write("other.txt", "a c");
    let fitted = place.json("fit one.txt other.txt");
    assert_eq!(fitted["counts"], json!([[1, 1, 1], [0, 0, 0], [0, 0, 0]]));
    assert_eq!(
        (&fitted["matrix"][1], &fitted["standard_errors"][1]),
        (&json!([0.0, 1.0, 0.0]), &Value::Null)
    );
    assert!(fitted["independence"].is_null() && fitted["markov"].is_null());
}

#[test]
fn any_other_command_says_in_one_message_which_fit_to_run() {
    let place = Place::new();
    for (file, data, flags) in [
        ("days.csv", days(), " --column weather"),
        ("alofi.txt", "362 126 60\n136 90 68\n50 79 124".into(), " --counts"),
        ("named.csv", ",a,b\na,160,30\nb,2,8".into(), " --counts"),
        ("links.csv", "from,to\na,b\na,c\nb,a\nc,a".into(), " --counts"),
        ("year.txt", "dry dry wet dry\nwet wet dry dry wet".into(), ""),
        ("numbers.txt", "1 2 2 3 1 2 1 1 3 2 3".into(), ""),
        ("lines.txt", "no rain\nsome rain\nno rain\n".repeat(4), " --lines"),
        ("gene.txt", "ACGTTGCAAGCTTAGCCGAT".into(), " --letters"),
    ] {
        place.write(file, data);
        for command in ["analyze", "explore", "play", "jumps", "draw diagram -o x.svg"] {
            let err = place.run(&format!("{command} {file}")).err;
            assert!(err.contains(&format!("`ladders fit {file}{flags}`")), "{command}: {err}");
            assert_eq!(err.lines().count(), 1, "{err}");
        }
        place.write("fitted.toml", place.out(&format!("fit {file}{flags}")));
        place.out("analyze fitted.toml");
    }
}

#[cfg(unix)]
#[test]
fn a_screen_takes_its_chain_from_a_pipe_and_its_keys_from_the_terminal() {
    use crate::console::{Console, persona};

    let place = Place::new();
    place.write("days.csv", days());
    let mut command = crate::console::command(place.path(), &[]);
    let pipe = "\"$0\" fit days.csv --column weather | \"$0\" explore -";
    *command.get_argv_mut() =
        ["sh", "-c", pipe, env!("CARGO_BIN_EXE_ladders")].map(Into::into).into();
    let mut console = Console::spawn(command, (80, 24), persona::PLAIN);
    console.expect("In dry");
    console.press("6", "estimated");
}

#[test]
fn a_start_can_be_a_law_wherever_there_is_a_start() {
    let place = Place::new();
    let from = "--from rain=0.2,fine=4/5 --exact";
    let after_one = place.json(&format!("position weather {from}"));
    assert_eq!(each(&after_one, "probability_exact"), json!(["1/2", "1/20", "9/20"]));
    assert_eq!(
        place.json(&format!("chance weather --path snow,fine {from}"))["probability_exact"],
        "9/80"
    );
    let steps = place.json(&format!("analyze {RUIN} --from 1=25%,2=3/4 --exact"));
    assert_eq!(steps["steps"]["mean_exact"], "3/2");
    let odd = "position --matrix \"0 1; 1 0\" --states b,b=1 --after 0 --from b=1";
    assert_eq!(each(&place.json(odd), "probability"), json!([0.0, 1.0]));
    place.refuses("position weather --from rain=0.2,fine=0.2", 1, "add up to 0.4");
    place.refuses("position weather --from rain=1,fine", 1, "`fine` has no chance");
    place.refuses("position classic --from 1=0.5,2=0.5", 1, "goes with a chain");
}

#[test]
fn hitting_from_every_start_counts_from_step_0() {
    let place = Place::new();
    let all = place.json(&format!("chance {RUIN} --reach 4 --all --exact"));
    assert_eq!(each(&all, "probability_exact"), json!(["0", "1/3", "2/3", "1"]));
    assert_eq!(each(&all, "mean_steps_exact"), json!([null, "8/3", "5/3", "0"]));
    for within in ["", "--within 3"] {
        let question = format!("chance maze --reach 5 --avoid 2 {within} --exact");
        let all = place.json(&format!("{question} --all"));
        for state in all["states"].as_array().unwrap() {
            let name = state["state"].as_str().unwrap();
            let one = match name {
                "5" => json!({ "probability_exact": "1", "mean_steps_exact": "0" }),
                "2" => json!({ "probability_exact": "0" }),
                _ => place.json(&format!("{question} --from {name}")),
            };
            assert_eq!(state["probability_exact"], one["probability_exact"], "{name}");
            assert_eq!(state["mean_steps_exact"], one["mean_steps_exact"], "{name}");
        }
    }
}

#[test]
fn a_mixing_time_is_the_first_step_that_is_near_enough() {
    let place = Place::new();
    let after = |rest: &str| place.json(&format!("position {rest}"))["after"].as_u64().unwrap();
    // From the first state of two that swap with chance p, the distance is (1 − 2p)ⁿ/2.
    assert_eq!(after("--matrix \"3/4 1/4; 1/4 3/4\" --until 0.125"), 2);
    assert_eq!(after("--matrix \"3/4 1/4; 1/4 3/4\" --until 0.5"), 0);
    let slow = (0.02_f64.ln() / (-2e-7_f64).ln_1p()).ceil() as u64;
    assert_eq!(after("--matrix \"0.9999999 0.0000001; 0.0000001 0.9999999\" --until 0.01"), slow);
    // A periodic chain gets there if it enters its cycle evenly.
    assert_eq!(after("--matrix \"0 1/2 1/2; 0 0 1; 0 1 0\" --until 0.01"), 1);
    place.refuses("position ehrenfest --until 0.01", 1, "keeps cycling, with period 2");
    place.refuses("position weather --until 0", 1, "must be from");
    place.refuses("position classic --until 0.1", 1, "goes with a chain");
}

#[test]
fn the_mean_reward_the_limit_and_the_reversed_chain() {
    let place = Place::new();
    let text = "[moves]\nin = { a = 0.25, end = 0.75 }\na = { b = 1 }\nb = { c = 0.5, a = 0.5 }\n\
        c = { a = 1 }\nend = { end = 1 }\n[rewards]\na = 8\nend = -1";
    place.write("c.toml", text);
    assert_eq!(place.json("position c.toml --exact")["mean_reward_exact"], "5/4");
    assert!(place.json("position weather").get("mean_reward").is_none());
    let limit = place.json("matrix c.toml --part limit --exact");
    assert_eq!(limit["matrix_exact"][0], json!(["0", "1/10", "1/10", "1/20", "3/4"]));
    let reversed = place.json("matrix c.toml --part reversed --exact");
    assert_eq!(reversed["rows"], json!(["a", "b", "c", "end"]));
    assert_eq!(reversed["matrix_exact"][0], json!(["0", "1/2", "1/2", "0"]));
    assert_eq!(
        place.json("matrix --matrix \"0 1; 1 0\" --part limit")["matrix"],
        json!([[0.5, 0.5], [0.5, 0.5]])
    );

    let numbers = |command: String| -> Vec<f64> {
        serde_json::from_value::<Vec<Vec<f64>>>(place.json(&command)["matrix"].take())
            .unwrap()
            .concat()
    };
    for name in ["c.toml", "tennis", "web", "gamblers-ruin"] {
        let [limit, power] =
            ["--part limit", "--power 4096"].map(|it| numbers(format!("matrix {name} {it}")));
        assert!(limit.iter().zip(power).all(|(one, other)| (one - other).abs() < 1e-12), "{name}");
    }
    let [reversed, own] = ["reversed", "P"]
        .map(|part| place.json(&format!("matrix ehrenfest --exact --part {part}")));
    assert_eq!(reversed["matrix_exact"], own["matrix_exact"]);
}

#[test]
fn many_walks_end_as_the_exact_figures_say() {
    let place = Place::new();
    let walks = place.json(&format!("simulate {RUIN} --from 2 --games 20000 --seed 1"));
    let number = |value: &Value| value.as_f64().unwrap();
    assert!((number(&walks["mean"]) - 2.0).abs() < 4.0 * number(&walks["standard_error"]));
    assert_eq!(walks["classes"][1]["states"], json!(["4"]));
    for (key, tolerance) in [("probability", 1e-12), ("share", 0.014)] {
        assert!((number(&walks["classes"][1][key]) - 1.0 / 3.0).abs() < tolerance);
    }
    place.refuses("simulate coupons --games 9 --steps 9", 1, "goes without `--steps`");
    place.refuses("simulate coupons --games 999999999", 1, "the limit is");
}

#[test]
fn a_script_for_sympy_has_fractions_and_keeps_names_as_text() {
    let script =
        Place::new().out("matrix --matrix \"0.9 0.1; 1/3 2/3\" --states a\\b,{c} --format sympy");
    assert!(script.contains("[\"9/10\", \"1/10\"],\n    [\"1/3\", \"2/3\"]"), "{script}");
    assert!(script.contains(r#"states = ["a\\b", "{c}"]"#), "{script}");
}

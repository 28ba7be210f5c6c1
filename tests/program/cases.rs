//! Boards whose figures a separate solver worked out.

use std::fs;

use serde_json::json;

use crate::{ABSENT, Place, assert_contains, repository};

#[test]
fn every_case_has_its_known_figures() {
    let place = Place::new();
    let mut count = 0;
    let built_in = place.json("boards");
    for path in fs::read_dir(repository("tests/cases")).unwrap().map(|entry| entry.unwrap().path())
    {
        if path.extension().is_some_and(|ending| ending == "json") {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let expected = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
            place.write("case.toml", fs::read(path.with_extension("toml")).unwrap());
            assert_contains(&place.json("analyze case.toml --players 2"), &expected, name);
            if built_in["boards"].as_array().unwrap().iter().any(|board| board["name"] == name) {
                assert_contains(
                    &place.json(&format!("analyze {name} --players 2")),
                    &expected,
                    name,
                );
            }
            count += 1;
        }
    }
    assert_eq!(count, 51);
}

#[test]
fn the_advice_has_its_known_figures() {
    let advised = |case: &str, flags: &str| {
        let place = Place::new();
        place
            .write("case.toml", fs::read(repository(&format!("tests/cases/{case}.toml"))).unwrap());
        place.json(&format!("advise case.toml {flags}"))
    };
    let gamble = json!({"method": "exact", "options": [
        {"die": "small", "win_probability": 0.3348489562, "mean_turns": 10.7321093669, "best": false},
        {"die": "large", "win_probability": 0.3776977571, "mean_turns": 10.9730283541, "best": true},
    ]});
    assert_contains(&advised("two-dice-to-choose", "--at 76,97"), &gamble, "dice");
    let ladder = json!({"options": [
        {"face": 3, "win_probability": 0.7445560460, "mean_turns": 7.6913160803, "best": true},
        {"face": 6, "win_probability": 0.2537093041, "mean_turns": 14.3585312183, "best": false},
    ]});
    assert_contains(&advised("pick-two", "--at 25,53 --faces 3,6"), &ladder, "faces");
    let by_turns = json!({"method": "simulated", "options": [
        {"win_probability": null, "best": true},
        {"win_probability": null, "best": false},
    ]});
    assert_contains(&advised("two-dice-to-choose", "--at 76,97,5,6 --bump"), &by_turns, "a crowd");
}

#[test]
fn the_coach_gives_real_turns_and_a_reason_that_tells_the_options_apart() {
    let said = |flags: &str| Place::new().out(&format!("advise {flags}")).replace('\n', " ");
    assert!(
        said("party --pick 2 --at 29 --faces 6,5").contains("to get home, against 1.0 turns, 0%")
    );
    assert!(!said("classic --die 3 --die 6 --at 90,96").contains("risk"));
}

#[test]
fn advice_is_refused_where_there_is_no_choice() {
    let cases = [
        ("classic", "has no choices"),
        ("classic --pick 2", "--faces 3,5"),
        ("duel --faces 1,2", "thrown once"),
        ("duel --pick 2 --faces 1,7", "no die has the face `7`"),
        ("duel --pick 2 --faces 1,8", "no one die has all"),
        ("duel --at 70,3", "on the goal"),
        ("duel --jumping next-turn --at 7", "rides in place of rolling"),
        ("classic --die 3 --die 1,2,3", "is given twice"),
        ("classic --die 3 --die 6 --weights 1,1,2", "`weights` is for one die"),
        ("blank --goal 200000 --pick 2", "on a board with choices"),
    ];
    let place = Place::new();
    for (flags, reason) in cases {
        place.refuses(&format!("advise {flags}"), 1, reason);
    }
}

#[test]
fn every_command_says_that_it_describes_the_best_plan() {
    let place = Place::new();
    for command in [
        "analyze",
        "advise",
        "distribution",
        "position",
        "chance",
        "simulate --games 9",
        "compare",
        "matrix",
        "spectrum",
        "jumps",
        "check",
        "generate --mean 20 --seed 1 --tolerance 1",
    ] {
        let ran = place.run(&format!("{command} duel"));
        assert!(ran.status == 0 && (ran.out + &ran.err).contains("best plan"), "{command}");
    }
    let rules = |flags: &str| place.json(&format!("analyze --summary {flags}"))["rules"].clone();
    assert_contains(
        &rules("--die 3 --die 2d6"),
        &json!({"dice": {"d3": 3, "2d6": "2d6"}, "die": ABSENT, "weights": ABSENT, "pick": ABSENT}),
        "several",
    );
    assert_contains(
        &rules("duel --die 4 --pick 2"),
        &json!({"dice": ABSENT, "die": 4, "pick": 2}),
        "one",
    );
}

#[test]
fn two_dice_say_that_games_get_stuck() {
    let ran = Place::new().run("check classic --die 2d6");
    assert!(ran.status == 0 && ran.err.contains("stuck in 36.1% of games, on 99"), "{}", ran.err);
}

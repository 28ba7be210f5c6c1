//! Boards whose figures a separate solver worked out.

use std::fs;

use crate::{Place, assert_contains, repository};

#[test]
fn every_case_has_its_known_figures() {
    let (place, mut count) = (Place::new(), 0);
    let built_in = place.json("boards");
    for path in fs::read_dir(repository("tests/cases")).unwrap().map(|entry| entry.unwrap().path())
    {
        if path.extension().is_some_and(|ending| ending == "json") {
            let (name, expected) = (
                path.file_stem().unwrap().to_str().unwrap(),
                serde_json::from_slice(&fs::read(&path).unwrap()).unwrap(),
            );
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
    assert_eq!(count, 20);
}

#[test]
fn two_dice_say_that_games_get_stuck() {
    let ran = Place::new().run("check classic --die 2d6");
    assert!(ran.status == 0 && ran.err.contains("stuck in 36.1% of games, on 99"), "{}", ran.err);
}

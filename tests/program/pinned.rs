//! The whole JSON and CSV of every command, and seeded games, so that no change goes unnoticed.

use insta::assert_snapshot;
use ladders::{Board, Game, Odds};
use serde_json::Value;

use crate::Place;

/// Small, with every kind of square and most house rules.
const BUSY: &str = "
    goal = 12
    ladders = [[2, 7]]
    snakes = [[10, 4]]
    rules = { die = 3, weights = [1, 2, 1], overshoot = 'bounce', again = [3], third_again = 'forfeit', bump = true }
    squares = { miss_turn = [5], roll_again = [8], lose = [9] }
";
/// A marker can get stuck here, must enter, and rides on its next turn.
const SLOW: &str = "
    goal = 9
    jumps = { 2 = 6, 7 = 3 }
    rules = { die = [2, 3], enter = [2], jumping = 'next-turn' }
";

const COMMANDS: [(&str, &[&str]); 11] = [
    (
        "advise",
        &[
            "duel --at 26,33",
            "busy.toml --pick 2 --at 4,7 --faces 1,3",
            "slow.toml --die 2,3 --die 2",
        ],
    ),
    (
        "analyze",
        &["norris --exact --visits --players 2", "busy.toml --players 3", "slow.toml --at 0,3"],
    ),
    ("boards", &[""]),
    ("chance", &["norris --from 5 --avoid 1 --exact", "busy.toml --reach 7 --within 3"]),
    ("compare", &["norris orchard --players 2", "du-sautoy --vary die=1..3"]),
    (
        "distribution",
        &[
            "busy.toml --up-to 5 --exact",
            "busy.toml --players 2 --up-to 4",
            "slow.toml --players 2 --up-to 6",
        ],
    ),
    ("jumps", &["norris", "busy.toml", "slow.toml"]),
    (
        "matrix",
        &["norris --exact --all-squares", "slow.toml --part N", "busy.toml --part NR --transpose"],
    ),
    ("position", &["busy.toml --after 3 --exact", "slow.toml --after 2"]),
    ("simulate", &["du-sautoy --games 500 --seed 1", "busy.toml --players 3 --games 500 --seed 2"]),
    ("spectrum", &["norris", "blank --goal 3 --die 2"]),
];

const ON_CHAINS: [&str; 13] = [
    "analyze tennis --exact",
    "analyze du-sautoy --loop --summary",
    "chance weather --reach snow --avoid fine --exact",
    "distribution coupons --up-to 7 --exact",
    "matrix weather --power 2",
    "position maze --after 2 --exact",
    "simulate weather --steps 500 --seed 1",
    "spectrum weather",
    "chance tennis --reach deuce --all --exact",
    "chance weather --path snow,fine --exact",
    "position weather --until 0.01",
    "matrix ehrenfest --part limit",
    "matrix maze --part reversed",
];

/// To nine digits and twelve decimals, so that the order of a sum does not matter.
fn rounded(number: f64) -> f64 {
    let nine_digits: f64 = format!("{number:.8e}").parse().unwrap();
    format!("{nine_digits:.12}").parse::<f64>().unwrap() + 0.0
}

fn round_json(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            *value = rounded(number.as_f64().unwrap()).into()
        }
        Value::Array(items) => items.iter_mut().for_each(round_json),
        Value::Object(fields) => fields.values_mut().for_each(round_json),
        _ => {}
    }
}

/// A line for each key, and one for each item of a list of records or rows.
fn laid_out(json: &Value) -> String {
    let entry = |(key, value): (&String, &Value)| match value.as_array() {
        Some(items) if items.iter().any(|item| item.is_object() || item.is_array()) => {
            format!(
                "{key}:\n{}",
                items.iter().map(|item| format!("  {item}\n")).collect::<String>()
            )
        }
        _ => format!("{key}: {value}\n"),
    };
    json.as_object().unwrap().iter().map(entry).collect()
}

fn round_csv(csv: &str) -> String {
    const SEPARATORS: [char; 4] = [',', '\n', '[', ']'];
    let round = |piece: &str| {
        let word = piece.trim_end_matches(SEPARATORS);
        match word.parse() {
            Ok(number) if word.contains(['.', 'e']) => {
                format!("{:?}{}", rounded(number), &piece[word.len()..])
            }
            _ => piece.to_owned(),
        }
    };
    csv.split_inclusive(SEPARATORS).map(round).collect()
}

fn printed(place: &Place, arguments: &str) -> String {
    let mut json = place.json(arguments);
    round_json(&mut json);
    let csv = round_csv(&place.out(&format!("{arguments} --format csv")));
    format!("$ {}\n{}\n{csv}\n", arguments.trim(), laid_out(&json))
}

#[test]
fn every_command_prints_what_it_did() {
    let place = Place::new();
    place.write("busy.toml", BUSY);
    place.write("slow.toml", SLOW);
    for (command, cases) in COMMANDS {
        let printed: String =
            cases.iter().map(|case| printed(&place, &format!("{command} {case}"))).collect();
        assert_snapshot!(command, printed);
    }
    assert_snapshot!("chains", ON_CHAINS.map(|arguments| printed(&place, arguments)).concat());
}

#[test]
fn a_seed_gives_the_game_that_it_did() {
    let boards =
        [Board::built_in("party"), BUSY.parse(), SLOW.parse(), Board::built_in("gamblers-ruin")];
    let mut told = String::new();
    for (seed, board) in (1..).zip(boards) {
        let mut game = Game::new(&Odds::new(&board.unwrap()).unwrap(), 3, seed).unwrap();
        told.extend(std::iter::from_fn(|| game.roll()).map(|story| story + "\n"));
        told += &format!("winner: {:?}\n\n", game.winner());
    }
    assert_snapshot!("games", told);
}

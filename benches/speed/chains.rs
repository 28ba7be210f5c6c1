//! The stationary law, beside QuantEcon's `gth_solve`; and a chain from data, beside pandas.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use ladders::MarkovChain;

use crate::peers::{ROUNDS, best, growth, number, process, python, report};

/// From a row and a column.
type Weight = fn(u32, u32) -> u32;

fn dense(from: u32, to: u32) -> u32 {
    1 + (from * 7919 + to * 104_729 + from * to) % 9
}

fn line(from: u32, to: u32) -> u32 {
    if from.abs_diff(to) <= 1 { 1 + (from + 2 * to) % 3 } else { 0 }
}

fn sheet(weight: Weight, count: u32) -> String {
    let row = |from| {
        let weights = (0..count).map(|to| weight(from, to));
        let total: u32 = weights.clone().sum();
        let cells: Vec<_> = weights
            .map(|own| if own == 0 { "0".into() } else { format!("{own}/{total}") })
            .collect();
        cells.join(",") + "\n"
    };
    (0..count).map(row).collect()
}

pub fn run(wanted: &dyn Fn(&str) -> bool, file: &Path) {
    let contests: [(&str, Weight, f64); 2] = [
        ("1,000 states, dense: stationary law", dense, 2.0),
        ("1,000 states, a line: stationary law", line, 20.0),
    ];
    for (name, weight, target) in contests.into_iter().filter(|(name, ..)| wanted(name)) {
        std::fs::write(file, sheet(weight, 1000)).unwrap();
        let chain = MarkovChain::open(file).unwrap();
        let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..ROUNDS {
            let (seconds, law) = best(1, || chain.long_run().unwrap());
            let peer = python(&["stationary", file.to_str().unwrap()]);
            let their_law = peer["answer"].as_array().unwrap().iter().map(number);
            assert!(
                law.iter().zip(their_law).all(|(ours, theirs)| (ours / theirs - 1.0).abs() < 1e-11),
                "{name}"
            );
            (ours, theirs) = (ours.min(seconds), theirs.min(number(&peer["seconds"])));
        }
        report(
            name,
            theirs / ours,
            target,
            &format!("{:.3} ms against {:.3} ms", 1e3 * ours, 1e3 * theirs),
        );
        growth(
            "  the whole of `analyze`",
            &["analyze"],
            file,
            |count| sheet(weight, count),
            &[250, 500, 1000],
        );
    }
}

/// The whole program, against pandas once it has been imported.
pub fn fit(file: &Path) {
    let ladders = |words: &str, file: Option<&Path>| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ladders"));
        String::from_utf8(command.args(words.split(' ')).args(file).output().unwrap().stdout)
            .unwrap()
    };
    let mut sheet = String::from("day,weather\n");
    for (day, state) in
        ladders("simulate weather --steps 9999999 --seed 1 --print-path", None).lines().enumerate()
    {
        writeln!(sheet, "{day},{state}").unwrap();
    }
    std::fs::write(file, sheet).unwrap();
    let ours: serde_json::Value =
        ladders("fit --column weather --format json", Some(file)).parse().unwrap();
    let mut best = [f64::INFINITY; 4];
    for _ in 0..ROUNDS {
        let (seconds, bytes) = process(&["fit", "--column", "weather"], file);
        let peer = python(&["fit", file.to_str().unwrap()]);
        assert_eq!(ours["counts"], peer["answer"]);
        let round = [seconds, bytes, number(&peer["seconds"]), number(&peer["bytes"])];
        best = std::array::from_fn(|index| best[index].min(round[index]));
    }
    let [seconds, bytes, their_seconds, their_bytes] = best;
    let times = format!("{:.0} ms against {:.0} ms", 1e3 * seconds, 1e3 * their_seconds);
    report("ten million rows: fit", their_seconds / seconds, 3.0, &times);
    let sizes = format!("{:.0} MB against {:.0} MB", bytes / 1e6, their_bytes / 1e6);
    report("  its peak memory", their_bytes / bytes, 10.0, &sizes);
}

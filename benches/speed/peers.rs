//! The same questions put to this library and to `peers.py`, one thread each.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use ladders::{Board, Odds, Unit, Until};
use serde_json::{Value, json};

use crate::boards::{FAR, LOCAL, chained, large, mapped};

const GAMES: u64 = 10_000_000;
pub const ROUNDS: usize = 3;
const TWO_DICE: &str = "[dice]\nsmall = 3\nlarge = 6\n";

pub fn python(arguments: &[&str]) -> Value {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers.py");
    let output = Command::new("python3")
        .arg(script)
        .args(arguments)
        .stderr(Stdio::inherit())
        .output()
        .expect("python3 is needed");
    serde_json::from_slice(&output.stdout).expect(
        "the peers need: pip install numpy scipy python-flint numba quantecon pandas threadpoolctl",
    )
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// The best time in a second of trying, as for the peers, and the answer.
pub fn best<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> (f64, T) {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
        let first = Instant::now();
        let mut least = f64::INFINITY;
        loop {
            let began = Instant::now();
            let answer = work();
            least = least.min(began.elapsed().as_secs_f64());
            if first.elapsed().as_secs() >= 1 {
                return (least, answer);
            }
        }
    })
}

/// The seconds and the peak bytes of the whole program.
pub fn process(command: &[&str], board: &Path) -> (f64, f64) {
    let run = python(
        &[&["watch", env!("CARGO_BIN_EXE_ladders")], command, &[board.to_str().unwrap()]].concat(),
    );
    (number(&run["seconds"]), number(&run["bytes"]))
}

pub fn report(name: &str, ratio: f64, target: f64, detail: &str) {
    println!(
        "{name:<44}{ratio:>7.1}×  target {target}×  {}  {detail}",
        if ratio >= target { "met   " } else { "MISSED" }
    );
}

struct Contest {
    name: &'static str,
    board: fn() -> String,
    /// The peer's task, and any arguments after the board.
    peer: &'static [&'static str],
    ours: fn(&Odds) -> Value,
    tolerance: f64,
    target: f64,
}

fn classic() -> String {
    Board::built_in("classic").unwrap().to_string()
}

fn goose() -> String {
    Board::built_in("goose").unwrap().to_string()
}

fn bumping() -> String {
    classic() + "[rules]\nbump = true"
}

fn mean(odds: &Odds) -> Value {
    json!([odds.mean(0, Unit::Rolls).unwrap()])
}

fn fractions(odds: &Odds) -> Value {
    odds.exact_means(Unit::Rolls).unwrap()[0].to_string().into()
}

fn distribution(odds: &Odds) -> Value {
    json!([
        mean(odds)[0],
        odds.distribution(0, Unit::Rolls, Until::Remaining(1e-12)).unwrap().probabilities[99]
    ])
}

fn first_seat(odds: &Odds, players: usize) -> Value {
    let race = odds.race(&vec![0; players]).unwrap();
    assert!(race.estimate.is_none());
    json!([race.wins[0]])
}

fn simulated(odds: &Odds) -> Value {
    json!([odds.simulate(1, GAMES, 1).unwrap().mean()])
}

#[rustfmt::skip]
const CONTESTS: [Contest; 12] = [
    Contest { name: "classic: means and distribution", board: classic, peer: &["dense"], ours: distribution, tolerance: 1e-9, target: 5.0 },
    Contest { name: "classic: fractions", board: classic, peer: &["fractions"], ours: fractions, tolerance: 0.0, target: 3.0 },
    Contest { name: "1,000 squares, far: fractions", board: || large(1000, FAR), peer: &["fractions"], ours: fractions, tolerance: 0.0, target: 5.0 },
    Contest { name: "million squares, local: means", board: || large(1_000_000, LOCAL), peer: &["direct"], ours: mean, tolerance: 1e-9, target: 8.0 },
    Contest { name: "million squares, far: means", board: || large(1_000_000, FAR), peer: &["iterative"], ours: mean, tolerance: 1e-9, target: 5.0 },
    Contest { name: "classic: simulated games", board: classic, peer: &["simulate"], ours: simulated, tolerance: 2e-3, target: 5.0 },
    Contest { name: "classic with bump: 2 players", board: bumping, peer: &["bumping", "2"], ours: |odds| first_seat(odds, 2), tolerance: 1e-8, target: 2.0 },
    Contest { name: "classic with bump: 3 players", board: bumping, peer: &["bumping", "3"], ours: |odds| first_seat(odds, 3), tolerance: 1e-8, target: 5.0 },
    Contest { name: "goose: 2 players", board: goose, peer: &["goose", "2"], ours: |odds| first_seat(odds, 2), tolerance: 1e-8, target: 5.0 },
    Contest { name: "goose: 3 players", board: goose, peer: &["goose", "3"], ours: |odds| first_seat(odds, 3), tolerance: 1e-8, target: 5.0 },
    Contest { name: "classic, d3 or d6: the best plan", board: || classic() + TWO_DICE, peer: &["plan"], ours: mean, tolerance: 1e-8, target: 5.0 },
    Contest { name: "10,000 squares, d3 or d6: the best plan", board: || large(10_000, LOCAL) + TWO_DICE, peer: &["plan"], ours: mean, tolerance: 1e-6, target: 5.0 },
];

impl Contest {
    fn run(&self, file: &Path) {
        std::fs::write(file, (self.board)()).unwrap();
        let board = Board::open(file).unwrap();
        let work = || (self.ours)(&Odds::new(&board).unwrap());
        // Taking turns keeps a slow spell of the machine from falling on one side only.
        let arguments = [&[self.peer[0], file.to_str().unwrap()], &self.peer[1..]].concat();
        let rounds: Vec<_> = (0..ROUNDS).map(|_| (best(1, work), python(&arguments))).collect();
        let ours = rounds.iter().map(|((seconds, _), _)| *seconds).fold(f64::INFINITY, f64::min);
        let theirs =
            rounds.iter().map(|(_, peer)| number(&peer["seconds"])).fold(f64::INFINITY, f64::min);
        let ((_, answer), peer) = &rounds[0];
        let near = |(ours, theirs)| (number(ours) / number(theirs) - 1.0).abs() <= self.tolerance;
        let agree = answer
            .as_array()
            .zip(peer["answer"].as_array())
            .map_or(*answer == peer["answer"], |(ours, theirs)| ours.iter().zip(theirs).all(near));
        assert!(agree, "{}: ours is {answer}, and the peer's {}", self.name, peer["answer"]);
        report(
            self.name,
            theirs / ours,
            self.target,
            &format!("{:.3} ms against {:.3} ms", 1e3 * ours, 1e3 * theirs),
        );
        if board.goal() == 1_000_000 {
            let ((seconds, bytes), their_bytes) =
                (process(&["analyze", "--summary"], file), number(&peer["bytes"]));
            report(
                "  the whole of `analyze --summary`",
                theirs / seconds,
                2.0,
                &format!("{:.0} ms", 1e3 * seconds),
            );
            let target = if self.peer[0] == "direct" { 3.0 } else { 1.0 };
            report(
                "  its peak memory",
                their_bytes / bytes,
                target,
                &format!("{:.0} MB against {:.0} MB", bytes / 1e6, their_bytes / 1e6),
            );
        }
        if self.peer[0] == "simulate" {
            let cores = std::thread::available_parallelism().unwrap().get();
            println!("  on {cores} threads: {:.1}× one thread", ours / best(cores, work).0);
        }
    }
}

pub fn growth(
    name: &str,
    command: &[&str],
    file: &Path,
    board: impl Fn(u32) -> String,
    sizes: &[u32],
) {
    let measure = |&size: &u32| {
        std::fs::write(file, board(size)).unwrap();
        let (seconds, bytes) = process(command, file);
        format!("{size}: {:.0} ms, {:.0} MB", 1e3 * seconds, bytes / 1e6)
    };
    println!("{name:<28}{}", sizes.iter().map(measure).collect::<Vec<_>>().join(";  "));
}

pub fn run(wanted: &dyn Fn(&str) -> bool) {
    println!("{}", python(&["versions"]).as_str().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.toml");
    for contest in CONTESTS.iter().filter(|contest| wanted(contest.name)) {
        contest.run(&file);
    }
    crate::chains::run(wanted, &folder.path().join("chain.csv"));
    if wanted("fit") {
        crate::chains::fit(&folder.path().join("days.csv"));
    }
    if wanted("growth") {
        for (kind, longest) in [("local", LOCAL), ("far", FAR)] {
            for command in [&["check"][..], &["analyze", "--summary"]] {
                growth(
                    &format!("{}, {kind} jumps", command[0]),
                    command,
                    &file,
                    |goal| large(goal, longest),
                    &[10_000, 100_000, 1_000_000],
                );
            }
        }
        growth("import, a map", &["import"], &file, mapped, &[10_000, 100_000, 1_000_000]);
        growth("check, a chain of jumps", &["check"], &file, chained, &[10_000, 100_000]);
    }
}

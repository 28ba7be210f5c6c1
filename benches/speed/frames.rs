//! From starting the real program, or pressing a key, to a frame with all its figures.

use std::time::Instant;

use crate::console::Console;

const SIZE: (u16, u16) = (200, 55);

fn is_complete(screen: &str) -> bool {
    screen.contains("median") && screen.contains("quit") && !screen.contains('…')
}

fn report(name: &str, budget: f64, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let (median, high) = (1e3 * times[times.len() / 2], 1e3 * times[times.len() * 9 / 10]);
    println!(
        "{name:<44}{median:>6.1} ms  budget {budget} ms  {}  nine in ten within {high:.1} ms",
        if median <= budget { "met   " } else { "MISSED" }
    );
}

/// The seconds from `key` to a complete frame in which `line` has changed.
fn time_key(console: &mut Console, key: &str, line: usize) -> f64 {
    let row = |screen: &str| screen.lines().nth(line).unwrap_or_default().to_owned();
    let before = row(&console.screen());
    let began = Instant::now();
    console.send(key);
    console.wait("a complete frame", |screen| is_complete(screen) && row(screen) != before);
    console.drain();
    (console.last_output - began).as_secs_f64()
}

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    let (mut first, mut keys) = (Vec::new(), Vec::new());
    for seed in 0..10 {
        let began = Instant::now();
        let mut console = Console::start(
            home.path(),
            SIZE,
            &["classic", "--players", "4", "--speed", "instant", "--seed", &seed.to_string()],
        );
        console.wait("the first frame", is_complete);
        first.push((console.last_output - began).as_secs_f64());
        keys.extend((0..20).map(|_| time_key(&mut console, " ", 0)));
    }
    report("classic, 4 players: first frame", 50.0, first);
    report("classic, 4 players: a roll's frame, saved", 5.0, keys);

    let mut console = Console::start(home.path(), SIZE, &["edit", "classic"]);
    console.wait("the editor", is_complete);
    time_key(&mut console, "x", 2);
    report(
        "editor, 100 squares: a change's frame",
        16.0,
        (0..100).map(|count| time_key(&mut console, ["u", "U"][count % 2], 2)).collect(),
    );
}

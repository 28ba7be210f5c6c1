//! From starting the real program, or pressing a key, to a frame with all its figures.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::console::persona::{KITTY, PLAIN, Persona, SIXEL, STATUS};
use crate::console::{Console, FRAME_END, command};

const STATUS_QUESTION: &str = "\x1b[5n";
const SIZE: (u16, u16) = (200, 55);
/// Hops, two ladders and a snake.
const ROLLS: &str = "4,1,6,5,2";

fn is_complete(screen: &str) -> bool {
    let has_histogram = screen.contains("half by") || screen.contains("median");
    has_histogram && screen.contains("quit") && !screen.contains('…')
}

fn report(name: &str, budget: f64, unit: &str, mut values: Vec<f64>) {
    values.sort_by(f64::total_cmp);
    let [median, high, most] =
        [0.5, 0.9, 1.0].map(|share| values[(share * (values.len() - 1) as f64) as usize]);
    let verdict = if median <= budget { "met" } else { "MISSED" };
    println!(
        "{name:<44}{median:>6.1} {unit}  budget {budget:>3} {unit}  {verdict:<6}  \
         nine in ten within {high:.1}, all within {most:.1}"
    );
}

fn millis(console: &Console, since: Instant) -> f64 {
    1e3 * (console.last_output - since).as_secs_f64()
}

fn start(home: &Path, persona: Persona, more: &[&str]) -> Console {
    Console::spawn(command(home, &[&["classic", "--players", "4"], more].concat()), SIZE, persona)
}

/// The milliseconds from `key` to a complete frame in which `line` has changed.
fn time_key(console: &mut Console, key: &str, line: usize) -> f64 {
    let row = |screen: &str| screen.lines().nth(line).unwrap_or_default().to_owned();
    let before = row(&console.screen());
    let began = Instant::now();
    console.send(key);
    console.wait("a complete frame", |screen| is_complete(screen) && row(screen) != before);
    console.drain();
    millis(console, began)
}

/// The terminal never answers here, so the first frame cannot have waited for it.
fn cells(home: &Path) {
    let mut first = Vec::new();
    let mut keys = Vec::new();
    for seed in 0..10 {
        let began = Instant::now();
        let mut console =
            start(home, Persona::default(), &["--speed", "instant", "--seed", &seed.to_string()]);
        console.wait("the first frame", is_complete);
        first.push(millis(&console, began));
        keys.extend((0..20).map(|_| time_key(&mut console, " ", 0)));
    }
    report("cells: the first frame", 16.0, "ms", first);
    report("cells: a roll's frame, saved", 5.0, "ms", keys);

    let mut console = Console::spawn(command(home, &["edit", "classic"]), SIZE, PLAIN);
    console.wait("the editor", is_complete);
    time_key(&mut console, "x", 2);
    let changes = (0..100).map(|count| time_key(&mut console, ["u", "U"][count % 2], 2));
    report("cells: a change in the editor", 16.0, "ms", changes.collect());
}

/// From the hint's key to a frame with the advice, for two players on 100 squares.
fn advice(home: &Path) {
    let mut hints = Vec::new();
    for seed in 0..10 {
        let flags = format!("classic --die 3 --die 6 --players 2 --speed instant --seed {seed}");
        let mut console =
            Console::spawn(command(home, &Vec::from_iter(flags.split(' '))), SIZE, PLAIN);
        console.wait("the first frame", is_complete);
        for _ in 0..10 {
            time_key(&mut console, "2", 0);
            let began = Instant::now();
            console.press("c", "Coach");
            console.wait("the advice", |screen| !screen.contains("Thinking"));
            console.drain();
            hints.push(millis(&console, began));
        }
    }
    report("cells: the coach's advice", 5.0, "ms", hints);
}

fn wait_for_picture(console: &mut Console) {
    console.wait_until("the picture", |console| {
        console.is_quiet
            && console.screen().contains("half by")
            && !console.screen().contains("98↓")
    });
}

/// The program holds a frame back until the terminal has drawn an earlier one. So the time from
/// that answer to the frame's last byte is the time that the frame takes.
fn animation(home: &Path, persona: Persona) -> (Vec<f64>, Vec<f64>) {
    let mut console = start(home, Persona { statuses: 1, ..persona }, &["--rolls", ROLLS]);
    wait_for_picture(&mut console);
    let mut times = Vec::new();
    let mut sizes = Vec::new();
    // The first question was about the terminal, and each one since has followed a frame.
    let mut unanswered = console.count(STATUS_QUESTION) - 1;
    for _ in ROLLS.split(',') {
        let rolled = Instant::now();
        console.send(" ");
        while rolled.elapsed() < Duration::from_secs(3) {
            let written = console.output.len();
            let began = Instant::now();
            let is_held_back = unanswered == 2;
            if is_held_back {
                console.send(STATUS);
                unanswered -= 1;
            }
            console.drain();
            let frames =
                String::from_utf8_lossy(&console.output[written..]).matches(FRAME_END).count();
            unanswered += frames;
            if is_held_back && frames == 1 {
                times.push(millis(&console, began));
                sizes.push((console.output.len() - written) as f64 / 1e3);
            }
        }
    }
    (times, sizes)
}

fn pixels(home: &Path, name: &str, persona: Persona) {
    let mut times = Vec::new();
    let mut size = 0;
    for _ in 0..10 {
        let began = Instant::now();
        let mut console = start(home, persona, &[]);
        wait_for_picture(&mut console);
        times.push(millis(&console, began));
        size = console.output.len() / 1000;
    }
    report(&format!("{name}: the picture, {size} kB"), 150.0, "ms", times);
    let (times, sizes) = animation(home, persona);
    report(&format!("{name}: each of {} frames of animation", times.len()), 8.0, "ms", times);
    report(&format!("{name}: their size"), 40.0, "kB", sizes);
}

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    cells(home.path());
    advice(home.path());
    for (name, persona) in [("sixel", SIXEL), ("kitty", KITTY)] {
        pixels(home.path(), name, persona);
    }
}

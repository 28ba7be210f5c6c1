//! From starting the real program, or pressing a key, to a frame with all its figures.
//!
//! If `LADDERS_BASELINE` names another build, the two take turns, and their medians are compared.

use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::console::persona::{KITTY, PLAIN, Persona, SIXEL, STATUS};
use crate::console::{Console, FRAME_END, program};

const ROUNDS: usize = 10;
const FOUR_PLAYERS: &str = "classic --players 4";
const STATUS_QUESTION: &str = "\x1b[5n";
const SIZE: (u16, u16) = (200, 55);
/// Hops, two ladders and a snake.
const ROLLS: &str = "4,1,6,5,2";

/// A build, with what has been measured of it.
pub struct Build {
    program: String,
    home: TempDir,
    figures: Vec<Figure>,
}

struct Figure {
    name: String,
    budget: f64,
    unit: &'static str,
    values: Vec<f64>,
    /// The share of the values that must keep to the budget.
    share: f64,
}

impl Build {
    pub fn new(program: String) -> Self {
        Self { program, home: tempfile::tempdir().unwrap(), figures: Vec::new() }
    }

    pub fn start(&self, arguments: &str, persona: Persona) -> Console {
        let arguments = Vec::from_iter(arguments.split(' '));
        Console::spawn(program(&self.program, self.home.path(), &arguments), SIZE, persona)
    }

    pub fn report(&self, baseline: Option<&Self>) {
        for (index, figure) in self.figures.iter().enumerate() {
            figure.report(baseline.and_then(|baseline| baseline.figures.get(index)));
        }
    }

    /// For a time that 99 in 100 must keep to.
    pub fn record_tap(&mut self, name: &str, millis: f64) {
        self.record(name, 100.0, "ms", millis);
        for figure in self.figures.iter_mut().filter(|figure| figure.name == name) {
            figure.share = 0.99;
        }
    }

    pub fn record(&mut self, name: &str, budget: f64, unit: &'static str, value: f64) {
        match self.figures.iter_mut().find(|figure| figure.name == name) {
            Some(figure) => figure.values.push(value),
            None => self.figures.push(Figure {
                name: name.into(),
                budget,
                unit,
                values: vec![value],
                share: 0.5,
            }),
        }
    }
}

impl Figure {
    fn quantile(&self, share: f64) -> f64 {
        let mut values = self.values.clone();
        values.sort_by(f64::total_cmp);
        values[(share * (values.len() - 1) as f64) as usize]
    }

    fn report(&self, baseline: Option<&Figure>) {
        let Self { name, budget, unit, .. } = self;
        let [median, high, most] = [0.5, 0.99, 1.0].map(|share| self.quantile(share));
        let verdict = if self.quantile(self.share) <= *budget { "met" } else { "MISSED" };
        print!("{name:<32}{median:>6.1} {unit}  budget {budget:>3} {unit}  {verdict:<6}  ");
        if let Some(other) = baseline.map(|baseline| baseline.quantile(0.5)) {
            print!("{:>3.0}% of the baseline's {other:>5.1}  ", 100.0 * median / other);
        }
        println!("99 in 100 within {high:.1}, all within {most:.1}");
    }
}

pub fn is_complete(screen: &str) -> bool {
    let has_histogram = screen.contains("half by") || screen.contains("median");
    has_histogram && screen.contains("quit") && !screen.contains('…')
}

fn millis(console: &Console, since: Instant) -> f64 {
    1e3 * (console.last_output - since).as_secs_f64()
}

/// The milliseconds from `key` to a complete frame in which `line` has changed.
pub fn time_key(console: &mut Console, key: &str, line: usize) -> f64 {
    let row = |screen: &str| screen.lines().nth(line).unwrap_or_default().to_owned();
    let before = row(&console.screen());
    let began = Instant::now();
    console.send(key);
    console.wait("a complete frame", |screen| is_complete(screen) && row(screen) != before);
    console.drain();
    millis(console, began)
}

/// The terminal never answers here, so the first frame cannot have waited for it.
fn play(build: &mut Build, seed: usize) {
    let arguments = format!("{FOUR_PLAYERS} --speed instant --seed {seed}");
    let began = Instant::now();
    let mut console = build.start(&arguments, Persona::default());
    console.wait("the first frame", is_complete);
    build.record("cells: the first frame", 10.0, "ms", millis(&console, began));
    for _ in 0..20 {
        build.record("cells: a roll's frame", 3.0, "ms", time_key(&mut console, " ", 0));
    }
}

/// Two play, so that the race is exact, on the joint chain.
fn goose(build: &mut Build, seed: usize) {
    let mut console =
        build.start(&format!("goose --players 2 --speed instant --seed {seed}"), PLAIN);
    console.wait("the first frame", is_complete);
    for _ in 0..20 {
        if console.screen().contains("Game over") {
            return;
        }
        let before = console.screen();
        let began = Instant::now();
        console.send(" ");
        console.wait("a complete frame", |screen| {
            screen != before && (is_complete(screen) || screen.contains("Game over"))
        });
        console.drain();
        build.record("cells: a roll's frame on goose", 3.0, "ms", millis(&console, began));
    }
}

fn edit(build: &mut Build) {
    let mut console = build.start("edit classic", PLAIN);
    console.wait("the editor", is_complete);
    time_key(&mut console, "x", 2);
    for key in ["u", "U"].repeat(50) {
        build.record("cells: a change in the editor", 10.0, "ms", time_key(&mut console, key, 2));
    }
}

/// From the hint's key to a frame with the advice, for two players on 100 squares.
fn advice(build: &mut Build, seed: usize) {
    let arguments = format!("classic --die 3 --die 6 --players 2 --speed instant --seed {seed}");
    let mut console = build.start(&arguments, PLAIN);
    console.wait("the first frame", is_complete);
    for _ in 0..10 {
        time_key(&mut console, "2", 0);
        let began = Instant::now();
        console.press("c", "Coach");
        console.wait("the advice", |screen| !screen.contains("Thinking"));
        console.drain();
        build.record("cells: the coach's advice", 3.0, "ms", millis(&console, began));
    }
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
fn animation(build: &mut Build, name: &str, persona: Persona) {
    let arguments = format!("{FOUR_PLAYERS} --rolls {ROLLS}");
    let mut console = build.start(&arguments, Persona { statuses: 1, ..persona });
    wait_for_picture(&mut console);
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
                let time = millis(&console, began);
                let size = (console.output.len() - written) as f64 / 1e3;
                build.record(&format!("{name}: a frame of animation"), 5.0, "ms", time);
                build.record(&format!("{name}: the frame's size"), 40.0, "kB", size);
            }
        }
    }
}

fn picture(build: &mut Build, name: &str, persona: Persona) {
    let began = Instant::now();
    let mut console = build.start(FOUR_PLAYERS, persona);
    wait_for_picture(&mut console);
    build.record(&format!("{name}: the whole picture"), 150.0, "ms", millis(&console, began));
    let size = console.output.len() as f64 / 1e3;
    build.record(&format!("{name}: the picture's size"), 600.0, "kB", size);
}

pub fn run() {
    let mut builds = vec![Build::new(env!("CARGO_BIN_EXE_ladders").into())];
    builds.extend(std::env::var("LADDERS_BASELINE").map(Build::new));
    for round in 0..ROUNDS {
        for build in &mut builds {
            play(build, round);
            advice(build, round);
        }
    }
    for (name, persona) in [("sixel", SIXEL), ("kitty", KITTY)] {
        for _ in 0..ROUNDS {
            for build in &mut builds {
                picture(build, name, persona);
            }
        }
        for build in &mut builds {
            animation(build, name, persona);
        }
    }
    builds.iter_mut().for_each(edit);
    // An older build may lack this board.
    for round in 0..ROUNDS {
        goose(&mut builds[0], round);
    }
    builds[0].report(builds.get(1));
}

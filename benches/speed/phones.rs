//! A full room on loopback: how soon a tap reaches every page, and what the guests cost the host.
//!
//! The guests are threads of this process, so they compete with the program for the processors.

use std::fs;
use std::sync::mpsc::{Receiver, channel};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use crate::console::Console;
use crate::console::persona::PLAIN;
use crate::frames::{Build, is_complete, time_key};
use crate::phone::{DOOR, Link, Phone};

const GUESTS: usize = 300;
const TAPS: usize = 200;
/// Long enough for every phone to ask for news again.
const IDLE: Duration = Duration::from_secs(20);
const FLOODERS: usize = 100;

/// Linux alone has these two.
fn megabytes(console: &Console) -> Option<f64> {
    let status =
        fs::read_to_string(format!("/proc/{}/status", console.child.process_id()?)).ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1.024 / 1e3)
}

fn busy_millis(console: &Console) -> Option<f64> {
    let mut nanoseconds = 0.0;
    for thread in fs::read_dir(format!("/proc/{}/task", console.child.process_id()?)).ok()? {
        let times = fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        nanoseconds += times.split(' ').next()?.parse::<f64>().ok()?;
    }
    Some(nanoseconds / 1e6)
}

/// Each watcher follows its page until the door closes, and reports when the log has a new move.
fn watchers(link: &Link, count: usize) -> Receiver<Instant> {
    let (report, reports) = channel();
    for _ in 0..count {
        let mut phone = Phone::join(link);
        phone.ask("GET", phone.table["board"]["dark"].clone().as_str().unwrap(), "");
        let report = report.clone();
        spawn(move || {
            let mut log = phone.table["log"].take();
            for _ in 0..100 * TAPS {
                let Some(()) = phone.follow() else { return };
                if phone.table["log"] != log {
                    log = phone.table["log"].take();
                    let _ = report.send(Instant::now());
                }
            }
        });
    }
    reports
}

/// Two guests play on a board that they will not finish, and all the others watch.
fn game(build: &mut Build) {
    let mut console = build
        .start(&format!("blank --goal 900 --die 4 --names Player --speed instant {DOOR}"), PLAIN);
    let link = Link::shown_by(&mut console);
    let mut players = ["Ada", "Ben"].map(|name| Phone::named(&link, name));
    let reports = watchers(&link, GUESTS - players.len());
    console.send("\r");
    for turn in 0..2 * TAPS {
        if turn == TAPS {
            flood(&link);
        }
        console.drain();
        let began = Instant::now();
        players[turn % 2].press("Roll");
        let last = reports.iter().take(GUESTS - players.len()).max().unwrap();
        let name = if turn < TAPS { "a tap, to the last page" } else { "the same in a flood" };
        build.record_tap(&format!("phones: {name}"), 1e3 * (last - began).as_secs_f64());
    }
}

/// Strangers who have the code ask for the page as fast as they can.
fn flood(link: &Link) {
    for _ in 0..FLOODERS {
        let link = link.clone();
        let request = format!("GET /{}/script.js HTTP/1.1\r\n\r\n", link.code);
        spawn(move || {
            let mut stranger = Phone::stranger(&link);
            (0..100 * TAPS).all(|_| stranger.exchange(&request).is_some())
        });
    }
}

/// At the pace of people, since a processor that has just rested is slower.
fn roll_by_key(build: &mut Build, console: &mut Console, name: &str) {
    console.send("\r");
    console.wait("the game", is_complete);
    for _ in 0..40 {
        sleep(Duration::from_millis(150));
        build.record(name, 3.0, "ms", time_key(console, " ", 0));
    }
}

fn host(build: &mut Build) {
    let arguments = format!("classic --players 4 --speed instant --seed 1 {DOOR}");
    let mut console = build.start(&arguments, PLAIN);
    Link::shown_by(&mut console);
    roll_by_key(build, &mut console, "phones: a roll's frame, with none");
    let alone = megabytes(&console);

    console = build.start(&arguments, PLAIN);
    let _reports = watchers(&Link::shown_by(&mut console), GUESTS);
    roll_by_key(build, &mut console, "phones: a roll's frame");
    if let Some((alone, full)) = alone.zip(megabytes(&console)) {
        build.record("phones: the memory they add", 40.0, "MB", full - alone);
    }
    // The thread that drew the board ends meanwhile, and takes its time out of the sum.
    sleep(IDLE / 2);
    let before = busy_millis(&console);
    sleep(IDLE);
    if let Some((before, after)) = before.zip(busy_millis(&console)) {
        build.record(
            "phones: work in an idle second",
            2.0,
            "ms",
            (after - before) / IDLE.as_secs_f64(),
        );
    }
}

/// Everyone rolls about once a second, in games of their own.
fn experiment(build: &mut Build) {
    let mut console = build.start(&format!("explore classic {DOOR}"), PLAIN);
    let link = Link::shown_by(&mut console);
    let class: Vec<_> = (0..GUESTS).map(|_| Phone::join(&link)).collect();
    console.press("\r", "Flow");
    let (report, reports) = channel();
    for (index, mut phone) in class.into_iter().enumerate() {
        let report = report.clone();
        spawn(move || {
            sleep(Duration::from_secs(1) * index as u32 / GUESTS as u32);
            for _ in 0..10 {
                let began = Instant::now();
                phone.reply(serde_json::json!({ "button": 0 }));
                let _ = report.send(1e3 * began.elapsed().as_secs_f64());
                sleep(Duration::from_secs(1));
            }
        });
    }
    drop(report);
    for millis in reports {
        build.record_tap("phones: everyone plays, a tap", millis);
    }
}

pub fn run() {
    let mut build = Build::new(env!("CARGO_BIN_EXE_ladders").into());
    game(&mut build);
    host(&mut build);
    experiment(&mut build);
    build.report(None);
}

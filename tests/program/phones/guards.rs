//! What a guest or a stranger must not be able to do or to learn.

use std::io::{Read, Write};

use serde_json::json;

use super::{host, quit_and_read_save};
use crate::Place;
use crate::console::persona::PLAIN;
use crate::console::{Console, program};
use crate::phone::{DOOR, Link, Phone};

const GAME: &str = "play blank --names Player --speed instant";

#[test]
fn without_the_code_there_is_only_a_404() {
    let place = Place::new();
    let (_console, link) = host(&place, GAME);
    let guest = Phone::join(&link);
    let wrong = Link { code: "abcdefghjk".into(), ..link.clone() };
    let mut stranger = Phone::stranger(&wrong);
    stranger.cookie = guest.cookie;
    for (method, file) in [("GET", ""), ("GET", "script.js"), ("POST", "join"), ("GET", "page")] {
        let answer = stranger.ask(method, file, "");
        assert_eq!((answer.status, &*answer.body), (404, "Not Found"));
    }
    let mut visitor = Phone::stranger(&Link { code: link.code.to_uppercase(), ..link });
    let page = visitor.ask("GET", "", "");
    assert!(
        page.status == 200 && page.head.contains("content-security-policy: default-src 'none';")
    );
    let board = guest.table["board"]["dark"].as_str().unwrap();
    let refused = ["../../Cargo.toml", "settings.toml", board, "page"]
        .map(|file| visitor.ask("GET", file, "").status);
    assert_eq!(refused, [404, 404, 404, 401]);
}

#[test]
fn a_tap_counts_once_in_its_own_seat_and_its_own_moment() {
    let place = Place::new();
    let (mut console, link) = host(&place, &format!("{GAME} --again 6 --rolls 6,1,2"));
    let [mut ada, mut ben] = ["Ada", "Ben"].map(|name| Phone::named(&link, name));
    let roll = || json!({ "button": 0 });
    assert_eq!(ada.tap(ada.counter(), roll()), 409, "the host has not started");
    console.send("\r");
    ada.expect("Your turn");
    ben.expect("Ada's turn");
    let first = ada.counter();
    assert_eq!([ben.tap(first, roll()), ben.tap(ben.counter(), roll())], [409; 2]);
    assert_eq!(Phone::stranger(&link).tap(first, roll()), 401);
    assert_eq!(ada.tap(first, json!({ "button": 1 })), 409);
    // A six gives another roll, and the second tap must not take it.
    assert_eq!([ada.tap(first, roll()), ada.tap(first, roll())], [200, 409]);
    ada.expect("Ada rolled 6");
    let second = ada.counter();
    console.send("u");
    ada.wait_until(|phone| phone.table["pieces"][0]["whereabouts"] == "on 0");
    assert_eq!([ada.tap(first, roll()), ada.tap(second, roll())], [409; 2]);

    let mut ada = ada.reloaded();
    assert_eq!(ada.ask("POST", "join", "").status, 200);
    assert_eq!((&ada.page["seat"], ada.buttons()), (&json!(0), vec!["Roll".into()]));
    ada.press("Roll");
    console.press("@", "2 phones joined");
    assert!(quit_and_read_save(console, &place).contains("steps = 1\n"));
}

#[test]
fn the_host_removes_a_guest_locks_the_door_and_closes_it() {
    let place = Place::new();
    let (mut console, link) = host(&place, GAME);
    let [mut ada, ben] = ["Ada", "Ben"].map(|name| Phone::named(&link, name));
    console.expect("Ben");
    console.press("xy", "1 phone joined");
    let later = Link::shown_by(&mut console);
    assert_ne!(later.code, link.code);
    assert_eq!([ada.ask("GET", "page", "").status, ada.ask("POST", "join", "").status], [404; 2]);
    let mut ben = ben.reloaded();
    ben.wait_until(|phone| phone.page["seat"] == 0);

    console.press("L", "The door is locked");
    let refused = Phone::stranger(&later).ask("POST", "join", "");
    assert!(refused.status == 403 && refused.body.contains("locked"));
    ben.link = later;
    assert_eq!(ben.reloaded().page["seat"], 0);
    ben.refresh();
    let leaving = std::thread::spawn(move || ben.expect("The host has gone"));
    console.press("c", "Close the door?");
    console.drain();
    console.press("y", "nothing listens");
    leaving.join().unwrap();
    console.expect("Ben, your turn");
    assert!(link.connect().is_err());
}

#[test]
fn nothing_listens_until_asked_and_a_port_that_is_taken_is_named() {
    let place = Place::new();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let cause = format!("cannot listen for phones on {address}: another program has that port");
    let mut console = Console::start(place.path(), (120, 30), &["--phones", "--listen", &address]);
    console.expect(&cause);
    assert_ne!(console.finish(), 0);
    let mut console = Console::start(place.path(), (120, 30), &["--listen", &address]);
    console.expect("Nothing listens yet");
    console.press("@", &cause);
    drop(taken);
    console.send("@");
    Phone::named(&Link::shown_by(&mut console), "Ada");
}

#[test]
fn the_301st_guest_is_refused() {
    let place = Place::new();
    let (mut console, link) = host(&place, "learn 2");
    let first = Phone::join(&link);
    let others: Vec<_> = (1..300).map(|_| Phone::join(&link).hung_up()).collect();
    let refused = Phone::stranger(&link).ask("POST", "join", "");
    assert_eq!(
        (refused.status, &*refused.body),
        (403, "There is no room: 300 guests have joined.")
    );
    console.expect("300 phones joined");
    for phone in [&first, &others[298]] {
        phone.reloaded().send("0.5");
    }
}

#[test]
fn huge_half_sent_and_silent_requests_are_dropped_and_hold_nobody_up() {
    let place = Place::new();
    // This leaves room for 36 connections.
    let script = format!("ulimit -n 100; exec '{}' {GAME} {DOOR}", env!("CARGO_BIN_EXE_ladders"));
    let mut console =
        Console::spawn(program("sh", place.path(), &["-c", &script]), (100, 30), PLAIN);
    let link = Link::shown_by(&mut console);
    let mut ada = Phone::named(&link, "Ada");
    console.send("\r");
    assert_eq!(ada.reloaded().ask("POST", "tap", &"7".repeat(2_000)).status, 413);
    assert_eq!(ada.ask("POST", "tap", "{\"counter\":").status, 400);
    let huge = format!("GET /{}/ HTTP/1.1\r\nX: {}\r\n\r\n", link.code, "7".repeat(100_000));
    assert!(Phone::stranger(&link).exchange(&huge).is_none_or(|answer| answer.status == 431));

    let send = |start: &str| {
        let mut stream = link.connect().unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    };
    let head = format!(
        "POST /{}/tap HTTP/1.1\r\nCookie: {}\r\nContent-Length: 9\r\n\r\n",
        link.code, ada.cookie
    );
    let mut half_a_body = send(&head);
    let silent: Vec<_> = (0..120).map(|count| send(["", "GET /"][count % 2])).collect();
    ada.press("Roll");
    Phone::join(&link);
    for mut stream in silent {
        let ending = stream.read(&mut [0; 100]).map_err(|error| error.kind());
        assert!(matches!(ending, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)), "{ending:?}");
    }
    let mut answer = String::new();
    half_a_body.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 408"), "{answer}");
    assert!(quit_and_read_save(console, &place).contains("steps = 1\n"));
}

#[test]
fn a_name_stays_text_on_the_screen_and_in_the_save() {
    let place = Place::new();
    let (mut console, link) = host(&place, GAME);
    let mut guest = Phone::named(&link, "<b>\x1b]0;x\x07\u{202e}\"\n[[a]]\u{9b}");
    let shown = "<b>\u{fffd}]0;x\u{fffd}\u{fffd}\" [[a]]\u{fffd}";
    let long = Phone::named(&link, &format!("Z{}", "\u{301}".repeat(400)));
    assert_eq!(long.table["pieces"][0]["name"], shown);
    assert_eq!(long.table["pieces"][1]["name"].as_str().unwrap().chars().count(), 60);
    console.send("\r");
    guest.press("Roll");
    console.expect("rolled");
    assert_eq!(["\x1b]0;", "\u{202e}", "\u{9b}"].map(|obeyed| console.count(obeyed)), [0; 3]);
    let save: toml::Table = quit_and_read_save(console, &place).parse().unwrap();
    assert_eq!(save["players"][0]["name"].as_str(), Some(shown));
}

#[test]
fn neither_the_seed_nor_an_answer_nor_advice_leaves_the_host() {
    let place = Place::new();
    place.write("q.csv", "Which river?,Orinoco");
    let (mut console, link) =
        host(&place, "play quick --questions q.csv --names Player --speed instant --rolls 3");
    let [mut ada, mut ben] = ["Ada", "Ben"].map(|name| Phone::named(&link, name));
    console.send("\r");
    ada.press("Roll");
    ben.expect("Which river?");
    for file in ["", "script.js", ben.table["board"]["light"].clone().as_str().unwrap()] {
        assert_eq!(ben.ask("GET", file, "").status, 200);
    }
    assert!(!ada.heard.contains("Orinoco") && !ben.heard.contains("Orinoco"));
    ada.press("Show the answer");
    ben.expect("Orinoco");
    ada.press("Right");
    console.expect("14");
    assert_eq!(console.count("seed"), 0);
    let save: toml::Table = quit_and_read_save(console, &place).parse().unwrap();
    let seed = save["seed"].as_str().unwrap();
    assert!(seed.len() > 10 && !ada.heard.contains(seed) && !ben.heard.contains(seed));

    // Which of the choices is right makes no difference to what is sent, but for their order.
    let asked = |sheet: &str| {
        place.write("q.csv", sheet);
        let (mut console, link) =
            host(&place, "play quick --questions q.csv --names Player --speed instant --rolls 3");
        let mut ada = Phone::named(&link, "Ada");
        console.send("\r");
        ada.press("Roll");
        ada.expect("Your chance");
        let mut buttons = ada.page["form"]["buttons"].take().as_array().unwrap().clone();
        buttons.sort_by_key(|button| button.to_string());
        ada.page["version"].take();
        (buttons, ada.page, ada.table)
    };
    assert_eq!(asked("Which?,Nile,Amazon"), asked("Which?,Amazon,Nile"));

    let (mut console, link) = host(&place, "play duel --names Player --coach always");
    let mut ada = Phone::named(&link, "Ada");
    console.press("\r", "Choose your die");
    ada.expect("Wild");
    ada.expect("Your chance");
    let before = (ada.page.clone(), ada.table.clone());
    console.press("c", "★");
    ada.refresh();
    assert_eq!((ada.page, ada.table), before);
}

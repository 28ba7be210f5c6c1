//! Guests in a game, a lesson and an experiment, with the real program in a pseudo-terminal.

mod guards;

use std::fs;

use serde_json::json;

use crate::Place;
use crate::console::Console;
use crate::phone::{DOOR, Link, Phone};

fn host(place: &Place, arguments: &str) -> (Console, Link) {
    let mut console =
        Console::start(place.path(), (100, 30), &crate::words(&format!("{arguments} {DOOR}")));
    let link = Link::shown_by(&mut console);
    (console, link)
}

/// The text of the one unfinished game, once the program has ended.
fn quit_and_read_save(mut console: Console, place: &Place) -> String {
    console.send("q");
    assert_eq!(console.finish(), 0);
    let save = fs::read_dir(place.path().join("unfinished")).unwrap().next().unwrap().unwrap();
    fs::read_to_string(save.path()).unwrap()
}

#[test]
fn guests_the_keyboard_and_a_bot_play_one_game_and_its_rematch() {
    let place = Place::new();
    let (mut console, link) = host(
        &place,
        "play blank --goal 12 --names Host --bots 1 --speed instant --rolls 1,6,2,3,1,6",
    );
    let [mut ada, mut ben] = ["Ada", "Ben"].map(|name| Phone::named(&link, name));
    assert_eq!((&ada.page["seat"], &ben.page["seat"]), (&json!(1), &json!(2)));
    console.press("\r", "Host, your turn");
    console.press(" ", "Host rolled 1");
    ada.press("Roll");
    let mut late = Phone::named(&link, "Cy");
    late.expect("You will play in the next game");
    ben.press("Roll");
    console.expect("Bot rolled 3");
    // Each is told the chance that the exact race gives their seat.
    let odds = ladders::Odds::new(&"goal = 12".parse().unwrap()).unwrap();
    let chance = odds.race(&[1, 6, 2, 3]).unwrap().wins[1];
    ada.expect("Bot rolled 3");
    ada.expect(&format!("Your chance to win: {:.0}%", 100.0 * chance));
    console.press(" ", "Host rolled 1: 1 → 2");
    ada.press("Roll");
    ada.expect("You win!");
    ben.expect("Ada wins!");
    console.expect("Game over");
    console.press("a", "Ada goes first");
    late.wait_until(|phone| !phone.page["seat"].is_null());
    ada.press("Roll");
    ben.expect("Your turn");
}

#[test]
fn a_guest_chooses_answers_and_throws_real_dice() {
    let place = Place::new();
    let (mut console, link) =
        host(&place, "play duel --pick 2 --names Player --speed instant --rolls 1,3");
    let mut ada = Phone::named(&link, "Ada");
    console.send("\r");
    ada.press("Careful");
    assert_eq!(ada.buttons(), ["Move 1", "Move 3"]);
    ada.press("Move 3");
    ada.expect("0 → 3");

    let (mut console, link) =
        host(&place, "play tables --names Player --speed instant --real-dice");
    let mut ada = Phone::named(&link, "Ada");
    console.send("\r");
    ada.press("3");
    let question = ada.table["cards"][0]["text"].as_str().unwrap();
    let factors = question.split([' ', '?']).filter_map(|word| word.parse::<u32>().ok());
    ada.press(&factors.product::<u32>().to_string());
    ada.expect("on 10");
}

#[test]
fn the_host_moves_for_a_guest_or_hands_their_seat_to_a_bot_and_back() {
    let place = Place::new();
    let (mut console, link) =
        host(&place, "play blank --names Player --speed instant --rolls 1,2,3,4");
    let [mut ada, mut ben] = ["Ada", "Ben"].map(|name| Phone::named(&link, name));
    console.press("\r", "Ada's phone is away");
    console.press(" ", "Ada rolled 1");
    console.press("@", "2 phones joined");
    console.press("b", "bot, for them");
    console.send("\r");
    ada.expect("A bot is playing for you");
    ben.press("Roll");
    ben.expect("Ada rolled 3");
    // Ben's old button must be gone first, or he could tap it just as it is replaced.
    console.send("@");
    ben.expect("The host has paused");
    console.send("b\r");
    ada.expect("Wait for your turn");
    ben.press("Roll");
    ada.press("Roll");
}

#[test]
fn after_resuming_a_name_claims_no_seat_until_the_host_gives_it() {
    let place = Place::new();
    let (mut console, link) = host(&place, "play blank --names Player --speed instant --rolls 4");
    let [mut ada, _ben] = ["Ada", "Ben"].map(|name| Phone::named(&link, name));
    console.send("\r");
    ada.press("Roll");
    assert!(!quit_and_read_save(console, &place).contains("guest"));

    let (mut console, link) = host(&place, "play --resume --speed instant");
    let mut ben = Phone::named(&link, "ben");
    ben.expect("Ask the host for your seat");
    assert!(ben.page["seat"].is_null());
    console.expect("s gives ben");
    console.send("s");
    let mut cy = Phone::named(&link, "Cy");
    console.expect("To seat Cy");
    console.send("jj1\r");
    ben.press("Roll");
    cy.press("Roll");
    console.expect("Ada rolled");
}

#[test]
fn a_class_predicts_and_sees_only_its_own_guesses() {
    let place = Place::new();
    let (mut console, link) = host(&place, "learn 2");
    let guesses = ["0.75", "8/9", "61,25 %", "1e9", "+0.5"];
    let mut class = guesses.map(|_| Phone::join(&link));
    class[0].send("lots");
    class[0].expect("That is not a number");
    class[0].send("0.1");
    for (phone, guess) in class.iter_mut().zip(guesses) {
        phone.send(guess);
    }
    console.press("\r", "Guesses from phones: 5 of 5");
    class[0].refresh();
    for secret in ["8/9", "0.88", "0.6125", "sum of the row"] {
        assert!(!class[0].heard.contains(secret) && !console.screen().contains(secret), "{secret}");
    }
    console.press(" ", "The class: 5 guesses, 1 right");
    console.expect("▲ answer 8/9   ◆ median guess 0.75");
    console.expect("1 higher →");
    class[1].expect("You said 8/9. Right!");
    // Going back to the step does not ask again.
    console.press("g", "Matrix");
    console.press("b", "The class: 5 guesses");
    class[0].refresh();
    let late = class[0].counter();
    assert_eq!(class[0].tap(late, json!({ "text": "8/9" })), 409);
    console.press("w", "Saved as");
    let saved = fs::read_to_string(place.path().join("guesses.csv")).unwrap();
    assert!(saved.starts_with("lesson,step,question,answer,guest,typed,guess\n"));
    assert!(saved.contains(",\"61,25 %\",0.6125\n") && saved.ends_with(",'+0.5,0.5\n"), "{saved}");
    console.send("q");
    assert_eq!(console.finish(), 0);
    assert_eq!(fs::read_to_string(place.path().join("saves/last-guesses.csv")).unwrap(), saved);
}

#[test]
fn a_class_picks_among_choices() {
    let place = Place::new();
    let (mut console, link) = host(&place, "learn choosing --step 5");
    let mut class = ["wild", "steady", "wild"].map(|choice| {
        let mut phone = Phone::join(&link);
        phone.press(choice);
        phone
    });
    console.press("\r", "Guesses from phones: 3 of 3");
    assert!(!class[0].heard.contains("34.2"));
    console.press(" ", "The class: 3 guesses, 1 right");
    console.expect("steady  ★   1 █");
    class[1].expect("You said steady. Right!");
    console.press("w", "Saved as");
    assert!(place.read("guesses.csv").lines().nth(1).unwrap().contains("?,2.0,"));
}

#[test]
fn everyone_plays_and_the_class_becomes_the_histogram() {
    let place = Place::new();
    // Each roll moves one square or two, and two rolls never get home.
    let (mut console, link) = host(&place, "explore blank --goal 5 --die 2 --overshoot win");
    let mut class = [(); 3].map(|()| Phone::join(&link));
    console.send("\r");
    let mut lengths = String::from("rolls\n");
    class[2].press("Roll");
    for phone in &mut class[..2] {
        let mut rolls = 0;
        while phone.buttons() == ["Roll"] {
            phone.press("Roll");
            rolls += 1;
        }
        phone.expect(&format!("Home in {rolls} rolls!"));
        phone.press("Play again");
        lengths += &format!("{rolls}\n");
    }
    console.expect("2 games: mean");
    console.expect("1 game still going. Short games end first");
    console.press("l", ", 0.5 expected");
    console.press("w", "Saved as");
    assert_eq!(fs::read_to_string(place.path().join("lengths.csv")).unwrap(), lengths);
    while class[2].buttons() == ["Roll"] {
        class[2].press("Roll");
    }
    console.wait("all to end", |screen| {
        screen.contains("3 games: mean") && !screen.contains("Short games")
    });
}

//! A lesson's figures and steps.

use super::{Lesson, Listing, *};
use crate::base::source::Source;
use crate::play::store::Home;

fn load(step: &str) -> crate::Result<Lesson> {
    let home = tempfile::tempdir().unwrap();
    Lesson::load(
        &Source::new("mine.toml", format!("title = 'x'\n[[steps]]\n{step}")),
        &Home::at(home.path()),
    )
}

#[test]
fn every_kind_of_figure_has_its_known_value() {
    let cases = [
        (
            "norris",
            "{mean exact} {chance from=5 avoid=1 exact} {chance within=5 exact}",
            "7 2/7 17/32",
        ),
        (
            "norris",
            "{position to=9 after=2 exact} {ending after=2 exact} {visited to=7 exact}",
            "1/4 1/4 1",
        ),
        (
            "classic",
            "{variance} {chance avoid=snakes places=6} {mean players=2}",
            "636.2985 0.10651 26.331",
        ),
        ("classic", "{total_turns players=2} {win players=2 seat=2 places=3}", "52.154 0.492"),
        ("classic add=79:81", "{effect from=79 places=2}", "2.72"),
        ("classic die=2d6", "{stuck percent}", "36.1%"),
        ("gamblers-ruin", "{mean_if_won exact} {ones} {modulus rank=3}", "91/3 2 0.9511"),
        (
            "duel",
            "{option_win from=26 rivals=33 option=careful percent} {option_turns from=26 option=wild}",
            "55.1% 13.8167",
        ),
        (
            "weather",
            "{stationary to=fine exact} {return to=fine} {steps reach=snow exact} {second}",
            "1/5 5 10/3 0.25",
        ),
        (
            "weather from=fine",
            "{position to=fine after=2 exact} {distance after=1} {period}",
            "1/4 0.2 1",
        ),
        (
            "craps",
            "{chance reach=won exact} {mean from=4_or_10} {visits to=4_or_10 exact}",
            "244/495 4 2/3",
        ),
        (
            "weather",
            "{mixing until=0.01} {path through=snow,fine from=rain=0.2,fine=4/5 exact} {reversed to=fine exact}",
            "3 9/80 1/4",
        ),
        ("coupons", "{variance} {transient} {classes} {closed}", "38.99 6 7 1"),
        ("du-sautoy loop", "{return to=0 exact}", "43/5"),
        ("0.9 0.1; 0.5 0.5", "{long_run to=2 exact}", "1/6"),
    ];
    for (subject, text, expected) in cases {
        assert_eq!(
            load(&format!("board = '{subject}'\ntext = '{text}'")).unwrap().steps[0].text,
            expected
        );
    }
}

#[test]
fn what_does_not_go_with_a_chain_is_refused() {
    let cases = [
        ("text = '{median}'", "not a figure of a chain"),
        ("text = '{second from=rain}'", "`second` does not use `from`"),
        ("text = '{mean die=3}'", "`mean` does not use `die`"),
        ("text = ''\nplayers = 2", "goes with a board"),
        ("text = ''\nview = 'series'", "not a choice here"),
        ("text = ''\ncursor = 'Rain'", "did you mean `rain`?"),
    ];
    for (step, reason) in cases {
        let message = load(&format!("chain = 'weather'\n{step}")).err().unwrap().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn the_course_has_every_number_once_and_its_minutes() {
    let mut listings = Listing::all().unwrap();
    listings.sort_by_key(|listing| listing.number);
    assert!(listings.iter().map(|listing| listing.number).eq(1..=11));
    assert!(listings.iter().all(|listing| listing.minutes >= 5));
}

#[test]
fn a_guess_is_right_however_it_is_typed() {
    let cases = [
        ("1,433", 1433.0, "1,433|1433|1 433|1,433 rolls|1.433e3", "1,434|1.433|143"),
        ("0.25", 0.25, "0,25|.25|1/4|25%|25 %", "0.3|25|x|"),
        ("1.65e36", 1.6537e36, "1.65e36|1.654E36", "1.6e36"),
        ("1.00e-19", 9.999e-20, "1e-19", "0|1e-13"),
        ("-2.5", -2.5, "−2.5|-5/2", "2.5"),
    ];
    for (text, value, right, wrong) in cases {
        let figure = figure::Quotation { text: text.into(), value };
        for (guesses, is_right) in [(right, true), (wrong, false)] {
            for guess in guesses.split('|') {
                assert_eq!(figure.is_matched_by(guess), is_right, "{guess} for {text}");
            }
        }
    }
}

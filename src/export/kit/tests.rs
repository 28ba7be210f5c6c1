use super::*;
use crate::board::arbitrary::board;
use crate::board::builtin;

pub fn kit_of(board: &Board, poster: Option<&str>) -> String {
    let order = Order { paper: Some(Paper::A4), poster: poster.map(|it| it.parse().unwrap()) };
    kit(&Odds::new(board).unwrap(), &Theme::paper().unwrap(), order).unwrap()
}

/// What stands between the tags of its body.
pub fn shown(html: &str) -> String {
    let body = html.split_once("</style>").unwrap().1;
    let between = body.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
    let words = crate::base::text::joined(between.flat_map(str::split_whitespace), " ");
    words.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

/// The part of the board that each sheet shows: its left, top, width and height, in millimetres.
fn windows(html: &str) -> Vec<Vec<f64>> {
    let boxes = html.split("<div>\n<svg viewBox=\"").skip(1);
    let numbers = |rest: &str| {
        let four = rest.split([' ', '"']).take(4);
        four.map(|number| number.parse::<f64>().unwrap() / UNITS).collect()
    };
    boxes.map(numbers).collect()
}

#[test]
fn a_board_fills_its_sheet_upright_or_on_its_side() {
    for (description, is_turned) in [("classic", false), ("blank goal=40", true)] {
        let board = board(description);
        assert_eq!(kit_of(&board, None).contains("\"sheet turned\""), is_turned);
        let room = if is_turned { Point::new(276.0, 190.0) } else { Point::new(190.0, 276.0) };
        assert!(table::Table::within(&board, room).size.product() > 0.96 * room.product());
    }
}

#[test]
fn a_posters_sheets_meet_edge_to_edge_and_cover_the_board() {
    let html = kit_of(&board("blank goal=40"), Some("3x2"));
    let all = windows(&html);
    assert_eq!(all.len(), 6);
    for (index, window) in all.iter().enumerate() {
        let [column, row] = [index % 3, index / 3].map(|count| count as f64);
        assert!((window[0] - all[0][0] - column * window[2]).abs() < 0.02);
        assert!((window[1] - all[0][1] - row * window[3]).abs() < 0.02);
    }
    let size = |name: &str| {
        let rest = html.split_once(&format!(" {name}=\"")).unwrap().1;
        rest.split('"').next().unwrap().parse::<f64>().unwrap() / UNITS
    };
    assert!(all[0][0] < 0.01 && all[5][0] + all[5][2] > size("width") - 0.01);
    assert!(all[0][1] < 0.01 && all[5][1] + all[5][3] > size("height") - 0.01);
    // Sheets that would be empty are not printed.
    assert_eq!(windows(&kit_of(&board("gamblers-ruin"), Some("2x3"))).len(), 2);
}

#[test]
fn each_copy_of_a_card_is_there_and_only_the_teacher_has_the_answers() {
    let treasure = kit_of(&board("treasure"), None);
    assert_eq!(treasure.matches("A dolphin gives you a lift.").count(), 2);
    assert!(
        shown(&treasure).contains(
            "For a chance of 2 in 3, roll a die of six sides: it happens on 1, 2, 3 or 4."
        )
    );
    let text = "goal = 9\n[effects]\n4 = { right = { by = 1 } }\n[[questions]]\nask = 'Who?'\nanswer = 'Ada'";
    let quiz = shown(&kit_of(&text.parse().unwrap(), None));
    let (children, teacher) = quiz.split_once("For the teacher").unwrap();
    assert!(children.contains("Question 1 Who?") && !children.contains("Ada"));
    assert!(teacher.ends_with("The answers 1 Who? Ada"));
}

#[test]
fn the_right_answer_has_no_usual_place() {
    let tables = board("tables");
    let with_choices = tables.questions.iter().filter(|question| !question.others.is_empty());
    let place = |it: &crate::board::effects::QuizQuestion| {
        crate::export::leaflet::choices(it).iter().position(|&one| one == it.answer)
    };
    assert!(std::collections::BTreeSet::from_iter(with_choices.map(place)).len() >= 3);
}

#[test]
fn the_teachers_figures_are_the_engines() {
    let classic = shown(&kit_of(&board("classic players=3 turn_seconds=20"), None));
    let odds = crate::board::arbitrary::odds("classic");
    let race = odds.race(&[0; 3]).unwrap();
    let most = odds.rounds(&[0; 3], crate::Until::Count(200)).unwrap().quantile(0.9).unwrap();
    let (minutes, rounds) = (race.mean_total_turns / 3.0, race.mean_rounds);
    let length = format!("With 3 playing: about {minutes:.0} minutes, in {rounds:.0} rounds.");
    let odds = format!("and {:.0}%. Nine games in ten end by round {most}.", 100.0 * race.wins[2]);
    assert!(classic.contains(&length) && classic.contains(&odds), "{classic}");
    assert!(classic.contains("With 2 playing, the chances to win, in order of play: 51% and 49%."));
}

#[test]
fn every_die_is_a_cube_with_its_own_chances_or_a_spinner() {
    for (description, wanted) in [
        (
            "blank die=1,2",
            "The die Cut round the outside, fold along every line, and glue the grey flaps inside. tails tails tails heads heads heads For",
        ),
        ("blank die=0,7,9 weights=1,2,3", "inside. 0 7 7 9. 9. 9. For"),
        ("blank die=4", "flick it round. 1 2 3 4 For"),
        ("blank die=99", "This one has too many faces for paper."),
    ] {
        let shown = shown(&kit_of(&board(description), None));
        assert!(shown.contains(wanted), "{shown}");
    }
}

#[test]
fn a_sign_stays_on_the_left_of_its_number() {
    let html = kit_of(&board("blank die=-1,2,3 goal=9"), None);
    assert!(html.contains("marked <bdi dir=\"ltr\">-1</bdi>, 2 and 3 and"));
}

#[test]
fn a_users_words_stay_text() {
    let odd = "</style></svg><script>&amp;";
    let text = format!(
        "goal = 9\nname = '{odd}'\ndescription = '{odd}'\n[dice]\n'<i>' = 3\nb = 4\n\
         [effects]\n3 = {{ draw = '{odd}' }}\n4 = {{ right = {{}} }}\n\
         [labels]\n2 = {{ name = '{odd}', text = '{odd}', emoji = '<i' }}\n\
         [words]\nstart = '{odd}'\nland_on = '{odd}'\nposter_how = '{odd}'\ncounters = '{odd}'\n\
         [[decks.'{odd}']]\ntext = '{odd}'\n\
         [[questions]]\nask = '{odd}'\nanswer = '{odd}'\nothers = ['<i>']"
    );
    let html = kit_of(&text.parse().unwrap(), Some("2x2"));
    assert!(!html.contains("<script") && !html.contains("<i"));
    assert!(shown(&html).matches(odd).count() >= 15);
}

#[test]
fn every_label_of_a_built_in_board_is_on_it_or_listed() {
    for board in builtin::names().into_iter().map(board) {
        let shown = shown(&kit_of(&board, None));
        for label in board.labels.values() {
            assert!(shown.contains(&label.name) && shown.contains(&label.text), "{label:?}");
        }
    }
}

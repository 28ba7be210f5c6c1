//! The page to play on, and labels in pictures.

use crate::Place;

fn pdf(place: &Place, arguments: &str) -> String {
    place.out(&format!("draw board {arguments} -o page.pdf"));
    String::from_utf8_lossy(&std::fs::read(place.path().join("page.pdf")).unwrap()).into()
}

/// Each page's width and height in whole points.
fn pages(pdf: &str) -> Vec<[u32; 2]> {
    let size = |rest: &str| {
        let numbers: Vec<f64> = rest
            .split(['[', ']'])
            .nth(1)
            .unwrap()
            .split(' ')
            .map(|number| number.parse().unwrap())
            .collect();
        [numbers[2], numbers[3]].map(|points| points.round() as u32)
    };
    pdf.split("/MediaBox").skip(1).map(size).collect()
}

#[test]
fn each_paper_has_its_size_and_every_built_in_board_one_page() {
    let place = Place::new();
    assert_eq!(pages(&pdf(&place, "virtues --paper letter")), [[612, 792]]);
    assert_eq!(pages(&pdf(&place, "virtues --paper A3")), [[842, 1191]]);
    for board in place.json("boards")["boards"].as_array().unwrap() {
        let name = board["name"].as_str().unwrap();
        // Its answers have a page of their own.
        assert_eq!(
            pages(&pdf(&place, name)),
            vec![[595, 842]; if name == "tables" { 2 } else { 1 }]
        );
    }
}

#[test]
fn many_texts_go_on_to_further_pages() {
    let place = Place::new();
    let labels: String = (1..=60)
        .map(|square| format!("{square} = {{ text = \"{}\" }}\n", "Name three rivers. ".repeat(9)))
        .collect();
    place.write("quiz.toml", format!("goal = 64\n[labels]\n{labels}"));
    assert_eq!(pages(&pdf(&place, "quiz.toml")).len(), 3);
}

#[test]
fn what_cannot_be_printed_is_refused() {
    let place = Place::new();
    place.refuses("draw board blank --goal 2500 -o x.pdf", 1, "too small to play on");
    place.refuses("draw heat -o x.pdf", 1, "only with `draw board`");
    place.refuses("draw board -o x.svg --paper a3", 1, "only with a file that ends in .pdf");
    place.refuses("draw board -o x.pdf --poster 2x2", 1, "only with a kit");
    place.refuses("draw board -o x.html --poster 9x1", 2, "the limit is 8 sheets");
    place.refuses("draw board -o x.html --poster big", 2, "as in 2x2");
    place.refuses("draw board -o x.html --theme mono", 1, "a terminal's own colours");
    place.refuses("draw spy -o x.svg --theme dark", 1, "colours of its own");
    place.refuses("draw board blank --goal 2500 -o x.html", 1, "`--poster`");
    place.out("draw board blank --goal 2500 -o x.html --poster 3x2");
    let cards = "[[decks.a]]\ntext = 'Hello'\ncopies = 1000\n".repeat(4);
    place.write("many.toml", format!("goal = 9\n[effects]\n3 = {{ draw = 'a' }}\n{cards}"));
    place.refuses("draw board many.toml -o x.html", 1, "3,000 cards");
}

#[test]
fn labels_stay_text() {
    let place = Place::new();
    place.write(
        "odd.toml",
        "goal = 9\n[labels]\n3 = \"<b>&\\u001b\"\n4 = { name = \"=1+1\", text = \"善\" }",
    );
    place.out("draw board odd.toml -o odd.svg");
    assert!(place.read("odd.svg").contains("&lt;b&gt;&amp;\u{fffd}"));
    assert!(place.out("analyze odd.toml --format csv").contains("'=1+1"));
    assert!(place.run("draw board odd.toml -o odd.pdf").err.contains("blanks in `善`; a kit"));
}

#[test]
fn a_long_description_takes_no_room_from_the_board_or_the_rules() {
    let place = Place::new();
    let long = "All about this game. ".repeat(95);
    place.write(
        "long.toml",
        format!("goal = 100\nname = '{}'\ndescription = '{long}'", &long[..200]),
    );
    assert_eq!(pages(&pdf(&place, "long.toml")).len(), 1);
    place.out("draw board long.toml -o long.html");
    let kit = place.read("long.html");
    assert!(kit.find("How to play").unwrap() < kit.find(long.trim()).unwrap());
}

#[test]
fn a_boards_words_are_listed_whole_and_a_missing_one_is_named() {
    let place = Place::new();
    let spanish = include_str!("../languages/es.toml");
    place.write("es.toml", spanish);
    assert_eq!(place.run("draw board es.toml -o es.html --poster 2x2").err, "");
    place.write("again.toml", place.out("words es.toml"));
    assert_eq!(place.out("show again.toml"), place.out("show es.toml"));

    let warning = place.run("draw board es.toml -o es.html --bump").err;
    assert!(warning.contains("still in English: `bump`;"), "{warning}");
    place.write("half.toml", place.out("words es.toml --bump"));
    assert_eq!(place.run("draw board half.toml -o es.html").err, warning);
    assert!(place.out("generate es.toml --mean 20 --tolerance 1").contains("¡Lávate las manos!"));
    assert!(place.out("words es.toml --bump").contains("\nbump = \"Land on a rival"));

    // Every phrase, as it is printed, is read back and changes nothing.
    place.write("all.toml", place.out("words goose --all"));
    place.out("draw board goose -o one.html");
    place.out("draw board all.toml -o other.html");
    assert_eq!(place.read("one.html"), place.read("other.html"));
}

#[test]
fn a_theme_takes_the_place_of_the_boards_colours_but_not_of_a_squares() {
    let place = Place::new();
    let text = "goal = 9\ncolours = { squares = '#abcdef' }\nlabels = { 3 = { color = 'Teal' } }";
    place.write("own.toml", text);
    for (flags, has_own) in [("", true), (" --theme dark", false)] {
        for file in ["own.svg", "own.html"] {
            place.out(&format!("draw board own.toml -o {file}{flags}"));
            assert_eq!(place.read(file).contains("#abcdef"), has_own);
            assert!(place.read(file).contains("#008080"));
        }
    }
}

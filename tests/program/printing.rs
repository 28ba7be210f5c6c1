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
    assert!(place.run("draw board odd.toml -o odd.pdf").err.contains("has no 善"));
}

//! The manual's examples.
//!
//! A `toml` or `python` block whose first line is `# NAME` is a file, and a `csv` block is the first
//! `.csv` file that its page names. In a `console` block, each command must
//! print the lines below it, in order, perhaps among others.

use crate::{Place, repository};

#[test]
fn every_example_prints_what_the_manual_says() {
    let pages = std::fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in pages
        .chain([repository("README.md")])
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
    {
        let place = Place::new();
        let text = std::fs::read_to_string(&page).unwrap();
        for (language, block) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            if let Some(name) = block
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .filter(|_| ["toml", "python"].contains(&language))
            {
                place.write(name, block);
            }
            if language == "csv" {
                place.write(
                    text.split([' ', '`']).find(|word| word.ends_with(".csv")).unwrap(),
                    block,
                );
            }
            for example in block.split("$ ladders ").skip(1).filter(|_| language == "console") {
                run(&place, example);
                examples += 1;
            }
        }
    }
    assert!(examples > 15);
}

fn run(place: &Place, example: &str) {
    let (command, expected) = example.split_once('\n').unwrap();
    let (arguments, file) = command.split_once(" > ").unzip();
    let ran = place.run(arguments.unwrap_or(command));
    if let Some(file) = file {
        place.write(file, &ran.out);
    }
    let printed = ran.err + &ran.out;
    assert_eq!(ran.status != 0, expected.contains("error"), "{command}: {printed}");
    let mut lines = printed.lines();
    for line in expected.lines().filter(|line| !["", "…"].contains(line)) {
        assert!(
            lines.any(|printed| printed == line),
            "`{command}` did not print `{line}`:\n{printed}"
        );
    }
}

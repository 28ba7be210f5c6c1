//! Lessons as pages that need no program and no network, and their index.

use super::html::{self, escaped};
use super::picture::panel::Panel;
use crate::base::text::joined;
use crate::study::Exhibit;
use crate::study::lesson::{Answer, Lesson, Listing, Quiz, Slide, sentence};

const STYLE: &str = include_str!("../../assets/lesson/style.css");
const SCRIPT: &str = include_str!("../../assets/lesson/script.js");
pub const INDEX: &str = "index.html";
const COURSE: &str = "Markov chains";

/// Draws an exhibit after each of some numbers of steps, with its figures hidden or not.
pub type Draw<'a> = &'a dyn Fn(&Exhibit, &[u32], bool) -> Vec<Panel>;

/// A lesson's place among others.
pub struct Neighbours<'a> {
    pub has_index: bool,
    /// The next one's file and title.
    pub next: Option<(&'a str, &'a str)>,
}

pub fn page(lesson: &Lesson, neighbours: &Neighbours, draw: Draw) -> String {
    let title = escaped(&lesson.title);
    let mut links = String::new();
    if neighbours.has_index {
        links += &format!("<a href=\"{INDEX}\">All lessons</a>");
    }
    let mut body = format!(
        "<nav>{links}<button id=\"all\">Show every answer</button></nav>\n<h1 dir=\"auto\">{title}</h1>\n"
    );
    for (number, step) in (1..).zip(&lesson.steps) {
        body += &section(step, number, lesson.steps.len(), draw);
    }
    if let Some((file, title)) = neighbours.next {
        links += &format!("<a href=\"{}\">Next: {}</a>", escaped(file), escaped(title));
    }
    body += &format!("<nav>{links}</nav>\n<script>{SCRIPT}</script>\n");
    html::page("en", &title, STYLE, &body)
}

/// `files` has the name of each lesson's page.
pub fn index(listings: &[Listing], files: &[String]) -> String {
    let mut body = format!("<h1>{COURSE}</h1>\n");
    for (place, (listing, file)) in listings.iter().zip(files).enumerate() {
        if let Some(heading) = listing.new_heading(&listings[..place]) {
            body += &format!("<h2>{heading}</h2>\n");
        }
        let minutes = listing.minutes.map(|minutes| format!("{minutes} min")).unwrap_or_default();
        body += &format!(
            "<a class=\"lesson\" href=\"{}\"><bdi>{}</bdi> <small>{minutes}</small></a>\n",
            escaped(file),
            escaped(&listing.title)
        );
    }
    html::page("en", COURSE, STYLE, &body)
}

fn section(step: &Slide, number: usize, count: usize, draw: Draw) -> String {
    let panels = |counts: &[u32], hidden| {
        step.exhibit.as_ref().map_or(Vec::new(), |exhibit| draw(exhibit, counts, hidden))
    };
    let title = step.title.as_deref().map(escaped).unwrap_or_default();
    let words = format!(
        "<h2><small>{number} of {count}</small> <bdi>{title}</bdi></h2>\n{}",
        paragraph("text", &escaped(&step.text))
    );
    let last = panels(&step.stills, step.hides.unwrap_or(false));
    let Some(quiz) = &step.question else {
        let figures = figures("", &last, &[]);
        return format!("<section id=\"{number}\">\n{words}{figures}</section>\n");
    };
    // A run would give the answer away, so the question has the view as the screen opens it.
    let first = panels(&[0], step.hides.unwrap_or(true));
    let solution = quiz.solution().map(|it| format!("<b>Answer: {}</b> ", escaped(&sentence(it))));
    let reveal = solution.unwrap_or_default() + &escaped(&quiz.reveal);
    let answer = format!("{}{}", paragraph("reveal", &reveal), figures("", &last, &first));
    format!(
        "<section id=\"{number}\">\n{words}{}{}{}<div class=\"after\">\n{answer}</div>\n</section>\n",
        figures(" before", &first, &[]),
        paragraph("question", &escaped(&quiz.text)),
        form(quiz),
    )
}

/// `words` are HTML already. Lines that are indented may be meant to stand in columns.
fn paragraph(class: &str, words: &str) -> String {
    let line = |line: &str| {
        if line.starts_with(' ') || line.contains("   ") {
            format!("<code>{line}</code>")
        } else {
            line.into()
        }
    };
    format!("<p class=\"{class}\" dir=\"auto\">{}</p>\n", joined(words.lines().map(line), "\n"))
}

/// Each different one once. Those that the reader has just `seen` are for paper, where nothing is asked.
fn figures(class: &str, panels: &[Panel], seen: &[Panel]) -> String {
    let mut figures = String::new();
    for (place, panel) in panels.iter().enumerate() {
        let is_in = |others: &[Panel]| others.iter().any(|other| other.svg == panel.svg);
        let Some(svg) = panel.svg.as_ref().filter(|_| !is_in(&panels[..place])) else {
            continue;
        };
        let class = if is_in(seen) { " class=\"seen\"" } else { "" };
        let caption =
            joined(panel.words.iter().map(|it| format!("<bdi>{}</bdi>", escaped(it))), " ");
        figures += &format!("<figure{class}><figcaption>{caption}</figcaption>\n{svg}</figure>\n");
    }
    format!("<div class=\"figures{class}\">\n{figures}</div>\n")
}

fn form(quiz: &Quiz) -> String {
    let fields = match &quiz.answer {
        Answer::Figure(figure) => format!(
            "<input aria-label=\"Your guess\" placeholder=\"Your guess\" autocomplete=\"off\" \
             data-text=\"{}\" data-value=\"{:e}\"><button>Check</button>",
            escaped(&figure.text),
            figure.value
        ),
        Answer::Choice(choices, right) => {
            let button = |(place, choice): (usize, &String)| {
                let verdict = if place == *right { "right" } else { "wrong" };
                format!(
                    "<button class=\"choice\" value=\"{verdict}\" dir=\"auto\">{}</button>",
                    escaped(choice)
                )
            };
            joined(choices.iter().enumerate().map(button), "")
        }
        Answer::Told => String::new(),
    };
    format!("<form>{fields}<button value=\"show\">Show me</button><output></output></form>\n")
}

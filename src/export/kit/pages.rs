//! The two pages of words: one for the players, and one for the teacher.

use super::{section, tag};
use crate::Odds;
use crate::board::Square;
use crate::board::label::Label;
use crate::board::words::{Phrase, Voice};
use crate::export::html::escaped;
use crate::export::leaflet::{self, Paragraph, Section};

pub fn rules(odds: &Odds, voice: &Voice, cramped: &[Square]) -> String {
    let board = voice.board;
    let mut body = header(&board.name, leaflet::subtitle(board));
    body += &listed("rules", leaflet::rules(odds, voice));
    let squares = leaflet::listed_squares(board, cramped);
    if !squares.is_empty() {
        body += &tag("h2", &voice.word(Phrase::TheSquares));
        body += "<ul class=\"squares\">\n";
        for square in squares {
            let Label { name, text, emoji, .. } = &board.labels[&square];
            let [name, text] = [tag("h3", name), tag("p", text)];
            let emoji = escaped(emoji);
            body +=
                &format!("<li><b>{square}</b><div>{name}{text}</div><span>{emoji}</span></li>\n");
        }
        body += "</ul>\n";
    }
    body.extend(leaflet::about(voice).map(|about| listed("plain", about)));
    section(voice, "words", &body)
}

pub fn for_the_teacher(odds: &Odds, voice: &Voice) -> String {
    let games = leaflet::games(odds);
    let figures = [leaflet::length(odds, &games, voice), leaflet::chances(odds, &games, voice)];
    let mut body = header(&voice.word(Phrase::ForTheTeacher), &voice.board.name);
    body += &format!("<aside>{}</aside>\n", figures.map(|it| listed("plain", it)).concat());
    if !voice.board.questions.is_empty() {
        body += &tag("h2", &voice.word(Phrase::TheAnswers));
        body += "<ul class=\"answers\">\n";
        for (number, question) in (1_u32..).zip(&voice.board.questions) {
            let [ask, answer] = [tag("p", &question.ask), tag("h3", &question.answer)];
            body += &format!("<li><b>{number}</b><div>{ask}{answer}</div></li>\n");
        }
        body += "</ul>\n";
    }
    section(voice, "words", &body)
}

fn header(title: &str, line: &str) -> String {
    let class = if title.chars().count() > 40 { " class=\"long\"" } else { "" };
    format!("<header{class}>{}{}</header>\n", tag("h1", title), tag("p", line))
}

/// It is in the board's own phrases, and so runs the way that the page does.
fn listed(class: &str, Section { heading, paragraphs }: Section) -> String {
    if paragraphs.is_empty() {
        return String::new();
    }
    let item =
        |Paragraph { words, .. }: &Paragraph| format!("<li>{}</li>\n", with_signs_kept(words));
    let items: String = paragraphs.iter().map(item).collect();
    format!("<div>{}\n<ul class=\"{class}\">\n{items}</ul></div>\n", tag("h2", &heading))
}

/// As HTML in which a number's sign stays on its left, even among words that run from right to left.
fn with_signs_kept(words: &str) -> String {
    let mut html = String::new();
    let mut rest = words;
    while let Some(sign) = rest.find(['-', '+']) {
        let (before, signed) = rest.split_at(sign);
        let digits = signed[1..].bytes().take_while(u8::is_ascii_digit).count();
        let (number, after) = signed.split_at(1 + digits);
        let is_signed = digits > 0 && !before.ends_with(|last: char| last.is_ascii_alphanumeric());
        html += &escaped(before);
        html += &if is_signed { format!("<bdi dir=\"ltr\">{number}</bdi>") } else { number.into() };
        rest = after;
    }
    html + &escaped(rest)
}

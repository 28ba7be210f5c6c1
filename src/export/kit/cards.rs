//! The cards and the questions, to cut out. Each kind has the sign and the rim that its squares have.

use super::{section, tag};
use crate::Result;
use crate::base::limits::KIT_CARDS;
use crate::board::words::{Phrase, Voice};
use crate::draw::art::{self, Drawing, Paint};
use crate::draw::scene::{Area, Emblem, Point};
use crate::draw::theme::{Theme, WHITE, blend};
use crate::export::leaflet;
use crate::export::picture::Picture;

/// In characters: past each of these, a card's letters get smaller.
const CROWDED: [usize; 2] = [110, 220];

/// Each deck and then the questions, if there are any.
pub fn cut_out(voice: &Voice, theme: &Theme) -> Result<String> {
    let board = voice.board;
    let copies = board.decks.values().flatten().map(|card| f64::from(card.copies));
    KIT_CARDS.check(copies.sum::<f64>() + board.questions.len() as f64)?;
    let mut html = String::new();
    for (name, cards) in &board.decks {
        let pack = Pack::new(Emblem::Card, theme)?;
        let mut faces = String::new();
        for card in cards {
            let act = voice.card_act(card);
            let length = card.text.chars().count() + act.chars().count();
            let words = tag("p", &card.text) + &tag("strong", &act);
            faces += &pack.face(&voice.deck(name), &words, length).repeat(card.copies as usize);
        }
        html += &pack.laid_out("deck", &faces);
    }
    if !board.questions.is_empty() {
        let pack = Pack::new(Emblem::Question, theme)?;
        let mut faces = String::new();
        for (number, question) in (1_u32..).zip(&board.questions) {
            let choices = leaflet::choices(question);
            // A choice takes a line, however short it is.
            let lines: usize = choices.iter().map(|choice| choice.chars().count().max(20)).sum();
            let choices: String =
                choices.iter().map(|choice| format!("<li>{}</li>", tag("span", choice))).collect();
            let words = format!("{}<ul>{choices}</ul>", tag("p", &question.ask));
            let heading = voice.say(Phrase::Question, &[&number]);
            faces += &pack.face(&heading, &words, question.ask.chars().count() + lines);
        }
        html += &pack.laid_out("questions", &faces);
    }
    Ok(if html.is_empty() { html } else { section(voice, "cards", &html) })
}

/// What all the cards of one kind share.
struct Pack {
    ink: Paint,
    wash: Paint,
    sign: String,
}

impl Pack {
    fn new(emblem: Emblem, theme: &Theme) -> Result<Self> {
        let wash = blend(WHITE, Paint::from(emblem.color(theme)).color(), 0.16);
        let ink = Paint::from(Theme::paper()?.legible(emblem.color(theme), wash));
        let area = Area { corner: Point::zeros(), size: Point::repeat(40.0) };
        let mut sign = Drawing::default();
        art::emblem(&mut sign, emblem, area, Point::x(), ink, wash.into());
        Ok(Self { ink, wash: wash.into(), sign: Picture::of(sign, area.size).svg() })
    }

    /// `length` is that of its `words`, in characters.
    fn face(&self, heading: &str, words: &str, length: usize) -> String {
        let crowding = CROWDED.iter().filter(|&&most| length > most).count();
        let heading = tag("span", heading);
        format!(
            "<li class=\"size{crowding}\"><div><h3>{}{heading}</h3>{words}</div></li>\n",
            self.sign
        )
    }

    fn laid_out(&self, class: &str, faces: &str) -> String {
        let [ink, wash] = [self.ink, self.wash].map(Paint::css);
        format!("<ul class=\"{class}\" style=\"--ink:{ink};--wash:{wash}\">\n{faces}</ul>\n")
    }
}

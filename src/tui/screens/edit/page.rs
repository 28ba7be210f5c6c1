//! One of those forms while it is open: its keys, and how it is drawn.

use ratatui::layout::Rect;

use super::Editor;
use super::fields::{Field, Page};
use super::keys::Action;
use crate::base::named::cycled;
use crate::base::text::clip;
use crate::board::Square;
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;
use crate::tui::paint::Painter;
use crate::tui::widgets::house_rules::draw_row;

#[derive(Clone)]
pub enum PageAction {
    Arrow(i32, i32),
    Pick(usize),
    Type,
    Set(String),
}

pub struct OpenPage {
    pub page: Page,
    pub fields: Vec<Field>,
    /// It can lie beyond the fields, while a board that has more of them is solved.
    row: usize,
}

impl OpenPage {
    fn chosen(&self) -> usize {
        self.row.min(self.fields.len() - 1)
    }

    pub fn hint(&self) -> &'static str {
        self.fields[self.chosen()].hint
    }

    pub fn draw(&self, painter: &mut Painter, panel: Rect, cursor: Square) {
        let area = painter.panel(panel, &self.page.title(cursor), "Esc");
        for (index, line) in painter.list_rows(area, self.chosen(), self.fields.len()) {
            let field = &self.fields[index];
            let label = format!(" {}", clip(&field.label, 14));
            draw_row(painter, line, label.into(), &field.value, index == self.chosen());
        }
    }
}

impl Editor {
    pub(super) fn open_page(&mut self, page: Page) {
        self.page = Some(OpenPage { page, fields: page.fields(self.board(), self.cursor), row: 0 });
    }

    pub(super) fn act_on_page(&mut self, action: PageAction, context: &mut Context) {
        let Some(open) = &mut self.page else { return };
        let chosen = open.chosen();
        let field = &open.fields[chosen];
        let turned = |step| {
            let present = field.choices.iter().position(|&choice| choice == field.value)?;
            Some(field.choices[cycled(present, step, field.choices.len())].to_owned())
        };
        let typed = match action {
            PageAction::Arrow(0, down) => {
                return open.row = cycled(chosen, down, open.fields.len());
            }
            PageAction::Pick(index) if index != chosen => return open.row = index,
            PageAction::Arrow(right, _) => turned(right),
            PageAction::Type | PageAction::Pick(_) => turned(1),
            PageAction::Set(text) => Some(text),
        };
        let ask = |text| {
            let set = |text| Action::OnPage(PageAction::Set(text));
            Dialog::prompt(field.label.trim_start_matches(['+', ' ']), field.hint, text, set)
        };
        let Some(text) = typed else { return self.dialog = ask(field.value.clone()) };
        let mut draft = self.open.odds.board().draft();
        let outcome = if field.value == text { Ok(()) } else { (field.set)(&mut draft, &text) };
        match outcome {
            Ok(()) => {
                // Cards and questions are filled in from the top down.
                open.row = chosen + usize::from(!open.page.is_small());
                self.opens_next_field = field.leads_on && field.value != text;
                self.change(context, |own| *own = draft);
                self.open_next_field(context);
            }
            Err(fault) => {
                context.say(format!("Not changed: {}.", fault.message));
                self.dialog = ask(text).map(Dialog::for_mending);
            }
        }
    }

    /// It waits for the changed board, which has that field.
    pub(super) fn open_next_field(&mut self, context: &mut Context) {
        if self.coming.is_none() && std::mem::take(&mut self.opens_next_field) {
            self.act_on_page(PageAction::Type, context);
        }
    }
}

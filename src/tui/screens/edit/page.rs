//! One of those forms while it is open: its keys, and how it is drawn.

use ratatui::layout::Rect;

use super::Editor;
use super::fields::Field;
use super::keys::Action;
use crate::base::named::cycled;
use crate::base::text::clip;
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;
use crate::tui::paint::{Click, Painter, row, window};
use crate::tui::widgets::house_rules::draw_row;

#[derive(Clone)]
pub enum PageAction {
    Arrow(i32, i32),
    Pick(usize),
    Type,
    Set(String),
}

impl Editor {
    /// Those of the open page, and the place of the chosen one.
    pub(super) fn fields(&self) -> Option<(Vec<Field>, usize)> {
        let (page, chosen) = self.page?;
        let fields = page.fields(self.board(), self.cursor);
        let chosen = chosen.min(fields.len() - 1);
        Some((fields, chosen))
    }

    pub(super) fn act_on_page(&mut self, action: PageAction, context: &mut Context) {
        let (Some((page, _)), Some((fields, chosen))) = (self.page, self.fields()) else { return };
        let field = &fields[chosen];
        let turned = |step| {
            let present = field.choices.iter().position(|&choice| choice == field.value)?;
            Some(field.choices[cycled(present, step, field.choices.len())].to_owned())
        };
        let typed = match action {
            PageAction::Arrow(0, down) => {
                return self.page = Some((page, cycled(chosen, down, fields.len())));
            }
            PageAction::Pick(index) if index != chosen => return self.page = Some((page, index)),
            PageAction::Arrow(right, _) => turned(right),
            PageAction::Type | PageAction::Pick(_) => turned(1),
            PageAction::Set(text) => Some(text),
        };
        let ask = |text| {
            let set = |text| Action::OnPage(PageAction::Set(text));
            Dialog::prompt(field.label.trim_start_matches(['+', ' ']), field.hint, text, set)
        };
        let Some(text) = typed else { return self.dialog = ask(field.value.clone()) };
        let mut draft = self.board().draft();
        let outcome = if field.value == text { Ok(()) } else { (field.set)(&mut draft, &text) };
        match outcome {
            Ok(()) => {
                self.change(context, |own| *own = draft);
                // Cards and questions are filled in from the top down.
                self.page = Some((page, chosen + usize::from(!page.is_small())));
                self.opens_next_field = field.leads_on && field.value != text;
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

    pub(super) fn draw_page(&self, painter: &mut Painter, panel: Rect) {
        let (Some((page, _)), Some((fields, chosen))) = (self.page, self.fields()) else { return };
        let area = painter.panel(panel, &page.title(self.cursor), "Esc");
        let first = window(chosen, fields.len(), area.height.into());
        for (index, field) in fields.iter().enumerate().skip(first).take(area.height.into()) {
            let line = row(area, index - first);
            draw_row(
                painter,
                line,
                format!(" {}", clip(&field.label, 14)).into(),
                &field.value,
                index == chosen,
            );
            painter.target(line, Click::Row(index));
        }
    }
}

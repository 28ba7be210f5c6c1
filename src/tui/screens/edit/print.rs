//! The key that prints: it writes a kit beside the board's file, and offers to open it.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::Editor;
use super::keys::Action;
use crate::base::text::printable;
use crate::draw::theme::Theme;
use crate::export::kit::{self, MARK, Order};
use crate::play::store;
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;

#[derive(Clone)]
pub struct Kit {
    html: String,
    warning: Option<String>,
}

impl Editor {
    pub(super) fn print(&mut self, context: &mut Context) {
        context.say("Making the kit…");
        self.printing = Some(context.worker.ask(&self.open.odds, |odds, _| {
            let html = kit::kit(odds, &Theme::paper()?, Order::default())?;
            Ok(Kit { html, warning: kit::still_english(odds) })
        }));
    }

    pub(super) fn store_kit(&mut self, context: &mut Context) {
        let Some(task) = self.printing.take_if(|task| task.is_done()) else { return };
        context.notice = None;
        let Some(Kit { html, warning }) = context.solved(&task) else { return };
        let path = kit_path(&self.meant_for(context));
        if let Err(error) = store::write(&path, html) {
            return context.say(format!("The kit was not written: {}", error.brief()));
        }
        let place =
            printable(&std::path::absolute(&path).unwrap_or(path.clone()).to_string_lossy());
        let warning = warning.map(|warning| format!(" Warning: {warning}.")).unwrap_or_default();
        let question =
            format!("The kit is in {place}.{warning} Open it in your browser, to print it?");
        self.dialog = Dialog::ask("Print", question, Action::Browse(path));
    }
}

/// It takes the place of an earlier kit, but never of another file.
fn kit_path(board: &Path) -> PathBuf {
    let stem = format!("{}-kit", store::stem(board));
    let usual = board.with_file_name(format!("{stem}.html"));
    let mut head = Vec::new();
    let _ = std::fs::File::open(&usual).and_then(|file| file.take(32_000).read_to_end(&mut head));
    if String::from_utf8_lossy(&head).contains(MARK) {
        usual
    } else {
        store::unused_file(&board.with_file_name(""), &stem, "html")
    }
}

pub(super) fn browse(kit: &Path, context: &mut Context) {
    let opened = std::path::absolute(kit).and_then(open::that_detached);
    let kit = printable(&kit.to_string_lossy());
    context.say(match opened {
        Ok(()) => format!("Print it from your browser. If none opens, open {kit} in one."),
        Err(_) => format!("No browser was found. Open {kit} in one, and print it from there."),
    });
}

//! Changes that come into the editor only if they are named and wanted: those of one run, and work
//! that a closed window left unsaved.

use std::path::PathBuf;
use std::sync::Arc;

use super::keys::Action;
use super::{Change, Editor};
use crate::base::source::Source;
use crate::base::text::list;
use crate::board::Board;
use crate::board::odds::check::Winnable;
use crate::play::store;
use crate::play::store::unsaved::Unsaved;
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;

#[derive(Clone)]
pub struct Proposal {
    board: Arc<Board>,
    /// Where it was kept, if it is unsaved work.
    kept_in: Option<PathBuf>,
}

impl Editor {
    /// Where flags or house rules changed the game's board, goes back to the file's own.
    pub(super) fn set_aside_changes_for_the_run(&mut self, context: &mut Context) {
        let own = Winnable::read((*self.file.source).clone());
        if own.as_ref().is_ok_and(|own| own.board() == self.board()) {
            return;
        }
        let board = Arc::new(self.board().clone());
        // Until its own board is shown, the file is not the editor's to write over.
        let shown = Arc::new(Source::new(&board.name, board.to_string()));
        let source = std::mem::replace(&mut self.file.source, shown);
        self.offers.push(Proposal { board, kept_in: None });
        if own.is_ok() {
            self.go_to(own, Change::Open(source), context);
        }
    }

    pub(super) fn find_unsaved_work(&mut self, context: &Context) {
        let file = self.meant_for(context);
        for (path, unsaved) in context.home.unsaved_boards() {
            if unsaved.is_for(&file)
                && let Ok(board) = unsaved.board.parse()
            {
                self.offers.push(Proposal { board: Arc::new(board), kept_in: Some(path) });
            }
        }
    }

    /// Asks about the next offer, once nothing else is going on.
    pub(super) fn make_offer(&mut self) {
        while self.dialog.is_none()
            && self.coming.is_none()
            && let Some(offer) = self.offers.pop()
        {
            let changes = list(self.board().differences(&offer.board), "and");
            if changes.is_empty() {
                offer.decline();
                continue;
            }
            let (title, question) = match offer.kept_in {
                Some(_) => (
                    "Unsaved work",
                    format!(
                        "Last time, you left work that {changes}. Bring it back? If not, it is thrown away."
                    ),
                ),
                None => (
                    "Changes for this run",
                    format!(
                        "This run {changes}. Make these changes here too, so that they are saved with the board?"
                    ),
                ),
            };
            let [yes, no] = [Action::Accept, Action::Decline].map(|answer| answer(offer.clone()));
            self.dialog = Dialog::choose(title, question, yes, no);
        }
    }

    pub(super) fn accept(&mut self, offer: Proposal, context: &mut Context) {
        if let Some(path) = offer.kept_in {
            self.forget_unsaved_work();
            self.kept_in = path;
        }
        self.go_to(Winnable::new(offer.board.draft()), Change::Edit, context);
    }

    /// The board's file, or the one that it would get.
    pub(super) fn meant_for(&self, context: &Context) -> PathBuf {
        let new = || self.file.destination(self.saved.odds.board(), &context.home);
        self.file.path.clone().unwrap_or_else(new)
    }

    pub(super) fn keep_unsaved_work(&self, context: &mut Context) {
        if self.has_unsaved_work() {
            let kept = Unsaved::keep(&self.kept_in, &self.meant_for(context), self.board());
            context.stored("A spare copy of this board", kept);
        } else {
            self.forget_unsaved_work();
        }
    }

    pub fn forget_unsaved_work(&self) {
        // At worst it is offered once more.
        let _ = store::delete(&self.kept_in);
    }
}

impl Proposal {
    pub fn decline(&self) {
        if let Some(path) = &self.kept_in {
            let _ = store::delete(path);
        }
    }
}

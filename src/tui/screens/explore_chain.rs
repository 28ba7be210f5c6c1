//! Looking at any Markov chain, view by view, while its file is edited elsewhere.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use crate::base::named::Named;
use crate::base::text::clip;
use crate::study::lesson::{ChainExhibit, ChainView};
use crate::tui::chain_lab::{ChainAction, ChainLab};
use crate::tui::context::{Context, Request};
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, bind};
use crate::tui::launch::{ChainFile, OpenChain};
use crate::tui::paint::{Click, Painter};
use crate::tui::screen::{Controls, Screen};
use crate::tui::watch::Watch;
use crate::tui::widgets::tabs;
use crate::tui::worker::Worker;

pub struct ExploreChain {
    lab: ChainLab,
    file: Option<(ChainFile, Watch)>,
    /// Why the file, as it now stands, is not what is shown.
    fault: Option<String>,
    /// Whether it was made from the board in Explore, to which it can go back.
    pub is_looped: bool,
    dialog: Option<Dialog<Action>>,
}

impl ExploreChain {
    pub fn new(OpenChain { chain, file }: OpenChain, is_looped: bool, worker: &Worker) -> Self {
        let file = file.map(|file| (file, Watch::new(worker.waker())));
        Self {
            lab: ChainLab::new(ChainExhibit::of(chain), worker),
            file,
            fault: None,
            is_looped,
            dialog: None,
        }
    }

    fn follow_file(&mut self, context: &mut Context) {
        let Some((file, watch)) = &mut self.file else { return };
        let Some(read) = watch.was_touched(&file.path).then(|| file.read_again()).flatten() else {
            return;
        };
        self.fault = read.as_ref().err().map(crate::Error::brief);
        if let Ok((chain, warning)) = read {
            self.lab = ChainLab::new(self.lab.exhibit.on(chain.into()), &context.worker);
            context.say(warning.unwrap_or("The file changed, and was read again.".into()));
        } else {
            context.notice = None;
        }
    }
}

#[derive(Clone)]
pub enum Action {
    Lab(ChainAction),
    Show(ChainView),
    Hide,
    Unloop,
}

impl Controls for ExploreChain {
    type Action = Action;

    fn bindings(&self) -> Vec<Binding<Action>> {
        let views: Vec<_> = ChainView::all().map(Action::Show).collect();
        let steps = [1, -1].map(|by| Action::Lab(ChainAction::Step(by)));
        let back =
            self.is_looped.then(|| bind("o", &[Action::Unloop], "board", "back to the board"));
        let own = [
            bind("m", &[Action::Hide], "hide", ""),
            bind("Space Backspace", &steps, "", "step forwards, or back"),
            bind("1 2 3 4 5 6 7 8", &views, "", "choose a view"),
            bind("v", &[Action::Show(self.lab.exhibit.view.cycled(1))], "", "the next view"),
        ];
        let mut bindings = self.lab.bindings(Action::Lab);
        bindings.splice(bindings.len() - 1..bindings.len() - 1, back.into_iter().chain(own));
        bindings
    }

    fn clicked(&self, click: Click) -> Option<Action> {
        match click {
            Click::Tab(index) => ChainView::all().nth(index).map(Action::Show),
            other => ChainLab::clicked(other).map(Action::Lab),
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Lab(action) => self.lab.act(action, context),
            Action::Show(view) => self.lab.change(&context.worker, |exhibit| exhibit.view = view),
            Action::Hide => context.hidden ^= true,
            Action::Unloop => context.request = Some(Request::Unloop),
        }
    }

    fn dialog(&mut self) -> &mut Option<Dialog<Action>> {
        &mut self.dialog
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.follow_file(context);
        self.lab.tick(context)
    }
}

impl Screen for ExploreChain {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        let side = self.lab.draw_diagram(painter, area);
        let side = tabs::draw(painter, side, self.lab.exhibit.view);
        self.lab.draw_view(painter, side);
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        let theme = painter.theme;
        let width = usize::from(line.width);
        match &self.fault {
            Some(fault) => {
                painter.line(line, clip(&format!("Not read: {fault}"), width).fg(theme.bad))
            }
            None => {
                painter.line(line, clip(&self.lab.exhibit.chain.description, width).fg(theme.muted))
            }
        }
    }

    fn about(&self) -> Vec<String> {
        let description =
            Some(self.lab.exhibit.chain.description.clone()).filter(|words| !words.is_empty());
        description.into_iter().chain([self.lab.about()]).collect()
    }
}

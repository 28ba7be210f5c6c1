//! Looking at a board or a chain, view by view.

mod class;
mod rules;

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use serde::Serialize;

use super::digits;
use crate::base::text::clip;
use crate::board::Board;
use crate::board::file::key::Key;
use crate::board::model::Ending;
use crate::study::{Exhibit, Subject, View};
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, bind};
use crate::tui::lab::{Lab, LabAction, read_lengths};
use crate::tui::launch::ChainFile;
use crate::tui::paint::{Click, Painter, split_top};
use crate::tui::screen::{Controls, Screen};
use crate::tui::watch::Watch;
use crate::tui::widgets::house_rules::{Form, FormAction};
use crate::tui::widgets::tabs;
use crate::tui::worker::Worker;
use crate::{Error, MarkovChain, Odds};
use class::Class;
use rules::RuleChanges;

pub struct Explore {
    lab: Lab,
    /// For a board.
    rules: Option<RuleChanges>,
    /// The board's lab, while its looped chain stands in for it.
    unlooped: Option<Lab>,
    /// A chain's, which may be edited elsewhere.
    file: Option<(ChainFile, Watch)>,
    /// Why that file, as it now stands, is not what is shown.
    fault: Option<String>,
    class: Class,
    dialog: Option<Dialog<Action>>,
}

impl Explore {
    pub fn new(subject: Subject, file: Option<ChainFile>, worker: &Worker) -> Self {
        Self {
            lab: Lab::new(Exhibit::of(subject.clone()), worker),
            rules: subject.odds().map(|odds| RuleChanges::new(odds, worker)),
            unlooped: None,
            file: file.map(|file| (file, Watch::new(worker.waker()))),
            fault: None,
            class: Class::default(),
            dialog: None,
        }
    }

    /// Whether it began with a board, and that was not this one.
    pub fn is_of_another_board(&self, odds: &Arc<Odds>) -> bool {
        self.rules.as_ref().is_some_and(|rules| !Arc::ptr_eq(&rules.origin, odds))
    }

    /// Those of the class's own games.
    pub fn lengths(&self) -> Vec<LengthRow> {
        let played = &self.unlooped.as_ref().unwrap_or(&self.lab).exhibit.played;
        played.iter().map(|&rolls| LengthRow { rolls }).collect()
    }

    /// The form for the rules, while it is open.
    fn form(&self) -> Option<(&Form, &Board)> {
        let rules = self.rules.as_ref()?;
        Some((rules.form.as_ref()?, rules.board()))
    }

    fn follow_rules(&mut self, context: &mut Context) {
        if let Some(odds) = self.rules.as_mut().and_then(|rules| rules.take_solved(context)) {
            let lab = self.unlooped.as_mut().unwrap_or(&mut self.lab);
            *lab = Lab::new(lab.exhibit.on(Subject::board(odds)), &context.worker);
            if self.class.start_again() && !lab.exhibit.played.is_empty() {
                context.say(
                    "The lengths so far are by the old rules: w saves them, and Del forgets them.",
                );
            }
        }
    }

    fn follow_file(&mut self, context: &mut Context) {
        let Some((file, watch)) = &mut self.file else { return };
        let Some(read) = watch.was_touched(&file.path).then(|| file.read_again()).flatten() else {
            return;
        };
        self.fault = read.as_ref().err().map(Error::brief);
        context.notice = None;
        if let Ok((chain, warning)) = read {
            self.lab = Lab::new(self.lab.exhibit.on(Subject::Chain(chain.into())), &context.worker);
            context.say(warning.unwrap_or("The file changed, and was read again.".into()));
        }
    }

    /// From the board to its looped chain, or back.
    fn toggle_loop(&mut self, context: &mut Context) {
        if let Some(lab) = self.unlooped.take() {
            self.lab = lab;
        } else if let Some(odds) = self.lab.exhibit.subject.odds()
            && let Some(chain) = context.check(MarkovChain::of_board(odds.model(), Ending::Loops))
        {
            let looped = Lab::new(Exhibit::of(Subject::Chain(chain.into())), &context.worker);
            self.unlooped = Some(std::mem::replace(&mut self.lab, looped));
        }
    }

    fn description(&self) -> &str {
        if let Subject::Chain(chain) = &self.lab.exhibit.subject { &chain.description } else { "" }
    }
}

#[derive(Serialize)]
pub struct LengthRow {
    rolls: u64,
}

#[derive(Clone)]
pub enum Action {
    Lab(LabAction),
    Show(View),
    Hide,
    Rules,
    Loop,
    AskForLengths,
    AddLengths(String),
    SaveLengths,
    AskToForget,
    ForgetLengths,
    Form(FormAction),
    Close,
}

impl Controls for Explore {
    type Action = Action;

    fn bindings(&self) -> Vec<Binding<Action>> {
        use Action::*;
        if let Some((form, _)) = self.form() {
            return form.bindings(Form, Close);
        }
        let Exhibit { subject, view, .. } = &self.lab.exhibit;
        let views = View::of(subject);
        let next =
            views.iter().position(|other| other == view).map_or(0, |at| (at + 1) % views.len());
        let views: Vec<_> = views.into_iter().map(Show).collect();
        let mut own = Vec::new();
        if subject.is_board() {
            let games = bind(
                "g",
                &[AskForLengths],
                "your games",
                "type or paste the lengths of your own games",
            );
            own.extend([
                games.in_footer(*view == View::Lengths),
                bind("Del", &[AskToForget], "", "forget those lengths"),
                bind("w", &[SaveLengths], "save", "write those lengths to a CSV file")
                    .in_footer(!self.lab.exhibit.played.is_empty()),
                bind("r", &[Rules], "rules", "change a rule, and see the figures before and after"),
            ]);
        } else if self.unlooped.is_some() {
            own.push(bind("o", &[Loop], "board", "back to the board"));
        }
        own.push(bind("m", &[Hide], "hide", ""));
        if subject.is_board() {
            own.push(bind("o", &[Loop], "loop", "the looped chain: the game played for ever"));
        }
        own.extend([
            bind(
                "Space Backspace",
                &[1, -1].map(|by| Lab(LabAction::Step(by))),
                "",
                "step forwards, or back",
            ),
            bind(digits(views.len()), &views, "", "choose a view"),
            bind("v", &views[next..=next], "", "the next view"),
        ]);
        let mut bindings = self.lab.bindings(Action::Lab);
        bindings.splice(bindings.len() - 1..bindings.len() - 1, own);
        bindings
    }

    fn clicked(&self, click: Click) -> Option<Action> {
        match click {
            Click::Tab(index) => {
                View::of(&self.lab.exhibit.subject).get(index).copied().map(Action::Show)
            }
            Click::Row(index) => Some(Action::Form(FormAction::Pick(index))),
            other => Lab::clicked(other).map(Action::Lab),
        }
    }

    fn pasted(&self, text: &str) -> Option<Action> {
        self.lab.exhibit.subject.is_board().then(|| Action::AddLengths(text.into()))
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Lab(action) => self.lab.act(action, context),
            Action::Show(view) => self.lab.change(&context.worker, |exhibit| exhibit.show(view)),
            Action::Hide => context.hidden ^= true,
            Action::Rules => {
                if let Some(rules) = &mut self.rules {
                    let keys = Key::in_forms().chain([Key::Start, Key::Goal, Key::Last]);
                    rules.form = Some(Form::new("Rules", keys));
                }
            }
            Action::Form(action) => {
                if let Some(rules) = &mut self.rules {
                    rules.act(action, &mut self.dialog, context);
                }
                self.follow_rules(context);
            }
            Action::AskForLengths => {
                let hint = "The rolls that each game took, as in 31 18 52. They are added to any \
                            from before.";
                self.dialog =
                    Dialog::prompt("Your own games", hint, String::new(), Action::AddLengths);
            }
            Action::AddLengths(text) => {
                if let Some(lengths) = context.check(read_lengths(&text)) {
                    self.lab.change(&context.worker, |exhibit| {
                        exhibit.played.extend(lengths);
                        exhibit.view = View::Lengths;
                    });
                }
            }
            Action::SaveLengths if self.lab.exhibit.played.is_empty() => {
                context.say("No game has ended yet: g types lengths in, and @ lets phones play.")
            }
            Action::SaveLengths => context.save_csv("lengths", &self.lengths()),
            Action::AskToForget => {
                self.dialog =
                    Dialog::confirm("Forget the lengths of your own games?", Action::ForgetLengths)
                        .filter(|_| self.lab.exhibit.has_own_games());
            }
            Action::ForgetLengths => {
                self.class.start_again();
                self.lab.exhibit.played.clear();
                self.lab.exhibit.going.clear();
            }
            Action::Loop => self.toggle_loop(context),
            Action::Close => self.rules.iter_mut().for_each(|rules| rules.form = None),
        }
    }

    fn dialog(&mut self) -> &mut Option<Dialog<Action>> {
        &mut self.dialog
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.follow_rules(context);
        self.follow_file(context);
        self.lab.tick(context)
    }
}

impl Screen for Explore {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        let Exhibit { subject, view, .. } = &self.lab.exhibit;
        let side = self.lab.draw_subject(painter, area);
        let mut side = tabs::draw(painter, side, &View::of(subject), *view);
        if let Some((form, board)) = self.form() {
            let (place, rest) = split_top(side, form.height());
            form.draw(painter, place, board);
            side = painter.paragraph(rest, form.hint(), painter.theme.muted);
        }
        if side.height >= 7 || !subject.is_board() {
            self.lab.draw_view(painter, side);
        }
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        let theme = painter.theme;
        let width = usize::from(line.width);
        match (&self.rules, &self.fault) {
            (Some(rules), _) if self.unlooped.is_none() => rules.draw_figures(painter, line),
            (_, Some(fault)) => {
                painter.line(line, clip(&format!("Not read: {fault}"), width).fg(theme.bad))
            }
            _ => painter.line(line, clip(self.description(), width).fg(theme.muted)),
        }
    }

    fn about(&self) -> Vec<String> {
        let mut about = vec![self.description().to_owned(), self.lab.about()];
        about.retain(|words| !words.is_empty());
        about
    }
}

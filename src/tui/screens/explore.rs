//! Looking at any board's chain, view by view.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::base::named::Named;
use crate::base::text::{clip, decimal, grouped, percent};
use crate::board::Board;
use crate::board::file::key::Key;
use crate::board::model::Ending;
use crate::play::store::boards::OpenBoard;
use crate::study::lesson::{Exhibit, View};
use crate::tui::context::{Context, Request, Solving};
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, bind};
use crate::tui::lab::{Lab, LabAction, read_lengths};
use crate::tui::paint::{Click, Painter, split_top};
use crate::tui::screen::{Controls, Screen};
use crate::tui::widgets::house_rules::{Form, FormAction};
use crate::tui::widgets::tabs;
use crate::tui::worker::{Task, Worker};
use crate::{Length, MarkovChain, Odds, Result, Unit};

pub struct Explore {
    /// The game's board, before any change made here.
    pub origin: Arc<Odds>,
    lab: Lab,
    rules: Option<Form>,
    /// The board with a changed rule, until it is solved.
    changing: Option<(Board, Solving)>,
    dialog: Option<Dialog<Action>>,
    now: Headline,
    /// Before the last change of rule.
    before: Option<Headline>,
}

struct Headline {
    odds: Arc<Odds>,
    length: Task<Result<Length>>,
}

impl Headline {
    fn new(odds: &Arc<Odds>, worker: &Worker) -> Self {
        let length = worker.ask(odds, |odds, effort| {
            Length::of(odds, odds.model().start(), Unit::Rolls, &effort.scaled(0.1))
        });
        Self { odds: odds.clone(), length }
    }

    fn figures(&self) -> [(&'static str, String); 5] {
        let odds = &self.odds;
        let length = self.length.value();
        let count = |count: fn(&Length) -> Option<u64>| {
            length.map_or("…".into(), |length| count(length).map_or("–".into(), grouped))
        };
        [
            ("mean rolls", decimal(odds.game_mean(Unit::Rolls), 3)),
            ("turns", decimal(odds.game_mean(Unit::Turns), 3)),
            ("won", percent(odds.game_win(), 1)),
            ("median", count(|length| length.median)),
            ("mode", count(|length| length.mode)),
        ]
    }
}

impl Explore {
    pub fn new(odds: &Arc<Odds>, worker: &Worker) -> Self {
        Self {
            origin: odds.clone(),
            lab: Lab::new(Exhibit::of(odds.clone()), worker),
            rules: None,
            changing: None,
            dialog: None,
            now: Headline::new(odds, worker),
            before: None,
        }
    }

    /// With all the changes so far, so that none is lost while a large board is solved.
    fn board(&self) -> &Board {
        self.changing.as_ref().map_or(self.lab.exhibit.odds.board(), |(board, _)| board)
    }

    fn change_if_solved(&mut self, context: &mut Context) {
        let solved = self.changing.take_if(|(_, task)| task.is_done());
        let Some(OpenBoard { odds, .. }) = solved.and_then(|(_, task)| context.solved(&task))
        else {
            return;
        };
        let old = self.lab.exhibit.clone();
        let board = odds.board();
        let cursor = old.cursor.clamp(board.first, board.last);
        self.lab = Lab::new(
            Exhibit { odds: odds.clone(), cursor, column: None, question: None, ..old },
            &context.worker,
        );
        self.before = Some(std::mem::replace(&mut self.now, Headline::new(&odds, &context.worker)));
    }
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
    AskToForget,
    ForgetLengths,
    Form(FormAction),
    Close,
}

impl Controls for Explore {
    type Action = Action;

    fn bindings(&self) -> Vec<Binding<Action>> {
        if let Some(form) = &self.rules {
            return form.bindings(Action::Form, Action::Close);
        }
        let views: Vec<_> = View::all().map(Action::Show).collect();
        let steps = [1, -1].map(|by| Action::Lab(LabAction::Step(by)));
        let is_lengths = self.lab.exhibit.view == View::Lengths;
        let own = [
            bind(
                "g",
                &[Action::AskForLengths],
                "your games",
                "type or paste the lengths of your own games",
            )
            .in_footer(is_lengths),
            bind("Del", &[Action::AskToForget], "", "forget those lengths"),
            bind(
                "r",
                &[Action::Rules],
                "rules",
                "change a rule, and see the figures before and after",
            ),
            bind("m", &[Action::Hide], "hide", ""),
            bind("o", &[Action::Loop], "loop", "the looped chain: the game played for ever"),
            bind("Space Backspace", &steps, "", "step forwards, or back"),
            bind("1 2 3 4 5 6 7 8 9", &views, "", "choose a view"),
            bind("v", &[Action::Show(self.lab.exhibit.view.cycled(1))], "", "the next view"),
        ];
        let mut bindings = self.lab.bindings(Action::Lab);
        bindings.splice(bindings.len() - 1..bindings.len() - 1, own);
        bindings
    }

    fn clicked(&self, click: Click) -> Option<Action> {
        match click {
            Click::Tab(index) => View::all().nth(index).map(Action::Show),
            Click::Row(index) => Some(Action::Form(FormAction::Pick(index))),
            other => Lab::clicked(other).map(Action::Lab),
        }
    }

    fn pasted(&self, text: &str) -> Option<Action> {
        Some(Action::AddLengths(text.into()))
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Lab(action) => self.lab.act(action, context),
            Action::Show(view) => {
                let old = self.lab.exhibit.clone();
                // The plan counts sweeps where the other views count rolls.
                let rolls =
                    if (view == View::Plan) == (old.view == View::Plan) { old.rolls } else { 0 };
                let exhibit = Exhibit { view, rolls, spies: false, ..old };
                self.lab = Lab::new(exhibit, &context.worker);
            }
            Action::Hide => context.hidden ^= true,
            Action::Rules => {
                self.rules =
                    Some(Form::new(Key::house_rules().chain([Key::Start, Key::Goal, Key::Last])))
            }
            Action::Form(action) => {
                let board = self.board().clone();
                let act =
                    |form: &mut Form| form.act(action, &board, &mut self.dialog, Action::Form);
                if let Some(winnable) =
                    self.rules.as_mut().and_then(act).and_then(|changed| context.check(changed))
                {
                    self.changing = Some((winnable.board().clone(), context.solve(winnable, None)));
                    self.change_if_solved(context);
                }
            }
            Action::AskForLengths => {
                let hint = "The rolls that each game took, as in 31 18 52. They are added to any \
                            from before.";
                self.dialog =
                    Dialog::prompt("Your own games", hint, String::new(), Action::AddLengths);
            }
            Action::AddLengths(text) => {
                if let Some(lengths) = context.check(read_lengths(&text)) {
                    self.lab.change(context, |exhibit| {
                        exhibit.played.extend(lengths);
                        exhibit.view = View::Lengths;
                    });
                }
            }
            Action::AskToForget => {
                self.dialog =
                    Dialog::confirm("Forget the lengths of your own games?", Action::ForgetLengths)
                        .filter(|_| !self.lab.exhibit.played.is_empty());
            }
            Action::ForgetLengths => self.lab.exhibit.played.clear(),
            Action::Loop => {
                let looped = MarkovChain::of_board(self.lab.exhibit.odds.model(), Ending::Loops);
                context.request = context.check(looped).map(|chain| Request::Loop(chain.into()));
            }
            Action::Close => self.rules = None,
        }
    }

    fn dialog(&mut self) -> &mut Option<Dialog<Action>> {
        &mut self.dialog
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.change_if_solved(context);
        self.lab.tick(context)
    }
}

impl Screen for Explore {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        let theme = painter.theme;
        let side = self.lab.draw_board(painter, area);
        let mut side = tabs::draw(painter, side, self.lab.exhibit.view);
        if let Some(form) = &self.rules {
            let (place, rest) = split_top(side, form.height());
            form.draw(painter, place, self.board());
            side = painter.paragraph(rest, form.hint(), theme.muted);
        }
        if side.height >= 7 {
            self.lab.draw_view(painter, side);
        }
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        let theme = painter.theme;
        let boards = || self.before.iter().chain([&self.now]);
        let is_uneven = boards().any(|one| one.odds.has_uneven_turns());
        let has_outs = boards().any(|one| one.odds.model().has_outs());
        let figures = self.now.figures().into_iter().zip([true, is_uneven, has_outs, true, true]);
        let width = usize::from(line.width);
        let mut status =
            Line::from_iter(self.now.odds.board().has_choices().then(|| "Best plan: ".bold()));
        for (index, ((name, now), matters)) in figures.enumerate() {
            let before =
                self.before.as_ref().map(|before| format!("{} → ", before.figures()[index].1));
            let lead = format!("{name} ").fg(theme.muted) + Span::raw(before.unwrap_or_default());
            let figure = lead + (painter.figure(now) + "   ").fg(theme.accent);
            if matters && status.width() + figure.width() <= width + 3 {
                status.extend(figure);
            }
        }
        if self.now.odds.board().rules.bump {
            let room = width.saturating_sub(status.width());
            status += clip("one marker, ignoring rivals", room).fg(theme.muted);
        }
        painter.line(line, status);
    }

    fn about(&self) -> Vec<String> {
        vec![self.lab.about()]
    }
}

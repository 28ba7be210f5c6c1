//! The game itself.

mod draw;
mod figures;
mod keys;
mod motion;
mod players;
mod review;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::board::Square;
use crate::game::Game;
use crate::game::state::GameState;
use crate::store::save::Autosave;
use crate::store::settings::Speed;
use crate::tui::context::{Context, Stage};
use crate::tui::widgets::inspector::ExactRolls;
use crate::tui::worker::Task;
use crate::{Race, Result, Unit};
use figures::Figures;
use motion::Motion;
use review::Review;

const FRAME: Duration = Duration::from_millis(25);
/// How long a bot waits at normal speed, so that people can see the last move.
const BOT_PAUSE: Duration = Duration::from_millis(450);
const SAVE_WHILE_FINISHING: Duration = Duration::from_millis(300);

/// A finished game.
#[derive(Clone, Debug)]
pub struct Record {
    winner: Option<String>,
    /// Its last round, while the board and the number of players stay the same.
    round: Option<u64>,
}

/// The game playing itself, ever faster.
struct Finishing {
    began: Instant,
    last_step: Instant,
    last_save: Instant,
}

pub struct Play {
    pub stage: Stage,
    pub game: Game,
    /// Earlier games of this sitting.
    records: Vec<Record>,
    /// `None` in a replay, which changes nothing.
    autosave: Option<Autosave>,
    /// Until something is played there is nothing to save.
    has_moved: bool,
    /// In a replay, the steps that were saved.
    replayed: Option<u64>,
    /// The unfinished games that `r` can go back to, the likeliest first.
    pub resumable: Vec<PathBuf>,
    longest: f64,
    joint: Option<Task<Result<Race>>>,
    /// Those of the position on screen.
    figures: Option<Figures>,
    /// A step that is still on its way, with the figures that it leads to.
    motion: Option<(Motion, Figures)>,
    review: Option<Review>,
    shows_review: bool,
    fractions: Option<ExactRolls>,
    finishing: Option<Finishing>,
    /// When a bot rolls next; `None` while bots wait for a key.
    bots_go: Option<Instant>,
    now: Instant,
    cursor: Option<Square>,
    whole_game: bool,
    zoom: Option<draw::Panel>,
    /// With real dice: what is typed so far, and the index of the face that is picked.
    typed: String,
    picked: Option<usize>,
}

impl Play {
    pub fn new(
        stage: Stage,
        game: Game,
        autosave: Option<Autosave>,
        context: &mut Context,
    ) -> Self {
        let replayed = autosave.is_none().then_some(game.now.steps);
        let mut play = Self {
            longest: stage.odds.longest(Unit::Rolls),
            bots_go: Some(context.now + BOT_PAUSE.mul_f64(motion::pace(context.speed))),
            now: context.now,
            stage,
            game,
            records: Vec::new(),
            autosave,
            has_moved: false,
            replayed,
            resumable: Vec::new(),
            joint: None,
            figures: None,
            motion: None,
            review: None,
            shows_review: true,
            fractions: None,
            finishing: None,
            cursor: None,
            whole_game: false,
            zoom: None,
            typed: String::new(),
            picked: None,
        };
        if replayed.is_some() {
            play.game.seek(0);
        }
        play.arrive(context);
        play.joint = figures::prepare(&context.worker, &play.stage.odds, play.game.players.len());
        play
    }

    /// The next game of this sitting.
    pub fn follow(&mut self, stage: Stage, game: Game, autosave: Autosave, context: &mut Context) {
        let is_alike = stage.odds.board() == self.stage.odds.board()
            && game.players.len() == self.game.players.len();
        if !is_alike && !stage.warnings.is_empty() {
            context.say(warning(&stage));
        }
        let was_left = self.has_moved && !self.game.is_over() && game.now.steps == 0;
        let left = self.autosave.iter().map(|autosave| autosave.path().to_owned());
        let resumable: Vec<_> = left.filter(|path| was_left && path.exists()).collect();
        if !resumable.is_empty() && context.notice.is_none() {
            context.say("The game before this is kept: r goes back to it.");
        }
        let records = self
            .all_records()
            .map(|record| Record { round: record.round.filter(|_| is_alike), ..record })
            .collect();
        *self = Self {
            records,
            resumable,
            whole_game: self.whole_game,
            ..Self::new(stage, game, Some(autosave), context)
        };
    }

    /// The moment on screen: while a step is in motion, the one before it.
    fn shown(&self) -> &GameState {
        self.motion.as_ref().map_or(&self.game.now, |(motion, _)| &motion.before)
    }

    fn is_over(&self) -> bool {
        self.motion.is_none() && self.game.is_over()
    }

    fn all_records(&self) -> impl Iterator<Item = Record> {
        let is_decided = self.replayed.is_none()
            && (!self.shown().places.is_empty() || self.shown().playing() == 0);
        let winner = self.game.winner().map(|seat| self.game.players[seat].name.clone());
        self.records
            .iter()
            .cloned()
            .chain(is_decided.then(|| Record { winner, round: Some(self.game.deciding_round()) }))
    }

    /// Wins by name.
    fn tally(&self) -> BTreeMap<String, usize> {
        let mut wins = BTreeMap::new();
        self.all_records()
            .filter_map(|record| record.winner)
            .for_each(|name| *wins.entry(name).or_default() += 1);
        wins
    }

    /// Once the game is over, they are those of a whole game from its start.
    fn request_figures(&self, context: &Context) -> Figures {
        let (model, is_over) = (&self.game.model, self.game.is_over());
        let lineup = if is_over {
            model.opening(self.game.players.len())
        } else {
            self.game.now.lineup.clone()
        };
        Figures::request(&context.worker, &self.stage.odds, lineup, self.whole_game || is_over)
    }

    /// Brings the screen to the game's present moment.
    fn arrive(&mut self, context: &Context) {
        let prepared = self.motion.take().map(|(_, figures)| figures);
        self.figures = Some(prepared.unwrap_or_else(|| self.request_figures(context)));
        self.review = self
            .game
            .is_over()
            .then(|| Review::request(&context.worker, &self.stage.odds, &self.game));
        self.shows_review = true;
        self.bots_go =
            self.bots_go.map(|_| context.now + BOT_PAUSE.mul_f64(motion::pace(context.speed)));
    }

    fn is_at_end(&self) -> bool {
        self.game.is_over() || self.replayed.is_some_and(|steps| self.game.now.steps >= steps)
    }

    fn roll(&mut self, context: &mut Context) {
        let before = self.game.now.clone();
        let Some(event) = (!self.is_at_end()).then(|| self.game.advance()).flatten() else {
            return;
        };
        self.bots_go = Some(context.now);
        self.picked = None;
        self.resumable.clear();
        self.typed.clear();
        self.has_moved = true;
        if context.speed == Speed::Instant {
            self.arrive(context);
        } else {
            let motion = Motion::new(self.game.board(), before, event, context.now, context.speed);
            self.motion = Some((motion, self.request_figures(context)));
        }
        self.keep(context);
    }

    /// Saves a game in which something has been played.
    pub fn keep(&mut self, context: &mut Context) {
        if let Some(autosave) = self.autosave.as_mut().filter(|_| self.has_moved) {
            context.stored("The game", autosave.keep(&self.game));
        }
    }

    fn is_bots_turn(&self) -> bool {
        self.game.players[self.game.now.mover()].bot
            && !self.game.is_over()
            && !self.game.needs_face()
            && self.replayed.is_none()
    }

    fn finish_some(&mut self, context: &mut Context) {
        let Some(Finishing { began, last_step, last_save }) = &mut self.finishing else { return };
        let rate = 6.0 * 2.5_f64.powf((context.now - *began).as_secs_f64().min(20.0))
            / motion::pace(context.speed);
        let due = ((context.now - *last_step).max(Duration::from_nanos(1)).as_secs_f64() * rate)
            .min(150_000.0) as u64;
        if due == 0 {
            return;
        }
        let saves = context.now - *last_save >= SAVE_WHILE_FINISHING;
        (*last_step, *last_save) = (context.now, if saves { context.now } else { *last_save });
        self.game.seek((self.game.now.steps + due).min(self.replayed.unwrap_or(u64::MAX)));
        self.has_moved = true;
        self.finishing
            .take_if(|_| self.game.is_over() || self.replayed == Some(self.game.now.steps));
        self.arrive(context);
        if saves || self.finishing.is_none() {
            self.keep(context);
        }
    }

    fn advance_time(&mut self, context: &mut Context) -> Option<Duration> {
        self.now = context.now;
        if self.motion.as_ref().is_some_and(|(motion, _)| motion.ends() <= context.now) {
            self.arrive(context);
        }
        if self.motion.is_none()
            && self.joint.take_if(|task| task.is_done()).is_some_and(|task| task.value().is_some())
        {
            let shown = self.shows_review;
            self.arrive(context);
            self.shows_review = shown;
        }
        self.finish_some(context);
        let bots_go = |play: &Self| {
            play.bots_go.filter(|_| {
                play.is_bots_turn() && play.motion.is_none() && play.finishing.is_none()
            })
        };
        if bots_go(self).is_some_and(|due| due <= context.now) {
            self.roll(context);
        }
        let moving = self.motion.is_some() || self.finishing.is_some();
        moving.then_some(FRAME).or(bots_go(self).map(|due| due - context.now))
    }
}

/// A board's warnings as one notice.
pub fn warning(stage: &Stage) -> String {
    let more = if stage.warnings.len() > 1 { " `ladders check` lists the others." } else { "" };
    format!("Warning: {}.{more}", stage.warnings.first().map_or("", String::as_str))
}

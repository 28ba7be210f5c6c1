//! What in a game was luck and what was skill.

use super::Game;
use super::coach::Coach;
use super::state::{Decision, GameState, Move};
use crate::base::limits::JUDGED_ROLLS;
use crate::board::effects::Ways;
use crate::board::odds::advice::{Adviser, Measure};
use crate::markov::{Effort, too_long};
use crate::{Odds, Result};

pub struct Verdict {
    pub measure: Measure,
    /// By seat.
    pub accounts: Vec<Account>,
}

/// What changed one player's standing. Luck, skill, answers and rivals add up to the whole change.
#[derive(Clone, Debug, Default)]
pub struct Account {
    pub start: f64,
    /// By anyone's throws, cards and chances.
    pub luck: f64,
    /// By their own choices, measured from the best plan's.
    pub skill: f64,
    /// By their own answers, measured from what the figures assume.
    pub answers: f64,
    /// By the others' choices and answers.
    pub rivals: f64,
    /// The choices that they made themselves, and those of them that were the best.
    pub choices: u64,
    pub best: u64,
    pub worst: Option<Slip>,
}

/// A choice that was not the best.
#[derive(Clone, Debug)]
pub struct Slip {
    pub loss: f64,
    /// The steps before it.
    pub steps: u64,
    pub round: u64,
    pub chosen: String,
    pub remark: String,
}

impl Verdict {
    /// Of the game up to its first win.
    pub fn of(odds: &Odds, game: &Game, effort: &Effort) -> Result<Self> {
        JUDGED_ROLLS.check(game.now.steps as f64)?;
        let mut before = GameState::beginning(odds.model(), game.players.len());
        // A race whose markers meet is solved once. Any other is followed anew at every step.
        let share =
            if odds.board().markers_meet() { 0.2 } else { 4.0 / game.now.steps.max(20) as f64 };
        let adviser = Adviser::new(odds, &before.lineup, &effort.scaled(share));
        let account = |start| Account { start, ..Account::default() };
        let accounts = adviser.standings(&before.lineup)?.into_iter().map(account).collect();
        let mut verdict = Self { measure: adviser.measure, accounts };
        for made in game.history(0) {
            if effort.is_cancelled() {
                return Err(too_long());
            }
            verdict.enter(odds, &adviser, &before, &made)?;
            before.apply(odds.model(), made);
            if before.is_decided() {
                break;
            }
        }
        Ok(verdict)
    }

    fn enter(
        &mut self,
        odds: &Odds,
        adviser: &Adviser,
        before: &GameState,
        made: &Move,
    ) -> Result<()> {
        let model = &**odds.model();
        let lineup = &before.lineup;
        let (first, last) = (adviser.standings(lineup)?, adviser.after(lineup, made.step)?);
        // All of a step's change is luck, but for what its answers and choices account for.
        for (account, (first, last)) in self.accounts.iter_mut().zip(first.iter().zip(last)) {
            account.luck += last - first;
        }
        for (number, answer) in made.answers.iter().enumerate() {
            let is_quiz = number == 0 && made.step.ways.quiz.is_some();
            let asked = Ways { quiz: made.step.ways.quiz.filter(|_| !is_quiz), effect: None };
            let asked = made.step.retaken(model.board(), asked);
            let answered = asked.settled(model.board(), answer.way());
            let [hoped, got] = [asked, answered].map(|step| adviser.expected_after(lineup, step));
            let changes = hoped?.into_iter().zip(got?).map(|(hoped, got)| got - hoped);
            self.take_from_luck(changes, made.seat, |account| &mut account.answers);
        }
        let is_open =
            |decision: &&Decision| model.matters(before.movers_state(model), &decision.offer);
        for Decision { offer, choice } in made.decisions.iter().filter(is_open) {
            let advice = adviser.advise(lineup, offer)?;
            let [planned, chosen] =
                [advice.planned, choice.option].map(|option| &advice.options[option].standings);
            let changes = chosen.iter().zip(planned).map(|(chosen, planned)| chosen - planned);
            self.take_from_luck(changes, made.seat, |account| &mut account.skill);
            if choice.is_own {
                let coach = Coach { model, lineup, offer, advice: &advice };
                self.accounts[made.seat].judge(&coach, choice.option, before);
            }
        }
        Ok(())
    }

    /// Each seat's change goes to the `own` part of the mover's account, and to the others' rivals.
    fn take_from_luck(
        &mut self,
        changes: impl Iterator<Item = f64>,
        mover: usize,
        own: fn(&mut Account) -> &mut f64,
    ) {
        for (seat, (account, change)) in self.accounts.iter_mut().zip(changes).enumerate() {
            account.luck -= change;
            *if seat == mover { own(account) } else { &mut account.rivals } += change;
        }
    }
}

impl Account {
    fn judge(&mut self, coach: &Coach, chosen: usize, before: &GameState) {
        let loss = coach.advice.loss(chosen);
        self.choices += 1;
        self.best += u64::from(loss == 0.0);
        if loss > self.worst.as_ref().map_or(0.0, |slip| slip.loss) {
            self.worst = Some(Slip {
                loss,
                steps: before.steps,
                round: before.round,
                chosen: coach.called(chosen),
                remark: coach.remark(chosen),
            });
        }
    }
}

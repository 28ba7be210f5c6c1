//! How many minutes a game takes, at the board's pace.

use nalgebra::Vector2;

use super::race::{Precision, Race};
use super::{Odds, Unit};
use crate::Result;
use crate::base::text::decimal;
use crate::board::Board;
use crate::board::effects::{Effect, Fork};
use crate::board::rules::Step;
use crate::markov::{Clock, Effort, Stepper, Tick};

/// Games that are rarer than this are not followed to their end.
const RAREST: f64 = 1e-12;

/// Questions, and cards or texts: what a turn stops for.
type Pauses = Vector2<f64>;

/// A whole game, on average.
#[derive(Clone, Debug)]
pub struct Timing {
    pub race: Race,
    /// Those of all players together. A square's text counts as a card.
    pub questions: f64,
    pub cards: f64,
    pub minutes: f64,
}

impl Timing {
    pub(super) fn new(
        odds: &Odds,
        players: usize,
        precision: Precision,
        effort: &Effort,
    ) -> Result<Self> {
        let race = odds.game_of(players, precision, effort)?.race()?;
        let turns = race.mean_total_turns;
        let [questions, cards] = (pauses_a_turn(odds, players, effort)? * turns).into();
        let pace = odds.board().pace;
        let seconds = turns * f64::from(pace.turn)
            + questions * f64::from(pace.question)
            + cards * f64::from(pace.card);
        Ok(Self { race, questions, cards, minutes: seconds / 60.0 })
    }
}

/// Minutes, as "11" or "3.5".
pub fn rounded(minutes: f64) -> String {
    decimal(minutes, usize::from(minutes < 9.95))
}

fn pauses_in(board: &Board, step: Step) -> Pauses {
    let fork = step.ways.effect.and_then(|(square, _)| board.effect(square)).and_then(Effect::fork);
    let questions = u8::from(step.ways.quiz.is_some()) + u8::from(fork == Some(Fork::Question));
    let cards = u8::from(fork == Some(Fork::Card)) + step.texts(board).count() as u8;
    Pauses::new(questions.into(), cards.into())
}

/// Over a race whose markers do not meet. One whose markers do is taken to have as many to a turn.
fn pauses_a_turn(odds: &Odds, players: usize, effort: &Effort) -> Result<Pauses> {
    let (board, model) = (odds.board(), odds.model());
    if !board.has_effects() && board.labels.values().all(|label| label.text.is_empty()) {
        return Ok(Pauses::zeros());
    }
    let in_a_roll = |state| {
        model.transitions(state).map(|roll| pauses_in(board, roll.step) * roll.chance).sum()
    };
    let by_state: Vec<Pauses> = model.chain().states().map(in_a_roll).collect();
    let mut allowance = effort.allow(odds.game_mean(Unit::Turns), Stepper::cost(model.chain()))?;
    let stepper = odds.solution.stepper(Clock::Time, Some(model.goal()));
    let mut walk = stepper.walk(model.start());

    let (mut pauses, mut turns) = (Pauses::zeros(), 0.0);
    // These three are of one marker alone.
    let (mut before, mut not_won, mut in_a_turn) = (Tick::BEGINNING, 1.0_f64, Pauses::zeros());
    while before.going_on * not_won.powi(players as i32 - 1) > RAREST {
        // Once the crowd keeps its shape, so does what happens in a turn.
        let is_settled = walk.hazard().is_some();
        let tick = walk.advance(&mut allowance)?;
        if !is_settled {
            let rolls = by_state.iter().zip(walk.steps());
            in_a_turn = rolls.map(|(each, &rolls)| each * rolls).sum::<Pauses>() / before.going_on;
        }
        // A seat has this turn unless an earlier one has just won, or a later one has before.
        let still_not_won = (not_won - tick.hit).max(0.0);
        let seat =
            |earlier| still_not_won.powi(earlier) * not_won.powi(players as i32 - 1 - earlier);
        let taken = before.going_on * (0..players as i32).map(seat).sum::<f64>();
        pauses += in_a_turn * taken;
        turns += taken;
        (before, not_won) = (tick, still_not_won);
    }
    Ok(pauses / turns)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Game;
    use crate::board::arbitrary::{boards_with_effects, odds, seeded};
    use crate::board::file::key::Key;
    use crate::board::label::LabelPart;
    use crate::markov::tests::assert_near;

    fn timing(odds: &Odds, players: usize) -> Timing {
        odds.timing(players, Precision::Best, &Effort::default()).unwrap()
    }

    #[test]
    fn a_plain_game_takes_its_turns() {
        let classic = timing(&odds("classic turn_seconds=15"), 4);
        assert_near(classic.minutes, classic.race.mean_total_turns / 4.0, 1e-12);
    }

    #[test]
    fn a_race_ends_before_the_losers_reach_what_is_left() {
        // Each marker moves one square a turn. All three ask on 1, but only the winner reads on 3.
        let text = "goal = 3\nrules = { die = [1] }\npace = { question_seconds = 45 }\n\
            effects = { 1 = { right = {} } }\nlabels = { 3 = { text = 'Home!' } }";
        let Timing { questions, cards, minutes, .. } =
            timing(&Odds::new(&text.parse().unwrap()).unwrap(), 3);
        assert_near(questions, 3.0, 1e-12);
        assert_near(cards, 1.0, 1e-12);
        assert_near(minutes * 60.0, 7.0 * 10.0 + 3.0 * 45.0 + 10.0, 1e-12);
    }

    #[test]
    fn a_text_is_read_wherever_a_marker_lands_on_its_way() {
        let text = "goal = 6\nrules = { die = [1] }\nladders = { 3 = 5 }\neffects = { 1 = { by = 2 } }\n\
            [labels]\n1 = { text = 'a' }\n2 = { text = 'passed' }\n3 = { text = 'b' }\n5 = { text = 'c' }";
        assert_near(timing(&Odds::new(&text.parse().unwrap()).unwrap(), 1).cards, 3.0, 1e-12);
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn questions_and_cards_agree_with_play(board in boards_with_effects(), players in 1..=3_usize) {
            let board = board.edited(|draft| {
                draft.change(Key::Meet, "share");
                draft.set_label(board.start + 2, LabelPart::Text, "Read me").unwrap();
            });
            let Ok(odds) = board.and_then(|board| Odds::new(&board)) else { return Ok(()) };
            let board = odds.board();
            if board.markers_meet() {
                return Ok(());
            }
            let games: u32 = 600;
            let (mut sum, mut squares) = (Pauses::zeros(), Pauses::zeros());
            for seed in 0..games {
                let mut game = Game::new(&odds, players, seed.into()).unwrap();
                let own: Pauses = std::iter::from_fn(|| game.advance()).map(|made| pauses_in(board, made.step)).sum();
                sum += own / f64::from(games);
                squares += own.component_mul(&own) / f64::from(games);
            }
            let Timing { questions, cards, .. } = timing(&odds, players);
            for (part, exact) in [questions, cards].into_iter().enumerate() {
                let error = ((squares[part] - sum[part].powi(2)).abs() / f64::from(games)).sqrt();
                prop_assert!((exact - sum[part]).abs() < 4.5 * error + 0.02, "{} and {}", exact, sum[part]);
            }
        }
    }
}

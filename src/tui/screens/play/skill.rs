//! The end's page of luck and skill.

use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::base::text::{clip_name, fit, grouped, list, percent, signed};
use crate::board::effects::{Effect, Fork};
use crate::board::model::penalty_told;
use crate::board::odds::advice::Measure;
use crate::play::game::Game;
use crate::play::game::verdict::{Account, Slip, Verdict};
use crate::tui::paint::{Painter, styled_lines};

const NAME: usize = 11;

/// That of a person, if any slipped; with their seat.
pub fn worst_slip<'a>(verdict: &'a Verdict, game: &Game) -> Option<(usize, &'a Slip)> {
    let slips = verdict
        .accounts
        .iter()
        .enumerate()
        .filter_map(|(seat, account)| Some((seat, account.worst.as_ref()?)));
    let is_person = |seat: usize| !game.players[seat].bot;
    slips.max_by(|(one, slip), (other, rival)| {
        is_person(*one).cmp(&is_person(*other)).then(slip.loss.total_cmp(&rival.loss))
    })
}

pub fn tell_slip(game: &Game, seat: usize, slip: &Slip) -> String {
    let Slip { round, chosen, remark, .. } = slip;
    format!("In round {}, {} chose {chosen}. {remark}", grouped(*round), game.players[seat].name)
}

pub struct SkillPage<'a> {
    pub verdict: &'a Verdict,
    pub game: &'a Game,
}

impl SkillPage<'_> {
    fn is_in_chances(&self) -> bool {
        self.verdict.measure == Measure::Chance
    }

    fn change(&self, change: f64) -> String {
        let change = if self.is_in_chances() { 100.0 * change } else { change };
        if change.abs() < 0.05 { "0".into() } else { signed((change * 10.0).round() / 10.0, 1) }
    }

    /// Each column's heading and figure.
    fn cells(&self, account: &Account) -> Vec<(&'static str, String)> {
        let Account { start, luck, skill, answers, rivals, .. } = *account;
        let has_choices = self.game.board().has_choices();
        // The parts add up to a win or a loss, but for rounding.
        let end = ((start + luck + skill + answers + rivals) * 1e6).round() / 1e6;
        let best = if self.game.board().asks() { "    best" } else { "  best choices" };
        let worst = account.worst.as_ref().map_or("–".into(), |slip| self.change(-slip.loss));
        let cells = [
            self.is_in_chances().then(|| (" start", percent(start, 1))),
            Some(("    luck", self.change(luck))),
            has_choices.then(|| ("   skill", self.change(skill))),
            self.game.board().asks().then(|| ("  answers", self.change(answers))),
            (self.game.players.len() > 1).then(|| ("  rivals", self.change(rivals))),
            self.is_in_chances().then(|| ("     end", percent(end, 1))),
            has_choices.then(|| (best, format!("{} of {}", account.best, account.choices))),
            has_choices.then_some(("  worst", worst)),
        ];
        cells.into_iter().flatten().collect()
    }

    fn explanation(&self) -> String {
        let unit = match self.game.players.len() {
            _ if self.is_in_chances() => "What moved each player's chance to win, in points.",
            1 => "The turns that were saved (+) or lost (-).",
            _ => "The turns that were saved (+) or lost (-), as the race is only simulated.",
        };
        let board = self.game.board();
        let mut words = String::from(unit);
        if !self.is_in_chances() && self.game.model.has_outs() && board.has_choices() {
            words += &format!(" {} So a risk of it weighs heavily.", penalty_told());
        }
        let is_luck = |effect: &Effect| matches!(effect.fork(), Some(Fork::Card | Fork::Chance));
        let more = if board.effects.values().any(is_luck) { ", cards and chances" } else { "" };
        words += &format!(" Luck is the throws{more}.");
        let mut theirs = Vec::new();
        if board.has_choices() {
            words += " Skill is their own choices, against the best plan's.";
            theirs.push("choices");
        }
        if board.asks() {
            words += &format!(" Answers are their own, against {}.", board.right_in_brief());
            theirs.push("answers");
        }
        if self.game.players.len() > 1 {
            words += &format!(" Rivals is the other players' {}.", list(theirs, "and"));
        }
        words
    }

    pub fn lines(&self, painter: &Painter, width: u16) -> Vec<Line<'static>> {
        let theme = painter.theme;
        let accounts = &self.verdict.accounts;
        let heads: String = self.cells(&accounts[0]).into_iter().map(|(head, _)| head).collect();
        let mut lines = vec![Line::from(format!("{:1$}{heads}", "", NAME + 4)).fg(theme.muted)];
        for (seat, badge) in painter.badges(&self.game.players).into_iter().enumerate() {
            let name = fit(&clip_name(&self.game.players[seat].name, NAME), NAME);
            let mut line =
                painter.badge(badge, false) + painter.tinted(format!(" {name}"), badge).bold();
            for (head, figure) in self.cells(&accounts[seat]) {
                let color = match figure.chars().next() {
                    Some('+') => theme.good,
                    Some('-') => theme.bad,
                    _ => theme.text,
                };
                line.push_span(format!("{figure:>0$}", head.len()).fg(color));
            }
            lines.push(line);
        }
        let slip = match worst_slip(self.verdict, self.game) {
            Some((seat, slip)) => {
                format!("Worst slip: {} Press w to see it.", tell_slip(self.game, seat, slip))
            }
            None => "Nobody made a slip.".into(),
        };
        let slip = self.game.board().has_choices().then_some((slip, theme.accent));
        for (words, color) in slip.into_iter().chain([(self.explanation(), theme.muted)]) {
            lines.push(Line::default());
            lines.extend(styled_lines(&words, width, color));
        }
        lines
    }
}

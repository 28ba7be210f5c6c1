//! The end's page of luck and skill.

use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::base::text::{clip_name, fit, grouped, percent, signed};
use crate::board::model::penalty_told;
use crate::board::odds::advice::Measure;
use crate::play::game::Game;
use crate::play::game::verdict::{Account, Slip, Verdict};
use crate::tui::paint::{Painter, wrap};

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
    format!(
        "In round {}, {} chose {}. {}",
        grouped(slip.round),
        game.players[seat].name,
        slip.chosen,
        slip.remark
    )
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
        let Account { start, luck, skill, rivals, .. } = *account;
        // The parts add up to a win or a loss, but for rounding.
        let end = ((start + luck + skill + rivals) * 1e6).round() / 1e6;
        let cells = [
            self.is_in_chances().then(|| (" start", percent(start, 1))),
            Some(("    luck", self.change(luck))),
            Some(("   skill", self.change(skill))),
            (self.game.players.len() > 1).then(|| ("  rivals", self.change(rivals))),
            self.is_in_chances().then(|| ("     end", percent(end, 1))),
            Some(("  best choices", format!("{} of {}", account.best, account.choices))),
            Some((
                "  worst",
                account.worst.as_ref().map_or("–".into(), |slip| self.change(-slip.loss)),
            )),
        ];
        cells.into_iter().flatten().collect()
    }

    fn explanation(&self) -> String {
        let unit = match self.game.players.len() {
            _ if self.is_in_chances() => "What moved each player's chance to win, in points.",
            1 => "The turns that were saved (+) or lost (-).",
            _ => "The turns that were saved (+) or lost (-), as the race is only simulated.",
        };
        let rivals =
            if self.game.players.len() > 1 { " Rivals is the other players' choices." } else { "" };
        let has_penalty = !self.is_in_chances() && self.game.model.has_outs();
        let penalty = if has_penalty {
            format!(" {} So a risk of it weighs heavily.", penalty_told())
        } else {
            String::new()
        };
        format!(
            "{unit}{penalty} Luck is the throws. Skill is their own choices, against the best plan's.{rivals}"
        )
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
        for (words, color) in [(slip, theme.accent), (self.explanation(), theme.muted)] {
            lines.push(Line::default());
            lines.extend(wrap(&words, width).into_iter().map(|line| Line::from(line).fg(color)));
        }
        lines
    }
}

//! A spectator's controls, and the bar along which they seek.

use dacapo_net::party::Match;
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Fx, TICKS_PER_SECOND, Tick, fx, vec2};

use crate::input::{Command, RowAct, Signal};
use crate::widgets::{Area, BAD, Ui};
use crate::words::clock;

const SEEK_TICKS: u32 = 5 * TICKS_PER_SECOND;
const HEIGHT: i32 = 84;

#[derive(Default)]
pub struct Spectating {
    pub is_paused: bool,
}

impl Spectating {
    pub fn handle(&mut self, signal: Signal, game: &mut Match) {
        let shown = game.shown().tick();
        match (signal, signal.command()) {
            (Signal::Row { act: RowAct::Slide(percent), .. }, _) => {
                game.seek(Tick(game.confirmed().tick().0 * u32::from(percent) / 100));
            }
            (_, Some(Command::Left)) => game.seek(Tick(shown.0.saturating_sub(SEEK_TICKS))),
            (_, Some(Command::Right)) => game.seek(shown + SEEK_TICKS),
            (_, Some(Command::Confirm)) => self.is_paused ^= true,
            (_, Some(Command::Down)) => {
                self.is_paused = false;
                game.seek(game.confirmed().tick());
            }
            _ => {}
        }
        game.set_paused(self.is_paused);
    }

    /// Cuts the bar and the keys off the foot of a page.
    pub fn draw(&self, page: &mut Area, game: &Match, ui: &mut Ui) {
        let mut foot = page.cut_bottom(HEIGHT);
        ui.fill(foot, 0, ui.theme.panel);
        let mut track = foot.cut_top(40).inset(16, 0);
        let (shown, end) = (game.shown().tick(), game.latest_tick());
        ui.label(track.cut_left(74), TextStyle::left(18).mono(), ui.theme.text, clock(shown));
        let mut edge = track.cut_right(96);
        let is_live = game.is_live() && game.ending().is_none();
        if is_live {
            edge.cut_left(20);
            ui.picture.disc(edge.cut_left(20).middle(), fx(5), BAD);
            ui.label(edge, TextStyle::right(18).mono(), ui.theme.text, "LIVE");
        } else {
            ui.label(edge, TextStyle::right(18).mono(), ui.theme.faint, clock(end));
        }
        let share = if is_live { Fx::ONE } else { Fx::ratio(shown.0.into(), end.0.max(1).into()) };
        ui.bar(track, share, ui.theme.raised);
        ui.picture.disc(track.left_middle() + vec2(track.width, 0) * share, fx(9), ui.theme.text);
        for percent in 0..=100 {
            let left = track.left + track.width * (2 * i32::from(percent) - 1) / 200;
            let zone = Area { left, width: track.width / 100 + 1, ..track };
            ui.zone(zone.rect(), Signal::Row { list: 0, row: 0, act: RowAct::Slide(percent) });
        }
        let prompts = [
            ui.prompt_with_key(
                "Space",
                Command::Confirm,
                if self.is_paused { "play" } else { "pause" },
            ),
            ui.prompt(&[Command::Left, Command::Right], "5 s"),
            ui.prompt(&[Command::Down], if game.ending().is_some() { "end" } else { "live" }),
            ui.prompt(&[Command::Menu], if game.ending().is_some() { "lobby" } else { "menu" }),
        ];
        ui.prompt_row(foot, &prompts, Fx::ONE);
    }
}

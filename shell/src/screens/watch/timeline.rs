//! The bar under the game, and the keys under that.

use dacapo_replay::{Fault, Report};
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Fx, Tick, Vec2, fx, vec2};

use super::transport::Transport;
use crate::input::{Command, Signal};
use crate::widgets::{Area, BAD, GOOD, Ui};
use crate::words::clock;

/// Whether a click at the `pointer` takes hold of the bar.
pub fn holds(foot: Area, pointer: Vec2) -> bool {
    track(foot).inset(-12, 0).rect().contains(pointer)
}

pub fn tick_at(foot: Area, pointer: Vec2, end: Tick) -> Tick {
    let track = track(foot).rect();
    Tick((pointer.x.progress(track.min.x, track.max.x) * end.0 as i32).round() as u32)
}

pub fn draw(mut foot: Area, transport: &Transport, report: &Report, ui: &mut Ui) {
    let now = transport.run().tick();
    let end = transport.end();
    let track = track(foot);
    let share = |tick: Tick| Fx::ratio(tick.min(end).0.into(), end.0.into());
    let place = |tick| track.left_middle() + vec2(track.width, 0) * share(tick);
    let theme = ui.theme;
    ui.fill(foot, 0, theme.panel);
    draw_play_sign(Area { left: foot.left + 10, width: 40, ..track }, transport.is_playing(), ui);
    ui.bar(track, share(now), theme.raised);

    let picture = &mut ui.picture;
    picture.text(
        place(Tick::ZERO) - vec2(18, 0),
        TextStyle::right(18).mono(),
        theme.text,
        clock(now),
    );
    picture.text(
        track.right_middle() + vec2(18, 0),
        TextStyle::left(18).mono(),
        theme.faint,
        clock(end),
    );
    if let Some(verified) = report.verified {
        picture.line(
            place(Tick::ZERO) + vec2(0, 10),
            place(verified.tick) + vec2(0, 10),
            fx(2),
            GOOD,
        );
    }
    if let Some(tick) = report.fault.as_ref().and_then(Fault::tick) {
        picture.line(place(tick) - vec2(0, 11), place(tick) + vec2(0, 11), fx(3), BAD);
    }
    // During a seek the knob is at its goal, and the bar shows how far it has come.
    picture.disc(place(transport.goal()), fx(9), theme.text);

    let prompts = [
        ui.prompt_with_key(
            "Space",
            Command::Confirm,
            if transport.is_playing() { "pause" } else { "play" },
        ),
        ui.prompt(&[Command::Left, Command::Right], "step"),
        ui.prompt(&[Command::PageUp, Command::PageDown], "5 s"),
        ui.prompt(&[Command::Down, Command::Up], "speed"),
        ui.prompt_with_key("I", Command::Second, "inspect"),
        ui.prompt_with_key("T", Command::Third, "take over"),
        ui.prompt(&[Command::Back], "leave"),
    ];
    foot.cut_top(track.height + 2);
    let rows = ui.prompt_rows(foot.width, &prompts);
    for row in &rows {
        ui.prompt_row(foot.cut_top(foot.height.min(52)), row, Fx::ONE);
    }
}

fn track(foot: Area) -> Area {
    Area { left: foot.left + 130, top: foot.top + 2, width: foot.width - 210, height: 40 }
}

fn draw_play_sign(area: Area, is_playing: bool, ui: &mut Ui) {
    let at = area.middle();
    ui.zone(area.rect(), Signal::Command(Command::Confirm));
    if is_playing {
        ui.picture.polygon(&[at + vec2(-6, -9), at + vec2(9, 0), at + vec2(-6, 9)], ui.theme.text);
    } else {
        ui.pause_sign(at);
    }
}

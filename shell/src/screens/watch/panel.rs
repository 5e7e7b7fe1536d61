//! The panel beside the game: how the run stands, what is held, and whether it verifies.

use std::path::Path;

use dacapo_replay::{Report, Verdict};
use dacapo_sim::input::{Action, ActionKind, ActionValue};
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Button, Color, Fx, Input, Rect, Vec2, fx, vec2};

use super::transport::Transport;
use crate::widgets::inspector::Inspector;
use crate::widgets::{Area, BAD, GOOD, Ui, WARNING};
use crate::words::describe;

const SMALL: TextStyle = TextStyle::left(15).mono();
/// How many of a player's named actions share a row.
const ACTIONS_PER_ROW: usize = 3;

/// The file, and how far its verification has come.
pub struct Status<'a> {
    pub path: &'a Path,
    pub report: &'a Report,
    pub is_final: bool,
}

pub fn draw(
    area: Area,
    transport: &Transport,
    status: &Status<'_>,
    inspector: &Inspector,
    ui: &mut Ui,
) {
    let run = transport.run();
    let theme = ui.theme;
    ui.fill(area, 0, theme.panel);
    let mut area = area.inset(20, 10);
    let head = area.cut_top(46);
    ui.label(head, TextStyle::left(32), theme.text, run.game().about().name);
    ui.label(head, TextStyle::right(22).mono(), theme.accent, transport.speed());
    ui.label(
        area.cut_top(22),
        SMALL,
        theme.faint,
        status.path.file_name().unwrap_or_default().display(),
    );
    area.cut_top(12);

    let facts = [
        ("Tick", format!("{} / {}", run.tick(), transport.end())),
        ("Outcome", run.outcome().status.to_string()),
        ("Score", run.outcome().score_of(run.setup().players()).to_string()),
    ];
    for (name, value) in facts {
        let row = area.cut_top(27);
        ui.label(row, TextStyle::left(19), theme.faint, name);
        ui.label(row, TextStyle::right(18).mono(), theme.text, value);
    }
    area.cut_top(8);
    let (color, verdict) = verdict(status, theme.faint);
    ui.picture.disc(vec2(area.left + 6, area.top + 9), fx(5), color);
    for line in ui.lines(SMALL, area.width - 20, &verdict).iter().take(4) {
        ui.label(area.cut_top(19).cut_right(area.width - 20), SMALL, color, line);
    }
    let declared = run.game().about().actions_in(run.setup().rules());
    for held in &run.held_full()[..run.setup().players().into()] {
        if area.height < 72 {
            break;
        }
        draw_pad(held.input, area.cut_top(72).left_middle() + vec2(0, 6), ui);
        let actions: Vec<_> = declared.iter().zip(held.actions.values()).collect();
        for row in actions.chunks(ACTIONS_PER_ROW) {
            let mut line = area.cut_top(30);
            for &(action, &value) in row {
                draw_action(action, value, line.cut_left(area.width / ACTIONS_PER_ROW as i32), ui);
            }
        }
    }
    area.cut_top(44);
    inspector.draw(area.rect(), ui);
}

fn verdict(Status { report, is_final, .. }: &Status<'_>, faint: Color) -> (Color, String) {
    let edited = if report.edited { ", edited" } else { "" };
    match &report.fault {
        Some(cut) if cut.verdict() == Verdict::Truncated => (WARNING, describe(cut)),
        Some(fault) => (BAD, describe(fault)),
        None if *is_final => (GOOD, format!("verified{edited}")),
        None => (faint, format!("verifying: tick {}", report.verified.unwrap_or_default().tick)),
    }
}

/// One player's input, as a game pad.
fn draw_pad(input: Input, left: Vec2, ui: &mut Ui) {
    let Ui { picture, theme, .. } = ui;
    let colors = |button| {
        if input.holds(button) {
            (theme.accent, theme.background)
        } else {
            (theme.raised, theme.faint)
        }
    };
    let cross =
        [(Button::Up, 0, -1), (Button::Left, -1, 0), (Button::Down, 0, 1), (Button::Right, 1, 0)];
    for (button, x, y) in cross {
        let area = Rect::around(left + vec2(29, 0) + vec2(x, y) * 19, vec2(9, 9));
        picture.rounded_rect(area, fx(3), colors(button).0);
    }
    let stick = left + vec2(94, 0);
    picture.ring(stick, fx(20), fx(2), theme.raised);
    let tilt = vec2(input.stick.x.into(), input.stick.y.into()) * Fx::ratio(15, 127);
    picture.disc(stick + tilt, fx(7), if tilt == Vec2::ZERO { theme.raised } else { theme.accent });

    let small = [Button::A, Button::B, Button::X, Button::Y, Button::L, Button::R];
    let small = (0..).zip(small).map(|(index, button)| (button, vec2(150 + 35 * index, -14), 14));
    let wide = [(Button::Start, vec2(167, 16), 31), (Button::Click, vec2(237, 16), 31)];
    for (button, at, half_width) in small.chain(wide) {
        let (fill, ink) = colors(button);
        picture.rounded_rect(Rect::around(left + at, vec2(half_width, 12)), fx(12), fill);
        picture.text(left + at, TextStyle::center(15).mono(), ink, button.name());
    }
    let pointer = format_args!("{},{}", input.pointer.x, input.pointer.y);
    picture.text(left + vec2(340, 16), TextStyle::right(14).mono(), theme.faint, pointer);
}

/// A named action, as a dial whose dot shows how it is pushed.
fn draw_action(action: &Action, value: ActionValue, mut area: Area, ui: &mut Ui) {
    let dial = area.cut_left(30).middle();
    let color = if value.is_down() { ui.theme.accent } else { ui.theme.raised };
    let (dot, radius) = match action.kind {
        ActionKind::Button | ActionKind::Trigger => (dial, fx(4) + value.amount() * 6),
        _ => (dial + value.direction() * 8, fx(4)),
    };
    ui.picture.ring(dial, fx(12), fx(2), ui.theme.raised);
    ui.picture.disc(dot, radius, color);
    ui.label(area, SMALL, ui.theme.faint, action.name);
}

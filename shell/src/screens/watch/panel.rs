//! The panel beside the game: how the run stands, what is held, and whether it verifies.

use std::path::Path;

use dacapo_replay::{Report, Verdict};
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Button, Color, Fx, Input, Picture, Rect, Vec2, fx, vec2};

use super::transport::Transport;
use crate::widgets::inspector::{Inspector, WINDOW};
use crate::widgets::theme::{self, ACCENT, BAD, DIM, GOOD, NIGHT, PALE, PANEL, RAISED, WARNING};
use crate::words::describe;

const WIDTH: i32 = WINDOW.width as i32;
const LEFT: i32 = 800;
const RIGHT: i32 = WIDTH - 20;

/// The file, and how far its verification has come.
pub struct Status<'a> {
    pub path: &'a Path,
    pub report: &'a Report,
    pub is_final: bool,
}

pub fn draw(
    transport: &Transport,
    status: &Status<'_>,
    inspector: &Inspector,
    picture: &mut Picture,
) {
    let run = transport.run();
    picture.rect(Rect::new(780, 0, WIDTH - 780, 780), PANEL);
    picture.text(vec2(LEFT, 34), TextStyle::left(32), PALE, run.game().about().name);
    picture.text(vec2(RIGHT, 34), TextStyle::right(22).mono(), ACCENT, transport.speed());
    let name = status.path.file_name().unwrap_or_default().display();
    picture.text(vec2(LEFT, 66), TextStyle::left(15).mono(), DIM, theme::clipped(name, 43));

    let facts = [
        ("Tick", format!("{} / {}", run.tick(), transport.end())),
        ("Outcome", run.outcome().status.to_string()),
        ("Score", run.outcome().score_of(run.setup().players()).to_string()),
    ];
    let mut y = 104;
    for (name, value) in facts {
        picture.text(vec2(LEFT, y), TextStyle::left(19), DIM, name);
        picture.text(vec2(RIGHT, y), TextStyle::right(18).mono(), PALE, value);
        y += 27;
    }
    let (color, verdict) = verdict(status);
    picture.disc(vec2(LEFT + 6, y + 4), fx(5), color);
    for line in theme::wrapped(&verdict, 40).iter().take(4) {
        picture.text(vec2(LEFT + 20, y + 4), TextStyle::left(15).mono(), color, line);
        y += 19;
    }
    for &input in &run.held()[..run.setup().players().into()] {
        pad(input, vec2(LEFT, y + 50), picture);
        y += 72;
    }
    inspector.draw(Rect::new(LEFT, y + 40, RIGHT - LEFT, 730 - y), picture);
}

fn verdict(Status { report, is_final, .. }: &Status<'_>) -> (Color, String) {
    let edited = if report.edited { ", edited" } else { "" };
    match &report.fault {
        Some(cut) if cut.verdict() == Verdict::Truncated => (WARNING, describe(cut)),
        Some(fault) => (BAD, describe(fault)),
        None if *is_final => (GOOD, format!("verified{edited}")),
        None => (DIM, format!("verifying: tick {}", report.verified.unwrap_or_default().tick)),
    }
}

/// One player's input, as a game pad.
fn pad(input: Input, left: Vec2, picture: &mut Picture) {
    let colors = |button| if input.holds(button) { (ACCENT, NIGHT) } else { (RAISED, DIM) };
    let cross =
        [(Button::Up, 0, -1), (Button::Left, -1, 0), (Button::Down, 0, 1), (Button::Right, 1, 0)];
    for (button, x, y) in cross {
        let area = Rect::around(left + vec2(29, 0) + vec2(x, y) * 19, vec2(9, 9));
        picture.rounded_rect(area, fx(3), colors(button).0);
    }
    let stick = left + vec2(94, 0);
    picture.ring(stick, fx(20), fx(2), RAISED);
    let tilt = vec2(input.stick.x.into(), input.stick.y.into()) * Fx::ratio(15, 127);
    picture.disc(stick + tilt, fx(7), if tilt == Vec2::ZERO { RAISED } else { ACCENT });

    let small = [Button::A, Button::B, Button::X, Button::Y, Button::L, Button::R];
    let small = (0..).zip(small).map(|(index, button)| (button, vec2(150 + 35 * index, -14), 14));
    let wide = [(Button::Start, vec2(167, 16), 31), (Button::Click, vec2(237, 16), 31)];
    for (button, at, half_width) in small.chain(wide) {
        let (fill, ink) = colors(button);
        picture.rounded_rect(Rect::around(left + at, vec2(half_width, 12)), fx(12), fill);
        picture.text(left + at, TextStyle::center(15).mono(), ink, button.name());
    }
    let pointer = format_args!("{},{}", input.pointer.x, input.pointer.y);
    picture.text(left + vec2(340, 16), TextStyle::right(14).mono(), DIM, pointer);
}

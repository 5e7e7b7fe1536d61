//! The bar under the game, and the keys under that.

use dacapo_replay::{Fault, Report};
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Fx, Picture, Rect, Tick, Vec2, fx, vec2};

use super::transport::Transport;
use crate::widgets::inspector::WINDOW;
use crate::widgets::theme::{self, ACCENT, BAD, DIM, GOOD, PALE, PANEL, RAISED};
use crate::words::clock;

const WIDTH: i32 = WINDOW.width as i32;
const HEIGHT: i32 = WINDOW.height as i32;
const LEFT: i32 = 130;
const RIGHT: i32 = WIDTH - 80;
const MIDDLE: i32 = 802;
/// Where a click takes hold of it.
pub const AREA: Rect = Rect::new(LEFT - 12, MIDDLE - 20, RIGHT - LEFT + 24, 40);

pub fn tick_at(pointer: Vec2, end: Tick) -> Tick {
    let part = pointer.x.progress(fx(LEFT), fx(RIGHT));
    Tick((part * end.0 as i32).round() as u32)
}

pub fn draw(transport: &Transport, report: &Report, picture: &mut Picture) {
    let now = transport.run().tick();
    let end = transport.end();
    let place = |tick: Tick| {
        let part = Fx::ratio(tick.min(end).0.into(), end.0.into());
        Vec2::new(fx(LEFT).lerp(fx(RIGHT), part), fx(MIDDLE))
    };
    picture.rect(Rect::new(0, 780, WIDTH, HEIGHT - 780), PANEL);
    play_sign(transport.is_playing(), vec2(30, MIDDLE), picture);
    picture.text(vec2(LEFT - 18, MIDDLE), TextStyle::right(18).mono(), PALE, clock(now));
    picture.text(vec2(RIGHT + 18, MIDDLE), TextStyle::left(18).mono(), DIM, clock(end));

    let start = vec2(LEFT, MIDDLE);
    picture.line(start, vec2(RIGHT, MIDDLE), fx(8), RAISED);
    picture.line(start, place(now), fx(8), ACCENT);
    if let Some(verified) = report.verified {
        picture.line(start + vec2(0, 10), place(verified.tick) + vec2(0, 10), fx(2), GOOD);
    }
    if let Some(tick) = report.fault.as_ref().and_then(Fault::tick) {
        picture.line(place(tick) - vec2(0, 11), place(tick) + vec2(0, 11), fx(3), BAD);
    }
    // During a seek the knob is at its goal, and the bar shows how far it has come.
    picture.disc(place(transport.goal()), fx(9), PALE);

    let hints = [
        ("Space", "pause"),
        ("Left Right", "step"),
        ("[ ]", "5 s"),
        ("Up Down", "speed"),
        ("I", "inspect"),
        ("T", "take over"),
        ("Esc", "leave"),
    ];
    theme::hints(picture, vec2(WIDTH / 2, HEIGHT - 22), &hints, Fx::ONE);
}

fn play_sign(is_playing: bool, at: Vec2, picture: &mut Picture) {
    if is_playing {
        picture.polygon(&[at + vec2(-6, -9), at + vec2(9, 0), at + vec2(-6, 9)], PALE);
    } else {
        for side in [-4, 4] {
            picture.rect(Rect::around(at + vec2(side, 0), vec2(2, 8)), PALE);
        }
    }
}

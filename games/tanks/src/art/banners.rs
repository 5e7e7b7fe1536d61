//! The title screen, and the band of words between one scene and the next.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Button, Color, Fx, Picture, Rect, Vec2, View, fx, vec2};

use super::palette::{DIM, GREEN, NIGHT, PALE};
use super::views::WHOLE;
use crate::layout::button;

const NAMES: [&str; 5] = ["open country", "a few walls", "streets", "alleys", "a warren"];

pub fn title(chosen: u8, summary: &str, view: &View, picture: &mut Picture) {
    picture.rect(WHOLE, NIGHT.alpha(90));
    picture.rounded_rect(Rect::new(260, 110, 500, 470), fx(18), NIGHT.alpha(232));
    picture.glow(vec2(510, 205), fx(220), GREEN.alpha(44)).additive();
    picture.text(vec2(510, 200), TextStyle::center(116), GREEN, "TANKS");
    picture.text(vec2(510, 278), TextStyle::center(22), PALE, summary);
    picture.text(vec2(510, 350), TextStyle::center(20), DIM, "Maze density");
    for (density, name) in (1..).zip(NAMES) {
        let (fill, ink) =
            if density == chosen { (GREEN, NIGHT) } else { (Color::hex(0x222a44), PALE) };
        picture.rounded_rect(button(density), fx(10), fill);
        picture.text(button(density).center(), TextStyle::center(34).mono(), ink, density);
        if density == chosen {
            picture.text(vec2(510, 468), TextStyle::center(20), GREEN, name);
        }
    }
    let [less, more, fire] = [Button::Left, Button::Right, Button::A].map(|it| view.name_of(it));
    let hint = format_args!("{less} and {more} choose. {fire} begins.");
    picture.text(vec2(510, 520), TextStyle::center(20), PALE, hint);
    if let Some(best) = view.best_score {
        picture.text(vec2(510, 552), TextStyle::center(18), DIM, format_args!("High score {best}"));
    }
}

/// A heading and a line below it, across an area. They fade in over their first `ticks`.
pub fn band(
    area: Rect,
    color: Color,
    [heading, detail]: [&str; 2],
    ticks: u32,
    picture: &mut Picture,
) {
    let strength = Fx::ratio(ticks.min(14).into(), 14);
    let at = area.center() - vec2(0, 170);
    let band = Rect::around(at, Vec2::new(area.size().x / 2, fx(66)));
    picture.rect(band, NIGHT.alpha(215).faded(strength));
    picture.text(at - vec2(0, 16), TextStyle::center(58), color.faded(strength), heading);
    picture.text(at + vec2(0, 36), TextStyle::center(22), DIM.faded(strength), detail);
}

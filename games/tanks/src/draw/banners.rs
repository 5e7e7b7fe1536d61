//! The title screen, and the words between one scene and the next.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Button, Color, Fx, Game, Picture, Rect, Status, Vec2, View, fx, vec2};

use super::palette::{DIM, GREEN, NIGHT, PALE, PINK};
use crate::layout::button;
use crate::state::{Scene, Tanks};

const NAMES: [&str; 5] = ["open country", "a few walls", "streets", "alleys", "a warren"];

pub fn title(game: &Tanks, view: &View, picture: &mut Picture) {
    picture.rect(Tanks::ABOUT.size.rect(), NIGHT.alpha(90));
    picture.rounded_rect(Rect::new(260, 110, 500, 470), fx(18), NIGHT.alpha(232));
    picture.glow(vec2(510, 205), fx(220), GREEN.alpha(44)).additive();
    picture.text(vec2(510, 200), TextStyle::center(116), GREEN, "TANKS");
    picture.text(vec2(510, 278), TextStyle::center(22), PALE, Tanks::ABOUT.summary);
    picture.text(vec2(510, 350), TextStyle::center(20), DIM, "Maze density");
    for (density, name) in (1..).zip(NAMES) {
        let (fill, ink) =
            if density == game.density { (GREEN, NIGHT) } else { (Color::hex(0x222a44), PALE) };
        picture.rounded_rect(button(density), fx(10), fill);
        picture.text(button(density).center(), TextStyle::center(34).mono(), ink, density);
        if density == game.density {
            picture.text(vec2(510, 468), TextStyle::center(20), GREEN, name);
        }
    }
    let [less, more, fire] = [Button::Left, Button::Right, Button::A].map(|it| view.name_of(it));
    picture.text(
        vec2(510, 520),
        TextStyle::center(20),
        PALE,
        format_args!("{less} and {more} choose. {fire} begins."),
    );
    if let Some(best) = view.best_score {
        picture.text(vec2(510, 552), TextStyle::center(18), DIM, format_args!("High score {best}"));
    }
}

pub fn banner(game: &Tanks, view: &View, area: Rect, picture: &mut Picture) {
    let total = game.outcome().score();
    let is_record = view.best_score.is_some_and(|best| total > best);
    let score = format!("{} {}", if is_record { "A new high score:" } else { "Score" }, total);
    let (color, heading, detail) = match (game.status, *game.scenes.top()) {
        (Status::Lost, _) => (PINK, "Game over".into(), score),
        (Status::Won, _) => (GREEN, "Victory".into(), score),
        (_, Scene::Briefing { level }) => {
            (PALE, format!("Maze {level}"), "Destroy the six bases. Each refills your fuel.".into())
        }
        (_, Scene::Wrecked { is_out_of_fuel }) => {
            let cause = if is_out_of_fuel { "Out of fuel" } else { "Destroyed" };
            (PINK, cause.into(), format!("Tanks left: {}", game.lives))
        }
        (_, Scene::Cleared { bonus }) => {
            (GREEN, "Congratulations".into(), format!("The maze is yours. Bonus {bonus}"))
        }
        _ => return,
    };
    let ticks = game.scenes.ticks().saturating_add(view.ticks_since_end).min(60);
    let strength = fx(ticks as i32).progress(Fx::ZERO, fx(14));
    let at = area.center() - vec2(0, 170);
    picture.rect(
        Rect::around(at, Vec2::new(area.size().x / 2, fx(66))),
        NIGHT.alpha(215).faded(strength),
    );
    picture.text(at - vec2(0, 16), TextStyle::center(58), color.faded(strength), heading);
    picture.text(at + vec2(0, 36), TextStyle::center(22), DIM.faded(strength), detail);
}

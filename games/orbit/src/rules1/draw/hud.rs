//! The words over a level, and the arrow to the portal.

use std::fmt;

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Angle, Button, Fx, Game, Picture, Rect, Status, fx, vec2};

use super::frame::{Frame, SCREEN};
use crate::draw::style::{DIM, GOLD, MINT, NIGHT, PALE, time};
use crate::rules1::attempt::Attempt;

pub fn draw(frame: Frame<'_>, attempt: &Attempt, picture: &mut Picture) {
    let level = frame.universe.level(attempt.level);
    picture.enter_viewport(frame.flat());
    picture.set_layer(9);
    for plate in [Rect::new(12, 12, 270, 80), Rect::new(888, 12, 200, 66)] {
        picture.rounded_rect(plate, fx(12), NIGHT.alpha(170));
    }
    picture.text(vec2(24, 34), TextStyle::left(28), PALE, &level.title);
    picture.text(vec2(1076, 32), TextStyle::right(26).mono(), PALE, time(attempt.ticks));
    if let Some(star) = level.stars.first() {
        picture.sprite(&star.sprite, vec2(36, 72), vec2(12, 12), Angle::ZERO);
        let count = format_args!("{} / {}", attempt.stars_taken(), level.stars.len());
        picture.text(vec2(56, 73), TextStyle::left(20).mono(), GOLD, count);
    }
    let best = frame.view.bests.get(usize::from(attempt.level)).copied().flatten();
    let best = fmt::from_fn(|f| match best {
        Some(best) => write!(f, "best {}, {}", best.score, time(best.ticks)),
        None => f.write_str("no best yet"),
    });
    picture.text(vec2(1076, 62), TextStyle::right(17), DIM, best);
    let strength = fx(attempt.ticks.min(999) as i32).progress(fx(480), fx(420));
    notice(&level.hint, strength, picture);
    if strength == Fx::ZERO {
        let adrift = fx(attempt.hero.flown_ticks.into()).progress(fx(600), fx(630));
        notice("Adrift? Press C to try again.", adrift, picture);
    }

    let view = attempt.camera.viewport(SCREEN);
    let inner = Rect::new(34, 120, 1032, 546);
    for place in level
        .portals
        .iter()
        .map(|it| view.to_picture(it.position))
        .filter(|&it| !SCREEN.contains(it))
    {
        let tip = inner.nearest(place);
        let heading = (place - SCREEN.center()).angle();
        picture.glow(tip, fx(36), MINT.alpha(110)).additive();
        picture.polygon(
            &[vec2(16, 0), vec2(-10, 12), vec2(-4, 0), vec2(-10, -12)]
                .map(|it| tip + it.rotated(heading)),
            MINT,
        );
    }
    if frame.game.status == Status::Won {
        results(frame, attempt, picture);
    } else if attempt.is_at_portal(level) {
        picture.text(
            view.to_picture(attempt.hero.body.position) - vec2(0, 84),
            TextStyle::center(28),
            MINT,
            format_args!("Press {}", frame.view.name_of(Button::Start)),
        );
    }
}

fn notice(words: &str, strength: Fx, picture: &mut Picture) {
    let at = vec2(550, 122);
    let length = words.chars().count().min(200) as i32;
    if length > 0 {
        let plate = Rect::around(at, vec2(length * 5 + 20, 21));
        picture.rounded_rect(plate, fx(21), NIGHT.alpha(190).faded(strength));
        picture.text(at, TextStyle::center(24), PALE.faded(strength), words);
    }
}

fn results(frame: Frame<'_>, attempt: &Attempt, picture: &mut Picture) {
    let strength = fx(frame.view.ticks_since_end.min(30) as i32).progress(Fx::ZERO, fx(20));
    picture.rounded_rect(Rect::new(330, 220, 440, 220), fx(20), NIGHT.alpha(232).faded(strength));
    picture.text(vec2(550, 280), TextStyle::center(54), MINT.faded(strength), "Made it");
    let stars = format_args!(
        "{} of {} stars in {}",
        attempt.stars_taken(),
        attempt.stars.len(),
        time(attempt.ticks)
    );
    picture.text(vec2(550, 350), TextStyle::center(26), PALE.faded(strength), stars);
    let totals =
        format_args!("Score {}    Deaths {}", frame.game.outcome().score(), frame.game.deaths);
    picture.text(vec2(550, 394), TextStyle::center(21), DIM.faded(strength), totals);
}

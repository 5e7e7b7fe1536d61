//! The four corners: the score, the wave, the houses and the shots. And the arrows that turn the camera.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Button, Color, Fx, Picture, Rect, Status, Vec2, fx, vec2};

use super::frame::{Frame, INK};
use crate::raid::Raid;
use crate::scenery::stage::{DIM, GOLD, Layer, PALE};
use crate::state::Phase;
use crate::systems::camera::ARROWS;
use crate::systems::lasers::FEW_SHOTS;

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    picture.set_layer(Layer::Words as i16);
    score(frame, picture);
    wave(frame, picture);
    houses(frame, picture);
    shots(frame, picture);
    if frame.game.status == Status::Playing {
        arrows(frame, picture);
    }
}

fn plate(area: Rect, picture: &mut Picture) {
    picture.rounded_rect(area, fx(10), INK.alpha(215));
}

fn bar(area: Rect, part: Fx, color: Color, picture: &mut Picture) {
    picture.rect(area, DIM.alpha(50));
    let right = area.min.x.lerp(area.max.x, part.clamp(Fx::ZERO, Fx::ONE));
    picture.rect(Rect { min: area.min, max: Vec2::new(right, area.max.y) }, color);
}

fn score(frame: Frame<'_>, picture: &mut Picture) {
    let best = frame.stage.view.best_score;
    plate(Rect::new(12, 12, 168, if best.is_some() { 72 } else { 50 }), picture);
    picture.text(vec2(24, 37), TextStyle::left(32).mono(), PALE, frame.game.score);
    if let Some(best) = best {
        picture.text(vec2(25, 67), TextStyle::left(17), DIM, format_args!("best {best}"));
    }
}

/// The bar is what the wave has yet to send.
fn wave(frame: Frame<'_>, picture: &mut Picture) {
    let game = frame.game;
    plate(Rect::new(840, 12, 148, 60), picture);
    picture.text(vec2(914, 35), TextStyle::center(26), PALE, format_args!("Wave {}", game.wave));
    let whole = Raid::of(game.wave, frame.tuning).missiles;
    let unsent = if game.phase == Phase::Briefing { whole } else { game.raid.missiles };
    let part = Fx::ratio(unsent.into(), whole.into());
    bar(Rect::new(854, 56, 120, 5), part, frame.tuning.base.missile_color, picture);
}

/// The bar fills on the way to the next bonus house.
fn houses(frame: Frame<'_>, picture: &mut Picture) {
    let Frame { game, tuning, .. } = frame;
    plate(Rect::new(12, 668, 168, 80), picture);
    let house = [(0, 10), (10, 0), (20, 10), (20, 22), (0, 22)];
    picture.polygon(&house.map(|(x, y)| vec2(24 + x, 679 + y)), GOLD);
    picture.text(vec2(54, 691), TextStyle::left(26).mono(), PALE, game.standing());
    if game.spare_houses > 0 {
        let spare = format_args!("+{} spare", game.spare_houses);
        picture.text(vec2(170, 692), TextStyle::right(17), GOLD, spare);
    }
    let due = tuning.bonus_due(game.houses_earned);
    let last = game.houses_earned.checked_sub(1).map_or(0, |earned| tuning.bonus_due(earned));
    let part = Fx::ratio((game.score.clamp(last, due) - last) as i64, (due - last) as i64);
    picture.text(vec2(24, 719), TextStyle::left(16), DIM, format_args!("bonus at {due}"));
    bar(Rect::new(24, 733, 144, 5), part, GOLD, picture);
}

/// A row for each laser.
fn shots(frame: Frame<'_>, picture: &mut Picture) {
    let Frame { game, tuning, .. } = frame;
    let alarm = tuning.base.missile_color;
    let is_low = game.phase == Phase::Raid && game.shots() <= FEW_SHOTS;
    let color = if is_low { alarm.mix(PALE, frame.pulse(40) / 2) } else { PALE };
    plate(Rect::new(820, 668, 168, 80), picture);
    picture.text(vec2(858, 698), TextStyle::center(34).mono(), color, game.shots());
    let word = if game.shots() == 1 { "shot" } else { "shots" };
    picture.text(vec2(858, 728), TextStyle::center(16), DIM, word);
    for (laser, top) in game.lasers.iter().zip([680, 700, 720]) {
        let slots = tuning.added.shots.max(laser.shots.into()).min(28);
        let stride = 84 / slots.max(7);
        for slot in 0..slots {
            let color = match slot < i32::from(laser.shots) {
                true => tuning.base.laser_color,
                false if laser.stands() => DIM.alpha(50),
                false => alarm.alpha(80),
            };
            let area = Rect::new(896 + slot * stride, top, stride * 2 / 3, 15);
            picture.rounded_rect(area, fx(3), color);
        }
    }
}

fn arrows(frame: Frame<'_>, picture: &mut Picture) {
    for ((arrow, way), button) in ARROWS.into_iter().zip([Button::L, Button::R]) {
        let color =
            if frame.game.spin.signum() == way { frame.tuning.base.laser_color } else { DIM };
        let at = |x: i32, y: i32| arrow.center + vec2(x * i32::from(way), y);
        picture.disc(arrow.center, arrow.radius - fx(4), INK.alpha(190));
        picture.ring(arrow.center, arrow.radius - fx(4), fx(3) / 2, color.alpha(110));
        for pair in [(-12, -17), (-15, -12), (-11, -8), (-3, -6), (6, -6)].windows(2) {
            picture.line(at(pair[0].0, pair[0].1), at(pair[1].0, pair[1].1), fx(3), color);
        }
        picture.polygon(&[at(5, -14), at(17, -7), at(6, 2)], color);
        picture.text(at(0, 14), TextStyle::center(15), color, frame.stage.view.name_of(button));
    }
}

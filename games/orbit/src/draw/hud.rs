//! The words over a level, its warnings, and the arrow to a goal that is off the screen.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Angle, Button, Color, Fx, Picture, Rect, Vec2, fx, vec2};

use super::frame::{Axes, Frame, SCREEN, ramp};
use super::props::{SHARD, shard};
use super::style::{ALARM, DIM, GOLD, MINT, NIGHT, PALE, time};
use crate::attempt::Fate;
use crate::hero::Footing;

/// The hint fades between these ticks of the level's clock.
const HINT_TICKS: (i32, i32) = (600, 640);

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    picture.set_hint_area(Rect::new(0, 0, 1100, 650));
    arrow(frame, picture);
    tally(frame, picture);
    clock(frame, picture);
    let attempt = frame.attempt;
    if attempt.hero.adrift_ticks > 0 && attempt.fate.is_none_or(|fate| fate == Fate::Lost) {
        warning(frame, picture);
    } else if matches!(attempt.hero.footing, Footing::Ground(it) if is_flag_refused(frame, it)) {
        notice("This flag waits for the shard that you have left behind.", Fx::ONE, picture);
    } else {
        let hint = frame.course.level.hint.replace("{jump}", frame.view.name_of(Button::A));
        notice(&hint, ramp(attempt.ticks, HINT_TICKS.1, HINT_TICKS.0), picture);
    }
}

fn is_flag_refused(frame: Frame<'_>, planet: u8) -> bool {
    let has_flag = frame.course.features.flags.iter().any(|it| it.planet == planet);
    has_flag && frame.attempt.has_missed_a_shard(planet, frame.course)
}

fn tally(frame: Frame<'_>, picture: &mut Picture) {
    let Frame { attempt, course, .. } = frame;
    let shards = attempt.shards.len().min(12) as i32;
    let title = TextStyle::left(22);
    let width =
        (picture.measure(title, &course.level.title).floor().min(600) + 26).max(136 + shards * 22);
    picture.rounded_rect(Rect::new(12, 12, width, 68), fx(12), NIGHT.alpha(180));
    picture.text(vec2(24, 31), title, PALE, &course.level.title);
    picture.sprite(&course.star, vec2(34, 61), vec2(11, 11), Angle::ZERO);
    let count = format_args!("{}/{}", attempt.stars_taken(), attempt.stars.len());
    picture.text(vec2(52, 62), TextStyle::left(19).mono(), GOLD, count);
    let taken = attempt.shards.iter().flatten().count() as i32;
    for slot in 0..shards {
        let strength = if slot < taken { Fx::ONE } else { Fx::lit("0.22") };
        shard(Axes::new(vec2(140 + slot * 22, 61), Angle::ZERO, Fx::lit("1.2")), strength, picture);
    }
}

/// A bar runs down to par.
fn clock(frame: Frame<'_>, picture: &mut Picture) {
    let ticks = frame.attempt.ticks;
    picture.rounded_rect(Rect::new(868, 12, 220, 68), fx(12), NIGHT.alpha(180));
    picture.text(vec2(1076, 32), TextStyle::right(26).mono(), PALE, time(ticks));
    if let Some(par) = frame.course.par_ticks() {
        let color = if ticks <= par { GOLD } else { DIM };
        let left = (Fx::ONE - Fx::ratio(ticks.into(), par.max(1).into())).max(Fx::ZERO);
        picture.line(vec2(882, 51), vec2(1074, 51), fx(3), DIM.alpha(70));
        picture.line(vec2(882, 51), vec2(882, 51) + vec2(192, 0) * left, fx(3), color);
        picture.text(
            vec2(880, 66),
            TextStyle::left(16),
            color,
            format_args!("par {}", par_time(par)),
        );
    }
    if let Some(best) = frame.best(frame.attempt.level.into()) {
        picture.text(
            vec2(1076, 66),
            TextStyle::right(16),
            SHARD,
            format_args!("best {}", time(best.ticks)),
        );
    }
}

/// A par is nearly always whole seconds.
pub fn par_time(ticks: u32) -> String {
    if ticks.is_multiple_of(60) { format!("{} s", ticks / 60) } else { time(ticks).to_string() }
}

fn arrow(frame: Frame<'_>, picture: &mut Picture) {
    let Some(goal) = frame.attempt.goal(frame.course) else { return };
    let place = frame.viewport().to_picture(goal);
    if !SCREEN.contains(place) {
        let way = place - SCREEN.center();
        let reach = (fx(516) / way.x.abs()).min(fx(250) / way.y.abs());
        let tip = SCREEN.center() + way * reach;
        let color = if frame.attempt.locks(frame.course) == 0 { MINT } else { SHARD };
        let axes = Axes::new(tip, way.angle(), Fx::ONE);
        picture.disc(tip, fx(23), NIGHT.alpha(200));
        picture.ring(tip, fx(23), fx(2), color);
        picture
            .polygon(&[(16, 0), (-10, 12), (-4, 0), (-10, -12)].map(|(x, y)| axes.at(x, y)), color);
    }
}

/// The edges of the screen redden, and the words say how long is left.
fn warning(frame: Frame<'_>, picture: &mut Picture) {
    let ticks = frame.attempt.hero.adrift_ticks;
    let strength = ramp(ticks.into(), 0, 10);
    let tint = ALARM.alpha(22).faded(strength * (Fx::ONE + frame.pulse(36)) / 2);
    for depth in (1..=6).map(|band| band * 9) {
        for edge in [
            (0, 0, 1100, depth),
            (0, 700 - depth, 1100, depth),
            (0, 0, depth, 700),
            (1100 - depth, 0, depth, 700),
        ] {
            picture.rect(Rect::new(edge.0, edge.1, edge.2, edge.3), tint);
        }
    }
    let left_s = fx(frame.tuning.adrift_ticks_max.saturating_sub(ticks).into()) / 60;
    let words = match frame.attempt.fate {
        Some(_) => "Lost in space".into(),
        None => format!("Drifting away  {left_s:.1}"),
    };
    picture.rounded_rect(Rect::around(vec2(550, 46), vec2(150, 26)), fx(26), ALARM.faded(strength));
    picture.text(vec2(550, 46), TextStyle::center(28), Color::WHITE.faded(strength), words);
}

fn notice(words: &str, strength: Fx, picture: &mut Picture) {
    if !words.is_empty() && strength > Fx::ZERO {
        let at = vec2(550, 672);
        let style = TextStyle::center(22);
        let half_size = Vec2::new(picture.measure(style, words) / 2 + fx(22), fx(20));
        picture.rounded_rect(Rect::around(at, half_size), fx(20), NIGHT.alpha(200).faded(strength));
        picture.text(at, style, PALE.faded(strength), words);
    }
}

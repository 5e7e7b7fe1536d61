//! The title that opens a level, the results that close it, and medals.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Angle, Button, Color, Fx, Picture, Rect, Status, Vec2, fx, vec2};

use super::frame::{Axes, Frame, SCREEN, ramp};
use super::hud::par_time;
use super::style::{DIM, GOLD, MINT, NIGHT, PALE, time};
use crate::course::Course;
use crate::state::TOUR_TICKS;

const SILVER: Color = Color::hex(0xcfd8ea);
const BRONZE: Color = Color::hex(0xcf8a54);

/// Gold is for par, silver for half as long again, and bronze for any other time.
pub fn medal_color(course: &Course, ticks: u32) -> Color {
    match course.par_ticks() {
        Some(par) if ticks <= par => GOLD,
        Some(par) if ticks - par <= par / 2 => SILVER,
        _ => BRONZE,
    }
}

pub fn medal(center: Vec2, radius: Fx, color: Color, picture: &mut Picture) {
    let axes = Axes::new(center, Angle::ZERO, radius / 10);
    let dark = color.mix(Color::BLACK.alpha(color.a), Fx::lit("0.35"));
    picture.disc(center, radius, dark);
    picture.disc(center, radius * 6 / 7, color);
    let star: [_; 10] = std::array::from_fn(|point| {
        let way = (Angle::ratio(point as i64, 10) - Angle::QUARTER).direction();
        axes.place(way * if point % 2 == 0 { 7 } else { 3 })
    });
    picture.polygon(&star, dark);
}

pub fn title(frame: Frame<'_>, picture: &mut Picture) {
    let ticks = frame.scene_ticks();
    let end = TOUR_TICKS as i32;
    let strength = ramp(ticks, end, end - 16);
    let Course { level, world, .. } = frame.course;
    picture.rect(SCREEN, NIGHT.faded(ramp(ticks, 14, -4)));
    picture.rect(Rect::new(0, 40, 1100, 140), NIGHT.alpha(190).faded(strength));
    picture.text(vec2(550, 68), TextStyle::center(21), MINT.faded(strength), world);
    picture.text(vec2(550, 110), TextStyle::center(50), PALE.faded(strength), &level.title);
    if let Some(par) = frame.course.par_ticks() {
        picture.text(
            vec2(550, 156),
            TextStyle::center(21),
            GOLD.faded(strength),
            format_args!("par {}", par_time(par)),
        );
    }
}

pub fn results(frame: Frame<'_>, picture: &mut Picture) {
    let Frame { attempt, course, view, .. } = frame;
    let strength = ramp(frame.scene_ticks(), 20, 36);
    let line = |y: i32, size: i32, color: Color, words: &str, picture: &mut Picture| {
        picture.text(vec2(550, y), TextStyle::center(size), color.faded(strength), words);
    };
    let color = medal_color(course, attempt.ticks);
    picture.rounded_rect(Rect::new(300, 160, 500, 370), fx(24), NIGHT.alpha(236).faded(strength));
    picture.glow(vec2(550, 165), fx(130), color.alpha(110).faded(strength)).additive();
    medal(vec2(550, 165), fx(54) * strength, color, picture);
    line(254, 28, MINT, &course.level.title, picture);
    line(312, 58, PALE, &time(attempt.ticks).to_string(), picture);
    let verdict = match course.par_ticks() {
        Some(par) if attempt.ticks <= par => {
            format!("{} under par, for {} more", time(par - attempt.ticks), frame.tuning.par_score)
        }
        Some(par) => format!("{} over the par of {}", time(attempt.ticks - par), par_time(par)),
        None => "Made it".into(),
    };
    line(364, 23, color, &verdict, picture);
    line(
        404,
        23,
        PALE,
        &format!("{} of {} stars", attempt.stars_taken(), attempt.stars.len()),
        picture,
    );
    let best = frame.best(attempt.level.into()).map_or(attempt.ticks, |it| it.ticks);
    let record = if best < attempt.ticks {
        format!("Your best is {}", time(best))
    } else {
        "Your best time yet".into()
    };
    line(440, 20, DIM, &record, picture);
    if frame.game.status == Status::Playing {
        let [on, again, home] = [Button::A, Button::X, Button::Y].map(|it| view.name_of(it));
        line(
            496,
            19,
            MINT,
            &format!("{on}: go on     {again}: race your ghost     {home}: home"),
            picture,
        );
    }
}

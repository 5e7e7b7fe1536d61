//! The home screen: each world's levels in a chain, with their medals.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Vec2, fx, vec2};

use super::cards::{medal, medal_color};
use super::frame::{Axes, Frame, SCREEN};
use super::hud::par_time;
use super::robot::{self, SOLID};
use super::style::{DIM, GOLD, MINT, NIGHT, PALE, time};
use crate::course::Course;
use crate::pose::{Pose, Stance};
use crate::things::{NEBULA, Thing};

pub fn draw(frame: Frame<'_>, chosen: u8, picture: &mut Picture) {
    let menu = &frame.galaxy.menu;
    if let Some(sky) = &menu.sky {
        picture.sprite(sky, SCREEN.center(), SCREEN.size() / 2, Angle::ZERO);
    }
    let levels: Vec<_> = menu.buttons.iter().zip(&frame.galaxy.courses).collect();
    for levels in levels.chunk_by(|a, b| a.1.world == b.1.world) {
        world(levels, picture);
    }
    for (words, place, size) in &menu.headings {
        picture.text(*place, TextStyle::center((*size).into()), PALE, words);
    }
    for (index, &level) in levels.iter().enumerate() {
        button(frame, index, level, index == usize::from(chosen), picture);
    }
}

/// A world with a name has a band behind its levels, with the name at the left.
fn world(levels: &[(&Thing, &Course)], picture: &mut Picture) {
    let (first, course) = levels[0];
    if !course.world.is_empty() {
        let areas = levels.iter().map(|it| Rect::around(it.0.position + vec2(0, 13), vec2(0, 73)));
        let area = areas.reduce(Rect::union).unwrap_or_default();
        let band =
            Rect { min: Vec2::new(fx(24), area.min.y), max: Vec2::new(fx(1076), area.max.y) };
        let [tint, _] = course.features.nebula.unwrap_or(NEBULA);
        picture.rounded_rect(band, fx(22), NIGHT.mix(tint, Fx::lit("0.4")).alpha(170));
        let at = Vec2::new(fx(46), first.position.y + fx(16));
        picture.text(at, TextStyle::left(26), PALE, &course.world);
    }
    for pair in levels.windows(2) {
        for dot in 0..14 {
            let place = pair[0].0.position.lerp(pair[1].0.position, fx(dot) / 14);
            picture.disc(place, fx(2), Color::WHITE.alpha(80));
        }
    }
}

fn button(
    frame: Frame<'_>,
    index: usize,
    (button, course): (&Thing, &Course),
    is_chosen: bool,
    picture: &mut Picture,
) {
    let place = button.position;
    let radius = button.radius + fx(3 * i32::from(is_chosen));
    picture
        .glow(place, radius * 2, if is_chosen { MINT.alpha(190) } else { PALE.alpha(40) })
        .additive();
    picture.sprite(&button.sprite, place, Vec2::new(radius, radius), frame.cycle(5400));

    let below = place + Vec2::new(Fx::ZERO, button.radius + fx(18));
    picture.text(
        below,
        TextStyle::center(18),
        if is_chosen { MINT } else { PALE },
        &course.level.title,
    );
    let small = TextStyle::center(14);
    if let Some(best) = frame.best(index) {
        let color = medal_color(course, best.ticks);
        medal(place + Vec2::new(radius, -radius) * 3 / 4, fx(14), color, picture);
        let record = format_args!("{}   {}", time(best.ticks), best.score);
        picture.text(below + vec2(0, 20), small, if color == GOLD { GOLD } else { PALE }, record);
    } else if let Some(par) = course.par_ticks() {
        picture.text(below + vec2(0, 20), small, DIM, format_args!("par {}", par_time(par)));
    }
    if is_chosen {
        // It paces the top of the planet, clear of the words.
        let pace = frame.cycle(200);
        let up = Angle::from_turns(pace.sin() / 5) - Angle::QUARTER;
        let center = place + up.direction() * (radius + fx(11));
        if course.is_robot {
            let pose = Pose {
                stance: Stance::Run,
                faces_left: pace.cos() < Fx::ZERO,
                stride: frame.cycle(20),
            };
            robot::draw(
                Axes::standing(center, up, fx(11) / robot::RADIUS),
                pose,
                Angle::ZERO,
                &SOLID,
                picture,
            );
        } else {
            picture.sprite(
                &course.level.player.thing.sprite,
                center,
                vec2(13, 13),
                up + Angle::QUARTER,
            );
        }
    }
}

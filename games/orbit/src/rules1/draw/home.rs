//! The home screen.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Angle, Color, Fx, Picture, Vec2, fx, vec2};

use super::frame::{Frame, SCREEN};
use crate::draw::style::{DIM, GOLD, MINT, PALE, time};

pub fn draw(frame: Frame<'_>, chosen: u8, picture: &mut Picture) {
    let menu = &frame.universe.menu;
    let seconds = frame.now.seconds().0;
    picture.enter_viewport(frame.flat());
    picture.set_layer(0);
    if let Some(sky) = &menu.sky {
        picture.sprite(sky, SCREEN.center(), SCREEN.size() / 2, Angle::ZERO);
    }
    for (words, place, size) in &menu.headings {
        picture.text(*place, TextStyle::center((*size).into()), PALE, words);
    }
    for pair in menu.buttons.windows(2) {
        for dot in 0..14 {
            picture.disc(
                pair[0].position.lerp(pair[1].position, fx(dot) / 14),
                fx(2),
                Color::WHITE.alpha(80),
            );
        }
    }
    for (index, (button, level)) in (0..).zip(menu.buttons.iter().zip(&frame.universe.levels)) {
        let place = button.position;
        let is_chosen = index == chosen;
        let radius = button.radius + fx(8 * i32::from(is_chosen));
        picture
            .glow(place, radius * 2, if is_chosen { MINT.alpha(150) } else { PALE.alpha(40) })
            .additive();
        picture.sprite(
            &button.sprite,
            place,
            Vec2::new(radius, radius),
            Angle::from_turns(seconds / 90),
        );
        if is_chosen {
            let up = Angle::from_turns(seconds / 3);
            picture.sprite(
                &level.player.thing.sprite,
                place + up.direction() * (radius + fx(15)),
                vec2(16, 16),
                up + Angle::QUARTER,
            );
        }
        let below = place + Vec2::new(Fx::ZERO, button.radius + fx(56));
        let title = format_args!("{}  {}", index + 1, level.title);
        picture.text(below, TextStyle::center(22), if is_chosen { PALE } else { DIM }, title);
        if let Some(best) = frame.view.bests.get(usize::from(index)).copied().flatten() {
            picture.text(
                below + vec2(0, 26),
                TextStyle::center(15).mono(),
                GOLD,
                format_args!("{}  {}", best.score, time(best.ticks)),
            );
        }
    }
}

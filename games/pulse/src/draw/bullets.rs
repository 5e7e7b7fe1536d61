//! Bullets, each in its form, with a pale heart.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, fx};

use super::outline::{corners, star};
use super::scene::Scene;
use crate::chart::guns::Form;
use crate::chart::palette::Palette;
use crate::stage::Stage;
use crate::state::{Bullet, Pulse2};

pub fn bullets(
    scene: &Scene<'_>,
    game: &Pulse2,
    stage: Stage<'_>,
    palette: &Palette,
    picture: &mut Picture,
) {
    for bullet in &game.bullets {
        let color = palette.color(bullet.tone);
        let tail = bullet.position - bullet.velocity / 40;
        picture
            .glow(tail, bullet.radius * (Fx::lit("2.6") + scene.throb / 2), color.alpha(100))
            .additive();
    }
    for bullet in &game.bullets {
        let color = palette.color(bullet.tone);
        let age = scene.clock.since(bullet.fired_at);
        let gun = bullet.attack.and_then(|index| stage.attack(index)?.plan.gun());
        if let Some(gun) = gun.filter(|gun| gun.ammo.split > 0) {
            // A ring closes on it as its fuse burns.
            let left = age.progress(gun.ammo.fuse, Fx::ZERO);
            picture.ring(
                bullet.position,
                bullet.radius * (Fx::lit("1.3") + left * 2),
                fx(2),
                color.faded(Fx::ONE - left),
            );
        }
        form(bullet, bullet.radius, age, color, picture);
        if bullet.form != Form::Hoop {
            form(bullet, bullet.radius / 2, age, color.mix(Color::WHITE, Fx::lit("0.8")), picture);
        }
    }
}

/// Each form covers about the circle of this `radius`.
fn form(bullet: &Bullet, radius: Fx, age: Fx, color: Color, picture: &mut Picture) {
    let center = bullet.position;
    let ahead = bullet.velocity.with_length(radius);
    let at =
        |forward: i32, side: i32| center + (ahead * forward + ahead.perpendicular() * side) / 10;
    let circle = |tenths: i32| Circle::new(center, radius * tenths / 10);
    let tumbled = Angle::from_turns(age / 3);
    match bullet.form {
        Form::Orb => picture.disc(center, radius, color),
        Form::Hoop => picture.ring(center, radius * 9 / 10, radius * 6 / 10, color),
        Form::Needle => picture.line(at(5, 0), at(-16, 0), radius * 14 / 10, color),
        Form::Dart => picture.polygon(&[at(16, 0), at(-13, 13), at(-7, 0), at(-13, -13)], color),
        Form::Gem => picture.polygon(&[at(16, 0), at(0, 11), at(-18, 0), at(0, -11)], color),
        Form::Box => picture.polygon(&corners(circle(14), 4, tumbled), color),
        Form::Star => picture.polygon(&star(circle(17), 4, Fx::lit("0.45"), tumbled), color),
    };
}

//! How each attack is foretold, in the colour of whoever makes it.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Vec2, fx, vec2};

use crate::art::palette::{PALE, TRACK};
use crate::base::Base;
use crate::enemy::{Duty, Enemy, Kind};
use crate::shot::{Shell, Shot};
use crate::state::Tanks2;
use crate::tuning::Tuning2;

/// A searchlight's edge is found with this many rays.
const BEAM_RAYS: usize = 17;
/// How high a shell seems to fly.
const ARC_HEIGHT: i32 = 150;

pub fn of_enemy(enemy: &Enemy, game: &Tanks2, picture: &mut Picture) {
    match (enemy.kind, enemy.duty) {
        (Kind::Scout, Duty::Seeking) => searchlight(enemy, game, picture),
        (Kind::Scout, Duty::Warning) => countdown(enemy, picture),
        (Kind::Hunter, Duty::Warning | Duty::Attacking) => sight_line(enemy, game, picture),
        _ => {}
    }
}

/// A dotted line for each shot of the coming volley.
pub fn of_base(base: &Base, game: &Tanks2, picture: &mut Picture) {
    let Some(volley) = base.volley else { return };
    let place = base.position();
    let urgency = fx(volley.ticks_left.into()).progress(fx(60), Fx::ZERO);
    for way in volley.ways() {
        let length = game.maze.clip(place, way * Shot::RANGE).length().floor();
        for along in (30..length - 12).step_by(24) {
            let color = Base::COLOR.faded(urgency);
            picture.line(
                place + way * along,
                place + way * (along + 11),
                Fx::ONE + urgency * 2,
                color,
            );
        }
    }
}

/// Where a shell will land. It does so when the circle is full.
pub fn target(shell: &Shell, tuning: &Tuning2, picture: &mut Picture) {
    let color = Kind::Siege.color();
    let radius = Shell::BLAST_RADIUS;
    picture.disc(shell.target, radius, color.alpha(34));
    picture.disc(shell.target, radius * flown(shell, tuning), color.alpha(80));
    picture.ring(shell.target, radius, fx(3), color);
    for way in (0..4).map(|side| (Angle::QUARTER * side).direction()) {
        let [from, to] = [-14, 6].map(|out| shell.target + way * (radius + fx(out)));
        picture.line(from, to, fx(3), color);
    }
}

/// A shell on its arc, with a trail and a shadow.
pub fn shell(shell: &Shell, tuning: &Tuning2, picture: &mut Picture) {
    let color = Kind::Siege.color();
    let height = |part: Fx| part * (Fx::ONE - part) * 4;
    let place =
        |part: Fx| shell.origin.lerp(shell.target, part) - vec2(0, ARC_HEIGHT) * height(part);
    let part = flown(shell, tuning);
    picture.disc(shell.origin.lerp(shell.target, part), fx(6), Color::BLACK.alpha(110));
    for puff in 1..7 {
        let earlier = (part - Fx::ratio(puff.into(), 45)).max(Fx::ZERO);
        picture.disc(place(earlier), fx(8 - puff), color.alpha(150 - 18 * puff as u8));
    }
    let radius = fx(6) + height(part) * 5;
    picture.glow(place(part), radius * 3, color).additive();
    picture.disc(place(part), radius, TRACK);
    picture.ring(place(part), radius, fx(3), color.mix(PALE, Fx::HALF));
}

/// Brackets round a tank that a scout has marked.
pub fn mark(place: Vec2, time: Fx, picture: &mut Picture) {
    for side in 0..4 {
        let from = Angle::QUARTER * side + Angle::from_turns(time / 4);
        let color = Kind::Scout.color().alpha(200);
        picture.arc(Circle::new(place, fx(41)), fx(2), from, Fx::ratio(1, 9), color);
    }
}

fn flown(shell: &Shell, tuning: &Tuning2) -> Fx {
    fx(shell.ticks_left.into()).progress(fx(tuning.shell_ticks), Fx::ZERO)
}

/// It is brighter near the lamp, and walls cast shadows in it.
fn searchlight(scout: &Enemy, game: &Tanks2, picture: &mut Picture) {
    let place = scout.body.position;
    let rays: [Vec2; BEAM_RAYS] = std::array::from_fn(|ray| {
        let degrees =
            Enemy::BEAM_DEGREES * (2 * ray as i32 + 1 - BEAM_RAYS as i32) / (BEAM_RAYS as i32 - 1);
        game.clip(place, (scout.heading + Angle::degrees(degrees)).direction() * Enemy::BEAM_LENGTH)
    });
    for thirds in 1..=3 {
        let mut corners = [place; BEAM_RAYS + 1];
        for (corner, ray) in corners.iter_mut().zip(rays) {
            *corner += ray.limited(Enemy::BEAM_LENGTH * thirds / 3);
        }
        picture.polygon(&corners, scout.kind.color().alpha(17)).additive();
    }
}

/// The alarm is raised when the ring is whole.
fn countdown(scout: &Enemy, picture: &mut Picture) {
    let place = scout.body.position;
    let color = scout.kind.color();
    picture.ring(place, fx(30), fx(5), color.alpha(50));
    picture.arc(Circle::new(place, fx(30)), fx(5), -Angle::QUARTER, scout.progress(), color);
    picture.text(place - vec2(0, 52), TextStyle::center(36), color, "!");
}

/// It is faint while it follows the tank, and bright once it is locked.
fn sight_line(hunter: &Enemy, game: &Tanks2, picture: &mut Picture) {
    let place = hunter.body.position;
    let end = place + game.clip(place, hunter.aim.direction() * Shot::RANGE);
    let color = hunter.kind.color();
    if hunter.is_locked() {
        picture.line(place, end, fx(9), color.alpha(70)).additive();
        picture.line(place, end, fx(2), color.mix(PALE, Fx::lit("0.3")));
    } else {
        picture.line(place, end, fx(2), color.alpha(130));
    }
}

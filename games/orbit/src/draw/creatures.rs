//! The player, the ghost, and beetles.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Vec2, fx};

use super::frame::{Axes, Frame, ramp};
use super::robot::{self, GHOSTLY, Paint, SOLID};
use super::scenery::sparks;
use super::style::{ALARM, GOLD, MINT, NIGHT, PALE};
use crate::attempt::Fate;
use crate::hero::Footing;
use crate::pose::Pose;
use crate::state::Scene;

/// However far the camera draws back, the player's radius on the screen is at least this.
const HERO_PIXELS: Fx = fx(21);
const SHELL: Color = Color::hex(0xe8473f);
const ROYAL: Color = Color::hex(0x9a4cf0);

pub fn ghost(frame: Frame<'_>, picture: &mut Picture) {
    let is_racing = matches!(frame.game.scenes.top(), Scene::Play | Scene::Wreck);
    if let Some(ghost) = frame.view.ghost.filter(|it| is_racing && it.level == frame.attempt.level)
    {
        let radius = shown_radius(frame);
        picture.glow(ghost.position, radius * 2, Color::hex(0x7fb8ff).alpha(70)).additive();
        let figure = Figure {
            center: ghost.position,
            tilt: ghost.angle,
            radius,
            pose: Pose::from_bits(ghost.pose),
        };
        figure.draw(frame, &GHOSTLY, Color::hex(0xa8dcff).alpha(120), picture);
    }
}

pub fn player(frame: Frame<'_>, picture: &mut Picture) {
    let hero = &frame.attempt.hero;
    let radius = shown_radius(frame);
    let mut figure =
        Figure { center: hero.body.position, tilt: hero.tilt, radius, pose: Pose::of(hero) };
    match frame.attempt.fate {
        None => {
            wake(frame, radius, picture);
            let is_running = matches!(hero.footing, Footing::Ground(_));
            let lean = if is_running { hero.speed / 14_000 } else { Fx::ZERO };
            figure.tilt += Angle::from_turns(lean);
        }
        // It whirls away, into the portal or into the dark.
        Some(fate @ (Fate::Through | Fate::Lost)) => {
            let gone = ramp(frame.scene_ticks(), 0, 24);
            let portals = frame.course.level.portals.iter().map(|it| it.position);
            let portal = portals
                .min_by_key(|it| it.distance(figure.center))
                .filter(|_| fate == Fate::Through);
            figure.center = figure.center.lerp(portal.unwrap_or(figure.center), gone);
            figure.tilt += Angle::from_turns(gone * 3 / 2);
            figure.radius = radius * (Fx::ONE - gone);
            sparks(Circle::new(figure.center, radius), frame.scene_ticks(), PALE, picture);
        }
        Some(Fate::Burnt | Fate::Struck) => return blast(frame, radius, picture),
    }
    figure.draw(frame, &SOLID, Color::WHITE, picture);
}

fn shown_radius(frame: Frame<'_>) -> Fx {
    frame.course.hero_radius().max(HERO_PIXELS / frame.game.camera.zoom)
}

struct Figure {
    center: Vec2,
    tilt: Angle,
    radius: Fx,
    pose: Pose,
}

impl Figure {
    /// The robot in this `paint`, or a level's own picture with this `tint`.
    fn draw(&self, frame: Frame<'_>, paint: &Paint, tint: Color, picture: &mut Picture) {
        // One that is shown larger than it is still has its feet on the ground.
        let lift = (self.radius - frame.course.hero_radius()).max(Fx::ZERO);
        let center = self.center + (self.tilt - Angle::QUARTER).direction() * lift;
        if frame.course.is_robot {
            let axes = Axes::new(center, self.tilt, self.radius / robot::RADIUS);
            robot::draw(axes, self.pose, frame.cycle(110), paint, picture);
        } else {
            let half_size = Vec2::new(
                if self.pose.faces_left { -self.radius } else { self.radius },
                self.radius,
            );
            picture
                .sprite(&frame.course.level.player.thing.sprite, center, half_size, self.tilt)
                .color = tint;
        }
    }
}

/// The trail of speed, the dust of a landing, and the ring that runs out while it is adrift.
fn wake(frame: Frame<'_>, radius: Fx, picture: &mut Picture) {
    let hero = &frame.attempt.hero;
    let place = hero.body.position;
    if let Footing::Ground(_) = hero.footing {
        let spread = ramp(
            frame.age_ticks(frame.attempt.ticks.saturating_sub(hero.footing_ticks.into())),
            0,
            16,
        );
        let axes = Axes::new(place - hero.up * frame.course.hero_radius(), hero.tilt, radius / 10);
        for side in [-22, -12, 12, 22].into_iter().filter(|_| spread < Fx::ONE) {
            let puff = axes.place(Vec2::new(spread * side, fx(-2)));
            picture.disc(puff, axes.length(5) * (Fx::ONE - spread), PALE.alpha(200));
        }
    } else {
        let haste = hero.body.velocity.length().progress(fx(200), fx(900));
        let color = if matches!(hero.footing, Footing::Dive(_)) { GOLD } else { MINT.alpha(130) };
        for back in 1..7 {
            let trail = place - hero.body.velocity * back / 40;
            picture.glow(trail, radius * (9 - back) / 5, color.faded(haste)).additive();
        }
    }
    if hero.adrift_ticks > 0 {
        let left = ramp(hero.adrift_ticks.into(), frame.tuning.adrift_ticks_max.into(), 0);
        picture.arc(Circle::new(place, radius * 9 / 4), radius / 4, -Angle::QUARTER, left, ALARM);
    }
}

fn blast(frame: Frame<'_>, radius: Fx, picture: &mut Picture) {
    let place = frame.attempt.hero.body.position;
    let flipbook = frame.galaxy.library.animations.get(&frame.course.level.player.thing.animation);
    if let Some(sprite) = flipbook.and_then(|it| it.once(frame.scene_ticks())) {
        picture.sprite(sprite, place, Vec2::new(radius, radius) * 4, Angle::ZERO);
    }
    sparks(Circle::new(place, radius), frame.scene_ticks(), PALE, picture);
}

pub fn beetles(frame: Frame<'_>, picture: &mut Picture) {
    let Frame { attempt, course, tuning, .. } = frame;
    for (index, (beetle, walker)) in
        course.features.beetles.iter().zip(&attempt.beetles).enumerate()
    {
        let circle = attempt.beetle_circle(index, course, tuning);
        let ground = attempt.globe(beetle.perch.planet);
        if ground.is_gone || !frame.shows(Circle::new(circle.center, circle.radius * 5)) {
            continue;
        }
        let age_ticks = walker.stomped_at.map_or(u32::MAX, |when| frame.age_ticks(when));
        let color = if beetle.is_king() { ROYAL } else { SHELL };
        sparks(circle, age_ticks, color, picture);
        if walker.lives == 0 {
            continue;
        }
        let is_turned = beetle.lives.saturating_sub(walker.lives) % 2 == 1;
        let axes = Axes::standing(circle.center, walker.angle + ground.turn, circle.radius / 40)
            .mirrored_if((beetle.speed < Fx::ZERO) != is_turned);
        let is_dazed = age_ticks < u32::from(tuning.daze_ticks);
        shell(
            axes,
            frame.cycle(if is_dazed { 1 } else { 16 }),
            if is_dazed { color.mix(PALE, Fx::HALF) } else { color },
            picture,
        );
        if beetle.is_king() {
            crown(axes, walker.lives.into(), picture);
        }
    }
}

fn shell(axes: Axes, gait: Angle, color: Color, picture: &mut Picture) {
    for leg in -1..=1 {
        let swing = ((gait + Angle::ratio(leg.into(), 3)).sin() * 8).round();
        picture.line(axes.at(leg * 18, 4), axes.at(leg * 23 + swing, 19), axes.length(7), NIGHT);
    }
    picture.polygon(&[axes.at(38, -14), axes.at(62, -34), axes.at(50, -2)], PALE);
    picture.disc(axes.at(36, -3), axes.length(17), Color::hex(0x3a2850));
    picture.disc(axes.at(42, -6), axes.length(7), Color::WHITE);
    picture.disc(axes.at(44, -6), axes.length(3), NIGHT);
    let dome: [_; 13] = std::array::from_fn(|corner| {
        let way = Angle::ratio(corner as i64, 24).direction();
        axes.place(Vec2::new(way.x * 38 - fx(4), fx(8) - way.y * 46))
    });
    picture.polygon(&dome, color);
    for (x, y, size) in [(-22, -6, 7), (-5, -23, 6), (13, -5, 8)] {
        picture.disc(axes.at(x, y), axes.length(size), NIGHT.alpha(170));
    }
}

/// It has a point for each life.
fn crown(axes: Axes, lives: i32, picture: &mut Picture) {
    for x in (0..lives).map(|point| point * 14 - (lives - 1) * 7 - 4) {
        picture.polygon(&[axes.at(x - 9, -35), axes.at(x, -60), axes.at(x + 9, -35)], GOLD);
        picture.disc(axes.at(x, -60), axes.length(3), PALE);
    }
}

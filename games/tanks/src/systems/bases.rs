//! What bases do. In peace one mends itself. At an alarm it launches guns, sends them after the
//! tanks, shores up the wall that is being shot at, and fires back.

use dacapo_sim::collision::Shape;
use dacapo_sim::{Step, Vec2};

use super::muster;
use crate::base::{Base, Volley};
use crate::effect::Show;
use crate::fort::WALL_HITS;
use crate::shot::{Shooter, Shot};
use crate::sounds;
use crate::state::Tanks2;
use crate::tank::Tank2;

/// In peace, a base takes this many times as long to launch an enemy.
const LEISURE: i32 = 3;

/// A base that sees a tank is alarmed.
pub fn watch(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    game.each(
        |game| &mut game.bases,
        |_, base, game| {
            base.alarm_ticks = base.alarm_ticks.saturating_sub(1);
            base.flash_ticks = base.flash_ticks.saturating_sub(1);
            if intruder(base, game).is_some() {
                alarm(base, game, step);
            }
        },
    );
}

/// An alarmed base has only so many reserves, so an assault that lasts wears it down.
pub fn launch(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let tuning = step.content;
    let threat = game.threat(tuning);
    game.each(
        |game| &mut game.bases,
        |home, base, game| {
            base.launch_ticks = base.launch_ticks.saturating_add(1);
            let ticks = tuning.launch_ticks * if base.is_alarmed() { 1 } else { LEISURE };
            if base.launch_ticks < threat.sooner(ticks) {
                return;
            }
            base.launch_ticks = 0;
            if !base.is_alarmed() {
                base.reserves_used = 0;
            } else if i32::from(base.reserves_used) >= tuning.reserves + threat.reinforcements() {
                return;
            }
            if let Some(kind) = muster::vacancy(home, base, game, tuning) {
                game.add_enemy(kind, base.cell, home, tuning);
                base.reserves_used += u8::from(base.is_alarmed());
            }
        },
    );
}

/// The thinnest wall gains a layer. At an alarm, that layer comes from the thickest.
pub fn mend(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let tuning = step.content;
    game.each(
        |game| &mut game.bases,
        |_, base, game| {
            base.mend_ticks = base.mend_ticks.saturating_add(1);
            let ticks = if base.is_alarmed() { tuning.shore_ticks } else { tuning.heal_ticks };
            if i32::from(base.mend_ticks) < ticks {
                return;
            }
            base.mend_ticks = 0;
            let mut sides = [0, 1, 2, 3];
            sides.sort_by_key(|&side| base.walls[side]);
            let [thinnest, .., thickest] = sides;
            let mut mended = *base;
            mended.walls[thinnest] = (base.walls[thinnest] + 1).min(WALL_HITS);
            if !base.is_alarmed() {
                mended.core = tuning.core_hits as u8;
            } else if base.walls[thickest] > mended.walls[thinnest] {
                mended.walls[thickest] -= 1;
            } else {
                return;
            }
            let is_in_the_way =
                |tank: &Tank2| mended.shapes().any(|it| it.touches(Shape::Circle(tank.circle())));
            if mended.walls != base.walls && !game.tanks.iter().any(is_in_the_way) {
                *base = mended;
                game.sound_at(base.position(), &sounds::MASONRY, step);
            }
        },
    );
}

pub fn fire_volleys(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let tuning = step.content;
    let threat = game.threat(tuning);
    game.each(
        |game| &mut game.bases,
        |_, base, game| {
            let place = base.position();
            base.reload_ticks = base.reload_ticks.saturating_sub(1);
            match &mut base.volley {
                Some(volley) if volley.ticks_left > 1 => volley.ticks_left -= 1,
                Some(volley) => {
                    for way in volley.ways() {
                        game.add_shot(Shot::new(
                            Shooter::Base,
                            place,
                            way * threat.volley_speed(tuning),
                        ));
                    }
                    base.volley = None;
                    base.reload_ticks = threat.sooner(tuning.volley_ticks);
                    game.sound_at(place, &sounds::VOLLEY, step);
                }
                None if base.reload_ticks > 0 => {}
                None => {
                    let Some(tank) = intruder(base, game) else { return };
                    base.volley = Some(Volley {
                        aim: (tank.body.position - place).angle(),
                        shots: threat.shots_in_volley(),
                        ticks_left: threat.sooner(tuning.enemy_aim_ticks),
                    });
                    game.sound_at(place, &sounds::WIND_UP, step);
                }
            }
        },
    );
}

/// Begins a base's alarm, or makes it last.
pub fn alarm(base: &mut Base, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    if !base.is_alarmed() {
        game.show(Show::Signal, base.position(), Base::COLOR, step);
        game.sound_at(base.position(), &sounds::SIREN, step);
    }
    base.alarm_ticks = step.content.alarm_ticks as u16;
}

/// Alarms so many of the bases that stand nearest to a place.
pub fn alarm_nearest(count: usize, place: Vec2, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    game.each(
        |game| &mut game.bases,
        |_, base, game| {
            let distance = base.position().distance(place);
            let others = game.bases.values().iter().filter(|other| other.core > 0);
            let nearer = others.filter(|other| other.position().distance(place) < distance).count();
            if base.core > 0 && nearer < count {
                alarm(base, game, step);
            }
        },
    );
}

fn intruder(base: &Base, game: &Tanks2) -> Option<Tank2> {
    let place = base.position();
    game.prey(place, |tank| {
        tank.body.position.is_within(Base::SIGHT, place)
            && game.maze.has_sight(place, tank.body.position)
    })
}

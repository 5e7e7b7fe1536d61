//! Shots fly until they strike something, and shells until they land.

use dacapo_sim::collision::{Impact, Shape, first_impact};
use dacapo_sim::{Circle, Entity, Fx, Step, TICKS_PER_SECOND, Vec2};

use super::damage;
use crate::art::palette::PALE;
use crate::effect::Show;
use crate::enemy::Kind;
use crate::shot::{Shell, Shooter, Shot};
use crate::sounds;
use crate::state::Tanks2;
use crate::tally::count;
use crate::tank::Tank2;

/// A shot that bounces begins this far off the wall.
const REBOUND: Fx = Fx::ratio(1, 16);

#[derive(Clone, Copy)]
enum Struck {
    Wall,
    Base(Entity),
    Enemy(Entity),
    Tank(u8),
}

pub fn fly_shots(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    game.each(
        |game| &mut game.shots,
        |entity, shot, game| {
            let motion = (shot.body.velocity / TICKS_PER_SECOND as i32).limited(shot.range_left);
            let struck = first_struck(shot, motion, game);
            let moved = struck.map_or(motion, |(_, impact)| motion * impact.part);
            shot.body.position += moved;
            shot.range_left -= moved.length();
            let flies_on =
                struck.is_none_or(|(what, impact)| strike(shot, what, impact, game, step));
            if !flies_on || shot.range_left < Fx::ONE {
                step.despawn(entity);
            }
        },
    );
}

/// A shell hurts both sides, so a tank can lead hunters under it.
pub fn land_shells(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    game.each(
        |game| &mut game.shells,
        |entity, shell, game| {
            shell.ticks_left = shell.ticks_left.saturating_sub(1);
            if shell.ticks_left > 0 {
                return;
            }
            step.despawn(entity);
            damage::explode(shell.target, Kind::Siege.color(), game, step);
            damage::hit_enemies(
                Circle::new(shell.target, Shell::BLAST_RADIUS),
                Shell::HITS,
                game,
                step,
            );
            for player in 0..game.tanks.len() as u8 {
                if game.tank(player).body.position.is_within(Shell::BLAST_RADIUS, shell.target) {
                    damage::hit_tank(player, Shell::PLATES, game, step);
                }
            }
        },
    );
}

fn first_struck(shot: &Shot, motion: Vec2, game: &Tanks2) -> Option<(Struck, Impact)> {
    let circle = shot.circle();
    let own = [Shape::Circle(circle)].into_iter();
    let wall = game.maze.sweep(circle, motion).map(|impact| (Struck::Wall, impact));
    let base = game.sweep_bases(circle, motion).filter(|_| shot.shooter != Shooter::Base);
    let vehicle = if let Shooter::Player(_) = shot.shooter {
        let living = game.enemies.iter().filter(|(_, enemy)| enemy.hits_left > 0);
        first_impact(
            own,
            motion,
            living.map(|(it, enemy)| (Struck::Enemy(it), Shape::Circle(enemy.circle()))),
        )
    } else {
        let target =
            |tank: &Tank2| Shape::Circle(Circle::new(tank.body.position, Tank2::TARGET_RADIUS));
        first_impact(
            own,
            motion,
            game.fighters().map(|tank| (Struck::Tank(tank.player), target(tank))),
        )
    };
    let base = base.map(|(entity, impact)| (Struck::Base(entity), impact));
    [wall, base, vehicle].into_iter().flatten().min_by_key(|(_, impact)| impact.part)
}

/// It returns whether the shot flies on.
fn strike(
    shot: &mut Shot,
    struck: Struck,
    impact: Impact,
    game: &mut Tanks2,
    step: &mut Step<Tanks2>,
) -> bool {
    game.show(Show::Sparks(impact.normal.angle()), impact.point, PALE, step);
    match (struck, shot.shooter) {
        (Struck::Tank(player), _) => damage::hit_tank(player, shot.power, game, step),
        (Struck::Enemy(enemy), Shooter::Player(player)) => {
            count(&mut game.tanks[usize::from(player)].tally.hits);
            damage::hit_enemy(enemy, shot.power, Some(player), game, step);
        }
        (Struck::Base(base), Shooter::Player(player)) => {
            count(&mut game.tanks[usize::from(player)].tally.hits);
            damage::hit_base(base, impact.point, shot.power, player, game, step);
        }
        _ => {
            game.sound_at(impact.point, &sounds::RICOCHET, step);
            return bounce(shot, impact.normal);
        }
    }
    false
}

fn bounce(shot: &mut Shot, normal: Vec2) -> bool {
    let Some(bounces_left) = shot.bounces_left.checked_sub(1) else { return false };
    shot.bounces_left = bounces_left;
    shot.body.velocity -= normal * shot.body.velocity.dot(normal) * 2;
    shot.body.position += normal * REBOUND;
    shot.origin = shot.body.position;
    true
}

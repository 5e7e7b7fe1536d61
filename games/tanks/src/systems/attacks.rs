//! How enemies attack. Each seeks, warns, attacks and rests, in its own way.

use dacapo_sim::{Fx, Step, TICKS_PER_SECOND, Vec2, fx};

use super::bases;
use crate::effect::Show;
use crate::enemy::{Duty, Enemy, Kind};
use crate::shot::{Shell, Shooter, Shot};
use crate::sounds;
use crate::state::{Tanks2, add};
use crate::tally::count;
use crate::tank::Tank2;

/// A scout notices a tank that is this near, in or out of its searchlight.
const SCOUT_EARSHOT: Fx = fx(90);
/// A hunter does not aim from beyond the edge of the picture.
const HUNTER_SIGHT: Fx = fx(335);
/// In turns a tick.
const AIM_PACE: Fx = Fx::ratio(1, 30);
/// A siege gun cannot lob a shell less far than this.
const SIEGE_BLIND: Fx = fx(130);
const SIEGE_RANGE: Fx = fx(350);
/// At a tank that a scout has marked.
const SIEGE_LONG_RANGE: Fx = fx(900);
/// How far from the first shell of a salvo the others land.
const SALVO_SCATTER: i32 = 110;
/// For each kind.
const REST_TICKS: [i32; 3] = [420, 60, 170];

pub fn attack(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let threat = game.threat(step.content);
    game.each(
        |game| &mut game.enemies,
        |_, enemy, game| {
            enemy.duty_ticks = enemy.duty_ticks.saturating_sub(1);
            let is_done = enemy.duty_ticks == 0;
            swing_gun(enemy, game, step);
            match enemy.duty {
                Duty::Seeking => seek(enemy, game, step),
                Duty::Warning if is_done => {
                    let rounds = [1, threat.shots_in_burst(), threat.shells_in_salvo()];
                    enemy.begin(Duty::Attacking, rounds[enemy.kind as usize] * Enemy::ROUND_TICKS);
                }
                Duty::Attacking if is_done => {
                    enemy.begin(Duty::Resting, threat.sooner(REST_TICKS[enemy.kind as usize]));
                }
                Duty::Resting if is_done => enemy.begin(Duty::Seeking, 0),
                _ => {}
            }
            if enemy.duty == Duty::Attacking && enemy.duty_ticks.is_multiple_of(Enemy::ROUND_TICKS)
            {
                match enemy.kind {
                    Kind::Scout => call(enemy, game, step),
                    Kind::Hunter => shoot(enemy, game, step),
                    Kind::Siege => lob(enemy, game, step),
                }
            }
        },
    );
}

/// The tank that a siege gun can reach. It needs no sight of it, but must be out of its base.
pub fn siege_target(gun: &Enemy, game: &Tanks2) -> Option<Tank2> {
    let place = gun.body.position;
    game.prey(place, |tank| {
        let range = if tank.marked_ticks > 0 { SIEGE_LONG_RANGE } else { SIEGE_RANGE };
        tank.body.position.is_within(range, place)
            && !tank.body.position.is_within(SIEGE_BLIND, place)
            && !game.is_base(gun.from)
    })
}

fn seek(enemy: &mut Enemy, game: &Tanks2, step: &mut Step<Tanks2>) {
    let place = enemy.body.position;
    let sees = |tank: &Tank2, reach: Fx| {
        tank.body.position.is_within(reach, place) && game.has_sight(place, tank.body.position)
    };
    let is_lit = |tank: &Tank2| {
        let off = ((tank.body.position - place).angle() - enemy.heading).signed_turns().abs();
        off * 360 <= fx(Enemy::BEAM_DEGREES)
    };
    let tuning = step.content;
    let (target, ticks, sound) = match enemy.kind {
        Kind::Scout => {
            let notices = |it: &Tank2| {
                sees(it, SCOUT_EARSHOT) || (sees(it, Enemy::BEAM_LENGTH) && is_lit(it))
            };
            (game.prey(place, notices), tuning.call_ticks, &sounds::SCOUT_PING[..])
        }
        Kind::Hunter => (
            game.prey(place, |it| sees(it, HUNTER_SIGHT)),
            tuning.enemy_aim_ticks,
            &sounds::LOCK_ON[..],
        ),
        Kind::Siege => (siege_target(enemy, game), tuning.enemy_aim_ticks, &sounds::MASONRY[..]),
    };
    if let Some(tank) = target {
        enemy.target = tank.player;
        enemy.begin(Duty::Warning, game.threat(tuning).sooner(ticks));
        game.sound_at(place, sound, step);
    }
}

/// A gun follows its target until it is locked, and otherwise points ahead.
fn swing_gun(enemy: &mut Enemy, game: &Tanks2, step: &Step<Tanks2>) {
    let wanted = match enemy.duty {
        _ if enemy.is_locked() => return,
        Duty::Warning => {
            let tank = game.tank(enemy.target).body;
            let way = tank.position - enemy.body.position;
            let threat = game.threat(step.content);
            let flight_s = way.length() / threat.faster(step.content.enemy_shot_speed);
            (way + tank.velocity * flight_s * threat.foresight()).angle()
        }
        Duty::Resting => return,
        _ => enemy.heading,
    };
    enemy.aim = enemy.aim.toward(wanted, AIM_PACE);
}

/// Marks the tank for the siege guns, and alarms the bases that are nearest to it.
fn call(scout: &Enemy, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let Some(tank) = game.tanks.get_mut(usize::from(scout.target)) else { return };
    tank.marked_ticks = step.content.alarm_ticks as u16;
    count(&mut tank.tally.marks);
    let place = tank.body.position;
    bases::alarm_nearest(game.threat(step.content).bases_called(), place, game, step);
    game.show(Show::Signal, scout.body.position, scout.kind.color(), step);
    game.sound_at(place, &sounds::SIREN, step);
}

fn shoot(hunter: &Enemy, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let place = hunter.body.position;
    let speed = game.threat(step.content).faster(step.content.enemy_shot_speed);
    game.add_shot(Shot::new(Shooter::Hunter, place, hunter.aim.direction() * speed));
    game.sound_at(place, &sounds::THEIR_SHOT, step);
}

/// The first shell goes where the tank is heading, and the others round that.
fn lob(gun: &Enemy, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let origin = gun.body.position;
    let tank = game.tank(gun.target).body;
    let ticks_left = step.content.shell_ticks as u16;
    let drift = tank.velocity * i32::from(ticks_left) / TICKS_PER_SECOND as i32;
    let ahead = game.maze.clip(tank.position, drift.limited(SIEGE_RANGE)) * 4 / 5;
    let is_first = gun.duty_ticks == gun.duty_length;
    let stray = if is_first { Vec2::ZERO } else { game.rng.angle().direction() * SALVO_SCATTER };
    let shell = Shell { origin, target: tank.position + ahead + stray, ticks_left };
    add(&mut game.entities, &mut game.shells, shell);
    game.sound_at(origin, &sounds::MORTAR, step);
    game.sound_at(shell.target, &sounds::WHISTLE, step);
}

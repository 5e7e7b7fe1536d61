//! The right-hand panel, and the instruments that the split screen has too.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Color, Fx, Game, Picture, Rect, Vec2, View, fx, vec2};

use super::{icons, visor};
use crate::art::gauges;
use crate::art::palette::{DIM, GROOVE, PALE, RED};
use crate::base::Base;
use crate::enemy::Kind;
use crate::pickup::Supply;
use crate::state::Tanks2;
use crate::tank::Tank2;
use crate::threat::Threat;
use crate::tuning::Tuning2;
use crate::upgrade::Upgrade;

/// The map shows the enemies that are this near to a tank.
const RADAR: Fx = fx(800);

pub fn draw(game: &Tanks2, tank: &Tank2, tuning: &Tuning2, view: &View, picture: &mut Picture) {
    let scores = game.tanks.iter().map(|it| (it.score, it.color()));
    let best = view.best_score.map(|best| best.max(game.outcome().score()));
    gauges::open_panel(game.level, tank.player, scores, best, picture);
    let gauge = |y: i32| Rect::new(100, y - 7, 175, 14);
    for (y, label) in
        [(120, "Lives"), (152, "Bases"), (184, "Threat"), (232, "Armour"), (264, "Fuel")]
    {
        gauges::label(y, label, picture);
    }
    gauges::lives(game.lives, vec2(266, 120), picture);
    gauges::bases(game.bases.len() as usize, vec2(266, 152), picture);
    threat(game.threat(tuning), Rect::new(100, 177, 145, 14), picture);
    picture.rect(Rect::new(25, 207, 250, 1), GROOVE);
    armour(tank, tuning, gauge(232), picture);
    fuel(tank, tuning, gauge(264), picture);
    ammunition(tank, vec2(275, 298), picture);
    let fitted = Upgrade::ALL.into_iter().filter(|&upgrade| tank.rank(upgrade) > 0);
    for (column, upgrade) in (0..).zip(fitted) {
        let at = vec2(34 + 37 * column, 298);
        icons::upgrade(upgrade, at, Fx::lit("0.75"), DIM, picture);
        picture.text(at + vec2(11, 5), TextStyle::left(13), PALE, tank.rank(upgrade));
    }

    compass(vec2(88, 364), "Base", visor::way_to_base(game, tank), Base::COLOR, picture);
    compass(vec2(212, 364), "Fuel", visor::way_to_fuel(game, tank), Supply::Fuel.color(), picture);
    map(game, gauges::MAP, picture);
}

/// A bar, with its number to the right.
pub fn threat(threat: Threat, gauge: Rect, picture: &mut Picture) {
    let share = Fx::ratio(threat.points().into(), Threat::MAX.into());
    let color = Kind::Scout.color().mix(RED, share * 2);
    gauges::bar(gauge, share, color, picture);
    let at = Vec2::new(gauge.max.x + fx(30), gauge.center().y);
    picture.text(at, TextStyle::right(18).mono(), color, threat.points());
}

pub fn armour(tank: &Tank2, tuning: &Tuning2, gauge: Rect, picture: &mut Picture) {
    let plates = i32::from(tank.full_armour(tuning));
    let pitch = (gauge.size().x + fx(4)) / plates;
    let first = Rect { max: Vec2::new(gauge.min.x + pitch - fx(4), gauge.max.y), ..gauge };
    let whole = if tank.armour == 1 { RED } else { tank.color() };
    for plate in 0..plates {
        let color = if plate < i32::from(tank.armour) { whole } else { GROOVE };
        picture.rounded_rect(first.moved(vec2(plate, 0) * pitch), fx(4), color);
    }
}

pub fn fuel(tank: &Tank2, tuning: &Tuning2, gauge: Rect, picture: &mut Picture) {
    gauges::fuel(gauge, tank.fuel_share(tuning), Supply::Fuel.color(), picture);
}

/// The special rounds that are left. It ends at `end`.
pub fn ammunition(tank: &Tank2, end: Vec2, picture: &mut Picture) {
    if let Some((supply, rounds)) = tank.ammunition {
        icons::supply(supply, end - vec2(48, 0), Fx::lit("0.85"), picture);
        picture.text(end, TextStyle::right(19).mono(), supply.color(), rounds);
    }
}

pub fn map(game: &Tanks2, area: Rect, picture: &mut Picture) {
    let tanks = game.tanks.iter().map(|tank| (tank.body.position, tank.color()));
    gauges::map(area, &game.maze, game.level, tanks.clone(), picture, |picture| {
        for pickup in game.pickups.values() {
            let color = pickup.supply.color();
            if pickup.supply == Supply::Fuel {
                picture.rect(Rect::around(pickup.position, vec2(36, 50)), color);
            } else {
                picture.ring(pickup.position, fx(36), fx(22), color);
            }
        }
        for enemy in game.enemies.values() {
            if tanks.clone().any(|(at, _)| enemy.body.position.is_within(RADAR, at)) {
                picture.disc(enemy.body.position, fx(36), enemy.kind.color());
            }
        }
        for base in game.bases.values() {
            gauges::base_on_map(base.position(), picture);
            if base.is_alarmed() {
                picture.ring(base.position(), fx(150), fx(26), RED);
            }
        }
    });
}

fn compass(at: Vec2, name: &str, way: Option<Vec2>, color: Color, picture: &mut Picture) {
    gauges::dial(at, 42, picture);
    picture.text(at + vec2(0, 60), TextStyle::center(16), DIM, name);
    if let Some(way) = way {
        gauges::arrow(at, way.angle(), Fx::lit("0.68"), color, picture);
    }
}

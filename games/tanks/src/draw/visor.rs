//! One player's view: the battlefield round their tank, and what is shown over it.

use dacapo_sim::picture::{TextStyle, Viewport};
use dacapo_sim::{Color, Fx, Game, Picture, Rect, Tick, Vec2, View, fx, vec2};

use super::battlefield;
use crate::art::palette::{NIGHT, PALE, RED};
use crate::art::views;
use crate::base::Base;
use crate::effect::Show;
use crate::enemy::Kind;
use crate::pickup::Supply;
use crate::state::Tanks2;
use crate::tank::{HURT_TICKS, Tank2};
use crate::tuning::Tuning2;

pub fn follow(
    game: &Tanks2,
    tank: &Tank2,
    tuning: &Tuning2,
    view: &View,
    (area, zoom): (Rect, Fx),
    picture: &mut Picture,
) {
    let now = view.tick + view.ticks_since_end;
    let is_fighting = game.is_live();
    let jolt = if is_fighting { tank.hurt_ticks / 3 } else { 0 };
    let shake = views::shake(jolt.max(blast_ticks(game, tank, now)), now);
    let focus = tank.body.position + if view.reduce_flashing { Vec2::ZERO } else { shake };
    battlefield::draw(game, tuning, Viewport::looking_at(area, focus, zoom), view, picture);
    if !is_fighting {
        return;
    }
    if tank.hurt_ticks > 0 && !view.reduce_flashing {
        pain(area, Fx::ratio(tank.hurt_ticks.into(), HURT_TICKS.into()), picture);
    }
    if let Some(way) = way_to_base(game, tank).filter(|it| it.length() > Base::SIGHT) {
        views::signpost((area, zoom), way, Base::COLOR, picture);
    }
    if let Some(way) = way_to_fuel(game, tank).filter(|_| tank.is_low_on_fuel(tuning)) {
        views::signpost((area, zoom), way, Supply::Fuel.color(), picture);
    }
    if let Some((words, color)) = notice(tank, tuning) {
        let at = Vec2::new(area.center().x, area.min.y + zoom * 44 + fx(8));
        let style = TextStyle::center(if zoom < Fx::ONE { 17 } else { 22 });
        let half_size = Vec2::new(picture.measure(style, words) / 2 + fx(16), fx(13) + zoom * 6);
        picture.rounded_rect(Rect::around(at, half_size), fx(10), NIGHT.alpha(215));
        picture.text(at, style, color, words);
    }
}

/// To the nearest, as the crow flies.
pub fn way_to_base(game: &Tanks2, tank: &Tank2) -> Option<Vec2> {
    shortest_way(tank, game.bases.values().iter().map(Base::position))
}

/// To the nearest can, as the crow flies.
pub fn way_to_fuel(game: &Tanks2, tank: &Tank2) -> Option<Vec2> {
    let cans = game.pickups.values().iter().filter(|pickup| pickup.supply == Supply::Fuel);
    shortest_way(tank, cans.map(|can| can.position))
}

fn shortest_way(tank: &Tank2, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    places.map(|place| place - tank.body.position).min_by_key(|way| way.length())
}

/// What the player most needs to know.
fn notice(tank: &Tank2, tuning: &Tuning2) -> Option<(&'static str, Color)> {
    if tank.is_wrecked() {
        Some((
            if tank.fuel == 0 {
                "Out of fuel: a life is lost"
            } else {
                "Destroyed: a life is lost"
            },
            PALE,
        ))
    } else if tank.is_low_on_fuel(tuning) {
        Some(("Low fuel: find a can", Supply::Fuel.color()))
    } else {
        (tank.marked_ticks > 0).then(|| ("Spotted: keep moving", Kind::Scout.color()))
    }
}

/// The edges of the view redden after a hit.
fn pain(area: Rect, strength: Fx, picture: &mut Picture) {
    let color = RED.alpha(34).faded(strength);
    for depth in [5, 11, 18, 26] {
        let inner = area.grown(-fx(depth));
        let top = Rect { max: Vec2::new(area.max.x, inner.min.y), ..area };
        let left = Rect { max: Vec2::new(inner.min.x, area.max.y), ..area };
        let far = area.size() - vec2(depth, depth);
        let bottom = top.moved(Vec2::new(Fx::ZERO, far.y));
        let right = left.moved(Vec2::new(far.x, Fx::ZERO));
        [top, left, bottom, right].into_iter().for_each(|edge| _ = picture.rect(edge, color));
    }
}

/// How much longer the blasts near a tank shake its view.
fn blast_ticks(game: &Tanks2, tank: &Tank2, now: Tick) -> u16 {
    let ticks = game.effects.iter().map(|effect| {
        let (reach, ticks): (i32, u32) = match effect.show {
            Show::GreatBlast => (700, 38),
            Show::Blast => (220, 18),
            _ => return 0,
        };
        let is_near = effect.position.is_within(fx(reach), tank.body.position);
        ticks.saturating_sub(now.since(effect.since)) * u32::from(is_near)
    });
    ticks.max().unwrap_or(0) as u16
}

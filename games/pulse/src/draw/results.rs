//! The results screen, with a rank.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Color, Fx, Picture, Status, fx, vec2};

use super::hud;
use super::scene::{DIM, MIDDLE, PALE, Scene};
use crate::limits::ARENA_RADIUS;
use crate::ship::Ship;

/// An S needs no hits, and one bullet in this many grazed.
const GRAZE_ONE_IN: u32 = 8;

/// A `remark` goes at its foot.
pub fn results(scene: &Scene<'_>, bullets_fired: u32, remark: &str, picture: &mut Picture) {
    let ships = scene.ships.values();
    let score = scene.outcome.score();
    // The wreck is seen first, and then the lines come in one by one.
    let ticks = fx(scene.view.ticks_since_end.min(600) as i32);
    let shown = |from: i32| ticks.progress(fx(from), fx(from + 14));
    picture.disc(MIDDLE, ARENA_RADIUS, scene.tint(72, 6).faded(shown(20) * Fx::lit("0.94")));

    let verdict = if scene.outcome.status == Status::Won { "Song cleared" } else { "Out of lives" };
    picture.text(vec2(400, 190), TextStyle::center(40), PALE.faded(shown(26)), verdict);
    picture.text(
        vec2(400, 228),
        TextStyle::center(20),
        DIM.faded(shown(26)),
        hud::title(scene, 34),
    );

    let (letter, color) = rank(scene, ships, bullets_fired);
    let badge = vec2(400, 345);
    picture.glow(badge, fx(130), color.alpha(90).faded(shown(56))).additive();
    picture.ring(badge, fx(68) + (Fx::ONE - shown(56)) * 30, fx(3), color.faded(shown(56)));
    picture.text(badge, TextStyle::center(112), color.faded(shown(56)), letter);

    let percent = (progress(scene) * 100).floor() as u64;
    type Line = (&'static str, fn(&Ship, u64) -> u64, &'static str);
    let top: Line = match ships {
        [_] => ("Survived", |_, percent| percent, "%"),
        _ => ("Revives", |ship, _| ship.revives.into(), ""),
    };
    let lines: [Line; 4] = [
        top,
        ("Hits", |ship, _| ship.hits.into(), ""),
        ("Grazes", |ship, _| ship.grazes.into(), ""),
        ("Score", |ship, _| ship.score, ""),
    ];
    let width = (90 + 84 * ships.len() as i32).max(240);
    let left = 400 - width / 2;
    let first = 400 + width / 2 - 84 * (ships.len() as i32 - 1);
    for (line, (name, count, unit)) in (0..).zip(lines) {
        let y = 458 + 35 * line;
        let strength = shown(32 + 5 * line);
        picture.text(vec2(left, y), TextStyle::left(23), DIM.faded(strength), name);
        for (column, ship) in (0..).zip(ships) {
            let color = if ships.len() == 1 { PALE } else { ship.color() };
            let at = vec2(first + 84 * column, y);
            let style = TextStyle::right(23).mono();
            let count = format_args!("{}{unit}", count(ship, percent));
            picture.text(at, style, color.faded(strength), count);
        }
    }
    picture.text(vec2(400, 606), TextStyle::center(19), PALE.faded(shown(60)), remark);
    if let Some(best) = scene.view.best_score {
        let words = if score > best { "A new best, up from" } else { "Best:" };
        picture.text(
            vec2(400, 634),
            TextStyle::center(19),
            DIM.faded(shown(60)),
            format_args!("{words} {best}"),
        );
    }
}

fn progress(scene: &Scene<'_>) -> Fx {
    let clock = scene.clock;
    let first = clock.start + scene.tuning.lead_in;
    clock.now.0.progress(first.0, scene.tempo.seconds_at(scene.end).0)
}

/// Partners share one, by their mean.
fn rank(scene: &Scene<'_>, ships: &[Ship], bullets_fired: u32) -> (char, Color) {
    let mean = |of: fn(&Ship) -> u32| {
        ships
            .iter()
            .map(|ship| u64::from(of(ship)))
            .sum::<u64>()
            .div_ceil(ships.len().max(1) as u64)
    };
    let is_daring = mean(|ship| ship.grazes) >= u64::from(bullets_fired / GRAZE_ONE_IN);
    let (letter, color) = match (scene.outcome.status, mean(|ship| ship.hits)) {
        (Status::Won, 0) if is_daring => ('S', 0xffd95e),
        (Status::Won, 0) => ('A', 0x7dffb0),
        (Status::Won, 1) => ('B', 0x6cc4ff),
        (Status::Won, _) => ('C', 0xb79cff),
        _ if progress(scene) >= Fx::HALF => ('D', 0xffa26b),
        _ => ('E', 0xff6b7d),
    };
    (letter, Color::hex(color))
}

//! The corners: song, score, lives and grazes. And the count-in.

use std::fmt;

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Fx, Picture, Seconds, Vec2, fx, vec2};

use super::scene::{DIM, MIDDLE, PALE, Scene};
use crate::ship::Ship;

pub fn corners(scene: &Scene<'_>, picture: &mut Picture) {
    let bpm = scene.tempo.tempo_at(scene.clock.beat).bpm() * scene.clock.rate;
    picture.text(vec2(22, 30), TextStyle::left(24), PALE, title(scene, 18));
    let details = format_args!("{}  ·  {} BPM", scene.difficulty.name(), bpm.round());
    picture.text(vec2(22, 56), TextStyle::left(16), DIM, details);

    if let [ship] = scene.ships.values() {
        picture.text(vec2(778, 30), TextStyle::right(30).mono(), PALE, ship.score);
        picture.text(
            vec2(778, 58),
            TextStyle::right(16),
            DIM,
            format_args!("{} grazed", ship.grazes),
        );
        lives(scene, ship, vec2(32, 768), 10, picture);
    } else {
        for (row, ship) in (0..).zip(scene.ships.values()) {
            let style = TextStyle::right(22).mono();
            let rows_below = scene.ships.len() as i32 - 1 - row;
            picture.text(vec2(784, 24 + 25 * row), style, ship.color(), ship.score);
            lives(scene, ship, vec2(24, 776 - 22 * rows_below), 7, picture);
        }
    }
    let left = scene.tempo.seconds_at(scene.end) - scene.clock.now.max(Seconds::ZERO);
    let seconds = (left.0 / scene.clock.rate).round().max(0);
    let left = format_args!("{}:{:02}", seconds / 60, seconds % 60);
    picture.text(vec2(778, 768), TextStyle::right(22).mono(), DIM, left);
}

fn lives(scene: &Scene<'_>, ship: &Ship, first: Vec2, radius: i32, picture: &mut Picture) {
    for life in 0..scene.tuning.lives {
        let at = first + vec2(3 * radius * i32::from(life), 0);
        if life < ship.lives {
            picture.glow(at, fx(radius * 12 / 5), ship.color().alpha(110)).additive();
            picture.disc(at, fx(radius), ship.color());
        } else {
            picture.ring(at, fx(radius - 1), Fx::lit("1.5"), DIM.alpha(130));
        }
    }
}

/// The song's name, cut to at most `length` letters.
pub fn title(scene: &Scene<'_>, length: usize) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let title = scene.title;
        match title.char_indices().nth(length) {
            Some((cut, _)) => write!(f, "{}…", &title[..cut]),
            None => f.write_str(title),
        }
    })
}

/// The seconds until play begins, at a `moment`, under a `heading`.
pub fn count_in(
    scene: &Scene<'_>,
    moment: Seconds,
    heading: impl fmt::Display,
    picture: &mut Picture,
) {
    let wait = -scene.clock.since(moment);
    if wait <= Fx::ZERO {
        return;
    }
    let strength = wait.progress(Fx::HALF, Fx::lit("1.2"));
    picture.text(MIDDLE - vec2(0, 140), TextStyle::center(50), PALE.faded(strength), heading);
    let count = (-wait).floor().saturating_neg();
    let fresh = wait - fx(count - 1);
    picture.text(MIDDLE - vec2(0, 60), TextStyle::center(64), PALE.faded(fresh), count);
}

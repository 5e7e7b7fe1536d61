//! The corners: song, score, lives and grazes. And the count-in.

use std::fmt;

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Fx, Picture, Seconds, fx, vec2};

use super::{BLUE, DIM, MIDDLE, PALE, Scene};

pub fn hud(scene: &Scene<'_>, picture: &mut Picture) {
    let (game, chart) = (scene.game, scene.chart);
    let bpm = chart.tempo.tempo_at(game.clock.beat).bpm() * game.clock.rate;
    picture.text(vec2(22, 30), TextStyle::left(24), PALE, title(scene, 18));
    let details = format_args!("{}  ·  {} BPM", game.difficulty.name(), bpm.round());
    picture.text(vec2(22, 56), TextStyle::left(16), DIM, details);

    let Some((ship, _)) = game.ship(0) else { return };
    picture.text(vec2(778, 30), TextStyle::right(30).mono(), PALE, ship.score);
    picture.text(vec2(778, 58), TextStyle::right(16), DIM, format_args!("{} grazed", ship.grazes));
    for life in 0..chart.tuning.lives {
        let at = vec2(32 + 30 * i32::from(life), 768);
        if life < ship.lives {
            picture.glow(at, fx(24), BLUE.alpha(110)).additive();
            picture.disc(at, fx(10), BLUE);
        } else {
            picture.ring(at, fx(9), Fx::lit("1.5"), DIM.alpha(130));
        }
    }
    let left = chart.tempo.seconds_at(chart.end) - game.clock.now.max(Seconds::ZERO);
    let seconds = (left.0 / game.clock.rate).round().max(0);
    let left = format_args!("{}:{:02}", seconds / 60, seconds % 60);
    picture.text(vec2(778, 768), TextStyle::right(22).mono(), DIM, left);
    count_in(scene, picture);
}

/// The song's name, cut to at most `length` letters.
pub fn title(scene: &Scene<'_>, length: usize) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let title = &scene.chart.title;
        match title.char_indices().nth(length) {
            Some((cut, _)) => write!(f, "{}…", &title[..cut]),
            None => f.write_str(title),
        }
    })
}

fn count_in(scene: &Scene<'_>, picture: &mut Picture) {
    let wait = -scene.game.clock.since(scene.game.clock.start + scene.chart.tuning.lead_in);
    if wait <= Fx::ZERO {
        return;
    }
    let strength = wait.progress(Fx::HALF, Fx::lit("1.2"));
    picture.text(
        MIDDLE - vec2(0, 130),
        TextStyle::center(50),
        PALE.faded(strength),
        title(scene, 20),
    );
    let count = -(-wait).floor();
    let fresh = wait - fx(count - 1);
    picture.text(MIDDLE + vec2(0, 120), TextStyle::center(64), PALE.faded(fresh), count);
}

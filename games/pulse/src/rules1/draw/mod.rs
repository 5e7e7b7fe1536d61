//! What the game looks like. Whatever can hurt is red, and nothing else is.

mod arena;
mod threats;

use dacapo_sim::{Angle, Fx, Game, Picture, Tick, View, fx};

use super::chart::Chart;
use super::state::Pulse;
use crate::draw::scene::{Scene, throb};
use crate::draw::{hud, results, rim, ships};

pub fn draw(game: &Pulse, chart: &Chart, view: &View, picture: &mut Picture) {
    let scene = &scene(game, chart, view);
    let threats = threats::shown(scene, game, chart);
    picture.set_background(scene.tint(70, 11 + (scene.throb * 4).round()));
    scene.enter_arena(picture);
    arena::floor(scene, picture);
    let shots = game.threats.values().iter().map(|threat| (threat.angle, threat.fired_at));
    rim::bars(scene, &chart.music, chart.offset, shots, picture);
    threats::warnings(scene, &threats, picture);
    ships::ships(scene, &game.sparks, picture);
    threats::bullets(scene, &game.bullets, picture);
    rim::rim(scene, picture);
    arena::track(scene, picture);
    threats::turrets(scene, &threats, picture);
    ships::hit_boxes(scene, picture);
    picture.leave_viewport();
    hud::corners(scene, picture);
    hud::count_in(scene, game.clock.start + chart.tuning.lead_in, hud::title(scene, 20), picture);
    if scene.outcome.is_over() {
        results::results(scene, game.bullets_fired, "", picture);
    }
}

fn scene<'a>(game: &'a Pulse, chart: &'a Chart, view: &'a View) -> Scene<'a> {
    let Pulse { clock, ships, bodies, difficulty, .. } = game;
    let Chart { title, tempo, end, tuning, .. } = chart;
    let outcome = game.outcome();
    let beats = tempo.beat_at(clock.now + Tick(view.ticks_since_end).seconds()).0;
    let bpm = tempo.tempo_at(clock.beat).bpm() * clock.rate;
    Scene {
        clock,
        ships,
        bodies,
        outcome,
        difficulty: *difficulty,
        title,
        tempo,
        end: *end,
        tuning,
        view,
        ticks_stopped: view.ticks_since_end,
        throb: throb(beats, bpm, view.reduce_flashing || outcome.is_over()),
        hue: hue(clock.beat.0),
    }
}

/// Every sixteen beats it moves on to another colour between teal and violet.
fn hue(beat: Fx) -> Angle {
    let section = beat / 16;
    let hue_of = |section: i32| fx(175 + (section % 110 * 47 + 60).rem_euclid(110));
    let arrived = section.fract().progress(Fx::ZERO, Fx::lit("0.15"));
    let degrees = hue_of(section.floor().saturating_sub(1)).lerp(hue_of(section.floor()), arrived);
    Angle::from_turns(degrees / 360)
}

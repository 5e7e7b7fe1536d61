//! What the game looks like. Whatever can hurt is solid, and in one of the palette's two colours. What is
//! about to is an outline, or faint.

// Today's picture.
mod backdrop;
mod boss;
mod bullets;
mod emitters;
mod light;
mod outline;
mod solids;
mod words;

// What the picture of rules 1 has too.
pub mod forces;
pub mod hud;
pub mod results;
pub mod rim;
pub mod scene;
pub mod ships;

use dacapo_sim::{Game, Picture, Tick, View};
use light::{Light, Shown};
use scene::{Scene, throb};

use crate::chart::attack::Plan;
use crate::chart::content::Chart2;
use crate::stage::Stage;
use crate::state::Pulse2;

pub fn draw(game: &Pulse2, chart: &Chart2, view: &View, picture: &mut Picture) {
    let light = &Light::of(game, chart);
    let scene = &scene(game, chart, view, light);
    let stage = Stage::of(game, chart);
    let threats: Vec<_> = stage
        .planned(&game.threats)
        .map(|(entity, threat, attack)| Shown {
            threat,
            attack,
            phase: scene.phase(entity, threat.begins, threat.leaves),
            color: light.palette.color(attack.tone),
            stage,
        })
        .collect();

    scene.enter_arena(picture);
    backdrop::floor(scene, light, picture);
    words::caption(scene, chart, picture);
    threats.iter().for_each(|shown| warning(scene, shown, picture));
    threats.iter().for_each(|shown| solids::solid(scene, shown, picture));
    ships::ships(scene, &game.sparks, picture);
    bullets::bullets(scene, game, stage, &light.palette, picture);
    threats.iter().for_each(|shown| boss::boss(scene, shown, picture));

    backdrop::surround(scene, light, picture);
    let shots =
        threats.iter().map(|shown| (emitters::place_on_rim(scene, shown), shown.threat.fired_at));
    rim::bars(scene, &chart.backing.music, chart.backing.offset, shots, picture);
    rim::rim(scene, picture);
    backdrop::track(scene, chart, light, picture);
    threats.iter().for_each(|shown| emitters::on_rim(scene, shown, picture));
    ships::hit_boxes(scene, picture);
    picture.leave_viewport();

    hud::corners(scene, picture);
    words::sections(scene, game, chart, picture);
    if scene.outcome.is_over() {
        results::results(scene, game.bullets_fired, &words::remark(game, chart), picture);
    }
}

/// All that lies on the floor, and does no harm.
fn warning(scene: &Scene<'_>, shown: &Shown<'_>, picture: &mut Picture) {
    match &shown.attack.plan {
        Plan::Turret(_) | Plan::Flower(_) => emitters::on_floor(scene, shown, picture),
        Plan::Shock(shock) => forces::shock_wave(scene, &shown.phase, shock, picture),
        Plan::Well(well) => forces::vortex(scene, &shown.phase, well, picture),
        _ => solids::warning(scene, shown, picture),
    }
}

fn scene<'a>(game: &'a Pulse2, chart: &'a Chart2, view: &'a View, light: &Light) -> Scene<'a> {
    let tempo = &chart.backing.tempo;
    let outcome = game.outcome();
    let ticks_stopped = game.rewinding.unwrap_or(view.ticks_since_end);
    let beat = tempo.beat_at(game.clock.now + Tick(ticks_stopped).seconds());
    let of_bar = chart.timeline.beat_of_bar(beat);
    let bpm = tempo.tempo_at(beat).bpm() * game.clock.rate;
    let pulse = throb(of_bar, bpm, view.reduce_flashing || ticks_stopped > 0);
    Scene {
        clock: &game.clock,
        ships: &game.ships,
        bodies: &game.bodies,
        outcome,
        difficulty: game.difficulty,
        title: &chart.backing.title,
        tempo,
        end: chart.end(),
        tuning: &chart.tuning,
        view,
        ticks_stopped,
        // The downbeat is the strongest.
        throb: if of_bar.floor() == 0 { pulse } else { pulse * 3 / 5 },
        hue: light.hue,
    }
}

//! The picture, from the back to the front.

mod fighters;
mod props;
mod score;
mod water;

use dacapo_sim::picture::{Filter, Scaling, Viewport};
use dacapo_sim::prelude::*;

use crate::art::{ART, INK, put};
use crate::content::Arenas;
use crate::fighter::Fighter;
use crate::state::{PuffKind, Tumble};

pub fn game(game: &Tumble, arenas: &Arenas, view: &View, picture: &mut Picture) {
    let map = arenas.map(game.map);
    let now = Tick(view.tick.0.wrapping_add(view.ticks_since_end));
    picture.set_scaling(Scaling::Whole);
    picture.set_filter(Filter::Nearest);
    picture.set_background(map.background().unwrap_or(INK));
    picture.set_hint_area(Rect::new(0, 24, 480, 246));

    // The whole arena is in view. One of 17 rows of tiles loses its last two lines of pixels.
    let (screen, bounds) = (picture.size().rect(), map.bounds());
    let zoom = (fx(480) / bounds.size().x).min(fx(272) / bounds.size().y).min(Fx::ONE);
    let focus = bounds.center() - vec2(0, 1) + shake(game, view);
    let visible = Rect::around(focus, screen.size() / 2 / zoom);
    picture.enter_viewport(Viewport::looking_at(screen, focus, zoom));

    let layers =
        |in_front| map.layers().iter().filter(move |layer| (layer.name() == "front") == in_front);
    layers(false).for_each(|layer| map.draw_layer(layer, picture, visible, now));
    props::draw(game, picture);
    fighters::draw(game, now, picture);
    layers(true).for_each(|layer| map.draw_layer(layer, picture, visible, now));
    water::draw(game.water, map.properties().color("water-color"), visible, now, picture);
    puffs(game, view, picture);
    fighters::label(game, view, visible, picture);
    if view.is_inspecting {
        game.physics.draw(picture, visible);
    }

    picture.leave_viewport();
    score::draw(game, map, picture);
}

/// A blow shakes the picture by whole pixels.
fn shake(game: &Tumble, view: &View) -> Vec2 {
    let jolt = game.fighters.iter().map(Fighter::jolt).max().unwrap_or_default();
    let size = if view.reduce_flashing || view.ticks_since_end > 0 {
        0
    } else {
        (jolt * jolt * 2).round()
    };
    [vec2(1, 0), vec2(-1, 1), vec2(0, -1)][game.ticks as usize / 2 % 3] * size
}

fn puffs(game: &Tumble, view: &View, picture: &mut Picture) {
    for puff in &game.puffs {
        let frames = match puff.kind {
            PuffKind::Dust => &ART.dust,
            PuffKind::Spark => &ART.spark,
            PuffKind::Splash => &ART.splash,
        };
        if let Some(sprite) =
            frames.once(view.ticks_since_end.saturating_add(puff.age_ticks.into()))
        {
            put(picture, sprite, puff.position, Angle::ZERO);
        }
    }
}

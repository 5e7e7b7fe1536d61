//! A level, from the sky forward.

use dacapo_sim::{Angle, Color, Fx, Picture, fx};

use super::frame::{Axes, Frame};
use super::scenery::sky;
use super::style::{ALARM, GOLD, MINT};
use super::{creatures, planets, props};
use crate::state::Scene;
use crate::systems::level::forecast;
use crate::things::NEBULA;

/// The dotted line looks this far ahead, and has a dot for each few ticks.
const PREVIEW_TICKS: usize = 170;
const DOT_TICKS: usize = 4;

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    let Frame { attempt, course, .. } = frame;
    sky(
        attempt.level,
        frame.game.camera.focus / 3,
        course.features.nebula.unwrap_or(NEBULA),
        picture,
    );
    picture.enter_viewport(frame.viewport());
    planets::draw(frame, picture);
    for decor in &course.level.decor {
        let up = -attempt.field(decor.position, course, frame.tuning);
        frame.scenery().show(decor, decor.position, up.angle() + Angle::QUARTER, picture);
    }
    props::trees(frame, picture);
    props::portals(frame, picture);
    props::flags(frame, picture);
    props::thorns(frame, picture);
    props::flowers(frame, picture);
    props::stars(frame, picture);
    props::shards(frame, picture);
    props::beams(frame, picture);
    if *frame.game.scenes.top() == Scene::Play {
        preview(frame, picture);
        dive_mark(frame, picture);
    }
    creatures::beetles(frame, picture);
    frame.scenery().dangers(&course.level, &attempt.comets, &attempt.bugs, picture);
    creatures::ghost(frame, picture);
    creatures::player(frame, picture);
    picture.leave_viewport();
    props::nova(frame, picture);
}

/// Where the player will fall; on the ground, where a jump would lead. It is green if that is somewhere
/// new and safe, and red if it is deadly.
fn preview(frame: Frame<'_>, picture: &mut Picture) {
    let ahead = forecast(frame.attempt, frame.course, frame.tuning, PREVIEW_TICKS);
    let pixel = Fx::ONE / frame.game.camera.zoom;
    let color = match (ahead.is_deadly, ahead.arrives && !ahead.returns) {
        (true, _) => ALARM,
        (false, true) => MINT,
        (false, false) => Color::WHITE.alpha(190),
    };
    for (dot, &place) in (0..).zip(ahead.path.iter().step_by(DOT_TICKS)).skip(2) {
        picture.disc(place, pixel * 3, color.faded(Fx::ONE - fx(dot) / 60));
    }
    let Some(&end) = ahead.path.last() else { return };
    if ahead.is_deadly {
        for way in [1, 3].map(|eighths| Angle::ratio(eighths, 8).direction() * pixel * 12) {
            picture.line(end - way, end + way, pixel * 4, color);
        }
    } else if ahead.arrives && ahead.path.len() > 2 * DOT_TICKS {
        picture.ring(end, pixel * 12, pixel * 3, color);
    }
}

/// Marks the ground that a dive would come down on.
fn dive_mark(frame: Frame<'_>, picture: &mut Picture) {
    let Some((_, circle)) = frame.attempt.dive_target(frame.course, frame.tuning) else { return };
    let up = (frame.attempt.hero.body.position - circle.center).angle();
    let axes = Axes::standing(
        circle.center + up.direction() * circle.radius,
        up,
        Fx::ONE / frame.game.camera.zoom,
    );
    picture.polygon(&[(0, -3), (-15, -25), (0, -18), (15, -25)].map(|(x, y)| axes.at(x, y)), GOLD);
    let half = fx(11) / circle.radius.max(fx(40));
    picture.arc(circle, axes.length(5), up - Angle::from_turns(half), half * 2, GOLD);
}

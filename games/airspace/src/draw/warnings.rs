//! Only the most urgent threat has its whole course drawn. A few others have a line down to their shadows.

use dacapo_sim::space::Vec3;
use dacapo_sim::{Angle, Circle, Fx, Picture, fx};

use super::city::edges;
use super::frame::{Frame, INK, label};
use crate::forecast::Threat;
use crate::scenery::stage::{Layer, circle, outline};

/// So many threats, from the most urgent, have a line to the ground. So has one more by the marker.
const STALKS: usize = 3;

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    let game = frame.game;
    let reach = fx(frame.tuning.base.blast_radius);
    let threats =
        || frame.threats.iter().filter_map(|it| Some((it.flyer, game.flyers.get(it.flyer)?)));
    let aimed_at = threats().skip(STALKS).filter(|(_, flyer)| {
        flyer.position.at_height(Fx::ZERO).is_within(reach, game.marker.dot.position())
    });
    let others = game.flyers.iter().filter(|(_, flyer)| !flyer.is_missile());
    for (entity, flyer) in threats().take(STALKS).chain(aimed_at.take(1)).chain(others) {
        let foot = flyer.position.at_height(Fx::ZERO);
        let color = frame.color_of(entity, flyer).alpha(130);
        frame.stage.space(Layer::Solids, picture).line(foot, flyer.position, fx(3) / 2, color);
    }
    if let Some(threat) = frame.threats.first().filter(|_| game.can_aim()) {
        most_urgent(frame, threat, picture);
    }
}

/// Brackets and a countdown on the missile, a bold line to its shadow, and a dashed one to its victim.
fn most_urgent(frame: Frame<'_>, threat: &Threat, picture: &mut Picture) -> Option<()> {
    let flyer = frame.game.flyers.get(threat.flyer)?;
    let bright = frame.tuning.added.urgent_color;
    let alarm = frame.tuning.base.missile_color;
    let foot = flyer.position.at_height(Fx::ZERO);
    let impact = flyer.position + flyer.velocity * threat.seconds;
    let beat = frame.pulse(if threat.seconds < fx(2) { 20 } else { 48 });

    let mut space = frame.stage.space(Layer::Over, picture);
    edges(threat.victim, fx(2) + beat, alarm, &mut space);
    outline(&circle::<20>(foot, fx(22)), fx(3), bright, &mut space);
    let heading = flyer.velocity.at_height(Fx::ZERO).normalized();
    let side = heading.cross(Vec3::UP) * 11;
    let base = foot + heading * 28;
    space.patch(&[base + side, base + heading * 22, base - side], Vec3::UP, bright);

    let head = frame.point(flyer.position)?;
    let goal = frame.point(impact)?;
    let shadow = frame.point(foot)?;
    picture.line(head + (shadow - head).limited(fx(24)), shadow, fx(5) / 2, bright.alpha(220));
    // The dashes are laid from the victim, so that they stand still.
    let dash = (head - goal).with_length(fx(9));
    for at in (0..((head.distance(goal) - fx(26)) / 9).floor().min(160)).step_by(2) {
        picture.line(goal + dash * at, goal + dash * (at + 1), fx(4), alarm);
    }
    let ring = Circle::new(head, fx(22) + beat * 3);
    for corner in 0..4 {
        let from = Angle::degrees(90 * corner + 18);
        picture.arc(ring, fx(7), from, Fx::lit("0.15"), INK.alpha(200));
        picture.arc(ring, fx(4), from, Fx::lit("0.15"), bright);
    }
    let tenths = (threat.seconds * 10).floor();
    label(frame.countdown()?, 17, bright, format_args!("{}.{}", tenths / 10, tenths % 10), picture);
    Some(())
}

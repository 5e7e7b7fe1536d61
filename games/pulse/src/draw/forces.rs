//! Shocks and wells, which do no harm, and so are never in the colours of what does.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, fx};

use super::scene::{Phase, Scene};
use crate::chart::classic::{Shock, Well};

const SHOCK: Color = Color::hex(0xffe28a);
const WELL: Color = Color::hex(0x7dffd0);

/// A ring closes on the middle, and then the shock spreads from it.
pub fn shock_wave(scene: &Scene<'_>, phase: &Phase, shock: &Shock, picture: &mut Picture) {
    let age = scene.clock.since(phase.begins);
    if age < Fx::ZERO {
        picture.ring(
            shock.center,
            fx(10) + (Fx::ONE - phase.warned) * 70,
            fx(2),
            SHOCK.faded(phase.warned),
        );
        picture.glow(shock.center, fx(30), SHOCK.faded(phase.warned)).additive().tag(phase.entity);
        return;
    }
    let radius = age * Shock::SPEED;
    let strength = radius.progress(Shock::REACH * Fx::lit("0.7"), Fx::ZERO);
    for (behind, width, alpha) in [(0, 4, 230), (12, 20, 50), (34, 24, 18)] {
        picture
            .ring(shock.center, radius - fx(behind), fx(width), SHOCK.alpha(alpha).faded(strength))
            .additive();
    }
}

/// Arcs that wind in on the well, faint until it pulls.
pub fn vortex(scene: &Scene<'_>, phase: &Phase, well: &Well, picture: &mut Picture) {
    let strength = phase.left * if phase.warned < Fx::ONE { phase.warned / 3 } else { Fx::ONE };
    let time = scene.clock.now.0;
    picture.glow(well.center, fx(90), WELL.alpha(70).faded(strength)).additive().tag(phase.entity);
    for arm in 0..9 {
        let out = Fx::ONE - (time * Fx::lit("0.8") + Fx::ratio(arm, 9)).fract();
        let from = Angle::from_turns(time + Fx::ratio(arm * 4, 9));
        let color = WELL.faded(strength * (Fx::ONE - out));
        picture.arc(Circle::new(well.center, out * 120), fx(2), from, Fx::lit("0.3"), color);
    }
    picture.ring(well.center, fx(7), fx(2), WELL.faded(strength));
}

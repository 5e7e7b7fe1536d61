//! The game's own per-pixel effects.

use dacapo_sim::picture::Texel;
use dacapo_sim::{Angle, Color, Fx, vec2};

const RIM: i32 = Texel::RADIUS;
/// The haze's circle is this many percent of its planet.
pub const HAZE_PERCENT: i32 = 135;

/// Twists what is below, the more the nearer it is to the middle.
pub fn swirl(&Texel { x, y, tick, under }: &Texel<'_>) -> Option<Color> {
    let depth = (RIM * RIM - x * x - y * y).max(0) / RIM;
    let twist = i64::from(depth * depth * (700 + wave(tick.0 as i32 % 4096 * 8) / 2) / RIM);
    let from = vec2(x, y).rotated(Angle::from_turns(Fx::from_bits(twist << 12)));
    Some(under(from.x.floor(), from.y.floor()))
}

/// Makes a ring round a planet's rim shimmer, and tints it warm.
pub fn haze(&Texel { x, y, tick, under }: &Texel<'_>) -> Option<Color> {
    const INNER: i32 = RIM * 88 / HAZE_PERCENT;
    let squared = x * x + y * y;
    // It is strongest a third of the way out, and from 0 to 256.
    let strength = ((squared - INNER * INNER) / 512).min((RIM * RIM - squared) / 1800).min(256);
    (strength > 0).then(|| {
        let time = tick.0 as i32 % 4096 * 16;
        let shift = |along: i32, across: i32| {
            (wave(along * 9 + time) + wave(across * 5 - time)) * strength / 8192
        };
        let color = under(x + shift(y, x), y + shift(x, y));
        Color { r: color.r.saturating_add((strength / 6) as u8), ..color }
    })
}

/// A triangle wave from -256 to 256, with a period of 1024.
fn wave(phase: i32) -> i32 {
    (phase.rem_euclid(1024) - 512).abs() - 256
}

//! Houses, ruins, and the parts of a laser's picture that both rules versions have.

use dacapo_sim::picture::Space;
use dacapo_sim::space::{Pose, Transform, Vec3, vec3};
use dacapo_sim::{Color, Fx, Rng, fx};

use super::stage::{GOLD, circle};

const BEAM_TICKS: i32 = 22;
/// From one window to the next.
const STOREY: i32 = 17;

/// The same `rng` lights the same windows.
pub fn house(pose: Pose, half_size: Vec3, color: Color, rng: &mut Rng, space: &mut Space<'_>) {
    space.cuboid(pose, half_size, color);
    let roof = Pose { position: pose.point(Vec3::UP * (half_size.y + fx(4))), ..pose };
    space.cuboid(roof, (half_size / 2).at_height(fx(4)), color.mix(Color::BLACK, Fx::lit("0.25")));
    windows(pose, half_size, rng, space);
}

fn windows(pose: Pose, half_size: Vec3, rng: &mut Rng, space: &mut Space<'_>) {
    let [right, up, front] = pose.axes;
    let Vec3 { x, y, z } = half_size;
    for (out, along, depth, width) in
        [(front, right, z, x), (right, front, x, z), (-right, front, x, z), (-front, right, z, x)]
    {
        let [columns, rows] = [width, y].map(|half| ((half * 2 - fx(6)) / STOREY).floor().min(16));
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)))
        {
            let [across, down] = [(column, columns), (row, rows)]
                .map(|(at, count)| fx(STOREY * (2 * at + 1 - count)) / 2);
            let middle = pose.position + out * (depth + Fx::HALF) + along * across + up * down;
            let color = if rng.below(5) < 3 { GOLD } else { Color::hex(0x2a3560) };
            space.patch(
                &[(-3, -4), (3, -4), (3, 4), (-3, 4)].map(|(a, b)| middle + along * a + up * b),
                out,
                color,
            );
        }
    }
}

/// The house sinks and darkens, and its rubble flies and falls.
pub fn ruin(
    age_ticks: Fx,
    center: Vec3,
    half_size: Vec3,
    color: Color,
    rng: &mut Rng,
    space: &mut Space<'_>,
) {
    let fallen = age_ticks.progress(Fx::ZERO, fx(45));
    let color = color.mix(Color::hex(0x3c3848), fallen);
    let height = half_size.y.lerp(fx(3), fallen * fallen);
    space.cuboid(Pose::at(center.at_height(height)), half_size.at_height(height), color);
    for _ in 0..7 {
        let rest = Vec3::new(
            rng.between(-half_size.x, half_size.x),
            Fx::ZERO,
            rng.between(-half_size.z, half_size.z),
        );
        let arc = Vec3::UP * fallen * (Fx::ONE - fallen) * rng.int(150..=420);
        let place = center.lerp((center + rest).at_height(fx(8)), fallen) + arc;
        let tumbled = Transform { yaw: rng.angle(), pitch: rng.angle(), ..Transform::at(place) };
        space.cuboid(tumbled.local(), vec3(rng.int(5..=11), 5, 7), color);
    }
}

/// The light is to the left, and behind the viewer.
pub fn shadow(pose: Pose, half_size: Vec3, space: &mut Space<'_>) {
    let cast = vec3(5, 0, -2) * half_size.y / 6;
    let corner = |x: i32, z: i32| {
        pose.point(Vec3::new(half_size.x * x, Fx::ZERO, half_size.z * z)).at_height(Fx::ZERO)
    };
    let outline = [
        corner(-1, -1),
        corner(-1, 1),
        corner(1, 1),
        corner(1, 1) + cast,
        corner(1, -1) + cast,
        corner(-1, -1) + cast,
    ];
    space.patch(&outline, Vec3::UP, Color::BLACK.alpha(75));
}

/// A ring round a laser, which closes as it reloads.
pub fn gauge(foot: Vec3, part: Fx, color: Color, space: &mut Space<'_>) {
    let ring = circle::<32>(foot, fx(52));
    for side in 0..(part * 32).floor().clamp(0, 32) as usize {
        space.line(ring[side], ring[(side + 1) % 32], fx(3), color);
    }
}

/// A laser's beam, which thins to nothing.
pub fn beam(from: Vec3, to: Vec3, age_ticks: Fx, color: Color, space: Space<'_>) {
    let left = age_ticks.progress(fx(BEAM_TICKS), Fx::ZERO);
    let mut space = space.additive();
    space.line(from, to, left * 9, color.alpha(150));
    space.line(from, to, left * 3, Color::WHITE);
}

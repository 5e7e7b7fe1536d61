//! Runs a game's own function for each pixel of a circle.

use dacapo_sim::picture::{Effect, Texel};
use dacapo_sim::{Color, Tick};

use super::Point;
use super::brush::{Brush, mix, widen};
use super::canvas::pack;
use super::shapes::half_chord;

/// An effect can read this far out, in radii.
const REACH: f32 = 1.125;

/// `backdrop` is memory for a copy of what was there before.
pub fn paint(
    brush: &mut Brush<'_>,
    [x, y]: Point,
    radius: f32,
    (effect, tick): (Effect, Tick),
    backdrop: &mut Vec<u32>,
) {
    let clip = brush.clip;
    let reach = radius * REACH;
    let (rows, columns) = (clip.rows(y - reach, y + reach), clip.columns(x - reach, x + reach));
    backdrop.clear();
    rows.clone().for_each(|row| backdrop.extend(&*brush.run(row, &columns)));
    if backdrop.is_empty() {
        return;
    }
    let unit = radius / Texel::RADIUS as f32;
    let per_unit = Texel::RADIUS as f32 / radius;
    let under = |across: i32, down: i32| {
        let column = ((x + across as f32 * unit) as i32).clamp(columns.start, columns.end - 1)
            - columns.start;
        let row = ((y + down as f32 * unit) as i32).clamp(rows.start, rows.end - 1) - rows.start;
        Color::hex(backdrop[row as usize * columns.len() + column as usize])
    };
    for row in clip.rows(y - radius, y + radius) {
        let dy = row as f32 + 0.5 - y;
        let half = half_chord(radius, dy);
        let run = clip.columns(x - half, x + half);
        for (pixel, column) in brush.run(row, &run).iter_mut().zip(run) {
            let along =
                |pixels: f32| ((pixels * per_unit) as i32).clamp(-Texel::RADIUS, Texel::RADIUS);
            let texel =
                Texel { x: along(column as f32 + 0.5 - x), y: along(dy), tick, under: &under };
            if let Some(color) = effect(&texel) {
                *pixel = mix(*pixel, pack(color), widen(color.a));
            }
        }
    }
}

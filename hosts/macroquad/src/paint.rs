//! Draws a game's own `Picture` on the GPU. It knows the shapes that `pulse` uses, and is plain about
//! them: nothing adds light, and nothing is cut off at a viewport's edge.

use dacapo_net::ToFloat;
use dacapo_sim::picture::{Align, Shape};
use dacapo_sim::{Fx, Picture};
use macroquad::prelude::*;

/// A glow is this many faint discs.
const GLOW_STEPS: u8 = 8;

pub fn picture(picture: &Picture) {
    clear_background(picture.background().to_float().into());
    let size = Vec2::from(picture.size().rect().size().to_float());
    let window = vec2(screen_width(), screen_height());
    let scale = (window / size).min_element();
    for item in picture.in_drawing_order() {
        let viewport = picture.viewport_of(item);
        let place = |point| {
            (Vec2::from(viewport.to_picture(point).to_float()) - size / 2.0) * scale + window / 2.0
        };
        let length = |length: Fx| (length * viewport.zoom).to_float() * scale;
        let color = Color::from(item.color.to_float());
        let disc =
            |center: Vec2, radius, color| draw_poly(center.x, center.y, 64, radius, 0.0, color);
        let arc = |circle: &dacapo_sim::Circle, width: Fx, from: f32, degrees| {
            let center = place(circle.center);
            let inner = length(circle.radius - width / 2);
            draw_arc(
                center.x,
                center.y,
                96,
                inner,
                from.to_degrees(),
                length(width),
                degrees,
                color,
            );
        };
        match &item.shape {
            Shape::Disc(circle) => disc(place(circle.center), length(circle.radius), color),
            Shape::Glow(circle) => {
                let faint = color.with_alpha(color.a / f32::from(2 * GLOW_STEPS));
                for step in 1..=GLOW_STEPS {
                    let radius = length(circle.radius) * f32::from(step) / f32::from(GLOW_STEPS);
                    disc(place(circle.center), radius, faint);
                }
            }
            Shape::Ring { circle, width } => arc(circle, *width, 0.0, 360.0),
            Shape::Arc { circle, width, from, turns } => {
                arc(circle, *width, from.to_float(), turns.to_float() * 360.0);
            }
            Shape::Line { from, to, width } => {
                let (from, to) = (place(*from), place(*to));
                draw_line(from.x, from.y, to.x, to.y, length(*width), color);
            }
            Shape::Rect { rect, .. } => {
                let (min, max) = (place(rect.min), place(rect.max));
                draw_rectangle(min.x, min.y, max.x - min.x, max.y - min.y, color);
            }
            Shape::Polygon { corners } => {
                let corners = picture.corners_of(corners);
                for side in corners.windows(2).skip(1) {
                    draw_triangle(place(corners[0]), place(side[0]), place(side[1]), color);
                }
            }
            Shape::Text { at, style, text } => {
                let at = place(*at);
                let text = picture.text_of(text);
                let size = length(style.size);
                let width = measure_text(text, None, size as u16, 1.0).width;
                let left = match style.align {
                    Align::Left => at.x,
                    Align::Center => at.x - width / 2.0,
                    Align::Right => at.x - width,
                };
                draw_text(text, left, at.y + size / 4.0, size, color);
            }
            _ => {}
        }
    }
}

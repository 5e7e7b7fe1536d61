//! Draws a world as the solver sees it: shapes, contacts and joints.

use dacapo_sim::stock::Phase;
use dacapo_sim::{Circle, Color, Fx, Picture, Rect, Vec2};

use crate::body::{Kind, RigidBody};
use crate::collider::Collider;
use crate::geometry::hull::Hull;
use crate::geometry::real::Real;
use crate::physics::Physics;

const SHADE: Color = Color::hex(0x0b0d17).alpha(150);
const STATIC: Color = Color::hex(0x7dffa8);
const KINEMATIC: Color = Color::hex(0x6fc3ff);
const AWAKE: Color = Color::hex(0xffffff);
const ASLEEP: Color = Color::hex(0x9a9ab0);
const CHARACTER: Color = Color::hex(0xff9cf0);
const SENSOR: Color = Color::hex(0xffe45e);
const CONTACT: Color = Color::hex(0xff4545);
const JOINT: Color = Color::hex(0xffa53d);

impl Physics {
    /// Dims what is `visible`, outlines the shapes there, and marks the contacts and the joints. Call
    /// it last in your game's `draw`, when `view.is_inspecting`.
    ///
    /// Static shapes are green, kinematic ones blue, characters pink and sensors yellow. Dynamic
    /// ones are white, or gray while they sleep. Contacts are red, and joints orange.
    pub fn draw(&self, picture: &mut Picture, visible: Rect) {
        let width = visible.size().x / i32::from(picture.size().width).max(1);
        picture.rect(visible, SHADE);
        let mut pen = Pen { picture, width };
        self.world.pieces_near(
            visible,
            |_, _| true,
            |found| {
                let color = color_of(found.body, found.collider);
                pen.picture.tagged(found.id.entity, |picture| {
                    Pen { picture, width }.hull(&found.piece.hull(), found.body, color);
                });
            },
        );
        for link in &self.world.joints {
            let Some(bodies) = self.world.bodies_of(link) else { continue };
            let [first, second] = link.anchors(bodies);
            if (Rect { min: first, max: first })
                .union(Rect { min: second, max: second })
                .touches(visible)
            {
                pen.line(first, second, JOINT);
                pen.picture.ring(first, width * 2, width, JOINT);
                pen.picture.disc(second, width, JOINT);
            }
        }
        for contact in
            self.contacts().filter(|it| it.phase != Phase::End && visible.contains(it.point))
        {
            pen.picture.disc(contact.point, width * 3 / 2, CONTACT);
            pen.line(
                contact.point - contact.normal * width * 4,
                contact.point + contact.normal * width * 4,
                CONTACT,
            );
        }
    }
}

fn color_of(body: &RigidBody, collider: &Collider) -> Color {
    match body.kind() {
        _ if collider.is_sensor => SENSOR,
        Kind::Static => STATIC,
        Kind::Kinematic => KINEMATIC,
        Kind::Character => CHARACTER,
        Kind::Dynamic if body.is_asleep() => ASLEEP,
        Kind::Dynamic => AWAKE,
    }
}

/// Draws lines that are one pixel wide.
struct Pen<'a> {
    picture: &'a mut Picture,
    width: Fx,
}

impl Pen<'_> {
    fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        self.picture.line(from, to, self.width, color);
    }

    fn hull(&mut self, hull: &Hull, body: &RigidBody, color: Color) {
        let radius = hull.radius.fx();
        if let [center] = hull.corners {
            let center = center.point.vec2();
            self.picture.ring(center, radius, self.width, color);
            self.line(center, center + body.angle().direction() * radius, color);
        }
        for (index, side) in hull.sides().iter().enumerate() {
            let [start, end] =
                hull.side(index).map(|point| (point + side.normal * hull.radius).vec2());
            self.line(start, end, color);
            if hull.radius > Real::ZERO {
                let next = hull.corners[(index + 1) % hull.corners.len()];
                let from = side.normal.vec2().angle();
                let turns = (next.normal.vec2().angle() - from).signed_turns().abs();
                self.picture.arc(
                    Circle::new(next.point.vec2(), radius),
                    self.width,
                    from,
                    turns,
                    color,
                );
            }
        }
    }
}

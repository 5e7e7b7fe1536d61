//! Makes this tick's list of contacts, and carries over what the last tick's knew.
//!
//! Both lists are in the order of their pairs of colliders, so they are read side by side.

use alloc::vec::Vec;

use dacapo_sim::Fx;

use super::characters::{self, Role};
use super::meeting::{Meeting, meetings, platform_holds};
use super::scene::{Proxy, Scene};
use crate::body::Kind;
use crate::contact::{ColliderId, Touch, WarmStart};
use crate::geometry::manifold::Manifold;
use crate::geometry::real::Real;
use crate::geometry::vector::Vector;
use crate::solver::Solver;
use crate::solver::bodies::Pair;
use crate::solver::contacts::Encounter;
use crate::world::World;

/// A contact starts from its old loads only if its normal has turned by less than about 30°.
const ALIKE: Real = Real::lit("0.85");

#[derive(Debug, Default)]
pub struct Narrow {
    /// The pairs with a sensor, which are tested once the bodies have moved, each with the place of
    /// its contact.
    pub sensed: Vec<(usize, (u32, u32))>,
    /// The row of a character, and the place of a contact through which a body may push it about.
    pub jostled: Vec<(u32, usize)>,
}

impl Narrow {
    pub fn find(
        &mut self,
        world: &mut World,
        scene: &Scene,
        pairs: &[(u32, u32)],
        mut old: &[Touch],
        solver: &mut Solver,
    ) {
        let mut touches = core::mem::take(&mut world.contacts);
        touches.clear();
        self.sensed.clear();
        self.jostled.clear();
        solver.contacts.encounters.clear();
        for &places in pairs {
            let proxies @ [first, second] = scene.proxies_of(places);
            let ids = (first.id(), second.id());
            while old.first().is_some_and(|touch| touch.pair() < ids) {
                let ids = old[0].pair();
                carry_over(take_pair(&mut old, ids), scene, &mut touches);
            }
            let before = take_pair(&mut old, ids);
            let blank = Touch::new(ids, before.iter().any(|touch| touch.is_touching));
            let start = touches.len();
            if first.is_sensor || second.is_sensor {
                self.sensed.push((start, places));
                touches.push(Touch { is_sensor: true, ..blank });
            } else if let Some(pair) = solver.bodies.pair([first.row, second.row]) {
                meetings(world, scene, proxies, |segment, meeting| {
                    let old =
                        before.iter().find(|touch| touch.segment == segment && touch.is_solid());
                    let candidate = Candidate { world, scene, proxies, pair, old };
                    if let Some(encounter) = self.admit(&candidate, meeting, touches.len(), before)
                    {
                        touches.push(Touch {
                            segment,
                            point: candidate.point(&meeting).vec2(),
                            normal: encounter.normal.vec2(),
                            warm_start: encounter.warm_start,
                            ..blank
                        });
                        solver.contacts.encounters.push(encounter);
                    }
                });
            }
            if touches.len() == start && blank.was_touching {
                touches.push(before[0].ended());
            }
        }
        while let Some(ids) = old.first().map(Touch::pair) {
            carry_over(take_pair(&mut old, ids), scene, &mut touches);
        }
        world.contacts = touches;
    }

    /// What the solver is to be given, unless a platform lets the body through.
    #[inline]
    fn admit(
        &mut self,
        candidate: &Candidate,
        mut meeting: Meeting,
        place: usize,
        before: &[Touch],
    ) -> Option<Encounter> {
        let Candidate { world, scene, proxies, .. } = *candidate;
        let mut surface = Surface::between(proxies);
        for (own, other, sense) in [(proxies[0], proxies[1], 1), (proxies[1], proxies[0], -1)] {
            if own.is_one_way {
                let top = Vector::UP.rotated(scene.body_of(own).pose.rotation);
                let normal = meeting.manifold.normal * (Real::ONE * sense);
                let held = other.kind != Kind::Character && before.iter().any(Touch::is_solid);
                let is_dropping = world.bodies.values()[other.row as usize].is_dropping();
                let (gap, slop) = (meeting.manifold.gap(), world.settings.slop());
                if is_dropping || !platform_holds(top, normal, gap, slop, held) {
                    return None;
                }
            }
        }
        for side in [0, 1].into_iter().filter(|&side| proxies[side].kind == Kind::Character) {
            let (own, other) = (proxies[side], proxies[1 - side]);
            let role = characters::adapt_contact(world, own, other, side, &mut meeting);
            if role != Role::Load {
                surface.friction = Real::ZERO;
            }
            if role == Role::Footing || role == Role::Landing || !other.kind.has_mass() {
                surface.restitution = Real::ZERO;
            }
            if role != Role::Footing && other.kind.has_mass() {
                self.jostled.push((own.row, place));
            }
        }
        Some(candidate.encounter(&meeting, surface, place))
    }
}

#[derive(Clone, Copy)]
struct Surface {
    friction: Real,
    restitution: Real,
}

impl Surface {
    #[inline]
    fn between([first, second]: [&Proxy; 2]) -> Self {
        let friction = if first.friction == second.friction {
            first.friction
        } else {
            Real::of((first.friction * second.friction).fx().sqrt())
        };
        Self { friction, restitution: first.restitution.max(second.restitution) }
    }
}

/// Two colliders that meet, and their contact of the last tick.
struct Candidate<'a> {
    world: &'a World,
    scene: &'a Scene,
    proxies: [&'a Proxy; 2],
    pair: Pair,
    old: Option<&'a Touch>,
}

impl Candidate<'_> {
    /// Where in the world they meet.
    #[inline]
    fn point(&self, meeting: &Meeting) -> Vector {
        let on_first = meeting.manifold.middle().unwrap_or_default() - meeting.shifts[0];
        on_first + self.scene.body_of(self.proxies[0]).drift * meeting.time
    }

    #[inline]
    fn encounter(&self, meeting: &Meeting, surface: Surface, place: usize) -> Encounter {
        let Meeting { manifold, shifts, .. } = meeting;
        let centers =
            [0, 1].map(|side| self.scene.body_of(self.proxies[side]).center + shifts[side]);
        let levers =
            |point: Vector, direction| centers.map(|center| (point - center).cross(direction));
        let points = manifold.points();
        let ends = [points[0], points[points.len() - 1]];
        let middle = manifold.middle().unwrap_or_default();
        Encounter {
            touch: place as u32,
            pair: self.pair,
            normal: manifold.normal,
            levers: ends.map(|point| levers(point.position, manifold.normal)),
            gaps: ends.map(|point| point.gap),
            friction_levers: levers(middle, manifold.normal.perpendicular()),
            friction: surface.friction,
            restitution: surface.restitution,
            warm_start: self.warm_start(manifold),
        }
    }

    #[inline]
    fn warm_start(&self, manifold: &Manifold) -> WarmStart {
        let is_alike = |old: &&Touch| Vector::of(old.normal).dot(manifold.normal) > ALIKE;
        let old = self.old.filter(is_alike).map(|old| old.warm_start).unwrap_or_default();
        let (first, second) = match (old.points, manifold.points()) {
            (_, [_]) => (old.first + old.second, Fx::ZERO),
            (1, [first, second]) if second.gap < first.gap => (Fx::ZERO, old.first),
            _ => (old.first, old.second),
        };
        WarmStart { points: manifold.points().len() as u8, first, second, friction: old.friction }
    }
}

/// Takes from the front of `touches` those of a pair of colliders.
#[inline]
fn take_pair<'a>(touches: &mut &'a [Touch], ids: (ColliderId, ColliderId)) -> &'a [Touch] {
    let count = touches.iter().take_while(|touch| touch.pair() == ids).count();
    touches.split_off(..count).unwrap_or_default()
}

/// Keeps the touches of a pair that sleeps. Any other pair that was not found again has parted.
fn carry_over(old: &[Touch], scene: &Scene, touches: &mut Vec<Touch>) {
    let was_touching = old.iter().any(|touch| touch.is_touching);
    let sleeps =
        |id: ColliderId| scene.row(id.entity).is_some_and(|row| !scene.bodies[row].is_awake);
    if sleeps(old[0].first) && sleeps(old[0].second) {
        let lasting = old.iter().filter(|touch| touch.is_touching || touch.is_solid());
        touches.extend(lasting.map(|touch| Touch { was_touching, speed: Fx::ZERO, ..*touch }));
    } else if was_touching {
        touches.push(old[0].ended());
    }
}

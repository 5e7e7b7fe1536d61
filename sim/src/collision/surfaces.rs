//! The surfaces that some shapes touch, and the ways in which those let them go.
//!
//! A shape that moves along a surface, or away from it, can hit nothing that is wholly behind that
//! surface. This one rule hides the seams between tiles, and the joints between segments.

use smallvec::SmallVec;

use super::clearance::{Clearance, ROUNDING, TOUCH, WayOut};
use super::overlap::shared_point;
use super::sweep::Impact;
use crate::math::{Fx, Vec2};

/// Two directions are square to each other if their dot product is within this of zero.
const SQUARE: Fx = Fx::from_bits(16);

/// A side of an obstacle that a shape touches. Where two corners meet, each side is one.
struct Surface {
    of: Clearance,
    way_out: WayOut,
}

/// All that some shapes touch in one place. Those of one shape and one obstacle are neighbours.
pub(super) struct Surfaces(SmallVec<[Surface; 16]>);

impl Surfaces {
    pub fn find(clearances: impl Iterator<Item = Clearance>) -> Self {
        let near: SmallVec<[_; 16]> = clearances.filter(|it| it.may_touch(Vec2::ZERO)).collect();
        let mut surfaces = SmallVec::new();
        for &of in &near {
            let ways = of.ways_out();
            let depth = ways.iter().map(|way| way.depth).min().unwrap_or(Fx::MIN);
            let surface = |&way_out: &WayOut| Surface { of, way_out };
            if depth > TOUCH {
                // Of equally short ways out of a tile, some lead only into its neighbours.
                let out_of_all =
                    |way: &&WayOut| near.iter().map(|it| it.depth_along(way.normal)).sum::<Fx>();
                let shortest = ways.iter().filter(|way| way.depth <= depth + ROUNDING);
                surfaces.extend(shortest.min_by_key(out_of_all).map(surface));
            } else if depth >= -TOUCH {
                surfaces.extend(ways.iter().filter(|way| way.depth <= TOUCH).map(surface));
            }
        }
        Self(surfaces)
    }

    /// Whether a shape can go any distance in `direction`, and get no deeper into an obstacle.
    pub fn lets_past(&self, clearance: &Clearance, direction: Vec2) -> bool {
        let hides = |surface: &Surface| {
            let WayOut { normal, depth } = surface.way_out;
            let allowed = || (depth.min(clearance.sinking_max(normal)) + ROUNDING).max(TOUCH);
            direction.dot(normal) >= -SQUARE
                && (surface.of == *clearance || clearance.depth_along(normal) <= allowed())
        };
        let is_beside = |side| clearance.depth_along(side) <= TOUCH;
        let side = direction.perpendicular();
        self.0.iter().any(hides) || is_beside(side) || is_beside(-side)
    }

    /// Whether the shapes can set out in `direction`.
    pub fn allow(&self, direction: Vec2) -> bool {
        self.by_obstacle().all(|sides| self.lets_past(&sides[0].of, direction))
    }

    /// The direction along a surface that is allowed and nearest to `wanted`, or zero if none is.
    pub fn best_slide(&self, wanted: Vec2) -> Vec2 {
        let allowed = self.slides(wanted).filter(|&slide| self.allow(slide));
        allowed.max_by_key(|slide| slide.wide_dot(wanted)).unwrap_or(Vec2::ZERO)
    }

    /// The impacts that turn the shapes from `wanted` to `slide`, each with its obstacle's index.
    pub fn impacts(
        &self,
        wanted: Vec2,
        slide: Vec2,
        part: Fx,
    ) -> impl Iterator<Item = (usize, Impact)> {
        self.by_obstacle().filter_map(move |sides| {
            let of = &sides[0].of;
            let mut normals = sides.iter().map(|side| side.way_out.normal);
            let normal = if slide == Vec2::ZERO {
                // In a wedge, one side may stop only the slide along the other.
                let mut tried = [wanted].into_iter().chain(self.slides(wanted));
                let stopped = tried.find(|&direction| !self.lets_past(of, direction))?;
                normals.min_by_key(|normal| normal.dot(stopped))?
            } else {
                normals.find(|it| it.dot(slide).abs() <= SQUARE && it.dot(wanted) < Fx::ZERO)?
            };
            Some((of.index, Impact { part, point: shared_point(of.shape, of.obstacle), normal }))
        })
    }

    /// For each surface that `wanted` presses on, the direction along it that makes some headway.
    fn slides(&self, wanted: Vec2) -> impl Iterator<Item = Vec2> {
        let normals = self.0.iter().map(|surface| surface.way_out.normal);
        normals.filter(move |normal| normal.dot(wanted) < Fx::ZERO).filter_map(move |normal| {
            let along = normal.perpendicular();
            let headway = along.dot(wanted);
            (headway.abs() > SQUARE).then(|| along * headway.signum())
        })
    }

    fn by_obstacle(&self) -> impl Iterator<Item = &[Surface]> {
        self.0.chunk_by(|a, b| a.of == b.of)
    }
}

//! Contacts as constraints: at each point the bodies may not close further than the gap, and along
//! the surface they rub.

use alloc::vec::Vec;

use super::bodies::{Bodies, Motion, Pair, with_speeds};
use super::bounce::Bounce;
use super::coloring::Coloring;
use super::factor::Factor;
use super::softness::Softness;
use super::units::SIZE_MAX;
use crate::contact::{Touch, WarmStart};
use crate::geometry::real::Real;
use crate::geometry::vector::Vector;
use crate::mass::LEVER_MAX;
use crate::settings::Settings;

/// How many times the bouncing contacts are gone through, so that a flat landing stays flat.
const BOUNCE_PASSES: u32 = 4;

/// What the search for contacts hands to the solver.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    /// Its place among the world's contacts.
    pub touch: u32,
    pub pair: Pair,
    pub normal: Vector,
    /// The levers of each point: from each body's center of mass, across the normal.
    pub levers: [[Real; 2]; 2],
    pub gaps: [Real; 2],
    /// Friction acts once, at the middle of the points.
    pub friction_levers: [Real; 2],
    pub friction: Real,
    pub restitution: Real,
    pub warm_start: WarmStart,
}

#[derive(Debug, Default)]
pub struct Contacts {
    pub encounters: Vec<Encounter>,
    constraints: Vec<Constraint>,
    /// For each constraint, its place among the world's contacts, and how fast it was closing.
    origins: Vec<(u32, Real)>,
    bounces: Vec<Bounce>,
    coloring: Coloring,
    push_speed: Real,
}

#[derive(Clone, Copy, Debug)]
struct Constraint {
    rows: [u32; 2],
    shares: [Factor; 2],
    normal: [Factor; 2],
    points: [Point; 2],
    has_second_point: bool,
    rubbing: Row,
    friction: Factor,
    rate: Factor,
    firmness: Factor,
}

#[derive(Clone, Copy, Debug, Default)]
struct Point {
    row: Row,
    first_gap: Real,
    gap: Real,
    /// The sum of its loads in this tick.
    impulse: Real,
}

/// One direction in which a contact pushes at one point.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    /// What each body's spin adds to the speed at which they part.
    levers: [Factor; 2],
    /// What a load adds to each body's spin.
    twists: [Factor; 2],
    /// The load that changes that speed by one.
    mass: Factor,
    load: Real,
}

impl Row {
    #[inline]
    fn new(pair: &Pair, per_gyration: [Real; 2], levers: [Real; 2], load: Real) -> Self {
        let lever =
            |side: usize| (levers[side] * per_gyration[side]).limited(Real::ONE * (2 * LEVER_MAX));
        let levers = [-lever(0), lever(1)];
        let twists = [levers[0] * pair.shares[0], levers[1] * pair.shares[1]];
        let turning = Real::sum_of_products(levers[0], twists[0], levers[1], twists[1]);
        let mass = (pair.shares[0] + pair.shares[1] + turning).inverse();
        Self {
            levers: levers.map(Factor::of),
            twists: twists.map(Factor::of),
            mass: Factor::of(mass),
            load: load.limited(SIZE_MAX),
        }
    }

    /// The speed at which the bodies part here, given that at which their centers do.
    #[inline(always)]
    fn speed(&self, of_centers: Real, [first, second]: &[Motion; 2]) -> Real {
        of_centers + Factor::dot(self.levers, [first.spin, second.spin])
    }

    #[inline(always)]
    fn twist(&self, [first, second]: &mut [Motion; 2], load: Real) {
        first.spin += load * self.twists[0];
        second.spin += load * self.twists[1];
    }
}

impl Constraint {
    #[inline(always)]
    fn point_count(&self) -> usize {
        1 + usize::from(self.has_second_point)
    }

    /// The speed at which the centers part along the normal.
    #[inline(always)]
    fn parting(&self, [first, second]: &[Motion; 2]) -> Real {
        let Vector { x, y } = second.linear - first.linear;
        Factor::dot(self.normal, [x, y])
    }

    /// The speed at which the centers pass each other.
    #[inline(always)]
    fn passing(&self, [first, second]: &[Motion; 2]) -> Real {
        let Vector { x, y } = second.linear - first.linear;
        Factor::dot(self.normal, [y, -x])
    }

    /// Gives the centers a load along the normal, and one across it.
    #[inline(always)]
    fn push(&self, [first, second]: &mut [Motion; 2], along: Real, across: Real) {
        let x = Factor::dot(self.normal, [along, -across]);
        let y = Factor::dot(self.normal, [across, along]);
        first.linear -= Vector { x: x * self.shares[0], y: y * self.shares[0] };
        second.linear += Vector { x: x * self.shares[1], y: y * self.shares[1] };
    }

    /// Lets each point in turn choose how much its load changes, given its parting speed. Returns
    /// the sum of the changes, which the centers have not been given yet.
    #[inline(always)]
    fn press(
        &mut self,
        speeds: &mut [Motion; 2],
        mut change_of: impl FnMut(usize, &mut Point, Real) -> Real,
    ) -> Real {
        let parting = self.parting(speeds);
        let point = &mut self.points[0];
        let first = change_of(0, point, point.row.speed(parting, speeds));
        point.row.twist(speeds, first);
        if !self.has_second_point {
            return first;
        }
        let parting = parting + Factor::dot(self.shares, [first, first]);
        let point = &mut self.points[1];
        let second = change_of(1, point, point.row.speed(parting, speeds));
        point.row.twist(speeds, second);
        first + second
    }
}

impl Point {
    /// Sets the load, which can only push, and returns the change.
    #[inline(always)]
    fn set_load(&mut self, load: Real) -> Real {
        let load = load.max(Real::ZERO).min(SIZE_MAX);
        load - core::mem::replace(&mut self.row.load, load)
    }
}

impl Contacts {
    /// Makes a constraint of each of the `encounters`.
    pub fn prepare(&mut self, bodies: &Bodies, settings: &Settings) {
        let units = bodies.units;
        let bounce_speed = units.speed(settings.bounce_speed());
        let softnesses = [Softness::of_contact(), Softness::of_wall()];
        self.push_speed = units.speed(settings.push_speed());
        self.constraints.clear();
        self.origins.clear();
        self.bounces.clear();

        let pairs = self.encounters.iter().map(|encounter| &encounter.pair);
        for &place in self.coloring.order(bodies.speeds.len(), pairs) {
            let encounter = &self.encounters[place as usize];
            let Encounter { pair, normal, warm_start, .. } = encounter;
            let inertias = pair.rows.map(|row| &bodies.inertias[row as usize]);
            let per_gyration = inertias.map(|inertia| inertia.per_gyration);
            let row = |levers, load| Row::new(pair, per_gyration, levers, Real::of(load));
            let point = |index: usize, load| {
                let gap = units.gap(encounter.gaps[index]);
                let row = row(encounter.levers[index], load);
                Point { row, first_gap: gap, gap, impulse: Real::ZERO }
            };
            let has_second_point = warm_start.points > 1;
            let second =
                if has_second_point { point(1, warm_start.second) } else { Point::default() };
            let softness = softnesses[usize::from(pair.has_wall())];
            let constraint = Constraint {
                rows: pair.rows,
                shares: pair.shares.map(Factor::of),
                normal: [normal.x, normal.y].map(Factor::of),
                points: [point(0, warm_start.first), second],
                has_second_point,
                rubbing: row(encounter.friction_levers, warm_start.friction),
                friction: Factor::of(encounter.friction),
                rate: Factor::of(softness.rate),
                firmness: Factor::of(softness.firmness),
            };

            let speeds = pair.rows.map(|row| bodies.speeds[row as usize]);
            let parting = constraint.parting(&speeds);
            let closing = constraint.points.map(|point| -point.row.speed(parting, &speeds));
            let fastest = closing[0].max(closing[constraint.point_count() - 1]);
            if encounter.restitution > Real::ZERO && fastest > bounce_speed {
                let pull = -constraint.parting(&inertias.map(|inertia| inertia.gain));
                let place = self.constraints.len();
                self.bounces.push(Bounce::new(place, encounter.restitution, closing, pull));
            }
            self.constraints.push(constraint);
            self.origins.push((encounter.touch, fastest));
        }
    }

    pub fn warm_start(&self, speeds: &mut [Motion]) {
        for constraint in &self.constraints {
            with_speeds(speeds, constraint.rows, |[first, second]| {
                let rows =
                    [&constraint.points[0].row, &constraint.points[1].row, &constraint.rubbing];
                let loads = rows.map(|row| row.load);
                first.spin += Factor::dot(rows.map(|row| row.twists[0]), loads);
                second.spin += Factor::dot(rows.map(|row| row.twists[1]), loads);
                let mut both = [*first, *second];
                constraint.push(&mut both, loads[0] + loads[1], loads[2]);
                [*first, *second] = both;
            });
        }
    }

    /// Lets each point close its gap and no more, or pushes it softly out of an overlap.
    pub fn correct(&mut self, speeds: &mut [Motion]) {
        let push_speed = self.push_speed;
        for constraint in &mut self.constraints {
            with_speeds(speeds, constraint.rows, |speeds| {
                let (rate, firmness) = (constraint.rate, constraint.firmness);
                let along = constraint.press(speeds, |_, point, speed| {
                    let (allowed, firmness) = if point.gap > Real::ZERO {
                        (point.gap, Factor::ONE)
                    } else {
                        ((point.gap * rate).max(-push_speed), firmness)
                    };
                    point.set_load((point.row.load - (speed + allowed) * point.row.mass) * firmness)
                });
                constraint.push(speeds, along, Real::ZERO);
            });
        }
    }

    /// Measures the gaps again, takes away the speed that pushed out of overlaps, and adds friction.
    pub fn relax(&mut self, speeds: &mut [Motion], travels: &[Motion]) {
        for constraint in &mut self.constraints {
            let travels = constraint.rows.map(|row| travels[row as usize]);
            let parted = constraint.parting(&travels);
            with_speeds(speeds, constraint.rows, |speeds| {
                let along = constraint.press(speeds, |_, point, speed| {
                    point.gap = point.first_gap + point.row.speed(parted, &travels);
                    // What has not arrived keeps its speed, so that it can bounce with all of it.
                    if point.gap > Real::ZERO && point.row.load == Real::ZERO {
                        return Real::ZERO;
                    }
                    let allowed = point.gap.max(Real::ZERO);
                    let change =
                        point.set_load(point.row.load - (speed + allowed) * point.row.mass);
                    point.impulse += point.row.load;
                    change
                });

                let pressure = constraint.points[0].row.load + constraint.points[1].row.load;
                let grip = (pressure * constraint.friction).min(SIZE_MAX);
                let passing = constraint.passing(speeds);
                let row = &mut constraint.rubbing;
                let load = (row.load - row.speed(passing, speeds) * row.mass).limited(grip);
                let across = load - core::mem::replace(&mut row.load, load);
                row.twist(speeds, across);
                constraint.push(speeds, along, across);
            });
        }
    }

    pub fn bounce(&mut self, speeds: &mut [Motion]) {
        self.bounces.retain_mut(|bounce| {
            let points = &self.constraints[bounce.constraint].points;
            bounce.aim(points.map(|point| point.first_gap - point.gap));
            points.iter().any(|point| point.impulse > Real::ZERO)
        });
        (0..BOUNCE_PASSES).for_each(|_| self.bounce_once(speeds));
    }

    fn bounce_once(&mut self, speeds: &mut [Motion]) {
        for bounce in &mut self.bounces {
            let constraint = &mut self.constraints[bounce.constraint];
            with_speeds(speeds, constraint.rows, |speeds| {
                let along = constraint.press(speeds, |index, point, speed| {
                    let change = bounce.change(index, speed, point.gap, point.row.mass);
                    point.impulse += change;
                    change
                });
                constraint.push(speeds, along, Real::ZERO);
            });
        }
    }

    /// Writes what each constraint did into its contact.
    pub fn report(&self, bodies: &Bodies, settings: &Settings, touches: &mut [Touch]) {
        let units = bodies.units;
        let slop = units.gap(settings.slop());
        for (constraint, &(touch, closing)) in self.constraints.iter().zip(&self.origins) {
            let [first, second] = &constraint.points;
            let gap = first.gap.min(constraint.points[constraint.point_count() - 1].gap);
            let impulse = first.impulse + second.impulse;
            let lighter = constraint.rows[usize::from(constraint.shares[0] != Factor::ONE)];
            let touch = &mut touches[touch as usize];
            touch.is_touching = impulse > Real::ZERO || gap <= slop;
            touch.impulse =
                units.velocity(impulse).fx() * bodies.inertias[lighter as usize].mass.fx();
            touch.speed = units.velocity(closing.max(Real::ZERO)).fx();
            touch.warm_start.first = first.row.load.fx();
            touch.warm_start.second = second.row.load.fx();
            touch.warm_start.friction = constraint.rubbing.load.fx();
        }
    }
}

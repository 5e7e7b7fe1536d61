//! Swarms: bullets and particles by the hundred thousand, in columns and without handles.

mod columns;
mod kernel;
mod lives;

use alloc::vec::Vec;

use columns::{Columns, Hit, Row, narrow, widen};
use kernel::Coarse;
pub use kernel::Instructions;
use lives::Lives;

use super::SpawnError;
use crate::math::{Circle, Fx, Vec2, fx};
use crate::state::{DecodeError, Decoder, EditError, Room, Sink, State, Tree, inspect_whole};

/// One row of a [`Swarm`].
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Particle {
    /// Where it is. It is kept to 2⁻¹⁶.
    pub position: Vec2,
    /// In units a tick, below 128 on each axis. It is kept to 2⁻²⁴.
    pub velocity: Vec2,
    /// For touching targets: at most [`Swarm::RADIUS_MAX`].
    pub radius: Fx,
    /// The step on which it expires, counting the next as 1.
    pub life_ticks: u32,
    /// Whatever the game likes, such as a kind or a colour.
    pub tag: u32,
}

impl Particle {
    /// Where it was a `fraction` of the way through its last step, for drawing between ticks.
    pub fn position_at(&self, fraction: Fx) -> Vec2 {
        self.position - self.velocity * (Fx::ONE - fraction)
    }
}

/// What a step of a swarm does besides moving it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sweep<'a> {
    /// Added to every velocity, before the move.
    pub acceleration: Vec2,
    /// What the particles may touch.
    pub targets: &'a [Circle],
    /// The instructions to use, where the processor has them. The result is the same.
    pub instructions: Instructions,
}

/// A particle that touches a target, after this step's move.
#[derive(Debug)]
#[non_exhaustive]
pub struct Touch<'a> {
    /// Which of [`Sweep::targets`].
    pub target: usize,
    /// The particle.
    pub particle: Particle,
    /// Its tag, to change.
    pub tag: &'a mut u32,
}

/// What becomes of a particle that touched a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It flies on.
    Keep,
    /// It is gone, and touches no further target.
    Remove,
}

/// Particles that live within a circle, stepped with vector instructions.
///
/// Rows are in the order of spawning, except that a removal moves the last one into the gap.
///
/// ```
/// use dacapo_sim::swarm::{Fate, Particle, Sweep};
/// use dacapo_sim::{Circle, Swarm, Vec2, fx, vec2};
///
/// let mut shots = Swarm::new(Circle::new(Vec2::ZERO, fx(300)), 1000);
/// shots.spawn(Particle { velocity: vec2(5, 0), life_ticks: 60, ..Particle::default() })?;
///
/// let sweep = Sweep { targets: &[Circle::new(vec2(20, 0), fx(15))], ..Sweep::default() };
/// shots.step(&sweep, |_touch| Fate::Remove);
/// assert!(shots.is_empty());
/// # Ok::<(), dacapo_sim::SpawnError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Swarm {
    bounds: Circle,
    cap: u32,
    /// Steps taken, wrapping. Rows hold the step on which they expire, so that none is rewritten.
    clock: u32,
    columns: Columns,
    /// No row is larger. Not state: it only decides which rows get the exact test.
    radius_max: i32,
    /// Not state: empty between steps, and kept for its memory.
    flagged: Vec<usize>,
    lives: Lives,
}

impl Swarm {
    /// The largest radius of a swarm's bounds.
    pub const REACH_MAX: Fx = fx(16_384);
    /// The largest radius of a particle.
    pub const RADIUS_MAX: Fx = fx(1024);
    /// A [step](Self::step) finishes with this many rows before it takes more, so that those it removes
    /// are still in the cache.
    pub const SPAN: usize = 1 << 14;

    /// An empty swarm of at most `cap` particles, which die as their centres leave `bounds`.
    /// The radius of the bounds is held to [`REACH_MAX`](Self::REACH_MAX).
    pub fn new(bounds: Circle, cap: u32) -> Self {
        let mut swarm = Self::with_columns(bounds, cap, 0, Columns::default());
        swarm.begin_again(bounds);
        let room = cap.min(4096) as usize;
        swarm.columns.reserve(room);
        swarm.flagged.reserve(room);
        swarm
    }

    /// Becomes a new swarm with these bounds, and keeps its cap and its memory.
    pub(crate) fn begin_again(&mut self, bounds: Circle) {
        self.bounds = Circle::new(bounds.center, bounds.radius.clamp(Fx::ZERO, Self::REACH_MAX));
        (self.clock, self.radius_max) = (0, 0);
        self.columns.clear();
        self.lives.clear();
    }

    fn with_columns(bounds: Circle, cap: u32, clock: u32, columns: Columns) -> Self {
        let radius_max = columns.radius_max();
        Self {
            bounds,
            cap,
            clock,
            columns,
            radius_max,
            flagged: Vec::new(),
            lives: Lives::default(),
        }
    }

    /// Adds a particle.
    #[inline]
    pub fn spawn(&mut self, particle: Particle) -> Result<(), SpawnError> {
        if self.len() >= self.cap {
            return Err(SpawnError::Full { cap: self.cap });
        }
        let row = self.row_of(particle).ok_or(SpawnError::OutOfRange)?;
        self.radius_max = self.radius_max.max(row.hit.radius);
        self.columns.push(row);
        Ok(())
    }

    /// How many particles there are.
    pub fn len(&self) -> u32 {
        self.columns.x.len() as u32
    }

    /// How many there may be.
    pub fn cap(&self) -> u32 {
        self.cap
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.columns.x.is_empty()
    }

    /// The particles, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Particle> {
        (0..self.columns.x.len()).map(|index| self.particle(index))
    }

    /// Removes the particles for which `keep` is false. It sees them last first.
    pub fn retain(&mut self, mut keep: impl FnMut(Particle) -> bool) {
        self.lives.clear();
        for index in (0..self.columns.x.len()).rev() {
            if !keep(self.particle(index)) {
                self.columns.swap_remove(index);
            }
        }
    }

    /// Changes every particle, last first. One that the swarm can no longer hold is removed.
    pub fn update(&mut self, mut change: impl FnMut(&mut Particle)) {
        self.lives.clear();
        for index in (0..self.columns.x.len()).rev() {
            let mut particle = self.particle(index);
            change(&mut particle);
            if self.replace(index, particle).is_none() {
                self.columns.swap_remove(index);
            }
        }
    }

    /// Moves every particle, removes those that expired or left the bounds, and reports each touch
    /// of a target by the rest. Returns the instructions that really ran.
    ///
    /// Touches come in row order within each [`SPAN`](Self::SPAN) of rows. The last span is first, since
    /// a gap must be filled with a row that has been stepped.
    ///
    /// A branch-free pass moves the rows and flags those that may need attention; only the
    /// flagged ones get the exact, wide tests.
    pub fn step(
        &mut self,
        sweep: &Sweep<'_>,
        mut on_touch: impl FnMut(Touch<'_>) -> Fate,
    ) -> Instructions {
        self.lives.clear();
        self.clock = self.clock.wrapping_add(1);
        let coarse = Coarse::new(self.bounds, self.clock, self.radius_max, sweep);
        let mut rows = core::mem::take(&mut self.flagged);
        let mut used = Instructions::Baseline;
        let len = self.columns.x.len();
        for start in (0..len).step_by(Self::SPAN).rev() {
            let span = start..len.min(start + Self::SPAN);
            used = kernel::advance(&mut self.columns, span, &coarse, &mut rows);
            rows.retain(|&row| self.settle(row, sweep.targets, &mut on_touch) == Fate::Remove);
            self.columns.swap_remove_all(&rows);
            rows.clear();
        }
        self.flagged = rows;
        used
    }

    /// Whether a particle is within its bounds and its ranges.
    pub(crate) fn can_hold(&self, particle: Particle) -> bool {
        self.row_of(particle).is_some()
    }

    /// Removes the particle with the least life left.
    pub(crate) fn remove_oldest(&mut self) {
        if let Some(index) = self.lives.take_least(&self.columns.expiry, self.clock) {
            self.columns.swap_remove(index);
        }
    }

    /// The exact tests of one row.
    #[inline]
    fn settle(
        &mut self,
        index: usize,
        targets: &[Circle],
        on_touch: &mut impl FnMut(Touch<'_>) -> Fate,
    ) -> Fate {
        let columns = &self.columns;
        if columns.expiry[index] == self.clock || !self.holds(columns.x[index], columns.y[index]) {
            return Fate::Remove;
        }
        let offset = Vec2::new(widen(columns.x[index], 16), widen(columns.y[index], 16));
        let shape = Circle::new(self.bounds.center + offset, widen(columns.hit[index].radius, 16));
        for (target, _) in targets.iter().enumerate().filter(|(_, target)| target.touches(shape)) {
            let particle = self.particle(index);
            if on_touch(Touch { target, particle, tag: &mut self.columns.hit[index].tag })
                == Fate::Remove
            {
                return Fate::Remove;
            }
        }
        Fate::Keep
    }

    fn replace(&mut self, index: usize, particle: Particle) -> Option<()> {
        let row = self.row_of(particle)?;
        self.radius_max = self.radius_max.max(row.hit.radius);
        self.columns.set(index, row);
        Some(())
    }

    #[inline]
    fn holds(&self, x: i32, y: i32) -> bool {
        let square = |value: i64| value.unsigned_abs().pow(2);
        square(x.into()) + square(y.into()) <= square(self.bounds.radius.to_bits() >> 16)
    }

    #[inline]
    fn is_valid(&self, row: Row) -> bool {
        self.holds(row.x, row.y)
            && row.vx.min(row.vy) > i32::MIN
            && (Fx::ZERO..=Self::RADIUS_MAX).contains(&widen(row.hit.radius, 16))
    }

    #[inline]
    fn row_of(&self, particle: Particle) -> Option<Row> {
        let offset = particle.position - self.bounds.center;
        let row = Row {
            x: narrow(offset.x, 16)?,
            y: narrow(offset.y, 16)?,
            vx: narrow(particle.velocity.x, 24)?,
            vy: narrow(particle.velocity.y, 24)?,
            expiry: self.clock.wrapping_add(particle.life_ticks.max(1)),
            hit: Hit { radius: narrow(particle.radius, 16)?, tag: particle.tag },
        };
        self.is_valid(row).then_some(row)
    }

    /// Inlined, it reads only the columns that are used.
    #[inline(always)]
    fn particle(&self, index: usize) -> Particle {
        let row = self.columns.get(index);
        Particle {
            position: self.bounds.center + Vec2::new(widen(row.x, 16), widen(row.y, 16)),
            velocity: Vec2::new(widen(row.vx, 24), widen(row.vy, 24)),
            radius: widen(row.hit.radius, 16),
            life_ticks: row.expiry.wrapping_sub(self.clock),
            tag: row.hit.tag,
        }
    }
}

/// The bounds, the cap, the clock, the number of rows, and then one column after another.
impl State for Swarm {
    fn encode(&self, out: &mut impl Sink) {
        (self.bounds, self.cap, self.clock).encode(out);
        self.columns.encode(out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let (bounds, cap, clock) = State::decode(from)?;
        let mut columns = Columns::default();
        columns.read(from)?;
        let swarm = Self::with_columns(bounds, cap, clock, columns);
        let is_valid = (Fx::ZERO..=Self::REACH_MAX).contains(&swarm.bounds.radius)
            && swarm.len() <= cap
            && (0..swarm.columns.x.len()).all(|index| swarm.is_valid(swarm.columns.get(index)));
        if is_valid { Ok(swarm) } else { Err(from.invalid("a swarm beyond its bounds")) }
    }

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        (self.bounds, self.cap, self.clock) = State::decode(from)?;
        self.columns.read(from)?;
        self.radius_max = self.columns.radius_max();
        self.lives.clear();
        Ok(())
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        let rows = room.list(self.iter());
        let bounds = self.bounds.inspect();
        let cap = self.cap.inspect();
        let clock = self.clock.inspect();
        Tree::record("", [("bounds", bounds), ("cap", cap), ("clock", clock), ("rows", rows)])
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        let ["rows", name, rest @ ..] = path else { return Err(EditError::ReadOnly) };
        let index = name.parse().ok().filter(|&index| index < self.columns.x.len());
        let index = index.ok_or_else(|| EditError::at(&[name], value))?;
        let mut particle = self.particle(index);
        particle.edit(rest, value)?;
        self.lives.clear();
        self.replace(index, particle).ok_or_else(|| EditError::at(&[], value))
    }
}

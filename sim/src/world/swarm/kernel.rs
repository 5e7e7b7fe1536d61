//! The hot loop of a swarm: plain 32-bit arithmetic without branches, which the compiler turns into
//! vector code, once for the baseline processor and once for AVX2.
//!
//! Sums are written as wrapping so that overflow checks cannot add branches. None does wrap: rows
//! are within 2³⁰ of the centre, and move by at most 2²³.

use alloc::vec::Vec;
use core::hint::black_box;
use core::ops::Range;

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::Sweep;
use super::columns::{Columns, narrow};
use crate::math::{Circle, Fx, Vec2, fx};

/// Rows are moved this many at a time, so that they stay in the nearest cache between passes.
const BLOCK: usize = 1024;

/// Which machine instructions step a swarm. All give the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instructions {
    /// Those that every processor of the target has.
    Baseline,
    /// AVX2, on an x86-64 processor that has it.
    #[default]
    Avx2,
}

/// The cheap tests of a step. They flag every row that the exact tests would, and a few more.
pub struct Coarse<'a> {
    sweep: &'a Sweep<'a>,
    center: Vec2,
    clock: u32,
    radius_max: i32,
    /// Positions lose this many bits, so that the sum of two squares fits in 31.
    shift: u32,
    /// A row whose shifted position has a smaller squared length is surely inside the bounds.
    inside_squared: i32,
}

impl<'a> Coarse<'a> {
    pub fn new(bounds: Circle, clock: u32, radius_max: i32, sweep: &'a Sweep<'a>) -> Self {
        let reach = (bounds.radius.to_bits() >> 16) as u32;
        let furthest = reach + (1 << 23);
        let shift = (furthest.ilog2() + 1).saturating_sub(14);
        // The shift moves a row by less than one step on each axis, so by less than two in all.
        let inside = (reach >> shift).saturating_sub(2) as i32;
        Self {
            sweep,
            center: bounds.center,
            clock,
            radius_max,
            shift,
            inside_squared: inside.pow(2),
        }
    }

    /// The cells between which a row's x and y must lie if it touches `target`.
    fn spans(&self, target: Circle) -> [(i32, i32); 2] {
        let offset = target.center - self.center;
        let reach = target.radius + Fx::from_bits(i64::from(self.radius_max) << 16) + fx(1);
        let cell = |edge: Fx| (edge.to_bits() >> 16).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        [offset.x, offset.y].map(|middle| (cell(middle - reach), cell(middle + reach)))
    }
}

/// Moves a span of rows, and lists in order those that need the exact tests.
pub fn advance(
    columns: &mut Columns,
    span: Range<usize>,
    coarse: &Coarse<'_>,
    flagged: &mut Vec<usize>,
) -> Instructions {
    open_pages(columns, span.clone());
    let mut used = Instructions::Baseline;
    let mut flags = [0; BLOCK];
    for start in span.clone().step_by(BLOCK) {
        let len = BLOCK.min(span.end - start);
        let block = start..start + len;
        match coarse.sweep.instructions {
            Instructions::Baseline => move_and_flag(columns, block, coarse, &mut flags),
            Instructions::Avx2 => used = dispatch(columns, block, coarse, &mut flags),
        }
        for_each_flagged(&flags[..len.next_multiple_of(64)], |offset| flagged.push(start + offset));
    }
    used
}

/// A processor fetches ahead only within a page of memory, so it would wait at the start of each.
/// Reading a cell in every page first lets those waits overlap.
fn open_pages(columns: &Columns, span: Range<usize>) {
    const PAGE_ROWS: usize = 4096 / size_of::<i32>();
    let Columns { x, y, vx, vy, expiry, .. } = columns;
    for row in span.step_by(PAGE_ROWS) {
        black_box((x[row], y[row], vx[row], vy[row], expiry[row]));
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn dispatch(
    columns: &mut Columns,
    block: Range<usize>,
    coarse: &Coarse<'_>,
    flags: &mut [u8; BLOCK],
) -> Instructions {
    move_and_flag(columns, block, coarse, flags);
    if target_cfg_f!(target_feature = "avx2") { Instructions::Avx2 } else { Instructions::Baseline }
}

/// Always inlined, so that it is compiled with its caller's instructions.
#[inline(always)]
fn move_and_flag(
    columns: &mut Columns,
    block: Range<usize>,
    coarse: &Coarse<'_>,
    flags: &mut [u8; BLOCK],
) {
    let (flags, unused) = flags.split_at_mut(block.len());
    unused.fill(0);
    let (xs, ys) = (&mut columns.x[block.clone()], &mut columns.y[block.clone()]);
    let (vxs, vys) = (&mut columns.vx[block.clone()], &mut columns.vy[block.clone()]);
    accelerate(vxs, coarse.sweep.acceleration.x);
    accelerate(vys, coarse.sweep.acceleration.y);

    let Coarse { clock, shift, inside_squared, .. } = *coarse;
    let rows = xs.iter_mut().zip(&mut *ys).zip(vxs.iter().zip(&*vys)).zip(&columns.expiry[block]);
    for (flag, (((x, y), (&vx, &vy)), &expiry)) in flags.iter_mut().zip(rows) {
        *x = x.wrapping_add(displacement(vx));
        *y = y.wrapping_add(displacement(vy));
        let (dx, dy) = (x.wrapping_shr(shift), y.wrapping_shr(shift));
        let squared = dx.wrapping_mul(dx).wrapping_add(dy.wrapping_mul(dy));
        *flag = u8::from((squared >= inside_squared) | (expiry == clock));
    }
    for &target in coarse.sweep.targets {
        let [(left, right), (top, bottom)] = coarse.spans(target);
        for (flag, (&x, &y)) in flags.iter_mut().zip(xs.iter().zip(&*ys)) {
            *flag |= u8::from((x >= left) & (x <= right) & (y >= top) & (y <= bottom));
        }
    }
}

#[inline(always)]
fn accelerate(velocities: &mut [i32], acceleration: Fx) {
    let change = narrow(acceleration, 24).unwrap_or(acceleration.signum() * i32::MAX);
    if change != 0 {
        for velocity in velocities {
            *velocity = velocity.saturating_add(change).max(-i32::MAX);
        }
    }
}

/// An 8.24 velocity as a 16.16 move, rounded to nearest with ties away from zero. Halving first
/// keeps the sum in range; taking 1 from a negative velocity sends its ties down.
#[inline(always)]
fn displacement(velocity: i32) -> i32 {
    (velocity.wrapping_add(velocity >> 31) >> 1).wrapping_add(64) >> 7
}

/// Calls `each` with the index of every set flag, in order, looking at 64 flags at a time.
#[inline]
fn for_each_flagged(flags: &[u8], mut each: impl FnMut(usize)) {
    for (group, flags) in flags.as_chunks::<64>().0.iter().enumerate() {
        // The product gathers the lowest bit of each of eight bytes in its top byte.
        let gather =
            |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let mut bits =
            flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight));
        while bits != 0 {
            each(group * 64 + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

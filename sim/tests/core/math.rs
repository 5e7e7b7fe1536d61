use std::f64::consts::TAU;

use dacapo_sim::{Angle, Fx, Interval, Rng, Vec2, fx, vec2};
use proptest::prelude::*;

const UNIT: f64 = (1_u64 << 32) as f64;

/// Numbers of every size, with the extremes often among them.
fn number() -> impl Strategy<Value = Fx> {
    let extremes = [Fx::ZERO, Fx::EPSILON, -Fx::EPSILON, Fx::ONE, -Fx::ONE, Fx::MIN, Fx::MAX];
    let sized = (any::<i64>(), 0..64_u32).prop_map(|(bits, shift)| Fx::from_bits(bits >> shift));
    prop_oneof![1 => prop::sample::select(extremes.to_vec()), 3 => sized]
}

fn vector() -> impl Strategy<Value = Vec2> {
    (number(), number()).prop_map(|(x, y)| Vec2::new(x, y))
}

fn wide(number: Fx) -> i128 {
    number.to_bits().into()
}

fn real(number: Fx) -> f64 {
    number.to_bits() as f64 / UNIT
}

fn held(bits: i128) -> i128 {
    bits.clamp(wide(Fx::MIN), wide(Fx::MAX))
}

/// The nearest quotient, with ties away from zero.
fn nearest(numerator: i128, denominator: i128) -> i128 {
    let quotient = numerator / denominator;
    let rest = numerator % denominator;
    let is_further = 2 * rest.abs() >= denominator.abs();
    quotient + i128::from(is_further) * numerator.signum() * denominator.signum()
}

proptest! {
    #![proptest_config(crate::seeded(4000))]

    #[test]
    fn arithmetic_is_the_wide_result_rounded_and_saturated(a in number(), b in number()) {
        prop_assert_eq!(wide(a + b), held(wide(a) + wide(b)));
        prop_assert_eq!(wide(a - b), held(wide(a) - wide(b)));
        prop_assert_eq!(wide(a * b), held(nearest(wide(a) * wide(b), 1 << 32)));
        let quotient = match wide(b) {
            0 => wide(a).signum() * wide(Fx::MAX),
            divisor => held(nearest(wide(a) << 32, divisor)),
        };
        prop_assert_eq!(wide(a / b), quotient);
    }

    #[test]
    fn whole_factors_and_divisors_are_too(a in number(), whole in any::<i32>(), shift in 0..32) {
        let whole: i32 = whole >> shift;
        prop_assert_eq!(wide(a * whole), held(wide(a) * i128::from(whole)));
        if whole != 0 {
            prop_assert_eq!(wide(a / whole), nearest(wide(a), whole.into()));
        }
    }

    #[test]
    fn checked_forms_fail_exactly_where_the_plain_ones_saturate(a in number(), b in number()) {
        let fits = |bits: i128| (held(bits) == bits).then_some(bits);
        prop_assert_eq!(a.checked_add(b).map(wide), fits(wide(a) + wide(b)));
        prop_assert_eq!(a.checked_sub(b).map(wide), fits(wide(a) - wide(b)));
        prop_assert_eq!(a.checked_mul(b).map(wide), fits(nearest(wide(a) * wide(b), 1 << 32)));
        let quotient = (b != Fx::ZERO).then(|| nearest(wide(a) << 32, wide(b)));
        prop_assert_eq!(a.checked_div(b).map(wide), quotient.and_then(fits));
    }

    #[test]
    fn mirrored_sums_give_mirrored_results(a in number(), b in number()) {
        prop_assert_eq!(-a * b, -(a * b));
        prop_assert_eq!(-a / b, -(a / b));
        prop_assert_eq!((-a).round(), -a.round());
    }

    #[test]
    fn a_root_is_the_exact_one_rounded_down(a in number()) {
        let square = wide(a).max(0) << 32;
        let root = wide(a.sqrt());
        prop_assert!(root * root <= square && square < (root + 1) * (root + 1));
    }

    #[test]
    fn a_length_is_the_exact_one_rounded_down(v in vector()) {
        let square = (wide(v.x).pow(2) + wide(v.y).pow(2)) as u128;
        prop_assert_eq!(wide(v.length()), held(square.isqrt() as i128));
        prop_assert_eq!(v.is_within(v.length() + Fx::EPSILON, Vec2::ZERO), square <= (wide(Fx::MAX) as u128).pow(2));
    }

    #[test]
    fn any_vector_but_zero_normalizes(v in vector()) {
        let length = real(v.x).hypot(real(v.y)).max(1e-30);
        let unit = v.normalized();
        prop_assert!((real(unit.x) - real(v.x) / length).abs() <= 1.0 / UNIT);
        prop_assert!((real(unit.y) - real(v.y) / length).abs() <= 1.0 / UNIT);
    }

    #[test]
    fn any_vector_has_its_true_angle(v in vector()) {
        let error = real(v.angle().signed_turns()) - real(v.y).atan2(real(v.x)) / TAU;
        prop_assert!((error - error.round()).abs() <= 2.0 / UNIT, "{error}");
    }

    #[test]
    fn sines_and_cosines_are_within_a_step(bits in any::<u32>(), shift in 0..32) {
        let angle = Angle::from_bits(bits << shift);
        let radians = f64::from(angle.to_bits()) / UNIT * TAU;
        prop_assert!((real(angle.sin()) - radians.sin()).abs() <= 1.0 / UNIT);
        prop_assert!((real(angle.cos()) - radians.cos()).abs() <= 1.0 / UNIT);
    }

    #[test]
    fn powers_and_logarithms_are_within_a_step(a in number()) {
        let power = real(a).exp2().min(real(Fx::MAX));
        prop_assert!((real(a.exp2()) - power).abs() <= 1.0 / UNIT + power * 1e-15);
        match a.log2() {
            Some(log) => prop_assert!((real(log) - real(a).log2()).abs() <= 1.0 / UNIT),
            None => prop_assert!(a <= Fx::ZERO),
        }
    }

    #[test]
    fn text_reads_back_to_the_same_bits(a in number(), bits in any::<u32>()) {
        prop_assert_eq!(a.to_string().parse(), Ok(a));
        prop_assert_eq!(Angle::from_bits(bits).to_string().parse(), Ok(Angle::from_bits(bits)));
    }

    #[test]
    fn random_numbers_stay_in_their_range(seed in any::<u64>(), a in any::<i32>(), b in any::<i32>()) {
        let range = a.min(b)..=a.max(b);
        prop_assert!(range.contains(&Rng::new(seed).int(range.clone())));
    }
}

#[test]
fn angles_turn_clockwise_on_a_screen_whose_y_runs_down() {
    assert_eq!(Angle::degrees(90).direction(), vec2(0, 1));
    assert_eq!(vec2(5, 0).rotated(Angle::QUARTER), vec2(0, 5));
    assert_eq!(vec2(0, -1).angle(), Angle::degrees(270));
}

#[test]
fn text_that_is_no_number_in_range_is_refused() {
    for text in ["", "1,5", "nan", "inf", "2147483648", "-2147483648", "0x10", "1 "] {
        assert!(text.parse::<Fx>().is_err(), "{text}");
    }
}

/// The first outputs of the reference implementation of PCG32.
#[test]
fn the_generator_is_pcg32() {
    let mut rng = Rng::stream(42, 54);
    let expected = [0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e];
    assert_eq!(expected.map(|_| rng.next_u32()), expected);
}

#[test]
fn pitch_and_tempo_convert_both_ways() {
    let bpm =
        |semitones| format!("{:.2}", fx(105) * Interval::from_semitones(fx(semitones)).ratio());
    assert_eq!([bpm(1), bpm(-1), bpm(12)], ["111.24", "99.11", "210.00"]);
    assert_eq!(Interval::from_tones(fx(3)), Interval::from_octaves(Fx::HALF));

    let fifth = Interval::from_ratio(Fx::ratio(3, 2)).unwrap();
    let sizes =
        [fifth.semitones(), fifth.tones(), fifth.octaves()].map(|size| format!("{size:.4}"));
    assert_eq!(sizes, ["7.0196", "3.5098", "0.5850"]);
    assert_eq!(Interval::from_ratio(Fx::ZERO), None);
}

#[test]
fn a_literal_is_what_its_text_parses_to() {
    for (places, unit) in [(1, 10), (2, 100), (3, 1000)] {
        for text in (0..11 * unit).map(|n| format!("{}.{:0places$}", n / unit, n % unit)) {
            assert_eq!(Ok(Fx::lit(&text)), text.parse());
        }
    }
}

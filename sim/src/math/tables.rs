//! Sine and arctangent: a table built at compile time, and a short series between its entries.
//! Numbers here have 62 fractional bits.

const ONE: i64 = 1 << 62;
const HALF_PI: i64 = 0x6487_ed51_10b4_611a;
const STEPS: usize = 256;

/// `SINE[k]` is the sine of k/256 of a quarter turn.
static SINE: [i64; STEPS + 1] = {
    let mut table = [ONE; STEPS + 1];
    let mut k = 0;
    while k < STEPS {
        // sin x = x - x³/3! + x⁵/5! - ..., where each term is the last × -x²/(n(n-1)).
        let x = (HALF_PI as i128 * k as i128 / STEPS as i128) as i64;
        let mut sum = x as i128;
        let mut term = x;
        let mut n = 3;
        while term != 0 {
            term = -mul(mul(term / (n * (n - 1)), x), x);
            sum += term as i128;
            n += 2;
        }
        table[k] = sum as i64;
        k += 1;
    }
    table
};

/// `ARCTANGENT[k]` is the arctangent of k/256, in radians.
static ARCTANGENT: [i64; STEPS + 1] = {
    let mut table = [0; STEPS + 1];
    let mut k = 0;
    while k < STEPS {
        table[k + 1] = table[k] + arctangent_past(k, k as u64 + 1, STEPS as u64);
        k += 1;
    }
    table
};

const fn mul(a: i64, b: i64) -> i64 {
    ((a as i128 * b as i128) >> 62) as i64
}

/// The sine of `angle` × 2⁻³⁰ quarter turns, for at most a quarter turn, with 32 fractional bits.
pub fn sine(angle: u32) -> i64 {
    let k = (angle >> 22) as usize;
    let d = mul(i64::from(angle & ((1 << 22) - 1)) << 32, HALF_PI);
    let d2 = mul(d, d);
    // sin(a + d) = sin a cos d + cos a sin d
    let cos_d = ONE - d2 / 2 + mul(d2, d2) / 24;
    let sin_d = d - mul(d2, d) / 6;
    (mul(SINE[k], cos_d) + mul(SINE[STEPS - k], sin_d) + (1 << 29)) >> 30
}

/// The arctangent of `rise / run` in 2⁻³² turns, for `rise <= run` and `run > 0`.
pub fn arctangent(rise: u64, run: u64) -> u32 {
    let k = (u128::from(rise) * STEPS as u128 / u128::from(run)) as usize;
    let radians = i128::from(ARCTANGENT[k] + arctangent_past(k, rise, run));
    (((radians << 30) + i128::from(HALF_PI / 2)) / i128::from(HALF_PI)) as u32
}

/// atan t - atan s = atan((t - s) / (1 + ts)), for t = `rise / run` and s = k/256 just below it.
const fn arctangent_past(k: usize, rise: u64, run: u64) -> i64 {
    let k = k as u128;
    let rise = rise as u128;
    let run = run as u128;
    let u = (((rise * STEPS as u128 - k * run) << 62) / (run * STEPS as u128 + k * rise)) as i64;
    let u2 = mul(u, u);
    mul(u, ONE - u2 / 3 + mul(u2, u2) / 5)
}

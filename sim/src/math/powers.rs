//! Powers and logarithms to base 2. The working has 62 fractional bits.

use super::Fx;

const ONE: u128 = 1 << 62;
const LN_2: u128 = 0x2c5c_85fd_f473_de6b;

impl Fx {
    /// 2 to this power. That of a whole number is exact.
    pub fn exp2(self) -> Self {
        // 2^f = e^x = 1 + x + x²/2! + ..., for x = f ln 2.
        let x = (self.fract().to_bits() as u128 * LN_2) >> 32;
        let mut sum = ONE;
        let mut term = ONE;
        let mut n = 1;
        while term != 0 {
            term = ((term * x) >> 62) / n;
            sum += term;
            n += 1;
        }
        match self.floor() {
            31.. => Self::MAX,
            ..-34 => Self::ZERO,
            whole => Self::quotient(sum as i128, 1 << (30 - whole)),
        }
    }

    /// The logarithm to base 2 of a number above zero. That of a power of two is exact.
    pub fn log2(self) -> Option<Self> {
        let top = self.to_bits().checked_ilog2()?;
        let mut mantissa = (self.to_bits() as u128) << (62 - top);
        // Squaring doubles the logarithm, and so moves its next bit in front of the point.
        let mut bits = i64::from(top) - 32;
        for _ in 0..33 {
            mantissa = (mantissa * mantissa) >> 62;
            let carry = mantissa >> 63;
            mantissa >>= carry;
            bits = 2 * bits + carry as i64;
        }
        Some(Self::from_bits((bits + 1) >> 1))
    }
}

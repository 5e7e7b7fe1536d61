//! Finds where two long lists first differ.

use multiversion::multiversion;

const BLOCK: usize = 32;

/// How many items at the start of two lists are alike. `differ` gives 0 for two that are.
#[multiversion(targets("x86_64+avx2"))]
pub fn common_prefix<A, B, Bits, F>(a: &[A], b: &[B], differ: F) -> usize
where
    Bits: Default + PartialEq + core::ops::BitOr<Output = Bits>,
    F: Fn(&A, &B) -> Bits,
{
    let mut same = 0;
    for (a, b) in a.as_chunks::<BLOCK>().0.iter().zip(b.as_chunks::<BLOCK>().0) {
        let mut any = Bits::default();
        for (a, b) in a.iter().zip(b) {
            any = any | differ(a, b);
        }
        if any != Bits::default() {
            break;
        }
        same += BLOCK;
    }
    let rest = a[same..].iter().zip(&b[same..]);
    same + rest.take_while(|(a, b)| differ(a, b) == Bits::default()).count()
}

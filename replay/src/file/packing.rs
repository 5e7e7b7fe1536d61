//! Packs bytes as one LZ4 block, which is the same on 32-bit and 64-bit machines.
//!
//! A page and a desktop that play one match should have one file. But from 64 KiB on, `lz4_flex` looks
//! for matches by a hash of the machine's word. So it is given shorter parts, and their blocks are joined.

const PART_BYTES_MAX: usize = u16::MAX as usize - 1;
/// A half of a token that is this large is followed by bytes to add to it.
const LENGTH_GOES_ON: u8 = 15;
const MATCH_BYTES_MIN: usize = 4;

/// A block is a row of sequences, each of some literal bytes and then a match. The last has no match, so
/// the last literals of one part are put in front of the first of the next.
pub fn pack(bytes: &[u8]) -> Vec<u8> {
    let mut block = Vec::new();
    // The bytes between these two are literals that have not been written yet.
    let (mut written, mut read) = (0, 0);
    for part in bytes.chunks(PART_BYTES_MAX).map(lz4_flex::block::compress) {
        let mut rest = &part[..];
        while let Some(&token) = rest.split_off_first() {
            let literals = read_length(token >> 4, &mut rest);
            read += literals;
            let after_literals = &rest[literals..];
            let Some(after_offset) = after_literals.get(size_of::<u16>()..) else { break };
            rest = after_offset;
            let match_half = token & LENGTH_GOES_ON;
            write_literals(&bytes[written..read], match_half, &mut block);
            read += MATCH_BYTES_MIN + read_length(match_half, &mut rest);
            block.extend(&after_literals[..after_literals.len() - rest.len()]);
            written = read;
        }
    }
    write_literals(&bytes[written..], 0, &mut block);
    block.shrink_to_fit();
    block
}

fn read_length(half: u8, rest: &mut &[u8]) -> usize {
    let mut length = usize::from(half);
    let mut goes_on = half == LENGTH_GOES_ON;
    while goes_on && let Some(&more) = rest.split_off_first() {
        length += usize::from(more);
        goes_on = more == u8::MAX;
    }
    length
}

fn write_literals(literals: &[u8], match_half: u8, block: &mut Vec<u8>) {
    block.push((literals.len().min(LENGTH_GOES_ON.into()) as u8) << 4 | match_half);
    if let Some(more) = literals.len().checked_sub(LENGTH_GOES_ON.into()) {
        let step = usize::from(u8::MAX);
        block.resize(block.len() + more / step, u8::MAX);
        block.push((more % step) as u8);
    }
    block.extend(literals);
}

#[test]
fn any_length_unpacks_to_itself_and_a_short_one_is_packed_as_the_library_would() {
    let mut rng = dacapo_sim::Rng::new(1);
    for kinds in [1, 3, 256] {
        let all: Vec<_> = (0..200_000).map(|_| rng.below(kinds) as u8).collect();
        for length in [0, 1, 14, 15, 270, 65_534, 65_535, 65_540, 131_068, 200_000] {
            let bytes = &all[..length];
            let block = pack(bytes);
            assert!(
                lz4_flex::block::decompress(&block, length).unwrap() == bytes,
                "{kinds}, {length}"
            );
            assert!(length > PART_BYTES_MAX || block == lz4_flex::block::compress(bytes));
            assert!(kinds > 1 || block.len() < 60 + length / 240);
        }
    }
}

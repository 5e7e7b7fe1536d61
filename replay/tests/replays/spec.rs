//! A second reader and writer of the file's frames, from `docs/replay-format.md` alone. Tests forge
//! files with it, behind valid checksums.

use twox_hash::XxHash3_64;

pub struct Chunk {
    pub kind: [u8; 4],
    pub payload: Vec<u8>,
}

pub struct File {
    pub version: u32,
    pub chunks: Vec<Chunk>,
}

pub fn u32_at(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap())
}

impl File {
    pub fn read(bytes: &[u8]) -> Self {
        let mut chunks = Vec::new();
        let mut rest = &bytes[20..];
        while !rest.is_empty() {
            let len = u32_at(rest, 4) as usize;
            chunks.push(Chunk {
                kind: rest[..4].try_into().unwrap(),
                payload: rest[12..][..len].into(),
            });
            rest = &rest[12 + len + 8..];
        }
        Self { version: u32_at(bytes, 8), chunks }
    }

    /// The payload of the `nth` chunk of a kind.
    pub fn payload(&mut self, kind: &[u8; 4], nth: usize) -> &mut Vec<u8> {
        &mut self.chunks.iter_mut().filter(|chunk| chunk.kind == *kind).nth(nth).unwrap().payload
    }

    /// Seals every chunk afresh, and mends the end mark's offsets.
    pub fn write(&self) -> Vec<u8> {
        let mut out = [&b"\x89DACAPO\n"[..], &self.version.to_le_bytes()].concat();
        let mut link = seal(&mut out, 0, 0);
        let mut index = Vec::new();
        for Chunk { kind, payload } in &self.chunks {
            let (start, mut payload) = (out.len(), payload.clone());
            if kind == b"KEYF" {
                index.extend(payload[..4].iter().copied().chain((start as u64).to_le_bytes()));
            } else if kind == b"DONE" {
                payload.truncate(47);
                payload.extend((index.len() as u32 / 12).to_le_bytes());
                payload.extend(index.iter().copied().chain((start as u64).to_le_bytes()));
            }
            out.extend(head(kind, payload.len() as u32, link).iter().chain(&payload));
            link = seal(&mut out, start, link);
        }
        out
    }
}

/// The 12 bytes that begin a chunk.
pub fn head(kind: &[u8; 4], len: u32, link: u64) -> Vec<u8> {
    let named = [&kind[..], &len.to_le_bytes()].concat();
    [&named[..], &XxHash3_64::oneshot_with_seed(link, &named).to_le_bytes()[..4]].concat()
}

fn seal(out: &mut Vec<u8>, start: usize, link: u64) -> u64 {
    let sum = XxHash3_64::oneshot_with_seed(link, &out[start..]);
    out.extend(sum.to_le_bytes());
    sum
}

/// Changes the packed bytes that begin `at` an offset of a payload and run to its end.
pub fn repack(payload: &mut Vec<u8>, at: usize, change: impl FnOnce(&mut Vec<u8>)) {
    let len = u32_at(payload, at) as usize;
    let mut bytes = lz4_flex::block::decompress(&payload[at + 8..], len).unwrap();
    change(&mut bytes);
    let block = lz4_flex::block::compress(&bytes);
    payload.truncate(at);
    payload.extend([bytes.len(), block.len()].iter().flat_map(|&len| (len as u32).to_le_bytes()));
    payload.extend(block);
}

#[test]
fn the_specification_is_enough_to_write_the_same_bytes() {
    let file = crate::record(1, 1300);
    assert_eq!(File::read(&file).write(), file);
}

#[test]
fn the_specification_is_enough_to_read_every_input_and_hash() {
    use dacapo_sim::{Button, Input, Pointer, Stick};

    let mut run = crate::start(1, &[]);
    let file = File::read(&crate::record(1, 70));
    for Chunk { payload, .. } in file.chunks.iter().filter(|chunk| &chunk.kind == b"TICK") {
        assert_eq!(u32_at(payload, 0), run.tick().0);
        let mut rest = &payload[4..];
        let mut held = Input::IDLE;
        while let Some(&flags) = rest.split_off_first() {
            if flags == 1 {
                let bytes = rest.split_off(..8).unwrap();
                let word = |at: usize| i16::from_le_bytes([bytes[at], bytes[at + 1]]);
                let bits =
                    Button::ALL.into_iter().zip(0..).filter(|(_, bit)| word(0) >> bit & 1 == 1);
                held = Input {
                    buttons: bits.map(|(button, _)| button).collect(),
                    stick: Stick { x: bytes[2] as i8, y: bytes[3] as i8 },
                    pointer: Pointer { x: word(4), y: word(6) },
                };
            }
            run.step(&[held]);
            assert_eq!(rest.split_off(..8).unwrap(), run.hash().to_le_bytes());
        }
    }
    assert_eq!(run.tick().0, 70);
}

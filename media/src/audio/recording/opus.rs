//! Decodes Opus, which symphonia does not.

use opus_pure::{ChannelLayout, OpusMSDecoder};

pub const RATE: u32 = 48_000;

pub struct Opus {
    pub channels: usize,
    /// The frames that come before the sound.
    pub delay: u64,
    gain: f32,
    decoder: OpusMSDecoder,
}

impl Opus {
    /// From the identification header of RFC 7845. Only the usual layouts, from mono to 7.1, are taken.
    pub fn new(header: &[u8]) -> Option<Self> {
        let (&[version, channels], rest) = header.get(8..)?.split_first_chunk()?;
        let (&[delay_0, delay_1, _, _, _, _, gain_0, gain_1, family], table) =
            rest.split_first_chunk()?;
        // MP4 has the same header as version 0, with its numbers the other way round.
        let number = if version == 0 { i16::from_be_bytes } else { i16::from_le_bytes };
        let channels = usize::from(channels);

        let usual = ChannelLayout::surround(channels, family).ok()?;
        let counts = [usual.nb_streams as u8, usual.nb_coupled_streams as u8];
        if family != 0 && !table.starts_with(&[&counts[..], &usual.mapping].concat()) {
            return None;
        }
        Some(Self {
            channels,
            delay: number([delay_0, delay_1]).cast_unsigned().into(),
            gain: 10_f32.powf(f32::from(number([gain_0, gain_1])) / (20.0 * 256.0)),
            decoder: OpusMSDecoder::new(RATE as i32, channels, family).ok()?,
        })
    }

    /// Replaces `samples` with those of a packet, less so many frames of `padding`. `None` if it is damaged.
    pub fn decode(&mut self, packet: &[u8], padding: usize, samples: &mut Vec<f32>) -> Option<()> {
        // Where a stream is missing, the decoder makes up as many frames as it is given room for.
        let frames = opus_pure::packet::samples(packet, RATE as i32).ok()?;
        samples.clear();
        samples.resize(frames * self.channels, 0.0);
        self.decoder.decode(packet, frames, samples).ok().filter(|&made| made == frames)?;
        samples.truncate(frames.saturating_sub(padding) * self.channels);
        samples.iter_mut().for_each(|sample| *sample *= self.gain);
        // Surround sound has its middle channel second, where we have the right.
        if matches!(self.channels, 3 | 5..) {
            samples.chunks_exact_mut(self.channels).for_each(|frame| frame.swap(1, 2));
        }
        Some(())
    }
}

#[test]
fn a_packet_that_lacks_its_last_stream_lasts_as_long_as_it_should() {
    let three_channels = b"OpusHead\x01\x03\0\0\0\0\0\0\0\0\x01\x02\x01\0\x02\x01";
    let first_stream_of_20_ms = [0xfc, 2, 0xff, 0xfe];
    let mut samples = Vec::new();
    Opus::new(three_channels).unwrap().decode(&first_stream_of_20_ms, 0, &mut samples).unwrap();
    assert_eq!(samples.len(), 3 * 960);
}

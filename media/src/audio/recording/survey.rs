//! `Survey`: all that one pass over a file finds out, without keeping its sound.

use super::codec::Layout;
use super::container::{self, Piece};
use super::packets::Undecodable;
use super::stream::{Mark, Stream};
use super::{Bytes, Recording, RecordingError, to_stereo};
use crate::task::Progress;

/// Headers and padding disagree by up to this many frames in a sound file.
const SLACK_FRAMES: u64 = 8192;
/// No packet of MP3 or of raw AAC is longer.
const BARE_PACKET_FRAMES_MAX: u64 = 1152;
/// A slice of work counts this many packets, or decodes this many.
const COUNTED_PER_SLICE: u64 = 4096;
const DECODED_PER_SLICE: u64 = 32;

#[derive(Debug)]
pub struct Survey {
    /// That of every part, or if they differ, stereo at the highest of their rates.
    pub layout: Layout,
    pub parts: Vec<Part>,
    pub lost_frames: u64,
    pub loudness: Loudness,
}

/// A piece of the file, and its place in the whole.
#[derive(Debug)]
pub struct Part {
    pub piece: Piece,
    pub layout: Layout,
    pub marks: Vec<Mark>,
    /// How many frames it has, at its own rate.
    pub frames: u64,
    /// The frame that follows its last, at the rate of the whole.
    pub end: u64,
}

/// Sums over all the samples that are numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loudness {
    samples: u64,
    power: f64,
    /// Of the left side times the right.
    agreement: f64,
}

impl Survey {
    /// A file that is too long is refused by the count of its packets, before any is decoded.
    pub async fn of(file: &Bytes<'_>, progress: &Progress) -> Result<Self, RecordingError> {
        let pieces = container::split(file)?;
        let last = pieces.len() - 1;
        let mut parts = Vec::new();
        for (index, piece) in pieces.into_iter().enumerate() {
            parts.push(Part::counted(file, piece, index < last, progress).await?);
        }
        let first = parts[0].layout;
        let rate = parts.iter().map(|part| part.layout.rate).fold(0, u32::max);
        let is_uniform = parts.iter().all(|part| part.layout == first);
        let layout = if is_uniform { first } else { Layout { rate, channels: 2 } };
        let counted = parts.iter().map(|part| part.frames_at(rate));
        let counted = counted.fold(0, u64::saturating_add);
        check_length(counted.saturating_sub(SLACK_FRAMES), layout)?;

        let loudness = Loudness::default();
        let mut survey = Self { layout, parts: Vec::new(), lost_frames: 0, loudness };
        for part in parts {
            survey.add(file, part, counted, progress).await?;
        }
        Ok(survey)
    }

    pub fn frames(&self) -> u64 {
        self.parts.last().map_or(0, |part| part.end)
    }

    /// Decodes a part, and puts it after the others. All parts together claim `total` frames.
    async fn add(
        &mut self,
        file: &Bytes<'_>,
        mut part: Part,
        total: u64,
        progress: &Progress,
    ) -> Result<(), RecordingError> {
        let start = self.frames();
        let mut stream = Stream::open(file, &part.piece)?;
        part.frames = 0;
        part.end = start;
        let mut packets = 0_u64;
        while let Some(samples) = stream.next().map_err(|Undecodable| damaged(part.end))? {
            self.loudness.add(samples, part.layout.channels);
            part.frames = stream.position();
            part.end = start + part.frames_at(self.layout.rate);
            check_length(part.end, self.layout)?;
            if self.loudness.samples > Recording::SAMPLES_MAX {
                return Err(RecordingError::TooLong);
            }
            packets += 1;
            if packets.is_multiple_of(DECODED_PER_SLICE) {
                progress.pause("Reading the song", part.end, total).await;
            }
        }

        let stated = stated_frames(&stream, &part.piece).unwrap_or(0).min(stream.audible.end);
        let missing = stated.saturating_sub(stream.audible.start).saturating_sub(part.frames);
        // A file that is written to a pipe states the largest length that it can.
        let is_cut_short = missing > SLACK_FRAMES && check_seconds(stated, part.layout).is_ok();
        let missing = part.piece.spoiled_frames.max(if is_cut_short { missing } else { 0 });
        let lost = stream.lost_frames.saturating_add(missing);
        self.lost_frames += rescaled(lost, part.layout.rate, self.layout.rate).min(u32::MAX.into());
        self.parts.push(Part { marks: stream.marks, ..part });
        Ok(())
    }
}

impl Part {
    /// A part with as many frames as its packets claim.
    async fn counted(
        file: &Bytes<'_>,
        mut piece: Piece,
        is_followed: bool,
        progress: &Progress,
    ) -> Result<Self, RecordingError> {
        let mut stream = Stream::open(file, &piece)?;
        let layout = stream.layout();
        let mut ticks = 0_u64;
        // Past an MP3's stated end, a packet's padding is all the time since then.
        let ticks_max = if piece.is_bare { BARE_PACKET_FRAMES_MAX } else { u64::MAX };
        let mut packets = 0_u64;
        while let Ok(Some(packet)) = stream.packets.next() {
            ticks = ticks.saturating_add(packet.block_dur().get().min(ticks_max));
            let frames = stream.packets.frames(ticks, layout.rate);
            check_length(frames.saturating_sub(SLACK_FRAMES), layout)?;
            packets += 1;
            if packets.is_multiple_of(COUNTED_PER_SLICE) {
                progress.pause("Reading the song", 0, 1).await;
            }
        }
        let frames = stream.packets.frames(ticks, layout.rate);
        // The padding at the end of an MP3 would make the next piece late.
        if piece.is_bare
            && is_followed
            && let Some(stated) = stated_frames(&stream, &piece)
            && frames.abs_diff(stated) < SLACK_FRAMES
        {
            piece.length_s = Some(stated as f64 / f64::from(layout.rate));
        }
        Ok(Self { piece, layout, marks: Vec::new(), frames, end: 0 })
    }

    /// How many frames it has at another rate.
    pub fn frames_at(&self, rate: u32) -> u64 {
        rescaled(self.frames, self.layout.rate, rate)
    }
}

impl Loudness {
    pub fn add(&mut self, samples: &[f32], channels: usize) {
        self.samples += samples.len() as u64;
        for &sample in samples.iter().filter(|sample| sample.is_finite()) {
            self.power += f64::from(sample).powi(2);
        }
        let products = samples.chunks_exact(channels).map(to_stereo).map(|it| it[0] * it[1]);
        for product in products.filter(|product| product.is_finite()) {
            self.agreement += f64::from(product);
        }
    }

    /// The root of the mean square.
    pub fn level(&self) -> f32 {
        (self.power / self.samples.max(1) as f64).sqrt() as f32
    }

    /// Whether the two sides would cancel, because one is inverted.
    pub fn is_opposed(&self) -> bool {
        self.agreement < 0.0
    }
}

/// The length in a piece's header. Without its encoder's tag, that of bare frames is only a guess.
fn stated_frames(stream: &Stream<'_>, piece: &Piece) -> Option<u64> {
    let track = &stream.packets.track;
    let ticks = track.num_frames.filter(|_| !piece.is_bare || track.delay.is_some())?;
    Some(stream.packets.frames(ticks, stream.layout().rate))
}

fn check_length(frames: u64, layout: Layout) -> Result<(), RecordingError> {
    if frames.saturating_mul(layout.channels as u64) > Recording::SAMPLES_MAX {
        return Err(RecordingError::TooLong);
    }
    check_seconds(frames, layout)
}

fn check_seconds(frames: u64, layout: Layout) -> Result<(), RecordingError> {
    let fits = frames <= Recording::SECONDS_MAX * u64::from(layout.rate);
    fits.then_some(()).ok_or(RecordingError::TooLong)
}

fn rescaled(frames: u64, from_rate: u32, to_rate: u32) -> u64 {
    let frames = u128::from(frames) * u128::from(to_rate) / u128::from(from_rate);
    frames.try_into().unwrap_or(u64::MAX)
}

fn damaged(frames: u64) -> RecordingError {
    RecordingError::Damaged { frames: frames as usize, cause: "the rest makes no sense".into() }
}

//! `Stream`: from the packets of one piece to its samples, keeping every sound at its true time.

use std::ops::Range;

use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

use super::codec::{Codec, Layout};
use super::container::Piece;
use super::packets::{Packets, Undecodable};
use super::{Bytes, RecordingError};

/// A packet that begins this many frames late follows some that are lost.
const GAP_MIN: u64 = 2048;
/// The silence that stands for them is given this many frames at a time.
const SILENCE_MAX: u64 = 4096;
/// Marks are at least this many frames apart. No codec needs longer to settle after a jump.
const MARK_SPACING: u64 = 16_384;

/// A packet that decoding can go on from, and the frames that were decoded before it.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    time: Timestamp,
    decoded: u64,
}

pub struct Stream<'a> {
    pub packets: Packets<'a>,
    /// Of the decoded frames, those that are neither the encoder's delay nor its padding.
    pub audible: Range<u64>,
    pub lost_frames: u64,
    /// The marks that it has passed.
    pub marks: Vec<Mark>,
    codec: Codec,
    is_bare: bool,
    decoded: u64,
    /// When the next packet should begin.
    due: Option<Timestamp>,
    /// Silence is given first, and then the packet that waits.
    silent_frames: u64,
    waiting: Option<Packet>,
    samples: Vec<f32>,
}

impl<'a> Stream<'a> {
    pub fn open(file: &Bytes<'a>, piece: &Piece) -> Result<Self, RecordingError> {
        let packets = Packets::open(file, piece)?;
        let codec = Codec::new(&packets.parameters, piece.format)?;
        let frames = |seconds: f64| (seconds * f64::from(codec.layout.rate)).round() as u64;
        let delay = match piece.delay_s {
            // symphonia drops the delay that the tag of an MP3 states.
            _ if piece.is_bare && packets.track.delay.is_some() => 0,
            Some(delay_s) => frames(delay_s),
            None => codec.usual_delay,
        };
        let end = delay.saturating_add(piece.length_s.map_or(u64::MAX, frames));
        Ok(Self {
            packets,
            audible: delay..end,
            lost_frames: 0,
            marks: Vec::new(),
            codec,
            is_bare: piece.is_bare,
            decoded: 0,
            due: None,
            silent_frames: 0,
            waiting: None,
            samples: Vec::new(),
        })
    }

    /// Opens a piece a little before one of its frames, given the marks of an earlier pass.
    pub fn open_near(file: &Bytes<'a>, piece: &Piece, marks: &[Mark], frame: u64) -> Option<Self> {
        let mut stream = Self::open(file, piece).ok()?;
        let passed = marks.partition_point(|mark| mark.decoded <= stream.audible.start + frame);
        let [_, .., warm_up, goal] = marks[..passed] else { return Some(stream) };
        if !stream.packets.seek(warm_up.time) {
            stream = Self::open(file, piece).ok()?;
        }
        loop {
            let packet = stream.next_packet().ok()??;
            if packet.pts >= goal.time {
                stream.due = packet.pts.checked_add(packet.dur);
                stream.decoded = goal.decoded;
                stream.waiting = Some(packet);
                return Some(stream);
            } else if packet.pts >= warm_up.time {
                // A packet leans on those before it, so the first few sound wrong and are not used.
                stream.codec.decode(&packet, &mut stream.samples);
            }
        }
    }

    pub fn layout(&self) -> Layout {
        self.codec.layout
    }

    /// The audible frames that have been passed.
    pub fn position(&self) -> u64 {
        self.decoded.clamp(self.audible.start, self.audible.end) - self.audible.start
    }

    /// The next samples, which are whole frames, and at least one.
    pub fn next(&mut self) -> Result<Option<&[f32]>, Undecodable> {
        let channels = self.layout().channels;
        while self.decoded < self.audible.end && self.decode_more()? {
            let start = self.decoded;
            self.decoded += (self.samples.len() / channels) as u64;
            let [first, end] = [self.audible.start, self.audible.end]
                .map(|frame| (frame.clamp(start, self.decoded) - start) as usize * channels);
            if first < end {
                return Ok(Some(&self.samples[first..end]));
            }
        }
        Ok(None)
    }

    /// Replaces the samples with those that follow, unless the piece has ended.
    fn decode_more(&mut self) -> Result<bool, Undecodable> {
        loop {
            if self.silent_frames > 0 {
                // Silence that is not heard costs no time, however much of it a file claims.
                let unheard =
                    self.audible.start.saturating_sub(self.decoded).min(self.silent_frames);
                let frames = (self.silent_frames - unheard).min(SILENCE_MAX);
                self.decoded += unheard;
                self.silent_frames -= unheard + frames;
                self.samples.clear();
                self.samples.resize(frames as usize * self.layout().channels, 0.0);
                return Ok(true);
            } else if let Some(packet) = self.waiting.take() {
                self.mark(packet.pts);
                if self.codec.decode(&packet, &mut self.samples).is_some() {
                    return Ok(true);
                }
                self.lose(self.frames(packet.dur));
            } else if let Some(packet) = self.next_packet()? {
                let due = std::mem::replace(&mut self.due, packet.pts.checked_add(packet.dur));
                let late = due.and_then(|due| packet.pts.duration_from(due));
                let gap = late.map_or(0, |late| self.frames(late));
                if gap >= GAP_MIN && !self.is_bare {
                    self.lose(gap);
                }
                self.waiting = Some(packet);
            } else {
                return Ok(false);
            }
        }
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Undecodable> {
        let mut packet = self.packets.next()?;
        // Or else all that is past an MP3's stated length is dropped: of two joined files, one.
        if let Some(packet) = packet.as_mut().filter(|_| self.is_bare) {
            packet.trim_end = Duration::ZERO;
        }
        Ok(packet)
    }

    fn mark(&mut self, time: Timestamp) {
        let is_due = |last: &Mark| time > last.time && self.decoded - last.decoded >= MARK_SPACING;
        if self.marks.last().is_none_or(is_due) {
            self.marks.push(Mark { time, decoded: self.decoded });
        }
    }

    fn lose(&mut self, frames: u64) {
        self.silent_frames = frames;
        self.lost_frames = self.lost_frames.saturating_add(frames);
    }

    fn frames(&self, duration: Duration) -> u64 {
        self.packets.frames(duration.get(), self.layout().rate)
    }
}

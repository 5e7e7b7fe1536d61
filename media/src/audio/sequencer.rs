//! Performs a song on an instrument, from any point in it.

use std::ops::RangeInclusive;

use dacapo_sim::Song;
use dacapo_sim::song::{DRUM_CHANNEL, Message, SongEvent};

use super::repeat::LoopPoints;
use super::{BLOCK, Frame, SONG_RATE};
use crate::real;

/// The frames that are kept, for the resampler to read. A power of two.
const HISTORY: usize = 2048;
/// A skip of up to this many frames is played through, so that no note is struck twice.
const SKIP_MAX: i64 = 2400;
/// The most notes that are held at once. Further ones are not played.
const HELD_MAX: usize = 512;

/// Something that plays General MIDI at [`SONG_RATE`], without allocating.
pub trait Instrument: Send {
    /// Falls silent, with every channel as it first was.
    fn reset(&mut self);
    /// A note sounds until it is released; its length is the performer's business.
    fn send(&mut self, channel: u8, message: Message);
    fn release(&mut self, channel: u8, key: u8);
    fn render(&mut self, frames: &mut [Frame; BLOCK]);
}

pub struct Sequencer {
    song: Song,
    instrument: Box<dyn Instrument>,
    loop_points: Option<LoopPoints>,
    /// The time played less the place in the song.
    lap_s: f64,
    next_event: usize,
    held: Vec<Held>,
    history: Vec<Frame>,
    /// The frame after the last one in the history.
    rendered: i64,
}

struct Held {
    channel: u8,
    key: u8,
    until_s: f64,
}

impl Sequencer {
    pub fn new(
        song: Song,
        instrument: Box<dyn Instrument>,
        loop_points: Option<LoopPoints>,
    ) -> Self {
        let held = Vec::with_capacity(HELD_MAX);
        let history = vec![[0.0; 2]; HISTORY];
        Self {
            song,
            instrument,
            loop_points,
            lap_s: 0.0,
            next_event: 0,
            held,
            history,
            rendered: 0,
        }
    }

    /// Makes these frames ready to read.
    #[inline]
    pub fn prepare(&mut self, frames: RangeInclusive<i64>) {
        let (first, last) = frames.into_inner();
        if first < self.rendered - HISTORY as i64 || first > self.rendered + SKIP_MAX {
            self.seek(first);
        }
        while self.rendered <= last {
            self.render_block();
        }
    }

    #[inline]
    pub fn frame(&self, index: i64) -> Frame {
        self.history[index as usize % HISTORY]
    }

    /// Sets every channel as it would be by `frame`, and strikes the notes that are held there.
    fn seek(&mut self, frame: i64) {
        self.rendered = frame - frame.rem_euclid(BLOCK as i64);
        self.history.fill([0.0; 2]);
        self.held.clear();
        self.instrument.reset();
        let played_s = self.rendered as f64 / SONG_RATE;
        self.lap_s = self.loop_points.map_or(0.0, |points| points.laps_s(played_s));
        let now_s = played_s - self.lap_s;
        self.next_event = self.first_event_from(now_s);
        for index in 0..self.next_event {
            let event = self.song.events()[index];
            let is_past = matches!(event.message, Message::Note(note)
                if event.channel == DRUM_CHANNEL || real((event.at + note.length).0) <= now_s);
            if !is_past {
                self.perform(event);
            }
        }
    }

    fn render_block(&mut self) {
        // Each event goes to the block whose start is nearest to it.
        let due_s = (self.rendered + BLOCK as i64 / 2) as f64 / SONG_RATE;
        self.held.retain(|held| {
            if held.until_s < due_s {
                self.instrument.release(held.channel, held.key);
            }
            held.until_s >= due_s
        });
        if let Some(LoopPoints { start_s, period_s }) = self.loop_points
            && self.lap_s + start_s + period_s < due_s
        {
            self.lap_s += period_s;
            self.next_event = self.first_event_from(start_s);
        }
        while let Some(&event) = self.song.events().get(self.next_event)
            && self.lap_s + real(event.at.0) < due_s
        {
            self.perform(event);
            self.next_event += 1;
        }
        let block = self.rendered as usize % HISTORY / BLOCK;
        self.instrument.render(&mut self.history.as_chunks_mut().0[block]);
        self.rendered += BLOCK as i64;
    }

    fn first_event_from(&self, place_s: f64) -> usize {
        self.song.events().partition_point(|event| real(event.at.0) < place_s)
    }

    fn perform(&mut self, SongEvent { at, channel, message }: SongEvent) {
        if let Message::Note(note) = message {
            let held =
                Held { channel, key: note.key, until_s: self.lap_s + real((at + note.length).0) };
            let same =
                self.held.iter().position(|old| (old.channel, old.key) == (channel, note.key));
            if let Some(index) = same {
                self.held.swap_remove(index);
                self.instrument.release(channel, note.key);
            }
            if self.held.len() == HELD_MAX {
                return;
            }
            self.held.push(held);
        }
        self.instrument.send(channel, message);
    }
}

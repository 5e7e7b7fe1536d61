//! `Reader`: any stretch of a sound file in stereo, decoded when it is asked for.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::stream::Stream;
use super::{SoundFile, to_stereo};
use crate::audio::Frame;
use crate::audio::resample::Resampler;

/// Sound that is up to this many frames ahead is reached by decoding on, and not by a jump.
const STRIDE_MAX: u64 = 65_536;
/// Frames that have been passed are dropped once there are this many.
const STALE_MAX: u64 = 32_768;

/// It is quickest when each stretch begins a little after the last one did.
pub struct Reader<'a> {
    file: SoundFile<'a>,
    window: Option<Window<'a>>,
    resampler: Resampler,
}

/// Some frames of one part, and the stream that has the ones after them.
struct Window<'a> {
    part: usize,
    first: u64,
    frames: Vec<Frame>,
    stream: Stream<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(file: &SoundFile<'a>) -> Self {
        Self { file: file.clone(), window: None, resampler: Resampler::new() }
    }

    /// Overwrites `frames` with those from `first` on. Beyond the file's ends is silence.
    pub fn read(&mut self, first: i64, frames: &mut [Frame]) {
        frames.fill([0.0; 2]);
        let survey = self.file.survey.clone();
        let wanted = first.max(0) as u64..(first + frames.len() as i64).max(0) as u64;
        let passed = survey.parts.partition_point(|part| part.end <= wanted.start);
        for (index, part) in survey.parts.iter().enumerate().skip(passed) {
            let start = part.end - part.frames_at(survey.layout.rate);
            if start >= wanted.end {
                break;
            }
            let (from, to) = (wanted.start.max(start), wanted.end.min(part.end));
            let share = &mut frames[(from as i64 - first) as usize..(to as i64 - first) as usize];
            // The survey has decoded it all, but not after a jump. What fails now stays silent.
            let read = AssertUnwindSafe(|| self.read_part(index, from - start, share));
            if catch_unwind(read).is_err() {
                self.window = None;
            }
        }
    }

    /// Reads from one part, counting frames from its start at the rate of the whole.
    fn read_part(&mut self, part: usize, first: u64, frames: &mut [Frame]) {
        let own_rate = self.file.survey.parts[part].layout.rate;
        let rate = self.file.rate();
        let indices = first..first + frames.len() as u64;
        if own_rate == rate {
            let Some(window) = cover(&mut self.window, &self.file, part, indices.clone()) else {
                return;
            };
            frames.iter_mut().zip(indices).for_each(|(frame, at)| *frame = window.frame(at as i64));
            return;
        }
        let step = f64::from(own_rate) / f64::from(rate);
        let taps = |index: u64| Resampler::taps(index as f64 * step, step);
        let (start, end) =
            (*taps(indices.start).frames().start(), *taps(indices.end).frames().end());
        let needed = start.max(0) as u64..end as u64 + 1;
        let Some(window) = cover(&mut self.window, &self.file, part, needed) else { return };
        for (frame, index) in frames.iter_mut().zip(indices) {
            *frame = self.resampler.read(&taps(index), |at| window.frame(at));
        }
    }
}

/// Moves a window until it has the `needed` frames of a part, or as many of them as there are.
fn cover<'w, 'a>(
    window: &'w mut Option<Window<'a>>,
    file: &SoundFile<'a>,
    part: usize,
    needed: Range<u64>,
) -> Option<&'w Window<'a>> {
    let is_near = |window: &Window<'_>| {
        window.part == part && (window.first..=window.end() + STRIDE_MAX).contains(&needed.start)
    };
    if !window.as_ref().is_some_and(is_near) {
        let surveyed = &file.survey.parts[part];
        let stream = Stream::open_near(&file.bytes, &surveyed.piece, &surveyed.marks, needed.start);
        *window =
            stream.map(|stream| Window { part, first: stream.position(), frames: vec![], stream });
    }
    let window = window.as_mut()?;
    let channels = window.stream.layout().channels;
    loop {
        let stale = needed.start.min(window.end()).saturating_sub(window.first);
        if stale >= STALE_MAX {
            window.frames.drain(..stale as usize);
            window.first += stale;
        }
        if window.end() >= needed.end {
            return Some(window);
        }
        let Ok(Some(samples)) = window.stream.next() else { return Some(window) };
        window.frames.extend(samples.chunks_exact(channels).map(to_stereo));
    }
}

impl Window<'_> {
    fn end(&self) -> u64 {
        self.first + self.frames.len() as u64
    }

    #[inline]
    fn frame(&self, index: i64) -> Frame {
        let offset = usize::try_from(index - self.first as i64).ok();
        offset.and_then(|offset| self.frames.get(offset)).copied().unwrap_or_default()
    }
}

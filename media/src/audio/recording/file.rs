//! `SoundFile`: recorded sound that stays as it is stored until it is needed.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use dacapo_sim::host::Heard;

use super::survey::Survey;
use super::{Bytes, Reader, RecordingError};
use crate::audio::listen::listen_to;
use crate::task::{self, Progress};

/// A file of recorded sound, which is decoded a little at a time as it is listened to or played.
/// However long it is, it takes little more memory than its bytes, and a clone shares those.
///
/// It has the limits of a [`Recording`](super::Recording).
#[derive(Clone)]
pub struct SoundFile<'a> {
    pub(super) bytes: Bytes<'a>,
    pub(super) survey: Arc<Survey>,
}

impl<'a> SoundFile<'a> {
    /// Tells the format by the content, and decodes the file once to check and to measure it. One
    /// that is cut short gives what it holds.
    pub fn open(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Self, RecordingError> {
        task::finish(async |progress| Self::open_in_slices(bytes.into(), progress).await)
    }

    #[doc(hidden)]
    pub async fn open_in_slices(
        bytes: Cow<'a, [u8]>,
        progress: &Progress,
    ) -> Result<Self, RecordingError> {
        let bytes = Arc::new(bytes);
        // The decoders have been known to panic on damaged files.
        let survey = task::catching(Survey::of(&bytes, progress)).await.unwrap_or_else(|| {
            Err(RecordingError::Unsupported("it is too damaged to be decoded".into()))
        })?;
        Ok(Self { bytes, survey: Arc::new(survey) })
    }

    /// Frames a second. A file that is joined from recordings of several rates has the highest.
    pub fn rate(&self) -> u32 {
        self.survey.layout.rate
    }

    /// Samples in a frame.
    pub fn channels(&self) -> usize {
        self.survey.layout.channels
    }

    /// How many frames it has.
    pub fn frames(&self) -> u64 {
        self.survey.frames()
    }

    /// How many frames the file should have and does not: silence stands for those that are damaged,
    /// and nothing for those that are cut off its end.
    pub fn lost_frames(&self) -> u64 {
        self.survey.lost_frames
    }

    /// What [`listen`](crate::listen) would hear in it.
    pub fn listen(&self) -> Heard {
        task::finish(async |progress| self.listen_in_slices(progress).await)
    }

    #[doc(hidden)]
    pub async fn listen_in_slices(&self, progress: &Progress) -> Heard {
        let mut reader = Reader::new(self);
        let read = &mut |first, frames: &mut [_]| reader.read(first, frames);
        listen_to(self.rate(), self.frames() as usize, self.survey.loudness, read, progress).await
    }
}

impl fmt::Debug for SoundFile<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("SoundFile");
        fields.field("rate", &self.rate()).field("frames", &self.frames()).finish_non_exhaustive()
    }
}

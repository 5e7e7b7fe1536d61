//! WAV: 48 kHz, 16 bits, stereo.

use dacapo_media::{Desk, Frame, Mixer, SoundFont, mixer};
use dacapo_replay::Part;
use dacapo_shell::Platform;
use dacapo_shell::internal::{Error, ListedSamples, Result, Sounds};
use dacapo_sim::{Run, TICKS_PER_SECOND, View};
use hound::{SampleFormat, WavSpec, WavWriter};

use super::Clip;
use crate::disk::Output;

const RATE: u32 = 48_000;
const FRAMES_PER_TICK: usize = (RATE / TICKS_PER_SECOND) as usize;
/// A WAV file counts its bytes in 32 bits.
const TICKS_MAX: u32 = 6 * 3600 * TICKS_PER_SECOND;

/// Turns runs into samples.
pub struct SoundRenderer {
    desk: Desk,
    mixer: Mixer,
    frames: [Frame; FRAMES_PER_TICK],
    listed: ListedSamples,
    platform: Platform,
}

impl SoundRenderer {
    pub fn new(soundfont: Option<SoundFont>, sounds: Sounds, platform: Platform) -> Self {
        let (mut desk, mixer) = mixer();
        desk.set_soundfont(soundfont);
        let listed = sounds.give_to(&mut desk);
        Self { desk, mixer, frames: [[0.0; 2]; FRAMES_PER_TICK], listed, platform }
    }

    /// The sound from the run's tick to the next, which is this many `ticks` into the file.
    fn record(&mut self, run: &dyn Run, ticks: u32, ticks_since_end: u32) -> Result<&[Frame]> {
        let mut view = View::default();
        view.ticks_since_end = ticks_since_end;
        let soundscape = Part::Sound.guard(run.tick(), || run.soundscape(view))?;
        self.desk.declare(&soundscape, f64::from(ticks) / f64::from(TICKS_PER_SECOND));
        if ticks_since_end == 0 {
            run.cues().iter().for_each(|&cue| self.desk.cue(cue));
            run.samples_played().iter().for_each(|&sample| self.desk.play(sample));
        }
        let looped = soundscape.loops.iter().map(|it| it.sample);
        self.listed.check(run.samples_played().iter().copied().chain(looped), &self.platform);
        self.mixer.render(&mut self.frames, RATE);
        Ok(&self.frames)
    }
}

pub fn wav(clip: &mut Clip<'_>, mut sound_renderer: SoundRenderer, output: &Output) -> Result<()> {
    if clip.ticks() > TICKS_MAX {
        return Err(Error::new("sound is exported six hours at a time; use --from and --to"));
    }
    let failure = |error| Error::of_file(output.path(), error);
    let spec = WavSpec {
        channels: 2,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    output.write(|file| {
        let mut writer = WavWriter::new(file, spec).map_err(failure)?;
        clip.play("mixing", 1, |run, ticks, ticks_since_end| {
            let mut samples =
                sound_renderer.record(run, ticks, ticks_since_end)?.as_flattened().iter();
            let whole = |sample: f32| (sample * f32::from(i16::MAX)).round() as i16;
            samples.try_for_each(|&sample| writer.write_sample(whole(sample))).map_err(failure)
        })?;
        writer.finalize().map_err(failure)
    })
}

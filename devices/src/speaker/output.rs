//! `Output`: plays a mixer on one sound device, for as long as that lasts.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, OutputCallbackInfo, SampleFormat, SizedSample,
    Stream, StreamConfig, SupportedBufferSize,
};
use dacapo_media::{Frame, FrontendError, Mixer};

/// Buffers are asked to last this long: short enough for cues, long enough for a busy machine.
const BUFFER_MS: u32 = 20;
/// A device that claims to be later than this has a broken clock.
const LATENCY_MAX: Duration = Duration::from_millis(500);
/// A sound server reports errors while it starts up. One that takes no sound for this long is gone.
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Output {
    _stream: Stream,
    health: Arc<Health>,
    last_played: Instant,
}

#[derive(Default)]
struct Health {
    /// Since it was last asked.
    has_played: AtomicBool,
    is_lost: AtomicBool,
}

impl Output {
    /// Opens the default device. `opened` is the zero of the frontend's clock.
    pub fn open(mixer: Arc<Mutex<Mixer>>, opened: Instant) -> Result<Self, FrontendError> {
        // Or else ALSA prints eight lines of its own for each try that fails.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or_else(|| FrontendError("there is no sound device".into()))?;
        let supported = device.default_output_config().map_err(failure)?;
        let mut config = supported.config();
        if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
            let frames = config.sample_rate * BUFFER_MS / 1000;
            config.buffer_size = BufferSize::Fixed(frames.max(min).min(max));
        }
        let start = match supported.sample_format() {
            SampleFormat::F32 => Self::start::<f32>,
            SampleFormat::F64 => Self::start::<f64>,
            SampleFormat::I32 => Self::start::<i32>,
            SampleFormat::U16 => Self::start::<u16>,
            SampleFormat::U8 => Self::start::<u8>,
            _ => Self::start::<i16>,
        };
        start(&device, config, mixer, opened).map_err(failure)
    }

    pub fn is_lost(&mut self) -> bool {
        if self.health.has_played.swap(false, Ordering::Relaxed) {
            self.last_played = Instant::now();
        }
        self.health.is_lost.load(Ordering::Relaxed) || self.last_played.elapsed() > PATIENCE
    }

    fn start<T: SizedSample + FromSample<f32>>(
        device: &Device,
        config: StreamConfig,
        mixer: Arc<Mutex<Mixer>>,
        opened: Instant,
    ) -> Result<Self, cpal::Error> {
        let channels = usize::from(config.channels.max(1));
        let rate = config.sample_rate;
        let health = Arc::new(Health::default());
        let (well, ill) = (Arc::clone(&health), Arc::clone(&health));
        let on_data = move |samples: &mut [T], info: &OutputCallbackInfo| {
            well.has_played.store(true, Ordering::Relaxed);
            // Nothing else takes the lock while a device plays.
            let Ok(mut mixer) = mixer.try_lock() else { return };
            let latency = info.timestamp().playback.duration_since(info.timestamp().callback);
            mixer.stamp(opened.elapsed() + latency.min(LATENCY_MAX));
            fill(samples, channels, |frames| mixer.render(frames, rate));
        };
        let on_error = move |error: cpal::Error| {
            if matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated)
            {
                ill.is_lost.store(true, Ordering::Relaxed);
            }
        };
        let stream = device.build_output_stream(config, on_data, on_error, None)?;
        stream.play()?;
        Ok(Self { _stream: stream, health, last_played: Instant::now() })
    }
}

/// One channel gets both sides, and any after the first two get silence.
fn fill<T: SizedSample + FromSample<f32>>(
    samples: &mut [T],
    channels: usize,
    mut render: impl FnMut(&mut [Frame]),
) {
    let mut frames = [[0.0; 2]; 256];
    for samples in samples.chunks_mut(frames.len() * channels) {
        let frames = &mut frames[..samples.len() / channels];
        render(frames);
        for (samples, &[left, right]) in samples.chunks_mut(channels).zip(&*frames) {
            let sides = if channels == 1 { [(left + right) / 2.0, 0.0] } else { [left, right] };
            for (index, sample) in samples.iter_mut().enumerate() {
                *sample = T::from_sample(sides.get(index).copied().unwrap_or(0.0));
            }
        }
    }
}

fn failure(error: cpal::Error) -> FrontendError {
    FrontendError(error.to_string())
}

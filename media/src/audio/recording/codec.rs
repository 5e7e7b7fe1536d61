//! `Codec`: turns one packet into samples. symphonia decodes all but Opus.

use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_AAC, CODEC_ID_AC3, CODEC_ID_DCA, CODEC_ID_EAC3, CODEC_ID_MP3, CODEC_ID_OPUS,
};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::io::{BitReaderLtr, ReadBitsLtr};
use symphonia::core::packet::Packet;
use symphonia::default::codecs::PcmDecoder;

use super::RecordingError;
use super::container::refusal;
use super::opus::{self, Opus};
use crate::decoders;

/// The frames of silence that most encoders put before the sound, for a file that does not say.
const AAC_DELAY: u64 = 1024;
const MP3_DELAY: u64 = 1105;

/// How samples are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub rate: u32,
    pub channels: usize,
}

pub struct Codec {
    pub layout: Layout,
    /// The frames that come before the sound, unless the container knows better.
    pub usual_delay: u64,
    decoder: Decoder,
}

enum Decoder {
    Symphonia(Box<dyn AudioDecoder>),
    Opus(Box<Opus>),
}

impl Codec {
    /// The codec of a track in a file of some `format`.
    pub fn new(parameters: &AudioCodecParameters, format: &str) -> Result<Self, RecordingError> {
        let codec = match parameters.codec {
            CODEC_ID_OPUS if decoders::has_all() => {
                parameters.extra_data.as_deref().and_then(Self::opus)
            }
            CODEC_ID_AAC => Self::symphonia(&aac_core(parameters), AAC_DELAY),
            CODEC_ID_MP3 => Self::symphonia(parameters, MP3_DELAY),
            _ => Self::symphonia(parameters, 0),
        };
        codec.filter(|it| it.layout.rate > 0 && it.layout.channels > 0).ok_or_else(|| {
            refusal(&match parameters.codec {
                CODEC_ID_AAC => "a surround or rare kind of AAC".into(),
                CODEC_ID_AC3 | CODEC_ID_EAC3 => "Dolby Digital (AC-3)".into(),
                CODEC_ID_OPUS => "Opus with a damaged header or a rare layout of channels".into(),
                CODEC_ID_DCA => "DTS".into(),
                _ => format!("a rare kind of {format}"),
            })
        })
    }

    /// Replaces `samples` with those of a packet, frame after frame. `None` if it is damaged.
    pub fn decode(&mut self, packet: &Packet, samples: &mut Vec<f32>) -> Option<()> {
        match &mut self.decoder {
            Decoder::Symphonia(decoder) => {
                let sound = decoder.decode(packet).ok()?;
                let layout = Layout { rate: sound.spec().rate(), channels: sound.num_planes() };
                (layout == self.layout).then(|| sound.copy_to_vec_interleaved(samples))
            }
            Decoder::Opus(_) if !decoders::has_all() => None,
            Decoder::Opus(opus) => {
                opus.decode(&packet.data, packet.trim_end.get() as usize, samples)
            }
        }
    }

    fn symphonia(parameters: &AudioCodecParameters, usual_delay: u64) -> Option<Self> {
        let options = AudioDecoderOptions::default();
        let decoder = match decoders::has_all() {
            true => {
                symphonia::default::get_codecs().make_audio_decoder(parameters, &options).ok()?
            }
            false => Box::new(PcmDecoder::try_new(parameters, &options).ok()?),
        };
        // A decoder that has a header of its own knows the layout better than the container does.
        let buffer = decoder.last_decoded();
        let layout = match buffer.num_planes() {
            0 => Layout {
                rate: parameters.sample_rate?,
                channels: parameters.channels.as_ref()?.count(),
            },
            channels => Layout { rate: buffer.spec().rate(), channels },
        };
        Some(Self { layout, usual_delay, decoder: Decoder::Symphonia(decoder) })
    }

    fn opus(header: &[u8]) -> Option<Self> {
        let opus = Box::new(Opus::new(header)?);
        let layout = Layout { rate: opus::RATE, channels: opus.channels };
        Some(Self { layout, usual_delay: opus.delay, decoder: Decoder::Opus(opus) })
    }
}

/// HE-AAC is plain AAC at half the rate, with hints for making up the treble. symphonia refuses a
/// header that mentions the hints, and passes over them in the packets, so it is given a plain one.
fn aac_core(parameters: &AudioCodecParameters) -> AudioCodecParameters {
    const PLAIN: u32 = 2;
    const WITH_TREBLE: u32 = 5;
    const WITH_TREBLE_AND_STEREO: u32 = 29;

    let mut parameters = parameters.clone();
    let header = parameters.extra_data.clone().unwrap_or_default();
    let mut bits = BitReaderLtr::new(&header);
    let [kind, rate_index, channels, has_short_frames] =
        [5, 4, 4, 1].map(|width| bits.read_bits_leq32(width).unwrap_or(0));
    let has_plain_core = matches!(kind, WITH_TREBLE | WITH_TREBLE_AND_STEREO)
        || (kind == PLAIN && has_short_frames == 0);
    // The last index means that the rate is written out, which moves all that follows it.
    if has_plain_core && rate_index != 15 {
        let plain = (PLAIN << 11 | rate_index << 7 | channels << 3) as u16;
        parameters.extra_data = Some(plain.to_be_bytes().into());
    }
    parameters
}

//! Formats that people own and that are not read, so that a message can name them.

use super::has;
use crate::RecordingError;

/// Stands for the format of a file that has no signature.
pub const UNKNOWN: &str = "unknown";

/// An offset, what stands there, and the name of the format that is so marked.
const SIGNATURES: &[(usize, &[u8], &str)] = &[
    (0, b"\x30\x26\xb2\x75\x8e\x66\xcf\x11", "Windows Media (WMA)"),
    (0, b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
    (0, b"caff", "Core Audio (CAF)"),
    (0, b"MAC ", "Monkey's Audio (APE)"),
    (0, b"wvpk", "WavPack"),
    (0, b"TTA1", "True Audio (TTA)"),
    (0, b"MPCK", "Musepack"),
    (0, b"MP+", "Musepack"),
    (0, b"DSD ", "DSD"),
    (0, b"FRM8", "DSD"),
    (0, b"\x0b\x77", "Dolby Digital (AC-3)"),
    (0, b"\x7f\xfe\x80\x01", "DTS"),
    (0, b"#!AMR", "AMR"),
    (0, b".snd", "Sun (AU)"),
    (0, b".RMF", "RealAudio"),
    (0, b"ADIF", "AAC in ADIF"),
    (0, b"FLV\x01", "Flash Video"),
    (0, b"RIFX", "big-endian WAV"),
    (0, b"riff\x2e\x91", "Wave64"),
    (0, b"\0\0\x01\xba", "MPEG video"),
    (8, b"AVI ", "AVI"),
    (28, b"Speex ", "Speex"),
    (0, b"Extended Module:", "tracker module (XM)"),
    (0, b"IMPM", "tracker module (IT)"),
    (44, b"SCRM", "tracker module (S3M)"),
    (1080, b"M.K.", "tracker module (MOD)"),
];

/// The name of a file's format, if it is one of these.
pub fn format_of(file: &[u8]) -> Option<&'static str> {
    SIGNATURES.iter().find(|&&(at, mark, _)| has(file, at, mark)).map(|&(.., format)| format)
}

/// The error for sound in a format that is not read.
pub fn refusal(format: &str) -> RecordingError {
    RecordingError::Unsupported(format!("this is {format} sound, which must be converted"))
}

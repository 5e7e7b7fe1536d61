//! Prints what is heard in a recording.
//!
//! `hear beats FILE` prints the time of each beat in seconds, and then 1 for a downbeat or else 0.
//! `hear cues FILE` writes the network's inputs as little-endian `f32`s, for `media/training`.

use std::error::Error;
use std::io::Write;

use dacapo_media::{Recording, beat_cues, listen};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [what, file] = &args[..] else { return Err("give `beats` or `cues`, and a file".into()) };
    let recording = Recording::decode(&std::fs::read(file)?)?;
    let mut out = std::io::BufWriter::new(std::io::stdout());
    if what == "beats" {
        for beat in listen(&recording).beats {
            writeln!(out, "{:.4} {}", beat.at.0, u8::from(beat.is_downbeat))?;
        }
    } else if what == "cues" {
        beat_cues(&recording).iter().try_for_each(|cue| out.write_all(&cue.to_le_bytes()))?;
    } else {
        return Err("the first argument is `beats` or `cues`".into());
    }
    Ok(out.flush()?)
}

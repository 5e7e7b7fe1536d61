//! The scores of the built-in songs. `cargo run -p dacapo-pulse --example compose` writes them
//! to `songs/` as MIDI files, and a test checks that those are up to date.

mod afterglow;
mod clockwork;
mod notation;
mod overdrive;

use std::path::{Path, PathBuf};

fn songs() -> [(PathBuf, Vec<u8>); 3] {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("songs");
    [
        ("afterglow.mid", afterglow::compose()),
        ("clockwork.mid", clockwork::compose()),
        ("overdrive.mid", overdrive::compose()),
    ]
    .map(|(name, piece)| (folder.join(name), piece.to_midi()))
}

fn main() -> std::io::Result<()> {
    songs().into_iter().try_for_each(|(path, bytes)| std::fs::write(path, bytes))
}

#[test]
fn the_built_in_files_are_these_scores() {
    for (path, bytes) in songs() {
        assert!(std::fs::read(&path).unwrap() == bytes, "{} is out of date", path.display());
    }
}

//! Any bytes as a recording, which is then listened to and played from a few places, or as a
//! SoundFont.

#![no_main]

use dacapo_media::{SoundFile, SoundFont, mixer};
use dacapo_sim::sound::{Layers, Music, Track};
use dacapo_sim::{Asset, Seconds, Soundscape};

libfuzzer_sys::fuzz_target!(init: drop(std::panic::take_hook()), |bytes: &[u8]| {
    // Without libFuzzer's hook, a decoder's panic is a find only if it gets out.
    if let Ok(file) = SoundFile::open(bytes.to_vec()) {
        // These take far longer than decoding, so most inputs go without.
        match bytes.len() % 8 {
            0 if file.frames() < 20 * u64::from(file.rate()) => drop(file.listen()),
            1 => play(Asset::new("a", bytes), file),
            _ => {}
        }
    }
    drop(SoundFont::read(bytes));
});

fn play(asset: Asset, file: SoundFile<'static>) {
    let (mut desk, mut mixer) = mixer();
    desk.set_sound_files([(asset.clone(), file)]);
    let track = Track::Recording(Layers::from(asset));
    for position_ms in [2500, 0] {
        let mut soundscape = Soundscape::default();
        soundscape.music = Some(Music::new(&track, Seconds::millis(position_ms)));
        desk.declare(&soundscape, 0.0);
        let mut frames = [[0.0; 2]; 256];
        mixer.render(&mut frames, 48_000);
        assert!(frames.as_flattened().iter().all(|sample| sample.abs() < 1.0));
    }
}

//! Levels from recorded sound.

use dacapo::sound::Track;
use dacapo::{Fx, Game, Seconds, Source, state};
use dacapo_pulse::{Chart2, Difficulty, Pulse, Pulse2};

use crate::exports::{left_channel, rms};
use crate::sandbox::{Said, Sandbox, public};

/// Writes `song.wav`: a MIDI file from its very beginning, with nothing but its music.
fn render(sandbox: &Sandbox, midi: &[u8], flags: &str, seconds: u32) {
    sandbox.write("song.mid", midi);
    sandbox.write("bare.chart", "midi song.mid");
    sandbox.ok(&format!(
        "run pulse bare.chart --ticks {} --record bare.replay --force",
        180 + 60 * seconds
    ));
    sandbox.ok(&format!("export bare.replay --from 180 -o song.wav --force {flags}"));
}

/// The share of a level's shots that are within 50 ms of one of the MIDI file's notes.
fn share_on_notes(sandbox: &Sandbox, recording: &str) -> f64 {
    sandbox.ok(&format!("run pulse {recording} --ticks 0 --record level.replay --force"));
    let file = sandbox.read("level.replay");
    let run =
        dacapo::replay::Rerun::open(&file[..]).unwrap().start(&[dacapo::AnyGame::of::<Pulse2>()]);
    let level: Chart2 = state::decode(&run.unwrap().content_bytes(), 2).unwrap();
    let truth =
        Pulse::read_content(&mut Source::new("song.mid", &sandbox.read("song.mid"))).unwrap();
    let Track::Song(song) = truth.music else { panic!("it is not MIDI") };

    let is_on_note =
        |shot: &Seconds| song.notes().any(|(note, _)| (note.at - *shot).0.abs() <= Fx::lit("0.05"));
    let shots = level.shots(Difficulty::Normal);
    let shots: Vec<_> = shots.map(|beat| level.music_time(beat)).collect();
    shots.iter().filter(|shot| is_on_note(shot)).count() as f64 / shots.len() as f64
}

fn with_song() -> Sandbox {
    let sandbox = Sandbox::new();
    render(&sandbox, include_bytes!("../../games/pulse/songs/clockwork.mid"), "", 20);
    sandbox
}

#[test]
fn a_recording_becomes_a_level_on_its_tempo_and_its_notes() {
    let sandbox = with_song();
    let facts = sandbox.json("check pulse song.wav --prove --chart song.chart");
    assert!(
        (facts["bpm"].as_f64().unwrap() - 144.0).abs() < 0.3 && facts["proved"] == true,
        "{facts}"
    );
    assert!(share_on_notes(&sandbox, "song.wav") >= 0.9);
    // The measure can fail: with 100 ms cut from the sound's start, the shots miss.
    let sound = sandbox.read("song.wav");
    sandbox.write("early.wav", [&sound[..44], &sound[44 + 4 * 4800..], &[0; 4 * 4800]].concat());
    assert!(share_on_notes(&sandbox, "early.wav") < 0.5);
    assert_eq!(sandbox.json("check pulse song.chart")["content_hash"], facts["content_hash"]);
}

#[test]
fn a_replay_verifies_without_its_recording_and_finds_it_where_it_was_played() {
    let sandbox = with_song();
    sandbox.write("elsewhere/other.txt", "");
    // Under rules 1 nothing but the song is heard so early.
    sandbox.ok("run pulse song.wav --rules 1 --ticks 230 --record elsewhere/a.replay");
    let export = |flags: &str| {
        let Said { code, err, .. } =
            sandbox.call(&format!("export elsewhere/a.replay -o out.wav --force {flags}"));
        assert_eq!(code, 0, "{err}");
        (rms(&left_channel(&sandbox.read("out.wav"))) > 0.005, err.contains("song.wav is silent"))
    };
    assert_eq!(export(""), (true, false));

    sandbox.write("music/song.wav", sandbox.read("song.wav"));
    sandbox.write("song.wav", "another file now");
    sandbox.ok("verify elsewhere/a.replay");
    assert_eq!([export(""), export("--assets music")], [(false, true), (true, false)]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn mp3_ogg_and_flac_at_other_rates_do_as_well() {
    let sandbox = with_song();
    for (name, rate) in
        [("song.mp3", 44_100), ("song.ogg", 32_000), ("song.flac", 96_000), ("low.wav", 11_025)]
    {
        let line = format!("-v error -i song.wav -ar {rate} {name}");
        assert!(sandbox.tool("ffmpeg", &line).status().unwrap().success());
        assert!(share_on_notes(&sandbox, name) >= 0.9, "{name}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn joined_damaged_and_inverted_recordings_keep_their_length_and_their_notes() {
    let sandbox = with_song();
    for line in ["song.mp3", "song.ogg", "song.flac", "-af pan=stereo|c0=c0|c1=-1*c0 inverted.wav"]
    {
        assert!(
            sandbox
                .tool("ffmpeg", &format!("-v error -i song.wav {line}"))
                .status()
                .unwrap()
                .success()
        );
    }
    let mut holed = sandbox.read("song.flac");
    holed[300_000..360_000].fill(0);
    sandbox.write("holed.flac", holed);
    assert!(sandbox.call("check pulse holed.flac").err.contains("s of it are lost"));
    assert!(
        ["holed.flac", "inverted.wav"].iter().all(|name| share_on_notes(&sandbox, name) >= 0.9)
    );

    for name in ["song.mp3", "song.ogg"] {
        sandbox.write(name, sandbox.read(name).repeat(2));
        assert_eq!(
            sandbox.json(&format!("check pulse {name}"))["length_s"].as_f64().unwrap().round(),
            42.0,
            "{name}"
        );
    }
}

#[test]
fn not_even_force_replaces_a_song_that_the_command_reads() {
    let sandbox = with_song();
    sandbox.ok("run pulse song.wav --ticks 9 --record a.replay");
    let songs = || ["song.wav", "song.mid"].map(|name| sandbox.read(name));
    let before = songs();
    for line in [
        "export a.replay -o song.wav",
        "run pulse bare.chart --record song.mid",
        "check pulse bare.chart --chart song.mid",
    ] {
        let Said { code, err, .. } = sandbox.call(&format!("{line} --force"));
        assert!(
            code == 2 && err.contains("it is what this command reads") && songs() == before,
            "{line}: {err}"
        );
    }
}

#[test]
#[ignore = "needs DACAPO_TEST_DATA and DACAPO_TEST_SOUNDFONT"]
fn nine_shots_in_ten_fall_on_a_true_note_in_every_public_song() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "font.sf2",
        std::fs::read(std::env::var_os("DACAPO_TEST_SOUNDFONT").unwrap()).unwrap(),
    );
    let files = std::fs::read_dir(public("midi/cc0")).unwrap().map(|entry| entry.unwrap().path());
    let share = |path: std::path::PathBuf| {
        render(&sandbox, &std::fs::read(&path).unwrap(), "--soundfont font.sf2", 600);
        let share = share_on_notes(&sandbox, "song.wav");
        println!("{share:.3} {}", path.file_name().unwrap().display());
        share
    };
    let shares: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "mid")).map(share).collect();
    assert!(shares.len() == 15 && shares.iter().all(|&share| share >= 0.9), "{shares:?}");
}

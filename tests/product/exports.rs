use insta::assert_binary_snapshot;

use crate::sandbox::{Said, Sandbox, checkout};

fn with_replay() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("run pulse afterglow --record a.replay");
    sandbox
}

/// The left channel of a WAV file of 48 kHz.
pub fn left_channel(file: &[u8]) -> Vec<f64> {
    let reader = hound::WavReader::new(file).unwrap();
    assert_eq!((reader.spec().sample_rate, reader.spec().channels), (48_000, 2));
    reader.into_samples::<i16>().step_by(2).map(|it| f64::from(it.unwrap()) / 32_768.0).collect()
}

pub fn rms(samples: &[f64]) -> f64 {
    (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64).sqrt()
}

#[test]
fn frames_look_as_they_did() {
    let sandbox = with_replay();
    sandbox.ok("run pulse afterglow --bot --set section=5 --ticks 500 --record boss.replay");
    sandbox.ok("export boss.replay -o play.png --width 240");
    sandbox.ok("export a.replay -o results.png --width 240");
    assert_binary_snapshot!("play.png", sandbox.read("play.png"));
    assert_binary_snapshot!("results.png", sandbox.read("results.png"));
}

#[test]
fn frames_of_tanks_and_fountain_look_as_they_did() {
    let sandbox = Sandbox::new();
    sandbox.ok("run tanks --bot --seed 2 --ticks 700 --record tanks.replay");
    sandbox.write("a.log", "0 1 right\n55 1 x\n56 1 right\n70 1 click pointer=450,250\n160 end");
    sandbox.ok("run fountain --inputs a.log --record fountain.replay");
    for (name, game, tick) in [
        ("title.png", "tanks", 20),
        ("battle.png", "tanks", 620),
        ("fountain.png", "fountain", 160),
    ] {
        sandbox.ok(&format!("export {game}.replay -o {name} --tick {tick} --width 400"));
        assert_binary_snapshot!(name, sandbox.read(name));
    }
}

#[test]
fn frames_of_orbit_look_as_they_did() {
    let sandbox = Sandbox::new();
    sandbox.ok("run orbit --bot --ticks 110 --record home.replay");
    sandbox.ok("run orbit --bot --set level=3 --record flower.replay");
    for (name, run, tick) in
        [("home.png", "home", 60), ("slide.png", "home", 108), ("flower.png", "flower", 190)]
    {
        sandbox.ok(&format!("export {run}.replay -o {name} --tick {tick} --width 550"));
        assert_binary_snapshot!(name, sandbox.read(name));
    }
}

#[test]
fn frames_of_airspace_look_as_they_did() {
    let sandbox = Sandbox::new();
    sandbox.ok("run airspace --bot --ticks 5000 --record raid.replay");
    sandbox.ok("run airspace --record ruins.replay");
    for (name, tick) in [("raid", ""), ("ruins", "--tick 2700")] {
        sandbox.ok(&format!("export {name}.replay -o a.png {tick} --width 500 --force"));
        assert_binary_snapshot!(&format!("{name}.png"), sandbox.read("a.png"));
    }
}

#[test]
fn replays_of_rules_1_are_still_shown() {
    let sandbox = Sandbox::new();
    for (name, tick) in
        [("pulse-won", 500), ("tanks-won", 900), ("orbit-won", 300), ("airspace-won", 900)]
    {
        sandbox.write(
            "a.replay",
            std::fs::read(checkout(&format!("tests/replays/{name}.replay"))).unwrap(),
        );
        sandbox.ok(&format!("export a.replay -o a.png --tick {tick} --width 240 --force"));
        assert_binary_snapshot!(&format!("{name}.png"), sandbox.read("a.png"));
    }
}

#[test]
fn a_wav_has_800_frames_a_tick_and_the_song_begins_after_the_lead_in() {
    let sandbox = with_replay();
    // The count-in's last beep is over by then.
    sandbox.ok("export a.replay -o a.wav --from 140 --to 300");
    let samples = left_channel(&sandbox.read("a.wav"));
    assert_eq!(samples.len(), 160 * 800);
    let first = samples.iter().position(|sample| sample.abs() > 0.001).unwrap();
    assert!(first.abs_diff(40 * 800) < 240 && rms(&samples[first..]) > 0.02, "{first}");
}

#[test]
fn lingering_lets_the_last_sounds_die_away() {
    let sandbox = Sandbox::new();
    let end = sandbox.json("run airspace --record a.replay")["ticks"].as_u64().unwrap();
    sandbox.ok(&format!("export a.replay -o a.wav --from {} --linger 9", end - 1));
    let samples = left_channel(&sandbox.read("a.wav"));
    assert_eq!(samples.len(), 800 + 9 * 48_000);
    let [first, last] = [&samples[800..24_000], &samples[8 * 48_000..]].map(rms);
    assert!(first > 0.01 && last < first / 2.0, "{first} {last}");

    sandbox.ok("run airspace --ticks 9 --record b.replay");
    assert!(sandbox.call("export b.replay -o b.wav --linger 1").err.contains("neither won nor"));
}

#[test]
fn a_gif_of_a_truncated_file_keeps_the_games_pace() {
    let sandbox = with_replay();
    let whole = sandbox.read("a.replay");
    sandbox.write("cut.replay", &whole[..whole.len() - 2000]);
    sandbox.ok("export cut.replay -o a.gif --from 240 --to 300 --fps 30 --width 64");
    let file = sandbox.read("a.gif");
    let frames = gif::DecodeOptions::new().read_info(&file[..]).unwrap().into_iter();
    let delays: Vec<_> = frames.map(|frame| frame.unwrap().delay).collect();
    assert_eq!((delays.len(), delays.iter().sum::<u16>()), (30, 100));
}

#[test]
fn without_ffmpeg_an_mp4_says_so() {
    let sandbox = with_replay();
    let Said { code, err, .. } =
        sandbox.command("export a.replay -o a.mp4").env("PATH", "").output().unwrap().into();
    assert!(
        code == 2 && err.contains("needs the `ffmpeg` program") && !sandbox.path("a.mp4").exists(),
        "{err}"
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_mp4_has_picture_and_sound() {
    let sandbox = with_replay();
    sandbox.ok("export a.replay -o a.mp4 --from 180 --to 300 --width 201");
    let probe = "-v error -show_entries stream=codec_type,duration -of csv=p=0 a.mp4";
    let Said { out, .. } = sandbox.tool("ffprobe", probe).output().unwrap().into();
    assert_eq!(out, "video,2.000000\naudio,2.000000\n");
    let probe = "-v error -select_streams v -of csv=p=0 a.mp4 -show_entries \
        stream=color_range,color_space,color_transfer,color_primaries";
    let Said { out, .. } = sandbox.tool("ffprobe", probe).output().unwrap().into();
    assert_eq!(out, "tv,bt709,bt709,bt709\n");
    assert!(sandbox.tool("ffmpeg", "-v error -i a.mp4 a.wav").status().unwrap().success());
    assert!(rms(&left_channel(&sandbox.read("a.wav"))) > 0.02);
}

//! Ordinary files that are a little odd, and small files that could cost much.

use dacapo::media::Key;

use crate::fake::Script;
use crate::sandbox::{Said, Sandbox, checkout};

/// A level that shows each of some images, cropped to this size.
fn level(images: &[&str], [width, height]: [u32; 2]) -> String {
    let decor = |image| format!("DECOR {image} 0 0 {width} {height} 150 0 -400\n");
    let start = "PLAYER player.png 0 0 64 64 20 0 -320 1\n\
        PLANET planets/moon.png 0 0 1000 1000 300 0 0 800 1\n\
        PORTAL portal.png 0 0 256 256 80 9000 0\n";
    images.iter().map(decor).fold(start.into(), |text, row| text + &row)
}

fn with_samples() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_from(&checkout("media/tests/files"));
    sandbox
}

#[test]
fn a_song_is_told_by_its_content_whatever_it_is_called() {
    let sandbox = with_samples();
    for sample in ["aac.m4a", "alac.m4a", "notes.aac", "notes.aiff", "notes.opus", "mp3.wav"] {
        for name in ["song", "song.mid", "song.chart"] {
            sandbox.write(name, sandbox.read(sample));
            let bpm = sandbox.json(&format!("check pulse {name}"))["bpm"].as_f64().unwrap();
            assert!((bpm - 120.0).abs() < 1.0, "{sample} as {name}: {bpm}");
        }
    }
    sandbox.write("song.wma", b"\x30\x26\xb2\x75\x8e\x66\xcf\x11\xa6\xd9\0\xaa\0\x62\xce\x6c");
    assert!(sandbox.call("check pulse song.wma").err.contains("this is Windows Media (WMA) sound"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_chart_names_its_song_so_that_it_reads_back_or_is_not_written() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = with_samples();
    let chart = |name: &[u8]| -> Said {
        let name = std::ffi::OsStr::from_bytes(name);
        std::fs::copy(sandbox.path("mono.mp3"), sandbox.path("").join(name)).unwrap();
        let mut check = sandbox.command("check pulse --json --force --chart a.chart");
        check.arg(name).output().unwrap().into()
    };
    let hash = |said: Said| said.out.split("content_hash").nth(1).unwrap().to_owned();
    assert_eq!(hash(chart(b"AC\\DC.mp3")), hash(sandbox.call("check pulse a.chart --json")));
    let Said { code, err, .. } = chart(b"caf\xe9.mp3");
    assert!(code == 2 && err.contains("it cannot name `caf\u{fffd}.mp3`"), "{err}");
}

#[test]
fn a_level_that_was_cropped_for_a_photo_on_its_side_still_opens() {
    let sandbox = with_samples();
    let tag =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let photo = sandbox.read("quarters.jpg");
    sandbox.write("photo.jpg", [&photo[..2], tag, &photo[2..]].concat());
    let said = [[16, 32], [32, 16], [32, 32]].map(|crop| {
        sandbox.write("a.level", level(&["photo.jpg"], crop));
        sandbox.call("check orbit a.level")
    });
    assert!(said[0].code == 0 && said[0].err.is_empty(), "{said:?}");
    assert!(said[1].code == 0 && said[1].err.contains("is shown on its side"), "{said:?}");
    assert!(said[2].code == 2 && said[2].err.contains("which is 16 by 32"), "{said:?}");
}

#[test]
fn check_names_the_limit_that_makes_a_sprite_a_placeholder() {
    let sandbox = Sandbox::new();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 4096, 4096);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header().unwrap().write_image_data(&vec![0; 4096 * 512]).unwrap();
    let names = ["a.png", "b.png", "c.png", "d.png"];
    names.iter().for_each(|name| sandbox.write(name, [&file, name.as_bytes()].concat()));
    sandbox.write("a.level", level(&names, [4096, 4096]));
    let warning =
        "warning: d.png is not shown: the limit for all sprites together is 52 million pixels\n";
    assert_eq!(sandbox.call("check orbit a.level").err, warning);
}

#[test]
fn the_launcher_finds_the_images_that_lie_beside_a_replay() {
    let sandbox = with_samples();
    sandbox.write("a.level", level(&["quarters.jpg"], [32, 16]));
    sandbox.write("home/replays/quarters.jpg", sandbox.read("quarters.jpg"));
    sandbox.ok("run orbit a.level --ticks 600 --record home/replays/a.replay");
    std::fs::remove_dir_all(sandbox.path("home/played")).unwrap();
    let script = Script { size: (580, 430), frame_s: |_| 0.2, ..Script::until(2.0) };
    let frame = script.taps(0.1, &[Key::Tab, Key::Tab]).run(&sandbox, "").last_frame;
    let count = |[red, blue]: [bool; 2]| {
        let colours = frame.iter().map(|pixel| pixel.to_be_bytes());
        colours.filter(|&[_, r, g, b]| g < 20 && [r > 230, b > 230] == [red, blue]).count()
    };
    assert!(count([true, false]) > 100 && count([true, true]) == 0);
}

#[test]
fn saving_a_file_that_a_level_names_reloads_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.level", level(&[], [0, 0]) + "ASSETS more.list");
    sandbox.write("more.list", "");
    let mut script = Script::until(2.0);
    script.saves.push_back((
        0.5,
        sandbox.path("more.list"),
        "ANIMATION glint animations/Star.png 0 0 32 32 1 1".into(),
    ));
    script.run(&sandbox, "play orbit @a.level --record @a.replay");
    let [first, second] = ["a", "a-2"].map(|name| sandbox.json(&format!("info {name}.replay")));
    assert_ne!(first["content_hash"], second["content_hash"]);
}

#[test]
fn a_proof_ends_with_the_first_search_that_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("a.level", level(&[], [0, 0]).replace("9000 0", "0 0"));
    let proof = sandbox.json("check orbit a.level --prove");
    assert!(proof["proved"] == false && proof["ticks"] == 1, "{proof}");
}

#[test]
fn check_keeps_names_from_values_and_whole_numbers_whole() {
    let facts = Sandbox::new().ok("check airspace");
    let columns: Vec<_> = facts.lines().map(|row| row.rfind("  ")).collect();
    assert!(columns.iter().all(Option::is_some) && !facts.contains(".000"), "{facts}");
}

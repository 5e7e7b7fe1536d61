use dacapo_pulse::{Difficulty, Pulse};
use dacapo_sim::{Beat, Game, Seconds};

use crate::read;

#[test]
fn every_built_in_level_reads_back_from_its_text() {
    for file in Pulse::ABOUT.files {
        let chart = read(file.name, file.bytes).unwrap();
        let written = Pulse::write_content(&chart).unwrap();
        assert_eq!(read("copy.chart", written.text.as_bytes()).unwrap(), chart, "{}", file.name);
    }
}

#[test]
fn rows_go_to_the_difficulties_named_above_them() {
    let chart = read(
        "a",
        b"midi afterglow.mid\n4 wave\ndifficulty HARD normal\n0 shock\ndifficulty hard\n2 well",
    )
    .unwrap();
    assert_eq!(Difficulty::ALL.map(|it| chart.attacks(it).len()), [1, 2, 3]);
}

#[test]
fn bpm_and_offset_place_the_beats_in_the_music() {
    let chart = read("a", b"midi afterglow.mid\nbpm 120\noffset 0.25\n4 bpm 60\n0 wave").unwrap();
    assert_eq!(chart.music_time(Beat::whole(6)), Seconds::millis(4250));
}

#[test]
fn each_mistake_is_named_with_its_place() {
    let text = "midi afterglow.mid\n1 turet\n2 turret speed=5\n3 wave gap=1 gap=2\n-4 shock\nbpm 1,5\nlayer a.ogg\n5 turret shots=2/1";
    let expected = "\
a:2:3: expected what happens (turret, wave, shock, well, pitch, bpm), found `turet`; did you mean `turret`?
a:3:16: expected a number from 40 to 600, found `5`
a:4:14: this row has set that already
a:5:1: expected a beat from 0 to 1000000, found `-4`
a:6:5: expected beats a minute from 10 to 1000, found `1,5` (numbers have a decimal point, and no commas)
a:7:1: a chart has a MIDI file or layers, not both
a:8:18: each shot must come after the one before it";
    assert_eq!(read("a", text.as_bytes()).unwrap_err(), expected);
    assert_eq!(read("a", b"midi gone.mid").unwrap_err(), "a:1:6: gone.mid: there is no such file");
}

use dacapo_pulse::{Difficulty, Pulse2};
use dacapo_sim::Game;

use crate::{read, text_of};

const EVERYTHING: &str = "rules 2
    midi afterglow.mid
    lives 9
    0 bar 3
    0 palette sky=20 first=00ff80 second=FFFFFF backdrop=rays
    0 section mood=climax theme=7 energy=0.25
    0 say \"Press {dash}, # of times: 2\" life=3
    1 turret from=boss pattern=spiral form=star curve=-20 split=5 fuse=0.5 shots=0/1@50 tone=2
    2 flower x=10 y=-20 petals=5 depth=0.5 count=40
    3 wave width=0
    4 beam arms=3 spin=-12.5 width=40
    5 ring from=boss gap=30
    6 blast size=90
    7 shape sides=3 offset=100
    8 squeeze radius=100 x=50
    9 boss dance=star stride=1.5
    10 shock push=100
    11 well pull=-100";

#[test]
fn every_kind_of_row_and_every_built_in_level_reads_back_from_its_text() {
    let files = Pulse2::ABOUT.files.iter().map(|file| (file.name, file.bytes));
    for (name, bytes) in files.chain([("all", EVERYTHING.as_bytes())]) {
        let chart = read(name, bytes).unwrap();
        assert_eq!(read("copy.chart", text_of(&chart).as_bytes()).unwrap(), chart, "{name}");
    }
    assert_eq!(
        read("all", EVERYTHING.as_bytes()).unwrap().beginnings(Difficulty::Easy).count(),
        11
    );
}

#[test]
fn a_chart_of_rules_1_is_read_too() {
    let old = read("old", include_bytes!("../../songs/rules1/first-steps.chart")).unwrap();
    assert_eq!(Difficulty::ALL.map(|it| old.beginnings(it).count()), [25, 28, 31]);
}

#[test]
fn each_mistake_is_named_with_its_place() {
    let text = "midi afterglow.mid\n1 flowr\n2 beam arms=0\n3 palette first=red\n4 section mood=loud\n\
        5 say hello there\n6 bar 0\n7 flower life=1 shots=0/2\n8 section\n8 section";
    let expected = "\
a:2:3: expected what happens (turret, flower, wave, beam, ring, blast, shape, squeeze, boss, shock, well, section, bar, palette, say, pitch, bpm), found `flowr`; did you mean `flower`?
a:3:13: expected a whole number from 1 to 12, found `0`
a:4:17: expected a colour, such as ff2d48, found `red`
a:5:16: expected a mood (quiet, verse, chorus, climax), found `loud`
a:6:13: expected KEY=VALUE, found `there`
a:7:7: expected the beats in a bar from 0.125 to 64, found `0`
a:8:26: its last shot is after the end of its `life`
a:10:3: beat 8 has a section already";
    assert_eq!(read("a", text.as_bytes()).unwrap_err(), expected);
}

//! Writes a first corpus for each target into `corpus/`, in the folder that it is run from.

use std::fs;
use std::path::Path;

use dacapo_fuzz::{CHART, GAMES, OLD_CHART, models, start};
use dacapo_physics::tiles::TileMap;
use dacapo_replay::{Driver, RandomInput, Recorder};
use dacapo_sim::{BuiltIn, Button, Buttons, Input, Run, Snapshot};

const FIRE: Buttons = Buttons::NONE.with(Button::A).with(Button::B);
const LOG: &str =
    "setup rules=2 seed=7 pitch=1\n0 1 up a pointer=1,2 stick=3,4\n5 set ships[1v1].lives 1\n9 end";
const LOG_WITH_ACTIONS: &str = "setup players=2\n0 1 up a aim=110,-85\n5 2 aim=0,1\n9 end";
const MIDI: &[u8] = b"MThd\0\0\0\x06\0\x01\0\x01\0\x30MTrk\0\0\0\x1d\
    \0\xff\x51\x03\x07\xa1\x20\0\xc0\x21\0\x90\x3c\x64\x18\x30\x50\x18\x99\x24\x7f\0\xb0\x40\x7f\0\xff\x2f\0";
const WAV: &[u8] = b"RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x08\0\0\0abcdefgh";
/// In the order in which `tiled_map` takes them.
const MAP_FILES: [BuiltIn; 4] = [
    BuiltIn::new("sample.tmx", include_bytes!("../../physics/tests/maps/files/sample.tmx")),
    BuiltIn::new("tiles.tsx", include_bytes!("../../physics/tests/maps/files/tiles.tsx")),
    BuiltIn::new("crate.tx", include_bytes!("../../physics/tests/maps/files/crate.tx")),
    BuiltIn::new("tiles.png", include_bytes!("../../physics/tests/maps/files/tiles.png")),
];

/// Every kind of message to the room server, and every kind from it, one a line.
fn room_messages() -> [String; 2] {
    let id = "0123456789abcdef".repeat(2);
    let description = format!("user {} {}", "p".repeat(22), ["0A"; 32].join(":"));
    let signals = |word| {
        format!(
            "{word} {id} offer {description}\n{word} {id} answer active {description}\n\
             {word} {id} candidate 1 2001:db8::1 5000 srflx\n{word} {id} candidate 9 a-1.local 5000 host"
        )
    };
    let requests = format!(
        "rooms 1 host\nrooms 1 join KMT-4XW\nrooms 1 resume KMT-4XW {id}\nrooms 1 rejoin KMT-4XW {id}\n\
         rooms 2\npong\n"
    );
    let notices = format!(
        "ice open stun:[::1]:3478\nice login 1:a b= turns:example.org:5349?transport=tcp turn:192.0.2.1\n\
         welcome KMT-4XW {id} {id} true {id}\njoined {id}\nleft {id}\nping\nrefused room-full\n"
    );
    [requests + &signals("to"), notices + &signals("from")]
}

/// Plays a run at random, for long enough to pass its countdown, and gives its replay.
fn record(run: &mut dyn Run) -> std::io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut random = RandomInput::new(1);
    let mut recorder = Recorder::new(&mut file, run);
    while run.tick().0 < 215 {
        let turn = random.full_turn(run).ok().flatten().unwrap_or_default();
        recorder.step_full(run, &turn).map_err(std::io::Error::other)?;
    }
    recorder.finish()?;
    Ok(file)
}

fn state_of(run: &dyn Run) -> Snapshot {
    let mut state = Snapshot::new();
    run.save(&mut state);
    state
}

fn main() -> std::io::Result<()> {
    let [mut pulse, models @ .., mut tumble] = models();
    // Since `tumble` has a named action, its replay is of format 2.
    let (format_1, format_2) = (record(&mut *pulse)?, record(&mut *tumble)?);
    let (pulse_state, tumble_state) = (state_of(&*pulse), state_of(&*tumble));
    let song = start(&GAMES[0], "a.mid", MIDI).expect("the song is valid");

    let [tanks, fountain, airspace, orbit] = models.map(|mut run| {
        (0..130).for_each(|tick| run.step(&[if tick < 126 { Input::IDLE } else { FIRE.into() }]));
        let text = run.write_content().map(|it| it.text).unwrap_or_default();
        (state_of(&*run), text, run.content_bytes())
    });

    let map = TileMap::read_built_in("sample.tmx", &MAP_FILES).expect("the map is valid");
    let stored_map = dacapo_sim::state::encode(&map, 1);
    let map_files = MAP_FILES.map(|file| file.bytes).join(&0);

    let asset = |name| {
        GAMES[4].about().assets.iter().find(|it| it.name == name).expect("it is built in").bytes
    };
    let [requests, notices] = room_messages();
    let seeds: [(&str, &[u8]); _] = [
        ("state", tanks.0.bytes()),
        ("state", fountain.0.bytes()),
        ("tuning", tanks.1.as_bytes()),
        ("tuning", fountain.1.as_bytes()),
        ("state", airspace.0.bytes()),
        ("state", orbit.0.bytes()),
        ("tuning", airspace.1.as_bytes()),
        ("stored_content", &airspace.2),
        ("stored_content", &orbit.2),
        ("orbit_level", asset("levels/5.level")),
        ("orbit_level", asset("home.menu")),
        ("orbit_level", include_bytes!("../../tests/released/second/every.level")),
        ("image", asset("animations/Star.png")),
        ("image", asset("sky.jpg")),
        ("image", include_bytes!("../../examples/slimes/assets/art.aseprite")),
        ("font", epaint_default_fonts::HACK_REGULAR),
        ("packets", &[0; 400]),
        ("party", &[0; 1500]),
        ("replay", &format_1),
        ("replay", &format_2),
        ("replay", include_bytes!("../../tests/released/pulse-lost.trace")),
        ("replay_sealed", &format_1),
        ("replay_sealed", &format_2),
        ("state", pulse_state.bytes()),
        ("state", tumble_state.bytes()),
        ("stored_content", &pulse.content_bytes()),
        ("stored_content", &tumble.content_bytes()),
        ("stored_content", &song.content_bytes()),
        ("input_log", LOG.as_bytes()),
        ("input_log", LOG_WITH_ACTIONS.as_bytes()),
        ("pulse_midi", MIDI),
        ("pulse_chart", CHART.as_bytes()),
        ("pulse_chart", OLD_CHART.as_bytes()),
        ("pulse_chart", include_bytes!("../../tests/released/second/every.chart")),
        ("sound_file", WAV),
        ("tiled_map", &map_files),
        ("tiled_map", &stored_map),
        ("room_request", requests.as_bytes()),
        ("room_notice", notices.as_bytes()),
    ];
    for (index, (target, bytes)) in seeds.into_iter().enumerate() {
        fs::create_dir_all(format!("corpus/{target}"))?;
        fs::write(format!("corpus/{target}/seed-{index}"), bytes)?;
    }
    // A sample of each format takes the fuzzer past its signature, and into its decoder.
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../media/tests/files"))? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        let target = match path.extension() {
            Some(ending) if ending == "jpg" => "image",
            Some(_) => "sound_file",
            None => continue,
        };
        fs::copy(path, Path::new("corpus").join(target).join(name))?;
    }
    Ok(())
}

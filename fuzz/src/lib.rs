//! What the targets share. Under libFuzzer every panic is a find, even one that the replay library
//! would have turned into a verdict.

use std::io::Cursor;

use dacapo_airspace::Airspace2;
use dacapo_fountain::Fountain;
use dacapo_media::{Canvas, Renderer, mixer};
use dacapo_orbit::Orbit2;
use dacapo_pulse::Pulse2;
use dacapo_replay::{Driver, Fault, Info, Playback, RandomInput, Verdict, VerifyOptions, verify};
use dacapo_sim::{AnyGame, Picture, Run, Setup, Source, Tick, View};
use dacapo_tanks::Tanks2;
use dacapo_tumble::Tumble;

pub const GAMES: &[AnyGame] = &[
    AnyGame::of::<Pulse2>(),
    AnyGame::of::<Tanks2>(),
    AnyGame::of::<Fountain>(),
    AnyGame::of::<Airspace2>(),
    AnyGame::of::<Orbit2>(),
    AnyGame::of::<Tumble>(),
];

/// A short chart with every kind of attack.
pub const CHART: &str = "rules 2\nlayer none.ogg\nbpm 240\nlives 2\n0 section\n0 palette\n0 say hello\n\
    0 boss\n0 turret life=9 rate=4 count=3 split=3\n0 flower from=boss curve=9 petals=3\n1 wave\n1 beam\n1 ring\n\
    1 blast\n1 shape\n1 squeeze\n2 section mood=chorus\n2 bar 3\n2 shock\n2 well\n3 pitch 2";
/// The same for rules 1.
pub const OLD_CHART: &str =
    "layer none.ogg\nbpm 240\n0 turret life=9 rate=4 count=3\n1 wave\n2 shock\n2 well\n3 pitch 2";

thread_local! {
    /// A run of each game, at tick 0.
    pub static MODELS: [Box<dyn Run>; 6] = models();
    /// The same under rules 1, for the games that have had others since.
    pub static OLD_MODELS: Vec<Box<dyn Run>> = GAMES[..5].iter().map(|game| game.start(setup(game, 1)).unwrap()).collect();
}

pub fn models() -> [Box<dyn Run>; 6] {
    let with = |game: &AnyGame, name, value| {
        let setup = Setup::new(game.about()).with_option(game.about(), name, value);
        game.start(setup.unwrap()).unwrap()
    };
    [
        start(&GAMES[0], "a", CHART.as_bytes()).unwrap(),
        with(&GAMES[1], "density", "3"),
        with(&GAMES[2], "cap", "9"),
        with(&GAMES[3], "waves", "2"),
        with(&GAMES[4], "level", "5"),
        with(&GAMES[5], "wins", "1"),
    ]
}

pub fn setup(game: &AnyGame, rules: u16) -> Setup {
    Setup::new(game.about()).with_rules(game.about(), rules)
}

/// A file is played by the rules that it was written for, so its first row leads to either reader.
pub fn start(game: &AnyGame, name: &str, bytes: &[u8]) -> Option<Box<dyn Run>> {
    let mut source = Source::new(name, bytes);
    let setup = game.setup_for_file(&source, Setup::new(game.about()));
    game.start_file(&mut source, setup).ok()
}

/// Whatever was accepted must step, restore, draw and sound. It returns a broken invariant: content
/// may never lead to one, but a made-up state can be one step from it.
pub fn exercise(run: &mut dyn Run, ticks: u32) -> Result<(), Fault> {
    let mut random = RandomInput::new(0);
    for _ in 0..ticks {
        random.full_turn(run)?.unwrap_or_default().apply(run)?;
    }
    let mut snapshot = dacapo_sim::Snapshot::new();
    run.save(&mut snapshot);
    assert_eq!(run.fork(snapshot.bytes()).unwrap().hash(), snapshot.hash());

    thread_local!(static RENDERER: std::cell::RefCell<Renderer> = Default::default());
    let mut picture = Picture::new(run.game().about().size);
    let mut view = View::default();
    view.ticks_since_end = if run.outcome().is_over() { 40 } else { 0 };
    run.draw(view, &mut picture);
    RENDERER.with_borrow_mut(|renderer| renderer.render(&picture, &mut Canvas::new(24, 24)));

    let (mut desk, mut mixer) = mixer();
    desk.declare(&run.soundscape(view), 0.0);
    run.cues().iter().for_each(|&cue| desk.cue(cue));
    let mut frames = [[0.0; 2]; 128];
    mixer.render(&mut frames, 48_000);
    assert!(frames.as_flattened().iter().all(|sample| sample.abs() < 1.0));
    Ok(())
}

/// Every way in which a replay is read.
pub fn read_replay(file: &[u8]) {
    let mut options = VerifyOptions::default();
    options.max_ticks = Some(Tick(2000));
    assert_ne!(verify(file, GAMES, &options).verdict(), Verdict::Crashed);
    drop(Info::read(file));
    if let Ok(mut playback) = Playback::open(Cursor::new(file), GAMES) {
        for tick in [700, 10, 610] {
            drop(playback.seek(Tick(tick)));
        }
    }
}

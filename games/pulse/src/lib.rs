//! `pulse`, a rhythm bullet hell. A song's verses and choruses become patterns of shots, beams and
//! shapes in an arena. Survive to the end of the song.
//!
//! [`Pulse2`] is the game. [`Pulse`] is its first rules, which old replays and charts are played by.

#![deny(clippy::float_arithmetic)]

mod arrange;
mod bot;
mod chart;
mod clock;
mod draw;
mod hazard;
mod limits;
mod load;
mod midi;
mod options;
mod rules1;
mod score;
mod ship;
mod songs;
mod sound;
mod sparks;
mod stage;
mod state;
mod systems;

pub use bot::Person;
pub use chart::classic::{Pattern, Shock, Wave, Well};
pub use chart::content::Chart2;
pub use chart::rhythm::{Rhythm, Shot};
pub use chart::section::{Mood, Section};
pub use chart::tuning::Tuning;
use dacapo_sim::input::Rumble;
use dacapo_sim::{
    About, AnyGame, Asset, Bot, ContentError, Fact, Fx, Game, Invalid, Outcome, Picture, Setup,
    Soundscape, Source, System, Tween, View, Written,
};
pub use options::Difficulty;
use options::{DIFFICULTY, FROM, MODE, PITCH, SECTION};
pub use rules1::attack::{Attack, Plan, Turret};
pub use rules1::chart::Chart;
pub use rules1::state::Pulse;
use songs::{AFTERGLOW, CLOCKWORK, FIRST_STEPS, OVERDRIVE};
pub use state::Pulse2;

/// The game as a value. A program that reads it need not compile the game again, as it would for `AnyGame::of`.
#[cfg(not(test))]
pub static GAME: AnyGame = AnyGame::of::<Pulse2>();

impl Game for Pulse2 {
    const ABOUT: About = About::new("pulse", 800, 800)
        .summary("Dodge a song. Any song.")
        .rules(2, 2)
        .rules_unnamed(1)
        .players(4)
        .options(&[DIFFICULTY, MODE, SECTION, PITCH, FROM])
        .controls(options::CONTROLS)
        .files(&[FIRST_STEPS, AFTERGLOW, CLOCKWORK, OVERDRIVE])
        .endings(load::ENDINGS);

    const EARLIER: Option<&'static AnyGame> = Some(&AnyGame::of::<Pulse>());

    type Content = Chart2;

    fn start(chart: &Chart2, setup: &Setup) -> Self {
        Self::new(chart, setup)
    }

    fn systems(&self) -> &'static [System<Self>] {
        if self.rewinding.is_some() { systems::REWINDING } else { systems::PLAYING }
    }

    fn draw(&self, chart: &Chart2, view: &View, picture: &mut Picture) {
        draw::draw(self, chart, view, picture);
    }

    fn tween(&mut self, before: &Self, fraction: Fx) {
        if self.clock.now <= before.clock.now {
            return;
        }
        let early = (self.clock.now - before.clock.now).0 * (Fx::ONE - fraction);
        self.bullets.iter_mut().for_each(|bullet| bullet.position -= bullet.velocity * early);
        self.clock.now.tween(&before.clock.now, fraction);
        self.clock.beat.tween(&before.clock.beat, fraction);
        self.bodies.tween(&before.bodies, fraction);
        self.sparks.tween(&before.sparks, fraction);
    }

    fn rumble(&self, _: &Chart2, player: u8) -> Rumble {
        let ship = self.ship(player).filter(|_| self.rewinding.is_none_or(|ticks| ticks < 20));
        ship.map_or(Rumble::default(), |(ship, _)| ship.rumble(&self.clock))
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(self.status, self.ships.values().iter().map(|ship| ship.score))
    }

    fn sound(&self, chart: &Chart2, view: &View, soundscape: &mut Soundscape) {
        soundscape.music = sound::music(self, chart, view);
    }

    fn rules_of_file(source: &Source<'_>) -> Option<u16> {
        if load::is_song(source) {
            None
        } else {
            source.named_rules().or(Self::ABOUT.rules_unnamed)
        }
    }

    fn read_content(source: &mut Source<'_>) -> Result<Chart2, ContentError> {
        arrange::chart_of(source)
    }

    fn write_content(chart: &Chart2) -> Option<Written> {
        chart.written()
    }

    fn validate(chart: &Chart2, setup: &Setup) -> Result<(), Invalid> {
        chart.validate()?;
        let asked = options::section(setup) + 1;
        let count = chart.sections().len().max(1);
        Invalid::when(
            asked > count,
            format_args!("section={asked} is past its last, which is {count}"),
        )?;
        options::check_from(setup, chart.end())
    }

    fn assets(chart: &Chart2) -> Vec<Asset> {
        chart.backing.music.assets().to_vec()
    }

    fn describe(chart: &Chart2) -> Vec<(&'static str, Fact)> {
        chart.facts()
    }

    fn invariants(&self, chart: &Chart2) -> Result<(), Invalid> {
        self.check(chart)
    }

    fn bot(player: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Dodger::new(player)))
    }
}

/// The lesson, `first-steps`.
impl Default for Chart2 {
    fn default() -> Self {
        let mut source = Source::new(FIRST_STEPS.name, FIRST_STEPS.bytes);
        source.set_built_in(&Pulse2::ABOUT);
        arrange::chart_of(&mut source).expect("the built-in chart is valid")
    }
}

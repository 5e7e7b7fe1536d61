//! The game as it was first released: one kind of bullet, and a level that is made a phrase at a time.
//! Its replays must verify for ever, so nothing here may change what it does.

mod arrange;
pub mod attack;
mod bot;
pub mod chart;
mod draw;
pub mod state;
mod systems;
mod text;

use chart::Chart;
use dacapo_sim::input::Rumble;
use dacapo_sim::{
    About, Asset, Beat, Bot, BuiltIn, ContentError, Fact, Fx, Game, Invalid, Outcome, Picture,
    Setup, Soundscape, Source, System, Tween, View, Written,
};
use state::Pulse;

use crate::songs::{AFTERGLOW, CLOCKWORK, OVERDRIVE};
use crate::{load, options};

const FIRST_STEPS: BuiltIn =
    BuiltIn::new("first-steps.chart", include_bytes!("../../songs/rules1/first-steps.chart"));

impl Game for Pulse {
    const ABOUT: About = About::new("pulse", 800, 800)
        .summary("Dodge a song. Any song.")
        .rules_unnamed(1)
        .players(4)
        .options(&[options::DIFFICULTY, options::PITCH, options::FROM])
        .controls(options::CONTROLS)
        .files(&[AFTERGLOW, CLOCKWORK, OVERDRIVE, FIRST_STEPS])
        .endings(load::ENDINGS);

    type Content = Chart;

    fn start(chart: &Chart, setup: &Setup) -> Self {
        Self::new(chart, setup)
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems::ALL
    }

    fn draw(&self, chart: &Chart, view: &View, picture: &mut Picture) {
        draw::draw(self, chart, view, picture);
    }

    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.clock.now.tween(&before.clock.now, fraction);
        self.clock.beat.tween(&before.clock.beat, fraction);
        self.bodies.tween(&before.bodies, fraction);
        self.bullets.tween(&before.bullets, fraction);
        self.sparks.tween(&before.sparks, fraction);
        for (_, threat, before) in self.threats.join_mut(&before.threats) {
            threat.angle.tween(&before.angle, fraction);
        }
    }

    fn rumble(&self, _: &Chart, player: u8) -> Rumble {
        self.ship(player).map_or(Rumble::default(), |(ship, _)| ship.rumble(&self.clock))
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(self.status, self.ships.values().iter().map(|ship| ship.score))
    }

    fn sound(&self, chart: &Chart, view: &View, soundscape: &mut Soundscape) {
        let ticks = view.ticks_since_end;
        soundscape.music = self.clock.music(&chart.music, chart.offset, self.status, ticks);
    }

    fn read_content(source: &mut Source<'_>) -> Result<Chart, ContentError> {
        arrange::chart_of(source)
    }

    fn write_content(chart: &Chart) -> Option<Written> {
        chart.backing().written("", |rows, difficulty| {
            chart.attacks(difficulty).iter().try_for_each(|attack| text::write_attack(rows, attack))
        })
    }

    fn validate(chart: &Chart, setup: &Setup) -> Result<(), Invalid> {
        chart.validate()?;
        options::check_from(setup, chart.end)
    }

    fn assets(chart: &Chart) -> Vec<Asset> {
        chart.music.assets().to_vec()
    }

    fn describe(chart: &Chart) -> Vec<(&'static str, Fact)> {
        chart
            .backing()
            .facts(chart.tempo.tempo_at(Beat::ZERO), chart.levels.each_ref().map(Vec::len))
    }

    fn invariants(&self, chart: &Chart) -> Result<(), Invalid> {
        self.check(chart)
    }

    fn bot(player: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Dodger::new(player)))
    }
}

/// The first built-in song.
impl Default for Chart {
    fn default() -> Self {
        arrange::chart_of(&mut Source::new(AFTERGLOW.name, AFTERGLOW.bytes))
            .expect("the built-in song is valid")
    }
}

//! `pulse`, a rhythm bullet hell. A song's notes raise turrets on the rim of an arena, and fire
//! their shots. Survive to the end of the song.

#![deny(clippy::float_arithmetic)]

mod arrange;
mod bot;
mod chart;
mod clock;
mod draw;
mod limits;
mod load;
mod midi;
mod options;
mod songs;
mod state;
mod systems;

pub use chart::{Attack, Chart, Pattern, Plan, Rhythm, Shock, Shot, Tuning, Turret, Wave, Well};
use dacapo_sim::input::Rumble;
use dacapo_sim::sound::Music;
use dacapo_sim::{
    About, Asset, Bot, Button, ContentError, Control, Fact, Fx, Game, Invalid, Outcome, Picture,
    Setup, Soundscape, Source, Status, System, Tween, View, Written,
};
pub use options::Difficulty;
use songs::FILES;
pub use state::Pulse;

/// After the run, the music takes this long to stop.
const FADE_TICKS: i64 = 50;

impl Game for Pulse {
    const ABOUT: About = About::new("pulse", 800, 800)
        .summary("Dodge a song. Any song.")
        .rules_unnamed(1)
        .players(4)
        .options(&[options::DIFFICULTY, options::PITCH, options::FROM])
        .controls(&[
            Control::directions("move"),
            Control { buttons: &[Button::A], action: "dash" },
            Control { buttons: &[Button::B], action: "focus" },
        ])
        .files(FILES)
        .endings(&[
            "mid", "midi", "kar", "rmi", "mp3", "m4a", "mp4", "aac", "ogg", "oga", "opus", "flac",
            "wav", "aif", "aiff", "chart",
        ]);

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
        let Some(ship) = self.ships.values().iter().find(|ship| ship.player == player) else {
            return Rumble::default();
        };
        let fading = |moment, millis| clock::afterglow(self.clock.since(moment), millis);
        Rumble::new(fading(ship.hit_at, 400), fading(ship.dashed_at, 120) / 2)
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(self.status, self.ships.values().iter().map(|ship| ship.score))
    }

    fn sound(&self, chart: &Chart, view: &View, soundscape: &mut Soundscape) {
        let after = Fx::ratio(view.ticks_since_end.into(), FADE_TICKS);
        let since_end = dacapo_sim::Tick(view.ticks_since_end).seconds().0;
        // A lost run winds down like a record whose motor is cut; a won one fades.
        let braking = if self.status == Status::Lost { after } else { Fx::ZERO };
        let played = since_end * self.clock.rate * (Fx::ONE - braking / 2);
        let position = self.clock.now + chart.offset + dacapo_sim::Seconds(played);
        soundscape.music = (after < Fx::ONE).then(|| {
            let music = Music::new(&chart.music, position);
            music.rate(self.clock.rate * (Fx::ONE - braking)).volume(Fx::ONE - after * after)
        });
    }

    fn read_content(source: &mut Source<'_>) -> Result<Chart, ContentError> {
        load::load(source)
    }

    fn write_content(chart: &Chart) -> Option<Written> {
        Some(chart.written())
    }

    fn validate(chart: &Chart, setup: &Setup) -> Result<(), Invalid> {
        chart.validate()?;
        let from = options::from(setup);
        let end = chart.end;
        Invalid::when(from >= end, format_args!("from={from} is not before its end, at beat {end}"))
    }

    fn assets(chart: &Chart) -> Vec<Asset> {
        chart.music.assets().to_vec()
    }

    fn describe(chart: &Chart) -> Vec<(&'static str, Fact)> {
        chart.facts()
    }

    fn invariants(&self, chart: &Chart) -> Result<(), Invalid> {
        self.check(chart)
    }

    fn bot(player: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Dodger::new(player)))
    }
}

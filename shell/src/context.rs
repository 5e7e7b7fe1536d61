//! `Context`: what every screen can use.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use dacapo_media::{Canvas, Desk, Letterbox, PadId, Renderer};
use dacapo_replay::Part;
use dacapo_sim::input::Rumble;
use dacapo_sim::picture::{Scaling, Size};
use dacapo_sim::sound::Sample;
use dacapo_sim::{About, Cue, Fx, Picture, Pointer, Run, Soundscape, View};

use crate::content::{Assets, Graphics, ListedSamples};
use crate::error::Result;
use crate::input::{Devices, Layout};
use crate::look::Look;
use crate::platform::Platform;
use crate::profile::Settings;

pub struct Context {
    pub platform: Platform,
    pub desk: Desk,
    pub settings: Settings,
    /// The host's time, at this update.
    pub now: Duration,
    /// While a signal is handled: how long after the screen's last tick it came.
    pub since_tick_s: f64,
    /// Where a file was last picked.
    pub last_folder: Option<PathBuf>,
    pub renderer: Renderer,
    /// What is in the renderer's atlas.
    pub graphics: Graphics,
    samples: ListedSamples,
    pub canvas: Canvas,
    /// That of the last picture.
    pub scaling: Scaling,
    pub devices: Devices,
    pub look: Look,
    pub can_fill_screen: bool,
    /// A web page cannot be quit, and picks files in a dialog of the browser's.
    pub is_in_page: bool,
    /// Whether the page has yet to open that dialog.
    pub wants_file: bool,
    /// Whether the display is a phone's, on which everything must be laid out larger.
    pub is_small: bool,
    /// Whether the player is using a touch screen.
    pub is_touched: bool,
    /// How far this frame is from the last tick to the next, if frames are drawn between ticks.
    pub fraction: Option<Fx>,
    /// What the host has yet to pass on to the gamepads.
    pub rumbles: BTreeMap<PadId, Rumble>,
}

impl Context {
    pub fn new(platform: Platform, settings: Settings, desk: Desk, size: Size) -> Self {
        let mut context = Self {
            platform,
            desk,
            settings,
            now: Duration::ZERO,
            since_tick_s: 0.0,
            last_folder: None,
            renderer: Renderer::new(),
            graphics: Graphics::default(),
            samples: ListedSamples::default(),
            canvas: Canvas::new(size.width, size.height),
            scaling: Scaling::Fit,
            devices: Devices::default(),
            look: Look::default(),
            can_fill_screen: false,
            is_in_page: false,
            wants_file: false,
            is_small: false,
            is_touched: false,
            fraction: None,
            rumbles: BTreeMap::new(),
        };
        context.apply_volume();
        context
    }

    /// Where the pointer is, in a picture of this size that fills the window.
    pub fn pointer(&self, size: Size) -> Pointer {
        let letterbox = Letterbox::scaled(size, self.scaling, self.canvas.size());
        self.devices.pointer.map(|(x, y)| letterbox.pointer(x, y)).unwrap_or_default()
    }

    /// What the keys and a gamepad do in a game.
    pub fn layout(&self, game: &About) -> Layout {
        Layout::new(game, &self.settings.bindings)
    }

    pub fn view(&self, ticks_since_end: u32) -> View {
        let mut view = View::default();
        view.ticks_since_end = ticks_since_end;
        view.reduce_flashing = self.settings.reduce_flashing;
        view
    }

    /// Replaces `picture` with a run's. A panic in the game's drawing is an error.
    pub fn draw_run(&self, run: &dyn Run, view: View, picture: &mut Picture) -> Result<()> {
        picture.set_metrics(self.renderer.metrics());
        Ok(Part::Draw.guard(run.tick(), || run.draw(view, picture))?)
    }

    /// Gives the renderer and the mixer what a run shows and plays.
    pub fn use_assets(&mut self, assets: Assets) {
        self.samples = assets.sounds.give_to(&mut self.desk);
        if let Some((graphics, atlas)) = assets.atlas {
            self.renderer.set_atlas(atlas);
            self.graphics = graphics;
        }
    }

    /// Plays the sounds that a step has set off.
    pub fn play_sounds(&mut self, cues: &[Cue], samples: &[Sample]) {
        self.samples.check(samples.iter().copied(), &self.platform);
        cues.iter().for_each(|&cue| self.desk.cue(cue));
        samples.iter().for_each(|&sample| self.desk.play(sample));
    }

    /// Says what is to be sounding at a time on the sound device's clock.
    pub fn declare(&mut self, soundscape: &Soundscape, at_s: f64) {
        self.samples.check(soundscape.loops.iter().map(|it| it.sample), &self.platform);
        self.desk.declare(soundscape, at_s);
    }

    pub fn apply_volume(&mut self) {
        // The ear hears the square as even steps.
        let gain = |percent: i64| (percent as f32 / 100.0).powi(2);
        self.desk.set_volume(gain(self.settings.volume));
        self.desk.set_balance(gain(self.settings.music_volume), gain(self.settings.effects_volume));
    }

    pub fn toggle_fullscreen(&mut self) {
        if self.can_fill_screen {
            self.settings.fullscreen ^= true;
            self.store(&["fullscreen"], Some(self.settings.fullscreen.into()));
        }
    }

    /// Writes a setting to its file. If that fails, it still holds until the app ends.
    pub fn store(&self, path: &[&str], value: Option<toml_edit::Value>) {
        if let Err(error) = self.settings.store(path, value, &self.platform) {
            self.platform.warn(format!("the setting is not kept: {error}"));
        }
    }
}

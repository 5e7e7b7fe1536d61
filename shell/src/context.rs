//! `Context`: what every screen can use.

use std::path::PathBuf;
use std::time::Duration;

use dacapo_media::{Canvas, Desk, Letterbox, Renderer};
use dacapo_sim::picture::{Size, Sprite};
use dacapo_sim::{Pointer, View};

use crate::content::Assets;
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
    /// Those in the renderer's atlas.
    pub sprites: Vec<Sprite>,
    pub canvas: Canvas,
    /// In the canvas's pixels.
    pub pointer: Option<(i32, i32)>,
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
            sprites: Vec::new(),
            canvas: Canvas::new(size.width, size.height),
            pointer: None,
        };
        context.apply_volume();
        context
    }

    /// Where the pointer is, in a picture of this size that fills the window.
    pub fn pointer(&self, size: Size) -> Pointer {
        let letterbox = Letterbox::fit(size, self.canvas.size());
        self.pointer.map(|(x, y)| letterbox.pointer(x, y)).unwrap_or_default()
    }

    pub fn view(&self, ticks_since_end: u32) -> View {
        let mut view = View::default();
        view.ticks_since_end = ticks_since_end;
        view.reduce_flashing = self.settings.reduce_flashing;
        view
    }

    /// Gives the renderer and the mixer what a run shows and plays.
    pub fn use_assets(&mut self, assets: Assets) {
        self.desk.set_sound_files(assets.sound_files);
        if let Some((sprites, atlas)) = assets.atlas {
            self.renderer.set_atlas(atlas);
            self.sprites = sprites;
        }
    }

    pub fn apply_volume(&mut self) {
        // The ear hears the square as even steps.
        self.desk.set_volume((self.settings.volume as f32 / 100.0).powi(2));
    }

    /// Writes a setting to its file. If that fails, it still holds until the app ends.
    pub fn store(&self, key: &str, value: impl Into<toml_edit::Value>) {
        if let Err(error) = self.settings.store(key, value, &self.platform) {
            self.platform.warn(format!("the setting is not kept: {error}"));
        }
    }
}

//! `Player`: an `App`, as the page's script calls it.

mod input;
mod opening;

use std::time::Duration;

use dacapo_media::{Frame, Mixer, PadId};
use dacapo_shell::internal::{Settings, TouchControl};
use dacapo_shell::{App, Notice, Platform, Theme};
use dacapo_sim::picture::{Scaling, Shape, Size};
use dacapo_sim::{AnyGame, Color, Fx};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::browser;
use crate::files::{PROFILE, PageFiles, key_of};
use crate::keys::Keyboard;
use crate::pads::Pads;
use crate::resolution::Resolution;
use crate::site::Site;

/// The browser says when a frame is due, so the app is told of a display that is faster than any.
const FRAME_INTERVAL: Duration = Duration::from_millis(2);
/// Loading, seeking and verifying get this much of each frame.
const WORK_MS: f64 = 7.0;
/// A canvas with a side below this many CSS pixels is on a phone.
const SMALL_SIDE: f64 = 500.0;

#[wasm_bindgen]
pub struct Player {
    app: App,
    platform: Platform,
    games: Vec<AnyGame>,
    /// That of the rooms which links lead to.
    room_server: String,
    mixer: Mixer,
    keyboard: Keyboard,
    pads: Pads,
    resolution: Resolution,
    /// That of the next picture's pixels.
    size: (u16, u16),
    /// In shares of that size.
    pointer: Option<[f64; 2]>,
    has_new_picture: bool,
    rgba: Vec<[u8; 4]>,
    /// Those that the page has been told of.
    touch_controls: Vec<TouchControl>,
}

#[wasm_bindgen]
impl Player {
    /// Opens the first screen. The player's files must have been loaded. `folder` is the page's own.
    #[wasm_bindgen(constructor)]
    pub fn new(folder: String) -> Result<Player, JsError> {
        let Site { title, icon, games, look, first_game, room_server, open_rooms, .. } =
            Site::take()?;
        browser::set_title(title);
        icon.into_iter().for_each(browser::set_icon);
        let room_server = room_server.map_or(folder, String::from);
        let platform =
            open_rooms.into_iter().fold(platform(), |it, open| open(it, room_server.clone()));
        show_panics(platform.clone());
        // Nobody can mend the file in a browser, so the game must start without it.
        let settings = Settings::load(&platform).inspect_err(|error| browser::warn(&error.message));
        let mut app = App::with_settings(settings.unwrap_or_default(), platform.clone())?;
        app.set_look(look);
        set_colors(app.theme());
        app.set_frame_interval(Some(FRAME_INTERVAL));
        app.open_in_page(title, &games, first_game);
        Ok(Self {
            mixer: app.take_mixer().expect("a new app has its mixer"),
            app,
            platform,
            games,
            room_server,
            keyboard: Keyboard::default(),
            pads: Pads::default(),
            resolution: Resolution::new(),
            size: (1, 1),
            pointer: None,
            has_new_picture: false,
            rgba: Vec::new(),
            touch_controls: Vec::new(),
        })
    }

    /// The canvas's size is in the display's pixels, of which `ratio` make one of CSS's.
    #[wasm_bindgen(js_name = setDisplay)]
    pub fn set_display(&mut self, width: f64, height: f64, ratio: f64, is_touched: bool) {
        let size = self.resolution.size_for(width, height, self.pixel_art());
        if std::mem::replace(&mut self.size, size) != size
            && let Some([x, y]) = self.pointer.map(|shares| self.pixel_at(shares))
        {
            self.app.place_pointer(x, y);
        }
        self.app.resize(self.size.0, self.size.1);
        self.app.set_display(width.min(height) / ratio < SMALL_SIDE, is_touched);
    }

    /// Takes the ticks that are due, and does a part of any long work.
    pub fn update(&mut self, now_ms: f64) -> Result<(), JsError> {
        let now = time_of(now_ms);
        let deadline_ms = browser::now_ms() + WORK_MS;
        self.has_new_picture |= self.app.update(now)?;
        while self.app.is_busy() && browser::now_ms() < deadline_ms {
            self.has_new_picture |= self.app.update(now)?;
        }
        for (PadId(index), rumble) in self.app.take_rumbles() {
            let share = |strength: Fx| (strength * 255).round() as f32 / 255.0;
            browser::rumble(index, share(rumble.heavy), share(rumble.light));
        }
        Ok(())
    }

    /// Shows the last update's picture, if that is new.
    pub fn paint(&mut self) {
        if !std::mem::take(&mut self.has_new_picture) {
            return;
        }
        let begun_ms = browser::now_ms();
        let canvas = self.app.pixels();
        self.rgba.clear();
        self.rgba.extend(canvas.pixels().iter().map(|&pixel| (pixel << 8 | 0xff).to_be_bytes()));
        let (width, height) = self.size;
        browser::present(
            Clamped(self.rgba.as_flattened()),
            width,
            height,
            self.pixel_art().is_some(),
        );
        self.resolution.note(self.size, browser::now_ms() - begun_ms);
    }

    /// The next sound, left and right in turn. With the time at which it will be heard, it paces the game.
    pub fn mix(&mut self, frames: usize, rate: u32, heard_at_ms: Option<f64>) -> Vec<f32> {
        heard_at_ms.into_iter().for_each(|at_ms| self.mixer.stamp(time_of(at_ms)));
        let mut frames: Vec<Frame> = vec![[0.0; 2]; frames];
        self.mixer.render(&mut frames, rate);
        frames.into_flattened()
    }

    /// The name of the `ScreenKind` that is showing.
    pub fn screen(&self) -> String {
        self.app.screen().map(|kind| format!("{kind:?}")).unwrap_or_default()
    }

    /// Each text in the picture.
    pub fn words(&self) -> Vec<String> {
        let picture = self.app.picture();
        let texts = picture.in_drawing_order().filter_map(|item| match &item.shape {
            Shape::Text { text, .. } => Some(picture.text_of(text)),
            _ => None,
        });
        texts.filter(|text| !text.is_empty()).map(String::from).collect()
    }
}

impl Player {
    /// The size of the picture, if that is scaled by whole numbers.
    fn pixel_art(&self) -> Option<Size> {
        let picture = self.app.picture();
        (picture.scaling() == Scaling::Whole).then(|| picture.size())
    }

    fn pixel_at(&self, [x, y]: [f64; 2]) -> [i32; 2] {
        [x * f64::from(self.size.0), y * f64::from(self.size.1)].map(|along| along.floor() as i32)
    }
}

fn set_colors(Theme { background, panel, raised, text, faint, accent, .. }: Theme) {
    let named = [
        ("background", background),
        ("panel", panel),
        ("raised", raised),
        ("text", text),
        ("faint", faint),
        ("accent", accent),
    ];
    for (name, Color { r, g, b, .. }) in named {
        browser::set_color(name, &format!("rgb({r} {g} {b})"));
    }
}

fn platform() -> Platform {
    let log = |notice| {
        if let Notice::Warning(line) = notice {
            browser::warn(&line);
        }
    };
    Platform::new(PageFiles)
        .with_folders(PROFILE, PROFILE)
        .with_notices(log)
        .with_random(|| (browser::random() * (1_u64 << 53) as f64) as u64)
        .with_dates(|since_1970| browser::date_for_player(since_1970.as_millis() as f64))
}

/// A panic ends the program, so this is the last chance to finish the replay that leads to it.
fn show_panics(platform: Platform) {
    std::panic::set_hook(Box::new(move |panic| {
        let replay = platform.end_replay_after_panic();
        browser::show_crash(&panic.to_string(), replay.map(|path| key_of(&path)));
    }));
}

fn time_of(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1000.0).unwrap_or_default()
}

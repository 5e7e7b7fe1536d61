//! Finds how late sound is heard, as the player taps along to a click.

use dacapo_media::Key;
use dacapo_sim::picture::{Size, TextStyle};
use dacapo_sim::song::{DRUM_CHANNEL, Message, Note, SongEvent};
use dacapo_sim::sound::{Music, Track};
use dacapo_sim::{Seconds, Song, Soundscape, TICKS_PER_SECOND, Tick, fx, vec2};

use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, Signal};
use crate::profile::Settings;
use crate::screen::{Next, Screen, ScreenKind};
use crate::widgets::{PAGE, Ui};
use crate::words::shown;

/// The size of a window for it alone.
pub const CALIBRATION_SIZE: Size = PAGE;

/// A tap belongs to the nearest click, so this finds latencies from -200 to 550 ms.
const BEAT_MS: i64 = 750;
const EARLY_MS_MAX: i64 = 200;
/// The click runs for ten minutes.
const BEATS: i32 = 800;
/// The answer is the median of the last taps, once there are this many.
const TAPS: usize = 12;
const WOOD_BLOCK: u8 = 76;

pub struct Calibration {
    clicks: Track,
    tick: Tick,
    /// How long after its click each tap came, with the stored latency taken out of account.
    taps_ms: Vec<i64>,
}

impl Calibration {
    pub fn new() -> Self {
        let note = Note { key: WOOD_BLOCK, velocity: 127, length: Seconds::millis(50) };
        let click = |beat| SongEvent {
            at: Seconds::millis(beat * BEAT_MS as i32),
            channel: DRUM_CHANNEL,
            message: Message::Note(note),
        };
        let clicks = Song::new((1..=BEATS).map(click).collect()).expect("the clicks are in range");
        Self { clicks: Track::Song(clicks), tick: Tick::ZERO, taps_ms: Vec::new() }
    }

    fn tap(&mut self, context: &Context) {
        let now_s = f64::from(self.tick.0) / f64::from(TICKS_PER_SECOND) + context.since_tick_s;
        // The click is already played early by the latency that is stored.
        let now_ms = (now_s * 1000.0).round() as i64 + context.settings.latency_ms;
        self.taps_ms.push((now_ms + EARLY_MS_MAX).rem_euclid(BEAT_MS) - EARLY_MS_MAX);
        if self.taps_ms.len() > TAPS {
            self.taps_ms.remove(0);
        }
    }

    fn latency_ms(&self) -> Option<i64> {
        let mut sorted = self.taps_ms.clone();
        sorted.sort_unstable();
        let middle = || (sorted[TAPS / 2 - 1] + sorted[TAPS / 2]) / 2;
        (sorted.len() == TAPS).then(|| middle().min(*Settings::LATENCY_MS.end()))
    }
}

impl Screen for Calibration {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Calibration
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        let command = match signal {
            Signal::Press(Key::Space | Key::Click) => Some(Command::Second),
            _ => signal.command(),
        };
        match (command, self.latency_ms()) {
            (Some(Command::Second), _) => self.tap(context),
            (Some(Command::Back), _) => return Ok(Next::Close),
            (Some(Command::Confirm), Some(latency_ms)) => {
                context.settings.store(
                    &["latency_ms"],
                    Some(latency_ms.into()),
                    &context.platform,
                )?;
                context.settings.latency_ms = latency_ms;
                let file = context.platform.folders.settings();
                context.platform.tell_saved(format!("{}: latency_ms = {latency_ms}", shown(&file)));
                return Ok(Next::Close);
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, _: &mut Context) -> Result<Next> {
        self.tick = self.tick + 1;
        Ok(Next::Stay)
    }

    /// Nothing here moves with the beat: the eye would lead the ear.
    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        let mut page = ui.begin_page(PAGE, context);
        ui.heading(&mut page, "Sound latency");
        let mut prompts = vec![ui.prompt_with_key("Space", Command::Second, "tap")];
        prompts.extend(self.latency_ms().map(|_| ui.prompt(&[Command::Confirm], "keep this")));
        prompts.push(ui.prompt(&[Command::Back], "back"));
        ui.footer(&mut page, &prompts);

        let Ui { picture, theme, .. } = ui;
        let middle = page.middle();
        picture.text(
            middle - vec2(0, 160),
            TextStyle::center(42),
            theme.text,
            "Tap along to the click",
        );
        let stored = format!("The latency is set to {} ms.", context.settings.latency_ms);
        picture.text(middle - vec2(0, 110), TextStyle::center(20), theme.faint, stored);

        let scale = page.inset(20, 0).column(750, 0);
        let place = |ms: i64| {
            scale.left_middle() + vec2(scale.width * (ms + EARLY_MS_MAX) as i32 / BEAT_MS as i32, 0)
        };
        picture.line(place(-EARLY_MS_MAX), place(BEAT_MS - EARLY_MS_MAX), fx(4), theme.raised);
        for ms in (-EARLY_MS_MAX..=500).step_by(100) {
            picture.text(place(ms) + vec2(0, 36), TextStyle::center(17).mono(), theme.faint, ms);
        }
        for &tap_ms in &self.taps_ms {
            picture.disc(place(tap_ms), fx(9), theme.accent.alpha(120));
        }
        let result = if let Some(latency_ms) = self.latency_ms() {
            let at = place(latency_ms);
            picture.line(at - vec2(0, 22), at + vec2(0, 22), fx(2), theme.text);
            format!("{latency_ms} ms")
        } else {
            format!("{} of {TAPS} taps", self.taps_ms.len())
        };
        picture.text(middle + vec2(0, 130), TextStyle::center(40), theme.text, result);
        Ok(())
    }

    fn soundscape(&self, _: &Context) -> Result<Soundscape> {
        let mut soundscape = Soundscape::default();
        soundscape.music = Some(Music::new(&self.clicks, self.tick.seconds()));
        Ok(soundscape)
    }
}

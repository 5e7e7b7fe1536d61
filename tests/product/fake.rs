//! A frontend whose clock, keys, frames and sound device a test decides.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use dacapo::media::{Canvas, Event, Frontend, FrontendError, Key, Mixer};
use dacapo::{AnyGame, Program};

use crate::sandbox::Sandbox;

const GAMES: &[AnyGame] = &[
    AnyGame::of::<dacapo_pulse::Pulse>(),
    AnyGame::of::<dacapo_orbit::Orbit>(),
    AnyGame::of::<dacapo_airspace::Airspace>(),
];
const RATE: u32 = 8000;
const BUFFER: usize = 160;
const BUFFER_S: f64 = BUFFER as f64 / RATE as f64;
/// From a callback until its first frame is heard.
const LATENCY_S: f64 = 0.03;

/// What is to happen. The window closes after the first frame at or past `end_s`.
pub struct Script {
    pub end_s: f64,
    pub events: VecDeque<(f64, Event)>,
    /// Files that are saved meanwhile, each at a time.
    pub saves: VecDeque<(f64, PathBuf, String)>,
    pub size: (u16, u16),
    /// How long a frame that begins at a time takes.
    pub frame_s: fn(f64) -> f64,
    /// How many of the device's seconds pass in one.
    pub device_speed: f64,
    /// What the device gives as the time at which a buffer will be heard. `None` is a stall.
    pub stamp_s: fn(f64) -> Option<f64>,
}

/// What the frontend saw.
#[derive(Default)]
pub struct Seen {
    /// Where in the music the listener was as the last frame was shown.
    pub music_s: Option<f64>,
    /// How often the music leapt.
    pub leaps: u32,
    pub last_frame: Vec<u32>,
}

struct Fake {
    script: Script,
    seen: Rc<RefCell<Seen>>,
    now_s: f64,
    is_closing: bool,
    mixer: Option<Mixer>,
    next_callback_s: f64,
}

impl Script {
    pub fn until(end_s: f64) -> Self {
        Self {
            end_s,
            events: VecDeque::new(),
            saves: VecDeque::new(),
            size: (16, 16),
            frame_s: |_| 0.0,
            device_speed: 1.0,
            stamp_s: Some,
        }
    }

    pub fn event(mut self, at_s: f64, event: Event) -> Self {
        self.events.push_back((at_s, event));
        self
    }

    /// A key that is down for no time at all.
    pub fn tap(self, at_s: f64, key: Key) -> Self {
        self.event(at_s, Event::Down(key)).event(at_s, Event::Up(key))
    }

    pub fn taps(self, at_s: f64, keys: &[Key]) -> Self {
        keys.iter().fold(self, |script, &key| script.tap(at_s, key))
    }

    /// Runs a command, in which `@name` is a file of the sandbox.
    pub fn run(self, sandbox: &Sandbox, line: &str) -> Seen {
        let seen = Rc::new(RefCell::new(Seen::default()));
        let mut fake = Some(Fake {
            script: self,
            seen: seen.clone(),
            now_s: 0.0,
            is_closing: false,
            mixer: None,
            next_callback_s: 0.0,
        });
        let program = Program::new("dacapo", GAMES)
            .home(sandbox.path("home"))
            .frontend(move |_, _| Ok(Box::new(fake.take().unwrap())));
        let argument =
            |word: &str| word.strip_prefix('@').map_or(word.into(), |name| sandbox.path(name));
        assert_eq!(program.run(line.split_whitespace().map(argument)), ExitCode::SUCCESS);
        seen.take()
    }
}

impl Fake {
    fn pass(&mut self, seconds: f64) {
        self.now_s += seconds;
        while let Some(mixer) = self.mixer.as_mut().filter(|_| self.next_callback_s <= self.now_s) {
            if let Some(stamp_s) = (self.script.stamp_s)(self.next_callback_s + LATENCY_S) {
                let before_s = mixer.music_position_s();
                mixer.stamp(Duration::from_secs_f64(stamp_s));
                mixer.render(&mut [[0.0; 2]; BUFFER], RATE);
                let moved_s =
                    before_s.zip(mixer.music_position_s()).map(|(before, after)| after - before);
                self.seen.borrow_mut().leaps +=
                    u32::from(moved_s.is_some_and(|it| (it - BUFFER_S).abs() > 0.001));
            }
            self.next_callback_s += BUFFER_S / self.script.device_speed;
        }
    }
}

impl Frontend for Fake {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(self.now_s)
    }

    fn sleep(&mut self, duration: Duration) {
        self.pass(duration.as_secs_f64());
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        while let Some((_, event)) = self.script.events.pop_front_if(|event| event.0 <= self.now_s)
        {
            self.mixer.take_if(|_| event == Event::SpeakerLost);
            events.push(event);
        }
        if let Some((_, path, text)) = self.script.saves.pop_front_if(|it| it.0 <= self.now_s) {
            std::fs::write(path, text).unwrap();
        }
        events.extend(self.is_closing.then_some(Event::Closed));
    }

    fn size(&self) -> (u16, u16) {
        self.script.size
    }

    fn present(&mut self, canvas: &Canvas) -> Result<(), FrontendError> {
        self.is_closing = self.now_s >= self.script.end_s;
        if self.is_closing {
            let unheard_s =
                (self.next_callback_s + LATENCY_S - self.now_s) * self.script.device_speed;
            let mut seen = self.seen.borrow_mut();
            seen.music_s =
                self.mixer.as_ref().and_then(Mixer::music_position_s).map(|it| it - unheard_s);
            seen.last_frame = canvas.pixels().into();
        } else {
            self.pass((self.script.frame_s)(self.now_s));
        }
        Ok(())
    }

    fn open_speaker(&mut self, mixer: Mixer) -> Result<(), FrontendError> {
        self.mixer = Some(mixer);
        Ok(())
    }
}

//! `Devices`: what is held on the keyboard and the gamepads, and the signals that an event gives.

use std::collections::BTreeSet;
use std::time::Duration;

use dacapo_media::{Event, PadId};
use dacapo_sim::input::{Key, Pad};

use super::signal::Signal;

/// A control is pressed from the first of these levels, until it falls below the second.
pub const PRESS_LEVEL: u8 = 128;
const RELEASE_LEVEL: u8 = 96;
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct Devices {
    keys_down: BTreeSet<Key>,
    controls_down: BTreeSet<(PadId, Pad)>,
    /// The control that was pressed last, and when it next repeats.
    repeating: Option<(PadId, Pad, Duration)>,
    /// In the canvas's pixels.
    pub pointer: Option<(i32, i32)>,
    /// When the pointer last moved.
    pub pointer_moved: Option<Duration>,
    /// The gamepad that was used last, unless a key has been since.
    pub pad_in_use: Option<PadId>,
}

impl Devices {
    pub fn holds(&self, key: Key) -> bool {
        self.keys_down.contains(&key)
    }

    pub fn signals_of(&mut self, event: Event, now: Duration) -> Vec<Signal> {
        match event {
            Event::Down(key) if self.keys_down.insert(key) => {
                self.pad_in_use = None;
                vec![Signal::Press(key)]
            }
            Event::Down(key) => vec![Signal::Repeat(key)],
            Event::Up(key) if self.keys_down.remove(&key) => vec![Signal::Release(key)],
            Event::Typed(letter) if !letter.is_control() => vec![Signal::Typed(letter)],
            // The first only says where the pointer was lying.
            Event::Pointer(x, y) if self.pointer.replace((x, y)).is_some() => {
                self.pointer_moved = Some(now);
                vec![Signal::Move]
            }
            Event::Scroll(steps) => {
                let key = if steps < 0 { Key::WheelUp } else { Key::WheelDown };
                vec![Signal::Scroll(steps), Signal::Press(key), Signal::Release(key)]
            }
            Event::FocusLost => {
                let releases = std::mem::take(&mut self.keys_down).into_iter().map(Signal::Release);
                releases.chain([Signal::Blur]).collect()
            }
            Event::Pad(pad, control, level) => self.tilt(pad, control, level, now),
            Event::PadLost(pad) => {
                self.pad_in_use.take_if(|it| *it == pad);
                let rests = Pad::ALL.iter().flat_map(|&control| self.tilt(pad, control, 0, now));
                rests.chain([Signal::PadLost(pad)]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Gamepads do not repeat by themselves, as keyboards do.
    pub fn repeat(&mut self, now: Duration) -> Option<Signal> {
        let (_, control, due) = self.repeating.as_mut().filter(|it| it.2 <= now)?;
        *due = now + REPEAT_INTERVAL;
        Some(Signal::PadRepeat(*control))
    }

    fn tilt(&mut self, pad: PadId, control: Pad, level: u8, now: Duration) -> Vec<Signal> {
        let mut signals = vec![Signal::Tilt(pad, control, level)];
        if level >= PRESS_LEVEL && self.controls_down.insert((pad, control)) {
            self.pad_in_use = Some(pad);
            self.repeating = Some((pad, control, now + REPEAT_DELAY));
            signals.push(Signal::PadPress(pad, control));
        } else if level < RELEASE_LEVEL && self.controls_down.remove(&(pad, control)) {
            self.repeating.take_if(|it| (it.0, it.1) == (pad, control));
        }
        signals
    }
}

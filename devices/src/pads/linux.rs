//! Gamepads on Linux, read from `/dev/input`.

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{fs, io, thread};

use dacapo_media::{Event, Pad, PadId};
use evdevil::event::{EventKind, Key, KeyState, Syn};
use evdevil::{Evdev, ff};

use super::RUMBLE_MS;
use super::layout::Layout;

const FOLDER: &str = "/dev/input";
const LOOK_INTERVAL: Duration = Duration::from_millis(500);

pub struct Pads {
    /// To open and close a device takes several frames, so a thread looks for them.
    found: Receiver<Gamepad>,
    /// That thread ends when this is dropped.
    _stopper: Sender<()>,
    plugged: Vec<(PadId, Gamepad)>,
    next_id: u32,
}

struct Gamepad {
    path: PathBuf,
    device: Evdev,
    layout: Layout,
    effect: Option<ff::EffectId>,
}

impl Pads {
    pub fn open() -> Self {
        let (finder, found) = mpsc::channel();
        let (stopper, stop) = mpsc::channel();
        // With no thread to be had, there are no pads.
        let _ = thread::Builder::new().name("gamepads".into()).spawn(move || look(&finder, &stop));
        Self { found, _stopper: stopper, plugged: Vec::new(), next_id: 0 }
    }

    pub fn poll(&mut self, events: &mut Vec<Event>) {
        self.plugged.retain(|(id, pad)| {
            let is_there =
                pad.read(|control, level| events.push(Event::Pad(*id, control, level))).is_ok();
            events.extend((!is_there).then_some(Event::PadLost(*id)));
            is_there
        });
        for pad in self.found.try_iter() {
            if self.plugged.iter().all(|(_, other)| other.path != pad.path) {
                self.plugged.push((PadId(self.next_id), pad));
                self.next_id += 1;
            }
        }
    }

    pub fn rumble(&mut self, id: PadId, strengths: [u16; 2]) {
        if let Some((_, pad)) = self.plugged.iter_mut().find(|it| it.0 == id) {
            // Not every pad has motors.
            let _ = pad.rumble(strengths);
        }
    }
}

/// A device is tried again whenever its file changes, since it may be readable only after a moment.
fn look(finder: &Sender<Gamepad>, stop: &Receiver<()>) {
    let mut tried = BTreeSet::new();
    loop {
        let files = fs::read_dir(FOLDER).into_iter().flatten().flatten();
        let devices =
            files.filter(|file| file.file_name().as_encoded_bytes().starts_with(b"event"));
        let present: BTreeSet<_> = devices
            .filter_map(|file| {
                file.metadata().ok().map(|it| (file.path(), it.ctime(), it.ctime_nsec()))
            })
            .collect();
        for pad in present.difference(&tried).filter_map(|(path, ..)| Gamepad::open(path)) {
            // If this fails, it is time to stop.
            let _ = finder.send(pad);
        }
        tried = present;
        if stop.recv_timeout(LOOK_INTERVAL) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

impl Gamepad {
    /// `None` for a device that is no gamepad, or is not ours to read.
    fn open(path: &Path) -> Option<Self> {
        let device = Evdev::open(path).ok()?;
        if !device.supported_keys().ok()?.contains(Key::BTN_SOUTH) {
            return None;
        }
        device.set_nonblocking(true).ok()?;
        let range = |axis| device.abs_info(axis).ok().map(|it| (axis, it.minimum(), it.maximum()));
        let axes = device.supported_abs_axes().ok()?.into_iter().filter_map(range).collect();
        let layout = Layout::new(device.input_id().ok()?.vendor(), axes);
        Some(Self { path: path.into(), device, layout, effect: None })
    }

    /// Tells of each change since the last call. It fails once the pad is unplugged.
    fn read(&self, mut tell: impl FnMut(Pad, u8)) -> io::Result<()> {
        let mut has_lost_events = false;
        for event in self.device.raw_events() {
            let changes = match event?.kind() {
                EventKind::Key(event) => {
                    self.button(event.key(), event.state() != KeyState::RELEASED)
                }
                EventKind::Abs(event) => self.layout.axis(event.abs(), event.value()),
                EventKind::Syn(event) => {
                    has_lost_events |= event.syn() == Syn::DROPPED;
                    continue;
                }
                _ => continue,
            };
            changes.into_iter().for_each(|(control, level)| tell(control, level));
        }
        if has_lost_events {
            self.present_levels()?.into_iter().for_each(|(control, level)| tell(control, level));
        }
        Ok(())
    }

    fn present_levels(&self) -> io::Result<Vec<(Pad, u8)>> {
        let down = self.device.key_state()?;
        let keys = self.device.supported_keys()?.into_iter();
        let mut levels: Vec<_> =
            keys.flat_map(|key| self.button(key, down.contains(key))).collect();
        for axis in self.device.supported_abs_axes()? {
            levels.extend(self.layout.axis(axis, self.device.abs_info(axis)?.value()));
        }
        Ok(levels)
    }

    fn button(&self, key: Key, is_down: bool) -> Vec<(Pad, u8)> {
        let level = if is_down { u8::MAX } else { 0 };
        self.layout.button(key).map(|control| (control, level)).into_iter().collect()
    }

    fn rumble(&mut self, [heavy, light]: [u16; 2]) -> io::Result<()> {
        let effect = ff::Effect::from(ff::Rumble::new(heavy, light))
            .with_replay(ff::Replay::new(RUMBLE_MS, 0));
        let id =
            self.device.upload_ff_effect(self.effect.map_or(effect, |id| effect.with_id(id)))?;
        self.effect = Some(id);
        self.device.control_ff(id, heavy > 0 || light > 0)
    }
}

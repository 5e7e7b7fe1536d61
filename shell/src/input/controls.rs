//! `Controls`: from keys, gamepads and a touch screen to one input a tick for each player at this machine.

use std::collections::{BTreeMap, BTreeSet};

use dacapo_media::PadId;
use dacapo_net::internal::InputLatch;
use dacapo_sim::input::{ActionKind, ActionValue, FullInput, FullInputs, Key, Pad};
use dacapo_sim::{Button, PLAYERS_MAX, Pointer, Stick};

use super::bindings::Table;
use super::devices::PRESS_LEVEL;
use super::layout::{Layout, Target};
use super::seats::{Seat, Seats};
use super::signal::Signal;
use super::source::Source;
use super::stick;
use super::touch::TouchControl;

pub struct Controls {
    pub layout: Layout,
    pub seats: Seats,
    /// What a touch screen shows. It belongs to the first player.
    pub on_screen: Vec<TouchControl>,
    /// The way that each of those is pushed.
    touches: BTreeMap<usize, [i8; 2]>,
    /// What was held before the game began is not among these, and does nothing.
    keys_down: BTreeSet<Key>,
    levels: BTreeMap<(PadId, Pad), u8>,
    latches: [InputLatch; PLAYERS_MAX as usize],
}

impl Controls {
    pub fn new(layout: Layout, seats: Seats) -> Self {
        Self {
            on_screen: TouchControl::all_of(&layout.game),
            touches: BTreeMap::new(),
            layout,
            seats,
            keys_down: BTreeSet::new(),
            levels: BTreeMap::new(),
            latches: Default::default(),
        }
    }

    pub fn handle(&mut self, signal: Signal) {
        match signal {
            Signal::Press(key) => {
                self.keys_down.insert(key);
                for seat in &mut self.seats.0 {
                    let meaning =
                        seat.keys.and_then(|it| self.layout.meaning(it, Source::Key(key)));
                    seat.uses_keys |= meaning.is_some();
                }
            }
            Signal::Release(key) => _ = self.keys_down.remove(&key),
            Signal::Tilt(pad, control, level) => _ = self.levels.insert((pad, control), level),
            Signal::Touch { control, way } => _ = self.touches.insert(control, way),
            Signal::PadPress(pad, _) => {
                self.seats.admit(pad);
                let seats = self.seats.0.iter_mut();
                seats.filter(|seat| seat.pad == Some(pad)).for_each(|seat| seat.uses_keys = false);
            }
            Signal::PadLost(pad) => {
                self.levels.retain(|(owner, _), _| *owner != pad);
                self.seats.0.iter_mut().for_each(|seat| _ = seat.pad.take_if(|it| *it == pad));
            }
            _ => return,
        }
        self.update_latches();
    }

    /// Whether a signal is a press of some player's button.
    pub fn is_press_of(&self, button: Button, signal: Signal) -> bool {
        let means =
            |table, source| self.layout.meaning(table, source) == Some(Target::Button(button));
        match signal {
            Signal::Press(key) => self
                .seats
                .0
                .iter()
                .filter_map(|seat| seat.keys)
                .any(|it| means(it, Source::Key(key))),
            Signal::PadPress(_, control) => means(Table::Pad, Source::Pad(control)),
            _ => false,
        }
    }

    /// Lets go of everything, for when another screen has had the signals.
    pub fn release_all(&mut self) {
        self.keys_down.clear();
        self.levels.clear();
        self.touches.clear();
        self.latches = Default::default();
    }

    /// Lets go of the buttons that work a menu, so that the game does not get the press that closed one.
    pub fn release_buttons(&mut self) {
        self.levels.retain(|(_, control), _| !matches!(control, Pad::South | Pad::East));
        self.update_latches();
        self.forget_taps();
    }

    /// Drops the taps that are waiting. What is still held stays so.
    pub fn forget_taps(&mut self) {
        self.latches.iter_mut().for_each(InputLatch::forget_taps);
    }

    /// The next tick's inputs.
    pub fn take(&mut self, pointer: Pointer) -> FullInputs {
        let mut inputs = self.latches.each_mut().map(InputLatch::take);
        let owner = self.seats.0.iter().position(|seat| seat.keys.is_some_and(Table::is_first));
        inputs[owner.unwrap_or(0)].input.pointer = pointer;
        inputs
    }

    fn update_latches(&mut self) {
        for (place, seat) in self.seats.0.iter().enumerate() {
            let held = self.held_by(seat);
            self.latches[place].hold(held);
        }
    }

    fn held_by(&self, seat: &Seat) -> FullInput {
        let mut held = FullInput::default();
        let is_down = |&button: &Button| self.level(seat, Target::Button(button)) >= PRESS_LEVEL;
        held.input.buttons = Button::ALL.into_iter().filter(is_down).collect();
        if self.layout.is_stick_free() {
            let levels = Pad::LEFT_STICK.map(|way| self.level_of(seat, Source::Pad(way)));
            let ActionValue { x, y } = ActionValue::toward(stick::direction(levels));
            held.input.stick = Stick { x, y };
        }
        for (place, action) in self.layout.game.actions.iter().enumerate() {
            let level = |way| self.level(seat, Target::Way { action: place, way });
            held.actions.values_mut()[place] = match action.kind {
                ActionKind::Stick => ActionValue::toward(stick::direction([0, 1, 2, 3].map(level))),
                ActionKind::Axis => ActionValue::by(stick::axis([0, 1].map(level))),
                ActionKind::Trigger => ActionValue::by(stick::amount(level(0))),
                _ if level(0) >= PRESS_LEVEL => ActionValue::FULL,
                _ => ActionValue::REST,
            };
        }
        held
    }

    /// How far a player presses whatever is bound to a target.
    fn level(&self, seat: &Seat, target: Target) -> u8 {
        let tables = seat.keys.into_iter().chain([Table::Pad]);
        let sources = tables.flat_map(|table| self.layout.sources(table, target));
        let touches = self.touches.iter().filter(|_| std::ptr::eq(seat, &self.seats.0[0]));
        let touched = touches
            .filter_map(|(&place, &way)| Some(self.on_screen.get(place)?.level(target, way)));
        sources.map(|source| self.level_of(seat, source)).chain(touched).max().unwrap_or(0)
    }

    fn level_of(&self, seat: &Seat, source: Source) -> u8 {
        match source {
            Source::Key(key) if self.keys_down.contains(&key) => u8::MAX,
            Source::Key(_) => 0,
            Source::Pad(control) => {
                seat.pad.and_then(|pad| self.levels.get(&(pad, control))).copied().unwrap_or(0)
            }
        }
    }
}

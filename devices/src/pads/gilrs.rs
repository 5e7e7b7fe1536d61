//! Gamepads on Windows and macOS, through gilrs.

use std::collections::BTreeMap;

use dacapo_media::{Event, Pad, PadId};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};

use super::{RUMBLE_MS, halves, level};

pub struct Pads {
    /// `None` if the system's gamepads cannot be used.
    gilrs: Option<Gilrs>,
    /// An effect stops when it is dropped.
    effects: BTreeMap<PadId, Effect>,
}

impl Pads {
    pub fn open() -> Self {
        // The default filters would take off a dead zone of their own.
        Self {
            gilrs: GilrsBuilder::new().with_default_filters(false).build().ok(),
            effects: BTreeMap::new(),
        }
    }

    pub fn poll(&mut self, events: &mut Vec<Event>) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) =
            gilrs.next_event().filter_ev(&gilrs::ev::filter::axis_dpad_to_button, gilrs)
        {
            let id = id_of(event.id);
            let told = |(control, level)| Event::Pad(id, control, level);
            match event.event {
                EventType::ButtonChanged(button, pressed, _) => {
                    events
                        .extend(control_of(button).map(|control| told((control, level(pressed)))));
                }
                EventType::AxisChanged(axis, position, _) => {
                    events.extend(
                        controls_of(axis)
                            .into_iter()
                            .flat_map(|(less, more)| halves(less, more, position))
                            .map(told),
                    );
                }
                EventType::Disconnected => events.push(Event::PadLost(id)),
                _ => {}
            }
        }
    }

    pub fn rumble(&mut self, id: PadId, [heavy, light]: [u16; 2]) {
        self.effects.remove(&id);
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some(pad) = gilrs.gamepads().map(|it| it.0).find(|&it| id_of(it) == id) else { return };
        let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude: heavy }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: light }))
            .repeat(Repeat::For(Ticks::from_ms(RUMBLE_MS.into())))
            .gamepads(&[pad])
            .finish(gilrs);
        // Not every pad has motors.
        self.effects
            .extend(effect.ok().filter(|effect| effect.play().is_ok()).map(|effect| (id, effect)));
    }
}

fn id_of(pad: GamepadId) -> PadId {
    PadId(usize::from(pad) as u32)
}

fn control_of(button: Button) -> Option<Pad> {
    Some(match button {
        Button::South => Pad::South,
        Button::East => Pad::East,
        Button::West => Pad::West,
        Button::North => Pad::North,
        Button::LeftTrigger => Pad::LeftShoulder,
        Button::RightTrigger => Pad::RightShoulder,
        Button::LeftTrigger2 => Pad::LeftTrigger,
        Button::RightTrigger2 => Pad::RightTrigger,
        Button::Select => Pad::Select,
        Button::Start => Pad::Start,
        Button::LeftThumb => Pad::LeftStickClick,
        Button::RightThumb => Pad::RightStickClick,
        Button::DPadUp => Pad::Up,
        Button::DPadLeft => Pad::Left,
        Button::DPadDown => Pad::Down,
        Button::DPadRight => Pad::Right,
        _ => return None,
    })
}

/// The controls at an axis's two ends, the lesser first. In gilrs, up is more.
fn controls_of(axis: Axis) -> Option<(Pad, Pad)> {
    Some(match axis {
        Axis::LeftStickX => (Pad::LeftStickLeft, Pad::LeftStickRight),
        Axis::LeftStickY => (Pad::LeftStickDown, Pad::LeftStickUp),
        Axis::RightStickX => (Pad::RightStickLeft, Pad::RightStickRight),
        Axis::RightStickY => (Pad::RightStickDown, Pad::RightStickUp),
        _ => return None,
    })
}

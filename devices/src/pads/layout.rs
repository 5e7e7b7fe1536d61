//! What the codes of a Linux gamepad stand for.

use dacapo_media::Pad;
use evdevil::event::{Abs, Key};

use super::{halves, level};

/// These two makers' drivers put `BTN_NORTH` at the top. The rest follow the Xbox's, which has it on the left.
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

pub struct Layout {
    vendor: u16,
    /// Each axis, with its least and its greatest value.
    axes: Vec<(Abs, i32, i32)>,
}

impl Layout {
    pub fn new(vendor: u16, axes: Vec<(Abs, i32, i32)>) -> Self {
        Self { vendor, axes }
    }

    pub fn button(&self, key: Key) -> Option<Pad> {
        let is_by_position = [SONY, NINTENDO].contains(&self.vendor);
        Some(match key {
            Key::BTN_SOUTH => Pad::South,
            Key::BTN_EAST => Pad::East,
            Key::BTN_NORTH if is_by_position => Pad::North,
            Key::BTN_WEST if is_by_position => Pad::West,
            Key::BTN_NORTH => Pad::West,
            Key::BTN_WEST => Pad::North,
            Key::BTN_TL => Pad::LeftShoulder,
            Key::BTN_TR => Pad::RightShoulder,
            Key::BTN_TL2 if !self.has_analogue_triggers() => Pad::LeftTrigger,
            Key::BTN_TR2 if !self.has_analogue_triggers() => Pad::RightTrigger,
            Key::BTN_SELECT => Pad::Select,
            Key::BTN_START => Pad::Start,
            Key::BTN_THUMBL => Pad::LeftStickClick,
            Key::BTN_THUMBR => Pad::RightStickClick,
            Key::BTN_DPAD_UP | Key::BTN_TRIGGER_HAPPY3 => Pad::Up,
            Key::BTN_DPAD_DOWN | Key::BTN_TRIGGER_HAPPY4 => Pad::Down,
            Key::BTN_DPAD_LEFT | Key::BTN_TRIGGER_HAPPY1 => Pad::Left,
            Key::BTN_DPAD_RIGHT | Key::BTN_TRIGGER_HAPPY2 => Pad::Right,
            _ => return None,
        })
    }

    /// The controls that an axis stands for, each with its level.
    pub fn axis(&self, axis: Abs, value: i32) -> Vec<(Pad, u8)> {
        let Some(&(_, least, greatest)) = self.axes.iter().find(|it| it.0 == axis) else {
            return Vec::new();
        };
        let part = (value as f32 - least as f32) / (greatest as f32 - least as f32);
        let both = |less, more| halves(less, more, part * 2.0 - 1.0).to_vec();
        // Over Bluetooth, and on many cheap pads, the right stick is Z and RZ.
        let is_z_a_stick = !self.has(Abs::RX);
        match axis {
            Abs::X => both(Pad::LeftStickLeft, Pad::LeftStickRight),
            Abs::Y => both(Pad::LeftStickUp, Pad::LeftStickDown),
            Abs::RX => both(Pad::RightStickLeft, Pad::RightStickRight),
            Abs::RY => both(Pad::RightStickUp, Pad::RightStickDown),
            Abs::Z if is_z_a_stick => both(Pad::RightStickLeft, Pad::RightStickRight),
            Abs::RZ if is_z_a_stick => both(Pad::RightStickUp, Pad::RightStickDown),
            Abs::Z | Abs::BRAKE => vec![(Pad::LeftTrigger, level(part))],
            Abs::RZ | Abs::GAS => vec![(Pad::RightTrigger, level(part))],
            Abs::HAT0X => both(Pad::Left, Pad::Right),
            Abs::HAT0Y => both(Pad::Up, Pad::Down),
            _ => Vec::new(),
        }
    }

    fn has_analogue_triggers(&self) -> bool {
        self.has(Abs::GAS) || (self.has(Abs::RX) && self.has(Abs::RZ))
    }

    fn has(&self, axis: Abs) -> bool {
        self.axes.iter().any(|it| it.0 == axis)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn z_is_a_trigger_on_a_cable_and_a_stick_over_bluetooth() {
        let wired = Layout::new(0x045e, vec![(Abs::RX, -32_768, 32_767), (Abs::Z, 0, 255)]);
        assert_eq!(wired.axis(Abs::Z, 51), [(Pad::LeftTrigger, 51)]);
        assert_eq!(
            wired.axis(Abs::RX, -32_768),
            [(Pad::RightStickLeft, 255), (Pad::RightStickRight, 0)]
        );
        let wireless = Layout::new(0x045e, vec![(Abs::Z, 0, 65_535), (Abs::GAS, 0, 1023)]);
        assert_eq!(
            wireless.axis(Abs::Z, 32_768),
            [(Pad::RightStickLeft, 0), (Pad::RightStickRight, 0)]
        );
        assert_eq!(wireless.axis(Abs::GAS, 1023), [(Pad::RightTrigger, 255)]);
    }

    #[test]
    fn the_left_face_button_is_west_whoever_made_the_pad() {
        assert_eq!(Layout::new(0x045e, Vec::new()).button(Key::BTN_X), Some(Pad::West));
        assert_eq!(Layout::new(SONY, Vec::new()).button(Key::BTN_WEST), Some(Pad::West));
    }
}

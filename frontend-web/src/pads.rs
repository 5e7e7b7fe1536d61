//! From the Gamepad API's standard layout to a frontend's events.

use std::collections::BTreeMap;

use dacapo_media::{Event, Pad, PadId};

/// In the order of the standard layout.
const BUTTONS: [Pad; 16] = {
    use Pad::*;
    [
        South,
        East,
        West,
        North,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStickClick,
        RightStickClick,
        Up,
        Down,
        Left,
        Right,
    ]
};
/// For each of its axes, the way below 0 and the way above.
const AXES: [[Pad; 2]; 4] = [
    [Pad::LeftStickLeft, Pad::LeftStickRight],
    [Pad::LeftStickUp, Pad::LeftStickDown],
    [Pad::RightStickLeft, Pad::RightStickRight],
    [Pad::RightStickUp, Pad::RightStickDown],
];

/// A browser says only how its gamepads stand, so this keeps how they stood.
#[derive(Default)]
pub struct Pads(BTreeMap<(PadId, Pad), u8>);

impl Pads {
    pub fn changes(&mut self, pad: PadId, buttons: &[f32], axes: &[f32]) -> Vec<Event> {
        let buttons = BUTTONS.into_iter().zip(buttons.iter().copied());
        let ways =
            AXES.into_iter().zip(axes).flat_map(|([less, more], &at)| [(less, -at), (more, at)]);
        let change = |(control, share): (Pad, f32)| {
            let level = (share * 255.0).round() as u8;
            let before = self.0.insert((pad, control), level).unwrap_or(0);
            (level != before).then_some(Event::Pad(pad, control, level))
        };
        buttons.chain(ways).filter_map(change).collect()
    }

    pub fn lose(&mut self, pad: PadId) -> Event {
        self.0.retain(|(owner, _), _| *owner != pad);
        Event::PadLost(pad)
    }
}

#[test]
fn only_a_change_is_an_event_and_an_axis_is_two_ways() {
    let mut pads = Pads::default();
    let event = |control, level| Event::Pad(PadId(2), control, level);
    let first = pads.changes(PadId(2), &[1.0, 0.0], &[0.0, -0.5]);
    assert_eq!(first, [event(Pad::South, 255), event(Pad::LeftStickUp, 128)]);
    let second = pads.changes(PadId(2), &[1.0, 0.0], &[0.0, 1.0]);
    assert_eq!(second, [event(Pad::LeftStickUp, 0), event(Pad::LeftStickDown, 255)]);
}

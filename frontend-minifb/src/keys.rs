//! From minifb's keys to a frontend's.

use std::sync::mpsc::Sender;

use dacapo_media::{Event, Key};
use minifb::{InputCallback, Key as Raw};

/// Sends on each key as the window system reports it.
pub struct Forwarder(pub Sender<Event>);

impl InputCallback for Forwarder {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, raw: Raw, is_down: bool) {
        if let Some(key) = key_of(raw) {
            // The receiver goes only with the window.
            let _ = self.0.send(if is_down { Event::Down(key) } else { Event::Up(key) });
        }
    }
}

fn key_of(raw: Raw) -> Option<Key> {
    Some(match raw {
        Raw::Up => Key::Up,
        Raw::Down => Key::Down,
        Raw::Left => Key::Left,
        Raw::Right => Key::Right,
        Raw::Space => Key::Space,
        Raw::Enter | Raw::NumPadEnter => Key::Enter,
        Raw::Escape => Key::Escape,
        Raw::Tab => Key::Tab,
        Raw::Backspace => Key::Backspace,
        Raw::LeftShift | Raw::RightShift => Key::Shift,
        Raw::Home => Key::Home,
        Raw::End => Key::End,
        Raw::PageUp => Key::PageUp,
        Raw::PageDown => Key::PageDown,
        Raw::Comma => Key::Char(','),
        Raw::Period => Key::Char('.'),
        Raw::Minus | Raw::NumPadMinus => Key::Char('-'),
        Raw::Equal | Raw::NumPadPlus => Key::Char('+'),
        Raw::LeftBracket => Key::Char('['),
        Raw::RightBracket => Key::Char(']'),
        // minifb numbers the digits from 0 and the letters from 10, as base 36 does.
        _ => Key::Char(char::from_digit(raw as u32, 36)?),
    })
}

//! From minifb's keys to a frontend's.

use std::sync::mpsc::Sender;

use dacapo_media::{Event, Key};
use minifb::{InputCallback, Key as Raw};

/// Sends on each stroke as the window system reports it.
pub struct KeySender(pub Sender<Stroke>);

pub enum Stroke {
    /// A key, and whether it is down.
    Key(Raw, bool),
    Letter(char),
}

/// The keys that are down. Two of them may be one [`Key`], as the Shifts are, which is then down
/// until both are up.
#[derive(Default)]
pub struct Keyboard(Vec<Raw>);

/// A send cannot fail, since the receiver goes only with the window.
impl InputCallback for KeySender {
    fn add_char(&mut self, code: u32) {
        let _ = char::from_u32(code).map(|letter| self.0.send(Stroke::Letter(letter)));
    }

    fn set_key_state(&mut self, raw: Raw, is_down: bool) {
        let _ = self.0.send(Stroke::Key(raw, is_down));
    }
}

impl Keyboard {
    pub fn event(&mut self, raw: Raw, is_down: bool) -> Option<Event> {
        self.0.retain(|&held| held != raw);
        if is_down {
            self.0.push(raw);
            // On Windows, minifb keeps Alt+F4 from the system.
            let has_alt = self.0.contains(&Raw::LeftAlt) || self.0.contains(&Raw::RightAlt);
            return if raw == Raw::F4 && has_alt {
                Some(Event::Closed)
            } else {
                key_of(raw).map(Event::Down)
            };
        }
        let key = key_of(raw)?;
        self.0.iter().all(|&held| key_of(held) != Some(key)).then_some(Event::Up(key))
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
        Raw::LeftCtrl | Raw::RightCtrl => Key::Control,
        Raw::LeftAlt | Raw::RightAlt => Key::Alt,
        Raw::Delete => Key::Delete,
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
        Raw::Semicolon => Key::Char(';'),
        Raw::Apostrophe => Key::Char('\''),
        Raw::Slash => Key::Char('/'),
        _ if (Raw::F1..=Raw::F12).contains(&raw) => Key::Function(raw as u8 - Raw::F1 as u8 + 1),
        // minifb numbers the digits from 0 and the letters from 10, as base 36 does.
        _ => Key::Char(char::from_digit(raw as u32, 36)?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn events(keys: &[(Raw, bool)]) -> Vec<Event> {
        let mut keyboard = Keyboard::default();
        keys.iter().filter_map(|&(raw, is_down)| keyboard.event(raw, is_down)).collect()
    }

    #[test]
    fn a_key_that_two_share_is_down_until_both_are_up() {
        for (one, other, key) in [
            (Raw::LeftShift, Raw::RightShift, Key::Shift),
            (Raw::Enter, Raw::NumPadEnter, Key::Enter),
        ] {
            let presses = [(one, true), (other, true), (one, false), (other, false)];
            assert_eq!(events(&presses[..3]), [Event::Down(key); 2]);
            assert_eq!(events(&presses).last(), Some(&Event::Up(key)));
        }
    }

    #[test]
    fn macos_tells_of_both_shifts_whenever_one_moves() {
        assert_eq!(
            events(&[(Raw::LeftShift, true), (Raw::RightShift, false)]),
            [Event::Down(Key::Shift)]
        );
    }

    #[test]
    fn f4_closes_only_while_alt_is_down() {
        assert!(events(&[(Raw::LeftAlt, true), (Raw::F4, true)]).ends_with(&[Event::Closed]));
        let apart = events(&[(Raw::LeftAlt, true), (Raw::LeftAlt, false), (Raw::F4, true)]);
        assert!(apart.ends_with(&[Event::Down(Key::Function(4))]));
    }
}

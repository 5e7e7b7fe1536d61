//! From the places of keys, as a browser names them, to a frontend's keys.

use std::collections::BTreeMap;

use dacapo_media::{Event, Key};

/// The keys that are down, by their places. Two of them may be one [`Key`], as the Shifts are, which is
/// then down until both are up.
#[derive(Default)]
pub struct Keyboard(BTreeMap<String, Key>);

impl Keyboard {
    /// `None` for a key that is left to the browser.
    pub fn press(&mut self, code: &str) -> Option<Event> {
        let key = key_of(code)?;
        self.0.insert(code.into(), key);
        Some(Event::Down(key))
    }

    pub fn release(&mut self, code: &str) -> Option<Event> {
        let key = self.0.remove(code)?;
        self.0.values().all(|&held| held != key).then_some(Event::Up(key))
    }
}

/// The function keys are the browser's.
fn key_of(code: &str) -> Option<Key> {
    Some(match code {
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "Space" => Key::Space,
        "Enter" | "NumpadEnter" => Key::Enter,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "ShiftLeft" | "ShiftRight" => Key::Shift,
        "ControlLeft" | "ControlRight" => Key::Control,
        "AltLeft" | "AltRight" => Key::Alt,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "Comma" => Key::Char(','),
        "Period" => Key::Char('.'),
        "Minus" | "NumpadSubtract" => Key::Char('-'),
        "Equal" | "NumpadAdd" => Key::Char('+'),
        "BracketLeft" => Key::Char('['),
        "BracketRight" => Key::Char(']'),
        "Semicolon" => Key::Char(';'),
        "Quote" => Key::Char('\''),
        "Slash" => Key::Char('/'),
        _ => {
            let sign: char =
                code.strip_prefix("Key").or(code.strip_prefix("Digit"))?.parse().ok()?;
            Key::Char(sign.to_ascii_lowercase())
        }
    })
}

#[test]
fn shift_is_down_until_both_of_its_keys_are_up() {
    let mut keyboard = Keyboard::default();
    let pressed =
        ["ShiftLeft", "ShiftRight", "KeyW", "Digit7", "F5"].map(|code| keyboard.press(code));
    let keys =
        [Some(Key::Shift), Some(Key::Shift), Some(Key::Char('w')), Some(Key::Char('7')), None];
    assert_eq!(pressed, keys.map(|key| key.map(Event::Down)));
    assert_eq!(keyboard.release("ShiftLeft"), None);
    assert_eq!(keyboard.release("ShiftRight"), Some(Event::Up(Key::Shift)));
}

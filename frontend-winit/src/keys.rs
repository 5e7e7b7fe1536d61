//! From the places of keys to a frontend's keys.

use dacapo_media::{Event, Key};
use winit::keyboard::KeyCode;

/// The keys that are down. Two of them may be one [`Key`], as the Shifts are, which is then down
/// until both are up.
#[derive(Default)]
pub struct Keyboard(Vec<KeyCode>);

impl Keyboard {
    pub fn event(&mut self, code: KeyCode, is_down: bool) -> Option<Event> {
        let key = key_of(code)?;
        self.0.retain(|&held| held != code);
        if !is_down {
            return (!self.holds(key)).then_some(Event::Up(key));
        }
        self.0.push(code);
        // With no window manager, nobody else would close the window.
        Some(if code == KeyCode::F4 && self.holds(Key::Alt) {
            Event::Closed
        } else {
            Event::Down(key)
        })
    }

    fn holds(&self, key: Key) -> bool {
        self.0.iter().any(|&held| key_of(held) == Some(key))
    }
}

fn key_of(code: KeyCode) -> Option<Key> {
    use KeyCode::*;
    const LETTERS: [KeyCode; 26] = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO,
        KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ];
    const DIGITS: [KeyCode; 10] =
        [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    const FUNCTIONS: [KeyCode; 12] = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
    Some(match code {
        ArrowUp => Key::Up,
        ArrowDown => Key::Down,
        ArrowLeft => Key::Left,
        ArrowRight => Key::Right,
        Space => Key::Space,
        Enter | NumpadEnter => Key::Enter,
        Escape => Key::Escape,
        Tab => Key::Tab,
        Backspace => Key::Backspace,
        Delete => Key::Delete,
        ShiftLeft | ShiftRight => Key::Shift,
        ControlLeft | ControlRight => Key::Control,
        AltLeft | AltRight => Key::Alt,
        Home => Key::Home,
        End => Key::End,
        PageUp => Key::PageUp,
        PageDown => Key::PageDown,
        Comma => Key::Char(','),
        Period => Key::Char('.'),
        Minus | NumpadSubtract => Key::Char('-'),
        Equal | NumpadAdd => Key::Char('+'),
        BracketLeft => Key::Char('['),
        BracketRight => Key::Char(']'),
        Semicolon => Key::Char(';'),
        Quote => Key::Char('\''),
        Slash => Key::Char('/'),
        _ => {
            let signs = ('a'..)
                .zip(LETTERS)
                .chain(('0'..).zip(DIGITS))
                .map(|(sign, code)| (Key::Char(sign), code));
            let functions = (1..).map(Key::Function).zip(FUNCTIONS);
            signs.chain(functions).find(|it| it.1 == code)?.0
        }
    })
}

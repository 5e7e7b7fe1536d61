//! What the page tells a `Player` of its keys, pointer, gamepads and touch screen.

use dacapo_media::{Event, Key, PadId};
use wasm_bindgen::prelude::*;

use super::Player;
use crate::keys::Keyboard;
use crate::touch::OnScreen;

#[wasm_bindgen]
impl Player {
    /// Returns whether the game has such a key.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, code: &str) -> bool {
        self.keyboard.press(code).map(|event| self.app.event(event)).is_some()
    }

    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, code: &str) {
        self.keyboard.release(code).into_iter().for_each(|event| self.app.event(event));
    }

    pub fn typed(&mut self, letter: char) {
        self.app.event(Event::Typed(letter));
    }

    /// The place is in shares of the canvas's width and height.
    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&mut self, x: f64, y: f64) {
        self.pointer = Some([x, y]);
        let [x, y] = self.pixel_at([x, y]);
        self.app.event(Event::Pointer(x, y));
    }

    /// The button is numbered as in a `MouseEvent`.
    pub fn click(&mut self, button: usize, is_down: bool) {
        if let Some(&key) = [Key::Click, Key::MiddleClick, Key::RightClick].get(button) {
            self.app.event(if is_down { Event::Down(key) } else { Event::Up(key) });
        }
    }

    pub fn scroll(&mut self, steps: i32) {
        self.app.event(Event::Scroll(steps));
    }

    /// Lets go of all keys, and pauses a game that is not online.
    pub fn blur(&mut self) {
        self.keyboard = Keyboard::default();
        self.app.event(Event::FocusLost);
    }

    /// How a gamepad stands, in the standard layout. Returns whether something on it has just been pressed.
    pub fn pad(&mut self, index: u32, buttons: &[f32], axes: &[f32]) -> bool {
        let events = self.pads.changes(PadId(index), buttons, axes);
        events.iter().for_each(|&event| self.app.event(event));
        events.iter().any(|event| matches!(event, Event::Pad(_, _, u8::MAX)))
    }

    #[wasm_bindgen(js_name = padLost)]
    pub fn pad_lost(&mut self, index: u32) {
        self.app.event(self.pads.lose(PadId(index)));
    }

    /// The controls for a touch screen, if they have changed since the last call.
    #[wasm_bindgen(js_name = takeTouchControls)]
    pub fn take_touch_controls(&mut self) -> Option<Vec<OnScreen>> {
        let controls = self.app.touch_controls();
        (controls != self.touch_controls).then(|| {
            self.touch_controls = controls.into();
            controls.iter().map(OnScreen::from).collect()
        })
    }

    /// One of those is pushed this far each way, from -1 to 1.
    pub fn touch(&mut self, control: usize, x: f32, y: f32) {
        self.app.touch(control, [x, y]);
    }
}

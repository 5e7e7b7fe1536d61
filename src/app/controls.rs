//! From keys to one `Input` a tick, losing no tap.

use std::collections::BTreeSet;

use dacapo_media::Key;
use dacapo_sim::{Button, Buttons, Control, Input, Pointer};

/// Keys follow the keyboard's layout, so the arrows, Space and Shift are the ones that always work.
const KEYS: [(Key, Button); 18] = [
    (Key::Up, Button::Up),
    (Key::Left, Button::Left),
    (Key::Down, Button::Down),
    (Key::Right, Button::Right),
    (Key::Char('w'), Button::Up),
    (Key::Char('a'), Button::Left),
    (Key::Char('s'), Button::Down),
    (Key::Char('d'), Button::Right),
    (Key::Space, Button::A),
    (Key::Char('z'), Button::A),
    (Key::Shift, Button::B),
    (Key::Char('x'), Button::B),
    (Key::Char('c'), Button::X),
    (Key::Char('v'), Button::Y),
    (Key::Char('q'), Button::L),
    (Key::Char('e'), Button::R),
    (Key::Enter, Button::Start),
    (Key::Click, Button::Click),
];

#[derive(Default)]
pub struct Controls {
    keys: BTreeSet<Key>,
    /// Presses that no tick has seen yet, oldest first.
    taps: Vec<Button>,
    last: Buttons,
}

impl Controls {
    pub fn press(&mut self, key: Key) {
        self.taps.extend(button_of(key).filter(|&button| !self.held().contains(button)));
        self.keys.insert(key);
    }

    pub fn release(&mut self, key: Key) {
        self.keys.remove(&key);
    }

    /// Drops the taps that are waiting. Keys that are still down stay so.
    pub fn forget_taps(&mut self) {
        self.taps.clear();
    }

    /// The next tick's input. A tap is down for at least a tick, and two taps are a tick apart.
    pub fn take(&mut self, pointer: Pointer) -> Input {
        let held = self.held();
        let mut is_down = |button| match self.taps.iter().position(|&tap| tap == button) {
            None => held.contains(button),
            Some(_) if self.last.contains(button) => false,
            Some(index) => self.taps.remove(index) == button,
        };
        let buttons = Button::ALL.into_iter().filter(|&button| is_down(button)).collect();
        self.last = buttons;
        Input { buttons, pointer, ..Input::IDLE }
    }

    fn held(&self) -> Buttons {
        self.keys.iter().filter_map(|&key| button_of(key)).collect()
    }
}

pub fn button_of(key: Key) -> Option<Button> {
    KEYS.iter().find(|binding| binding.0 == key).map(|binding| binding.1)
}

/// The keys of a control, in words: "Space / Z".
pub fn keys_of(control: &Control) -> String {
    let choice = |index: usize| {
        let key = |button| KEYS.iter().filter(move |it| it.1 == button).nth(index);
        let keys = control.buttons.iter().map(|&button| key(button).map(|it| it.0));
        Some(match &keys.collect::<Option<Vec<Key>>>()?[..] {
            [Key::Up, Key::Left, Key::Down, Key::Right] => "Arrows".into(),
            keys @ [Key::Char(_), _, _, _] => keys.iter().map(name).collect(),
            keys => keys.iter().map(name).collect::<Vec<_>>().join(" "),
        })
    };
    (0..2).filter_map(choice).collect::<Vec<String>>().join(" / ")
}

fn name(key: &Key) -> String {
    match key {
        Key::Char(sign) => sign.to_ascii_uppercase().into(),
        named => format!("{named:?}"),
    }
}

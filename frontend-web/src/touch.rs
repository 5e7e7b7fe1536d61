//! `OnScreen`: a control for a touch screen, as the page's script is told of it.

use dacapo_shell::internal::{TouchControl, TouchKind};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct OnScreen {
    #[wasm_bindgen(readonly)]
    pub label: String,
    #[wasm_bindgen(readonly)]
    pub kind: OnScreenKind,
    #[wasm_bindgen(readonly, js_name = goesWithLast)]
    pub goes_with_last: bool,
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum OnScreenKind {
    Button,
    /// For the left thumb.
    Directions,
    Stick,
}

impl From<&TouchControl> for OnScreen {
    fn from(control: &TouchControl) -> Self {
        let kind = match control.kind {
            TouchKind::Button => OnScreenKind::Button,
            TouchKind::Directions => OnScreenKind::Directions,
            TouchKind::Stick => OnScreenKind::Stick,
        };
        Self { label: control.label.clone(), kind, goes_with_last: control.goes_with_last }
    }
}

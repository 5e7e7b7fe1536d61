//! The functions of the page's script that are called from here.

use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub fn now_ms() -> f64;

    #[wasm_bindgen(js_namespace = Math)]
    pub fn random() -> f64;

    #[wasm_bindgen(js_namespace = console)]
    pub fn warn(line: &str);
}

#[wasm_bindgen(raw_module = "./display.js")]
extern "C" {
    pub fn present(rgba: Clamped<&[u8]>, width: u16, height: u16, is_pixel_art: bool);

    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);

    #[wasm_bindgen(js_name = setColor)]
    pub fn set_color(name: &str, color: &str);

    #[wasm_bindgen(js_name = setIcon)]
    pub fn set_icon(image: &[u8]);
}

#[wasm_bindgen(raw_module = "./pads.js")]
extern "C" {
    pub fn rumble(index: u32, heavy: f32, light: f32);
}

#[wasm_bindgen(raw_module = "./crash.js")]
extern "C" {
    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(message: &str, replay: Option<String>);
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    pub fn read(path: &str) -> Option<Vec<u8>>;

    #[wasm_bindgen(js_name = lengthOf)]
    pub fn length_of(path: &str) -> Option<f64>;

    #[wasm_bindgen(js_name = changedAt)]
    pub fn changed_at_ms(path: &str) -> Option<f64>;

    pub fn list(folder: &str) -> Vec<String>;

    pub fn write(path: &str, bytes: Vec<u8>);

    pub fn append(path: &str, bytes: Vec<u8>);

    pub fn join(path: &str);

    pub fn remove(path: &str) -> bool;
}

#[wasm_bindgen(raw_module = "./dates.js")]
extern "C" {
    #[wasm_bindgen(js_name = dateForPlayer)]
    pub fn date_for_player(since_1970_ms: f64) -> String;

    #[wasm_bindgen(js_name = nowForFileName)]
    pub fn now_for_file_name() -> String;
}

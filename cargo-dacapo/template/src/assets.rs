//! The files in `assets`. They are built into the program, so it ships as one file.

use std::sync::LazyLock;

use dacapo::picture::{Crop, Flipbook, Sprite};
use dacapo::{Asset, BuiltIn};

const SHEET_FILE: BuiltIn = BuiltIn::new("sprites.png", include_bytes!("../assets/sprites.png"));
const PICKUP_FILE: BuiltIn = BuiltIn::new("pickup.wav", include_bytes!("../assets/pickup.wav"));

pub const FILES: &[BuiltIn] = &[SHEET_FILE, PICKUP_FILE];
pub const ICON: &[u8] = include_bytes!("../assets/icon.png");

pub static PICKUP: LazyLock<Asset> = LazyLock::new(|| PICKUP_FILE.asset());
pub static WALK: LazyLock<Flipbook> =
    LazyLock::new(|| Flipbook { frames: vec![tile(0), tile(1)], frame_ticks: 7 });
pub static APPLE: LazyLock<Sprite> = LazyLock::new(|| tile(2));
pub static GRASS: LazyLock<Sprite> = LazyLock::new(|| tile(3));

pub fn sprites() -> Vec<Sprite> {
    (0..4).map(tile).collect()
}

fn tile(place: u16) -> Sprite {
    Sprite { sheet: SHEET_FILE.asset(), crop: Crop { x: 16 * place, y: 0, width: 16, height: 16 } }
}

//! Any bytes as a Tiled map with its files, or as a stored map. Zero bytes part the files.

#![no_main]

use dacapo_physics::paths::{PathFinder, Search};
use dacapo_physics::tiles::TileMap;
use dacapo_sim::host::{Heard, Host};
use dacapo_sim::picture::Size;
use dacapo_sim::{Invalid, Picture, Rect, Source, Tick, state};

const IMAGE: &[u8] = include_bytes!("../../../physics/tests/maps/files/tiles.png");

/// Any name that ends as a tileset's does gives the tileset, and so on.
struct Files<'a> {
    tileset: &'a [u8],
    template: &'a [u8],
    image: &'a [u8],
}

impl Host for Files<'_> {
    fn file(&mut self, name: &str) -> Result<Vec<u8>, Invalid> {
        match name.rsplit('.').next() {
            Some("tsx") => Ok(self.tileset.into()),
            Some("tx") => Ok(self.template.into()),
            Some("png") => Ok(self.image.into()),
            _ => Err(Invalid("there is no such file".into())),
        }
    }

    fn listen(&mut self, _: &[u8]) -> Result<Heard, Invalid> {
        Err(Invalid("there is no sound".into()))
    }
}

fn exercise(map: &TileMap) {
    let mut picture = Picture::new(Size::new(64, 64));
    map.draw(&mut picture, Rect::new(-8, -8, 64, 64), Tick(7));
    drop(map.sprites());
    let grid = map.cost_grid(1, |tile| Some(tile.shapes().is_empty().into()));
    let [from, _, to, _] =
        map.bounds().grown(-map.cell_size().x).corners().map(|it| map.cell_at(it));
    let _ = PathFinder::default().find(&grid, from, to, Search::EIGHT_WAYS.at_most(1000));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(map) = state::decode::<TileMap>(bytes, 1) {
        let _ = map.validate();
        exercise(&map);
    }
    let mut parts = bytes.splitn(4, |&byte| byte == 0);
    let [map, tileset, template] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let mut files = Files { tileset, template, image: parts.next().unwrap_or(IMAGE) };
    if let Ok(map) = TileMap::read(&mut Source::new("a.tmx", map).with_host(&mut files)) {
        assert_eq!(state::decode(&state::encode(&map, 1), 1).as_ref(), Ok(&map));
        exercise(&map);
    }
});

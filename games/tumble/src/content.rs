//! The content: the maps that a match is played on.

use dacapo_physics::tiles::TileMap;
use dacapo_sim::picture::Sprite;
use dacapo_sim::prelude::*;
use dacapo_sim::{ContentError, Fact, Source};

use crate::arena::{self, Arena, CLASSES};
use crate::files;

/// The whole of an arena is always on the screen, at half size at the least.
const SIZE_MAX: Vec2 = vec2(960, 544);
const PROPS_MAX: u32 = 200;
const CORNERS_MAX: usize = 4000;

/// The maps of a match. Each round is played on the next.
#[derive(State, Clone, Debug, PartialEq)]
pub struct Arenas(Vec<TileMap>);

impl Arenas {
    /// The map that comes at this place, going round and round.
    pub fn map(&self, place: u32) -> &TileMap {
        &self.0[place as usize % self.0.len()]
    }

    pub(crate) fn read(source: &mut Source<'_>) -> Result<Self, ContentError> {
        let map = TileMap::read(source)?;
        for object in map.objects().filter(|object| object.tile().is_none()) {
            if !CLASSES.contains(&object.class()) {
                let (id, class, known) = (object.id(), object.class(), CLASSES.join(", "));
                source.warn(format!(
                    "object {id} is left out: its class is `{class}`, and tumble knows {known}"
                ));
            }
        }
        Ok(Self(vec![map]))
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        Invalid::unless((1..=8).contains(&self.0.len()), "there are 1 to 8 arenas")?;
        self.0.iter().try_for_each(validate)
    }

    pub(crate) fn describe(&self) -> Vec<(&'static str, Fact)> {
        let titles: Vec<&str> = self.0.iter().map(title).collect();
        let props = self
            .0
            .iter()
            .filter_map(|map| Arena::new(map).ok())
            .map(|it| u64::from(it.props.len()));
        vec![("arenas", Fact::Text(titles.join(", "))), ("props", Fact::Count(props.sum()))]
    }

    pub(crate) fn sprites(&self) -> Vec<Sprite> {
        self.0.iter().flat_map(TileMap::sprites).collect()
    }
}

/// The three that are built in.
impl Default for Arenas {
    fn default() -> Self {
        let all = [files::MAPS, files::ALL].concat();
        let read = |name| TileMap::read_built_in(name, &all).expect("the built-in maps are valid");
        Self(files::MAPS.iter().map(|file| read(file.name)).collect())
    }
}

pub fn title(map: &TileMap) -> &str {
    map.properties().text("title").unwrap_or("Somewhere")
}

fn validate(map: &TileMap) -> Result<(), Invalid> {
    map.validate()?;
    let (bounds, water) = (map.bounds(), arena::water_level(map));
    let Vec2 { x: width, y: height } = bounds.size();
    Invalid::when(
        width > SIZE_MAX.x || height > SIZE_MAX.y,
        format_args!("the map is {width} by {height} pixels, and an arena is at most 960 by 544"),
    )?;
    let corners: usize = map.outlines().iter().map(|outline| outline.points().len()).sum();
    Invalid::when(corners == 0, "the map has no ground: give its tiles collision shapes in Tiled")?;
    Invalid::unless(corners <= CORNERS_MAX, "the ground has at most 4,000 corners")?;
    let is_misread =
        map.properties().get("water").is_some() && map.properties().number("water").is_none();
    Invalid::when(is_misread, "the property `water` must be a `float`")?;
    Invalid::unless(
        (bounds.min.y..=bounds.max.y).contains(&water),
        "the property `water` is within the map",
    )?;

    let starts = arena::starts(map).count();
    Invalid::when(
        starts < 4,
        format_args!("an arena needs 4 objects of the class `start`, and this has {starts}"),
    )?;
    let is_dry = |start: Vec2| bounds.contains(start) && start.y < water;
    Invalid::unless(
        arena::starts(map).all(is_dry),
        "each `start` is within the map, and above the water",
    )?;
    Invalid::unless(
        Arena::new(map)?.props.len() <= PROPS_MAX,
        "an arena has at most 200 props and planks",
    )
}

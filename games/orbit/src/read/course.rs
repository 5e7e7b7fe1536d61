//! The rows that rules 2 add to a level.

use dacapo_sim::text::{Field, Row, TextError};
use dacapo_sim::{Color, ContentError, Fx, fx};

use super::level::{self, Draft, has_room};
use super::reader::{Reader, place};
use super::settings::{self, DEGREES, DISTANCE, SECONDS, THROW, TURNING, bearing, from_up};
use crate::course::{
    Beam, Beetle, Course, Features, Flower, Habits, LIVES_MAX, Nova, PARTS_MAX, Perch, STARS_MAX,
    Spot, Thorns,
};
use crate::things::{MASS, Massive, PLACE, PLANETS_MAX, RADIUS, Surface, Thing};

#[derive(Clone, Copy)]
pub enum Keyword {
    Shared(level::Keyword),
    Par,
    Nebula,
    Nova,
    Hole,
    Flower,
    Trail,
    /// Something on the planet of the nearest row above.
    Rider(Rider),
}

#[derive(Clone, Copy)]
pub enum Rider {
    Stars,
    Shard,
    Flag,
    Tree,
    Thorns,
    Beetle,
    Beam,
}

pub const KEYWORDS: [(&str, Keyword); 13] = [
    ("PAR", Keyword::Par),
    ("NEBULA", Keyword::Nebula),
    ("NOVA", Keyword::Nova),
    ("HOLE", Keyword::Hole),
    ("FLOWER", Keyword::Flower),
    ("TRAIL", Keyword::Trail),
    ("STARS", Keyword::Rider(Rider::Stars)),
    ("SHARD", Keyword::Rider(Rider::Shard)),
    ("FLAG", Keyword::Rider(Rider::Flag)),
    ("TREE", Keyword::Rider(Rider::Tree)),
    ("THORNS", Keyword::Rider(Rider::Thorns)),
    ("BEETLE", Keyword::Rider(Rider::Beetle)),
    ("BEAM", Keyword::Rider(Rider::Beam)),
];
/// Stars and shards float this far above the ground, unless their row says otherwise.
const USUAL_HEIGHT: Fx = fx(55);
const USUAL_THROW: Fx = fx(1300);
const USUAL_SWEEP_S: Fx = fx(4);

impl Reader<'_, '_> {
    pub(super) fn course(
        &mut self,
        bytes: &[u8],
        usual_title: &str,
        world: &str,
    ) -> Result<Course, ContentError> {
        let shared = level::keywords().map(|(name, keyword)| (name, Keyword::Shared(keyword)));
        let keywords: Vec<_> = shared.chain(KEYWORDS).collect();
        let mut draft = Draft::default();
        let mut features = Features::default();
        self.each_row(bytes, |reader, row| {
            let first = row.field("a keyword")?;
            let result = reader.course_row(
                (first, first.keyword(&keywords)?),
                row,
                &mut draft,
                &mut features,
            );
            features.habits.resize(draft.planets.len(), Habits::default());
            result
        })?;
        let level = self.finish_level(draft, usual_title)?;
        let is_robot = level.player.thing.sprite == Self::own_sprite("player.png", 64);
        let star = Self::own_sprite("animations/Star.png", 32);
        Ok(Course { level, world: world.into(), features, is_robot, star })
    }

    fn course_row(
        &mut self,
        (first, keyword): (Field<'_>, Keyword),
        row: &mut Row<'_>,
        draft: &mut Draft,
        features: &mut Features,
    ) -> Result<(), TextError> {
        match keyword {
            Keyword::Shared(keyword @ (level::Keyword::Planet | level::Keyword::Lava)) => {
                self.level_row((first, keyword), row, draft, settings::is_next)?;
                let is_solid = draft.planets.last().is_some_and(|it| it.1 == Surface::Solid);
                features.habits.push(settings::habits(row, is_solid)?);
            }
            Keyword::Shared(keyword) => {
                self.level_row((first, keyword), row, draft, settings::is_next)?;
            }
            Keyword::Par => {
                has_room(first, features.par_ticks.iter().count(), 1)?;
                let seconds = row.field("a time in seconds")?.number(fx(1)..=fx(3600))?;
                features.par_ticks = Some((seconds * 60).round() as u32);
            }
            Keyword::Nebula => {
                has_room(first, features.nebula.iter().count(), 1)?;
                features.nebula = Some([color(row)?, color(row)?]);
            }
            Keyword::Nova => {
                has_room(first, features.nova.iter().count(), 1)?;
                let x = row.field("an x")?.number(PLACE)?;
                let speed = row.field("a speed")?.number(fx(1)..=fx(2000))?;
                features.nova = Some(Nova { x, speed });
            }
            Keyword::Hole => {
                has_room(first, draft.planets.len(), PLANETS_MAX)?;
                draft.planets.push((hole(row)?, Surface::Lava));
                features.habits.push(Habits { is_hole: true, ..settings::habits(row, false)? });
            }
            Keyword::Flower => {
                has_room(first, features.flowers.len(), PARTS_MAX)?;
                features.flowers.push(flower(row)?);
            }
            Keyword::Trail => {
                let from = place(row)?;
                let to = place(row)?;
                let parts = star_parts(first, row, features)?;
                features.stars.extend(parts.map(|part| Spot::Free(from.lerp(to, part))));
            }
            Keyword::Rider(rider) => {
                let Some((_, surface)) = draft.planets.last() else {
                    return Err(
                        first.error("this belongs to a planet: put it below that planet's row")
                    );
                };
                if matches!(rider, Rider::Flag | Rider::Beetle) && *surface != Surface::Solid {
                    return Err(
                        first.error("this needs solid ground, and the planet above has none")
                    );
                }
                let planet = (draft.planets.len() - 1) as u8;
                rider_row((first, rider), planet, row, features)?;
            }
        }
        Ok(())
    }
}

fn rider_row(
    (first, rider): (Field<'_>, Rider),
    planet: u8,
    row: &mut Row<'_>,
    features: &mut Features,
) -> Result<(), TextError> {
    let degrees = row.field("an angle in degrees")?.number(DEGREES)?;
    let perch = Perch { planet, angle: from_up(degrees), height: Fx::ZERO };
    match rider {
        Rider::Stars => {
            let last = row.field("the last star's angle")?.number(DEGREES)?;
            let parts = star_parts(first, row, features)?;
            let height = height(row)?;
            let at = |part| Perch { planet, angle: from_up(degrees.lerp(last, part)), height };
            features.stars.extend(parts.map(at).map(Spot::On));
        }
        Rider::Shard => {
            has_room(first, features.shards.len(), PARTS_MAX)?;
            features.shards.push(Perch { height: height(row)?, ..perch });
        }
        Rider::Flag => {
            has_room(first, features.flags.len(), PARTS_MAX)?;
            features.flags.push(perch);
        }
        Rider::Tree => {
            has_room(first, features.trees.len(), PARTS_MAX)?;
            features.trees.push(perch);
        }
        Rider::Thorns => {
            has_room(first, features.thorns.len(), PARTS_MAX)?;
            let width_turns = row.field("a width in degrees")?.number(fx(1)..=fx(360))? / 360;
            features.thorns.push(Thorns { perch, width_turns });
        }
        Rider::Beetle => {
            has_room(first, features.beetles.len(), PARTS_MAX)?;
            let speed = row.field("a speed")?.number(fx(-1000)..=fx(1000))?;
            let lives = row.optional_field("a number of lives")?;
            let lives = lives.map_or(Ok(1), |it| it.number(1..=LIVES_MAX))?;
            features.beetles.push(Beetle { perch, speed, lives });
        }
        Rider::Beam => {
            has_room(first, features.beams.len(), PARTS_MAX)?;
            let height = row.field("a length")?.number(DISTANCE)?;
            let spin_turns = row.field("degrees a second")?.number(TURNING)? / 360;
            features.beams.push(Beam { tip: Perch { height, ..perch }, spin_turns });
        }
    }
    Ok(())
}

fn height(row: &mut Row<'_>) -> Result<Fx, TextError> {
    let [height] = row.settings([("height", DISTANCE)])?;
    Ok(height.unwrap_or(USUAL_HEIGHT))
}

/// Reads a number of stars, and gives how far along their line each is, from 0 to 1.
fn star_parts(
    first: Field<'_>,
    row: &mut Row<'_>,
    features: &Features,
) -> Result<impl Iterator<Item = Fx> + use<>, TextError> {
    let count: i32 = row.field("a number of stars")?.number(1..=50)?;
    if features.stars.len() + count as usize > STARS_MAX {
        return Err(first.error(format!("these rows give a level at most {STARS_MAX} stars")));
    }
    Ok((0..count).map(move |index| fx(index) / (count - 1).max(1)))
}

fn flower(row: &mut Row<'_>) -> Result<Flower, TextError> {
    let position = place(row)?;
    let aim = bearing(row)?;
    let [speed, sweep, lap] =
        row.settings([("speed", THROW), ("sweep", fx(0)..=fx(360)), ("lap", SECONDS)])?;
    Ok(Flower {
        position,
        aim,
        speed: speed.unwrap_or(USUAL_THROW),
        sweep_turns: sweep.unwrap_or_default() / 360,
        lap_s: lap.unwrap_or(USUAL_SWEEP_S),
    })
}

/// The portal's picture, darkened, is a hole's whirl.
fn hole(row: &mut Row<'_>) -> Result<Massive, TextError> {
    let radius = row.field("a radius")?.number(RADIUS)?;
    let position = place(row)?;
    let sprite = Reader::own_sprite("portal.png", 256);
    let thing = Thing { sprite, radius, position, animation: String::new() };
    Ok(Massive { thing, mass: row.field("a mass")?.number(MASS)? })
}

fn color(row: &mut Row<'_>) -> Result<Color, TextError> {
    let field = row.field("a colour of six hex digits with no #, such as 4030a8")?;
    let digits = field.text();
    let is_hex = digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
    let rgb = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex);
    rgb.map(Color::hex).ok_or_else(|| field.unexpected())
}

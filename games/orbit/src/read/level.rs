//! The rows of a level that both rules versions have.

use dacapo_sim::text::{Field, Row, TextError};
use dacapo_sim::{ContentError, Vec2};

use super::assets;
use super::reader::Reader;
use crate::things::{
    BUGS_MAX, COMETS_MAX, Level, MASS, Massive, PLANETS_MAX, SPEED, Surface, Thing,
};

#[derive(Clone, Copy)]
pub enum Keyword {
    Player,
    Planet,
    Lava,
    Comet,
    Star,
    Portal,
    Bug,
    Decor,
    /// The title, the hint or the music.
    Words(usize),
    Assets,
    Asset(assets::Keyword),
}

const KEYWORDS: [(&str, Keyword); 12] = [
    ("PLAYER", Keyword::Player),
    ("PLANET", Keyword::Planet),
    ("LAVA", Keyword::Lava),
    ("COMET", Keyword::Comet),
    ("STAR", Keyword::Star),
    ("PORTAL", Keyword::Portal),
    ("BUG", Keyword::Bug),
    ("DECOR", Keyword::Decor),
    ("TITLE", Keyword::Words(0)),
    ("HINT", Keyword::Words(1)),
    ("MUSIC", Keyword::Words(MUSIC)),
    ("ASSETS", Keyword::Assets),
];
const MUSIC: usize = 2;

/// What the rows have said so far.
#[derive(Default)]
pub struct Draft {
    words: [Option<String>; 3],
    player_line: Option<u32>,
    player: Option<Massive>,
    pub planets: Vec<(Massive, Surface)>,
    comets: Vec<(Massive, Vec2)>,
    stars: Vec<Thing>,
    portals: Vec<Thing>,
    bugs: Vec<Thing>,
    decor: Vec<Thing>,
    voices: assets::Voices,
    /// Each animation that a row names, with the warning to give if no row registers it.
    wanted: Vec<(String, TextError)>,
}

/// Every keyword that both rules versions have.
pub fn keywords() -> impl Iterator<Item = (&'static str, Keyword)> {
    let registering = assets::KEYWORDS.map(|(name, keyword)| (name, Keyword::Asset(keyword)));
    KEYWORDS.into_iter().chain(registering)
}

/// Refuses the row that begins with `first`, if there are `max` of its kind already.
pub fn has_room(first: Field<'_>, count: usize, max: usize) -> Result<(), TextError> {
    if count < max {
        Ok(())
    } else {
        Err(first.error(format!("a level has at most {max} of these")))
    }
}

impl Reader<'_, '_> {
    /// The level, once all its rows have been read.
    pub fn finish_level(
        &mut self,
        mut draft: Draft,
        usual_title: &str,
    ) -> Result<Level, ContentError> {
        let Draft {
            words: [title, hint, music],
            player,
            planets,
            comets,
            stars,
            portals,
            bugs,
            decor,
            ..
        } = draft;
        let player =
            player.ok_or_else(|| ContentError::Whole("the level has no PLAYER row".into()))?;
        self.add_tunes(draft.voices);

        draft.wanted.retain(|(name, _)| !self.library.animations.contains_key(name));
        draft.wanted.iter().for_each(|(_, warning)| self.warn(warning));
        let music = music.map_or("drift".into(), |name| name.to_lowercase());
        if !self.library.tunes.contains_key(&music) {
            self.warn(format!("there is no tune `{music}`, so there is no music"));
        }
        if portals.is_empty() {
            self.warn("the level has no PORTAL, so it cannot be won");
        }
        let title = title.unwrap_or_else(|| usual_title.into());
        let hint = hint.unwrap_or_default();
        Ok(Level { title, hint, music, player, planets, comets, stars, portals, bugs, decor })
    }

    /// The rest of a row whose `first` field is this keyword. Where an animation's name could
    /// stand, it leaves what remains to the caller if `is_left` holds of that.
    pub fn level_row(
        &mut self,
        (first, keyword): (Field<'_>, Keyword),
        row: &mut Row<'_>,
        draft: &mut Draft,
        is_left: fn(&Row<'_>) -> bool,
    ) -> Result<(), TextError> {
        let has_room = |count, max| has_room(first, count, max);
        let thing = match keyword {
            Keyword::Asset(keyword) => return self.asset_row(keyword, row, &mut draft.voices),
            Keyword::Assets => {
                return self.include(row, |reader, bytes, _| reader.asset_list(bytes));
            }
            Keyword::Words(which) => {
                has_room(draft.words[which].iter().count(), 1)?;
                draft.words[which] = Some(row.words("some words")?.text().into());
                return Ok(());
            }
            Keyword::Player => {
                if let Some(line) = draft.player_line {
                    return Err(
                        first.error(format!("a level has one player, and line {line} has it"))
                    );
                }
                draft.player_line = Some(row.line());
                &mut draft.player.insert(self.massive(row)?).thing
            }
            Keyword::Planet | Keyword::Lava => {
                has_room(draft.planets.len(), PLANETS_MAX)?;
                let planet = self.massive(row)?;
                let surface = match keyword {
                    Keyword::Lava => Surface::Lava,
                    _ => row
                        .field("whether it is solid")?
                        .keyword(&[("0", Surface::Gas), ("1", Surface::Solid)])?,
                };
                &mut draft.planets.push_mut((planet, surface)).0.thing
            }
            Keyword::Comet => {
                has_room(draft.comets.len(), COMETS_MAX)?;
                let comet = self.massive(row)?;
                let x = row.field("a speed across")?.number(SPEED)?;
                let velocity = Vec2::new(x, row.field("a speed down")?.number(SPEED)?);
                &mut draft.comets.push_mut((comet, velocity)).0.thing
            }
            Keyword::Bug => has_room(draft.bugs.len(), BUGS_MAX)
                .and_then(|()| self.thing(row))
                .map(|it| draft.bugs.push_mut(it))?,
            Keyword::Star => draft.stars.push_mut(self.thing(row)?),
            Keyword::Portal => draft.portals.push_mut(self.thing(row)?),
            Keyword::Decor => draft.decor.push_mut(self.thing(row)?),
        };
        // A number here is a column too many, and must not pass for a name.
        while !is_left(row)
            && let Some(field) = row.optional_field("an animation's name, or the end of the row")?
        {
            if !field.text().starts_with(char::is_alphabetic) {
                return Err(field.unexpected());
            }
            let name = field.text().to_lowercase();
            if thing.animation.is_empty() {
                thing.animation.clone_from(&name);
                draft
                    .wanted
                    .push((name, field.error(format!("there is no animation `{}`", field.text()))));
            } else {
                self.warn(field.error("only a row's first animation is used"));
            }
        }
        Ok(())
    }

    fn massive(&mut self, row: &mut Row<'_>) -> Result<Massive, TextError> {
        Ok(Massive { thing: self.thing(row)?, mass: row.field("a mass")?.number(MASS)? })
    }
}

//! `Galaxy`, the content: levels, the menu, the ending, and what they can name.

use dacapo_sim::picture::Sprite;
use dacapo_sim::*;

use crate::course::Course;
use crate::things::{Library, Menu};
use crate::tuning::Tuning;

pub const ENDING_LINES_MAX: usize = 12;

/// All that the text files define.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Galaxy {
    /// The levels. There is at least one.
    pub courses: Vec<Course>,
    pub(crate) menu: Menu,
    /// What is told after the last level, a line at a time.
    pub(crate) ending: Vec<String>,
    pub(crate) library: Library,
    pub(crate) tuning: Tuning,
}

impl Galaxy {
    /// A level, or the last.
    pub(crate) fn course(&self, index: u8) -> &Course {
        &self.courses[usize::from(index).min(self.courses.len() - 1)]
    }

    pub(crate) fn sprites(&self) -> Vec<Sprite> {
        let things = self.courses.iter().flat_map(|it| it.level.things()).chain(&self.menu.buttons);
        let frames = self.library.animations.values().flat_map(|flipbook| &flipbook.frames);
        let stars = self.courses.iter().map(|it| &it.star);
        things
            .map(|it| &it.sprite)
            .chain(frames)
            .chain(stars)
            .chain(&self.menu.sky)
            .cloned()
            .collect()
    }

    pub(crate) fn facts(&self) -> Vec<(&'static str, Fact)> {
        let count = |of: fn(&Course) -> usize| {
            Fact::Count(self.courses.iter().map(of).sum::<usize>() as u64)
        };
        let worlds = self.courses.chunk_by(|a, b| a.world == b.world).count();
        vec![
            ("levels", count(|_| 1)),
            ("worlds", Fact::Count(worlds as u64)),
            ("planets", count(|it| it.level.planets.len())),
            ("stars", count(Course::star_count)),
            ("portals", count(|it| it.level.portals.len())),
            ("bugs", count(|it| it.level.bugs.len())),
            ("comets", count(|it| it.level.comets.len())),
            ("shards", count(|it| it.features.shards.len())),
            ("flowers", count(|it| it.features.flowers.len())),
            ("beetles", count(|it| it.features.beetles.len())),
        ]
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let levels = self.courses.len();
        Invalid::unless((1..=Feat::LEVELS_MAX).contains(&levels), "there are from 1 to 32 levels")?;
        Invalid::unless([0, levels].contains(&self.menu.buttons.len()), "the menu has each level")?;
        Invalid::unless(self.ending.len() <= ENDING_LINES_MAX, "the ending has at most 12 lines")?;
        self.courses.iter().try_for_each(Course::validate)
    }
}

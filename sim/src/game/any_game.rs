//! `AnyGame`: a game as a value, so that one program can hold several.

use alloc::boxed::Box;
use alloc::format;
use core::fmt;

use super::{About, Game, Run, Setup, Simulation, StartError};
use crate::content::Source;
use crate::state;

type Started = Result<Box<dyn Run>, StartError>;

/// A game, without its type.
#[derive(Clone, Copy)]
pub struct AnyGame {
    about: About,
    earlier: Option<&'static AnyGame>,
    rules_of_file: fn(&Source<'_>) -> Option<u16>,
    built_in: fn(Setup) -> Started,
    from_file: fn(&mut Source<'_>, Setup) -> Started,
    from_bytes: fn(&[u8], Setup) -> Started,
}

impl AnyGame {
    /// The game `G`, with any [earlier rules](Game::EARLIER) that another type plays.
    pub const fn of<G: Game>() -> Self {
        Self {
            about: const {
                match G::EARLIER {
                    Some(earlier) => G::ABOUT.after(&earlier.about),
                    None => G::ABOUT,
                }
            },
            earlier: G::EARLIER,
            rules_of_file: G::rules_of_file,
            built_in: |setup| start::<G>(G::Content::default(), setup, &mut || {}),
            from_file: |source, setup| {
                let lacking = format!("rules {} do not have all that it sets", setup.rules());
                start::<G>(G::read_content(source)?, setup, &mut || source.warn(&*lacking))
            },
            from_bytes: |bytes, setup| {
                // The rules version decides the layout, so it is checked first.
                setup.validate(&G::ABOUT)?;
                let content: G::Content = state::decode(bytes, setup.rules())?;
                Ok(Box::new(Simulation::<G>::begin(content.into(), setup)?))
            },
        }
    }

    /// Its fixed facts.
    pub const fn about(&self) -> &About {
        &self.about
    }

    /// The game as it was under a version of its rules. That is another type's, with its own facts
    /// and built-in files, if the game has [handed that version over](Game::EARLIER).
    pub fn under(&self, rules: u16) -> Self {
        match self.earlier {
            Some(earlier)
                if (earlier.about.rules_oldest..=earlier.about.rules_newest).contains(&rules) =>
            {
                earlier.under(rules)
            }
            _ => *self,
        }
    }

    /// The same `setup` under the rules that a user's file [was written for](Game::rules_of_file), so
    /// that an old file keeps its result. A setup that asks for older rules, or for an option that the
    /// file's rules lack, stays as it is.
    pub fn setup_for_file(&self, source: &Source<'_>, setup: Setup) -> Setup {
        let is_open = self.earlier.is_some() && setup.rules() == self.about.rules_newest;
        let Some(rules) = is_open.then(|| (self.rules_of_file)(source)).flatten() else {
            return setup;
        };
        let for_file = setup.clone().with_rules(&self.about, rules);
        let loses_nothing = for_file.clone().with_rules(&self.about, setup.rules()) == setup;
        if loses_nothing { for_file } else { setup }
    }

    /// Starts a run of its built-in content.
    pub fn start(&self, setup: Setup) -> Result<Box<dyn Run>, StartError> {
        (self.playing(&setup)?.built_in)(setup)
    }

    /// Starts a run of a user's file, under the rules of the `setup`.
    pub fn start_file(
        &self,
        source: &mut Source<'_>,
        setup: Setup,
    ) -> Result<Box<dyn Run>, StartError> {
        let game = self.playing(&setup)?;
        source.set_built_in(&game.about);
        (game.from_file)(source, setup)
    }

    /// Starts a run of content that [`Run::content_bytes`] gave.
    pub fn start_stored(&self, content: &[u8], setup: Setup) -> Result<Box<dyn Run>, StartError> {
        (self.playing(&setup)?.from_bytes)(content, setup)
    }

    /// The type that plays a setup. Rules that none has are refused here, where all are known.
    fn playing(&self, setup: &Setup) -> Result<Self, StartError> {
        if self.earlier.is_some() {
            setup.validate(&self.about)?;
        }
        Ok(self.under(setup.rules()))
    }
}

fn start<G: Game>(mut content: G::Content, setup: Setup, on_loss: &mut dyn FnMut()) -> Started {
    let rules = setup.rules();
    let newest = G::ABOUT.rules_newest;
    if rules < newest {
        setup.validate(&G::ABOUT)?;
        let stored = state::as_stored(&content, rules)?;
        if state::encode(&stored, newest) != state::encode(&content, newest) {
            on_loss();
        }
        content = stored;
    }
    Ok(Box::new(Simulation::<G>::new(content, setup)?))
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyGame").field(&self.about.name).finish()
    }
}

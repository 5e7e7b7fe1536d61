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
    built_in: fn(Setup) -> Started,
    from_file: fn(&mut Source<'_>, Setup) -> Started,
    from_bytes: fn(&[u8], Setup) -> Started,
}

impl AnyGame {
    /// The game `G`.
    pub const fn of<G: Game>() -> Self {
        Self {
            about: G::ABOUT,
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

    /// Starts a run of its built-in content.
    pub fn start(&self, setup: Setup) -> Result<Box<dyn Run>, StartError> {
        (self.built_in)(setup)
    }

    /// Starts a run of a user's file.
    pub fn start_file(
        &self,
        source: &mut Source<'_>,
        setup: Setup,
    ) -> Result<Box<dyn Run>, StartError> {
        source.set_built_in(&self.about);
        (self.from_file)(source, setup)
    }

    /// Starts a run of content that [`Run::content_bytes`] gave.
    pub fn start_stored(&self, content: &[u8], setup: Setup) -> Result<Box<dyn Run>, StartError> {
        (self.from_bytes)(content, setup)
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

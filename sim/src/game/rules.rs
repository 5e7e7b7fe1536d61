//! The `Game` trait: all that an author writes.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::device::Rumble;
use super::{
    About, Actions, AnyGame, Feat, Ghost, Input, Outcome, Setup, Simulation, System, View,
};
use crate::content::{Asset, ContentError, Fact, Invalid, Source, Written};
use crate::math::Fx;
use crate::picture::{Picture, Sprite, Typeface};
use crate::sound::Soundscape;
use crate::state::State;

/// A game: the type is its state, and its systems are its rules.
///
/// ```
/// use dacapo_sim::*;
///
/// #[derive(State)]
/// struct Dot {
///     position: Vec2,
/// }
///
/// fn steer(dot: &mut Dot, step: &mut Step<Dot>) {
///     dot.position += step.input(0).direction() * 4;
/// }
///
/// impl Game for Dot {
///     const ABOUT: About = About::new("dot", 640, 480);
///     type Content = ();
///
///     fn start(_: &(), _: &Setup) -> Self {
///         Self { position: vec2(320, 240) }
///     }
///
///     fn systems(&self) -> &'static [System<Self>] {
///         systems![steer]
///     }
///
///     fn draw(&self, _: &(), _: &View, picture: &mut Picture) {
///         picture.disc(self.position, fx(15), Color::WHITE);
///     }
///
///     fn outcome(&self) -> Outcome {
///         Outcome::new(Status::Playing, [0])
///     }
/// }
///
/// let mut run = Simulation::<Dot>::default();
/// run.step(&[Button::Up.into()]);
/// assert_eq!(run.state().position, vec2(320, 236));
/// ```
pub trait Game: State + Send + 'static {
    /// Its name, resolution, rules versions, options and controls.
    const ABOUT: About;

    /// The type that plays this game's earlier rules versions, if a change was too large to keep both
    /// in one type. [`AnyGame::of`] then hands those versions over to it, with their own state, content
    /// and built-in files.
    ///
    /// It must have the same name, and its newest rules must come just before this type's oldest. This
    /// type must list all its options with the same defaults, and mark any others with
    /// [`since`](crate::GameOption::since). Otherwise `AnyGame::of` does not compile.
    const EARLIER: Option<&'static AnyGame> = None;

    /// All that the rules read and never write: the level, the song, the tuning. A replay stores
    /// it. Its default is the built-in content.
    type Content: State + Default + Send + Sync + 'static;

    /// The state at tick 0.
    fn start(content: &Self::Content, setup: &Setup) -> Self;

    /// The systems of the next step, in order. See [`systems!`](crate::systems).
    fn systems(&self) -> &'static [System<Self>];

    /// Shows the state.
    fn draw(&self, content: &Self::Content, view: &View, picture: &mut Picture);

    /// Whether the run goes on, and the scores. Winning or losing ends it.
    fn outcome(&self) -> Outcome;

    /// Makes motion smooth on a display that draws between ticks. It is called on a copy of the state,
    /// which is then drawn and thrown away: move what moves back to a `fraction` of the way from the
    /// tick `before`. [`Tween`](crate::Tween) does that for bodies, stores, swarms and cameras.
    fn tween(&mut self, before: &Self, fraction: Fx) {
        let _ = (before, fraction);
    }

    /// Declares the sound that lasts, such as music.
    fn sound(&self, content: &Self::Content, view: &View, soundscape: &mut Soundscape) {
        let _ = (content, view, soundscape);
    }

    /// Declares how hard a player's gamepad shakes at this tick. Like sound that lasts, it follows the
    /// state, so it needs no care in a rollback.
    fn rumble(&self, content: &Self::Content, player: u8) -> Rumble {
        let _ = (content, player);
        Rumble::default()
    }

    /// Reads content from a user's file.
    fn read_content(source: &mut Source<'_>) -> Result<Self::Content, ContentError> {
        let _ = source;
        Err(ContentError::Whole(alloc::format!("{} reads no files", Self::ABOUT.name)))
    }

    /// The rules version that a user's file was written for, or `None` if it suits any, as a song does.
    /// It is asked only of a game with [`EARLIER`](Self::EARLIER) rules. By default it is the version
    /// that the file [names](Source::named_rules), or else [`About::rules_unnamed`].
    fn rules_of_file(source: &Source<'_>) -> Option<u16> {
        source.named_rules().or(Self::ABOUT.rules_unnamed)
    }

    /// Content as text that [`read_content`](Self::read_content) reads back, if the game has such a
    /// format.
    fn write_content(content: &Self::Content) -> Option<Written> {
        let _ = content;
        None
    }

    /// Refuses content that the rules cannot play with this setup. That of a replay passes here too.
    fn validate(content: &Self::Content, setup: &Setup) -> Result<(), Invalid> {
        let _ = (content, setup);
        Ok(())
    }

    /// The sprites that showing this content needs, so that the host can pack them first.
    fn sprites(content: &Self::Content) -> Vec<Sprite> {
        let _ = content;
        Vec::new()
    }

    /// The game's own fonts, so that the host can load them first.
    fn typefaces(content: &Self::Content) -> Vec<Typeface> {
        let _ = content;
        Vec::new()
    }

    /// The recordings that this content's music needs, so that the host can open them first.
    fn assets(content: &Self::Content) -> Vec<Asset> {
        let _ = content;
        Vec::new()
    }

    /// The files of the [`Sample`](crate::sound::Sample)s that it plays, so that the host can decode
    /// them first.
    fn samples(content: &Self::Content) -> Vec<Asset> {
        let _ = content;
        Vec::new()
    }

    /// What `check` says about content, by JSON key.
    fn describe(content: &Self::Content) -> Vec<(&'static str, Fact)> {
        let _ = content;
        Vec::new()
    }

    /// What must hold after every step. It also vets each state that comes from a file, so keep it
    /// quick, and let it cover whatever the systems rely on.
    fn invariants(&self, content: &Self::Content) -> Result<(), Invalid> {
        let _ = content;
        Ok(())
    }

    /// The level that was finished in the last step, if one was. The host keeps each level's best
    /// score and time, and [`View::bests`] shows them.
    fn feat(&self) -> Option<Feat> {
        None
    }

    /// Where the player is in a level that is played against the clock, if one is under way. The host
    /// keeps these for each level's best time, and shows that run again as [`View::ghost`].
    fn ghost(&self) -> Option<Ghost> {
        None
    }

    /// Whether this is live play rather than a menu, so that `soak` can say what it tested.
    fn is_live(&self) -> bool {
        true
    }

    /// A computer player, if the game has one. Players count from 0.
    fn bot(player: u8) -> Option<Box<dyn Bot<Self>>> {
        let _ = player;
        None
    }
}

/// A computer player. It has only the inputs that a person has, and its memory is not state.
pub trait Bot<G: Game>: Send {
    /// Its next input. A bot whose reactions are delayed has `pending` inputs, which it chose
    /// earlier and which drive the steps before this one's.
    fn play(&mut self, run: &Simulation<G>, pending: &[Input]) -> Input;

    /// The [named actions](crate::About::actions) that go with the input that it has just given.
    fn actions(&mut self, run: &Simulation<G>) -> Actions {
        let _ = run;
        Actions::NONE
    }

    /// Whether it has looked for a way to win and found none, so that a proof need not wait for it.
    fn has_given_up(&self) -> bool {
        false
    }
}

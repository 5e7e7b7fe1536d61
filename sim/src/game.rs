//! The `Game` trait: all that an author writes.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use crate::picture::{Size, Sprite};
use crate::{
    Asset, BuiltIn, Button, ContentError, Fact, GameOption, Input, Invalid, PLAYERS_MAX, Picture,
    Setup, Simulation, Soundscape, Source, State, System, Tick, Written,
};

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

    /// Declares the sound that lasts, such as music.
    fn sound(&self, content: &Self::Content, view: &View, soundscape: &mut Soundscape) {
        let _ = (content, view, soundscape);
    }

    /// Reads content from a user's file.
    fn read_content(source: &mut Source<'_>) -> Result<Self::Content, ContentError> {
        let _ = source;
        Err(ContentError::Whole(alloc::format!("{} reads no files", Self::ABOUT.name)))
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

    /// The recordings that sounding this content needs, so that the host can load them first.
    fn assets(content: &Self::Content) -> Vec<Asset> {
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

    /// Whether it has looked for a way to win and found none, so that a proof need not wait for it.
    fn has_given_up(&self) -> bool {
        false
    }
}

/// The fixed facts of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// What commands and replays call it.
    pub name: &'static str,
    /// One line for the launcher.
    pub summary: &'static str,
    /// The resolution of its picture.
    pub size: Size,
    /// The oldest rules version that it still plays.
    pub rules_oldest: u16,
    /// The rules version of new runs.
    pub rules_newest: u16,
    /// The rules version of an input log that names none. With `None`, it is the newest.
    pub rules_unnamed: Option<u16>,
    /// Whether its state may have more than one [`Entities`](crate::Entities).
    pub has_several_registries: bool,
    /// How many can play.
    pub players_max: u8,
    /// What `--set` can choose.
    pub options: &'static [GameOption],
    /// What the buttons do, for the window to show.
    pub controls: &'static [Control],
    /// Its built-in content files, which a command can name and the launcher lists.
    pub files: &'static [BuiltIn],
    /// How the names of its content files end, such as `mid`, for the launcher to find a user's own.
    pub endings: &'static [&'static str],
    /// Its other built-in files, which content can name.
    pub assets: &'static [BuiltIn],
}

/// How well a level was played.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feat {
    /// Which level, from 0. Bests are kept for the first [`LEVELS_MAX`](Self::LEVELS_MAX).
    pub level: u8,
    /// More is better.
    pub score: u32,
    /// Fewer is better.
    pub ticks: u32,
}

impl Feat {
    /// How many levels have bests.
    pub const LEVELS_MAX: usize = 32;
}

/// What some buttons do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    /// Which.
    pub buttons: &'static [Button],
    /// A word or two, such as "move".
    pub action: &'static str,
}

/// How a run stands.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether it goes on.
    pub status: Status,
    /// A score for each player.
    pub scores: [u64; PLAYERS_MAX as usize],
}

/// Whether a run goes on.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// It does.
    #[default]
    Playing,
    /// It ended well.
    Won,
    /// It ended badly.
    Lost,
}

/// What drawing and sound may know besides the state. Systems never see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The run's tick, for cosmetic motion. The engine fills it in.
    pub tick: Tick,
    /// How long the run has been over, for its closing animation.
    pub ticks_since_end: u32,
    /// Online, the one player who is at this screen. Otherwise all of them share it.
    pub player: Option<u8>,
    /// Whether the viewer has asked for less flashing.
    pub reduce_flashing: bool,
    /// The player's best score before this run, with this content and these options.
    pub best_score: Option<u64>,
    /// For each level that the player has finished, its best score and its best time.
    pub bests: [Option<Feat>; Feat::LEVELS_MAX],
}

impl About {
    /// A game for one player, at rules version 1, with a picture of this size.
    pub const fn new(name: &'static str, width: u16, height: u16) -> Self {
        let size = Size::new(width, height);
        Self {
            name,
            summary: "",
            size,
            rules_oldest: 1,
            rules_newest: 1,
            rules_unnamed: None,
            has_several_registries: false,
            players_max: 1,
            options: &[],
            controls: &[],
            files: &[],
            endings: &[],
            assets: &[],
        }
    }

    /// The same with a line for the launcher.
    pub const fn summary(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    /// The same with these rules versions.
    pub const fn rules(self, rules_oldest: u16, rules_newest: u16) -> Self {
        Self { rules_oldest, rules_newest, ..self }
    }

    /// The same, playing an input log that names no rules version under this one.
    pub const fn rules_unnamed(self, rules: u16) -> Self {
        Self { rules_unnamed: Some(rules), ..self }
    }

    /// The same, with more than one [`Entities`](crate::Entities) allowed in its state. They hand out
    /// the same handles, so every command then goes to that handle in all of them, and in every store.
    pub const fn several_registries(self) -> Self {
        Self { has_several_registries: true, ..self }
    }

    /// The same for up to this many players.
    ///
    /// # Panics
    /// Unless that is from 1 to 4. In a constant that is a compile error.
    pub const fn players(self, players_max: u8) -> Self {
        assert!(players_max >= 1 && players_max <= PLAYERS_MAX, "a game has 1 to 4 players");
        Self { players_max, ..self }
    }

    /// The same with these options.
    pub const fn options(self, options: &'static [GameOption]) -> Self {
        Self { options, ..self }
    }

    /// The same with these controls.
    pub const fn controls(self, controls: &'static [Control]) -> Self {
        Self { controls, ..self }
    }

    /// The same with these built-in content files.
    pub const fn files(self, files: &'static [BuiltIn]) -> Self {
        Self { files, ..self }
    }

    /// The same, offering to play a user's files that have these endings.
    pub const fn endings(self, endings: &'static [&'static str]) -> Self {
        Self { endings, ..self }
    }

    /// The same with these other built-in files.
    pub const fn assets(self, assets: &'static [BuiltIn]) -> Self {
        Self { assets, ..self }
    }
}

impl Control {
    /// The four direction buttons.
    pub const fn directions(action: &'static str) -> Self {
        Self { buttons: &[Button::Up, Button::Left, Button::Down, Button::Right], action }
    }
}

impl Outcome {
    /// An outcome with the players' scores in order.
    pub fn new(status: Status, scores: impl IntoIterator<Item = u64>) -> Self {
        let mut scores = scores.into_iter();
        Self { status, scores: core::array::from_fn(|_| scores.next().unwrap_or(0)) }
    }

    /// Whether the run has been won or lost.
    pub fn is_over(&self) -> bool {
        self.status != Status::Playing
    }

    /// The score of all players together.
    pub fn score(&self) -> u64 {
        self.score_of(PLAYERS_MAX)
    }

    /// The score of the players who take part, whatever a game has put in the other places.
    pub fn score_of(&self, players: u8) -> u64 {
        self.scores.iter().take(players.into()).fold(0, |sum, &score| sum.saturating_add(score))
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        })
    }
}

//! What a replay is a run of.

use std::fmt;

use dacapo_sim::input::ActionKind;
use dacapo_sim::{About, AnyGame, Run, Setup, SetupError, StartError, Tick};

use crate::Fault;
use crate::guard::guarded;

/// The game, setup and content that a replay names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The game's name. It comes from the file: show it through
    /// [`Printable`](dacapo_sim::text::Printable).
    pub game: String,
    /// The setup.
    pub setup: Setup,
    /// The hash of the content.
    pub content_hash: ContentHash,
    /// The names and the kinds of the game's named actions, under these rules.
    pub actions: Vec<(String, ActionKind)>,
}

/// The SHA-256 of content's canonical bytes. State hashes only have to catch accidents, but a
/// leaderboard pins this one, so it must not be possible to make an easier level that shares it.
#[derive(dacapo_sim::State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct ContentHash([u8; 32]);

impl ContentHash {
    /// That of a run's content.
    pub fn of(run: &dyn Run) -> Self {
        Self::of_bytes(&run.content_bytes())
    }

    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        Self(hmac_sha256::Hash::hash(bytes))
    }
}

impl fmt::Display for ContentHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl Header {
    /// That of a run.
    pub fn of(run: &dyn Run) -> Self {
        let game = run.game().about().name.into();
        let actions = actions_of(run.game().about(), run.setup());
        Self { game, setup: run.setup().clone(), content_hash: ContentHash::of(run), actions }
    }

    pub(crate) fn find_game<'a>(&self, games: &'a [AnyGame]) -> Result<&'a AnyGame, Fault> {
        let game = games.iter().find(|game| game.about().name == self.game);
        game.ok_or_else(|| {
            Fault::Unsupported(format!("this build has no game called `{}`", self.game))
        })
    }

    /// Starts the run. `offsets` are those of the header's and the content's chunks.
    pub(super) fn start(
        &self,
        games: &[AnyGame],
        content: &[u8],
        offsets: [u64; 2],
    ) -> Result<Box<dyn Run>, Fault> {
        let game = self.find_game(games)?;
        self.check_actions(game.about())?;
        let started = guarded(Tick::ZERO, || {
            game.start_stored(content, self.setup.clone()).inspect(|run| _ = run.outcome())
        });
        started?.map_err(|error| match error {
            StartError::Setup(SetupError::Rules { .. }) => Fault::Unsupported(error.to_string()),
            StartError::Setup(_) => Fault::corrupt(offsets[0], error),
            StartError::Decode(_) => {
                let hint = "its checksums are good, so the game's content may have changed without \
                    a new rules version: a new field needs `#[state(since = N)]`";
                Fault::corrupt(offsets[1], format_args!("{error}; {hint}"))
            }
            _ => Fault::corrupt(offsets[1], error),
        })
    }

    /// Under rules that this build lacks, it is those that the error should name.
    fn check_actions(&self, game: &About) -> Result<(), Fault> {
        let ours = actions_of(game, &self.setup);
        if ours == self.actions
            || !(game.rules_oldest..=game.rules_newest).contains(&self.setup.rules())
        {
            return Ok(());
        }
        let [theirs, ours] = [&self.actions, &ours].map(|actions| {
            let named =
                actions.iter().map(|(name, kind)| format!("{name} ({kind:?})").to_lowercase());
            named.reduce(|a, b| format!("{a}, {b}")).unwrap_or("none".into())
        });
        Err(Fault::Unsupported(format!(
            "its actions are {theirs}, and under the same rules this build has {ours}; a new action \
             needs a new rules version and `since`"
        )))
    }
}

pub(crate) fn actions_of(game: &About, setup: &Setup) -> Vec<(String, ActionKind)> {
    game.actions_in(setup.rules()).iter().map(|action| (action.name.into(), action.kind)).collect()
}

//! What a leaderboard can pin.

use std::fmt::{self, Display};
use std::str::FromStr;

use dacapo_sim::{AnyGame, Setup, Status};

use crate::{Fault, Header, Summary};

/// Something that a run must be. As text it is `KEY=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Requirement {
    /// `game=NAME`
    Game(String),
    /// `rules=N`
    Rules(u16),
    /// `seed=N`
    Seed(u64),
    /// `players=N`
    Players(u8),
    /// `content_hash=HEX`, with all 64 digits in lower case.
    ContentHash(String),
    /// `outcome=won`, `lost` or `playing`
    Outcome(Status),
    /// `edited=false` or `true`
    Edited(bool),
    /// `options=default`: every option that no other requirement pins has its default.
    DefaultOptions,
    /// Any other key is an option of the game.
    Option {
        /// Its name.
        name: String,
        /// Its value, in any spelling that the option takes.
        value: String,
    },
}

/// The text is not a requirement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseRequirementError(&'static str);

impl FromStr for Requirement {
    type Err = ParseRequirementError;

    fn from_str(text: &str) -> Result<Self, ParseRequirementError> {
        let (key, given) = text.split_once('=').ok_or(ParseRequirementError("KEY=VALUE"))?;
        let value = given.to_ascii_lowercase();
        let (parsed, expected) = match key.to_ascii_lowercase().as_str() {
            "game" => return Ok(Self::Game(given.into())),
            "rules" => (value.parse().ok().map(Self::Rules), "a rules version"),
            "seed" => (value.parse().ok().map(Self::Seed), "a whole number as the seed"),
            "players" => (value.parse().ok().map(Self::Players), "a number of players"),
            "edited" => (value.parse().ok().map(Self::Edited), "edited=false or edited=true"),
            "options" => ((value == "default").then_some(Self::DefaultOptions), "options=default"),
            "content_hash" | "content" => {
                let is_hash =
                    value.len() == 64 && value.bytes().all(|digit| digit.is_ascii_hexdigit());
                (
                    is_hash.then_some(Self::ContentHash(value)),
                    "the 64 hex digits that `check` and `info` print",
                )
            }
            "outcome" => {
                let mut all = [Status::Playing, Status::Won, Status::Lost].into_iter();
                (
                    all.find(|status| status.to_string() == value).map(Self::Outcome),
                    "won, lost or playing",
                )
            }
            name => return Ok(Self::Option { name: name.into(), value: given.into() }),
        };
        parsed.ok_or(ParseRequirementError(expected))
    }
}

/// As it is parsed.
impl Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(name) => write!(f, "game={name}"),
            Self::Rules(rules) => write!(f, "rules={rules}"),
            Self::Seed(seed) => write!(f, "seed={seed}"),
            Self::Players(players) => write!(f, "players={players}"),
            Self::ContentHash(hash) => write!(f, "content_hash={hash}"),
            Self::Outcome(status) => write!(f, "outcome={status}"),
            Self::Edited(edited) => write!(f, "edited={edited}"),
            Self::DefaultOptions => f.write_str("options=default"),
            Self::Option { name, value } => write!(f, "{name}={value}"),
        }
    }
}

impl Requirement {
    pub(super) fn check_end(&self, summary: &Summary, edited: bool) -> Result<(), Fault> {
        match self {
            Self::Outcome(status) => expect("outcome", status, &summary.outcome.status),
            Self::Edited(wanted) => expect("edited", wanted, &edited),
            _ => Ok(()),
        }
    }
}

/// Checks all that can be known before the first tick.
pub(super) fn check_header(
    requirements: &[Requirement],
    header: &Header,
    games: &[AnyGame],
) -> Result<(), Fault> {
    let setup = &header.setup;
    requirements.iter().try_for_each(|requirement| match requirement {
        Requirement::Game(game) => expect("game", game, &header.game),
        Requirement::Rules(rules) => expect("rules", rules, &setup.rules()),
        Requirement::Seed(seed) => expect("seed", seed, &setup.seed()),
        Requirement::Players(players) => expect("players", players, &setup.players()),
        Requirement::ContentHash(hash) => {
            expect("content_hash", hash, &header.content_hash.to_string())
        }
        _ => Ok(()),
    })?;

    let game = header.find_game(games)?.about();
    let mut unpinned = Setup::new(game);
    for requirement in requirements {
        let Requirement::Option { name, value } = requirement else { continue };
        let pin = |setup: Setup| {
            setup.with_option(game, name, value).map_err(|error| Fault::Rejected(error.to_string()))
        };
        expect_options(&pin(setup.clone())?, setup)?;
        unpinned = pin(unpinned)?;
    }
    if requirements.contains(&Requirement::DefaultOptions) {
        expect_options(&unpinned.with_rules(game, setup.rules()), setup)?;
    }
    Ok(())
}

fn expect_options(wanted: &Setup, found: &Setup) -> Result<(), Fault> {
    wanted.options().try_for_each(|(name, value)| {
        let found = found.options().find(|option| option.0 == name);
        expect(name, &value, &found.map_or("(absent)", |(_, value)| value))
    })
}

fn expect<T: PartialEq + Display>(key: &str, wanted: &T, found: &T) -> Result<(), Fault> {
    if wanted == found {
        return Ok(());
    }
    Err(Fault::Rejected(format!("it has {key}={found}, and {key}={wanted} is required")))
}

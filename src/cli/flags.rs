//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use dacapo_media::task;
use dacapo_replay::Bots;
use dacapo_shell::App;
use dacapo_shell::internal::{AssetPaths, Error, Loaded, Result, RulesFrom, Settings, load};
use dacapo_sim::text::Printable;
use dacapo_sim::{About, AnyGame, Run, Setup, TICKS_PER_SECOND};

use crate::Program;
use crate::terminal::warn;

/// A game, its content and its setup.
#[derive(Args)]
pub struct RunFlags {
    /// Which game
    game: String,
    /// Its content: a file, or the name of a built-in one
    pub file: Option<PathBuf>,
    /// The source of all randomness [default: 0, but a new one in a window]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many play [default: 1]
    #[arg(long, value_name = "N")]
    pub players: Option<u8>,
    /// The version of the rules to play by [default: the newest, or that of the inputs]
    #[arg(long, value_name = "N")]
    pub rules: Option<u16>,
    /// Sets one of the game's options
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_and_value)]
    options: Vec<(String, String)>,
    #[command(flatten)]
    pub assets: Assets,
}

#[derive(Args, Default)]
pub struct Assets {
    /// Another folder in which to look for songs and pictures
    #[arg(long = "assets", id = "assets", value_name = "DIR", value_parser = folder)]
    pub folder: Option<PathBuf>,
}

/// What overrides the settings file in a window.
#[derive(Args, Default)]
pub struct Preferences {
    /// Plays songs through this SoundFont
    #[arg(long, value_name = "FILE.sf2")]
    pub soundfont: Option<PathBuf>,
    /// Calms flashes and shaking
    #[arg(long)]
    pub reduce_flashing: bool,
}

#[derive(Args, Default)]
pub struct BotDelay {
    /// Makes each of the bot's inputs reach the game this much later
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(0..=1000))]
    bot_delay: Option<u32>,
}

impl RunFlags {
    pub fn game(&self, program: &Program) -> AnyGame {
        let game = program.games.iter().find(|game| game.about().name == self.game);
        *game.expect("the grammar takes no other name")
    }

    /// `base`, with the flags on top.
    pub fn setup(&self, game: &About, base: Setup) -> Result<Setup> {
        let base = self.rules.into_iter().fold(base, |base, rules| base.with_rules(game, rules));
        let (seed, players) = (base.seed(), base.players());
        let base =
            base.with_seed(self.seed.unwrap_or(seed)).with_players(self.players.unwrap_or(players));
        let set =
            |setup: Setup, (key, value): &(String, String)| setup.with_option(game, key, value);
        let setup = self.options.iter().try_fold(base, set).map_err(Error::new)?;
        setup.validate(game).map(|()| setup).map_err(Error::new)
    }

    /// A guest's flags choose nothing, so it is told if the host's `run` is not what they ask for.
    #[cfg(feature = "online")]
    pub fn warn_if_overruled(&self, run: &dyn Run) {
        let asked = self.setup(run.game().about(), run.setup().clone());
        if !asked.is_ok_and(|asked| asked == *run.setup()) {
            warn(
                "the host has chosen another seed, rules, options or number of players, and that holds",
            );
        }
    }

    /// Starts the run, with the game's own setup under the flags.
    pub fn load(&self, program: &Program) -> Result<Loaded> {
        let rules_from = if self.rules.is_some() { RulesFrom::Setup } else { RulesFrom::File };
        self.start(Setup::new(self.game(program).about()), rules_from, program)
    }

    /// Starts the run, with the setup of a log or a replay under the flags.
    pub fn load_over(&self, base: Setup, program: &Program) -> Result<Loaded> {
        self.start(base, RulesFrom::Setup, program)
    }

    fn start(&self, base: Setup, rules_from: RulesFrom, program: &Program) -> Result<Loaded> {
        let game = self.game(program);
        let file = self.file.as_deref();
        let setup = self.setup(game.about(), base)?;
        let paths = self.assets.near(file, program);
        task::finish(async |progress| load(game, file, setup, rules_from, paths, progress).await)
    }
}

impl Assets {
    pub fn near(&self, file: Option<&Path>, program: &Program) -> AssetPaths {
        AssetPaths::new(file, self.folder.as_deref(), &program.platform())
    }
}

impl Preferences {
    /// An app with no screen yet, whose settings these flags override.
    pub fn app(&self, program: &Program) -> Result<App> {
        let platform = program.platform();
        let mut settings = Settings::load(&platform)?;
        settings.reduce_flashing |= self.reduce_flashing;
        settings.soundfont = self.soundfont.clone().or(settings.soundfont);
        for name in
            settings.games().filter(|name| program.games.iter().all(|it| it.about().name != *name))
        {
            warn(format!(
                "the settings have a table for `{}`, which is no game here",
                Printable(name)
            ));
        }
        let mut app = App::with_settings(settings, platform)?;
        app.set_look(program.look.clone());
        Ok(app)
    }
}

impl BotDelay {
    /// Refuses a delay unless a bot `plays`, which `flag` asks for.
    pub fn need(&self, plays: bool, flag: &str) -> Result<()> {
        match self.bot_delay {
            Some(_) if !plays => Err(Error::new(format!("--bot-delay needs {flag}"))),
            _ => Ok(()),
        }
    }

    pub fn bots(&self, run: &dyn Run) -> Result<Bots> {
        let none = || Error::new(format!("{} has no bot", run.game().about().name));
        let ticks = (self.bot_delay.unwrap_or(0) * TICKS_PER_SECOND).div_ceil(1000);
        Ok(Bots::new(run).ok_or_else(none)?.delayed(ticks as u8))
    }
}

fn key_and_value(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    Ok((key.into(), value.into()))
}

fn folder(text: &str) -> Result<PathBuf, String> {
    let is_folder = Path::new(text).is_dir();
    is_folder.then(|| text.into()).ok_or_else(|| format!("{} is no folder", Printable(text)))
}

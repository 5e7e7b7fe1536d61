//! What the launcher lists.

use std::path::PathBuf;

use dacapo_replay::{Info, guarded};
use dacapo_sim::{AnyGame, BuiltIn, GameOption, OptionKind, Run, Setup, Source, Tick};

use crate::app::look;
use crate::error::{Error, InFile, Result};
use crate::machine::{self, Folders};
use crate::words::clock;

const REPLAYS_MAX: usize = 30;

pub struct Entry {
    pub kind: Kind,
    pub title: String,
    pub summary: String,
    pub is_damaged: bool,
    detail: String,
}

pub enum Kind {
    Game(Start),
    Replay(PathBuf),
    Calibrate,
}

/// A game, one of its built-in files, and a setup.
pub struct Start {
    game: AnyGame,
    file: Option<&'static BuiltIn>,
    setup: Setup,
}

pub fn list(games: &[AnyGame], folders: &Folders) -> Vec<Entry> {
    let of_game = |game: &AnyGame| {
        let files = game.about().files.iter().map(Some);
        let files = files.chain(game.about().files.is_empty().then_some(None));
        files.map(|file| Entry::of_game(*game, file)).collect::<Vec<_>>()
    };
    let summary = "If the music seems to lag, tap along to find by how much.";
    let calibrate = Entry::new(Kind::Calibrate, "Sound latency".into(), summary.into());
    let mut entries = games.iter().flat_map(of_game).chain([calibrate]).collect();
    refresh_replays(&mut entries, folders);
    entries
}

pub fn refresh_replays(entries: &mut Vec<Entry>, folders: &Folders) {
    entries.retain(|entry| !matches!(entry.kind, Kind::Replay(_)));
    entries.extend(folders.recent_replays().into_iter().take(REPLAYS_MAX).map(Entry::of_replay));
}

impl Entry {
    fn new(kind: Kind, title: String, summary: String) -> Self {
        Self { kind, title, summary, is_damaged: false, detail: String::new() }
    }

    fn of_game(game: AnyGame, file: Option<&'static BuiltIn>) -> Self {
        let about = game.about();
        let title = file.map_or(about.name.into(), |it| format!("{}: {}", about.name, it.stem()));
        let start = Start { game, file, setup: Setup::new(about) };
        Self::new(Kind::Game(start), title, about.summary.into())
    }

    fn of_replay(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let info = machine::open_seekable(&path).and_then(|file| Info::peek(file).in_file(&path));
        let Ok(Info { header, summary, .. }) = info else {
            let entry = Self::new(Kind::Replay(path), name.clone(), name);
            return Self { is_damaged: true, detail: "damaged".into(), ..entry };
        };
        let title = format!("{}, {}", look::clipped(&header.game, 10), summary.outcome.status);
        let detail = format!("{}  {:>5}", summary.outcome.score(), clock(summary.tick).to_string());
        Self { detail, ..Self::new(Kind::Replay(path), title, name) }
    }

    pub fn detail(&self) -> &str {
        match &self.kind {
            Kind::Game(start) => start.varied().map_or("", |option| start.setup.text(option)),
            _ => &self.detail,
        }
    }

    pub fn verb(&self) -> &'static str {
        match self.kind {
            Kind::Game(_) => "play",
            Kind::Replay(_) => "watch",
            Kind::Calibrate => "begin",
        }
    }
}

impl Start {
    pub fn run(&self, seed: u64) -> Result<Box<dyn Run>> {
        let setup = self.setup.clone().with_seed(seed);
        let started = guarded(Tick::ZERO, || match self.file {
            Some(file) => self.game.start_file(&mut Source::new(file.name, file.bytes), setup),
            None => self.game.start(setup),
        });
        started?.map_err(Error::new)
    }

    /// The option that can be changed here: the first that is a choice of words.
    pub fn varied(&self) -> Option<&'static GameOption> {
        self.game.about().options.iter().find(|it| matches!(it.kind, OptionKind::Choice(_)))
    }

    pub fn vary(&mut self, step: isize) {
        let Some(option @ GameOption { kind: OptionKind::Choice(words), .. }) = self.varied()
        else {
            return;
        };
        let next = self.setup.choice(option).checked_add_signed(step).and_then(|it| words.get(it));
        let setup = self.setup.clone();
        if let Some(Ok(setup)) =
            next.map(|it| setup.with_option(self.game.about(), option.name, it))
        {
            self.setup = setup;
        }
    }
}

//! What the launcher lists.

use std::path::{Path, PathBuf};

use dacapo_replay::{Info, guarded};
use dacapo_sim::{About, AnyGame, BuiltIn, GameOption, OptionKind, Setup, Source, Tick};

use super::list::Row;
use crate::app::look::{self, BAD, PALE};
use crate::error::{Error, InFile, Result};
use crate::machine::{self, Folders, Loaded, Shelves};
use crate::words::clock;

const REPLAYS_MAX: usize = 30;

pub struct Entry {
    pub kind: Kind,
    title: String,
    pub summary: String,
    is_damaged: bool,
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
    /// Whether the user picks a file first.
    pub is_for_own_file: bool,
}

pub fn list(games: &[AnyGame], folders: &Folders) -> Vec<Entry> {
    let of_game = |game: &AnyGame| {
        let files = game.about().files.iter().map(Some);
        let files = files.chain(game.about().files.is_empty().then_some(None));
        let own = (!game.about().endings.is_empty()).then(|| Entry::of_own_file(*game));
        files.map(|file| Entry::of_game(*game, file)).chain(own).collect::<Vec<_>>()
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
        let start = Start { game, file, setup: Setup::new(about), is_for_own_file: false };
        Self::new(Kind::Game(start), title, about.summary.into())
    }

    fn of_own_file(game: AnyGame) -> Self {
        let about = game.about();
        let start = Start { game, file: None, setup: Setup::new(about), is_for_own_file: true };
        let summary = format!("Pick a file: {}", about.endings.join(", "));
        Self::new(Kind::Game(start), format!("{}: your own…", about.name), summary)
    }

    fn of_replay(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let info = machine::open_seekable(&path).and_then(|file| Info::peek(file).in_file(&path));
        let Ok(Info { header, summary, .. }) = info else {
            let entry = Self::new(Kind::Replay(path), name.clone(), name);
            return Self { is_damaged: true, detail: "damaged".into(), ..entry };
        };
        let title = format!("{}, {}", look::clipped(&header.game, 10), summary.outcome.status);
        let detail = format!(
            "{}  {:>5}",
            summary.outcome.score_of(header.setup.players()),
            clock(summary.tick).to_string()
        );
        Self { detail, ..Self::new(Kind::Replay(path), title, name) }
    }

    pub fn row(&self) -> Row<'_> {
        let detail = match &self.kind {
            Kind::Game(start) => start.varied().map_or("", |option| start.setup.text(option)),
            _ => &self.detail,
        };
        let (ink, is_playable) =
            (if self.is_damaged { BAD } else { PALE }, matches!(self.kind, Kind::Game(_)));
        Row { title: &self.title, detail, ink, is_playable }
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
    pub fn about(&self) -> &About {
        self.game.about()
    }

    /// With no `file` of the user's, its own.
    pub fn load(&self, file: Option<&Path>, seed: u64, folders: &Folders) -> Result<Loaded> {
        let (setup, shelves) =
            (self.setup.clone().with_seed(seed), Shelves::new(file, None, folders));
        let Some(built_in) = self.file else {
            return machine::load(&self.game, file, setup, shelves);
        };
        let mut source = Source::new(built_in.name, built_in.bytes);
        let run = guarded(Tick::ZERO, || self.game.start_file(&mut source, setup))?;
        Ok(Loaded { run: run.map_err(Error::new)?, shelves })
    }

    pub fn players(&self) -> u8 {
        self.setup.players()
    }

    /// After the most comes one again.
    pub fn add_player(&mut self) {
        self.setup = self.setup.clone().with_players(self.players() % self.about().players_max + 1);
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

//! What the launcher lists.

use std::path::PathBuf;

use dacapo_replay::Info;
use dacapo_sim::{About, AnyGame, BuiltIn, GameOption, OptionKind, Setup};

use super::list::Row;
use crate::error::InFile;
use crate::platform::Platform;
use crate::screens::request::PlayRequest;
use crate::widgets::theme::{self, BAD, PALE};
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
#[derive(Clone)]
pub struct Start {
    game: AnyGame,
    file: Option<&'static BuiltIn>,
    setup: Setup,
    /// Whether the user picks a file first.
    pub is_for_own_file: bool,
}

pub fn list(games: &[AnyGame], platform: &Platform) -> Vec<Entry> {
    let of_game = |game: &AnyGame| {
        let files = game.about().files.iter().map(Some);
        let files = files.chain(game.about().files.is_empty().then_some(None));
        let own = (!game.about().endings.is_empty()).then(|| Entry::of_own_file(*game));
        files.map(|file| Entry::of_game(*game, file)).chain(own).collect::<Vec<_>>()
    };
    let summary = "If the music seems to lag, tap along to find by how much.";
    let calibrate = Entry::new(Kind::Calibrate, "Sound latency".into(), summary.into());
    let mut entries = games.iter().flat_map(of_game).chain([calibrate]).collect();
    refresh_replays(&mut entries, platform);
    entries
}

pub fn refresh_replays(entries: &mut Vec<Entry>, platform: &Platform) {
    entries.retain(|entry| !matches!(entry.kind, Kind::Replay(_)));
    let files = platform.storage.list(&platform.folders.replays()).into_iter().flatten();
    let mut replays: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|ending| ending == "replay"))
        .filter_map(|path| Some((platform.storage.info(&path)?.changed, path)))
        .collect();
    replays.sort();
    let newest = replays.into_iter().rev().take(REPLAYS_MAX);
    entries.extend(newest.map(|(_, path)| Entry::of_replay(path, platform)));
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

    fn of_replay(path: PathBuf, platform: &Platform) -> Self {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let info = platform
            .storage
            .open(&path)
            .in_file(&path)
            .and_then(|file| Info::peek(file).in_file(&path));
        let Ok(Info { header, summary, .. }) = info else {
            let entry = Self::new(Kind::Replay(path), name.clone(), name);
            return Self { is_damaged: true, detail: "damaged".into(), ..entry };
        };
        let title = format!("{}, {}", theme::clipped(&header.game, 10), summary.outcome.status);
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
        let ink = if self.is_damaged { BAD } else { PALE };
        let is_playable = matches!(self.kind, Kind::Game(_));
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

    pub fn request(&self) -> PlayRequest {
        let mut request = PlayRequest::new(self.game).setup(self.setup.clone());
        request.built_in = self.file;
        request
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

//! What is on each of the launcher's shelves.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dacapo_replay::{Header, Info};
use dacapo_sim::{AnyGame, Setup, Status, TICKS_PER_SECOND};

use super::browser::has_ending;
use super::entry::{Content, Entry, Kind};
use crate::platform::Platform;
use crate::profile::{Played, Record};
use crate::widgets::{Row, Value};
use crate::words::{NAME_MAX, clock, options, shortened};

/// Each file is opened to be listed, so a shelf has no more than this many of the latest.
const FILES_MAX: usize = 300;

pub struct Stock {
    pub entries: fn(&[AnyGame], &Platform) -> Vec<Entry>,
    pub has_search: bool,
    /// What it says when it has nothing.
    pub excuse: &'static str,
}

pub const GAMES: Stock = Stock { entries: games, has_search: false, excuse: "There are no games." };
pub const LIBRARY: Stock =
    Stock { entries: library, has_search: true, excuse: "There is nothing here." };
pub const REPLAYS: Stock =
    Stock { entries: replays, has_search: true, excuse: "Every run that you play is kept here." };
pub const SCORES: Stock =
    Stock { entries: scores, has_search: true, excuse: "Your best runs are kept here." };

fn games(games: &[AnyGame], _: &Platform) -> Vec<Entry> {
    let entry = |game: &AnyGame| {
        let about = game.about();
        let players = match about.players_max {
            1 => "1 player".into(),
            most => format!("1 to {most} players"),
        };
        Entry {
            kind: Kind::Game(*game, about.files.first().map_or(Content::Default, Content::BuiltIn)),
            row: row(about.name, players, ""),
            summary: about.summary.into(),
        }
    };
    games.iter().map(entry).collect()
}

/// The built-in files, a way to pick another, and the files that have been played.
fn library(games: &[AnyGame], platform: &Platform) -> Vec<Entry> {
    let mut entries = Vec::new();
    for &game in games {
        let about = game.about();
        entries.extend(about.files.iter().map(|file| Entry {
            kind: Kind::Game(game, Content::BuiltIn(file)),
            row: row(file.stem(), format!("{} · built in", about.name), ""),
            summary: about.summary.into(),
        }));
        entries.extend((!about.endings.is_empty()).then(|| Entry {
            kind: Kind::Pick(game),
            row: row("A file of your own…", about.name.into(), ""),
            summary: "Pick one from your folders.".into(),
        }));
    }
    let mut seen = BTreeSet::new();
    let played = Played::all(platform)
        .filter(|it| platform.is_file(&it.file) && seen.insert(it.file.clone()));
    entries.extend(played.take(FILES_MAX).filter_map(|Played { game, file }| {
        let game = *games.iter().find(|it| it.about().name == game)?;
        let folder = file.parent()?.file_name().unwrap_or_default().display();
        Some(Entry {
            row: row(
                &stem(&file),
                dotted([game.about().name.into(), folder.to_string()].into_iter()),
                "",
            ),
            summary: file.display().to_string(),
            kind: Kind::Game(game, Content::File(file)),
        })
    }));
    entries
}

fn replays(games: &[AnyGame], platform: &Platform) -> Vec<Entry> {
    let files = replays_in(&platform.folders.replays(), platform);
    files.map(|(path, changed)| replay(path, changed, games, platform)).collect()
}

/// The best run of each game, content and options, and the records of each level.
fn scores(games: &[AnyGame], platform: &Platform) -> Vec<Entry> {
    let best = platform.folders.best();
    let folders =
        platform.storage.list(&best).into_iter().flatten().filter(|it| !platform.is_file(it));
    let files = [best].into_iter().chain(folders).flat_map(|folder| replays_in(&folder, platform));
    let entry = |(path, changed): (PathBuf, Duration)| {
        let record = Record::of(&path);
        let mut entry = replay(path, changed, games, platform);
        if let Some(Record { level, is_time, number }) = record {
            let (kind, value) = match is_time {
                true => {
                    ("time", format!("{:.2} s", f64::from(number) / f64::from(TICKS_PER_SECOND)))
                }
                false => ("score", number.to_string()),
            };
            entry.row.title += &format!(", level {} {kind}", level + 1);
            entry.row.value = Value::Text(value);
        }
        entry
    };
    let mut entries: Vec<_> = files.take(FILES_MAX).map(entry).collect();
    entries.sort_by(|a, b| a.row.title.cmp(&b.row.title));
    entries
}

fn replays_in(
    folder: &Path,
    platform: &Platform,
) -> impl Iterator<Item = (PathBuf, Duration)> + use<> {
    platform
        .latest_in(folder)
        .into_iter()
        .filter(|it| has_ending(&it.0, &["replay"]))
        .take(FILES_MAX)
}

fn replay(path: PathBuf, changed: Duration, games: &[AnyGame], platform: &Platform) -> Entry {
    let name = path.file_name().unwrap_or_default().display().to_string();
    let date = (platform.write_date)(changed);
    let info = platform.storage.open(&path).ok().and_then(|file| Info::peek(file).ok());
    let kind = Kind::Replay(path);
    let Some(Info { header, summary, .. }) = info else {
        return Entry {
            kind,
            row: Row { is_faulty: true, ..row(&name, date, "damaged") },
            summary: name,
        };
    };
    let mut title = shortened(&header.game, NAME_MAX);
    if let Some(played) = Played::of_content(header.content_hash, platform) {
        title += &format!(": {}", stem(&played.file));
    }
    let result = match summary.outcome.status {
        Status::Playing => format!("left at {}", clock(summary.tick)),
        status => format!("{status} at {}", clock(summary.tick)),
    };
    let score = summary.outcome.score_of(header.setup.players()).to_string();
    let note = dotted([date, result].into_iter().chain(unusual(&header, games)));
    Entry { kind, row: row(&title, note.clone(), &score), summary: note }
}

/// How a run's setup differs from the default.
fn unusual(Header { game, setup, .. }: &Header, games: &[AnyGame]) -> Vec<String> {
    let usual = games.iter().find(|it| it.about().name == game).map(|it| Setup::new(it.about()));
    let is_usual = |(name, value): &(String, String)| {
        usual.as_ref().is_some_and(|usual| usual.options().any(|it| it == (name, value)))
    };
    let players = (setup.players() > 1).then(|| format!("{} players", setup.players()));
    let options =
        options(setup).filter(|it| !is_usual(it)).map(|(name, value)| format!("{name} {value}"));
    let is_old = usual.as_ref().is_some_and(|usual| setup.rules() < usual.rules());
    let rules = is_old.then(|| format!("rules {}", setup.rules()));
    rules.into_iter().chain(players).chain(options).collect()
}

fn row(title: &str, note: String, value: &str) -> Row {
    Row { note, ..Row::new(title, Value::Text(value.into())) }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

fn dotted(parts: impl Iterator<Item = String>) -> String {
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

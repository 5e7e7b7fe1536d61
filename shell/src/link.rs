//! A short run as text that fits in a web address.
//!
//! A replay is mostly hashes and saved states, and all of those follow from its inputs. So a link has
//! only a heading and an input log, packed with zlib, in URL-safe base64 after the link's version. The
//! heading is the game's name, the start of the content's hash, and the hash of the last state. Whoever
//! opens it plays the log on the built-in content that has that hash, and so gets the replay back.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use dacapo_media::task::{self, Progress};
use dacapo_replay::{ContentHash, Fault, Info, InputLog, Recorder, Rerun};
use dacapo_sim::text::{Printable, clipped};
use dacapo_sim::{AnyGame, ContentError, Run, Setup, TICKS_PER_SECOND};
use miniz_oxide::inflate::TINFLStatus;

use crate::content::{AssetPaths, RulesFrom, load, load_built_in};
use crate::error::{Error, InFile, Result};
use crate::platform::Platform;
use crate::words::NAME_MAX;

const VERSION: &str = "1.";
const LENGTH_MAX: usize = 50_000;
const TEXT_BYTES_MAX: usize = 2 << 20;
const MINUTES_MAX: u32 = 20;
const TICKS_MAX: u32 = MINUTES_MAX * 60 * TICKS_PER_SECOND;
const STEPS_PER_SLICE: u32 = 32;
/// Where the replay of the last link that was opened is.
const REPLAY: &str = "link.replay";

/// A link that has been read.
struct Link {
    game: AnyGame,
    content: String,
    last_hash: u64,
    setup: Setup,
    log: InputLog,
}

/// The text for the replay at `path`, which is of one of `games`.
pub fn link_of(path: &Path, games: &[AnyGame], platform: &Platform) -> Result<String> {
    let too_long = || Error::new("this run is too long for a link");
    let open = || platform.storage.open(path).in_file(path);
    let Info { header, summary, .. } = Info::peek(open()?).in_file(path)?;
    let game = game_named(&header.game, games)?;
    if summary.tick.0 > TICKS_MAX {
        return Err(too_long());
    }
    let content = name_of(header.content_hash);
    task::finish(async |progress| start(game, &content, &header.setup, platform, progress).await)
        .ok_or_else(|| Error::new("only a run on a built-in song or level fits in a link"))?;

    let mut turns = Rerun::open(open()?).in_file(path)?;
    let mut log = InputLog::for_replay(Some(game.about()), &header);
    while log.end() < summary.tick
        && let Some(turn) = turns.next_full_turn().in_file(path)?
    {
        log.push_full(&turn);
    }
    let text = format!("{} {content} {:016x}\n{log}", header.game, summary.hash);
    let link = pack(&text);
    (text.len() <= TEXT_BYTES_MAX && link.len() <= LENGTH_MAX).then_some(link).ok_or_else(too_long)
}

/// Plays a link's run into a replay in storage, and returns its path.
pub async fn replay_of(
    link: &str,
    games: &[AnyGame],
    platform: &Platform,
    progress: &Progress,
) -> Result<PathBuf> {
    let Link { game, content, last_hash, setup, log } = Link::read(&unpack(link)?, games)?;
    let run = start(game, &content, &setup, platform, progress).await;
    let mut run =
        run.ok_or_else(|| refusal("is of a song or a level that this build does not have"))?;
    let mut replay = Vec::new();
    let mut recorder = Recorder::new(&mut replay, &*run);
    for (tick, turn) in (0_u32..).zip(log.full_turns()) {
        recorder.step_full(&mut *run, &turn)?;
        if tick.is_multiple_of(STEPS_PER_SLICE) {
            progress.pause("Playing its inputs", tick.into(), log.end().0.into()).await;
        }
    }
    recorder.finish()?;
    if run.hash() != last_hash || run.tick() != log.end() {
        return Err(refusal("has diverged: its inputs do not lead to the state that it names"));
    }
    platform.storage.write(Path::new(REPLAY), &replay).map(|()| REPLAY.into())
}

impl Link {
    fn read(text: &str, games: &[AnyGame]) -> Result<Self> {
        let (heading, log) = text.split_once('\n').ok_or_else(damaged)?;
        let [last_hash, content, name] = heading.rsplitn(3, ' ').collect::<Vec<_>>()[..] else {
            return Err(damaged());
        };
        let last_hash = u64::from_str_radix(last_hash, 16).map_err(|_| damaged())?;
        let game = game_named(name, games)?;
        let (log, setup) =
            InputLog::parse(log.as_bytes(), game.about(), None).map_err(|errors| {
                Error::new(ContentError::Text(errors).in_file("the link's inputs"))
            })?;
        if log.end().0 > TICKS_MAX {
            return Err(refusal(&format!("is longer than the limit of {MINUTES_MAX} minutes")));
        }
        Ok(Self { game, content: content.into(), last_hash, setup, log })
    }
}

fn pack(text: &str) -> String {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 9);
    format!("{VERSION}{}", URL_SAFE_NO_PAD.encode(packed))
}

fn unpack(link: &str) -> Result<String> {
    if link.len() > LENGTH_MAX {
        return Err(refusal(&format!("is longer than the limit of {LENGTH_MAX} characters")));
    }
    let is_newer = link.split_once('.').is_some_and(|(version, _)| version.parse::<u32>().is_ok());
    let letters = link.strip_prefix(VERSION);
    let letters = letters
        .ok_or_else(|| if is_newer { refusal("was made by a newer build") } else { damaged() })?;
    // A link at the end of a sentence often takes the full stop along.
    let letters = letters.trim_end_matches(['.', ',', ')', '!', '?', ' ']);
    let packed = URL_SAFE_NO_PAD.decode(letters).map_err(|_| damaged())?;
    match miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, TEXT_BYTES_MAX) {
        Ok(text) => String::from_utf8(text).map_err(|_| damaged()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            Err(refusal(&format!("unpacks to more than the limit of {} MiB", TEXT_BYTES_MAX >> 20)))
        }
        Err(_) => Err(damaged()),
    }
}

/// A run at tick 0 of the built-in content that a link calls so.
async fn start(
    game: AnyGame,
    content: &str,
    setup: &Setup,
    platform: &Platform,
    progress: &Progress,
) -> Option<Box<dyn Run>> {
    for file in [None].into_iter().chain(game.under(setup.rules()).about().files.iter().map(Some)) {
        let paths = AssetPaths::new(None, None, platform);
        let loaded = match file {
            Some(file) => load_built_in(game, file, setup.clone(), paths, progress).await,
            None => load(game, None, setup.clone(), RulesFrom::Setup, paths, progress).await,
        };
        if let Ok(loaded) = loaded
            && name_of(ContentHash::of(&*loaded.run)) == content
        {
            return Some(loaded.run);
        }
    }
    None
}

fn name_of(content: ContentHash) -> String {
    content.to_string()[..16].into()
}

fn game_named(name: &str, games: &[AnyGame]) -> Result<AnyGame> {
    let game = games.iter().find(|game| game.about().name == name).copied();
    let cause =
        || format!("this build has no game called `{}`", Printable(clipped(name, NAME_MAX)));
    game.ok_or_else(|| Fault::Unsupported(cause()).into())
}

fn refusal(cause: &str) -> Error {
    Error::new(format!("the run in this link {cause}"))
}

fn damaged() -> Error {
    refusal("is damaged or cut short; ask for the whole link again")
}

#[test]
fn a_link_that_is_cut_changed_newer_or_too_large_is_refused_with_its_cause() {
    let text = "a 0 0\n30 1 left\n60 end\n";
    let link = pack(text);
    let cause = |link: &str| unpack(link).unwrap_err().message;
    assert_eq!(unpack(&format!("{link}).")).unwrap(), text);
    (0..link.len()).for_each(|length| assert!(cause(&link[..length]).contains("cut short")));
    for at in VERSION.len() + 2..link.len() {
        let changed = format!(
            "{}{}{}",
            &link[..at],
            if &link[at..=at] == "A" { "Q" } else { "A" },
            &link[at + 1..]
        );
        assert!(unpack(&changed).map_or(true, |it| it == text), "{at}");
    }
    assert!(cause("2.abc").contains("newer build"));
    assert!(cause(&pack(&" ".repeat(TEXT_BYTES_MAX + 1))).contains("limit of 2 MiB"));
    assert!(cause(&"1".repeat(LENGTH_MAX + 1)).contains("limit of 50000 characters"));
}

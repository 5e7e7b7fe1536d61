//! `export`: a replay as a picture, a sound or a video.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use dacapo_media::task;
use dacapo_shell::internal::{AssetList, AssetPaths, Error, InFile, Result, read_soundfont, shown};
use dacapo_sim::picture::Size;
use dacapo_sim::{Run, TICKS_PER_SECOND, Tick};

use super::flags::{Assets, Preferences};
use super::show;
use crate::disk::Output;
use crate::export::{self, Clip, FrameRenderer, SoundRenderer};
use crate::terminal::say;
use crate::{Program, interrupt};

/// A GIF is no wider unless it is asked to be: its size grows with its area.
const GIF_WIDTH_MAX: u16 = 480;
/// By then any closing animation has settled.
const SETTLED_TICKS: u32 = 600;

#[derive(Args)]
pub struct Export {
    replay: PathBuf,
    /// The file to write: .png, .gif, .wav or .mp4
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The tick of a PNG [default: the closing screen]
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "to"])]
    tick: Option<u32>,
    /// The first tick of a GIF, WAV or MP4 [default: 0]
    #[arg(long, value_name = "N")]
    from: Option<u32>,
    /// The tick at which it ends [default: the last]
    #[arg(long, value_name = "N")]
    to: Option<u32>,
    /// Seconds of the closing screen and its sound, after a run that was won or lost
    #[arg(long, value_name = "S", conflicts_with_all = ["tick", "to"], value_parser = value_parser!(u32).range(1..=60))]
    linger: Option<u32>,
    /// The width in pixels [default: the game's, but at most 480 for a GIF]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(16..=4096))]
    width: Option<u16>,
    /// Frames a second: a divisor of 60, at most 30 for a GIF [default: 20 for a GIF, 60 for an MP4]
    #[arg(long, value_name = "N", value_parser = frame_rate)]
    fps: Option<u32>,
    #[command(flatten)]
    preferences: Preferences,
    #[command(flatten)]
    assets: Assets,
    /// Replaces a file that exists
    #[arg(long)]
    force: bool,
}

impl Export {
    pub fn run(self, program: &Program) -> Result<u8> {
        let mut playback = show::open_playback(&self.replay, program)?;
        let paths = self.assets.near(Some(&self.replay), program);
        let sources = paths.sources(playback.run());
        let inputs: Vec<_> = sources.iter().chain([&self.replay]).map(Path::new).collect();
        let output = Output::new(&self.output, self.force, &inputs)?;
        let ending = output.ending();
        self.check_flags(&ending).map_err(|cause| Error::of_file(&self.output, cause))?;
        let from = show::tick_within(self.from.or(Some(0)), playback.end(), &self.replay)?;
        let to = show::tick_within(self.tick.or(self.to), playback.end(), &self.replay)?;
        if ending != "png" && from >= to {
            return Err(Error::new(format!("there is nothing from tick {from} to tick {to}")));
        }

        if self.linger.is_some() {
            playback.seek(to).in_file(&self.replay)?;
            if !playback.run().outcome().is_over() {
                let cause = "the run was neither won nor lost, so it has no end to linger on";
                return Err(Error::of_file(&self.replay, cause));
            }
        }

        interrupt::listen();
        let mut renderer = self.renderer(playback.run(), &paths, &ending);
        let sound_renderer = |run| -> Result<SoundRenderer> {
            let soundfont = self
                .preferences
                .soundfont
                .as_deref()
                .map(|path| read_soundfont(path, &program.platform()));
            let list = AssetList::of(run);
            let sounds = task::finish(async |progress| paths.sounds(&list, progress).await);
            Ok(SoundRenderer::new(soundfont.transpose()?, sounds, program.platform()))
        };
        let sound_renderer = matches!(&*ending, "wav" | "mp4")
            .then(|| sound_renderer(playback.run()))
            .transpose()?;
        let linger_ticks = self.linger.unwrap_or(0) * TICKS_PER_SECOND;
        let mut clip =
            Clip { playback: &mut playback, replay: &self.replay, from, to, linger_ticks };
        match (&*ending, sound_renderer) {
            ("wav", Some(sound_renderer)) => export::wav(&mut clip, sound_renderer, &output)?,
            (_, Some(sound_renderer)) => {
                export::mp4(&mut clip, renderer, sound_renderer, self.fps.unwrap_or(60), &output)?;
            }
            ("gif", None) => export::gif(&mut clip, renderer, self.fps.unwrap_or(20), &output)?,
            (_, None) => {
                playback.seek(to).in_file(&self.replay)?;
                if self.tick.is_none() && playback.run().outcome().is_over() {
                    renderer.view.ticks_since_end = SETTLED_TICKS;
                }
                export::png(renderer.render(playback.run())?, &output)?;
            }
        }
        show::warn_of_mismatch(&playback, &self.replay);
        say(format!("{}: {}", shown(&self.output), span(from, to, &ending))).map(|()| 0)
    }

    fn check_flags(&self, ending: &str) -> Result<(), &'static str> {
        match ending {
            "png" if self.from.or(self.to).or(self.linger).is_some() => {
                Err("a PNG takes --tick, not --from, --to or --linger")
            }
            "gif" | "wav" | "mp4" if self.tick.is_some() => {
                Err("this takes --from and --to, not --tick")
            }
            "gif" if self.fps == Some(60) => Err("a GIF has at most 30 frames a second"),
            "png" | "gif" | "wav" | "mp4" => Ok(()),
            _ => Err("its name must end in .png, .gif, .wav or .mp4"),
        }
    }

    fn renderer(&self, run: &dyn Run, paths: &AssetPaths, ending: &str) -> FrameRenderer {
        let game = run.game().about().size;
        let usual = if ending == "gif" { game.width.min(GIF_WIDTH_MAX) } else { game.width };
        let width = self.width.unwrap_or(usual);
        let height = u32::from(width) * u32::from(game.height) / u32::from(game.width.max(1));
        // H.264 stores colour for pairs of pixels.
        let unit = if ending == "mp4" { 2 } else { 1 };
        let sides = [width, height.clamp(1, 8192) as u16].map(|side| side.next_multiple_of(unit));
        let mut renderer = FrameRenderer::new(Size::new(sides[0], sides[1]), run, paths);
        renderer.view.reduce_flashing = self.preferences.reduce_flashing;
        renderer
    }
}

fn span(from: Tick, to: Tick, ending: &str) -> String {
    if ending == "png" { format!("tick {to}") } else { format!("ticks {from} to {to}") }
}

fn frame_rate(text: &str) -> Result<u32, &'static str> {
    let rate = text.parse().ok().filter(|&rate| rate > 0 && 60_u32.is_multiple_of(rate));
    rate.ok_or("expected 1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30 or 60")
}

//! MP4, through the `ffmpeg` program.

use std::io::{self, Read, Seek, Write};
use std::path::{self, Path};
use std::process::{Command, Stdio};

use dacapo_shell::internal::{Error, Result};
use dacapo_sim::TICKS_PER_SECOND;
use dacapo_sim::text::Printable;

use super::{Clip, FrameRenderer, SoundRenderer, check_interrupt, wav};
use crate::disk::Output;

/// Without tags, a player guesses the colours by the video's size. Newer versions of ffmpeg take them
/// from the frames, and older ones from flags.
const TO_BT_709: &str = "scale=out_color_matrix=bt709:out_range=tv,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
#[cfg(windows)]
const NEW_PROCESS_GROUP: u32 = 0x200;

pub fn mp4(
    clip: &mut Clip<'_>,
    mut renderer: FrameRenderer,
    sound_renderer: SoundRenderer,
    fps: u32,
    output: &Output,
) -> Result<()> {
    Command::new("ffmpeg").arg("-version").output().map_err(cannot_run)?;
    let scratch = tempfile::tempdir()?;
    let sound = Output::new(&scratch.path().join("sound.wav"), false, &[])?;
    wav(clip, sound_renderer, &sound)?;

    let draft = output.draft()?;
    let mut log = tempfile::tempfile()?;
    let mut command = encoder(renderer.size(), fps, sound.path(), &path::absolute(draft.path())?);
    let mut ffmpeg = command.stderr(log.try_clone()?).spawn().map_err(cannot_run)?;
    let mut frames = ffmpeg.stdin.take().expect("its input is a pipe");
    let mut is_reading = true;
    let drawn = clip.play("drawing", TICKS_PER_SECOND / fps, |run, _, ticks_since_end| {
        renderer.view.ticks_since_end = ticks_since_end;
        let pixels = renderer.render(run)?.to_rgb();
        Ok(frames.write_all(&pixels).inspect_err(|_| is_reading = false)?)
    });
    drop(frames);

    if is_reading && drawn.is_err() {
        ffmpeg.kill()?;
    }
    let status = ffmpeg.wait()?;
    check_interrupt()?;
    if !is_reading || (drawn.is_ok() && !status.success()) {
        let mut said = String::new();
        log.rewind().and_then(|()| log.read_to_string(&mut said))?;
        let cause = format!("ffmpeg failed ({status}): {}", Printable(said.trim()));
        return Err(Error::of_file(output.path(), cause));
    }
    drawn.and_then(|()| draft.keep())
}

fn encoder((width, height): (u16, u16), fps: u32, sound: &Path, video: &Path) -> Command {
    let mut command = Command::new("ffmpeg");
    command
        .args(["-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format", "rgb24"])
        .args(["-video_size", &format!("{width}x{height}"), "-framerate", &fps.to_string()])
        .args(["-i", "-", "-i"])
        .arg(sound)
        .args(["-vf", TO_BT_709, "-colorspace", "bt709", "-color_primaries", "bt709"])
        .args(["-color_trc", "bt709", "-color_range", "tv"])
        .args(["-pix_fmt", "yuv420p", "-c:a", "aac", "-b:a", "192k", "-movflags", "+faststart"])
        .arg(video)
        .stdin(Stdio::piped())
        .stdout(Stdio::null());
    // In a group of its own it does not get the terminal's Ctrl-C, which would look like its failure.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, NEW_PROCESS_GROUP);
    command
}

fn cannot_run(error: io::Error) -> Error {
    Error::new(match error.kind() {
        io::ErrorKind::NotFound => {
            "an MP4 needs the `ffmpeg` program, which is not installed; GIF and WAV do not".into()
        }
        _ => format!("ffmpeg cannot be run: {error}"),
    })
}

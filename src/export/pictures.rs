//! PNG and GIF.

use dacapo_media::{Canvas, Renderer, task};
use dacapo_replay::Part;
use dacapo_shell::Platform;
use dacapo_shell::internal::{AssetList, AssetPaths, Error, Graphics, Result};
use dacapo_sim::picture::{Scaling, Size};
use dacapo_sim::{Picture, Run, TICKS_PER_SECOND, View};

use super::Clip;
use crate::disk::Output;
use crate::window::painting_threads;

/// A GIF's colours are chosen from one pixel in this many.
const GIF_SAMPLING: i32 = 10;
/// A pixel that has changed by no more than this in any channel is left as it is.
const GIF_TOLERANCE: u8 = 4;

/// Turns runs into pixels.
pub struct FrameRenderer {
    pub view: View,
    picture: Picture,
    renderer: Renderer,
    canvas: Canvas,
    graphics: Graphics,
    platform: Platform,
}

impl FrameRenderer {
    pub fn new(size: Size, run: &dyn Run, paths: &AssetPaths) -> Self {
        let list = AssetList::of(run);
        let canvas = Canvas::new(size.width, size.height);
        let mut renderer = Renderer::new();
        renderer.set_threads(painting_threads());
        renderer.set_atlas(task::finish(async |progress| paths.atlas(&list, progress).await));
        let mut picture = Picture::new(size);
        picture.set_metrics(renderer.metrics());
        Self {
            view: View::default(),
            picture,
            renderer,
            canvas,
            graphics: list.graphics,
            platform: paths.platform.clone(),
        }
    }

    pub fn size(&self) -> (u16, u16) {
        self.canvas.size()
    }

    pub fn render(&mut self, run: &dyn Run) -> Result<&Canvas> {
        Part::Draw.guard(run.tick(), || run.draw(self.view, &mut self.picture))?;
        self.graphics.check(&self.picture, &self.platform);
        // The file is to be filled, at whatever width was asked for.
        self.picture.set_scaling(Scaling::Fit);
        self.renderer.render(&self.picture, &mut self.canvas);
        Ok(&self.canvas)
    }
}

pub fn png(canvas: &Canvas, output: &Output) -> Result<()> {
    let (width, height) = canvas.size();
    output.write(|file| {
        let mut encoder = png::Encoder::new(file, width.into(), height.into());
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&canvas.to_rgb()).and_then(|()| writer.finish())
        });
        written.map_err(|error| Error::of_file(output.path(), error))
    })
}

pub fn gif(
    clip: &mut Clip<'_>,
    mut renderer: FrameRenderer,
    fps: u32,
    output: &Output,
) -> Result<()> {
    let failure = |error| Error::of_file(output.path(), error);
    let (width, height) = renderer.size();
    let stride = TICKS_PER_SECOND / fps;
    // Delays are whole hundredths of a second, so they vary to keep the pace.
    let hundredths = |ticks: u32| u64::from(ticks) * 100 / u64::from(TICKS_PER_SECOND);
    let mut shown = vec![None; usize::from(width) * usize::from(height)];
    output.write(|file| {
        let mut encoder = gif::Encoder::new(file, width, height, &[]).map_err(failure)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        clip.play("drawing", stride, |run, ticks, ticks_since_end| {
            renderer.view.ticks_since_end = ticks_since_end;
            let mut pixels = changes(renderer.render(run)?, &mut shown);
            let mut frame = gif::Frame::from_rgba_speed(width, height, &mut pixels, GIF_SAMPLING);
            frame.dispose = gif::DisposalMethod::Keep;
            frame.delay = (hundredths(ticks + stride) - hundredths(ticks)) as u16;
            encoder.write_frame(&frame).map_err(failure)
        })?;
        encoder.into_inner().map(drop).map_err(failure)
    })
}

/// A frame as RGBA, clear wherever what is `shown` will do. Long clear runs pack well.
fn changes(canvas: &Canvas, shown: &mut [Option<[u8; 3]>]) -> Vec<u8> {
    let change = |(pixel, shown): (&u32, &mut Option<[u8; 3]>)| {
        let [_, new @ ..] = pixel.to_be_bytes();
        let is_near = |old: [u8; 3]| (0..3).all(|at| old[at].abs_diff(new[at]) <= GIF_TOLERANCE);
        if shown.is_some_and(is_near) {
            return [0; 4];
        }
        *shown = Some(new);
        [new[0], new[1], new[2], u8::MAX]
    };
    canvas.pixels().iter().zip(shown).flat_map(change).collect()
}

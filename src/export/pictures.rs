//! PNG and GIF.

use dacapo_media::{Canvas, Renderer};
use dacapo_replay::guarded;
use dacapo_sim::picture::Size;
use dacapo_sim::{Picture, Run, TICKS_PER_SECOND, View};

use super::Clip;
use crate::error::{Error, Result};
use crate::machine::Output;

/// A GIF's colours are chosen from one pixel in this many.
const GIF_SAMPLING: i32 = 10;

/// Turns runs into pixels.
pub struct Camera {
    pub view: View,
    picture: Picture,
    renderer: Renderer,
    canvas: Canvas,
}

impl Camera {
    pub fn new(size: Size) -> Self {
        let (picture, canvas) = (Picture::new(size), Canvas::new(size.width, size.height));
        Self { view: View::default(), picture, renderer: Renderer::new(), canvas }
    }

    pub fn size(&self) -> (u16, u16) {
        self.canvas.size()
    }

    pub fn shoot(&mut self, run: &dyn Run) -> Result<&Canvas> {
        guarded(run.tick(), || run.draw(self.view, &mut self.picture))?;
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

pub fn gif(clip: &mut Clip<'_>, mut camera: Camera, fps: u32, output: &Output) -> Result<()> {
    let failure = |error| Error::of_file(output.path(), error);
    let ((width, height), stride) = (camera.size(), TICKS_PER_SECOND / fps);
    // Delays are whole hundredths of a second, so they vary to keep the pace.
    let hundredths = |ticks: u32| u64::from(ticks) * 100 / u64::from(TICKS_PER_SECOND);
    output.write(|file| {
        let mut encoder = gif::Encoder::new(file, width, height, &[]).map_err(failure)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        clip.play("drawing", stride, |run, ticks| {
            let pixels = camera.shoot(run)?.to_rgb();
            let mut frame = gif::Frame::from_rgb_speed(width, height, &pixels, GIF_SAMPLING);
            frame.delay = (hundredths(ticks + stride) - hundredths(ticks)) as u16;
            encoder.write_frame(&frame).map_err(failure)
        })?;
        encoder.into_inner().map(drop).map_err(failure)
    })
}

//! A progress bar, which gives its place to the screen that it has loaded.

use dacapo_media::Key;
use dacapo_sim::picture::{Size, TextStyle};
use dacapo_sim::{Fx, Picture, fx, vec2};

use crate::context::Context;
use crate::error::Result;
use crate::job::Job;
use crate::screen::{Next, Screen, ScreenKind, Signal};
use crate::widgets::theme::{self, ACCENT, DIM, HEIGHT, NIGHT, PALE, RAISED};

/// Most things load sooner than this, and a bar would only flash.
const UNSEEN_TICKS: u32 = 12;
const BAR_WIDTH: i32 = 520;

type OpenScreen<T> = Box<dyn FnOnce(T, &mut Context) -> Result<Box<dyn Screen>>>;

pub struct Loading<T> {
    title: String,
    /// That of the screen that follows.
    size: Size,
    job: Job<T>,
    open: Option<OpenScreen<T>>,
    ticks_open: u32,
}

impl<T: Send + 'static> Loading<T> {
    pub fn screen(
        title: impl std::fmt::Display,
        size: Size,
        job: Job<T>,
        open: impl FnOnce(T, &mut Context) -> Result<Box<dyn Screen>> + 'static,
    ) -> Box<dyn Screen> {
        let title = theme::clipped(title, 40);
        Box::new(Self { title, size, job, open: Some(Box::new(open)), ticks_open: 0 })
    }
}

impl<T: Send + 'static> Screen for Loading<T> {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Loading
    }

    fn handle(&mut self, signal: Signal, _: &mut Context) -> Result<Next> {
        Ok(if signal == Signal::Press(Key::Escape) { Next::Close } else { Next::Stay })
    }

    fn is_visible(&self) -> bool {
        self.ticks_open >= UNSEEN_TICKS
    }

    fn tick(&mut self, _: &mut Context) -> Result<Next> {
        self.ticks_open = self.ticks_open.saturating_add(1);
        Ok(Next::Stay)
    }

    fn work(&mut self, context: &mut Context) -> Result<Next> {
        let Some(loaded) = self.job.poll().transpose()? else { return Ok(Next::Stay) };
        self.open.take().map_or(Ok(Next::Close), |open| open(loaded, context).map(Next::Replace))
    }

    fn is_busy(&self) -> bool {
        self.job.is_busy()
    }

    fn draw(&mut self, _: &Context, picture: &mut Picture) -> Result<()> {
        picture.reset(self.size);
        picture.set_background(NIGHT);
        let middle = vec2(theme::overlay(picture) / 2, HEIGHT / 2);
        let (doing, done) = self.job.progress.get();
        let percent = (done * 100.0) as i32;
        picture.text(middle - vec2(0, 60), TextStyle::center(36), PALE, &self.title);
        let start = middle - vec2(BAR_WIDTH / 2, 0);
        picture.line(start, start + vec2(BAR_WIDTH, 0), fx(10), RAISED);
        picture.line(start, start + vec2(BAR_WIDTH * percent / 100, 0), fx(10), ACCENT);
        picture.text(start + vec2(0, 36), TextStyle::left(21), DIM, doing);
        let style = TextStyle::right(19).mono();
        picture.text(start + vec2(BAR_WIDTH, 36), style, DIM, format_args!("{percent}%"));
        theme::hints(picture, middle + vec2(0, HEIGHT / 2 - 32), &[("Esc", "cancel")], Fx::ONE);
        Ok(())
    }
}

//! A progress bar, which gives its place to the screen that it has loaded.

use dacapo_sim::Fx;
use dacapo_sim::picture::TextStyle;

use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, Signal};
use crate::job::Job;
use crate::screen::{Next, Screen, ScreenKind};
use crate::widgets::{PAGE, Ui};

/// Most things load sooner than this, and a bar would only flash.
const UNSEEN_TICKS: u32 = 12;
const BAR_WIDTH: i32 = 520;

type OpenScreen<T> = Box<dyn FnOnce(T, &mut Context) -> Result<Box<dyn Screen>>>;

pub struct Loading<T> {
    title: String,
    job: Job<T>,
    open: Option<OpenScreen<T>>,
    ticks_open: u32,
}

impl<T: Send + 'static> Loading<T> {
    pub fn screen(
        title: impl std::fmt::Display,
        job: Job<T>,
        open: impl FnOnce(T, &mut Context) -> Result<Box<dyn Screen>> + 'static,
    ) -> Box<dyn Screen> {
        let title = title.to_string();
        Box::new(Self { title, job, open: Some(Box::new(open)), ticks_open: 0 })
    }
}

impl<T: Send + 'static> Screen for Loading<T> {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Loading
    }

    fn handle(&mut self, signal: Signal, _: &mut Context) -> Result<Next> {
        Ok(if signal.command() == Some(Command::Back) { Next::Close } else { Next::Stay })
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

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        let mut page = ui.begin_page(PAGE, context);
        ui.footer(&mut page, &[ui.prompt(&[Command::Back], "cancel")]);
        let (doing, done) = self.job.progress.get();
        let percent = (done * 100.0) as i64;
        let mut area = page.centered(page.width - 80, 150);
        ui.label(area.cut_top(70), TextStyle::center(36), ui.theme.text, &self.title);
        let mut area = area.column(BAR_WIDTH, area.height);
        ui.bar(area.cut_top(36), Fx::ratio(percent, 100), ui.theme.raised);
        ui.label(area, TextStyle::left(21), ui.theme.faint, doing);
        ui.label(area, TextStyle::right(19).mono(), ui.theme.faint, format_args!("{percent}%"));
        Ok(())
    }
}

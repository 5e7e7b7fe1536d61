//! `Backstop`: lies unseen below a game that has no launcher, and shows the error that ends it.

use crate::context::Context;
use crate::error::{Error, Result};
use crate::input::Signal;
use crate::screen::{Closing, Next, Screen, ScreenKind};
use crate::widgets::{Dialog, PAGE, Ui};

#[derive(Default)]
pub struct Backstop(Option<(Error, Dialog)>);

impl Screen for Backstop {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Error
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        let answer = self.0.as_ref().and_then(|(_, dialog)| dialog.handle(signal, context));
        Ok(answer.map_or(Next::Stay, |_| Next::Close))
    }

    fn is_visible(&self) -> bool {
        self.0.is_some()
    }

    fn work(&mut self, _: &mut Context) -> Result<Next> {
        Ok(if self.0.is_some() { Next::Stay } else { Next::Close })
    }

    fn resume(&mut self, above: Result<()>, _: &mut Context) -> Result<()> {
        self.0 = above.err().map(|error| {
            let dialog = Dialog::Error(error.message.clone());
            (error, dialog)
        });
        Ok(())
    }

    fn close(&mut self, _: Closing, _: &mut Context) -> Result<bool> {
        self.0.take().map_or(Ok(true), |(error, _)| Err(error))
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        ui.begin_page(PAGE, context);
        self.0.iter().for_each(|(_, dialog)| dialog.draw(ui));
        Ok(())
    }
}

//! The stack of screens, and how they open and close.

use crate::context::Context;
use crate::error::{Error, Result};
use crate::screen::{Closing, Next, Screen};

#[derive(Default)]
pub struct Stack {
    screens: Vec<Box<dyn Screen>>,
    /// While the top screen is closing: the result that it will hand down.
    closing: Option<Result<()>>,
    /// While several screens are closing: how many are to be left.
    closes_down_to: Option<usize>,
    /// Whether another screen has come to the top since this was last cleared.
    pub has_changed: bool,
}

impl Stack {
    pub fn is_empty(&self) -> bool {
        self.screens.is_empty()
    }

    pub fn top(&self) -> Option<&dyn Screen> {
        self.screens.last().map(|screen| &**screen)
    }

    /// The game of the highest screen that has one.
    pub fn game(&self) -> Option<&'static str> {
        self.screens.iter().rev().find_map(|screen| screen.game())
    }

    /// The top screen, unless it is closing.
    pub fn active(&mut self) -> Option<&mut Box<dyn Screen>> {
        self.screens.last_mut().filter(|_| self.closing.is_none())
    }

    /// Does what the top screen has asked. An error closes it.
    pub fn follow(&mut self, next: Result<Next>) {
        match next {
            Ok(Next::Stay) => return,
            Ok(Next::Push(screen)) => self.screens.push(screen),
            Ok(Next::Replace(screen)) => {
                self.screens.pop();
                self.screens.push(screen);
            }
            Ok(Next::Close) => self.closing = Some(Ok(())),
            Err(error) => self.closing = Some(Err(error)),
        }
        self.has_changed = true;
    }

    /// Closes every screen, from the top.
    pub fn quit(&mut self) {
        self.closes_down_to = Some(0);
        self.closing.get_or_insert(Ok(()));
    }

    /// Closes every screen but the lowest. Returns whether that has been done, and it can be called.
    pub fn return_to_lowest(&mut self) -> bool {
        if self.screens.len() > 1 {
            self.closes_down_to.get_or_insert(1);
            self.closing.get_or_insert(Ok(()));
        }
        self.closing.is_none() && !self.has_changed
    }

    /// Removes the screens that are ready to close. Returns an error that none of them has dealt with.
    pub fn settle(&mut self, context: &mut Context) -> Result<(), Error> {
        while let Some(result) = self.closing.take() {
            let Some(screen) = self.screens.last_mut() else {
                self.closes_down_to = None;
                return result;
            };
            let why = if result.is_ok() { Closing::Left } else { Closing::Failed };
            let closed = screen.close(why, context);
            if matches!(closed, Ok(false)) {
                self.closing = Some(result);
                break;
            }
            self.screens.pop();
            self.has_changed = true;
            let mut result = result.and(closed.map(drop));
            if let Some(below) = self.screens.last_mut() {
                result = below.resume(result, context);
            }
            self.closes_down_to.take_if(|&mut left| left >= self.screens.len());
            self.closing = (result.is_err() || self.closes_down_to.is_some()).then_some(result);
        }
        Ok(())
    }
}

//! The launcher: a tab each for games, songs and levels, replays, scores, online play and settings.

mod bests;
pub(super) mod browser;
pub(super) mod entry;
mod opening;
pub(super) mod options;
pub(super) mod preview;
mod shelf;
mod stock;
mod title;

use std::path::Path;

use dacapo_sim::picture::{Size, TextStyle};
use dacapo_sim::{AnyGame, Soundscape, Tick};
pub use opening::Opening;
use shelf::Shelf;
pub use title::Title;

#[cfg(feature = "online")]
use super::party::OnlinePage;
use super::settings::SettingsPage;
use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, RowAct, Signal};
use crate::screen::{Next, Screen, ScreenKind};
use crate::widgets::{Answer, Area, Chime, Dialog, PAGE, Ui};

/// The size that its window opens at.
pub const LAUNCHER_SIZE: Size = Size::new(1200, 800);
/// The pointer's signals call the tabs a list, with this number.
const TABS_ID: u8 = u8::MAX;

pub struct Launcher {
    name: &'static str,
    games: Vec<AnyGame>,
    tabs: Vec<Tab>,
    tab: Tab,
    page: Page,
    dialog: Option<Dialog>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Games,
    Library,
    Replays,
    Scores,
    #[cfg(feature = "online")]
    Online,
    Settings,
}

enum Page {
    Shelf(Box<Shelf>),
    #[cfg(feature = "online")]
    Online(Box<OnlinePage>),
    Settings(SettingsPage),
}

impl Launcher {
    pub fn new(name: &'static str, games: &[AnyGame], context: &Context) -> Self {
        let page = Tab::Games.page(games, context);
        let tabs = Tab::offered(games, context);
        Self { name, games: games.to_vec(), tabs, tab: Tab::Games, page, dialog: None }
    }

    /// The tab that a signal asks for.
    fn tab_of(&self, signal: Signal) -> Option<Tab> {
        let tabs = &self.tabs;
        let place = tabs.iter().position(|&tab| tab == self.tab)?;
        let wanted = match (signal, signal.command()) {
            (Signal::Row { list: TABS_ID, row, act: RowAct::Open }, _) => row,
            (_, Some(Command::NextTab)) => place + 1,
            (_, Some(Command::PreviousTab)) => place + tabs.len() - 1,
            _ => return None,
        };
        Some(tabs[wanted % tabs.len()])
    }

    /// Nothing that fails closes the launcher.
    fn survive(&mut self, next: Result<Next>, context: &mut Context) -> Next {
        next.unwrap_or_else(|error| {
            context.platform.log_warning(&error);
            Chime::Fault.play(context);
            self.dialog = Some(Dialog::Error(error.message));
            Next::Stay
        })
    }

    fn draw_tabs(&self, mut bar: Area, ui: &mut Ui) {
        const STYLE: TextStyle = TextStyle::center(22);
        ui.fill(bar, 0, ui.theme.panel);
        // A narrow page has room for the tabs alone.
        let is_narrow = bar.is_narrow();
        bar = bar.inset(if is_narrow { 4 } else { 16 }, 0);
        let tabs = &self.tabs;
        let words: i32 = tabs.iter().map(|tab| ui.width_of(STYLE, tab.title(is_narrow))).sum();
        let gap = if is_narrow { (bar.width - words) / tabs.len() as i32 } else { 36 };
        for (row, tab) in tabs.iter().copied().enumerate().rev() {
            let mut area = bar.cut_right(ui.width_of(STYLE, tab.title(is_narrow)) + gap);
            let ink = if tab == self.tab { ui.theme.text } else { ui.theme.faint };
            ui.label(area, STYLE, ink, tab.title(is_narrow));
            ui.zone(area.rect(), Signal::Row { list: TABS_ID, row, act: RowAct::Open });
            if tab == self.tab {
                ui.fill(area.cut_bottom(4).inset(12, 0), 2, ui.theme.accent);
            }
        }
        if !is_narrow {
            ui.label(bar.inset(14, 0), TextStyle::left(40), ui.theme.text, self.name);
        }
    }
}

impl Tab {
    #[cfg_attr(not(feature = "online"), expect(unused_variables))]
    fn offered(games: &[AnyGame], context: &Context) -> Vec<Self> {
        let has_files =
            |game: &AnyGame| !game.about().files.is_empty() || !game.about().endings.is_empty();
        let mut tabs = vec![Self::Games];
        tabs.extend(games.iter().any(has_files).then_some(Self::Library));
        tabs.extend([Self::Replays, Self::Scores]);
        #[cfg(feature = "online")]
        tabs.extend(OnlinePage::is_offered(games, context).then_some(Self::Online));
        tabs.push(Self::Settings);
        tabs
    }

    fn title(self, is_narrow: bool) -> &'static str {
        match self {
            Self::Library if is_narrow => "Levels",
            #[cfg(feature = "online")]
            Self::Online => {
                if is_narrow {
                    "Online"
                } else {
                    "Play online"
                }
            }
            Self::Games => "Games",
            Self::Library => "Songs and levels",
            Self::Replays => "Replays",
            Self::Scores => "Scores",
            Self::Settings => "Settings",
        }
    }

    fn page(self, games: &[AnyGame], context: &Context) -> Page {
        let stock = match self {
            Self::Games => stock::GAMES,
            Self::Library => stock::LIBRARY,
            Self::Replays => stock::REPLAYS,
            Self::Scores => stock::SCORES,
            #[cfg(feature = "online")]
            Self::Online => return Page::Online(Box::new(OnlinePage::new(games, context))),
            Self::Settings => {
                return Page::Settings(SettingsPage::new(
                    games.iter().map(|it| *it.about()).collect(),
                ));
            }
        };
        Page::Shelf(Box::new(Shelf::new(stock, games, context)))
    }
}

impl Page {
    /// Whether Back has something to close here.
    fn can_go_back(&self) -> bool {
        match self {
            Self::Shelf(shelf) => shelf.can_go_back(),
            #[cfg(feature = "online")]
            Self::Online(online) => online.can_go_back(),
            Self::Settings(_) => false,
        }
    }
}

impl Screen for Launcher {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Launcher
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        if let Some(dialog) = &self.dialog {
            let answer = dialog.handle(signal, context);
            self.dialog.take_if(|_| answer.is_some());
            return Ok(if answer == Some(Answer::Agreed) { Next::Close } else { Next::Stay });
        }
        if let Some(tab) = self.tab_of(signal) {
            Chime::Move.play(context);
            self.tab = tab;
            self.page = tab.page(&self.games, context);
            return Ok(Next::Stay);
        }
        if signal.command() == Some(Command::Back) {
            Chime::Back.play(context);
            if !self.page.can_go_back() {
                self.dialog = (!context.is_in_page).then_some(Dialog::Quit);
                return Ok(Next::Stay);
            }
        }
        let next = match &mut self.page {
            Page::Shelf(shelf) => shelf.handle(signal, context),
            #[cfg(feature = "online")]
            Page::Online(online) => Ok(online.react(signal, context)),
            Page::Settings(settings) => Ok(settings.react(signal, context)),
        };
        Ok(self.survive(next, context))
    }

    fn replay(&self) -> Option<(&Path, Tick)> {
        let Page::Shelf(shelf) = &self.page else { return None };
        Some((shelf.chosen_replay()?, Tick::ZERO))
    }

    fn open(&mut self, opening: &Opening, context: &mut Context) -> Result<Next> {
        self.dialog = None;
        let next = opening.screen(&self.games, context).map(Next::Push);
        Ok(self.survive(next, context))
    }

    fn tick(&mut self, _: &mut Context) -> Result<Next> {
        if let Page::Shelf(shelf) = &mut self.page {
            shelf.preview.tick();
        }
        Ok(Next::Stay)
    }

    fn work(&mut self, context: &mut Context) -> Result<Next> {
        match &mut self.page {
            Page::Shelf(shelf) => shelf.preview.work(context),
            #[cfg(feature = "online")]
            Page::Online(online) => online.search(context),
            Page::Settings(_) => {}
        }
        Ok(Next::Stay)
    }

    fn is_busy(&self) -> bool {
        matches!(&self.page, Page::Shelf(shelf) if shelf.preview.is_busy())
    }

    fn resume(&mut self, above: Result<()>, context: &mut Context) -> Result<()> {
        match &mut self.page {
            Page::Shelf(shelf) => shelf.restock(context),
            #[cfg(feature = "online")]
            Page::Online(online) => online.look_for_ticket(context),
            Page::Settings(_) => {}
        }
        self.survive(above.map(|()| Next::Stay), context);
        Ok(())
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        let mut area = ui.begin_page(PAGE, context);
        self.draw_tabs(area.cut_top(72), ui);
        let mut prompts = match &self.page {
            Page::Shelf(shelf) => shelf.prompts(ui),
            #[cfg(feature = "online")]
            Page::Online(online) => online.prompts(context, ui),
            Page::Settings(settings) => settings.prompts(context, ui),
        };
        let can_go_back = self.page.can_go_back();
        let tabs = [Command::PreviousTab, Command::NextTab];
        if !ui.is_touched {
            prompts.push(ui.prompt(if ui.is_on_pad { &tabs } else { &tabs[1..] }, "pages"));
        }
        if can_go_back || !context.is_in_page {
            prompts.push(ui.prompt(&[Command::Back], if can_go_back { "back" } else { "quit" }));
        }
        ui.footer(&mut area, &prompts);
        match &mut self.page {
            Page::Shelf(shelf) => shelf.draw(area, context, ui),
            #[cfg(feature = "online")]
            Page::Online(online) => online.draw_in(area, context, ui),
            Page::Settings(settings) => settings.draw_in(area, context, ui),
        }
        self.dialog.iter().for_each(|dialog| dialog.draw(ui));
        Ok(())
    }

    fn soundscape(&self, context: &Context) -> Result<Soundscape> {
        Ok(match &self.page {
            Page::Shelf(shelf) => shelf.preview.soundscape(context),
            _ => Soundscape::default(),
        })
    }
}

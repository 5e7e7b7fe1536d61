//! `Lobby`: what a player can choose between matches.

use std::path::PathBuf;

use dacapo_net::online::INPUT_DELAY_TICKS_MAX;
use dacapo_net::party::{Offer, Party};
use dacapo_replay::guarded;
use dacapo_sim::picture::TextStyle;
use dacapo_sim::text::Printable;
use dacapo_sim::{AnyGame, GameOption, Tick};

use super::assets::OfferAssets;
use super::request::title_of;
use super::roll;
use crate::content::Loaded;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::input::{Command, RowAct, Signal};
use crate::job::Job;
use crate::network::Place;
use crate::screen::{Next, ScreenKind};
use crate::screens::launcher::browser::{FilePicker, Picked};
use crate::screens::launcher::options::stepped;
use crate::screens::{Opening, PlayRequest};
use crate::widgets::{Answer, Chime, Dialog, List, PAGE, Prompt, Row, Ui, Value, WARNING};
use crate::words::capitalized;

pub struct Lobby {
    place: Place,
    /// With all their rules, which the game of a run may not have.
    games: Vec<AnyGame>,
    /// The rules that the host has insisted on, for whatever content.
    rules: Option<u16>,
    list: List,
    picker: Option<FilePicker>,
    /// The content that the host has chosen, and its title.
    loading: Option<(Job<Loaded>, String)>,
    dialog: Option<Dialog>,
    members_before: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Ready,
    Missing,
    Seats,
    Content,
    OwnFile,
    Option(&'static GameOption),
    Delay,
}

impl Lobby {
    pub fn new(place: Place, games: Vec<AnyGame>, rules: Option<u16>) -> Self {
        Self {
            place,
            games,
            rules,
            list: List::new(0, 46),
            picker: None,
            loading: None,
            dialog: None,
            members_before: 0,
        }
    }

    pub fn kind(&self) -> ScreenKind {
        if self.picker.is_some() { ScreenKind::FileBrowser } else { ScreenKind::Lobby }
    }

    pub fn is_busy(&self) -> bool {
        self.loading.as_ref().is_some_and(|(job, _)| job.is_busy())
    }

    pub fn show_error(&mut self, error: Error, context: &mut Context) {
        context.platform.log_warning(&error);
        Chime::Fault.play(context);
        self.dialog = Some(Dialog::Error(error.message));
    }

    pub fn handle(
        &mut self,
        signal: Signal,
        party: &mut Party,
        assets: &mut OfferAssets,
        context: &mut Context,
    ) -> Next {
        if let Some(dialog) = &self.dialog {
            let answer = dialog.handle(signal, context);
            self.dialog.take_if(|_| answer.is_some());
            return if answer == Some(Answer::Agreed) { Next::Close } else { Next::Stay };
        }
        if let Some(picker) = &mut self.picker {
            let picked = picker.handle(signal, context);
            self.picker.take_if(|_| picked.is_some());
            if let Some(Picked::File(path)) = picked {
                self.take_files(&[path], party, assets, context);
            }
            return Next::Stay;
        }
        if signal.command() == Some(Command::Back) {
            Chime::Back.play(context);
            if party.members().len() < 2 {
                return Next::Close;
            }
            self.dialog = Some(Dialog::LeaveParty);
        }
        let items = items(party, assets);
        if let Some(act) =
            self.list.handle(signal, items.len(), context).filter(|&it| it != RowAct::Choose)
            && let Err(error) = self.act(items[self.list.chosen], act, party, context)
        {
            self.show_error(error, context);
        }
        Next::Stay
    }

    /// Files stand in for what is missing. Otherwise one of them is the host's new content.
    pub fn take_files(
        &mut self,
        paths: &[PathBuf],
        party: &Party,
        assets: &mut OfferAssets,
        context: &mut Context,
    ) {
        let Some(offer) = party.offer() else { return };
        let content = Opening::choose(paths, &[offer.run().game()]).filter(|_| party.is_host());
        match (assets.adopt(paths), content) {
            (true, _) => {}
            (false, Some(path)) => self.load(&self.request_like(offer).file(path), context),
            (false, None) => {
                let cause = match assets.missing.first() {
                    Some(asset) => format!(
                        "that is not the host's {}: it must be the very same file",
                        Printable(asset.name())
                    ),
                    None if party.is_host() => "this game does not play a file of that kind".into(),
                    None => "only the host chooses what is played".into(),
                };
                self.show_error(Error::new(cause), context);
            }
        }
    }

    pub fn work(&mut self, party: &mut Party, context: &mut Context) {
        let members = party.members().len();
        if std::mem::replace(&mut self.members_before, members) < members
            && members > 1
            && !party.is_playing()
        {
            Chime::Confirm.play(context);
        }
        if self.loading.is_some() {
            party.set_ready(false);
        }
        let Some(loaded) = self.loading.as_mut().and_then(|(job, _)| job.poll()) else { return };
        let title = self.loading.take().map(|(_, title)| title).unwrap_or_default();
        let offered = loaded.and_then(|Loaded { run, paths }| {
            paths.remember(&*run);
            let offer = party.offer().map(|offer| offer.with_run(run).with_title(&title));
            offer.map_or(Ok(()), |offer| party.set_offer(offer).map_err(Error::new))
        });
        offered.err().into_iter().for_each(|error| self.show_error(error, context));
    }

    pub fn draw(
        &mut self,
        party: &Party,
        assets: &mut OfferAssets,
        context: &Context,
        ui: &mut Ui,
    ) {
        if let Some(picker) = &mut self.picker {
            return picker.draw(context, ui);
        }
        let mut page = ui.begin_page(PAGE, context);
        let items = items(party, assets);
        self.list.chosen = self.list.chosen.min(items.len().saturating_sub(1));
        let chosen = items.get(self.list.chosen).copied();
        let mut prompts: Vec<_> =
            chosen.and_then(|item| item.prompt(party, ui)).into_iter().collect();
        prompts.push(ui.prompt(&[Command::Back], "leave"));
        ui.footer(&mut page, &prompts);
        let Some((offer, chosen)) = party.offer().zip(chosen) else {
            return roll::draw_joining(page, &self.place, party, ui);
        };
        roll::draw_heading(&mut page, offer, &self.place, party, ui);

        let column = match page.is_narrow() {
            true => page.cut_bottom(page.height * 9 / 20),
            false => page.cut_left(300 + page.width / 9),
        };
        let mut column = column.inset(14, 14);
        let ink = if chosen == Item::Missing { WARNING } else { ui.theme.faint };
        ui.paragraph(
            column.cut_bottom(66).inset(16, 0),
            TextStyle::left(17),
            ink,
            &chosen.help(assets),
        );
        let row = |index: usize| items[index].row(offer, party, assets, self.loading.is_some());
        let rows: Vec<_> = (0..items.len()).map(row).collect();
        self.list.draw(column, true, rows.len(), |index| rows[index].clone(), ui);

        let mut pane = page.inset(14, 14);
        roll::draw_members(&mut pane, offer, party, ui);
        if pane.height > 90 {
            assets.preview.draw(pane, context, ui);
        }
        self.dialog.iter().for_each(|dialog| dialog.draw(ui));
    }

    fn act(
        &mut self,
        item: Item,
        act: RowAct,
        party: &mut Party,
        context: &mut Context,
    ) -> Result<()> {
        let way: i32 = if let RowAct::Step(way) = act { way.into() } else { 1 };
        let is_host = party.is_host();
        let Some(offer) = party.offer() else { return Ok(()) };
        let game = *offer.run().game().about();
        match item {
            Item::Ready if act == RowAct::Open => {
                party.set_ready(!party.is_ready() && party.profile().seats > 0);
            }
            Item::Missing | Item::OwnFile if act == RowAct::Open && context.is_in_page => {
                context.wants_file = true;
            }
            Item::Missing if act == RowAct::Open => {
                self.picker = Some(FilePicker::new(&[], context));
            }
            Item::OwnFile if act == RowAct::Open => {
                self.picker = Some(FilePicker::new(game.endings, context));
            }
            Item::Seats => {
                let own =
                    party.members().into_iter().find(|it| it.is_own).map_or(0, |it| it.seats.len());
                let seats = (own as i32 + way).clamp(is_host.into(), offer.seats_max().into());
                party.profile_mut().seats = seats as u8;
                party.set_ready(false);
            }
            Item::Delay => {
                let ticks = party.profile().input_delay.map_or(-1, i32::from) + way;
                party.profile_mut().input_delay =
                    u8::try_from(ticks).ok().map(|it| it.min(INPUT_DELAY_TICKS_MAX));
            }
            Item::Content if is_host && !game.files.is_empty() => {
                let place = game.files.iter().position(|file| file.stem() == offer.title());
                let next =
                    place.map_or(0, |it| (it as i32 + way).rem_euclid(game.files.len() as i32));
                let mut request = self.request_like(offer);
                request.built_in = Some(&game.files[next as usize]);
                self.load(&request, context);
            }
            Item::Option(option) if is_host && self.loading.is_none() => {
                let setup = offer.run().setup();
                let setup =
                    setup.clone().with_option(&game, option.name, &stepped(option, setup, way));
                let setup = setup.map_err(Error::new)?;
                if setup != *offer.run().setup() {
                    let run =
                        guarded(Tick::ZERO, || offer.run().restart(setup))?.map_err(Error::new)?;
                    party.set_offer(offer.with_run(run)).map_err(Error::new)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// For other content with the same options. An old file does not hold the next to its rules.
    fn request_like(&self, offer: &Offer) -> PlayRequest {
        let own = offer.run().game();
        let game =
            *self.games.iter().find(|it| it.about().name == own.about().name).unwrap_or(&own);
        let setup = offer.run().setup().clone().with_rules(game.about(), game.about().rules_newest);
        self.rules.into_iter().fold(PlayRequest::new(game).setup(setup), PlayRequest::rules)
    }

    fn load(&mut self, request: &PlayRequest, context: &Context) {
        let job = Job::new(request.load(&context.platform), &context.platform);
        self.loading = Some((job, title_of(request)));
    }
}

impl Item {
    fn row(self, offer: &Offer, party: &Party, assets: &OfferAssets, is_loading: bool) -> Row {
        let for_host = |text: &str| {
            if party.is_host() { Value::Stepper(text.into()) } else { Value::Text(text.into()) }
        };
        let profile = party.profile();
        match self {
            Self::Ready if profile.seats == 0 => Row::new("You are watching", Value::None),
            Self::Ready if party.is_ready() => {
                Row::new("You are ready", Value::Text("wait a moment".into()))
            }
            Self::Ready => Row::new("Ready to play", Value::None),
            Self::Missing => {
                let count = Value::Text(format!("{} missing", assets.missing.len()));
                Row { is_faulty: true, ..Row::new("Pick the file…", count) }
            }
            Self::Seats => {
                let seats =
                    if profile.seats == 0 { "none".into() } else { profile.seats.to_string() };
                Row::new("Players here", Value::Stepper(seats))
            }
            Self::Content => {
                Row::new("Play", for_host(if is_loading { "loading…" } else { offer.title() }))
            }
            Self::OwnFile => Row::new("A file of your own…", Value::None),
            Self::Option(option) => {
                Row::new(capitalized(option.name), for_host(offer.run().setup().text(option)))
            }
            Self::Delay => {
                let delay = profile
                    .input_delay
                    .map_or("automatic".into(), |ticks| format!("{ticks} ticks"));
                Row::new("Input delay", Value::Stepper(delay))
            }
        }
    }

    fn help(self, assets: &OfferAssets) -> String {
        match self {
            Self::Ready => "The match begins when all who have a seat are ready.".into(),
            Self::Missing => {
                let name = assets.missing.first().map_or("", |asset| asset.name());
                format!("You lack {name}. Pick your copy of it, or play without it.")
            }
            Self::Seats => {
                "Players at this machine share its keyboard, or each press a gamepad.".into()
            }
            Self::Content => {
                "The host chooses. Guests are sent all of it, except for its recordings and pictures.".into()
            }
            Self::OwnFile => "A song or a level from your folders.".into(),
            Self::Option(option) => format!("{}.", capitalized(option.about)),
            Self::Delay => {
                "More delay makes the others' moves jump less. Automatic follows the ping.".into()
            }
        }
    }

    fn prompt(self, party: &Party, ui: &Ui) -> Option<Prompt> {
        Some(match self {
            Self::Ready if party.profile().seats == 0 => return None,
            Self::Ready => {
                ui.prompt(&[Command::Confirm], if party.is_ready() { "not ready" } else { "ready" })
            }
            Self::Missing | Self::OwnFile => ui.prompt(&[Command::Confirm], "pick a file"),
            Self::Content | Self::Option(_) if !party.is_host() => return None,
            _ => ui.prompt(&[Command::Left, Command::Right], "change"),
        })
    }
}

/// There are none until the offer has come.
fn items(party: &Party, assets: &OfferAssets) -> Vec<Item> {
    let Some(offer) = party.offer() else { return Vec::new() };
    let game = *offer.run().game().about();
    let mut items = vec![Item::Ready];
    items.extend((!assets.missing.is_empty()).then_some(Item::Missing));
    items.push(Item::Seats);
    items.extend((!game.files.is_empty() || !offer.title().is_empty()).then_some(Item::Content));
    items.extend((party.is_host() && !game.endings.is_empty()).then_some(Item::OwnFile));
    let rules = offer.run().setup().rules();
    items.extend(game.options.iter().filter(|option| option.since <= rules).map(Item::Option));
    items.push(Item::Delay);
    items
}

//! `OnlinePage`: the choice of hosting or joining. It is a tab of the launcher, or a screen of its own.

use std::net::SocketAddr;
use std::path::PathBuf;

use dacapo_net::party::{Advert, NAME_LETTERS_MAX, Search};
use dacapo_sim::AnyGame;
use dacapo_sim::picture::TextStyle;

use super::PartyRequest;
use super::typing::{Typed, Typing};
use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, RowAct, Signal};
use crate::network::{Place, TicketKeeper};
use crate::screen::{Next, Screen, ScreenKind};
use crate::screens::launcher::entry::Content;
use crate::widgets::{Area, Dialog, List, PAGE, Prompt, Row, TextField, Ui, Value};

pub struct OnlinePage {
    /// Those for several players.
    games: Vec<AnyGame>,
    /// The one of them to host.
    game: usize,
    is_watching: bool,
    /// Of a match that a process has died in.
    ticket: Option<(PathBuf, Place)>,
    search: Option<Search>,
    search_failure: Option<String>,
    /// With the row that has asked.
    typing: Option<(Item, Typing)>,
    list: List,
    /// When it is a screen of its own, what has failed.
    dialog: Option<Dialog>,
}

#[derive(Clone, PartialEq, Eq)]
enum Item {
    Return,
    Game,
    Host,
    HostRoom,
    JoinAddress,
    JoinRoom,
    Search,
    Found(SocketAddr, Advert),
    Role,
    Name,
    Server,
}

impl OnlinePage {
    pub fn is_offered(games: &[AnyGame], context: &Context) -> bool {
        context.platform.network.is_some() && games.iter().any(is_for_several)
    }

    pub fn new(games: &[AnyGame], context: &Context) -> Self {
        Self {
            games: games.iter().copied().filter(is_for_several).collect(),
            game: 0,
            is_watching: false,
            ticket: TicketKeeper::latest(&context.platform),
            search: None,
            search_failure: None,
            typing: None,
            list: List::new(0, 50),
            dialog: None,
        }
    }

    pub fn look_for_ticket(&mut self, context: &Context) {
        self.ticket = TicketKeeper::latest(&context.platform);
    }

    pub fn can_go_back(&self) -> bool {
        self.typing.is_some() || self.search.is_some()
    }

    /// Goes on with the search, if the player has asked for one.
    pub fn search(&mut self, context: &Context) {
        if let Some(Err(cause)) = self.search.as_mut().map(|search| search.poll(context.now)) {
            self.give_up_search(&cause);
        }
    }

    pub fn react(&mut self, signal: Signal, context: &mut Context) -> Next {
        if let Some((_, typing)) = &mut self.typing {
            let Some(typed) = typing.handle(signal, context) else { return Next::Stay };
            return match (self.typing.take(), typed) {
                (Some((item, _)), Typed::Words(words)) => self.take_words(&item, words, context),
                _ => Next::Stay,
            };
        }
        if signal.command() == Some(Command::Back) {
            self.search = None;
        }
        let items = self.items(context);
        let act = self.list.handle(signal, items.len(), context);
        let item = self.chosen(context);
        match (&item, act) {
            (Item::Game, Some(RowAct::Step(-1))) => {
                self.game = self.game.checked_sub(1).unwrap_or(self.games.len() - 1);
            }
            (Item::Game, Some(RowAct::Step(_) | RowAct::Open)) => {
                self.game = (self.game + 1) % self.games.len();
            }
            (Item::Role, Some(RowAct::Step(_) | RowAct::Open)) => self.is_watching ^= true,
            (_, Some(RowAct::Open)) => return self.open(item, context),
            (Item::Return, None) if asks_to_forget(signal) => {
                // If it cannot be removed, it is offered again the next time.
                self.ticket
                    .take()
                    .iter()
                    .for_each(|(file, _)| _ = context.platform.storage.remove(file));
            }
            _ => {}
        }
        Next::Stay
    }

    pub fn prompts(&self, context: &Context, ui: &Ui) -> Vec<Prompt> {
        match (&self.typing, self.chosen(context)) {
            (Some((_, typing)), _) => typing.prompts(ui),
            (_, Item::Game | Item::Role) => {
                vec![ui.prompt(&[Command::Left, Command::Right], "change")]
            }
            (_, Item::Return) => vec![
                ui.prompt(&[Command::Confirm], "return"),
                ui.prompt_with_key("Backspace", Command::Second, "forget it"),
            ],
            _ => vec![ui.prompt(&[Command::Confirm], "choose")],
        }
    }

    pub fn draw_in(&mut self, area: Area, context: &Context, ui: &mut Ui) {
        if let Some((_, typing)) = &self.typing {
            return typing.draw(area, ui);
        }
        let mut area = area.column(680, area.height - 30);
        let help = self.help(&self.chosen(context));
        ui.paragraph(area.cut_bottom(56), TextStyle::center(19), ui.theme.faint, help);
        let rows: Vec<_> = self.items(context).iter().map(|item| self.row(item, context)).collect();
        self.list.chosen = self.list.chosen.min(rows.len() - 1);
        self.list.draw(area, true, rows.len(), |index| rows[index].clone(), ui);
    }

    fn items(&self, context: &Context) -> Vec<Item> {
        let network = context.platform.network.as_ref();
        let has_addresses = network.is_some_and(|it| it.has_addresses());
        let has_rooms = network.is_some_and(|it| it.has_rooms());
        let first = [
            (Item::Return, self.ticket.is_some()),
            (Item::Game, self.games.len() > 1),
            (Item::Host, has_addresses),
            (Item::HostRoom, has_rooms),
            (Item::JoinAddress, has_addresses),
            (Item::JoinRoom, has_rooms),
            (Item::Search, has_addresses),
        ];
        let hosts = self.search.iter().flat_map(Search::hosts);
        let found = hosts.map(|(address, advert)| (Item::Found(address, advert.clone()), true));
        let last = [(Item::Role, true), (Item::Name, true), (Item::Server, has_rooms)];
        let all = first.into_iter().chain(found).chain(last);
        all.filter_map(|(item, is_offered)| is_offered.then_some(item)).collect()
    }

    fn chosen(&self, context: &Context) -> Item {
        let mut items = self.items(context);
        items.swap_remove(self.list.chosen.min(items.len() - 1))
    }

    fn open(&mut self, item: Item, context: &Context) -> Next {
        let settings = &context.settings;
        let (question, example, words, length_max) = match (&item, room_server(context)) {
            (Item::Return, _) => {
                let Some((_, place)) = self.ticket.clone() else { return Next::Stay };
                return Next::Push(PartyRequest::join(place, &self.games).open(context));
            }
            (Item::Host, _) => return self.host(Place::Listen(None), context),
            (Item::HostRoom, Some(server)) => return self.host(Place::NewRoom(server), context),
            (Item::Found(address, _), _) => {
                return self.join(Place::Address(address.to_string()), context);
            }
            (Item::Search, _) => {
                self.search_failure = None;
                match self.search.take().is_none().then(Search::new).transpose() {
                    Ok(search) => self.search = search,
                    Err(cause) => self.give_up_search(&cause),
                }
                return Next::Stay;
            }
            (Item::JoinAddress, _) => {
                ("The host's address", "Such as 192.168.0.2:7447", &*settings.address, 80)
            }
            (Item::JoinRoom, Some(_)) => ("The room's code", "The host's lobby shows it.", "", 16),
            (Item::Name, _) => {
                ("Your name", "The other players see it.", &*settings.name, NAME_LETTERS_MAX)
            }
            (Item::HostRoom | Item::JoinRoom | Item::Server, server) => {
                let field = TextField::for_address(&server.unwrap_or_default(), 120);
                let typing = Typing::new(
                    "The room server",
                    "Such as https://play.example.org",
                    field,
                    context,
                );
                self.typing = Some((Item::Server, typing));
                return Next::Stay;
            }
            (Item::Game | Item::Role, _) => return Next::Stay,
        };
        let field = TextField::for_address(words, length_max);
        self.typing = Some((item, Typing::new(question, example, field, context)));
        Next::Stay
    }

    fn take_words(&mut self, item: &Item, words: String, context: &mut Context) -> Next {
        let settings = &mut context.settings;
        let (key, setting) = match item {
            Item::Name => ("name", &mut settings.name),
            Item::Server => ("server", &mut settings.server),
            _ if words.is_empty() => return Next::Stay,
            Item::JoinAddress => ("address", &mut settings.address),
            _ => {
                let server = room_server(context).unwrap_or_default();
                return self.join(Place::Room { server, code: words }, context);
            }
        };
        setting.clone_from(&words);
        context.store(&[key], (!words.is_empty()).then(|| words.as_str().into()));
        if *item == Item::JoinAddress {
            self.join(Place::Address(words), context)
        } else {
            Next::Stay
        }
    }

    fn host(&mut self, place: Place, context: &Context) -> Next {
        self.search = None;
        let game = self.games[self.game];
        let content = game.about().files.first().map_or(Content::Default, Content::BuiltIn);
        Next::Push(PartyRequest::host(place, content.request(game, context)).open(context))
    }

    fn join(&mut self, place: Place, context: &Context) -> Next {
        self.search = None;
        let seats = u8::from(!self.is_watching);
        Next::Push(PartyRequest::join(place, &self.games).seats(seats).open(context))
    }

    fn give_up_search(&mut self, cause: &std::io::Error) {
        self.search = None;
        self.search_failure =
            Some(format!("This network cannot be searched ({cause}). Join by address."));
    }

    fn row(&self, item: &Item, context: &Context) -> Row {
        let text = |text: &str| Value::Text(text.into());
        let (title, value) = match item {
            Item::Return => ("Return to your match", Value::None),
            Item::Game => {
                ("Game to host", Value::Stepper(self.games[self.game].about().name.into()))
            }
            Item::Host => ("Host at this machine's address", Value::None),
            Item::HostRoom => ("Host a room", Value::None),
            Item::JoinAddress => ("Join by address…", text(&context.settings.address)),
            Item::JoinRoom => ("Join by room code…", Value::None),
            Item::Search => {
                let state = match self.search.as_ref().map(|search| search.hosts().count()) {
                    Some(0) => "searching…".into(),
                    Some(count) => format!("{count} found"),
                    None => String::new(),
                };
                ("Search this network", text(&state))
            }
            Item::Found(_, Advert { name, game, seats_taken, seats_max, is_playing, .. }) => {
                let state = if *is_playing { "playing" } else { "waiting" };
                let value = text(&format!("{seats_taken} of {seats_max} · {state}"));
                return Row::new(format!("      {game} with {name}"), value);
            }
            Item::Role => {
                ("Join to", Value::Stepper(if self.is_watching { "watch" } else { "play" }.into()))
            }
            Item::Name => ("Your name…", text(&context.settings.name)),
            Item::Server => ("Room server…", text(&room_server(context).unwrap_or("none".into()))),
        };
        Row::new(title, value)
    }

    fn help(&self, item: &Item) -> &str {
        match item {
            Item::Return => {
                "The program stopped in the middle of a match. If that goes on, your seat is kept."
            }
            Item::Game => "Its content and options are chosen in the lobby.",
            Item::Host => {
                "For your own network or a VPN. Across the internet, your router must pass the port on."
            }
            Item::HostRoom => {
                "You get a short code. Friends anywhere can join with it, in a browser too."
            }
            Item::JoinAddress => "The host's lobby shows the address.",
            Item::JoinRoom => "The host's lobby shows the code.",
            Item::Search => self
                .search_failure
                .as_deref()
                .unwrap_or("Asks who is hosting on your local network."),
            Item::Found(..) => "Join this game.",
            Item::Role => "A spectator can join at any time, and needs no seat.",
            Item::Name => "The other players see it.",
            Item::Server => {
                "It introduces the players of a room to each other. All must use the same one."
            }
        }
    }
}

impl Screen for OnlinePage {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Online
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        if let Some(dialog) = &self.dialog {
            let answer = dialog.handle(signal, context);
            self.dialog.take_if(|_| answer.is_some());
            return Ok(Next::Stay);
        }
        let is_leaving = signal.command() == Some(Command::Back) && !self.can_go_back();
        Ok(if is_leaving { Next::Close } else { self.react(signal, context) })
    }

    fn work(&mut self, context: &mut Context) -> Result<Next> {
        self.search(context);
        Ok(Next::Stay)
    }

    fn resume(&mut self, above: Result<()>, context: &mut Context) -> Result<()> {
        self.look_for_ticket(context);
        self.dialog = above.err().map(|error| Dialog::Error(error.message));
        Ok(())
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        let mut page = ui.begin_page(PAGE, context);
        ui.heading(&mut page, "Play online");
        let mut prompts = self.prompts(context, ui);
        prompts.push(ui.prompt(&[Command::Back], "back"));
        ui.footer(&mut page, &prompts);
        self.draw_in(page, context, ui);
        self.dialog.iter().for_each(|dialog| dialog.draw(ui));
        Ok(())
    }
}

fn is_for_several(game: &AnyGame) -> bool {
    game.about().players_max > 1
}

fn asks_to_forget(signal: Signal) -> bool {
    signal == Signal::Press(dacapo_sim::input::Key::Backspace)
        || signal.command() == Some(Command::Second)
}

/// The player's choice, or else the program's.
fn room_server(context: &Context) -> Option<String> {
    let chosen = Some(context.settings.server.clone()).filter(|server| !server.is_empty());
    chosen.or_else(|| context.platform.network.as_ref()?.room_server())
}

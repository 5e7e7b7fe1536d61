//! Press to join: who plays, and with which keys or gamepad.

use dacapo_media::PadId;
use dacapo_sim::input::{Key, Pad};
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{About, Button, Fx, fx, vec2};

use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, Layout, RowAct, Seat, Seats, Signal, Source, Table, Target};
use crate::screen::{Next, Screen, ScreenKind};
use crate::widgets::{Area, Chime, PAGE, Prompt, Ui, hints};

type Begin = Box<dyn FnOnce(Seats, &Context) -> Box<dyn Screen>>;

pub struct Join {
    layout: Layout,
    joined: Vec<Seat>,
    begin: Option<Begin>,
}

impl Join {
    pub fn new(
        game: &About,
        context: &Context,
        begin: impl FnOnce(Seats, &Context) -> Box<dyn Screen> + 'static,
    ) -> Self {
        Self { layout: context.layout(game), joined: Vec::new(), begin: Some(Box::new(begin)) }
    }

    fn add(&mut self, seat: Seat, context: &mut Context) {
        if !self.joined.contains(&seat)
            && self.joined.len() < usize::from(self.layout.game.players_max)
        {
            self.joined.push(seat);
            Chime::Confirm.play(context);
        }
    }

    fn begin(&mut self, context: &mut Context) -> Next {
        let seats = Seats::of_joined(self.joined.clone());
        self.begin.take().map_or(Next::Close, |begin| Next::Replace(begin(seats, context)))
    }

    /// The parts of the keyboard that nobody has taken.
    fn free_tables(&self) -> impl Iterator<Item = Table> {
        let tables = (0..self.layout.game.players_max).map(Table::Sharing);
        tables.filter(|&table| !self.joined.contains(&at_keys(table)))
    }

    fn draw_seat(&self, mut card: Area, place: usize, ui: &mut Ui) {
        let theme = ui.theme;
        let seat = self.joined.get(place);
        ui.fill(card, 14, if seat.is_some() { theme.raised } else { theme.panel });
        ui.zone(card.rect(), Signal::Row { list: 0, row: place, act: RowAct::Open });
        let badge = card.cut_top(150).middle();
        if seat.is_some() {
            ui.picture.disc(badge, fx(44), theme.accent);
        } else {
            ui.picture.ring(badge, fx(42), fx(3), theme.raised);
        }
        let ink = if seat.is_some() { theme.background } else { theme.faint };
        ui.picture.text(badge + vec2(0, 1), TextStyle::center(52), ink, place + 1);
        let Some(seat) = seat else {
            return ui.label(card.cut_top(40), TextStyle::center(22), theme.faint, "Press to join");
        };
        let device = if seat.pad.is_some() { "Gamepad" } else { "Keyboard" };
        ui.label(card.cut_top(40), TextStyle::center(26), theme.text, device);
        card.cut_top(14);
        let seats = Seats::of_joined(self.joined.clone());
        let own = hints::in_brief(&self.layout, seats.0[place]);
        for hint in own.iter().take((card.height / Prompt::HEIGHT) as usize) {
            ui.prompt_row(
                card.cut_top(Prompt::HEIGHT),
                &[Prompt::new(&hint.keys, &hint.action)],
                Fx::ONE,
            );
        }
    }
}

impl Screen for Join {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Join
    }

    fn game(&self) -> Option<&'static str> {
        Some(self.layout.game.name)
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        let first_free = self.free_tables().next().map(at_keys);
        match signal {
            Signal::PadPress(pad, Pad::South | Pad::Start)
                if self.joined.contains(&on_pad(pad)) =>
            {
                return Ok(self.begin(context));
            }
            Signal::PadPress(pad, Pad::South | Pad::Start) => self.add(on_pad(pad), context),
            Signal::PadPress(pad, Pad::East) | Signal::PadLost(pad)
                if self.joined.contains(&on_pad(pad)) =>
            {
                self.joined.retain(|seat| seat.pad != Some(pad));
                Chime::Back.play(context);
            }
            Signal::Press(Key::Enter) | Signal::Command(Command::Confirm)
                if !self.joined.is_empty() =>
            {
                return Ok(self.begin(context));
            }
            Signal::Press(Key::Enter) | Signal::Command(Command::Confirm) => {
                first_free.into_iter().for_each(|seat| self.add(seat, context));
            }
            Signal::Row { row, act: RowAct::Open, .. } if row < self.joined.len() => {
                self.joined.remove(row);
            }
            Signal::Row { act: RowAct::Open, .. } => {
                first_free.into_iter().for_each(|seat| self.add(seat, context));
            }
            _ if signal.command() == Some(Command::Back) => return Ok(Next::Close),
            Signal::Press(key) if key != Key::Click => {
                let has_key =
                    |&table: &Table| self.layout.meaning(table, Source::Key(key)).is_some();
                let table = self.free_tables().find(has_key);
                table.into_iter().for_each(|table| self.add(at_keys(table), context));
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        let mut page = ui.begin_page(PAGE, context);
        ui.heading(&mut page, "Who is playing?");
        let action = if self.joined.is_empty() { "join" } else { "begin" };
        let prompts = [ui.prompt(&[Command::Confirm], action), ui.prompt(&[Command::Back], "back")];
        ui.footer(&mut page, &prompts);

        let key_of = |table| self.layout.label(table, &[Target::Button(Button::A)], 1);
        let keys: Vec<_> = self.free_tables().map(key_of).filter(|it| !it.is_empty()).collect();
        let mut ways = vec![Prompt::new("A", "on a gamepad")];
        ways.extend((!keys.is_empty()).then(|| Prompt::new(&keys.join(" / "), "on the keyboard")));
        ui.prompt_row(page.cut_bottom(110), &ways, Fx::ONE);

        let count = i32::from(self.layout.game.players_max);
        let width = ((page.width - 32) / count).min(290);
        let mut cards = page.centered(width * count, page.height.min(400));
        for place in 0..count as usize {
            self.draw_seat(cards.cut_left(width).inset(8, 0), place, ui);
        }
        Ok(())
    }
}

fn at_keys(table: Table) -> Seat {
    Seat { keys: Some(table), pad: None, uses_keys: true }
}

fn on_pad(pad: PadId) -> Seat {
    Seat { keys: None, pad: Some(pad), uses_keys: false }
}

//! `Game`: a party's match on the screen, for a player or a spectator.

use std::path::Path;

use dacapo_net::online::Ending;
use dacapo_net::party::{Confirmed, Match, Member, Party, Presence};
use dacapo_replay::Part;
use dacapo_sim::input::{FullInput, Key};
use dacapo_sim::{Fx, Picture, Run, Soundscape, TICKS_PER_SECOND, View};

use super::roll::names;
use super::spectating::Spectating;
use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, Seats, Signal, TouchControl};
use crate::network::conclude_match;
use crate::profile::RunRecorder;
use crate::screen::ScreenKind;
use crate::widgets::line::{Line, notice, tag};
use crate::widgets::{Countdown, MenuChoice, PAGE, PauseMenu, Stage, Ui, WARNING};
use crate::words::{capitalized, clock};

/// The results are not left this soon, since a player may still be pressing buttons in play.
const GRACE_TICKS: u32 = 30;

pub struct Game {
    stage: Stage,
    recorder: RunRecorder,
    line: Line,
    menu: Option<PauseMenu>,
    countdown: Option<Countdown>,
    /// Whether play has stood still for somebody, so that it should go on after a countdown.
    has_waited: bool,
    /// With the game's own picture, which is shown above the bar.
    spectating: Option<(Spectating, Picture)>,
    ticks_since_end: u32,
    /// Once the match has ended here.
    pub verdict: Option<Result<()>>,
}

/// Where the player turns from a match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Rematch,
    Lobby,
    Party,
}

impl Game {
    pub fn new(game: &Match, recorder: RunRecorder, context: &Context) -> Self {
        let about = *game.confirmed().game().about();
        let seats = game.seats().len() as u8;
        let mut stage = Stage::new(&about, Seats::at_keyboard(seats.max(1)), context);
        stage.first_player = game.seats().start;
        Self {
            stage,
            recorder,
            line: Line::default(),
            menu: None,
            countdown: None,
            has_waited: seats > 0,
            spectating: (seats == 0).then(|| (Spectating::default(), Picture::new(about.size))),
            ticks_since_end: 0,
            verdict: None,
        }
    }

    pub fn kind(&self) -> ScreenKind {
        match self {
            Self { menu: Some(_), .. } => ScreenKind::Pause,
            Self { spectating: Some(_), .. } => ScreenKind::Watch,
            Self { verdict: Some(_), .. } => ScreenKind::Results,
            Self { countdown: Some(_), .. } | Self { has_waited: true, .. } => {
                ScreenKind::Countdown
            }
            _ => ScreenKind::Play,
        }
    }

    pub fn replay(&self) -> Option<&Path> {
        self.recorder.path()
    }

    pub fn touch_controls(&self) -> &[TouchControl] {
        let is_playing = matches!(self.kind(), ScreenKind::Play | ScreenKind::Countdown);
        if is_playing { &self.stage.controls.on_screen } else { &[] }
    }

    pub fn handle(
        &mut self,
        signal: Signal,
        party: &mut Party,
        context: &mut Context,
    ) -> Option<Exit> {
        if let Some(menu) = &mut self.menu {
            let choice = menu.handle(signal, context);
            self.menu.take_if(|_| choice == Some(MenuChoice::Resume));
            return (choice == Some(MenuChoice::Leave)).then_some(Exit::Party);
        }
        if signal.is_menu() {
            if self.verdict.is_some() {
                return Some(Exit::Lobby);
            }
            // What works the menu must not steer the game, which goes on.
            self.stage.controls.release_all();
            self.menu = Some(PauseMenu::online());
        } else if let Some(((spectating, _), game)) =
            self.spectating.as_mut().zip(party.current_mut())
        {
            spectating.handle(signal, game);
        } else if self.verdict.is_none() {
            self.stage.handle(signal);
        } else if signal.command() == Some(Command::Confirm) && signal != Signal::Press(Key::Space)
        {
            return (self.ticks_since_end >= GRACE_TICKS).then_some(Exit::Rematch);
        }
        None
    }

    pub fn tick(&mut self, party: &mut Party, context: &mut Context) -> Result<()> {
        let is_holding = self.count_down(party, context);
        let Some(game) = party.current_mut() else { return Ok(()) };
        self.stage.tick(game.shown(), context);
        if game.ending().is_none() || !game.shown().outcome().is_over() {
            // An end that is only predicted may yet be taken back.
            self.stage.ticks_since_end = 0;
        }
        if !is_holding && !game.skips_tick() {
            self.advance(party, context)?;
        }
        if let Some(game) = party.current().filter(|game| game.ending().is_some()) {
            self.conclude(game, context);
            self.ticks_since_end = self.ticks_since_end.saturating_add(1);
        }
        Ok(())
    }

    /// Ends the replay, if that is still to do.
    pub fn conclude(&mut self, game: &Match, context: &Context) {
        // A desync may show only after the last tick.
        let is_news = self.verdict.as_ref().is_none_or(|verdict| {
            verdict.is_ok() && matches!(game.ending(), Some(Ending::Desync(..)))
        });
        if is_news {
            self.menu = None;
            self.countdown = None;
            self.recorder.end(game.confirmed());
            self.verdict = Some(conclude_match(game, self.recorder.path(), &context.platform));
        }
    }

    pub fn draw(&mut self, party: &Party, context: &Context, ui: &mut Ui) -> Result<()> {
        let Some(game) = party.current() else { return Ok(()) };
        self.stage.draw_game(game.shown(), self.view(game, context), context, &mut ui.picture)?;
        if let Some(menu) = &mut self.menu {
            self.stage.draw_menu(menu, context, ui);
            return Ok(());
        }
        if let Some((spectating, picture)) = &mut self.spectating {
            std::mem::swap(picture, &mut ui.picture);
            ui.begin_frame(context);
            let mut page = ui.begin_page(PAGE, context);
            spectating.draw(&mut page, game, ui);
            ui.picture.backdrop(picture, page.fitting(picture.size()));
        }
        let members = party.members();
        match game.ending() {
            Some(ending) => self.draw_ending(ending, game, &members, context, ui),
            None => self.draw_state(game, &members, context, ui),
        }
        Ok(())
    }

    pub fn soundscape(&self, game: &Match, context: &Context) -> Result<Soundscape> {
        let run = game.shown();
        let is_still = self.line.is_stalled() || self.countdown.is_some();
        if is_still && !run.outcome().is_over() {
            return Ok(Soundscape::default());
        }
        Ok(Part::Sound.guard(run.tick(), || run.soundscape(self.view(game, context)))?)
    }

    /// Returns whether play must wait for it.
    fn count_down(&mut self, party: &Party, context: &mut Context) -> bool {
        let Some(game) =
            party.current().filter(|it| it.ending().is_none() && !it.seats().is_empty())
        else {
            return false;
        };
        // It has a delay only while it is in the game, and not catching up.
        let is_in_game = game.input_delay().is_some();
        let is_anyone_awaited = party.members().iter().any(is_awaited);
        self.has_waited |= is_anyone_awaited && self.line.needs_explaining();
        if self.has_waited && is_in_game && !is_anyone_awaited {
            self.has_waited = false;
            self.line = Line::default();
            self.countdown = Some(Countdown::new());
        }
        if self.countdown.take_if(|countdown| countdown.tick(context)).is_some() {
            self.stage.controls.forget_taps();
        }
        self.countdown.is_some() && is_in_game
    }

    fn advance(&mut self, party: &mut Party, context: &mut Context) -> Result<()> {
        let Some(game) = party.current() else { return Ok(()) };
        let first_seat = game.seats().start;
        let is_playing = !game.seats().is_empty();
        let pointer = context.pointer(game.confirmed().game().about().size);
        let mut inputs = None;
        let choose = |_: &dyn Run, seat: u8, _: &[FullInput]| {
            inputs.get_or_insert_with(|| self.stage.take_inputs(pointer))
                [usize::from(seat - first_seat)]
        };
        let mut begun = Ok(());
        let record = |confirmed: Confirmed<'_>| match confirmed {
            Confirmed::Start(run) => {
                self.recorder.discard();
                begun = self.recorder.begin(run);
                if !is_playing {
                    self.recorder.disqualify();
                }
            }
            Confirmed::Turn(turn, after) => {
                self.recorder.replay_file().into_iter().for_each(|file| file.record(turn, after));
            }
            _ => {}
        };
        let stepped = party.advance(choose, record);
        begun?;
        let has_stepped = stepped.map_err(|fault| match self.recorder.replay_file() {
            Some(file) => file.explain(fault),
            None => fault.into(),
        })?;
        let Some(game) = party.current() else { return Ok(()) };
        self.line.note(has_stepped, game.rollback_ticks());
        context.play_sounds(game.cues(), game.samples());
        if is_playing && has_stepped {
            self.stage.rumble(game.shown(), context)?;
        }
        Ok(())
    }

    fn view(&self, game: &Match, context: &Context) -> View {
        let mut view = self.stage.view(context);
        // Players who share a machine are shown what they would be if nobody were online.
        view.player = (game.seats().len() == 1).then_some(game.seats().start);
        self.recorder.show_bests(&mut view);
        view
    }

    fn draw_state(&self, game: &Match, members: &[Member], context: &Context, ui: &mut Ui) {
        let players = || members.iter().filter(|member| !member.seats.is_empty());
        if let Some(countdown) = &self.countdown {
            countdown.draw(ui);
        } else if game.confirmed().tick() + 2 * TICKS_PER_SECOND < game.latest_tick() {
            let (done, all) = (game.confirmed().tick(), game.latest_tick());
            return notice("Catching up", &format!("{} of {}", clock(done), clock(all)), ui);
        } else if self.line.needs_explaining() && game.is_live() {
            let (words, detail) = explain_stall(&players().collect::<Vec<_>>());
            return notice(&words, &detail, ui);
        } else if self.spectating.is_none() {
            let heard = players().filter(|member| member.presence == Presence::Here);
            self.line.draw(heard.filter_map(|member| member.ping).max(), ui);
        }
        let away = names(players().filter(|member| member.presence == Presence::Away));
        if !away.is_empty() && self.countdown.is_none() {
            tag(1, &format!("away: {away}"), WARNING, ui);
        }
        if self.spectating.is_none() {
            self.stage.draw_hints("menu", context, ui);
        }
    }

    fn draw_ending(
        &self,
        ending: Ending,
        game: &Match,
        members: &[Member],
        context: &Context,
        ui: &mut Ui,
    ) {
        match ending {
            _ if game.shown().tick() < game.confirmed().tick() => {}
            Ending::Finished => {}
            Ending::Left(_) | Ending::Silent(_) => notice("The players have left", "", ui),
            _ => notice(&capitalized(&ending.to_string()), "", ui),
        }
        let eager = names(members.iter().filter(|member| member.is_ready));
        if !eager.is_empty() {
            tag(0, &format!("ready for a rematch: {eager}"), ui.theme.text, ui);
        }
        if self.spectating.is_none() && self.ticks_since_end >= GRACE_TICKS {
            let commands = [(Command::Confirm, "rematch"), (Command::Menu, "lobby")];
            self.stage.draw_commands(Vec::new(), &commands, Fx::ONE, context, ui);
        }
    }
}

fn is_awaited(member: &Member) -> bool {
    !member.seats.is_empty()
        && matches!(member.presence, Presence::Missing(_) | Presence::CatchingUp)
}

/// Who the match is waiting for, and what happens if they do not come.
fn explain_stall(players: &[&Member]) -> (String, String) {
    let awaited = names(players.iter().copied().filter(|it| is_awaited(it) && !it.is_own));
    let wait_left = |member: &&Member| {
        if let Presence::Missing(left) = member.presence { Some(left) } else { None }
    };
    match players.iter().filter_map(wait_left).max() {
        Some(left) => {
            let seconds = left.as_secs_f64().ceil();
            (
                format!("Waiting for {awaited}"),
                format!("In {seconds} s the game goes on without them."),
            )
        }
        None if awaited.is_empty() => ("Waiting for the others".into(), String::new()),
        None => (format!("Waiting for {awaited}"), "They are back, and catching up.".into()),
    }
}

//! The screens of online play. Each app has storage of its own, and they meet on loopback.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, Mutex};

use dacapo::media::{Event, Key, Pad};
use dacapo::party::{Transport, UdpTransport};
use dacapo::shell::{Error, Network, PartyRequest, Place, PlayRequest, ScreenKind, Storage};
use dacapo::{AnyGame, Setup};

use crate::host::{Host, PULSE, TWIN};
use crate::sandbox::checkout;

const GAMES: &[AnyGame] = &[PULSE, AnyGame::of::<dacapo_orbit::Orbit>(), TWIN, TUMBLE];
const TUMBLE: AnyGame = dacapo_tumble::GAME;
/// A beat is a second, and nothing attacks.
const CHART: &str = "midi afterglow.mid\nbpm 60\nend 3\n0 well pull=0";

/// It remembers where it has last listened.
#[derive(Clone, Default)]
struct Loopback(Arc<Mutex<Option<SocketAddr>>>);

struct Table {
    network: Loopback,
    apps: Vec<Host>,
}

impl Network for Loopback {
    fn open(&self, place: &Place) -> Result<Box<dyn Transport>, Error> {
        if let Place::Address(address) = place {
            return Ok(Box::new(UdpTransport::connect(address.parse().map_err(Error::new)?)?));
        }
        let transport = UdpTransport::listen(([127, 0, 0, 1], 0).into())?;
        *self.0.lock().unwrap() = Some(transport.local_address());
        Ok(Box::new(transport))
    }

    fn has_addresses(&self) -> bool {
        true
    }

    fn has_rooms(&self) -> bool {
        false
    }
}

impl Table {
    fn of(count: usize) -> Self {
        let network = Loopback::default();
        let apps =
            (0..count).map(|_| Host::with(|platform| platform.with_network(network.clone())));
        Self { apps: apps.collect(), network }
    }

    /// The first app hosts a chart, and the others join it.
    fn playing(chart: &str, count: usize) -> Self {
        let mut table = Self::of(count);
        table.apps[0].storage.write(Path::new("songs/mine.chart"), chart.as_bytes()).unwrap();
        let request = PlayRequest::new(PULSE).file("songs/mine.chart");
        table.apps[0]
            .app
            .play_online(PartyRequest::host(Place::Listen(None), request).name("Host"));
        table.until_words(0, "Ready to play");
        table
    }

    fn address(&self) -> String {
        self.network.0.lock().unwrap().unwrap().to_string()
    }

    fn join(&mut self, app: usize, name: &str, seats: u8) {
        let request = PartyRequest::join(Place::Address(self.address()), GAMES);
        self.apps[app].app.play_online(request.name(name).seats(seats));
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.apps.iter_mut().for_each(|app| app.frames(1)));
    }

    #[track_caller]
    fn until(&mut self, app: usize, holds: impl Fn(&Host) -> bool) {
        for _ in 0..5000 {
            if holds(&self.apps[app]) {
                return;
            }
            self.frames(1);
        }
        panic!("{:#?}", self.apps.iter().map(Host::words).collect::<Vec<_>>());
    }

    #[track_caller]
    fn until_words(&mut self, app: usize, words: &str) {
        self.until(app, |host| host.words().contains(words));
    }

    #[track_caller]
    fn until_screen(&mut self, app: usize, kind: ScreenKind) {
        self.until(app, |host| host.app.screen() == Some(kind));
    }

    fn get_ready(&mut self, apps: &[usize]) {
        for &app in apps {
            self.until_words(app, "Ready to play");
            self.apps[app].click("Ready to play");
        }
    }

    /// The last replay of each of these apps is the same, and verifies.
    #[track_caller]
    fn assert_one_replay(&self, apps: &[usize]) {
        let last = |app: usize| self.apps[app].app.replay().unwrap().0.to_owned();
        let bytes = |app: usize| self.apps[app].storage.read(&last(app)).unwrap();
        assert!(apps.iter().all(|&app| bytes(app) == bytes(apps[0])));
        let report = self.apps[apps[0]].report(last(apps[0]).to_str().unwrap());
        assert_eq!(report.verdict(), dacapo::replay::Verdict::Verified);
    }
}

fn open_online_tab(host: &mut Host) {
    host.app.open_launcher("dacapo", GAMES);
    host.redraw();
    host.click("Play online");
}

fn type_line(host: &mut Host, line: &str) {
    line.chars().for_each(|letter| host.app.event(Event::Typed(letter)));
    host.tap(Key::Enter);
}

#[test]
fn players_meet_from_the_launcher_and_the_guest_sees_what_the_host_chooses() {
    let mut table = Table::of(2);
    table.apps.iter_mut().for_each(open_online_tab);
    table.apps[0].click("Host at this machine's address");
    table.until_words(0, "Waiting for another player");
    assert!(table.apps[0].words().contains(&table.address()));

    let address = table.address();
    let guest = &mut table.apps[1];
    guest.click("Your name…");
    type_line(guest, "Zoë");
    guest.click("Join by address…");
    type_line(guest, &address);
    table.until_words(0, "Waiting for you and Zoë to be ready");
    assert!(table.apps[1].text_of("settings.toml").contains("name = \"Zoë\""));

    table.get_ready(&[1]);
    table.until_words(0, "Waiting for you to be ready");
    table.apps[0].taps(&[Key::Down, Key::Down, Key::Right]);
    table.until_words(1, "clockwork");
    table.apps[0].taps(&[Key::Down, Key::Down, Key::Right]);
    table.until_words(1, "hard");
    assert!(table.apps[1].words().contains("Ready to play"));
    table.apps[1].taps(&[Key::Down, Key::Right]);
    table.until(0, |host| host.words().matches("Zoë|").count() == 2);

    table.apps[1].taps(&[Key::Escape, Key::Enter]);
    table.until_words(0, "Waiting for another player");
    table.until_screen(1, ScreenKind::Launcher);
}

#[test]
fn a_match_and_a_rematch_leave_the_same_replays_with_a_spectator_too() {
    let mut table = Table::playing(CHART, 3);
    table.join(1, "Pair", 2);
    table.join(2, "Fan", 0);
    table.until_words(0, "Watching: Fan");
    table.get_ready(&[0, 1]);
    for round in 1..=2 {
        table.until_screen(1, ScreenKind::Play);
        // The second player at a keyboard has the arrows.
        table.apps[1].app.event(Event::Down(Key::Left));
        (0..2).for_each(|app| table.until_words(app, "rematch"));
        table.until_words(2, "lobby");
        table.assert_one_replay(&[0, 1, 2]);
        assert!(table.apps.iter().all(|app| app.files("replays").len() == round));
        table.apps[1].app.event(Event::Up(Key::Left));
        table.apps[0].tap(Key::Enter);
        table.until_words(1, "ready for a rematch: Host");
        table.apps[1].press(0, &[Pad::South]);
    }
    let file = table.apps[0].storage.open(&table.apps[0].files("replays")[0]).unwrap();
    let mut playback = dacapo::replay::Playback::open(file, GAMES).unwrap();
    playback.seek(dacapo::Tick(100)).unwrap();
    let held = playback.run().held().map(|input| input.holds(dacapo::Button::Left));
    assert_eq!(held, [false, false, true, false]);
}

#[test]
fn a_guest_who_lacks_the_hosts_song_is_told_so_and_picks_their_copy() {
    let song = std::fs::read(checkout("media/tests/files/notes.ogg")).unwrap();
    let mut table = Table::of(2);
    let [host, guest] = &mut table.apps[..] else { unreachable!() };
    host.storage.write(Path::new("a.chart"), b"layer tune.ogg\nbpm 120\n0 well pull=0").unwrap();
    host.storage.write(Path::new("tune.ogg"), &song).unwrap();
    guest.storage.write(Path::new("my copy.ogg"), &song).unwrap();
    guest.storage.write(Path::new("other/tune.ogg"), &song[..song.len() - 1]).unwrap();
    host.app.play_online(PartyRequest::host(
        Place::Listen(None),
        PlayRequest::new(PULSE).file("a.chart"),
    ));
    table.until_words(0, "Ready to play");
    table.join(1, "Guest", 1);
    table.until_words(1, "1 missing");
    assert!(!table.apps[0].words().contains("missing"));

    let guest = &mut table.apps[1];
    guest.tap(Key::Down);
    assert!(guest.words().contains("You lack tune.ogg"));
    guest.app.drop_file(Path::new("other/tune.ogg"));
    guest.redraw();
    assert!(guest.words().contains("that is not the host's tune.ogg"));
    guest.taps(&[Key::Escape, Key::Enter]);
    guest.click("my copy.ogg");
    table.frames(30);
    assert!(
        table.apps[1].words().contains("Ready to play")
            && !table.apps[1].words().contains("missing")
    );
}

#[test]
fn a_picture_that_a_guest_picks_takes_the_place_of_its_placeholder() {
    const GREEN: [u8; 3] = [0, 255, 0];
    let map = include_str!("../../games/tumble/assets/harbour.tmx").replace("harbour-sky", "green");
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, 496, 288);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&GREEN.repeat(496 * 288)).unwrap();
    let shows_it =
        |host: &mut Host| host.app.pixels().pixels().iter().any(|it| it & 0xff_ffff == 0xff00);

    let mut table = Table::of(2);
    table.apps[0].storage.write(Path::new("a.tmx"), map.as_bytes()).unwrap();
    table.apps[0].storage.write(Path::new("green.png"), &image).unwrap();
    table.apps[1].storage.write(Path::new("mine.png"), &image).unwrap();
    let request = PlayRequest::new(TUMBLE).file("a.tmx");
    table.apps[0].app.play_online(PartyRequest::host(Place::Listen(None), request));
    table.until_words(0, "Ready to play");
    table.join(1, "", 1);
    table.until_words(1, "1 missing");
    table.frames(90);
    assert!(table.apps[1].words().contains("Player 2"));
    assert!(!table.apps[1].words().contains("--assets"));
    assert!(!shows_it(&mut table.apps[1]));

    table.apps[1].app.drop_file(Path::new("mine.png"));
    table.frames(90);
    assert!(shows_it(&mut table.apps[1]));
}

#[test]
fn a_host_who_has_offered_an_old_chart_is_back_at_the_newest_rules_with_the_next_song() {
    let mut table = Table::of(1);
    let host = &mut table.apps[0];
    host.storage.write(Path::new("old.chart"), CHART.as_bytes()).unwrap();
    host.storage.write(Path::new("new.chart"), format!("rules 2\n{CHART}").as_bytes()).unwrap();
    let request = PlayRequest::new(dacapo_pulse::GAME).file("old.chart");
    host.app.play_online(PartyRequest::host(Place::Listen(None), request));
    table.until_words(0, "Difficulty");
    assert!(!table.apps[0].words().contains("Mode"));
    table.apps[0].app.drop_file(Path::new("new.chart"));
    table.until_words(0, "Mode");
}

#[test]
fn the_others_see_who_is_missing_and_the_launcher_leads_back_to_the_seat() {
    let mut table = Table::playing(&CHART.replace("end 3", "end 12"), 2);
    table.join(1, "Guest", 1);
    table.get_ready(&[0, 1]);
    table.until_screen(0, ScreenKind::Play);
    table.frames(400);

    let dead = table.apps.pop().unwrap();
    let storage = dead.storage.clone();
    drop(dead);
    table.until_words(0, "Waiting for Guest|In 55 s the game goes on without them.");
    let mut reborn = Host::on(storage, |platform| platform.with_network(table.network.clone()));
    open_online_tab(&mut reborn);
    reborn.click("Return to your match");
    table.apps.push(reborn);
    table.until_screen(0, ScreenKind::Play);
    (0..2).for_each(|app| table.until_screen(app, ScreenKind::Results));
    table.assert_one_replay(&[0, 1]);
    table.frames(2);
    assert!(table.apps[1].files("tickets").is_empty());
}

#[test]
fn a_late_spectator_seeks_back_and_returns_to_the_live_match() {
    let mut table = Table::playing(&CHART.replace("end 3", "end 60"), 3);
    table.join(1, "Guest", 1);
    table.get_ready(&[0, 1]);
    table.frames(60 * 22);
    table.join(2, "Fan", 0);
    table.until_words(2, "0:21|LIVE");
    table.apps[2].taps(&[Key::Left]);
    table.until_words(2, "|0:16|0:21|");
    table.apps[2].tap(Key::Down);
    table.until_words(2, "|LIVE");
}

#[test]
fn a_full_game_and_a_silent_host_are_explained_in_the_launcher() {
    let mut table = Table::of(3);
    let request = PlayRequest::new(PULSE).setup(Setup::new(PULSE.about()));
    table.apps[0].app.play_online(PartyRequest::host(Place::Listen(None), request).seats(4));
    table.until_words(0, "Ready to play");
    let address = table.address();
    for (app, words) in [(1, "join as a spectator"), (2, "nobody answers")] {
        open_online_tab(&mut table.apps[app]);
        table.apps[app].click("Join by address…");
        type_line(&mut table.apps[app], &address);
        table.until_words(app, words);
        table.apps[0].close();
    }
}

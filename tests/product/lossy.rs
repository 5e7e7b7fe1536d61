//! Sessions in one process, over a seeded link that is slow, lossy or hostile, on a simulated clock.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use dacapo::online::{Ending, Link, Lobby, Seat, Session};
use dacapo::replay::{Driver, RandomInput, Turn};
use dacapo::sound::Wave;
use dacapo::{AnyGame, Button, Cue, Input, Rng, Run, Setup, Source, Tick};

const TICK: Duration = Duration::from_micros(16_667);

/// One way takes 75 ms, give or take 30, so packets overtake each other.
struct Air {
    rng: Rng,
    now: Duration,
    /// When it arrives, from whom and for whom.
    flying: Vec<(Duration, u8, u8, Vec<u8>)>,
    /// Whether damaged copies are sent beside the true packets.
    is_hostile: bool,
}

struct End(u8, Rc<RefCell<Air>>);

/// What one peer went through.
#[derive(Default)]
struct Story {
    turns: Vec<Turn>,
    cues: Vec<Cue>,
    rollbacks: u32,
}

impl Link for End {
    fn send(&mut self, player: u8, packet: &[u8]) {
        let Air { rng, now, flying, is_hostile } = &mut *self.1.borrow_mut();
        let copies = if rng.below(10) == 0 { 0 } else { 1 + u32::from(rng.below(10) == 0) };
        for copy in 0..copies + u32::from(*is_hostile) {
            let mut packet = packet.to_vec();
            if copy == copies {
                let at = 10 + rng.below(packet.len() as u32 - 10) as usize;
                packet[at] = *rng.pick(&[0, 1, 0x7f, 0x80, 0xff, packet[at] ^ 4]).unwrap();
            }
            flying.push((
                *now + Duration::from_millis(45 + u64::from(rng.below(61))),
                self.0,
                player,
                packet,
            ));
        }
    }

    fn receive(&mut self) -> Option<(u8, Vec<u8>)> {
        let air = &mut *self.1.borrow_mut();
        let index = air.flying.iter().position(|it| it.0 <= air.now && it.2 == self.0)?;
        let (_, from, _, packet) = air.flying.remove(index);
        Some((from, packet))
    }
}

/// A battle that random driving cannot end.
fn battle(players: usize) -> Box<dyn Run> {
    let game = AnyGame::of::<dacapo_tanks::Tanks>();
    let setup = Setup::new(game.about()).with_option(game.about(), "density", "2").unwrap();
    let mut tuning = Source::new("tuning", b"garrison 0\nfuel_s 3600");
    game.start_file(&mut tuning, setup.with_players(players as u8)).unwrap()
}

fn play<const N: usize>(
    (seed, is_hostile): (u64, bool),
    delays: [u8; N],
    ticks: u32,
    mut choose: impl FnMut(usize, &dyn Run) -> Input,
) -> [(Session, Story); N] {
    let air =
        Air { rng: Rng::new(seed), now: Duration::ZERO, flying: Vec::new(), is_hostile: false };
    let air = Rc::new(RefCell::new(air));
    let pass = || {
        air.borrow_mut().now += TICK;
        air.borrow().now
    };
    let mut lobbies: [_; N] = std::array::from_fn(|player| {
        let mut seat = Seat::new(player as u8);
        seat.input_delay = delays[player];
        Lobby::new(End(seat.player, air.clone()), battle(N), seat).unwrap()
    });
    while lobbies.each_mut().map(|lobby| lobby.poll(pass()).unwrap()) != [true; N] {}
    let mut peers = lobbies.map(|lobby| (lobby.start(pass()).unwrap(), Story::default()));
    peers.iter_mut().for_each(|(session, _)| session.stop_at(Tick(ticks)));

    while !peers.iter().all(|(session, _)| session.is_closed()) {
        let now = pass();
        air.borrow_mut().is_hostile = is_hostile && peers[0].0.confirmed().tick() > Tick(20);
        for (player, (session, story)) in peers.iter_mut().enumerate() {
            let record = |turn: &Turn, _: Option<&dyn Run>| story.turns.push(turn.clone());
            session.advance(now, |run, _| choose(player, run), record).unwrap();
            story.cues.extend(session.cues());
            story.rollbacks += u32::from(session.rollback_ticks() > 0);
        }
    }
    peers
}

fn mashing() -> impl FnMut(usize, &dyn Run) -> Input {
    let mut hands = [1, 2, 3, 4].map(RandomInput::new);
    move |player, run| hands[player].turn(run).unwrap().unwrap().inputs[player]
}

fn assert_all_match_an_offline_run(peers: &[(Session, Story)], ticks: u32) {
    let mut offline = battle(peers.len());
    peers[0].1.turns.iter().for_each(|turn| turn.apply(&mut *offline).unwrap());
    assert_eq!(offline.tick(), Tick(ticks));
    for (session, story) in peers {
        assert_eq!(session.ending(), Some(Ending::Finished));
        assert_eq!([session.confirmed().hash(), session.predicted().hash()], [offline.hash(); 2]);
        assert!(story.turns == peers[0].1.turns);
    }
    // The peer that happens to start last hears of most inputs in time, and seldom rolls back.
    let rollbacks: u32 = peers.iter().map(|(_, story)| story.rollbacks).sum();
    assert!(rollbacks > ticks / 15, "{rollbacks}");
}

#[test]
#[ignore = "slow"]
fn ten_minutes_on_a_bad_line_roll_back_often_and_end_as_an_offline_run_does() {
    assert_all_match_an_offline_run(&play((1, false), [0, 2], 36_000, mashing()), 36_000);
}

#[test]
fn so_do_four_players_whose_input_delays_differ() {
    for seed in 0..4 {
        assert_all_match_an_offline_run(&play((seed, false), [0, 1, 2, 15], 600, mashing()), 600);
    }
}

#[test]
fn a_rollback_repeats_no_sound_and_drops_none() {
    // The second player swerves about, so the first is rolled back across its own shots.
    let choose = |player, run: &dyn Run| match (player, run.tick().0) {
        (0, ..800) => Button::A.into(),
        (0, _) => Input::IDLE,
        (_, tick) => [Button::Left, Button::Up, Button::Right][tick as usize / 3 % 3].into(),
    };
    let peers = play((1, false), [0, 0], 900, choose);
    let mut offline = battle(2);
    let shots = |cues: &[Cue]| {
        cues.iter().filter(|cue| cue.wave == Wave::Square && cue.key == dacapo::fx(62)).count()
    };
    let mut fired = 0;
    for turn in &peers[0].1.turns {
        turn.apply(&mut *offline).unwrap();
        fired += shots(offline.cues());
    }
    assert!(fired > 40 && peers[0].1.rollbacks > 100);
    assert_eq!(shots(&peers[0].1.cues), fired);
}

#[test]
fn damaged_packets_from_a_peer_may_end_a_game_but_never_crash_or_hang_it() {
    let ticks = |seed| play((seed, true), [0, 3], 200, mashing())[0].1.turns.len();
    assert!((0..40).map(ticks).all(|ticks| ticks > 20));
}

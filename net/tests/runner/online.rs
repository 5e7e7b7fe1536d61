//! Two runners in one process, over a link that takes a tenth of a second.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dacapo_net::online::{Ending, JoinError, Seat};
use dacapo_net::{Phase, Runner, RunnerError};
use dacapo_replay::MemoryFile;
use dacapo_sim::prelude::*;

use crate::game::{Race, Shout, frame, shouts};
use crate::wire::{End, Wire};

struct Peer {
    runner: Runner<Race, Shout>,
    file: MemoryFile,
    /// The events that it has been given, less those that were taken back.
    standing: BTreeMap<u64, Shout>,
    retractions: usize,
    rollbacks: usize,
}

fn peer(player: u8, wire: &Arc<Mutex<Wire>>) -> Peer {
    let run = Simulation::new((), Setup::new(&Race::ABOUT).with_players(2)).unwrap();
    let runner = Runner::online(run, End(player, wire.clone()), Seat::new(player)).unwrap();
    let file = MemoryFile::new();
    let runner = runner.with_events(shouts).record_to(file.clone());
    Peer { runner, file, standing: BTreeMap::new(), retractions: 0, rollbacks: 0 }
}

/// Player 1 leaves at `last_frame`.
fn play(last_frame: u32, mut choose: impl FnMut(usize, Tick) -> Input) -> [Peer; 2] {
    let wire = Arc::default();
    let mut peers = [0, 1].map(|player| peer(player, &wire));
    for index in 0..last_frame + 100 {
        wire.lock().unwrap().frame = index;
        if index == last_frame {
            peers[0].runner.leave();
        }
        for (player, peer) in peers.iter_mut().enumerate() {
            let input = choose(player, peer.runner.run().tick());
            peer.runner.advance(frame(index, 60), &[input]).unwrap();
            for event in peer.runner.events() {
                assert!(peer.standing.insert(event.id, event.what).is_none());
            }
            for event in peer.runner.retracted() {
                assert_eq!(peer.standing.remove(&event.id), Some(event.what));
                peer.retractions += 1;
            }
            peer.rollbacks +=
                usize::from(peer.runner.session().is_some_and(|it| it.rollback_ticks() > 0));
            let moved = peer.runner.state().places[1] - peer.runner.previous().places[1];
            assert!(moved.abs() <= Fx::ONE, "the states are more than a tick apart");
        }
    }
    assert!(peers.iter().all(|peer| peer.runner.phase() == Phase::Ended));
    peers
}

fn shouts_in(file: &MemoryFile) -> Vec<Shout> {
    let mut runner =
        Runner::<Race>::replay(Cursor::new(file.to_vec())).unwrap().with_events(shouts);
    let mut all = Vec::new();
    for index in 0..1000 {
        runner.advance(frame(index, 10), &[]).unwrap();
        all.extend(runner.events().iter().map(|event| event.what));
    }
    all.sort();
    all
}

#[test]
fn what_the_host_is_left_with_after_many_rollbacks_is_what_the_replay_holds() {
    let mut rng = Rng::new(1);
    let mut held = [Input::IDLE; 2];
    let peers = play(1500, |player, _| {
        if rng.below(6) == 0 {
            let buttons =
                [Button::A, Button::B, Button::Right].into_iter().filter(|_| rng.below(2) == 0);
            held[player] = buttons.collect::<Buttons>().into();
        }
        held[player]
    });
    for peer in &peers {
        let mut standing: Vec<_> = peer.standing.values().copied().collect();
        standing.sort();
        assert_eq!(standing, shouts_in(&peer.file));
        assert!(standing.len() > 30 && peer.retractions > 3 && peer.rollbacks > 100);
        assert_eq!(peer.runner.session().unwrap().ending(), Some(Ending::Left(0)));
    }
}

#[test]
fn a_rollback_repeats_no_event_and_takes_back_only_the_one_that_did_not_happen() {
    let [first, second] = play(400, |player, tick| match (player, tick.0) {
        (0, 100 | 200) => Button::A.into(),
        // The first rolls the shout back and leaves it as it was. The second stops it.
        (1, 98..102) => Button::Right.into(),
        (1, 198..202) => Button::B.into(),
        _ => Input::IDLE,
    });
    assert_eq!((first.standing.into_keys().collect::<Vec<_>>(), first.retractions), (vec![1], 1));
    assert_eq!((second.standing.len(), second.retractions), (1, 0));
}

#[test]
fn a_runner_plays_on_another_thread_and_gives_up_on_a_peer_who_never_comes() {
    let mut runner = peer(0, &Arc::default()).runner;
    runner.advance(Duration::ZERO, &[]).unwrap();
    assert_eq!(runner.phase(), Phase::Joining);
    let waited =
        std::thread::spawn(move || (runner.advance(Duration::from_secs(31), &[]), runner.phase()));
    assert_eq!(
        waited.join().unwrap(),
        (Err(RunnerError::Join(JoinError::TimedOut(1))), Phase::Ended)
    );
}

//! Outages, dead processes, new ports, and those who leave.

use std::time::Duration;

use dacapo_net::online::Ending;
use dacapo_net::party::{Party, PartyError, Presence, Profile, Ticket, Transport};
use dacapo_sim::{Button, Tick};

use crate::world::{WALK, World, offer};

const TICKS: u32 = 1800;
const ALL: [usize; 4] = [0, 1, 2, 3];
/// Each leg begins with as many idle ticks as the input delay.
const LEG_IDLE_TICKS: u32 = 6;

fn cut_off(world: &mut World, number: usize, seconds: u32) {
    world.air.open().cut_off.insert(number);
    world.pass(seconds);
    world.air.open().cut_off.clear();
}

/// The profile of a new process, with the ticket that the dead one had stored.
fn after_death(world: &mut World, number: usize) -> Profile {
    let stored = world.kill(number).party.ticket().unwrap().to_bytes();
    let mut profile = Profile::new("back");
    profile.tickets.extend(Ticket::from_bytes(&stored));
    world.air.open().ports[number] += u16::from(number != 0);
    profile
}

fn assert_nobody_was_idle(idle_ticks: [u32; 4]) {
    assert!(idle_ticks.iter().all(|&ticks| ticks <= 3 * LEG_IDLE_TICKS), "{idle_ticks:?}");
}

#[test]
#[ignore = "slow"]
fn outages_of_ten_and_forty_seconds_are_waited_out() {
    for (seed, (number, seconds)) in (0..).zip([(2, 10), (3, 40), (0, 10), (0, 40)]) {
        let mut world = World::playing(seed, 4, TICKS);
        cut_off(&mut world, number, seconds);
        let presences: Vec<_> = world[1].party.members().iter().map(|it| it.presence).collect();
        for (seat, presence) in presences.into_iter().enumerate() {
            match presence {
                Presence::Missing(left) if seat == number => {
                    assert!(
                        left.abs_diff(Duration::from_secs(60 - u64::from(seconds)))
                            < Duration::from_secs(1)
                    );
                }
                _ => assert_eq!((presence, seat == number), (Presence::Here, false)),
            }
        }
        assert!(world[1].tick() < 6 * 60);
        assert_nobody_was_idle(world.finish(&ALL));
    }
}

#[test]
fn a_peer_whose_port_changes_goes_on_at_once() {
    let mut world = World::playing(1, 4, TICKS);
    for number in [2, 0] {
        let before = world[1].tick();
        world.air.open().ports[number] += 1;
        world.pass(3);
        assert!(world[1].tick() > before + 100, "{before} to {}", world[1].tick());
    }
    assert_nobody_was_idle(world.finish(&ALL));
}

#[test]
fn a_killed_player_comes_back_from_a_new_process_to_the_same_seat() {
    for (seed, seconds) in [(1, 0), (2, 20)] {
        let mut world = World::playing(seed, 4, TICKS);
        let profile = after_death(&mut world, 2);
        world.pass(seconds);
        world.admit(2, profile);
        assert_nobody_was_idle(world.finish(&ALL));
        assert_eq!(world[2].game().seats(), 2..3);
    }
}

#[test]
fn so_does_a_killed_host_who_hosts_again() {
    let mut world = World::playing(3, 4, TICKS);
    let profile = after_death(&mut world, 0);
    world.pass(5);
    world.put(0, Party::host(world.aerial(0, None), profile, offer(99)).unwrap());
    assert_nobody_was_idle(world.finish(&ALL));
    assert_eq!((world[0].game().seats(), world[0].tick()), (0..1, TICKS));
}

#[test]
fn a_host_whose_ticket_is_of_a_match_that_has_gone_opens_a_new_party() {
    let mut world = World::playing(3, 2, TICKS);
    let profile = after_death(&mut world, 0);
    world.kill(1);
    world.put(0, Party::host(world.aerial(0, None), profile, offer(99)).unwrap());
    world.until(4, |world| world[0].party.is_host());
    assert!(world[0].party.current().is_none());
}

#[test]
fn a_stranger_with_a_missing_players_name_and_address_does_not_get_their_seat() {
    let mut world = World::playing(4, 4, TICKS);
    world.kill(2);
    world.pass(3);
    world.admit(2, Profile::new("2"));
    assert_eq!(world[2].error, Some(PartyError::NoSeat));

    let mut world = World::playing(4, 3, TICKS);
    world.kill(2);
    world.admit(2, Profile::new("2"));
    let idle_ticks = world.finish(&[0, 1, 2]);
    assert!(world[2].game().seats().is_empty() && idle_ticks[2] > TICKS - 6 * 60);
}

#[test]
fn the_ticket_of_a_process_that_still_plays_is_passed_over() {
    let mut world = World::playing(5, 2, TICKS);
    let mut profile = Profile::new("twin");
    profile.tickets.extend(world[1].party.ticket());
    world.admit(2, profile);
    assert!(world.finish(&[0, 1, 2])[1] <= LEG_IDLE_TICKS);
    assert!(world[2].game().seats().is_empty());
}

#[test]
fn when_the_host_leaves_the_rest_play_on_at_once_and_can_have_a_rematch() {
    let mut world = World::playing(6, 4, TICKS);
    world[0].party.leave();
    let before = world[1].tick();
    world.pass(5);
    assert!(
        world[0].party.is_closed() && world[1].party.is_host() && world[1].tick() > before + 60
    );
    assert_eq!(world[3].party.members()[0].presence, Presence::Away);
    let idle_ticks = world.finish(&[1, 2, 3]);
    assert!(idle_ticks[0] > TICKS - 6 * 60 && idle_ticks[1] <= 2 * LEG_IDLE_TICKS);

    world.begin_match();
    world.finish(&[1, 2, 3]);
    assert_eq!(world[3].game().seats(), 2..3);
}

#[test]
fn when_a_dead_host_has_been_waited_for_a_minute_the_rest_play_on() {
    let mut world = World::playing(7, 4, TICKS);
    world.kill(0);
    world.pass(58);
    assert!(world[1].tick() < 6 * 60);
    world.pass(8);
    assert!(world[1].tick() > 6 * 60);
    assert!(world.finish(&[1, 2, 3])[0] > TICKS - 6 * 60);
}

#[test]
#[ignore = "slow"]
fn one_who_was_given_up_on_drops_what_they_played_alone_and_takes_their_seat_again() {
    for (seed, number) in [(8, 0), (9, 3)] {
        let mut world = World::playing(seed, 4, 2 * TICKS);
        cut_off(&mut world, number, 70);
        let idle_ticks = world.finish(&ALL);
        assert!((300..1200).contains(&idle_ticks[number]), "{idle_ticks:?}");
        assert_eq!([world[number].files.len(), world[1].files.len()], [2, 1]);
    }
}

#[test]
fn the_last_player_plays_on_alone() {
    let mut world = World::playing(10, 2, TICKS);
    world[1].party.leave();
    assert!(world.finish(&[0])[1] > TICKS - 6 * 60);
}

#[test]
fn a_player_may_leave_the_match_at_a_tick_and_stay_for_the_next() {
    let mut world = World::playing(11, 3, TICKS);
    world[0].party.current_mut().unwrap().stop_at(Tick(600));
    let idle_ticks = world.finish(&[1, 2]);
    assert_eq!((world[0].ending(), world[0].tick()), (Some(Ending::Left(0)), 600));
    assert!(idle_ticks[0].abs_diff(TICKS - 600) < 30);
    world.begin_match();
    world.finish(&[0, 1, 2]);
}

#[test]
fn a_desync_ends_the_match_for_all_with_a_trace() {
    let mut world = World::playing(12, 3, TICKS);
    world[2].is_haunted = true;
    world.until(5, |world| world.alive().all(|it| it.ending().is_some()));
    world.pass(3);
    for machine in world.alive() {
        assert!(matches!(machine.ending(), Some(Ending::Desync(..))), "{:?}", machine.ending());
        assert!(machine.game().trace().is_some());
    }
}

#[test]
fn a_crash_ends_it_for_all() {
    let mut world = World::playing(13, 3, TICKS);
    world[1].held = Some(Button::Y);
    world.until(5, |world| world.alive().all(|it| matches!(it.ending(), Some(Ending::Crashed(_)))));
}

#[test]
fn damaged_packets_are_lost_packets_and_nothing_worse() {
    let mut world = World::playing(14, 3, 900);
    world.air.open().tamper = |packet, rng| {
        if rng.below(5) == 0 {
            let at = rng.below(packet.len() as u32) as usize;
            packet[at] ^= 1 << rng.below(8);
        }
    };
    assert!(world.finish(&[0, 1, 2])[..3].iter().all(|&ticks| ticks <= LEG_IDLE_TICKS));
}

/// Whatever befalls one player after another, those who are there at the end have one replay.
#[test]
#[ignore = "slow"]
fn any_run_of_mishaps_ends_with_one_replay() {
    let seeds = std::env::var("DACAPO_TEST_SEEDS").map_or(4, |it| it.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut rng = dacapo_sim::Rng::new(seed);
        let mut world = World::playing(seed, 4, 12_000);
        for _ in 0..5 {
            let number = rng.below(4) as usize;
            let seconds = *rng.pick(&[0, 1, 2, 5, 30, 59, 60, 61, 65]).unwrap();
            if rng.below(2) == 0 || world[number].party.ticket().is_none() {
                cut_off(&mut world, number, seconds);
            } else {
                let profile = after_death(&mut world, number);
                world.pass(seconds);
                world.put(number, Party::join(world.aerial(number, None), profile, &[WALK]));
            }
            world.pass(3 + rng.below(8));
        }
        world.finish(&ALL);
    }
}

#[test]
fn a_dead_players_packets_that_are_played_back_do_not_keep_the_others_waiting() {
    let mut world = World::playing(15, 2, TICKS);
    let overheard = world.air.open().in_flight_from(1);
    assert!(!overheard.is_empty());
    world.kill(1);
    world.until(63, |world| {
        let mut forger = world.aerial(1, None);
        overheard.iter().for_each(|(to, packet)| forger.send(*to, packet));
        world[0].tick() > 6 * 60
    });
}

#[test]
fn one_who_is_still_catching_up_when_the_last_player_leaves_plays_on() {
    let mut world = World::playing(16, 2, 9000);
    let profile = after_death(&mut world, 1);
    world.pass(160);
    world.admit(1, profile);
    world[1].sloth = 20;
    world.until(30, |world| world[1].party.current().is_some() && world[1].tick() > 200);
    world[0].party.leave();
    world.pass(10);
    world[1].sloth = 1;
    world.finish(&[1]);
}

#[test]
fn a_guest_whose_ticket_is_of_another_party_joins_as_a_newcomer() {
    let profile = after_death(&mut World::playing(17, 2, TICKS), 1);
    let mut world = World::hosting(17, offer(60));
    world.admit(1, profile);
    assert_eq!((&world[1].error, world[0].party.members().len()), (&None, 2));
}

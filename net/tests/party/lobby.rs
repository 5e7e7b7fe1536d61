//! Meeting, choosing and beginning.

use std::time::Duration;

use dacapo_net::party::{MEMBERS_MAX, Party, PartyError, Profile};
use dacapo_sim::{Setup, state};

use crate::game::{STRIDE, Walk};
use crate::world::{WALK, World, offer, with_seats};

#[test]
fn a_lobby_shows_names_seats_ping_and_who_is_ready() {
    let mut world = World::hosting(1, offer(600).with_title("meadow\u{1b}"));
    world.admit(1, with_seats("a pair \u{1b}[31m with a long name", 2));
    world.admit(2, with_seats("watcher", 0));
    world[1].party.set_ready(true);
    world.pass(3);

    let members = world[2].party.members();
    let listed: Vec<_> = members
        .iter()
        .map(|it| (&*it.name, it.seats.clone(), it.is_ready, it.is_host, it.is_own))
        .collect();
    let expected = [
        ("0", 0..1, false, true, false),
        ("a pair [31m wit", 1..3, true, false, false),
        ("watcher", 0..0, false, false, true),
    ];
    assert_eq!(listed, expected);
    let near_truth = Duration::from_millis(140)..Duration::from_millis(200);
    assert!(members[..2].iter().all(|it| near_truth.contains(&it.ping.unwrap())), "{members:?}");
    assert_eq!(world[2].party.offer().unwrap().title(), "meadow");
    assert!(!world[0].party.is_playing());
}

#[test]
fn two_at_one_machine_each_have_a_seat_and_a_rematch_has_a_new_seed() {
    let mut world = World::hosting(2, offer(600));
    world.admit(1, with_seats("pair", 2));
    let mut seeds = Vec::new();
    for _ in 0..2 {
        world.begin_match();
        let idle_ticks = world.finish(&[0, 1]);
        assert!(idle_ticks[..3].iter().all(|&ticks| ticks <= 6) && idle_ticks[3] == 600);
        let run = world[0].game().confirmed();
        let places = run.downcast::<Walk>().unwrap().state().places;
        assert_ne!(places[1], places[2]);
        seeds.push(run.setup().seed());
        world.pass(1);
        assert!(!world[1].party.is_playing() && !world[1].party.is_ready());
    }
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
fn the_input_delay_follows_the_ping_unless_it_is_set() {
    let mut world = World::hosting(3, offer(600));
    let mut profile = Profile::new("set");
    profile.input_delay = Some(9);
    world.admit(1, profile);
    world.begin_match();
    world.pass(1);
    assert!(matches!(world[0].game().input_delay(), Some(2 | 3)));
    assert_eq!(world[1].game().input_delay(), Some(9));
}

#[test]
fn guests_get_the_hosts_content_and_options_and_must_be_ready_again_after_a_change() {
    let mut world = World::hosting(4, offer(60));
    world.admit(1, Profile::new("guest"));
    world[1].party.set_ready(true);
    world.pass(1);

    let setup = Setup::new(WALK.about()).with_option(WALK.about(), "stride", "7").unwrap();
    let content = state::encode(&vec![5_u32; 3], 1);
    let other = || offer(60).with_run(WALK.start_stored(&content, setup.clone()).unwrap());
    assert!(world[1].party.set_offer(other()).is_err());
    world[0].party.set_offer(other()).unwrap();
    world[0].party.set_ready(true);
    world.pass(3);
    assert!(!world[0].party.is_playing() && !world[1].party.is_ready());

    world.begin_match();
    world.finish(&[0, 1]);
    let run = world[1].game().confirmed();
    assert_eq!((run.setup().text(&STRIDE), run.content_bytes()), ("7", content.clone()));
}

#[test]
fn guests_who_cannot_reach_each_other_play_by_way_of_the_host() {
    let mut world = World::hosting(5, offer(600));
    world.air.open().walls.insert([1, 2]);
    (1..3).for_each(|number| world.admit(number, Profile::new("guest")));
    world.begin_match();
    world.finish(&[0, 1, 2]);
}

#[test]
fn one_who_asks_a_guest_is_sent_on_to_the_host() {
    let mut world = World::hosting(6, offer(600));
    world.admit(1, Profile::new("guest"));
    world.put(2, Party::join(world.aerial(2, Some(1)), Profile::new("friend"), &[WALK]));
    world.until(5, |world| world[2].party.members().len() == 3);
}

#[test]
fn a_match_for_a_set_number_waits_for_them_all_and_takes_no_more() {
    let mut world = World::hosting(7, offer(600).with_players(3));
    world.admit(1, Profile::new("guest"));
    (0..2).for_each(|number| world[number].party.set_ready(true));
    world.pass(3);
    assert!(!world[0].party.is_playing());
    world.admit(2, with_seats("greedy", 2));
    world.admit(3, Profile::new("late"));
    assert_eq!(world[3].error, Some(PartyError::NoSeat));
    world.begin_match();
    assert_eq!(world[2].game().seats(), 2..3);
}

#[test]
fn spectators_are_bounded_too() {
    let mut world = World::hosting(8, offer(600));
    (1..=MEMBERS_MAX).for_each(|number| world.admit(number, with_seats("watcher", 0)));
    assert_eq!(world[MEMBERS_MAX - 1].error, None);
    assert_eq!(world[MEMBERS_MAX].error, Some(PartyError::Full));
}

#[test]
fn each_failure_to_join_is_named() {
    let mut world = World::hosting(9, offer(600));
    world.put(1, Party::join(world.aerial(1, Some(9)), Profile::new("lost"), &[WALK]));
    world.put(2, Party::join(world.aerial(2, Some(0)), Profile::new("gameless"), &[]));
    world.admit(3, Profile::new("forsaken"));
    world.pass(11);
    assert_eq!(world[1].error, Some(PartyError::NoAnswer));
    assert_eq!(
        world[2].error.as_ref().unwrap().to_string(),
        "the host has another version (this build has no game called `walk`): all must have the same one"
    );
    assert_eq!(world[0].party.members().len(), 2);

    world[0].party.leave();
    world.until(1, |world| world[3].error == Some(PartyError::HostGone));
}

#[test]
fn a_host_with_another_protocol_says_so() {
    let mut world = World::hosting(10, offer(600));
    world.air.open().tamper = |packet, _| packet[4] = 2;
    world.admit(1, Profile::new("newer"));
    assert!(matches!(world[1].error, Some(PartyError::OtherVersion(_))));
}

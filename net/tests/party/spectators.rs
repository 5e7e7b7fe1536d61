//! Those who watch.

use dacapo_net::online::Ending;
use dacapo_replay::Playback;
use dacapo_sim::Tick;

use crate::world::{WALK, World, with_seats};

fn shown_tick(world: &World, number: usize) -> u32 {
    world[number].game().shown().tick().0
}

#[test]
#[ignore = "slow"]
fn a_late_spectator_catches_up_sees_an_even_game_and_has_the_same_replay() {
    let mut world = World::playing(1, 4, 9000);
    world.pass(120);
    world.admit(4, with_seats("late", 0));
    // The view jumps ahead only once it is two seconds behind what has come.
    world.until(15, |world| {
        world[4].party.current().is_some() && shown_tick(world, 4) + 150 > world[0].tick()
    });
    world.pass(2);
    let steps = (0..300).map(|_| {
        let before = shown_tick(&world, 4);
        world.frame();
        assert!(shown_tick(&world, 4) <= world[4].tick());
        shown_tick(&world, 4) - before
    });
    assert!(steps.filter(|&steps| steps == 1).count() > 240);
    world.finish(&[0, 1, 2, 3, 4]);
}

#[test]
fn a_spectator_seeks_back_while_the_match_goes_on() {
    let mut world = World::playing(2, 2, 2400);
    world.admit(2, with_seats("watcher", 0));
    world.pass(15);
    world[2].party.current_mut().unwrap().seek(Tick(333));
    world.until(1, |world| shown_tick(world, 2) == 333);
    let hash = world[2].game().shown().hash();
    world.pass(2);
    assert!(
        !world[2].game().is_live() && shown_tick(&world, 2) == 333 + 120 && world[2].tick() > 1000
    );

    world[2].party.current_mut().unwrap().seek(Tick(u32::MAX));
    world.pass(1);
    assert!(world[2].game().is_live() && shown_tick(&world, 2) + 90 > world[0].tick());
    world.finish(&[0, 1, 2]);
    let mut playback = Playback::open(std::io::Cursor::new(world[0].replay()), &[WALK]).unwrap();
    playback.seek(Tick(333)).unwrap();
    assert_eq!(playback.run().hash(), hash);
}

#[test]
fn a_spectator_who_is_slow_or_dead_holds_nobody_up() {
    let mut world = World::playing(3, 2, 36_000);
    let pace = |world: &mut World| {
        let before = world[0].tick();
        world.pass(30);
        world[0].tick() - before
    };
    let alone = pace(&mut world);
    world.admit(2, with_seats("slow", 0));
    world.admit(3, with_seats("dead", 0));
    world[2].sloth = 45;
    world.kill(3);
    assert!(pace(&mut world) > alone * 97 / 100);
}

#[test]
fn a_spectator_follows_the_match_past_its_host_and_gets_its_end_from_players_who_leave() {
    let mut world = World::playing(4, 3, 1500);
    world.admit(3, with_seats("watcher", 0));
    world.pass(2);
    world[0].party.leave();
    world.until(60, |world| world[1].ending().is_some() && world[2].ending().is_some());
    world[1].party.leave();
    world[2].party.leave();
    world.finish(&[1, 2, 3]);
}

#[test]
fn when_all_players_have_left_the_match_ends_for_a_spectator_too() {
    let mut world = World::playing(5, 2, 9000);
    world.admit(2, with_seats("watcher", 0));
    world.pass(2);
    world[0].party.leave();
    world[1].party.leave();
    world.until(3, |world| matches!(world[2].ending(), Some(Ending::Left(_))));
}

#[test]
fn a_spectator_who_is_behind_when_the_rematch_begins_gets_both_matches_whole() {
    let mut world = World::playing(6, 2, 3000);
    world.until(90, |world| world[0].tick() > 2700);
    world.admit(2, with_seats("slow", 0));
    world[2].sloth = 20;
    world.finish(&[0, 1]);
    let first = world[0].replay();
    world.until(5, |world| {
        (0..2).for_each(|number| world[number].party.set_ready(true));
        world[0].files.len() == 2
    });
    assert!(world[2].files.len() == 1 && world[2].tick() < 2500);
    world.until(60, |world| world[2].files.len() == 2);
    assert!(world[2].files[0].to_vec() == first);
    world.finish(&[0, 1, 2]);
}

#[test]
fn a_spectator_who_stops_at_a_tick_has_left_of_their_own_accord() {
    let mut world = World::playing(7, 2, 9000);
    world.admit(2, with_seats("brief", 0));
    world.until(1, |world| world[2].party.current().is_some());
    world[2].party.current_mut().unwrap().stop_at(Tick(600));
    world.until(10, |world| world[2].game().has_left());
    assert_eq!((world[2].tick(), world[0].ending()), (600, None));
}

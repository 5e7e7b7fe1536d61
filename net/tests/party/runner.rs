//! A party's match under a `Runner`.

use dacapo_net::{Phase, Runner};
use dacapo_replay::MemoryFile;
use dacapo_sim::{Button, Input, Run};

use crate::game::Walk;
use crate::world::{TICK, WALK, World, offer, with_seats};

#[test]
fn a_runner_plays_two_seats_through_a_new_leg_and_gives_the_party_back() {
    let mut world = World::hosting(1, offer(900));
    world.admit(1, with_seats("leaver", 1));
    let mut party =
        dacapo_net::party::Party::join(world.aerial(2, Some(0)), with_seats("pair", 2), &[WALK]);
    party = *Runner::<Walk>::in_party(party).err().unwrap();
    world.until(20, |world| {
        let now = world.air.open().now + TICK;
        party.poll(now).unwrap();
        let is_ready = party.members().len() == 3 && !world[0].party.is_playing();
        party.set_ready(is_ready);
        (0..2).for_each(|it| world[it].party.set_ready(is_ready));
        party.current().is_some()
    });

    let file = MemoryFile::new();
    let runner = Runner::<Walk>::in_party(party).ok().unwrap();
    let mut runner = runner.with_events(|walk| walk.steps.read().to_vec()).record_to(file.clone());
    let mut own_steps = 0;
    world.until(60, |world| {
        let tick = runner.run().tick().0;
        let tap = if (100..200).contains(&tick) && tick % 20 < 10 {
            Button::A.into()
        } else {
            Input::IDLE
        };
        let now = world.air.open().now + TICK;
        runner.advance(now, &[Button::Right.into(), tap]).unwrap();
        own_steps += runner.events().iter().filter(|event| event.what == 3).count();
        if tick > 400 {
            world[1].party.leave();
        }
        runner.phase() == Phase::Ended && world[0].ending().is_some()
    });
    assert!(file.to_vec() == world[0].replay());
    assert_eq!((own_steps, runner.run().tick().0), (5, 900));
    assert!(runner.state().busy_ticks[2] > 880);
    assert!(runner.into_party().is_some_and(|party| !party.is_closed()));
}

//! Each rule, in a scene that is set for it.

use dacapo_replay::{Driver, RandomInput};
use dacapo_sim::Button::{A, Click, Left, R, Right, Start, Up, X};
use dacapo_sim::picture::{Blend, Shape};
use dacapo_sim::tuning::Tuning as _;
use dacapo_sim::*;
use dacapo_tanks::*;

use crate::arena::*;

#[test]
fn a_scout_warns_and_flees_and_then_marks_the_tank_and_alarms_a_base() {
    let mut run = with_enemy(&empty("hunt_percent 100"), Kind::Scout, (0, -1));
    until(&mut run, &[], |game| enemy(game).duty == Duty::Warning);
    let seen_from = gap(run.state());
    assert!(!run.state().bases.values().iter().any(Base::is_alarmed));

    let mut silenced = run.imagine(|game| game.tanks[0].body.position = enemy(game).body.position);
    hold(&mut silenced, &[A], 200);
    assert_eq!((tank(&silenced).tally.kills, tank(&silenced).tally.marks), ([1, 0, 0], 0));

    assert_eq!(until(&mut run, &[], |game| game.tanks[0].marked_ticks > 0), 90);
    assert!(gap(run.state()) > seen_from);
    assert_eq!(run.state().bases.values().iter().filter(|it| it.is_alarmed()).count(), 1);
}

#[test]
fn a_hunter_locks_its_aim_before_it_fires_so_that_a_tank_can_drive_off_the_line() {
    let mut run = with_enemy(&empty(""), Kind::Hunter, (1, 0));
    until(&mut run, &[], |game| enemy(game).is_locked());
    let mut dodger = run.clone();
    assert_eq!(until(&mut run, &[], |game| !game.shots.is_empty()), 26);
    hold(&mut run, &[], 40);
    hold(&mut dodger, &[Up], 66);
    assert_eq!([&run, &dodger].map(|it| tank(it).armour), [3, 4], "a whole burst takes one plate");
}

#[test]
fn a_hunter_finds_its_way_round_walls() {
    let run = empty("");
    let maze = &run.state().maze;
    let steps = maze.distances([Cell::MIDDLE]);
    let offsets = (-4..=4).flat_map(|x| (-4..=4).map(move |y| (x, y)));
    let is_roundabout = |&(x, y): &(i32, i32)| {
        let steps = i32::from(steps[beside_start((x, y)).index()]);
        steps <= 7 && steps > x.abs() + y.abs()
    };
    let mut tried = 0;
    for offset in offsets.filter(is_roundabout) {
        until(&mut with_enemy(&run, Kind::Hunter, offset), &[], |game| game.tanks[0].armour < 4);
        tried += 1;
    }
    assert!(tried > 3);
}

#[test]
fn a_siege_gun_marks_the_ground_before_its_shell_lands_and_the_shell_hurts_both_sides() {
    let mut run = with_enemy(&empty(""), Kind::Siege, (0, 4));
    until(&mut run, &[], |game| !game.shells.is_empty());
    assert_eq!(run.state().shells.values()[0].target, tank(&run).body.position);
    let mut dodger = run.clone();
    hold(&mut dodger, &[Up], 83);
    hold(&mut run, &[], 83);
    assert_eq!(tank(&run).armour, 4);

    let mut run = with_enemy(&run, Kind::Hunter, (0, 0));
    [&mut run, &mut dodger].into_iter().for_each(|it| hold(it, &[], 1));
    assert_eq!([&run, &dodger].map(|it| tank(it).armour), [2, 4]);
    assert_eq!((run.state().enemies.len(), tank(&run).score), (1, 0));
}

#[test]
fn a_siege_gun_cannot_hit_what_is_close_and_reaches_far_only_for_a_marked_tank() {
    let takes_aim = |offset, marked_ticks| {
        let run = with_enemy(&empty(""), Kind::Siege, offset);
        let mut run = run.imagine(|game| game.tanks[0].marked_ticks = marked_ticks);
        hold(&mut run, &[], 5);
        enemy(run.state()).duty == Duty::Warning
    };
    assert!(takes_aim((3, 0), 0) && takes_aim((9, 0), 100));
    assert!(!takes_aim((1, 0), 100) && !takes_aim((9, 0), 0));
}

#[test]
fn each_kind_takes_its_own_number_of_hits_and_is_worth_its_own_points() {
    for (kind, hits, points) in
        [(Kind::Scout, 1, 100), (Kind::Hunter, 3, 200), (Kind::Siege, 5, 300)]
    {
        let mut run = with_enemy(&empty("enemy_speed 30\nreload_ticks 4"), kind, (0, -1));
        until(&mut run, &[A], |game| game.enemies.is_empty());
        assert_eq!((tank(&run).tally.hits, tank(&run).score), (hits, points), "{kind:?}");
    }
}

#[test]
fn a_base_that_is_shot_at_shores_up_that_wall_fires_back_and_mends_in_peace() {
    let mut run = before_a_base(&empty(""));
    hold(&mut run, &[A], 56);
    assert!(base(&run).is_alarmed() && base(&run).walls == [6, 2, 6, 6]);
    until(&mut run, &[], |game| game.shots.values().iter().any(|it| it.shooter == Shooter::Base));
    hold(&mut run, &[], 270);
    assert!(base(&run).walls == [5; 4] && tank(&run).armour < 4);

    let mut run = put(&run, Cell::MIDDLE.center());
    hold(&mut run, &[], 720 + 5 * 80);
    assert!(!base(&run).is_alarmed() && base(&run).walls == [6; 4]);
}

#[test]
fn an_alarmed_base_launches_its_reserves_and_no_more() {
    let run = battle(1, "threat_s 3600\nlaunch_ticks 20");
    let mut run =
        run.imagine(|game| game.bases.values_mut().take(1).for_each(|it| it.alarm_ticks = 700));
    assert_eq!(run.state().enemies.len(), 6 * 4);
    hold(&mut run, &[], 150);
    assert_eq!(run.state().enemies.len(), 6 * 4 + 2);
}

#[test]
fn a_fallen_base_takes_its_garrison_leaves_a_crate_gives_no_fuel_and_rouses_the_next() {
    let run = before_a_base(&battle(1, "reload_ticks 1\ncrates 0\ncans 0"));
    let mut run = run.imagine(|game| game.tanks[0].fuel = 1000);
    until(&mut run, &[A], |game| game.bases.len() == 5);
    let game = run.state();
    assert_eq!((game.enemies.len(), game.pickups.len(), tank(&run).tally.bases), (5 * 4, 1, 1));
    assert!(tank(&run).fuel < 1000 && game.bases.values().iter().any(Base::is_alarmed));
    assert_eq!(game.threat(run.content()).points(), 1);
}

#[test]
fn a_can_refuels_and_turns_up_elsewhere_and_a_boost_trades_fuel_for_speed() {
    let run = battle(1, "garrison 0\ncans 0\ncrates 0").imagine(|game| game.tanks[0].fuel = 1000);
    let [plain, boosted] = [&[Up][..], &[Up, X]].map(|buttons| {
        let mut run = run.clone();
        hold(&mut run, buttons, 15);
        tank(&run)
    });
    assert_eq!([plain.fuel, boosted.fuel], [1000 - 3 * 15, 1000 - 9 * 15]);
    assert!(boosted.body.velocity.length() > plain.body.velocity.length() * 3 / 2);

    let run = taking(&run, Supply::Fuel);
    assert_eq!((tank(&run).fuel_share(run.content()) * 100).round(), 82);
    let [can] = run.state().pickups.values() else { panic!("there is one can") };
    assert!(!can.position.is_within(fx(500), tank(&run).body.position));
}

#[test]
fn each_crate_gives_what_it_shows() {
    let run = empty("").imagine(|game| game.tanks[0].armour = 1);
    assert_eq!(tank(&taking(&run, Supply::Repair)).armour, 4);
    assert_eq!(taking(&run, Supply::Life).state().lives, 5);

    let mut spread = taking(&run, Supply::Spread);
    hold(&mut spread, &[A], 1);
    assert_eq!(
        (spread.state().shots.len(), tank(&spread).ammunition),
        (3, Some((Supply::Spread, 29)))
    );

    let mut heavy = before_a_base(&taking(&run, Supply::Heavy));
    hold(&mut heavy, &[A], 10);
    assert_eq!(base(&heavy).walls, [6, 3, 6, 6]);

    let mut shielded = with_enemy(&taking(&run, Supply::Shield), Kind::Hunter, (1, 0));
    assert!(until(&mut shielded, &[], |game| game.lives == 3) >= 599);
}

#[test]
fn running_dry_costs_a_life_and_the_fourth_ends_the_game() {
    let mut run = empty("fuel_s 5");
    assert_eq!(until(&mut run, &[Up], |game| game.lives == 3), 300);
    until(&mut run, &[], |game| !game.tanks[0].is_wrecked());
    assert_eq!(tank(&run).fuel_share(run.content()), Fx::HALF);
    until(&mut run, &[Up], |game| game.outcome().is_over());
    assert_eq!((run.outcome().status, tank(&run).tally.times_dry), (Status::Lost, 4));
}

#[test]
fn a_tank_that_leans_on_a_wall_passes_its_seams_at_a_steady_speed() {
    let mut run = empty("");
    let is_open = |y| {
        run.state().maze.exits(Cell::new(0, y).unwrap()).any(|it| Some(it) == Cell::new(0, y - 1))
    };
    let row = (4..50).find(|&y| (y - 3..=y).all(is_open)).unwrap();
    run = put(&run, Cell::new(0, row).unwrap().center() - vec2(15, 0));
    hold(&mut run, &[Left], 8);
    hold(&mut run, &[Up], 30);
    for _ in 0..60 {
        hold(&mut run, &[Up], 1);
        let Body { position, velocity } = tank(&run).body;
        assert!(position.x.round() == 24 && velocity.y < fx(-195), "{position:?} {velocity:?}");
    }
}

#[test]
fn the_aim_line_and_the_flash_stop_at_a_wall() {
    let run =
        put(&empty(""), vec2(2040, 24)).imagine(|game| game.tanks[0].body.position.y += Fx::HALF);
    let mut fired = run.clone();
    hold(&mut fired, &[A], 1);
    let mut picture = Picture::new(Tanks2::ABOUT.size);
    fired.draw(View::default(), &mut picture);
    let in_maze =
        picture.items().iter().filter(|it| picture.viewport_of(it).area.size() == vec2(720, 720));
    let mut flashes = 0;
    for item in in_maze {
        match &item.shape {
            Shape::Disc(dot) => assert!(dot.center.y > fx(3), "{item:?}"),
            Shape::Polygon { corners } if item.blend == Blend::Add => {
                assert!(picture.corners_of(corners).iter().all(|it| it.y > fx(3)), "{item:?}");
                flashes += 1;
            }
            _ => {}
        }
    }
    assert!(flashes > 0);
}

#[test]
fn the_title_asks_for_a_density_and_a_cleared_maze_earns_an_upgrade() {
    let mut run = start(1, 1, "garrison 0", &[]);
    hold(&mut run, &[], 100);
    [Right, Start].into_iter().for_each(|button| hold(&mut run, &[button], 1));
    assert_eq!((run.state().density, *run.state().scenes.top()), (4, Scene2::Briefing));
    until(&mut run, &[], Tanks2::is_live);
    let first = run.state().maze.clone();

    let mut run = run.imagine(|game| game.bases = Store::new());
    until(&mut run, &[], |game| matches!(game.scenes.top(), Scene2::Refit { .. }));
    let Scene2::Refit { offer, .. } = *run.state().scenes.top() else { unreachable!() };
    hold(&mut run, &[], 30);
    let mut by_keys = run.clone();
    [Left, A].into_iter().for_each(|button| hold(&mut by_keys, &[button], 1));
    let mut by_pointer = run.clone();
    by_pointer.step(&[Input { pointer: Pointer::at(vec2(780, 380)), ..Click.into() }]);
    hold(&mut run, &[], 1800);
    for (run, upgrade) in [by_keys, run, by_pointer].iter().zip(offer) {
        let game = run.state();
        assert_eq!((tank(run).ranks[upgrade as usize], tank(run).score), (1, 4000));
        assert!(game.level == 2 && game.bases.len() == 6 && game.maze != first);
    }
}

#[test]
fn upgrades_make_a_tank_faster_and_quicker_to_fire_and_its_shots_bounce() {
    let [plain, fitted] = [0, 3].map(|rank| {
        let mut run =
            put(&empty(""), vec2(2040, 60)).imagine(|game| game.tanks[0].ranks = [rank; 5]);
        hold(&mut run, &[A, Up], 8);
        let has_bounced = run.state().shots.values().iter().any(|it| it.body.velocity.y > Fx::ZERO);
        let speed = tank(&run).body.velocity.length();
        hold(&mut run, &[A], 152);
        (has_bounced, speed, tank(&run).tally.shots)
    });
    assert_eq!([plain.0, fitted.0], [false, true]);
    assert!(fitted.1 > plain.1 * 4 / 3);
    assert_eq!([plain.2, fitted.2], [10, 16]);
}

#[test]
fn the_music_follows_the_fight() {
    let mut run = empty("");
    let calm = run.soundscape(View::default());
    assert!(calm.fading_music.is_some() && calm.music.is_none() && calm.drones.len() == 1);
    run = with_enemy(&run, Kind::Hunter, (1, 0));
    hold(&mut run, &[], 60);
    let fierce = run.soundscape(View::default());
    assert!(fierce.fading_music.is_none() && fierce.drones.len() == 2);
    let [calm, fierce] = [calm.fading_music, fierce.music].map(Option::unwrap);
    assert!(calm.track != fierce.track && calm.period == fierce.period);
}

#[test]
fn the_end_shows_each_players_statistics() {
    let mut run = battle(2, "garrison 0\nfuel_s 5\nlives 1\ncans 0\ncrates 0");
    hold(&mut run, &[A], 16 * 7);
    until(&mut run, &[], |game| game.outcome().is_over());
    let mut picture = Picture::new(Tanks2::ABOUT.size);
    run.draw(View::default(), &mut picture);
    let words = picture.items().iter().filter_map(|item| match &item.shape {
        Shape::Text { text, .. } => Some(picture.text_of(text)),
        _ => None,
    });
    let words = words.collect::<Vec<_>>().join(" ");
    assert!(
        words.contains("Shots fired 7 0") && words.contains("Times out of fuel 2 2"),
        "{words}"
    );
}

#[test]
fn a_wreck_is_mended_while_its_partner_fights_on_and_no_shot_hurts_a_partner() {
    let mut run = battle(2, "garrison 0");
    hold(&mut run, &[R], 27);
    hold(&mut run, &[A], 60);
    assert_eq!(run.state().tanks[1].armour, 4);

    let mut run = run.imagine(|game| game.tanks[0].fuel = 1);
    hold(&mut run, &[], 1);
    let place = tank(&run).body.position;
    hold(&mut run, &[Up], 120);
    assert!(run.is_live() && run.state().lives == 5 && tank(&run).body.position == place);
    hold(&mut run, &[Up], 20);
    assert!(!tank(&run).is_wrecked() && tank(&run).body.position != place);
}

#[test]
fn one_screen_is_split_and_online_each_player_has_their_own_view() {
    let run = battle(4, "");
    let mut picture = Picture::new(Tanks2::ABOUT.size);
    let mut view = View::default();
    run.draw(view, &mut picture);
    assert_eq!(picture.pointer_origin(), vec2(255 - 360, 135 - 360));
    for tank in &run.state().tanks {
        view.player = Some(tank.player);
        run.draw(view, &mut picture);
        let middle = picture.viewport_of(&picture.items()[0]).to_picture(tank.body.position);
        assert_eq!((middle, picture.pointer_origin()), (vec2(360, 360), Vec2::ZERO));
    }
}

#[test]
fn every_tuning_file_of_rules_1_is_read() {
    let old = Tuning::default().written().text;
    assert_eq!(Tuning2::read(old.as_bytes()).unwrap().fuel_s, 90);
}

#[test]
#[ignore = "slow"]
fn the_invariants_hold_at_both_ends_of_every_range() {
    let text = Tuning2::default().written().text;
    let rows: Vec<Vec<_>> =
        text.lines().map(|row| row.trim_end_matches('.').split_whitespace().collect()).collect();
    for seed in 0..12 {
        let mut rng = Rng::new(seed);
        let row = |words: &Vec<&str>| {
            format!("{} {}\n", words[0], words[words.len() - 1 - 2 * rng.below(2) as usize])
        };
        let tuning = Tuning2::read(rows.iter().map(row).collect::<String>().as_bytes()).unwrap();
        let setup = battle(4, "").setup().clone().with_seed(seed);
        let mut run = Simulation::<Tanks2>::new(tuning, setup).unwrap();
        run = run.imagine(|game| game.tanks.iter_mut().for_each(|tank| tank.ranks = [3; 5]));
        let mut random = RandomInput::new(seed);
        let mut picture = Picture::new(Tanks2::ABOUT.size);
        for _ in 0..700 {
            random.turn(&run).unwrap().unwrap().apply(&mut run).unwrap();
        }
        run.draw(View::default(), &mut picture);
    }
}

#[test]
fn the_invariants_catch_planted_faults() {
    let mut run = battle(1, "");
    hold(&mut run, &[A], 2);
    let broken = |plant: fn(&mut Tanks2)| run.imagine(plant).check().unwrap_err().0;
    let far_shot =
        broken(|game| game.shots.values_mut().for_each(|it| it.body.position.x += fx(1500)));
    assert_eq!(far_shot, "it must hold that no shot crosses a wall");
    let astray =
        broken(|game| game.enemies.values_mut().for_each(|it| it.body.position += vec2(40, 40)));
    assert_eq!(astray, "it must hold that no enemy leaves the corridors");
    let walled_in = broken(|game| game.tanks[0].body.position = vec2(10, 10));
    assert_eq!(walled_in, "it must hold that the tank is in no wall and no base");
}

#[test]
fn a_battle_in_steady_state_does_not_allocate() {
    let mut run = battle(1, "lives 9\narmour 6\nthreat_s 3600\nfuel_s 3600\nenemy_aim_ticks 300");
    let mut play = |ticks| (0..ticks).for_each(|_| run.step(&[Buttons::from_iter([A, R]).into()]));
    play(9000);
    assert_eq!(allocation_counter::measure(|| play(500)).count_total, 0);
    assert!(run.is_live());
}

#[test]
fn it_is_deterministic_and_keeps_its_invariants() {
    dacapo_replay::assert_deterministic::<Tanks2>(2500);
}

//! The rule book of `airspace` under rules 2.

use std::collections::VecDeque;

use dacapo_airspace::{Airspace2, Dot, Duty, Kind, Phase, Raid, Tuning, Tuning2};
use dacapo_replay::{Bots, Driver, Idle};
use dacapo_sim::Button::{A, Click, Down, L, Left, R, Right, Up};
use dacapo_sim::picture::{Shape, Size};
use dacapo_sim::space::{Vec3, vec3};
use dacapo_sim::tuning::Tuning as _;
use dacapo_sim::*;

type Play = Simulation<Airspace2>;

/// Where the marker is when it has been held over the middle dot for [`HOLD_TICKS`].
const GOAL: Vec3 = vec3(0, 304, 0);
const HOLD_TICKS: u32 = 38;
/// All but at rest.
const HOVER: Vec3 = vec3(0, -1, 0);

fn start_with(seed: u64, tuning: &str, options: &[(&str, &str)]) -> Play {
    let set =
        |setup: Setup, &(name, value)| setup.with_option(&Airspace2::ABOUT, name, value).unwrap();
    let setup = options.iter().fold(Setup::new(&Airspace2::ABOUT).with_seed(seed), set);
    let tuning = Tuning2::read(format!("rules 2\nmissile_score 25\n{tuning}").as_bytes());
    Simulation::new(tuning.unwrap(), setup).unwrap()
}

fn start(tuning: &str) -> Play {
    start_with(1, tuning, &[])
}

fn hold(run: &mut Play, input: impl Into<Input> + Copy, ticks: u32) {
    (0..ticks).for_each(|_| run.step(&[input.into()]));
    run.check().unwrap();
}

fn play(run: &mut Play, driver: &mut dyn Driver, is_done: impl Fn(&Airspace2) -> bool) {
    while !run.outcome().is_over() && !is_done(run.state()) {
        driver.turn(run).unwrap().unwrap().apply(run).unwrap();
    }
}

/// Fires at [`GOAL`], and waits until the laser has.
fn shoot(run: &mut Play) {
    hold(run, A, HOLD_TICKS);
    hold(run, Input::IDLE, 12);
}

/// A raid that sends only these.
fn raid_of(tuning: &str, flyers: &[(Kind, Vec3, Vec3)]) -> Play {
    start(tuning).imagine(|game| {
        game.phase = Phase::Raid;
        for &(kind, position, velocity) in flyers {
            game.add_flyer(kind, position, velocity);
        }
    })
}

/// A raid that is kept from ending by a missile far away.
fn long_raid_of(tuning: &str, flyers: &[(Kind, Vec3, Vec3)]) -> Play {
    raid_of(tuning, &[&[(Kind::Missile, vec3(900, 500, 0), HOVER)], flyers].concat())
}

fn pointing_at(point: Vec2) -> Input {
    Input { pointer: Pointer::at(point), ..Input::IDLE }
}

fn point_of(dot: Dot, run: &Play) -> Vec2 {
    run.state().camera().project(dot.position()).unwrap().point
}

fn roof(run: &Play, house: usize) -> Vec3 {
    let bounds = run.state().houses.values()[house].bounds;
    bounds.min.lerp(bounds.max, Fx::HALF).at_height(bounds.max.y)
}

fn picture_of(run: &Play) -> Picture {
    let mut picture = Picture::new(Size::new(1000, 760));
    run.draw(View::default(), &mut picture);
    picture
}

#[test]
fn the_bot_wins_five_waves_on_eight_seeds_of_ten_even_when_late_and_an_idle_player_loses_all() {
    let five_waves = |seed| start_with(seed, "", &[("waves", "5")]);
    for delay_ticks in [0, 12] {
        let wins = |&seed: &u64| {
            let mut run = five_waves(seed);
            let mut bots = Bots::new(&run).unwrap().delayed(delay_ticks);
            play(&mut run, &mut bots, |_| false);
            run.outcome().status == Status::Won
        };
        assert!((0..10).filter(wins).count() >= 8, "{delay_ticks}");
    }
    for mut run in (0..10).map(five_waves) {
        play(&mut run, &mut Idle, |_| false);
        assert_eq!(run.outcome().status, Status::Lost);
    }
}

/// The marker is tapped along to where the bot points, so the bot is told that its shots come late.
#[test]
fn three_waves_are_won_by_buttons_alone_while_the_camera_is_turned() {
    let mut run = start_with(2, "", &[("waves", "3")]);
    let mut bot = Airspace2::bot(0).unwrap();
    let mut wishes = VecDeque::from([Input::IDLE; 20]);
    hold(&mut run, R, 30);
    while !run.outcome().is_over() {
        let newest = bot.play(&run, wishes.make_contiguous());
        wishes.push_back(newest);
        let game = run.state();
        let mut buttons = Buttons::NONE;
        if wishes.pop_front().is_some_and(|wish| wish.holds(Click)) {
            buttons = buttons.with(A);
        } else if let Some(shot) = wishes.iter().find(|wish| wish.holds(Click)) {
            let goal = Dot::pick_through(game.camera(), shot.pointer.position()).unwrap();
            let way = goal.position() - game.marker.dot.position();
            let way = Vec2::new(way.x, way.z).rotated(-game.heading);
            let needs = [(Left, -way.x), (Right, way.x), (Up, -way.y), (Down, way.y)];
            let is_tap = run.tick().0.is_multiple_of(2);
            buttons = needs.iter().filter(|it| is_tap && it.1 > fx(25)).map(|it| it.0).collect();
        }
        run.step(&[buttons.into()]);
    }
    assert!(run.outcome().status == Status::Won && run.state().standing() >= 8);
}

#[test]
fn a_shot_is_free_before_the_raid_and_then_lasers_run_dry_one_by_one() {
    let mut run = start("shots 1");
    shoot(&mut run);
    assert_eq!((run.state().shots(), run.state().bursts.len()), (3, 1));

    let mut run = long_raid_of("shots 1\nblast_ticks 1200", &[]);
    let after_shot = |_| {
        shoot(&mut run);
        (run.state().shots(), run.state().bursts.len())
    };
    assert_eq!([(); 4].map(after_shot), [(2, 1), (1, 2), (0, 3), (0, 3)]);
}

#[test]
fn neither_a_tap_nor_a_marker_that_has_come_down_again_costs_a_shot() {
    for (ticks, shots) in [(5, 21), (60, 20), (100, 20), (125, 21)] {
        let mut run = long_raid_of("", &[]);
        hold(&mut run, A, ticks);
        hold(&mut run, Input::IDLE, 1);
        assert_eq!(run.state().shots(), shots, "{ticks}");
    }
}

#[test]
fn a_chain_reaches_further_and_scores_more() {
    let score_with = |second_x| {
        let missiles = [80, second_x].map(|x| (Kind::Missile, GOAL + vec3(x, 0, 0), HOVER));
        let mut run = long_raid_of("", &missiles);
        shoot(&mut run);
        hold(&mut run, Input::IDLE, 100);
        run.outcome().score()
    };
    assert_eq!([140, 170].map(score_with), [25 + 50, 25]);
}

#[test]
fn a_dodger_escapes_a_near_miss_but_not_a_direct_hit_or_once_it_is_tired() {
    let score_with = |dodges, x| {
        let mut run = long_raid_of("", &[(Kind::dodger(dodges), GOAL + vec3(x, 0, 0), HOVER)]);
        shoot(&mut run);
        hold(&mut run, Input::IDLE, 100);
        run.outcome().score()
    };
    assert_eq!([score_with(1, 70), score_with(1, 35), score_with(0, 70)], [0, 125, 125]);
}

#[test]
fn a_dodger_makes_for_the_same_place_after_it_has_dodged() {
    let dodger = (Kind::dodger(2), GOAL + vec3(70, 10, 0), vec3(0, -10, 0));
    let mut run = raid_of("", &[dodger]);
    shoot(&mut run);
    hold(&mut run, Input::IDLE, 40);
    let flyer = run.state().flyers.values()[0];
    let landing = flyer.position - flyer.velocity * (flyer.position.y / flyer.velocity.y);
    assert!(matches!(flyer.kind, Kind::Dodger { dodges: 1, .. }) && flyer.position.x > fx(150));
    assert!(landing.is_within(Fx::ONE, vec3(70, 0, 0)), "{landing:?}");
}

#[test]
fn a_bomber_flies_level_drops_all_its_bombs_and_leaves() {
    let mut run = start("bomber_wave 1\nmissiles 1\nmissile_speed 10\nbombs 4");
    let bomber = |game: &Airspace2| {
        game.flyers.values().iter().find(|it| matches!(it.kind, Kind::Bomber { .. })).copied()
    };
    play(&mut run, &mut Idle, |game| bomber(game).is_some());
    assert_eq!(bomber(run.state()).unwrap().velocity.y, Fx::ZERO);
    play(&mut run, &mut Idle, |game| bomber(game).is_none());
    assert_eq!(run.state().flyers.len(), 1 + 4);
}

#[test]
fn a_bomber_scores_and_a_crate_gives_its_shots_to_the_emptiest_lasers() {
    let bomber = (Kind::Bomber { bombs: 0, run_up: Fx::ZERO }, GOAL, vec3(1, 0, 0));
    let mut run = long_raid_of("crate_shots 4", &[bomber, (Kind::Crate, GOAL, HOVER)]);
    shoot(&mut run);
    assert_eq!((run.outcome().score(), run.state().lasers.map(|it| it.shots)), (100, [8; 3]));
}

#[test]
fn later_waves_send_bombers_then_crates_then_dodgers() {
    let sent = |wave| {
        let Raid { missiles, bombers, crates, dodgers, .. } = Raid::of(wave, &Tuning2::default());
        [missiles, bombers, crates, dodgers]
    };
    let expected = [[10, 0, 0, 0], [12, 1, 0, 0], [14, 1, 1, 0], [16, 1, 1, 1], [30, 4, 2, 4]];
    assert_eq!([2, 3, 4, 5, 12].map(sent), expected);
}

#[test]
fn a_wrecked_laser_loses_its_shots_until_the_next_wave() {
    let above = start("").state().lasers[1].foot.at_height(fx(70));
    let mut run = raid_of("", &[(Kind::Missile, above, HOVER)]);
    hold(&mut run, Input::IDLE, 1);
    assert!(matches!(run.state().lasers[1].duty, Duty::Wrecked { .. }));
    assert!(run.state().shots() == 14 && run.state().rumble(run.content(), 0).heavy > Fx::HALF);
    play(&mut run, &mut Idle, |game| game.wave == 2);
    assert_eq!((run.state().shots(), run.outcome().score()), (21, 12 * 20 + 14 * 5));
}

#[test]
fn points_earn_bonus_houses_which_replace_ruins_or_are_kept() {
    let hit = (Kind::Missile, roof(&start(""), 0), HOVER);
    let mut run = raid_of("bonus_score 100\nbonus_score_added 100", &[hit]);
    hold(&mut run, Input::IDLE, 1);
    assert_eq!(run.state().standing(), 11);
    play(&mut run, &mut Idle, |game| game.wave == 2);
    // They are due at 100, 300 and 600.
    let game = run.state();
    assert_eq!((game.score, game.standing(), game.spare_houses), (11 * 20 + 21 * 5, 12, 1));
}

#[test]
fn the_game_is_lost_only_when_the_last_explosion_is_over_and_no_house_is_spare() {
    let hit = (Kind::Missile, roof(&start("houses 1"), 0), HOVER);
    let mut run = raid_of("houses 1", &[hit]);
    let mut saved = run.imagine(|game| game.spare_houses = 1);
    play(&mut run, &mut Idle, |_| false);
    assert!(run.outcome().status == Status::Lost && run.state().bursts.is_empty());
    assert_eq!(run.tick(), Tick(96));
    play(&mut saved, &mut Idle, |game| game.wave == 2);
    assert_eq!((saved.outcome().status, saved.state().standing()), (Status::Playing, 1));
}

#[test]
fn the_most_urgent_threat_is_the_next_to_destroy_something_and_does_so_when_foretold() {
    let city = start("");
    let missiles = [
        (Kind::Missile, vec3(600, 20, 0), vec3(0, -60, 0)),
        (Kind::Missile, roof(&city, 0) + vec3(0, 100, 0), vec3(0, -20, 0)),
        (Kind::Missile, roof(&city, 1) + vec3(0, 247, 0), vec3(0, -120, 0)),
    ];
    let mut run = raid_of("", &missiles);
    let threats = run.state().threats();
    assert_eq!((threats.len(), threats[0].seconds), (2, fx(2)));
    assert_eq!(threats[0].victim, city.state().houses.values()[1].bounds);
    hold(&mut run, Input::IDLE, 119);
    assert_eq!(run.state().standing(), 12);
    hold(&mut run, Input::IDLE, 1);
    assert!(!run.state().houses.values()[1].stands);
}

#[test]
fn from_every_side_the_pointer_picks_each_dot_and_up_leads_away_from_the_camera() {
    for degrees in [0, 40, 90, 200, 315] {
        let mut run = start("").imagine(|game| game.heading = Angle::degrees(degrees));
        let before = point_of(run.state().marker.dot, &run);
        hold(&mut run, Up, 25);
        let moved = point_of(run.state().marker.dot, &run) - before;
        assert!(moved.y < fx(-60) && moved.x.abs() < fx(35), "{degrees}: {moved:?}");
        for dot in Dot::all() {
            let input = pointing_at(point_of(dot, &run) + vec2(3, 3));
            hold(&mut run, input, 1);
            assert_eq!(run.state().marker.dot, dot);
        }
    }
}

#[test]
fn the_dot_stays_under_the_pointer_while_the_camera_turns() {
    let mut run = start("");
    let point = point_of(Dot { x: 5, z: 0 }, &run);
    hold(&mut run, Input { buttons: Buttons::NONE.with(R), ..pointing_at(point) }, 54);
    hold(&mut run, pointing_at(point), 10);
    let degrees = (run.state().heading.signed_turns() * 360).round();
    assert_eq!((degrees, run.state().marker.dot), (90, Dot { x: 0, z: 5 }));
}

#[test]
fn an_arrow_turns_the_near_side_its_own_way_as_its_button_does_and_fires_nothing() {
    let near = Dot { x: 0, z: 7 };
    for (x, button, way) in [(52, L, -1), (948, R, 1)] {
        let mut by_arrow = long_raid_of("", &[]);
        let mut by_button = long_raid_of("", &[]);
        let press = Input { buttons: Buttons::NONE.with(Click), ..pointing_at(vec2(x, 610)) };
        hold(&mut by_arrow, press, 30);
        hold(&mut by_button, button, 30);
        assert_eq!(by_arrow.state().heading, by_button.state().heading);
        assert_eq!((point_of(near, &by_arrow).x - fx(500)).signum(), way);
        hold(&mut by_arrow, Input::IDLE, 1);
        assert_eq!(by_arrow.state().shots(), 21);
    }
}

#[test]
fn the_chosen_dot_is_drawn_last_and_a_house_before_it_turns_to_glass() {
    let mut run = start("");
    let (house, _) = run.state().houses.iter().next().unwrap();
    let is_solid = |run: &Play| {
        picture_of(run).items().iter().any(|it| it.entity == Some(house) && it.color.a == 255)
    };
    let dot = Dot::nearest(roof(&run, 0) - vec3(0, 0, 30));
    let [aside, behind] = [Dot { x: 0, z: 7 }, dot].map(|it| point_of(it, &run));
    hold(&mut run, pointing_at(aside), 1);
    assert!(is_solid(&run));
    hold(&mut run, pointing_at(behind), 1);
    assert!(!is_solid(&run));
    let picture = picture_of(&run);
    let last = picture.in_drawing_order().last().unwrap();
    assert!(matches!(last.shape, Shape::Disc(_)) && picture.bounds_of(last).contains(behind));
}

#[test]
fn a_run_can_begin_at_a_later_wave_and_counts_its_waves_from_there() {
    let mut run = start_with(1, "", &[("start", "6"), ("waves", "2")]);
    let mut bots = Bots::new(&run).unwrap();
    play(&mut run, &mut bots, |_| false);
    assert_eq!((run.outcome().status, run.state().wave), (Status::Won, 7));
}

#[test]
fn a_tuning_file_of_either_rules_is_read_whole() {
    let usual = Tuning2::default();
    assert_eq!(Tuning2::read(usual.written().text.as_bytes()), Ok(usual));
    let old = Tuning2::read(Tuning::default().written().text.as_bytes()).unwrap();
    assert_eq!(old.base, Tuning::default());
}

#[test]
#[ignore = "slow"]
fn no_number_at_either_end_of_its_range_breaks_a_run() {
    let text = Tuning2::default().written().text;
    let ranges = text.lines().filter_map(|row| {
        let (low, high) = row.rsplit_once(" From ")?.1.trim_end_matches('.').split_once(" to ")?;
        Some((row.split(' ').next()?, [low, high]))
    });
    // Sizes of houses come in pairs that must be in order.
    let ranges: Vec<_> = ranges.filter(|(name, _)| !name.starts_with("house_")).collect();
    let mut rng = Rng::new(1);
    for _ in 0..16 {
        let row =
            |(name, ends): &(&str, [&str; 2])| format!("{name} {}\n", rng.pick(ends).unwrap());
        let tuning = Tuning2::read(ranges.iter().map(row).collect::<String>().as_bytes()).unwrap();
        let setup = Setup::new(&Airspace2::ABOUT).with_option(&Airspace2::ABOUT, "start", "30");
        let mut run = Play::new(tuning, setup.unwrap()).unwrap();
        let mut bots = Bots::new(&run).unwrap();
        while run.tick() < Tick(700) && !run.outcome().is_over() {
            bots.turn(&run).unwrap().unwrap().apply(&mut run).unwrap();
            run.check().unwrap();
        }
        assert!(!picture_of(&run).items().is_empty());
    }
}

#[test]
fn it_is_deterministic_and_keeps_its_invariants() {
    dacapo_replay::assert_deterministic::<Airspace2>(1500);
}

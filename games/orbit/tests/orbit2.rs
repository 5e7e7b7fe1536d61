//! The rule book of `orbit` under rules 2.

use dacapo_orbit::{Fate, Footing, Galaxy, Hero2, Orbit, Orbit2, Scene2};
use dacapo_replay::{Bots, Driver, Idle, RandomInput};
use dacapo_sim::Button::{A, Down, Right, X};
use dacapo_sim::*;

type Orbiting = Simulation<Orbit2>;

const BALL: &str = "planets/moon.png 0 0 1000 1000";
const LEVELS: u8 = 15;
const SCREEN: Rect = Orbit2::ABOUT.size.rect();

fn read(text: &str) -> Result<Galaxy, ContentError> {
    Orbit2::read_content(&mut Source::new("a", text.as_bytes()))
}

/// A level in which the player stands on top of a moon, whose row ends with `more`.
fn moon(more: &str) -> String {
    format!("rules 2\nPLAYER player.png 0 0 64 64 42 0 -342 1\nPLANET {BALL} 300 0 0 1150 1 {more}")
}

/// That level, a tick after play has begun.
fn on_a_moon(more: &str) -> Orbiting {
    let mut run = Simulation::new(read(&moon(more)).unwrap(), Setup::new(&Orbit2::ABOUT)).unwrap();
    hold_until(&mut run, &[], |it| it.attempt.ticks == 2);
    run
}

fn built_in(level: u8) -> Orbiting {
    let setup = Setup::new(&Orbit2::ABOUT).with_option(&Orbit2::ABOUT, "level", &level.to_string());
    Simulation::new(Galaxy::default(), setup.unwrap()).unwrap()
}

fn hold(run: &mut Orbiting, buttons: &[Button], ticks: u32) {
    for _ in 0..ticks {
        run.step(&[buttons.iter().copied().collect::<Buttons>().into()]);
        run.check().unwrap();
    }
}

/// Returns how many ticks that took.
fn hold_until(run: &mut Orbiting, buttons: &[Button], is_done: impl Fn(&Orbit2) -> bool) -> u32 {
    let start = run.tick();
    while !is_done(run.state()) {
        hold(run, buttons, 1);
        assert!(run.tick().since(start) < 1200, "it never happens");
    }
    run.tick().since(start)
}

fn hero(run: &Orbiting) -> Hero2 {
    run.state().attempt.hero
}

fn is_over(game: &Orbit2) -> bool {
    game.attempt.fate.is_some()
}

fn is_standing(game: &Orbit2) -> bool {
    matches!(game.attempt.hero.footing, Footing::Ground(_))
}

/// Plays until the run is over, and shows each tick to `watch`.
fn drive(
    run: &mut Orbiting,
    driver: &mut dyn Driver,
    ticks: u32,
    mut watch: impl FnMut(&Orbiting),
) -> Status {
    while !run.outcome().is_over() && run.tick().0 < ticks {
        driver.turn(run).unwrap().unwrap().apply(run).unwrap();
        watch(run);
    }
    run.outcome().status
}

fn picture(run: &Orbiting, view: &View) -> Picture {
    let mut picture = Picture::new(Orbit2::ABOUT.size);
    run.state().draw(run.content(), view, &mut picture);
    picture
}

fn says(run: &Orbiting, words: &str) -> bool {
    let picture = picture(run, &View::default());
    picture.items().iter().any(|item| {
        matches!(&item.shape, picture::Shape::Text { text, .. } if picture.text_of(text).contains(words))
    })
}

#[test]
fn there_are_three_worlds_of_five_levels_and_each_has_an_idea_that_those_before_it_lack() {
    let galaxy = Galaxy::default();
    let sizes: Vec<_> =
        galaxy.courses.chunk_by(|a, b| a.world == b.world).map(<[_]>::len).collect();
    assert_eq!(sizes, [5, 5, 5]);
    let ideas = [
        ["FLOWER", "bounce=", "BEETLE"],
        ["across=", "down=", "spin="],
        ["crumble=", "flare=", "HOLE"],
    ];
    for (world, idea) in (1..).zip(ideas) {
        let users = |world: u8| {
            let files = Orbit2::ABOUT
                .assets
                .iter()
                .filter(|it| it.name.starts_with(&format!("worlds/{world}")));
            files
                .filter(|it| {
                    idea.iter().any(|word| str::from_utf8(it.bytes).unwrap().contains(word))
                })
                .count()
        };
        assert_eq!(users(world), 5, "{world}");
        assert_eq!(users(world - 1), 0, "{world}");
    }
}

#[test]
fn the_bot_beats_every_par_with_no_death_and_the_story_is_told_before_the_run_is_won() {
    let mut run = built_in(0);
    let mut bots = Bots::new(&run).unwrap();
    let mut is_morning = false;
    let status = drive(&mut run, &mut bots, 60_000, |run| {
        let is_ending = *run.state().scenes.top() == Scene2::Ending;
        is_morning |= is_ending && !run.outcome().is_over() && says(run, "morning");
    });
    assert_eq!((status, run.state().deaths, is_morning), (Status::Won, 0, true));
    assert!(says(&run, "The End") && says(&run, "15 of 15 levels"));
    for (course, result) in run.content().courses.iter().zip(&run.state().results) {
        assert!(course.is_par(result.unwrap().ticks), "{}", course.level.title);
    }
    assert!(run.tick().0 > 6 * 3600);
}

#[test]
fn idle_and_random_players_win_no_level() {
    for level in 1..=LEVELS {
        let run = built_in(level);
        let status =
            |driver: &mut dyn Driver, ticks| drive(&mut run.clone(), driver, ticks, |_| ());

        assert_eq!(status(&mut Idle, 3600), Status::Playing, "{level}");
        assert_eq!(status(&mut RandomInput::new(level.into()), 18_000), Status::Playing, "{level}");
    }
}

#[test]
fn the_bot_gives_up_after_one_search_of_a_level_that_cannot_be_won() {
    let mut run = on_a_moon(&format!("\nBEETLE 180 50\nPORTAL {BALL} 50 9000 0"));
    let mut bots = Bots::new(&run).unwrap();
    bots.turn(&run).unwrap().unwrap().apply(&mut run).unwrap();
    assert!(bots.have_given_up());
}

#[test]
fn a_slow_bot_wins_each_level_and_the_camera_shows_it_always_and_each_landing_beforehand() {
    for level in 1..=LEVELS {
        let mut run = built_in(level);
        let mut bots = Bots::new(&run).unwrap().delayed(6);
        let mut cameras = Vec::new();
        let mut footing = Footing::Air;
        drive(&mut run, &mut bots, 3600, |run| {
            let Orbit2 { attempt, camera, .. } = run.state();
            if run.state().is_live() {
                cameras.push(camera.viewport(SCREEN));
                let place = camera.viewport(SCREEN).to_picture(attempt.hero.body.position);
                assert!(SCREEN.grown(fx(-80)).contains(place), "{level}");
                if std::mem::replace(&mut footing, attempt.hero.footing) != footing
                    && is_standing(run.state())
                {
                    let earlier = cameras[cameras.len().saturating_sub(30)];
                    let landing = earlier.to_picture(attempt.hero.body.position);
                    assert!(SCREEN.contains(landing), "{level} at {}", attempt.ticks);
                }
            }
        });
        assert_eq!(run.outcome().status, Status::Won, "{level}");
    }
}

#[test]
fn a_missed_jump_is_warned_of_for_over_a_second_and_is_over_within_three() {
    let mut run = on_a_moon("");
    hold(&mut run, &[Right], 60);
    hold(&mut run, &[Right, A], 1);
    let unwarned = hold_until(&mut run, &[], |it| it.attempt.hero.adrift_ticks > 0);
    assert!(says(&run, "Drifting away"));
    let warned = hold_until(&mut run, &[], is_over);
    assert_eq!(run.state().attempt.fate, Some(Fate::Lost));
    assert!(warned > 60 && unwarned + warned < 180, "{unwarned} {warned}");
}

#[test]
fn a_death_slides_back_and_the_clock_waits_until_the_player_is_on_the_screen() {
    let mut run = on_a_moon("");
    hold(&mut run, &[Right], 60);
    hold_until(&mut run, &[Right, A], is_over);
    let mut waited = 0;
    while !run.state().is_live() {
        let before = run.state().camera.focus;
        hold(&mut run, &[Right], 1);
        assert!(run.state().camera.focus.is_within(fx(100), before));
        waited += 1;
    }
    let place = run.state().camera.viewport(SCREEN).to_picture(hero(&run).body.position);
    assert_eq!((run.state().attempt.ticks, run.state().deaths), (0, 1));
    assert!(SCREEN.contains(place) && waited <= 60, "{waited}");
}

#[test]
fn a_second_press_dives_at_ground_within_reach_and_not_beyond() {
    let lands_after_a_press = |flown: u32| {
        let mut run = on_a_moon("");
        hold(&mut run, &[Right], 60);
        hold(&mut run, &[A], flown);
        hold(&mut run, &[], 1);
        hold(&mut run, &[A], 25);
        is_standing(run.state())
    };
    assert_eq!([15, 80].map(lands_after_a_press), [true, false]);
}

#[test]
fn thorns_and_beams_kill_a_runner_and_a_hop_clears_thorns() {
    for (row, fate) in [("THORNS 90 14", Fate::Struck), ("BEAM 90 200 0", Fate::Burnt)] {
        let mut run = on_a_moon(&format!("\n{row}"));
        hold_until(&mut run, &[Right], is_over);
        assert_eq!(run.state().attempt.fate, Some(fate));
    }
    let mut run = on_a_moon("\nTHORNS 90 14");
    hold_until(&mut run, &[Right], |it| it.attempt.hero.body.position.y > fx(-135));
    hold(&mut run, &[Right, A], 44);
    hold(&mut run, &[Right], 1);
    hold_until(&mut run, &[Right, A], is_standing);
    assert!(run.state().deaths == 0 && hero(&run).body.position.y > fx(50));
}

#[test]
fn a_beetle_kills_one_who_stands_and_a_king_must_be_stomped_to_open_the_portal() {
    let mut run = on_a_moon("\nBEETLE -40 200");
    hold_until(&mut run, &[], is_over);
    assert_eq!(run.state().attempt.fate, Some(Fate::Struck));

    let mut run = on_a_moon(&format!("\nBEETLE 180 100 3\nPORTAL {BALL} 50 0 -360"));
    let mut bots = Bots::new(&run).unwrap();
    let mut locks = Vec::new();
    let status = drive(&mut run, &mut bots, 3600, |run| {
        locks.push(run.state().attempt.locks(&run.content().courses[0]));
    });
    locks.dedup();
    assert_eq!((status, locks), (Status::Won, vec![3, 2, 1, 0]));
}

#[test]
fn a_flower_holds_the_player_until_a_jump_and_throws_where_it_points() {
    let mut run = on_a_moon("\nFLOWER 0 -560 90 speed=1000");
    hold(&mut run, &[A], 120);
    assert_eq!(hero(&run).footing, Footing::Flower(0));
    hold(&mut run, &[], 1);
    hold(&mut run, &[A], 1);
    assert!(hero(&run).body.velocity.is_within(fx(10), vec2(1000, 0)));
    hold(&mut run, &[], 30);
    assert_eq!(hero(&run).footing, Footing::Air);
}

#[test]
fn a_puffball_is_never_stood_on() {
    let mut run = on_a_moon("bounce=500");
    let mut highest = Fx::ZERO;
    for _ in 0..300 {
        hold(&mut run, &[], 1);
        assert!(!is_standing(run.state()));
        highest = highest.max(-hero(&run).body.position.y);
    }
    assert!(highest > fx(450) && run.state().deaths == 0);
}

#[test]
fn a_planet_carries_the_player_as_it_travels_and_as_it_spins() {
    for (habit, place) in [("across=500 lap=8", vec2(500, -342)), ("spin=45", vec2(342, 0))] {
        let mut run = on_a_moon(habit);
        hold_until(&mut run, &[], is_standing);
        hold_until(&mut run, &[], |it| it.attempt.ticks == 120);
        assert!(hero(&run).body.position.is_within(fx(90), place), "{habit}: {:?}", hero(&run));
    }
}

#[test]
fn a_brittle_planet_falls_apart_on_time_and_comes_back() {
    let mut run = on_a_moon(&format!("crumble=2\nPLANET {BALL} 200 0 300 3000 1"));
    let lasted = hold_until(&mut run, &[], |it| it.attempt.globes[0].is_gone);
    assert!((118..=122).contains(&lasted) && hero(&run).footing == Footing::Air);
    hold_until(&mut run, &[], is_standing);
    hold_until(&mut run, &[Right], |it| it.attempt.hero.body.position.y > fx(500));
    hold_until(&mut run, &[], |it| !it.attempt.globes[0].is_gone);
    assert_eq!(run.state().deaths, 0);
}

#[test]
fn a_flare_and_the_nova_burn_one_who_waits_for_them() {
    for (more, ticks) in [("flare=3", 121), ("\nNOVA -600 300", 121)] {
        let mut run = on_a_moon(more);
        hold_until(&mut run, &[], is_over);
        assert_eq!(
            (run.state().attempt.fate, run.state().attempt.ticks),
            (Some(Fate::Burnt), ticks)
        );
    }
}

#[test]
fn after_a_flag_a_death_keeps_the_clock_and_the_stars_and_a_retry_does_not() {
    let mut run = on_a_moon("\nFLAG -90\nSTARS 30 60 2\nTHORNS 120 10");
    hold_until(&mut run, &[Right], is_over);
    let clock = run.state().attempt.ticks;
    hold_until(&mut run, &[], Orbit2::is_live);
    assert_eq!((run.state().attempt.ticks, run.state().attempt.stars_taken()), (clock, 2));
    assert!(hero(&run).body.position.is_within(Fx::ONE, vec2(-342, 0)));
    hold(&mut run, &[X], 1);
    assert_eq!((run.state().attempt.ticks, run.state().attempt.stars_taken()), (0, 0));
}

#[test]
fn the_beetle_that_killed_at_a_flag_is_away_when_the_player_comes_back() {
    let mut run = on_a_moon("\nFLAG 0\nBEETLE -40 200");
    hold_until(&mut run, &[], is_over);
    hold_until(&mut run, &[], Orbit2::is_live);
    assert!(hold_until(&mut run, &[], is_over) > 180);
}

#[test]
fn a_retry_is_heard_even_if_every_tick_of_play_is_deadly() {
    let mut run = on_a_moon("flare=3\nFLAG 0");
    hold_until(&mut run, &[], |it| it.deaths == 2);
    hold(&mut run, &[X], 1);
    assert_eq!(run.state().attempt.ticks, 0);
}

#[test]
fn a_flag_is_not_raised_while_an_earlier_shard_is_left() {
    for (shard, flag) in [("", Some(0)), ("SHARD 180", None)] {
        let mut run = on_a_moon(&format!("\n{shard}\nPLANET {BALL} 100 0 -560 100 1\nFLAG 0"));
        hold_until(&mut run, &[A], |it| it.attempt.hero.footing == Footing::Ground(1));
        assert_eq!(run.state().attempt.flag, flag);
        assert_eq!(says(&run, "left behind"), flag.is_none());
    }
}

#[test]
fn a_portal_opens_with_the_last_shard_and_par_adds_to_the_stars() {
    for (par, score) in [(9, 1100), (2, 100)] {
        let mut run =
            on_a_moon(&format!("\nSHARD 180\nSTARS 90 90 1\nPAR {par}\nPORTAL {BALL} 20 0 -340"));
        assert!(hold_until(&mut run, &[Right], is_over) > 200);
        assert_eq!(run.outcome(), Outcome::new(Status::Won, [score]));
    }
}

#[test]
fn the_ghost_begins_at_zero_never_runs_backward_and_ends_with_the_feat() {
    let mut run = built_in(2);
    let mut bots = Bots::new(&run).unwrap();
    let mut ghosts = vec![run.state().ghost().unwrap()];
    drive(&mut run, &mut bots, 3600, |run| ghosts.push(run.state().ghost().unwrap()));
    let feat = run.feat().unwrap();
    ghosts.dedup_by_key(|it| it.ticks);
    assert!(
        ghosts
            .iter()
            .map(|it| (it.level, it.ticks))
            .eq((0..=feat.ticks).map(|it| (feat.level, it)))
    );
    assert_eq!(built_in(0).state().ghost(), None);
}

#[test]
fn a_ghost_is_drawn_where_it_was_and_only_in_its_own_level() {
    let run = on_a_moon("");
    let place = vec2(400, -300);
    let shapes_there = |level: u8| {
        let mut view = View::default();
        view.ghost = Some(Ghost::new(level, 2, place).pose(u32::MAX));
        let picture = picture(&run, &view);
        let is_there = |item: &&picture::Item| {
            let there = run.state().camera.viewport(SCREEN).to_picture(place);
            picture.bounds_of(item).center().is_within(fx(40), there)
        };
        picture.items().iter().filter(is_there).count()
    };
    assert!(shapes_there(0) > shapes_there(1) + 8);
}

#[test]
fn down_at_home_goes_to_the_next_world() {
    let mut run = built_in(0);
    for button in [Right, Down, A] {
        hold(&mut run, &[button], 1);
    }
    assert_eq!(run.state().attempt.level, 6);
}

#[test]
fn the_levels_of_rules_1_can_be_read_and_won() {
    let menu = Orbit::ABOUT.assets.iter().find(|it| it.name == "home.menu").unwrap();
    let galaxy = Orbit2::read_content(&mut Source::new(menu.name, menu.bytes)).unwrap();
    let mut run = Simulation::new(galaxy, Setup::new(&Orbit2::ABOUT)).unwrap();
    let mut bots = Bots::new(&run).unwrap();
    assert_eq!(drive(&mut run, &mut bots, 20_000, |_| ()), Status::Won);
}

#[test]
fn a_mistake_is_named_with_its_place_and_its_cause() {
    let mistakes = [
        ("across=9", "3:54: a planet that moves needs `lap=SECONDS`"),
        ("crumbel=2", "did you mean `crumble`?"),
        ("\nBEETLE 0 50 0", "4:13: expected a number of lives from 1 to 9, found `0`"),
        (
            "\nHOLE 50 900 0 9\nFLAG 0",
            "5:1: this needs solid ground, and the planet above has none",
        ),
        ("\nHOLE 50 900 0 9 flare=3", "4:17: only a solid planet can bounce, crumble or flare"),
        ("\nNEBULA red blue", "4:8: expected a colour of six hex digits"),
        ("\nPAR 5\nPAR 6", "5:1: a level has at most 1 of these"),
    ];
    for (more, message) in mistakes {
        let error = read(&moon(more)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let error = read("rules 2\nSHARD 0").unwrap_err().to_string();
    assert!(error.contains("2:1: this belongs to a planet"), "{error}");
    let error = Orbit::read_content(&mut Source::new("a", b"PAR 5")).unwrap_err().to_string();
    assert!(error.contains("PAR needs rules 2"), "{error}");
}

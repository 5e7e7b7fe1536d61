use dacapo_pulse::Pulse;
use dacapo_sim::Button::{A, B, Down, Left, Right, Up};
use dacapo_sim::picture::{Shape, Size};
use dacapo_sim::*;

/// The lead-in.
const BEAT_0: u32 = 180;

/// A level of some rows, at one beat a second.
fn level(rows: &str, options: &[(&str, &str)]) -> Simulation<Pulse> {
    let text = format!("midi afterglow.mid\nbpm 60\nend 40\n{rows}");
    crate::start(crate::read("test", text.as_bytes()).unwrap(), options)
}

fn hold(run: &mut Simulation<Pulse>, buttons: &[Button], ticks: u32) {
    (0..ticks).for_each(|_| run.step(&[buttons.iter().copied().collect::<Buttons>().into()]));
}

fn ship(run: &Simulation<Pulse>) -> Vec2 {
    run.state().ship_position(0).unwrap()
}

fn rounded(point: Vec2) -> (i32, i32) {
    (point.x.round(), point.y.round())
}

fn drawn(run: &Simulation<Pulse>, view: View) -> Picture {
    let mut picture = Picture::new(Size::new(1, 1));
    run.draw(view, &mut picture);
    picture
}

#[test]
fn the_ship_moves_at_400_a_second_and_no_faster_on_a_diagonal() {
    let after = |buttons: &[Button]| {
        let mut run = level("", &[]);
        hold(&mut run, buttons, 30);
        rounded(ship(&run))
    };
    assert_eq!(
        [after(&[Right]), after(&[Down, Left]), after(&[Left, Right])],
        [(200, 0), (-141, 141), (0, 0)]
    );
    assert_eq!(after(&[Right, B]), (80, 0));
}

#[test]
fn up_moves_a_disc_30_wide_up_the_screen_until_the_rim() {
    let mut run = level("", &[]);
    hold(&mut run, &[Up], 100);
    let picture = drawn(&run, View::default());
    let disc = picture.items().iter().find(|item| item.entity.is_some()).unwrap();
    let bounds = picture.bounds_of(disc);
    assert_eq!((rounded(bounds.center()), rounded(bounds.size())), ((400, 115), (30, 30)));
}

#[test]
fn a_turret_is_a_convex_trapezoid_8_degrees_wide_at_every_angle() {
    let mut run = level("0 turret pattern=fan spin=61 life=7 rate=0.2 count=2 spread=60", &[]);
    hold(&mut run, &[], BEAT_0);
    for tick in 0..360 {
        hold(&mut run, &[], 1);
        let picture = drawn(&run, View::default());
        let corners = picture.items().iter().find_map(|item| match &item.shape {
            Shape::Polygon { corners } if item.entity.is_some() => {
                Some(picture.corners_of(corners))
            }
            _ => None,
        });
        let &[a, b, c, d] = corners.unwrap() else { panic!("{corners:?}") };
        let turns = [(a, b, c), (b, c, d), (c, d, a), (d, a, b)]
            .map(|(a, b, c)| (b - a).cross(c - b).signum());
        assert_eq!(turns, [1; 4], "{tick}");
        let degrees = |angle: Angle| (angle.signed_turns() * 360).round();
        assert_eq!(degrees(c.angle() - b.angle()), 8);
        assert_eq!(degrees((b + c).angle() - Angle::ratio(61 * (tick + 1), 360 * 60)), 0);
    }
}

#[test]
fn a_turret_fires_bullets_16_wide_on_its_beats_and_they_expire() {
    let mut run = level("2 turret pattern=fan life=2 rate=2 count=2 spread=60", &[]);
    let mut fired = Vec::new();
    while run.tick().0 < 800 {
        let before = run.state().bullets().len();
        hold(&mut run, &[], 1);
        fired.extend((run.state().bullets().len() > before).then(|| run.tick().0 - BEAT_0));
        assert!(run.state().bullets().iter().all(|bullet| bullet.radius == fx(8)));
    }
    assert_eq!(fired, [120, 150, 180, 210]);
    assert!(run.state().bullets().is_empty());
}

#[test]
fn three_hits_lose_with_a_moment_of_safety_after_each() {
    let mut run = level("0 turret life=30 rate=8", &[]);
    let mut hits = Vec::new();
    while !run.outcome().is_over() {
        let lives = run.state().lives(0);
        hold(&mut run, &[], 1);
        hits.extend((run.state().lives(0) < lives).then(|| run.tick().0));
    }
    assert_eq!((run.outcome().status, hits.len()), (Status::Lost, 3));
    assert!(hits.windows(2).all(|pair| (108..120).contains(&(pair[1] - pair[0]))), "{hits:?}");
}

#[test]
fn a_dash_passes_through_a_wall_but_not_during_its_cooldown() {
    let lives_after = |first_dash: u32| {
        let mut run = level("0 wave angle=270 width=0 speed=200", &[]);
        for tick in 0..BEAT_0 + 200 {
            let is_dash = [first_dash, BEAT_0 + 50].contains(&tick);
            let way = if tick == first_dash { Left } else { Up };
            hold(&mut run, &[way, A][..2 * usize::from(is_dash)], 1);
        }
        run.state().lives(0)
    };
    assert_eq!([lives_after(BEAT_0 - 30), lives_after(BEAT_0 + 20)], [3, 2]);
}

#[test]
fn a_wave_spares_its_gap_and_a_near_miss_scores_once() {
    let score = |rows: &str| {
        let mut run = level(rows, &[]);
        hold(&mut run, &[], 3000);
        assert_eq!((run.outcome().status, run.state().lives(0)), (Status::Won, 3));
        run.outcome().score()
    };
    assert_eq!(score("0 wave width=120"), score(""));
    assert_eq!(score("0 wave width=30"), score("") + 2 * 100);
}

#[test]
fn a_shock_pushes_and_a_well_pulls() {
    let x_after = |rows: &str| {
        let mut run = level(rows, &[]);
        hold(&mut run, &[], BEAT_0 - 1);
        assert_eq!(ship(&run), Vec2::ZERO);
        hold(&mut run, &[], 60);
        ship(&run).x.round()
    };
    assert!(x_after("0 shock x=100") < -80 && x_after("0 well x=200") > 80);
}

#[test]
fn pitch_is_tempo_for_the_game_and_its_music_alike() {
    let ticks_to_win = |rows: &str, pitch: &str| {
        let mut run = level(rows, &[("pitch", pitch)]);
        hold(&mut run, &[], 9000);
        let music = run.soundscape(View::default()).music.unwrap();
        assert_eq!(music.position.0.round(), 40);
        (run.tick().0, format!("{:.3}", music.rate))
    };
    assert_eq!(ticks_to_win("", "0"), (2580, "1.000".into()));
    assert_eq!(ticks_to_win("", "1"), (2436, "1.059".into()));
    assert_eq!(ticks_to_win("", "-0.5"), (2656, "0.972".into()));
    assert_eq!(ticks_to_win("20 pitch 12", "0"), (1980, "2.000".into()));
}

#[test]
fn from_begins_a_lead_in_before_its_beat_and_skips_what_came_earlier() {
    let mut run = level("10 turret life=30 rate=8\n31 wave", &[("from", "30")]);
    assert_eq!(run.soundscape(View::default()).music.unwrap().position, Seconds::whole(27));
    hold(&mut run, &[], BEAT_0 + 59);
    assert!(run.state().bullets().is_empty());
    hold(&mut run, &[], 1);
    assert!(!run.state().bullets().is_empty());
}

#[test]
fn the_background_pulses_on_the_beat_and_hardly_with_less_flashing() {
    let swing = |reduce_flashing| {
        let mut run = level("", &[]);
        let mut view = View::default();
        view.reduce_flashing = reduce_flashing;
        let mut brightness_after = |ticks| {
            hold(&mut run, &[], ticks);
            let Color { r, g, b, .. } = drawn(&run, view).background();
            r.max(g).max(b)
        };
        let before = brightness_after(BEAT_0 + 299);
        brightness_after(2) - before
    };
    assert!(swing(false) >= 8 && swing(true) <= 3);
}

#[test]
fn a_song_plays_without_allocating_once_it_has_warmed_up() {
    let mut run = level("0 turret pattern=fan life=40 rate=16 count=2 spread=9 speed=400", &[]);
    let mut snapshot = Snapshot::new();
    let mut play = |ticks| {
        for _ in 0..ticks {
            run.step(&[]);
            run.save(&mut snapshot);
        }
    };
    play(600);
    assert_eq!(allocation_counter::measure(|| play(1500)).count_total, 0);
    assert!(!run.outcome().is_over() && !run.state().bullets().is_empty());
}

#[test]
fn a_state_whose_next_step_would_leave_the_range_of_pitches_is_refused() {
    let edit = |value: &str| Edit { path: "clock.chosen.semitones".into(), value: value.into() };
    let mut run = level("", &[]);
    assert!(run.edit(&edit("12")).is_ok() && run.edit(&edit("-99")).is_err());
}

#[test]
fn the_longest_count_in_that_a_state_can_hold_is_drawn() {
    let mut run = level("", &[]);
    run.edit(&Edit { path: "clock.start".into(), value: "2147483647".into() }).unwrap();
    let picture = drawn(&run, View::default());
    let is_count = |item: &dacapo_sim::picture::Item| matches!(&item.shape, Shape::Text { text, .. } if picture.text_of(text) == "2147483647");
    assert!(picture.items().iter().any(is_count));
}

/// The first ship has no lives, and the second is far off.
fn one_fallen() -> Simulation<Pulse> {
    let solo = level("", &[]);
    let mut run =
        Simulation::<Pulse>::new(solo.content().clone(), solo.setup().clone().with_players(2))
            .unwrap();
    (0..BEAT_0).for_each(|_| run.step(&[Input::IDLE, Right.into()]));
    run.edit(&Edit { path: "ships[1v1].lives".into(), value: "0".into() }).unwrap();
    run
}

#[test]
fn a_fallen_ship_lies_still_and_earns_nothing_until_a_partner_has_stayed_beside_it() {
    let mut run = one_fallen();
    let place = ship(&run);
    hold(&mut run, &[Up, A], 120);
    assert_eq!((ship(&run), run.outcome()), (place, Outcome::new(Status::Playing, [0, 40])));

    (0..42).for_each(|_| run.step(&[Input::IDLE, Left.into()]));
    hold(&mut run, &[], 80);
    assert_eq!(run.state().lives(0), 0);
    hold(&mut run, &[], 12);
    assert!(run.state().lives(0) == 1 && run.outcome().scores[1] > 1000);
}

#[test]
fn the_bot_revives_its_partner() {
    let mut run = one_fallen();
    let mut bot = run.bot(1).unwrap();
    for _ in 0..400 {
        let input = bot.play(&run, &[]);
        run.step(&[Input::IDLE, input]);
    }
    assert_eq!(run.state().lives(0), 1);
}

//! Golden vectors: the bytes of each kind of value, and a hash of what each function of `sim` gives.

use std::collections::{BTreeMap, BTreeSet};

use dacapo_sim::collision::{Grid, Segment, Shape};
use dacapo_sim::picture::{Aseprite, BitmapFont, NineSlice, Sprite, Typeface};
use dacapo_sim::space::{Cuboid, Perspective, Sphere, Vec3};
use dacapo_sim::swarm::{Fate, Particle, Sweep};
use dacapo_sim::*;

const TRIALS: u32 = 2000;

#[derive(State)]
enum Choice {
    Plain,
    Full(u16, bool),
}

#[derive(State, Default)]
struct Grown {
    old: u8,
    #[state(since = 2)]
    new: u8,
}

#[derive(State, Default)]
struct Crowd {
    entities: Entities,
    bodies: Store<Body>,
    marks: Store<u8>,
}

pub fn lines() -> Vec<String> {
    [encodings(), numbers(), geometry(), crowds(), vec![large_swarm()], art()].concat()
}

fn encodings() -> Vec<String> {
    let mut rng = Rng::new(1);
    let mut crowd = Crowd::default();
    let entity = crowd.entities.spawn().expect("there is room");
    crowd.marks.insert(&crowd.entities, entity, 9);
    let input = Input {
        stick: Stick { x: -1, y: 2 },
        pointer: Pointer { x: 3, y: -4 },
        ..(Button::Up | Button::Click).into()
    };
    vec![
        bytes("integers", (1_u8, -2_i16, 3_u32, -4_i64)),
        bytes("text and lists", (String::from("é"), vec![1_u16, 2], [true, false])),
        bytes("char and Button", ('é', Button::Click)),
        bytes("options", (Some(5_u8), None::<u8>)),
        bytes("maps and sets", (BTreeMap::from([(2_u8, 3_u8), (1, 4)]), BTreeSet::from([6_u8, 5]))),
        bytes("enums", [Choice::Plain, Choice::Full(7, true)]),
        bytes("a later field", Grown { old: 1, new: 2 }),
        bytes("Fx", [Fx::lit("-1.5"), Fx::lit("0.1"), Fx::MAX]),
        bytes("Angle", Angle::degrees(60)),
        bytes("Input", input),
        bytes("Color", Color::hex(0x102030)),
        bytes("Rng", rng.clone()),
        bytes("its first numbers", [(); 4].map(|()| rng.next_u32())),
        bytes("entities and stores", crowd),
        bytes("the hash of `abc`", state::hash(b"abc")),
    ]
}

fn numbers() -> Vec<String> {
    let interval = |rng: &mut Rng| Interval::from_semitones(near(rng) / 20);
    vec![
        digest("Rng", |rng| (rng.below(1000), rng.int(-9..=9), rng.unit(), rng.angle())),
        digest("Rng streams", |rng| {
            Rng::stream(rng.next_u32().into(), rng.below(9)).between(fx(-3), fx(5))
        }),
        digest("add, subtract", |rng| (any(rng) + any(rng), any(rng) - any(rng))),
        digest("multiply", |rng| (any(rng) * any(rng), any(rng) * rng.int(-999..=999))),
        digest("divide", |rng| (any(rng) / any(rng), any(rng) / rng.int(-9..=9))),
        digest("round", |rng| (any(rng).floor(), any(rng).round(), any(rng).fract())),
        digest("lerp, progress", |rng| {
            (any(rng).lerp(any(rng), rng.unit()), any(rng).progress(any(rng), any(rng)))
        }),
        digest("sqrt", |rng| any(rng).sqrt()),
        digest("exp2, log2", |rng| ((near(rng) / 9).exp2(), any(rng).log2())),
        digest("decimals", |rng| {
            (any(rng).to_string(), format!("{0}.{0}", rng.below(1 << 30)).parse::<Fx>().ok())
        }),
        digest("sin, cos", |rng| rng.angle().direction()),
        digest("atan2", |rng| Angle::atan2(any(rng), any(rng))),
        digest("turning", |rng| {
            (rng.angle().toward(rng.angle(), rng.unit()), Angle::from_turns(any(rng)))
        }),
        digest("intervals", |rng| interval(rng).ratio()),
        digest("tempo", |rng| {
            let tempo = |rng: &mut Rng| {
                Tempo::from_bpm(rng.between(fx(30), fx(300))).expect("it is in range")
            };
            let mut map = TempoMap::new(tempo(rng));
            let beat = Beat(near(rng).abs());
            map.change(Beat(fx(64)), tempo(rng)).expect("it is later");
            (map.seconds_at(beat), map.tick_at(beat), map.beat_at(Seconds(near(rng))))
        }),
    ]
}

fn geometry() -> Vec<String> {
    let wide = |rng: &mut Rng| Vec2::new(any(rng), any(rng));
    let space = |rng: &mut Rng| Vec3::new(near(rng), near(rng), near(rng));
    vec![
        digest("dot, cross", |rng| (wide(rng).dot(wide(rng)), wide(rng).cross(wide(rng)))),
        digest("lengths", |rng| {
            (wide(rng).length(), wide(rng).normalized(), wide(rng).limited(any(rng)))
        }),
        digest("rotation", |rng| wide(rng).rotated(rng.angle())),
        digest("overlap", |rng| {
            shape(rng).overlap(shape(rng)).map(|it| (it.point, it.normal, it.depth))
        }),
        digest("sweep", |rng| {
            shape(rng).sweep(point(rng), shape(rng)).map(|it| (it.point, it.normal, it.part))
        }),
        digest("gravity", |rng| {
            let planet = Attractor { position: point(rng), radius: fx(9), mass: near(rng).abs() };
            let mut body = Body { position: point(rng), velocity: point(rng) };
            body.fall(|place| Gravity(fx(900)).at(place, [planet]));
            body
        }),
        digest("camera", |rng| {
            let rig = Rig { dead_zone: fx(20), look_ahead_s: Fx::HALF, catch_up: rng.unit() };
            let mut camera = Camera::new(point(rng), Fx::ONE);
            camera.follow(Body { position: point(rng), velocity: point(rng) }, fx(2), &rig);
            camera
        }),
        digest("3D", |rng| {
            let contact = Sphere::new(space(rng), fx(150))
                .contact(Cuboid::around(space(rng), Vec3::new(fx(9), fx(50), fx(70))));
            (space(rng).cross(space(rng)).normalized(), contact)
        }),
        digest("perspective", |rng| {
            let camera = Perspective::new(space(rng), space(rng), point(rng), fx(500));
            (camera.depth(space(rng)), camera.ray(point(rng)).direction)
        }),
    ]
}

/// Each goes on from one trial to the next, so that orders and handles count.
fn crowds() -> Vec<String> {
    let mut crowd = Crowd { entities: Entities::with_cap(24), ..Crowd::default() };
    let mut swarm = Swarm::new(Circle::new(Vec2::ZERO, fx(400)), 99);
    let instincts = Instincts {
        sight: fx(90),
        spacing: fx(40),
        separation: fx(300),
        alignment: fx(2),
        cohesion: fx(1),
    };
    vec![
        digest("registry and stores", |rng| {
            let importances = [Importance::Important, Importance::Minor, Importance::Decorative];
            if let Ok(entity) = crowd.entities.spawn_as(importances[rng.below(3) as usize]) {
                crowd.bodies.insert(&crowd.entities, entity, Body::at(point(rng)));
                if rng.below(2) == 0 {
                    crowd.marks.insert(&crowd.entities, entity, 1);
                }
            }
            let doomed = crowd.entities.iter().filter(|_| rng.below(40) == 0);
            let mut commands = doomed.map(|entity| Command::Despawn { entity }).collect();
            state::apply(&mut crowd, &mut commands);
            crowd.bodies.join_both_mut(&mut crowd.marks, |_, _, mark| *mark ^= 1);
            state::hash(&state::encode(&crowd, 1))
        }),
        digest("swarm", |rng| {
            let position = point(rng);
            let velocity = point(rng) / 50;
            let _ = swarm.spawn(Particle {
                position,
                velocity,
                radius: fx(5),
                life_ticks: rng.below(200),
                tag: 3,
            });
            let sweep = Sweep {
                acceleration: vec2(0, 1) / 9,
                targets: &[Circle::new(point(rng), fx(30))],
                ..Sweep::default()
            };
            swarm.step(&sweep, |_| Fate::Remove);
            state::hash(&state::encode(&swarm, 1))
        }),
        digest("grid", |rng| {
            Grid::default()
                .circles(&[(); 20].map(|()| Circle::new(point(rng), near(rng).abs() / 4)))
                .to_vec()
        }),
        digest("flock", |rng| {
            let mut members =
                [(); 12].map(|()| Body { position: point(rng), velocity: point(rng) });
            Flock::default().steer(&mut members, &instincts);
            members
        }),
    ]
}

/// A step takes a swarm a span at a time, which decides the order of its touches and of its rows.
fn large_swarm() -> String {
    const ROWS: u32 = 40_000;
    let mut rng = Rng::new(1);
    let mut swarm = Swarm::new(Circle::new(Vec2::ZERO, fx(270)), ROWS);
    for tag in 0..ROWS {
        let position = point(&mut rng);
        let velocity = point(&mut rng) / 50;
        let life_ticks = rng.below(60);
        let _ = swarm.spawn(Particle { position, velocity, radius: fx(5), life_ticks, tag });
    }
    let mut touched = Vec::new();
    let mut hashes = Vec::new();
    for _ in 0..6 {
        let targets = &[(); 2].map(|()| Circle::new(point(&mut rng), fx(30)));
        swarm.step(&Sweep { acceleration: vec2(0, 1) / 9, targets, ..Sweep::default() }, |touch| {
            touched.push(touch.particle.tag);
            if touched.len() % 3 == 0 { Fate::Keep } else { Fate::Remove }
        });
        hashes.push(state::hash(&state::encode(&swarm, 1)));
    }
    assert!(swarm.len() > 1 << 14 && touched.len() > 1000, "it is still larger than a span");
    format!(
        "{:<22}{:016x}",
        "swarm of many spans",
        state::hash(&state::encode(&(touched, hashes), 1))
    )
}

/// Content can hold these.
fn art() -> Vec<String> {
    const SHEET: BuiltIn = BuiltIn::new("a.png", b"abc");
    let file = include_bytes!("../../released/second/art.aseprite");
    let aseprite = Aseprite::read("art.aseprite", file).expect("the file is valid");
    let font = BitmapFont::new(SHEET.asset(), 5, 7, "AB").proportional(1);
    vec![
        bytes("NineSlice", NineSlice::new(Sprite::whole(&SHEET, 9, 8), 3)),
        bytes("typefaces", [Typeface::Outline(SHEET.asset()), Typeface::Bitmap(font)]),
        bytes("Aseprite", state::hash(&state::encode(&aseprite, 1))),
    ]
}

fn bytes(name: &str, value: impl State) -> String {
    let hex: String = state::encode(&value, 1).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{name:<22}{hex}")
}

fn digest<T: State>(name: &str, mut trial: impl FnMut(&mut Rng) -> T) -> String {
    let mut rng = Rng::new(1);
    let results: Vec<T> = (0..TRIALS).map(|_| trial(&mut rng)).collect();
    format!("{name:<22}{:016x}", state::hash(&state::encode(&results, 1)))
}

/// Of any size, from a single step to the largest.
fn any(rng: &mut Rng) -> Fx {
    let bits = i64::from(rng.next_u32() as i32) << 32 | i64::from(rng.next_u32());
    Fx::from_bits(bits >> rng.below(64))
}

fn near(rng: &mut Rng) -> Fx {
    rng.between(fx(-200), fx(200))
}

fn point(rng: &mut Rng) -> Vec2 {
    Vec2::new(near(rng), near(rng))
}

fn shape(rng: &mut Rng) -> Shape {
    match rng.below(3) {
        0 => Shape::Circle(Circle::new(point(rng), near(rng).abs())),
        1 => Shape::Box(Rect::around(point(rng), Vec2::new(near(rng).abs(), near(rng).abs()))),
        _ => Shape::Segment(Segment::new(point(rng), point(rng))),
    }
}

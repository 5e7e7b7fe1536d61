//! The stock world, scenes and tuning, in a game whose content is its first state.

use dacapo_sim::collision::{Segment, Shape};
use dacapo_sim::picture::Size;
use dacapo_sim::sound::{Listener, Wave};
use dacapo_sim::stock::*;
use dacapo_sim::tuning::Tuning;
use dacapo_sim::*;

const THINGS: Layers = Layers::only(1);

#[derive(State, Clone)]
struct Yard {
    scenes: Scenes<Scene>,
    world: World<Habit>,
    diary: Vec<String>,
}

#[derive(State, Clone, Debug, PartialEq)]
enum Scene {
    Play { gold: u32 },
    Shop { price: u32 },
}

#[derive(State, Clone)]
enum Habit {
    /// Writes down every hook, with how often it has stepped.
    Tell(u8),
    /// Writes down each contact.
    Feel,
    /// Goes at its first contact.
    Burst,
}

impl Behaviour<Yard> for Habit {
    fn step(&mut self, me: Entity, yard: &mut Yard, _: &mut Step<Yard>) {
        if let Self::Tell(count) = self {
            *count += 1;
            yard.diary.push(format!("step {count} at {}", yard.world.bodies[me].position.x));
        }
    }

    fn contact(&mut self, contact: &Contact, yard: &mut Yard, step: &mut Step<Yard>) {
        match self {
            Self::Burst => step.despawn(contact.entity),
            _ => yard.diary.push(format!("{:?} {}", contact.phase, contact.other.unwrap())),
        }
    }

    fn late_step(&mut self, me: Entity, yard: &mut Yard, _: &mut Step<Yard>) {
        if let Self::Tell(count) = self {
            yard.diary.push(format!("late {count} at {}", yard.world.bodies[me].position.x));
        }
    }
}

impl Stock for Yard {
    type Behaviour = Habit;
    type Terrain = ();

    fn world(&mut self) -> &mut World<Habit> {
        &mut self.world
    }
}

impl Default for Yard {
    fn default() -> Self {
        Self {
            scenes: Scenes::new(Scene::Play { gold: 10 }),
            world: World::new(()),
            diary: Vec::new(),
        }
    }
}

fn enter(yard: &mut Yard, step: &mut Step<Yard>) {
    if step.pressed(0, Button::Start) {
        yard.scenes.push(Scene::Shop { price: 3 });
    }
}

fn buy(yard: &mut Yard, step: &mut Step<Yard>) {
    if let (&Scene::Shop { price }, true) = (yard.scenes.top(), step.pressed(0, Button::A)) {
        yard.scenes.pop(|play| *play = Scene::Play { gold: 10 - price });
    }
}

impl Game for Yard {
    const ABOUT: About = About::new("yard", 100, 100);
    type Content = Self;

    fn start(first: &Self, _: &Setup) -> Self {
        first.clone()
    }

    fn systems(&self) -> &'static [System<Self>] {
        match self.scenes.top() {
            Scene::Play { .. } => systems![enter, update, collide, late_update],
            Scene::Shop { .. } => systems![buy],
        }
    }

    fn draw(&self, _: &Self, _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }
}

impl Yard {
    /// A thing at `x`, which moves `pace` in a tick.
    fn add(&mut self, x: i32, pace: i32, collider: Collider) -> Spawned<'_, Habit, ()> {
        let body = Body { position: vec2(x, 0), velocity: vec2(60 * pace, 0) };
        self.world.spawn(Importance::Important).unwrap().body(body).collider(collider)
    }

    fn after(self, ticks: u32) -> Self {
        let mut run = Simulation::<Self>::new(self, Setup::new(&Self::ABOUT)).unwrap();
        (0..ticks).for_each(|_| run.step(&[]));
        run.state().clone()
    }
}

fn ball(kind: Kind) -> Collider {
    Collider::new(kind, THINGS, [Shape::circle(fx(5))])
}

fn wall() -> Collider {
    Collider::new(Kind::Static, THINGS, [Shape::Segment(Segment::new(vec2(0, -99), vec2(0, 99)))])
}

#[test]
fn hooks_run_in_the_stock_order_each_with_its_own_state() {
    let mut yard = Yard::default();
    yard.add(0, 20, ball(Kind::Sensor)).behaviour(Habit::Tell(0)).behaviour(Habit::Tell(7));
    yard.add(10, 0, wall());
    let expected =
        ["step 1 at 0", "step 8 at 0", "Begin 2v1", "Begin 2v1", "late 1 at 20", "late 8 at 20"];
    assert_eq!(yard.after(1).diary, expected);
}

#[test]
fn a_contact_begins_stays_and_ends_once_for_a_body_of_several_shapes() {
    let mut yard = Yard::default();
    let pair = [-4, 4].map(|x| Shape::circle(fx(5)).moved(vec2(x, 0)));
    yard.add(0, 10, Collider::new(Kind::Sensor, THINGS, pair)).behaviour(Habit::Feel);
    yard.add(25, 0, wall());
    assert_eq!(yard.after(9).diary, ["Begin 2v1", "Stay 2v1", "Stay 2v1", "End 2v1"]);
}

#[test]
fn a_bullet_at_any_speed_hits_the_first_wall_on_its_way_and_no_other() {
    let mut yard = Yard::default();
    yard.add(900, 0, wall()).behaviour(Habit::Feel);
    let near = yard.add(800, 0, wall()).behaviour(Habit::Feel).entity();
    yard.add(0, 1_000_000, ball(Kind::Sensor)).behaviour(Habit::Burst);
    let yard = yard.after(1);
    let [contact] = yard.world.contacts.read() else { panic!("{:?}", yard.diary) };
    assert_eq!((contact.entity, contact.point.x.round(), contact.normal), (near, 800, vec2(1, 0)));
    assert_eq!(yard.after(5).diary, ["Begin 3v1", "End 3v1"]);
}

#[test]
fn two_bullets_that_pass_each_other_within_a_tick_meet() {
    let mut yard = Yard::default();
    yard.add(0, 700, ball(Kind::Sensor)).behaviour(Habit::Feel);
    yard.add(1000, -700, ball(Kind::Sensor));
    assert_eq!(yard.after(1).world.contacts.read()[0].point.x.round(), 500);
}

#[test]
fn statics_never_meet_and_others_only_where_both_masks_agree() {
    let meets = |a: Collider, b: Collider| {
        let mut yard = Yard::default();
        yard.add(0, 0, a);
        yard.add(1, 0, b);
        !yard.after(1).world.contacts.read().is_empty()
    };
    assert!(
        meets(ball(Kind::Static), ball(Kind::Sensor))
            && !meets(ball(Kind::Static), ball(Kind::Static))
    );
    assert!(!meets(ball(Kind::Sensor).meeting(Layers::only(2)), ball(Kind::Sensor)));
    assert!(!meets(ball(Kind::Sensor), ball(Kind::Sensor).meeting(Layers::NONE)));
}

#[test]
fn a_bullet_ignores_its_owner_but_not_the_heir_to_its_slot() {
    let mut yard = Yard::default();
    let owner = yard.add(0, 0, ball(Kind::Solid)).entity();
    let bullet = yard.add(0, 0, ball(Kind::Sensor).ignoring(owner)).behaviour(Habit::Feel).entity();
    let mut yard = yard.after(3);
    state::apply(&mut yard, &mut vec![Command::Despawn { entity: owner }]);
    yard.add(0, 0, ball(Kind::Solid));
    let yard = yard.after(1);
    assert_eq!(
        (yard.world.colliders[bullet].ignores, &yard.diary[..]),
        (Some(owner), &["Begin 1v3".to_owned()][..])
    );
}

#[test]
fn a_solid_body_stops_at_a_static_and_at_another_solid_and_a_ray_finds_the_first() {
    let mut yard = Yard::default();
    let [back, front] = [0, 30].map(|x| yard.add(x, 9000, ball(Kind::Solid)).entity());
    yard.add(100, 9, wall());
    let World { bodies, .. } = &yard.clone().after(3).world;
    assert_eq!(
        [back, front].map(|it| (bodies[it].position.x.round(), bodies[it].velocity)),
        [20, 95].map(|x| (x, Vec2::ZERO))
    );

    let (hit, impact) = yard.world.cast(Segment::new(vec2(60, 0), vec2(-60, 0)), THINGS).unwrap();
    assert_eq!((hit, impact.point.x.round()), (Some(front), 35));
}

#[test]
fn only_the_top_scene_runs_and_arguments_pass_both_ways() {
    let mut yard = Yard::default();
    let ball = yard.add(0, 1, ball(Kind::Sensor)).entity();
    let mut run = Simulation::<Yard>::new(yard, Setup::new(&Yard::ABOUT)).unwrap();
    let mut play = |input: Input| {
        run.step(&[input]);
        let yard: Yard = state::decode(&state::encode(run.state(), 1), 1).unwrap();
        (yard.scenes.top().clone(), yard.scenes.ticks(), yard.world.bodies[ball].position.x.round())
    };
    assert_eq!(play(Button::Start.into()), (Scene::Shop { price: 3 }, 0, 1));
    assert_eq!(play(Input::IDLE), (Scene::Shop { price: 3 }, 1, 1));
    assert_eq!(play(Button::A.into()), (Scene::Play { gold: 7 }, 1, 1));
    assert_eq!(play(Input::IDLE), (Scene::Play { gold: 7 }, 2, 2));
}

#[test]
fn a_look_is_drawn_on_its_layer_with_its_frame_and_a_hum_is_heard_from_its_side() {
    let mut yard = Yard::default();
    let mut picture = Picture::new(Size::new(9, 9));
    let mut soundscape = Soundscape::default();
    let animation = Animation { frames: 3, frame_ticks: 4, since: Tick(10) };
    let look = Look::new(Figure::Sprite(7), Color::WHITE).on_layer(2).animated(animation);
    let hum = Hum::new(Wave::Saw, fx(40), Fx::ONE);
    let near = yard.add(-25, 0, wall()).look(look).hum(hum).entity();
    yard.add(100, 0, wall()).hum(hum);

    yard.world.draw(Tick(27), &mut picture, |pose, picture| {
        assert_eq!((pose.sprite, pose.frame), (7, 1));
        picture.disc(pose.position, Fx::ONE, pose.color);
    });
    assert!(matches!(picture.items(), [item] if item.layer == 2 && item.entity == Some(near)));
    yard.world.sound(Listener { position: Vec2::ZERO, reach: fx(100) }, &mut soundscape);
    assert!(
        matches!(soundscape.drones[..], [it] if (it.volume, it.pan) == (Fx::ratio(9, 16), -Fx::HALF))
    );
}

tuning! {
    /// For the test.
    struct Knobs {
        /// How fast.
        speed: 5 in 1..=9,
        /// How many.
        lives: 3 in 1..=9,
    }
}

#[test]
fn tuning_reads_back_and_names_each_mistake() {
    let knobs = Knobs::read(b"LIVES 9").unwrap();
    assert_eq!(Knobs::read(knobs.written().text.as_bytes()), Ok(Knobs { speed: 5, lives: 9 }));
    assert!(Knobs { speed: 0, lives: 1 }.validate().is_err());
    let expected = "\
a:1:1: expected a name (speed, lives), found `sped`; did you mean `speed`?
a:2:7: expected a whole number from 1 to 9, found `2.5`
a:3:1: line 2 has set `lives` already";
    assert_eq!(
        Knobs::read(b"sped 1\nlives 2.5\nlives 2").unwrap_err().in_file("a").to_string(),
        expected
    );
}

//! The attacks that fire bullets. Speeds are in units for each second of the song.

use dacapo_sim::{Angle, Beat, Fx, State, Vec2, fx};

use super::boss::{Origin, Place};
use super::classic::Pattern;
use super::rhythm::Rhythm;
use super::setting::{Keyword, LIFE, SPEED, SPIN, Setting, Settings};

/// A gun that orbits the rim, or that the boss carries.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Turret {
    pub gun: Gun,
    pub pattern: Pattern,
    /// Degrees from one bullet of a shot to the next.
    pub spread: Fx,
    pub origin: Origin,
}

/// A gun within the arena, which fires in all directions at once.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Flower {
    pub gun: Gun,
    pub place: Place,
    /// With none, each shot is a circle.
    pub petals: u8,
    /// How much slower than a petal's tip the bullets between two petals are, from 0 to 1.
    pub depth: Fx,
}

/// What turrets and flowers have in common.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Gun {
    /// How it is turned on its first beat. For a turret, that is its place on the rim.
    pub angle: Angle,
    /// Degrees clockwise in a beat.
    pub spin: Fx,
    pub life: Beat,
    pub rhythm: Rhythm,
    /// Bullets in a shot.
    pub count: u8,
    pub ammo: Ammo,
}

/// What a gun's bullets are like.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ammo {
    pub form: Form,
    pub speed: Fx,
    /// Their width.
    pub size: Fx,
    /// Degrees clockwise that they turn in a second, at first.
    pub curve: Fx,
    /// How many each bursts into, if any.
    pub split: u8,
    /// The seconds until it does.
    pub fuse: Fx,
}

/// How a bullet is drawn. What hurts is always a circle of its size.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Orb,
    Dart,
    Gem,
    Box,
    Star,
    Hoop,
    Needle,
}

impl Keyword for Form {
    const EXPECTED: &str = "a form";
    const WORDS: &[(&str, Self)] = &[
        ("orb", Self::Orb),
        ("dart", Self::Dart),
        ("gem", Self::Gem),
        ("box", Self::Box),
        ("star", Self::Star),
        ("hoop", Self::Hoop),
        ("needle", Self::Needle),
    ];
}

impl Default for Ammo {
    fn default() -> Self {
        Self {
            form: Form::Orb,
            speed: fx(170),
            size: fx(16),
            curve: Fx::ZERO,
            split: 0,
            fuse: Fx::ONE,
        }
    }
}

impl Default for Gun {
    fn default() -> Self {
        Self {
            angle: Angle::ZERO,
            spin: Fx::ZERO,
            life: Beat::whole(4),
            rhythm: Rhythm::Steady(Fx::ONE),
            count: 1,
            ammo: Ammo::default(),
        }
    }
}

impl Gun {
    /// How it is turned, this long `after` its first beat.
    pub fn angle_at(&self, after: Beat) -> Angle {
        self.angle + Angle::from_turns(self.spin * after.0 / 360)
    }

    /// Its own settings, after some `others`. The list of shots can be long, so it comes last.
    fn settings<'a>(&'a mut self, mut others: Settings<'a>) -> Settings<'a> {
        others.extend([
            ("angle", Setting::Angle(&mut self.angle)),
            ("spin", Setting::Number(&mut self.spin, SPIN)),
            ("life", Setting::Number(&mut self.life.0, LIFE)),
            ("count", Setting::Count(&mut self.count, 1..=64)),
            ("form", Setting::Word(&mut self.ammo.form)),
            ("speed", Setting::Number(&mut self.ammo.speed, SPEED)),
            ("size", Setting::Number(&mut self.ammo.size, fx(6)..=fx(80))),
            ("curve", Setting::Number(&mut self.ammo.curve, fx(-120)..=fx(120))),
            ("split", Setting::Count(&mut self.ammo.split, 0..=32)),
            ("fuse", Setting::Number(&mut self.ammo.fuse, Fx::ratio(1, 4)..=fx(10))),
            ("rate", Setting::Rhythm(&mut self.rhythm)),
        ]);
        others
    }
}

impl Default for Turret {
    fn default() -> Self {
        Self { gun: Gun::default(), pattern: Pattern::Aimed, spread: fx(12), origin: Origin::Arena }
    }
}

impl Turret {
    pub fn settings(&mut self) -> Settings<'_> {
        self.gun.settings(vec![
            ("pattern", Setting::Word(&mut self.pattern)),
            ("from", Setting::Word(&mut self.origin)),
            ("spread", Setting::Number(&mut self.spread, fx(0)..=fx(90))),
        ])
    }
}

impl Default for Flower {
    fn default() -> Self {
        let gun = Gun { count: 12, ..Gun::default() };
        Self { gun, place: Place::default(), petals: 0, depth: Fx::lit("0.3") }
    }
}

impl Flower {
    pub fn settings(&mut self) -> Settings<'_> {
        let mut own = self.place.settings();
        own.push(("petals", Setting::Count(&mut self.petals, 0..=16)));
        own.push(("depth", Setting::Number(&mut self.depth, Fx::ZERO..=Fx::lit("0.75"))));
        self.gun.settings(own)
    }

    /// The velocities of a shot's bullets, as parts of their full speed.
    pub fn blossom(&self, after: Beat) -> impl Iterator<Item = Vec2> {
        let angle = self.gun.angle_at(after);
        let count = i64::from(self.gun.count);
        (0..count).map(move |index| {
            let round_petal = Angle::ratio(index * i64::from(self.petals), 2 * count);
            let slowing = self.depth * (Fx::ONE - round_petal.cos().abs());
            (angle + Angle::ratio(index, count)).direction() * (Fx::ONE - slowing)
        })
    }
}

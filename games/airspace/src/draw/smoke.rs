//! Ruins smoulder for as long as they lie there.

use dacapo_sim::space::{Vec3, vec3};
use dacapo_sim::{Color, Fx, Picture, Rng, fx};

use super::frame::Frame;
use crate::plan::scatter;
use crate::scenery::stage::Layer;

const PUFFS: i32 = 9;
const PUFF_TICKS: u32 = 220;
const SPARKS: i32 = 4;
const SPARK_TICKS: u32 = 70;
const EMBER: Color = Color::hex(0xff7a28);
const ASH: Color = Color::hex(0x8c8498);
/// Where a puff has drifted to when it is gone.
const PLUME: Vec3 = vec3(34, 135, -14);

/// The fire is fierce at first, and then settles.
pub fn smoulder(frame: Frame<'_>, foot: Vec3, age_ticks: Fx, rng: &mut Rng, picture: &mut Picture) {
    let stage = frame.stage;
    let caught = age_ticks.progress(Fx::ZERO, fx(60));
    let heat = caught * (Fx::lit("0.6") + age_ticks.progress(fx(900), Fx::ZERO) * 2 / 5);
    let flicker = frame.pulse(rng.int(37..=61).into());
    stage.glow(foot.at_height(fx(10)), fx(46) + flicker * 8, EMBER.faded(heat * 3 / 4), picture);

    let life_of = |index: i32, count: i32, ticks: u32| {
        let time = Fx::ratio((stage.now().0 % ticks).into(), ticks.into());
        (time + fx(index) / count + foot.x.abs() / 97).fract()
    };
    for puff in 0..PUFFS {
        let life = life_of(puff, PUFFS, PUFF_TICKS);
        let place = foot + scatter(fx(16), rng) + (PLUME * life * life).at_height(PLUME.y * life);
        let Some(seen) = stage.camera.project(place + Vec3::UP * 12) else { continue };
        let thickness = (life * 6).min(Fx::ONE - life) * heat * 2 / 5;
        let color = EMBER.mix(ASH, life.progress(Fx::ZERO, Fx::lit("0.25")));
        picture.set_layer(Layer::Over as i16);
        picture.disc(seen.point, (fx(7) + life * 19) * seen.scale, color.faded(thickness));
    }
    for spark in 0..SPARKS {
        let life = life_of(spark, SPARKS, SPARK_TICKS);
        let place = (foot + scatter(fx(26), rng)).at_height(fx(8) + life * 50);
        if let Some(point) = frame.point(place) {
            picture.disc(
                point,
                Fx::lit("1.6"),
                Color::hex(0xffc860).faded((Fx::ONE - life) * caught),
            );
        }
    }
}

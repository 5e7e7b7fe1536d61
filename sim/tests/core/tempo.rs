use dacapo_sim::{Beat, Fx, Seconds, Tempo, TempoError, TempoMap, Tick, fx};
use proptest::prelude::*;

#[test]
fn no_error_adds_up_over_two_hours_of_changes() {
    let mut map = TempoMap::default();
    for beat in 0..18_000 {
        let micros = if beat % 2 == 0 { 333_333 } else { 466_667 };
        map.change(Beat::whole(beat), Tempo::from_micros_per_beat(micros).unwrap()).unwrap();
    }
    assert_eq!(map.seconds_at(Beat::whole(18_000)), Seconds::whole(7200));
    assert_eq!(map.tick_at(Beat::whole(18_000)), Tick(432_000));
}

#[test]
fn a_tempo_that_makes_no_sense_is_refused() {
    assert_eq!(Tempo::from_micros_per_beat(0), Err(TempoError::OutOfRange));
    assert_eq!([Fx::ZERO, fx(-120)].map(Tempo::from_bpm), [Err(TempoError::OutOfRange); 2]);
    assert_eq!(
        TempoMap::default().change(Beat::whole(-1), Tempo::MODERATE),
        Err(TempoError::OutOfOrder)
    );
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn beats_and_seconds_convert_both_ways(
        changes in prop::collection::vec((1..40, 30..400), 0..8),
        thousandths in -8000..400_000_i64,
    ) {
        let mut map = TempoMap::default();
        let mut from = 0;
        for (beats, bpm) in changes {
            from += beats;
            map.change(Beat::whole(from), Tempo::from_bpm(fx(bpm)).unwrap()).unwrap();
        }
        let beat = Beat(Fx::ratio(thousandths, 1000));
        prop_assert!((map.beat_at(map.seconds_at(beat)) - beat).0.abs() <= Fx::EPSILON * 8);
    }
}

use std::f64::consts::TAU;
use std::path::PathBuf;

use dacapo_media::{Recording, listen};
use dacapo_sim::host::Band;

use crate::signal::{real, wav};

#[test]
fn the_tempo_and_the_onsets_of_each_band_are_heard_at_any_rate() {
    const BEAT_S: f64 = 60.0 / 132.0;
    let hit = |t: f64, hz: f64| {
        let age = t.rem_euclid(BEAT_S);
        (TAU * hz * age).sin() * (-age * 25.0).exp() * (age * 400.0).min(1.0) / 3.0
    };
    for rate in [22_050, 44_100, 96_000] {
        let file = wav(rate, 20.0, |t| hit(t - 0.2, 70.0) + hit(t - 0.2 - BEAT_S / 2.0, 6000.0));
        let heard = listen(&Recording::decode(&file).unwrap());
        assert!((real(heard.tempo.bpm()) - 132.0).abs() < 0.2, "{:?}", heard.tempo.bpm());
        for (band, first_s) in [(Band::Low, 0.2), (Band::High, 0.2 + BEAT_S / 2.0)] {
            let is_heard = |beat: &i32| {
                let due_s = first_s + f64::from(*beat) * BEAT_S;
                heard
                    .onsets
                    .iter()
                    .any(|it| it.band == band && (real(it.at.0) - due_s).abs() < 0.025)
            };
            assert_eq!((1..40).filter(is_heard).count(), 39, "{band:?} at {rate} Hz");
        }
    }
}

#[test]
fn silence_and_numbers_that_are_none_have_no_onsets() {
    for value in [0.0, f64::NAN, f64::INFINITY] {
        assert_eq!(listen(&Recording::decode(&wav(8000, 2.0, |_| value)).unwrap()).onsets, []);
    }
}

#[test]
#[ignore = "needs the folder of public test files, named by DACAPO_TEST_DATA"]
fn every_public_recording_decodes_as_an_independent_reader_has_it() {
    let folder = PathBuf::from(std::env::var_os("DACAPO_TEST_DATA").unwrap()).join("audio");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 10);
    for row in table.lines().skip(1) {
        let [name, container, _, numbers @ ..] = &row.split('\t').collect::<Vec<_>>()[..] else {
            panic!()
        };
        let expected: Vec<f64> = numbers.iter().map(|number| number.parse().unwrap()).collect();
        let file = std::fs::read(folder.join(name)).unwrap();
        let found = Recording::decode(&file).unwrap_or_else(|error| panic!("{name}: {error}"));
        let sizes = || found.samples().iter().map(|&sample| f64::from(sample).abs());
        let rms = (sizes().map(|size| size * size).sum::<f64>() / sizes().len() as f64).sqrt();

        assert_eq!([found.rate().into(), found.channels() as f64], expected[..2], "{name}");
        // Decoders pad an MP3 differently, by up to two of its frames.
        let (padding, share) = if *container == "MP3" { (2304.0, 0.01) } else { (0.0, 1e-4) };
        assert!(
            (found.frames() as f64 - expected[2]).abs() <= padding,
            "{name}: {}",
            found.frames()
        );
        for (found, expected) in [(rms, expected[3]), (sizes().fold(0.0, f64::max), expected[4])] {
            assert!(
                (found - expected).abs() <= 1e-6 + expected * share,
                "{name}: {found}, {expected}"
            );
        }
    }
}

#[test]
fn a_file_that_is_cut_short_gives_what_it_holds_and_says_what_is_lost() {
    let file = wav(8000, 5.0, f64::sin);
    assert_eq!(Recording::decode(&file).unwrap().lost_frames(), 0);
    let cut = Recording::decode(&file[..file.len() / 2]).unwrap();
    assert!(cut.frames() > 18_000 && cut.frames() as u64 + cut.lost_frames() == 40_000);
}

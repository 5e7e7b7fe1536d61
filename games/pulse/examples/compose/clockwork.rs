//! Clockwork: a music-box waltz in D minor, wound tighter each time round.

use crate::notation::{BLOCK, HAT, KICK, Piece, RIDE, SNARE, STICK};

const OPENING: &str = "
    d5:4 f5:2 e5:2 d5:2 a5:2 | c#5:4 e5:4 a4:4 | e5:4 g5:2 f5:2 e5:2 bb5:2 | a5:4 f5:4 d5:4 |
    bb5:4 a5:2 g5:2 d5:2 g5:2 | a5:4 g5:2 f5:2 d5:2 f5:2 |";
const QUESTION: &str = "e5:2 g#5:2 b5:2 g#5:2 e5:2 d5:2 | c#5:4 a4:4 -:4 |";
const ANSWER: &str = "e5:2 g5:2 f5:2 e5:2 a4:2 c#5:2 | d5:8 -:4 |";
const TRIO: &str = "
    a5:8 c6:4 | g5:8 e5:4 | f5:6 g5:2 a5:4 | e5:8 c5:4 |
    d5:4 f5:4 bb5:4 | a5:6 g5:2 f5:4 | g5:4 bb5:4 d6:4 | c#6:8 a5:4 |";
const WALTZ_CHORDS: &str = "Dm A A Dm Gm Dm E A Dm A A Dm Gm Dm A Dm";
const TRIO_CHORDS: &str = "F C Dm Am Bb F Gm A";
const OOM: &str = "0 . . . . . - - - - - -";
const PAH_PAH: &str = "- - - - 123 . - - 123 . - -";
const HELD: &str = "012 . . . . . . . . . . .";

pub fn compose() -> Piece {
    let mut piece = Piece::new(144, 3);
    let music_box = piece.player(0, 10, 104, 64, 90);
    let flute = piece.player(1, 73, 100, 52, 80);
    let marimba = piece.player(2, 12, 70, 92, 50);
    let plucks = piece.player(3, 45, 72, 36, 60);
    let strings = piece.player(4, 48, 64, 76, 100);
    let bass = piece.player(5, 32, 104, 64, 10).up(-2);
    let waltz = [OPENING, QUESTION, OPENING, ANSWER].join(" ");

    piece.section("Dm Dm A A");
    piece.figure(marimba, "3 . 2 . 4 . 2 . 5 . 2 .");
    piece.figure(bass, OOM);
    piece.drums(&[(BLOCK, "x...o...o...")]);

    piece.section(WALTZ_CHORDS);
    piece.tune(music_box, &waltz);
    piece.figure(plucks, PAH_PAH);
    piece.figure(bass, OOM);
    piece.drums(&[(KICK, "x..........."), (STICK, "....x...x..."), (HAT, "..o.")]);

    for bpm in [150, 156] {
        piece.section(TRIO_CHORDS);
        piece.tempo(bpm);
        piece.tune(flute, TRIO);
        piece.figure(strings, HELD);
        piece.figure(marimba, "0 . 2 . 3 . 4 . 3 . 2 .");
        piece.figure(bass, "0 . . . . . . . 2 . . .");
        piece.drums(&[(KICK, "X.........o."), (RIDE, "x...x.o.x...")]);
        piece.crash();
    }
    piece.tune(music_box, TRIO);
    piece.fill(&[(SNARE, "o.o.ooxxxxXX")]);

    piece.section(WALTZ_CHORDS);
    piece.tempo(168);
    piece.tune(music_box, &waltz);
    piece.tune(flute, &waltz);
    piece.figure(strings, HELD);
    piece.figure(plucks, PAH_PAH);
    piece.figure(marimba, "3 2 0 2 3 2 4 2 3 2 5 2");
    piece.figure(bass, "0 . . . 2 . - - 3 . - -");
    piece.drums(&[(KICK, "X.........x."), (SNARE, "....x...x..."), (HAT, "x.o.")]);
    piece.crash();

    for (bpm, chords, tune) in [
        (150, "Gm Dm", "bb5:4 a5:2 g5:2 d5:2 g5:2 | a5:4 g5:2 f5:2 d5:2 f5:2 |"),
        (124, "A", "e5:2 g5:2 f5:2 e5:2 a4:2 c#5:2 |"),
        (96, "Dm", "d5:12 |"),
    ] {
        piece.section(chords);
        piece.tempo(bpm);
        piece.tune(music_box, tune);
        piece.figure(strings, HELD);
        piece.figure(bass, OOM);
    }
    piece
}

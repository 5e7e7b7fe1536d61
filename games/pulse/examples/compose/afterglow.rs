//! Afterglow: a night drive in A minor.

use crate::notation::{CLAP, HAT, HIGH_TOM, KICK, LOW_TOM, OPEN_HAT, Piece, SNARE};

const VERSE: &str = "
    e5:3 e5:3 d5:2 c5:4 a4:4 | c5:3 c5:3 d5:2 c5:2 a4:6 |
    g4:2 c5:2 e5:2 g5:4 e5:2 d5:2 c5:2 | d5:6 b4:2 g4:4 -:4 |
    e5:3 e5:3 d5:2 c5:4 e5:4 | a5:3 g5:3 f5:2 e5:2 c5:6 |
    e5:2 g5:2 e5:2 c5:4 d5:2 e5:4 | d5:8 b4:2 c5:2 d5:2 e5:2 |";
const CHORUS: &str = "
    a5:6 g5:2 a5:2 c6:4 a5:2 | b5:6 a5:2 g5:4 d5:4 |
    e5:3 a5:3 b5:2 c6:4 b5:2 a5:2 | g5:6 e5:2 b4:4 e5:2 g5:2 |
    a5:6 g5:2 a5:2 c6:4 a5:2 | d6:6 c6:2 b5:4 g5:4 |
    c6:3 b5:3 g5:2 e5:4 a5:4 | g#5:8 b5:4 e5:4 |";
const CALL: &str = "e5:6 a5:6 b5:4 | c6:12 a5:4 | g5:6 e5:6 c5:4 | d5:16 |";
const BRIDGE: &str = "f5:6 e5:2 d5:8 | e5:6 d5:2 c5:8 | a4:4 c5:4 f5:4 a5:4 | g#5:16 |";
const HELD: &str = "012 . . . . . . . . . . . . . . .";
const RIPPLE: &str = "0 2 3 4 3 2 0 2 3 5 4 3 2 3 4 2";

pub fn compose() -> Piece {
    let mut piece = Piece::new(112, 4);
    let lead = piece.player(0, 81, 104, 64, 70);
    let bell = piece.player(1, 11, 92, 80, 100);
    let keys = piece.player(2, 4, 62, 40, 70);
    let pad = piece.player(3, 89, 66, 84, 100);
    let bass = piece.player(4, 38, 96, 64, 0).up(-2);
    let fill = [(HIGH_TOM, "x.xx...."), (LOW_TOM, "x.xX")];

    piece.section("Am F C G");
    piece.tune(bell, CALL);
    piece.figure(pad, HELD);
    piece.figure(keys, "0 . 2 . 3 . 4 . 3 . 2 . 4 . 3 .");
    piece.drums(&[(KICK, "x.......")]);
    piece.fill(&[(SNARE, "o.o.ooxx")]);

    piece.section("Am F C G Am F C G");
    piece.tune(lead, VERSE);
    piece.figure(pad, HELD);
    piece.figure(keys, "0 . 2 . 3 . 4 . 3 . 2 . 4 . 3 .");
    piece.figure(bass, "0 . 0 . 0 . 0 . 0 . 0 . 0 . 3 .");
    piece.drums(&[(KICK, "X.......X.x....."), (SNARE, "....X..."), (HAT, "x.o.")]);
    piece.crash();
    piece.fill(&fill);

    for is_last in [false, true] {
        piece.section("F G Am Em F G C E");
        piece.tune(lead, CHORUS);
        piece.figure(pad, HELD);
        piece.figure(keys, RIPPLE);
        piece.figure(bass, "0 . 3 0 0 . 3 0 0 . 3 0 0 . 3 2");
        piece.drums(&[(KICK, "X..."), (SNARE, "....X..."), (HAT, "xo.o"), (OPEN_HAT, "..x.")]);
        piece.crash();
        piece.fill(&fill);
        if is_last {
            piece.tune(bell, CHORUS);
            piece.drums(&[(CLAP, "....x...")]);
            break;
        }
        piece.section("Dm Am F E");
        piece.tune(bell, BRIDGE);
        piece.figure(pad, HELD);
        piece.figure(bass, "0 . . . . . . . . . . . 0 . 3 .");
        piece.drums(&[(KICK, "x..............."), (HAT, "o.")]);
        piece.fill(&[(SNARE, "o.o.o.o.ooxxxxXX")]);
    }

    piece.section("Am F C G");
    piece.tune(bell, CALL);
    piece.figure(pad, HELD);
    piece.figure(keys, RIPPLE);
    piece.figure(bass, "0 . 0 . 0 . 0 . 0 . 0 . 0 . 3 .");
    piece.drums(&[(KICK, "X......."), (HAT, "x.o.")]);
    piece.crash();

    piece.section("Am");
    piece.tune(bell, "a5:16 |");
    piece.figure(pad, HELD);
    piece.figure(bass, "0 . . . . . . . . . . . - - - -");
    piece.crash();
    piece
}

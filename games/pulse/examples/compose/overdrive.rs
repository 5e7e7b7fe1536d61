//! Overdrive: a boss fight in E minor.

use crate::notation::{HAT, HIGH_TOM, KICK, LOW_TOM, OPEN_HAT, Piece, RIDE, SNARE};

const VERSE: &str = "
    b4:2 e5:2 e5:2 g5:2 f#5:2 e5:2 d5:2 e5:2 | -:2 b4:2 e5:2 g5:2 b5:4 a5:2 g5:2 |
    g5:3 e5:3 c5:2 e5:2 g5:2 a5:2 g5:2 | f#5:6 d5:2 a4:4 d5:4 |
    b4:2 e5:2 e5:2 g5:2 f#5:2 e5:2 d5:2 e5:2 | -:2 b4:2 e5:2 g5:2 b5:4 d6:2 b5:2 |
    c6:3 b5:3 g5:2 e5:2 g5:2 a5:2 b5:2 | f#5:4 d#5:4 b4:4 -:4 |";
const CHORUS: &str = "
    e5:4 g5:4 c6:6 b5:2 | a5:4 f#5:4 d5:4 a5:4 | b5:6 d6:2 b5:4 g5:4 | g5:2 f#5:2 e5:8 b4:4 |
    e5:4 g5:4 c6:6 d6:2 | d6:4 c6:2 b5:2 a5:4 f#5:4 | b5:12 a5:2 g5:2 | f#5:8 d#5:4 f#5:4 |";
const RIFF: &str = "02 . 0 02 . 0 02 . 0 0 023 . 0 0 02 .";
const GALLOP: &str = "0 . 0 0 0 . 0 0 0 . 0 0 0 . 3 .";
const HELD: &str = "023 . . . . . . . . . . . . . . .";

pub fn compose() -> Piece {
    let mut piece = Piece::new(156, 4);
    let lead = piece.player(0, 80, 108, 64, 55);
    let brass = piece.player(1, 62, 84, 88, 60).up(-1);
    let guitar = piece.player(2, 30, 78, 34, 25).up(-1);
    let organ = piece.player(3, 18, 62, 96, 60);
    let bass = piece.player(4, 34, 100, 64, 0).up(-2);
    let fill = [(SNARE, "xx.x............"), (HIGH_TOM, "xxx....."), (LOW_TOM, "xxXX")];

    piece.section("Em Em C D");
    piece.figure(guitar, RIFF);
    piece.figure(bass, "0 . . 0 . . 0 . . . 0 . . . 0 .");
    piece.drums(&[(KICK, "X..x..x...x...x."), (HAT, "x...")]);
    piece.fill(&fill);

    for is_last in [false, true] {
        piece.section("Em Em C D Em Em C B");
        piece.tune(lead, VERSE);
        piece.figure(guitar, RIFF);
        piece.figure(bass, GALLOP);
        piece.drums(&[(KICK, "X..x..x.X.x....."), (SNARE, "....X..."), (HAT, "x.o.")]);
        piece.crash();
        piece.fill(&fill);

        piece.section("C D G Em C D B B");
        piece.tune(lead, CHORUS);
        piece.tune(brass, CHORUS);
        piece.figure(guitar, "023 . . . . . 023 . . . . . 023 . . .");
        piece.figure(organ, "3 2 4 2 5 2 4 2 3 2 4 2 5 2 4 2");
        piece.figure(bass, "0 . 0 . 3 . 0 . 0 . 0 . 3 . 2 .");
        piece.drums(&[(KICK, "X.x...x."), (SNARE, "....X..."), (RIDE, "x.")]);
        piece.crash();
        piece.fill(&fill);
        if is_last {
            break;
        }

        piece.section("Am Em C B");
        piece.tune(brass, "a5:12 c6:4 | b5:12 g5:4 | e5:8 g5:8 | f#5:16 |");
        piece.figure(organ, HELD);
        piece.figure(bass, "0 . . . . . . . . . 0 . . . . .");
        piece.drums(&[(KICK, "X.........x....."), (SNARE, "........X......."), (RIDE, "x...")]);
        piece.crash();

        piece.section("Am Em C B Am Em C B");
        piece.figure(lead.up(1), "0 1 2 3 2 1 2 3 4 3 2 3 4 5 4 2");
        piece.figure(guitar, HELD);
        piece.figure(bass, GALLOP);
        piece.drums(&[(KICK, "X..."), (SNARE, "....X..."), (HAT, "x..o"), (OPEN_HAT, "..x.")]);
        piece.crash();
        piece.fill(&fill);
    }

    piece.section("Em");
    piece.tune(lead, "e5:16 |");
    piece.figure(guitar, HELD);
    piece.figure(bass, "0 . . . . . . . . . . . . . . .");
    piece.drums(&[(KICK, "X...............")]);
    piece.crash();
    piece
}

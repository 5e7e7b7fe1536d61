use dacapo_replay::{Driver, InputLog, RandomInput, Turn};
use dacapo_sim::{Button, Edit, Game, Input, Tick};
use proptest::prelude::*;

use crate::start;
use crate::walk::Walk;

fn turns(text: &str) -> Vec<Turn> {
    InputLog::parse(text.as_bytes(), &Walk::ABOUT, None).unwrap().0.into_iter().collect()
}

#[test]
fn a_row_holds_until_the_players_next_and_a_log_ends_after_its_last() {
    let held: Vec<_> = turns("1 1 Right\n3 1 -\n").iter().map(|turn| turn.inputs[0]).collect();
    assert_eq!(held, [Input::IDLE, Button::Right.into(), Button::Right.into(), Input::IDLE]);
    assert_eq!(turns("0 1 a\n120 END").len(), 120);
    assert_eq!(turns("# nothing\n").len(), 0);
}

#[test]
fn each_mistake_is_named_with_its_place() {
    let log =
        "5 1 rihgt\n5 3 a\n6 1 stick=200,0\n7 1 a\n7 1 b\n2 1 a\n8 1\n9 1 pointer=1\n9 end\n10 1 a";
    let errors = InputLog::parse(log.as_bytes(), &Walk::ABOUT, None).unwrap_err();
    let places: Vec<_> = errors.iter().map(|error| (error.line, error.column)).collect();
    assert_eq!(
        places,
        [(1, 5), (2, 3), (3, 11), (5, 3), (6, 1), (7, 4), (8, 13), (10, 1)],
        "{errors:#?}"
    );
    assert!(errors[0].message.ends_with("did you mean `right`?"));
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn a_log_reads_back_with_its_setup_and_every_turn(seed in any::<u64>(), ticks in 0..200_u32) {
        let model = start(seed, &[("pace", "4")]);
        let run = model.restart(model.setup().clone().with_players(2)).unwrap();
        let mut log = InputLog::new(Some(&Walk::ABOUT), run.setup());
        let mut random = RandomInput::new(seed);
        for tick in 0..ticks {
            let edits = (tick == 9).then(|| Edit { path: "score".into(), value: "4 2".into() });
            log.push(&Turn { edits: edits.into_iter().collect(), ..random.turn(&*run).unwrap().unwrap() });
        }
        let (read, setup) = InputLog::parse(log.to_string().as_bytes(), &Walk::ABOUT, None).unwrap();
        prop_assert_eq!((read.end(), &setup), (Tick(ticks), run.setup()));
        prop_assert!(read.into_iter().eq(log));
    }
}

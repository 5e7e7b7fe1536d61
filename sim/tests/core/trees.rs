//! Trees and their differences stay small, however large a state is.

use std::collections::BTreeMap;

use dacapo_sim::state::{Room, Tree};
use dacapo_sim::{Entities, State, Store};

type Cell = Box<(u8, Vec<u8>)>;

#[derive(State, Default)]
struct Hoard {
    rows: Vec<Vec<Option<Cell>>>,
    named: BTreeMap<u32, Vec<u8>>,
    entities: Entities,
    marks: Store<Vec<u8>>,
    last: [u8; 3],
}

#[test]
fn lists_within_lists_share_one_room_and_leave_some_for_later_fields() {
    let mut hoard =
        Hoard { rows: vec![vec![Some(Box::new((1, vec![2; 900]))); 30]; 30], ..Hoard::default() };
    hoard.named.insert(1, vec![3; 50_000]);
    let entity = hoard.entities.spawn().unwrap();
    hoard.marks.insert(&hoard.entities, entity, vec![4; 50_000]);

    let tree = hoard.inspect_within(&mut Room::new(10_000));
    assert!(!tree.is_whole() && (9000..10_100).contains(&tree.parts()), "{}", tree.parts());
    assert_eq!(tree.get("last"), Some(&[0_u8; 3].inspect()));
    assert!(hoard.inspect().is_whole());
}

#[test]
fn what_a_list_had_no_room_for_is_not_called_absent() {
    let (mut list, within) =
        (vec![0_u8; 100], |list: &Vec<u8>, parts| list.inspect_within(&mut Room::new(parts)));
    let first = within(&list, 20);
    list[3] = 1;
    let paths = |a: &Tree, b: &Tree| a.diff(b).into_iter().map(|it| it.path).collect::<Vec<_>>();
    assert_eq!([paths(&first, &within(&list, 50)), paths(&list.inspect(), &first)], [["[3]"]; 2]);
}

#[test]
fn a_brief_account_counts_what_it_leaves_out() {
    let (fields, omitted) = vec![1_u8; 5000].inspect().diff_briefly(&vec![2_u8; 5000].inspect());
    assert_eq!((fields.len(), omitted), (100, 4900));

    let texts = |letter: &str| vec![letter.repeat(9000); 500].inspect();
    let (fields, omitted) = texts("a").diff_briefly(&texts("b"));
    assert!(fields.len() == 20 && omitted == 480 && fields[0].a.ends_with('…'), "{}", fields.len());
}

//! What hashes take from slotmap, which promises none of it. Run these before its version is moved.

use slotmap::{DefaultKey, Key, KeyData, SecondaryMap};

/// The key of a version and a slot.
fn key((version, slot): (u64, u64)) -> DefaultKey {
    KeyData::from_ffi(version << 32 | slot).into()
}

fn parts(key: DefaultKey) -> (u64, u64) {
    (key.data().as_ffi() >> 32, key.data().as_ffi() & 0xffff_ffff)
}

#[test]
fn keys_are_made_from_their_bits_and_sort_by_slot_and_then_by_version() {
    let sorted = [(1, 1), (9, 1), (1, 2)];
    assert!(sorted.map(key).is_sorted() && sorted.map(key).map(parts) == sorted);
}

#[test]
fn a_map_is_visited_by_slot_and_a_vacant_slot_takes_an_older_version() {
    let mut map: SecondaryMap<_, _> =
        [(1, 4), (9, 2), (3, 1)].map(|it| (key(it), ())).into_iter().collect();
    map.remove(key((9, 2)));
    map.insert(key((5, 2)), ());
    assert_eq!(map.keys().map(parts).collect::<Vec<_>>(), [(3, 1), (5, 2), (1, 4)]);
}

//! What hashes take from slotmap, which promises none of it. Run these before its version is moved.

use serde_json::json;
use slotmap::{DefaultKey, Key, KeyData, SlotMap};

/// A key's version and slot.
fn parts(key: DefaultKey) -> (u64, u64) {
    (key.data().as_ffi() >> 32, key.data().as_ffi() & 0xffff_ffff)
}

/// Four are inserted, the second and the third removed, and one more inserted.
fn used() -> SlotMap<DefaultKey, u8> {
    let mut map = SlotMap::new();
    let keys = [1, 2, 3, 4].map(|value| map.insert(value));
    map.remove(keys[1]);
    map.remove(keys[2]);
    map.insert(5);
    map
}

#[test]
fn slots_count_from_1_are_visited_in_order_and_the_last_freed_is_used_first() {
    let mut map = used();
    assert_eq!(map.keys().map(parts).collect::<Vec<_>>(), [(1, 1), (3, 3), (1, 4)]);
    assert_eq!([6, 7].map(|value| parts(map.insert(value))), [(3, 2), (1, 5)]);
}

#[test]
fn keys_are_made_from_their_bits_and_sort_by_slot_and_then_by_version() {
    let key =
        |(version, slot): (u64, u64)| DefaultKey::from(KeyData::from_ffi(version << 32 | slot));
    let sorted = [(1, 1), (9, 1), (1, 2)];
    assert!(sorted.map(key).is_sorted() && sorted.map(key).map(parts) == sorted);
}

#[test]
fn a_map_is_stored_as_a_value_and_a_version_for_each_slot() {
    let slot = |value: Option<u8>, version: u32| json!({ "value": value, "version": version });
    let stored =
        json!([slot(None, 0), slot(Some(1), 1), slot(None, 2), slot(Some(5), 3), slot(Some(4), 1)]);
    assert_eq!(serde_json::to_value(used()).unwrap(), stored);

    let as_pairs = json!([[null, 0], [7, 5]]);
    let map: SlotMap<DefaultKey, u8> = serde_json::from_value(as_pairs).unwrap();
    assert_eq!(
        map.iter().map(|(key, &value)| (parts(key), value)).collect::<Vec<_>>(),
        [((5, 1), 7)]
    );
}

use std::cell::Cell;
use std::collections::HashMap;

use dacapo_sim::State;

#[derive(State)]
struct Float(f32);

#[derive(State)]
struct Index(usize);

#[derive(State)]
struct Unordered(HashMap<u8, u8>);

#[derive(State)]
struct Hidden(Cell<u8>);

#[derive(State)]
struct Skipped(#[state(skip)] u8);

fn main() {}

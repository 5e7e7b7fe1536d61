//! The parts that every search for a best path shares (the Viterbi algorithm).

/// The place and the value of the highest score, or of the first of several.
pub fn best(scores: impl IntoIterator<Item = f32>) -> (usize, f32) {
    let higher = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    scores.into_iter().enumerate().fold((0, f32::NEG_INFINITY), higher)
}

/// The state at each step of the path that ends in `last`. For each step and state, `origins` has
/// the best state to come from.
pub fn retrace<const STATES: usize>(origins: &[[u8; STATES]], last: usize) -> Vec<usize> {
    let mut path = vec![0; origins.len()];
    let mut state = last;
    for (step, origins) in path.iter_mut().zip(origins).rev() {
        *step = state;
        state = origins[state].into();
    }
    path
}

//! Path finding on a grid.

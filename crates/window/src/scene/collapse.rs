//! The moment of a cave-in: falling rock, and the dust that it raises.

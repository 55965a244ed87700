//! Seeded properties of motion.

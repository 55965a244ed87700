//! The walls module.

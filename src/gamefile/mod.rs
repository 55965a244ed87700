//! The gamefile module.

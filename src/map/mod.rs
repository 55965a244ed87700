//! The map module.

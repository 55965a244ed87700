//! The workbench: `filmation bench`.

mod section;
mod timing;

pub use section::{Section, Target};
pub use timing::Job;

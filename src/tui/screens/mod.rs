pub mod edit;
pub mod explore;
pub mod learn;
pub mod play;
pub mod setup;

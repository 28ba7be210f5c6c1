pub mod edit;
pub mod explore;
pub mod games;
pub mod learn;
pub mod play;
pub mod setup;

mod action;
mod adapt;
mod terminal;
mod theme;
mod worker;

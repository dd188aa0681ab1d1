//! Every rule, in both forms, against a teller who counts in the open.

mod agreement;
pub mod cases;
mod clear;
mod examples;
mod real;
mod tables;
mod teller;
mod validity;

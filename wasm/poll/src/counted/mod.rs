//! Counted polls, which open the totals. See `docs/counted.md`.
//!
//! A ballot depends on no other. The chain holds only a stub of each, so anyone can follow a poll, and check a
//! receipt, without the ballots. A closer checks the ballots against the stubs before sharing.

mod answer;
mod ballot;
mod chain;
mod check;
mod form;
mod logarithm;
mod prove;
mod urn;

pub use chain::CountProgress;
pub(crate) use urn::URN_VERSION;
pub use urn::{Cast, Deposited, Urn};

pub(crate) use answer::{Answer, pair_index};
pub(crate) use chain::{BallotReceipt, Count, CountedFreeze, stub_of};
pub(crate) use form::{Shape, ballots_per_seat, first_ballots_points};
pub(crate) use logarithm::logarithms;

#[cfg(test)]
pub(crate) use {ballot::Ballot, chain::Stub, form::place_values, prove::Witness};

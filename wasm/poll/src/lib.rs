//! The private poll: invitees vote once, in any order, and everyone learns the outcome and nothing else.
//!
//! `docs/protocol.md` is the specification. This crate has no I/O, clock or randomness of its own: callers
//! pass the time and a fresh [`Entropy`]. Nothing here has been audited.

mod batch;
mod chain;
mod closing;
mod counted;
mod encoding;
mod error;
mod evidence;
mod giveaway;
mod host;
mod keys;
mod lanes;
mod layout;
mod link;
mod mailed;
mod manifest;
mod meeting;
mod notice;
mod opening;
mod parameters;
mod poll;
mod portion;
mod proofs;
mod reachable;
mod record;
mod request;
mod rules;
mod size;
mod sort;
mod step;
mod transcript;
mod verify;

#[cfg(test)]
mod tests;

pub use counted::{Cast, CountProgress, Deposited, Urn};
pub use encoding::{Bytes, Hash, PollId, Time};
pub use error::{Error, Place, Refusal, Result};
pub use evidence::{Evidence, Retry};
pub use giveaway::Giveaway;
pub use host::{Accepted, Submission};
pub use keys::{Entropy, Purpose, Secret};
pub use link::{Access, Invitations, Link};
pub use manifest::{
    Closer, CloserKind, Credential, Description, Draft, DraftCloser, DraftSeat, Endorser, Identity, Members,
    Mode, Question, Seat, SeatKind, Terms,
};
pub use meeting::{
    DrawnMotion, Holders, LoggedMotion, Meeting, MeetingAccess, MeetingLink, MeetingLog, MeetingSeat,
    MeetingTerms, MeetingView,
};
pub use notice::Notice;
pub use parameters::{Parameters, Versions, parameters};
pub use poll::{Poll, Progress, State};
pub use portion::Portion;
pub use record::{Parts, Record};
pub use request::Request;
pub use rules::{
    Approval, Basis, Comparison, FindTime, Median, Motion, Outcome, PickOne, Pledges, Ranking, Rule, Scale,
    Score, Sum, TruthTable,
};
pub use step::{Prepared, Vote};

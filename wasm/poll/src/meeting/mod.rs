//! A meeting: one charter, a log that the chair signs, and an ordinary poll for each motion.
//!
//! `docs/meeting-protocol.md` is the specification.

mod charter;
mod link;
mod log;
mod motion;

#[cfg(test)]
mod tests;

pub use charter::{MeetingSeat, MeetingTerms};
pub(crate) use link::VERSION as LINK_VERSION;
pub use link::{MeetingAccess, MeetingLink};
pub use log::{Holders, LoggedMotion, Meeting, MeetingLog, MeetingView};
pub use motion::DrawnMotion;

// None of these is among the labels of polls.
crate::transcript::labels! {
    pub const CHARTER: &str = "meeting-charter";
    pub const CHARTER_HASH: &str = "meeting-charter-hash";
    pub const ENTRY: &str = "meeting-entry";
    pub const HEAD: &str = "meeting-head";
    pub const DELETION: &str = "meeting-deletion";
    pub const LINK_CHECK: &str = "meeting-link-check";
    pub const SLIP: &str = "meeting-slip";
    pub const ORGANISER: &str = "meeting-organiser";
    pub const SEAT: &str = "meeting-seat";
}

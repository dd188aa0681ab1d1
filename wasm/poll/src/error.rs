//! Why something was refused, and where. The codes are stable: they cross wasm and HTTP.

use serde::Serialize;
use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Refusal {
    // Encodings
    #[error("the data is cut short")]
    Truncated,
    #[error("the data is longer than its contents")]
    Oversized,
    #[error("the data is not in the expected format")]
    Malformed,
    #[error("the data is in a format version that this Tacit does not know")]
    UnknownVersion,
    #[error("a point is not a valid ristretto255 encoding")]
    BadPoint,
    #[error("{reason}")]
    BadInput { reason: String },

    // Terms
    #[error("the {field} is empty")]
    EmptyText { field: &'static str },
    #[error("the {field} is longer than {limit} characters")]
    LongText { field: &'static str, limit: usize },
    #[error("the {field} contains a control character")]
    ControlCharacter { field: &'static str },
    #[error("the {field} begins or ends with a space")]
    OuterSpace { field: &'static str },
    #[error("a poll needs from 2 to {limit} seats, and this one has {seats}")]
    SeatCount { seats: usize, limit: usize },
    #[error("a poll needs from 1 to {limit} questions, and this one has {questions}")]
    QuestionCount { questions: usize, limit: usize },
    #[error("“{name}” is on the list twice; add an initial to tell them apart")]
    DuplicateName { name: String },
    #[error("a closer who is the organiser must bear the organiser's name")]
    MisnamedOrganiser,
    #[error("a weight must be a whole number from 1 to {limit}")]
    BadWeight { limit: u32 },
    #[error("the fraction must be above zero and possible to reach, with a denominator of at most {limit}")]
    BadFraction { limit: u32 },
    #[error("the quorum must be from 2 to the number of seats, {seats}")]
    BadQuorum { seats: usize },
    #[error("a poll has at most {limit} closers, and more than half of them must be needed to close it")]
    BadThreshold { limit: usize },
    #[error("a shared link or a mailed seat needs a closer")]
    NeedsCloser,
    #[error("with no closer everyone must vote, so the quorum must be every seat")]
    NeedsEveryone,
    #[error("a poll with a shared or mailed seat may not have a main lane")]
    UnsafeMainLane,
    #[error("a poll with no deadline must be allowed to close early")]
    NeverCloses,
    #[error(
        "this poll is too large for its rule: {seats} seats, where {fits} would fit; use fewer seats or \
             questions, smaller weights, or a counted poll, which reveals the totals"
    )]
    TooLarge { seats: usize, fits: usize },

    // Rules
    #[error("this rule takes from 2 to {limit} {field}s")]
    OptionCount { field: &'static str, limit: usize },
    #[error("“{name}” is offered twice")]
    DuplicateOption { name: String },
    #[error("the {field} must be a whole number from 1 to {most}")]
    OutOfRange { field: &'static str, most: usize },
    #[error("the step must be at least 1, and lead from the first amount exactly to the last")]
    UnevenSteps,
    #[error("slots must be in order, each a day such as 2030-07-02 or a time such as 2030-07-02T16:00Z")]
    BadSlots,
    #[error("a truth table needs an outcome for each number of yes votes from 0 to {seats}")]
    BadTruthTable { seats: usize },
    #[error("this rule is decided from its totals, so it needs a counted poll")]
    NeedsCounting,
    #[error("with more than {limit} choices the totals cannot be hidden; offer fewer, or use a counted poll")]
    TooManyToHide { limit: usize },
    #[error("a counted poll needs a closer, and has no main lane")]
    CountedNeedsCloser,
    #[error("the ballot would hold {points} points, and at most {limit} fit; use fewer questions or options")]
    LongBallot { points: usize, limit: usize },
    #[error(
        "this poll is too large to count: {seats} seats, where {fits} would fit; use fewer seats, questions or options"
    )]
    TooLargeToCount { seats: usize, fits: usize },
    #[error("the totals could add up to 2^40 or more; use smaller weights or amounts")]
    LargeTotals,

    // Keys and proofs
    #[error("the keys do not match the seats and closers")]
    KeysMismatch,
    #[error("a key is the identity element")]
    IdentityKey,
    #[error("a key or a member appears twice")]
    DuplicateKey,
    #[error("the proof of possession of the key does not hold")]
    BadPossession,
    #[error("the member's identity key has not signed this key")]
    BadEndorsement,
    #[error("the signature does not hold")]
    BadSignature,
    #[error("the proof does not hold")]
    BadProof,
    #[error("the tables or proofs are not of the size that this poll needs")]
    WrongShape,
    #[error("the portions do not cover the steps")]
    MissingPortion,

    // Links
    #[error("this link is cut off; copy the whole of it, including everything after the #")]
    LinkCutOff,
    #[error("this link is mistyped or damaged; copy it again from the invitation")]
    LinkDamaged,
    #[error("this is not the poll that the link was made for")]
    OtherManifest,
    #[error("this link or key holds no such place in this poll")]
    NotYours,

    // Voting
    #[error("there is no such seat")]
    UnknownSeat,
    #[error("give one of the offered choices for each question")]
    BadChoice,
    #[error("this seat has already voted, and a vote is final")]
    AlreadyVoted,
    #[error("this seat has stood aside, and that is final")]
    StoodAside,
    #[error("another vote arrived first, so this step must be built again")]
    StaleStep,
    #[error("this step does not follow from this poll's earlier steps")]
    ForeignStep,
    #[error("the signed request is for something else")]
    WrongRequest,
    #[error("the deadline has passed")]
    DeadlinePassed,
    #[error("voting has closed")]
    VotingClosed,
    #[error("this poll was cancelled")]
    Cancelled,
    #[error("a deadline can only be moved later")]
    NotLater,
    #[error("a deadline can be extended at most {limit} times")]
    TooManyExtensions { limit: usize },

    // Counted polls
    #[error("this poll is not counted, and has no ballots")]
    NotCounted,
    #[error("this poll is counted, and takes ballots instead of steps")]
    TakesBallots,
    #[error("this seat already has a ballot of this number or a later one")]
    OldBallot,
    #[error("this ballot's number skips one")]
    SkippedBallot,
    #[error("a seat may vote at most {limit} times in this poll, and its last ballot stands")]
    NoMoreBallots { limit: u8 },
    #[error("this is not the ballot that the chain has here")]
    WrongBallot,
    #[error("the stated sums are not those of the ballots")]
    WrongSums,
    #[error("not every ballot has been checked")]
    UncheckedBallots,

    // Closing
    #[error("the freeze does not match the steps and notices")]
    WrongFreeze,
    #[error("this poll may not close before its deadline")]
    TooEarly,
    #[error("voting has not closed yet")]
    StillOpen,
    #[error("too few have voted, so nothing may be opened")]
    NoQuorum,
    #[error("there is no such closer")]
    UnknownCloser,
    #[error("this closer's share is already in")]
    AlreadyShared,
    #[error("enough shares are already in")]
    EnoughShares,
    #[error("too few closers' shares are in")]
    MissingShares,
    #[error("this poll already has its result")]
    AlreadyDecided,
    #[error("the stated outcome is not what the table opens to")]
    WrongOutcome,
    #[error("this poll was not cancelled")]
    NotCancelled,
    #[error("the record of a cancelled poll must end with the server's seal")]
    MissingSeal,
    #[error("the stated {field} is not what the rest of the record shows")]
    WrongSummary { field: &'static str },

    // Meetings
    #[error("a meeting needs from 2 to {limit} seats, and this one has {seats}")]
    MeetingSize { seats: usize, limit: usize },
    #[error("this is not the meeting that the link was made for")]
    OtherCharter,
    #[error("this takes the chair's link")]
    NotChair,
    #[error("the attendance must list every seat once")]
    BadAttendance,
    #[error("a proxy must be held by someone who is present")]
    AbsentHolder,
    #[error("a motion needs at least two seats present or represented")]
    FewPresent,
    #[error("this poll is already a motion of the meeting")]
    RepeatedMotion,
    #[error("the motion's seats are not those present or represented")]
    WrongSeats,
    #[error("a motion must bear the chair's name, and be the chair's to close at any time")]
    NotChairsMotion,
    #[error("the meeting is adjourned")]
    Adjourned,
    #[error("a meeting holds at most {limit} motions and changes of attendance; adjourn, and start another")]
    LogFull { limit: usize },

    // A server that contradicts itself
    #[error("the server shows a different history from the one it showed before")]
    Fork,
    #[error("the server gave a receipt for a vote that its record leaves out")]
    ReceiptContradicted,
    #[error("the server signed a freeze that its record contradicts")]
    FreezeContradicted,
    #[error("the server accepted a notice that its record leaves out")]
    NoticeContradicted,
    #[error("the receipt is not for this vote")]
    WrongReceipt,
    #[error("this closer has already helped to open this poll at another point, and never does so twice")]
    SecondHead,
}

/// A part of a record. Lists are indexed from zero here, and counted from one for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Manifest,
    Question(usize),
    Seat(usize),
    Closer(usize),
    Step(usize),
    Ballot(usize),
    Notice(usize),
    Freeze,
    Share(usize),
    Result,
    Receipt,
    Request,
    Entry(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Manifest => f.write_str("manifest"),
            Self::Question(index) => write!(f, "question {}", index + 1),
            Self::Seat(index) => write!(f, "seat {}", index + 1),
            Self::Closer(index) => write!(f, "closer {}", index + 1),
            Self::Step(index) => write!(f, "step {}", index + 1),
            Self::Ballot(index) => write!(f, "ballot {}", index + 1),
            Self::Notice(index) => write!(f, "notice {}", index + 1),
            Self::Freeze => f.write_str("freeze"),
            Self::Share(index) => write!(f, "share {}", index + 1),
            Self::Result => f.write_str("result"),
            Self::Receipt => f.write_str("receipt"),
            Self::Request => f.write_str("request"),
            Self::Entry(index) => write!(f, "entry {}", index + 1),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub refusal: Refusal,
    /// From the outermost part inwards.
    pub places: Vec<Place>,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self { refusal, places: Vec::new() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.places.iter().try_for_each(|place| write!(f, "{place}: "))?;
        self.refusal.fmt(f)
    }
}

impl std::error::Error for Error {}

pub(crate) trait At {
    fn at(self, place: Place) -> Self;
}

impl<T> At for Result<T> {
    fn at(self, place: Place) -> Self {
        self.map_err(|mut error| {
            error.places.insert(0, place);
            error
        })
    }
}

pub(crate) fn require(holds: bool, otherwise: Refusal) -> Result<()> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

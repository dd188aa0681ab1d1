//! What a poll asks, of whom, and how it ends: the part of the manifest that people read.

use super::text::{check_line, check_listed_name, check_name, check_required_line};
use crate::{
    encoding::Time,
    error::{At, Place, Refusal, Result, require},
    rules::{Rule, Stake, Tally},
    size,
    sort::first_repeat,
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

const MAX_SEATS: usize = 1000;
const MAX_COUNTED_SEATS: usize = 20_000;
const MAX_QUESTIONS: usize = 50;
const MAX_CLOSERS: usize = 9;
const MAX_WEIGHT: u32 = 1_000_000;
const MAX_TITLE: usize = 300;
const MAX_DESCRIPTION: usize = 5000;

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    pub mode: Mode,
    pub title: String,
    pub description: String,
    /// The organiser's name, or empty.
    pub organiser: String,
    pub questions: Vec<Question>,
    pub seats: Vec<Seat>,
    pub closers: Vec<Closer>,
    /// How many closers it takes.
    pub threshold: u8,
    pub main_lane: bool,
    pub deadline: Option<Time>,
    pub closes_early: bool,
    pub min_turnout: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// Only the outcome is ever opened.
    Hidden,
    /// The totals are opened.
    Counted,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Question {
    /// May be empty when the title is the only question.
    pub text: String,
    pub rule: Rule,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Seat {
    pub name: String,
    pub kind: SeatKind,
    pub weight: u32,
    pub veto: bool,
}

impl Seat {
    pub(crate) fn stake(&self) -> Stake {
        Stake { weight: self.weight, veto: self.veto }
    }
}

/// Who holds the seat's secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum SeatKind {
    /// The member alone.
    Member,
    /// The invitee and the organiser.
    Link,
    /// Anyone with the group's link.
    Shared,
    /// The invitee and the server.
    Mailed,
}

impl SeatKind {
    /// The main lane must not rest on a secret that the server, or anyone in a group chat, may hold.
    pub(crate) fn allows_main_lane(self) -> bool {
        matches!(self, Self::Member | Self::Link)
    }
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Closer {
    pub name: String,
    pub kind: CloserKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum CloserKind {
    Member,
    /// Whoever has the organiser link.
    Organiser,
}

impl Terms {
    pub(crate) fn validate(&self) -> Result<()> {
        check_title(&self.title)?;
        check_line(&self.description.replace(['\n', '\t'], " "), "description", MAX_DESCRIPTION)?;
        self.validate_seats()?;
        check_name(&self.organiser, "organiser's name")?;
        self.validate_questions()?;
        self.validate_closing()?;
        size::of(self).map(drop)
    }

    fn validate_seats(&self) -> Result<()> {
        let (seats, limit) =
            (self.seats.len(), if self.is_counted() { MAX_COUNTED_SEATS } else { MAX_SEATS });
        require((2..=limit).contains(&seats), Refusal::SeatCount { seats, limit })?;
        check_seats(&self.seats)
    }

    fn validate_questions(&self) -> Result<()> {
        let questions = self.questions.len();
        let limit = MAX_QUESTIONS;
        require((1..=limit).contains(&questions), Refusal::QuestionCount { questions, limit })?;
        let check_text = if questions == 1 { check_line } else { check_required_line };
        self.questions.iter().enumerate().try_for_each(|(index, question)| {
            check_text(&question.text, "text", MAX_TITLE)
                .and(self.validate_rule(&question.rule))
                .at(Place::Question(index))
        })
    }

    fn validate_rule(&self, rule: &Rule) -> Result<()> {
        let kind = rule.kind();
        kind.validate(self.seats.len())?;
        if self.is_counted() { Ok(()) } else { kind.hidden().ok_or(Refusal::NeedsCounting)?.validate() }
    }

    fn validate_closing(&self) -> Result<()> {
        let (seats, quorum) = (self.seats.len(), self.min_turnout as usize);
        let (closers, threshold) = (self.closers.len(), usize::from(self.threshold));
        require((2..=seats).contains(&quorum), Refusal::BadQuorum { seats })?;
        let majority = threshold <= closers && (closers == 0 || 2 * threshold > closers);
        require(majority && closers <= MAX_CLOSERS, Refusal::BadThreshold { limit: MAX_CLOSERS })?;
        self.validate_closers_names()?;
        require(!self.is_counted() || (closers > 0 && !self.main_lane), Refusal::CountedNeedsCloser)?;
        let safe_seats = self.seats.iter().all(|seat| seat.kind.allows_main_lane());
        require(!self.main_lane || safe_seats, Refusal::UnsafeMainLane)?;
        require(self.main_lane || closers > 0, Refusal::NeedsCloser)?;
        require(closers > 0 || quorum == seats, Refusal::NeedsEveryone)?;
        require(self.deadline.is_some() || self.closes_early, Refusal::NeverCloses)
    }

    fn validate_closers_names(&self) -> Result<()> {
        self.closers.iter().enumerate().try_for_each(|(index, closer)| {
            let mut namesakes =
                self.closers.iter().enumerate().filter(|(_, other)| other.name == closer.name);
            let is_repeat = namesakes.any(|(at, other)| at < index || other.kind == CloserKind::Organiser);
            let named = match closer.kind {
                CloserKind::Member => check_listed_name(&closer.name, is_repeat),
                CloserKind::Organiser => require(closer.name == self.organiser, Refusal::MisnamedOrganiser),
            };
            named.at(Place::Closer(index))
        })
    }

    pub(crate) fn is_counted(&self) -> bool {
        self.mode == Mode::Counted
    }

    pub(crate) fn stakes(&self) -> Vec<Stake> {
        self.seats.iter().map(Seat::stake).collect()
    }

    /// One for each table, by question. A counted poll has none.
    pub(crate) fn tallies(&self) -> Vec<Box<dyn Tally>> {
        let stakes = self.stakes();
        let hidden = self.questions.iter().filter(|_| !self.is_counted());
        hidden.flat_map(|question| question.rule.tallies(&stakes)).collect()
    }

    /// Points in an entry: `U`, then the main, closing and filler lanes.
    pub(crate) fn entry_width(&self) -> usize {
        let fillers = self.closers.len() - usize::from(self.threshold);
        1 + usize::from(self.main_lane) + usize::from(!self.closers.is_empty()) + fillers
    }
}

pub(crate) fn check_title(title: &str) -> Result<()> {
    check_required_line(title, "title", MAX_TITLE)
}

pub(crate) fn check_seats(seats: &[Seat]) -> Result<()> {
    let repeat = first_repeat(seats.iter().map(|seat| seat.name.as_bytes()).collect());
    for (index, seat) in seats.iter().enumerate() {
        check_listed_name(&seat.name, repeat == Some(index))
            .and(require((1..=MAX_WEIGHT).contains(&seat.weight), Refusal::BadWeight { limit: MAX_WEIGHT }))
            .at(Place::Seat(index))?;
    }
    Ok(())
}

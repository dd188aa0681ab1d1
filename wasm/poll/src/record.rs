//! The record: all that is needed to verify a poll offline.

use crate::{
    counted::stub_of,
    encoding::Bytes,
    error::{At, Place, Refusal, Result, require},
    keys::Entropy,
    poll::{Poll, Progress, State},
    rules::Outcome,
};
use serde::{Deserialize, Serialize};

pub(crate) const FORMAT: &str = "tacit-record-1";

/// Large enough that batching has given all it can.
const CHUNK_CHARACTERS: usize = 1 << 20;

/// What follows the manifest, or a stretch of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Parts {
    /// In a counted poll, the ballots' stubs.
    pub steps: Vec<Bytes>,
    pub notices: Vec<Bytes>,
    #[serde(default)]
    pub freeze: Option<Bytes>,
    pub shares: Vec<Bytes>,
    #[serde(default)]
    pub result: Option<Bytes>,
}

impl Parts {
    pub(crate) fn is_empty(&self) -> bool {
        let lists = [&self.steps, &self.notices, &self.shares];
        lists.iter().all(|list| list.is_empty()) && self.freeze.is_none() && self.result.is_none()
    }
}

/// The record as a file. Its title, state, turnout, outcomes and totals are there to be read, and are checked too.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "PollRecord", missing_as_null))]
pub struct Record {
    pub format: String,
    pub title: String,
    pub state: State,
    pub turnout: usize,
    pub outcomes: Option<Vec<Outcome>>,
    /// Only in a counted poll that was decided.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub totals: Option<Vec<Vec<u64>>>,
    pub manifest: String,
    /// In a counted poll, the ballots themselves.
    pub steps: Vec<String>,
    pub notices: Vec<String>,
    pub freeze: Option<String>,
    pub shares: Vec<String>,
    pub result: Option<String>,
}

impl Record {
    /// `poll` is what `manifest` and `parts` verified to, except that `parts` has ballots in place of stubs.
    pub fn new(poll: &Poll, manifest: Bytes, parts: Parts) -> Self {
        let texts = |list: Vec<Bytes>| list.into_iter().map(String::from).collect();
        let Progress { outcomes, count, .. } = poll.progress();
        Self {
            format: FORMAT.into(),
            title: poll.manifest.terms.title.clone(),
            state: poll.state(),
            turnout: poll.turnout(),
            outcomes,
            totals: count.and_then(|count| count.totals),
            manifest: manifest.into(),
            steps: texts(parts.steps),
            notices: texts(parts.notices),
            freeze: parts.freeze.map(String::from),
            shares: texts(parts.shares),
            result: parts.result.map(String::from),
        }
    }

    pub fn verify(&self, entropy: &Entropy) -> Result<Poll> {
        require(self.format == FORMAT, Refusal::UnknownVersion)?;
        let list = |texts: &[String], place: fn(usize) -> Place| {
            texts.iter().enumerate().map(|(index, text)| text.parse().at(place(index))).collect::<Result<_>>()
        };
        let manifest: Bytes = self.manifest.parse().at(Place::Manifest)?;
        let mut poll = Poll::open(&manifest, None, &Parts::default(), entropy)?;
        let steps = match poll.count {
            Some(_) => {
                poll = self.check_ballots(poll, entropy)?;
                Vec::new()
            }
            None => list(&self.steps, Place::Step)?,
        };
        let parts = Parts {
            steps,
            notices: list(&self.notices, Place::Notice)?,
            freeze: self.freeze.as_deref().map(str::parse).transpose().at(Place::Freeze)?,
            shares: list(&self.shares, Place::Share)?,
            result: self.result.as_deref().map(str::parse).transpose().at(Place::Result)?,
        };
        let poll = poll.verify(&parts, entropy)?;
        let Progress { outcomes, count, .. } = poll.progress();
        require(poll.state() != State::Cancelled || poll.checkpoint.sealed, Refusal::MissingSeal)?;
        require(self.title == poll.manifest.terms.title, Refusal::WrongSummary { field: "title" })?;
        require(self.state == poll.state(), Refusal::WrongSummary { field: "state" })?;
        require(self.turnout == poll.turnout(), Refusal::WrongSummary { field: "turnout" })?;
        require(self.outcomes == outcomes, Refusal::WrongSummary { field: "list of outcomes" })?;
        let totals = count.and_then(|count| count.totals);
        require(self.totals == totals, Refusal::WrongSummary { field: "list of totals" }).map(|()| poll)
    }

    /// Goes through the ballots twice: which of them count is known only once all stubs are in.
    fn check_ballots(&self, mut poll: Poll, entropy: &Entropy) -> Result<Poll> {
        let ballot = |index: usize| self.steps[index].parse::<Bytes>().at(Place::Ballot(index));
        let stubs = (0..self.steps.len()).map(|index| stub_of(&ballot(index)?).at(Place::Ballot(index)));
        poll.link_stubs(&stubs.collect::<Result<Vec<_>>>()?)?;
        let chunk = self.steps.first().map_or(1, |first| CHUNK_CHARACTERS.div_ceil(first.len()));
        for first in (0..self.steps.len()).step_by(chunk) {
            let ballots = (first..self.steps.len().min(first + chunk)).map(ballot);
            poll = poll.check_ballots(&ballots.collect::<Result<Vec<_>>>()?, entropy)?;
        }
        Ok(poll)
    }
}

//! The record: all that is needed to verify a poll offline.

use crate::{
    encoding::Bytes,
    error::{At, Place, Refusal, Result, require},
    keys::Entropy,
    poll::{Poll, State},
};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "tacit-record-1";

/// What follows the manifest, or a stretch of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Parts {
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

/// The record as a file. Its title, state, turnout and outcomes are there to be read, and are checked too.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "PollRecord", missing_as_null))]
pub struct Record {
    pub format: String,
    pub title: String,
    pub state: State,
    pub turnout: usize,
    pub outcomes: Option<Vec<String>>,
    pub manifest: String,
    pub steps: Vec<String>,
    pub notices: Vec<String>,
    pub freeze: Option<String>,
    pub shares: Vec<String>,
    pub result: Option<String>,
}

impl Record {
    /// `poll` is what `manifest` and `parts` verified to.
    pub fn new(poll: &Poll, manifest: Bytes, parts: Parts) -> Self {
        let texts = |list: Vec<Bytes>| list.into_iter().map(String::from).collect();
        Self {
            format: FORMAT.into(),
            title: poll.manifest.terms.title.clone(),
            state: poll.state(),
            turnout: poll.turnout(),
            outcomes: outcome_names(poll),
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
        let parts = Parts {
            steps: list(&self.steps, Place::Step)?,
            notices: list(&self.notices, Place::Notice)?,
            freeze: self.freeze.as_deref().map(str::parse).transpose().at(Place::Freeze)?,
            shares: list(&self.shares, Place::Share)?,
            result: self.result.as_deref().map(str::parse).transpose().at(Place::Result)?,
        };
        let poll = Poll::open(&manifest, None, &parts, entropy)?;
        require(poll.state() != State::Cancelled || poll.checkpoint.sealed, Refusal::MissingSeal)?;
        require(self.title == poll.manifest.terms.title, Refusal::WrongSummary { field: "title" })?;
        require(self.state == poll.state(), Refusal::WrongSummary { field: "state" })?;
        require(self.turnout == poll.turnout(), Refusal::WrongSummary { field: "turnout" })?;
        require(self.outcomes == outcome_names(&poll), Refusal::WrongSummary { field: "list of outcomes" })?;
        Ok(poll)
    }
}

fn outcome_names(poll: &Poll) -> Option<Vec<String>> {
    Some(poll.progress().outcomes?.into_iter().map(String::from).collect())
}

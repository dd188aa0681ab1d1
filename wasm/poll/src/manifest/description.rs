//! The terms, with what follows from them, for showing to people.

use super::{Credential, Manifest, Terms};
use crate::{
    encoding::to_base32,
    error::Result,
    giveaway::{Giveaway, giveaways},
    size,
};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Description {
    pub terms: Terms,
    /// For each question, its choices in order.
    pub choices: Vec<Vec<&'static str>>,
    /// For each question.
    pub giveaways: Vec<Vec<Giveaway>>,
    /// At most how many points the steps will hold.
    pub points: u64,
    /// Absent for a draft, whose keys have not been checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub members: Option<Members>,
}

/// The member behind each key that has one, so that a client can pin identity keys.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Members {
    pub organiser: Option<Identity>,
    pub seats: Vec<Option<Identity>>,
    /// A closer of the organiser kind has none of its own.
    pub closers: Vec<Option<Identity>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Identity {
    /// A UUID, in lower case.
    pub account: String,
    /// In base32.
    pub identity: String,
}

impl Members {
    pub(crate) fn of(manifest: &Manifest) -> Self {
        let list = |credentials: &[Credential]| credentials.iter().map(Identity::of).collect();
        Self {
            organiser: Identity::of(&manifest.organiser),
            seats: list(&manifest.seats),
            closers: list(&manifest.closers),
        }
    }
}

impl Identity {
    pub(crate) fn of(credential: &Credential) -> Option<Self> {
        let member = credential.endorsement()?;
        let mut account = format!("{:032x}", u128::from_be_bytes(member.account));
        for at in [20, 16, 12, 8] {
            account.insert(at, '-');
        }
        Some(Self { account, identity: to_base32(&member.identity) })
    }
}

impl Description {
    /// `terms` must be valid.
    pub(crate) fn of(terms: Terms, members: Option<Members>) -> Result<Self> {
        let tallies = terms.tallies();
        Ok(Self {
            choices: tallies.iter().map(|tally| tally.choices().to_vec()).collect(),
            giveaways: tallies.iter().map(|tally| giveaways(&terms, tally.as_ref())).collect(),
            points: size::record_points(&terms)?,
            terms,
            members,
        })
    }
}

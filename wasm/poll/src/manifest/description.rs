//! The terms, with what follows from them, for showing to people.

use super::{Credential, Manifest, Terms};
use crate::{
    counted::ballots_per_seat,
    encoding::to_base32,
    error::Result,
    giveaway::{Giveaway, giveaways},
    rules::Rule,
    size,
};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub terms: Terms,
    /// For each question, what a voter picks from, in order. Empty where the answer is an amount.
    pub choices: Vec<Vec<String>>,
    /// For each question. Worked out only for hidden questions that pass or fail.
    pub giveaways: Vec<Vec<Giveaway>>,
    /// At most how many points the steps will hold, or one ballot from each seat.
    pub points: u64,
    /// A bound on the work of laying out the tables, in totals visited.
    pub layout_totals: u64,
    /// How often a seat that is not shared may vote.
    pub ballots_per_seat: u8,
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
        let (rules, stakes) = (terms.questions.iter().map(|question| &question.rule), terms.stakes());
        let giveaways_of = |rule: &Rule| match rule {
            Rule::Motion(_) | Rule::NoObjection if !terms.is_counted() => {
                giveaways(&terms, &*rule.tallies(&stakes)[0])
            }
            _ => Vec::new(),
        };
        let size = size::of(&terms)?;
        Ok(Self {
            choices: rules.clone().map(|rule| rule.kind().choices()).collect(),
            giveaways: rules.map(giveaways_of).collect(),
            points: size.points,
            layout_totals: size.totals,
            ballots_per_seat: if terms.is_counted() { ballots_per_seat(&terms) } else { 1 },
            terms,
            members,
        })
    }
}

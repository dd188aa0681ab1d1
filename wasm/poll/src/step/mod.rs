//! A step: one seat's vote, as a new table for each question and one proof.
//!
//! With entry weights `γ` and lane weights `λ` drawn from the transcript, and for each choice `b`:
//! `U_b = Σ γ·U[src]`, `ΔU_b = Σ γ·U' − U_b`, `ΔC_b = Σ γλ·(lane' − lane[src])` and `Y = Σ λ·(lane key)`.
//! The proof shows that for some `b` the seat knows `α` and `ρ` with
//!
//! ```text
//! ΔU_b = ρG        ΔC_b = ρY − α·U_b        h = αG
//! ```
//!
//! where `α·U_b` is dropped if there is no main lane. See "A step" in `docs/protocol.md`.

mod prepare;
mod prove;
mod verify;

pub use prepare::Prepared;
pub use prove::Vote;

pub(crate) use prepare::absorb_choices;

#[cfg(test)]
pub(crate) use prove::Witness;

use crate::{
    encoding::{Canonical, Hash, Point, decompress_all},
    error::Result,
    layout::{Layout, Sources},
    poll::Poll,
    rules::Stake,
    transcript::{Transcript, label},
};
use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{RistrettoPoint, Scalar};

pub(crate) const COMMITMENTS_PER_BRANCH: usize = 3;

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Step {
    /// The head that this step follows.
    pub previous: Hash,
    pub seat: u16,
    /// For each question, its entries end to end.
    pub tables: Vec<Vec<Point>>,
    /// For each question, a branch for each choice.
    pub proofs: Vec<Vec<Branch>>,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Branch {
    /// For the equations in `ΔU`, `ΔC` and `h`.
    pub commitments: [Point; COMMITMENTS_PER_BRANCH],
    pub challenge: Canonical,
    pub rho_response: Canonical,
    pub alpha_response: Canonical,
}

/// The weights that fold one question's table into a single statement.
pub(crate) struct Weights {
    pub entries: Vec<Scalar>,
    pub lanes: Vec<Scalar>,
}

impl Step {
    /// The whole statement, and the weights drawn from it. The previous head fixes the old tables and lane keys.
    pub fn statement(&self, poll: &Poll) -> (Transcript, Vec<Weights>) {
        let transcript = Transcript::new(label::STEP)
            .with("manifest", &poll.manifest_hash())
            .with("head", &self.previous)
            .with("seat", &self.seat)
            .with("key", &poll.manifest.seats[usize::from(self.seat)].key)
            .with("tables", &self.tables);
        let width = poll.manifest.terms.entry_width();
        let mut stream = transcript.clone().stream();
        let weights = self.tables.iter().map(|table| Weights {
            entries: (0..table.len() / width).map(|_| stream.weight()).collect(),
            lanes: std::iter::once(Scalar::ONE).chain((2..width).map(|_| stream.weight())).collect(),
        });
        (transcript, weights.collect())
    }

    /// What the challenges of each question's branches must add up to.
    pub fn challenge(&self, statement: Transcript) -> Scalar {
        let commitments: Vec<_> = self.proofs.iter().flatten().map(|branch| branch.commitments).collect();
        statement.with("commitments", &commitments).scalar()
    }
}

/// The public working state between steps, decoded from a checkpoint.
pub(crate) struct Workbench {
    pub layouts: Vec<Layout>,
    pub lane_keys: Vec<RistrettoPoint>,
    stakes: Vec<Stake>,
}

impl Workbench {
    /// `upcoming` are distinct seats that have not voted, in the order of their steps.
    pub fn new(poll: &Poll, upcoming: &[u16]) -> Result<Self> {
        let stakes = poll.manifest.terms.stakes();
        let mut others: Vec<_> = stakes.iter().copied().map(Some).collect();
        for &seat in poll.checkpoint.voters.iter().chain(upcoming) {
            others[usize::from(seat)] = None;
        }
        let others: Vec<_> = others.into_iter().flatten().collect();
        let upcoming: Vec<_> = upcoming.iter().map(|&seat| stakes[usize::from(seat)]).collect();
        let layouts = (poll.manifest.terms.tallies().into_iter().zip(&poll.checkpoint.tables))
            .map(|(tally, table)| Layout::resume(tally, table.layout.clone(), &upcoming, &others));
        Ok(Self {
            layouts: layouts.collect(),
            lane_keys: decompress_all(&poll.checkpoint.lane_keys)?,
            stakes,
        })
    }

    /// Takes the seat out of the main lane's key and moves every layout on. Returns the seat's key too.
    pub fn advance(&mut self, poll: &Poll, seat: u16) -> Result<(RistrettoPoint, Vec<Sources>)> {
        let key = poll.manifest.seat(seat)?.key.decompress()?;
        if poll.manifest.terms.main_lane {
            self.lane_keys[0] -= key;
        }
        let stake = self.stakes[usize::from(seat)];
        Ok((key, self.layouts.iter_mut().map(|layout| layout.advance(stake)).collect()))
    }
}

//! A ballot, and how its proof is checked.
//!
//! The seat spells its numbers in bits `b` and commits to them as `W = Σ b·H_j + wH`. Weights drawn after that
//! fold all equations on the bits into one quadratic `Q`, and all entries into `U` and `C`, with `V(b)` their
//! values and `Y` their key. The proof shows knowledge of `b`, `w`, `ρ` and `α` with
//!
//! ```text
//! W = Σ b·H_j + wH        Q(b, 1) = 0        U = ρG        C = V(b)·G + ρY        h = αG
//! ```

use super::form::{Form, Voter};
use crate::{
    batch::Batch,
    encoding::{Canonical, Point, decompress_all},
    error::{Refusal, Result, require},
    transcript::{Stream, Transcript, label},
};
use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{RistrettoPoint, Scalar};

pub(super) const PROOF_POINTS: usize = 7;

/// Beside one for each bit.
pub(super) const PROOF_SCALARS: usize = 4;

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Ballot {
    pub seat: u16,
    /// A seat's ballots count from 1.
    pub number: u8,
    /// One entry for each number, end to end.
    pub entries: Vec<Point>,
    /// `W`.
    pub bits: Point,
    /// `A` for the bits; `T_0` and `T_1` for `Q`; then those for `U`, `C` and `h`.
    pub commitments: [Point; PROOF_POINTS - 1],
    pub bit_responses: Vec<Canonical>,
    /// For `w`, for what blinds `T_0` and `T_1`, for `ρ` and for `α`.
    pub responses: [Canonical; PROOF_SCALARS],
}

pub(super) struct Weights {
    pub entries: Vec<Scalar>,
    pub lanes: Vec<Scalar>,
    /// What is left, for the equations on the bits.
    stream: Stream,
    zeros: Vec<Scalar>,
}

impl Weights {
    /// `V(bits)` and `Q(bits, one)`.
    pub fn fold(&mut self, form: &Form, bits: &[Scalar], one: Scalar) -> [Scalar; 2] {
        let [values, zeros] = form.shape.evaluate(bits, one);
        self.zeros.resize_with(zeros.len(), || self.stream.weight());
        [inner_product(&self.entries, &values), inner_product(&self.zeros, &zeros)]
    }
}

pub(super) fn inner_product(left: &[Scalar], right: &[Scalar]) -> Scalar {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// `H`, then `H_j` for each bit. They come from a hash, so nobody knows a relation between them.
pub(super) fn generators(bits: usize) -> Vec<RistrettoPoint> {
    (0..=bits as u32).map(|index| Transcript::new(label::GENERATOR).with("index", &index).point()).collect()
}

impl Ballot {
    /// The whole statement, and the weights drawn from it.
    pub(super) fn statement(&self, form: &Form, key: &Point) -> (Transcript, Weights) {
        let transcript = Transcript::new(label::BALLOT)
            .with("manifest", &form.manifest)
            .with("seat", &self.seat)
            .with("key", key)
            .with("number", &self.number)
            .with("entries", &self.entries)
            .with("bits", &self.bits);
        let mut stream = transcript.clone().stream();
        let entries = (0..form.shape.entries()).map(|_| stream.weight()).collect();
        let lanes =
            std::iter::once(Scalar::ONE).chain(form.lane_keys[1..].iter().map(|_| stream.weight())).collect();
        (transcript, Weights { entries, lanes, stream, zeros: Vec::new() })
    }

    pub(super) fn challenge(&self, statement: Transcript) -> Scalar {
        statement.with("commitments", &self.commitments).scalar()
    }
}

/// Checks any number of one poll's ballots, with one term in the batch for each point that they share.
pub(super) struct Checker<'a> {
    form: &'a Form,
    bits: usize,
    generators: usize,
    lane_keys: usize,
}

impl<'a> Checker<'a> {
    pub fn new(form: &'a Form, batch: &mut Batch) -> Result<Self> {
        let bits = form.shape.bits();
        let lane_keys = batch.insert(&decompress_all(&form.lane_keys)?);
        Ok(Self { form, bits, generators: batch.insert(&generators(bits)), lane_keys })
    }

    /// Returns the ballot's entries.
    pub fn queue(&self, ballot: &Ballot, voter: &Voter, batch: &mut Batch) -> Result<Vec<RistrettoPoint>> {
        let Self { form, generators, .. } = *self;
        let width = form.shape.width as usize;
        let fits =
            ballot.entries.len() == form.shape.entries() * width && ballot.bit_responses.len() == self.bits;
        require(fits, Refusal::WrongShape)?;
        let (entries, commitments) = (decompress_all(&ballot.entries)?, decompress_all(&ballot.commitments)?);
        let (committed_bits, key) = (ballot.bits.decompress()?, voter.key.decompress()?);

        let (statement, mut weights) = ballot.statement(form, &voter.key);
        let c = ballot.challenge(statement);
        let z: Vec<_> = ballot.bit_responses.iter().map(|response| response.0).collect();
        let [z_w, z_tau, z_rho, z_alpha] = ballot.responses.map(|response| response.0);
        let [value, quadratic] = weights.fold(form, &z, c);

        // The verifier's own weight for each of the five equations.
        let [for_bits, for_q, for_u, for_c, for_key] = [(); 5].map(|()| batch.weight());
        for (factor, point) in
            [for_bits, for_q, for_q * c, for_u, for_c, for_key].into_iter().zip(commitments)
        {
            batch.add(factor, point);
        }
        batch.add(for_bits * c, committed_bits);
        batch.add(for_key * c, key);
        batch.add_base(-(for_q * quadratic + for_u * z_rho + for_c * value + for_key * z_alpha));
        batch.add_at(generators, -(for_bits * z_w + for_q * z_tau));
        for (index, response) in (generators + 1..).zip(&z) {
            batch.add_at(index, -(for_bits * response));
        }
        let mut factors = vec![for_u * c];
        for (index, lambda) in (self.lane_keys..).zip(&weights.lanes) {
            batch.add_at(index, -(for_c * z_rho * lambda));
            factors.push(for_c * c * lambda);
        }
        for (entry, gamma) in entries.chunks(width).zip(&weights.entries) {
            entry.iter().zip(&factors).for_each(|(&point, factor)| batch.add(gamma * factor, point));
        }
        batch.end_part(Refusal::BadProof).map(|()| entries)
    }
}

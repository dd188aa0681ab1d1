//! Many equations checked in one multi-scalar multiplication.
//!
//! Each equation has the form `Σ scalar·point = 0` and is multiplied by a random weight of the verifier's
//! own. Equations that use the same point share one term. Everything here is public, so time may vary.

use crate::{
    error::{Refusal, Result, require},
    keys::Entropy,
    transcript::{Stream, Transcript, label},
};
use curve25519_dalek::{
    RistrettoPoint, Scalar,
    constants::RISTRETTO_BASEPOINT_POINT,
    traits::{IsIdentity, VartimeMultiscalarMul},
};

pub(crate) struct Batch {
    points: Vec<RistrettoPoint>,
    scalars: Vec<Scalar>,
    base_scalar: Scalar,
    /// Terms before this one have a zero scalar.
    first_used: usize,
    weights: Stream,
    singly: bool,
}

impl Batch {
    /// Runs `checks` and releases its value only if every equation holds. If one does not, it runs them again
    /// singly, so that the error names the part.
    pub fn verify<T>(entropy: &Entropy, checks: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let mut batch = Self::new(entropy, false);
        // Even an error waits for the batch: a part that is altered also breaks whatever refers to it later.
        let verdict = checks(&mut batch);
        if batch.drain() {
            return verdict;
        }
        drop(batch);
        checks(&mut Self::new(entropy, true))?;
        Err(Refusal::BadProof.into())
    }

    fn new(entropy: &Entropy, singly: bool) -> Self {
        Self {
            points: Vec::new(),
            scalars: Vec::new(),
            base_scalar: Scalar::ZERO,
            first_used: usize::MAX,
            weights: Transcript::new(label::BATCH).bytes("entropy", &entropy.0).stream(),
            singly,
        }
    }

    pub fn weight(&mut self) -> Scalar {
        self.weights.weight()
    }

    pub fn reserve(&mut self, terms: usize) {
        self.points.reserve(terms);
        self.scalars.reserve(terms);
    }

    /// Makes terms for points that several equations use, and returns the index of the first.
    pub fn insert(&mut self, points: &[RistrettoPoint]) -> usize {
        let first = self.points.len();
        self.points.extend_from_slice(points);
        self.scalars.resize(self.points.len(), Scalar::ZERO);
        first
    }

    pub fn add_at(&mut self, index: usize, scalar: Scalar) {
        let term = &mut self.scalars[index];
        *term = if is_zero(term) { scalar } else { *term + scalar };
        self.first_used = self.first_used.min(index);
    }

    pub fn add(&mut self, scalar: Scalar, point: RistrettoPoint) {
        let index = self.insert(&[point]);
        self.add_at(index, scalar);
    }

    pub fn add_base(&mut self, scalar: Scalar) {
        self.base_scalar += scalar;
    }

    /// Ends one signature or proof, and says how to refuse it should it be the one at fault.
    pub fn end_part(&mut self, otherwise: Refusal) -> Result<()> {
        require(!self.singly || self.drain(), otherwise)
    }

    fn drain(&mut self) -> bool {
        let first = std::mem::replace(&mut self.first_used, usize::MAX).min(self.points.len());
        let used: Vec<_> = (first..self.points.len()).filter(|&at| !is_zero(&self.scalars[at])).collect();
        let sum = RistrettoPoint::vartime_multiscalar_mul(
            used.iter().map(|&at| &self.scalars[at]).chain([&self.base_scalar]),
            used.iter().map(|&at| &self.points[at]).chain([&RISTRETTO_BASEPOINT_POINT]),
        );
        self.scalars[first..].fill(Scalar::ZERO);
        self.base_scalar = Scalar::ZERO;
        sum.is_identity()
    }
}

/// Quicker than `==`, which takes constant time.
fn is_zero(scalar: &Scalar) -> bool {
    scalar.as_bytes() == &[0; 32]
}

//! Schnorr signatures and Chaum-Pedersen proofs of decryption.

use crate::{
    batch::Batch,
    encoding::{Canonical, Hash, Point, compress_all},
    error::{Refusal, Result, require},
    keys::{Entropy, KeyPair},
    transcript::Transcript,
};
use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{RistrettoPoint, Scalar};

/// Shows knowledge of `x` with `X = xG`, for a statement. Holds if `zG = R + cX`.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Signature {
    pub commitment: Point,
    pub response: Canonical,
}

impl Signature {
    pub fn new(statement: Transcript, key: &KeyPair, entropy: &Entropy) -> Self {
        let nonce = key.nonces(statement.clone(), entropy).scalar();
        let commitment = Point::from(&RistrettoPoint::mul_base(&nonce));
        let challenge = Self::challenge(statement, &key.public, &commitment);
        Self { commitment, response: Canonical(*nonce + challenge * *key.secret) }
    }

    pub fn queue(&self, statement: Transcript, key: &Point, batch: &mut Batch) -> Result<()> {
        let (commitment, key_point) = (self.commitment.decompress()?, key.decompress()?);
        let weight = batch.weight();
        batch.add_base(-weight * self.response.0);
        batch.add(weight, commitment);
        batch.add(weight * Self::challenge(statement, key, &self.commitment), key_point);
        Ok(())
    }

    pub fn challenge(statement: Transcript, key: &Point, commitment: &Point) -> Scalar {
        statement.with("key", key).with("commitment", commitment).scalar()
    }
}

/// Something said about one poll, which is signed under its own label.
pub(crate) trait Statement: BorshSerialize + Sized {
    fn label(&self) -> &'static str;

    fn transcript(&self, manifest: &Hash) -> Transcript {
        Transcript::new(self.label()).with("manifest", manifest).with("statement", self)
    }
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Signed<T> {
    pub statement: T,
    pub signature: Signature,
}

impl<T: Statement> Signed<T> {
    pub fn new(statement: T, manifest: &Hash, key: &KeyPair, entropy: &Entropy) -> Self {
        Self { signature: Signature::new(statement.transcript(manifest), key, entropy), statement }
    }

    pub fn queue(&self, manifest: &Hash, key: &Point, batch: &mut Batch) -> Result<()> {
        self.signature.queue(self.statement.transcript(manifest), key, batch)?;
        batch.end_part(Refusal::BadSignature)
    }
}

/// `D_q = x·U_q` for each question `q`, with a proof that `x` is the secret of `X`.
/// Holds if `zG = R + cX` and every `z·U_q = R_q + c·D_q`.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Decryption {
    pub points: Vec<Point>,
    pub commitments: Vec<Point>,
    pub signature: Signature,
}

impl Decryption {
    /// `bases` must come from a record that was verified in full.
    pub fn new(context: Transcript, bases: &[RistrettoPoint], key: &KeyPair, entropy: &Entropy) -> Self {
        let multiply = |scalar: &Scalar| bases.iter().map(|base| Point::from(&(base * scalar))).collect();
        let context = context.with("bases", &compress_all(bases));
        let nonce = key.nonces(context.clone(), entropy).scalar();
        let (points, commitments): (Vec<_>, Vec<_>) = (multiply(&key.secret), multiply(&nonce));
        let commitment = Point::from(&RistrettoPoint::mul_base(&nonce));
        let statement = Self::statement(context, &points, &commitments);
        let response = *nonce + Signature::challenge(statement, &key.public, &commitment) * *key.secret;
        Self { points, commitments, signature: Signature { commitment, response: Canonical(response) } }
    }

    pub fn queue(
        &self,
        context: Transcript,
        bases: &[RistrettoPoint],
        key: &Point,
        batch: &mut Batch,
    ) -> Result<()> {
        require(
            self.points.len() == bases.len() && self.commitments.len() == bases.len(),
            Refusal::WrongShape,
        )?;
        let context = context.with("bases", &compress_all(bases));
        let statement = Self::statement(context, &self.points, &self.commitments);
        let challenge = Signature::challenge(statement.clone(), key, &self.signature.commitment);
        self.signature.queue(statement, key, batch)?;
        for ((base, point), commitment) in bases.iter().zip(&self.points).zip(&self.commitments) {
            let (point, commitment) = (point.decompress()?, commitment.decompress()?);
            let weight = batch.weight();
            batch.add(-weight * self.signature.response.0, *base);
            batch.add(weight, commitment);
            batch.add(weight * challenge, point);
        }
        batch.end_part(Refusal::BadProof)
    }

    pub fn statement(context: Transcript, points: &[Point], commitments: &[Point]) -> Transcript {
        context.with("points", &points).with("commitments", &commitments)
    }
}

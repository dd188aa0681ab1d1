//! What any verifier must do with a record's points: decompress each, and multiply them all at once.

pub mod primitives;

use curve25519_dalek::{
    RistrettoPoint, Scalar,
    ristretto::CompressedRistretto,
    traits::{IsIdentity, VartimeMultiscalarMul},
};
use std::iter::successors;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Floor {
    points: Vec<CompressedRistretto>,
    scalars: Vec<Scalar>,
}

#[wasm_bindgen]
impl Floor {
    /// Prepares `count` distinct points and full-width scalars.
    #[wasm_bindgen(constructor)]
    pub fn new(count: usize) -> Self {
        let seed = Scalar::from(0x9e37_79b9_7f4a_7c15_u64).invert();
        let stride = RistrettoPoint::mul_base(&seed);
        let points = successors(Some(stride), |point| Some(point + stride));
        Self {
            points: points.take(count).map(|point| point.compress()).collect(),
            scalars: successors(Some(seed), |scalar| Some(scalar * seed)).take(count).collect(),
        }
    }

    /// The work to time. It returns something of the sum so that none of it is optimised away.
    pub fn run(&self) -> bool {
        let points: Vec<_> = self.points.iter().filter_map(CompressedRistretto::decompress).collect();
        RistrettoPoint::vartime_multiscalar_mul(&self.scalars, &points).is_identity()
    }
}

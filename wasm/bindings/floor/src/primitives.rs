//! The curve operations that a poll is made of, on inputs that JavaScript can use too.

use curve25519_dalek::{
    RistrettoPoint, Scalar, ristretto::CompressedRistretto, traits::VartimeMultiscalarMul,
};
use std::hint::black_box;
use wasm_bindgen::prelude::*;

/// Each method works through all the inputs and returns its last point, encoded, to compare with another library's.
#[wasm_bindgen]
pub struct Primitives {
    encodings: Vec<CompressedRistretto>,
    points: Vec<RistrettoPoint>,
    scalars: Vec<Scalar>,
}

#[wasm_bindgen]
impl Primitives {
    /// Takes as many scalars as points, 32 bytes each, end to end.
    #[wasm_bindgen(constructor)]
    pub fn new(points: &[u8], scalars: &[u8]) -> Result<Self, JsError> {
        let ((encodings, []), (scalars, [])) = (points.as_chunks(), scalars.as_chunks()) else {
            return Err(JsError::new("points and scalars take 32 bytes each"));
        };
        if encodings.len() != scalars.len() {
            return Err(JsError::new("each point needs one scalar"));
        }
        let encodings: Vec<_> = encodings.iter().copied().map(CompressedRistretto).collect();
        let points = encodings.iter().map(CompressedRistretto::decompress).collect::<Option<_>>();
        Ok(Self {
            points: points.ok_or_else(|| JsError::new("a point is not a ristretto255 encoding"))?,
            scalars: scalars.iter().copied().map(Scalar::from_bytes_mod_order).collect(),
            encodings,
        })
    }

    #[wasm_bindgen(js_name = variableBase)]
    pub fn variable_base(&self) -> Vec<u8> {
        encode(last(self.points.iter().zip(&self.scalars).map(|(point, scalar)| point * scalar)))
    }

    #[wasm_bindgen(js_name = fixedBase)]
    pub fn fixed_base(&self) -> Vec<u8> {
        encode(last(self.scalars.iter().map(RistrettoPoint::mul_base)))
    }

    pub fn decompression(&self) -> Vec<u8> {
        encode(last(self.encodings.iter().filter_map(CompressedRistretto::decompress)))
    }

    pub fn compression(&self) -> Vec<u8> {
        last(self.points.iter().map(RistrettoPoint::compress)).to_bytes().into()
    }

    #[wasm_bindgen(js_name = multiScalar)]
    pub fn multi_scalar(&self) -> Vec<u8> {
        encode(RistrettoPoint::vartime_multiscalar_mul(&self.scalars, &self.points))
    }
}

/// Unlike `Iterator::last`, it keeps the compiler from skipping the others.
fn last<T: Default>(results: impl Iterator<Item = T>) -> T {
    results.fold(T::default(), |_, result| black_box(result))
}

fn encode(point: RistrettoPoint) -> Vec<u8> {
    point.compress().to_bytes().into()
}

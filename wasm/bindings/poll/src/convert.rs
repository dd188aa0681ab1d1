//! Values and errors at the boundary.

use serde::{Deserialize, Serialize};
use tacit_poll::{Bytes, Entropy, Error, Poll, Refusal};
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

pub type Js<T> = Result<Ts<T>, Thrown>;

/// A manifest and a checkpoint. Pass back only those that this module made.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Verified {
    pub manifest: Bytes,
    checkpoint: Bytes,
}

impl Verified {
    pub fn new(poll: &Poll, manifest: Bytes) -> Self {
        Self { manifest, checkpoint: poll.save() }
    }

    pub fn resume(&self) -> Result<Poll, Error> {
        Poll::resume(&self.manifest, &self.checkpoint)
    }
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct Messages(pub Vec<Bytes>);

// Numbers come in through serde. As bare arguments JavaScript would coerce them, and `undefined` would be 0.

/// The choices of all questions, end to end.
#[derive(Deserialize, Tsify)]
#[tsify(type = "Uint32Array | number[]")]
pub struct Choices(pub Vec<u32>);

#[derive(Deserialize, Tsify)]
pub struct SeatIndex(pub u16);

/// The 16 bytes of an account's id.
#[derive(Deserialize, Tsify)]
#[tsify(type = "Uint8Array | number[]")]
pub struct AccountId(pub Vec<u8>);

/// What is thrown in JavaScript.
#[derive(Serialize, Tsify)]
pub struct Problem {
    refusal: Refusal,
    /// The refusal in English, after the place in the record, if it has one.
    message: String,
}

pub struct Thrown(Box<Error>);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(Box::new(error))
    }
}

impl From<tsify::Error> for Thrown {
    fn from(error: tsify::Error) -> Self {
        Error::from(Refusal::BadInput { reason: error.to_string() }).into()
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        let problem = Problem { message: error.to_string(), refusal: error.refusal };
        serde_wasm_bindgen::to_value(&problem).unwrap_or_else(JsValue::from)
    }
}

pub fn give<T: Tsify + Serialize>(value: &T) -> Js<T> {
    Ok(value.into_ts()?)
}

/// Reads bytes, hashes, ids and secrets from their text forms.
pub trait Text {
    fn read<T: TryFrom<String, Error = Error>>(self) -> Result<T, Error>;
}

impl Text for String {
    fn read<T: TryFrom<String, Error = Error>>(self) -> Result<T, Error> {
        self.try_into()
    }
}

pub fn random<const N: usize>() -> Result<[u8; N], Error> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes)
        .map_err(|_| Refusal::BadInput { reason: "no source of randomness".into() })?;
    Ok(bytes)
}

pub fn entropy() -> Result<Entropy, Error> {
    random().map(Entropy)
}

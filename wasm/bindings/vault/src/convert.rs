//! Values and errors at the boundary.

use serde::Serialize;
use tacit_vault::{Error, Key};
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

pub type Js<T> = Result<Ts<T>, Thrown>;

/// What is thrown in JavaScript. It has the shape of the poll core's problems.
#[derive(Serialize)]
struct Problem {
    refusal: Error,
    message: String,
}

pub struct Thrown(Error);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

/// The reason is dropped, since it could quote a secret.
impl From<tsify::Error> for Thrown {
    fn from(_: tsify::Error) -> Self {
        Self(Error::Malformed)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(refusal): Thrown) -> Self {
        let problem = Problem { refusal, message: refusal.to_string() };
        serde_wasm_bindgen::to_value(&problem).unwrap_or_else(JsValue::from)
    }
}

pub fn give<T: Tsify + Serialize>(value: &T) -> Js<T> {
    Ok(value.into_ts()?)
}

pub fn key(text: String) -> Result<Key, Error> {
    text.try_into()
}

pub fn array<const N: usize>(bytes: &[u8]) -> Result<[u8; N], Error> {
    bytes.try_into().map_err(|_| Error::Malformed)
}

pub fn random<const N: usize>() -> Result<[u8; N], Error> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|_| Error::NoRandomness)?;
    Ok(bytes)
}

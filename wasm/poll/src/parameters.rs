//! The public parameters, read from the constants that the protocol itself uses.

use crate::{
    counted::URN_VERSION,
    encoding::{self, Point},
    link, meeting,
    poll::{CHECKPOINT_VERSION, COUNTED_CHECKPOINT_VERSION},
    record::FORMAT,
    transcript::{PROTOCOL, label},
};
use curve25519_dalek::constants::RISTRETTO_BASEPOINT_POINT;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "PublicParameters"))]
pub struct Parameters {
    pub group: &'static str,
    /// The 32 bytes of its encoding.
    pub generator: Vec<u8>,
    pub hash: &'static str,
    pub protocol: &'static str,
    pub labels: Vec<&'static str>,
    pub versions: Versions,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "FormatVersions"))]
#[serde(rename_all = "camelCase")]
pub struct Versions {
    pub record: &'static str,
    /// Of everything that is signed or sent.
    pub part: u8,
    pub link: u8,
    pub meeting_link: u8,
    pub checkpoint: u8,
    pub counted_checkpoint: u8,
    pub urn: u8,
}

pub fn parameters() -> Parameters {
    Parameters {
        group: "ristretto255",
        generator: Point::from(&RISTRETTO_BASEPOINT_POINT).0.to_vec(),
        hash: "SHA-512",
        protocol: PROTOCOL,
        labels: [label::ALL, meeting::label::ALL].concat(),
        versions: Versions {
            record: FORMAT,
            part: encoding::VERSION,
            link: link::VERSION - b'0',
            meeting_link: meeting::LINK_VERSION - b'0',
            checkpoint: CHECKPOINT_VERSION,
            counted_checkpoint: COUNTED_CHECKPOINT_VERSION,
            urn: URN_VERSION,
        },
    }
}

//! The one encoding of every value: a version byte, then Borsh, with nothing trailing.

use crate::error::{Error, Refusal, Result, require};
use base32ct::{Base32Unpadded, Encoding as _};
use base64::{Engine as _, engine::general_purpose::URL_SAFE_NO_PAD};
use borsh::{BorshDeserialize, BorshSerialize, io};
use curve25519_dalek::{RistrettoPoint, Scalar, ristretto::CompressedRistretto};
use serde::{Deserialize, Serialize};
use std::{ops::Deref, str::FromStr};

/// Of everything that is signed or sent. These formats are frozen.
pub(crate) const VERSION: u8 = 1;

pub(crate) fn encode(value: &impl BorshSerialize) -> Vec<u8> {
    encode_as(VERSION, value)
}

pub(crate) fn encode_as(version: u8, value: &impl BorshSerialize) -> Vec<u8> {
    unversioned(&(version, value))
}

pub(crate) fn unversioned(value: &impl BorshSerialize) -> Vec<u8> {
    borsh::to_vec(value).unwrap_or_else(|_| unreachable!("writing to memory cannot fail"))
}

pub(crate) fn decode<T: BorshDeserialize>(bytes: &[u8]) -> Result<T> {
    decode_as(VERSION, bytes)
}

pub(crate) fn decode_as<T: BorshDeserialize>(version: u8, bytes: &[u8]) -> Result<T> {
    let (&stated, rest) = bytes.split_first().ok_or(Refusal::Truncated)?;
    require(stated == version, Refusal::UnknownVersion)?;
    let mut reader = Reader { rest, ran_out: false };
    match T::deserialize_reader(&mut reader) {
        Ok(value) => require(reader.rest.is_empty(), Refusal::Oversized).map(|()| value),
        Err(_) if reader.ran_out => Err(Refusal::Truncated.into()),
        Err(_) => Err(Refusal::Malformed.into()),
    }
}

/// Borsh reports short input as it does any other fault, so the reader notes it.
struct Reader<'a> {
    rest: &'a [u8],
    ran_out: bool,
}

impl io::Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.ran_out |= buffer.len() > self.rest.len();
        self.rest.read(buffer)
    }
}

/// A point as it travels. Only [`Point::decompress`] shows that it is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub(crate) struct Point(pub [u8; 32]);

impl Point {
    pub fn decompress(&self) -> Result<RistrettoPoint> {
        Ok(CompressedRistretto(self.0).decompress().ok_or(Refusal::BadPoint)?)
    }
}

impl From<&RistrettoPoint> for Point {
    fn from(point: &RistrettoPoint) -> Self {
        Self(point.compress().to_bytes())
    }
}

pub(crate) fn compress_all(points: &[RistrettoPoint]) -> Vec<Point> {
    points.iter().map(Point::from).collect()
}

pub(crate) fn decompress_all(points: &[Point]) -> Result<Vec<RistrettoPoint>> {
    points.iter().map(Point::decompress).collect()
}

/// A scalar that decodes only from its reduced form.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Canonical(pub Scalar);

impl BorshSerialize for Canonical {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        writer.write_all(self.0.as_bytes())
    }
}

impl BorshDeserialize for Canonical {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        let scalar = Scalar::from_canonical_bytes(<[u8; 32]>::deserialize_reader(reader)?);
        scalar.into_option().map(Self).ok_or(io::ErrorKind::InvalidData.into())
    }
}

/// Seconds since 1970 in UTC, up to the end of the year 9999.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(try_from = "u64")]
pub struct Time(pub(crate) u64);

impl TryFrom<u64> for Time {
    type Error = Error;

    fn try_from(seconds: u64) -> Result<Self> {
        require(seconds <= 253_402_300_799, Refusal::Malformed).map(|()| Self(seconds))
    }
}

impl BorshDeserialize for Time {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        u64::deserialize_reader(reader)?.try_into().map_err(|_| io::ErrorKind::InvalidData.into())
    }
}

/// Encoded data; as text, unpadded base64url. Never a secret: the conversion is fast, not constant-time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(type = "string"))]
#[serde(into = "String", try_from = "String")]
pub struct Bytes(pub Vec<u8>);

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl From<Bytes> for String {
    fn from(bytes: Bytes) -> Self {
        URL_SAFE_NO_PAD.encode(bytes.0)
    }
}

impl FromStr for Bytes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self(URL_SAFE_NO_PAD.decode(text).map_err(|_| Refusal::Malformed)?))
    }
}

impl TryFrom<String> for Bytes {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

/// Lower-case base32, which chat programs neither cut short nor format, in constant time.
pub(crate) fn to_base32(bytes: &[u8]) -> String {
    Base32Unpadded::encode_string(bytes)
}

pub(crate) fn from_base32(text: &str, length: usize) -> Result<Vec<u8>> {
    require(text.len() == (length * 8).div_ceil(5), Refusal::Malformed)?;
    let bytes = Base32Unpadded::decode_vec(text).map_err(|_| Refusal::Malformed)?;
    // The decoder ignores the spare bits of the last letter.
    let canonical = subtle::ConstantTimeEq::ct_eq(to_base32(&bytes).as_bytes(), text.as_bytes());
    require(canonical.into(), Refusal::Malformed).map(|()| bytes)
}

/// Gives a fixed-size value its text form.
macro_rules! base32_text {
    ($name:ident, $length:literal) => {
        impl From<$name> for String {
            fn from(value: $name) -> Self {
                $crate::encoding::to_base32(&value.0)
            }
        }

        impl TryFrom<String> for $name {
            type Error = $crate::Error;

            fn try_from(text: String) -> $crate::Result<Self> {
                let text = zeroize::Zeroizing::new(text);
                let mut value = Self([0; $length]);
                value.0.copy_from_slice(&zeroize::Zeroizing::new($crate::encoding::from_base32(
                    &text, $length,
                )?));
                Ok(value)
            }
        }
    };
}
pub(crate) use base32_text;

/// The first half of a transcript's SHA-512 digest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(type = "string"))]
#[serde(into = "String", try_from = "String")]
pub struct Hash(pub(crate) [u8; 32]);
base32_text!(Hash, 32);

/// Random, and chosen by the organiser so that the server cannot make two polls share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(type = "string"))]
#[serde(into = "String", try_from = "String")]
pub struct PollId(pub [u8; 16]);
base32_text!(PollId, 16);

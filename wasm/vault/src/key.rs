use crate::error::{Error, Result, require};
use base32ct::{Base32Unpadded, Encoding};
use borsh::{BorshDeserialize, BorshSerialize};
use hkdf::Hkdf;
use serde::{Deserialize, Serialize};
use sha2::Sha256;
use subtle::ConstantTimeEq;
use zeroize::{ZeroizeOnDrop, Zeroizing};

const TEXT_LENGTH: usize = 52;

/// 32 bytes that are wiped on drop; as text, lower-case base32. It does not implement `Debug`.
#[derive(Clone, ZeroizeOnDrop, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(type = "string"))]
#[serde(into = "String", try_from = "String")]
pub struct Key(pub [u8; 32]);

impl Key {
    /// HKDF-SHA-256 with no salt.
    pub(crate) fn derive(secret: &[u8], label: &[&[u8]]) -> Self {
        let mut key = Self([0; 32]);
        Hkdf::<Sha256>::new(None, secret)
            .expand_multi_info(label, &mut key.0)
            .expect("one block always fits");
        key
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        Base32Unpadded::encode_string(&key.0)
    }
}

impl TryFrom<String> for Key {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let text = Zeroizing::new(text);
        require(text.len() == TEXT_LENGTH, Error::Malformed)?;
        let mut key = Self([0; 32]);
        Base32Unpadded::decode(text.as_bytes(), &mut key.0).map_err(|_| Error::Malformed)?;
        // The decoder ignores the spare bits of the last letter.
        let canonical = Zeroizing::new(String::from(key.clone()));
        require(canonical.as_bytes().ct_eq(text.as_bytes()).into(), Error::Malformed).map(|()| key)
    }
}

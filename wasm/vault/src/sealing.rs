//! The one sealed format: a version byte, a nonce, then XChaCha20-Poly1305; as text, unpadded base64url.

use crate::{
    error::{Error, Result, require},
    key::Key,
};
use base64ct::{Base64UrlUnpadded, Encoding};
use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305,
    aead::{Aead, Payload},
};
use zeroize::Zeroizing;

const VERSION: u8 = 1;

/// Fresh random bytes from the caller, for one call.
pub struct Nonce(pub [u8; 24]);

pub(crate) fn seal(plain: &[u8], key: &Key, context: &[u8], nonce: Nonce) -> String {
    let payload = Payload { msg: plain, aad: context };
    let sealed =
        cipher(key).encrypt(&nonce.0.into(), payload).expect("the cipher's limit is beyond any memory");
    Base64UrlUnpadded::encode_string(&[&[VERSION], &nonce.0[..], &sealed].concat())
}

pub(crate) fn open(text: &str, key: &Key, context: &[u8]) -> Result<Zeroizing<Vec<u8>>> {
    let bytes = Base64UrlUnpadded::decode_vec(text).map_err(|_| Error::BadSeal)?;
    let (&version, rest) = bytes.split_first().ok_or(Error::BadSeal)?;
    require(version == VERSION, Error::UnknownVersion)?;
    let (nonce, sealed) = rest.split_first_chunk::<24>().ok_or(Error::BadSeal)?;
    let plain = cipher(key).decrypt(nonce.into(), Payload { msg: sealed, aad: context });
    plain.map(Zeroizing::new).map_err(|_| Error::BadSeal)
}

fn cipher(key: &Key) -> XChaCha20Poly1305 {
    XChaCha20Poly1305::new((&key.0).into())
}

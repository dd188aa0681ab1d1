//! Members' identity keys: Curve25519 keys that also sign, by XEdDSA.
//!
//! Signatures follow Signal's variant, which carries the sign of the Edwards key in the top bit of the
//! signature, so that one key serves the poll and the Signal protocol alike.

use curve25519_dalek::{EdwardsPoint, MontgomeryPoint, Scalar, scalar::clamp_integer};
use sha2::{Digest, Sha512};
use zeroize::{ZeroizeOnDrop, Zeroizing};

pub type PublicIdentity = [u8; 32];
pub type IdentitySignature = [u8; 64];

const SIGN_BIT: u8 = 0x80;

#[derive(ZeroizeOnDrop)]
pub struct IdentityKey([u8; 32]);

impl IdentityKey {
    pub fn from_bytes(random: &[u8; 32]) -> Self {
        Self(clamp_integer(*random))
    }

    pub fn public(&self) -> PublicIdentity {
        MontgomeryPoint::mul_base_clamped(self.0).to_bytes()
    }

    pub fn sign(&self, message: &[u8], entropy: &[u8; 64]) -> IdentitySignature {
        let mut nonce_prefix = [0xFF; 32];
        nonce_prefix[0] = 0xFE;
        let secret = Zeroizing::new(Scalar::from_bytes_mod_order(self.0));
        let nonce = Zeroizing::new(hash_to_scalar(&[&nonce_prefix, &self.0, message, entropy]));
        let key = EdwardsPoint::mul_base(&secret).compress().to_bytes();
        let commitment = EdwardsPoint::mul_base(&nonce).compress().to_bytes();
        let response = *nonce + hash_to_scalar(&[&commitment, &key, message]) * *secret;

        let mut signature = [0; 64];
        signature[..32].copy_from_slice(&commitment);
        signature[32..].copy_from_slice(response.as_bytes());
        signature[63] |= key[31] & SIGN_BIT;
        signature
    }
}

/// Accepts only the canonical encoding of a prime-order key and of the response.
pub fn verify(identity: &PublicIdentity, message: &[u8], signature: &IdentitySignature) -> bool {
    let (commitment, encoded_response) = signature.split_at(32);
    let mut response = [0; 32];
    response.copy_from_slice(encoded_response);
    let sign = response[31] >> 7;
    response[31] &= !SIGN_BIT;

    let Some(response) = Scalar::from_canonical_bytes(response).into_option() else { return false };
    let Some(key) = MontgomeryPoint(*identity).to_edwards(sign) else { return false };
    if !key.is_torsion_free() || key.to_montgomery().as_bytes() != identity {
        return false;
    }
    let challenge = hash_to_scalar(&[commitment, key.compress().as_bytes(), message]);
    let expected = EdwardsPoint::vartime_double_scalar_mul_basepoint(&challenge, &-key, &response);
    expected.compress().as_bytes() == commitment
}

fn hash_to_scalar(parts: &[&[u8]]) -> Scalar {
    let digest = parts.iter().fold(Sha512::new(), Sha512::chain_update).finalize();
    Scalar::from_bytes_mod_order_wide(&Zeroizing::new(digest.into()))
}

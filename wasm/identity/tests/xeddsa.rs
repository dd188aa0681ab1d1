use curve25519_dalek::{EdwardsPoint, Scalar, constants::EIGHT_TORSION, scalar::clamp_integer};
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use sha2::{Digest, Sha512};
use tacit_identity::{IdentityKey, IdentitySignature, verify};

const MESSAGE: &[u8] = b"this key is mine";
const ENTROPY: &[u8; 64] = &[9; 64];
const TOP_BIT: u8 = 0x80;

fn key(seed: u8) -> IdentityKey {
    IdentityKey::from_bytes(&[seed; 32])
}

/// Signs for any point at all with the given secret. Returns the challenge too.
fn sign_for(key: EdwardsPoint, secret: Scalar, nonce: u64) -> (IdentitySignature, Scalar) {
    let (key, nonce) = (key.compress().to_bytes(), Scalar::from(nonce));
    let commitment = EdwardsPoint::mul_base(&nonce).compress().to_bytes();
    let challenge =
        Scalar::from_bytes_mod_order_wide(&Sha512::digest([&commitment, &key, MESSAGE].concat()).into());
    let mut signature = [commitment, (nonce + challenge * secret).to_bytes()].concat();
    signature[63] |= key[31] & TOP_BIT;
    (signature.try_into().unwrap(), challenge)
}

#[test]
fn signatures_of_either_sign_verify_here_and_as_ed25519() {
    let mut signs_seen = [false; 2];
    for seed in 0..16 {
        let mut signature = key(seed).sign(MESSAGE, ENTROPY);
        assert!(verify(&key(seed).public(), MESSAGE, &signature));

        signs_seen[usize::from(signature[63] >> 7)] = true;
        signature[63] &= !TOP_BIT;
        let edwards = VerifyingKey::from(EdwardsPoint::mul_base_clamped([seed; 32]));
        assert!(edwards.verify_strict(MESSAGE, &Signature::from_bytes(&signature)).is_ok());
    }
    assert_eq!(signs_seen, [true; 2]);
}

#[test]
fn ed25519_signatures_verify_once_they_carry_the_sign() {
    for seed in 0..16 {
        let key = SigningKey::from_bytes(&[seed; 32]);
        let mut signature = key.sign(MESSAGE).to_bytes();
        signature[63] |= key.verifying_key().as_bytes()[31] & TOP_BIT;
        assert!(verify(key.verifying_key().to_montgomery().as_bytes(), MESSAGE, &signature));
    }
}

#[test]
fn the_nonce_depends_on_the_key_the_message_and_the_entropy() {
    let first = key(1).sign(MESSAGE, ENTROPY);
    for other in
        [key(2).sign(MESSAGE, ENTROPY), key(1).sign(b"other", ENTROPY), key(1).sign(MESSAGE, &[8; 64])]
    {
        assert_ne!(first[..32], other[..32]);
    }
}

#[test]
fn another_message_or_another_key_is_refused() {
    let signature = key(1).sign(MESSAGE, ENTROPY);
    assert!(!verify(&key(1).public(), b"this key is yours", &signature));
    assert!(!verify(&key(2).public(), MESSAGE, &signature));
}

#[test]
fn any_flipped_bit_is_refused_the_sign_included() {
    for bit in 0..512 {
        let mut signature = key(1).sign(MESSAGE, ENTROPY);
        signature[bit / 8] ^= 1 << (bit % 8);
        assert!(!verify(&key(1).public(), MESSAGE, &signature), "bit {bit}");
    }
}

#[test]
fn a_response_that_is_not_reduced_is_refused() {
    let mut signature = key(1).sign(MESSAGE, ENTROPY);
    // Adds the group's order, as one less than it and a carry.
    let mut carry = 1;
    for (byte, addend) in signature[32..].iter_mut().zip((-Scalar::ONE).to_bytes()) {
        let sum = u16::from(*byte) + u16::from(addend) + carry;
        (*byte, carry) = (sum as u8, sum >> 8);
    }
    assert!(!verify(&key(1).public(), MESSAGE, &signature));
}

#[test]
fn a_second_encoding_of_the_key_is_refused() {
    let mut identity = key(1).public();
    identity[31] |= TOP_BIT;
    assert!(!verify(&identity, MESSAGE, &key(1).sign(MESSAGE, ENTROPY)));
}

#[test]
fn a_key_that_is_not_on_the_curve_is_refused() {
    let (mut on_the_twist, mut minus_one) = ([0; 32], [0xFF; 32]);
    (on_the_twist[0], minus_one[0], minus_one[31]) = (2, 0xEC, 0x7F);
    for identity in [on_the_twist, minus_one] {
        assert!(!verify(&identity, MESSAGE, &key(1).sign(MESSAGE, ENTROPY)));
    }
}

#[test]
fn a_key_with_a_part_of_small_order_is_refused() {
    for secret in [Scalar::ZERO, Scalar::from_bytes_mod_order(clamp_integer([1; 32]))] {
        for torsion in &EIGHT_TORSION[1..] {
            let key = EdwardsPoint::mul_base(&secret) + torsion;
            // A challenge that is a multiple of eight hides that part, so the equation itself holds.
            let mut attempts = (1..).map(|nonce| sign_for(key, secret, nonce));
            let (signature, _) = attempts.find(|(_, challenge)| challenge.as_bytes()[0] % 8 == 0).unwrap();
            assert!(!verify(key.to_montgomery().as_bytes(), MESSAGE, &signature));
        }
    }
}

//! What a server can try with the values that it holds.

use base64ct::{Base64UrlUnpadded, Encoding};
use std::collections::HashSet;
use tacit_vault::{AccountKeys, Error, Key, Nonce, RecoveryCode, Secrets, Unlock, open_data, seal_data};

const KEY: Key = Key([9; 32]);
const NONCE: Nonce = Nonce([8; 24]);

fn keys() -> AccountKeys {
    AccountKeys {
        secrets: Secrets {
            identity: Key([1; 32]),
            seat: Key([2; 32]),
            closer: Key([3; 32]),
            data: Key([4; 32]),
        },
        account: "7d1c0b52-9a3e-4f68-b1c4-5e2f8a90d317".into(),
        email: "ana@example.org".into(),
        identity: Key([5; 32]),
        seat_credential: "seat".into(),
        closer_credential: "closer".into(),
    }
}

fn wrapped_bytes() -> Vec<u8> {
    Base64UrlUnpadded::decode_vec(&keys().wrap(&KEY, NONCE)).unwrap()
}

fn refusal_of(bytes: &[u8]) -> Option<Error> {
    AccountKeys::from_wrapped(&Base64UrlUnpadded::encode_string(bytes), &KEY).err()
}

#[test]
fn no_bit_of_wrapped_keys_can_be_changed() {
    let wrapped = wrapped_bytes();
    assert_eq!(refusal_of(&wrapped), None);
    for bit in 0..wrapped.len() * 8 {
        let mut changed = wrapped.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(refusal_of(&changed), Some(if bit < 8 { Error::UnknownVersion } else { Error::BadSeal }));
    }
}

#[test]
fn wrapped_keys_cannot_be_cut_or_extended() {
    let wrapped = wrapped_bytes();
    for length in 0..wrapped.len() {
        assert_eq!(refusal_of(&wrapped[..length]), Some(Error::BadSeal));
    }
    assert_eq!(refusal_of(&[&wrapped[..], &[0]].concat()), Some(Error::BadSeal));
    assert_eq!(AccountKeys::from_wrapped("not base64", &KEY).err(), Some(Error::BadSeal));
}

#[test]
fn the_login_key_neither_opens_nor_makes_wrapped_keys() {
    let Unlock { login, wrapping } = Unlock::from_device_key(&KEY);
    assert_eq!(AccountKeys::from_wrapped(&keys().wrap(&wrapping, NONCE), &login).err(), Some(Error::BadSeal));
    assert_eq!(AccountKeys::from_wrapped(&keys().wrap(&login, NONCE), &wrapping).err(), Some(Error::BadSeal));
}

#[test]
fn data_opens_only_under_its_own_key_and_revision() {
    let sealed = seal_data("pins", &KEY, 7, NONCE);
    assert_eq!(open_data(&sealed, &KEY, 7), Ok("pins".into()));
    for revision in [0, 6, 8, 7 << 8, u32::MAX] {
        assert_eq!(open_data(&sealed, &KEY, revision), Err(Error::BadSeal));
    }
    assert_eq!(open_data(&sealed, &Key([1; 32]), 7), Err(Error::BadSeal));
}

#[test]
fn keys_and_data_cannot_stand_in_for_each_other() {
    assert_eq!(open_data(&keys().wrap(&KEY, NONCE), &KEY, 0), Err(Error::BadSeal));
    assert_eq!(
        AccountKeys::from_wrapped(&seal_data("pins", &KEY, 0, NONCE), &KEY).err(),
        Some(Error::BadSeal)
    );
}

#[test]
fn one_guess_serves_one_address_on_one_site() {
    let unlocks = [
        Unlock::from_password("password", "ana@example.org", &[0; 32]).unwrap(),
        Unlock::from_password("Password", "ana@example.org", &[0; 32]).unwrap(),
        Unlock::from_password("password", "bo@example.org", &[0; 32]).unwrap(),
        Unlock::from_password("password", "ana@example.org", &[1; 32]).unwrap(),
        Unlock::from_recovery_code(&RecoveryCode([0; 17])),
        Unlock::from_device_key(&Key([0; 32])),
    ];
    let distinct: HashSet<_> =
        unlocks.iter().flat_map(|unlock| [unlock.login.0, unlock.wrapping.0]).collect();
    assert_eq!(distinct.len(), 2 * unlocks.len());
}

#[test]
fn a_key_has_one_text() {
    let text = String::from(Key([0; 32]));
    assert!(Key::try_from(text.clone()).is_ok());
    for other in [
        text.to_uppercase(),
        format!("{}b", &text[1..]),
        text[1..].into(),
        format!("{text}a"),
        "é".repeat(26),
    ] {
        assert_eq!(Key::try_from(other).err(), Some(Error::Malformed));
    }
}

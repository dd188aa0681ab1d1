//! Frozen samples, none of them made by this crate. The account is from libsodium and the reference Argon2,
//! and the safety numbers are from libsignal 0.90.0.

use serde_json::Value;
use tacit_vault::{AccountKeys, Key, Party, RecoveryCode, Unlock, open_data, safety_number};

fn account() -> Value {
    serde_json::from_str(include_str!("../samples/account-v1.json")).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn key(value: &Value) -> Key {
    text(value).to_owned().try_into().unwrap()
}

fn assert_opens(way: &str, unlock: impl Fn(&Value) -> Unlock) {
    let sample = account();
    let Unlock { login, wrapping } = unlock(&sample[way]);
    assert_eq!(String::from(login), sample[way]["login"]);
    let keys = AccountKeys::from_wrapped(text(&sample[way]["wrapped"]), &wrapping).unwrap();
    assert_eq!(serde_json::to_value(&keys).unwrap(), sample["keys"]);
}

#[test]
fn the_password_opens_the_keys() {
    assert_opens("password", |way| {
        Unlock::from_password(text(&way["text"]), text(&account()["keys"]["email"]), &key(&way["siteSalt"]).0)
            .unwrap()
    });
}

#[test]
fn the_recovery_code_opens_the_keys() {
    assert_opens("recovery", |way| {
        Unlock::from_recovery_code(&RecoveryCode::parse(text(&way["text"])).unwrap())
    });
}

#[test]
fn the_device_key_opens_the_keys() {
    assert_opens("device", |way| Unlock::from_device_key(&key(&way["text"])));
}

#[test]
fn the_data_key_opens_the_data() {
    let sample = account();
    let (data, key) = (&sample["data"], key(&sample["keys"]["secrets"]["data"]));
    let revision = data["revision"].as_u64().unwrap().try_into().unwrap();
    assert_eq!(open_data(text(&data["sealed"]), &key, revision).unwrap(), data["text"]);
}

fn from_hex<const N: usize>(value: &Value) -> [u8; N] {
    std::array::from_fn(|at| u8::from_str_radix(&text(value)[2 * at..2 * at + 2], 16).unwrap())
}

#[test]
fn safety_numbers_are_signals_from_either_side() {
    let vectors: [Value; 3] = serde_json::from_str(include_str!("../samples/safety-numbers.json")).unwrap();
    for vector in vectors {
        let [one, other] = [0, 1].map(|side| &vector["parties"][side]).map(|party| Party {
            account: from_hex(&party["account"]),
            identity: from_hex(&party["identity"]),
        });
        assert_eq!(safety_number(&one, &other), vector["number"]);
        assert_eq!(safety_number(&other, &one), vector["number"]);
    }
}

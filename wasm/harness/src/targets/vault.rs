//! What a server hands back to an account, and what its owner types.

use crate::{
    Door,
    samples::{json, text, typed},
};
use serde_json::Value;
use tacit_vault::{AccountKeys, Key, RecoveryCode, Unlock, open_data};

pub fn doors() -> Vec<Door> {
    let sample = json("vault/samples/account-v1.json");
    let seed = |value: &Value| vec![text(value).into_bytes()];
    let Unlock { wrapping, .. } = Unlock::from_device_key(&typed(&sample["device"]["text"]));
    let (key, revision): (Key, u32) =
        (typed(&sample["keys"]["secrets"]["data"]), typed(&sample["data"]["revision"]));
    vec![
        Door::for_text(seed(&sample["device"]["wrapped"]), move |text| {
            AccountKeys::from_wrapped(text, &wrapping).is_ok()
        }),
        Door::for_text(seed(&sample["data"]["sealed"]), move |text| open_data(text, &key, revision).is_ok()),
        Door::for_text(seed(&sample["recovery"]["text"]), |text| RecoveryCode::parse(text).is_ok()),
        Door::for_text(seed(&sample["device"]["text"]), |text| Key::try_from(text.to_owned()).is_ok()),
    ]
}

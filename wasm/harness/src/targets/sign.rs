//! Proposals, key records and letters, in the frozen rooms. The letters of a dealing are those of `tacit-rounds`.

use crate::{Door, samples::file};
use std::collections::BTreeMap;
use tacit_rounds::{
    Party,
    testing::{identity, party},
};
use tacit_sign::{Id, Scene, Subject, describe_key, merge_keys, open, propose_request, receive};

const ROOM: Id = [9; 32];

/// A key's record, and the state of each run.
type Device = (Option<Vec<u8>>, BTreeMap<Id, Vec<u8>>);
/// The run, the sender, the recipient and the body.
type Letter = (Id, usize, usize, Vec<u8>);

pub fn doors() -> Vec<Door> {
    ["bls", "ecdsa", "frost", "pair"].into_iter().flat_map(doors_of).collect()
}

fn doors_of(name: &str) -> Vec<Door> {
    let (devices, mail, _): (Vec<Device>, Vec<Letter>, Vec<u8>) =
        borsh::from_slice(&file(&format!("sign/samples/{name}-v1.bin"))).expect("a sample keeps its shape");
    let members: Vec<Party> = (0..devices.len()).map(party).collect();
    let scene = |at: usize| Scene {
        account: members[at].account,
        identity: identity(at),
        room: ROOM,
        members: members.clone(),
        key: devices[at].0.clone().map(Into::into),
    };
    let mut doors =
        vec![proposal(&scene(0), scene(1)), record(devices[0].0.clone().expect("it has the key"))];
    doors.extend(mail.into_iter().map(|(run, from, to, body)| {
        let (scene, state, from) = (scene(to), devices[to].1[&run].clone(), members[from]);
        Door::new(vec![body], move |body| {
            let turn = receive(&scene, &state, &from, body, &[0; 32]).expect("no letter is refused");
            *turn.state != state
        })
    }));
    doors
}

/// The id binds the terms, so altered terms are only decoded. An altered lineage is checked in full.
fn proposal(proposer: &Scene, reader: Scene) -> Door {
    let subject = Subject::Text("Pay the caterer".into());
    let mut turn = propose_request(proposer, subject, String::new(), &[0; 32]).expect("a holder may ask");
    let (id, from) = (turn.id, party(0));
    Door::new(vec![turn.sends.remove(0).body], move |body| open(&reader, &id, &from, body).is_ok())
}

fn record(own: Vec<u8>) -> Door {
    let account = party(0).account;
    Door::new(vec![own.clone()], move |other| {
        merge_keys(&own, other).and_then(|merged| describe_key(&merged, &account)).is_ok()
    })
}

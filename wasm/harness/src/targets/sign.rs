//! Proposals, key records and letters, in the frozen rooms. The letters of a dealing are those of `tacit-rounds`.

use crate::{Door, samples::file};
use borsh::BorshSerialize;
use std::{collections::BTreeMap, io};
use tacit_rounds::{
    Party, hash,
    testing::{identity, party},
};
use tacit_sign::{
    Action, Id, ReshareDraft, Scene, Subject, act, describe_key, merge_keys, open, propose_request,
    propose_reshare, receive,
};

const ROOM: Id = [9; 32];

/// A version and a nonce.
const BEFORE_TERMS: usize = 33;

const TAG: &str = "object f8386f921542afe89eec38ee2209de6d33c9cc58\ntype commit\ntag v1\n\
    tagger Ana <ana@example.org> 1700000000 +0100\n\nFirst\n";
const COMMIT: &str = "tree 4b825dc642cb6eb9a060e54bf8d69288fbee4904\nauthor Bo <bo@example.org> 1 +0000\n\
    committer Bo <bo@example.org> 1 +0000\n\nFix\r it\n";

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
    let mut doors = vec![
        proposal(&scene(0), scene(1)),
        subject(scene(0)),
        reshare(&scene(0), scene(1)),
        record(devices[0].0.clone().expect("it has the key")),
    ];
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

/// A proposer checks and shows a subject as its readers do.
fn subject(proposer: Scene) -> Door {
    let subjects = [
        Subject::Text("Pay the caterer".into()),
        Subject::Digest { name: "minutes.pdf".into(), bytes: 1, sha256: [1; 32], sha512: [2; 64] },
        Subject::File { name: "minutes.txt".into(), content: b"Agreed".into() },
        Subject::Tag { payload: TAG.into(), commit: Some(COMMIT.into()) },
    ];
    let seeds = subjects.map(|subject| borsh::to_vec(&subject).expect("a vector takes any bytes"));
    Door::new(seeds.into(), move |bytes| {
        borsh::from_slice(bytes)
            .is_ok_and(|subject| propose_request(&proposer, subject, String::new(), &[0; 32]).is_ok())
    })
}

/// A dealing's terms, under the id that a proposer would give them.
fn reshare(proposer: &Scene, reader: Scene) -> Door {
    let holders = proposer.members.iter().map(|member| member.account).collect();
    let draft = ReshareDraft { threshold: 2, holders, ..ReshareDraft::default() };
    let mut turn = propose_reshare(proposer, draft, &[0; 32]).expect("a holder may propose");
    let (mut head, from) = (turn.sends.remove(0).body, party(0));
    let mut terms = head.split_off(BEFORE_TERMS);
    let length = (0..terms.len()).find(|&length| id_of(&from, &head, &terms[..length]) == turn.id);
    let lineage = terms.split_off(length.expect("the id is that of the terms"));
    Door::new(vec![terms], move |terms| {
        let opened = open(&reader, &id_of(&from, &head, terms), &from, &[&head, terms, &lineage].concat());
        opened.map(|turn| act(&reader, &turn.state, Action::Approve, &[0; 32])).is_ok()
    })
}

fn id_of(proposer: &Party, head: &[u8], terms: &[u8]) -> Id {
    struct Encoded<'a>(&'a [u8]);

    impl BorshSerialize for Encoded<'_> {
        fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
            writer.write_all(self.0)
        }
    }

    hash("tacit/sign/v1/run", &(ROOM, proposer, Encoded(&head[1..]), Encoded(terms)))
}

fn record(own: Vec<u8>) -> Door {
    let account = party(0).account;
    Door::new(vec![own.clone()], move |other| {
        merge_keys(&own, other).and_then(|merged| describe_key(&merged, &account)).is_ok()
    })
}

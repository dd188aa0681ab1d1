//! The poll core as a WebAssembly module. It adds randomness, and converts to and from JavaScript values.
//!
//! Every call stands alone, so any worker can serve it; `prepareVote` only saves the next `vote` time.
//! A refusal is thrown as a [`convert::Problem`].

mod convert;
mod counted;
mod host;
mod meeting;
mod members;
mod organiser;
mod parameters;
mod voter;

use convert::{Js, Text, Thrown, Verified, entropy, give};
use serde::{Deserialize, Serialize};
use tacit_poll::{Bytes, Description, Evidence, Hash, Parts, Poll, PollId, Portion, Progress, Record};
use tacit_scrub::exports;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Opened {
    verified: Verified,
    id: PollId,
    manifest_hash: Hash,
    description: Description,
    progress: Progress,
}

#[derive(Serialize, Tsify)]
pub struct Advanced {
    verified: Verified,
    progress: Progress,
}

impl Advanced {
    fn give(poll: &Poll, manifest: Bytes) -> Js<Self> {
        give(&Self { verified: Verified::new(poll, manifest), progress: poll.progress() })
    }
}

fn opened(poll: &Poll, manifest: Bytes) -> Js<Opened> {
    give(&Opened {
        verified: Verified::new(poll, manifest),
        id: poll.id(),
        manifest_hash: poll.manifest_hash(),
        description: poll.describe()?,
        progress: poll.progress(),
    })
}

#[derive(Serialize, Tsify)]
pub struct Tables(Vec<Vec<Bytes>>);

#[derive(Deserialize, Tsify)]
pub struct Portions(Vec<Portion>);

exports!(
    #[doc = "Verifies a manifest, which must have the hash from the invitation, and the parts that follow it."]
    #[wasm_bindgen]
    pub fn open(manifest: String, manifest_hash: String, parts: Ts<Parts>) -> Js<Opened> {
        let manifest: Bytes = manifest.read()?;
        opened(&Poll::open(&manifest, Some(manifest_hash.read()?), &parts.to_rust()?, &entropy()?)?, manifest)
    }

    #[doc = "Verifies further parts."]
    #[wasm_bindgen]
    pub fn verify(verified: Ts<Verified>, parts: Ts<Parts>) -> Js<Advanced> {
        let verified = verified.to_rust()?;
        let poll = verified.resume()?.verify(&parts.to_rust()?, &entropy()?)?;
        Advanced::give(&poll, verified.manifest)
    }

    #[doc = "One thread's share of `verify`."]
    #[wasm_bindgen(js_name = verifyPortion)]
    pub fn verify_portion(verified: Ts<Verified>, parts: Ts<Parts>, index: u8, of: u8) -> Js<Portion> {
        give(&verified.to_rust()?.resume()?.verify_portion(&parts.to_rust()?, index, of, &entropy()?)?)
    }

    #[wasm_bindgen(js_name = joinPortions)]
    pub fn join_portions(verified: Ts<Verified>, portions: Ts<Portions>) -> Js<Advanced> {
        let verified = verified.to_rust()?;
        Advanced::give(&verified.resume()?.join(&portions.to_rust()?.0)?, verified.manifest)
    }

    #[wasm_bindgen(js_name = checkEvidence)]
    pub fn check_evidence(verified: Ts<Verified>, evidence: Ts<Evidence>) -> Result<(), Thrown> {
        Ok(verified.to_rust()?.resume()?.check_evidence(&evidence.to_rust()?, &entropy()?)?)
    }

    #[doc = "`parts` are all those that `verified` came from, with ballots in place of stubs."]
    #[wasm_bindgen(js_name = makeRecord, unchecked_return_type = "PollRecord")]
    pub fn make_record(verified: Ts<Verified>, parts: Ts<Parts>) -> Js<Record> {
        let verified = verified.to_rust()?;
        give(&Record::new(&verified.resume()?, verified.manifest, parts.to_rust()?))
    }

    #[wasm_bindgen(js_name = verifyRecord)]
    pub fn verify_record(
        #[wasm_bindgen(unchecked_param_type = "PollRecord")] record: Ts<Record>,
    ) -> Js<Opened> {
        let record = record.to_rust()?;
        opened(&record.verify(&entropy()?)?, record.manifest.read()?)
    }

    #[doc = "Each table's encrypted entries."]
    #[wasm_bindgen]
    pub fn tables(verified: Ts<Verified>) -> Js<Tables> {
        give(&Tables(verified.to_rust()?.resume()?.tables()))
    }
);

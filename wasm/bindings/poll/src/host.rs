//! Calls for the server.

use crate::{
    convert::{Js, Text, Verified, entropy, give},
    scrub::exports,
};
use serde::Serialize;
use tacit_poll::{Accepted, Bytes, Parts, Poll, Progress, Request, Secret, Submission, Time};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What the server stores.
#[derive(Serialize, Tsify)]
pub struct Change {
    checkpoint: Bytes,
    progress: Progress,
    parts: Parts,
    receipt: Option<Bytes>,
}

fn change(Accepted { poll, parts, receipt }: Accepted) -> Js<Change> {
    give(&Change { checkpoint: poll.save(), progress: poll.progress(), parts, receipt })
}

exports!(
    #[wasm_bindgen]
    pub fn admit(manifest: String, poll: String, server_secret: String, now: Ts<Time>) -> Js<Change> {
        let manifest: Bytes = manifest.read()?;
        let poll = Poll::admit(&manifest, poll.read()?, &server_secret.read()?, now.to_rust()?, &entropy()?)?;
        change(Accepted { poll, parts: Parts::default(), receipt: None })
    }

    #[wasm_bindgen]
    pub fn accept(
        verified: Ts<Verified>,
        submission: Ts<Submission>,
        server_secret: Option<String>,
        now: Ts<Time>,
    ) -> Js<Change> {
        let secret: Option<Secret> = server_secret.map(Text::read).transpose()?;
        change(verified.to_rust()?.resume()?.accept(
            submission.to_rust()?,
            secret.as_ref(),
            now.to_rust()?,
            &entropy()?,
        )?)
    }

    #[wasm_bindgen]
    pub fn authorise(verified: Ts<Verified>, request: String) -> Js<Request> {
        give(&verified.to_rust()?.resume()?.authorise(&request.read::<Bytes>()?, &entropy()?)?)
    }
);

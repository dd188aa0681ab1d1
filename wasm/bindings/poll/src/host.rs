//! Calls for the server.

use crate::convert::{Js, SeatIndex, Text, Thrown, Verified, entropy, give};
use serde::{Deserialize, Serialize};
use tacit_poll::{
    Accepted, Access, Bytes, Credential, Link, Members, Mode, Parts, Poll, Progress, Request, Secret,
    Submission, Terms, Time, Urn,
};
use tacit_scrub::exports;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What the server stores.
#[derive(Serialize, Tsify)]
pub struct Change {
    checkpoint: Bytes,
    progress: Progress,
    parts: Parts,
    receipt: Option<Bytes>,
    /// In a counted poll, what takes the next ballot.
    urn: Option<Bytes>,
}

fn change(Accepted { poll, parts, receipt }: Accepted) -> Js<Change> {
    let urn = (poll.terms().mode == Mode::Counted).then(|| poll.urn()).transpose()?.as_ref().map(Urn::save);
    give(&Change { checkpoint: poll.save(), progress: poll.progress(), parts, receipt, urn })
}

/// What the server needs to write a poll's emails.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    terms: Terms,
    members: Members,
    progress: Progress,
    ballots_per_seat: u8,
    observer_fragment: String,
}

#[derive(Deserialize, Tsify)]
pub struct SeatIndexes(Vec<u16>);

exports!(
    #[wasm_bindgen]
    pub fn overview(verified: Ts<Verified>) -> Js<Overview> {
        let poll = verified.to_rust()?.resume()?;
        give(&Overview {
            terms: poll.terms().clone(),
            members: poll.members(),
            progress: poll.progress(),
            ballots_per_seat: poll.ballots_per_seat(),
            observer_fragment: poll.link(Access::Observer).fragment(),
        })
    }

    #[wasm_bindgen(js_name = mailedCredentials)]
    pub fn mailed_credentials(
        server_secret: String,
        poll: String,
        seats: Ts<SeatIndexes>,
    ) -> Result<Vec<String>, Thrown> {
        let (secret, poll, entropy) = (server_secret.read()?, poll.read()?, entropy()?);
        let credential = |seat| Credential::for_mailed_seat(&secret, &poll, seat, &entropy).to_bytes().into();
        Ok(seats.to_rust()?.0.into_iter().map(credential).collect())
    }

    #[doc = "The fragment of a mailed seat's link, which holds its secret."]
    #[wasm_bindgen(js_name = exportMailedLink)]
    pub fn export_mailed_link(
        verified: Ts<Verified>,
        server_secret: String,
        seat: Ts<SeatIndex>,
    ) -> Result<String, Thrown> {
        Ok(verified.to_rust()?.resume()?.mailed_link(&server_secret.read()?, seat.to_rust()?.0)?.fragment())
    }

    #[doc = "The same without the manifest, for a seat that is known to be mailed."]
    #[wasm_bindgen(js_name = exportMailedLinkByHash)]
    pub fn export_mailed_link_by_hash(
        poll: String,
        manifest_hash: String,
        server_secret: String,
        seat: Ts<SeatIndex>,
    ) -> Result<String, Thrown> {
        let (secret, seat) = (server_secret.read()?, seat.to_rust()?.0);
        Ok(Link::for_mailed_seat(&secret, poll.read()?, manifest_hash.read()?, seat).fragment())
    }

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

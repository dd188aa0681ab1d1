//! Calls for whoever holds a link, a seat or a closer's key.

use crate::convert::{Choices, Js, SeatIndex, Text, Thrown, Verified, entropy, give};
use std::cell::Cell;
use tacit_poll::{Access, Bytes, Link, Notice, Prepared, Request, Retry, Time, Vote};
use tacit_scrub::exports;
use tsify::Ts;
use wasm_bindgen::prelude::*;

thread_local! {
    /// The one thing that a call leaves behind. It never leaves the module, so it cannot be used twice.
    static PREPARED: Cell<Option<Prepared>> = const { Cell::new(None) };
}

exports!(
    #[wasm_bindgen(js_name = readLink)]
    pub fn read_link(poll: &str, fragment: &str) -> Js<Link> {
        give(&Link::parse(poll, fragment)?)
    }

    #[doc = "Checks that the link belongs to this poll, and returns its own seat if it has one."]
    #[wasm_bindgen(js_name = checkAccess)]
    pub fn check_access(verified: Ts<Verified>, access: Ts<Access>) -> Result<Option<u16>, Thrown> {
        Ok(verified.to_rust()?.resume()?.check_access(&access.to_rust()?)?)
    }

    #[wasm_bindgen(js_name = exportSeatSecret)]
    pub fn export_seat_secret(
        verified: Ts<Verified>,
        access: Ts<Access>,
        seat: Ts<SeatIndex>,
    ) -> Result<String, Thrown> {
        Ok(verified.to_rust()?.resume()?.seat_secret(&access.to_rust()?, seat.to_rust()?.0)?.into())
    }

    #[doc = "Does what it can of the next `vote` on this thread, which makes use of it if the head is still the same."]
    #[wasm_bindgen(js_name = prepareVote)]
    pub fn prepare_vote(verified: Ts<Verified>, secret: String) -> Result<(), Thrown> {
        PREPARED.take();
        PREPARED.set(verified.to_rust()?.resume()?.prepare(&secret.read()?, &entropy()?)?);
        Ok(())
    }

    #[doc = "Wipes what `prepareVote` left, for when no vote will follow. Says whether there was anything."]
    #[wasm_bindgen(js_name = forgetPrepared)]
    pub fn forget_prepared() -> bool {
        PREPARED.take().is_some()
    }

    #[wasm_bindgen]
    pub fn vote(verified: Ts<Verified>, secret: String, choices: Ts<Choices>) -> Js<Vote> {
        let (prepared, poll) = (PREPARED.take(), verified.to_rust()?.resume()?);
        give(&poll.vote_prepared(prepared, &secret.read()?, &choices.to_rust()?.0, &entropy()?)?)
    }

    #[wasm_bindgen]
    pub fn retry(verified: Ts<Verified>, step: String) -> Js<Retry> {
        give(&verified.to_rust()?.resume()?.retry(&step.read::<Bytes>()?)?)
    }

    #[wasm_bindgen(js_name = checkReceipt)]
    pub fn check_receipt(verified: Ts<Verified>, step: String, receipt: String) -> Result<(), Thrown> {
        let (step, receipt): (Bytes, Bytes) = (step.read()?, receipt.read()?);
        Ok(verified.to_rust()?.resume()?.check_receipt(&step, &receipt, &entropy()?)?)
    }

    #[wasm_bindgen(js_name = signRequest)]
    pub fn sign_request(
        verified: Ts<Verified>,
        request: Ts<Request>,
        secret: String,
    ) -> Result<String, Thrown> {
        Ok(verified
            .to_rust()?
            .resume()?
            .sign_request(request.to_rust()?, &secret.read()?, &entropy()?)?
            .into())
    }

    #[wasm_bindgen(js_name = signNotice)]
    pub fn sign_notice(verified: Ts<Verified>, notice: Ts<Notice>, secret: String) -> Result<String, Thrown> {
        Ok(verified.to_rust()?.resume()?.sign_notice(notice.to_rust()?, &secret.read()?, &entropy()?)?.into())
    }

    #[doc = "`only_head` is the one head that this closer has durably bound itself to for this poll."]
    #[wasm_bindgen]
    pub fn share(
        verified: Ts<Verified>,
        secret: String,
        only_head: String,
        now: Ts<Time>,
    ) -> Result<String, Thrown> {
        let poll = verified.to_rust()?.resume()?;
        Ok(poll.share(&secret.read()?, only_head.read()?, now.to_rust()?, &entropy()?)?.into())
    }
);

//! Calls for meetings. A log is short, so each call verifies all of it.

use crate::convert::{Js, SeatIndex, Text, Thrown, Verified, entropy, give, random};
use serde::Serialize;
use tacit_poll::{
    Bytes, Draft, DrawnMotion, Holders, Link, Meeting, MeetingLink, MeetingLog, MeetingTerms, MeetingView,
    PollId, Secret, Time,
};
use tacit_scrub::exports;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DrawnMeeting {
    meeting: PollId,
    charter: Bytes,
    chair_fragment: String,
}

fn verified(log: Ts<MeetingLog>) -> Result<Meeting, Thrown> {
    Ok(Meeting::open(&log.to_rust()?, None, &entropy()?)?)
}

exports!(
    #[doc = "Signs a charter under a new id and a new chair's secret."]
    #[wasm_bindgen(js_name = drawUpMeeting)]
    pub fn draw_up_meeting(terms: Ts<MeetingTerms>) -> Js<DrawnMeeting> {
        let (meeting, chair) = (PollId(random()?), Secret(random()?));
        let charter = terms.to_rust()?.sign(meeting, &chair, &entropy()?);
        let log = MeetingLog { charter, entries: Vec::new() };
        let chair_fragment = Meeting::open(&log, None, &entropy()?)?.chair_fragment(&chair)?;
        give(&DrawnMeeting { meeting, charter: log.charter, chair_fragment })
    }

    #[wasm_bindgen(js_name = readMeetingLink)]
    pub fn read_meeting_link(meeting: &str, fragment: &str) -> Js<MeetingLink> {
        give(&MeetingLink::parse(meeting, fragment)?)
    }

    #[doc = "Verifies a charter, which must have the hash from the link if one is given, and its log."]
    #[wasm_bindgen(js_name = openMeeting)]
    pub fn open_meeting(log: Ts<MeetingLog>, charter_hash: Option<String>) -> Js<MeetingView> {
        let expected = charter_hash.map(Text::read).transpose()?;
        give(&Meeting::open(&log.to_rust()?, expected, &entropy()?)?.into_view())
    }

    #[doc = "The fragment of each seat's link, which holds its secret."]
    #[wasm_bindgen(js_name = exportSlips)]
    pub fn export_slips(log: Ts<MeetingLog>, chair: String) -> Result<Vec<String>, Thrown> {
        Ok(verified(log)?.slips(&chair.read()?)?)
    }

    #[wasm_bindgen(js_name = signAttendance)]
    pub fn sign_attendance(
        log: Ts<MeetingLog>,
        chair: String,
        holders: Ts<Holders>,
    ) -> Result<String, Thrown> {
        Ok(verified(log)?.sign_attendance(holders.to_rust()?, &chair.read()?, &entropy()?)?.into())
    }

    #[wasm_bindgen(js_name = signAdjournment)]
    pub fn sign_adjournment(log: Ts<MeetingLog>, chair: String) -> Result<String, Thrown> {
        Ok(verified(log)?.sign_adjournment(&chair.read()?, &entropy()?)?.into())
    }

    #[wasm_bindgen(js_name = signMeetingDeletion)]
    pub fn sign_meeting_deletion(log: Ts<MeetingLog>, chair: String) -> Result<String, Thrown> {
        Ok(verified(log)?.sign_deletion(&chair.read()?, &entropy()?)?.into())
    }

    #[wasm_bindgen(js_name = checkMeetingDeletion)]
    pub fn check_meeting_deletion(log: Ts<MeetingLog>, request: String) -> Result<(), Thrown> {
        Ok(verified(log)?.check_deletion(&request.read::<Bytes>()?, &entropy()?)?)
    }

    #[wasm_bindgen(js_name = drawUpMotion)]
    pub fn draw_up_motion(
        log: Ts<MeetingLog>,
        chair: String,
        draft: Ts<Draft>,
        poll: String,
        server_credential: String,
        now: Ts<Time>,
    ) -> Js<DrawnMotion> {
        let (draft, server) = (draft.to_rust()?, server_credential.read::<Bytes>()?);
        let (poll, chair, now) = (poll.read()?, chair.read()?, now.to_rust()?);
        give(&verified(log)?.draw_up_motion(&draft, poll, &chair, &server, now, &entropy()?)?)
    }

    #[doc = "Checks that the poll is a motion in the log, with the seats that the attendance gives it."]
    #[wasm_bindgen(js_name = checkMotion)]
    pub fn check_motion(log: Ts<MeetingLog>, poll: Ts<Verified>) -> Result<(), Thrown> {
        Ok(verified(log)?.check_motion(&poll.to_rust()?.resume()?)?)
    }

    #[doc = "The fragment of a motion's organiser link, given the chair's secret, or else of its observer link."]
    #[wasm_bindgen(js_name = exportMotionLink)]
    pub fn export_motion_link(
        poll: String,
        manifest_hash: String,
        chair: Option<String>,
    ) -> Result<String, Thrown> {
        let chair: Option<Secret> = chair.map(Text::read).transpose()?;
        Ok(Link::for_motion(poll.read()?, manifest_hash.read()?, chair.as_ref()).fragment())
    }

    #[doc = "The secret with which a slip casts a seat in one motion. `seat` counts in the charter."]
    #[wasm_bindgen(js_name = exportMotionSecret)]
    pub fn export_motion_secret(slip: String, poll: String, seat: Ts<SeatIndex>) -> Result<String, Thrown> {
        Ok(slip.read::<Secret>()?.motion_seat(&poll.read()?, seat.to_rust()?.0).into())
    }
);

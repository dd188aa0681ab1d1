//! What follows the `#` in a meeting's link: the version, a letter for the kind, and base32 of the
//! charter's hash, any secret and seat, and a check.

use super::{Meeting, label};
use crate::{
    encoding::{Hash, PollId, from_base32, to_base32},
    error::{Refusal, Result, require},
    keys::Secret,
    link::take,
    transcript::Transcript,
};
use serde::Serialize;
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

pub(crate) const VERSION: u8 = b'1';
const CHECK_LENGTH: usize = 3;

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct MeetingLink {
    pub meeting: PollId,
    pub charter_hash: Hash,
    pub access: MeetingAccess,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum MeetingAccess {
    Chair { secret: Secret },
    Seat { secret: Secret, seat: u16 },
    Watcher,
}

impl MeetingAccess {
    pub(super) fn fragment(&self, meeting: &PollId, charter: &Hash) -> String {
        let mut payload = Zeroizing::new(Vec::with_capacity(69));
        payload.extend(charter.0);
        let kind = match self {
            Self::Chair { secret } => {
                payload.extend(&secret.0);
                b'c'
            }
            Self::Seat { secret, seat } => {
                payload.extend(&secret.0);
                payload.extend(seat.to_le_bytes());
                b's'
            }
            Self::Watcher => b'w',
        };
        let check = check(meeting, kind, &payload);
        payload.extend(&check.0[..CHECK_LENGTH]);
        format!("{}{}{}", char::from(VERSION), char::from(kind), *Zeroizing::new(to_base32(&payload)))
    }
}

impl MeetingLink {
    /// `meeting` is the id from the link's path.
    pub fn parse(meeting: &str, fragment: &str) -> Result<Self> {
        let &[version, kind, ..] = fragment.as_bytes() else { return Err(Refusal::LinkCutOff.into()) };
        require(version.is_ascii_digit(), Refusal::LinkDamaged)?;
        require(version == VERSION, Refusal::UnknownVersion)?;
        let length: usize = match kind {
            b'c' => 64,
            b's' => 66,
            b'w' => 32,
            _ => return Err(Refusal::LinkDamaged.into()),
        };
        require(fragment.len() - 2 >= ((length + CHECK_LENGTH) * 8).div_ceil(5), Refusal::LinkCutOff)?;

        let meeting = PollId::try_from(meeting.to_owned()).map_err(|_| Refusal::LinkDamaged)?;
        let bytes = from_base32(&fragment[2..], length + CHECK_LENGTH).map_err(|_| Refusal::LinkDamaged)?;
        let bytes = Zeroizing::new(bytes);
        let (mut payload, stated) = bytes.split_at(length);
        require(check(&meeting, kind, payload).0[..CHECK_LENGTH].ct_eq(stated).into(), Refusal::LinkDamaged)?;

        let charter_hash = Hash(take(&mut payload));
        let access = match kind {
            b'c' => MeetingAccess::Chair { secret: Secret(take(&mut payload)) },
            b's' => MeetingAccess::Seat { secret: Secret(take(&mut payload)), seat: take(&mut payload) },
            _ => MeetingAccess::Watcher,
        };
        Ok(Self { meeting, charter_hash, access })
    }
}

fn check(meeting: &PollId, kind: u8, payload: &[u8]) -> Hash {
    let transcript = Transcript::new(label::LINK_CHECK).with("meeting", meeting).with("kind", &kind);
    transcript.bytes("payload", payload).hash()
}

impl Meeting {
    pub fn chair_fragment(&self, chair: &Secret) -> Result<String> {
        self.chair_key(chair)?;
        Ok(MeetingAccess::Chair { secret: chair.clone() }.fragment(&self.view.id, &self.hash()))
    }

    /// The fragment of each seat's link.
    pub fn slips(&self, chair: &Secret) -> Result<Vec<String>> {
        self.chair_key(chair)?;
        let id = &self.view.id;
        let slip =
            |seat| MeetingAccess::Seat { secret: chair.slip(id, seat), seat }.fragment(id, &self.hash());
        Ok((0..self.view.terms.seats.len() as u16).map(slip).collect())
    }
}

//! What follows the `#` in a link: the format version, a letter for the kind, and base32 of the manifest
//! hash, any secret and a check. Browsers never send it to a server.

use crate::{
    encoding::{Hash, PollId, from_base32, to_base32},
    error::{Refusal, Result, require},
    keys::{Purpose, Secret},
    manifest::SeatKind,
    poll::Poll,
    transcript::{Transcript, label},
};
use borsh::BorshDeserialize;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

pub(crate) const VERSION: u8 = b'1';
const CHECK_LENGTH: usize = 3;
const NO_SEAT: u16 = u16::MAX;

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Link {
    pub poll: PollId,
    pub manifest_hash: Hash,
    pub access: Access,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case", try_from = "AccessFields")]
pub enum Access {
    Seat {
        secret: Secret,
    },
    Shared {
        secret: Secret,
    },
    /// `seat` is the organiser's own, if they vote too.
    Organiser {
        secret: Secret,
        seat: Option<u16>,
    },
    /// Follows the poll, and can do nothing in it.
    Observer,
}

/// Serde's own reader for a tagged enum takes several times the code.
#[derive(Deserialize)]
struct AccessFields {
    kind: String,
    secret: Option<Secret>,
    seat: Option<u16>,
}

impl TryFrom<AccessFields> for Access {
    type Error = &'static str;

    fn try_from(AccessFields { kind, secret, seat }: AccessFields) -> std::result::Result<Self, Self::Error> {
        match (kind.as_str(), secret) {
            ("seat", Some(secret)) => Ok(Self::Seat { secret }),
            ("shared", Some(secret)) => Ok(Self::Shared { secret }),
            ("organiser", Some(secret)) => Ok(Self::Organiser { secret, seat }),
            ("observer", _) => Ok(Self::Observer),
            _ => Err("unknown kind of access, or a missing secret"),
        }
    }
}

/// The links that the organiser hands out.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Invitations {
    /// For each seat, its personal link if it is a link seat.
    pub seats: Vec<Option<String>>,
    pub shared: Option<String>,
    pub observer: String,
}

impl Link {
    pub fn fragment(&self) -> String {
        let mut payload = Zeroizing::new(Vec::with_capacity(69));
        payload.extend(self.manifest_hash.0);
        let (kind, secret) = match &self.access {
            Access::Seat { secret } => (b's', Some(secret)),
            Access::Shared { secret } => (b'g', Some(secret)),
            Access::Organiser { secret, .. } => (b'o', Some(secret)),
            Access::Observer => (b'v', None),
        };
        payload.extend(secret.iter().flat_map(|secret| &secret.0));
        if let Access::Organiser { seat, .. } = self.access {
            payload.extend(seat.unwrap_or(NO_SEAT).to_le_bytes());
        }
        let check = check(&self.poll, kind, &payload);
        payload.extend(check);
        format!("{}{}{}", char::from(VERSION), char::from(kind), *Zeroizing::new(to_base32(&payload)))
    }

    /// `poll` is the id from the link's path.
    pub fn parse(poll: &str, fragment: &str) -> Result<Self> {
        let &[version, kind, ..] = fragment.as_bytes() else { return Err(Refusal::LinkCutOff.into()) };
        require(version.is_ascii_digit(), Refusal::LinkDamaged)?;
        require(version == VERSION, Refusal::UnknownVersion)?;
        let length: usize = match kind {
            b's' | b'g' => 64,
            b'o' => 66,
            b'v' => 32,
            _ => return Err(Refusal::LinkDamaged.into()),
        };
        require(fragment.len() - 2 >= ((length + CHECK_LENGTH) * 8).div_ceil(5), Refusal::LinkCutOff)?;

        let poll = PollId::try_from(poll.to_owned()).map_err(|_| Refusal::LinkDamaged)?;
        let bytes = from_base32(&fragment[2..], length + CHECK_LENGTH).map_err(|_| Refusal::LinkDamaged)?;
        let bytes = Zeroizing::new(bytes);
        let (mut payload, stated_check) = bytes.split_at(length);
        require(check(&poll, kind, payload).ct_eq(stated_check).into(), Refusal::LinkDamaged)?;

        let manifest_hash = Hash(take(&mut payload));
        let access = match kind {
            b's' => Access::Seat { secret: Secret(take(&mut payload)) },
            b'g' => Access::Shared { secret: Secret(take(&mut payload)) },
            b'o' => Access::Organiser {
                secret: Secret(take(&mut payload)),
                seat: Some(take(&mut payload)).filter(|&seat| seat != NO_SEAT),
            },
            _ => Access::Observer,
        };
        Ok(Self { poll, manifest_hash, access })
    }
}

pub(crate) fn take<T: BorshDeserialize>(payload: &mut &[u8]) -> T {
    T::deserialize(payload).unwrap_or_else(|_| unreachable!("the length was checked"))
}

/// Tells a damaged link from a server that shows another poll.
fn check(poll: &PollId, kind: u8, payload: &[u8]) -> [u8; CHECK_LENGTH] {
    let transcript = Transcript::new(label::LINK_CHECK).with("poll", poll).with("kind", &kind);
    let [first, second, third, ..] = transcript.bytes("payload", payload).hash().0;
    [first, second, third]
}

impl Poll {
    /// Checks that the link's secret belongs in this poll. Returns its own seat, if it has one.
    pub fn check_access(&self, access: &Access) -> Result<Option<u16>> {
        match access {
            Access::Seat { secret } => self.seat_of(secret).map(Some),
            Access::Shared { .. } => {
                let seat = self.manifest.terms.seats.iter().position(|seat| seat.kind == SeatKind::Shared);
                self.seat_secret(access, seat.ok_or(Refusal::NotYours)? as u16).map(|_| None)
            }
            Access::Organiser { secret, seat } => {
                self.manifest.find(secret, Purpose::Organiser)?;
                seat.map(|seat| self.seat_secret(access, seat).map(|_| seat)).transpose()
            }
            Access::Observer => Ok(None),
        }
    }

    pub fn seat_secret(&self, access: &Access, seat: u16) -> Result<Secret> {
        let kind = self.manifest.terms.seats.get(usize::from(seat)).ok_or(Refusal::UnknownSeat)?.kind;
        let id = &self.id();
        let secret = match (access, kind) {
            (Access::Seat { secret }, _) => secret.clone(),
            (Access::Shared { secret }, _) => secret.shared_seat(id, seat),
            (Access::Organiser { secret, .. }, SeatKind::Shared) => {
                secret.shared_link(id).shared_seat(id, seat)
            }
            (Access::Organiser { secret, .. }, _) => secret.link_seat(id, seat),
            (Access::Observer, _) => return Err(Refusal::NotYours.into()),
        };
        require(self.seat_of(&secret)? == seat, Refusal::NotYours).map(|()| secret)
    }

    pub fn link(&self, access: Access) -> Link {
        Link { poll: self.id(), manifest_hash: self.manifest_hash(), access }
    }

    pub fn invitations(&self, organiser: &Secret) -> Result<Invitations> {
        self.manifest.find(organiser, Purpose::Organiser)?;
        let (id, seats) = (&self.id(), &self.manifest.terms.seats);
        let personal = (0..).zip(seats).map(|(index, seat)| {
            (seat.kind == SeatKind::Link)
                .then(|| self.link(Access::Seat { secret: organiser.link_seat(id, index) }).fragment())
        });
        let any_shared = seats.iter().any(|seat| seat.kind == SeatKind::Shared);
        Ok(Invitations {
            seats: personal.collect(),
            shared: any_shared
                .then(|| self.link(Access::Shared { secret: organiser.shared_link(id) }).fragment()),
            observer: self.link(Access::Observer).fragment(),
        })
    }
}

//! What other devices and the server send: bundles, messages, sender keys, certificates and sealed mail.

use crate::Door;
use rand_chacha::ChaCha20Rng;
use rand_core::SeedableRng;
use tacit_signal::{
    Bundle, DeviceRegistration, MessageKind, Prekeys, ReceivedKeys, Recipient, Result, Secret, Sender,
    SenderKey, Session, issue_certificate, mail, seal, split_upload, unseal,
};

const NOW: u64 = 1_800_000_000_000;
const ANA: &Secret = &Secret([1; 32]);
const BO: &Secret = &Secret([2; 32]);
const ROOT: &Secret = &Secret([3; 32]);

pub fn doors() -> Vec<Door> {
    [pairwise, broadcast, sealed]
        .into_iter()
        .flat_map(|doors| doors().expect("honest mail is accepted"))
        .collect()
}

fn rng() -> ChaCha20Rng {
    ChaCha20Rng::from_seed([0; 32])
}

fn pairwise() -> Result<Vec<Door>> {
    let (mut ana, mut bo, mut prekeys) = (Session::default(), Session::default(), Prekeys::default());
    let (random, sender) = (&mut rng(), ANA.public());
    let mut published = prekeys.replenish(BO, 1, 1, NOW, random)?;
    let bundle = Bundle {
        identity: BO.public(),
        registration: 9,
        signed: published.signed.expect("the first prekeys have a signed one"),
        kem: published.kem.remove(0),
        one_time: published.one_time.pop(),
    };
    ana.begin(ANA, 9, &bundle, NOW, random)?;
    let (_, first) = ana.encrypt(b"first")?;
    bo.decrypt_prekey(BO, &prekeys, &sender, &first, random)?;
    ana.decrypt(&BO.public(), &bo.encrypt(b"reply")?.1, random)?;
    let (_, later) = ana.encrypt(b"later")?;
    Ok(vec![
        Door::new(vec![first], move |message| {
            Session::default().decrypt_prekey(BO, &prekeys, &sender, message, &mut rng()).is_ok()
        }),
        Door::new(vec![later], move |message| bo.clone().decrypt(&sender, message, &mut rng()).is_ok()),
        // The one key in a bundle that is not signed.
        Door::new(bundle.one_time.iter().map(|prekey| prekey.key.clone()).collect(), move |key| {
            let mut bundle = bundle.clone();
            bundle.one_time.iter_mut().for_each(|prekey| prekey.key = key.to_vec());
            Session::default().begin(ANA, 9, &bundle, NOW, &mut rng()).is_ok()
        }),
    ])
}

fn broadcast() -> Result<Vec<Door>> {
    let mut key = SenderKey::new(Default::default(), &mut rng());
    let (distribution, mut received) = (key.distribution().to_vec(), ReceivedKeys::default());
    received.accept(&distribution)?;
    let message = key.encrypt(b"to all", &mut rng())?;
    Ok(vec![
        Door::new(vec![message.clone()], move |message| received.clone().decrypt(message).is_ok()),
        Door::new(vec![distribution], move |distribution| {
            let mut received = ReceivedKeys::default();
            received.accept(distribution).and_then(|()| received.decrypt(&message)).is_ok()
        }),
        Door::new(vec![mail::pack("header", b"body")?], |packed| mail::unpack(packed).is_ok()),
    ])
}

fn sealed() -> Result<Vec<Door>> {
    let sender = Sender { account: Default::default(), device: 1, identity: ANA.public() };
    let certificate = issue_certificate(ROOT, ROOT, &sender, NOW, &mut rng())?;
    let upload = upload(&certificate)?;
    Ok(vec![
        Door::new(vec![delivery(&upload)?], opens),
        Door::new(vec![upload], |upload| split_upload(upload).is_ok()),
        // Sealed properly, so that the certificate is read by the recipient too.
        Door::new(vec![certificate], |certificate| {
            self::upload(certificate)
                .and_then(|upload| delivery(&upload))
                .is_ok_and(|delivery| opens(&delivery))
        }),
    ])
}

fn upload(certificate: &[u8]) -> Result<Vec<u8>> {
    let devices = vec![DeviceRegistration { device: 1, registration: 9 }];
    let recipient = Recipient { account: Default::default(), identity: BO.public(), devices };
    seal(ANA, certificate, MessageKind::Ratchet, b"inner", &[recipient], &mut rng())
}

fn delivery(upload: &[u8]) -> Result<Vec<u8>> {
    split_upload(upload).map(|(addressees, shared)| [&addressees[0].header, shared].concat())
}

fn opens(delivery: &[u8]) -> bool {
    unseal(BO, delivery, &ROOT.public(), NOW).is_ok()
}

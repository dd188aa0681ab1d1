//! A meeting's charter, each entry of its log, its deletion and its links.

use crate::{
    Door,
    samples::{ENTROPY, bytes, each, of_poll, text, typed},
};
use tacit_poll::{Bytes, Meeting, MeetingLink, MeetingLog};

pub fn doors() -> Vec<Door> {
    let sample = of_poll("meeting");
    let log: MeetingLog = typed(&sample["log"]);
    let meeting = Meeting::open(&log, None, ENTROPY).expect("a sample is valid");
    let id = text(&sample["view"]["id"]);
    let mut fragments = each(&sample["slips"], text);
    fragments.extend([&sample["chair"], &sample["view"]["watcherFragment"]].map(text));

    let mut doors = vec![
        Door::new(vec![log.charter.to_vec()], |charter| {
            opens(&MeetingLog { charter: Bytes(charter.to_vec()), entries: Vec::new() })
        }),
        Door::new(vec![bytes(&sample["deletion"])], move |request| {
            meeting.check_deletion(request, ENTROPY).is_ok()
        }),
        Door::for_text(fragments.into_iter().map(String::into_bytes).collect(), move |fragment| {
            MeetingLink::parse(&id, fragment).is_ok()
        }),
    ];
    doors.extend((0..log.entries.len()).map(|index| entry(log.clone(), index)));
    doors
}

fn entry(log: MeetingLog, index: usize) -> Door {
    Door::new(vec![log.entries[index].to_vec()], move |entry| {
        let entries = [&log.entries[..index], &[Bytes(entry.to_vec())]].concat();
        opens(&MeetingLog { charter: log.charter.clone(), entries })
    })
}

fn opens(log: &MeetingLog) -> bool {
    Meeting::open(log, None, ENTROPY).map(Meeting::into_view).is_ok()
}

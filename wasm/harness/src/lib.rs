//! What the fuzzer runs. A target is a list of doors into the core, and an input's first byte picks one.
//!
//! An input fails if it panics, or takes more [`memory`] than it may.

mod drafts;
mod memory;
mod samples;
mod targets;

use std::{
    cell::{Cell, OnceCell},
    env, fs,
    path::Path,
};

type Feed = dyn Fn(&[u8]) -> bool;

struct Door {
    seeds: Vec<Vec<u8>>,
    /// Says whether the core accepted the bytes.
    feed: Box<Feed>,
    /// Bytes of memory that the poll in an input is due, beyond what the input's length allows.
    due: fn(&[u8]) -> u64,
}

impl Door {
    fn new(seeds: Vec<Vec<u8>>, feed: impl Fn(&[u8]) -> bool + 'static) -> Self {
        Self { seeds, feed: Box::new(feed), due: |_| 0 }
    }

    fn for_text(seeds: Vec<Vec<u8>>, feed: impl Fn(&str) -> bool + 'static) -> Self {
        Self::new(seeds, move |bytes| str::from_utf8(bytes).is_ok_and(&feed))
    }
}

thread_local! {
    static DOORS: OnceCell<Vec<Door>> = const { OnceCell::new() };
    static HIGHEST_PEAK: Cell<u64> = const { Cell::new(0) };
}

/// Sets up the target that `FUZZ_TARGET` names, and writes its seeds to the folder `FUZZ_CORPUS`.
pub fn start() {
    let setting = |name| env::var(name).unwrap_or_else(|_| panic!("{name} is not set"));
    let (doors, corpus) = (targets::doors(&setting("FUZZ_TARGET")), setting("FUZZ_CORPUS"));
    for (index, door) in doors.iter().enumerate() {
        // A door that refuses everything would pass, and test nothing.
        assert!(door.seeds.iter().any(|seed| (door.feed)(seed)), "door {index} accepts none of its seeds");
        let first = u8::try_from(index).expect("one byte picks the door");
        for (number, seed) in door.seeds.iter().enumerate() {
            let file = Path::new(&corpus).join(format!("seed-{index}-{number}"));
            fs::write(file, [&[first], &seed[..]].concat()).expect("the corpus can be written");
        }
    }
    DOORS.with(|cell| _ = cell.set(doors));
}

pub fn run(input: &[u8]) {
    let Some((&first, bytes)) = input.split_first() else { return };
    DOORS.with(|doors| {
        let doors = doors.get().expect("the harness has been started");
        let door = &doors[usize::from(first) % doors.len()];
        let peak = allocation_counter::measure(|| _ = (door.feed)(bytes)).bytes_max;
        let (length, by_length) = (bytes.len(), memory::for_length(bytes.len()));
        let allowed = if peak <= by_length { by_length } else { by_length + (door.due)(bytes) };
        assert!(peak <= allowed, "{length} bytes of input took {peak} of memory, and may take {allowed}");
        if peak > HIGHEST_PEAK.get() {
            HIGHEST_PEAK.set(peak);
            eprintln!("Highest peak so far: {peak} bytes of {allowed} allowed, for {length} of input");
        }
    });
}

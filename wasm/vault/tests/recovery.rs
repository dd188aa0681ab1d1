use tacit_vault::{Error, RecoveryCode};

/// Its text begins with the three letters that look like digits.
const SECRET: [u8; 17] = *b"\x72\x02 fifteen others";

fn read(text: &str) -> Result<[u8; 17], Error> {
    RecoveryCode::parse(text).map(|code| code.0)
}

fn printed() -> String {
    RecoveryCode(SECRET).to_text()
}

#[test]
fn a_code_is_eight_groups_of_four() {
    assert_eq!(printed().split('-').map(str::len).collect::<Vec<_>>(), [4; 8]);
    assert!(printed().starts_with("OIB"));
}

#[test]
fn case_spacing_and_lookalikes_do_not_matter() {
    let text = printed();
    for written in [
        text.clone(),
        text.to_lowercase(),
        text.replace('-', ""),
        format!("\t{}.\r\n", text.replace('-', " \u{a0}– ")),
        text.replace('O', "0").replace('I', "1").replace('B', "8"),
    ] {
        assert_eq!(read(&written), Ok(SECRET), "{written}");
    }
}

#[test]
fn every_single_slip_is_caught() {
    let letters = printed().replace('-', "").into_bytes();
    let mut slips = Vec::new();
    for at in 0..letters.len() {
        let (before, rest) = letters.split_at(at);
        slips.push([before, &rest[1..]].concat());
        for letter in b"ABCDEFGHIJKLMNOPQRSTUVWXYZ2345679=_".chunks(1) {
            slips.push([before, letter, &rest[1..]].concat());
            slips.push([before, letter, rest].concat());
        }
        let mut swapped = letters.clone();
        swapped.swap(at, at.saturating_sub(1));
        slips.push(swapped);
    }
    for slip in slips.iter().filter(|slip| **slip != letters) {
        assert_eq!(read(str::from_utf8(slip).unwrap()), Err(Error::MistypedCode));
    }
    assert_eq!(read(""), Err(Error::MistypedCode));
}

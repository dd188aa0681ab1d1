use crate::{
    error::{Error, Result, require},
    key::Key,
};
use base32ct::{Base32UpperUnpadded, Encoding};
use subtle::{ConditionallySelectable, ConstantTimeEq, ConstantTimeGreater, ConstantTimeLess};
use zeroize::{ZeroizeOnDrop, Zeroizing};

const SECRET_BYTES: usize = 17;
const CHECK_BYTES: usize = 3;
const LETTERS: usize = 32;
const GROUP: usize = 4;

/// Base32 lacks these digits, so whoever types one has misread a letter.
const LOOKALIKES: [(u8, u8); 3] = [(b'0', b'O'), (b'1', b'I'), (b'8', b'B')];

/// 136 random bits. As text they are followed by 24 bits that catch a slip of the pen.
#[derive(ZeroizeOnDrop)]
pub struct RecoveryCode(pub [u8; SECRET_BYTES]);

impl RecoveryCode {
    pub fn to_text(&self) -> String {
        let bytes = Zeroizing::new([&self.0[..], &self.check()].concat());
        let letters = Zeroizing::new(Base32UpperUnpadded::encode_string(&bytes));
        let groups: Vec<_> = (0..LETTERS).step_by(GROUP).map(|at| &letters[at..at + GROUP]).collect();
        groups.join("-")
    }

    /// Ignores case, spaces and dashes.
    pub fn parse(text: &str) -> Result<Self> {
        let mut letters = Zeroizing::new(Vec::with_capacity(text.len()));
        letters.extend(text.bytes().filter(|&byte| !is_separator(byte)).map(as_printed));
        require(letters.len() == LETTERS, Error::MistypedCode)?;
        let mut bytes = Zeroizing::new([0; SECRET_BYTES + CHECK_BYTES]);
        Base32UpperUnpadded::decode(&*letters, &mut *bytes).map_err(|_| Error::MistypedCode)?;
        let (secret, check) = bytes.split_at(SECRET_BYTES);
        let mut code = Self([0; SECRET_BYTES]);
        code.0.copy_from_slice(secret);
        require(code.check().ct_eq(check).into(), Error::MistypedCode).map(|()| code)
    }

    fn check(&self) -> [u8; CHECK_BYTES] {
        let digest = Key::derive(&self.0, &[b"tacit/vault/v1/recovery/check"]);
        std::array::from_fn(|index| digest.0[index])
    }
}

/// Anything outside ASCII counts, for the dashes and spaces that word processors put in.
fn is_separator(byte: u8) -> bool {
    (byte.ct_lt(&b'0') | byte.ct_gt(&b'z')).into()
}

fn as_printed(byte: u8) -> u8 {
    let capital = u8::conditional_select(&byte, &(byte & !0x20), byte.ct_gt(&(b'a' - 1)));
    LOOKALIKES
        .iter()
        .fold(capital, |read, (digit, letter)| u8::conditional_select(&read, letter, byte.ct_eq(digit)))
}

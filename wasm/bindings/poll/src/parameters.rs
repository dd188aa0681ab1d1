//! What the "About" page shows.

use crate::convert::{Js, give};
use tacit_poll::Parameters;
use tacit_scrub::exports;
use wasm_bindgen::prelude::*;

exports!(
    #[wasm_bindgen(unchecked_return_type = "PublicParameters")]
    pub fn parameters() -> Js<Parameters> {
        give(&tacit_poll::parameters())
    }
);

//! Turns a compiled module into `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm`, for browsers and Node alike.
//!
//! Given exports to leave out, it also writes `NAME_lean_bg.wasm`: the same module less all that only they need.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [module, name, folder, left_out @ ..] = arguments.as_slice() else {
        return Err("usage: tacit-bindgen MODULE.wasm NAME OUTPUT_FOLDER [EXPORT_TO_LEAVE_OUT...]".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .keep_debug(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    if left_out.is_empty() {
        return Ok(());
    }
    let mut config = walrus::ModuleConfig::new();
    let mut lean = config.generate_producers_section(false).parse_file(format!("{folder}/{name}_bg.wasm"))?;
    left_out.iter().try_for_each(|export| lean.exports.remove(export))?;
    walrus::passes::gc::run(&mut lean);
    Ok(lean.emit_wasm_file(format!("{folder}/{name}_lean_bg.wasm"))?)
}

//! Prints the types and functions of `hitlane.h` in C# or TypeScript, for the bindings to build on.

mod csharp;
mod header;
mod text;
mod typescript;

use std::process::ExitCode;

fn main() -> ExitCode {
    let write = match std::env::args().nth(1).as_deref() {
        Some("csharp") => csharp::write,
        Some("typescript") => typescript::write,
        Some("typescript-status") => typescript::write_status,
        _ => {
            eprintln!("usage: hitlane-bindgen csharp|typescript|typescript-status");
            return ExitCode::from(2);
        }
    };
    let header = header::Header::parse(include_str!("../../capi/include/hitlane.h"));
    print!("{}", write(&header));
    ExitCode::SUCCESS
}

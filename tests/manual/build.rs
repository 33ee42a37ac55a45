//! Makes a doctest of each Rust program in the manual, named after its page and line.

#[allow(dead_code, unreachable_pub)]
#[path = "src/pages.rs"]
mod pages;

fn main() {
    println!("cargo::rerun-if-changed=../../README.md");
    println!("cargo::rerun-if-changed=../../docs");
    let mut doctests = String::new();
    for program in pages::pages().iter().flat_map(pages::Page::programs) {
        if program.file.starts_with("rust/") {
            let doc = format!("```\n{}```", program.code);
            let name = program.file["rust/".len()..].replace(['-', '.'], "_");
            doctests += &format!("#[doc = {doc:?}] mod {name} {{}}\n");
        }
    }
    let folder = std::env::var("OUT_DIR").unwrap();
    std::fs::write(format!("{folder}/doctests.rs"), doctests).unwrap();
}

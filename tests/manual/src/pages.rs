//! Reads the manual's pages, and joins their fenced blocks into programs.

use std::fs;
use std::path::{Path, PathBuf};

/// The root of the repository.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The fence of each kind of code, the ending of its files, and what starts a new program.
const LANGUAGES: [(&str, &str, Option<&str>); 8] = [
    ("rust", "rs", Some("use ")),
    ("rust bevy", "rs", Some("use ")),
    ("c", "c", Some("#include ")),
    ("js", "js", Some("import ")),
    ("js browser", "js", Some("import ")),
    ("csharp", "cs", Some("using ")),
    ("cmake", "cmake", None),
    ("toml cargo", "toml", None),
];

/// What a block holds, going by its fence.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// All or part of a program, with the number of its language.
    Code(usize),
    /// What the program before it prints.
    Output,
    /// Commands.
    Commands,
    /// Commands after a `$`, each with what it prints.
    Transcript,
    /// A file of this name, for the page's commands.
    File(String),
}

impl Kind {
    fn of(fence: &str) -> Option<Self> {
        if let Some(language) = LANGUAGES.iter().position(|known| known.0 == fence) {
            return Some(Self::Code(language));
        }
        match fence.split_once(' ').unwrap_or((fence, "")) {
            ("text", "") => Some(Self::Output),
            ("sh" | "yaml", "") => Some(Self::Commands),
            ("console", "") => Some(Self::Transcript),
            ("json" | "jsonl" | "csv" | "toml", name) if name.contains('.') => {
                Some(Self::File(name.to_owned()))
            }
            _ => None,
        }
    }
}

/// A fenced block.
pub struct Block {
    /// What it holds.
    pub kind: Kind,
    /// The line of its opening fence, from 1.
    pub line: usize,
    /// What lies between the fences.
    pub text: String,
}

/// A Markdown file.
pub struct Page {
    /// Where it is.
    pub path: PathBuf,
    /// The lines outside its blocks.
    pub prose: Vec<String>,
    /// Its blocks, in order.
    pub blocks: Vec<Block>,
}

/// One or more blocks of code that run together.
pub struct Program {
    /// A name such as `js-browser/javascript-57.js`: its fence, page and first line.
    pub file: String,
    /// Its source. Rust without a `main` is given one.
    pub code: String,
    /// What it must print.
    pub output: String,
}

/// The README and each page of `docs`. Panics at a block that nothing would test.
pub fn pages() -> Vec<Page> {
    let root = Path::new(ROOT);
    let docs = fs::read_dir(root.join("docs")).unwrap();
    let mut paths = Vec::from_iter(docs.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "md"));
    paths.push(root.join("README.md"));
    paths.into_iter().map(Page::read).collect()
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let source = fs::read_to_string(&path).unwrap();
        let (mut prose, mut blocks) = (Vec::new(), Vec::new());
        let mut lines = (1..).zip(source.lines());
        while let Some((line, text)) = lines.next() {
            let Some(fence) = text.trim().strip_prefix("```") else {
                prose.push(text.to_owned());
                continue;
            };
            let Some(kind) = Kind::of(fence) else {
                let page = path.display();
                panic!("{page}:{line}: nothing tests ```{fence}; see docs/contributing.md");
            };
            let inside = lines.by_ref().take_while(|(_, text)| text.trim() != "```");
            let text = inside.flat_map(|(_, text)| [text, "\n"]).collect();
            blocks.push(Block { kind, line, text });
        }
        Self {
            path,
            prose,
            blocks,
        }
    }

    /// The file's name without its ending, in lower case.
    pub fn name(&self) -> String {
        let stem = self.path.file_stem().unwrap();
        stem.to_string_lossy().to_lowercase()
    }

    /// Its programs. A block that opens with no import goes on from the last in its language.
    pub fn programs(&self) -> Vec<Program> {
        let (page, mut programs) = (self.name(), Vec::<Program>::new());
        let mut latest = [None; LANGUAGES.len()];
        let mut printing = None;
        for Block { kind, line, text } in &self.blocks {
            if let Kind::Code(language) = *kind {
                let (fence, ending, import) = LANGUAGES[language];
                if import.is_some_and(|import| text.starts_with(import)) {
                    latest[language] = None;
                }
                let index = *latest[language].get_or_insert_with(|| {
                    let file = format!("{}/{page}-{line}.{ending}", fence.replace(' ', "-"));
                    let (code, output) = Default::default();
                    programs.push(Program { file, code, output });
                    programs.len() - 1
                });
                programs[index].code += text;
                printing = matches!(fence, "c" | "js" | "csharp").then_some(index);
            } else if *kind == Kind::Output {
                let Some(index) = printing else {
                    panic!("{page}:{line}: this is the output of no C, JavaScript or C#");
                };
                programs[index].output += text;
            }
        }
        for Program { file, code, .. } in &mut programs {
            if file.ends_with(".rs") && !code.contains("fn main") {
                *code = format!(
                    "fn main() -> Result<(), Box<dyn std::error::Error>> {{\n\
                     std::env::set_current_dir({ROOT:?})?;\n{code}Ok(())\n}}\n"
                );
            }
        }
        programs
    }
}

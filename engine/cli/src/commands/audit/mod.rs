//! `hitlane audit`

mod files;
mod report;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hitlane_formats::Document;
use hitlane_formats::import::Importer;
use hitlane_tools::{AuditOptions, Check, Error, Finding, audit, find_node};

use crate::exit::{Failure, Outcome, Status};
use crate::load;
use crate::output::{self, Format, counted};
use crate::progress::Progress;
use report::{Report, Tally};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scene files, Unity or Cocos Creator scenes and prefabs, or folders of them
    #[arg(value_name = "SCENE", required = true)]
    paths: Vec<PathBuf>,
    /// A screen to lay Unity and Cocos files out for; repeat it to check several [default: their design size]
    #[arg(long, value_name = "WxH", value_parser = load::screen)]
    screen: Vec<[f32; 2]>,
    /// The folder that holds a Unity or Cocos file's prefabs and settings [default: the project around it]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// The least width and height of something to press, in screen pixels
    #[arg(long, value_name = "PIXELS", default_value_t = AuditOptions::default().min_size)]
    min_size: f32,
    /// Allow a finding everywhere, or on one node and its descendants; it can be repeated
    #[arg(long, value_name = "NAME[=ID]", value_parser = allowance)]
    allow: Vec<Allowance>,
    /// As text, also list allowed findings, and more than the first 20 of each kind that is not an error
    #[arg(long)]
    all: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone)]
struct Allowance {
    check: Check,
    id: Option<String>,
}

fn allowance(text: &str) -> Result<Allowance, Error> {
    let (name, id) = text
        .split_once('=')
        .map_or((text, None), |(name, id)| (name, Some(id.to_owned())));
    Ok(Allowance {
        check: name.parse()?,
        id,
    })
}

/// A file that cannot be read does not keep the others from being audited.
pub(crate) fn run(args: &Args) -> Outcome {
    let files = files::gather(&args.paths)?;
    let mut run = Run {
        args,
        importer: Importer::new(),
        matches: vec![None; args.allow.len()],
    };
    run.importer.project.clone_from(&args.project);
    let screens: Vec<_> = args.screen.iter().copied().map(Some).collect();
    let any_is_laid_out = files.iter().any(Importer::recognises);

    let (mut tally, mut audits, mut refused) = (Tally::default(), 0, 0);
    for path in &files {
        // Among engine files, a scene file is audited once, as it is. With none, the loader refuses `--screen`.
        let is_fixed = screens.is_empty() || (any_is_laid_out && !Importer::recognises(path));
        for &screen in if is_fixed { &[None][..] } else { &screens } {
            match run.audit(path, screen) {
                Ok((document, findings)) => {
                    let report = Report {
                        path,
                        document: &document,
                        findings: &findings,
                    };
                    print(|out| match args.format {
                        Format::Text => report.write_text(out, args.all),
                        Format::Jsonl => writeln!(out, "{}", report.to_json()),
                    })?;
                    tally.add(&findings);
                    audits += 1;
                }
                Err(Failure::Refused(message)) if files.len() > 1 => {
                    output::report("error", message);
                    refused += 1;
                    break;
                }
                Err(failure) => return Err(failure),
            }
        }
    }

    if audits > 1 && args.format == Format::Text {
        print(|out| writeln!(out, "In {audits} audits: {tally}"))?;
    }
    if refused > 0 {
        return Err(Failure::new(format_args!(
            "{refused} of {} could not be audited",
            counted(files.len(), "file")
        )));
    }
    run.matches
        .into_iter()
        .flatten()
        .collect::<Result<(), _>>()
        .map_err(|it| Failure::new(format_args!("--allow: {it}")))?;
    Ok(if tally.fails() {
        Status::Findings
    } else {
        Status::Done
    })
}

/// A closed pipe does not end the run, since the exit status must still tell of errors.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = output::stdout();
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

struct Run<'a> {
    args: &'a Args,
    importer: Importer,
    /// Whether each allowance's node has been in any file so far, which is enough.
    matches: Vec<Option<Result<(), Error>>>,
}

impl Run<'_> {
    fn audit(
        &mut self,
        path: &Path,
        screen: Option<[f32; 2]>,
    ) -> Result<(Document, Vec<Finding>), Failure> {
        let in_file = |error: Error| Failure::in_file(path, error);
        self.importer.screen = screen;
        let mut document = load::read(path, &mut self.importer)?;
        document.scene.commit();

        let mut options = AuditOptions::default();
        options.min_size = self.args.min_size;
        for (allowance, matched) in self.args.allow.iter().zip(&mut self.matches) {
            match allowance
                .id
                .as_deref()
                .map(|id| find_node(&document, id))
                .transpose()
            {
                Ok(node) => {
                    options.allow.push((allowance.check, node));
                    *matched = Some(Ok(()));
                }
                Err(error @ Error::UnknownNode { .. }) => _ = matched.get_or_insert(Err(error)),
                Err(error) => return Err(in_file(error)),
            }
        }
        let findings = audit(&document, &options, Progress::start("auditing")).map_err(in_file)?;
        Ok((document, findings))
    }
}

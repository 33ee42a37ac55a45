//! `hitlane hit`

mod backend;
mod kinds;
mod print;

use std::io::Read;
use std::path::{Path, PathBuf};

use hitlane::{Pointer, Take};
use hitlane_formats::PointerReader;

use crate::exit::{Failure, Outcome, Status};
use crate::load::{self, Queryable, SceneArgs};
use crate::output::{self, Format};
use backend::{Backend, BackendKind};
use kinds::{KindArgs, Kinds};
use print::Printer;

/// Batches start small and grow to this many pointers, as long as their hits stay under
/// `BATCH_HITS`.
const BATCH_POINTERS: usize = 8192;
const BATCH_HITS: usize = 1 << 18;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true))]
#[command(
    override_usage = "hitlane hit [OPTIONS] <SCENE> <--at <X,Y>...|--pointers <FILE>|--ray ...|--marquee ...|--lasso ...|--reach ...>"
)]
pub(crate) struct HitArgs {
    #[command(flatten)]
    scene: SceneArgs,
    /// A pointer, in pixels; give it again for more
    #[arg(long, group = "input", value_name = "X,Y", value_parser = load::numbers::<2>, allow_hyphen_values = true)]
    at: Vec<[f32; 2]>,
    /// A file of pointers, CSV or JSON Lines; - is standard input
    #[arg(long, group = "input", value_name = "FILE")]
    pointers: Option<PathBuf>,
    /// The display that each --at, --marquee or --lasso is on
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        conflicts_with = "pointers"
    )]
    display: u32,
    /// Take pointers as logical pixels, each this many physical ones
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = scale_factor)]
    scale_factor: f32,
    /// Print every hit, not only the top one
    #[arg(long)]
    all: bool,
    /// Print the hits down to the first that is not pass_through
    #[arg(long, conflicts_with = "all")]
    to_solid: bool,
    /// Hit only graphics on these layers, a bit for each: 5, 0x5 or 0b101 [default: all]
    #[arg(long, value_name = "MASK", value_parser = layer_mask)]
    layer_mask: Option<u32>,
    /// Which path answers; both give the same bits
    #[arg(long, value_enum, default_value_t)]
    backend: BackendKind,
    /// How to print the hits
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    kinds: KindArgs,
}

impl HitArgs {
    fn take(&self) -> Take {
        match (self.all, self.to_solid) {
            (true, _) => Take::All,
            (_, true) => Take::ToSolid,
            _ => Take::Top,
        }
    }
}

pub(crate) fn run(args: &HitArgs) -> Outcome {
    // Opened first, so that a wrong path does not wait for a large scene.
    let stream = args.pointers.as_deref().map(load::stream).transpose()?;
    let scene = if args.kinds.needs_document() {
        Queryable::Read(Box::new(args.scene.document()?))
    } else {
        args.backend.open(&args.scene)?
    };
    let mut backend = Backend::new(args.backend, &scene, args.layer_mask.unwrap_or(u32::MAX))?;
    let mut printer = Printer::new(args.format, &scene, &args.scene.path, args.kinds.blockers);
    let kinds = Kinds::new(args, &scene)?;
    if kinds.answer_others(&mut backend, &mut printer)? {
        return Ok(Status::Done);
    }

    let displays = scene.displays().len();
    let (mut physical, mut astray) = (Vec::new(), 0);
    // Returns how many hits there were.
    let mut answer = |pointers: &[Pointer]| -> Result<usize, Failure> {
        let scaled = |pointer: &Pointer| {
            Pointer::logical(pointer.at, args.scale_factor).with_display(pointer.display)
        };
        physical.clear();
        physical.extend(pointers.iter().map(scaled));
        astray += pointers
            .iter()
            .filter(|pointer| pointer.display as usize >= displays)
            .count();
        if let Some(answers) = kinds.answer_pointers(&mut backend, &physical) {
            printer.print(pointers, &answers)?;
            return Ok(answers.iter().map(Vec::len).sum());
        }
        let answers = backend.pointers(&physical, args.take());
        printer.print(pointers, &answers)?;
        Ok(answers.iter().map(|hits| hits.len()).sum())
    };
    if let Some((source, name)) = stream {
        answer_stream(PointerReader::new(source), name, answer)?;
    } else {
        answer(&Vec::from_iter(
            args.at
                .iter()
                .map(|&at| Pointer::new(at).with_display(args.display)),
        ))?;
    }
    // Most often a third column that was never meant as a display.
    if astray > 0 {
        output::report(
            "note",
            format_args!(
                "{} on a display that the scene lacks",
                output::counted(astray, "pointer")
            ),
        );
    }
    Ok(Status::Done)
}

fn answer_stream(
    mut reader: PointerReader<impl Read>,
    name: &Path,
    mut answer: impl FnMut(&[Pointer]) -> Result<usize, Failure>,
) -> Result<(), Failure> {
    let (mut batch, mut limit, mut is_empty) = (Vec::new(), 64, true);
    while reader
        .read(&mut batch, limit)
        .map_err(|error| error.in_file(name))?
        > 0
    {
        let hits_each = answer(&batch)? / batch.len();
        limit = (BATCH_HITS / (hits_each + 1)).clamp(1, BATCH_POINTERS.min(limit * 4));
        batch.clear();
        is_empty = false;
    }
    for note in reader
        .notes()
        .iter()
        .map(String::as_str)
        .chain(is_empty.then_some("it has no pointers"))
    {
        output::report("note", format_args!("{}: {note}", name.display()));
    }
    Ok(())
}

fn scale_factor(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|factor: &f32| factor.is_finite() && *factor > 0.0)
        .ok_or("expected a number above 0")
}

fn layer_mask(text: &str) -> Result<u32, &'static str> {
    let mask = match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u32::from_str_radix(digits, 16),
        Some(("0b" | "0B", digits)) => u32::from_str_radix(digits, 2),
        _ => text.parse(),
    };
    mask.map_err(|_| "expected a mask of 32 bits, such as 5, 0x5 or 0b101")
}

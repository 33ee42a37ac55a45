//! `hitlane replay`

use std::io::{self, Write};
use std::path::PathBuf;

use hitlane::NodeId;
use hitlane_formats::{Replay, ReplayFrame};
use hitlane_ui::{Event, EventKind, Look, PointerId};
use serde_json::Value;

use crate::exit::{Outcome, Status};
use crate::load;
use crate::output::{self, Format, number};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    scene: load::SceneArgs,
    /// JSON Lines, a frame of input to a line; - is standard input
    script: PathBuf,
    /// Also print what each selectable should be drawn as
    #[arg(long)]
    transitions: bool,
    /// How to print the events
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let document = args.scene.read()?;
    let (script, script_name) = load::stream(&args.script)?;
    let mut replay =
        Replay::new(document, script).map_err(|error| error.in_file(&args.scene.path))?;
    let mut out = output::stdout();
    while let Some(frame) = replay
        .next_frame()
        .map_err(|error| error.in_file(script_name))?
    {
        let events = frame
            .events
            .iter()
            .filter(|event| args.transitions || event.kind != EventKind::Transition);
        let answers = frame
            .asked
            .iter()
            .map(|&pointer| Row::over_ui(&frame, pointer));
        for row in events.map(|event| Row::event(&frame, event)).chain(answers) {
            match args.format {
                Format::Text => row.write_text(&mut out, frame.step)?,
                Format::Jsonl => row.write_json(&mut out, frame.step)?,
            }
        }
        if !replay.has_line() {
            out.flush()?;
        }
    }
    out.flush()?;
    Ok(Status::Done)
}

/// One line of output.
struct Row<'a> {
    event: &'static str,
    node: Option<&'a str>,
    details: Vec<(&'static str, Value)>,
}

impl<'a> Row<'a> {
    fn event(frame: &ReplayFrame<'a>, event: &Event) -> Self {
        let id = |node: NodeId| frame.document.ids.name(node);
        let mut row = Self {
            event: event.kind.name(),
            node: id(event.node),
            details: Vec::new(),
        };
        row.add(
            "count",
            (event.kind == EventKind::Click).then_some(event.count),
        );
        row.add("state", event.state.map(|state| state.name()));
        row.add(
            "direction",
            event.direction.map(|direction| direction.name()),
        );
        row.add(
            if event.kind == EventKind::Drop {
                "dragged"
            } else {
                "clip"
            },
            event.related.and_then(id),
        );
        if let Some(pointer) = event.pointer {
            row.add_pointer(pointer);
            row.add("button", event.button.map(|button| button.name()));
            row.add("display", (event.display != 0).then_some(event.display));
            row.add("position", Some(numbers(event.position)));
            row.add("delta", Some(numbers(event.delta)));
            row.add("local", event.local.map(numbers));
        }
        if let Some((target, look)) = frame.system.look(event) {
            row.add("target", id(target));
            match look {
                Look::Tint { color, fade } => row
                    .details
                    .extend([("color", numbers(color)), ("fade", number(fade))]),
                Look::Sprite(sprite) => row.details.push(("sprite", sprite.into())),
                Look::Trigger(trigger) => row.details.push(("trigger", trigger.into())),
                _ => {}
            }
        }
        row
    }

    fn over_ui(frame: &ReplayFrame<'a>, pointer: PointerId) -> Self {
        let node = frame
            .system
            .hovered(pointer)
            .and_then(|node| frame.document.ids.name(node));
        let mut row = Self {
            event: "over_ui",
            node,
            details: vec![("over", frame.system.is_over_ui(pointer).into())],
        };
        row.add_pointer(pointer);
        row
    }

    fn add(&mut self, key: &'static str, value: Option<impl Into<Value>>) {
        self.details.extend(value.map(|value| (key, value.into())));
    }

    fn add_pointer(&mut self, pointer: PointerId) {
        match pointer {
            PointerId::Mouse(number) => self.details.push(("pointer", number.into())),
            PointerId::Finger(number) => self
                .details
                .extend([("pointer", number.into()), ("touch", true.into())]),
            _ => {}
        }
    }

    fn write_json(&self, out: &mut impl Write, step: u64) -> io::Result<()> {
        write!(
            out,
            r#"{{"step":{step},"event":"{}","node":{}"#,
            self.event,
            Value::from(self.node)
        )?;
        self.details
            .iter()
            .try_for_each(|(key, value)| write!(out, r#","{key}":{value}"#))?;
        writeln!(out, "}}")
    }

    fn write_text(&self, out: &mut impl Write, step: u64) -> io::Result<()> {
        write!(out, "{step:>4}  {:<14}  ", self.event)?;
        output::write_padded(
            out,
            self.node.unwrap_or("-"),
            if self.details.is_empty() { 0 } else { 15 },
        )?;
        for (key, value) in &self.details {
            match value {
                Value::String(text) => write!(out, " {key}={}", output::safe(text))?,
                value => write!(out, " {key}={value}")?,
            }
        }
        writeln!(out)
    }
}

fn numbers<const N: usize>(values: [f32; N]) -> Value {
    values.map(number).into_iter().collect()
}

//! Replay scripts: JSON Lines of input, played on a scene a frame at a time.

mod inputs;
mod members;

use std::collections::BTreeMap;
use std::io::Read;

use hitlane::NodeId;
use hitlane_ui::{
    BindingError, BindingTable, Event, EventSystem, PointerId, Schema, Value, ValueType,
};

use crate::error::Quoted;
use crate::text::Lines;
use crate::{Document, Error, ErrorKind};
use members::Members;

/// Seconds from one frame to the next, unless a line has a `time`.
const FRAME_TIME: f64 = 1.0 / 60.0;
/// How many bindings that do not compile one message names.
const FAULTS_NAMED: usize = 5;

/// What a script has set each bound path to.
type Data = Vec<Option<Value>>;

/// Plays a script on a scene. The script is streamed, so it may be of any length.
///
/// ```
/// use hitlane_formats::{Document, Replay};
///
/// let scene = r#"{"version": 1, "screen": [640, 480], "nodes": [{"id": "ok", "selectable": {"button": true}}]}"#;
/// let script = r#"{"input": "together", "inputs": [{"input": "select", "node": "ok"}, {"input": "submit"}]}"#;
/// let mut replay = Replay::new(Document::from_bytes(scene.as_bytes(), None)?, script.as_bytes())?;
///
/// let frame = replay.next_frame()?.expect("the script has a line");
/// let kinds: Vec<_> = frame.events.iter().map(|event| event.kind.name()).collect();
/// assert_eq!(kinds, ["select", "submit", "activate", "state", "transition"]);
/// # Ok::<(), hitlane_formats::Error>(())
/// ```
pub struct Replay<R> {
    lines: Lines<R>,
    stage: Stage,
    steps: u64,
}

/// What one line of a script brought about.
#[derive(Debug)]
#[non_exhaustive]
pub struct ReplayFrame<'a> {
    /// Counts the script's lines from 0, leaving out blank ones.
    pub step: u64,
    /// The frame's events, in order.
    pub events: &'a [Event],
    /// The pointers that `over_ui` inputs asked about.
    pub asked: &'a [PointerId],
    /// The event system after the frame. It holds the document's interactions.
    pub system: &'a EventSystem,
    /// The document, with the script's edits so far.
    pub document: &'a Document,
}

/// All that a script acts on.
struct Stage {
    document: Document,
    system: EventSystem,
    /// The place in `data`, and the type, of each path that the scene binds.
    paths: BTreeMap<String, (usize, ValueType)>,
    data: Data,
    bindings: BindingTable<Data>,
    time: f64,
    events: Vec<Event>,
    asked: Vec<PointerId>,
}

impl<R: Read> Replay<R> {
    /// Gets ready to play `script`. It is an error if the document's bindings do not compile.
    pub fn new(document: Document, script: R) -> Result<Self, Error> {
        Ok(Self {
            lines: Lines::new(script),
            stage: Stage::new(document)?,
            steps: 0,
        })
    }

    /// Plays the next line; `None` at the end. An error names the line, and ends the replay's use.
    pub fn next_frame(&mut self) -> Result<Option<ReplayFrame<'_>>, Error> {
        while let Some((number, line)) = self.lines.next_line()? {
            if line.trim().is_empty() {
                continue;
            }
            self.stage
                .play(line.trim_end())
                .map_err(|error| error.on_line(number))?;
            self.steps += 1;
            let Stage {
                events,
                asked,
                system,
                document,
                ..
            } = &self.stage;
            return Ok(Some(ReplayFrame {
                step: self.steps - 1,
                events,
                asked,
                system,
                document,
            }));
        }
        Ok(None)
    }

    /// Whether the next frame's line has been read already. If not, a caller that prints should flush before it waits.
    pub fn has_line(&mut self) -> bool {
        self.lines.has_filled_line()
    }
}

impl<R> std::fmt::Debug for Replay<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replay")
            .field("steps", &self.steps)
            .finish_non_exhaustive()
    }
}

impl Stage {
    fn new(mut document: Document) -> Result<Self, Error> {
        let mut system = EventSystem::new(std::mem::take(&mut document.interactions));
        let interactions = system.interactions_mut();

        // There is no host, so the data is whatever the bindings name, and paths alone identify it.
        let bound: Vec<_> = interactions
            .bindings()
            .map(|(node, part, it)| (node, part, it.path.clone()))
            .collect();
        let (mut paths, mut schema) = (BTreeMap::new(), Schema::new());
        for (node, property, path) in bound {
            interactions.bind(node, property, path.as_str());
            if !paths.contains_key(&path) {
                schema = with_value(schema, paths.len(), &path, property.value_type());
                paths.insert(path, (paths.len(), property.value_type()));
            }
        }
        let bindings = schema
            .compile(&document.scene, interactions)
            .map_err(|errors| {
                let named = errors
                    .0
                    .iter()
                    .take(FAULTS_NAMED)
                    .map(|error| describe(&document, error));
                let more = (errors.0.len() > FAULTS_NAMED)
                    .then(|| format!("and {} more", errors.0.len() - FAULTS_NAMED));
                Error::new(
                    ErrorKind::Invalid,
                    Vec::from_iter(named.chain(more)).join("; "),
                )
            })?;

        let data = vec![None; paths.len()];
        let mut stage = Self {
            document,
            system,
            paths,
            data,
            bindings,
            time: 0.0,
            events: vec![],
            asked: vec![],
        };
        // The first line's states are told from those of the scene as it was saved.
        stage.run_frame().map(|()| stage)
    }

    fn play(&mut self, line: &str) -> Result<(), Error> {
        self.asked.clear();
        let mut members = Members::of_line(line)?;
        let time = members.optional_with("time", inputs::amount)?;
        self.take_line(&mut members)?;
        members.finish()?;
        self.time = match time {
            // The slack is for a clock that was summed from sixtieths.
            Some(time) if time < self.time - 1e-6 => {
                let cause = format!(
                    "`time` goes back from {:.4} to {time}; it counts from the start",
                    self.time
                );
                return Err(Error::new(ErrorKind::Invalid, cause));
            }
            time => time.unwrap_or(self.time + FRAME_TIME),
        };
        self.run_frame()
    }

    fn run_frame(&mut self) -> Result<(), Error> {
        let applied = self.bindings.apply(
            &self.data,
            &mut self.document.scene,
            self.system.interactions_mut(),
        );
        applied
            .map_err(|error| Error::new(ErrorKind::Invalid, describe(&self.document, &error)))?;
        self.document.scene.commit();
        Ok(self
            .system
            .frame(&self.document.scene, self.time, &mut self.events)?)
    }
}

fn with_value(
    schema: Schema<Data>,
    index: usize,
    path: &str,
    value_type: ValueType,
) -> Schema<Data> {
    macro_rules! value {
        ($variant:ident) => {
            schema.value(index as u32, path, move |data| match data[index] {
                Some(Value::$variant(value)) => Some(value),
                _ => None,
            })
        };
    }
    match value_type {
        ValueType::Bool => value!(Bool),
        ValueType::Number => value!(Number),
        _ => value!(Pair),
    }
}

fn describe(document: &Document, error: &BindingError) -> String {
    let BindingError {
        node,
        property,
        path,
        fault,
        ..
    } = error;
    let name = |node: NodeId| Quoted(document.ids.name(node).unwrap_or_default());
    format!(
        "node {}: `{property}` is bound to {}, but {fault}",
        name(*node),
        Quoted(path)
    )
}

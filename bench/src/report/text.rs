//! Rows as a table and as JSON Lines.

use hitlane::SimdLevel;
use serde_json::{Map, Value, json};

use super::{FLOORS, Goal, Kind, PEERS, Record, Unit, rounded};

const COLUMNS: [&str; 8] = [
    "hitlane",
    "reference",
    FLOORS[0],
    FLOORS[1],
    FLOORS[2],
    PEERS[0],
    PEERS[1],
    PEERS[2],
];

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Jsonl,
}

impl Format {
    pub(crate) fn header(self) -> String {
        if self == Self::Jsonl {
            return String::new();
        }
        let build = if cfg!(debug_assertions) {
            "; NOT A RELEASE BUILD"
        } else {
            ""
        };
        let names: String = COLUMNS
            .iter()
            .map(|name| format!("{:>12.11}", name))
            .collect();
        let title = format!(
            "Time for a pointer or frame, and memory for a graphic; {}{build}",
            SimdLevel::best()
        );
        format!(
            "{title}\n\n{:<18}{:<18}{names}  ratio (target)\n",
            "workload", "scene"
        )
    }

    pub(crate) fn line(self, record: &Record) -> String {
        match self {
            Self::Table => table_line(record),
            Self::Jsonl => json_line(record),
        }
    }

    pub(crate) fn footer(self, records: &[Record]) -> String {
        if self == Self::Jsonl {
            return String::new();
        }
        let verdicts: Vec<bool> = records
            .iter()
            .flat_map(|record| &record.row.goals)
            .filter_map(Goal::is_met)
            .collect();
        format!(
            "\n{} of {} targets met\n",
            verdicts.iter().filter(|&&is_met| is_met).count(),
            verdicts.len()
        )
    }
}

fn table_line(
    Record {
        workload,
        scene,
        row,
        ..
    }: &Record,
) -> String {
    let cell = |name| {
        format!(
            "{:>12}",
            row.value(name)
                .map_or_else(String::new, |value| amount(value, row.unit))
        )
    };
    let others = row
        .figures
        .iter()
        .filter(|figure| !COLUMNS.contains(&figure.name));
    let others =
        others.map(|figure| format!("{}: {}", figure.name, amount(figure.value, row.unit)));
    let notes: Vec<String> = row.goals.iter().map(verdict).chain(others).collect();
    let line = format!(
        "{workload:<18}{:<18}{}  {}",
        scene.escape_debug().to_string(),
        COLUMNS.map(cell).concat(),
        notes.join("; ")
    );
    line.trim_end().to_owned()
}

fn amount(value: f64, unit: Unit) -> String {
    let (divisor, suffix) = match unit {
        Unit::Bytes => (1.0, "B "),
        Unit::Nanoseconds if value < 1e4 => (1.0, "ns"),
        Unit::Nanoseconds if value < 1e7 => (1e3, "us"),
        Unit::Nanoseconds => (1e6, "ms"),
    };
    format!("{} {suffix}", rounded(value / divisor))
}

fn verdict(goal: &Goal) -> String {
    let (value, against) = (rounded(goal.value), goal.against);
    let (found, bound) = match goal.kind {
        Kind::Speed => (format!("{value}x as fast as {against}"), "at least"),
        Kind::Cost => (format!("{value}x the cost of {against}"), "at most"),
        Kind::Tail => (format!("worst {value}x the median"), "at most"),
        Kind::Amount => (value.to_string(), "at most"),
    };
    match goal.target.zip(goal.is_met()) {
        Some((target, is_met)) => format!(
            "{found} ({bound} {target}: {})",
            if is_met { "met" } else { "MISSED" }
        ),
        None => found,
    }
}

fn json_line(
    Record {
        workload,
        scene,
        graphics,
        row,
    }: &Record,
) -> String {
    let unit = if row.unit == Unit::Bytes {
        "bytes"
    } else {
        "ns"
    };
    let figures: Map<_, _> = row
        .figures
        .iter()
        .map(|figure| (figure.name.into(), json!(rounded(figure.value))))
        .collect();
    let chosen = row.figures.iter().filter(|figure| !figure.way.is_empty());
    let ways: Map<_, _> = chosen
        .map(|figure| (figure.name.into(), json!(figure.way)))
        .collect();
    let goal = |goal: &Goal| {
        let bound = if goal.kind == Kind::Speed {
            "at_least"
        } else {
            "at_most"
        };
        let against = (goal.kind != Kind::Amount).then_some(goal.against);
        json!({ "against": against, "value": rounded(goal.value), bound: goal.target, "met": goal.is_met() })
    };
    // Written by hand to keep the keys in reading order.
    format!(
        r#"{{"workload":"{workload}","scene":{},"graphics":{graphics},"{unit}":{},"ways":{},"goals":{}}}"#,
        json!(scene),
        Value::Object(figures),
        Value::Object(ways),
        Value::Array(row.goals.iter().map(goal).collect()),
    )
}

//! An SVG chart of hitlane's speed over the fastest peer's: a panel for each workload, a bar for
//! each scene.

use super::{Goal, Kind, PEERS, Record, rounded};

const PANELS_ACROSS: usize = 3;
const PANEL_WIDTH: f64 = 320.0;
const LABEL_WIDTH: f64 = 120.0;
const AXIS_WIDTH: f64 = 165.0;
const LINE_HEIGHT: f64 = 16.0;
/// The ratios at the ends of the logarithmic axis. A bar stops there, and its label has the true
/// figure.
const AXIS: [f64; 2] = [0.25, 200.0];

struct Panel<'a> {
    workload: &'static str,
    bars: Vec<(&'a str, &'a Goal)>,
}

pub(crate) fn chart(records: &[Record]) -> String {
    let mut panels: Vec<Panel<'_>> = Vec::new();
    for record in records {
        let Some(goal) = record
            .row
            .goals
            .iter()
            .find(|goal| goal.kind == Kind::Speed && PEERS.contains(&goal.against))
        else {
            continue;
        };
        match panels
            .iter_mut()
            .find(|panel| panel.workload == record.workload)
        {
            Some(panel) => panel.bars.push((&record.scene, goal)),
            None => panels.push(Panel {
                workload: record.workload,
                bars: vec![(&record.scene, goal)],
            }),
        }
    }

    let (mut body, mut top) = (String::new(), 70.0);
    for across in panels.chunks(PANELS_ACROSS) {
        for (column, panel) in across.iter().enumerate() {
            body += &format!(
                "<g transform=\"translate({} {top})\">\n{}</g>\n",
                column as f64 * PANEL_WIDTH,
                panel.draw()
            );
        }
        top += (across
            .iter()
            .map(|panel| panel.bars.len())
            .max()
            .unwrap_or(0)
            + 3) as f64
            * LINE_HEIGHT;
    }
    let width = PANELS_ACROSS as f64 * PANEL_WIDTH + 20.0;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {top}" font-family="sans-serif" font-size="11">
<rect width="{width}" height="{top}" fill="#fff"/>
<text x="16" y="24" font-size="15" font-weight="bold">Times as fast as the fastest of parry2d, rstar and static_aabb2d_index</text>
<text x="16" y="42" fill="#555">Logarithmic. An orange bar is slower than the peer.</text>
{body}</svg>
"##
    )
}

impl Panel<'_> {
    fn draw(&self) -> String {
        let bottom = self.bars.len() as f64 * LINE_HEIGHT + 8.0;
        let mut svg = format!(
            "<text x=\"16\" font-size=\"13\" font-weight=\"bold\">{}</text>\n",
            self.workload
        );
        for ratio in [1.0, 10.0, 100.0] {
            let (x, y) = (x_of(ratio), bottom + 11.0);
            svg += &format!("<path d=\"M{x} 4V{bottom}\" stroke=\"#ddd\"/>");
            svg += &format!(
                "<text x=\"{x}\" y=\"{y}\" text-anchor=\"middle\" fill=\"#777\">{ratio}x</text>\n"
            );
        }
        for (index, (scene, goal)) in self.bars.iter().enumerate() {
            let top = index as f64 * LINE_HEIGHT + 8.0;
            let (start, end, baseline) = (x_of(1.0), x_of(goal.value), top + 9.0);
            let colour = if goal.value >= 1.0 {
                "#2a6fb0"
            } else {
                "#e08214"
            };
            let scene = scene
                .escape_debug()
                .to_string()
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            svg += &format!(
                "<text x=\"{LABEL_WIDTH}\" y=\"{baseline}\" text-anchor=\"end\">{scene}</text>"
            );
            svg += &format!("<path d=\"M{start} {top}H{end}v11H{start}z\" fill=\"{colour}\"/>");
            let label = end.max(start) + 4.0;
            svg += &format!(
                "<text x=\"{label}\" y=\"{baseline}\">{}</text>\n",
                rounded(goal.value)
            );
        }
        svg
    }
}

fn x_of(ratio: f64) -> f64 {
    let along = (ratio.clamp(AXIS[0], AXIS[1]) / AXIS[0]).log(AXIS[1] / AXIS[0]);
    (LABEL_WIDTH + 4.0 + along * AXIS_WIDTH).round()
}

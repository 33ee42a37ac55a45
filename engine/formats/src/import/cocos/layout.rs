//! `cc.Layout`: puts children in a row, a column or a grid.

use super::objects::Object;
use super::tree::{Rect, Role, Tree};

const RESIZE_CONTAINER: i64 = 1;
const RESIZE_CHILDREN: i64 = 2;

/// A layout's settings along one axis.
struct Flow {
    axis: usize,
    /// Whether it runs from the high edge to the low one.
    is_reversed: bool,
    /// Before the first child and after the last.
    padding: [f32; 2],
    spacing: f32,
}

impl Flow {
    fn of(layout: Object<'_>, axis: usize) -> Self {
        let (direction, default) = [("_horizontalDirection", 0), ("_verticalDirection", 1)][axis];
        let is_reversed = layout.integer(direction, default) == 1;
        let sides = [
            ["_paddingLeft", "_paddingRight"],
            ["_paddingBottom", "_paddingTop"],
        ][axis];
        let [low, high] = sides.map(|side| layout.number(side, 0.0));
        let spacing = layout.number(["_spacingX", "_spacingY"][axis], 0.0);
        Self {
            axis,
            is_reversed,
            padding: if is_reversed {
                [high, low]
            } else {
                [low, high]
            },
            spacing,
        }
    }

    /// The room that `count` children need besides their own.
    fn overhead(&self, count: usize) -> f32 {
        self.padding[0] + self.padding[1] + self.spacing * (count as f32 - 1.0)
    }

    /// The position of a child of `length` and `pivot` that starts `offset` past the padding.
    fn position(&self, container: Rect, offset: f32, length: f32, pivot: f32) -> f32 {
        let (size, from_edge) = (container.size[self.axis], self.padding[0] + offset);
        let low = if self.is_reversed {
            size - from_edge - length
        } else {
            from_edge
        };
        low + pivot * length - container.pivot[self.axis] * size
    }
}

#[derive(Clone, Copy)]
struct Member {
    node: usize,
    rect: Rect,
    /// The size of the child's scale, if the layout heeds it.
    scale: [f32; 2],
    position: [f32; 2],
}

impl Member {
    fn length(&self, axis: usize) -> f32 {
        self.rect.size[axis] * self.scale[axis]
    }

    fn set_length(&mut self, axis: usize, length: f32) {
        if self.scale[axis] != 0.0 {
            self.rect.size[axis] = length / self.scale[axis];
        }
    }

    fn place(&mut self, flow: &Flow, container: Rect, offset: f32) {
        self.position[flow.axis] = flow.position(
            container,
            offset,
            self.length(flow.axis),
            self.rect.pivot[flow.axis],
        );
    }
}

/// Arranges a node's children, if it has a layout.
pub(super) fn arrange(tree: &mut Tree<'_>, node: usize) {
    let (Some(layout), Some(mut container)) =
        (tree.nodes[node].get(Role::Layout), tree.nodes[node].rect)
    else {
        return;
    };
    // Versions differ on whether a layout without children shrinks, and its saved size shows which this one did.
    if tree.nodes[node].children.is_empty() {
        return;
    }
    let heeds_scale = layout.flag("_affectedByScale", false);
    let member = |&node: &usize| {
        let child = &tree.nodes[node];
        let scale = [0, 1].map(|axis| {
            if heeds_scale {
                child.pose.scale[axis].abs()
            } else {
                1.0
            }
        });
        let [x, y, _] = child.pose.position;
        Some(Member {
            node,
            rect: child.rect.filter(|_| child.active)?,
            scale,
            position: [x, y],
        })
    };
    let mut members: Vec<_> = tree.nodes[node]
        .children
        .iter()
        .filter_map(member)
        .collect();
    match layout.integer("_layoutType", 0) {
        1 => line(layout, 0, &mut container, &mut members),
        2 => line(layout, 1, &mut container, &mut members),
        3 => grid(layout, &mut container, &mut members),
        _ => return,
    }
    tree.nodes[node].rect = Some(container);
    for Member {
        node,
        rect,
        position,
        ..
    } in members
    {
        tree.nodes[node].rect = Some(rect);
        tree.nodes[node].pose.position[..2].copy_from_slice(&position);
    }
}

fn line(layout: Object<'_>, axis: usize, container: &mut Rect, members: &mut [Member]) {
    let flow = Flow::of(layout, axis);
    let overhead = flow.overhead(members.len());
    match layout.integer("_resizeMode", 0) {
        RESIZE_CONTAINER => {
            container.size[axis] = overhead
                + members
                    .iter()
                    .map(|member| member.length(axis))
                    .sum::<f32>()
        }
        RESIZE_CHILDREN => {
            let length = (container.size[axis] - overhead) / members.len() as f32;
            members
                .iter_mut()
                .for_each(|member| member.set_length(axis, length));
        }
        _ => {}
    }
    let is_aligned = layout.flag("_isAlign", false);
    let mut offset = 0.0;
    for member in members {
        member.place(&flow, *container, offset);
        offset += member.length(axis) + flow.spacing;
        if is_aligned {
            member.position[1 - axis] = 0.0;
        }
    }
}

fn grid(layout: Object<'_>, container: &mut Rect, members: &mut [Member]) {
    let along = usize::from(layout.integer("_startAxis", 0) == 1);
    let (flow, cross) = (Flow::of(layout, along), Flow::of(layout, 1 - along));
    let resize = layout.integer("_resizeMode", 0);
    if resize == RESIZE_CHILDREN {
        let cell = layout.parts("_cellSize", ["width", "height"], [40.0; 2]);
        members
            .iter_mut()
            .for_each(|member| (0..2).for_each(|axis| member.set_length(axis, cell[axis])));
    }
    // A constraint fixes the number of rows (1) or of columns (2).
    let count = layout
        .integer("_constraintNum", 2)
        .clamp(1, i32::MAX.into()) as usize;
    let per_line = match (layout.integer("_constraint", 0), along) {
        (2, 0) | (1, 1) => Some(count),
        (1 | 2, _) => Some(members.len().div_ceil(count)),
        _ => None,
    };
    let room = container.size[along] - flow.overhead(1);
    // The thickness of each line, and the line of each member.
    let (mut lines, mut line_of) = (Vec::<f32>::new(), Vec::new());
    let mut offset = 0.0;
    for (place, member) in members.iter_mut().enumerate() {
        // The thousandth keeps an exact fit from being lost to rounding.
        if per_line.map_or(
            place == 0 || offset + member.length(along) > room + 0.001,
            |count| place % count == 0,
        ) {
            lines.push(0.0);
            offset = 0.0;
        }
        member.place(&flow, *container, offset);
        offset += member.length(along) + flow.spacing;
        let last = lines.len() - 1;
        lines[last] = lines[last].max(member.length(cross.axis));
        line_of.push(last);
    }
    if resize == RESIZE_CONTAINER {
        container.size[cross.axis] = cross.overhead(lines.len().max(1)) + lines.iter().sum::<f32>();
    }
    let starts: Vec<f32> = lines
        .iter()
        .scan(0.0, |start, line| {
            Some(std::mem::replace(start, *start + line + cross.spacing))
        })
        .collect();
    for (member, line) in members.iter_mut().zip(line_of) {
        member.place(&cross, *container, starts[line]);
    }
}

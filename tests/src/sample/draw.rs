//! Numbers in a style.

use std::ops::{Deref, DerefMut};

use hitlane::{Rotation, Shape};

use super::Style;
use crate::choices::Choices;

/// Finite values at the ends of what `f32`, `i16` and `i32` hold.
const EXTREMES: [f32; 16] = [
    0.0,
    1e-45,
    1e-39,
    f32::MIN_POSITIVE,
    1e-30,
    1e-20,
    1e-10,
    1e-4,
    32_767.5,
    65_536.0,
    1e6,
    16_777_216.0,
    2_147_483_648.0,
    1e19,
    1e30,
    f32::MAX,
];

/// Each scene leaves some of these out, since the fastest paths run only where a feature is absent.
#[derive(Clone, Copy)]
pub(super) enum Feature {
    Turn,
    Tilt,
    Lift,
    Scale,
    Padding,
    Shape,
    Image,
    Clip,
    Mask,
    Group,
    Canvas,
    Scrolls,
    Filter,
    Depth,
    Layer,
    Switch,
    Display,
    Far,
    Curve,
    Billboard,
    Cameras,
}

/// Choices, and the leanings of one scene.
pub(super) struct Draw {
    pub(super) choices: Choices,
    pub(super) style: Style,
    pub(super) screen: [f32; 2],
    /// The last path drawn, for another node to share.
    pub(super) last_path: Option<Shape>,
    /// A bit for each [`Feature`].
    features: u32,
}

impl Deref for Draw {
    type Target = Choices;

    fn deref(&self) -> &Choices {
        &self.choices
    }
}

impl DerefMut for Draw {
    fn deref_mut(&mut self) -> &mut Choices {
        &mut self.choices
    }
}

impl Draw {
    pub(super) fn new(mut choices: Choices, style: Style) -> Self {
        let screen = choices.pick(&[
            [256.0, 192.0],
            [640.0, 480.0],
            [333.5, 517.0],
            [1920.0, 1080.0],
            [300.0, 7e4],
        ]);
        let some = choices.bits(3);
        let features = choices.pick(&[0, some, some, some, u32::MAX, u32::MAX, u32::MAX, u32::MAX]);
        Self {
            choices,
            style,
            screen,
            last_path: None,
            features,
        }
    }

    pub(super) fn without(mut self, feature: Feature) -> Self {
        self.features &= !(1 << feature as u32);
        self
    }

    /// Whether to use `feature` here. Styles that are after something else use it less often than
    /// `percent`.
    pub(super) fn uses(&mut self, feature: Feature, percent: usize) -> bool {
        let percent = match (self.style, feature) {
            (Style::Ties | Style::Stacks, Feature::Depth) => 60,
            (Style::Ties, Feature::Lift) => 50,
            (
                Style::Ties | Style::Stacks | Style::Spaces,
                Feature::Curve | Feature::Billboard | Feature::Cameras,
            ) => percent / 2,
            (Style::Flat, Feature::Tilt | Feature::Lift) => 0,
            (Style::Flat, Feature::Clip | Feature::Depth | Feature::Padding | Feature::Scrolls) => {
                percent
            }
            (Style::Flat, _) => percent / 12,
            (Style::Ties, Feature::Canvas)
            | (Style::Spaces, Feature::Canvas | Feature::Scrolls | Feature::Tilt) => 20,
            (Style::Ties | Style::Stacks | Style::Crowd, _) => percent.div_ceil(4),
            _ => percent,
        };
        self.features >> feature as u32 & 1 == 1 && self.chance(percent)
    }

    pub(super) fn maybe<T>(
        &mut self,
        percent: usize,
        make: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        self.chance(percent).then(|| make(self))
    }

    /// Usually from `low` to `high`, and often round, so that edges coincide.
    pub(super) fn number(&mut self, low: f32, high: f32) -> f32 {
        let style = self.style;
        let value = match style {
            Style::Extreme if self.chance(5) => self.extreme(),
            Style::Ties => low + (high - low) * self.below(5) as f32 / 4.0,
            _ if high - low >= 4.0 && !self.chance(50) => self.float(low, high).round(),
            _ => self.float(low, high),
        };
        if value.is_finite() { value } else { f32::MAX }
    }

    pub(super) fn numbers<const N: usize>(&mut self, low: f32, high: f32) -> [f32; N] {
        std::array::from_fn(|_| self.number(low, high))
    }

    /// From `low` to `high` times each side of `size`.
    pub(super) fn within(&mut self, size: [f32; 2], low: f32, high: f32) -> [f32; 2] {
        size.map(|side| self.number(low * side, high * side))
    }

    fn extreme(&mut self) -> f32 {
        let magnitude = if self.chance(20) {
            f32::from_bits(self.bits(4))
        } else {
            self.pick(&EXTREMES)
        };
        magnitude * self.pick(&[1.0, -1.0])
    }

    pub(super) fn turn(&mut self) -> Rotation {
        Rotation::Degrees(match self.below(3) {
            0 => self.pick(&[90.0, 180.0, 270.0, -90.0, 360.0, 45.0]),
            _ => self.number(-180.0, 180.0),
        })
    }

    pub(super) fn tilt(&mut self) -> Rotation {
        let hair = self.pick(&[0.0, 1e-7, -1e-5, 1e-3]);
        let edge_on = if self.style == Style::Extreme { 30 } else { 5 };
        let [x, y, z] = self.numbers(-0.5, 0.5);
        Rotation::Quaternion(if self.chance(edge_on) {
            self.pick(&[
                [0.0, 1.0, 0.0, 1.0 + hair],
                [1.0, 0.0, 0.0, 1.0 + hair],
                [0.5, 0.5, 0.5, 0.5 + hair],
            ])
        } else {
            let over = self.pick(&[
                [0.0, 1.0, 0.0, 0.0],
                [1.0, 0.0, 0.0, 0.0],
                [0.2, 1.0, 0.1, 0.2],
            ]);
            self.pick(&[
                [x, y, z, 1.0],
                [x, y, z, -1.5],
                [0.0, y, 0.0, 1.0],
                [0.0, 0.0, z, 1.0],
                over,
            ])
        })
    }
}

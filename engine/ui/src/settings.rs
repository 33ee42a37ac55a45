/// How an [`EventSystem`](crate::EventSystem) reads input. They may be changed between frames.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Pixels from a press at which a drag begins. 10 by default.
    pub drag_threshold: f32,
    /// A press adds to the click count if the one before began less than this many seconds ago. 0.3 by default.
    pub double_click_time: f64,
    /// Seconds from a held direction's first step to its second. 0.5 by default.
    pub repeat_delay: f64,
    /// Steps a second after that, at most one a frame. 10 by default; 0 turns repeating off.
    pub repeat_rate: f64,
    /// The most degrees by which a neighbour may lie off the direction. `None` by default.
    pub cone: Option<f32>,
    /// Navigation skips what is covered or off the selection's display, goes through a clipped list before it leaves
    /// it, and sends [`ScrollTo`](crate::EventKind::ScrollTo) for a row that the clip hides. Off by default.
    pub reachable_only: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            drag_threshold: 10.0,
            double_click_time: 0.3,
            repeat_delay: 0.5,
            repeat_rate: 10.0,
            cone: None,
            reachable_only: false,
        }
    }
}

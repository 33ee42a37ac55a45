//! How the event system reads input.

use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;

use crate::boundary::{given, known, unused};
use crate::scene::{Scene, editable, editable_mut};
use crate::status::{Error, Failure, Status, call};

/// How the event system reads input.
#[repr(C)]
pub struct UiSettings {
    /// A press adds to the click count if the one before began less than this many seconds ago.
    double_click_time: f64,
    /// Seconds from a held direction's first step to its second.
    repeat_delay: f64,
    /// Steps a second after that; 0 turns repeating off.
    repeat_rate: f64,
    /// Logical pixels from a press at which a mouse's drag begins.
    drag_threshold: f32,
    /// The most degrees by which a neighbour may lie off the direction. It counts only with `has_cone`.
    cone: f32,
    /// A bit for each layer that pointers can hit.
    layers: u32,
    has_cone: bool,
    /// Navigation skips what is covered, and asks for clipped rows to be scrolled to.
    reachable_only: bool,
    reserved: [u32; 8],
}

/// The settings that a new scene has.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_settings_default() -> UiSettings {
    UiSettings::of(&hitlane_ui::Settings::default(), u32::MAX)
}

impl UiSettings {
    fn of(settings: &hitlane_ui::Settings, layers: u32) -> Self {
        Self {
            double_click_time: settings.double_click_time,
            repeat_delay: settings.repeat_delay,
            repeat_rate: settings.repeat_rate,
            drag_threshold: settings.drag_threshold,
            cone: settings.cone.unwrap_or(90.0),
            layers,
            has_cone: settings.cone.is_some(),
            reachable_only: settings.reachable_only,
            reserved: [0; 8],
        }
    }
}

/// The event system's settings as they are now.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_get_settings(
    scene: Option<&Scene>,
    settings: Option<&mut MaybeUninit<UiSettings>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let ui = &editable(scene)?.ui;
        given("settings", settings)?.write(UiSettings::of(&ui.settings, ui.query.layers));
        Ok(())
    })
}

/// Replaces the event system's settings. Its options stay.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_set_settings(
    scene: Option<&mut Scene>,
    settings: Option<&UiSettings>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let ui = &mut editable_mut(scene)?.ui;
        let new = given("settings", settings)?;
        unused(&new.reserved)?;
        let numbers = [
            new.double_click_time,
            new.repeat_delay,
            new.repeat_rate,
            new.drag_threshold.into(),
            new.cone.into(),
        ];
        if numbers.iter().any(|number| number.is_nan()) {
            return Err(Failure::invalid("settings", "free of NaN"));
        }
        ui.settings.double_click_time = new.double_click_time;
        ui.settings.repeat_delay = new.repeat_delay;
        ui.settings.repeat_rate = new.repeat_rate;
        ui.settings.drag_threshold = new.drag_threshold;
        ui.settings.cone = new.has_cone.then_some(new.cone);
        ui.settings.reachable_only = new.reachable_only;
        ui.query.layers = new.layers;
        Ok(())
    })
}

/// A choice of rules and drag thresholds.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
#[allow(dead_code, reason = "C callers make the values")]
pub enum Profile {
    /// What Unity's uGUI does. A new scene has it.
    Ugui,
    /// Every rule is on, and each device has its own threshold.
    Modern,
}

/// Sets the options' `rules`, and the thresholds of the mouse, pen and finger.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_set_profile(
    scene: Option<&mut Scene>,
    profile: MaybeUninit<Profile>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let settings = &mut editable_mut(scene)?.ui.settings;
        *settings = settings.with_profile(match known("profile", profile)? {
            Profile::Ugui => hitlane_ui::Profile::Ugui,
            Profile::Modern => hitlane_ui::Profile::Modern,
        });
        Ok(())
    })
}

/// A way in which the modern profile departs from uGUI. The manual describes each under the same name.
#[derive(Debug)]
#[repr(u32)]
#[allow(dead_code, reason = "C callers make the values")]
pub enum UiRule {
    PressesEnd,
    WholeDrags,
    OneDragger,
    NearClicks,
    IgnoreEchoes,
    PassThrough,
    WheelStays,
    FocusSurvives,
    ScoreRects,
    OrderedInput,
    ScrollToSelection,
}

/// The settings for devices, gestures and rules. Start from `hitlane_ui_get_options`.
#[repr(C)]
pub struct UiOptions {
    /// Seconds until LONG_PRESS.
    long_press_time: f64,
    /// Seconds until HOVER_REST.
    hover_rest_time: f64,
    /// `1u << rule` for each HitlaneUiRule that is on.
    rules: u32,
    /// Logical pixels at which a pen's drag begins. A negative number takes the mouse's.
    pen_threshold: f32,
    /// The same for a finger.
    finger_threshold: f32,
    /// Degrees off the pressed point at which a ray's drag begins.
    ray_threshold: f32,
    /// World units along the surface at which a fingertip's drag begins.
    tip_threshold: f32,
    /// World units from which a fingertip hovers a graphic.
    tip_hover_distance: f32,
    /// Logical pixels within which a finger finds a selectable or a node that handles CLICK.
    touch_radius: f32,
    /// Physical pixels to a logical one.
    scale_factor: f32,
    /// How far a stick must lean to hold a direction, where 1 is all the way.
    dead_zone: f32,
    reserved: [u32; 15],
}

/// The event system's options as they are now.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_get_options(
    scene: Option<&Scene>,
    options: Option<&mut MaybeUninit<UiOptions>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let mut settings = editable(scene)?.ui.settings;
        let rules = settings.rules.iter_mut().enumerate();
        given("options", options)?.write(UiOptions {
            rules: rules.map(|(bit, (_, &mut on))| u32::from(on) << bit).sum(),
            long_press_time: settings.long_press_time,
            hover_rest_time: settings.hover_rest_time,
            pen_threshold: settings.pen_threshold.unwrap_or(-1.0),
            finger_threshold: settings.finger_threshold.unwrap_or(-1.0),
            ray_threshold: settings.ray_threshold,
            tip_threshold: settings.tip_threshold,
            tip_hover_distance: settings.tip_hover_distance,
            touch_radius: settings.touch_radius,
            scale_factor: settings.scale_factor,
            dead_zone: settings.dead_zone,
            reserved: [0; 15],
        });
        Ok(())
    })
}

/// Replaces the event system's options. Its settings stay.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_set_options(
    scene: Option<&mut Scene>,
    options: Option<&UiOptions>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let settings = &mut editable_mut(scene)?.ui.settings;
        let new = given("options", options)?;
        unused(&new.reserved)?;
        let times = [new.long_press_time, new.hover_rest_time];
        let amounts = [
            new.pen_threshold,
            new.finger_threshold,
            new.ray_threshold,
            new.tip_threshold,
            new.tip_hover_distance,
            new.touch_radius,
            new.scale_factor,
            new.dead_zone,
        ];
        if times
            .into_iter()
            .chain(amounts.map(f64::from))
            .any(f64::is_nan)
        {
            return Err(Failure::invalid("options", "free of NaN"));
        }
        if new.rules >> settings.rules.iter_mut().count() != 0 {
            return Err(Failure::invalid("rules", "bits of values that it can hold"));
        }
        for (bit, (_, on)) in settings.rules.iter_mut().enumerate() {
            *on = new.rules >> bit & 1 == 1;
        }
        let own = |threshold: f32| (threshold >= 0.0).then_some(threshold);
        settings.long_press_time = new.long_press_time;
        settings.hover_rest_time = new.hover_rest_time;
        settings.pen_threshold = own(new.pen_threshold);
        settings.finger_threshold = own(new.finger_threshold);
        settings.ray_threshold = new.ray_threshold;
        settings.tip_threshold = new.tip_threshold;
        settings.tip_hover_distance = new.tip_hover_distance;
        settings.touch_radius = new.touch_radius;
        settings.scale_factor = new.scale_factor;
        settings.dead_zone = new.dead_zone;
        Ok(())
    })
}

#[test]
fn the_rules_have_the_bits_of_their_namesakes() {
    use UiRule::*;
    let ours = [
        PressesEnd,
        WholeDrags,
        OneDragger,
        NearClicks,
        IgnoreEchoes,
        PassThrough,
        WheelStays,
        FocusSurvives,
        ScoreRects,
        OrderedInput,
        ScrollToSelection,
    ];
    let ours = ours.map(|rule| (format!("{rule:?}").to_lowercase(), rule as usize));
    let mut rules = hitlane_ui::Rules::default();
    let theirs: Vec<_> = rules
        .iter_mut()
        .map(|(name, _)| name.replace('_', ""))
        .zip(0..)
        .collect();
    assert_eq!(ours[..], theirs);
}

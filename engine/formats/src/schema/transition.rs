//! A selectable's `transition`.

use hitlane_ui::{PerState, State, Tint, Transition};

use crate::json::{FromJson, Reader, ToJson, Writer};
use crate::{Error, ErrorKind};

const KINDS: &[&str] = &["tint", "sprite", "animation"];
const TINT_FIELDS: &[&str] = &[
    "normal",
    "highlighted",
    "selected",
    "pressed",
    "disabled",
    "multiplier",
    "fade",
];
const STATES: &[&str] = TINT_FIELDS.split_at(State::ALL.len()).0;

impl FromJson for Transition {
    fn from_json(json: &mut Reader<'_>) -> Result<Self, Error> {
        if json.peek() != Some(b'{') {
            let [sprite, animation] = [
                Self::SpriteSwap(Box::default()),
                Self::Animation(Self::default_triggers().into()),
            ];
            let named = [
                ("none", Self::None),
                ("tint", Self::default()),
                ("sprite", sprite),
                ("animation", animation),
            ];
            return json.choice_among(named.into_iter());
        }
        let mut transition = Self::default();
        let fields = json.object(KINDS, |json, kind| {
            transition = match kind {
                "tint" => Self::Tint(read_tint(json)?),
                "sprite" => Self::SpriteSwap(read_states(json, PerState::default(), |json| {
                    json.optional(Reader::value)
                })?),
                _ => Self::Animation(read_states(json, Self::default_triggers(), |json| {
                    json.value()
                })?),
            };
            Ok(())
        })?;
        fields.exclude(&KINDS[..1], &KINDS[1..])?;
        fields.exclude(&KINDS[1..2], &KINDS[2..])?;
        Ok(transition)
    }
}

fn read_tint(json: &mut Reader<'_>) -> Result<Tint, Error> {
    let mut tint = Tint::new();
    json.object(TINT_FIELDS, |json, key| {
        match State::from_name(key) {
            Some(state) => tint.colors[state] = json.value()?,
            None if key == "multiplier" => tint.multiplier = json.value()?,
            None => tint.fade = check_fade(json.value()?)?,
        }
        Ok(())
    })?;
    Ok(tint)
}

fn check_fade(fade: f32) -> Result<f32, Error> {
    if fade < 0.0 {
        Err(Error::new(
            ErrorKind::Invalid,
            "a fade must be 0 or more seconds",
        ))
    } else {
        Ok(fade)
    }
}

fn read_states<T>(
    json: &mut Reader<'_>,
    mut values: PerState<T>,
    read: impl Fn(&mut Reader<'_>) -> Result<T, Error>,
) -> Result<Box<PerState<T>>, Error> {
    json.object(STATES, |json, key| {
        read(json).map(|value| values[State::from_name(key).unwrap_or_default()] = value)
    })?;
    Ok(Box::new(values))
}

impl ToJson for Transition {
    fn to_json(&self, out: &mut Writer) {
        if *self == Self::None {
            return out.string("none");
        }
        out.object(|out| match self {
            Self::Tint(tint) => out.key("tint").object(|out| {
                let default = Tint::new();
                write_states(out, &tint.colors, &default.colors);
                out.field_or("multiplier", &tint.multiplier, &default.multiplier);
                out.field_or("fade", &tint.fade, &default.fade);
                check_fade(tint.fade)
                    .err()
                    .into_iter()
                    .for_each(|error| out.fail(error));
            }),
            Self::SpriteSwap(sprites) => out.key("sprite").object(|out| {
                State::ALL
                    .iter()
                    .for_each(|&state| out.optional(state.name(), &sprites[state]));
            }),
            Self::Animation(triggers) => {
                out.key("animation")
                    .object(|out| write_states(out, triggers, &Self::default_triggers()));
            }
            _ => out.unknown("transition"),
        });
    }
}

fn write_states<T: ToJson>(out: &mut Writer, values: &PerState<T>, defaults: &PerState<T>) {
    State::ALL
        .iter()
        .for_each(|&state| out.field_or(state.name(), &values[state], &defaults[state]));
}

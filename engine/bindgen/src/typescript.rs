//! TypeScript: a type and a codec for each enum and struct as wasm32 lays it out, and the module's
//! exports.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use crate::header::{Declaration, Enum, Function, Header, Struct};
use crate::text::line_to;

const OPENING: &str = "// From hitlane.h, by `cargo run -p hitlane-bindgen`. Do not edit.\n\n";

/// The type `Status` has a file of its own, since the codecs throw errors that have one.
pub(crate) fn write_status(header: &Header) -> String {
    let status = header.enums.iter().filter(|item| item.name == "Status");
    status
        .map(union)
        .fold(OPENING.to_owned(), |out, it| out + &it)
}

pub(crate) fn write(header: &Header) -> String {
    let mut out = OPENING.to_owned();
    line_to!(out, "import * as codec from \"./codec.js\";");
    line_to!(out, "import type * as status from \"./status.js\";\n");
    line_to!(
        out,
        "/** Names the release that these declarations are of. */"
    );
    line_to!(out, "export const ABI = {};\n", header.abi);
    for Declaration { name, doc, .. } in &header.ids {
        line_to!(out, "{}export type {name} = bigint;\n", comment("", doc));
    }
    for item in &header.enums {
        out += &enumeration(item);
    }
    for item in &header.structs {
        out += &structure(header, item);
    }
    line_to!(
        out,
        "/** A struct is passed by its address, and returned through an address in front. */"
    );
    line_to!(out, "export interface Exports {{");
    for item in &header.functions {
        line_to!(out, "  {}", function(header, item));
    }
    out + "}\n"
}

fn comment(indent: &str, doc: &str) -> String {
    if doc.is_empty() {
        return String::new();
    }
    format!("{indent}/** {doc} */\n")
}

fn union(
    Enum {
        name,
        doc,
        variants,
    }: &Enum,
) -> String {
    let mut out = format!("{}export type {name} =", comment("", doc));
    for variant in variants {
        out += &format!("\n{}  | \"{}\"", comment("  ", &variant.doc), variant.name);
    }
    out + ";\n"
}

fn enumeration(item: &Enum) -> String {
    let name = &item.name;
    let mut out = match &**name {
        "Status" => "export type Status = status.Status;\n".to_owned(),
        _ => union(item),
    };
    let values = item
        .variants
        .iter()
        .map(|it| format!("{}: {}", it.name, it.value));
    let values = values.collect::<Vec<_>>().join(", ");
    line_to!(
        out,
        "export const {name} = codec.enumeration<{name}>({{ {values} }});\n"
    );
    out
}

#[derive(Clone, Copy)]
struct Layout {
    size: usize,
    align: usize,
}

fn layout(header: &Header, field: &Declaration) -> Layout {
    let scalar = |size| Layout { size, align: size };
    let item = match &*field.base {
        _ if field.pointers > 0 => scalar(4),
        "bool" | "char" | "uint8_t" => scalar(1),
        "float" | "int32_t" | "uint32_t" | "size_t" => scalar(4),
        "double" | "uint64_t" => scalar(8),
        base if header.is_enum(base) => scalar(4),
        base if header.is_id(base) => scalar(8),
        base => offsets(header, header.find_struct(base).expect("a known type")).1,
    };
    Layout {
        size: item.size * field.lengths.iter().product::<usize>(),
        ..item
    }
}

/// Each field's offset, and the layout of the whole.
fn offsets(header: &Header, item: &Struct) -> (Vec<usize>, Layout) {
    let mut end = 0usize;
    let mut align = 1;
    let mut offsets = Vec::new();
    for field in &item.fields {
        let field = layout(header, field);
        let offset = end.next_multiple_of(field.align);
        offsets.push(offset);
        end = offset + field.size;
        align = align.max(field.align);
    }
    let size = end.next_multiple_of(align);
    (offsets, Layout { size, align })
}

/// A field's type and the codec that reads and writes it.
fn type_and_codec(header: &Header, field: &Declaration) -> (String, String) {
    let plain = |kind: &str, codec: &str| (kind.to_owned(), format!("codec.{codec}"));
    let (mut kind, mut codec) = match &*field.base {
        _ if field.is_text() => plain("string", "text"),
        _ if field.pointers > 0 => plain("number", "u32"),
        "bool" => plain("boolean", "bool"),
        "float" => plain("number", "f32"),
        "double" => plain("number", "f64"),
        "char" | "uint8_t" => plain("number", "u8"),
        "int32_t" => plain("number", "i32"),
        "uint32_t" | "size_t" => plain("number", "u32"),
        "uint64_t" => plain("number", "u64"),
        base if header.is_id(base) => plain(&format!("{base} | null"), "id"),
        base => (base.to_owned(), base.to_owned()),
    };
    for &length in field.lengths.iter().rev() {
        kind = match length {
            ..=6 => format!("[{}]", vec![kind; length].join(", ")),
            _ if kind.contains(" | ") => format!("({kind})[]"),
            _ => format!("{kind}[]"),
        };
        codec = format!("codec.array({codec}, {length})");
    }
    (kind, codec)
}

/// A field `x` with a flag `has_x` becomes one property, which may be null.
fn structure(header: &Header, item: &Struct) -> String {
    let Struct { name, doc, fields } = item;
    let (offsets, whole) = offsets(header, item);
    let offset_of = |name: &str| Some(offsets[fields.iter().position(|field| field.name == name)?]);
    let mut interface = String::new();
    let mut table = String::new();
    for (field, offset) in fields.iter().zip(&offsets) {
        let is_flag = field
            .name
            .strip_prefix("has_")
            .and_then(offset_of)
            .is_some();
        if is_flag || field.name == "initialized" {
            continue;
        }
        let key = field.name.to_lower_camel_case();
        let (mut kind, codec) = type_and_codec(header, field);
        let mut place = format!("offset: {offset}");
        if let Some(flag) = offset_of(&format!("has_{}", field.name)) {
            kind += " | null";
            place += &format!(", flag: {flag}");
        }
        line_to!(interface, "{}  {key}: {kind};", comment("  ", &field.doc));
        line_to!(table, "  {key}: {{ codec: {codec}, {place} }},");
    }
    format!(
        "{}export interface {name} {{\n{interface}}}\nexport const {name} = codec.struct<{name}>({}, {{\n{table}}});\n\n",
        comment("", doc),
        whole.size
    )
}

fn function(
    header: &Header,
    Function {
        head,
        parameters,
        takes_abi,
    }: &Function,
) -> String {
    let mut list = Vec::new();
    let returns_struct = head.pointers == 0 && header.find_struct(&head.base).is_some();
    if returns_struct {
        list.push(format!("out{}: number", head.base.to_upper_camel_case()));
    }
    for Declaration {
        name,
        base,
        pointers,
        ..
    } in parameters
    {
        let is_wide = *pointers == 0 && (base == "uint64_t" || header.is_id(base));
        let kind = if is_wide { "bigint" } else { "number" };
        list.push(format!("{}: {kind}", name.to_lower_camel_case()));
    }
    // In WebAssembly the `_default` functions ignore it.
    if *takes_abi && !returns_struct {
        list.push("abi: number".into());
    }
    let returns = if returns_struct || head.base == "void" {
        "void"
    } else {
        "number"
    };
    format!("{}({}): {returns};", head.name, list.join(", "))
}

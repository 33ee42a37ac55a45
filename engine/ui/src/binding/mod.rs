//! Node properties that follow the host's data.

mod error;
mod property;
mod schema;
mod table;
mod value;

pub use error::{BindingError, BindingErrors, BindingFault};
pub use schema::Schema;
pub use table::BindingTable;
pub use value::{Bindable, Value, ValueType};

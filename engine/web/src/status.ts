// From hitlane.h, by `cargo run -p hitlane-bindgen`. Do not edit.

/** How a call ended. */
export type Status =
  | "ok"
  /** A pointer that is needed is NULL. */
  | "null"
  /** A handle is 0 or another scene's, or its object has been removed. */
  | "stale"
  /** A value is not finite, or makes no sense where it is. */
  | "invalid"
  /** The input is past a documented limit. */
  | "limit"
  /** A camera or texture cannot be removed while a node names it. In C#, also an object that another call is using. */
  | "in_use"
  /** The scene has been edited since its last commit. */
  | "uncommitted"
  /** The call needs an editable scene, and this one is baked or a snapshot. */
  | "baked"
  /** The list is longer than the buffer. Its length has been written. */
  | "buffer_too_small"
  /** Nothing has that id, or there is no such point. */
  | "not_found"
  /** The system could not read or write a file. */
  | "io"
  /** The bytes are not a scene that this release can use: malformed, damaged or newer. */
  | "bad_file"
  /** A filter is code, which no file can hold. */
  | "unstorable"
  /** A fault in hitlane. The objects that the call was given should only be freed. */
  | "internal"
  /** The program was built with the header of another release. */
  | "other_release";

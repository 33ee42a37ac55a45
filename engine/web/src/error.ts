import type { Status } from "./status.js";

/** A call was refused. The scene is as it was, and can still be used. */
export class HitlaneError extends Error {
  override readonly name = "HitlaneError";
  readonly status: Status;

  constructor(status: Status, message: string) {
    super(message);
    this.status = status;
  }
}

/** @internal */
export function invalid(field: string, expected: string): HitlaneError {
  return new HitlaneError("invalid", `\`${field}\` must be ${expected}`);
}

/** `kind` is "download", "corrupt", "memory", "crashed", "stopped", "unsupported" or "script". */
export class EngineFault extends Error {
  constructor(kind, detail = "") {
    super(`${kind} ${detail}`.trim());
    this.name = "EngineFault";
    this.kind = kind;
  }
}

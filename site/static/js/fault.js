/** `kind` is "download", "corrupt", "memory", "crashed" or "stopped". */
export class EngineFault extends Error {
  constructor(kind, detail = "") {
    super(`${kind} ${detail}`.trim());
    this.name = "EngineFault";
    this.kind = kind;
  }
}

/** A reason why Python cannot answer. Each `kind` has a message in templates/status.html. */
export class EngineFault extends Error {
  constructor(kind, detail = "") {
    super(`${kind} ${detail}`.trim());
    this.name = "EngineFault";
    this.kind = kind;
  }
}

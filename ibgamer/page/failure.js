/** Ends the host's call. `kind` tells the host whose fault it is: "definition", "game" or "policy"; or "repaint". */
export class Failure {
  constructor(kind, message) {
    this.kind = kind;
    this.message = message;
  }
}

/** The answer to bad input. Its message names the cause, and nothing has changed. */
export class Refusal extends Error {
  override name = "Refusal";
}

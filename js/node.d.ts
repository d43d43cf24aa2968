// The little of Node that the unit tests use. Its full types would also let the page's code use Node.

declare module "node:test" {
  type Timers = { enable(options: { apis: string[] }): void; tick(milliseconds: number): void };
  export function test(name: string, run: (context: { mock: { timers: Timers } }) => unknown): void;
}

declare module "node:assert/strict" {
  export function equal(actual: unknown, expected: unknown): void;
  export function deepEqual(actual: unknown, expected: unknown): void;
}

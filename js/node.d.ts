// Types for the parts of Node that the unit tests use. With the full @types/node, the type checker
// would also accept Node's functions in browser code.

declare module "node:test" {
  type Timers = { enable(options: { apis: string[] }): void; tick(milliseconds: number): void };
  export function test(name: string, run: (context: { mock: { timers: Timers } }) => unknown): void;
}

declare module "node:assert/strict" {
  export function equal(actual: unknown, expected: unknown): void;
  export function ok(value: unknown, message?: string): void;
  export function deepEqual(actual: unknown, expected: unknown): void;
}

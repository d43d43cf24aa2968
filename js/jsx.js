// What the build calls for a JSX tag. These calls are shorter than those of Preact's own runtime.
export { Fragment, h } from "preact";

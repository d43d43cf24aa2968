// js/build.mjs bundles the extension's style sheet as a string.
declare module "*.css" {
  const text: string;
  export default text;
}

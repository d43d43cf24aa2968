// js/explorer/index.ts
var explorer_default = {};
export {
  explorer_default as default
};

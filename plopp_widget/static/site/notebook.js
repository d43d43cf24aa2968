"use strict";(()=>{var C=(e,{status:t})=>new Error(`HTTP ${t} for ${e.split("/").slice(-2).join("/")}`),P=e=>/\bHTTP \d+ for /.test(e)?"missingFile":"failedToStart";var G=["apputils","coreutils","logconsole","notebook","services","ui-components"],s={};async function j(e){let t=G.map(o=>Object.values(e[`@jupyterlab/${o}`])[0].get());for(let o of await Promise.all(t))Object.assign(s,o())}var S=(e,t)=>e.get(t,{content:!1}).then(()=>!0,()=>!1);function N(e){let t=e.get.bind(e);e.get=async(r,a)=>{if(!a?.content)return t(r,a);let i=await t(r,{...a,content:!1});if(!i.copy||await T(e,r))return t(r,a);let l=a.format??(i.type==="notebook"?"json":"base64");return{...i,format:l,content:await A(i,l)}};let o=fetch.bind(globalThis),n=`${s.PageConfig.getBaseUrl()}api/contents/`;globalThis.fetch=(r,a)=>o(r,`${r}`.startsWith(n)?{...a,cache:"no-cache"}:a)}async function T(e,t){let o=await e.getDownloadUrl(t);return URL.revokeObjectURL(o),o.startsWith("blob:")}async function A({copy:e},t){let o=s.PageConfig.getBaseUrl()+e,n=await fetch(o);if(!n.ok)throw C(o,n);if(t!=="base64")return t==="json"?n.json():n.text();let r=new FileReader;return r.readAsDataURL(await n.blob()),await new Promise(a=>r.addEventListener("loadend",a)),`${r.result}`.split(",")[1]??""}async function L(e,t){let o=t.split("/");for(let n=1;n<o.length;n++)await e.save(o.slice(0,n).join("/"),{type:"directory",format:"json"})}var g=e=>/^[a-z]{2}\/index\.ipynb$/.test(e.context.path);async function I(e,t){let[o]=t.context.path.split("/"),a=(await(await fetch(`${s.PageConfig.getBaseUrl()}api/contents/${o}/all.json`)).json()).content.find(({name:c})=>c==="index.ipynb");if(!a||!await T(e,t.context.path))return;let i=await A(a,"json"),l=t.model.toJSON().cells.filter(({id:c})=>!c?.startsWith("cell-"));t.model.fromJSON({...i,cells:[...i.cells,...l]}),await t.context.save()}function m(e,t="localStorage"){try{return JSON.parse(globalThis[t].getItem(`plopp.${e}`)??"null")}catch{return null}}function b(e,t,o="localStorage"){try{return globalThis[o].setItem(`plopp.${e}`,JSON.stringify(t)),!0}catch{return!1}}function M(e,t){return[new URLSearchParams(location.search).get("lang"),m("page.language"),t,...navigator.languages].map(a=>String(a).toLowerCase().split(/[-_]/)[0]).find(a=>e.includes(a))??"en"}var f;function d(e,t,o={}){f??=JSON.parse(s.PageConfig.getOption("plopp"));let n=Object.keys(f.words),r=e&&q(e).find(i=>i&&n.includes(i));return f.words[r||M(n,f.language)][t].replace(/\{(\w+)\}/g,(i,l)=>`${o[l]}`)}function q({model:e,context:t,content:o}){let n=o.widgets.map(a=>a.model.sharedModel.getSource()).join(`
`),r=/^set_language\(["'](\w\w)/m.exec(n)?.[1].toLowerCase();return[e?.getMetadata("plopp")?.language,t.path.split("/")[0],r]}function p(e,t,o,n=""){h(e);let r=(c,u="")=>Object.assign(document.createElement(c),{textContent:u}),[a,i]=[r("div"),r("p",d(e,t,o))],l=r("button",d(e,"close"));l.onclick=()=>a.remove(),i.append(r("small",n)),a.className="plopp-message",a.setAttribute("role","alert"),a.append(i,l),e.node.append(a)}function h(e){e.node.querySelector(".plopp-message")?.remove()}var V="application/vnd.jupyter.widget-view+json",x=e=>e.model.type==="code",O=e=>g(e)||e.sessionContext.ready;async function R(e){await O(e),await s.NotebookActions.runAndAdvance(e.content,e.sessionContext)}var y=new WeakMap;async function U(e){let{content:t,sessionContext:o}=e,r=t.widgets.slice(0,t.activeCellIndex).some(x)?t.activeCellIndex:Y(t),a=t.widgets.slice(0,r).filter(x);if(!a.length)return p(e,"notebook.nothingAbove");w(t,r),y.set(e,a);let i=0;for(let[l,c]of a.entries())if(p(e,"notebook.catchingUp",{n:l+1,count:a.length}),await O(e),await s.NotebookActions.runCells(t,[c],o)||i++,y.get(e)!==a||e.isDisposed)return;p(e,i?"notebook.caughtUpWithErrors":"notebook.caughtUp",{n:i}),await w(t,t.activeCellIndex)}function Y({widgets:e,node:t}){let{top:o,height:n}=t.getBoundingClientRect(),r=c=>c.node.getBoundingClientRect().top,a=e.length>0&&r(e[0])<o,i=e.findLastIndex(c=>r(c)<o+n/2),l=e.findLastIndex(c=>c.model.executionCount);return Math.max(l+1,a?i:0)}async function $(e){let{content:t,sessionContext:o}=e,n=t.widgets.findIndex(r=>r.model.executionState==="running");y.delete(e),o.hasNoKernel||await o.restartKernel();for(let{model:r}of t.widgets.filter(x))r.executionState="idle";v(e),p(e,n<0?"notebook.restarted":"notebook.restartedAtCell"),n>=0&&await w(t,n)}function J({sessionContext:e}){let t=e.startKernel.bind(e);e.startKernel=()=>new Promise(o=>{e.startKernel=()=>{let n=t();return o(n),n}})}function v(e){let t={"text/plain":d(e,"notebook.widgetGone")};for(let{model:o}of e.content.widgets)o.outputs?.toJSON().forEach((n,r)=>{n.data?.[V]&&o.outputs?.set(r,{output_type:"display_data",data:t,metadata:{}})})}async function w(e,t){e.deselectAll(),e.activeCellIndex=t,await e.scrollToItem(e.activeCellIndex,"center").catch(()=>{})}var F=`/* Buttons for a finger. The four with a label fit a phone, and only the icons can overflow. */

.jp-NotebookPanel > .jp-Toolbar {
  --jp-private-toolbar-height: 52px;
  min-height: 52px;
}

/* The toolbar counts 32 px for this, and no margins, when it works out what fits. */
.jp-NotebookPanel .jp-Toolbar-responsive-opener jp-button {
  height: 44px;
}

[data-jp-item-name^="plopp-"] jp-button {
  box-sizing: border-box;
  min-width: 44px;
  height: 44px;
  padding: 0;
}

[data-jp-item-name^="plopp-"] jp-button svg {
  width: 20px;
  height: 20px;
}

[data-jp-item-name^="plopp-"] jp-button:not(:has(svg)) {
  margin-right: 3px;
  border-radius: 8px;
  background: var(--jp-layout-color2);
}

[data-jp-item-name^="plopp-"] .jp-ToolbarButtonComponent-label {
  padding: 0 6px;
  font-size: 15px;
}

@media (max-width: 480px) {
  [data-jp-item-name^="plopp-"] .jp-ToolbarButtonComponent-label {
    padding: 0;
    font-size: min(12px, 3.2vw);
  }

  /* On a phone, the right side bar would push Hand in off the toolbar. */
  .jp-SideBar.lm-TabBar.jp-mod-right {
    min-width: 1px;
    max-width: 1px;
    overflow: hidden;
  }
}

.plopp-message {
  position: absolute;
  z-index: 10;
  inset: auto 8px 8px;
  display: flex;
  gap: 12px;
  align-items: center;
  justify-content: space-between;
  max-width: 720px;
  margin: auto;
  padding: 8px 12px;
  border: 2px solid var(--jp-brand-color1);
  border-radius: 12px;
  background: var(--jp-layout-color1);
  color: var(--jp-ui-font-color1);
  font-size: 15px;
  line-height: 1.4;
}

.plopp-message p {
  margin: 0;
  overflow-wrap: anywhere;
}

.plopp-message small {
  display: block;
}

.plopp-message button {
  flex: none;
  height: 44px;
  padding: 0 12px;
  border: 0;
  border-radius: 8px;
  background: var(--jp-layout-color2);
  color: inherit;
  font: inherit;
}

/* A long text scrolls in a box of its own, so that what follows it stays in reach. */
.jp-OutputArea-output[data-mime-type="application/vnd.jupyter.stdout"] {
  max-height: 60vh;
}

.jp-OutputArea .jp-OutputArea-output pre {
  word-break: normal;
  overflow-wrap: anywhere;
}

/* A double tap turns a text into its source. */
.jp-MarkdownCell:not(.jp-mod-rendered)::before {
  content: var(--plopp-editing);
  display: block;
  padding: 4px 12px;
  color: var(--jp-brand-color1);
}

@media (pointer: coarse) {
  .jp-Toolbar > .jp-Toolbar-item[data-jp-item-name="cellType"] {
    display: none;
  }

  .jp-Dialog button.jp-Dialog-button,
  .jp-Dialog input.jp-mod-styled {
    height: 44px;
    font-size: 16px; /* iOS zooms in on a smaller text field */
  }

  .jp-RenderedHTMLCommon summary,
  .jp-RenderedHTMLCommon :is(li, td) > a {
    padding-block: 10px;
  }

  .jp-RenderedHTMLCommon :is(li, td) > a {
    display: inline-block;
  }
}
`;async function E(e){let t=m("student"),{value:o}=await s.InputDialog.getText({title:d(e,"notebook.handIn"),label:d(e,"notebook.yourName"),text:typeof t=="string"?t:"",required:!0,pattern:".*[\\p{L}\\p{N}].*",okLabel:d(e,"notebook.download"),cancelLabel:d(e,"notebook.cancel")});if(!o)return;let n=X(o);b("student",n);let r=e.context.path.split("/").at(-1),a=r.startsWith(`${n} - `)?r:`${n} - ${r}`,i="application/octet-stream",l=URL.createObjectURL(new Blob([JSON.stringify(e.model.toJSON(),null,1)],{type:i}));Object.assign(document.createElement("a"),{href:l,download:a}).click(),p(e,"notebook.downloaded",{file:a})}function X(e){return[...e.normalize().replace(/[\\/:*?"<>|%#\s\p{C}]+/gu," ").replace(/ ?- ?/g,"-").replace(/^[ .]+/,"")].slice(0,60).join("").trim()}async function B(e,t){let o=Object.assign(document.createElement("input"),{type:"file"}),n=await new Promise(u=>{o.onchange=()=>u(o.files?.[0]),o.click()});if(!n)return;let r=Z(await n.text());if(!r)return p(e,"notebook.noNotebook",{file:n.name});let{contents:a}=t.serviceManager,i=n.name.replace(/(\.ipynb|\.txt|\.json)+$/i,"").replace(/[%#?:"\\]/g,"_"),l=e.context.path.replace(/[^/]*$/,()=>i),c=`${l}.ipynb`;for(let u=2;await S(a,c);u++)c=`${l} (${u}).ipynb`;if(await a.save(c,{type:"notebook",format:"json",content:r}),!s.PageConfig.getOption("notebookPage")){await t.commands.execute("docmanager:open",{path:c});return}await e.context.save(),location.search=`path=${encodeURIComponent(c)}`}function Z(e){try{let t=JSON.parse(e);return t.nbformat===4&&Array.isArray(t.cells)?t:void 0}catch{return}}var k=new WeakSet;function H(e){let{model:t,content:o}=e,n=(a,{sourceChange:i})=>{i&&k.delete(e)},r=()=>o.activeCell?.model.sharedModel.changed.connect(n);r(),o.activeCellChanged.connect(r),t.sharedModel.clearUndoHistory(),t.cells.changed.connect(()=>k.add(e))}var _=e=>W(e,"undo",t=>t.canUndo()),D=e=>W(e,"redo",t=>t.canRedo());function W(e,t,o){let n=e.content.activeCell?.model.sharedModel;if(n&&!(k.has(e)&&o(e.model.sharedModel))){let r=n.getSource();for(;o(n)&&n.getSource()===r;)n[t]();if(n.getSource()!==r)return}s.NotebookActions[t](e.content)}function ee(e,t){let o={run:{execute:R},catchUp:{execute:U},restart:{execute:$},handIn:{execute:E},undo:{icon:s.undoIcon,execute:_},redo:{icon:s.redoIcon,execute:D},addCell:{icon:s.addIcon,execute:()=>e.commands.execute("notebook:insert-cell-below")},deleteCell:{icon:s.deleteIcon,execute:te},upload:{icon:s.fileUploadIcon,execute:B}};for(let[n,{icon:r,execute:a}]of Object.entries(o)){let i=()=>d(t.currentWidget,`notebook.${n}`);e.commands.addCommand(`plopp:${n}`,{icon:r,label:i,caption:i,async execute(){let l=t.currentWidget;if(l){h(l);try{await l.context.ready,await a(l,e)}catch(c){p(l,"notebook.failed",{cause:`${c}`})}}}})}t.currentChanged.connect(async(n,r)=>{await r?.context.ready;for(let a of Object.keys(o))e.commands.notifyCommandChanged(`plopp:${a}`)})}function te(e){s.NotebookActions.deleteCells(e.content),p(e,"notebook.deleted")}async function oe(e,t){let{contents:o}=e.serviceManager,{context:n}=t;g(t)&&J(t),await n.ready,t.node.style.setProperty("--plopp-editing",JSON.stringify(d(t,"notebook.editingText"))),v(t),g(t)&&await I(o,t),H(t),await L(o,n.path)}function ne(e,t){let o=t.getLogger(e.context.path);o.contentChanged.connect((n,r)=>{if(r!=="append")return;let a=o.outputAreaModel.get(o.length-1).data["text/plain"],i=/^Python did not start: (.*)/s.exec(a??"")?.[1];i&&p(e,P(i),{},i)})}function re(e,t,o){document.head.append(Object.assign(document.createElement("style"),{textContent:F})),ee(e,t);let n=()=>matchMedia("(max-width: 1100px)").matches&&e.shell.collapseLeft();t.widgetAdded.connect((r,a)=>{oe(e,a),o&&ne(a,o),n()}),e.commands.commandExecuted.connect((r,{id:a,result:i})=>{a==="docmanager:show-in-file-browser"&&i.then(n,()=>{})}),document.addEventListener("visibilitychange",()=>{if(document.hidden)for(let{context:r}of t.filter(({model:a})=>a.dirty))r.save()})}var ae=()=>[{id:"plopp:files",autoStart:!0,requires:[s.IDefaultDrive],activate:(e,t)=>N(t)},{id:"plopp:buttons",autoStart:!0,requires:[s.INotebookTracker],optional:[s.ILoggerRegistry],activate:re}],K,z=globalThis;z._JUPYTERLAB??={};z._JUPYTERLAB.plopp={init(e){K=e},async get(){return await j(K),ae}};})();

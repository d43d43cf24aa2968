"use strict";(()=>{var j=(e,{status:t})=>new Error(`HTTP ${t} for ${e.split("/").slice(-2).join("/")}`),S=e=>/\bHTTP \d+ for /.test(e)?"missingFile":"failedToStart";var te=["apputils","coreutils","logconsole","notebook","services","ui-components"],s={};async function N(e){let t=te.map(o=>Object.values(e[`@jupyterlab/${o}`])[0].get());for(let o of await Promise.all(t))Object.assign(s,o())}var T=(e,t)=>e.get(t,{content:!1}).then(()=>!0,()=>!1);function A(e){let t=e.get.bind(e);e.get=async(a,r)=>{if(!r?.content)return t(a,r);let i=await t(a,{...r,content:!1});if(!i.copy||await M(e,a))return t(a,r);let l=r.format??(i.type==="notebook"?"json":"base64");return{...i,format:l,content:await I(i,l)}};let o=fetch.bind(globalThis),n=`${s.PageConfig.getBaseUrl()}api/contents/`;globalThis.fetch=(a,r)=>o(a,`${a}`.startsWith(n)?{...r,cache:"no-cache"}:r)}async function M(e,t){let o=await e.getDownloadUrl(t);return URL.revokeObjectURL(o),o.startsWith("blob:")}async function I({copy:e},t){let o=s.PageConfig.getBaseUrl()+e,n=await fetch(o);if(!n.ok)throw j(o,n);if(t!=="base64")return t==="json"?n.json():n.text();let a=new FileReader;return a.readAsDataURL(await n.blob()),await new Promise(r=>a.addEventListener("loadend",r)),`${a.result}`.split(",")[1]??""}async function L(e,t){let o=t.split("/");for(let n=1;n<o.length;n++)await e.save(o.slice(0,n).join("/"),{type:"directory",format:"json"})}var g=e=>/^[a-z]{2}\/index\.ipynb$/.test(e.context.path);async function O(e,t){let[o]=t.context.path.split("/"),r=(await(await fetch(`${s.PageConfig.getBaseUrl()}api/contents/${o}/all.json`)).json()).content.find(({name:c})=>c==="index.ipynb");if(!r||!await M(e,t.context.path))return;let i=await I(r,"json"),l=t.model.toJSON().cells.filter(({id:c})=>!c?.startsWith("cell-"));t.model.fromJSON({...i,cells:[...i.cells,...l]}),await t.context.save()}function f(e,t="localStorage"){try{return JSON.parse(globalThis[t].getItem(`plopp.${e}`)??"null")}catch{return null}}function h(e,t,o="localStorage"){try{return globalThis[o].setItem(`plopp.${e}`,JSON.stringify(t)),!0}catch{return!1}}function R(e,t){return[new URLSearchParams(location.search).get("lang"),f("page.language"),t,...navigator.languages].map(r=>String(r).toLowerCase().split(/[-_]/)[0]).find(r=>e.includes(r))??"en"}var U;function x(){return U??=JSON.parse(s.PageConfig.getOption("plopp")),U}function u(e,t,o={}){return x().words[w(e)][t].replace(/\{(\w+)\}/g,(a,r)=>`${o[r]}`)}function w(e){let t=Object.keys(x().words);return e&&oe(e).find(n=>n&&t.includes(n))||R(t,x().language)}function oe({model:e,context:t,content:o}){let n=o.widgets.map(r=>r.model.sharedModel.getSource()).join(`
`),a=/^set_language\(["'](\w\w)/m.exec(n)?.[1].toLowerCase();return[e?.getMetadata("plopp")?.language,t.path.split("/")[0],a]}function p(e,t,o,n=""){y(e);let a=(c,d="")=>Object.assign(document.createElement(c),{textContent:d}),[r,i]=[a("div"),a("p",u(e,t,o))],l=a("button",u(e,"close"));l.onclick=()=>r.remove(),i.append(a("small",n)),r.className="plopp-message",r.setAttribute("role","alert"),r.append(i,l),e.node.append(r)}function y(e){e.node.querySelector(".plopp-message")?.remove()}var ne="application/vnd.jupyter.widget-view+json",b=e=>e.model.type==="code",$=e=>g(e)||e.sessionContext.ready,_=new WeakMap;function J(e){let{content:t,sessionContext:o}=e,n=new Set;_.set(e,n),o.kernelChanged.connect(()=>n.clear()),o.statusChanged.connect((a,r)=>{r.endsWith("restarting")&&n.clear()}),s.NotebookActions.executionScheduled.connect((a,{notebook:r,cell:i})=>{if(r===t){if(!n.size){let l=`__import__("plopp_widget").set_language("${w(e)}")
get_ipython().execution_count = 1`;o.session?.kernel?.requestExecute({code:l,silent:!0,store_history:!1})}n.add(i)}})}async function E(e){let{content:t,context:o,sessionContext:n}=e,a=t.activeCell,r=t.widgets.slice(0,t.activeCellIndex).filter(b),i=o.save();if(await $(e),await Promise.all([i,s.NotebookActions.runAndAdvance(t,n)]),e.isDisposed)return;let l=d=>d.model.sharedModel.getSource().trim()&&!_.get(e)?.has(d);a?.model?.outputs?.toJSON().some(({ename:d})=>d?.includes("NameError"))&&r.some(d=>d.model&&l(d))&&p(e,"notebook.skippedCells"),await o.save()}var v=new WeakMap;async function F(e){let{content:t,sessionContext:o}=e,a=t.widgets.slice(0,t.activeCellIndex).some(b)?t.activeCellIndex:re(t),r=t.widgets.slice(0,a).filter(b);if(!r.length)return p(e,"notebook.nothingAbove");k(t,a),v.set(e,r);let i=0;for(let[l,c]of r.entries())if(p(e,"notebook.catchingUp",{n:l+1,count:r.length}),await $(e),await s.NotebookActions.runCells(t,[c],o)||i++,v.get(e)!==r||e.isDisposed)return;p(e,i?"notebook.caughtUpWithErrors":"notebook.caughtUp",{n:i}),await k(t,t.activeCellIndex)}function re({widgets:e,node:t}){let{top:o,height:n}=t.getBoundingClientRect(),a=c=>c.node.getBoundingClientRect().top,r=e.length>0&&a(e[0])<o,i=e.findLastIndex(c=>a(c)<o+n/2),l=e.findLastIndex(c=>c.model.executionCount);return Math.max(l+1,r?i:0)}async function B(e){let{content:t,sessionContext:o}=e,n=t.widgets.findIndex(a=>a.model.executionState==="running");v.delete(e),o.hasNoKernel||await o.restartKernel();for(let{model:a}of t.widgets.filter(b))a.executionState="idle";C(e),p(e,n<0?"notebook.restarted":"notebook.restartedAtCell"),n>=0&&await k(t,n)}function D({sessionContext:e}){let t=e.startKernel.bind(e);e.startKernel=()=>new Promise(o=>{e.startKernel=()=>{let n=t();return o(n),n}})}function C(e){let t={"text/plain":u(e,"notebook.widgetGone")};for(let{model:o}of e.content.widgets)o.outputs?.toJSON().forEach((n,a)=>{n.data?.[ne]&&o.outputs?.set(a,{output_type:"display_data",data:t,metadata:{}})})}async function k(e,t){e.deselectAll(),e.activeCellIndex=t,await e.scrollToItem(e.activeCellIndex,"center").catch(()=>{})}function H({context:e}){let t=e.save.bind(e),o=Promise.resolve();e.save=()=>(o=o.then(t,t),o)}function W(e){let t=new BroadcastChannel(`plopp:${s.PageConfig.getBaseUrl()}`);e.widgetAdded.connect(async(o,n)=>{await n.context.ready,g(n)||t.postMessage({path:n.context.path,isReply:!1})}),t.onmessage=({data:{path:o,isReply:n}})=>{let a=e.filter(({context:r})=>r.path===o);for(let r of a)p(r,"notebook.openTwice");a.length&&!n&&t.postMessage({path:o,isReply:!0})}}var K=`/* Buttons for a finger. The four with a label fit a phone, and only the icons can overflow. */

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
`;var z=({context:e})=>e.path.replace(/\/?[^/]*$/,"");async function q(e){let t=f("student"),{value:o}=await s.InputDialog.getText({title:u(e,"notebook.handIn"),label:u(e,"notebook.yourName"),text:typeof t=="string"?t:"",required:!0,pattern:".*[\\p{L}\\p{N}].*",okLabel:u(e,"notebook.download"),cancelLabel:u(e,"notebook.cancel")});if(!o)return;let n=ie(o);h("student",n);let a=e.context.path.split("/").at(-1),r=a.startsWith(`${n} - `)?a:`${n} - ${a}`,i=e.model.toJSON(),l={...i.metadata?.plopp,folder:z(e)};i.metadata={...i.metadata,plopp:l};let c="application/octet-stream",d=URL.createObjectURL(new Blob([JSON.stringify(i,null,1)],{type:c}));Object.assign(document.createElement("a"),{href:d,download:r}).click(),p(e,"notebook.downloaded",{file:r})}function ie(e){return[...e.normalize().replace(/[\\/:*?"<>|%#\s\p{C}]+/gu," ").replace(/ ?- ?/g,"-").replace(/^[ .]+/,"")].slice(0,60).join("").trim()}async function G(e,t){let o=Object.assign(document.createElement("input"),{type:"file"}),n=await new Promise(m=>{o.onchange=()=>m(o.files?.[0]),o.click()});if(!n)return;let a=le(await n.text());if(!a)return p(e,"notebook.noNotebook",{file:n.name});let{contents:r}=t.serviceManager,i=n.name.replace(/(\.ipynb|\.txt|\.json)+$/i,"").replace(/[%#?:"\\]/g,"_"),l=await se(r,a)??z(e),c=l?`${l}/${i}`:i,d=`${c}.ipynb`;for(let m=2;await T(r,d);m++)d=`${c} (${m}).ipynb`;if(await r.save(d,{type:"notebook",format:"json",content:a}),!s.PageConfig.getOption("notebookPage")){await t.commands.execute("docmanager:open",{path:d});return}await e.context.save(),location.search=`path=${encodeURIComponent(d)}`}async function se(e,t){let o=t.metadata?.plopp?.folder;return typeof o!="string"?null:(await e.get(o,{content:!1}).catch(()=>null))?.type==="directory"?o:null}function le(e){try{let t=JSON.parse(e);return t.nbformat===4&&Array.isArray(t.cells)?t:void 0}catch{return}}var P=new WeakSet;function V(e){let{model:t,content:o}=e,n=(r,{sourceChange:i})=>{i&&P.delete(e)},a=()=>o.activeCell?.model.sharedModel.changed.connect(n);a(),o.activeCellChanged.connect(a),t.sharedModel.clearUndoHistory(),t.cells.changed.connect(()=>P.add(e))}var Y=e=>X(e,"undo",t=>t.canUndo()),Q=e=>X(e,"redo",t=>t.canRedo());function X(e,t,o){let n=e.content.activeCell?.model.sharedModel;if(n&&!(P.has(e)&&o(e.model.sharedModel))){let a=n.getSource();for(;o(n)&&n.getSource()===a;)n[t]();if(n.getSource()!==a)return}s.NotebookActions[t](e.content)}function ce(e,t){let o={run:{execute:E},catchUp:{execute:F},restart:{execute:B},handIn:{execute:q},undo:{icon:s.undoIcon,execute:Y},redo:{icon:s.redoIcon,execute:Q},addCell:{icon:s.addIcon,execute:()=>e.commands.execute("notebook:insert-cell-below")},deleteCell:{icon:s.deleteIcon,execute:de},upload:{icon:s.fileUploadIcon,execute:G}};for(let[n,{icon:a,execute:r}]of Object.entries(o)){let i=()=>u(t.currentWidget,`notebook.${n}`);e.commands.addCommand(`plopp:${n}`,{icon:a,label:i,caption:i,async execute(){let l=t.currentWidget;if(l){y(l);try{await l.context.ready,await r(l,e)}catch(c){p(l,"notebook.failed",{cause:`${c}`})}}}})}t.currentChanged.connect(async(n,a)=>{await a?.context.ready;for(let r of Object.keys(o))e.commands.notifyCommandChanged(`plopp:${r}`)})}function de(e){s.NotebookActions.deleteCells(e.content),p(e,"notebook.deleted")}async function pe(e,t){let{contents:o}=e.serviceManager,{context:n}=t;g(t)&&D(t),H(t),J(t),await n.ready,t.node.style.setProperty("--plopp-editing",JSON.stringify(u(t,"notebook.editingText"))),C(t),g(t)&&await O(o,t),V(t),await L(o,n.path)}function ue(e,t){let o=t.getLogger(e.context.path);o.contentChanged.connect((n,a)=>{if(a!=="append")return;let r=o.outputAreaModel.get(o.length-1).data["text/plain"],i=/^Python did not start: (.*)/s.exec(r??"")?.[1];i&&p(e,S(i),{},i)})}function ge(e,t,o){document.head.append(Object.assign(document.createElement("style"),{textContent:K})),ce(e,t),W(t);let n=()=>matchMedia("(max-width: 1100px)").matches&&e.shell.collapseLeft();t.widgetAdded.connect((a,r)=>{pe(e,r),o&&ue(r,o),n()}),e.commands.commandExecuted.connect((a,{id:r,result:i})=>{r==="docmanager:show-in-file-browser"&&i.then(n,()=>{})}),document.addEventListener("visibilitychange",()=>{if(document.hidden)for(let{context:a}of t.filter(({model:r})=>r.dirty))a.save()})}var me=()=>[{id:"plopp:files",autoStart:!0,requires:[s.IDefaultDrive],activate:(e,t)=>A(t)},{id:"plopp:buttons",autoStart:!0,requires:[s.INotebookTracker],optional:[s.ILoggerRegistry],activate:ge}],Z,ee=globalThis;ee._JUPYTERLAB??={};ee._JUPYTERLAB.plopp={init(e){Z=e},async get(){return await N(Z),me}};})();

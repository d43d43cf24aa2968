/*! With Preact, © Jason Miller, MIT: see preact.LICENSE.txt */
var g=`
from plopp_widget.table.port import Port
lambda post, language: Port(post, players=2, bots={1: "greedy"}, language=language).receive
`,a=e=>postMessage(e),i=e=>a({failure:String(e)});async function d(e){let t=await fetch(e);if(!t.ok)throw new Error(`${e}: ${t.status} ${t.statusText}`);return t.arrayBuffer()}async function l({loader:e,wheel:t,language:p}){let[r,c]=await Promise.all([import(e).then(o=>o.loadPyodide()),d(t)]);r.unpackArchive(c,"zip");let n=r.runPython(g)(a,p);async function u(o){let s=n(o);s&&(await r.loadPackage("numpy").catch(()=>{}),n(s))}self.onmessage=({data:o})=>u(o).catch(i)}self.onmessage=({data:e})=>l(e).catch(i);

/*! With Preact, © Jason Miller, MIT: see preact.LICENSE.txt */
var i=(e,{status:o})=>new Error(`HTTP ${o} for ${e.split("/").slice(-2).join("/")}`);var f=`
import json
from plopp_widget import Rules
from plopp_widget.table.port import front_page_port
lambda post, language, rules: front_page_port(post, language, Rules(**json.loads(rules))).receive
`,a=e=>postMessage(e),p=e=>a({failure:String(e)});async function d(e){let o=await fetch(e);if(!o.ok)throw i(e,o);return o.arrayBuffer()}async function m({loader:e,wheel:o,language:c,rules:l}){let[r,g]=await Promise.all([import(e).then(t=>t.loadPyodide()),d(o)]);r.unpackArchive(g,"zip");let s=r.runPython(f)(a,c,l);async function u(t){let n=s(t);n&&(await r.loadPackage("numpy").catch(()=>{}),s(n))}self.onmessage=({data:t})=>u(t).catch(p)}self.onmessage=({data:e})=>m(e).catch(p);

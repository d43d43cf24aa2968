/*! With Preact, © Jason Miller, MIT: see preact.LICENSE.txt */
var g=`
import json
from plopp_widget import Rules
from plopp_widget.table.port import front_page_port
lambda post, language, rules: front_page_port(post, language, Rules(**json.loads(rules))).receive
`,a=e=>postMessage(e),i=e=>a({failure:String(e)});async function d(e){let o=await fetch(e);if(!o.ok)throw new Error(`${e}: ${o.status} ${o.statusText}`);return o.arrayBuffer()}async function f({loader:e,wheel:o,language:p,rules:c}){let[r,u]=await Promise.all([import(e).then(t=>t.loadPyodide()),d(o)]);r.unpackArchive(u,"zip");let s=r.runPython(g)(a,p,c);async function l(t){let n=s(t);n&&(await r.loadPackage("numpy").catch(()=>{}),s(n))}self.onmessage=({data:t})=>l(t).catch(i)}self.onmessage=({data:e})=>f(e).catch(i);

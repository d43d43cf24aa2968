// js/shared/dom.ts
var SVG = /^(svg|g|path|line|circle|rect|text)$/;
var applied = /* @__PURE__ */ new WeakMap();
function h(selector, attributes = {}, ...children) {
	const [name, ...classes] = selector.split(".");
	const all = [...classes, attributes.class].filter(Boolean).join(" ");
	return { name: name || "div", attributes: { ...attributes, class: all || null }, children };
}
var box = (selector, ...children) => h(selector, {}, ...children);
var button = (label, action, more = {}) => h(
	"button",
	{ type: "button", onclick: action || null, "aria-disabled": !action, ...more },
	label
);
var range = (length) => [...Array(length).keys()];
function patch(parent, children) {
	const wanted = children.flat(9);
	wanted.forEach((child, index) => {
		const old = parent.childNodes[index];
		const node = child && typeof child === "object" ? element(child, old) : text(child, old);
		if (!old) parent.append(node);
		else if (node !== old) old.replaceWith(node);
	});
	while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}
function text(child, old) {
	const data = typeof child === "string" || typeof child === "number" ? `${child}` : "";
	return old instanceof Text && old.data === data ? old : new Text(data);
}
function element({ name, attributes, children }, old) {
	const space = `http://www.w3.org/${SVG.test(name) ? "2000/svg" : "1999/xhtml"}`;
	const same = old instanceof Element && old.localName === name;
	const reuse = same && applied.get(old)?.name === attributes.name;
	const node = reuse ? old : document.createElementNS(space, name);
	const before = applied.get(node) ?? {};
	for (const key in { ...before, ...attributes }) {
		const value = attributes[key];
		if (value === before[key]) continue;
		if (key.startsWith("on") || key === "value") Object.assign(node, { [key]: value ?? null });
		else if (value == null || value === false && !key.startsWith("aria"))
			node.removeAttribute(key);
		else node.setAttribute(key, `${value}`);
	}
	applied.set(node, attributes);
	patch(node, children);
	return node;
}

// plopp_widget/pictures/palette.json
var palette_default = {
	marbles: {
		B: { light: "#7cbcf7", fill: "#1e74d4", dark: "#0f52a3", ink: "#ffffff", symbol: "M0-10C3-5 7-1 7 3A7 7 0 0 1-7 3C-7-1-3-5 0-10Z" },
		Y: { light: "#ffeb9c", fill: "#f2bd1d", dark: "#cf9503", ink: "#5c4400", symbol: "M0-9L9 7H-9Z" },
		R: { light: "#fb9482", fill: "#dc3a28", dark: "#ad2114", ink: "#ffffff", symbol: "M0 9C-13 0-9-8-4.5-8C-2-8-.5-6.5 0-5C.5-6.5 2-8 4.5-8C9-8 13 0 0 9Z" },
		P: { light: "#d494ea", fill: "#9436b3", dark: "#6c1d88", ink: "#ffffff", symbol: "M0-10L8 0L0 10L-8 0Z" },
		W: { light: "#ffffff", fill: "#e6e9ee", dark: "#b4bcc8", ink: "#566479", symbol: "M0-11L3-3L11 0L3 3L0 11L-3 3L-11 0L-3-3Z" }
	},
	tiers: { teal: "#0f7f78", orange: "#bd5208" },
	runway: { frame: "#28374d", lane: "#1a2433" },
	page: { paper: "#f6f4ee", card: "#ffffff", line: "#d9d4c7", ink: "#1f2430", muted: "#596070", accent: "#4f46e5" },
	night: { paper: "#171b24", card: "#252b38", line: "#414a5e", ink: "#eef0f5", muted: "#a9b1c2", accent: "#a5a0ff" },
	players: ["#4f46e5", "#bd5208", "#0f7f78", "#b4236f"],
	moreBots: ["#c9a000", "#2aa7e0", "#6b8e23", "#7b4b2a"]
};

// js/shared/page.ts
var DARK = '[data-jp-theme-light="false"], [data-theme="dark"], .dark, .theme-dark, .vscode-dark';
var Page = class {
	constructor(model) {
		this.model = model;
		this.view = JSON.parse(model.get("_view"));
	}
	model;
	root = document.createElement("div");
	id = Math.random().toString(36).slice(2);
	view;
	waiting = 0;
	silent = false;
	timer = 0;
	undo = [];
	calm = matchMedia("(prefers-reduced-motion: reduce)");
	replied(_reply) {
	}
	mount(el, traits) {
		const { root, model } = this;
		root.className = "plopp";
		root.tabIndex = 0;
		root.role = "group";
		root.dataset.lmSuppressShortcuts = "true";
		root.onkeydown = (event) => this.keyDown(event);
		root.onclick = (event) => {
			if (event.detail && !event.target.closest("form, label, input, textarea")) {
				this.focus();
			}
		};
		el.append(root);
		for (const trait of ["_words", "_error", "speed", ...traits]) {
			this.listen(`change:${trait}`, () => this.paint());
		}
		this.listen("change:_view", () => {
			const old = this.view;
			this.heard();
			this.view = JSON.parse(model.get("_view"));
			this.changed(old);
		});
		this.listen("msg:custom", (reply) => {
			if (reply.to !== this.id) return;
			this.waiting = Math.max(this.waiting - 1, 0);
			this.heard();
			this.replied(reply);
			this.paint();
		});
		const greet = () => this.ask("hello");
		const gone = Object(model.widget_manager).kernel?.disposed;
		this.listen("comm_live_update", greet);
		gone?.connect(greet);
		const themes = new MutationObserver(() => this.dress());
		for (const host of [document.body, document.documentElement]) {
			themes.observe(host, { attributes: true });
		}
		this.dress();
		greet();
		this.changed(this.view);
		return () => {
			this.ask("bye");
			for (const undo of this.undo) undo();
			gone?.disconnect(greet);
			themes.disconnect();
			clearTimeout(this.timer);
			this.halt();
			root.remove();
		};
	}
	// biome-ignore lint/suspicious/noExplicitAny: the host types its events as any
	listen(name, handler) {
		this.model.on(name, handler);
		this.undo.push(() => this.model.off(name, handler));
	}
	keyDown(event) {
		const { key, ctrlKey, metaKey, altKey } = event;
		const target = event.target;
		if (key === "Tab" || ctrlKey || metaKey || altKey) return;
		event.stopPropagation();
		if (key === "Enter" && event.shiftKey) return;
		const spare = target.matches("[type=range]") && key.length === 1;
		if (key !== "Escape" && !spare && target.matches("input, select, textarea")) return;
		if (target !== this.root && (key === "Enter" || key === " ")) return;
		if (this.pressed(key.toLowerCase(), event)) event.preventDefault();
	}
	dress() {
		const dark = document.body.closest(DARK);
		const colors = { ...palette_default[dark ? "night" : "page"], ...palette_default.tiers, ...palette_default.runway };
		const set = (name, value) => this.root.style.setProperty(`--${name}`, value);
		for (const [name, value] of Object.entries(colors)) set(name, value);
		for (const [letter, { light, fill, dark: dark2, ink, symbol }] of Object.entries(palette_default.marbles)) {
			const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 -20 40 40"><ellipse cx="-8" cy="-12" rx="5" ry="2.6" transform="rotate(-32 -8 -12)" fill="#fff" opacity=".5"/><path d="${symbol}" fill="${ink}" transform="scale(.9)"/></svg>`;
			const ball = `radial-gradient(circle at 35% 28%, ${light}, ${fill} 55%, ${dark2})`;
			set(letter, `url("data:image/svg+xml,${encodeURIComponent(picture)}"), ${ball}`);
		}
		this.root.style.colorScheme = dark ? "dark" : "light";
	}
	heard() {
		this.silent = false;
		clearTimeout(this.timer);
		this.timer = 0;
	}
	ask(request, details = {}, patience = 3e3) {
		this.waiting++;
		this.timer ||= setTimeout(() => {
			this.silent = true;
			this.paint();
		}, patience);
		try {
			this.model.send({ do: request, from: this.id, ...details });
		} catch {
		}
	}
	set(trait, value) {
		this.model.set(trait, value);
		try {
			this.model.save_changes();
		} catch {
		}
		this.paint();
	}
	say = (key, values = {}) => {
		const forms = (this.model.get("_words")[key] ?? key).split("|");
		const form = forms[values.n === 1 ? 0 : forms.length - 1];
		return form.replace(/{(\w+)}/g, (_, name) => `${values[name]}`);
	};
	get language() {
		return this.model.get("language");
	}
	get speed() {
		return this.calm.matches ? 0 : this.model.get("speed");
	}
	find = (selector) => this.root.querySelector(selector);
	focus(selector = "[autofocus]") {
		(this.find(selector) ?? this.root).focus({ preventScroll: true });
	}
	paint() {
		const { root } = this;
		const focused = root.matches(":focus-within");
		const error = this.model.get("_error");
		const problem = this.silent ? this.say("silent") : error && this.say("refused", { error });
		root.lang = this.language;
		root.ariaLabel = this.say("title");
		patch(root, [...this.draw(), h(".problem", { role: "alert" }, problem)]);
		if (focused && !root.matches(":focus-within")) this.focus();
	}
	moving = /* @__PURE__ */ new Set();
	async animate(node, keyframes, time) {
		const duration = time / (this.model.get("speed") || 1);
		const animation = (node ?? this.root).animate(node && keyframes, { duration });
		this.moving.add(animation);
		await animation.finished.finally(() => this.moving.delete(animation));
	}
	pause = (time) => this.animate(null, [], time);
	halt() {
		for (const animation of this.moving) animation.cancel();
	}
};

// js/shared/marbles.ts
var letterOf = (color) => color[0].toUpperCase();
var holds = (cells, row, column) => cells.some((cell) => cell[0] === row && cell[1] === column);
var marble = (letter, more = {}) => h("i.marble", { style: letter !== "." && `background:var(--${letter})`, ...more });
var sizeOf = (rows) => `--w:${rows[0].length};--h:${rows.length}`;
function runway(rows, more = {}, slot = (letter) => marble(letter)) {
	return h(
		"span.runway",
		{ style: sizeOf(rows), ...more },
		box(
			"span.lanes",
			range(rows[0].length).map(() => h("i"))
		),
		rows.map((letters, row) => [...letters].map((letter, column) => slot(letter, row, column)))
	);
}

// js/explorer/grid.ts
function tools(e) {
	const { say } = e;
	const tool = (value, label, picture) => button(picture, () => e.choose(value), {
		class: "tool",
		title: label,
		"aria-label": label,
		"aria-pressed": e.tool === value
	});
	return [
		box(".label", say("tools")),
		box(
			".row",
			tool("", say("pick"), "⚑"),
			[..."BYRPW"].map(
				(letter) => tool(letter, say("paint", { color: say(letter) }), marble(letter))
			),
			tool(".", say("erase"), "✕")
		)
	];
}
function grid(e) {
	const { say, view, now } = e;
	const slot = (letter, row, column) => {
		const is = (cell) => cell?.[0] === row && cell[1] === column;
		const visit = now.visited.findIndex(is) + 1;
		const marks = [
			visit > 0 && "found",
			holds(now.frontier, row, column) && "waiting",
			is(now.current) && "current",
			is(now.cell) && "looked"
		].filter((mark) => mark !== false);
		const name = say("cellAt", { row, column, marble: say(letter === "." ? "empty" : letter) });
		return button(
			[marble(letter), is(view.start) ? box("b", "⚑") : visit > 1 && box("b", visit)],
			() => e.apply([row, column]),
			{
				class: marks.join(" "),
				tabindex: is(e.cursor) ? 0 : -1,
				"aria-label": [name, ...marks.map((mark) => say(mark))].join(", ")
			}
		);
	};
	const numbers = (kind, length) => h(
		kind,
		{ "aria-hidden": true },
		Array.from({ length }, (_, index) => box("small", index))
	);
	const colors = Object.entries(view.sizes).map(
		([color, n]) => button([marble(letterOf(color)), n], () => e.set("color", color), {
			class: "row",
			"aria-label": say("asColor", { color: say(letterOf(color)), n }),
			"aria-pressed": color === e.model.get("color")
		})
	);
	return [
		h(
			".board",
			{ style: `--across:${view.rows[0].length}` },
			numbers(".down", view.rows.length),
			runway(view.rows, { role: "group", "aria-label": say("grid") }, slot),
			numbers(".across", view.rows[0].length)
		),
		colors.length > 1 && [box(".label", say("searchAs")), box(".row", colors)]
	];
}

// js/explorer/search.ts
var written = (cell) => `(${cell?.join(", ")})`;
function header(e) {
	const { say } = e;
	const orders = ["breadth", "depth"].map(
		(order) => button(say(order), () => e.set("order", order), {
			"aria-pressed": e.model.get("order") === order
		})
	);
	return box(
		".row",
		box("b.title.grow", say("title")),
		orders,
		button(say("clear"), () => e.ask("clear")),
		e.view.hasSource && button(say("fetch"), () => e.ask("fetch"))
	);
}
function variables(e) {
	const { say, now } = e;
	const lines = e.view.code.map(
		(text2, line) => h("code", { class: line === now.line && "on", style: `--in:${text2.search(/\S/)}ch` }, text2)
	);
	const cells = (list, kind) => box(
		".row.cells",
		list.map((cell) => box(`code.${kind}`, written(cell)))
	);
	const one = (kind, cell) => box(".row", box(".label", say(kind)), cells(cell ? [cell] : [], kind));
	return [
		box(".sheet.lines", lines),
		box(".both", one("current", now.current), one("looked", now.cell)),
		box(".label", say(`frontier_${e.model.get("order")}`)),
		cells(now.frontier, "waiting"),
		box(".label", say("visited", { n: now.visited.length })),
		cells(now.visited, "found")
	];
}
function status(e) {
	const { say, now, view } = e;
	const n = now.visited.length;
	const color = say(letterOf(e.model.get("color")));
	const places = {
		start: written(view.start),
		current: written(now.current),
		cell: written(now.cell)
	};
	const verdict = now.what === "end" ? say(n < view.minSize ? "noSet" : "isSet") : "";
	const text2 = say(`do_${now.what}`, { n, color, ...places });
	return h(".sheet.told", { role: "status" }, `${text2} ${verdict}`);
}
function controls(e) {
	const { say, step, last } = e;
	return box(
		".row",
		button("«", step > 0 && (() => e.go(0)), { "aria-label": say("rewind") }),
		button(say("back"), step > 0 && (() => e.go(step - 1))),
		button(say("step"), step < last && (() => e.go(step + 1)), { class: "main" }),
		button(say(e.playing ? "pause" : "play"), last > 0 && (() => e.toggle())),
		h("input", {
			type: "range",
			max: last,
			value: step,
			"aria-label": say("progress"),
			oninput: (event) => e.go(+event.target.value)
		})
	);
}

// js/explorer/explorer.ts
var Explorer = class extends Page {
	tool = "";
	cursor = this.view.start ?? [0, 0];
	playing = false;
	get last() {
		return Math.max(this.view.moments.length - 1, 0);
	}
	get step() {
		return Math.min(this.model.get("step"), this.last);
	}
	get now() {
		const none = [-1, "none", null, null, [], 0];
		const [line, what, current, cell, frontier, count] = this.view.moments[this.step] ?? none;
		return { line, what, current, cell, frontier, visited: this.view.found.slice(0, count) };
	}
	go(step) {
		this.halt();
		this.set("step", Math.max(0, Math.min(step, this.last)));
	}
	async toggle() {
		if (this.playing) return this.halt();
		this.playing = true;
		this.set("step", this.step < this.last ? this.step : 0);
		try {
			while (this.step < this.last) {
				await this.pause(600);
				this.set("step", this.step + 1);
			}
		} catch {
		}
		this.playing = false;
		this.paint();
	}
	choose(tool) {
		this.tool = tool;
		this.paint();
	}
	apply(cell) {
		this.cursor = cell;
		this.ask(this.tool ? "paint" : "start", { cell, marble: this.tool });
	}
	changed() {
		this.halt();
		this.move(0, 0);
	}
	move(down, right) {
		const { rows } = this.view;
		const within = (index, length) => Math.max(0, Math.min(index, length - 1));
		const [row, column] = this.cursor;
		this.cursor = [within(row + down, rows.length), within(column + right, rows[0].length)];
		this.paint();
		if (down || right) this.focus('.runway [tabindex="0"]');
	}
	pressed(key) {
		const colors = Object.keys(this.view.sizes);
		const { model } = this;
		const keys = {
			n: () => this.go(this.step + 1),
			b: () => this.go(this.step - 1),
			home: () => this.go(0),
			end: () => this.go(this.last),
			p: () => this.toggle(),
			d: () => this.set("order", model.get("order") === "depth" ? "breadth" : "depth"),
			c: () => colors.length > 1 && this.set("color", colors[(colors.indexOf(model.get("color")) + 1) % 4]),
			s: () => this.choose(""),
			enter: () => this.apply(this.cursor),
			" ": () => this.toggle(),
			arrowup: () => this.move(-1, 0),
			arrowdown: () => this.move(1, 0),
			arrowleft: () => this.move(0, -1),
			arrowright: () => this.move(0, 1)
		};
		if (/^[0-5]$/.test(key)) this.choose(".BYRPW"[+key]);
		else if (keys[key]) keys[key]();
		else return false;
		return true;
	}
	draw() {
		return [
			header(this),
			box(
				".halves",
				box(".stack.painting", tools(this), grid(this), controls(this)),
				box(".stack", status(this), variables(this))
			),
			box("small", this.say("keys"))
		];
	}
};

// js/explorer/index.ts
var explorer_default = {
	render: ({ model, el }) => new Explorer(model).mount(el, ["step", "order", "color"])
};
export {
	explorer_default as default
};

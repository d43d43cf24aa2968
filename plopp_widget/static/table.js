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
	const wanted2 = children.flat(9);
	wanted2.forEach((child, index) => {
		const old = parent.childNodes[index];
		const node = child && typeof child === "object" ? element(child, old) : text(child, old);
		if (!old) parent.append(node);
		else if (node !== old) old.replaceWith(node);
	});
	while (parent.childNodes.length > wanted2.length) parent.lastChild?.remove();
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
		const form2 = forms[values.n === 1 ? 0 : forms.length - 1];
		return form2.replace(/{(\w+)}/g, (_, name) => `${values[name]}`);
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
var pattern = (rows) => h(
	"span.pattern",
	{ style: sizeOf(rows) },
	[...rows.join("")].map((letter) => marble(letter))
);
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
function describeColumn(say, rows, column) {
	const letters = rows.map((row) => row[column]).filter((letter) => letter !== ".");
	const marbles = letters.reverse().map((letter) => say(letter));
	return say("column", { n: column + 1, marbles: marbles.join(", ") || say("empty") });
}
var describeColumns = (say, rows) => range(rows[0].length).map((column) => describeColumn(say, rows, column)).join(" ");

// js/table/words.ts
var only = (events, type) => events.filter((event) => event.type === type);
var total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);
var pointsIn = (events) => total(only(events, "Scored").map((event) => event.points));
var listed = (t, parts) => new Intl.ListFormat(t.language).format(parts);
var colorName = (t, color = "") => t.say(letterOf(color));
function botName(t, label) {
	const name = t.say(`bot_${label}`);
	return name.startsWith("bot_") ? label : name;
}
function isYou(t, player) {
	const { seats: seats2 } = t.view;
	return !seats2[player].name && seats2.every((seat, index) => !seat.label === (index === player));
}
function nameOf(t, player) {
	const { name, label } = t.view.seats[player];
	const twins = t.view.seats.filter((seat) => seat.label === label).length > 1;
	if (name) return name;
	if (label) return botName(t, label) + (twins ? ` ${player + 1}` : "");
	return isYou(t, player) ? t.say("you") : t.say("player", { n: player + 1 });
}
function moveText(t, { move, card = 0, rotation, column = 0, color }) {
	const values = { card: card + 1, rotation, column: column + 1 };
	return t.say(`move_${move}`, { ...values, color: color && colorName(t, color) });
}
function outcome(t, { events, group: group2 }, idle = "popsNothing") {
	const { say } = t;
	const parts = [];
	const named = (each) => say("set", { n: each.cells.length, color: colorName(t, each.color) });
	const sets = only(events, "Popped").map(named).join(" + ");
	const unsure = only(events, "Scored").some((event) => event.hidden);
	const n = pointsIn(events);
	const points2 = say(unsure ? "atLeast" : "points", { n });
	if (sets || n) parts.push(say(sets ? "pops" : "takes", { sets, points: points2 }));
	for (const type of ["Tipped", "TokenWon", "StarWon", "SoloCardDone"]) {
		const n2 = only(events, type).length;
		if (n2) parts.push(say(type, { n: n2 }));
	}
	const last = events.at(-1);
	if (last?.type === "PopWanted") parts.push(say("makesSets", { n: last.sets.length }));
	if (!parts.length) return group2 ? say("builds", { set: named(group2) }) : say(idle);
	return listed(t, parts);
}
var reason = (t, best) => outcome(t, best, best.move.move === "redeem" ? "prepares" : "keepsOpen");
function recap(t, steps = t.view.steps) {
	const players = [...new Set(steps.map((step) => step.before.current))];
	const sentences = players.map((player) => {
		const events = steps.flatMap((step) => step.before.current === player ? step.events : []);
		return `${isYou(t, player) ? t.say("yourMove") : nameOf(t, player)} ${outcome(t, { events })}.`;
	});
	return sentences.join(" ");
}
function goal(t) {
	const n = t.view.puzzle?.goal;
	return n ? t.say(n === "clear" ? "goalClear" : "goalSets", { n }) : "";
}
var decimal = (t, n) => n.toLocaleString(t.language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
var signed = (t, n) => (n < -0.05 ? "−" : "+") + decimal(t, Math.abs(n));
function verdict(t) {
	const { winners, solo, puzzle, seats: seats2, frame } = t.view;
	const names = listed(
		t,
		winners.map((player) => nameOf(t, player))
	);
	if (puzzle) return t.say(puzzle.solved ? "solved" : "unsolved");
	if (solo && !winners.length) return t.say(frame.soloDone < 4 ? "lostCards" : "lostTarget");
	if (!solo && seats2.length === 1) return t.say("scored", { n: frame.seats[0].score });
	if (winners.length === 1 && isYou(t, winners[0])) return t.say("youWin");
	return t.say("wins", { n: winners.length, names });
}

// js/table/points.ts
var COLORS = ["blue", "yellow", "red", "purple"];
function points(t) {
	const { say, frame, view } = t;
	if (view.puzzle)
		return box(".sheet.stack.results.prizes", box("b.title", goal(t)), say("oneWay"));
	const sizes = [view.minSize, view.minSize + 1, `${view.minSize + 2}+`];
	const taken = t.acting ? void 0 : only(t.aim?.events ?? [], "Scored")[0];
	const { wanted: wanted2 } = frame;
	const offered = !t.step && t.playable && wanted2?.type === "TakeWanted" && wanted2.column;
	const dot = (color) => marble(letterOf(color), { role: "img", "aria-label": colorName(t, color) });
	const rows = COLORS.map((color, row) => {
		const cards = frame.board.map((cards2, column) => {
			const [value, tier] = cards2[row];
			const look = `point ${tier} ${taken?.color === color && taken.column === column ? "aimed" : ""}`;
			return box(
				"td",
				column === offered ? choice(t, row, value, look) : h("b", { class: look }, value)
			);
		});
		return box("tr", h("th", { scope: "row" }, dot(color)), cards);
	});
	const heads = sizes.map((size) => h("th", { scope: "col" }, size));
	const solo = view.solo?.order.map((color, index) => {
		const done = index < frame.soloDone;
		const mark = done && h("b", { role: "img", "aria-label": say("done") }, "✓");
		return h(".sheet", { "aria-current": index === frame.soloDone }, dot(color), mark);
	});
	return box(
		".stack.prizes",
		box(
			"table.points",
			box("caption.label", say("pointsFor")),
			box("tbody", box("tr", h("td"), heads), rows)
		),
		view.solo && box(".label", say("soloGoal", { n: view.minSize + 1, target: view.solo.target })),
		solo && box(".row.solo", solo)
	);
}

// js/table/hand.ts
var group = (title, kind, ...children) => h(".stack", { role: "group", "aria-label": title }, box(".label", title), box(kind, children));
function hand(t) {
	const { say, frame, held } = t;
	const live = (change) => t.playable && t.act(change);
	const { wanted: wanted2 } = frame;
	if (!t.step && t.playable && wanted2) {
		const popping = wanted2.type === "PopWanted";
		const labels = popping ? wanted2.sets.map(({ cells }, index) => [
			cells.map(([row, column]) => marble(frame.seats[t.player].rows[row][column])),
			`+${pointsIn(t.view.options[index].events)}`
		]) : frame.board[wanted2.column].map(([value], row) => [
			marble(letterOf(COLORS[row])),
			`+${value}`
		]);
		const choices = labels.map((label, index) => choice(t, index, box("b.row", label)));
		return box(".hand", group(say(popping ? "whichSet" : "whichCard"), ".stack.sets", choices));
	}
	const cards = frame.cards.map(
		(turns2, slot) => button(
			[box("small", slot + 1), turns2 && pattern(turns2[0])],
			!!turns2 && live(() => t.pick(slot)),
			{
				class: turns2 ? "card" : "card gone",
				"aria-pressed": held?.card === slot,
				"aria-label": `${say("card", { n: slot + 1 })}. ${turns2 ? describeColumns(say, turns2[0]) : ""}`
			}
		)
	);
	const turns = frame.cards[held?.card ?? t.model.get("selected_card")];
	const rotations = [0, 90, 180, 270].map(
		(rotation, index) => box(
			"",
			button(turns && pattern(turns[index]), !!turns && live(() => t.turnTo(rotation)), {
				class: "turn",
				"aria-pressed": held?.rotation === rotation,
				"aria-label": `${rotation}°. ${turns ? describeColumns(say, turns[index]) : ""}`
			}),
			box("small", `${rotation}°`)
		)
	);
	const owned = frame.seats[t.player].tokens;
	const tokens = COLORS.filter((color) => owned.includes(color)).map((color) => {
		const n = owned.filter((each) => each === color).length;
		const toggle = () => {
			t.token = t.token === color ? null : color;
		};
		return button([marble(letterOf(color)), n > 1 && box("b", n)], live(toggle), {
			class: "token",
			"aria-pressed": held?.move === "redeem" && held.color === color,
			"aria-label": say("token", { n, color: colorName(t, color) })
		});
	});
	const none = !t.view.puzzle && box("small", say("noTokens", { n: t.view.minSize + 1 }));
	return box(
		".hand",
		group(say("pickCard"), ".cards", cards),
		group(say("turnIt"), ".turns", rotations),
		(owned.length > 0 || none) && group(say("tokens"), ".row", owned.length ? tokens : none)
	);
}
function choice(t, index, label, kind = "") {
	const option = t.view.options[index];
	const point = () => {
		t.choice = index;
		t.paint();
	};
	return button(label, (event) => event.detail < 2 && t.act(() => t.play(option))(), {
		class: kind,
		onpointerenter: point,
		onfocus: point,
		"aria-current": t.choice === index,
		"aria-label": `${moveText(t, option.move)}: ${outcome(t, option)}`
	});
}

// js/table/header.ts
function header(t) {
	const { say, view, frame } = t;
	const toggle = (panel, label = say(panel)) => button(
		label,
		t.act(() => t.open(panel)),
		{
			"aria-expanded": t.panel === panel,
			"aria-label": say(panel)
		}
	);
	const done = frame.over ? 1 : (frame.turn - 1) / view.turns;
	return box(
		".row.top",
		box("b.title", "Plopp"),
		view.puzzle ? box("span.grow", say("puzzle"), view.puzzle.level && `: ${say(view.puzzle.level)}`) : box(
			".row.grow",
			say("turn", { n: frame.turn, turns: view.turns }),
			box(".bar", h("i", { style: `width:${100 * done}%` }))
		),
		box(
			".row.actions",
			button(say("undo"), view.canUndo && t.send("undo")),
			button(say("redo"), view.canRedo && t.send("redo")),
			button(say("hint"), t.playable && t.send("hint")),
			toggle("history"),
			toggle("newGame"),
			toggle("menu", "•••"),
			toggle("help", "?")
		)
	);
}

// js/table/help.ts
var KEYS = ["1 2 3", "R", "← →", "Enter", "T", "U", "Y", "H"];
var scene = (rows) => runway(
	rows.split("/"),
	{},
	(letter) => marble(letter.toUpperCase(), { class: letter >= "a" && "ring" })
);
function help(t) {
	const { say, view } = t;
	const { solo, minSize } = view;
	const text2 = (key) => say(key, { n: minSize, ...view });
	const tile = (words, ...pictures) => box(".sheet.stack", box(".row", pictures), box("", words));
	const card = (rows) => pattern(rows.split("/"));
	const [teal, orange] = [box("b.point", 4), box("b.point.orange", 6)];
	const win = solo ? say("soloGoal", { n: minSize + 1, ...solo }) : say("helpWin");
	const keys = say("keys").split(";").map((words, index) => box("span", box("kbd", KEYS[index]), words));
	const close = t.act(() => t.open(null));
	return box(
		".stack.help",
		box(
			".tiles",
			tile(text2("helpDrop"), card("R./BY"), "↻", card("BR/Y."), "→", scene(".B../.YR.")),
			tile(text2("helpPop"), scene(".b../Ybw."), "→", scene("..../Y...")),
			tile(text2("helpPoints"), card("BBB"), "→", teal, "…", orange),
			tile(text2("helpTokens"), scene("rr../Yrr."), "→", teal, "+", marble("P")),
			tile(text2("helpChain"), scene(".YY./bbbY"), "→", scene("..../.yyy")),
			view.puzzle ? tile(`${goal(t)} ${say("oneWay")}`, box("b.title", say("puzzle"))) : tile(`${text2("helpEnd")} ${win}`, teal, orange, "+", card("BYP"))
		),
		box(".row.keys", keys),
		box(".row", button(say("close"), close, { class: "main", autofocus: true }))
	);
}

// js/table/menu.ts
var MAX_BYTES = 5e6;
var field = (title, control) => box("label.stack", box("span.label", title), control);
function select(name, options, chosen, more = {}) {
	const items = options.map(
		([value, text2]) => h("option", { value: `${value}`, selected: value === chosen }, `${text2}`)
	);
	return h("select", { name, ...more }, items);
}
var typed = (event) => event.target.value;
function form(submit, ...children) {
	const onsubmit = (event) => {
		event.preventDefault();
		submit(Object.fromEntries(new FormData(event.target)));
	};
	return h("form.sheet.stack", { onsubmit }, children);
}
function menu(t) {
	const { say } = t;
	const code = t.answers.code ?? "";
	const speed = t.model.get("speed");
	const paces = [.../* @__PURE__ */ new Set([0, 0.5, 1, 2, 4, speed])].map((n) => [
		n,
		n ? `${n} ×` : say("noMotion")
	]);
	const languages = [
		["en", "English"],
		["de", "Deutsch"]
	];
	const setting = (trait, options, read) => field(
		say(trait),
		select(trait, options, t.model.get(trait), {
			onchange: (event) => t.set(trait, read(typed(event)))
		})
	);
	return box(
		".tiles",
		box(
			".sheet.stack",
			box("b", say("keep")),
			button(say("download"), t.send("download"), { autofocus: true }),
			field(say("shareCode"), h("input.code", { readonly: true, value: code })),
			button(say(t.copied ? "copied" : "copyCode"), !!code && (() => copy(t, code)))
		),
		form(
			({ code: code2 }) => t.request("load", { code: code2 }),
			box("b", say("openGame")),
			button(say("openFile"), () => t.find("[type=file]")?.click()),
			h("input", { type: "file", hidden: true, onchange: (event) => openFile(t, event) }),
			field(say("pasteCode"), h("input", { name: "code", required: true })),
			h("button", {}, say("openCode"))
		),
		box(
			".sheet.stack",
			box("b", say("settings")),
			setting("speed", paces, Number),
			setting("language", languages, String)
		)
	);
}
async function copy(t, text2) {
	t.copied = true;
	t.paint();
	t.find("[readonly]").select();
	await (navigator.clipboard?.writeText(text2) ?? Promise.reject()).catch(
		() => document.execCommand("copy")
	);
}
function saveFile(text2) {
	const link = document.createElement("a");
	link.href = `data:application/json,${encodeURIComponent(text2)}`;
	link.download = "plopp.json";
	link.click();
}
function openFile(t, event) {
	const input = event.target;
	const reader = new FileReader();
	reader.onload = () => t.request("load", { file: `${reader.result}`.split(",")[1] ?? "" });
	if (input.files?.[0]) reader.readAsDataURL(input.files[0].slice(0, MAX_BYTES + 1));
	input.value = "";
}

// js/table/history.ts
function slider(t) {
	const go = (to) => to >= 0 && to <= t.view.count && t.act(() => {
		t.cursor = to;
	});
	return [
		button("‹", go(t.cursor - 1), { "aria-label": t.say("earlier") }),
		h("input", {
			type: "range",
			max: t.view.count,
			value: t.cursor,
			autofocus: true,
			"aria-label": t.say("movesMade"),
			oninput: (event) => (go(+event.target.value) || Boolean)()
		}),
		button("›", go(t.cursor + 1), { "aria-label": t.say("later") })
	];
}
function moves(t) {
	const { history: history2 = [] } = t.answers;
	const first = Math.max(0, Math.min(t.cursor - 4, history2.length - 8));
	const list = history2.slice(first, first + 8).map(
		({ number, before, events, code }) => button(
			[
				pointsIn(events) > 0 && box("b", `+${pointsIn(events)}`),
				box("small.name", `${before.turn}. ${nameOf(t, before.current)}`),
				box("code", code)
			],
			t.act(() => {
				t.cursor = number;
			}),
			{ "aria-current": number === t.cursor }
		)
	);
	return box(".stack.moves", box(".label", t.say("history")), list);
}
function history(t) {
	const { script = "" } = t.answers;
	const label = t.say("copyScript");
	return box(
		".stack",
		box(
			".row",
			slider(t),
			button(t.copied ? t.say("copied") : label, !!script && (() => copy(t, script))),
			button(
				t.say("close"),
				t.act(() => t.open(null))
			)
		),
		t.copied && h("textarea", { rows: 6, readonly: true, value: script, "aria-label": label })
	);
}

// js/table/keys.ts
function pressed(t, key, event) {
	const anywhere = {
		"?": () => t.open("help"),
		escape: () => {
			t.token = null;
			t.open(null);
		}
	};
	const keys = t.looksBack ? lookingBack(t) : t.panel ? {} : playing(t, event);
	const action = anywhere[key] ?? keys[key];
	if (!action) return false;
	if (key === " " && t.botsAlone) action();
	else t.act(action)();
	if (!anywhere[key]) t.root.focus({ preventScroll: true });
	return true;
}
function lookingBack(t) {
	const go = (to) => () => {
		t.cursor = Math.max(0, Math.min(to, t.view.count));
	};
	return { arrowleft: go(t.cursor - 1), arrowright: go(t.cursor + 1), home: go(0), end: go(1e9) };
}
function playing(t, event) {
	const { view } = t;
	const { cards, seats: seats2, current, wanted: wanted2, over } = view.frame;
	const width = seats2[0].rows[0].length;
	const pick = (slot) => () => cards[slot] && t.pick(slot);
	const turn = (by) => () => t.turnTo(t.model.get("rotation") + by);
	const shift = (by) => () => {
		const options = view.options.length;
		const middle = (t.shape?.[0].length ?? 1) - 1 >> 1;
		if (wanted2 && options) t.choice = (t.choice + by + options) % options;
		else t.column = t.leftFor(t.leftFor(t.column ?? width >> 1) + middle + by) + middle;
		t.touching = false;
	};
	const confirm = () => {
		t.column ??= width >> 1;
		if (event.repeat) return;
		if (view.puzzle && over) t.request(view.puzzle.solved ? "puzzle" : "restart");
		else if (t.botsAlone) t.set("_paused", !t.model.get("_paused"));
		else t.play(t.jammed && !t.token ? view.options.at(-1) : t.aim);
	};
	return {
		1: pick(0),
		2: pick(1),
		3: pick(2),
		r: turn(event.shiftKey ? 270 : 90),
		arrowup: wanted2 ? shift(-1) : turn(270),
		arrowdown: wanted2 ? shift(1) : turn(90),
		arrowleft: shift(-1),
		arrowright: shift(1),
		enter: confirm,
		" ": confirm,
		t: () => {
			const held = COLORS.filter((color) => seats2[current].tokens.includes(color));
			t.token = held[held.indexOf(t.token ?? "") + 1] ?? null;
		},
		u: () => view.canUndo && t.request("undo"),
		y: () => view.canRedo && t.request("redo"),
		h: () => t.playable && t.request("hint")
	};
}

// js/table/motion.ts
async function catchUp(t) {
	if (t.acting && t.acting.number >= t.view.steps[0]?.number) return t.paint();
	t.halt();
	try {
		while (t.speed && !t.panel) {
			const step = t.view.steps.find((each) => each.number >= t.seen);
			if (!step) break;
			t.seen = step.number + 1;
			await show(t, structuredClone(step));
		}
	} catch (error) {
		if (error instanceof DOMException) return;
		throw error;
	}
	t.skip();
	t.paint();
}
async function show(t, step) {
	const frame = step.before;
	const seat = frame.seats[frame.current];
	const after = t.view.steps.find((each) => each.number > step.number)?.before ?? t.view.frame;
	const acting = Object.assign(step, { landed: false });
	const marbleAt = ([row, column]) => t.root.querySelectorAll(".field .runway > .marble")[row * seat.rows[0].length + column];
	const cardAt = (row, column) => t.root.querySelectorAll(".points .point")[3 * row + column];
	const put = ([row, column], letter) => {
		seat.rows[row] = seat.rows[row].slice(0, column) + letter + seat.rows[row].slice(column + 1);
	};
	const fall = (node, rows) => t.animate(
		node,
		[
			{ translate: `0 ${-114 * rows}%`, easing: "ease-in" },
			{ translate: "0 0", offset: 0.7, easing: "ease-out" },
			{ translate: "0 -9%", offset: 0.85, easing: "ease-in" },
			{ translate: "0 0" }
		],
		170 + 130 * Math.sqrt(rows)
	);
	const pulse = (node) => t.animate(node, [{ scale: 1.5 }, { scale: 1 }], 220);
	const mine = (part) => t.find(`.seat:nth-child(${frame.current + 1}) ${part}`);
	let takenRow = 0;
	async function play(event) {
		switch (event.type) {
			case "Dropped":
				for (const [cell, letter] of event.marbles) put(cell, letter);
				t.paint();
				return Promise.all(
					event.marbles.map(([cell]) => {
						const stack = event.marbles.filter(([other]) => other[1] === cell[1]);
						return fall(marbleAt(cell), stack[0][0][0] + 1.3);
					})
				);
			case "Popped": {
				const burst = [{}, { scale: 1.2, filter: "brightness(1.4)" }, { scale: 0, opacity: 0 }];
				t.shout = event.link > 1 ? t.say("chain", { n: event.link }) : "Plopp!";
				t.paint();
				await Promise.all(event.cells.map((cell) => t.animate(marbleAt(cell), burst, 450)));
				for (const cell of event.cells) put(cell, ".");
				return;
			}
			case "Fell":
				for (const [from, to] of event.falls) {
					put(to, seat.rows[from[0]][from[1]]);
					put(from, ".");
				}
				t.paint();
				return Promise.all(event.falls.map(([from, to]) => fall(marbleAt(to), to[0] - from[0])));
			case "Scored": {
				takenRow = COLORS.indexOf(event.color);
				const card = cardAt(takenRow, event.column);
				const [from, to] = [card, mine(".score") ?? card].map((n) => n.getBoundingClientRect());
				const way = `${to.x - from.x - (from.width - to.width) / 2}px ${to.y - from.y}px`;
				const lifted = { zIndex: 2, boxShadow: "0 0 0 2px #fff", easing: "ease-in-out" };
				await t.animate(card, [lifted, { ...lifted, translate: way, scale: 0.6 }], 420);
				const leftovers = after.seats[frame.current].parts[1];
				seat.score += event.points + leftovers - seat.parts[1];
				seat.parts[1] = leftovers;
				return;
			}
			case "Refilled": {
				frame.board[event.column].splice(takenRow, 1);
				frame.board[event.column].unshift([event.value, event.tier]);
				t.paint();
				const slides = COLORS.slice(0, takenRow + 1).map(
					(_, row) => t.animate(
						cardAt(row, event.column),
						[{ translate: "0 -112%", opacity: +!!row }, {}],
						220
					)
				);
				return Promise.all([...slides, pulse(mine(".score"))]);
			}
			case "TokenWon":
				seat.tokens.push(event.color);
				t.paint();
				return pulse(mine(".row .marble:last-child"));
			case "StarWon":
				seat.stars++;
				t.paint();
				return pulse(mine("small"));
			case "SoloCardDone":
				frame.soloDone++;
				t.paint();
				return pulse(t.find(`.solo > :nth-child(${frame.soloDone})`));
			case "Tipped":
				return t.animate(t.find(".field .runway"), [{}, { rotate: "40deg", opacity: 0 }], 500);
		}
	}
	t.acting = acting;
	t.shout = "";
	if (t.view.seats[frame.current].bot) {
		t.paint();
		await t.pause(650);
	}
	acting.landed = true;
	if (step.move.move === "redeem") seat.tokens.splice(seat.tokens.indexOf(`${step.move.color}`), 1);
	for (const event of step.events) {
		t.paint();
		if (!(t.view.puzzle && "column" in event)) await play(event);
	}
	if (frame.seats.length > 1 && step.events.at(-1)?.type === "CardDrawn") await t.pause(300);
}

// js/table/new-game.ts
function newGame(t) {
	const { say, view, mode } = t;
	const named = (keys) => keys.map((key) => [key, say(key)]);
	const bots = view.bots.map((label, index) => {
		const name = botName(t, label);
		return [`:${label}`, name === label ? name : say("rung", { n: index + 1, name })];
	});
	const seat = (index) => {
		const now = view.seats[index];
		const chosen = now ? now.bot ? `:${now.label}` : "person" : "nobody";
		const options = [...named(index ? ["nobody", "person"] : ["person"]), ...bots];
		return field(say("player", { n: index + 1 }), select(`seat${index}`, options, chosen));
	};
	const levels = named(["easy", "medium", "hard"]);
	const level = field(say("level"), select("level", levels, (view.solo ?? view.puzzle)?.level));
	const seed = field(say("seed"), h("input", { name: "seed", placeholder: say("anySeed") }));
	const advanced = box(
		"label.row",
		h("input", { type: "checkbox", name: "advanced", checked: view.advanced }),
		say("advanced")
	);
	const goals = [
		...[1, 2, 3, 4].map((n) => [n, say("goalSets", { n })]),
		["clear", say("goalClear")]
	];
	const fields = {
		game: [range(4).map(seat), seed],
		solo: [seat(0), level, seed],
		puzzle: [level, seed],
		own: [
			field(say("typeRunway"), h("textarea", { name: "runway", rows: 4, value: ".R...\nRY.R." })),
			field(say("typeCards"), h("input", { name: "cards", value: "YYR" })),
			field(say("goal"), select("goal", goals, "clear"))
		]
	};
	const start = ({ level: level2, seed: seed2, runway: runway2, cards, goal: goal2, ...rest }) => {
		const seats2 = range(4).map((index) => rest[`seat${index}`] ?? "nobody").filter((who) => who !== "nobody").map((who) => who === "person" ? null : who.slice(1));
		if (mode === "own") t.request("own", { runway: runway2, cards, goal: +goal2 || goal2 });
		else if (mode === "puzzle") t.request("puzzle", { level: level2, seed: seed2 });
		else t.request("new", { seats: seats2, advanced: !!rest.advanced, solo: level2 ?? null, seed: seed2 });
	};
	const onchange = (event) => {
		t.mode = typed(event);
		t.paint();
	};
	return form(
		start,
		field(
			say("mode"),
			select("mode", named(Object.keys(fields)), mode, { onchange, autofocus: true })
		),
		box(".fields", fields[mode]),
		(mode === "game" || mode === "solo") && advanced,
		box(
			".row",
			h("button.main", {}, say("start")),
			button(
				say("close"),
				t.act(() => t.open(null))
			),
			view.seed && !view.puzzle && box("small", say("thisSeed", { seed: view.seed }))
		)
	);
}

// js/table/prompt.ts
function prompt(t) {
	const { step, acting, view } = t;
	const past = step && !acting;
	const before = acting ? view.steps.filter((each) => each.number < acting.number) : void 0;
	const lead = past ? judged(t) : note(t) || recap(t, before);
	const main = step ? `${nameOf(t, t.player)}: ${moveText(t, step.move)}` : wanted(t);
	const text2 = past ? `${main} ${outcome(t, step)}.` : main;
	return box(
		".prompt.sheet.row",
		box(".grow", box("", text2), box("small", lead)),
		!t.looksBack && actions(t),
		h(".spoken", { role: "status" }, !acting && [box("", lead), box("", text2)])
	);
}
function judged(t) {
	const move = t.answers.review?.moves?.find((each) => each.number === t.cursor);
	if (!move || t.panel !== "review") return t.say("past");
	const { expected, loss, luck } = move;
	return t.say("judged", {
		expected: decimal(t, expected),
		loss: signed(t, -loss),
		luck: signed(t, luck)
	});
}
function note(t) {
	const { say, view } = t;
	const { hint, loss } = t.answers;
	if (t.thinking && t.waiting && !view.puzzle) return say("thinking");
	if (hint === null) return say("astray");
	if (hint && view.puzzle && t.hints < 2 && !view.frame.wanted) return say("nudge");
	if (hint) return say("hinted", { move: moveText(t, hint.move), outcome: reason(t, hint) });
	if (loss !== void 0)
		return loss ? say("stillCosts", { n: decimal(t, loss) }) : say("wellDone");
	if (view.count === view.retry) return say("findBetter");
	return view.count ? "" : say("opening", { n: view.minSize });
}
function wanted(t) {
	const { say, view, aim } = t;
	const { over, wanted: wanted2, current } = view.frame;
	const name = nameOf(t, current);
	if (over) return verdict(t);
	if (t.looksBack) return say("present");
	if (!t.playable) return say("botToMove", { name });
	const who = goal(t) || say(isYou(t, current) ? "yourTurn" : "turnOf", { name });
	const result = aim && outcome(t, aim);
	if (wanted2) return `${who} ${say(wanted2.type, { outcome: result })}`;
	if (t.jammed && !t.token)
		return `${who} ${say("jammed")} ${view.options[1] ? say("orToken") : ""}`;
	if (t.column === null) return `${who} ${say(t.token ? "placeToken" : "placeCard")}`;
	const place = say("atColumn", { n: t.leftFor(t.column) + 1, outcome: result });
	return `${who} ${aim ? place : say("misfit")} ${aim && t.touching ? say("tapAgain") : ""}`;
}
function actions(t) {
	const { say, view } = t;
	const { over } = view.frame;
	const paused = t.model.get("_paused");
	const main = { class: "main" };
	const step = t.act(() => {
		t.set("_paused", true);
		t.request("bot");
	});
	return [
		view.canReturn && (view.retry !== null || !view.canUndo) && button(say(view.retry === null ? "earlierGame" : "backToReview"), t.send("back")),
		t.jammed && button(
			say("move_tip"),
			t.act(() => t.play(view.options.at(-1))),
			main
		),
		!over && t.botsAlone && button(say(paused ? "play" : "pause"), () => t.set("_paused", !paused)),
		!over && t.botsAlone && button(say("step"), step),
		!(over || t.botsAlone || t.playable || t.waiting) && button(say("wake"), t.send("bot"), main),
		view.puzzle && over && !view.puzzle.solved && button(say("retry"), t.send("restart"), main),
		view.puzzle && button(say("nextPuzzle"), t.send("puzzle"), view.puzzle.solved ? main : {})
	];
}

// js/table/results.ts
function results(t) {
	const { say, view } = t;
	const signs = [h("i.point"), marble("W"), "★"].slice(0, view.advanced ? 3 : 2);
	const parts = [say("cardPoints"), say("leftovers", { n: view.divisor }), say("stars")];
	const rows = view.frame.seats.map(
		(seat, player) => h(
			"tr",
			{ class: view.winners.includes(player) && "won" },
			h("th.name", { scope: "row" }, nameOf(t, player)),
			signs.map((_, part) => box("td", seat.parts[part])),
			box("td", box("b", seat.score))
		)
	);
	const heads = signs.map(
		(sign, part) => h("th", { scope: "col", "aria-label": parts[part] }, sign)
	);
	const rematch = t.send("new", {
		seats: view.seats.map(({ bot, label }) => bot ? label : null),
		advanced: view.advanced,
		solo: view.solo?.level ?? null,
		seed: ""
	});
	const review2 = t.act(() => {
		t.reviewed = t.player;
		t.open("review");
	});
	return box(
		".hand",
		box(
			".sheet.stack.results",
			box("b.title", verdict(t)),
			box("table", box("tbody", box("tr", h("td"), heads, h("td", {}, "=")), rows)),
			box(
				"small",
				signs.map((sign, part) => box("", sign, ` ${parts[part]}`))
			),
			box(
				".row",
				button(say("again"), rematch, { class: "main" }),
				button(say("review"), review2, { "aria-expanded": t.panel === "review" })
			)
		)
	);
}
function puzzleResult(t) {
	const solved = t.view.puzzle?.solved;
	const look = { class: solved ? "point" : "point orange" };
	return box(".hand", h("b.verdict", look, `${solved ? "✓" : "✕"} ${verdict(t)}`));
}

// js/table/stage.ts
function previewed(rows, option, more = {}, onCell) {
	const events = option?.events ?? [];
	const landing = only(events, "Dropped")[0]?.marbles ?? [];
	const sets = only(events, "Popped")[0] ?? only(events, "PopWanted")[0]?.sets ?? [];
	const ringed = [sets].flat().flatMap((set) => set.cells);
	return runway(rows, more, (letter, row, column) => {
		const ghost = landing.find(([cell]) => holds([cell], row, column));
		const look = `${ghost ? "ghost" : ""} ${holds(ringed, row, column) ? "ring" : ""}`;
		return marble(ghost?.[1] ?? letter, { class: look, ...onCell?.(letter, row, column) });
	});
}
function stage(t) {
	const { say, frame, shape } = t;
	const { rows } = frame.seats[t.player];
	const width = rows[0].length;
	const falling = t.acting?.landed;
	const aim = falling ? void 0 : t.aim;
	const left = t.step?.move.column ?? t.leftFor(t.column ?? width >> 1);
	const misfit = !t.step && t.column !== null && !aim;
	const sky = Math.max(3, ...frame.cards.flatMap((turns) => turns?.map((r) => r.length) ?? []));
	const points2 = aim ? pointsIn(aim.events) : 0;
	const beside = { style: left ? `--left:${left};translate:-105%` : `--left:${shape?.[0].length}` };
	const name = nameOf(t, t.player);
	const label = `${say("runway", { name })} ${describeColumns(say, rows)}`;
	const lanes = !t.looksBack && !t.view.frame.wanted && t.view.options.length > 0;
	return box(
		".stage",
		h(
			".field",
			{ style: `${sizeOf(rows)};--sky:${sky}`, class: t.watching && "theirs" },
			box(
				".sky",
				shape && !falling && h(".held", { class: misfit && "misfit", style: `--left:${left}` }, pattern(shape)),
				misfit && shape && h("b.badge.no", beside, "✕"),
				points2 > 0 && h("b.badge", beside, `+${points2}`),
				t.acting && box("b.shout", t.shout)
			),
			previewed(rows, aim, { role: "img", "aria-label": label }, (...cell) => setAt(t, ...cell)),
			lanes && box(
				".columns",
				range(width).map((column) => lane(t, rows, column))
			)
		),
		t.view.seats.length > 1 && box(".label", name)
	);
}
function lane(t, rows, column) {
	const option = !t.step && t.optionAt(column);
	const point = (at) => {
		if (t.column === at) return;
		t.column = at;
		t.paint();
	};
	const click = (event) => {
		const blind = t.watching;
		t.skip();
		const aimed = t.column !== null && t.leftFor(t.column) === t.leftFor(column);
		const tapped = t.touching && event.detail > 0;
		if (!blind && (tapped ? aimed : event.detail < 2)) t.play(t.optionAt(column));
		t.column = column;
		t.paint();
	};
	const result = option ? t.say("here", { outcome: outcome(t, option) }) : t.say("misfit");
	return button("", click, {
		onpointerdown: (event) => {
			t.touching = event.pointerType === "touch";
		},
		onpointermove: (event) => event.pointerType !== "touch" && point(column),
		onpointerleave: (event) => event.pointerType !== "touch" && point(null),
		onfocus: (event) => event.target.matches(":focus-visible") && point(column),
		"aria-label": `${describeColumn(t.say, rows, column)} ${result}`
	});
}
function setAt(t, _, row, column) {
	const { wanted: wanted2 } = t.view.frame;
	if (t.step || !t.playable || wanted2?.type !== "PopWanted") return;
	const has = (index2) => holds(wanted2.sets[index2].cells, row, column);
	const index = [t.choice, ...wanted2.sets.keys()].find(has);
	if (index === void 0) return;
	return {
		"data-choice": index,
		onclick: (event) => event.detail < 2 && t.play(t.view.options[index]),
		onpointerenter: t.act(() => {
			t.choice = index;
		})
	};
}

// js/table/review.ts
function review(t) {
	const { say } = t;
	const result = t.answers.review?.player === t.reviewed ? t.answers.review : void 0;
	const players = t.view.seats.map((_, player) => {
		const show2 = t.act(() => {
			t.reviewed = player;
			t.fetch();
		});
		return button(nameOf(t, player), show2, { "aria-pressed": player === t.reviewed });
	});
	const close = button(
		say("close"),
		t.act(() => t.open(null))
	);
	const top = box(".row", players.length > 1 && players, slider(t), close);
	const moves2 = result?.moves;
	if (!moves2?.length) {
		const bar = h("progress.grow", { value: result?.done ?? 0, "aria-label": say("reviewing") });
		return box(".stack", top, box(".sheet.row", say("reviewing"), bar));
	}
	const costly = result?.costly.map(({ number, loss, before, played, better }) => {
		const picture = (title, option) => box(
			".stack",
			box(".label", title),
			previewed(before.seats[before.current].rows, option),
			box(
				"small",
				`${moveText(t, option.move)} ${(option === better ? reason : outcome)(t, option)}.`
			)
		);
		return box(
			".sheet.stack",
			box(
				".row",
				box("b.grow", say("cost", { turn: before.turn, n: decimal(t, loss) })),
				button(say("retry"), t.send("retry", { number }))
			),
			box(".pair", picture(say("played"), played), picture(say("better"), better))
		);
	});
	const key = box(
		".row",
		box("b.grow", say("expected")),
		box("small.choices", say("choices", { n: signed(t, -total(moves2.map((m) => m.loss))) })),
		box("small.luck", say("luck", { n: signed(t, total(moves2.map((m) => m.luck))) }))
	);
	return box(
		".stack",
		top,
		box(".sheet", key, graph(t, moves2), t.view.solo && box("small", say("soloStake"))),
		costly?.length ? box(".tiles.costly", costly) : box(".sheet", say("flawless"))
	);
}
function graph(t, moves2) {
	const turns = [...new Set(moves2.map((move) => move.turn))].map((turn) => {
		const own = moves2.filter((move) => move.turn === turn);
		const chosen = own[0].expected - total(own.map((move) => move.loss));
		return { ...own[0], own, chosen, next: chosen + total(own.map((move) => move.luck)) };
	});
	const values = turns.flatMap(({ expected, chosen, next }) => [expected, chosen, next]);
	const low = Math.floor(Math.min(...values) / 2) * 2;
	const span = Math.ceil((Math.max(...values) - low) / 2 + 0.1) * 2;
	const x = (index) => `${7 + 91 * index / turns.length}%`;
	const y = (value) => 125 - 115 * (value - low) / span;
	const line = (kind, x1, from, x2, to) => h(`line.${kind}`, { x1, x2, y1: y(from), y2: y(to) });
	const scale = range(3).map((index) => {
		const value = low + span * index / 2;
		return [line("rule", x(0), value, "98%", value), h("text", { y: y(value) + 4 }, value)];
	});
	const steps = turns.map(({ turn, number, own, expected, chosen, next }, index) => {
		const go = t.act(() => {
			t.cursor = number;
		});
		const here = own.some((move) => move.number === t.cursor);
		return h(
			"g",
			{ onclick: go, class: here && "here" },
			h("rect", { x: x(index - 0.5), width: `${91 / turns.length}%`, height: 145, rx: 5 }),
			line("luck", x(index), chosen, x(index + 1), next),
			line("choices", x(index), expected, x(index), chosen),
			h("circle", { cx: x(index), cy: y(expected), r: 3 }),
			h("text.tick", { x: x(index), y: 141 }, turn)
		);
	});
	const label = turns.map(({ turn, expected }) => `${turn}: ${expected.toFixed(0)}`).join(", ");
	return h(
		"svg.graph",
		{ role: "img", "aria-label": `${t.say("expected")}. ${label}` },
		scale,
		steps
	);
}

// js/table/seats.ts
function seats(t) {
	const { say, frame } = t;
	const picture = (label) => ({ role: "img", "aria-label": label });
	const list = frame.seats.map(({ rows, tokens, stars, parts, score }, player) => {
		const name = nameOf(t, player);
		const colors = tokens.map((color) => colorName(t, color)).join(", ") || "0";
		return h(
			".seat.sheet",
			{ "aria-current": !frame.over && player === frame.current },
			runway(rows, picture(`${say("runway", { name })} ${describeColumns(say, rows)}`)),
			box(
				".grow",
				h("b.name", { title: name }, name),
				box(
					".row",
					t.view.advanced && h("small", picture(`${say("stars")}: ${stars}`), `★ ${stars}`),
					h(
						".row",
						picture(`${say("tokens")}: ${colors}`),
						tokens.map((c) => marble(letterOf(c)))
					),
					parts[1] > 0 && box("small.extra", say("forMarbles", { n: parts[1] }))
				)
			),
			box("b.score", score)
		);
	});
	return box(".stack.seats", list);
}

// js/table/table.ts
var SHEETS = { help, menu, newGame };
var DRAWERS = { history, review };
var Table = class extends Page {
	panel = null;
	answers = {};
	column = null;
	choice = 0;
	token = null;
	touching = false;
	hints = 0;
	thinking = false;
	cursor = 0;
	reviewed = 0;
	mode = "game";
	copied = false;
	acting = null;
	shout = "";
	seen = this.view.count;
	pacing = false;
	get looksBack() {
		return this.panel === "history" || this.panel === "review";
	}
	get step() {
		return this.acting ?? (this.looksBack && this.answers.history?.[this.cursor] || null);
	}
	get frame() {
		return this.step?.before ?? this.view.frame;
	}
	get player() {
		const person = this.view.seats.findIndex((seat) => !seat.bot);
		return this.frame.over ? Math.max(person, 0) : this.frame.current;
	}
	get watching() {
		return this.view.seats[this.player].bot && !this.botsAlone;
	}
	get botsAlone() {
		return this.view.seats.every((seat) => seat.bot);
	}
	get playable() {
		return !this.looksBack && this.view.options.length > 0;
	}
	get jammed() {
		return this.view.options.at(-1)?.move.move === "tip";
	}
	get held() {
		if (this.step) return this.step.move;
		const { cards, wanted: wanted2 } = this.view.frame;
		if (!this.playable || wanted2) return null;
		if (this.token) return { move: "redeem", color: this.token };
		const chosen = this.model.get("selected_card");
		const card = cards[chosen] ? chosen : cards.findIndex(Boolean);
		return { move: "drop", card, rotation: this.model.get("rotation") };
	}
	get shape() {
		const { move, card = 0, rotation = 0, color = "" } = this.held ?? {};
		if (move === "redeem") return [color[0].toUpperCase()];
		return move === "drop" ? this.frame.cards[card]?.[rotation / 90] : void 0;
	}
	leftFor(column) {
		const width = this.shape?.[0].length ?? 1;
		const last = this.frame.seats[0].rows[0].length - width;
		return Math.max(0, Math.min(column - (width - 1 >> 1), last));
	}
	optionAt(column) {
		const move = Object.entries({ ...this.held, column: this.leftFor(column) });
		return this.view.options.find(
			(option) => move.every(([key, value]) => option.move[key] === value)
		);
	}
	get aim() {
		if (this.step) return this.step;
		if (!this.playable) return void 0;
		if (this.frame.wanted) return this.view.options[this.choice];
		return this.column === null ? void 0 : this.optionAt(this.column);
	}
	act = (change) => () => {
		this.skip();
		change();
		this.paint();
	};
	skip() {
		if (this.acting) this.halt();
		this.acting = null;
		this.seen = this.view.count;
	}
	request(name, details = {}) {
		const mayCompile = ["hint", "review", "bot"].includes(name);
		this.thinking = name === "hint";
		this.ask(name, { revision: this.view.revision, ...details }, mayCompile ? 3e4 : void 0);
	}
	send = (name, details) => this.act(() => this.request(name, details));
	play(option) {
		if (option) this.request("play", { move: option.move });
	}
	pick(card) {
		this.token = null;
		this.set("selected_card", card);
	}
	turnTo(rotation) {
		this.token = null;
		this.set("rotation", rotation % 360);
	}
	open(panel) {
		this.panel = panel === this.panel ? null : panel;
		this.cursor = this.view.count;
		this.copied = false;
		this.mode = this.view.puzzle ? "puzzle" : this.view.solo ? "solo" : "game";
		this.fetch();
		this.paint();
		this.focus();
	}
	fetch() {
		if (this.looksBack && !this.answers.history) this.request("history");
		if (this.panel === "review") this.request("review", { player: this.reviewed });
		if (this.panel === "menu") this.request("share");
	}
	changed(old) {
		const { view, panel } = this;
		if (view.revision !== old.revision) {
			if (view.epoch !== old.epoch) this.skip();
			if (view.epoch !== old.epoch && this.panel !== "history") this.panel = null;
			if (old.retry !== null && view.retry === null && view.frame.over) this.panel = "review";
			if (this.cursor >= Math.min(old.count, view.count)) this.cursor = view.count;
			if (this.touching) this.column = null;
			this.token = null;
			this.choice = this.hints = 0;
			this.answers = {};
			this.fetch();
		}
		catchUp(this);
		if (panel === "review" && !this.panel) this.root.scrollIntoView({ block: "nearest" });
	}
	replied({ revision, json }) {
		const answers = JSON.parse(json ?? "{}");
		if (answers.file) saveFile(answers.file);
		if (revision !== this.view.revision) return;
		Object.assign(this.answers, answers);
		if (answers.review && answers.review.done < 1) this.fetch();
		if (answers.hint) this.follow(answers.hint);
	}
	follow(hint) {
		const { move, card, rotation = 0, column = 0, color = null } = hint.move;
		const whole = this.hints++ > 0 || !this.view.puzzle;
		this.skip();
		if (card !== void 0) this.pick(card);
		if (card !== void 0 && whole) this.turnTo(rotation);
		this.token = move === "redeem" ? color : null;
		this.column = whole && this.shape ? column + (this.shape[0].length - 1 >> 1) : null;
		const same = (option) => JSON.stringify(option.move) === JSON.stringify(hint.move);
		this.choice = this.view.options.findIndex(same);
	}
	pressed(key, event) {
		return pressed(this, key, event);
	}
	paint() {
		super.paint();
		this.paceBots();
	}
	async paceBots() {
		const idle = () => this.botsAlone && !(this.view.frame.over || this.acting || this.waiting || this.panel) && !(this.model.get("_paused") || this.model.get("_error"));
		if (this.pacing || !idle()) return;
		this.pacing = true;
		const passed = await this.pause(this.speed ? 150 : 500).then(
			() => true,
			() => false
		);
		this.pacing = false;
		if (passed && idle()) this.request("bot");
	}
	draw() {
		const sheet = SHEETS[this.panel];
		if (sheet) return [header(this), box(".page", sheet(this))];
		const end = this.view.puzzle ? puzzleResult : results;
		const left = (this.panel === "history" ? moves : this.frame.over ? end : hand)(this);
		return [
			header(this),
			h(
				".table",
				{ "data-moves": this.acting ? null : this.step?.number ?? this.view.count },
				left,
				stage(this),
				box(".side", points(this), seats(this)),
				prompt(this)
			),
			DRAWERS[this.panel]?.(this)
		];
	}
};

// js/table/index.ts
var table_default = {
	render: ({ model, el }) => new Table(model).mount(el, ["selected_card", "rotation", "_paused"])
};
export {
	table_default as default
};

// The timeline, the chosen action, and the keys. Step 0 is the first state; step n is the state after the nth action.

const $ = (id) => document.getElementById(id);
const { title, isCutOff, header, entries } = JSON.parse($("recording").textContent);
const ROW = 28;
const PHASES = { dropped: "dropped", began: "unfinished" };

const cursor = new Cursor(header.state, entries);
const stateTree = new Tree({ depth: 1, onShowHistory: showHistory });
const everyStep = [...Array(entries.length + 1).keys()];
let shown = everyStep;

const stepOfID = new Map(entries.map((entry, index) => [entry.id, index + 1]));
const effects = new Map();
for (const [index, { cause }] of entries.entries()) {
  if (!effects.has(cause)) effects.set(cause, []);
  effects.get(cause).push(index + 1);
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const time = (micro) => (micro < 1e6 ? `${(micro / 1e3).toFixed(3)} ms` : `${(micro / 1e6).toFixed(3)} s`);

/** What an action holds, to follow its type's name. */
function contents({ type, value }, limit) {
  const text = value === undefined ? "" : summarize(value, limit);
  return text.startsWith(type) ? text.slice(type.length).replace(/^\(\)$/, "") : text;
}

// The timeline. Only the rows in view exist.

function drawTimeline() {
  const first = Math.max(Math.floor($("timeline").scrollTop / ROW) - 5, 0);
  const steps = shown.slice(first, first + Math.ceil($("timeline").clientHeight / ROW) + 10);
  $("rows").replaceChildren(...steps.map((step, index) => row(step, first + index)));
}

function row(step, position) {
  const entry = entries[step - 1];
  const name = entry ? [make("b", {}, entry.type), make("span", { className: "faint" }, contents(entry))] : ["First state"];
  const badge = PHASES[entry?.phase] ?? (entry?.changes?.length ? counted(entry.changes.length, "change") : "");
  return make("div",
    {
      id: `step-${step}`, className: "row", role: "option", ariaSelected: step === cursor.step,
      ariaPosInSet: position + 1, ariaSetSize: shown.length, style: `top: ${position * ROW}px; height: ${ROW}px`,
      onclick: () => select(step),
    },
    make("span", { className: "number" }, step), make("span", { className: "name" }, ...name),
    badge && make("span", { className: `badge ${entry.phase}` }, badge));
}

function reveal() {
  const view = $("timeline");
  const top = shown.indexOf(cursor.step) * ROW;
  if (top >= 0) view.scrollTop = Math.min(Math.max(view.scrollTop, top + ROW - view.clientHeight), top);
  drawTimeline();
}

// The filter: words that must all occur, or `path:` and a place in the state.

const places = (entry) => (entry.places ??= (entry.changes ?? []).map((change) => placeOf(change.path)));
const searchText = (entry) => (entry.text ??= [
  entry.type + contents(entry, 2000), entry.name, entry.source, entry.replaces, PHASES[entry.phase],
  entry.middleware?.join(" "), entry.reducers?.join(" "), places(entry).join(" "),
].join(" ").toLowerCase());

function filter(query) {
  $("filter").value = query;
  const place = query.match(/^path:(.*)/s)?.[1].trim();
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (entry) => place === undefined
    ? words.every((word) => searchText(entry).includes(word))
    : places(entry).some((changed) => isWithin(changed, place) || isWithin(place, changed));
  shown = words.length ? everyStep.filter((step) => step && matches(entries[step - 1])) : everyStep;
  $("matches").value = words.length ? `${shown.length.toLocaleString("en")} of ${entries.length.toLocaleString("en")}` : "";
  $("rows").style.height = `${shown.length * ROW}px`;
  reveal();
}

function showHistory(place) {
  filter(`path:${place}`);
}

// The chosen step.

function select(step) {
  cursor.moveTo(step);
  const entry = entries[step - 1];
  const changes = entry?.changes ?? [];
  $("step").textContent = `Step ${step} of ${entries.length}`;
  $("title").textContent = entry?.type ?? "First state";
  $("facts").replaceChildren(...facts(entry).filter(([, values]) => values.some(Boolean))
    .flatMap(([name, values]) => [make("dt", {}, name), make("dd", {}, ...values)]));
  $("fields").replaceChildren(...fields(entry));
  $("changed").textContent = !entry ? "" : changes.length ? counted(changes.length, "change") : "Nothing changed";
  $("changes").replaceChildren(...inBatches(changes, 50, difference));
  $("when").textContent = entry ? `State after step ${step}` : "State";
  stateTree.mark(changes.map((change) => (change.new === undefined ? change.path.slice(0, -1) : change.path)));
  $("state").replaceChildren(...stateTree.parts(cursor.state));
  $("state").querySelector(".marked")?.scrollIntoView({ block: "nearest" });
  $("timeline").setAttribute("aria-activedescendant", `step-${step}`);
  reveal();
}

function facts(entry) {
  if (!entry) return [["Recorded", [new Date(header.date).toLocaleString()]], ["Redacted", [header.redacted.join(", ")]]];
  const cause = stepOfID.get(entry.cause);
  const dropper = entry.middleware?.at(-1);
  return [
    ["Sent from", [entry.source]],
    ["Caused by", [cause ? link(cause) : entry.cause && "An action that is not in this recording"]],
    ["In place of", [entry.replaces]],
    ["Middleware", [entry.middleware?.join(" → ")]],
    ["Reducers", [entry.phase === "reduced" && entry.reducers && (entry.reducers.join(", ") || "None handles it")]],
    ["Dropped", [entry.phase === "dropped" && (dropper ? `By ${dropper}` : "Before any middleware")]],
    ["Unfinished", [entry.phase === "began" && "The recording ends before it was reduced or dropped"]],
    ["Time", [`${entry.duration === undefined ? "Began" : `${time(entry.duration)}, beginning`} at ${time(entry.start)}`]],
    ["Led to", inBatches(effects.get(entry.id) ?? [], 8, link)],
  ];
}

function fields(entry) {
  if (!entry || !contents(entry)) return [];
  const tree = new Tree({ depth: 1 });
  return entry.value.type === entry.type ? tree.parts(entry.value) : [tree.whole(entry.value)];
}

function difference(change) {
  const place = placeOf(change.path);
  const sides = ["old", "new"].filter((side) => side in change)
    .map((side) => make("div", { className: `tree ${side}` }, new Tree().whole(change[side])));
  const name = make("button", { title: "Show every action that changed this", onclick: () => showHistory(place) }, place || "state");
  return make("li", {}, name, ...sides);
}

function link(step) {
  return make("button", { onclick: () => follow(step) }, `${step} · ${entries[step - 1].type}`);
}

function follow(step) {
  if (!shown.includes(step)) filter("");
  select(step);
}

/** Draws `size` of the items, and a button for more. */
function inBatches(items, size, draw) {
  const rest = items.slice(size);
  const more = make("button", { className: "more" }, `Show more (${rest.length.toLocaleString("en")} left)`);
  more.onclick = () => more.replaceWith(...inBatches(rest, 200, draw));
  return [...items.slice(0, size).map(draw), ...(rest.length ? [more] : [])];
}

// Keys.

/** Moves among the steps that are shown, which need not include the chosen one. */
function move(distance) {
  const ahead = shown.filter((step) => (distance > 0 ? step > cursor.step : step < cursor.step));
  if (distance < 0) ahead.reverse();
  if (ahead.length) select(ahead[Math.min(Math.abs(distance), ahead.length) - 1]);
}

function followCause() {
  const step = stepOfID.get(entries[cursor.step - 1]?.cause);
  if (step) follow(step);
}

const keysAnywhere = {
  ArrowDown: () => move(1), ArrowUp: () => move(-1), PageDown: () => move(20), PageUp: () => move(-20),
  Escape: () => (filter(""), $("timeline").focus()),
};
const keysInFilter = { Enter: () => ($("timeline").focus(), shown.includes(cursor.step) || (shown.length && select(shown[0]))) };
const keysElsewhere = {
  j: () => move(1), k: () => move(-1), Home: () => move(-Infinity), End: () => move(Infinity),
  c: followCause, C: followCause, "/": () => ($("filter").focus(), $("filter").select()),
};

document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const action = keysAnywhere[event.key] ?? (event.target === $("filter") ? keysInFilter : keysElsewhere)[event.key];
  if (!action) return;
  event.preventDefault();
  action();
};
$("filter").oninput = () => filter($("filter").value);
$("timeline").onscroll = window.onresize = drawTimeline;

document.title = `${title} – ReMVVM Inspector`;
$("about").textContent = `${title} · ${counted(entries.length, "action")}`;
$("cut").hidden = !isCutOff;
filter("");
select(0);

// The review page as an editor. The server keeps the list and draws the cards; this sends it what the user does.
const $ = (selector, within = document) => within.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const facts = JSON.parse($("#tools").dataset.facts);
const [form, bulk, status] = [$("#fields"), $("#bulk"), $("#status")];
const cards = new Map(all("article").map((card) => [card.dataset.id, card]));
const SUGGESTIONS = { type: "type", status: "status-words" };
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}\p{N}]+[*†‡?!]*/gu;
const MARKS = { a: "author", t: "title", v: "venue", y: "date", o: "volume", i: "issue", p: "pages", e: "editor", b: "publisher", l: "place" };
const ACTIONS = {
  Enter: ["Accept", () => settle("accept")],
  f: ["Type", () => openForm()],
  d: ["Delete", () => settle("delete")],
  s: ["Split here", () => send("split", selection(), [current])],
  j: ["Join", () => send("join")],
  x: ["Tick", () => tick([current], !current.classList.contains("ticked"))],
  X: ["Tick section", () => tick(shown().filter(isInSection), !current.classList.contains("ticked"))],
  u: ["Undo", () => send("undo", {}, [])],
};
let current, anchor, cursor; // The card, and the indexes of its first and last selected word.
let queue = Promise.resolve();

const shown = () => all("article:not([hidden])");
const ticked = () => all("article.ticked:not([hidden])");
const isEntry = (card) => ["doubtful", "others"].includes(card.dataset.state);
const isInSection = (card) => isEntry(card) && card.dataset.section === current.dataset.section;

function add(parent, tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return parent?.appendChild(element) ?? element;
}

function say(text, isProblem = false) {
  status.textContent = text;
  status.classList.toggle("problem", isProblem);
}

// Actions wait for one another, so that keys may be pressed faster than they are saved.
function send(action, values = {}, targets = ticked().length ? ticked() : [current]) {
  const ids = targets.map((card) => card.dataset.id);
  queue = queue.then(async () => {
    document.body.ariaBusy = "true";
    try {
      const body = JSON.stringify({ action, ids, values, version: facts.version });
      const reply = await fetch("action", { method: "POST", headers: { "Content-Type": "application/json" }, body });
      const answer = reply.ok ? await reply.json() : { problem: await reply.text(), version: facts.version, cards: {} };
      if (answer.problem && action === "set" && !ticked().length) { // What was typed is not lost.
        choose(cards.get(ids[0]));
        openForm(Object.keys(values)[0]);
        for (const name in values) form.elements[name].value = values[name];
      }
      show(answer, action);
    } catch {
      say("Not saved: 'cvformat review' does not answer. Start it again.", true);
    }
    document.body.ariaBusy = "false";
  });
}

function settle(action) {
  send(action);
  if (!ticked().length) move(1);
}

function show(answer, action) {
  facts.version = answer.version;
  let last = current;
  for (const [id, html] of Object.entries(answer.cards).sort((a, b) => !b[1] - !a[1])) {
    const old = cards.get(id);
    if (!html) {
      old.hidden = true;
      continue;
    }
    const card = add(null, "template", { innerHTML: html }).content.firstElementChild;
    cards.set(id, card);
    if (old) {
      card.className = old.className;
      if (old.contains(form) && !form.hidden) { // The user is typing there.
        $("div", old).replaceWith($("div", card));
        $("dl", old)?.replaceWith($("dl", card));
        Object.assign(old.dataset, card.dataset);
        cards.set(id, old);
        continue;
      }
      old.replaceWith(card);
    } else if (last) last.after(card);
    else $("main").append(card);
    if (old === current || current?.hidden || action === "undo") choose(card);
    last = card;
  }
  if (current?.hidden) move(1);
  for (const link of all("nav a")) {
    $("b", link).textContent = all(`article[data-state="${link.hash.slice(1)}"]:not([hidden])`).length;
  }
  tick(["set", "undo"].includes(action) ? [] : ticked(), false);
  say(answer.problem ? `Not saved: ${answer.problem}.` : "Saved.", Boolean(answer.problem));
  if (answer.offer) {
    const [was, now, count] = answer.offer;
    status.append(` “${was}” is in ${count} more. `);
    add(status, "button", { id: "rename", onclick: () => send("rename", {}, []) }, `Make all “${now}” `, add(null, "kbd", {}, "r"));
  }
}

function choose(card) {
  if (!card) return;
  closeForm(true);
  current?.classList.remove("current");
  [current, anchor, cursor] = [card, undefined, undefined];
  card.classList.add("current");
  card.focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
}

function move(step, withTicks = false) {
  const list = all("article").filter((card) => !card.hidden || card === current);
  const next = list[list.indexOf(current) + step];
  if (withTicks && next) tick([current, next], true);
  getSelection().removeAllRanges();
  choose(next);
}

function tick(list, on) {
  for (const card of list) card.classList.toggle("ticked", on);
  bulk.hidden = !ticked().length;
  $("b", bulk).textContent = `${ticked().length} ticked:`;
}

function selectWord(step, extend) {
  const source = $(".source", current);
  const words = [...source.textContent.matchAll(WORD)];
  if (!words.length) return;
  cursor = Math.min(Math.max((cursor ?? (step > 0 ? -1 : words.length)) + step, 0), words.length - 1);
  anchor = extend ? (anchor ?? cursor) : cursor;
  const [first, last] = [words[Math.min(anchor, cursor)], words[Math.max(anchor, cursor)]];
  getSelection().setBaseAndExtent(...point(source, first.index), ...point(source, last.index + last[0].length));
}

function point(source, offset) {
  const walker = document.createTreeWalker(source, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && offset > walker.currentNode.length) offset -= walker.currentNode.length;
  return [walker.currentNode, offset];
}

// The selection in the current source, widened to whole words, and counted in code points as Python does.
function selection() {
  const source = $(".source", current);
  const range = getSelection().rangeCount && getSelection().getRangeAt(0);
  if (!range || range.collapsed || !range.intersectsNode(source)) return {};
  const before = new Range();
  before.selectNodeContents(source);
  const offset = (node, at) => (before.setEnd(node, at), before.toString().length);
  const text = source.textContent;
  let start = source.contains(range.startContainer) ? offset(range.startContainer, range.startOffset) : 0;
  let end = source.contains(range.endContainer) ? offset(range.endContainer, range.endOffset) : text.length;
  for (const word of text.matchAll(WORD)) {
    const stop = word.index + word[0].length;
    if (word.index < end && start < stop) [start, end] = [Math.min(start, word.index), Math.max(end, stop)];
  }
  if (/(?<!\p{L})\p{Lu}\.$/u.test(text.slice(0, end + 1))) end++; // An initial keeps its full stop,
  if (/\([^)]*\)$/.test(text.slice(start, end + 1))) end++; // and a bracket its partner.
  const count = (at) => String([...text.slice(0, at)].length);
  return { start: count(start), end: count(end) };
}

function openForm(name = "title") {
  if (ticked().length) return bulk.elements.field.focus();
  const values = JSON.parse(current.dataset.values);
  for (const field in facts.fields) form.elements[field].value = form.elements[field].defaultValue = values[field] ?? "";
  current.append(form);
  form.hidden = false;
  current.scrollIntoView({ block: "nearest" });
  form.elements[name].focus();
  say("Enter saves, and Esc cancels. Write names as “Family, Given; Family, Given”.");
}

function closeForm(save) {
  if (form.hidden) return;
  const changed = [...form.elements].filter((input) => input.name && input.value !== input.defaultValue);
  form.hidden = true;
  document.body.append(form);
  current.focus({ preventScroll: true });
  if (save && changed.length) send("set", Object.fromEntries(changed.map((input) => [input.name, input.value])), [current]);
}

function setForTicked(text) {
  send("set", { [bulk.elements.field.value]: text });
  current.focus();
}

function button(parent, key, label, action) {
  const name = { Enter: "↵", X: "⇧x" }[key] ?? key;
  const onmousedown = (event) => event.preventDefault(); // The selection and the focus stay where they are.
  return add(parent, "button", { onmousedown, onclick: () => { closeForm(true); action(); } }, `${label} `, add(null, "kbd", {}, name));
}

const keys = { ArrowDown: (shift) => move(1, shift), ArrowUp: (shift) => move(-1, shift), Delete: ACTIONS.d[1] };
Object.assign(keys, { ArrowRight: (shift) => selectWord(1, shift), ArrowLeft: (shift) => selectWord(-1, shift) });
Object.assign(keys, { r: () => $("#rename")?.click(), Escape: () => tick(ticked(), false) });
for (const [key, field] of Object.entries(MARKS)) {
  keys[key] = () => send("mark", { field, ...selection() }, [current]);
  button($("#marks"), key, field, keys[key]).style.setProperty("--hue", facts.hues[field]);
}
for (const [key, [label, action]] of Object.entries(ACTIONS)) button($("#actions"), key, label, (keys[key] = action));
for (const type of facts.types) add($("#type"), "option", {}, type);
for (const [name, label] of Object.entries(facts.fields)) {
  const isLong = ["authors", "title", "venue", "editors", "note"].includes(name);
  const input = add(null, isLong ? "textarea" : "input", { name, rows: 2, autocomplete: "off", spellcheck: false });
  if (SUGGESTIONS[name]) input.setAttribute("list", SUGGESTIONS[name]);
  add(form, "label", {}, add(null, "span", {}, label), input);
  add(bulk.elements.field, "option", { value: name }, label);
}
add(form, "button", { type: "button", onclick: () => closeForm(true) }, "Save");
add(form, "button", { type: "button", onclick: () => closeForm(false) }, "Cancel");

bulk.elements.field.onchange = () => bulk.elements.text.setAttribute("list", SUGGESTIONS[bulk.elements.field.value] ?? "");
bulk.elements.field.onchange();
bulk.elements.clear.onclick = () => setForTicked("");
bulk.onsubmit = (event) => { event.preventDefault(); setForTicked(bulk.elements.text.value); };
form.onsubmit = (event) => event.preventDefault();
onbeforeunload = () => closeForm(true);
onhashchange = () => choose($(`${location.hash} article:not([hidden])`));
new ResizeObserver(() => document.documentElement.style.setProperty("--tools", `${$("#tools").offsetHeight}px`)).observe($("#tools"));

$("main").onmousedown = (event) => {
  const card = event.target.closest("article");
  if (card && card !== current) choose(card);
  if (card && (event.ctrlKey || event.metaKey)) keys.x();
};
$("main").onclick = (event) => {
  const label = event.target.closest("dd")?.previousElementSibling.textContent;
  if (label && !ticked().length) openForm(Object.keys(facts.fields).find((name) => facts.fields[name] === label));
};
onkeydown = (event) => {
  const { key, target } = event;
  const command = event.ctrlKey || event.metaKey;
  if (event.isComposing || event.altKey || !current) return;
  if (target.closest("form")) {
    if (key === "Escape" || (key === "Enter" && target.closest("#fields label"))) {
      event.preventDefault();
      closeForm(key === "Enter");
      current.focus();
    }
    return;
  }
  const action = command ? key === "z" && keys.u : Object.hasOwn(keys, key) && keys[key];
  if (!action || (key === "Enter" && target.closest("button, a"))) return;
  event.preventDefault();
  closeForm(true);
  action(event.shiftKey);
};
choose(shown()[0]);

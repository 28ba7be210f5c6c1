// Shows the page that the host sends, and sends back what is tapped. It knows no rule of the game.
"use strict";

// The host answers a request for news within 20 seconds, even if there is none.
const NEWS_PATIENCE = 26000;
const TAP_PATIENCE = 6000;
const RETRY = 1500;
const LOST = "Cannot reach the host. Trying again…";
const ENDED = "This address no longer works. Scan the code on the big screen.";
const SVG = "http://www.w3.org/2000/svg";

const $ = (id) => document.getElementById(id);
const dark = matchMedia("(prefers-color-scheme: dark)");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const pause = (millis) => new Promise((done) => setTimeout(done, millis));

let latest = null;
let awaitedNews = new AbortController();
let tappedCounter = null;

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Whether `value` differs from the last under `key`. A part that is left alone keeps its focus and
// its motion, and a screen reader does not read it again.
const drawn = new Map();
function isNew(key, value) {
  const text = JSON.stringify(value);
  if (drawn.get(key) === text) return false;
  drawn.set(key, text);
  return true;
}

function write(id, words) {
  if (isNew(id, words || "")) $(id).textContent = words || "";
}

function fill(id, items, draw) {
  if (isNew(id, items)) $(id).replaceChildren(...items.map(draw));
}

function drawPiece({ sign, color }) {
  const disc = (r, attributes) => shape("circle", { r, ...attributes });
  const size = sign.length > 1 ? 9 : 12;
  return shape("g", { class: "piece" },
    disc(14, { class: "halo", fill: color }), disc(11, { class: "rim" }), disc(8.8, { fill: color }),
    shape("text", { y: 0.36 * size, "font-size": size }, sign));
}

// A path is a list of times and places. A piece that has only one glides there.
function movePiece(node, path) {
  const pose = ([, x, y, radius]) => `translate(${100 * x}px, ${100 * y}px) scale(${9.6 * radius})`;
  const last = path[path.length - 1];
  for (const motion of node.getAnimations()) motion.finish();
  node.style.transform = pose(last);
  if (last[0] > 0 && !calm.matches) {
    node.animate(path.map((point) => ({ offset: point[0] / last[0], transform: pose(point) })), last[0]);
  }
}

function drawBoard({ board, pieces }) {
  $("no-board").hidden = Boolean(board);
  $("board").classList.toggle("gone", !board);
  if (!board) return;
  const file = dark.matches ? board.dark : board.light;
  if (isNew("picture", file)) {
    const [width, height] = board.size.map((squares) => 100 * squares);
    $("board").setAttribute("viewBox", `0 0 ${width} ${height}`);
    $("picture").replaceWith(shape("image", { id: "picture", href: file, width, height }));
    $("picture").onerror = () => drawn.delete("picture");
  }
  const areNew = isNew("pieces", pieces.map(({ sign, color }) => [sign, color]));
  if (areNew) $("pieces").replaceChildren(...pieces.map(drawPiece));
  pieces.forEach(({ path, is_mover }, seat) => {
    const node = $("pieces").children[seat];
    node.classList.toggle("mover", is_mover);
    if (isNew(`path ${seat}`, path) || areNew) movePiece(node, path);
  });
}

function drawPlayer({ name, sign, color, whereabouts, is_mover, isYou }) {
  const badge = make("span", "badge", sign);
  badge.setAttribute("aria-hidden", true);
  const item = make("li", "", badge, make("bdi", "", isYou ? "You" : name), make("small", "", whereabouts));
  item.style.setProperty("--color", color);
  if (is_mover) item.setAttribute("aria-current", true);
  return item;
}

function drawDie({ face, pips, color }) {
  const pip = ([x, y]) => shape("circle", { cx: 2.6 * x, cy: 2.6 * y, r: 1.05 });
  const size = Math.min(6.5, 14 / face.length);
  const marks = pips ? pips.map(pip) : [shape("text", { y: 0.36 * size, "font-size": size }, face)];
  return shape("svg", { viewBox: "-5 -5 10 10", role: "img", "aria-label": `Thrown: ${face}` },
    shape("rect", { x: -5, y: -5, width: 10, height: 10, rx: 2.2, fill: color }), ...marks);
}

function drawCard({ heading, text, outcome }) {
  const card = make("article", "", make("h2", "", heading), make("p", "", text));
  card.lastChild.dir = "auto";
  if (outcome) card.append(make("p", outcome[1] ? "good" : "bad", outcome[0]));
  return card;
}

function drawTable(table, seat) {
  drawBoard(table);
  const players = table.pieces.map((piece, place) => ({ ...piece, path: null, isYou: place === seat }));
  fill("players", players, drawPlayer);
  fill("dice", table.dice, drawDie);
  fill("log", table.log, (story) => make("li", "", story));
  write("last-move", table.log[0]);
  const path = table.pieces.map((piece) => piece.path).find((path) => path.length > 2);
  if (path && isNew("throw", path) && !calm.matches) {
    for (const die of $("dice").children) {
      die.animate({ transform: ["rotate(-270deg) scale(.3)", "none"] }, { duration: 450, easing: "ease-out" });
    }
  }
}

function drawButton({ label, detail }, place) {
  const button = make("button", "", make("bdi", "", label), detail ? make("small", "", detail) : "");
  button.onclick = () => tap({ button: place });
  return button;
}

function drawForm({ form: { field, buttons, wait }, headline }) {
  write("wait", wait);
  $("form").hidden = !field;
  if (field && isNew("field", [field, field.label === "Name" || headline])) {
    write("label", field.label);
    write("send", field.button);
    $("field").value = "";
  }
  const hadButtons = $("buttons").children.length > 0;
  fill("buttons", buttons, drawButton);
  $("buttons").classList.toggle("short", buttons.length > 1 && buttons.every(({ label, detail }) => label.length <= 8 && !detail));
  if (buttons.length > 0 && !hadButtons && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

function draw() {
  const { page, table } = latest;
  document.title = `${page.headline} · ${page.title}`;
  document.body.style.setProperty("--turn", page.color || "");
  document.body.classList.toggle("colored", Boolean(page.color));
  document.body.classList.toggle("yours", page.form.buttons.length > 0);
  document.body.classList.toggle("sent", tappedCounter === page.counter);
  for (const id of ["title", "headline", "receipt", "refusal"]) write(id, page[id]);
  $("table").hidden = !table;
  if (table) drawTable(table, page.seat);
  fill("cards", table ? table.cards : [], drawCard);
  fill("lines", page.lines, (line) => make("p", "", line));
  drawForm(page);
}

// Gives the status and the text. The status is 0 if nothing came.
async function ask(address, options, patience, controller = new AbortController()) {
  const timer = setTimeout(() => controller.abort(), patience);
  try {
    const response = await fetch(address, { ...options, signal: controller.signal });
    return { status: response.status, text: await response.text() };
  } catch {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(timer);
  }
}

async function tap(reply) {
  const { counter } = latest.page;
  if (tappedCounter === counter) return;
  tappedCounter = counter;
  draw();
  const { status } = await ask("tap", { method: "POST", body: JSON.stringify({ counter, reply }) }, TAP_PATIENCE);
  if (status === 200 || tappedCounter !== counter) return;
  tappedCounter = null;
  draw();
  if (status !== 409) write("trouble", LOST);
  awaitedNews.abort();
}

// Gives what stands in the way, if anything does.
async function join() {
  const { status, text } = await ask("join", { method: "POST" }, TAP_PATIENCE);
  if (status === 403) return text;
  if (status !== 200) return status === 404 ? ENDED : LOST;
  // Joining again and again without the cookie would fill the room.
  if ((await ask("page?since=0", {}, TAP_PATIENCE)).status === 401) {
    write("trouble", "This browser refuses cookies. Allow them for this page, and reload it.");
    await new Promise(() => {});
  }
  return "";
}

async function follow() {
  let failures = 0;
  for (;;) {
    // After a failure it asks for the page as it stands, to learn at once that the host is back.
    const since = latest && failures === 0 ? latest.page.version : 0;
    awaitedNews = new AbortController();
    const { status, text } = await ask(`page?since=${since}`, {}, since ? NEWS_PATIENCE : TAP_PATIENCE, awaitedNews);
    let trouble = status === 404 ? ENDED : LOST;
    // A Wi-Fi's sign-in page may answer in the host's place.
    if (status === 200 && /^(null$|\{"page":)/.test(text)) {
      latest = JSON.parse(text) || latest;
      trouble = "";
      if (latest) draw();
    } else if (status === 401) {
      trouble = await join();
    }
    failures = trouble ? failures + 1 : 0;
    if (failures === 1 && trouble === LOST) continue;
    write("trouble", trouble);
    document.body.classList.toggle("adrift", Boolean(trouble));
    if (latest?.page.is_last) return;
    if (trouble) await pause(RETRY * (trouble === LOST ? 1 : 3));
  }
}

$("form").onsubmit = (event) => {
  event.preventDefault();
  if (!$("field").value.trim()) return;
  $("field").blur();
  tap({ text: $("field").value });
};
dark.onchange = () => latest && draw();
// A request that slept with the phone may be dead without knowing it.
for (const event of ["visibilitychange", "online", "offline"]) {
  addEventListener(event, () => document.hidden || awaitedNews.abort());
}
follow();

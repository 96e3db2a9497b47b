// The arbiter's screen.

import { fill, h, refill, say, sentence } from "/static/shared/dom.js";
import { attempt, button, field, input } from "/static/shared/forms.js";
import { api } from "/static/shared/link.js";
import { Alerts } from "./alerts.js";
import { boardsView } from "./boards.js";
import { Live, frame } from "./live.js";
import { eventView } from "./organise.js";
import { file, roundsView, sheet, standingsView } from "./results.js";
import { RulingView } from "./rulings.js";
import { WatchedTile, tablesView } from "./tables.js";

const LOCK = "/arbiter/api/lock";

function auditView(live) {
  const body = h("div");
  attempt(async () => {
    const [, ...entries] = await live.api("/audit");
    const line = ([time, round, board, game, text]) => [
      h("div", {}, h("p", {}, time), round !== "" && h("small", {}, `Round ${round}, board ${board}, game ${game}`)),
      text,
    ];
    fill(body, sheet("Newest first", [["When", "What was done"], ...entries.reverse().map(line)], "audit"));
  });
  const heading = h("div", { class: "heading" }, h("h1", {}, "Audit trail"), file(live, "CSV", "audit.csv"));
  return { element: h("div", { class: "column" }, heading, body) };
}

function open() {
  const live = new Live("/arbiter");
  const lock = async () => {
    await api(LOCK, { method: "DELETE" });
    location.reload();
  };
  const tabs = { boards: "Boards", event: "Event", tables: "Tables", standings: "Standings", rounds: "Rounds", audit: "Audit" };
  const views = {
    boards: () => boardsView(live, { alerts: new Alerts(live), Kind: WatchedTile }),
    event: eventView,
    tables: tablesView,
    standings: standingsView,
    rounds: roundsView,
    audit: auditView,
    game: (live, id) => new RulingView(live, id),
  };
  const nav = frame(live, tabs, views, button("Lock", lock, { icon: "lock", bare: true }));
  const [count, troubles] = [h("span", { class: "tag count" }), h("div", { role: "alert" })];
  nav.firstChild.append(count);
  live.banner.after(troubles);
  live.onNews = () => {
    if (!live.event.round && !location.hash) location.replace("#/event");
    const { alerts = [], troubles: told = [] } = live.desk ?? {};
    say(count, alerts.length ? String(alerts.length) : "");
    document.title = `${alerts.length ? `(${alerts.length}) ` : ""}Arbiter · ${live.event.name}`;
    refill(troubles, told, () => told.map((text) => h("p", { class: "banner" }, sentence(text))));
  };
}

function askPassword() {
  const problem = h("p", { class: "problem", role: "alert" });
  const password = input("password", "", { type: "password", autocomplete: "current-password", required: true });
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await api(LOCK, { body: { password: password.value } });
      open();
    } catch (error) {
      say(problem, error.message);
    }
  }
  const form = h(
    "form",
    { class: "card padded door", onsubmit },
    h("h1", {}, "The arbiter's screen"),
    field("Password", password, "The hall printed it when it started."),
    problem,
    h("button", { class: "button primary" }, "Unlock"),
  );
  fill(document.body, h("main", { class: "column" }, form));
  password.focus();
}

const { unlocked } = await api(LOCK);
(unlocked ? open : askPassword)();

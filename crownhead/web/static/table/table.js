// What this page knows of the table, and the ways in which it may change it.

import { dialog, field, input } from "../shared/forms.js";
import { api, Link } from "../shared/link.js";

export const table = {
  state: null,
  session: null,
  /** In the demo, the pieces on the simulated board once a visitor has taken over. */
  visitorsPieces: null,

  get isUnlocked() {
    return this.session.role === "keeper";
  },

  start(changed) {
    this.changed = changed;
    // Another tab may have locked or unlocked this browser.
    document.addEventListener("visibilitychange", () => document.hidden || learnRole());
    this.link = new Link("/api/live", {
      onState: (message) => {
        if (message.demo) this.visitorsPieces = message.demo.pieces;
        else this.state = message;
        changed();
      },
      onHealth: (fresh) => {
        changed();
        // The table may have restarted with another PIN.
        if (fresh) learnRole();
      },
    });
  },
};

let asked = 0;

async function learnRole() {
  const turn = ++asked;
  const session = await api("/api/session").catch(() => null);
  if (turn !== asked) return;
  if (!session) return void setTimeout(() => table.link.fresh && learnRole(), 1000);
  table.session = session;
  table.changed();
}

async function changeRole(path, body = {}) {
  await api(path, { body });
  // Nothing that the old role saw may stay on show.
  Object.assign(table, { state: null, visitorsPieces: null });
  table.link.connect();
  await learnRole();
}

export const unlock = (pin) => changeRole("/api/unlock", { pin });
export const lock = () => changeRole("/api/lock");
export const handOver = () => changeRole("/api/hand-over");

export function askForPin() {
  const digits = input("pin", "", { type: "password", inputmode: "numeric", required: true });
  const hint = "Crownhead prints it when it starts. Watching needs no PIN.";
  return dialog("Unlock this table", field("PIN", digits, hint), {
    action: "Unlock",
    submit: ({ pin }) => unlock(pin),
  });
}

export const post = (path, body = {}) => api(path, { body });

/** A command as it is typed at the table: `TAKEBACK`, `RESIGN WHITE`. */
export const command = (words) => post("/api/command", { command: words });

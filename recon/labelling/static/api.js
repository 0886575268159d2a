// Talking to the server. Changes go one at a time, in order, and "Saved" shows only when all are on disk.
export const byId = (id) => document.getElementById(id);
let token = "";
let queue = Promise.resolve();
let pending = 0;

async function checked(response) {
  if (response.ok) return response;
  const known = response.headers.get("Content-Type")?.includes("json");
  throw new Error(known ? (await response.json()).error : `The server refused (${response.status}). Reload the page.`);
}

const request = (address, options) =>
  fetch(address, options).then(checked, () => Promise.reject(new Error("The server does not answer. Start it again, and reload the page.")));
export const get = (address) => request(address);
export const json = async (address) => (await request(address)).json();

export async function connect() {
  const trial = await json("api/trial");
  token = trial.token;
  return trial;
}

export function post(address, content) {
  const isFile = content instanceof Blob;
  const body = isFile ? content : JSON.stringify(content);
  // A small request outlives its tab.
  return request(address, { method: "POST", body, keepalive: !isFile && body?.length < 30000, headers: { "X-Token": token } });
}

export function inTurn(work) {
  pending += 1;
  show("Saving…", false);
  const done = queue.then(work).finally(() => (pending -= 1));
  queue = done.then(() => pending || show("Saved", false), () => show("Not saved", true));
  return done;
}

function show(text, failed) {
  byId("saved").textContent = text;
  byId("saved").className = failed ? "error" : "";
}

addEventListener("beforeunload", (event) => pending && event.preventDefault());

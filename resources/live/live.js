// Keeps the atlas page in step with the GM's screen for the players. It only listens.
// The server sends {state} whole, then a {patch} for each change, a {ping} or a {look}, or {} as a heartbeat.
(() => {
  "use strict";

  const RETRY_MS = 1000;
  const CONNECT_MS = 5000;
  const SILENCE_MS = 25000; // two missed heartbeats

  let state = {};
  let hasShownAtlas = false;
  let socket = null;
  let attempt = null; // aborts the request that goes before a socket
  let timer = 0;
  let pageVersion = null;

  const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

  // Applies a JSON merge patch (RFC 7386). A Map, since a key may be any text.
  function patched(target, patch) {
    if (!isObject(patch)) return patch;
    const result = new Map(isObject(target) ? Object.entries(target) : []);
    for (const [key, value] of Object.entries(patch)) {
      if (value === null) result.delete(key);
      else result.set(key, patched(result.get(key), value));
    }
    return Object.fromEntries(result);
  }

  function show(next) {
    state = next;
    atlas.blank(!state.atlas);
    if (state.atlas) atlas.show(state.atlas, { map: state.map });
    atlas.ask(state.rolls || []);
  }

  function receive(event) {
    const message = JSON.parse(event.data);
    after(SILENCE_MS, reconnect);
    if (message.state) show(message.state);
    if (message.patch) show(patched(state, message.patch));
    if (message.ping) atlas.ping(...message.ping);
    if (message.look) atlas.lookAt(...message.look);
    // A player who joins a blank screen would take it for a fault.
    hasShownAtlas ||= Boolean(state.atlas);
    atlas.notice(hasShownAtlas ? "" : "Connected. The GM is showing nothing just now.");
  }

  function after(milliseconds, run) {
    clearTimeout(timer);
    timer = setTimeout(run, milliseconds);
  }

  function disconnect() {
    clearTimeout(timer);
    if (attempt) attempt.abort();
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    attempt = socket = null;
  }

  function reconnect() {
    disconnect();
    atlas.notice("Not live. Waiting for the GM to share…");
    after(RETRY_MS, connect);
  }

  // A socket that fails does not say why, so the page's own address is tried first.
  async function connect() {
    disconnect();
    after(CONNECT_MS, reconnect);
    attempt = new AbortController();
    const { signal } = attempt;
    const reply = await fetch("./", { method: "HEAD", cache: "no-store", signal }).catch(() => null);
    if (signal.aborted) return;
    attempt = null;
    if (reply && reply.status === 404) shutOut();
    else if (reply && reply.ok) openSocket(reply.headers.get("ETag"));
    else reconnect();
  }

  function openSocket(version) {
    if (pageVersion && pageVersion !== version) {
      location.reload(); // the GM has upgraded Hexdesk since this page was opened
      return;
    }
    pageVersion = version;
    after(SILENCE_MS, reconnect);
    socket = new WebSocket(new URL("feed", location.href).href.replace(/^http/, "ws"));
    socket.onmessage = receive;
    socket.onclose = reconnect;
  }

  function shutOut() {
    disconnect();
    show({});
    atlas.notice("This address has been replaced. Ask your GM for the new one.");
  }

  // After sleep, a socket can look open and be dead.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  window.addEventListener("online", connect);
  connect();
})();

// Fingers, the mouse and the keyboard on the map.

const TAP_SLOP = 8; // pixels that a tap may wander
const FLING_MS = 600;
const ZOOM_STEP = 1.6;
const KEY_STEP = 0.5 * ACROSS;

// `onTap` gets a pixel, and the element under it if a pointer was used.
function listenToGestures(element, onTap) {
  const pointers = new Map(); // each one's pixel, by id
  let tap = null; // while the gesture may still be one
  let speed = [0, 0]; // pixels a millisecond
  let lastMove = 0;

  const pixelOf = (event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const grip = () => {
    const [a, b = a] = pointers.values();
    return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    camera.stop();
    tap = pointers.size ? null : { pixel: pixelOf(event), target: event.target };
    speed = [0, 0];
    pointers.set(event.pointerId, pixelOf(event));
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const pixel = pixelOf(event);
    if (tap && Math.hypot(pixel[0] - tap.pixel[0], pixel[1] - tap.pixel[1]) < TAP_SLOP) return;
    tap = null;
    const before = grip();
    pointers.set(event.pointerId, pixel);
    const after = grip();
    const factor = before.spread && after.spread ? after.spread / before.spread : 1;
    camera.set(camera.placing(camera.toScene(before.middle), after.middle, camera.zoom * factor));
    const elapsed = Math.max(8, event.timeStamp - lastMove);
    const isSwipe = pointers.size === 1 && event.pointerType === "touch";
    speed = after.middle.map((value, axis) => (isSwipe ? (value - before.middle[axis]) / elapsed : 0));
    lastMove = event.timeStamp;
  });

  element.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size) return;
    if (tap) onTap(tap.pixel, tap.target);
    else if (event.timeStamp - lastMove < 60 && !wantsStillness.matches) {
      const [right, down] = speed.map((value) => (value * FLING_MS) / 3 / camera.zoom);
      camera.glideTo({ x: camera.x - right, y: camera.y - down, zoom: camera.zoom }, FLING_MS);
    }
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  // Otherwise the click that follows a tap would land on the sheet that the tap has just opened.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      const rate = event.ctrlKey ? 0.01 : 0.002; // a pinch on a trackpad comes with Ctrl
      camera.jumpTo(camera.zoomed(Math.exp(-clamp(pixels * rate, -0.5, 0.5)), pixelOf(event)));
    },
    { passive: false },
  );

  element.addEventListener("keydown", (event) => {
    const step = Math.max(KEY_STEP * camera.zoom, 12) * (event.shiftKey ? 6 : 1);
    const action = {
      ArrowLeft: () => camera.panBy(-step, 0),
      ArrowRight: () => camera.panBy(step, 0),
      ArrowUp: () => camera.panBy(0, -step),
      ArrowDown: () => camera.panBy(0, step),
      Enter: () => onTap(camera.middle(), null),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    camera.stop();
    action();
  });
}

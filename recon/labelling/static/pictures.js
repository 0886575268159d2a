// Decoded frames. The latest are kept, so that the next one can be fetched before it is wanted.
import { get } from "./api.js";

const kept = new Map();

export function picture(camera, frame, { small, control }, limit) {
  const address = `picture/${encodeURIComponent(camera)}/${frame}?${small ? "small" : ""}${control ? "&control" : ""}`;
  const forget = () => void kept.delete(address); // A camera may have no such frame.
  const found = kept.get(address) ?? get(address).then((response) => response.blob()).then(createImageBitmap).catch(forget);
  kept.delete(address);
  kept.set(address, found);
  while (kept.size > limit) kept.delete(kept.keys().next().value);
  return found;
}

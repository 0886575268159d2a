// The silhouette that is being corrected. Every finished stroke is saved.
import { byId, get, inTurn, post } from "./api.js";
import { line } from "./drawing.js";

const COLOUR = "rgb(255, 225, 77)";
const versions = new Map(); // by address, the correction on disk that this tab last knew

export const tool = () => document.querySelector("[name=tool]:checked").value;

async function opaqueWhereWhite(response) {
  const image = await createImageBitmap(await response.blob());
  const canvas = new OffscreenCanvas(image.width, image.height);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.drawImage(image, 0, 0);
  const content = context.getImageData(0, 0, image.width, image.height);
  const pixels = new Uint32Array(content.data.buffer);
  for (let index = 0; index < pixels.length; index++) pixels[index] = content.data[4 * index] > 127 ? 0xff4de1ff : 0;
  context.putImageData(content, 0, 0);
  return canvas;
}

export class Mask {
  corners = [];
  prompts = [];

  // `saved` is told of each change: the promise of its saving, and a function that undoes it.
  static async load(camera, own, saved) {
    const place = `${encodeURIComponent(camera)}/${own}`;
    const response = await get(`mask/${place}`);
    versions.set(place, response.headers.get("X-Version"));
    return Object.assign(new Mask(), { place, saved, canvas: await opaqueWhereWhite(response) });
  }

  get corrected() {
    return Boolean(versions.get(this.place));
  }

  send(content, by) {
    return inTurn(async () => {
      const answer = await post(`mask/${this.place}?old=${versions.get(this.place)}&by=${by}`, await content);
      versions.set(this.place, (await answer.json()).version);
    });
  }

  begin() {
    this.before = this.corrected || this.touched ? this.canvas.convertToBlob() : new Blob();
    this.touched = true;
  }

  commit(by = "person", content = this.canvas.convertToBlob()) {
    const before = this.before;
    this.saved(this.send(content, by), () => this.send(before, "person"));
  }

  pen(adding) {
    const context = this.canvas.getContext("2d");
    const composition = adding ? "source-over" : "destination-out";
    context.setTransform(1, 0, 0, 1, 0.5, 0.5);
    context.beginPath();
    return Object.assign(context, { globalCompositeOperation: composition, fillStyle: COLOUR, strokeStyle: COLOUR, lineCap: "round" });
  }

  press(point, adding, region) {
    if (tool() === "brush") {
      this.begin();
      this.stroke = { last: point, adding };
      this.drag(point);
    } else if (tool() === "polygon") {
      this.adding = this.corners.length ? this.adding : adding;
      this.corners.push(point);
    } else {
      this.prompts.push([...point, adding]);
      return this.segment(region);
    }
  }

  drag(point) {
    this.pointer = point;
    if (!this.stroke) return;
    const context = this.pen(this.stroke.adding);
    context.lineWidth = 2 * byId("brush").value;
    context.moveTo(...this.stroke.last);
    context.lineTo(point[0] + 0.001, point[1]);
    context.stroke();
    this.stroke.last = point;
  }

  release() {
    if (this.stroke) this.commit();
    this.stroke = null;
  }

  close() {
    if (this.corners.length < 3) return;
    this.begin();
    const context = this.pen(this.adding);
    this.corners.splice(0).forEach((corner) => context.lineTo(...corner));
    context.fill();
    this.commit();
  }

  async segment(region) {
    const found = await opaqueWhereWhite(await post(`api/segment/${this.place}`, { region, points: this.prompts }));
    this.begin();
    this.canvas = found;
    this.commit("model");
  }

  clear() {
    this.begin();
    this.pen(false).fillRect(-1, -1, this.canvas.width + 1, this.canvas.height + 1);
    this.commit();
  }

  withdraw() {
    this.begin();
    this.commit("person", new Blob());
  }

  draw(context, unit) {
    context.globalAlpha = 0.35;
    context.drawImage(this.canvas, -0.5, -0.5);
    context.globalAlpha = 1;
    line(context, unit, this.corners.length && this.pointer ? [...this.corners, this.pointer] : this.corners, "white", true);
    if (tool() === "brush" && this.pointer) {
      context.beginPath();
      context.arc(...this.pointer, byId("brush").value, 0, 7);
      context.stroke();
    }
  }
}

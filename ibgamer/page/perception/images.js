// Names for images. They come from a file's name or from content, never from the order of drawing, which a seed changes.

import { makeDigest } from "../episode/digest.js";
import { native, wrap, wrapAccessor } from "../natives.js";
import { windows } from "../windows/windows.js";
import { whenDone } from "./hooks.js";

const SAMPLED_PIXELS = 4096;

const names = new native.WeakMap();
const blobAddresses = new native.Map();
const fileNames = new native.Map();
const takenNames = new native.Set();

function checksum(add) {
  const digest = makeDigest();
  add(digest);
  return digest.value().slice(0, 8);
}

const pathOf = (address) => /^https?:\/\/[^/]*\/([^?#]+)/.exec(address)?.[1];

function claimName(path) {
  if (fileNames.has(path)) return;
  const parts = path.split("/");
  let name = parts.pop();
  while (parts.length && (!name || takenNames.has(name))) name = `${parts.pop()}/${name}`;
  if (takenNames.has(name)) name = `/${name}`;
  takenNames.add(name);
  fileNames.set(path, name);
}

/** A file's name, with as many of its folders as tell it from the files that were asked for before it. */
export function nameOfAddress(address) {
  if (address.startsWith("blob:")) return blobAddresses.get(address) ?? "blob";
  const path = pathOf(address);
  if (!path) return `data-${checksum((digest) => digest.addText(address))}`;
  if (!fileNames.has(path)) {
    // The page's own <img> tags got their addresses without our hearing of it.
    const inPage = windows().flatMap((win) => Array.from(win.document.images, (image) => pathOf(image.src)));
    for (const each of [...inPage, path]) if (each) claimName(each);
  }
  return fileNames.get(path);
}

export function nameOfPixels({ data }) {
  const stride = 4 * Math.ceil(data.length / 4 / SAMPLED_PIXELS);
  const sum = checksum((digest) => {
    for (let at = 0; at < data.length; at += stride) digest.addText(`${data[at]} ${data[at + 1]} ${data[at + 2]}`);
  });
  return `pixels-${sum}`;
}

function firstName(image) {
  const address = image.src || image.currentSrc || image.href?.baseVal;
  if (typeof address === "string" && address) return nameOfAddress(address);
  if (image.data?.length) return nameOfPixels(image);
  return image.size ? `blob-${image.size}` : null;
}

export function nameOfImage(image) {
  let name = names.get(image);
  if (name === undefined) names.set(image, (name = firstName(image)));
  return name ?? `canvas-${image.width}x${image.height}`;
}

/** Follows a file's name through the blobs and bitmaps that loaders turn it into. */
export function installImages(win) {
  const afterSetting = (original) =>
    function (address) {
      original.call(this, address);
      names.set(this, firstName(this));
    };
  wrapAccessor(win.HTMLImageElement.prototype, "src", { set: afterSetting });
  const nameBlob = (blob, address) => address?.startsWith("http") && names.set(blob, nameOfAddress(address));
  const fromResponse = whenDone(function () {
    return (blob) => nameBlob(blob, this.url);
  });
  wrap(win.Response.prototype, "blob", fromResponse);
  const fromRequest = (original) =>
    function () {
      const response = original.call(this);
      if (response instanceof win.Blob) nameBlob(response, this.responseURL);
      return response;
    };
  wrapAccessor(win.XMLHttpRequest.prototype, "response", { get: fromRequest });
  const toAddress = (original) =>
    function (blob) {
      const address = original.call(this, blob);
      if (blob instanceof win.Blob) blobAddresses.set(address, nameOfImage(blob));
      return address;
    };
  wrap(win.URL, "createObjectURL", toAddress);
  const toBitmap = whenDone((source, ...crop) => (bitmap) => {
    names.set(bitmap, nameOfImage(source) + (crop.length >= 4 ? `#${crop.slice(0, 4)}` : ""));
  });
  wrap(win, "createImageBitmap", toBitmap);
}

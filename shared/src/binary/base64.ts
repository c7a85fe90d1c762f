/** `Uint8Array.fromBase64` is too new for Node 20, and `Buffer` is missing in browsers. */
export function fromBase64(encoded: string): Uint8Array<ArrayBuffer> {
  const text = atob(encoded);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** For bytes that are part of the page's code: gzip packs hex a sixth tighter than base64. */
export function fromHex(encoded: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(encoded.length / 2).map((_, at) =>
    Number.parseInt(encoded.substring(2 * at, 2 * at + 2), 16),
  );
}

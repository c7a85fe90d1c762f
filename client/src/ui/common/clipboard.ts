/**
 * False if the browser would not allow it. WebKit allows it only during the gesture, so text that has yet to
 * come is handed over as a promise. A page on plain http has no `navigator.clipboard`.
 */
export async function copyText(text: string | Promise<string>): Promise<boolean> {
  const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: 'text/plain' }));
  const write = async (): Promise<void> =>
    navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
  try {
    await Promise.all([write(), blob]);
    return true;
  } catch {
    return copyByCommand(await text);
  }
}

function copyByCommand(text: string): boolean {
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', supply);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', supply);
  return copied;
}

/** Null if the browser would not allow it. */
export async function readClipboard(): Promise<string | null> {
  try {
    return await navigator.clipboard.readText();
  } catch {
    return null;
  }
}

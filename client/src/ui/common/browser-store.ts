// Texts that this browser keeps. What it will not store, because storage is blocked or full, stays with the
// tab's history entry: that outlasts a reload, and does not show in the address bar.

const PREFIX = 'colife.';
const inTab: Record<string, string> = { ...globalThis.history?.state };

export function read(key: string): string | null {
  try {
    return inTab[key] ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function write(key: string, value: string): string {
  try {
    localStorage.setItem(PREFIX + key, value);
    if (isOnlyInTab(key)) keepInTab(key, null);
  } catch {
    keepInTab(key, value);
  }
  return value;
}

export function forget(key: string): void {
  if (isOnlyInTab(key)) keepInTab(key, null);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Where storage is blocked, there is nothing in it to forget.
  }
}

let hasAskedToKeep = false;

/** Browsers clear the storage of sites that go unvisited, unless they grant this. It exists only over https. */
export function askToKeepStorage(): void {
  if (!hasAskedToKeep) navigator.storage?.persist().catch(() => {});
  hasAskedToKeep = true;
}

/** The rest of each stored key that begins so. */
export function keysAfter(start: string): string[] {
  const keys = new Set(Object.keys(inTab).map((key) => PREFIX + key));
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Storage is blocked, so the tab has all there is.
  }
  return [...keys]
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length + start.length));
}

export function onWriteByOtherTab(key: string, listener: () => void, signal: AbortSignal): void {
  addEventListener('storage', (event) => event.key === PREFIX + key && listener(), { signal });
}

/** Null forgets it. */
export function keepInTab(key: string, value: string | null): void {
  if (value === null) delete inTab[key];
  else inTab[key] = value;
  renewHistoryEntry();
}

export function isOnlyInTab(key: string): boolean {
  return key in inTab;
}

/** A change of the fragment makes a new entry, which starts empty. */
export function renewHistoryEntry(url?: string): void {
  history.replaceState(inTab, '', url);
}

import { Refusal } from '@colife/shared/refusal.ts';
import { refusalFrom, refusalIn } from '../../connection/fetch-copy.ts';
import { hostKeyEndsWithTab, rememberHostKey, rememberMade } from './storage.ts';

export interface CreatedRoom {
  id: string;
  hostKey: string;
}

function unreachable(): Refusal {
  return new Refusal('offline', 'The server cannot be reached.');
}

export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw await refusalIn(response);
  return response;
}

export async function getJson<Answer>(path: string): Promise<Answer> {
  return (await request(path)).json();
}

export async function postJson<Answer>(path: string, body: object, hostKey?: string): Promise<Answer> {
  const headers = {
    'content-type': 'application/json',
    ...(hostKey && { authorization: `Bearer ${hostKey}` }),
  };
  return (await request(path, { method: 'POST', headers, body: JSON.stringify(body) })).json();
}

/** A browser reports a file that it cannot read as a failure of the network. */
async function checkReadable(file: Blob): Promise<void> {
  try {
    const reader = file.stream().getReader();
    await reader.read();
    await reader.cancel();
  } catch {
    const name = file instanceof File ? `“${file.name}”` : 'That';
    throw new Refusal(
      'bad-request',
      `${name} is a folder, or a file that cannot be read. Choose a pattern file.`,
    );
  }
}

/** By XMLHttpRequest, since `fetch` does not tell how far an upload is. Progress is from 0 to 1. */
export async function postFile<Answer>(
  path: string,
  file: Blob,
  onProgress: (share: number) => void,
): Promise<Answer> {
  await checkReadable(file);
  return new Promise((resolve, reject) => {
    const upload = new XMLHttpRequest();
    upload.open('POST', path);
    upload.responseType = 'json';
    upload.setRequestHeader('content-type', 'application/octet-stream');
    upload.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 0);
    upload.onerror = () => reject(unreachable());
    upload.onload = () => {
      if (upload.status < 300) resolve(upload.response);
      else reject(refusalFrom(upload.status, upload.response));
    };
    upload.send(file);
  });
}

/**
 * The key goes in the link only where this browser would not keep it. Resolves if the person comes back to this
 * page, so that a form stays busy while the browser leaves.
 */
export function enterAsHost({ id, hostKey }: CreatedRoom): Promise<unknown> {
  rememberHostKey(id, hostKey);
  rememberMade(id);
  location.assign(`/r/${id}${hostKeyEndsWithTab(id) ? `#host=${hostKey}` : ''}`);
  return new Promise((resolve) => addEventListener('pageshow', resolve, { once: true }));
}

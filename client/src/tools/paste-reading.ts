// The readers that tools need for files and copies, as one part of the page that is fetched when it is first used.
export { decodeState } from '@colife/shared/cells/universe-state.ts';
export { boundsOfContents } from '@colife/shared/pattern/contents.ts';
export { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
export { takeLabels } from '@colife/shared/pattern/read/label-comments.ts';

// The readers that a paste needs, as one part of the page that is fetched when it is first used.
export { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
export { takeLabels } from '@colife/shared/pattern/read/label-comments.ts';

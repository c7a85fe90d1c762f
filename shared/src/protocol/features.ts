/** What a client may say that it knows beyond protocol 1. One that does not name a feature is never sent it. */
export const FEATURES = ['receipts', 'planes'] as const;
export type Feature = (typeof FEATURES)[number];

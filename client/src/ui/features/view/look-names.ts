export const LOOKS = {
  plain: 'Plain',
  age: 'Age',
  trails: 'Trails',
  envelope: 'Envelope',
  density: 'Density',
} as const;

export type LookName = keyof typeof LOOKS;

export function lookAfter(name: LookName): LookName {
  const names = Object.keys(LOOKS) as LookName[];
  return names[(names.indexOf(name) + 1) % names.length];
}

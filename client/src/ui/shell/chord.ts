const KEY_NAMES: Record<string, string> = {
  ' ': 'Space',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
};

/** What the keys of the page's signs type on a US keyboard, alone and with Shift. */
const US_SIGNS: Record<string, string> = {
  BracketLeft: '[{',
  BracketRight: ']}',
  Comma: ',<',
  Period: '.>',
  Slash: '/?',
  Minus: '-_',
  Equal: '=+',
  Digit5: '5%',
  Digit8: '8*',
};

/** Letters, vowel marks and signs alike. */
const OTHER_SCRIPT = /[^\p{scx=Latin}\p{scx=Common}]/u;
/** Greek and Hebrew have too few letters for the letter keys, and put these signs on the first two. */
const SPARE_LETTER_KEYS: Record<string, string> = { KeyQ: ';/', KeyW: "'" };

/** A key that types another script stands for the one in its place on a US keyboard. */
function latinKey({ key, code, shiftKey }: KeyboardEvent): string {
  if (/^Key[A-Z]$/.test(code)) {
    const noLatinLetter = /(?![a-z])\p{L}/iu.test(key) || OTHER_SCRIPT.test(key);
    return noLatinLetter || SPARE_LETTER_KEYS[code]?.includes(key) ? code.slice(3) : key;
  }
  return (OTHER_SCRIPT.test(key) && US_SIGNS[code]?.[shiftKey ? 1 : 0]) || key;
}

/** Such as "Ctrl+Shift+Z". A sign such as "?" stands alone, whichever keys a layout needs to type it. */
export function chordOf(event: KeyboardEvent): string {
  const { ctrlKey, metaKey, altKey, shiftKey } = event;
  const key = latinKey(event);
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  const isSign = /^[^A-Z←→↑↓]$/.test(name);
  // AltGr arrives as Ctrl and Alt together.
  const control = metaKey || (ctrlKey && !(isSign && altKey));
  const held = [control && 'Ctrl', altKey && !isSign && 'Alt', shiftKey && !isSign && 'Shift'];
  return [...held.filter(Boolean), name].join('+');
}

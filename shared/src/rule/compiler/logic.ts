/** One bit for each of many cells: twice the number of a node, plus 1 if it is inverted. */
export type Wire = number;

export const FALSE: Wire = 0;
export const TRUE: Wire = 1;

export const AND = 0;
export const AND_NOT = 1;
export const OR = 2;
export const XOR = 3;
export type Gate = typeof AND | typeof AND_NOT | typeof OR | typeof XOR;

export function not(wire: Wire): Wire {
  return wire ^ 1;
}

/** Builds gates. Constants fold away, inverting is free, and a gate that is asked for twice is built once. */
export abstract class Logic {
  private readonly built = new Map<number, Wire>();

  /** Adds a gate over two wires that are neither constant nor inverted. */
  protected abstract addGate(gate: Gate, a: Wire, b: Wire): Wire;

  and(a: Wire, b: Wire): Wire {
    if (a > b) return this.and(b, a);
    if (a === FALSE || a === not(b)) return FALSE;
    if (a === TRUE || a === b) return b;
    if (a & b & 1) return not(this.gate(OR, not(a), not(b)));
    if (a & 1) return this.gate(AND_NOT, b, not(a));
    return b & 1 ? this.gate(AND_NOT, a, not(b)) : this.gate(AND, a, b);
  }

  or(a: Wire, b: Wire): Wire {
    return not(this.and(not(a), not(b)));
  }

  xor(a: Wire, b: Wire): Wire {
    if (a > b) return this.xor(b, a);
    if (a <= TRUE) return b ^ a;
    return (a >> 1 === b >> 1 ? FALSE : this.gate(XOR, a & ~1, b & ~1)) ^ ((a ^ b) & 1);
  }

  all(...wires: Wire[]): Wire {
    return wires.reduce((a, b) => this.and(a, b), TRUE);
  }

  any(...wires: Wire[]): Wire {
    return wires.reduce((a, b) => this.or(a, b), FALSE);
  }

  select(condition: Wire, whereSet: Wire, whereClear: Wire): Wire {
    if (whereSet <= TRUE || whereClear <= TRUE) {
      if (whereSet === TRUE) return this.or(condition, whereClear);
      if (whereClear === TRUE) return this.or(not(condition), whereSet);
      return this.or(this.and(condition, whereSet), this.and(not(condition), whereClear));
    }
    return this.xor(whereClear, this.and(condition, this.xor(whereSet, whereClear)));
  }

  /** The low and the high bit of a + b + c. What depends on a and b alone is done first, to be shared. */
  add(a: Wire, b: Wire, c: Wire = FALSE): [ones: Wire, twos: Wire] {
    const odd = this.xor(a, b);
    return [this.xor(odd, c), this.or(this.and(a, b), this.and(odd, c))];
  }

  private gate(gate: Gate, a: Wire, b: Wire): Wire {
    // Numbers the pairs in growing squares, which keeps the keys small integers.
    const key = (a > b ? a * a + 2 * a + 2 * b : b * b + 2 * a) + gate;
    const wire = this.built.get(key) ?? this.addGate(gate, a, b);
    this.built.set(key, wire);
    return wire;
  }
}

// biome-ignore lint/suspicious/noExplicitAny: only `any` lets every method's own arguments match.
export type Methods<Api> = { [Name in keyof Api]: (...parameters: any[]) => unknown };

/** An object of another thread, as this one calls it. */
export type Remote<Api extends Methods<Api>> = {
  [Name in keyof Api]: (...parameters: Parameters<Api[Name]>) => Promise<Awaited<ReturnType<Api[Name]>>>;
};

export interface Call {
  method: string;
  parameters: unknown[];
  /** Which object is meant, in a thread that holds many. */
  target?: number;
}

/** A proxy that hands every call of a method to `send`. Awaiting the proxy itself would call its `then`. */
export function remote<Api extends Methods<Api>>(send: (call: Call) => Promise<unknown>): Remote<Api> {
  return new Proxy({} as Remote<Api>, {
    get:
      (_, method: string) =>
      (...parameters: unknown[]) =>
        send({ method, parameters }),
  });
}

/** The other end of `remote`. */
export function invoke<Api extends Methods<Api>>(api: Api, { method, parameters }: Call): unknown {
  return api[method as keyof Api](...parameters);
}

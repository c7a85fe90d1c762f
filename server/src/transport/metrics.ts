import { type Fault, Refusal, type RefusalCode, toFault } from '@colife/shared/refusal.ts';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Log } from '../log.ts';

const LAG_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

/** What /metrics shows. Nothing in it names a room. */
export class Metrics {
  readonly registry = new Registry();
  /** Plain numbers, since they are added to on the hottest path. */
  bytesSent = 0;
  deliveries = 0;
  readonly broadcastRequests: Counter = new Counter({
    name: 'colife_broadcast_requests_total',
    help: 'Requests for parts of a broadcast that reached this server, by kind.',
    labelNames: ['kind'],
    registers: [this.registry],
  });
  private readonly refusals = new Counter({
    name: 'colife_refusals_total',
    help: 'Requests, commands and connections turned down, by code.',
    labelNames: ['code'],
    registers: [this.registry],
  });
  private readonly tickLag = new Histogram({
    name: 'colife_tick_lag_seconds',
    help: 'How late each tick was.',
    buckets: LAG_BUCKETS,
    registers: [this.registry],
  });

  constructor(private readonly log: Log) {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 50 });
    this.total(
      'sent_bytes',
      'Bytes of events, read cells, downloads and broadcasts sent.',
      () => this.bytesSent,
    );
    this.total('deliveries', 'Events sent, counted once for each receiver.', () => this.deliveries);
  }

  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({
      name: `colife_${name}`,
      help,
      registers: [this.registry],
      collect: () => gauge.set(read()),
    });
  }

  total(name: string, help: string, read: () => number): void {
    const counter: Counter = new Counter({
      name: `colife_${name}_total`,
      help,
      registers: [this.registry],
      collect() {
        counter.reset();
        counter.inc(read());
      },
    });
  }

  tick(lagMs: number): void {
    this.tickLag.observe(Math.max(0, lagMs) / 1000);
  }

  countRefusal(code: RefusalCode): void {
    this.refusals.inc({ code });
  }

  /** What to tell the client of an error. It is counted, and logged if it is a bug. */
  refused(error: unknown): Fault {
    if (!(error instanceof Refusal)) this.log.error({ err: error }, 'unexpected error');
    const fault = toFault(error);
    this.countRefusal(fault.code);
    return fault;
  }
}

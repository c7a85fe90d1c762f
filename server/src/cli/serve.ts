import type { Command, Option } from 'commander';
import { DEFAULT_SETTINGS, type ServiceSettings } from '../service/settings.ts';
import { databaseUrlFlag, dataFlag, flag, notBlank, numberIn, parseOrigin } from './flags.ts';

/** Every acknowledged edit is stored already, so a store that hangs is not waited for beyond this. */
const STOP_TIMEOUT_MS = 25_000;

const count = numberIn(0, 2 ** 31);
const positive = numberIn(1, 2 ** 31);

function serveFlags(): Option[] {
  const origins = (text: string, earlier: string[]): string[] => [
    ...earlier,
    ...text.split(',').filter(Boolean).map(parseOrigin),
  ];
  return [
    flag('--port <n>', 'the port; 0 picks a free one', numberIn(0, 65_535)),
    flag('--host <address>', 'the address to listen on; 0.0.0.0 is all', notBlank),
    dataFlag(),
    flag('--patterns <dir>', 'a folder of pattern files to offer in the page'),
    flag('--rules <dir>', 'a folder of rule files (default: Rules beside --patterns)'),
    flag('--no-demo', 'create no demo room'),
    flag(
      '--trust-proxy [proxies]',
      'believe X-Forwarded-For from so many proxies, or from these addresses',
    ).preset('1'),
    flag('--allow-origin <urls>', 'other sites whose pages may connect', origins),
    flag('--log-level <level>', 'the least that is logged').choices(['info', 'warn', 'error', 'silent']),
    flag('--idle-seconds <s>', 'how long an empty room stays loaded', numberIn(0, 2 ** 31, 'any')),
    databaseUrlFlag('PostgreSQL in place of --data; nodes that share it form a cluster'),
    flag(
      '--advertise <url>',
      'where other nodes reach this one (default: its listening address)',
      parseOrigin,
    ),
    flag('--lease-seconds <s>', 'how long a silent node keeps its rooms', numberIn(1, 3600, 'any')),
    flag('--address-limit <n>', 'connections from one address; 0 lifts every per-address limit', count),
    flag('--rooms-per-hour <n>', 'new rooms from one address', positive),
    flag(
      '--rate-scale <factor>',
      'multiplies every other rate limit; 0 lifts them',
      numberIn(0, 1000, 'any'),
    ),
    flag(
      '--memory-mib <n>',
      "memory for rooms, uploads and work (default: half of the machine's or container's)",
      positive,
    ),
    flag('--room-limit <n>', 'rooms in the store', count),
    flag('--store-mib <n>', 'the size of the store (default: by the free disk)', positive),
    flag(
      '--expire-days <days>',
      'delete rooms that nobody has visited for this long',
      numberIn(0.00001, 36_500, 'any'),
    ),
    flag('--keep-running-limit <n>', 'rooms that may keep running unwatched', count),
    flag('--upload-mib <n>', 'the size of an upload', numberIn(1, 256)),
    flag('--players-per-room <n>', 'players in one room', positive),
    flag('--sockets-per-room <n>', 'sockets in one room before spectators take its broadcast', count),
    flag('--chunks-per-room <n>', 'chunks of 32x32 cells in one universe', positive),
    flag('--snapshots-per-room <n>', 'snapshots of one room', positive),
    flag('--snapshot-mib <n>', "the size of one room's snapshots", positive),
    flag('--journal-mib <n>', "the size of one room's journal", positive),
    flag('--checkpoint-mib <n>', "the size of one room's checkpoints in the store", positive),
    flag('--history-mib <n>', "the size of one room's checkpoints in memory", positive),
  ];
}

async function serve(settings: ServiceSettings): Promise<void> {
  // The handlers stay, because a terminal and a package manager may each send the same signal.
  const signalled = new Promise<string>((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, resolve);
  });
  const [{ pino }, { startService }] = await Promise.all([import('pino'), import('../service/service.ts')]);
  // A log that cannot be written, as on a full disk, must not end the server.
  process.stderr.removeAllListeners('error').on('error', () => {});
  const log = pino(
    { level: settings.logLevel, formatters: { level: (level) => ({ level }) } },
    process.stderr,
  );
  process.on('unhandledRejection', (error) => log.error({ err: error }, 'unhandled rejection'));

  const service = await startService(settings, log);
  process.stdout.write(`colife listening on ${service.url}\n`);
  log.info({ signal: await signalled }, 'stopping');
  setTimeout(() => {
    log.error({}, 'gave up waiting for the store');
    process.exit(1);
  }, STOP_TIMEOUT_MS);
  await service.stop();
  // A WebSocket whose client never answers the goodbye would keep the process alive.
  process.exit(0);
}

export function addServeCommand(program: Command): void {
  const command = program.command('serve').description('serve rooms and the page').action(serve);
  for (const option of serveFlags()) {
    const fallback = DEFAULT_SETTINGS[option.attributeName() as keyof typeof DEFAULT_SETTINGS];
    if (fallback !== undefined && !option.negate)
      option.default(
        fallback,
        Array.isArray(fallback) || fallback === Number.POSITIVE_INFINITY ? 'none' : undefined,
      );
    command.addOption(option);
  }
}

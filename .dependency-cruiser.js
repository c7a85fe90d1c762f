// The directions of imports, which `pnpm lint` checks. docs/architecture.md says what each folder is for.
import { readdirSync } from 'node:fs';

/**
 * The parts of each folder, lowest first. A part may import only those before it, so none can be in a cycle.
 * A loose file that is not named here lies beneath them all.
 */
const LAYERS = {
  'shared/src':
    'binary cells worker-channel.ts rule pattern protocol algorithms engine analysis game pictures time index.ts',
  'server/src': 'threads memory store feed patterns universe room directory cluster transport service cli',
  'server/src/room': 'ledger time story people match voting commands.ts room.ts',
  'client/src': 'connection board view tools ui index.ts',
  'client/src/ui': 'styles common board features shell pages main.tsx',
};

function layerRules([folder, list]) {
  const parts = list.split(' ');
  const entries = readdirSync(folder, { withFileTypes: true });
  const unplaced = entries.find((entry) => entry.isDirectory() && !parts.includes(entry.name));
  if (unplaced) throw new Error(`Give ${folder}/${unplaced.name} its place in LAYERS.`);
  const anyOf = (names) => `^${folder}/(${names.join('|')})(/|$)`;
  const comment = `In ${folder}, a part imports only those before it: ${list}.`;
  return [
    rule(comment, { path: `^${folder}/`, pathNot: anyOf(parts) }, { path: anyOf(parts) }),
    ...parts.slice(0, -1).map((part, at) => rule(comment, anyOf([part]), anyOf(parts.slice(at + 1)))),
  ];
}

function rule(comment, from, to) {
  const asCondition = (side) => (typeof side === 'string' ? { path: side } : side);
  return { name: 'imports', severity: 'error', comment, from: asCondition(from), to: asCondition(to) };
}

const FEATURES = '^client/src/ui/features';
const NODE = { dependencyTypes: ['core'] };

export default {
  forbidden: [
    ...Object.entries(LAYERS).flatMap(layerRules),
    rule('Files form no cycle.', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    {
      ...rule('Features form no cycle.', `${FEATURES}/`, { circular: true, path: `${FEATURES}/` }),
      scope: 'folder',
    },
    rule('A feature imports another only by its index.', `${FEATURES}/([^/]+)/`, {
      path: `${FEATURES}/`,
      pathNot: `${FEATURES}/($1/|[^/]+/index\\.tsx?$)`,
    }),
    rule('The server and the client import shared, and never each other.', '^(shared|server|client)/', {
      path: '^(server|client)/',
      pathNot: '^$1/',
    }),
    rule('This also runs in browsers.', '^(shared|client)/', NODE),
    rule(
      'An algorithm is known only by its interface.',
      '^(server/|shared/src/(?!algorithms/))',
      '/algorithms/[^/]+/',
    ),
    rule('Tools and views work on a Board, whichever it is.', '^client/src/(view|tools)/', '/connection/'),
    rule('The connection has no DOM.', '^client/src/connection/', 'node_modules/@?preact'),
    rule(
      'Only the ledger reaches the storage of a room.',
      '^server/src/room/(?!ledger/)',
      '^server/src/store/',
    ),
    rule(
      'Workers and the feed know no store.',
      '^server/src/(feed|patterns|universe)/',
      '^server/src/store/',
    ),
    rule('The ledger knows no viewers.', '^server/src/room/ledger/', '^server/src/feed/'),
    rule('Only the store speaks SQL.', { pathNot: '^server/src/store/' }, 'node_modules/(kysely|libsql|pg)/'),
    rule(
      'Rooms know no sockets.',
      '^server/src/(?!transport|service)',
      'node_modules/(socket\\.io|express)/',
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$|/assembly/|/generated/' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.base.json' },
    skipAnalysisNotInRules: true,
  },
};

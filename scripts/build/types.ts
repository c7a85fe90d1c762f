import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';

const DECLARATIONS = resolve('generated/declarations');
/** test/package/api-report.test.ts compares these reports with the checked-in ones. */
const REPORTS = resolve('generated/api');

const EXPORTS = [
  { workspace: 'shared', rollup: 'index.d.ts', report: 'colife' },
  { workspace: 'client', rollup: 'client.d.ts', report: 'colife-client' },
];

/** Gives each export one declaration file that needs no other package. Members marked internal are left out. */
export async function build(): Promise<void> {
  rmSync(DECLARATIONS, { recursive: true, force: true });
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', 'scripts/build/tsconfig.declarations.json'], {
    stdio: 'inherit',
  });
  for (const { workspace, rollup, report } of EXPORTS) {
    if (workspace === 'client') takeLifeFromMainExport();
    const entry = join(DECLARATIONS, workspace, 'src/index.d.ts');
    const { succeeded } = Extractor.invoke(extractorConfig(entry, rollup, report), {
      localBuild: true,
      messageCallback(message) {
        message.handled = message.category === 'console';
      },
    });
    if (!succeeded) throw new Error(`The declarations of ${workspace}/src/index.ts could not be rolled up.`);
  }
}

/** A second declaration of the class would be another type, so the client's file imports it by the package's name. */
function takeLifeFromMainExport(): void {
  const file = join(DECLARATIONS, 'client/src/connection/room-connection.d.ts');
  writeFileSync(file, readFileSync(file, 'utf8').replace('@colife/shared/index.ts', 'colife'));
  // Only what lies in another package stays an import.
  writeFileSync(join(DECLARATIONS, 'package.json'), '{ "name": "declarations" }');
  cpSync('dist/index.d.ts', join(DECLARATIONS, 'node_modules/colife/index.d.ts'));
}

function extractorConfig(entry: string, rollup: string, report: string): ExtractorConfig {
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve('package.json'),
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: entry,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          files: [entry],
          compilerOptions: {
            target: 'es2023',
            lib: ['es2023', 'dom'],
            module: 'preserve',
            strict: true,
            skipLibCheck: true,
            types: [],
            paths: { '@colife/shared/*': [join(DECLARATIONS, 'shared/src/*')] },
          },
        },
      },
      dtsRollup: { enabled: true, untrimmedFilePath: resolve('dist', rollup) },
      apiReport: {
        enabled: true,
        reportFileName: report,
        reportFolder: REPORTS,
        reportTempFolder: REPORTS,
        includeForgottenExports: true,
      },
      messages: { compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } } },
    },
  });
}

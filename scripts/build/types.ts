import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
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
